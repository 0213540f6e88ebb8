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
    assert_eq!(folder.results().len(), 4);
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
