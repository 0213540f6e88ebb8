//! Lists with no solved table: estimates, the search for the openers that matter, and what that stores.

use wordlab::{BuiltIn, Effort, Figure, Lab, Lists, Rules};

use super::*;

const CLASSIC_ANSWERS: &str = include_str!("../../data/classic/answers.txt");

/// Too many answers for a proof, and few enough guesses for a quick test.
fn with_a_long_list() -> Folder {
    let folder = Folder::with("data/answers.txt", CLASSIC_ANSWERS);
    folder.write("data/guesses.txt", "salet qajaq");
    folder
}

#[test]
fn one_more_answer_leaves_the_true_best_and_a_figure_for_every_opener() {
    let folder = Folder::new();
    folder.ok("rank-openers --format csv");
    folder.write("data/answers.txt", format!("{CLASSIC_ANSWERS}guano"));
    let summary = folder.ok("rank-openers --format csv");
    assert!(!summary.contains("joined the top"), "which words were searched is no news");
    assert_has(
        &summary,
        &["has not changed: it is still salet", "Open with salet", "It is not proven best"],
    );
    let rows = folder.rows("openers-by-guesses.csv");
    let [normal, hard] = [7924.0, 8126.0].map(|total| total / 2316.0);
    assert_eq!(rows[0], format!("1,salet,{normal:.6},exact,0.000000,{hard:.6},exact,no,no"));
    assert!(rows[12_971].starts_with("12972,qajaq,4.10"), "{}", rows[12_971]);
    assert!(rows.iter().all(|row| row.split(',').nth(2).unwrap().parse::<f64>().is_ok()));
    assert!(folder.rows("openers.csv")[0].starts_with("1,soare,"));

    let advice = folder.json("suggest");
    assert_eq!([&advice["guesses"][0]["word"], &advice["method"]], ["salet", "at-most"]);
}

#[test]
fn estimates_are_within_two_hundredths_of_a_guess() {
    let lab = Lab::new(Lists::built_in(BuiltIn::Nyt).unwrap());
    let [truth, _] = lab.costs(Effort::Quick, &[], &()).unwrap();
    let [found, _] = lab.clone().without_built_in_tables().costs(Effort::Prompt, &[], &()).unwrap();
    let average = |figure: Option<Figure>| figure.unwrap().average().unwrap();
    let errors =
        lab.openers().into_iter().map(|g| average(found.figure(g)) - average(truth.figure(g)));
    let error = (errors.map(|error| error * error).sum::<f64>() / 14_855.0).sqrt();
    assert!(error > 0.0 && error < 0.02, "{error}");
    assert_eq!(found.best_first()[0], truth.best_first()[0]);
}

#[test]
fn a_search_is_stored_out_of_the_way_and_depends_on_no_thread() {
    let [one, three] = [1, 3].map(|threads| {
        let folder = with_a_long_list();
        folder.ok(&format!("rank-openers --format csv --threads {threads}"));
        folder
    });
    let first = one.results();
    assert!(first == three.results() && first.len() == 5);
    let stored = || std::fs::read_dir(one.path("output/solved")).unwrap().count();
    assert_eq!(stored(), 2);

    for options in ["", "--quick"] {
        one.ok(&format!("rank-openers --format csv {options}"));
        assert!(one.results() == first && stored() == 2, "{options}");
    }
    let (advice, best) = (one.json("suggest"), &one.rows("openers-by-guesses.csv")[0]);
    assert_eq!(advice["guesses"][0]["word"], best.split(',').nth(1).unwrap());
}

#[test]
fn quick_searches_nothing_but_takes_up_what_solve_found() {
    let folder = with_a_long_list();
    assert_has(&folder.ok("rank-openers --quick"), &["That is an estimate"]);
    assert!(folder.rows("openers-by-guesses.csv").iter().all(|row| row.contains(",estimate,")));
    assert!(!folder.path("output/solved").exists());

    let total = folder.json("solve crane")["openers"][0]["average_guesses"].as_f64().unwrap();
    folder.ok("rank-openers --quick");
    assert_has(
        &folder.read("output/openers-by-guesses.csv"),
        &[&format!(",crane,{total:.6},exact,")],
    );
}

#[test]
fn a_rerun_says_first_what_the_old_word_now_costs() {
    let folder = Folder::with("data/answers.txt", "fight light might night");
    folder.write("data/guesses.txt", "flame verbs");
    folder.ok("rank-openers");
    folder.write("data/answers.txt", "fight bight right sight");
    let summary = folder.ok("rank-openers --quiet");
    let news = "The recommendation has changed from flame, which now takes 2.750 guesses a game";
    assert!(summary.starts_with(news) && summary.contains("Open with verbs"), "{summary}");
    assert_has(&folder.read("output/report.html"), &["The recommendation has changed from"]);
}

#[test]
fn a_survey_of_version_4_is_read_unless_it_is_damaged() {
    const SURVEY: &str = "wordlab-solve 4 8ff090580784a1246ce8de5506fecc2961e1253ae182426ca3630a8d0dbe2703 6 4 df9fb278\n\
        flame 8\nfight <=11\n? 698ebc4d\n";
    let lists =
        Lists::from_words(&["flame", "qajaq"], &["fight", "light", "might", "night"]).unwrap();
    let figures = |text: &str| {
        let lab = Lab::new(lists.clone()).with_tables([text]);
        let table = lab.table(&lab.start(Rules::default())).unwrap();
        assert_eq!(table.survey_text().as_deref(), (text == SURVEY).then_some(SURVEY));
        let [costs, _] = lab.costs(Effort::Quick, &[], &()).unwrap();
        ["flame", "fight"]
            .map(|word| costs.figure(lab.find(&lab.word(word).unwrap()).unwrap()).unwrap())
    };
    assert_eq!(figures(SURVEY), [Figure::Exact(2.0), Figure::AtMost(2.75)]);
    assert!(matches!(
        figures(&SURVEY.replace("<=11", "<=10")),
        [Figure::Estimate(_), Figure::Estimate(_)]
    ));
}
