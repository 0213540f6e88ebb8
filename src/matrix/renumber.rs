//! Numbering a row's buckets 0, 1, 2, … in the order in which they appear.

use std::cell::RefCell;

use super::Row;

/// By code: its number plus `base`. An entry below `base` is left from an earlier row, so nothing
/// needs clearing between rows.
#[derive(Default)]
struct Numbers {
    by_code: Vec<u64>,
    base: u64,
}

thread_local! {
    static NUMBERS: RefCell<Numbers> = RefCell::default();
}

impl Row<'_> {
    /// Fills `buckets` with each answer's bucket number, and returns how many buckets there are.
    /// The row has at most 65,535 answers, of words of `length` letters.
    pub fn renumber(self, length: usize, buckets: &mut [u16]) -> usize {
        NUMBERS.with_borrow_mut(|Numbers { by_code, base }| {
            by_code.resize(by_code.len().max(3_usize.pow(length as u32)), 0);
            let (by_code, first) = (&mut by_code[..], *base + 1);
            let mut next = first;
            self.map_into(buckets, |code| {
                let entry = &mut by_code[code as usize];
                let is_new = *entry < first;
                let number = std::hint::select_unpredictable(is_new, next, *entry);
                *entry = number;
                next += u64::from(is_new);
                (number - first) as u16
            });
            *base = next;
            (next - first) as usize
        })
    }
}
