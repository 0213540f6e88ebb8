//! The library as another program sees it, with no feature.

use wordlab::error::{Problem, WordFault};
use wordlab::game::{Alphabet, Limit};
use wordlab::openings::{Opening, OpeningKind, OpeningOptions};
use wordlab::play::{SimulationOptions, Strategy};
use wordlab::ranking::{Measure, rank_openers, score_word};
use wordlab::{
    Budget, BuiltIn, Clue, Effort, Error, Figure, Game, Lab, Lists, Mode, Position, Result, Rules,
    Solver,
};

fn lists() -> Lists {
    Lists::from_words(&["flame"], &["fight", "light", "might", "night"]).unwrap()
}

fn classic() -> Lab {
    Lab::new(Lists::built_in(BuiltIn::Classic).unwrap())
}

#[test]
fn the_example_of_release_0_2_still_works() -> Result<()> {
    let lists = Lists::built_in(BuiltIn::Classic)?;
    let start = Position::new(&lists, Rules::default(), &[]);
    let solver = Solver::new(&lists, Solver::DEFAULT_MEMORY)?;
    assert_eq!(solver.total(&start, &lists.word("salet")?, &())?, Some(7920));
    let game = Game::new(&lists, Rules::default(), &[lists.clue("salet:bbbbb")?])?;
    assert_eq!(game.advise(1).suggestions[0].word.as_str(), "courd");
    Ok(())
}

/// The first position is about as much as a prompt proof can do, and the second is more.
#[test]
fn no_answer_depends_on_the_threads_the_count_or_what_was_asked_before() {
    let ask = |lab: &Lab, clue: &str, count: usize, threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let position = Position::new(lab, Rules::default(), &[lab.clue(clue).unwrap()]);
        let best = pool.install(|| lab.best(&position, count, Effort::Prompt, &())).unwrap();
        (best.figure, best.choices[0].word.clone())
    };
    let (warm, clues) = (classic(), ["oxeye:bbbbb", "qajaq:bbbbb"]);
    for clue in clues {
        let position = Position::new(&warm, Rules::default(), &[warm.clue(clue).unwrap()]);
        let cold = ask(&classic(), clue, 1, 1);
        warm.cost(&position, std::slice::from_ref(&cold.1), Effort::Unlimited, &()).unwrap();
        assert_eq!([ask(&warm, clue, 30, 3), ask(&warm, clue, 1, 3)], [cold.clone(), cold]);
    }
}

#[test]
fn a_word_of_the_wrong_length_is_an_error_or_fits_nothing() {
    let (lists, rules) = (Lab::new(lists()), Rules { mode: Mode::Hard, ..Rules::default() });
    let (start, solver) = (Position::new(&lists, rules, &[]), Solver::new(&lists, 0).unwrap());
    for text in ["fig", "fighting"] {
        let word = Alphabet::default().word(text).unwrap();
        let (clue, words) = (Clue::of(&word, &word), std::slice::from_ref(&word));
        let with = OpeningOptions { with: Some(word.clone()), ..Default::default() };
        let options = SimulationOptions { opening: vec![word.clone()], ..Default::default() };
        for error in [
            solver.total(&start, &word, &()).err(),
            lists.cost(&start, words, Effort::Prompt, &()).err(),
            lists.hard_play(rules, &word, false, &()).err(),
            score_word(&lists, &word).err(),
            Opening::new(&lists, words, rules, &()).err(),
            lists.rank_openings(OpeningKind::Triples, &with, &()).err(),
            lists.scorecard(rules, &word, &()).err(),
            lists.review(rules, words, &lists[0], &()).err(),
            lists.simulate(Strategy::Entropy, &options, &()).err(),
            Game::new(&lists, rules, std::slice::from_ref(&clue)).err(),
        ] {
            assert!(matches!(
                error,
                Some(Error::Word { fault: WordFault::OtherLength { .. }, .. })
            ));
        }
        assert!(start.after(&clue).answers().is_empty());
        assert_eq!(start.outcomes(&word).len(), 1);
    }
}

#[test]
fn a_position_of_other_lists_is_refused() {
    let (own, other) = (lists(), lists());
    let position = Position::new(&other, Rules::default(), &[]);
    let total = Solver::new(&own, 0).unwrap().total(&position, &own[0], &());
    assert!(matches!(total, Err(Error::OtherLists)));
}

#[test]
fn lists_in_memory_are_checked_as_files_are() {
    let problem = |lists: Result<Lists>| match lists {
        Err(Error::List { problem, .. }) => problem,
        other => panic!("{other:?}"),
    };
    let word = |n: usize| (0..5).map(move |i| char::from(b'a' + (n / 26_usize.pow(i) % 26) as u8));
    let many = Vec::from_iter((0..200_001).map(|n| String::from_iter(word(n))));
    assert!(matches!(problem(Lists::from_words(&many, &many)), Problem::TooManyWords(200_001)));
    assert!(matches!(problem(lists().with_weights(&[("fight", 1.0)])), Problem::NoWeight(_)));
    assert!(matches!(problem(lists().with_weights(&[("fight", -1.0)])), Problem::BadWeights(_)));
    let all = ["fight", "light", "might", "night"];
    assert!(matches!(problem(lists().excluding(&all)), Problem::ExcludesAll));

    let lists = lists().with_commonness(&[("might", 9.0)]).unwrap();
    assert_eq!(
        Game::new(&lists, Rules::default(), &[]).unwrap().board().answers()[0].as_str(),
        "might"
    );
}

#[test]
fn equal_weights_give_the_totals_of_none() {
    let classic = Lists::built_in(BuiltIn::Classic).unwrap();
    let weights =
        Vec::from_iter(classic.spell(classic.answers()).iter().map(|word| (word.to_string(), 0.1)));
    let lists = classic.with_weights(&weights).unwrap();
    let (start, solver) =
        (Position::new(&lists, Rules::default(), &[]), Solver::new(&lists, 1 << 26).unwrap());
    assert_eq!(solver.total(&start, &lists.word("salet").unwrap(), &()).unwrap(), Some(7920));
}

#[test]
fn a_conflict_says_which_clue_and_which_corrections() {
    let lists = lists();
    let clues = ["fight:bgggg", "light:bgggy"].map(|clue| lists.clue(clue).unwrap());
    let Err(Error::NothingFits(conflict)) = Game::new(&lists, Rules::default(), &clues) else {
        panic!("nothing fits those clues");
    };
    let fix = &conflict.corrections[0];
    assert_eq!(
        (&conflict.clue, fix.turn, fix.clue.to_string()),
        (&clues[1], 1, "light:bgggg".into())
    );
}

#[test]
fn every_long_call_can_be_cancelled_and_returns_what_it_knows() {
    let (lists, budget) = (classic().without_built_in_tables(), Budget::until_cancelled(&()));
    budget.cancel();
    let start = Position::new(&lists, Rules::default(), &[]);
    assert_eq!(rank_openers(&lists, &budget).scored(), 0);
    let (pairs, options) = (OpeningKind::Pairs(Measure::Entropy), OpeningOptions::default());
    assert!(!lists.rank_openings(pairs, &options, &budget).unwrap().is_proven);
    let cost =
        |progress| lists.cost(&start, &[lists.word("salet").unwrap()], Effort::Unlimited, progress);
    assert!(matches!(cost(&budget), Ok(Figure::Estimate(3.3..3.6))));
    assert_eq!(cost(&Budget::until_cancelled(&())).unwrap(), Figure::Exact(7920.0 / 2315.0));
    let game = Game::new(&lists, Rules::default(), &[lists.clue("salet:bbbbb").unwrap()]).unwrap();
    assert!(matches!(lists.advise(&game, 1, &budget).unwrap().figure, Figure::Estimate(_)));

    let games = |work| {
        let budget = Budget::of(work, &());
        lists.simulate(Strategy::Frequency, &SimulationOptions::default(), &budget).unwrap().games
    };
    assert!((2..2315).contains(&games(50_000_000)) && games(50_000_000) == games(50_000_000));
}

#[test]
fn with_no_limit_the_guesses_have_not_run_out() {
    let (lists, rules) = (Lab::new(lists()), Rules { limit: Limit::Unlimited, ..Rules::default() });
    let game = Game::new(&lists, rules, &[lists.clue("fight:bgggg").unwrap()]).unwrap();
    assert_eq!(lists.status(&game, 1, &()).unwrap().verdict().heading, "Best guesses");
}

#[test]
fn a_game_played_out_follows_the_advice_and_ends_even_on_an_unknown_word() {
    let lists = Lab::new(lists());
    let start = Game::new(&lists, Rules::default(), &[]).unwrap();
    let played = |answer| {
        let clues = lists.played_out(&start, &lists.word(answer).unwrap(), &()).unwrap();
        Vec::from_iter(clues.iter().map(Clue::to_string))
    };
    assert_eq!(played("might"), ["flame:bbbyb", "might:ggggg"]);
    assert_eq!(played("tight"), ["flame:bbbbb", "night:bgggg"]);
}

#[test]
fn a_spoiler_free_review_has_squares_and_figures_but_no_word() {
    let lists = Lab::new(lists());
    let words = ["flame", "might"].map(|word| lists.word(word).unwrap());
    let review = lists.review(Rules::default(), &words, &words[1], &()).unwrap();
    assert_eq!(
        review.spoiler_free(false),
        "wordlab: won in 2 guesses\n⬛⬛⬛🟨⬛  cost 0.00  luck 50\n🟩🟩🟩🟩🟩  cost 0.00  luck 50"
    );
    assert!(review.spoiler_free(true).contains("⬛🟦⬛"));
}

#[test]
fn a_game_that_was_given_up_has_no_line_that_would_read_as_a_win() {
    let lists = Lab::new(lists());
    let words = ["fight", "light", "might"].map(|word| lists.word(word).unwrap());
    let line = |played: usize, limit| {
        let review = lists.review(Rules::default(), &words[..played], &words[2], &());
        review.unwrap().line(Limit::Guesses(limit))
    };
    let whole = Some("fight light might".to_owned());
    assert_eq!([line(3, 6), line(2, 2), line(2, 6)], [whole.clone(), whole, None]);
}
