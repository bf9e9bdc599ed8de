//! A first line of two integers, which is an edge, or else the numbers of nodes and edges.

use super::ask;
use super::parser::Lines;
use crate::error::{Error, Result};
use crate::graph::Names;
use crate::io::Format;
use crate::io::collector::EdgeCollector;
use crate::io::fault::as_format;
use crate::io::listing::check_declared;
use crate::notice::Notice;

/// With fewer edges below it, the line fits in part by chance.
const MIN_TELLING_EDGES: u64 = 10;

/// The nodes, if `sizes`, on this `line`, is a header for the `graph` below it.
pub fn judge(
    lines: &Lines,
    line: u64,
    sizes: [u64; 2],
    graph: &EdgeCollector,
    format: Format,
    notes: &mut Vec<Notice>,
) -> Result<Option<Names>> {
    let [nodes, edges] = sizes;
    let found = graph.edges.len() as u64;
    let mut lowest = u32::MAX;
    let mut highest = 0;
    graph.edges.scan(lines.job, |piece| {
        for &id in piece.as_flattened() {
            lowest = lowest.min(id);
            highest = highest.max(id);
        }
        Ok(())
    })?;
    let has_ids = graph.names.is_none();
    let fits_from = |&first: &u32| {
        has_ids && lowest >= first && (found == 0 || u64::from(highest - first) < nodes)
    };
    let first = [0, 1].into_iter().find(fits_from);
    if found != edges || first.is_none() {
        if format == Format::Header {
            let doubt =
                format!("the header's {nodes} nodes and {edges} edges do not match the file");
            notes.push(Notice::doubtful(lines.path, Some(line), doubt));
        } else if found < MIN_TELLING_EDGES || (found != edges && first != Some(0)) {
            return Ok(None);
        } else {
            let why = if found == edges {
                format!("{edges} edges follow, but their ids do not fit {nodes} nodes")
            } else if found < edges {
                format!(
                    "{nodes} is above every id, but only {found} edges follow, as if the file were cut short"
                )
            } else {
                format!("{nodes} is above every id, but {found} edges follow")
            };
            let cause = format!("`{nodes} {edges}` may be a header `n m`, not an edge: {why}");
            return Err(Error::parse(
                lines.path,
                line,
                ask(cause, as_format("header"), as_format("edges")),
            ));
        }
    }
    let Some(first) = first else { return Ok(None) };
    check_declared(lines.path, line, nodes, found)?;
    notes.push(Notice::assumed(format!("line {line} is an `n m` header")));
    Ok(Some(Names::Run { first: first.into(), count: nodes as usize }))
}
