//! The best matches that a query has been offered so far.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::error::Result;
use crate::memory;

/// A node that was found, and how like the query it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// Its number in the graph that was searched.
    pub node: u32,
    /// From 0 to 1.
    pub similarity: f64,
}

/// Sorts the best first, and of equals the first row.
#[derive(PartialEq)]
struct BestFirst(Match);

impl Ord for BestFirst {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.similarity.total_cmp(&self.0.similarity).then(self.0.node.cmp(&other.0.node))
    }
}

impl PartialOrd for BestFirst {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Eq for BestFirst {}

pub struct Shortlist {
    /// The worst is on top.
    kept: BinaryHeap<BestFirst>,
    room: usize,
}

impl Shortlist {
    pub fn with_room(room: usize) -> Result<Shortlist> {
        Ok(Shortlist { kept: memory::with_capacity(room)?.into(), room })
    }

    /// No match of a lower similarity would be kept.
    pub fn least_similarity(&self) -> f64 {
        match self.kept.peek() {
            Some(BestFirst(worst)) if self.kept.len() == self.room => worst.similarity,
            _ => f64::NEG_INFINITY,
        }
    }

    /// Returns whether it was kept.
    pub fn offer(&mut self, found: Match) -> bool {
        let found = BestFirst(found);
        if self.kept.len() < self.room {
            self.kept.push(found);
            return true;
        }
        match self.kept.peek_mut() {
            Some(mut worst) if found < *worst => {
                *worst = found;
                true
            }
            _ => false,
        }
    }

    pub fn into_best_first(self) -> Vec<Match> {
        let mut kept = self.kept.into_vec();
        kept.sort_unstable();
        // This reuses the allocation.
        kept.into_iter().map(|BestFirst(found)| found).collect()
    }
}
