//! Reading and writing graphs and tables.

mod blocks;
pub mod collection;
mod dgg;
mod edge_list;
mod fault;
mod fields;
mod format;
mod formats;
mod interner;
pub mod journal;
#[cfg(feature = "cli")]
pub mod orca;
pub mod output;
mod rows;
pub mod store;
#[cfg(feature = "cli")]
pub mod table;
#[cfg(test)]
mod tests;
mod unpack;

use std::path::Path;

use crate::error::{Error, Result};
use crate::graph::{Graph, MAX_NODES, Names, Spool};
use crate::job::Job;
#[cfg(feature = "cli")]
use blocks::open;
pub use format::Format;
pub use store::Sizes;

#[derive(Clone, Default)]
pub struct ReadOptions {
    pub format: Format,
    /// Of a table, the source's and the target's column: a title, or a number from 1. Other
    /// formats have none, and ignore it.
    pub columns: Option<[String; 2]>,
}

/// A graph, and what the reader made of the file, in words for the user.
pub struct Reading {
    pub graph: Graph,
    pub notes: Vec<String>,
}

/// What a reader gives: the nodes, and the edges between their rows as they were listed.
struct Listing {
    names: Names,
    edges: Spool,
    notes: Vec<String>,
}

/// `-` is standard input.
pub fn read_graph(job: &Job, path: &Path, options: &ReadOptions) -> Result<Reading> {
    if dgg::is_dgg(path) {
        return Ok(Reading { graph: dgg::open(job, path)?, notes: Vec::new() });
    }
    read_text(job, blocks::Blocks::open(path)?, options)
}

fn read_text(job: &Job, blocks: blocks::Blocks, options: &ReadOptions) -> Result<Reading> {
    let read = read_edges(job, blocks, options, Spool::default()).and_then(
        |Listing { names, edges, notes }| {
            Ok(Reading { graph: Graph::new(job, names, edges.into_vec()?)?, notes })
        },
    );
    read.map_err(|error| match error {
        Error::Memory(cause) => Error::Memory(format!("{cause}; a .dgg from `convert` needs less")),
        error => error,
    })
}

/// Adds the file's edges to the empty `edges`.
fn read_edges(
    job: &Job,
    mut blocks: blocks::Blocks,
    options: &ReadOptions,
    edges: Spool,
) -> Result<Listing> {
    let path = blocks.path;
    job.phase(c"reading", blocks.progress().1 as usize)?;
    match Format::of(path, blocks.peek()?, options)? {
        Format::Structured(format) => formats::read(job, blocks, format, edges),
        _ => edge_list::read(job, blocks, options, edges),
    }
}

/// Nodes that a header may declare beyond those that its edges can name.
const MAX_ISOLATED: u64 = 100_000_000;

fn check_declared(path: &Path, line: u64, nodes: u64, edges: u64) -> Result<()> {
    if nodes > edges.saturating_mul(2).saturating_add(MAX_ISOLATED).min(MAX_NODES as u64) {
        let cause = format!(
            "the header declares {nodes} nodes, but the limit is {MAX_NODES}, of which {MAX_ISOLATED} may have no edge"
        );
        return Err(Error::Limit(malformed(path, line, cause).to_string()));
    }
    Ok(())
}

/// The summary's note on what a simple, undirected graph has no place for.
fn dropped(directions: bool, weights: bool) -> Option<String> {
    match (directions, weights) {
        (true, true) => Some("directions and weights dropped".into()),
        (true, false) => Some("directions dropped".into()),
        (false, true) => Some("weights dropped".into()),
        (false, false) => None,
    }
}

fn malformed(path: &Path, line: u64, cause: impl Into<String>) -> Error {
    Error::Parse { path: path.to_owned(), line, cause: cause.into() }
}

/// The rows of the nodes that a file names, one on each line, in its order.
#[cfg(feature = "cli")]
pub fn read_nodes(path: &Path, graph: &Graph) -> Result<Vec<u32>> {
    let text = std::io::read_to_string(open(path)?).map_err(Error::io(path))?;
    let mut rows = Vec::new();
    // Only a header allows more columns: without one, `1,2,3` would be read as node 1.
    let mut separator = None;
    for (line, number) in blocks::lines(text.as_bytes()).zip(1..) {
        let name = String::from_utf8_lossy(line);
        let name = name.trim();
        let cell = || {
            let cells = fields::split(name, separator.unwrap_or(b',')).ok();
            cells.filter(|cells| cells.len() == 1 || separator.is_some())?.into_iter().next()
        };
        let is_header = |&separator: &u8| {
            let titles = fields::split(name, separator).unwrap_or_default();
            rows.is_empty()
                && titles.first().is_some_and(|title| title.eq_ignore_ascii_case("node"))
        };
        let in_cell = || cell().map_or(Ok(None), |cell| graph.names().find(&cell));
        if let Some(row) = graph.names().find(name)?.map_or_else(in_cell, |row| Ok(Some(row)))? {
            rows.push(row as u32);
        } else if let Some(found) = b",;\t".iter().copied().find(is_header) {
            separator = Some(found);
        } else if fields::has_data(line) {
            return Err(malformed(path, number, format!("the graph has no node `{name}`")));
        }
    }
    Ok(rows)
}
