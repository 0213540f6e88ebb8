//! The charts of the measures that look one guess ahead.

use maud::{Html, html};

use super::plot::{BOTTOM, FEWEST, LEFT, LINE, RIGHT, Scale, TOP, figure, grid, scatter, tenths};
use super::to_avoid;
use crate::game::Position;
use crate::phrase::{counted, thousands};
use crate::ranking::{Measure, letter_shares};
use crate::report::Openers;

const MOST_LETTERS: usize = 30;

pub fn all(openers: &Openers) -> [Option<Html>; 3] {
    let has_many_answers = openers.lists.answers().len() >= FEWEST;
    [
        (has_many_answers && openers.order.len() >= FEWEST).then(|| disagreement(openers)),
        has_many_answers.then(|| groups(openers)),
        has_many_answers.then(|| letters(openers)),
    ]
}

fn disagreement(openers: &Openers) -> Html {
    let Openers { lists, ranking, order, .. } = openers;
    let (across, up) = (Measure::Entropy, Measure::TileScore);
    let point = |guess| (ranking.scores(guess).value(across), ranking.scores(guess).value(up));
    let gap = |&guess: &usize| ranking.rank(guess, across) as i64 - ranking.rank(guess, up) as i64;
    let flattered =
        ranking.best_first(across).iter().copied().max_by_key(gap).filter(|g| gap(g) > 0);
    let (best, worst) = openers.best_and_worst(across);
    let named = [flattered, Some(best), worst].into_iter().flatten();
    let marks = scatter(
        &Vec::from_iter(order.iter().map(|&guess| point(guess))),
        &[],
        named.map(|guess| (lists[guess].as_str(), point(guess))),
    );
    let caption = html! {
        "Coloured tiles are not the same as information. "
        @if let Some(guess) = flattered {
            bdi { (lists[guess]) } " is number " (thousands(ranking.rank(guess, up))) " by tile score, but "
            (thousands(ranking.rank(guess, across))) " by entropy."
        } @else { "Here, though, no word ranks higher by its tiles." }
    };
    figure("Where the measures disagree", caption, ["Entropy (bits)", "Tile score"], marks)
}

fn groups(openers: &Openers) -> Html {
    let (lists, advice) = (openers.lists, openers.recommendation());
    let guesses = [Some(advice.guess), to_avoid(openers)];
    let sides = Vec::from_iter(guesses.into_iter().flatten().map(|guess| {
        let buckets = Position::start(lists).buckets(&lists[guess]);
        (&lists[guess], Vec::from_iter(buckets.iter().map(|bucket| bucket.next.answers().len())))
    }));
    let largest = sides.iter().map(|(_, sizes)| sizes[0] as f64);
    let y = Scale::covering(largest.chain([0.0]), 5.0, 1.0, [BOTTOM, TOP]);
    let middle = (LEFT + RIGHT) / 2.0;
    let halves = [[LEFT, middle - 15.0], [middle + 15.0, RIGHT]];
    let spans = if sides.len() == 1 { [[LEFT, RIGHT]; 2] } else { halves };

    let marks = html! {
        @for (((word, sizes), span), class) in sides.iter().zip(spans).zip(["main", "other"]) {
            @let x = Scale::covering([0.0, sizes.len() as f64], 3.0, 1.0, span);
            (grid(&x, &y))
            path.(class) d=(steps(sizes, &x, &y)) {}
            text.word x=(span[1]) y=(TOP + LINE + 2.0) text-anchor="end" { (word) }
        }
    };
    let caption = html! {
        "Answers that give the same colours form a group. "
        @for (word, sizes) in &sides {
            bdi { (word) } " makes " (counted(sizes.len(), "group")) " of at most " (thousands(sizes[0])) ". "
        }
    };
    figure(
        "How an opener splits the answers",
        caption,
        ["Groups, largest first", "Answers in the group"],
        marks,
    )
}

/// The outline of bars of these `sizes`, side by side.
fn steps(sizes: &[usize], x: &Scale, y: &Scale) -> String {
    let (mut path, mut drawn) = (format!("M{} {BOTTOM}", x.at(0.0)), 0);
    for equal in sizes.chunk_by(|a, b| a == b) {
        drawn += equal.len();
        path += &format!("V{}H{}", y.at(equal[0] as f64).min(BOTTOM - 1.0), x.at(drawn as f64));
    }
    path + &format!("V{BOTTOM}Z")
}

fn letters(openers: &Openers) -> Html {
    let all = letter_shares(openers.lists);
    let letters = &all[..all.len().min(MOST_LETTERS)];
    let width = (RIGHT - LEFT) / letters.len() as f64;
    let height = (BOTTOM - TOP) / openers.lists.word_length() as f64;
    let cells = letters.iter().zip(0..).flat_map(|(l, column)| {
        l.by_position.iter().zip(0..).map(move |(&share, row)| (l, column, row, share))
    });
    let peak = cells.clone().max_by(|a, b| a.3.total_cmp(&b.3));
    let capital = |letter: &str| openers.lists.alphabet().capital(letter);
    let darkest = peak.map_or(1.0, |peak| peak.3);
    let (x, y) =
        (|column: f64| tenths(LEFT + width * column), |row: f64| tenths(TOP + height * row));

    let marks = html! {
        @for (letter, column, row, share) in cells {
            rect.main x=(x(column.into())) y=(y(row.into())) width=(tenths(width - 1.0)) height=(tenths(height - 1.0))
                fill-opacity=(format!("{:.2}", 0.04 + 0.96 * share / darkest)) {
                title { (capital(&letter.letter)) ", position " (row + 1) ": " (format!("{:.1}%", 100.0 * share)) }
            }
        }
        @for (letter, column) in letters.iter().zip(0..) {
            text.letter x=(x(f64::from(column) + 0.46)) y=(BOTTOM + LINE + 1.0) text-anchor="middle" { (capital(&letter.letter)) }
        }
        @for row in 0..openers.lists.word_length() {
            text x=(LEFT - 8.0) y=(y(row as f64 + 0.5) + 4.0) text-anchor="end" { (row + 1) }
        }
    };
    let caption = html! {
        "Stronger colour is commoner. "
        @if let Some((letter, _, row, share)) = peak {
            "The peak is " bdi { (capital(&letter.letter)) } " in position " (row + 1) ", in " (format!("{:.0}%", 100.0 * share)) " of answers. "
        }
        @if letters.len() < all.len() { "The commonest " (letters.len()) " of " (all.len()) " letters are shown." }
    };
    figure(
        "Letters by position",
        caption,
        ["Letter, commonest first", "Position in the word"],
        marks,
    )
}
