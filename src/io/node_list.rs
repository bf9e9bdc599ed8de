//! Reading a list of nodes: one name on each line, or a table whose first column is `node`.

use std::path::Path;

use super::fields;
use super::name_lines::{Entry, each_entry, find_cell, no_such_node};
use crate::error::Result;
use crate::graph::Graph;
use crate::memory;
use crate::trust::Trust;

const SEPARATORS: [u8; 3] = *b",;\t";

/// The rows of the nodes that a file names, in its order.
pub fn read_nodes(trust: Trust, path: &Path, graph: &Graph) -> Result<Vec<u32>> {
    let mut rows = Vec::new();
    // Only a header allows more columns: without one, `1,2,3` would be read as node 1.
    let mut separator = None;
    each_entry(trust, path, graph, |entry| {
        let name = entry.trim();
        if let Some(row) = find(graph, name, separator)? {
            memory::reserve(&mut rows, 1)?;
            rows.push(row);
        } else if let Some(found) = header_separator(name).filter(|_| rows.is_empty()) {
            separator = Some(found);
        } else if name.starts_with('"') && fields::cells(name, b',').is_err() {
            return Ok(Entry::Unfinished);
        } else if fields::has_data(name.as_bytes()) {
            return Ok(Entry::Wrong(no_such_node(name)));
        }
        Ok(Entry::Done)
    })?;
    Ok(rows)
}

/// The node that the whole line names, or else its first cell, which may be quoted.
fn find(graph: &Graph, line: &str, separator: Option<u8>) -> Result<Option<u32>> {
    if let Some(row) = graph.names().find(line)? {
        return Ok(Some(row as u32));
    }
    let cells = fields::cells(line, separator.unwrap_or(b',')).unwrap_or_default();
    let is_alone = cells.iter().skip(1).all(|cell| cell.is_empty());
    match cells.first().filter(|_| is_alone || separator.is_some()) {
        Some(cell) => find_cell(graph, cell, separator == Some(b',')),
        None => Ok(None),
    }
}

/// The separator of a line whose first cell is `node`.
fn header_separator(line: &str) -> Option<u8> {
    SEPARATORS.into_iter().find(|&separator| {
        let cells = fields::split(line, separator).unwrap_or_default();
        cells.first().is_some_and(|cell| cell.eq_ignore_ascii_case("node"))
    })
}
