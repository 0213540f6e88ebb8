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
            "\nHistory: 3 days up to 2024-01-03; 2,308 fresh words (33.3%), 2 repeats (33.3%)",
        ],
    );
    assert_has(
        &folder.ok("suggest crane:bbggb --history h.csv --on 2.1.2024"),
        &["History: 1 day up to 2024-01-01; 2,308 fresh words (50.0%), 1 repeat (25.0%)"],
    );
}

#[test]
fn a_played_word_joins_other_answers_and_becomes_less_likely() {
    let folder = Folder::with("w.txt", "fight light");
    folder.write("h.txt", "tight\nfight\nsight\n");
    let options = "--words w.txt --history h.txt";
    // Two fresh days over one word, and one repeat over three.
    let advice = folder.json(&format!("suggest --max-guesses 1 {options}"));
    assert_eq!(
        (&advice["guesses"][0]["word"], &advice["win_chance"]),
        (&"light".into(), &0.666667.into())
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
fn a_history_may_be_empty() {
    let output = Folder::with("h.csv", "date,word\n")
        .ok("suggest crane:bbggb --history h.csv --on 2024-01-02");
    assert_has(
        &output,
        &["History: 0 days; 2,309 fresh words (50.0%), 0 repeats (0.0%), 859 outsiders"],
    );
}
