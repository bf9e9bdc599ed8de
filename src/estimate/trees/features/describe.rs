//! Putting the network's rows of features together, from the survey's states.
//!
//! Method: one pass over a block of nodes writes most features, and gathers facts and first guesses.
//! The guesses are made to agree with the facts, for the whole block at once, and then written too.
//! Cost: a cache line for each of a node's neighbours, and its row of the census.

use super::facts::Facts;
use super::guess::{first_guess, own_rates, write_guess, write_sample};
use super::layout::{FEATURES, FeatureRow};
use super::neighbours::NeighbourSums;
use super::own::OwnInputs;
use crate::estimate::certainty::exact_up_to;
use crate::estimate::survey::Survey;
use crate::estimate::trees::state::{Digest, State, digest};
use crate::exact::Census;
use crate::graph::Graph;
use crate::graphlets::GRAPHLETS;
use crate::simd::{prefetch, prefetch_all, vectorised};

/// How many neighbours ahead their digests are prefetched.
const NEIGHBOURS_AHEAD: usize = 16;
/// How many nodes ahead a node's state, list and counts are prefetched.
const NODES_AHEAD: usize = 2;
/// Its list's offset comes earlier still, since prefetching the list reads it.
const OFFSETS_AHEAD: usize = 2 * NODES_AHEAD;

/// Gives the features, and through the network the counts, of any nodes that have an edge.
pub struct Features<'s> {
    graph: &'s Graph,
    census: Option<&'s Census<'s>>,
    pub(super) exact_up_to: usize,
    samples: usize,
    states: &'s [State],
}

impl<'s> Features<'s> {
    /// `states` are all those of the survey.
    pub fn new(survey: &Survey<'s, 's>, states: &'s [State]) -> Self {
        let Survey { graph, census, samples, .. } = *survey;
        Features { graph, census, exact_up_to: exact_up_to(census), samples, states }
    }

    /// Writes `FEATURES` numbers for each of the ranks `nodes`, and replaces `facts` by theirs.
    pub fn describe(&self, nodes: &[u32], features: &mut [f32], facts: &mut Facts) {
        let (rows, _) = features.as_chunks_mut::<FEATURES>();
        let mut guesses = Vec::with_capacity(nodes.len());
        facts.clear();
        vectorised(
            #[inline(always)]
            || {
                for (index, (&node, row)) in nodes.iter().zip(&mut *rows).enumerate() {
                    self.prefetch_nodes(&nodes[index..]);
                    guesses.push(self.describe_node(node, row, facts));
                }
            },
        );
        facts.impose(self.exact_up_to, &mut guesses);
        vectorised(
            #[inline(always)]
            || {
                for (guess, row) in guesses.iter().zip(rows) {
                    write_guess(guess, row);
                }
            },
        );
    }

    /// Writes all features but the first guess, which it returns, and appends to `facts`.
    #[inline(always)]
    fn describe_node(
        &self,
        node: u32,
        row: &mut FeatureRow,
        facts: &mut Facts,
    ) -> [f64; GRAPHLETS] {
        let findings = self.states[self.state_index(node)].unpack();
        let degree = self.graph.degree(node);
        let non_induced = facts.add_node(self.graph, self.census, node, &findings);
        let own_inputs = OwnInputs {
            exact_up_to: self.exact_up_to,
            samples: self.samples,
            degree,
            findings: &findings,
            non_induced: &non_induced,
        };
        own_inputs.write(row);

        let sums = self.sum_neighbours(node, &findings.digest, facts);
        let neighbour_means = sums.write(&findings.digest, degree, row);

        let own = own_rates(&findings);
        write_sample(&own, row);
        first_guess(&own, &neighbour_means, self.samples)
    }

    /// Also notes in `facts` if any of the states was never written.
    #[inline(always)]
    fn sum_neighbours(&self, node: u32, own: &Digest, facts: &mut Facts) -> NeighbourSums {
        let neighbours = self.graph.neighbours(node);
        for &neighbour in neighbours.iter().take(NEIGHBOURS_AHEAD) {
            prefetch(self.states, self.state_index(neighbour));
        }
        let mut sums = NeighbourSums::ZERO;
        let mut all_have_trees = has_trees(own);
        for (index, &neighbour) in neighbours.iter().enumerate() {
            let ahead = *neighbours.get(index + NEIGHBOURS_AHEAD).unwrap_or(&neighbour);
            prefetch(self.states, self.state_index(ahead));
            let other = self.states[self.state_index(neighbour)].digest();
            sums.add(own, &other);
            all_have_trees &= has_trees(&other);
        }
        // In a component of three nodes or more, every node has a tree.
        facts.read_unwritten_state |= !all_have_trees && self.graph.reach(node) >= 3;
        sums
    }

    /// `upcoming` starts with the node that is described next.
    #[inline(always)]
    fn prefetch_nodes(&self, upcoming: &[u32]) {
        if let Some(&node) = upcoming.get(OFFSETS_AHEAD) {
            self.graph.prefetch(node);
        }
        if let Some(&node) = upcoming.get(NODES_AHEAD) {
            prefetch_all(self.states, self.state_index(node));
            prefetch(self.graph.heads(), self.graph.arcs(node).start);
            if let Some(census) = self.census {
                census.prefetch(node);
            }
        }
    }

    /// The isolated nodes, which have no state, are the lowest ranks.
    #[inline(always)]
    fn state_index(&self, node: u32) -> usize {
        node as usize - self.graph.isolated()
    }
}

/// False for a state that was never written, since that is all zeros.
#[inline(always)]
fn has_trees(digest: &Digest) -> bool {
    digest[digest::trees_of(3)] + digest[digest::trees_of(4)] > 0.0
}
