//! What it would take to find every copy of some patterns, one by one.

use super::pattern::{MatchStep, Pattern};
use super::probe::Probe;
use super::shape::{contains, members};
use crate::graph::Graph;

/// The matcher's prices on one core, as orders of magnitude. The methods that they choose between mostly differ
/// by far more.
const SECONDS_PER_LOOK: f64 = 3e-9;
const SECONDS_PER_PLACING: f64 = 25e-9;

/// A bound that takes no time to find. It is close enough for a graph without hubs, such as a molecule.
pub fn most_seconds(patterns: &[&Pattern], graph: &Graph) -> f64 {
    let onward = graph.max_degree().saturating_sub(1) as f64;
    // The first edge is any arc, and each further vertex is a new neighbour of an earlier one.
    let placings = |pattern: &&Pattern| onward.powi(pattern.shape.vertices() as i32 - 2);
    SECONDS_PER_LOOK * graph.heads().len() as f64 * patterns.iter().map(placings).sum::<f64>()
}

/// Predicted, on one core.
pub fn seconds(patterns: &[&Pattern], graph: &Graph, induced: bool) -> f64 {
    Probe::over_all_nodes(graph, |probe| {
        patterns.iter().map(|pattern| after_placing(probe, &pattern.steps, 0, induced)).sum()
    })
}

/// The time of all steps after `index`, which the probe has placed.
fn after_placing(probe: &mut Probe, steps: &[MatchStep], index: usize, induced: bool) -> f64 {
    let graph = probe.graph;
    let placed = probe.placed;
    let placed = &placed[..=index];
    let degree = graph.degree(placed[index]);
    let Some(step) = steps.get(index + 1).filter(|_| degree >= steps[index].degree) else {
        return 0.0;
    };
    let lowest = members(step.outranks).map(|earlier| placed[earlier] + 1).max().unwrap_or(0);
    let is_wanted = |node: u32| {
        let mut apart = (0..=index).filter(|&earlier| induced && !contains(step.joined, earlier));
        !placed.contains(&node)
            && apart.all(|earlier| graph.arc_between(placed[earlier], node).is_none())
    };
    let glimpse = probe.common_neighbours(step.joined, lowest, is_wanted);
    let own = SECONDS_PER_PLACING + SECONDS_PER_LOOK * (degree as f64 + glimpse.looks);
    if glimpse.candidates == 0.0 {
        return own;
    }
    probe.placed[index + 1] = glimpse.node;
    own + glimpse.candidates * after_placing(probe, steps, index + 1, induced)
}
