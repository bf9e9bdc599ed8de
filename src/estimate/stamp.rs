//! Marking the states that callers keep, so that those of another estimator are refused.
//!
//! Method: a state's stamp is its node's rank plus a 32-bit checksum of what it was made from. So a part
//! in the wrong place shows too. This finds accidents, and no forgery.
//! Cost: a row reads one more cache line for its node and for each neighbour.

use super::trees::State;
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::hash::mix;

/// In a state that was never written, that stays within one call, or that release 0.1.0 made.
const NO_STAMP: u32 = 0;

pub const UNWRITTEN_STATE: &str = "a part of `states` was never written";
pub const FOREIGN_STATE: &str =
    "a part of `states` is from another graph, seed, plan or model, or is in the wrong place";

/// The default puts no stamp and checks none.
#[derive(Clone, Copy, Default)]
pub struct Stamper {
    key: Option<u32>,
}

impl Stamper {
    pub fn with_key(key: u32) -> Stamper {
        Stamper { key: Some(key) }
    }

    /// For the state of this rank.
    #[inline]
    pub fn stamp(self, node: u32) -> u32 {
        self.key.map_or(NO_STAMP, |key| key.wrapping_add(node))
    }

    /// For a state with less room. It is never 0, as a state is that was never written.
    #[inline(always)]
    pub fn short_stamp(self, node: u32) -> u16 {
        let hash = mix(self.key.unwrap_or(NO_STAMP).wrapping_add(node).into());
        (hash as u16).max(1)
    }

    /// Checks the states that the rows of the ranks `nodes` read: their own and their neighbours'.
    pub fn check(self, graph: &Graph, states: &[State], nodes: &[u32]) -> Result<()> {
        if self.key.is_none() {
            return Ok(());
        }
        let isolated = graph.isolated();
        let is_foreign = |node: u32| {
            let found = states[node as usize - isolated].stamp;
            found != self.stamp(node) && found != NO_STAMP
        };
        for &node in nodes {
            if is_foreign(node) || graph.neighbours(node).iter().copied().any(is_foreign) {
                return Err(Error::argument(FOREIGN_STATE));
            }
        }
        Ok(())
    }
}
