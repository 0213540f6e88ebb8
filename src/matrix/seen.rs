//! A guess's [loss](super::count) without vectors, for one guess at a time.

#[derive(Default)]
pub(crate) struct Seen {
    last_met: Vec<u64>,
    round: u64,
    pub(super) labels: Vec<u16>,
}

impl Seen {
    /// `rows` are labels below `labels`, with their weights. Stops short once the loss reaches `limit`.
    #[inline]
    pub fn loss(&mut self, rows: impl Iterator<Item = (u16, u64)>, labels: u32, limit: u64) -> u64 {
        if self.last_met.len() < labels as usize {
            self.last_met.resize(labels as usize, 0);
        }
        self.round += 1;
        let mut loss = 0;
        for (label, weight) in rows {
            let last_met = std::mem::replace(&mut self.last_met[usize::from(label)], self.round);
            loss += weight * u64::from(last_met == self.round);
            if loss >= limit {
                break;
            }
        }
        loss
    }
}
