//! The solver against brute force.

use std::collections::{BTreeMap, HashMap};
use std::slice::from_ref;

use proptest::prelude::*;

use super::search::bound::Bound;
use super::*;
use crate::budget::Budget;
use crate::game::{Clue, Goal, Limit, Mode, Pattern, Rules, Tile};
use crate::lab::{Effort, Lab};
use crate::lists::Lists;
use crate::testing::{lists_of, seeded, words};

/// What a strategy does, in the order of what matters: the weight that it wins too late for the goal, its total of
/// guesses, and the weight that it wins at each turn from the last.
type Outcome = (u64, u64, [u64; MOST_TURNS]);
const MOST_TURNS: usize = 12;

/// Tries every guess at every turn, and checks the modes against the clues themselves.
struct BruteForce<'a> {
    start: Position<'a>,
    known: HashMap<(Vec<usize>, Vec<usize>, usize), Option<Outcome>>,
}

fn obeys(mode: Mode, guess: &Word, clue: &Clue) -> bool {
    if mode == Mode::Strict {
        return clue.fits(guess);
    }
    let tiles: Vec<_> = clue.guess.letters().iter().zip(clue.pattern.tiles()).collect();
    tiles.iter().zip(guess.letters()).all(|(&(shown, tile), played)| {
        let coloured = tiles.iter().filter(|&&(l, tile)| l == shown && tile != Tile::Grey).count();
        (tile != Tile::Green || played == shown)
            && guess.letters().iter().filter(|&l| l == shown).count() >= coloured
    })
}

impl<'a> BruteForce<'a> {
    fn new(start: &Position<'a>) -> Self {
        Self { start: start.clone(), known: HashMap::new() }
    }

    fn won(&self, answer: usize, turn: usize) -> Outcome {
        let (weight, mut wins) = (self.start.weight_of_answer(answer), [0; MOST_TURNS]);
        wins[MOST_TURNS - turn] = weight;
        let is_late = self.start.goal().guesses().is_some_and(|within| turn > within);
        (weight * u64::from(is_late), weight * turn as u64, wins)
    }

    fn best(&mut self, answers: Vec<usize>, legal: &[usize], turn: usize) -> Option<Outcome> {
        if turn > self.start.guesses_left().at_most(MOST_TURNS) {
            return None;
        }
        if let [answer] = answers[..] {
            return Some(self.won(answer, turn));
        }
        let is_normal = self.start.mode() == Mode::Normal;
        let key = (answers, if is_normal { Vec::new() } else { legal.to_vec() }, turn);
        if !self.known.contains_key(&key) {
            let best =
                legal.iter().filter_map(|&guess| self.after(guess, &key.0, legal, turn)).min();
            self.known.insert(key.clone(), best);
        }
        self.known[&key]
    }

    fn after(
        &mut self,
        guess: usize,
        answers: &[usize],
        legal: &[usize],
        turn: usize,
    ) -> Option<Outcome> {
        let (words, mode) = (self.start.words(), self.start.mode());
        let mut buckets = BTreeMap::<Pattern, Vec<usize>>::new();
        for &answer in answers.iter().filter(|&&answer| answer != guess) {
            buckets.entry(Pattern::of(&words[guess], &words[answer])).or_default().push(answer);
        }
        let mut sum =
            if answers.contains(&guess) { self.won(guess, turn) } else { Outcome::default() };
        for (pattern, bucket) in buckets {
            let clue = Clue { guess: words[guess].clone(), pattern };
            let obeying = || {
                Vec::from_iter(
                    legal.iter().copied().filter(|&next| obeys(mode, &words[next], &clue)),
                )
            };
            let (late, total, wins) = self.best(
                bucket,
                (mode != Mode::Normal).then(obeying).as_deref().unwrap_or(legal),
                turn + 1,
            )?;
            sum =
                (sum.0 + late, sum.1 + total, std::array::from_fn(|turn| sum.2[turn] + wins[turn]));
        }
        Some(sum)
    }
}

/// By opener.
fn outcomes(start: &Position) -> Vec<Option<Outcome>> {
    let (mut brute, all) =
        (BruteForce::new(start), Vec::from_iter(0..start.words().guesses().len()));
    all.iter().map(|&guess| brute.after(guess, start.answers(), &all, 1)).collect()
}

/// The same, in the unit of the search.
fn costs(start: &Position, outcomes: &[Option<Outcome>]) -> Vec<Option<u64>> {
    let late_price = start.goal().price(1000) - 1000;
    outcomes
        .iter()
        .map(|outcome| outcome.map(|(late, total, _)| late * late_price + total))
        .collect()
}

fn brute_force(lists: &Lists, rules: Rules) -> Vec<Option<u64>> {
    let start = Position::new(lists, rules, &[]);
    costs(&start, &outcomes(&start))
}

fn solver(lists: &Lists, memory: u64) -> Solver {
    Solver::new(lists, memory).unwrap()
}

const MODES: [Mode; 3] = [Mode::Normal, Mode::Hard, Mode::Strict];

fn rules(mode: Mode, guesses: usize) -> Rules {
    Rules { mode, limit: Limit::Guesses(guesses), goal: Goal::Average }
}

/// With these, games small enough for brute force get pruned tables, careful ordering, threads,
/// witnesses, scoring among the columns, and buckets that are put off.
const EAGER: Tuning = Tuning {
    small: 3,
    few: 3,
    large: 5,
    pruned: 12,
    worth_a_table: 0,
    witness: 3,
    apart: 8,
    learning: 0,
    patience: 4,
};

/// None, a few levels with zero among them, the extremes, or all different over many orders of magnitude.
pub(super) fn weights() -> impl Strategy<Value = Vec<f64>> {
    let levels = prop::sample::select(vec![0.0, 1.0, 1.0, 2.0, 28.0]);
    let extremes = prop::sample::select(vec![0.0, 1.0, 100.0, 1e9, 1e15]);
    let smooth = (-8.0..8.0_f64).prop_map(f64::exp);
    prop_oneof![
        Just(Vec::new()),
        prop::collection::vec(levels, 120),
        prop::collection::vec(extremes, 120),
        prop::collection::vec(smooth, 120)
    ]
}

pub(super) fn weighted(lists: Lists, mut weights: Vec<f64>) -> Lists {
    let Some(first) = weights.first_mut() else { return lists };
    *first += 1.0;
    let weights = Vec::from_iter(
        lists.answers().iter().map(|&answer| lists[answer].to_string()).zip(weights),
    );
    lists.with_weights(&weights).unwrap()
}

/// Small games in which many answers differ in one letter. Padded to six letters, they take the other
/// way to their tables.
fn games() -> impl Strategy<Value = (Lists, Rules)> {
    let family =
        (words("abcdefg", 3, 1..2), 0..3_usize, 1..8_usize).prop_map(|(stem, blank, size)| {
            let member = |letter| format!("{}{letter}{}", &stem[0][..blank], &stem[0][blank + 1..]);
            Vec::from_iter("abcdefg".chars().take(size).map(member))
        });
    let lists = (
        prop::collection::vec(family, 1..5),
        words("abcdefg", 3, 0..16),
        words("abcdefgh", 3, 0..25),
    );
    let padding = prop::sample::select(vec!["", "", "xyz"]);
    let goal = prop_oneof![Just(Goal::Average), (1..5_usize).prop_map(Goal::Within)];
    (lists, padding, weights(), prop::sample::select(&MODES), 1..7_usize, goal).prop_map(
        |((families, answers, guesses), padding, weights, mode, limit, goal)| {
            let pad =
                |words: Vec<String>| Vec::from_iter(words.into_iter().map(|word| word + padding));
            let lists = lists_of(&pad(guesses), &pad([families.concat(), answers].concat()));
            (weighted(lists, weights), Rules { goal, ..rules(mode, limit) })
        },
    )
}

/// An obstacle's answers must defeat every strategy on their own.
fn assert_is_lost(position: &Position, obstacle: &Obstacle, lists: &Lists) {
    let answers = Vec::from_iter(obstacle.answers.iter().map(|word| lists.find(word).unwrap()));
    assert!(answers.iter().all(|&answer| position.can_win(answer)));
    let mut brute = BruteForce::new(&position.with_limit(obstacle.guesses_left));
    assert_eq!(brute.best(answers, &position.legal_guesses(), 1), None);
}

fn best_of(start: &Position, totals: &[Option<u64>], top: usize) -> Vec<(usize, Figure)> {
    let ranked =
        (0..).zip(totals).map(|(guess, total)| Some(((*total)?, !start.can_win(guess), guess)));
    let mut ranked = Vec::from_iter(ranked.flatten());
    ranked.sort_unstable();
    let last = ranked.get(top - 1).map_or(u64::MAX, |row| row.0);
    let figure = |total| Figure::of_cost(total, start.goal(), start.weight());
    ranked
        .iter()
        .filter(|row| row.0 <= last)
        .map(|&(total, _, guess)| (guess, figure(total)))
        .collect()
}

fn assert_matches_brute_force(
    lists: &Lists,
    rules: Rules,
    tuning: Tuning,
    memory: u64,
    top: usize,
) {
    let start = Position::new(lists, rules, &[]);
    let outcomes = outcomes(&start);
    let expected = costs(&start, &outcomes);
    let new = || Solver { tuning, ..solver(lists, memory) };
    assert_eq!(
        new().search(&()).cost(&start).unwrap(),
        expected.iter().flatten().copied().min().unwrap_or(NO_STRATEGY)
    );

    // One solver for everything, so that a wrong bound in the memo would spoil a later total.
    // It meets the other modes, another limit, the average and the cut search first, none of which may leak.
    let (solver, guesses) = (new(), rules.limit.at_most(99));
    for other in MODES.map(|mode| self::rules(mode, guesses + usize::from(mode == rules.mode))) {
        let start = Position::new(lists, other, &[]);
        lists.guesses().iter().for_each(|guess| drop(solver.total(&start, guess, &())));
    }
    for (guess, &total) in lists.guesses().iter().zip(&expected).step_by(3) {
        let at_most =
            solver.cut_tree(&start, from_ref(guess), top, &()).unwrap().map(|(_, total)| total);
        assert!(at_most.is_some() == total.is_some() && at_most >= total, "{guess}");
        assert!(total.is_none_or(|total| {
            opening::at_least(&solver.search(&()), &start, guess).unwrap() <= total
        }));
    }
    let all = start.legal_guesses();
    let mut proof = Proof::new(&solver, &start, &all);
    for top in [1, top] {
        assert_eq!(proof.best(top, &()).unwrap(), best_of(&start, &expected, top));
    }
    let other_goal =
        start.with_goal(start.goal().guesses().map_or(Goal::Within(2), |_| Goal::Average));
    lists.guesses().iter().for_each(|guess| drop(solver.total(&other_goal, guess, &())));
    for (guess, outcome) in lists.guesses().iter().zip(outcomes) {
        let total = outcome.map(|(_, total, _)| total);
        assert_eq!(solver.can_lose(&start, guess, &()).unwrap(), total.is_none(), "{guess}");
        assert_eq!(solver.total(&start, guess, &()).unwrap(), total, "{guess}");
        let wins = solver.tree(&start, from_ref(guess), &()).unwrap().map(|(tree, _)| {
            let mut wins = [0; MOST_TURNS];
            for &answer in start.answers() {
                wins[MOST_TURNS - tree.play(&lists[answer]).unwrap().len()] +=
                    start.weight_of_answer(answer);
            }
            wins
        });
        assert_eq!(wins, outcome.map(|(.., wins)| wins), "{guess}");
        if total.is_none() {
            let obstacle = solver.defeat(&start, guess, &()).unwrap().obstacle.unwrap();
            assert_is_lost(
                &start.after(&Clue { guess: guess.clone(), pattern: obstacle.pattern.unwrap() }),
                &obstacle,
                lists,
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn totals_rankings_and_trees_match_brute_force(
        (lists, rules) in games(),
        memory in prop::sample::select(vec![0, 200, 1 << 20]),
        tuning in prop::sample::select(vec![Tuning::FASTEST, EAGER]),
        top in 1..5_usize,
    ) {
        assert_matches_brute_force(&lists, rules, tuning, memory, top);
    }

    #[test]
    fn the_best_chance_matches_brute_force((lists, rules) in games()) {
        let Limit::Guesses(limit) = rules.limit else { unreachable!() };
        let (start, lab) = (Position::new(&lists, rules, &[]), Lab::new(lists.clone()));
        let chances = |within: usize| {
            let start = start.for_the_chance(within);
            let chance = |outcome: Option<Outcome>| 1.0 - outcome.unwrap().0 as f64 / start.weight() as f64;
            Vec::from_iter(outcomes(&start).into_iter().map(chance))
        };
        let is_near = |found: f64, expected: f64| (found - expected).abs() < 1e-7;
        let best = lab.best(&start, 3, Effort::Unlimited, &()).unwrap();
        prop_assert_eq!(best.win_chance.is_some(), brute_force(&lists, rules).iter().all(Option::is_none));
        if let Some(found) = best.win_chance {
            let expected = chances(limit);
            prop_assert!(is_near(found, expected.iter().copied().fold(0.0, f64::max)));
            prop_assert!(best.choices.iter().all(|choice| choice.rank > 1 || is_near(found, expected[choice.guess])));
        }
        for (guess, expected) in lists.guesses().iter().zip(chances(limit.min(3))) {
            prop_assert!(is_near(lab.solver.chance_within(&start, guess, 3, &()).unwrap(), expected));
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_job_that_is_stopped_knows_only_true_things_and_resumes((lists, rules) in games(), work in 0..60_000_u64, top in 1..4_usize) {
        let (expected, start) = (brute_force(&lists, rules), Position::new(&lists, rules, &[]));
        let solver = solver(&lists, 1 << 20);
        let [job, resumed] = [(); 2].map(|()| Job::new(&solver, &start, start.legal_guesses(), Scope::Best(top)).unwrap());
        let (text, budget) = (std::sync::Mutex::new(job.table().progress_header()), Budget::of(work, &()));
        let append = |line: &str| {
            text.lock().unwrap().push_str(line);
            Ok(())
        };
        job.prove(Some(&append), &budget).unwrap();
        prop_assert!(budget.spend(0).is_err() || job.solution(0, &()).unwrap().undecided == 0);
        for (guess, total) in expected.iter().enumerate() {
            prop_assert!(job.table().bound(guess).and(Bound::Exact(total.unwrap_or(NO_STRATEGY))).is_ok());
        }

        prop_assert!(resumed.table().read(&text.lock().unwrap()).unwrap());
        resumed.prove(None, &()).unwrap();
        let found = resumed.solution(0, &()).unwrap().openers.into_iter().map(|row| (lists.find(&row.word).unwrap(), row.figure));
        prop_assert!(found.eq(best_of(&start, &expected, top)));
    }

    #[test]
    fn an_audit_is_right_and_what_it_drops_is_enough((lists, rules) in games()) {
        let is_winnable = |lists: &Lists| brute_force(lists, rules).iter().any(Option::is_some);
        let audit = Audit::new(&lists, rules, &()).unwrap();
        prop_assert_eq!((audit.winnable, audit.drop.is_empty()), (Some(is_winnable(&lists)), is_winnable(&lists)));
        let kept = |words: &[Word]| Vec::from_iter(words.iter().filter(|word| !audit.drop.contains(word)).map(Word::to_string));
        prop_assert!(is_winnable(&lists_of(&kept(lists.guesses()), &kept(&lists.spell(lists.answers())))));
        for family in audit.families.iter().filter(|family| family.pattern.is_none()) {
            assert_is_lost(&Position::new(&lists, rules, &[]), family, &lists);
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    /// These reach the kernel for many rows.
    #[test]
    fn larger_games_match_brute_force(answers in words("abcdefghij", 3, 100..120), weights in weights(), mode in prop::sample::select(&MODES), within in 2..6_usize) {
        let goal = if within < 5 { Goal::Within(within) } else { Goal::Average };
        assert_matches_brute_force(&weighted(lists_of(&[], &answers), weights), Rules { goal, ..rules(mode, 5) }, EAGER, 1 << 30, 3);
    }
}

#[test]
fn guesses_with_more_buckets_than_a_byte_holds_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(1);
    let answers: Vec<String> =
        (0..420).map(|_| (0..8).map(|_| random.char('a'..='f')).collect()).collect();
    let (lists, rules) = (lists_of(&[], &answers), rules(Mode::Normal, 3));
    let (expected, start) = (brute_force(&lists, rules), Position::new(&lists, rules, &[]));
    let new = || solver(&lists, 1 << 30);
    let best = Proof::new(&new(), &start, lists.answers()).best(5, &()).unwrap();
    assert!(start.outcomes(&lists[best[0].0]).len() > 255);
    assert_eq!(best, best_of(&start, &expected, 5));
    assert_eq!(new().search(&()).cost(&start).ok(), expected[best[0].0]);
}

/// Two answers for each of 33,000 patterns of `abcdefghijk`.
#[test]
fn a_total_is_right_past_65535_answers_and_a_proof_is_refused() {
    let word = |code: usize, grey: u8| {
        let tile = |place: usize| code / 3_usize.pow(place as u32) % 3;
        let mut word = *b"abcdefghijk";
        let others = Vec::from_iter((0..11).filter(|&place| tile(place) != 2));
        for (&from, &to) in others.iter().zip(others.iter().cycle().skip(1)) {
            word[to] = if tile(from) == 1 { b'a' + from as u8 } else { grey };
        }
        String::from_utf8(word.into()).unwrap()
    };
    let mut random = fastrand::Rng::with_seed(1);
    let mut weighed = |code| b"yz".map(|grey| (word(code, grey), f64::from(random.u8(1..))));
    let buckets = Vec::from_iter((0..33_000).map(&mut weighed));
    let answers = Vec::from_iter(buckets.as_flattened().iter().map(|(word, _)| word));
    let lists = Lists::from_words(&["abcdefghijk"], &answers).unwrap();
    let lists = lists.with_weights(buckets.as_flattened()).unwrap();
    let total: f64 = buckets.iter().map(|[(_, a), (_, b)]| 2.0 * (a + b) + a.min(*b)).sum();

    let (start, opener) =
        (Position::start(&lists), lists.find(&lists.word("abcdefghijk").unwrap()));
    let solver = solver(&lists, 0);
    let job = Job::new(&solver, &start, Vec::from_iter(opener), Scope::Each).unwrap();
    job.prove(None, &()).unwrap();
    let row = &job.solution(1, &()).unwrap().openers[0];
    assert_eq!(row.figure, Figure::Exact(total / start.weight() as f64));
    assert_eq!(row.tree.as_ref().unwrap().distribution(), [(2, 33_000), (3, 33_000)].into());
    let proof = Job::new(&solver, &start, Vec::from_iter(opener), Scope::Best(1)).err();
    assert!(matches!(proof, Some(Error::TooManyAnswers(66_000) | Error::TooLarge { .. })));
}

#[test]
fn bounds_that_contradict_each_other_are_never_merged() {
    use Bound::{Counted, Exact, Rough};
    assert_eq!(Rough(7).and(Exact(7)).unwrap(), Exact(7));
    assert_eq!(Rough(9).and(Counted(7)).unwrap(), Counted(9));
    for (one, other) in
        [(Rough(8), Exact(7)), (Exact(7), Counted(8)), (Exact(7), Exact(NO_STRATEGY))]
    {
        assert!(matches!(one.and(other), Err(Error::Unsound(_))));
    }
}

fn four_words() -> Lists {
    Lists::from_words(&["aaaaa", "flame", "wight"], &["fight", "light", "might", "night"]).unwrap()
}

#[test]
fn a_stored_total_that_a_search_contradicts_is_reported() {
    let lists = four_words();
    let (start, flame) = (Position::start(&lists), 2);
    let solver = solver(&lists, 0);
    let job = Job::new(&solver, &start, vec![flame], Scope::Each).unwrap();
    let table = job.table();
    table.read(&(table.progress_header() + &table.line(flame, Bound::Exact(9)))).unwrap();
    let error = job.solution(1, &());
    assert!(error.unwrap_err().to_string().ends_with("flame cannot be both 9 and 8"));
}

#[test]
fn with_no_guesses_left_no_guess_has_a_strategy() {
    let lists = four_words();
    let start = Position::new(&lists, rules(Mode::Normal, 0), &[]);
    let solver = solver(&lists, 0);
    let job = Job::new(&solver, &start, start.legal_guesses(), Scope::Best(1)).unwrap();
    job.prove(None, &()).unwrap();
    let solution = job.solution(1, &()).unwrap();
    assert!(solution.undecided == 0 && solution.openers.is_empty());
}

#[test]
fn a_finished_table_after_a_clue_reloads_with_each_total_on_its_word() {
    let lists = four_words();
    let position =
        Position::new(&lists, rules(Mode::Hard, 6), &[lists.clue("fight:bgggg").unwrap()]);
    let (solver, reloaded) = (solver(&lists, 0), SolvedTable::new(&position));
    let job = Job::new(&solver, &position, position.legal_guesses(), Scope::Each).unwrap();
    job.prove(None, &()).unwrap();
    assert!(reloaded.read(&job.table().finished_text(Scope::Each, &[])).unwrap());
    let totals = Vec::from_iter((0..7).map(|guess| reloaded.figure(guess)?.average()));
    assert_eq!(totals, [None, Some(3.0), None, Some(2.0), Some(2.0), Some(2.0), Some(3.0)]);
}

#[test]
fn the_replay_catches_a_wrong_tree() {
    let lists = Lists::from_words(&["flame"], &["fight", "light", "might", "night"]).unwrap();
    let start = |mode, guesses| Position::new(&lists, rules(mode, guesses), &[]);
    let solver = solver(&lists, 1 << 20);
    let (mut tree, _) = solver
        .tree(&start(Mode::Normal, 3), &[lists.word("night").unwrap()], &())
        .unwrap()
        .unwrap();
    assert_eq!(tree.replay(&start(Mode::Normal, 3)).unwrap(), 10);
    assert!(tree.replay(&start(Mode::Normal, 2)).is_err());
    assert!(tree.replay(&start(Mode::Hard, 6)).is_err());
    tree.next.clear();
    assert!(tree.replay(&start(Mode::Normal, 6)).is_err());
}
