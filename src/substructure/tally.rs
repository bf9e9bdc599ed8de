//! What the kernels share: a worker's table, and its count of steps between checks for cancellation.

use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;

pub struct Tally<'a> {
    pub job: &'a Job<'a>,
    pub graph: &'a Graph,
    pub of_edges: bool,
    /// The table's row for each rank, or for each arc.
    pub rows: &'a [u32],
    pub columns: usize,
    /// They stop at `u64::MAX`, which only closed forms can reach.
    pub counts: &'a mut [u64],
    pub work: usize,
}

impl Tally<'_> {
    /// `place` is a rank, or an arc.
    #[inline(always)]
    pub fn add(&mut self, place: usize, column: usize, copies: u64) {
        let count = &mut self.counts[self.rows[place] as usize * self.columns + column];
        *count = count.saturating_add(copies);
    }

    /// The two must be adjacent.
    #[inline]
    pub fn add_between(&mut self, a: u32, b: u32, column: usize, copies: u64) {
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

/// Up to `u64::MAX`.
pub fn binomial(of: usize, chosen: usize) -> u64 {
    let Some(rest) = of.checked_sub(chosen) else { return 0 };
    let step = |ways: u64, step: usize| {
        u64::try_from(u128::from(ways) * (of - step) as u128 / (step + 1) as u128).ok()
    };
    (0..chosen.min(rest)).try_fold(1, step).unwrap_or(u64::MAX)
}
