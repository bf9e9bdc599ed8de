//! Predicting what nested loops over a graph take, without running them.
//!
//! Method: Knuth's (1975). A *probe* takes one random turn of each loop, and weighs what it meets by the
//! number of turns that it stands for. The first nodes are spread evenly over the arcs, so that hubs are met.
//! The seed is fixed, so a prediction is the same on every machine.
//! Cost: for each probe, a degree for each loop.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::shape::{MAX_VERTICES, Set, members};
use crate::graph::Graph;

/// With one probe for so many arcs, predicting takes a small part of any count's time.
const ARCS_PER_PROBE: usize = 64;
const FEWEST_PROBES: usize = 8;
const MOST_PROBES: usize = 512;
/// Of a longer list of neighbours, only about so many are looked at.
const MOST_LOOKS: usize = 32;

pub struct Probe<'a> {
    pub graph: &'a Graph,
    /// The node of each loop so far.
    pub placed: [u32; MAX_VERTICES],
    rng: Xoshiro256PlusPlus,
}

/// What a loop would go through.
pub struct Glimpse {
    /// The nodes that it looks at.
    pub looks: f64,
    /// About how many of them it takes.
    pub candidates: f64,
    /// One of those, unless there are none.
    pub node: u32,
}

impl<'a> Probe<'a> {
    /// The sum of `cost` over all nodes as the first that is placed.
    pub fn over_all_nodes(graph: &'a Graph, mut cost: impl FnMut(&mut Probe) -> f64) -> f64 {
        let arcs = graph.heads().len();
        let probes = (arcs / ARCS_PER_PROBE).clamp(FEWEST_PROBES, MOST_PROBES).min(arcs);
        let mut probe =
            Probe { graph, placed: [0; MAX_VERTICES], rng: Xoshiro256PlusPlus::seed_from_u64(1) };
        let mut total = 0.0;
        for stratum in 0..probes {
            let arc =
                probe.rng.random_range(stratum * arcs / probes..(stratum + 1) * arcs / probes);
            let node = (graph.offsets().partition_point(|&start| start <= arc as u64) - 1) as u32;
            probe.placed[0] = node;
            total += cost(&mut probe) * arcs as f64 / (probes * graph.degree(node)) as f64;
        }
        total
    }

    /// The common neighbours of the nodes of the loops `joined`, from the rank `lowest` on, that are `wanted`.
    pub fn common_neighbours(
        &mut self,
        joined: Set,
        lowest: u32,
        wanted: impl Fn(u32) -> bool,
    ) -> Glimpse {
        let graph = self.graph;
        let ends = members(joined).map(|depth| self.placed[depth]);
        let anchor = ends.clone().min().expect("a loop is joined to an outer one");
        let all = graph.neighbours(anchor);
        let list = &all[all.partition_point(|&node| node < lowest)..];
        let stride = list.len().div_ceil(MOST_LOOKS).max(1);
        let is_common = |node: u32| {
            ends.clone().all(|end| end == anchor || graph.arc_between(end, node).is_some())
        };
        let mut glimpse = Glimpse { looks: list.len() as f64, candidates: 0.0, node: anchor };
        let mut found = 0;
        for &node in list.iter().skip(self.rng.random_range(0..stride)).step_by(stride) {
            if is_common(node) && wanted(node) {
                found += 1;
                if self.rng.random_range(0..found) == 0 {
                    glimpse.node = node;
                }
            }
        }
        glimpse.candidates = (found * stride) as f64;
        glimpse
    }

    /// The ends of the walks of so many `steps` from the node of the loop `from`.
    pub fn ends_of_walks(&mut self, from: usize, steps: usize) -> Glimpse {
        let mut node = self.placed[from];
        let mut walks = 1.0;
        for _ in 0..steps {
            let neighbours = self.graph.neighbours(node);
            walks *= neighbours.len() as f64;
            node = neighbours[self.rng.random_range(0..neighbours.len())];
        }
        // Walks end at a node in proportion to its degree, and it is a candidate only once.
        let visits = walks * self.graph.degree(node) as f64 / self.graph.heads().len() as f64;
        let candidates = walks / (1.0 + visits);
        Glimpse { looks: candidates, candidates, node }
    }
}
