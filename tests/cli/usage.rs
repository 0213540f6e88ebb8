use super::*;

const COMMANDS: [&str; 11] = [
    "rank-openers",
    "matrix",
    "solve",
    "opener",
    "rank-pairs",
    "rank-triples",
    "suggest",
    "review",
    "simulate",
    "audit",
    "completions",
];

#[test]
fn every_command_has_a_short_help_with_an_example_and_its_completion() {
    let folder = Folder::new();
    for command in COMMANDS {
        let help = folder.ok(&format!("{command} --help"));
        assert_has(&help, &["Example", &format!("wordlab {command}")]);
        assert!(help.lines().count() <= 56, "{help}");
        assert!(help.find("--threads") <= help.find("--lists <"), "{help}");
        assert!(help.find("--lists <") <= help.find("--encoding"), "{help}");
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&folder.ok(&format!("completions {shell}")), &COMMANDS);
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = Folder::new();
    for args in [
        "",
        "rank-openers --by luck",
        "rank-openers --threads 0",
        "rank-openers --length 12",
        "rank-openers --encoding runes",
        "rank-openers --same-letters a",
        "rank-openers --digraphs c",
        "rank-openers --default-weight 1",
        "rank-openers --on 2026-01-02",
        "rank-openers --history h.csv --on 01/02/2026",
        "rank-openers --history h.csv --weights w.csv",
        "matrix --json",
        "solve cat",
        "solve zzzzz",
        "solve salet --all",
        "solve --top 0",
        "solve --memory lots",
        "solve moist --hard --after crane:bbggb",
        "opener",
        "opener ../..",
        "rank-pairs --by tile-score",
        "rank-triples --max-guesses 3",
        "suggest crane",
        "suggest crane:bbg",
        "suggest crane:12345",
        "suggest crane:ggggg moist:bbbbb",
        "solve --after crane:bbbbb --max-guesses 1",
        "review crane crane",
        "simulate --strategy psychic",
        "simulate --boards 1 --games 5",
    ] {
        assert!(!folder.fails(args, 2, &[]).is_empty(), "{args}");
    }
}

#[test]
fn quiet_leaves_only_the_result_and_json_only_json() {
    let folder = Folder::with("w.txt", format!("word\n{SIX_WORDS}"));
    for command in [
        "rank-openers",
        "solve",
        "opener cigar",
        "opener cigar rebut",
        "rank-pairs",
        "rank-pairs --by guesses",
        "rank-triples",
        "suggest",
        "review cigar",
        "simulate",
    ] {
        let output = folder.run(&format!("{command} --words w.txt --json"));
        assert!(serde_json::from_str::<Value>(&output.stdout).is_ok(), "{command}");
        assert_has(&output.stderr, &["Lists: 6 guesses", "skipped the header"]);
        let quiet = folder.run(&format!("{command} --words w.txt --quiet"));
        assert!(
            quiet.stderr.is_empty() && !quiet.stdout.is_empty() && !quiet.stdout.contains('\x1b'),
            "{command}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn short_of_memory_a_job_is_refused_and_never_aborts() {
    let folder = Folder::with("long.txt", made_up_words(30_000, 10));
    for job in [
        "rank-triples",
        "rank-pairs",
        "rank-pairs --top 10000000",
        "rank-openers --exact 1 --afresh",
        "suggest --boards 4 --words long.txt",
        "simulate --boards 32 --games 10000000",
    ] {
        let mut shell = Command::new("sh");
        shell.args(["-c", "ulimit -v 150000; exec \"$0\" $1 --threads 2", BINARY, job]);
        let output = shell.current_dir(folder.path("")).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{job}");
        assert_has(&String::from_utf8_lossy(&output.stderr), &["MiB of memory, more than is free"]);
    }
}

#[test]
fn a_table_of_nothing_replaces_no_table() {
    let folder = Folder::with("w.txt", SIX_WORDS);
    folder.fails("rank-openers --words w.txt --quick --format table", 1, &["nothing is solved"]);
    assert!(folder.results().is_empty());
}
