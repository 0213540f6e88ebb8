//! Bytes laid out for vector loads.

use std::ops::{Deref, DerefMut};

/// The bytes in a cache line, and in the widest vector. Rows are padded to a multiple of it.
pub(crate) const LANES: usize = 64;

/// Zeroed bytes that start on a cache line, so that no vector load straddles two.
#[derive(Default)]
pub(crate) struct AlignedBytes {
    storage: Vec<u8>,
    start: usize,
    len: usize,
}

impl AlignedBytes {
    pub fn zeroed(len: usize) -> Self {
        let storage = vec![0; len + LANES];
        let start = storage.as_ptr().addr().wrapping_neg() % LANES;
        Self { storage, start, len }
    }
}

impl Deref for AlignedBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.storage[self.start..][..self.len]
    }
}

impl DerefMut for AlignedBytes {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.storage[self.start..][..self.len]
    }
}
