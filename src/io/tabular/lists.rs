//! Parsing the tables whose rows are lists of nodes: adjacency lists, and an `edge_index`.

use super::dialect::RowReader;
use super::hashtags::Hashtags;
use super::parser::{Lines, Parser};
use crate::error::{Error, Result};
use crate::io::collector::EdgeCollector;
use crate::io::fault::{Parsed, as_format, fault, quoted};
use crate::io::fields::{self, Row};
use crate::io::formats::MAX_LIST_LINE;
use crate::io::listing::Listing;
use crate::io::rows::Origin;
use crate::io::{ReadOptions, two_mode};
use crate::job::Job;
use crate::message::message;

/// A row is a node, perhaps with a colon, and then its neighbours.
///
/// NetworkX's multiline variant has a node and its degree on one row, and then a row for each
/// neighbour, which ends in a dictionary.
pub struct AdjacencyParser<'a> {
    pub collector: EdgeCollector<'a>,
    is_multiline: bool,
    /// In the multiline variant: the latest node, and how many of its neighbours are yet to come.
    source: u32,
    neighbours_left: u64,
    hashtags: Hashtags,
}

impl<'a> AdjacencyParser<'a> {
    pub fn new(collector: EdgeCollector<'a>, is_multiline: bool) -> Self {
        AdjacencyParser {
            collector,
            is_multiline,
            source: 0,
            neighbours_left: 0,
            hashtags: Hashtags::default(),
        }
    }

    fn node(&mut self, reader: &RowReader, name: &str) -> Parsed<u32> {
        if name.is_empty() {
            return fault("the line does not start with a node");
        }
        reader.check_name(name)?;
        Ok(self.collector.interner()?.intern(name)?)
    }

    fn take_multiline_row(&mut self, reader: &RowReader) -> Parsed {
        let node = self.node(reader, reader.row.cell(0))?;
        if self.neighbours_left > 0 {
            self.neighbours_left -= 1;
            return Ok(self.collector.edges.extend(&[[self.source, node]])?);
        }
        let Ok(degree) = reader.row.cell(1).parse() else {
            return fault("a node needs its degree after it; names with spaces need quotes");
        };
        self.source = node;
        self.neighbours_left = degree;
        Ok(())
    }

    pub fn finish(self, lines: &Lines, options: &ReadOptions) -> Result<Listing> {
        if self.neighbours_left > 0 {
            let cause = "the file is cut short: its last node lacks some neighbours";
            return Err(Error::parse(lines.path, lines.reader.line, cause));
        }
        self.hashtags.refuse_if_names(lines.path, &self.collector, "; put such names in quotes")?;
        listing(lines.job, self.collector, Origin::Nodes, options)
    }
}

/// What a row's first cell holds. In `0: 1,2`, only commas separate the cells.
fn node_and_neighbour(cell: &str) -> (&str, Option<&str>) {
    let is_of_ids =
        |&(node, neighbour): &(&str, &str)| fields::is_id(node) && is_id_or_empty(neighbour);
    let mut splits = [": ", " : ", " ->", " "].into_iter().filter_map(|mark| cell.split_once(mark));
    match splits.find(is_of_ids) {
        Some((node, neighbour)) => (node, Some(neighbour.trim())),
        None => (cell.strip_suffix(':').map_or(cell, str::trim_end), None),
    }
}

/// A cell may list several ids, as in `0<tab>1,2`. After a source such as `0,0`, it is one name.
fn neighbours_in(cell: &str, source_is_id: bool) -> impl Iterator<Item = &str> {
    let is_list = source_is_id && cell.contains(',') && cell.split(',').all(is_id_or_empty);
    let listed = is_list.then(|| cell.split(',').map(str::trim));
    let whole = (!is_list).then_some(cell);
    listed.into_iter().flatten().chain(whole)
}

fn is_id_or_empty(text: &str) -> bool {
    text.trim().is_empty() || fields::is_id(text.trim())
}

impl Parser for AdjacencyParser<'_> {
    const MAX_LINE: usize = MAX_LIST_LINE;

    fn take_row(&mut self, reader: &RowReader) -> Parsed {
        if self.is_multiline {
            return self.take_multiline_row(reader);
        }
        let (source, first_neighbour) = node_and_neighbour(reader.row.cell(0));
        let source_is_id = fields::is_id(source);
        let source = self.node(reader, source)?;
        let cells = first_neighbour.into_iter().chain(reader.row.cells().skip(1));
        let names = cells.flat_map(|cell| neighbours_in(cell, source_is_id));
        for name in names.filter(|&name| !matches!(name, "" | ":" | "->")) {
            let target = self.node(reader, name)?;
            self.collector.edges.extend(&[[source, target]])?;
        }
        Ok(())
    }

    fn take_comment(&mut self, reader: &RowReader, line: &[u8]) {
        // NetworkX starts with `#` and the program's name.
        if reader.line > 1 {
            self.hashtags.take(reader, line, false);
        }
    }

    fn bytes(&self) -> u64 {
        self.collector.bytes()
    }
}

/// The first row has the sources, and the second the targets.
pub struct EdgeIndexParser<'a> {
    collector: EdgeCollector<'a>,
    /// The cells at the start of a row that are its name.
    margin: usize,
    sources: Row,
    rows: usize,
}

impl<'a> EdgeIndexParser<'a> {
    pub fn new(collector: EdgeCollector<'a>, has_row_names: bool) -> Self {
        EdgeIndexParser {
            collector,
            margin: has_row_names.into(),
            sources: Row::default(),
            rows: 0,
        }
    }

    pub fn finish(self, lines: &Lines, options: &ReadOptions) -> Result<Listing> {
        if self.rows < 2 {
            let cause = "the file is cut short: an edge_index needs a second row";
            return Err(Error::parse(lines.path, lines.reader.line.max(1), cause));
        }
        listing(lines.job, self.collector, Origin::Edges, options)
    }
}

impl Parser for EdgeIndexParser<'_> {
    const MAX_LINE: usize = MAX_LIST_LINE;

    fn take_row(&mut self, reader: &RowReader) -> Parsed {
        let ends = reader.row.cells().skip(self.margin);
        if let Some(cell) = ends.clone().find(|cell| !fields::is_id(cell)) {
            return fault(format!("an edge_index has integers, not {}", quoted(cell)));
        }
        self.rows += 1;
        if self.rows == 1 {
            self.sources = Row::of(ends, reader.line)?;
        } else if self.rows > 2 {
            return fault(message![
                "an edge_index has two rows; for a matrix, use ",
                as_format("matrix")
            ]);
        } else if ends.len() != self.sources.len() {
            let counts = format!("{} sources and {} targets", self.sources.len(), ends.len());
            return fault(format!("the edge_index has {counts}, so the file may be cut short"));
        } else {
            self.sources
                .cells()
                .zip(ends)
                .try_for_each(|(source, target)| self.collector.add(source, target))?;
        }
        Ok(())
    }

    fn bytes(&self) -> u64 {
        self.collector.bytes() + self.sources.bytes()
    }
}

fn listing(
    job: &Job,
    collector: EdgeCollector,
    origin: Origin,
    options: &ReadOptions,
) -> Result<Listing> {
    let (mut names, mut edges) = collector.finish(origin)?;
    if options.two_mode {
        names = two_mode::of_edges(job, &names, &mut edges)?;
    }
    Ok(Listing { names, edges, notes: Vec::from_iter(options.two_mode.then(two_mode::note)) })
}
