use super::*;

const NYT_ANSWERS: &str = include_str!("../../data/nyt/answers.txt");

/// `salet 7920, soare -`
fn totals(options: &str) -> String {
    let folder = Folder::new();
    folder.ok(&format!("solve {options}"));
    let total = |row: &String| {
        let fields: Vec<_> = row.split(',').collect();
        format!("{} {}", fields[1], if fields[2].is_empty() { "-" } else { fields[2] })
    };
    folder.rows("optimal.csv").iter().map(total).collect::<Vec<_>>().join(", ")
}

#[test]
fn named_openers_get_their_known_totals() {
    assert_eq!(
        totals("adieu raise soare torse carte slane carle crane slate trace crate reast salet"),
        "salet 7920, reast 7923, crate 7926, trace 7926, slate 7928, crane 7930, carle 7937, \
         slane 7943, carte 7949, torse 7950, soare 7997, raise 8014, adieu 8370"
    );
}

#[test]
fn hard_mode_gets_its_known_totals() {
    assert_eq!(
        totals("--hard soare adieu crane reast least salet"),
        "salet 8122, least 8127, reast 8134, crane 8155, adieu 8592, soare -"
    );
}

#[test]
fn the_guess_limit_is_honoured_exactly() {
    assert_eq!(totals("salet --max-guesses 5"), "salet 7920");
    assert_eq!(totals("salet --max-guesses 4"), "salet -");
    assert_eq!(totals("salet palet --hard --max-guesses 5"), "palet 8206, salet -");
}

#[test]
fn a_position_counts_from_the_next_guess_and_has_fewer_left() {
    assert_eq!(totals("--after salet:bbbbb"), "courd 609");
    assert_eq!(totals("--after salet:bbbbb --hard"), "crump 622");
    assert_eq!(totals("--after salet:bbbbb --top 3"), "courd 609, drony 611, round 612, grund 612");
    assert_eq!(totals("--after salet:bbbbb --max-guesses 3"), "");
}

#[test]
fn a_losing_family_is_named() {
    let folder = Folder::with("w.txt", "fight light might night right sight tight wight");
    assert_has(
        &folder.ok("solve --words w.txt"),
        &["No strategy always wins", "_ight", "--max-guesses 8, a strategy from fight"],
    );
    assert_has(
        &folder.ok("solve soare --hard"),
        &["no strategy always wins", "s_ore", "--max-guesses 7"],
    );
}

#[test]
fn a_tree_covers_every_answer_whatever_the_threads_or_memory() {
    let [one, other] = ["--threads 1", "--threads 4 --memory 10k"].map(|options| {
        let folder = Folder::new();
        folder.ok(&format!("solve crane --hard --tree {options}"));
        folder
    });
    assert!(one.results() == other.results());
    let text = one.read("output/tree-crane.txt");
    let games: Vec<_> =
        text.lines().filter(|line| !line.starts_with('#')).map(|l| l.split("  ").count()).collect();
    assert_eq!((games.len(), games.iter().sum()), (2315, 8155));
    let tree: Value = serde_json::from_str(&one.read("output/tree-crane.json")).unwrap();
    assert_eq!(
        (&tree["total_guesses"], &tree["next"]["BBGGB"]["answers"]),
        (&8155.into(), &16.into())
    );
}

#[test]
fn solving_all_resumes_but_only_for_the_same_game() {
    let folder = Folder::with("w.txt", &NYT_ANSWERS[..6 * 60]);
    folder.ok("solve --all --words w.txt");
    let whole = folder.rows("optimal.csv");
    assert_eq!(whole.len(), 60);

    // Cut it off in the middle of a number, as a kill might.
    let name = format!(
        "output/{}",
        folder.results().into_keys().find(|name| name.ends_with(".progress")).unwrap()
    );
    let lines: Vec<_> = folder.read(&name).lines().map(String::from).collect();
    folder.write(&name, format!("{}\n{}", lines[..21].join("\n"), &lines[21][..8]));
    assert_has(&folder.run("solve --all --words w.txt").stderr, &["resuming with 20 openers"]);
    assert_eq!(folder.rows("optimal.csv"), whole);

    folder.write("past.txt", "abbey");
    for other in [
        "--hard",
        "--max-guesses 3",
        "--exclude past.txt",
        "--same-letters b=c",
        "--after zzzzz:bbbbb",
    ] {
        assert_eq!(folder.run(&format!("solve --all --words w.txt {other}")).stderr, "", "{other}");
    }
}

#[test]
fn a_progress_file_of_format_1_is_resumed() {
    let folder = Folder::with("w.txt", "fight light might");
    folder.write(
        "output/solve-a912cbba9c6f.progress",
        "wordlab-solve 1 a912cbba9c6fb869047202aa4dfae30ae9a61ec32a52653dc80473e2da311ff4\n\
         fight 6 691cfe7d\n\
         light 6 dc8efbda\n\
         might 6 43209ff7\n",
    );
    assert_has(&folder.run("solve --all --words w.txt").stderr, &["resuming with 3 openers"]);
    assert_eq!(folder.rows("optimal.csv")[0], "1,fight,6,2.000000,exact,6,0,1,1,1,0,0,0");
}

#[test]
fn a_file_limits_the_openers_tried() {
    let folder = Folder::with("some.txt", "adieu\ncrane\nsoare\n");
    assert_has(&folder.ok("solve --openers some.txt"), &["the 3 guesses in some.txt"]);
    assert_eq!(
        folder.rows("optimal.csv"),
        ["1,crane,7930,3.425486,exact,7930,0,1,70,1231,969,44,0"]
    );
}

#[test]
fn a_progress_file_of_format_2_is_resumed_with_its_bounds() {
    let folder = Folder::with("w.txt", "fight light might night sight tight");
    folder.write("g.txt", "flame zzzzz");
    folder.write(
        "output/solve-4b92edacd1f1-1-of-1.progress",
        "wordlab-solve 2 4b92edacd1f1de457b4418a909a7fecdc69f53e32d37b52f16738698f5c134e8\n\
         flame 15 4b174203\nfight >=16 329ba8b1\nlight >=16 d3bacac9\n",
    );
    let output = folder.run("solve --answers w.txt --guesses g.txt");
    assert_has(&output.stderr, &["resuming with 3"]);
    assert_eq!(folder.rows("optimal.csv"), ["1,flame,15,2.500000,exact,15,0,0,4,1,1,0,0"]);
}

#[test]
fn weights_count_in_totals_trees_and_the_choice_of_opener() {
    let folder = Folder::with("w.txt", "would 999\nmogul 1\nlimbo 1\n");
    assert_has(&folder.ok("solve --words w.txt --weights w.txt --tree"), &["weighted"]);
    // would wins at once, and tells the other two apart: 1003 guesses in 1001 games.
    assert_eq!(
        folder.rows("optimal.csv"),
        ["1,would,3.005994,1.001998,exact,3.005994,0.000000,1,2,0,0,0,0"]
    );
    assert_has(&folder.read("output/tree-would.txt"), &["by their weights, 1.002 a game"]);
}

#[test]
fn a_cut_search_gives_a_real_strategy_between_its_bounds() {
    let [one, other] = ["1", "3"].map(|threads| {
        let folder = Folder::new();
        assert_has(
            &folder.ok(&format!("solve adieu --width 2 --tree --threads {threads}")),
            &["not proven"],
        );
        folder
    });
    assert!(one.results() == other.results());
    let row = &one.json("solve adieu --width 2")["openers"][0];
    let [least, most] = ["at_least", "total_guesses"].map(|key| row[key].as_u64().unwrap());
    assert!(row["method"] == "at-most" && least < 8370 && (8370..8450).contains(&most), "{row}");
    assert_eq!(one.read("output/games-adieu.txt").split([',', '\n']).count() as u64, most + 1);
    assert_has(&one.read("output/tree-adieu.txt"), &["not proven optimal"]);

    one.write("w.txt", &NYT_ANSWERS[..6 * 200]);
    one.ok("solve --all --width 1 --words w.txt");
    assert!(one.results().keys().all(|name| !name.ends_with(".progress")));
}

#[test]
fn shards_merge_into_the_result_of_one_run() {
    for goal in ["--all", "--top 3"] {
        let [whole, shared] = [(); 2].map(|()| Folder::with("w.txt", &NYT_ANSWERS[..6 * 300]));
        whole.ok(&format!("solve {goal} --words w.txt"));
        for worker in 1..=3 {
            shared.ok(&format!("solve {goal} --words w.txt --shard {worker}/3"));
        }
        let parts = shared.results();
        assert!(parts.len() == 3 && !parts.contains_key("optimal.csv"));
        assert_has(&shared.run(&format!("solve {goal} --words w.txt")).stderr, &["resuming"]);
        assert_eq!(shared.rows("optimal.csv"), whole.rows("optimal.csv"));
        // The merge had nothing left to solve, so it has no file of its own.
        assert_eq!(shared.results().len(), parts.len() + 1);
    }
    for shard in ["0/3", "4/3", "3"] {
        Folder::new().fails(&format!("solve --shard {shard}"), 2, &["I/N"]);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_shows_and_keeps_the_best_so_far() {
    let folder = Folder::new();
    folder.ok("solve salet");
    let output = folder.interrupt("solve --all --json --threads 1");
    assert_eq!(
        folder.rows("optimal.csv"),
        ["1,salet,7920,3.421166,exact,7920,0,0,78,1223,975,39,0"]
    );
    let solution: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!((output.code, &solution["proven"]), (Some(130), &false.into()));
    assert!(solution["at_least"].as_u64() < solution["openers"][0]["total_guesses"].as_u64());
    let rows = folder.rows("partial-optimal.csv");
    assert_eq!(rows.len(), solution["openers"].as_array().unwrap().len());
    let is_unranked = |row: &String| row.starts_with(',') || row.contains("at-most");
    assert!(rows.iter().all(is_unranked));
    assert_has(output.stderr.lines().next().unwrap(), &["at least"]);
    assert_has(&output.stderr, &["resumes"]);
}

#[test]
fn only_illegal_openers_are_an_error() {
    Folder::with("f.txt", "moist").fails(
        "solve --after crane:bbggb --hard --openers f.txt",
        2,
        &["does not allow moist"],
    );
}

#[cfg(unix)]
#[test]
fn no_run_removes_or_changes_what_another_has_stored_in_its_folder() {
    let folder = Folder::with("w.txt", &NYT_ANSWERS[..6 * 500]);
    let stored = || {
        let files = std::fs::read_dir(folder.path("output")).into_iter().flatten().flatten();
        let paths = files.map(|file| file.path());
        let paths =
            paths.filter(|path| path.extension().is_some_and(|ending| ending == "progress"));
        Vec::from_iter(paths.map(|path| (std::fs::read(&path).unwrap(), path)))
    };
    let mut runs = ["solve", "solve --all", "rank-openers --exact 5", "solve --all"].map(|args| {
        let mut command = folder.command(&format!("{args} --words w.txt --quiet"));
        command.stdout(std::process::Stdio::null()).spawn().unwrap()
    });
    let mut seen = Vec::new();
    while runs.iter_mut().any(|run| run.try_wait().unwrap().is_none()) {
        seen.extend(stored());
        if !seen.is_empty() {
            runs[3].kill().unwrap();
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(runs[..3].iter_mut().all(|run| run.wait().unwrap().success()) && !seen.is_empty());
    assert!(seen.iter().all(|(bytes, path)| std::fs::read(path).unwrap().starts_with(bytes)));
    assert_has(&folder.run("solve --all --words w.txt").stderr, &["resuming with 500 openers"]);
}
