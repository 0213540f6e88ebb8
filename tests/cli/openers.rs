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
fn a_scorecard_keeps_the_two_modes_apart() {
    let card = Folder::new().json("opener salet");
    assert_eq!(
        ["perfect_play", "hard_mode"].map(|part| card[part]["total_guesses"].clone()),
        [7920, 8122]
    );
}
