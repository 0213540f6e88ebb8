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
    assert_has(&folder.ok("solve --words w.txt"), &["No strategy always wins", "_ight"]);
    assert_has(&folder.ok("solve soare --hard"), &["no strategy always wins", "s_ore"]);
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
    assert_eq!(folder.rows("optimal.csv")[0], "1,fight,6,2.000000");
}

#[test]
fn a_file_limits_the_openers_tried() {
    let folder = Folder::with("some.txt", "adieu\ncrane\nsoare\n");
    assert_has(&folder.ok("solve --openers some.txt"), &["the 3 guesses in some.txt"]);
    assert_eq!(folder.rows("optimal.csv"), ["1,crane,7930,3.425486"]);
}

#[test]
fn weights_are_refused() {
    Folder::with("w.txt", "fight 2\nlight 1\n").fails(
        "solve --words w.txt --weights w.txt",
        2,
        &["--weights"],
    );
}
