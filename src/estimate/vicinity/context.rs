//! The features that are not about one orbit: the node's degrees, how well its vicinity was explored,
//! and how clustered it is there. All are within a few units of zero.

use super::effort::Effort;
use super::explorer::{Vicinity, VicinityCounts};
use super::pair_counts::PLACINGS;
use super::surroundings::Surroundings;
use crate::graph::Graph;
use crate::simd::ln;

const SIZES: usize = 10;
const STEPS: usize = 10;
const FLAGS: usize = 7;
const RATIOS: usize = 12;
const EXPECTED_EDGES: usize = 2 * PLACINGS;
pub const CONTEXT_FEATURES: usize = SIZES + STEPS + FLAGS + RATIOS + EXPECTED_EDGES;

/// A factor of e³, or about 20, in a size moves its feature by 1.
const LOG_UNIT: f32 = 3.0;
/// A ratio below this is as good as zero.
const LEAST_RATIO: f32 = 1e-5;

pub struct NodeContext<'c> {
    pub graph: &'c Graph,
    pub root: u32,
    pub effort: Effort,
    pub exact_up_to: usize,
    pub vicinity: &'c Vicinity,
    pub found: &'c VicinityCounts,
    pub around: &'c Surroundings,
    /// The node's paths of two edges, and its neighbours' pairs of edges beside the one to it.
    pub paths: f64,
    pub neighbours_wedges: f64,
}

impl NodeContext<'_> {
    #[inline(always)]
    pub fn write(&self, features: &mut [f32; CONTEXT_FEATURES]) {
        let scaled_size = |size: f64| ln(1.0 + size as f32) / LOG_UNIT - 1.0;
        let scaled_step = |step: f64| ln(step.max(1.0) as f32) / LOG_UNIT;
        let scaled_ratio = |ratio: f64| ln(ratio as f32 + LEAST_RATIO) / LOG_UNIT + 1.0;
        let parts: [&[f32]; _] = [
            &self.sizes().map(scaled_size),
            &self.steps().map(scaled_step),
            &self.flags().map(f32::from),
            &self.ratios().map(scaled_ratio),
            &self.expected_edges().map(scaled_size),
        ];
        let mut start = 0;
        for part in parts {
            features[start..][..part.len()].copy_from_slice(part);
            start += part.len();
        }
    }

    #[inline(always)]
    fn sizes(&self) -> [f64; SIZES] {
        let Vicinity { members, second_hop, third_hop, .. } = self.vicinity;
        let degree_of = |member: usize| self.graph.degree(members.picks[member].node) as f64;
        let last = members.len() - 1;
        [
            self.effort.draws as f64,
            self.graph.degree(self.root) as f64,
            degree_of(0),
            degree_of(last / 2),
            degree_of(last.saturating_sub(1)),
            degree_of(last),
            second_hop.shared.len() as f64,
            second_hop.singles.len() as f64,
            third_hop.near.len() as f64,
            third_hop.far_from_shared.len() as f64,
        ]
    }

    /// What one sampled thing stood for, and so how much a count of zero may hide.
    #[inline(always)]
    fn steps(&self) -> [f64; STEPS] {
        let Vicinity { members, second_hop, third_hop, .. } = self.vicinity;
        let last = members.len() - 1;
        let shared_nodes: f64 = second_hop.shared.iter().map(|outer| outer.weight).sum();
        [
            members.weight(0),
            shared_nodes / second_hop.shared.len().max(1) as f64,
            second_hop.list_step,
            third_hop.shared_step,
            third_hop.single_steps[0],
            third_hop.single_steps[last.saturating_sub(1)],
            third_hop.single_steps[last],
            self.found.link_steps.inner,
            self.found.link_steps.spokes,
            self.found.link_steps.outer,
        ]
    }

    #[inline(always)]
    fn flags(&self) -> [bool; FLAGS] {
        let Vicinity { members, second_hop, .. } = self.vicinity;
        [
            self.exact_up_to >= 4,
            members.len() == 1,
            members.len() == 2,
            members.are_all_neighbours(),
            second_hop.has_all_shared,
            self.around.neighbours.triangles == 0.0,
            self.around.outer_triangles == 0.0,
        ]
    }

    /// Each is at most about 1.
    #[inline(always)]
    fn ratios(&self) -> [f64; RATIOS] {
        let Surroundings { own, neighbours, outer_triangles, outer_wedges, .. } = self.around;
        let degree = self.graph.degree(self.root) as f64;
        let ratio = |part: f64, whole: f64| part / (1.0 + whole);
        let diamonds = neighbours.diamond_tips + neighbours.diamond_chords;
        [
            // Clustering: at the node, at its neighbours, and in its second hop.
            ratio(own.triangles, degree * (degree - 1.0) / 2.0),
            ratio(neighbours.triangles, self.neighbours_wedges + self.paths),
            ratio(*outer_triangles, *outer_wedges),
            // How often a path closes, at the node and at its neighbours.
            ratio(own.triangles, self.paths),
            ratio(own.squares, self.paths * degree),
            ratio(own.cliques, own.tails_at_root),
            ratio(own.diamond_chords, own.tails_at_root),
            ratio(own.diamond_tips, own.tails_beside),
            ratio(neighbours.cliques, neighbours.tails_at_root),
            ratio(neighbours.diamond_chords, neighbours.tails_at_root),
            ratio(neighbours.diamond_tips, neighbours.tails_beside),
            ratio(diamonds, diamonds + neighbours.squares),
        ]
    }

    /// By placing, the edges among the outer nodes if all edges were joined up at random.
    #[inline(always)]
    fn expected_edges(&self) -> [f64; EXPECTED_EDGES] {
        let per_arc = 1.0 / self.graph.heads().len() as f64;
        let pairs = self.found.edge_pairs.as_flattened();
        std::array::from_fn(|placing| pairs[placing] * per_arc)
    }
}
