//! What the kernels share: a worker's table, and its count of steps between checks for cancellation.

use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;

/// 64 or 128 bits. A count stops at `MAX`, which only closed forms can reach.
pub trait Count: Copy + PartialEq + Send + Sync + bytemuck::Zeroable + Into<u128> {
    const MAX: Self;
    fn add(&mut self, copies: u128);
}

impl Count for u64 {
    const MAX: u64 = u64::MAX;

    #[inline(always)]
    fn add(&mut self, copies: u128) {
        *self = self.saturating_add(copies.try_into().unwrap_or(u64::MAX));
    }
}

impl Count for u128 {
    const MAX: u128 = u128::MAX;

    #[inline(always)]
    fn add(&mut self, copies: u128) {
        *self = self.saturating_add(copies);
    }
}

pub struct Tally<'a, T> {
    pub job: &'a Job<'a>,
    pub graph: &'a Graph,
    pub of_edges: bool,
    /// The table's row for each rank, or for each arc.
    pub rows: &'a [u32],
    pub columns: usize,
    pub counts: &'a mut [T],
    pub work: usize,
}

impl<T: Count> Tally<'_, T> {
    /// `place` is a rank, or an arc.
    #[inline(always)]
    pub fn add(&mut self, place: usize, column: usize, copies: impl Into<u128>) {
        self.counts[self.rows[place] as usize * self.columns + column].add(copies.into());
    }

    /// The two must be adjacent.
    #[inline]
    pub fn add_between(&mut self, a: u32, b: u32, column: usize, copies: impl Into<u128>) {
        if let Some(arc) = self.graph.arc_between(a, b) {
            self.add(arc, column, copies);
        }
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work + 1;
        if self.work > 1 << 16 {
            self.work = 0;
            return self.job.check();
        }
        Ok(())
    }
}

/// `u128::MAX` if it is larger.
pub fn binomial(of: usize, chosen: usize) -> u128 {
    let Some(rest) = of.checked_sub(chosen) else { return 0 };
    let step = |ways: u128, step: usize| {
        let (factor, divisor) = ((of - step) as u128, step as u128 + 1);
        (ways / divisor).checked_mul(factor)?.checked_add(ways % divisor * factor / divisor)
    };
    (0..chosen.min(rest)).try_fold(1, step).unwrap_or(u128::MAX)
}
