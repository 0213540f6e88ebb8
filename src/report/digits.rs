//! Numbers as files spell them. A default run writes most of a million, so they bypass `fmt`.

/// The spelling of a number that is not negative, and is short enough to be copied in one move.
#[derive(Clone, Copy)]
pub(super) struct Digits {
    /// The first character is the lowest byte.
    bytes: u128,
    length: usize,
}

/// Every group of four digits, with its leading zeros.
static FOURS: [u32; 10_000] = {
    let (mut fours, mut n) = ([0; 10_000], 0);
    while n < fours.len() {
        let digits = [n / 1000, n / 100 % 10, n / 10 % 10, n % 10];
        fours[n] = (digits[0] | digits[1] << 8 | digits[2] << 16 | digits[3] << 24) as u32;
        n += 1;
    }
    fours
};
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
const EIGHT_DIGITS: u64 = 100_000_000;

/// The value of each of the last eight digits.
#[inline(always)]
fn eight(number: u64) -> u64 {
    let four = |number: u64| u64::from(FOURS[(number % 10_000) as usize]);
    four(number / 10_000) | four(number) << 32
}

impl Digits {
    /// Of up to sixteen digits. A total of guesses, the largest figure, has at most eleven.
    #[inline(always)]
    pub fn whole(number: u64) -> Self {
        if number >= EIGHT_DIGITS {
            return Self::leading(number / EIGHT_DIGITS).then(eight(number) | ZEROS, 8);
        }
        Self::leading(number)
    }

    /// Below 10⁹.
    #[inline(always)]
    pub fn six_decimals(number: f64) -> Self {
        let millionths = millionths(number);
        let decimals = (eight(millionths % 1_000_000) | ZEROS) >> 16;
        Self::whole(millionths / 1_000_000).then(decimals << 8 | u64::from(b'.'), 7)
    }

    #[inline(always)]
    fn leading(number: u64) -> Self {
        let digits = eight(number);
        let zeros = (digits.trailing_zeros() / 8).min(7);
        Self { bytes: ((digits | ZEROS) >> (8 * zeros)).into(), length: 8 - zeros as usize }
    }

    #[inline(always)]
    fn then(self, bytes: u64, length: usize) -> Self {
        Self {
            bytes: self.bytes | u128::from(bytes) << (8 * self.length),
            length: self.length + length,
        }
    }

    #[inline(always)]
    pub fn push_to(self, text: &mut Vec<u8>) {
        let end = text.len() + self.length;
        text.extend_from_slice(&self.bytes.to_le_bytes());
        text.truncate(end);
    }
}

/// `number` × 10⁶, rounded as `{:.6}` rounds it.
#[inline(always)]
pub(super) fn millionths(number: f64) -> u64 {
    let scaled = number * 1e6;
    let nearest = (scaled + 0.5) as i64;
    // So near a half that the multiplication's own rounding could decide it.
    if (scaled - nearest as f64).abs() > 0.4999 {
        return spelled_millionths(number);
    }
    nearest as u64
}

#[cold]
fn spelled_millionths(number: f64) -> u64 {
    format!("{number:.6}").replace('.', "").parse().unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(digits: Digits) -> String {
        let mut text = Vec::new();
        digits.push_to(&mut text);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn numbers_are_spelled_as_the_standard_library_spells_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            // Dividing by 128 or 640 puts many numbers on or beside a half.
            let divisor = [1e-3, 1.0, 128.0, 640.0, 2315.0, 2e6][random.usize(..6)];
            let number = f64::from(random.u32(..200_000)) / divisor;
            assert_eq!(text(Digits::six_decimals(number)), format!("{number:.6}"));
            let length = random.u32(..=16);
            let whole = random.u64(..10_u64.pow(length));
            assert_eq!(text(Digits::whole(whole)), whole.to_string());
        }
    }
}
