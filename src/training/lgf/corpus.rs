//! The graphs of one training.

use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::graphlets::ORDERS;

/// A graph is of no use unless this many of its nodes are in a graphlet. Then some are left to
/// train on when others are held back.
const LEAST_USABLE_NODES: usize = 5;

/// Every graph must have passed `check_usable`.
pub struct Corpus<'a> {
    /// At least one, unless it `has_families`.
    pub training: Vec<&'a Graph>,
    /// If there are none, parts of the training graphs serve instead.
    pub validation: Vec<&'a Graph>,
    /// Whether a network for orbits also trains on generated graphs, which are made one at a time.
    pub has_families: bool,
    /// Names the training graphs in the model file.
    pub description: String,
}

/// The nodes that are in at least one graphlet. The others have no frequencies to learn.
pub fn usable_nodes(graph: &Graph) -> impl Iterator<Item = u32> {
    let lowest_order = ORDERS[0];
    (0..graph.nodes() as u32).filter(move |&node| graph.reach(node) >= lowest_order)
}

/// Refuses a graph that is too small to learn from, calling it `name`.
pub fn check_usable(graph: &Graph, name: impl std::fmt::Display) -> Result<()> {
    if usable_nodes(graph).count() < LEAST_USABLE_NODES {
        return Err(Error::argument(format!(
            "{name} has under {LEAST_USABLE_NODES} nodes in any graphlet, too few to train on"
        )));
    }
    Ok(())
}
