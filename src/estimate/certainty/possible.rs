//! Which graphlets a node can be in at all.
//!
//! Method: an orbit is ruled out when the node lacks a rooted tree that lies within it, or is known
//! to lack an orbit of a lower order that it induces. A graphlet is ruled out when all its orbits are.
//! Cost: two bitwise tests for each orbit.

use super::exact_counts::{DEGREES_ONLY, LOW_ORBITS_END};
use crate::estimate::vicinity::orbit_sets::{CONTAINING, has};
use crate::graphlets::{GRAPHLETS, NODE_ORBITS, NODES};
use crate::host::Lazy;
use crate::sample::{TREE_SHAPES, TreeCounts};

/// Bit k stands for orbit k. That is enough for the trees, whose last orbit is 23.
type OrbitSet = u32;

/// What a node is known not to have.
#[derive(Clone, Copy)]
pub struct MissingOrbits {
    /// The orbits of the rooted trees of which it has no copy, induced or not.
    trees: OrbitSet,
    /// The orbits, up to order 4, of which it has no induced copy.
    induced: OrbitSet,
}

/// What any node in some orbit must also have, in the terms of `MissingOrbits`.
struct Prerequisites {
    trees: OrbitSet,
    induced: OrbitSet,
}

/// By orbit.
static PREREQUISITES: Lazy<[Prerequisites; NODE_ORBITS]> = Lazy::new(|| {
    std::array::from_fn(|orbit| Prerequisites {
        trees: trees_within(orbit),
        induced: low_orbits_induced_within(orbit),
    })
});

/// The rooted trees of which a node in `orbit` has a copy within that graphlet.
fn trees_within(orbit: usize) -> OrbitSet {
    let copies = NODES.copies_in(orbit);
    let mut trees = 0;
    for shape in &TREE_SHAPES {
        if copies[shape.orbit] > 0 {
            trees |= 1 << shape.orbit;
        }
    }
    trees
}

/// The root's orbits, up to order 4, in every subset of the graphlet's nodes.
fn low_orbits_induced_within(orbit: usize) -> OrbitSet {
    let inner_orbits = (0..LOW_ORBITS_END).filter(|&inner| has(CONTAINING[inner], orbit));
    inner_orbits.map(|inner| 1 << inner).sum()
}

impl MissingOrbits {
    /// `exact_orbits` has the induced counts from orbit 0 on, as far as they are known, up to order 4.
    #[inline]
    pub fn new(tree_counts: &TreeCounts, exact_orbits: &[u128]) -> MissingOrbits {
        let mut trees = 0;
        for (shape, count) in TREE_SHAPES.iter().zip(tree_counts.by_shape()) {
            trees |= OrbitSet::from(count == 0.0) << shape.orbit;
        }
        let mut induced = 0;
        for (orbit, &count) in exact_orbits.iter().enumerate() {
            induced |= OrbitSet::from(count == 0) << orbit;
        }
        MissingOrbits { trees, induced }
    }

    /// By orbit, whether the node may be in it. `reach` is the number of nodes in its component, up to 5.
    #[inline]
    pub fn possible_orbits(self, reach: usize) -> [bool; NODE_ORBITS] {
        let prerequisites = &*PREREQUISITES;
        let mut possible = [false; NODE_ORBITS];
        for orbit in 0..NODES.of_order(reach.max(DEGREES_ONLY)).end {
            let needed = &prerequisites[orbit];
            possible[orbit] = (needed.trees & self.trees) | (needed.induced & self.induced) == 0;
        }
        possible
    }

    /// The same by column.
    #[inline]
    pub fn possible_graphlets(self, reach: usize) -> [bool; GRAPHLETS] {
        let possible_orbits = self.possible_orbits(reach);
        let mut possible = [false; GRAPHLETS];
        // Orbit 0, the edge, has no column.
        for orbit in 1..NODE_ORBITS {
            possible[NODES.column(orbit)] |= possible_orbits[orbit];
        }
        possible
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::twin::{self, Truth};
    use crate::graph::Graph;
    use crate::graphlets::{self, sum_orbits};
    use crate::job::Job;
    use crate::sample::{DrawSettings, Quota, SampleScratch, Sampler};
    use crate::testing::threads;

    fn tree_counts(graph: &Graph) -> Vec<TreeCounts> {
        let context = threads(1);
        let job = Job::new(&context);
        let sampler = Sampler::new(&job, graph).unwrap();
        let settings = DrawSettings { seed: 1, order: 3 };
        let quotas = (0..graph.nodes() as u32).map(|root| Quota { root, draws: 1 });
        let mut counts = Vec::new();
        let keep = |_, trees: &TreeCounts, _: &[u8]| counts.push(*trees);
        sampler.draw(&job, &mut SampleScratch::default(), settings, quotas, keep).unwrap();
        counts
    }

    #[test]
    fn all_that_is_there_is_possible_and_in_the_exact_orders_nothing_else() {
        for graph in twin::graphs() {
            let truth = Truth::of(&graph, true);
            for (node, (trees, orbits)) in (0..).zip(tree_counts(&graph).iter().zip(&truth.nodes)) {
                let missing = MissingOrbits::new(trees, &orbits[..LOW_ORBITS_END]);
                let possible = missing.possible_graphlets(graph.reach(node));
                for (column, count) in sum_orbits(orbits).into_iter().enumerate() {
                    let is_exact = column < graphlets::columns(4).end;
                    if count > 0 || is_exact {
                        assert_eq!(possible[column], count > 0, "node {node}, column {column}");
                    }
                }
            }
        }
    }
}
