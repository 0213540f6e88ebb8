//! The binary, end to end, each test in an empty folder of its own.

mod auditing;
mod boards;
mod estimates;
mod exact;
mod files;
mod games;
mod goals;
mod history;
mod lists;
mod manual;
mod one_figure;
mod openers;
mod openings;
mod playing;
mod ranking;
mod solving;
mod strict;
#[cfg(unix)]
mod terminal;
mod usage;

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_wordlab");
const SIX_WORDS: &str = "cigar\nrebut\nsissy\nblush\nfalse\nheath\n";

struct Folder(tempfile::TempDir);

struct Output {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The lines of a file in `output`, without its header.
    fn rows(&self, name: &str) -> Vec<String> {
        self.read(&format!("output/{name}")).lines().skip(1).map(String::from).collect()
    }

    /// The names and bytes of the files in `output`.
    fn results(&self) -> std::collections::BTreeMap<String, Vec<u8>> {
        let entries = std::fs::read_dir(self.path("output")).unwrap().map(Result::unwrap);
        entries
            .filter(|entry| entry.path().is_file())
            .map(|e| (e.file_name().into_string().unwrap(), std::fs::read(e.path()).unwrap()))
            .collect()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .current_dir(self.0.path())
            .args(args.split_whitespace())
            .env_remove("CLICOLOR_FORCE")
            .env_remove("WORDLAB_LISTS")
            .env_remove("WORDLAB_HISTORY");
        command
    }

    fn run(&self, args: &str) -> Output {
        self.feed(args, "")
    }

    fn feed(&self, args: &str, stdin: &str) -> Output {
        let output =
            assert_cmd::Command::from_std(self.command(args)).write_stdin(stdin).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { code: output.status.code(), stdout, stderr }
    }

    /// Sends Ctrl-C once the run has a best so far. Its stderr starts at the line that says so.
    #[cfg(unix)]
    fn interrupt(&self, args: &str) -> Output {
        use std::io::{BufRead, BufReader};
        use std::process::Stdio;

        let mut command = self.command(args);
        let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(run.stderr.take().unwrap()).lines().map(Result::unwrap);
        let first = log.find(|line| line.contains("best so far")).unwrap();
        assert!(
            Command::new("kill").args(["-INT", &run.id().to_string()]).status().unwrap().success()
        );
        let output = run.wait_with_output().unwrap();
        let stderr = Vec::from_iter([first].into_iter().chain(log)).join("\n");
        Output {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr,
        }
    }

    /// The stdout of a run that must succeed.
    #[track_caller]
    fn ok(&self, args: &str) -> String {
        let output = self.run(args);
        assert_eq!(output.code, Some(0), "{args}: {}", output.stderr);
        output.stdout
    }

    #[track_caller]
    fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{args} --json"))).unwrap()
    }

    /// Checks that a run fails with this exit code and a message that has all the `parts`.
    #[track_caller]
    fn fails(&self, args: &str, code: i32, parts: &[&str]) -> String {
        let output = self.run(args);
        assert_eq!(output.code, Some(code), "{args}: {}", output.stderr);
        assert_has(&output.stderr, parts);
        output.stderr
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// Distinct made-up words of `a` to `z`.
fn made_up_words(count: usize, length: u32) -> String {
    let word = |n: usize| {
        (0..length).map(move |i| char::from(b'a' + (n / 26_usize.pow(i) % 26) as u8)).chain(['\n'])
    };
    (0..count).flat_map(word).collect()
}
