//! Chooses the hubs of `hub_triples`. No count depends on the choice.
//!
//! Method: for each class of degrees, sum the wedges that `pairs` could skip and the triples that
//! `hub_triples` would have to count. Take the classes, from the highest down, that save the most.
//! Cost: the sums are taken over a sample of `SAMPLED_ARCS` arcs.

use super::arc_sample::{ArcSample, above, below};
use super::limits::LEAST_SHARED;
use super::sums::pairs_of;
use crate::graph::Graph;

/// About a millisecond of work.
const SAMPLED_ARCS: usize = 4096;
/// A node of lower degree never has enough wedges to be worth making a hub.
const LEAST_HUB_DEGREE: usize = 64;
/// Nodes whose degrees have the same number of binary digits are a class.
const DEGREE_CLASSES: usize = u32::BITS as usize;

// A *step* is the work for one triple at one node. These were measured on the training graphs.
/// What `pairs` saves for a wedge through a hub, and more for each hub above that one. They are low,
/// since it skips such wedges only where they are most of a node's.
const STEPS_PER_WEDGE: f64 = 0.1;
const STEPS_PER_HUB_ABOVE: f64 = 0.08;
/// What a node's wait in one queue takes.
const STEPS_PER_WAIT: f64 = 8.0;
/// Hubs slow every pair that is still found. So they must spare this share of all wedges,
const LEAST_SKIPPED_SHARE: f64 = 0.5;
/// and this many for each step that they cost.
const LEAST_WEDGES_PER_STEP: f64 = 4.0;

/// What making some nodes hubs would change, if all higher nodes are hubs too.
#[derive(Clone, Copy, Default)]
struct Effect {
    skipped_wedges: f64,
    saved_steps: f64,
    added_steps: f64,
}

impl Effect {
    fn add(&mut self, other: Effect) {
        self.skipped_wedges += other.skipped_wedges;
        self.saved_steps += other.saved_steps;
        self.added_steps += other.added_steps;
    }

    /// For one lower neighbour of a hub, which has so many hubs above that one.
    fn of_one_edge(wedges: usize, higher_hubs: usize) -> Effect {
        let skipped_wedges = wedges as f64;
        let per_wedge = STEPS_PER_WEDGE + STEPS_PER_HUB_ABOVE * higher_hubs as f64;
        let triples = pairs_of(higher_hubs as u64) as f64;
        let added_steps = triples + STEPS_PER_WAIT * higher_hubs as f64;
        Effect { skipped_wedges, saved_steps: per_wedge * skipped_wedges, added_steps }
    }
}

/// The lowest rank of a hub, or the number of nodes if there are none.
pub fn first_hub(graph: &Graph) -> u32 {
    let no_hubs = graph.nodes() as u32;
    let first_candidate = graph.first_of_degree(LEAST_HUB_DEGREE);
    if no_hubs - first_candidate < LEAST_SHARED as u32 {
        return no_hubs;
    }
    let mut by_class = [Effect::default(); DEGREE_CLASSES];
    let mut all_wedges = 0;
    let sample = ArcSample::new(graph, SAMPLED_ARCS);
    for arc in sample.arcs().filter(|arc| arc.neighbour > arc.node) {
        // The wedges through the node to this upper neighbour are always walked.
        all_wedges += graph.degree(arc.node);
        // The two highest neighbours make no triple, and `wedge_walk` can skip them anyway.
        let hub = arc.neighbour;
        if hub >= first_candidate && arc.higher_neighbours >= LEAST_SHARED - 1 {
            let wedges = below(above(graph.neighbours(hub), arc.node), hub).len();
            all_wedges += wedges;
            let class = graph.degree(hub).ilog2() as usize;
            by_class[class].add(Effect::of_one_edge(wedges, arc.higher_neighbours));
        }
    }
    let class = best_class(&by_class, all_wedges as f64);
    class.map_or(no_hubs, |class| graph.first_of_degree(1 << class))
}

/// The lowest class of hubs.
fn best_class(by_class: &[Effect], all_wedges: f64) -> Option<usize> {
    let mut best = None;
    let mut best_gain = 0.0;
    let mut total = Effect::default();
    for (class, &effect) in by_class.iter().enumerate().rev() {
        total.add(effect);
        let gain = total.saved_steps - total.added_steps;
        let is_worth_it = total.skipped_wedges > LEAST_SKIPPED_SHARE * all_wedges
            && total.skipped_wedges > LEAST_WEDGES_PER_STEP * total.added_steps;
        if is_worth_it && gain > best_gain {
            best_gain = gain;
            best = Some(class);
        }
    }
    best
}
