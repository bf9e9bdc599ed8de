//! The limits at which a pass changes its method. The prediction of its cost must use the same ones.

use crate::graph::Graph;

/// The fewest neighbours that partners share: the triple of a K(2,3).
pub const LEAST_SHARED: usize = 3;

/// Measured against a step of a scan. A row is spread over more cache lines than a list.
const STEPS_PER_PROBE: usize = 2;
const STEPS_TO_START_PROBING: usize = 96;

/// The tops of pentagons that are walked at once: one vector register of AVX2.
pub const LANES: usize = 8;
/// Their walks take a megabyte. In tests, small graphs have nodes on both sides of this limit.
pub const MOST_BATCHED_NODES: usize = if cfg!(test) { 8 } else { 1 << 14 };

/// For a node of the dense core, with so many `edges` to scan or `wanted` nodes to probe for.
#[inline(always)]
pub fn steps_to_find_links(edges: usize, wanted: usize) -> usize {
    edges.min(STEPS_TO_START_PROBING + STEPS_PER_PROBE * wanted)
}

/// About how many tops of pentagons one reading of this node's edges serves.
pub fn tops_served(graph: &Graph, node: u32) -> f64 {
    let is_batched = graph.nodes() - node as usize <= MOST_BATCHED_NODES;
    // A step for all lanes takes about twice as long as a plain one.
    if is_batched { LANES as f64 / 2.0 } else { 1.0 }
}
