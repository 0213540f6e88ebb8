//! Every command gives one figure for one position.

use super::*;

/// The best opener and another word, as each command sees them under these options.
fn assert_agree(folder: &Folder, lists: &str, mode: &str, other: &str) {
    let json = |command: &str| folder.json(&format!("{command} {lists} {mode}"));
    let advice = json("suggest");
    let (best, average) =
        (advice["guesses"][0]["word"].as_str().unwrap(), &advice["guesses"][0]["expected_guesses"]);
    assert_eq!(advice["method"], "exact", "{lists} {mode}");

    let ranking = folder.json(&format!("rank-openers --format csv {lists}"));
    let ranked = |word: &str| {
        let row =
            ranking["openers"].as_array().unwrap().iter().find(|row| row["word"] == word).unwrap();
        row[if mode.is_empty() { "average_guesses" } else { "hard_average_guesses" }].clone()
    };
    let figure = |word: &str| {
        let solved = json(&format!("solve {word}"))["openers"][0]["average_guesses"].clone();
        // The ranking has no column for strict mode.
        assert!(mode == "--strict" || ranked(word) == solved, "{word} {lists} {mode}");
        assert_eq!(json(&format!("opener {word}"))["perfect_play"]["average_guesses"], solved);
        assert_eq!(
            json(&format!("simulate --strategy optimal --opener {word}"))[0]["average_guesses"],
            solved
        );
        solved.as_f64().unwrap()
    };
    assert_eq!(figure(best), *average);
    assert_eq!(json("simulate --strategy optimal")[0]["average_guesses"], *average);

    let secret = advice["answers"].as_array().unwrap().iter().find(|word| *word != other).unwrap();
    let turn = &json(&format!("review {other} {}", secret.as_str().unwrap()))["turns"][0];
    let cost = figure(other) - average.as_f64().unwrap();
    assert!(
        turn["exact"] == true && (turn["cost"].as_f64().unwrap() - cost).abs() < 2e-6,
        "{turn}"
    );
}

#[test]
fn on_the_built_in_lists() {
    for (lists, mode) in [("classic", ""), ("classic", "--hard"), ("nyt", "--hard"), ("today", "")]
    {
        assert_agree(&Folder::new(), &format!("--lists {lists}"), mode, "crane");
    }
}

#[test]
fn on_random_lists_with_and_without_weights() {
    let mut random = fastrand::Rng::with_seed(1);
    for weights in ["", "--weights w.txt"] {
        let words = random.choose_multiple(include_str!("../../data/nyt/guesses.txt").lines(), 150);
        let folder = Folder::with(
            "w.txt",
            String::from_iter(words.iter().map(|word| format!("{word} {}\n", random.u32(1..50)))),
        );
        let lists = format!("--words w.txt {weights}");
        folder.ok(&format!("rank-openers --exact --format csv {lists}"));
        for mode in ["", "--hard", "--strict"] {
            assert_agree(&folder, &lists, mode, words[0]);
        }
    }
}
