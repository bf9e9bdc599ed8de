//! Reading a list of nodes: one name on each line, or a table whose first column is `node`.

use std::path::Path;

use super::fields::{self, Row, Splitter};
use super::name_lines::{Entry, each_entry, find_cell, no_such_node};
use crate::error::Result;
use crate::graph::Graph;
use crate::memory;
use crate::trust::Trust;

const SEPARATORS: [u8; 3] = *b",;\t";

/// The rows of the nodes that a file names, in its order.
pub fn read_nodes(trust: Trust, path: &Path, graph: &Graph) -> Result<Vec<u32>> {
    let mut reader = NodeReader {
        graph,
        separator: None,
        splitter: Splitter::default(),
        cells: Row::default(),
        rows: Vec::new(),
    };
    each_entry(trust, path, graph, |entry| reader.read(entry.trim()))?;
    Ok(reader.rows)
}

struct NodeReader<'a> {
    graph: &'a Graph,
    /// Only a header allows more columns: without one, `1,2,3` would be read as node 1.
    separator: Option<u8>,
    splitter: Splitter,
    cells: Row,
    rows: Vec<u32>,
}

impl NodeReader<'_> {
    fn read(&mut self, line: &str) -> Result<Entry> {
        if let Some(row) = self.find(line)? {
            memory::reserve(&mut self.rows, 1)?;
            self.rows.push(row);
        } else if self.rows.is_empty()
            && let Some(separator) = self.header_separator(line)?
        {
            self.separator = Some(separator);
        } else if line.starts_with('"') && !self.splitter.cells(line, b',', &mut self.cells)? {
            return Ok(Entry::Unfinished);
        } else if fields::has_data(line.as_bytes()) {
            return Ok(Entry::Wrong(no_such_node(line)));
        }
        Ok(Entry::Done)
    }

    /// The node that the whole line names, or else its first cell, which may be quoted.
    fn find(&mut self, line: &str) -> Result<Option<u32>> {
        if let Some(row) = self.graph.names().find(line)? {
            return Ok(Some(row as u32));
        }
        let cells = &mut self.cells;
        let is_closed = self.splitter.cells(line, self.separator.unwrap_or(b','), cells)?;
        let is_alone = cells.cells().skip(1).all(str::is_empty);
        if is_closed && (is_alone || self.separator.is_some()) {
            return find_cell(self.graph, cells.cell(0), self.separator == Some(b','));
        }
        Ok(None)
    }

    /// The separator of a line whose first cell is `node`.
    fn header_separator(&mut self, line: &str) -> Result<Option<u8>> {
        for separator in SEPARATORS {
            let is_closed = self.splitter.cells(line, separator, &mut self.cells)?;
            if is_closed && self.cells.cell(0).eq_ignore_ascii_case("node") {
                return Ok(Some(separator));
            }
        }
        Ok(None)
    }
}
