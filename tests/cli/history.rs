//! Today's lists, and the weights that come from a history or a default.

use super::*;

const DAYS: &str =
    "date,word\n2024-01-01,cigar\n2024-01-02,guano\n2024-01-03,cigar\n2999-01-01,plank\n";

#[test]
fn a_history_implies_today_s_lists_and_never_counts_the_day_of_the_game_or_later() {
    let folder = Folder::with("h.csv", DAYS);
    assert_has(
        &folder.ok("suggest crane:bbggb --history h.csv"),
        &[
            "14,855 guesses",
            "built-in today",
            "\nHistory: 3 days up to 2024-01-03; 2,308 fresh words (79.6%), 2 repeats (11.7%)",
            "with the NYT's shares",
        ],
    );
    assert_has(
        &folder.ok("suggest crane:bbggb --history h.csv --on 2.1.2024"),
        &["History: 1 day up to 2024-01-01; 2,308 fresh words (80.4%), 1 repeat (11.3%)"],
    );
}

#[test]
fn a_played_word_joins_other_answers_and_becomes_less_likely() {
    let folder = Folder::with("w.txt", "fight light");
    folder.write("h.txt", "tight\nfight\nsight\n");
    let options = "--words w.txt --history h.txt";
    // 2 + 159.57 fresh days over one word, and 1 + 21.67 repeats over three.
    let advice = folder.json(&format!("suggest --max-guesses 1 {options}"));
    assert_eq!(
        (&advice["guesses"][0]["word"], &advice["win_chance"]),
        (&"light".into(), &0.876954.into())
    );
    assert_eq!(advice["answers"].as_array().unwrap().len(), 4);
    folder.fails(&format!("suggest {options} --on 2024-01-01"), 1, &["h.txt", "no dates"]);
    folder.write("h.txt", "marine\n");
    folder.fails(&format!("suggest {options}"), 1, &["h.txt", "6 letters"]);
}

#[test]
fn the_variables_set_defaults_that_another_game_s_options_override() {
    let folder = Folder::with("h.csv", DAYS);
    folder.write("w.txt", "cigar 1\nrebut 2\n");
    let run = |lists: &str, history: &str, options: &str| {
        let mut command = folder.command(&format!("suggest cigar:ggggg {options}"));
        let output =
            command.env("WORDLAB_LISTS", lists).env("WORDLAB_HISTORY", history).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    for (lists, history, options, origin, has_history) in [
        ("", "", "", "(built-in classic)", false),
        ("nyt", "", "", "(built-in nyt)", false),
        ("", "h.csv", "--on 2024-01-03", "(built-in today)", true),
        ("", "h.csv", "--lists today", "(built-in today)", true),
        ("nyt", "missing.csv", "--history h.csv", "(built-in nyt)", true),
        ("today", "h.csv", "--lists classic", "(built-in classic)", false),
        ("today", "h.csv", "--words w.txt", "(w.txt)", false),
        ("today", "h.csv", "--weights w.txt --default-weight 1", "weights from w.txt", false),
        ("tomorrow", "", "", "WORDLAB_LISTS", false),
    ] {
        let output = run(lists, history, options);
        assert_eq!(
            (output.contains(origin), output.contains("History:")),
            (true, has_history),
            "{output}"
        );
    }
}

#[test]
fn a_default_weight_covers_the_answers_that_the_file_lacks() {
    let folder = Folder::with("w.txt", "fight light might");
    folder.write("weights.txt", "light 3\n");
    let run = "suggest --max-guesses 1 --words w.txt --weights weights.txt";
    folder.fails(run, 1, &["no weight for fight, might", "--default-weight"]);
    assert_eq!(folder.json(&format!("{run} --default-weight 0.5"))["win_chance"], 0.75);
    folder.fails(&format!("{run} --default-weight -1"), 2, &["--default-weight", "zero or more"]);
}

#[test]
fn a_secret_outside_the_classic_answers_points_to_today_s_lists() {
    let folder = Folder::with("w.txt", SIX_WORDS);
    for (command, points) in [
        ("review crane piano guano", true),
        ("suggest crane:bbggb piano:bbggg", true),
        ("suggest crane:bbggb", false),
        ("review cigar guano --words w.txt", false),
        ("suggest aahed:ggggg --lists today", false),
    ] {
        assert_eq!(folder.ok(command).contains("--lists today"), points, "{command}");
    }
}

#[test]
fn an_empty_history_is_an_error() {
    for content in ["", "date,word\n"] {
        Folder::with("h.csv", content).fails("suggest --history h.csv", 1, &["h.csv", "no words"]);
    }
}

#[test]
fn a_part_of_a_history_is_noted_and_a_sorted_one_has_no_order() {
    let run = |history: &str| {
        Folder::with("h.csv", history).run("suggest cigar:ggggg --history h.csv --on 2026-01-01")
    };
    assert_has(
        &run(DAYS).stderr,
        &["h.csv seems to be a part of a history", "starts on 2024-01-01"],
    );
    assert_has(
        &run("2021-06-19,cigar\n2021-06-21,sissy").stderr,
        &["between 2021-06-19 and 2021-06-21"],
    );
    assert!(!run("2021-06-19,cigar\n2021-06-20,rebut").stderr.contains("a part"));

    let sorted = &include_str!("../../data/nyt/answers.txt")[..6 * 300];
    let output =
        Folder::with("h.txt", format!("{sorted}abide")).run("suggest cigar:ggggg --history h.txt");
    assert_has(&output.stderr, &["since it has only 301 days"]);
    assert_has(&output.stdout, &["in alphabetical order", "repeats (11.0%)"]);
}

#[test]
fn the_library_refuses_a_day_without_dates_as_the_command_does() {
    let options = wordlab::reader::ListOptions {
        history: Some("h.txt".into()),
        on: Some(wordlab::lists::Date::constant(2024, 1, 1)),
        contents: [("h.txt".into(), "cigar\nrebut".into())].into(),
        ..Default::default()
    };
    assert_has(&wordlab::Lists::load(&options).unwrap_err().to_string(), &["h.txt", "no dates"]);
}
