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
    for mode in ["", "--hard"] {
        let openers = suggest(mode);
        assert_eq!(
            (&openers["method"], &openers["guesses"][0]["word"]),
            (&json!("exact"), &json!("salet"))
        );
    }
}

#[test]
fn a_position_too_large_to_prove_gets_real_strategies() {
    let advice = suggest("qajaq:bbbbb");
    let best = &advice["guesses"][0];
    let exact = Folder::new()
        .json(&format!("solve {} --after qajaq:bbbbb", best["word"].as_str().unwrap()));
    let gap = best["expected_guesses"].as_f64().unwrap()
        - exact["openers"][0]["average_guesses"].as_f64().unwrap();
    assert!(advice["method"] == "at-most" && (0.0..0.01).contains(&gap), "{best}");
}

#[test]
fn the_best_familiar_word_and_the_best_answer_stand_beside_the_best_guess() {
    let (folder, advice) = (Folder::new(), suggest("crane:bbggb --top 1"));
    folder.write("fit.txt", advice["answers"].to_string());
    for (kind, field) in [("best_familiar", "--familiar"), ("best_answer", "--openers fit.txt")] {
        let proven = folder.json(&format!("solve --after crane:bbggb {field}"));
        let tied = proven["openers"]
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["word"] == advice[kind]["word"]);
        assert_eq!(tied.unwrap()["average_guesses"], advice[kind]["expected_guesses"]);
    }
    assert_eq!(
        suggest("crane:bbggb --familiar")["guesses"][0]["word"],
        advice["best_familiar"]["word"]
    );
    assert_has(&folder.ok("suggest crane:bbggb"), &["may be the answer", "Best familiar word"]);
}

#[test]
fn weights_steer_the_advice_and_the_chance_of_winning() {
    let folder = Folder::with("w.txt", "would 999\nmogul 1\nlimbo 1\n");
    let advice = |clues| folder.json(&format!("suggest {clues} --answers w.txt --weights w.txt"));
    assert_eq!(
        (&advice("")["guesses"][0]["word"], &advice("")["weighted"]),
        (&json!("would"), &json!(true))
    );
    assert_eq!(advice("would:bgyyb")["guesses"][0]["word"], "mogul");

    folder.write("w.txt", "fight 1\nlight 5\nmight 3\nnight 1\n");
    let last_two = folder.json("suggest --words w.txt --weights w.txt --max-guesses 2");
    assert_eq!(
        (&last_two["win_chance"], &last_two["guesses"][0]["word"]),
        (&json!(0.8), &json!("light"))
    );
}

#[test]
fn clues_are_read_in_any_notation_and_doubtful_ones_are_noted() {
    let folder = Folder::new();
    for colours in ["..gg.", "--gg-", "00220"] {
        assert_eq!(suggest(&format!("crane:{colours}"))["clues"][0], "crane:bbggb");
    }
    folder.fails("suggest ⬛⬛🟩🟩⬛", 2, &["word goes before"]);
    folder.fails("suggest salet:bbyyy title:byyyg", 1, &["would fit: title:yybyg (elite)"]);
    assert_has(&folder.run("suggest crnae:bbybg").stderr, &["crnae is not an allowed word"]);
    assert_has(
        &folder.run("suggest --hard stare:gbbgg clump:bbbbb").stderr,
        &["clump broke hard mode"],
    );
    assert_eq!(suggest("crane:bbggb piano:bbggg")["guesses"].as_array().unwrap().len(), 2);

    assert_eq!(
        folder.json("review crane:bbggb piano:bbggg guano"),
        folder.json("review crane piano guano")
    );
    folder.fails("review crane:bbggg guano", 2, &["crane:bbggb"]);
}

#[test]
fn a_finished_conversation_offers_its_review() {
    let output = Folder::new().feed("suggest -i", "crane bbggb\nplank ggggg\nreview\n");
    assert_has(&output.stdout, &["Type :review", "Won in 2"]);
}

#[test]
fn real_days_are_replayed_each_knowing_only_those_before() {
    let folder = Folder::with("w.txt", "fight light might night");
    folder
        .write("h.csv", "2026-01-01,fight\n2026-01-02,light\n2026-01-03,zzzzz\n2026-01-04,night\n");
    let replay = "simulate --words w.txt --history h.csv --strategy optimal --opener might --since 2026-01-02";
    let run = &folder.json(&format!("{replay} --on 2026-01-04"))[0];
    assert_eq!((&run["games"], &run["lost"]), (&json!(2), &json!(1)));
    // A fresh word outweighs the one possible repeat, and nothing can know of zzzzz before its day.
    assert_eq!(
        folder.rows("games.csv"),
        ["optimal,light,2,might light,2026-01-02", "optimal,zzzzz,,might,2026-01-03"]
    );
    folder.fails("simulate --since 2026-01-02", 2, &["--history"]);
}

#[test]
fn a_simulation_takes_a_limit_and_games_of_any_length() {
    let folder = Folder::with("w.txt", "fight light might night");
    let run = &folder.json("simulate --words w.txt --strategy optimal --max-guesses 3")[0];
    assert_eq!(run["lost"], 1);
    assert_has(&run["notes"].to_string(), &["within 3 guesses"]);

    folder.write(
        "w.txt",
        String::from_iter(('丁'..).take(2000).map(|letter| format!("一{letter}\n"))),
    );
    assert_eq!(
        folder.json("simulate --words w.txt --strategy frequency")[0]["distribution"]["2000"],
        1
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
            let Ok(next) = game.after(&Clue::of(&game.advise(1).suggestions[0].word, &answer))
            else {
                return true;
            };
            game = next;
        }
        game.rounds().len() > 6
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
    assert_eq!((&turns[0]["answers_after"], &turns[0]["exact"]), (&json!(16), &json!(true)));
    assert_eq!((&turns[0]["best"], &turns[0]["cost"]), (&json!("salet"), &json!(0.00432)));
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
    assert_eq!(runs[6]["notes"], json!([]));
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
        words.iter().fold(wordlab::game::HardMode::default(), |hard, word| {
            assert!(hard.allows(word), "{row}");
            hard.after(word, wordlab::game::Pattern::of(word, &words[words.len() - 1]))
        });
    }
    assert!(longest > 6);
}

#[test]
fn a_line_that_is_not_text_does_not_end_a_game() {
    let folder = Folder::new();
    let mut command = assert_cmd::Command::from_std(folder.command("suggest -i crane:bbggb"));
    let output = command.write_stdin(*b"\xff\npiano:ggggg\n").output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), &["That line was not counted"]);
    assert_has(&String::from_utf8_lossy(&output.stdout), &["Solved in 2"]);
}

#[test]
fn the_last_guess_is_not_judged_as_if_there_were_no_limit() {
    let review = Folder::new().ok("review dizzy burst lower tepee siege layer brays --strict");
    let (before, last) = review.split_once("layer breaks strict mode").unwrap();
    assert!(!before.contains("gave up") && last.contains("gave up a sure win"), "{review}");
}
