//! Ties between strategies, and the goal of a quick win.

use serde_json::json;

use super::*;

fn is_share(value: &Value, games: u32) -> bool {
    (value.as_f64().unwrap() - f64::from(games) / 2315.0).abs() < 1e-6
}

#[test]
fn each_goal_has_its_known_total_and_games() {
    for (options, row_end) in [
        ("salet", "7920,3.421166,exact,7920,0,0,78,1223,975,39,0"),
        ("crane", "7930,3.425486,exact,7930,0,1,70,1231,969,44,0"),
        ("salet --within 2", "8078,3.489417,exact,,,0.063931,0,148,941,1173,51,2"),
        ("trace --within 3", "7968,3.441901,exact,,,0.599568,1,74,1313,757,168,2"),
        ("rance --within 4", "8016,3.462635,exact,,,0.992225,0,63,1136,1098,18,0"),
        ("tenor --within 4", "8101,3.499352,exact,,,0.992657,1,66,1041,1190,17,0"),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("solve {options}"));
        assert_eq!(folder.rows("optimal.csv"), [format!("1,{},{row_end}", &options[..5])]);
    }
}

#[test]
fn every_command_plays_for_the_goal_and_says_what_that_costs() {
    let folder = Folder::new();
    let cost =
        "wins 60.0% by guess 3, and takes 3.442 on average, 0.018 more than play for the average";
    assert_has(&folder.ok("solve trace --within 3"), &[cost]);
    assert_has(&folder.ok("opener trace --within 3"), &[cost]);
    let advice = &folder.json("suggest --within 3")["guesses"][0];
    assert!(advice["word"] == "trace" && is_share(&advice["won_within"], 1388));
    let run = &folder.json("simulate --strategy optimal --within 3")[0];
    assert!(run["total_guesses"] == 7968 && is_share(&run["won_within"], 1388));

    // What was stored for the goal is never taken for the average.
    assert_eq!(folder.json("solve trace")["openers"][0]["total_guesses"], 7926);
}

#[test]
fn the_goal_counts_from_the_start_of_the_game() {
    let folder = Folder::new();
    let solved = &folder.json("solve --after crane:bbbbb --within 3")["openers"][0];
    let advice = &folder.json("suggest crane:bbbbb --within 3")["guesses"][0];
    assert_eq!([&solved["word"], &solved["won_within"]], [&advice["word"], &advice["won_within"]]);
    assert_eq!(solved["distribution"]["2"], 83);

    assert_has(&folder.ok("suggest crane:bbbbb --within 1"), &["too late for the goal"]);
    folder.fails("solve --after crane:bbbbb --within 1", 2, &["every guess of --within"]);
    folder.fails("suggest --boards 2 --within 3", 2, &["--within"]);
}

#[test]
fn a_scorecard_has_the_best_chances_of_a_quick_win() {
    let card = Folder::new().json("opener trace");
    assert!(
        is_share(&card["best_chance_in_two"], 150) && is_share(&card["best_chance_in_three"], 1388)
    );
}

#[test]
fn with_too_few_guesses_the_opener_is_chosen_for_its_chance() {
    let advice = Folder::new().json("suggest --max-guesses 3");
    assert_eq!(
        [&advice["method"], &advice["guesses"][0]["word"]],
        [&json!("best-chance"), &json!("trace")]
    );
    assert!(is_share(&advice["win_chance"], 1388) && advice["win_chance_is_proven"] == false);
}
