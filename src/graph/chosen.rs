//! The nodes or pairs that a caller asks about.

use super::edge::Edge;
use super::indices::{Ends, Indices, counting_from, out_of_range};
use super::names::MAX_NODES;
use crate::error::{Error, Result};
use crate::memory;

/// A list of nodes or of pairs, which does not know its graph yet.
pub struct Chosen {
    /// The rows of each pair, or the row of each node twice.
    roots: Vec<Edge>,
    /// What messages call it.
    name: &'static str,
    /// What the caller counts from.
    base: usize,
}

impl Chosen {
    pub fn nodes(nodes: Indices) -> Result<Chosen> {
        Chosen::of("nodes", Ends { sources: nodes, targets: nodes })
    }

    pub fn pairs(ends: Ends) -> Result<Chosen> {
        let pairs = Chosen::of("pairs", ends)?;
        match pairs.roots.iter().position(|[first, second]| first == second) {
            Some(position) => Err(Error::argument(format!(
                "{} joins node {} to itself{}",
                pairs.place(position),
                ends.sources.get(position),
                counting_from(pairs.base)
            ))),
            None => Ok(pairs),
        }
    }

    fn of(name: &'static str, ends: Ends) -> Result<Chosen> {
        let count = ends.sources.len();
        let mut chosen =
            Chosen { roots: memory::with_capacity(count)?, name, base: ends.sources.base() };
        for position in 0..count {
            let row = |indices: Indices| {
                indices.row(position, MAX_NODES).ok_or_else(|| {
                    Error::argument(format!(
                        "{} has node id {}, out of range for any graph{}",
                        chosen.place(position),
                        indices.get(position),
                        counting_from(chosen.base)
                    ))
                })
            };
            let root = [row(ends.sources)?, row(ends.targets)?];
            chosen.roots.push(root);
        }
        Ok(chosen)
    }

    fn place(&self, position: usize) -> String {
        format!("position {} of the {}", position + self.base, self.name)
    }

    /// Refuses a node that a graph of so many `nodes` does not have.
    pub fn check(&self, nodes: usize) -> Result<()> {
        for (position, root) in self.roots.iter().enumerate() {
            if let Some(&row) = root.iter().find(|&&row| row as usize >= nodes) {
                let id = row as usize + self.base;
                return Err(out_of_range(self.place(position), id as i128, nodes, self.base));
            }
        }
        Ok(())
    }

    /// The rows of each pair, or the row of each node twice.
    pub fn roots(&self) -> &[Edge] {
        &self.roots
    }
}
