//! `review --games`: files of games as people and wordlab write them, and the grading of a bot.

use serde_json::json;

use super::*;

const WORDS: &str = "fight light might night march crane";
const REVIEW: &str = "review --games g.txt --guesses w.txt --answers a.txt";

fn with_games(games: &str) -> Folder {
    let folder = Folder::with("g.txt", games);
    folder.write("a.txt", WORDS);
    folder.write("w.txt", "flame games");
    folder
}

/// The guesses that were judged, with `/` between games.
fn played(reviews: &Value) -> String {
    let words = |game: &Value| {
        let turns = game["turns"].as_array().unwrap().iter();
        Vec::from_iter(turns.map(|turn| turn["word"].as_str().unwrap())).join(" ")
    };
    Vec::from_iter(reviews["games"].as_array().unwrap().iter().map(words)).join("/")
}

#[test]
fn many_games_are_judged_at_once_and_a_strategy_against_the_best() {
    let folder = Folder::with(
        "games.txt",
        "\u{feff}crane,piano,guano,,\r\nsalet courd nymph\n\n# lucky\nAdieu, Story, Short\n",
    );
    let record = folder.json("review --games games.txt");
    assert_eq!((&record["total_guesses"], &record["is_strategy"]), (&json!(9), &json!(false)));
    assert_eq!(record["games"][1], folder.json("review salet courd nymph"));
    folder.write("games.txt", "crane,slate\ncrane,pian,guano\nslate slate\n");
    folder.fails("review --games games.txt", 1, &["line 2: 'pian'", "line 3: 'slate'"]);

    folder.write("w.txt", &include_str!("../../data/nyt/answers.txt")[..6 * 200]);
    let best = folder.json("solve --words w.txt")["openers"][0]["total_guesses"].as_f64().unwrap();
    let total = folder.json("solve abbey --tree --words w.txt")["openers"][0]["total_guesses"]
        .as_f64()
        .unwrap();
    let strategy = folder.json("review --games output/games-abbey.txt --words w.txt");
    assert_eq!(strategy["is_strategy"], true);
    assert_eq!(
        ["total_guesses", "best_total"].map(|key| strategy[key].as_f64().unwrap()),
        [total, best]
    );
    // Only the opener is at fault.
    assert_eq!(
        (&strategy["costliest"][0]["cost"], &strategy["costliest"][1]),
        (&json!(total - best), &Value::Null)
    );
}

#[test]
fn games_are_read_as_people_keep_them() {
    for games in [
        "Games\nflame light\nmarch fight night",
        "My games, 2026\nMarch:\nflame light\nApril\nmarch fight night",
        "Daily games\nflame light\nCrane\nmarch fight night",
        "flame BYBBB light GGGGG\nmarch:bbbby fight:⬛🟩🟩🟩🟩 night",
        "1. flame, light\n#2 march fight night",
        "Opener,Guess 2,Guess 3\nflame,light\nmarch,fight,night",
        "Day 1: flame -> light (2/6)\nMarch 2, 2026: march - fight - night*",
        "\"flame\",\"light\",\n\"march\";fight|night",
        "Mine;\nAnswer;Guess 2;Guess 1;Guess 3;Who\nLIGHT;LIGHT;FLAME;;alice\n;fight;march;night;\n",
        "date,guesses\n2026-03-01,flame light\n2026-03-02,march,fight,night\n2026-03-03,",
        r#"[["flame", "light"], ["march", "fight", "night"]]"#,
    ] {
        let reviews = with_games(games).json(REVIEW);
        assert_eq!(played(&reviews), "flame light/march fight night", "{games}");
    }
}

#[test]
fn a_win_in_one_counts_and_a_title_is_noted() {
    let folder = with_games("March\nflame light\ncrane\nflame\nnight:ggggg\n");
    assert_eq!(played(&folder.json(REVIEW)), "flame light/crane/flame/night");
    assert_has(&folder.run(REVIEW).stderr, &["line 1 as a title", "March:ggggg"]);
}

#[test]
fn what_is_no_game_is_refused_with_its_cause() {
    for (games, cause) in [
        ("fight\nlight\nmight", "a list of words"),
        ("Daily words\nfight\nlight", "a list of words"),
        ("date,answer\n2026-03-01,light", "no games"),
        ("", "no games"),
        ("First,Guess 2\nflame,light", "no games"),
        ("flame light\nflme moist", "line 2: 'flme'"),
        ("flame light\nflame GBBBB light", "line 2: flame:gbbbb does not fit"),
        ("mode,guess 1\nexpert,light", "line 2: 'expert' is not a mode"),
        ("date,guess 1\n01/02/2026,light", "line 2: it is ambiguous"),
        ("note,guess 1\nwell,right,light", "line 2 has 3 cells"),
    ] {
        with_games(games).fails(REVIEW, 1, &["g.txt", cause]);
    }
}

#[test]
fn a_lost_game_is_judged_on_its_guesses_in_its_own_mode() {
    let folder = with_games(
        "Date,Mode,Guess 1,Guess 2,Guess 3,Answer,Notes\n\
         2026-03-01,normal,FIGHT,FLAME,LIGHT,LIGHT,\n\
         2026-03-02,Hard,FIGHT,FLAME,LIGHT,NIGHT,so close\n\
         ,,FIGHT,,,NIGHT,gave up\n",
    );
    let review = format!("{REVIEW} --max-guesses 3");
    let reviews = folder.json(&review);
    assert_eq!(played(&reviews), "fight flame light/fight flame light/fight");
    assert_eq!(reviews["total_guesses"], 3 + 4 + 4);
    assert_eq!(["mode", "date"].map(|key| &reviews["games"][1][key]), ["hard", "2026-03-02"]);
    let text = folder.ok(&review);
    assert_has(&text, &["2 not won", "A lost game counts as 4.", "line 3: flame breaks hard mode"]);
    assert!(!text.contains("line 2"), "{text}");

    folder.write("g.txt", "fight light might night");
    let reviews = folder.json(&review);
    assert_eq!((&*played(&reviews), &reviews["total_guesses"]), ("fight light might", &json!(4)));
}

#[test]
fn whatever_wordlab_writes_is_read_as_its_games() {
    for (words, opener, options) in
        [(WORDS, "fight", ""), (r#"["a;b", "a,c", "c|;", "-ab"]"#, "a;b", "--symbols")]
    {
        let folder = Folder::with("w.txt", words);
        let lists = format!("--words w.txt {options}");
        let total =
            &folder.json(&format!("solve {opener} --tree {lists}"))["openers"][0]["total_guesses"];
        folder.ok(&format!("simulate --strategy optimal --opener {opener} {lists}"));
        for file in
            [format!("tree-{opener}.txt"), format!("games-{opener}.txt"), "games.csv".into()]
        {
            let reviews =
                folder.json(&format!("review --games output/{file} --require-strategy {lists}"));
            assert_eq!(&reviews["total_guesses"], total, "{file}");
        }
    }
    let folder = Folder::with("w.txt", "fight light might");
    folder.ok("solve light --tree --after fight:bgggg --words w.txt");
    let reviews = folder.json("review --games output/tree-light.txt --words w.txt");
    assert_eq!(played(&reviews), "fight light/fight light might");
}

#[test]
fn each_reason_that_a_bot_has_no_strategy_is_named_with_its_line() {
    let sound = "flame fight\nflame light\nflame might\nflame night\nflame march\nflame crane\n";
    let grade = format!("{REVIEW} --require-strategy");
    assert_eq!(with_games(sound).json(&grade)["problems"], json!([]));
    for (old, new, options, kind, line, message) in [
        ("flame night\n", "", "", "missing-answers", None, "1 answer missing: night"),
        (
            "crane\n",
            "crane\nflame light",
            "",
            "repeated-answer",
            Some(7),
            "line 7: light is repeated",
        ),
        ("crane\n", "crane\nflame", "", "unlisted-answer", Some(7), "line 7: flame is not"),
        (" light", " zzzzz light", "", "not-allowed", Some(2), "line 2: zzzzz is not an allowed"),
        (" light", " night light", "--hard", "breaks-mode", Some(2), "line 2: night breaks hard"),
        (
            "flame fight",
            "light fight",
            "",
            "two-guesses",
            Some(1),
            "plays light to open, but another game plays flame",
        ),
        (
            " light",
            " night light",
            "--max-guesses 2",
            "past-limit",
            Some(2),
            "line 2: light is not found",
        ),
    ] {
        let folder = with_games(&sound.replace(old, new));
        let reviews = folder.json(&format!("{REVIEW} {options}"));
        let [problem] = &reviews["problems"].as_array().unwrap()[..] else { panic!("{reviews}") };
        assert_eq!((problem["kind"].as_str(), problem["line"].as_u64()), (Some(kind), line));
        assert_has(
            &folder.ok(&format!("{REVIEW} {options}")),
            &["not one legal strategy", message],
        );
        folder.fails(&format!("{grade} {options}"), 1, &["not one legal strategy"]);
    }
}

#[test]
fn a_player_s_record_is_not_graded_but_an_unknown_word_is_noted() {
    let folder = with_games("zzzzz light\nflame night");
    let output = folder.run(REVIEW);
    assert!(!output.stdout.contains("strategy"), "{}", output.stdout);
    assert_has(&output.stderr, &["note: line 1: zzzzz is not an allowed guess"]);
    assert_has(
        &folder.run("review zzzzz light --words a.txt").stderr,
        &["zzzzz is not an allowed"],
    );
}
