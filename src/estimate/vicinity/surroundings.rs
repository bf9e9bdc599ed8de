//! What the states around a node add to its vicinity.
//!
//! Method: sums over all its neighbours, over its members, and over its second hop.
//! Cost: a state for each neighbour, and for each sampled node of the second hop.

use super::cycles::Cycles;
use super::explorer::{Vicinity, VicinityCounts};
use super::state::CycleState;
use crate::error::{Error, Result};
use crate::estimate::stamp::{FOREIGN_STATE, Stamper, UNWRITTEN_STATE};
use crate::graph::Graph;
use crate::simd::prefetch;

/// How many neighbours ahead their states are prefetched.
const NEIGHBOURS_AHEAD: usize = 16;

/// The states of all nodes that have an edge.
#[derive(Clone, Copy)]
pub struct CycleStates<'s> {
    pub graph: &'s Graph,
    pub states: &'s [CycleState],
    pub stamper: Stamper,
}

#[derive(Default)]
pub struct Surroundings {
    pub own: Cycles,
    /// The sum over the neighbours.
    pub neighbours: Cycles,
    /// A neighbour's triangles, summed over the ordered pairs of neighbours that are joined, and
    /// over those that are not.
    pub triangles_of_joined: f64,
    pub triangles_of_unjoined: f64,
    /// The triangles at the end of each induced path of two edges from the node.
    pub outer_triangles: f64,
    /// The pairs of edges at those ends.
    pub outer_wedges: f64,
}

impl CycleStates<'_> {
    /// Fails if a state that it reads was not made for this estimate.
    #[inline(always)]
    pub fn around(
        &self,
        root: u32,
        vicinity: &Vicinity,
        found: &VicinityCounts,
    ) -> Result<Surroundings> {
        let Vicinity { members, second_hop, .. } = vicinity;
        second_hop.nodes().for_each(|outer| prefetch(self.states, self.index_of(outer.node)));

        let mut sums = Surroundings { own: self.of(root)?, ..Surroundings::default() };
        // The vicinity is then the closer estimate, and often exact.
        if members.are_all_neighbours() {
            sums.own = Cycles::of(&found.counts);
        }
        let neighbours = self.graph.neighbours(root);
        for (index, &neighbour) in neighbours.iter().enumerate() {
            let ahead = *neighbours.get(index + NEIGHBOURS_AHEAD).unwrap_or(&neighbour);
            prefetch(self.states, self.index_of(ahead));
            sums.neighbours.add(&self.of(neighbour)?);
        }
        for (member, pick) in members.picks.iter().enumerate() {
            let triangles = members.weight(member) * self.of(pick.node)?.triangles;
            let joined = members.weight_of(members.joined[member]);
            sums.triangles_of_joined += triangles * joined;
            sums.triangles_of_unjoined +=
                triangles * ((neighbours.len() - 1) as f64 - joined).max(0.0);
        }
        for outer in second_hop.nodes() {
            let paths = outer.weight * members.weight_of(outer.members);
            let degree = f64::from(outer.degree);
            sums.outer_triangles += paths * self.of(outer.node)?.triangles;
            sums.outer_wedges += paths * degree * (degree - 1.0) / 2.0;
        }
        Ok(sums)
    }

    #[inline(always)]
    fn of(&self, node: u32) -> Result<Cycles> {
        let state = &self.states[self.index_of(node)];
        if state.stamp != self.stamper.short_stamp(node) {
            return Err(refusal_of(state));
        }
        Ok(state.cycles())
    }

    /// The isolated nodes, which have no state, are the lowest ranks.
    #[inline(always)]
    fn index_of(&self, node: u32) -> usize {
        node as usize - self.graph.isolated()
    }
}

#[cold]
fn refusal_of(state: &CycleState) -> Error {
    Error::argument(if state.stamp == 0 { UNWRITTEN_STATE } else { FOREIGN_STATE })
}
