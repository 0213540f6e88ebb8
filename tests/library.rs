//! The library as another program sees it, with no feature.

use wordlab::*;

fn lists() -> Lists {
    Lists::from_words(&["flame"], &["fight", "light", "might", "night"]).unwrap()
}

#[test]
fn a_word_of_the_wrong_length_is_an_error_or_fits_nothing() {
    let (lists, rules) = (lists(), Rules { mode: Mode::Hard, ..Rules::default() });
    let (start, solver) = (Position::new(&lists, rules, &[]), Solver::new(&lists, 0).unwrap());
    for text in ["fig", "fighting"] {
        let word = Alphabet::default().word(text).unwrap();
        let (clue, words) = (Clue::of(&word, &word), std::slice::from_ref(&word));
        let with = OpeningOptions { with: Some(word.clone()), ..Default::default() };
        let options = SimulationOptions { opening: vec![word.clone()], ..Default::default() };
        for error in [
            solver.total(&start, &word, &()).err(),
            solver.tree(&start, &word, &()).err(),
            solver.obstacle(&start, Some(&word), &()).err(),
            score_word(&lists, &word).err(),
            Opening::new(&lists, words, rules, &()).err(),
            rank_openings(&lists, &[0], OpeningKind::Triples, &with, &()).err(),
            Scorecard::new(&lists, rules, &word, &()).err(),
            review(&lists, rules, words, &lists[0], &()).err(),
            simulate(&lists, Strategy::Entropy, &options, &()).err(),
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
        lists[Game::new(&lists, Rules::default(), &[]).unwrap().answers()[0]].as_str(),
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
    let (lists, budget) =
        (Lists::built_in(BuiltIn::Classic).unwrap(), Budget::until_cancelled(&()));
    budget.cancel();
    let start = Position::new(&lists, Rules::default(), &[]);
    assert_eq!(rank_openers(&lists, &budget).scored(), 0);
    let (pairs, options) = (OpeningKind::Pairs(Measure::Entropy), OpeningOptions::default());
    assert!(!rank_openings(&lists, lists.answers(), pairs, &options, &budget).unwrap().is_exact);
    let best = Solver::new(&lists, 0).unwrap().best(&start, lists.answers(), 1, &budget);
    assert!(matches!(best, Err(Error::Stopped)));
    let game = Game::new(&lists, Rules::default(), &[lists.clue("salet:bbbbb").unwrap()]).unwrap();
    assert_eq!(game.advise_within(1, &budget).basis, Basis::Entropy);

    let games = |work| {
        let budget = Budget::of(work, &());
        simulate(&lists, Strategy::Frequency, &SimulationOptions::default(), &budget).unwrap().games
    };
    assert!((2..2315).contains(&games(20_000_000)) && games(20_000_000) == games(20_000_000));
}

#[test]
fn with_no_limit_the_guesses_have_not_run_out() {
    let (lists, rules) = (lists(), Rules { limit: Limit::Unlimited, ..Rules::default() });
    let game = Game::new(&lists, rules, &[lists.clue("fight:bgggg").unwrap()]).unwrap();
    assert_eq!(game.status(1, &()).verdict().heading, "Best guesses");
}

#[test]
fn a_game_played_out_follows_the_advice_and_ends_even_on_an_unknown_word() {
    let lists = lists();
    let start = Game::new(&lists, Rules::default(), &[]).unwrap();
    let played = |answer| {
        let clues = start.played_out(&lists.word(answer).unwrap(), &());
        Vec::from_iter(clues.iter().map(Clue::to_string))
    };
    assert_eq!(played("might"), ["flame:bbbyb", "might:ggggg"]);
    assert_eq!(played("tight"), ["flame:bbbbb", "night:bgggg"]);
}

#[test]
fn a_spoiler_free_review_has_squares_and_figures_but_no_word() {
    let lists = lists();
    let words = ["flame", "might"].map(|word| lists.word(word).unwrap());
    let review = review(&lists, Rules::default(), &words, &words[1], &()).unwrap();
    assert_eq!(
        review.spoiler_free(false),
        "wordlab: won in 2 guesses\n⬛⬛⬛🟨⬛  cost 0.00  luck 50\n🟩🟩🟩🟩🟩  cost 0.00  luck 50"
    );
    assert!(review.spoiler_free(true).contains("⬛🟦⬛"));
}

#[test]
fn a_game_that_was_given_up_has_no_line_that_would_read_as_a_win() {
    let lists = lists();
    let words = ["fight", "light", "might"].map(|word| lists.word(word).unwrap());
    let line = |played: usize, limit| {
        let review = review(&lists, Rules::default(), &words[..played], &words[2], &());
        review.unwrap().line(Limit::Guesses(limit))
    };
    let whole = Some("fight light might".to_owned());
    assert_eq!([line(3, 6), line(2, 2), line(2, 6)], [whole.clone(), whole, None]);
}
