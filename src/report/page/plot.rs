//! The frame that the charts share: scales, ticks and axis labels, as SVG.

use std::collections::BTreeSet;

use maud::{Html, html};

pub const WIDTH: f64 = 400.0;
pub const HEIGHT: f64 = 290.0;
pub const LEFT: f64 = 68.0;
pub const RIGHT: f64 = 384.0;
pub const TOP: f64 = 14.0;
pub const BOTTOM: f64 = 242.0;
/// The height of a line of text at its largest, which is on a phone.
pub const LINE: f64 = 17.0;

/// With fewer openers or answers than this, a chart of them shows no shape.
pub const FEWEST: usize = 30;

/// Maps values onto a span of the picture.
#[derive(Clone, Copy)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    step: f64,
    span: [f64; 2],
}

impl Scale {
    /// From one round number to another, covering `values` in about `ticks` steps of at least `finest`.
    pub fn covering(
        values: impl IntoIterator<Item = f64>,
        ticks: f64,
        finest: f64,
        span: [f64; 2],
    ) -> Self {
        let (low, high) = values
            .into_iter()
            .fold((f64::MAX, 0.0_f64), |(low, high), v| (low.min(v), high.max(v)));
        let mut steps = (0..)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * finest * 10_f64.powi(power)));
        let step = steps.find(|step| step * ticks >= high - low).unwrap_or(finest);
        let low = (low / step).floor() * step;
        Self { low, high: ((high / step).ceil() * step).max(low + step), step, span }
    }

    /// Rounded to a tenth of a unit, which keeps the page small.
    pub fn at(&self, value: f64) -> f64 {
        let [start, end] = self.span;
        tenths(start + (end - start) * (value - self.low) / (self.high - self.low))
    }

    /// Each tick's place and label.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let count = ((self.high - self.low) / self.step).round() as u32;
        let values = (0..=count).map(|tick| self.low + self.step * f64::from(tick));
        let (unit, suffix) = if self.high >= 10_000.0 { (1000.0, "k") } else { (1.0, "") };
        values.map(move |value| {
            (self.at(value), format!("{}{suffix}", (value / unit * 100.0).round() / 100.0))
        })
    }
}

pub fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// Grid lines and tick labels.
pub fn grid(x: &Scale, y: &Scale) -> Html {
    html! {
        @for (at, label) in y.ticks() {
            line.rule x1=(x.span[0]) x2=(x.span[1]) y1=(at) y2=(at) {}
            @if x.span[0] == LEFT { text x=(LEFT - 6.0) y=(at + 4.0) text-anchor="end" { (label) } }
        }
        @for (at, label) in x.ticks() {
            text x=(at) y=(BOTTOM + LINE + 1.0) text-anchor="middle" { (label) }
        }
    }
}

/// A chart in its card, with its axes named. An axis whose labels speak for themselves needs no name.
pub fn figure(title: &str, caption: Html, [x_name, y_name]: [&str; 2], marks: Html) -> Html {
    html! {
        figure.card {
            figcaption { h3 { (title) } p.meaning { (caption) } }
            svg viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) role="img" aria-label=(title) {
                (marks)
                text.axis x=((LEFT + RIGHT) / 2.0) y=(HEIGHT - 6.0) text-anchor="middle" { (x_name) }
                text.axis transform=(format!("translate(13 {}) rotate(-90)", (TOP + BOTTOM) / 2.0)) text-anchor="middle" { (y_name) }
            }
            button.save type="button" aria-label=(format!("Save as SVG: {title}")) { "Save as SVG" }
        }
    }
}

/// A dot at each of `points`, a grey one at each of `estimates`, and those of the `named` that do not crowd an earlier one.
pub fn scatter<'w>(
    points: &[(f64, f64)],
    estimates: &[(f64, f64)],
    named: impl Iterator<Item = (&'w str, (f64, f64))>,
) -> Html {
    let all = || points.iter().chain(estimates);
    let x = Scale::covering(all().map(|point| point.0), 6.0, 0.01, [LEFT, RIGHT]);
    let y = Scale::covering(all().map(|point| point.1), 6.0, 0.01, [BOTTOM, TOP]);
    let at = |(across, up)| (x.at(across), y.at(up));
    let dots = |points: &[(f64, f64)], class: &str| {
        // Points that would overlap are drawn once, so the size does not grow with the list.
        let pixels =
            points.iter().map(|&p| at(p)).map(|(x, y)| (x.round() as u32, y.round() as u32));
        let pixels = BTreeSet::from_iter(pixels);
        let path = String::from_iter(pixels.iter().map(|(x, y)| format!("M{x} {y}h0")));
        html! { @if !pixels.is_empty() { path.(class).few[pixels.len() < 500] d=(path) {} } }
    };

    let mut shown = Vec::<(&str, (f64, f64))>::new();
    for (word, (x, y)) in named.map(|(word, point)| (word, at(point))) {
        if shown.iter().all(|(_, other)| (other.0 - x).abs() > 100.0 || (other.1 - y).abs() > LINE)
        {
            shown.push((word, (x, y)));
        }
    }
    html! {
        (grid(&x, &y))
        (dots(estimates, "dots estimate"))
        (dots(points, "dots"))
        @for (word, (x, y)) in shown {
            circle.ring cx=(x) cy=(y) r="3.5" {}
            (label(x, (y - 4.0).max(TOP), word))
        }
    }
}

/// A word beside a point, on whichever side has room.
pub fn label(x: f64, y: f64, word: &str) -> Html {
    let (offset, anchor) = if x > LEFT + 90.0 { (-6.0, "end") } else { (6.0, "start") };
    html! { text.word x=(tenths(x + offset)) y=(tenths(y)) text-anchor=(anchor) { (word) } }
}
