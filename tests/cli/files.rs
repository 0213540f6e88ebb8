use std::process::Stdio;

use super::*;

/// A folder with results, and a different list to rerun on.
fn with_results() -> Folder {
    let folder = Folder::with("w.txt", SIX_WORDS);
    folder.ok("rank-openers --words w.txt");
    folder.write("w.txt", made_up_words(3000, 5));
    folder
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    Folder::with("taken", "").fails("rank-openers --out taken/results", 1, &["taken"]);
}

#[test]
fn an_open_file_stops_the_run_and_nothing_is_replaced() {
    let folder = with_results();
    folder.write("output/.~lock.worst-openers.csv#", "");
    let before = folder.results();
    folder.fails("rank-openers --words w.txt", 1, &["worst-openers.csv", "close it"]);
    assert!(folder.results() == before);

    std::fs::remove_file(folder.path("output/.~lock.worst-openers.csv#")).unwrap();
    let held = std::fs::File::open(folder.path("output/openers.xlsx")).unwrap();
    held.lock().unwrap();
    folder.fails("rank-openers --words w.txt", 1, &["openers.xlsx", "close it"]);
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = with_results();
    let before = folder.results();
    folder.fails("rank-openers --words output/../output/openers.csv", 1, &["openers.csv", "input"]);
    assert!(folder.results() == before);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_the_old_results_and_no_partial_file() {
    let folder = with_results();
    let before = folder.results();
    // A limit on file size stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 64; exec \"$0\" rank-openers --words w.txt";
    let output = Command::new("sh")
        .args(["-c", script, BINARY])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), &["cannot write output/"]);
    assert!(folder.results() == before);
}

#[cfg(unix)]
#[test]
fn runs_at_once_leave_one_run_s_whole_results() {
    let folder = Folder::new();
    let runs = ["classic", "nyt", "classic", "nyt"].map(|lists| {
        folder
            .command(&format!("rank-openers --format csv --lists {lists}"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    });
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    let count = folder.rows("openers.csv").len();
    assert!([12_972, 14_855].contains(&count));
    assert!(folder.rows("worst-openers.csv")[0].starts_with(&format!("entropy_bits,{count},")));
    assert_eq!(folder.results().len(), 5);
}

#[test]
fn a_closed_pipe_is_no_failure_and_the_files_are_still_written() {
    let folder = Folder::with("w.txt", SIX_WORDS);
    for command in [
        "rank-openers",
        "rank-openers --json",
        "matrix",
        "solve",
        "opener cigar",
        "rank-pairs",
        "suggest",
        "review cigar",
        "simulate",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder
            .command(&format!("{command} --words w.txt --quiet"))
            .stdout(writer)
            .output()
            .unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command}");
    }
    for name in ["openers.csv", "optimal.csv", "second-guesses-cigar.csv", "pairs.csv", "games.csv"]
    {
        assert!(!folder.rows(name).is_empty());
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_fifo_is_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with("w.txt", SIX_WORDS);
    folder.write("kept/optimal.csv", "old");
    std::fs::set_permissions(folder.path("kept/optimal.csv"), PermissionsExt::from_mode(0o640))
        .unwrap();
    std::fs::create_dir(folder.path("output")).unwrap();
    for name in ["optimal.csv", "pairs.csv"] {
        symlink(format!("../kept/{name}"), folder.path(&format!("output/{name}"))).unwrap();
    }
    folder.ok("solve --words w.txt");
    folder.ok("rank-pairs --words w.txt");
    assert!(folder.path("output/optimal.csv").is_symlink());
    assert_has(
        &(folder.read("kept/optimal.csv") + &folder.read("kept/pairs.csv")),
        &["rank,word", "rank,first"],
    );
    assert_eq!(
        folder.path("kept/optimal.csv").metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );

    assert!(
        Command::new("mkfifo").arg(folder.path("output/openers.csv")).status().unwrap().success()
    );
    folder.fails("rank-openers --words w.txt", 1, &["openers.csv", "not a regular file"]);
}

#[cfg(unix)]
#[test]
fn many_trees_need_few_descriptors() {
    let words = made_up_words(70, 5);
    let folder = Folder::with("w.txt", &words);
    folder.write("a.txt", "cigar rebut");
    let script = "ulimit -n 32; exec \"$0\" solve $1 --tree --guesses w.txt --answers a.txt";
    let mut command = Command::new("sh");
    let output =
        command.args(["-c", script, BINARY, &words]).current_dir(folder.path("")).output().unwrap();
    assert_eq!(
        (String::from_utf8_lossy(&output.stderr).as_ref(), folder.results().len()),
        ("", 70 * 3 + 1)
    );
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_the_old_results_and_the_next_run_clears_up_after_a_kill() {
    use std::os::unix::process::ExitStatusExt;

    let folder = Folder::with("w.txt", SIX_WORDS);
    folder.write("many.txt", made_up_words(30_000, 5));
    folder.ok("matrix --words w.txt");
    let before = folder.results();
    let files = || std::fs::read_dir(folder.path("output")).unwrap().flatten();
    let is_being_written =
        |file: std::fs::DirEntry| file.metadata().is_ok_and(|file| file.len() > 1000);
    for (name, signal, left) in [("-INT", 2, 3), ("-KILL", 9, 4)] {
        let mut run = folder.command("matrix --words many.txt --quiet").spawn().unwrap();
        while !files().any(is_being_written) && run.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        Command::new("sh").args(["-c", &format!("kill {name} {}", run.id())]).status().unwrap();
        assert_eq!((run.wait().unwrap().signal(), files().count()), (Some(signal), left));
    }
    folder.ok("matrix --words w.txt");
    assert!(folder.results() == before);
}

#[test]
fn a_tree_says_what_it_is_for_and_a_run_names_those_for_other_games() {
    let folder = Folder::with("w.txt", "fight light might night sight");
    folder.write("g.txt", "flown");
    let solve = |options: &str| {
        folder.run(&format!("solve --answers w.txt --guesses g.txt --max-guesses 4 {options}"))
    };
    assert_eq!(solve("fight --tree").stderr, "");
    assert_has(
        &folder.read("output/tree-fight.txt"),
        &["normal mode, at most 4 guesses", "(w.txt)"],
    );
    assert_eq!(solve("light").stderr, "");

    let hard = solve("fight --tree --hard");
    assert_has(&hard.stdout, &["no strategy"]);
    assert_has(&hard.stderr, &["other lists, rules or clues: tree-fight.json, tree-fight.txt"]);

    solve("flown --tree --after sight:bgggg");
    let tree: Value = serde_json::from_str(&folder.read("output/tree-flown.json")).unwrap();
    assert_eq!(
        (&tree["clues"][0], &tree["mode"], &tree["guesses_left"]),
        (&"sight:bgggg".into(), &"normal".into(), &3.into())
    );
}

#[test]
fn news_is_told_once_and_outdated_files_are_named() {
    let folder = Folder::with("w.txt", SIX_WORDS);
    let rank = |format: &str| folder.run(&format!("rank-openers --words w.txt --format {format}"));
    rank("csv,html");
    assert_eq!(rank("csv,html").stderr, "");
    folder.write("w.txt", format!("{SIX_WORDS}guano"));
    let first = rank("html");
    assert_has(&first.stdout, &["added: guano"]);
    assert_has(
        &first.stderr,
        &["earlier ranking: openers-by-guesses.csv, openers.csv, best-openers.csv"],
    );
    let second = rank("html");
    assert_has(&second.stderr, &["older than report.html"]);
    assert!(!second.stdout.contains("added: guano"));
}

#[test]
fn an_unrelated_list_is_not_compared() {
    let folder = Folder::with("w.txt", SIX_WORDS);
    for other in ["perro árbol lápiz cigar", "marine nature"] {
        folder.write("other.txt", other);
        folder.ok("rank-openers --words w.txt");
        assert_has(&folder.run("rank-openers --words other.txt").stderr, &["unrelated list"]);
        assert!(folder.rows("changes.csv").is_empty());
    }
}
