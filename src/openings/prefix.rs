//! The first words of an opening, held so that many last words can be tried after them.

use crate::error::Result;
use crate::game::{Position, Word};
use crate::lists::Lists;
use crate::matrix::{Kernel, Partition, RowId, row_ids};
use crate::openings::loss::Loss;
use crate::openings::meter::Meter;
use crate::ranking::{Measure, Scorer, Split};

/// The answers as rows, the heaviest first.
pub(super) struct Rows<'a> {
    pub lists: &'a Lists,
    pub loss: Loss,
    all: Vec<RowId>,
    kernel: Kernel,
    scorer: Scorer<'a>,
}

/// A label for each row, which two rows share exactly when they share a bucket, and a number that
/// they are all below.
pub(super) type Labels<'l> = (&'l [u16], u32);

impl<'a> Rows<'a> {
    /// Refuses more answers than a [`RowId`] can number, so no count of rows after this overflows one.
    pub fn new(lists: &'a Lists, by: Measure) -> Result<Self> {
        let (all, loss) = (row_ids(lists.answers().len())?.collect(), Loss::new(lists, by));
        let kernel = Kernel::new(lists, &loss.order);
        let scorer = Scorer::within(&Position::start(lists), std::slice::from_ref(&loss.order));
        Ok(Self { lists, loss, all, kernel, scorer })
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn answer(&self, row: RowId) -> &'a Word {
        &self.lists[self.loss.order[usize::from(row)]]
    }

    /// The labels of any word, kept in `space`.
    pub fn labels<'l>(&self, word: &Word, space: &'l mut Partition) -> Labels<'l> {
        let count = space.read(&self.kernel, word);
        (&space.labels, count)
    }

    pub fn split(&self, (labels, count): Labels) -> Split {
        self.scorer.split_codes(labels, count as usize)
    }
}

/// The buckets that some words leave.
pub(super) struct Prefix<'a> {
    rows: &'a Rows<'a>,
    /// Those of more than one answer, gathered, the largest first.
    pub buckets: Partition,
    /// The answers that are told apart already.
    alone: Vec<RowId>,
    meter: Option<Meter<'a>>,
}

impl<'a> Prefix<'a> {
    pub fn new(rows: &'a Rows, (labels, count): Labels) -> Self {
        let mut buckets = Partition::default();
        buckets.labels.extend(labels);
        buckets.measure(count, &rows.all, None, 1);
        buckets.largest_first();
        buckets.gather(&rows.all);
        let shared = buckets.parts.partition_point(|part| part.size > 1);
        let alone = buckets.gathered().skip(shared).map(|bucket| bucket[0]).collect();
        buckets.parts.truncate(shared);
        Self { rows, buckets, alone, meter: None }
    }

    pub fn of(rows: &'a Rows, first: &Word) -> Self {
        Self::new(rows, rows.labels(first, &mut Partition::default()))
    }

    /// The prefix one word longer.
    pub fn then(&self, word: Labels) -> Self {
        Self::new(self.rows, self.joined(word, &mut Vec::new()))
    }

    /// The labels of these words and one more together, kept in `joint`.
    pub fn joined<'l>(&self, (labels, count): Labels, joint: &'l mut Vec<u16>) -> Labels<'l> {
        joint.resize(labels.len(), 0);
        let mut given = 0_u16;
        for &row in &self.alone {
            (joint[usize::from(row)], given) = (given, given + 1);
        }
        // By the word's label: how many had been given out once it had its own. A number from an earlier
        // bucket is too low to count, so none needs clearing.
        let mut numbers = vec![0; count as usize];
        for bucket in self.buckets.gathered() {
            let earlier = given;
            for row in bucket.iter().map(|&row| usize::from(row)) {
                let number = &mut numbers[usize::from(labels[row])];
                let is_new = *number <= earlier;
                given += u16::from(is_new);
                *number = std::hint::select_unpredictable(is_new, given, *number);
                joint[row] = *number - 1;
            }
        }
        (joint, given.into())
    }

    /// Whether the loss of these words and one more is surely above `limit`.
    pub fn exceeds(&mut self, (labels, count): Labels, limit: f64) -> bool {
        let meter = self.meter.get_or_insert_with(|| Meter::new(&self.rows.loss, &self.buckets));
        meter.exceeds(labels, count, limit)
    }

    /// How they split the answers, unless it is.
    pub fn split_within(&mut self, word: Labels, limit: f64) -> Option<Split> {
        (!self.exceeds(word, limit)).then(|| self.rows.split(self.joined(word, &mut Vec::new())))
    }
}
