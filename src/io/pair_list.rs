//! Reading a list of pairs: two names on each line, or a table whose header names the two columns.
//!
//! The graph's names are known, so a line is read with whichever separator gives two of them.

use std::path::Path;

use super::fields::{self, BLANK, Row, SEPARATORS, Splitter};
use super::name_lines::{Entry, each_entry, find_cell, no_such_node};
use super::tabular::own_table::OwnTable;
use super::tabular::titles;
use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::memory;
use crate::trust::Trust;

const FIRST_COLUMNS: [usize; 2] = [0, 1];

/// The rows of the pairs that a file names, in its order.
pub fn read_pairs(trust: Trust, path: &Path, graph: &Graph) -> Result<Vec<Edge>> {
    let mut reader = PairReader {
        graph,
        header: None,
        splitter: Splitter::default(),
        cells: Row::default(),
        pairs: Vec::new(),
    };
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
    splitter: Splitter,
    /// Those of the latest line.
    cells: Row,
    pairs: Vec<Edge>,
}

impl PairReader<'_> {
    fn read(&mut self, line: &str) -> Result<Entry> {
        let is_first = self.pairs.is_empty() && self.header.is_none();
        // Our own header is one even where the graph has nodes of those names.
        if is_first && let Some(table) = OwnTable::with_header(line)? {
            let OwnTable { separator, width, .. } = table;
            self.header = Some(Header { separator, columns: table.ends(), width });
            return Ok(Entry::Done);
        }
        // Spaces beside a tab are part of the names.
        let tab = (fields::separator(&[line]) == b'\t').then_some(b'\t');
        let known = self.header.map(|header| header.separator).or(tab);
        let mut is_quote_open = false;
        for separator in SEPARATORS.into_iter().filter(|&one| known.is_none_or(|it| it == one)) {
            if !self.split(line, separator)? {
                is_quote_open = true;
            } else if let Ok(pair) = self.pair_in(&self.cells, separator)? {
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
        self.split(line, separator)?;
        let cells = &self.cells;
        if is_first && let Some(columns) = self.named_columns(cells)? {
            self.header = Some(Header { separator, columns, width: cells.len() });
            return Ok(Entry::Done);
        }
        let mut cause = self.pair_in(cells, separator)?.err().unwrap_or_default();
        if is_first && cells.cells().take(2).all(|cell| !fields::is_number(cell)) {
            cause += "; if this line is a header, call its columns `source` and `target`";
        }
        Ok(Entry::Wrong(cause))
    }

    /// The inner error says why these cells hold none.
    fn pair_in(&self, cells: &Row, separator: u8) -> Result<Result<Edge, String>> {
        if let Some(Header { width, .. }) = self.header.filter(|header| cells.len() > header.width)
        {
            return Ok(Err(format!(
                "the line has {} fields, but the header has {width}",
                cells.len()
            )));
        }
        let columns = self.header.map_or(FIRST_COLUMNS, |header| header.columns);
        let may_be_guarded = self.header.is_some() && b",;".contains(&separator);
        let names = columns.map(|column| cells.cell(column));
        if names.contains(&"") {
            return Ok(Err("a pair needs two nodes".into()));
        }
        let mut pair = [0; 2];
        for (row, name) in pair.iter_mut().zip(names) {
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
    fn named_columns(&self, cells: &Row) -> Result<Option<[usize; 2]>> {
        if let Some(pair) = titles::pairs(cells).first() {
            return Ok(Some(pair.columns));
        }
        // pandas and R give the rows' numbers a first column without a name.
        let [index, first, second] = [0, 1, 2].map(|column| cells.cell(column));
        let are_numbered_by_pandas = first == "0" && second == "1";
        let is_name = are_numbered_by_pandas || find_cell(self.graph, first, false)?.is_none();
        Ok((index.is_empty() && !second.is_empty() && is_name).then_some([1, 2]))
    }

    /// Returns false if a quote is open. A name in quotes keeps its spaces, even if it looks like a
    /// number.
    fn split(&mut self, line: &str, separator: u8) -> Result<bool> {
        let is_closed = match separator {
            BLANK => self.splitter.data(line, BLANK, &mut self.cells)?,
            _ => self.splitter.cells(line, separator, &mut self.cells)?,
        };
        self.cells.drop_empty_cells_at_end();
        Ok(is_closed)
    }
}
