//! The charts of what openers cost.

use maud::{Html, html};

use super::plot::{
    BOTTOM, FEWEST, LEFT, LINE, RIGHT, Scale, TOP, figure, grid, label, scatter, tenths,
};
use super::{digits, is_estimate, sign, to_avoid};
use crate::phrase::thousands;
use crate::ranking::Measure;
use crate::report::{Criterion, Openers};
use crate::solver::Figure;
use crate::wording::qualifier;

const MARKED: usize = 3;
const BINS: usize = 50;
/// The room for a bar's word, and for its figure.
const MARGINS: [f64; 2] = [LEFT + 14.0, RIGHT - 44.0];

/// An opener that is not known to lose.
struct Rated {
    guess: usize,
    figure: Figure,
    average: f64,
}

pub fn all(openers: &Openers) -> [Option<Html>; 3] {
    let costs = openers.costs(Criterion::Guesses);
    let rated = Vec::from_iter(costs.best_first().iter().filter_map(|&guess| {
        let figure = costs.figure(guess)?;
        Some(Rated { guess, figure, average: figure.average()? })
    }));
    // Each chart sets out from the recommendation, so that must have an average.
    if rated.first().is_none_or(|best| best.guess != costs.best_first()[0]) {
        return Default::default();
    }
    let has_shape = rated.len() >= FEWEST
        && openers.lists.answers().len() >= FEWEST
        && rated[0].average < rated[rated.len() - 1].average;
    [
        popular(openers, &rated),
        has_shape.then(|| spread(openers, &rated)),
        has_shape.then(|| entropy_against_cost(openers, &rated)),
    ]
}

/// The recommendation and the first `most` popular openers, the best first.
fn best_and_popular<'r>(openers: &Openers, rated: &'r [Rated], most: usize) -> Vec<&'r Rated> {
    let popular = &openers.popular[..most.min(openers.popular.len())];
    rated.iter().filter(|one| one.guess == rated[0].guess || popular.contains(&one.guess)).collect()
}

fn popular(openers: &Openers, rated: &[Rated]) -> Option<Html> {
    let (lists, best) = (openers.lists, &rated[0]);
    // A difference from a best that is not exact is bounded neither way.
    let extra = |one: &Rated| match one.figure.extra_a_year(best.figure).unwrap_or_default() {
        extra if one.guess == best.guess => Figure::Exact(extra),
        extra if !best.figure.is_exact() || is_estimate(one.figure) => Figure::Estimate(extra),
        extra if one.figure.is_exact() => Figure::Exact(extra),
        extra => Figure::AtMost(extra),
    };
    let bars = best_and_popular(openers, rated, usize::MAX).into_iter();
    let bars =
        Vec::from_iter(bars.filter_map(|one| Some((one.guess, extra(one), extra(one).average()?))));
    let &(last, last_figure, most) = bars.last().filter(|&&(.., most)| most >= 1.0)?;

    let x = Scale::covering([0.0, most], 5.0, 1.0, MARGINS);
    let height = ((BOTTOM - TOP) / bars.len() as f64).min(2.0 * LINE);
    let marks = html! {
        @for (at, label) in x.ticks() {
            line.rule x1=(at) x2=(at) y1=(TOP) y2=(BOTTOM) {}
            text x=(at) y=(BOTTOM + LINE + 1.0) text-anchor="middle" { (label) }
        }
        @for (row, &(guess, extra, value)) in bars.iter().enumerate() {
            @let decimals = usize::from(!is_estimate(extra) && (value > 0.0 && value < 0.95 || most < 10.0));
            @let middle = tenths(TOP + height * (row as f64 + 0.5));
            text.word x=(MARGINS[0] - 8.0) y=(middle + 4.5) text-anchor="end" { (lists[guess]) }
            rect.(if guess == best.guess { "other" } else { "main" }).estimate[is_estimate(extra)] x=(MARGINS[0]) y=(tenths(middle - 0.35 * height))
                width=(tenths(x.at(value) - MARGINS[0]).max(1.5)) height=(tenths(0.7 * height)) {}
            text x=(x.at(value) + 6.0) y=(middle + 4.5) { (sign(extra)) (format!("{value:.decimals$}")) }
        }
    };
    let caption = html! {
        "Over a year of daily games, each played perfectly, " bdi { (lists[last]) } " takes "
        (qualifier(last_figure)) (format!("{most:.0}")) " more guesses than " bdi { (lists[best.guess]) } "."
        @if bars.iter().any(|&(_, extra, _)| is_estimate(extra)) { " Grey bars are estimates." }
    };
    Some(figure("What popular openers cost", caption, ["Extra guesses a year", ""], marks))
}

fn spread(openers: &Openers, rated: &[Rated]) -> Html {
    let (lists, marked) = (openers.lists, best_and_popular(openers, rated, MARKED));
    let x = Scale::covering(rated.iter().map(|one| one.average), 6.0, 0.01, [LEFT, RIGHT]);
    let bin_width = (x.high - x.low) / BINS as f64;
    let mut counts = [0.0; BINS];
    for one in rated {
        counts[(((one.average - x.low) / bin_width) as usize).min(BINS - 1)] += 1.0;
    }
    let top = TOP + LINE * marked.len() as f64;
    let y = Scale::covering(counts.into_iter().chain([0.0]), 4.0, 1.0, [BOTTOM, top]);
    let estimates = rated.iter().filter(|one| is_estimate(one.figure)).count();

    let marks = html! {
        (grid(&x, &y))
        @for (bin, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0.0) {
            @let height = tenths(BOTTOM - y.at(count)).max(1.0);
            rect.main.estimate[estimates > 0] x=(x.at(x.low + bin_width * bin as f64)) y=(tenths(BOTTOM - height))
                width=(tenths((RIGHT - LEFT) / BINS as f64 - 0.8)) height=(height) {}
        }
        @for (row, one) in marked.iter().enumerate() {
            @let (at, top) = (x.at(one.average), TOP + LINE * row as f64);
            line.pointer x1=(at) x2=(at) y1=(top - 6.0) y2=(BOTTOM) {}
        }
        @for (row, one) in marked.iter().enumerate() {
            (label(x.at(one.average), TOP + LINE * row as f64 + 3.0, lists[one.guess].as_str()))
        }
    };
    let takes =
        |one: &Rated| html! { (qualifier(one.figure)) (digits(one.figure).unwrap_or_default()) };
    let caption = html! {
        "The middle opener takes " (takes(&rated[rated.len() / 2])) " guesses a game, and "
        bdi { (lists[rated[0].guess]) } " " (takes(&rated[0])) "."
        @if estimates > 0 { " Estimates stand in for " (thousands(estimates)) " of the " (thousands(rated.len())) "." }
    };
    figure("How openers are spread", caption, ["Guesses a game", "Openers"], marks)
}

fn entropy_against_cost(openers: &Openers, rated: &[Rated]) -> Html {
    let (Openers { lists, ranking, .. }, costs) = (openers, openers.costs(Criterion::Guesses));
    let point = |one: &Rated| (ranking.scores(one.guess).split.entropy_bits, one.average);
    let [searched, estimates] = [false, true].map(|estimated| {
        Vec::from_iter(rated.iter().filter(|one| is_estimate(one.figure) == estimated).map(point))
    });
    let (leader, _) = openers.best_and_worst(Measure::Entropy);
    let named = [rated[0].guess, leader].into_iter().chain(to_avoid(openers));
    let named = named.chain(openers.popular.iter().copied().take(2));
    let named = named.filter_map(|guess| rated.iter().find(|one| one.guess == guess));
    let marks =
        scatter(&searched, &estimates, named.map(|one| (lists[one.guess].as_str(), point(one))));
    let caption = html! {
        "A dot an opener" @if !estimates.is_empty() { ", grey for an estimate" } ". "
        bdi { (lists[leader]) } " has the most entropy, "
        @match (costs.rank(leader), costs.proven_rank(leader)) {
            (_, Some(1)) => { "and needs the fewest guesses too." }
            (_, Some(rank)) => { "but is number " (thousands(rank)) " by guesses." }
            (Some(1), None) => { "and seems to need the fewest guesses too." }
            (Some(rank), None) => { "but is about number " (thousands(rank)) " by guesses." }
            (None, None) => { "but can lose." }
        }
    };
    figure("Entropy against guesses", caption, ["Entropy (bits)", "Guesses a game"], marks)
}
