use serde_json::json;
use wordlab::{BuiltIn, Clue, Game, Lists, Rules};

use super::*;

fn suggest(clues: &str) -> Value {
    Folder::new().json(&format!("suggest {clues}"))
}

fn counts(advice: &Value) -> [usize; 2] {
    ["answers", "other_words"].map(|key| advice[key].as_array().unwrap().len())
}

#[test]
fn the_right_words_fit() {
    assert_eq!(counts(&suggest("store:bbbyg")), [52, 133]);
    assert_eq!(counts(&suggest("STORE:⬛⬜kxB")), [246, 856]);
}

#[test]
fn the_top_guess_is_exact_where_it_can_be_and_says_so() {
    let advice = suggest("salet:bbbbb");
    assert_eq!(
        (&advice["method"], &advice["guesses"][0]["word"]),
        (&json!("exact"), &json!("courd"))
    );
    assert_eq!(suggest("salet:bbbbb --hard")["guesses"][0]["word"], "crump");
    let openers = suggest("");
    assert_eq!(
        (&openers["method"], &openers["guesses"][0]["word"]),
        (&json!("entropy"), &json!("soare"))
    );
}

#[test]
fn a_guess_that_cannot_win_may_be_best_until_the_last_turn() {
    let folder = Folder::with("a.txt", "drill frill grill krill prill");
    let best = &folder.json("suggest --answers a.txt")["guesses"][0];
    assert_eq!((&best["can_win"], &best["worst_case"]), (&json!(false), &json!(2)));
    let last = folder.json("suggest --answers a.txt --max-guesses 1");
    assert_eq!((&last["guesses"][0]["word"], &last["win_chance"]), (&json!("grill"), &json!(0.2)));
    assert_eq!(folder.json("suggest --answers a.txt --max-guesses 2")["win_chance"], 0.8);
}

#[test]
fn words_outside_the_answers_are_shown_and_played() {
    let advice = suggest("crane:bbggb piano:bbggg");
    assert_eq!(
        (&advice["other_words"], &advice["guesses"][0]["word"]),
        (&json!(["llano", "guano"]), &json!("llano"))
    );
    let text = Folder::new().ok("suggest salet:yggbb");
    assert_has(
        &text,
        &["palsy", "40 other allowed words", "balsa", "if the secret is a listed answer"],
    );
}

#[test]
fn following_the_advice_wins_all_48_answers_that_the_classic_list_lacks() {
    let lists = Lists::built_in(BuiltIn::Classic).unwrap();
    let is_lost = |answer: &&str| {
        let answer = lists.word(answer).unwrap();
        let mut game = Game::new(
            &lists,
            Rules::default(),
            &[Clue::of(&lists.word("salet").unwrap(), &answer)],
        )
        .unwrap();
        while !game.is_won() {
            let Ok(next) =
                game.after(&Clue::of(&lists[game.advise(1).suggestions[0].guess], &answer))
            else {
                return true;
            };
            game = next;
        }
        game.clues().len() > 6
    };
    let lost: Vec<_> =
        include_str!("../../data/nyt/added-answers.txt").lines().filter(is_lost).collect();
    assert!(lost.is_empty(), "{lost:?}");
}

#[test]
fn a_clue_that_nothing_fits_is_named_with_its_corrections() {
    let folder = Folder::new();
    folder.fails("suggest rigor:ygggg", 1, &["rigor:ygggg is impossible", "rigor:bgggg"]);
    folder.fails("suggest crane:bbggb moist:bbbbb plank:bbggb slang:bbbgb", 1, &["conflicts"]);
}

#[test]
fn a_typo_in_a_conversation_costs_only_its_line() {
    let output =
        Folder::new().feed("suggest -i --json", "crane bbggb\npiano bbgg\npiano:bbggg\nundo\n");
    let left = output.stdout.lines().map(|line| counts(&serde_json::from_str(line).unwrap())[0]);
    assert_eq!(Vec::from_iter(left), [2315, 16, 0, 16]);
    assert_has(&output.stderr, &["4 colours for 5 letters"]);
}

#[test]
fn a_review_judges_each_turn() {
    let folder = Folder::new();
    let turns = &folder.json("review crane piano guano")["turns"];
    assert_eq!((&turns[0]["answers_after"], &turns[0]["exact"]), (&json!(16), &json!(false)));
    assert_eq!((&turns[1]["cost"], &turns[1]["exact"]), (&json!(0.5), &json!(true)));
    assert_eq!(turns[2]["best"], "llano");

    let lost = folder.ok("review crane moist --answer plank --hard");
    assert_has(&lost, &["moist breaks hard mode", "Not won; the answer was plank"]);
    assert_has(&folder.ok("review crane zzzzz"), &["Won in 2"]);
}

#[test]
fn luck_is_the_share_of_outcomes_that_are_worse() {
    let folder = Folder::with("w.txt", "fight light might night");
    let luck =
        |words| folder.json(&format!("review {words} --words w.txt"))["turns"][0]["luck"].clone();
    assert_eq!([luck("fight"), luck("fight light")], [0.875, 0.375]);
}

#[test]
fn strategies_get_their_known_totals() {
    for (strategy, opener, total, distribution) in [
        (
            "tile-score",
            "soare",
            8600,
            json!({"2": 127, "3": 882, "4": 950, "5": 260, "6": 74, "7": 20, "8": 2}),
        ),
        ("entropy", "soare", 8020, json!({"2": 44, "3": 1217, "4": 990, "5": 63, "6": 1})),
        ("expected-remaining", "roate", 8059, json!({"2": 55, "3": 1130, "4": 1091, "5": 39})),
        ("worst-case", "raise", 8245, json!({"1": 1, "2": 67, "3": 964, "4": 1197, "5": 86})),
    ] {
        let run =
            &Folder::new().json(&format!("simulate --strategy {strategy} --opener {opener}"))[0];
        assert_eq!((&run["total_guesses"], &run["distribution"]), (&json!(total), &distribution));
    }
}

#[test]
fn with_no_strategy_named_all_are_compared() {
    let folder = Folder::new();
    let runs = folder.json("simulate");
    assert_eq!((&runs[6]["opener"], &runs[6]["total_guesses"]), (&json!("salet"), &json!(7920)));
    assert_has(&runs[6]["notes"].to_string(), &["shortlist"]);
    assert_eq!(folder.rows("games.csv").len(), 7 * 2315);
}

#[test]
fn random_play_is_set_by_its_seed() {
    let run =
        |options| Folder::new().json(&format!("simulate --strategy random --blind {options}"));
    assert_eq!(run("--seed 1 --threads 1"), run("--seed 1 --threads 3"));
    assert_ne!(run("--seed 1"), run("--seed 2"));
}

#[test]
fn simulated_hard_games_obey_hard_mode_and_run_past_six() {
    let folder = Folder::new();
    folder.ok("simulate --hard --opener soare --strategy entropy,optimal");
    let lists = Lists::built_in(BuiltIn::Classic).unwrap();
    let mut longest = 0;
    for row in folder.rows("games.csv") {
        let words: Vec<_> =
            row.rsplit(',').next().unwrap().split(' ').map(|w| lists.word(w).unwrap()).collect();
        longest = words.len().max(longest);
        words.iter().fold(wordlab::HardMode::default(), |hard, word| {
            assert!(hard.allows(word), "{row}");
            hard.after(word, wordlab::Pattern::of(word, &words[words.len() - 1]))
        });
    }
    assert!(longest > 6);
}
