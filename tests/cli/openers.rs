use super::*;

#[test]
fn a_scorecard_fits_one_screen_and_comes_with_a_cheat_sheet() {
    let folder = Folder::new();
    let card = folder.ok("opener soare");
    assert_has(
        &card,
        &[
            "5.886",
            "3.454 guesses",
            "12.1 more guesses a year than salet",
            "the proven best",
            "can lose",
            "s_ore",
        ],
    );
    assert!(card.lines().count() <= 24);
    let sheet = folder.rows("second-guesses-soare.csv");
    assert_eq!(sheet.len(), 127);

    // Its second guesses achieve the exact total.
    let later = sheet.iter().map(|row| {
        let fields: Vec<_> = row.split(',').collect();
        fields[2].parse::<f64>().unwrap() * fields[4].parse::<f64>().unwrap()
    });
    assert_eq!(2315.0 + later.sum::<f64>().round(), 7997.0);
}

#[test]
fn a_word_that_is_not_allowed_is_scored_with_a_note() {
    let output = Folder::with("w.txt", SIX_WORDS).run("opener aeiou --words w.txt");
    assert_has(&output.stderr, &["aeiou is not an allowed guess"]);
    assert_has(&output.stdout, &["With perfect play"]);
}

#[test]
fn fixed_sequences_get_their_known_scores() {
    for (words, scores) in [
        ("soare clint", "9.632906 4.36933 25"),
        ("carse doilt", "9.566036 4.295896 17"),
        ("riant coles", "9.530452 4.47473 16"),
        ("ginch robed spalt", "10.832909 1.417279 7"),
    ] {
        let result = Folder::new().json(&format!("opener {words}"));
        let last = result["steps"].as_array().unwrap().last().unwrap();
        assert_eq!(
            format!(
                "{} {} {}",
                last["entropy_bits"], last["expected_remaining"], last["worst_case"]
            ),
            scores
        );
    }
}

#[test]
fn openings_cost_their_published_totals() {
    let folder = Folder::new();
    for (words, total) in [
        ("parse clint", 8325),
        ("adieu,story", 8902),
        ("dance morph blist", 9618),
        ("ginch robed spalt", 9635),
    ] {
        let card = folder.json(&format!("opener {words}"));
        assert_eq!(card["total_guesses"], total);
        let extra = 365.0 * f64::from(total - 7920) / 2315.0;
        assert!((card["extra_guesses_a_year"].as_f64().unwrap() - extra).abs() < 1e-5);
    }
    assert_has(&folder.ok("opener parse clint"), &["3.596", "8325", "free play from salet"]);
}

#[test]
fn a_simulation_plays_an_opening_however_it_is_typed() {
    let folder = Folder::new();
    for opening in ["parse,clint", "parse clint", "parse --opener clint"] {
        let run =
            &folder.json(&format!("simulate --opener {opening} --strategy optimal,entropy"))[0];
        assert_eq!((&run["total_guesses"], &run["opening"][1]), (&8325.into(), &"clint".into()));
        for row in folder.rows("games.csv") {
            assert!(row.contains(",parse clint ") || row.ends_with(",parse,1,parse"), "{row}");
        }
    }
    folder.fails("simulate --opener parse,clin", 2, &["clin", "4 letters"]);
}

#[test]
fn hard_mode_leaves_an_opening_where_it_must() {
    let folder = Folder::with("w.txt", "fight light might cigar rebut sissy blush");
    let options = "cigar sissy --hard --words w.txt";
    let runs = folder.json(&format!("simulate --strategy optimal,entropy --opener {options}"));
    assert_eq!(
        runs[0]["total_guesses"],
        folder.json(&format!("opener {options}"))["total_guesses"]
    );
    let kept =
        Vec::from_iter(folder.rows("games.csv").into_iter().filter(|r| r.contains(" sissy")));
    let games = ["sissy,2,cigar sissy", "blush,3,cigar sissy blush"];
    assert_eq!(kept.len(), 4);
    assert!(kept.iter().all(|row| games.iter().any(|game| row.ends_with(game))), "{kept:?}");
}

#[test]
fn the_best_pairs_are_the_published_ones() {
    let folder = Folder::new();
    folder.ok("rank-pairs");
    assert_eq!(folder.rows("pairs.csv")[0], "1,soare,clint,9.632906,4.369330,25,1104");
    assert_eq!(folder.rows("pairs.csv").len(), 100);
    folder.ok("rank-pairs --by worst-case --top 1");
    assert_has(&folder.read("output/pairs.csv"), &["\n1,riant,coles,9.530452,4.474730,16,"]);
    folder.ok("rank-pairs --by expected-remaining --with carse --top 1");
    assert_eq!(folder.rows("pairs.csv"), ["1,carse,doilt,9.566036,4.295896,17,1048"]);
}

#[test]
fn a_file_limits_the_words_paired() {
    let folder = Folder::with("some.txt", "adieu clint soare");
    assert_eq!(folder.json("rank-pairs --openers some.txt").as_array().unwrap().len(), 3);
    folder.write("some.txt", "adieu zzzzz");
    folder.fails("rank-pairs --openers some.txt", 1, &["some.txt", "zzzzz"]);
}

#[test]
fn a_scorecard_keeps_the_two_modes_apart() {
    let card = Folder::new().json("opener salet");
    assert_eq!(
        ["perfect_play", "hard_mode"].map(|part| card[part]["total_guesses"].clone()),
        [7920, 8122]
    );
}

#[test]
fn a_game_that_is_already_won_cannot_break_hard_mode() {
    let folder = Folder::with("w.txt", "fight light might");
    assert_eq!(folder.json("opener fight light --hard --words w.txt")["legal_in_hard_mode"], 1.0);
}
