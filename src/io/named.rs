//! Nodes that a caller names by strings in memory.

use super::interner::Interner;
use crate::error::{Error, Result};
use crate::graph::{EDGE_BYTES, Graph, Names, check_end_counts};
use crate::job::{Job, pieces};
use crate::memory;

/// Names between two looks at the budget.
const NAMES_PER_CHECK: usize = 1 << 14;

/// The nodes are the names that occur, in order of first appearance.
pub fn graph_of_names<S: AsRef<str>>(job: &Job, sources: &[S], targets: &[S]) -> Result<Graph> {
    check_end_counts(sources.len(), targets.len())?;
    let edge_bytes = EDGE_BYTES * sources.len() as u64;
    job.budget("building the graph", edge_bytes, 0)?;
    let mut interner = Interner::default();
    let mut edges = memory::with_capacity(sources.len())?;
    for positions in pieces(sources.len(), NAMES_PER_CHECK) {
        job.check()?;
        job.budget("building the graph", edge_bytes + interner.bytes(), 0)?;
        for position in positions {
            let source = interner.intern(name_at(sources, position, "sources")?)?;
            let target = interner.intern(name_at(targets, position, "targets")?)?;
            edges.push([source, target]);
        }
    }
    Graph::new(job, Names::Text(interner.into_texts()), edges)
}

/// Refuses a name that is there twice.
pub fn distinct_names(names: &[impl AsRef<str>]) -> Result<Names> {
    let mut interner = Interner::default();
    for position in 0..names.len() {
        let name = name_at(names, position, "names")?;
        let first = interner.intern(name)? as usize;
        if first != position {
            let cause = format!("positions {first} and {position} of the names both have `{name}`");
            return Err(Error::argument(cause));
        }
    }
    Ok(Names::Text(interner.into_texts()))
}

/// An empty name would be a missing value in any table that we write.
fn name_at<'a>(names: &'a [impl AsRef<str>], position: usize, list: &str) -> Result<&'a str> {
    match names[position].as_ref() {
        "" => Err(Error::argument(format!("position {position} of the {list} is an empty name"))),
        name => Ok(name),
    }
}
