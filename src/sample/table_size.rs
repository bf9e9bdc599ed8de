//! How much memory the sampler's tables take. No draw depends on it.

use crate::graph::Graph;

/// Roomy tables of this many edges take 2 GiB.
const MOST_ROOMY_EDGES: usize = 1 << 28;

#[derive(Clone, Copy)]
pub enum TableSize {
    /// The fastest.
    Roomy,
    /// A quarter of that.
    Lean,
}

impl TableSize {
    pub fn of(graph: &Graph) -> TableSize {
        if graph.edges() <= MOST_ROOMY_EDGES { TableSize::Roomy } else { TableSize::Lean }
    }
}
