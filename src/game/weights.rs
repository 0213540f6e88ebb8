//! Weights as whole numbers.

/// The smallest whole numbers in the same proportions, so that sums are exact in any order. Counts and
/// short decimals stay exact, and anything else is rounded at about 10⁻¹³ of the total, but never to
/// zero. That leaves room to multiply by any number of guesses.
pub(crate) fn whole_weights(weights: &[f64]) -> Vec<u64> {
    let largest = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let in_largest = weights.iter().map(|weight| weight / largest).sum::<f64>().max(1.0);
    let power = (13.5 - libm::log10(in_largest) - libm::log10(largest)).floor();
    // In two steps, since the whole factor may be past the range of a float.
    let [first, second] = [(power / 2.0).floor(), (power / 2.0).ceil()].map(libm::exp10);
    let whole =
        |&weight: &f64| ((weight * first * second).round() as u64).max((weight > 0.0).into());
    let mut whole = Vec::from_iter(weights.iter().map(whole));
    to_lowest_terms(&mut whole);
    whole
}

pub(crate) fn to_lowest_terms(weights: &mut [u64]) {
    let divisor = weights.iter().fold(0, |mut a, &(mut b)| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    });
    weights.iter_mut().for_each(|weight| *weight /= divisor.max(1));
}
