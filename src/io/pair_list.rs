//! Reading a list of pairs: two names on each line, or a table whose header names the two columns.
//!
//! The graph's names are known, so a line is read with whichever separator gives two of them.

use std::path::Path;

use super::edge_list::own_table::OwnTable;
use super::edge_list::titles;
use super::fields::{self, BLANK, Fields};
use super::name_lines::{Entry, each_entry, find_cell, no_such_node};
use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::memory;
use crate::trust::Trust;

/// A later one is likelier to be part of a name.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', BLANK];
const FIRST_COLUMNS: [usize; 2] = [0, 1];

/// The rows of the pairs that a file names, in its order.
pub fn read_pairs(trust: Trust, path: &Path, graph: &Graph) -> Result<Vec<Edge>> {
    let mut reader = PairReader { graph, header: None, pairs: Vec::new() };
    each_entry(trust, path, graph, |entry| reader.read(entry.trim_end_matches(['\r', '\n'])))?;
    Ok(reader.pairs)
}

#[derive(Clone, Copy)]
struct Header {
    separator: u8,
    /// Those of the two nodes.
    columns: [usize; 2],
    width: usize,
}

struct PairReader<'a> {
    graph: &'a Graph,
    header: Option<Header>,
    pairs: Vec<Edge>,
}

impl PairReader<'_> {
    fn read(&mut self, line: &str) -> Result<Entry> {
        let is_first = self.pairs.is_empty() && self.header.is_none();
        // Our own header is one even where the graph has nodes of those names.
        if is_first && let Some(table) = OwnTable::with_header(line) {
            let OwnTable { separator, width, .. } = table;
            self.header = Some(Header { separator, columns: table.ends(), width });
            return Ok(Entry::Done);
        }
        let separators = match &self.header {
            Some(header) => std::slice::from_ref(&header.separator),
            // Spaces beside a tab are part of the names.
            None if fields::separator(&[line]) == b'\t' => b"\t",
            None => &SEPARATORS[..],
        };
        let mut is_quote_open = false;
        for &separator in separators {
            let Ok(cells) = cells_of(line, separator) else {
                is_quote_open = true;
                continue;
            };
            if let Ok(pair) = self.pair_in(&cells, separator)? {
                return self.add(pair);
            }
        }
        if !fields::has_data(line.as_bytes()) {
            return Ok(Entry::Done);
        }
        if is_quote_open {
            return Ok(Entry::Unfinished);
        }
        let separator = self.header.map_or(fields::separator(&[line]), |header| header.separator);
        let cells = cells_of(line, separator).unwrap_or_default();
        if is_first && let Some(columns) = self.named_columns(&cells)? {
            self.header = Some(Header { separator, columns, width: cells.len() });
            return Ok(Entry::Done);
        }
        let mut cause = self.pair_in(&cells, separator)?.err().unwrap_or_default();
        if is_first && cells.iter().take(2).all(|cell| !fields::is_number(cell)) {
            cause += "; if this line is a header, call its columns `source` and `target`";
        }
        Ok(Entry::Wrong(cause))
    }

    /// The inner error says why these cells hold none.
    fn pair_in(&self, cells: &Fields, separator: u8) -> Result<Result<Edge, String>> {
        if let Some(Header { width, .. }) = self.header.filter(|header| cells.len() > header.width)
        {
            return Ok(Err(format!(
                "the line has {} fields, but the header has {width}",
                cells.len()
            )));
        }
        let columns = self.header.map_or(FIRST_COLUMNS, |header| header.columns);
        let may_be_guarded = self.header.is_some() && b",;".contains(&separator);
        let names = columns.map(|column| cells.get(column).filter(|cell| !cell.is_empty()));
        let [Some(first), Some(second)] = names else {
            return Ok(Err("a pair needs two nodes".into()));
        };
        let mut pair = [0; 2];
        for (row, name) in pair.iter_mut().zip([first, second]) {
            match find_cell(self.graph, name, may_be_guarded)? {
                Some(found) => *row = found,
                None => return Ok(Err(no_such_node(name))),
            }
        }
        Ok(Ok(pair))
    }

    fn add(&mut self, [first, second]: Edge) -> Result<Entry> {
        if first == second {
            let name = self.graph.names().get(first as usize);
            return Ok(Entry::Wrong(format!("node `{name}` is paired with itself")));
        }
        memory::reserve(&mut self.pairs, 1)?;
        self.pairs.push([first, second]);
        Ok(Entry::Done)
    }

    /// The columns of the two nodes, if these cells are a header that shows them.
    fn named_columns(&self, cells: &Fields) -> Result<Option<[usize; 2]>> {
        if let Some(&(columns, _)) = titles::pairs(cells).first() {
            return Ok(Some(columns));
        }
        // pandas and R give the rows' numbers a first column without a name.
        let [index, first, second, ..] = &cells[..] else { return Ok(None) };
        let are_numbered_by_pandas = first == "0" && second == "1";
        let is_name = are_numbered_by_pandas || find_cell(self.graph, first, false)?.is_none();
        Ok((index.is_empty() && is_name).then_some([1, 2]))
    }
}

/// Without the empty ones at the end. A name in quotes keeps its spaces, even if it looks like a number.
fn cells_of(line: &str, separator: u8) -> Result<Fields<'_>, &'static str> {
    if separator == BLANK {
        return fields::split(line, BLANK);
    }
    let mut cells = fields::cells(line, separator)?;
    while cells.last().is_some_and(|cell| cell.is_empty()) {
        cells.pop();
    }
    Ok(cells)
}
