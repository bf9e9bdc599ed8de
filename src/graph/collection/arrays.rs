//! Graphs as the arrays that callers hold.

use crate::error::{Error, Result};
use crate::graph::indices::check_end_counts;

/// Many graphs in four arrays. Graph `g` has `node_counts[g]` nodes, numbered from 0, and the next
/// `edge_counts[g]` of the edges.
#[derive(Clone, Copy, Debug)]
pub struct GraphArrays<'a> {
    pub(crate) node_counts: &'a [u32],
    pub(crate) edge_counts: &'a [u32],
    pub(crate) sources: &'a [u32],
    pub(crate) targets: &'a [u32],
}

impl<'a> GraphArrays<'a> {
    /// The counts have an entry for each graph. `sources` and `targets` have the two ends of every
    /// edge, graph after graph.
    pub fn new(
        node_counts: &'a [u32],
        edge_counts: &'a [u32],
        sources: &'a [u32],
        targets: &'a [u32],
    ) -> Result<Self> {
        if node_counts.len() != edge_counts.len() {
            return Err(Error::argument(format!(
                "there are {} node counts, but {} edge counts",
                node_counts.len(),
                edge_counts.len()
            )));
        }
        check_end_counts(sources.len(), targets.len())?;
        Ok(GraphArrays { node_counts, edge_counts, sources, targets })
    }
}
