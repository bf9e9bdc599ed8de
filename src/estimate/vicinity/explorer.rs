//! Exploring one node's vicinity, and counting the orbits in it.
//!
//! Method: choose the members, then the second and the third hop, and count by links and by pairs.
//! Each count is weighted, and so estimates the node's own. It is exact where no step was thinned.
//! Cost: bounded by `Effort`, whatever the degrees.

use super::contacts::{ContactFinder, Contacts};
use super::effort::Effort;
use super::link_counts::{LinkCounter, LinkSteps};
use super::members::Members;
use super::orbit_sets::{OrbitSet, WITH_ROOT_DEGREE, each_orbit, of_order, set_of};
use super::pair_counts::{ByPlacing, Regions};
use super::second_hop::SecondHop;
use super::third_hop::ThirdHop;
use super::{OrbitCounts, stream};
use crate::error::Result;
use crate::graphlets::{MAX_ORDER, NODE_ORBITS, node_orbit as orbit};
use crate::sample::{KeyedRng, Sampler};
use crate::simd::vectorised;

/// By the root's edges in it, the star with the root at its centre.
const STARS: [usize; MAX_ORDER] =
    [orbit::DEGREE, orbit::DEGREE, orbit::PATH3_MIDDLE, orbit::CLAW_CENTRE, orbit::STAR_CENTRE];
/// The orbits with two outer nodes that need only the edges of the shared nodes,
const FROM_SHARED: OrbitSet = set_of(&[
    orbit::BANNER_FAR,
    orbit::BANNER_SIDE,
    orbit::DART_TIP,
    orbit::KITE_FAR_TIP,
    orbit::K23_TRIPLE,
    orbit::HOUSE_FLOOR,
    orbit::BOOK_PAGE,
    orbit::GEM_END,
    orbit::CHORDED_K23_FREE,
    orbit::EARED_CLIQUE_EAR,
]);
/// and those that need the singles' too, but for the last member's.
const FROM_OPPOSITE_SIDES: OrbitSet =
    set_of(&[orbit::PATH5_MIDDLE, orbit::BULL_CHIN, orbit::PENTAGON, orbit::HOUSE_PEAK]);

/// One worker's scratch space, which holds the vicinity that it explored last.
#[derive(Default)]
pub struct Vicinity {
    pub members: Members,
    pub second_hop: SecondHop,
    pub third_hop: ThirdHop,
    finder: ContactFinder,
    contacts: Vec<Contacts>,
    regions: Regions,
}

/// The orbits in a vicinity.
pub struct VicinityCounts {
    pub counts: OrbitCounts,
    /// The orbits that were counted: all but those of order 5 in which the root has one edge.
    pub counted: OrbitSet,
    pub exact: OrbitSet,
    pub link_steps: LinkSteps,
    /// By placing, the pairs of edges that lead on from two outer nodes.
    pub edge_pairs: ByPlacing,
}

impl Vicinity {
    /// The root must have an edge.
    #[inline(never)]
    pub fn explore(
        &mut self,
        sampler: &Sampler,
        effort: Effort,
        seed: u64,
        root: u32,
    ) -> Result<VicinityCounts> {
        vectorised(
            #[inline(always)]
            || self.sample_and_count(sampler, effort, seed, root),
        )
    }

    #[inline(always)]
    fn sample_and_count(
        &mut self,
        sampler: &Sampler,
        effort: Effort,
        seed: u64,
        root: u32,
    ) -> Result<VicinityCounts> {
        let Vicinity { members, second_hop, third_hop, finder, contacts, regions } = self;
        let graph = sampler.graph();
        let rng = &mut KeyedRng::new(seed, root, stream::VICINITY);
        members.choose(graph, root, rng);
        finder.prepare(graph, effort, root, members)?;
        finder.find(sampler, &members.picks, contacts);
        for (joined, contacts) in members.joined.iter_mut().zip(contacts) {
            *joined = contacts.members();
        }
        second_hop.explore(sampler, effort, members, finder, rng);
        third_hop.explore(sampler, effort, members, second_hop, finder, rng);

        let mut counts = [0.0; NODE_ORBITS];
        let link_steps =
            LinkCounter::new(members, effort).count(second_hop, third_hop, rng, &mut counts);
        regions.measure(members, second_hop);
        let edge_pairs = regions.count(members, third_hop, &mut counts);
        complete(members, graph.degree(root), &mut counts);

        let tails = WITH_ROOT_DEGREE[1];
        let is_leaf = members.len() == 1;
        let uncounted =
            if is_leaf { tails & !of_order(3) & !of_order(2) } else { tails & of_order(5) };
        let counted = !uncounted;
        let exact = counted & self.exact_orbits(link_steps);
        Ok(VicinityCounts { counts, counted, exact, link_steps, edge_pairs })
    }

    #[inline(always)]
    fn exact_orbits(&self, link_steps: LinkSteps) -> OrbitSet {
        let Vicinity { members, second_hop, third_hop, .. } = self;
        let with_root_degree = &*WITH_ROOT_DEGREE;
        let with_outer_nodes =
            |count: usize, order: usize| with_root_degree[order - 1 - count] & of_order(order);
        let only_if = |condition: bool, orbits: OrbitSet| if condition { orbits } else { 0 };

        let mut exact = of_order(2);
        if !members.are_all_neighbours() {
            return exact;
        }
        exact |= with_outer_nodes(0, 3) | with_outer_nodes(0, 4);
        exact |= only_if(link_steps.inner == 1.0, with_outer_nodes(0, 5));
        if !second_hop.has_all_shared {
            return exact;
        }
        exact |= with_outer_nodes(1, 3) | with_outer_nodes(1, 4);
        exact |= only_if(link_steps.spokes == 1.0, with_outer_nodes(1, 5));
        if third_hop.shared_step > 1.0 || link_steps.outer > 1.0 {
            return exact;
        }
        let thinned_groups = members.all() & !third_hop.whole_groups(second_hop);
        exact |= FROM_SHARED;
        exact |= only_if(thinned_groups & members.all() >> 1 == 0, FROM_OPPOSITE_SIDES);
        exact | only_if(thinned_groups == 0, with_outer_nodes(2, 4) | with_outer_nodes(2, 5))
    }
}

/// Counts the stars, and makes up for the sets of neighbours that a sample of members cannot hold.
#[inline(always)]
fn complete(members: &Members, degree: usize, counts: &mut OrbitCounts) {
    // By size, the weight of all sets of members.
    let mut member_sets = [0.0; MAX_ORDER];
    member_sets[0] = 1.0;
    for member in 0..members.len() {
        for size in (1..MAX_ORDER).rev() {
            member_sets[size] += members.weight(member) * member_sets[size - 1];
        }
    }
    let mut neighbour_sets = 1.0;
    for size in 1..MAX_ORDER {
        let orbits = WITH_ROOT_DEGREE[size];
        counts[STARS[size]] = 0.0;
        let with_edges: f64 =
            each_orbit(orbits & of_order(size + 1)).map(|orbit| counts[orbit]).sum();
        counts[STARS[size]] = (member_sets[size] - with_edges).max(0.0);

        neighbour_sets = neighbour_sets * (degree as f64 + 1.0 - size as f64) / size as f64;
        if !members.are_all_neighbours() {
            // No two members are from one stratum.
            let scale = neighbour_sets / member_sets[size];
            each_orbit(orbits).for_each(|orbit| counts[orbit] *= scale);
        }
    }
}
