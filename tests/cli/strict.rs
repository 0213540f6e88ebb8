//! Strict mode.

use super::*;

#[test]
fn totals_equal_those_of_selbys_solver() {
    let solved = Folder::new().json("solve salet crane --strict");
    assert_eq!([0, 1].map(|row| solved["openers"][row]["total_guesses"].clone()), [8125, 8160]);
    assert_eq!((&solved["strict"], &solved["hard"]), (&true.into(), &false.into()));
}

#[test]
fn a_word_that_only_hard_mode_allows_is_refused_or_named() {
    let folder = Folder::new();
    folder.ok("solve spray --after array:yybbg --hard");
    folder.fails(
        "solve spray --after array:yybbg --strict",
        2,
        &["strict mode does not allow spray"],
    );
    assert_has(&folder.ok("review array spray rainy --strict"), &["spray breaks strict mode"]);
    let advice = folder.run("suggest array:yybbg spray:bbyyg --strict");
    assert_has(&advice.stderr, &["spray broke strict mode"]);
    folder.fails("suggest --hard --strict", 2, &["cannot be used with"]);
}

#[test]
fn each_mode_has_a_progress_file_of_its_own() {
    let folder = Folder::with("w.txt", SIX_WORDS);
    for mode in ["", "--hard", "--strict"] {
        folder.ok(&format!("solve --all --words w.txt {mode}"));
    }
    assert_eq!(folder.results().keys().filter(|name| name.ends_with(".progress")).count(), 3);
}
