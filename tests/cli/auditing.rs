use serde_json::json;

use super::*;

const FAMILY: &str = "fight light might night right sight tight wight";

#[test]
fn a_fair_list_comes_with_its_strategy_and_every_hardest_answer() {
    let folder = Folder::new();
    let audit = folder.json("audit --hard --require-winnable");
    assert_eq!((&audit["winnable"], &audit["drop"]), (&json!(true), &json!([])));
    let games = folder.read(&format!("output/games-{}.txt", audit["opener"].as_str().unwrap()));
    let longest = games.lines().filter(|game| game.split(',').count() == audit["hardest_guesses"]);
    assert_eq!(
        (games.lines().count(), longest.count()),
        (2315, audit["hardest"].as_array().unwrap().len())
    );
}

#[test]
fn an_unfair_list_gets_its_family_and_what_to_drop() {
    let folder = Folder::with("w.txt", FAMILY);
    let audit = folder.json("audit --words w.txt");
    assert_eq!(
        (&audit["winnable"], &audit["families"][0]["family"]),
        (&json!(false), &json!("_ight"))
    );
    let dropped =
        Vec::from_iter(audit["drop"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()));
    assert_eq!(dropped.len(), 2);
    folder.fails("audit --words w.txt --require-winnable", 1, &["not winnable"]);

    folder.write(
        "w.txt",
        dropped.iter().fold(FAMILY.to_owned(), |words, word| words.replace(word, "")),
    );
    assert_has(&folder.ok("audit --words w.txt --require-winnable"), &["Winnable"]);
}

#[test]
fn the_mode_and_the_limit_decide_what_is_fair() {
    let folder = Folder::with("w.txt", FAMILY);
    let winnable =
        |options| folder.json(&format!("audit --answers w.txt {options}"))["winnable"].clone();
    assert_eq!(
        ["--max-guesses 3", "--max-guesses 2", "--max-guesses 3 --hard"].map(winnable),
        [true, false, true]
    );
}
