//! The six decimals that every format agrees on.

/// `number` × 10⁶, rounded to a whole number as `{:.6}` rounds it, but many times as quickly.
pub(super) fn millionths(number: f64) -> f64 {
    let scaled = number * 1e6;
    let nearest = scaled.round();
    // The multiplication may have rounded to this half from either side.
    if (scaled - nearest).abs() == 0.5 {
        return format!("{number:.6}").replace('.', "").parse().expect("it is a number");
    }
    nearest
}

/// The number that six decimals spell. Zero has no sign.
pub(super) fn rounded(number: f64) -> f64 {
    millionths(number) / 1e6 + 0.0
}
