//! Counting a vicinity's orbits up to order 4, and those of order 5 that have no link.
//!
//! Method: for each pair of members, the second hop falls into the nodes that are joined to one of
//! them, to the other, and to both. These three *regions* have sizes, which count order 4. Products of
//! the sizes count any two outer nodes, and `link_counts` has counted those that are joined.
//! Cost: constant for each pair of members, and a row of additions for each member of a shared node.

use super::OrbitCounts;
use super::members::{MOST_MEMBERS, Members, after, each_member};
use super::second_hop::SecondHop;
use super::third_hop::ThirdHop;
use crate::graphlets::node_orbit as orbit;

/// Two outer nodes of a pair of members can be on opposite sides, on the same side, one on a side and
/// one joined to both, or both joined to both.
pub const PLACINGS: usize = 4;

/// By whether the members are joined, and then by placing: the orbit if the outer nodes are not joined,
/// and if they are.
pub const ORBITS_BY_PLACING: [[[usize; 2]; PLACINGS]; 2] = [
    [
        [orbit::PATH5_MIDDLE, orbit::PENTAGON],
        [orbit::FORK_NECK, orbit::TADPOLE_NECK],
        [orbit::BANNER_SIDE, orbit::HOUSE_FLOOR],
        [orbit::K23_TRIPLE, orbit::CHORDED_K23_FREE],
    ],
    [
        [orbit::BULL_CHIN, orbit::HOUSE_PEAK],
        [orbit::CRICKET_SIDE, orbit::BOWTIE_SIDE],
        [orbit::DART_TIP, orbit::GEM_END],
        [orbit::BOOK_PAGE, orbit::EARED_CLIQUE_EAR],
    ],
];

/// A sum over the pairs of members, laid out as `ORBITS_BY_PLACING`.
pub type ByPlacing = [[f64; PLACINGS]; 2];

/// Sums over the second hop, by pair of members, of the nodes that are joined to both. A member's sum
/// with itself is that over all its outer nodes.
#[derive(Default)]
pub struct Regions {
    nodes: Vec<[f32; MOST_MEMBERS]>,
    /// Of the edges that lead on from those nodes.
    edges: Vec<[f32; MOST_MEMBERS]>,
    /// The diagonal of `nodes`, which can be too large for an `f32` to hold exactly.
    outer_counts: [f64; MOST_MEMBERS],
}

impl Regions {
    #[inline(always)]
    pub fn measure(&mut self, members: &Members, second_hop: &SecondHop) {
        for sums in [&mut self.nodes, &mut self.edges] {
            sums.clear();
            sums.resize(members.len(), [0.0; MOST_MEMBERS]);
        }
        self.outer_counts = second_hop.single_counts;
        for single in &second_hop.singles {
            let member = single.members.trailing_zeros() as usize;
            self.edges[member][member] += single.weight as f32 * (single.degree - 1) as f32;
        }
        for shared in &second_hop.shared {
            let onward_edges = (shared.degree - shared.members.count_ones()) as f32;
            let weights: [f32; MOST_MEMBERS] = std::array::from_fn(|other| {
                (shared.members >> other & 1) as f32 * shared.weight as f32
            });
            for member in each_member(shared.members) {
                self.outer_counts[member] += shared.weight;
                let nodes = &mut self.nodes[member];
                let edges = &mut self.edges[member];
                for other in 0..MOST_MEMBERS {
                    nodes[other] += weights[other];
                    edges[other] += weights[other] * onward_edges;
                }
            }
        }
    }

    /// Writes orders 3 and 4, and the orbits of order 5 without a link, given those with one. Returns
    /// the pairs of edges that lead on from two outer nodes, by placing.
    #[inline(always)]
    pub fn count(
        &self,
        members: &Members,
        third_hop: &ThirdHop,
        counts: &mut OrbitCounts,
    ) -> ByPlacing {
        let mut node_pairs = ByPlacing::default();
        let mut edge_pairs = ByPlacing::default();
        for first in 0..members.len() {
            let others = members.all() & after(first);
            let joined = members.joined[first];
            let [apart, together] = [others & !joined, others & joined].map(
                #[inline(always)]
                |seconds| self.sum_pairs(members, first, seconds),
            );
            let weight = members.weight(first);
            counts[orbit::PATH3_MIDDLE] += weight * members.weight_of(others & !joined);
            counts[orbit::PATH4_INNER] += weight * apart.on_a_side;
            counts[orbit::SQUARE] += weight * apart.on_both;
            counts[orbit::TRIANGLE] += weight * members.weight_of(others & joined);
            counts[orbit::PAW_SIDE] += weight * together.on_a_side;
            counts[orbit::DIAMOND_TIP] += weight * together.on_both;
            for (is_joined, sums) in [apart, together].iter().enumerate() {
                for placing in 0..PLACINGS {
                    node_pairs[is_joined][placing] += weight * sums.node_pairs[placing];
                    edge_pairs[is_joined][placing] += weight * sums.edge_pairs[placing];
                }
            }
        }
        for (&[unlinked, linked], pairs) in
            ORBITS_BY_PLACING.as_flattened().iter().zip(node_pairs.as_flattened())
        {
            counts[unlinked] = (pairs - counts[linked]).max(0.0);
        }
        count_triples(members, counts);
        self.count_tails(members, third_hop, counts);
        edge_pairs
    }

    #[inline(always)]
    fn sum_pairs(&self, members: &Members, first: usize, seconds: u32) -> RegionSums {
        let mut sums = RegionSums::default();
        for second in each_member(seconds) {
            let weight = members.weight(second);
            let both = f64::from(self.nodes[first][second]);
            let sides = [first, second].map(|member| (self.outer_counts[member] - both).max(0.0));
            sums.on_a_side += weight * (sides[0] + sides[1]);
            sums.on_both += weight * both;
            let node_pairs = pairs_by_placing(sides, both);

            let both = f64::from(self.edges[first][second]);
            let sides = [first, second]
                .map(|member| (f64::from(self.edges[member][member]) - both).max(0.0));
            let edge_pairs = pairs_by_placing(sides, both);
            for placing in 0..PLACINGS {
                sums.node_pairs[placing] += weight * node_pairs[placing];
                sums.edge_pairs[placing] += weight * edge_pairs[placing];
            }
        }
        sums
    }

    /// The orbits up to order 4 in which the root has one edge.
    #[inline(always)]
    fn count_tails(&self, members: &Members, third_hop: &ThirdHop, counts: &mut OrbitCounts) {
        for links in [&third_hop.near, &third_hop.far_from_shared, &third_hop.far_from_singles] {
            for link in links {
                let [first, second] = link.ends;
                counts[orbit::PATH4_END] += link.weight * members.weight_of(first ^ second);
                counts[orbit::PAW_TAIL] += link.weight * members.weight_of(first & second);
            }
        }
        let mut outer_pairs = 0.0;
        for (member, &outer_nodes) in self.outer_counts[..members.len()].iter().enumerate() {
            counts[orbit::PATH3_END] += members.weight(member) * outer_nodes;
            outer_pairs += members.weight(member) * pairs_of(outer_nodes);
        }
        counts[orbit::CLAW_LEAF] = (outer_pairs - counts[orbit::PAW_TAIL]).max(0.0);
    }
}

/// Over the pairs of one member with some others.
#[derive(Default)]
struct RegionSums {
    on_a_side: f64,
    on_both: f64,
    node_pairs: [f64; PLACINGS],
    edge_pairs: [f64; PLACINGS],
}

#[inline(always)]
fn pairs_by_placing([first, second]: [f64; 2], both: f64) -> [f64; PLACINGS] {
    [first * second, pairs_of(first) + pairs_of(second), both * (first + second), pairs_of(both)]
}

#[inline(always)]
fn pairs_of(count: f64) -> f64 {
    count * (count - 1.0).max(0.0) / 2.0
}

/// The orbits of order 4 that are a triangle at the root and a third member.
#[inline(always)]
fn count_triples(members: &Members, counts: &mut OrbitCounts) {
    let mut by_edges_to_triangle = [0.0; 3];
    for first in 0..members.len() {
        for second in each_member(members.joined[first] & after(first)) {
            let weight = members.weight(first) * members.weight(second);
            let others = members.all() & !(1 << first | 1 << second);
            let [to_first, to_second] = [members.joined[first], members.joined[second]];
            let thirds = [!to_first & !to_second, to_first ^ to_second, to_first & to_second];
            for (sum, thirds) in by_edges_to_triangle.iter_mut().zip(thirds) {
                *sum += weight * members.weight_of(thirds & others);
            }
        }
    }
    // A copy is found from each of its triangles at the root: one, two or three.
    let [paws, diamonds, cliques] = by_edges_to_triangle;
    counts[orbit::PAW_CENTRE] = paws;
    counts[orbit::DIAMOND_CHORD] = diamonds / 2.0;
    counts[orbit::CLIQUE4] = cliques / 3.0;
}
