//! Several boards at once.

use std::collections::HashSet;

use super::*;

/// flame tells the `_ight` words apart, and crown the `_atch` words.
fn with_two_families() -> Folder {
    let folder = Folder::with("data/answers.txt", "fight light might night catch watch");
    folder.write("data/guesses.txt", "flame crown tizzy");
    folder
}

#[test]
fn a_sure_win_comes_first_and_counts_as_a_guess() {
    let advice = Folder::new().json("suggest --boards 2 crane:bbggb,ggggb");
    assert_eq!(advice["boards"][1]["answers"], serde_json::json!(["crank"]));
    assert_eq!((&advice["method"], &advice["guesses_left"]), (&"exact".into(), &6.into()));
    assert_eq!(advice["guesses"].as_array().unwrap().len(), 1);
    assert_eq!(advice["guesses"][0]["word"], "crank");
}

#[test]
fn the_last_board_gets_the_advice_of_a_game_of_its_own() {
    let folder = Folder::new();
    let alone = folder.json("suggest crane:bbggb crank:bbggb --max-guesses 7");
    for last in ["crank:bbggb,ggggg", "crank:bbggb,GGGGG"] {
        let both = folder.json(&format!("suggest --boards 2 crane:bbggb,ggggb {last}"));
        assert_eq!(both["guesses"], alone["guesses"]);
    }
}

#[test]
fn near_the_limit_it_plays_for_the_chance_of_winning_every_board() {
    let folder = with_two_families();
    let best = |limit: usize| {
        let advice =
            folder.json(&format!("suggest --boards 2 tizzy:ygbbb,ybbbb --max-guesses {limit}"));
        (
            advice["method"].clone(),
            advice["win_chance"].as_f64(),
            advice["guesses"][0]["can_win"] == true,
        )
    };
    // With no miss to spare, both guesses must be right, and neither tells of the other board.
    assert_eq!(best(3), ("best-chance".into(), Some(0.125), true));
    assert_eq!(best(2), ("best-chance".into(), Some(0.0), true));
    assert_eq!(best(9).0, "exact");
}

#[test]
fn large_positions_are_labelled_as_estimates() {
    let folder = Folder::new();
    assert_eq!(folder.json("suggest --boards 32")["method"], "estimate");
    let text = folder.ok("suggest --boards 4 salet:bbbbb,bybbb,bbbyy,ybbbb");
    assert_has(&text, &["Board 4", "42 listed answers fit", "with 8 left: an estimate"]);
}

#[test]
fn a_wrong_clue_names_its_board() {
    let folder = Folder::new();
    let fails = |clues: &str, code, parts: &[&str]| {
        folder.fails(&format!("suggest --boards 2 {clues}"), code, parts)
    };
    fails("crane:bbggb", 2, &["each of 2 boards"]);
    fails("crane:bbggb,-", 2, &["board 2: it is not won yet"]);
    fails("crane:bbggb,ggggy", 1, &["board 2: crane:ggggy is impossible", "crane:ggggb"]);
    fails("--hard", 2, &["hard mode is for one board"]);
    folder.fails("suggest --boards 33", 2, &["1..=32"]);
    folder.fails("simulate --games 5", 2, &["--boards"]);
    with_two_families().fails("simulate --boards 7", 2, &["no more than it has answers"]);
}

#[test]
fn a_conversation_takes_a_won_board_as_a_dash_or_not_at_all() {
    let lines = "crane ggggg bbggb\npiano -,bbggg\n:undo\npiano bbggg\nguano:ggggg\n";
    let output = Folder::new().feed("suggest --boards 2 -i --json", lines);
    let last: Value = serde_json::from_str(output.stdout.lines().last().unwrap()).unwrap();
    assert_eq!(
        last["clues"],
        serde_json::json!(["crane:ggggg,bbggb", "piano:-,bbggg", "guano:-,ggggg"])
    );
    assert_eq!((output.stdout.lines().count(), &last["won"]), (6, &true.into()));
}

#[test]
fn simulated_games_have_different_secrets_and_follow_the_seed_alone() {
    let folder = Folder::new();
    let games = |options: &str| {
        let run =
            folder.json(&format!("simulate --boards 4 --games 40 --opener parse clint {options}"));
        (run[0].clone(), folder.rows("games.csv"))
    };
    let (run, rows) = games("--seed 3");
    assert_eq!(rows, games("--seed 3 --threads 1").1);
    assert_ne!(rows, games("--seed 4").1);
    assert!(run["games"] == 40 && run["standard_error"].as_f64().unwrap() > 0.0, "{run}");
    for row in rows {
        let cells = Vec::from_iter(row.split(','));
        let (secrets, words) =
            (HashSet::<&str>::from_iter(cells[1].split(' ')), Vec::from_iter(cells[3].split(' ')));
        assert!(secrets.len() == 4 && secrets.iter().all(|secret| words.contains(secret)), "{row}");
        assert!(
            words.starts_with(&["parse", "clint"]) && secrets.contains(words[words.len() - 1]),
            "{row}"
        );
    }
}

#[test]
fn simulated_games_take_what_exact_advice_expects() {
    let folder = with_two_families();
    let advice = folder.json("suggest --boards 2");
    assert_eq!(advice["method"], "exact");
    let run = &folder.json("simulate --boards 2 --games 4000")[0];
    let [expected, average, error] = [
        &advice["guesses"][0]["expected_guesses"],
        &run["average_guesses"],
        &run["standard_error"],
    ]
    .map(|figure| figure.as_f64().unwrap());
    assert!((average - expected).abs() < 4.0 * error, "{average} ± {error}, not {expected}");
}

#[test]
fn more_boards_than_guesses_cannot_be_won() {
    let advice = Folder::new().json("suggest --boards 2 crane:bbggb,bbggb --max-guesses 2");
    assert_eq!((&advice["method"], &advice["win_chance"]), (&"best-chance".into(), &0.0.into()));
}

#[test]
fn secrets_are_drawn_only_from_answers_with_weight() {
    let folder = Folder::with("w.txt", "fight 1\nlight 0\nmight 0\n");
    folder.fails("simulate --boards 2 --words w.txt --weights w.txt", 2, &["have any weight"]);
}

#[test]
fn extreme_and_zero_weights_count_as_they_are() {
    let folder = Folder::with("w.txt", "fight 1000000000\nlight 1\nmight 100\n");
    let advice = |options: &str| {
        folder.json(&format!("suggest --boards 2 --words w.txt --weights w.txt {options}"))
    };
    let guesses = |advice: &Value, word: &str| {
        let row = advice["guesses"].as_array().unwrap().iter().find(|row| row["word"] == word);
        format!("{:.3}", row.unwrap()["expected_guesses"].as_f64().unwrap())
    };
    assert_eq!(["fight", "light"].map(|word| guesses(&advice(""), word)), ["2.010", "2.990"]);
    assert_eq!(advice("--max-guesses 2")["win_chance"], 0.990099);

    folder.write("w.txt", "ffadd 0\nffadb 0\nffada 1\ndeadd 1\n");
    let sure = advice("--max-guesses 3");
    assert_eq!((&sure["method"], &sure["guesses"][0]["word"]), (&"exact".into(), &"ffada".into()));
}

#[test]
fn a_board_that_is_won_ignores_later_colours() {
    let advice =
        |last: &str| Folder::new().json(&format!("suggest --boards 2 crane:ggggg,bbggb {last}"));
    assert_eq!(advice("moist:bbbbb,bbbbb"), advice("moist:-,bbbbb"));
}
