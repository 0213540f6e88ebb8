//! The charts of what openers cost.

use maud::{Markup, html};

use super::plot::{BOTTOM, LEFT, LINE, RIGHT, Scale, TOP, figure, scatter, tenths};
use crate::phrase::{counted, thousands};
use crate::ranking::Measure;
use crate::report::{Criterion, Openers};

/// The room for a bar's word, and for its figure.
const MARGINS: [f64; 2] = [LEFT + 14.0, RIGHT - 36.0];

pub fn all(openers: &Openers) -> Markup {
    let charts = [popular(openers), entropy_against_cost(openers)];
    html! { @for chart in charts.into_iter().flatten() { (chart) } }
}

/// In guesses if most of them are solved, and otherwise in answers left.
fn popular(openers: &Openers) -> Option<Markup> {
    let (lists, costs) = (openers.lists, openers.costs(Criterion::Guesses));
    let popular = Vec::from_iter(openers.popular.iter().copied());
    let solved = popular.iter().filter(|&&guess| costs.extra_a_year(guess).is_some()).count();
    let in_guesses = 2 * solved > popular.len();
    let value = |guess| match in_guesses {
        true => costs.extra_a_year(guess),
        false => Some(openers.ranking.scores(guess).split.expected_remaining),
    };
    let best = openers.recommendation().guess;
    let others = popular.iter().copied().filter(|&guess| guess != best);
    let mut bars =
        Vec::from_iter([best].into_iter().chain(others).filter_map(|g| Some((g, value(g)?))));
    bars.sort_by(|a, b| a.1.total_cmp(&b.1));
    let &(last, most) = bars.last().filter(|_| bars.len() > 1)?;

    let x = Scale::covering([0.0, most], 5.0, 1.0, MARGINS);
    let height = ((BOTTOM - TOP) / bars.len() as f64).min(2.0 * LINE);
    let marks = html! {
        @for (at, label) in x.ticks() {
            line.rule x1=(at) x2=(at) y1=(TOP) y2=(BOTTOM) {}
            text x=(at) y=(BOTTOM + LINE + 1.0) text-anchor="middle" { (label) }
        }
        @for (row, &(guess, value)) in bars.iter().enumerate() {
            @let middle = tenths(TOP + height * (row as f64 + 0.5));
            text.word x=(MARGINS[0] - 8.0) y=(middle + 4.5) text-anchor="end" { (lists[guess]) }
            rect.(if guess == best { "other" } else { "main" }) x=(MARGINS[0]) y=(tenths(middle - 0.35 * height))
                width=(tenths(x.at(value) - MARGINS[0]).max(1.5)) height=(tenths(0.7 * height)) {}
            text x=(x.at(value) + 6.0) y=(middle + 4.5) { (format!("{value:.*}", usize::from(value > 0.0 && value < 0.95 || most < 10.0))) }
        }
    };
    let (best, last) = (html! { bdi { (lists[best]) } }, html! { bdi { (lists[last]) } });
    let caption = match in_guesses {
        true => {
            html! { "Over a year of daily games, each played perfectly, " (last) " takes " (format!("{most:.0}")) " more guesses than " (best) "." }
        }
        false => {
            html! { "The answers that still fit after the first colours, beside those for " (best) ". Fewer is better." }
        }
    };
    let axis = if in_guesses { "Extra guesses a year" } else { "Answers left, on average" };
    Some(figure("What popular openers cost", caption, [axis, ""], marks))
}

fn entropy_against_cost(openers: &Openers) -> Option<Markup> {
    let (Openers { lists, ranking, .. }, costs) = (openers, openers.costs(Criterion::Guesses));
    let ranked @ &[best, _, ..] = costs.proven_first() else { return None };
    let point =
        |guess| Some((ranking.scores(guess).split.entropy_bits, costs.exact_average(guess)?));
    let (leader, _) = openers.best_and_worst(Measure::Entropy);
    let named = [best, leader].into_iter().chain(openers.worst_by(Criterion::Guesses));
    let named = named
        .chain(openers.popular.iter().copied().take(2))
        .filter(|&g| costs.proven_rank(g).is_some());
    let marks = scatter(
        ranked.iter().filter_map(|&guess| point(guess)),
        named.filter_map(|guess| Some((lists[guess].as_str(), point(guess)?))),
    );
    let caption = html! {
        @if costs.is_complete { "A dot an opener. " } @else { "The best " (counted(ranked.len(), "opener")) ". " }
        bdi { (lists[leader]) } " has the most entropy, "
        @match costs.proven_rank(leader) {
            Some(1) => { "and needs the fewest guesses too." }
            Some(rank) => { "but is number " (thousands(rank)) " by guesses." }
            None if costs.is_complete => { "but can lose." }
            None => { "but is not among them." }
        }
    };
    Some(figure(
        "Entropy against the true cost",
        caption,
        ["Entropy (bits)", "Guesses a game"],
        marks,
    ))
}
