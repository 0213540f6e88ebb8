//! The charts of the measures that look one guess ahead.

use maud::{Markup, html};

use super::plot::{BOTTOM, LEFT, LINE, RIGHT, Scale, TOP, figure, grid, label, scatter, tenths};
use crate::game::Position;
use crate::phrase::{counted, thousands};
use crate::ranking::{Measure, letter_shares};
use crate::report::Openers;

const MARKED: usize = 4;
const BINS: usize = 50;
const MOST_LETTERS: usize = 30;

pub fn all(openers: &Openers) -> Markup {
    html! { (spread(openers)) (disagreement(openers)) (groups(openers)) (letters(openers)) }
}

fn values<'a>(openers: &'a Openers, measure: Measure) -> impl Iterator<Item = f64> + 'a {
    openers.order.iter().map(move |&guess| openers.ranking.scores(guess).value(measure))
}

fn spread(openers: &Openers) -> Markup {
    let Openers { lists, ranking, .. } = openers;
    let order = ranking.best_first(Measure::Entropy);
    let bits = |guess: usize| ranking.scores(guess).split.entropy_bits;
    let mut marked = Vec::from_iter(openers.popular.iter().copied().take(MARKED));
    marked.sort_by_key(|&guess| ranking.rank(guess, Measure::Entropy));

    let x = Scale::covering(values(openers, Measure::Entropy), 6.0, 0.01, [LEFT, RIGHT]);
    let bin_width = (x.high - x.low) / BINS as f64;
    let mut counts = [0.0; BINS];
    values(openers, Measure::Entropy)
        .for_each(|v| counts[(((v - x.low) / bin_width) as usize).min(BINS - 1)] += 1.0);
    let y = Scale::covering(
        counts.into_iter().chain([0.0]),
        4.0,
        1.0,
        [BOTTOM, TOP + LINE * marked.len() as f64],
    );

    let marks = html! {
        (grid(&x, &y))
        @for (bin, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0.0) {
            @let height = tenths(BOTTOM - y.at(count)).max(1.0);
            rect.main x=(x.at(x.low + bin_width * bin as f64)) y=(tenths(BOTTOM - height))
                width=(tenths((RIGHT - LEFT) / BINS as f64 - 0.8)) height=(height) {}
        }
        @for (row, &guess) in marked.iter().enumerate() {
            @let (at, top) = (x.at(bits(guess)), TOP + LINE * row as f64);
            line.pointer x1=(at) x2=(at) y1=(top - 6.0) y2=(BOTTOM) {}
            (label(at, top + 3.0, &format!("{} #{}", lists[guess], thousands(ranking.rank(guess, Measure::Entropy)))))
        }
    };
    let caption = html! {
        "The middle opener gives " (format!("{:.2}", bits(order[order.len() / 2]))) " bits and the best "
        (format!("{:.2}", bits(order[0]))) ". Each bit halves the answers."
    };
    figure("How entropy is spread", caption, ["Entropy (bits)", "Openers"], marks)
}

fn disagreement(openers: &Openers) -> Markup {
    let Openers { lists, ranking, order, .. } = openers;
    let (across, up) = (Measure::Entropy, Measure::TileScore);
    let point = |guess| (ranking.scores(guess).value(across), ranking.scores(guess).value(up));
    let gap = |&guess: &usize| ranking.rank(guess, across) as i64 - ranking.rank(guess, up) as i64;
    let flattered =
        ranking.best_first(across).iter().copied().max_by_key(gap).filter(|g| gap(g) > 0);
    let (best, worst) = openers.best_and_worst(across);
    let named = [flattered, Some(best), worst].into_iter().flatten();
    let marks = scatter(
        order.iter().map(|&guess| point(guess)),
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

fn groups(openers: &Openers) -> Markup {
    let (lists, advice) = (openers.lists, openers.recommendation());
    let (_, worst) = openers.best_and_worst(Measure::ExpectedRemaining);
    let guesses = [Some(advice.guess), worst.filter(|&worst| worst != advice.guess)];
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

fn letters(openers: &Openers) -> Markup {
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
