//! Parsing an edge list.
//!
//! Lines of two small integers, the bulk of large files, are parsed in parallel. All other lines are
//! parsed in order.

use super::dialect::RowReader;
use super::hashtags::Hashtags;
use super::header::{self, FIRST_COLUMNS, Header};
use super::parser::{Lines, Parser};
use super::plain::plain_line;
use crate::error::Result;
use crate::io::blocks;
use crate::io::collector::EdgeCollector;
use crate::io::fault::{Parsed, as_format, fault, quoted};
use crate::io::fields::{self, BLANK, Row};
use crate::io::mutual::UndirectedRuns;
use crate::memory;
use crate::message::message;

/// The text of one parallel task.
const PIECE_BYTES: usize = 1 << 17;
/// `0 1` and a line end.
const MIN_LINE_BYTES: usize = 4;
/// Two ends and a weight.
const WEIGHTED_CELLS: usize = 3;
/// A row is short only below this many longer ones.
const MIN_ROWS_ABOVE_SHORT: usize = 10;

pub struct EdgeParser<'a> {
    pub header: Header,
    /// The rows that the header holds back.
    pub held: Vec<Row>,
    pub collector: EdgeCollector<'a>,
    pub seen: RowsSeen,
    /// In a table for Gephi: the column that says `Directed` or `Undirected`.
    pub type_column: Option<usize>,
}

/// What the rows so far were like.
#[derive(Default)]
pub struct RowsSeen {
    /// The first edge's cells, or 0 before it, and its line.
    first_width: usize,
    first_line: u64,
    least_width: usize,
    pub has_extra_cells: bool,
    /// The latest row, if it has fewer cells than all before it.
    pub short_last_line: Option<u64>,
    /// The first row of several lines.
    pub long_row_line: Option<u64>,
    pub hashtags: Hashtags,
    pub has_directed_row: bool,
    pub undirected: UndirectedRuns,
}

impl Parser for EdgeParser<'_> {
    fn take_block(&mut self, lines: &mut Lines, mut block: &[u8]) -> Result<()> {
        while self.seen.first_width == 0
            && let Some(line) = blocks::lines_with_ends(block).next()
        {
            lines.take(self, line)?;
            block = &block[line.len()..];
        }
        if self.collector.names.is_some()
            || self.header.columns != FIRST_COLUMNS
            || self.type_column.is_some()
        {
            return lines.take_all(self, block);
        }
        let separator = lines.reader.dialect.separator;
        let width = self.seen.first_width;
        let pieces = blocks::pieces(block, PIECE_BYTES);
        let mut parsed: Vec<_> = pieces.iter().map(|&piece| (Vec::new(), piece)).collect();
        lines.job.each(parsed.iter_mut(), |(edges, rest)| {
            memory::reserve(edges, rest.len() / MIN_LINE_BYTES + 1)?;
            while let Some((edge, after)) = plain_line(rest, separator, width) {
                edges.push(edge);
                *rest = after;
            }
            Ok(())
        })?;
        for (piece, (mut edges, rest)) in pieces.into_iter().zip(parsed) {
            if edges.is_empty() || lines.reader.is_within_row() {
                lines.take_all(self, piece)?;
            } else {
                lines.reader.line += edges.len() as u64;
                self.seen.short_last_line = None;
                self.collector.add_ids(&mut edges)?;
                lines.take_all(self, rest)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn take_row(&mut self, reader: &RowReader) -> Parsed {
        let row = &reader.row;
        let titles = self.header.titles.len();
        if titles > 0 {
            // Files that were joined repeat their header.
            if self.held.last().is_some_and(|header| header.cells().eq(row.cells())) {
                return Ok(());
            }
            let is_word = |cell: &str| !cell.is_empty() && !fields::is_number(cell);
            if self.header.names_all_columns() && row.cells().skip(titles).any(is_word) {
                let fact = format!("the line has {} fields under {titles} column names", row.len());
                return fault(fact + "; a name with the separator in it needs quotes");
            }
        }
        if reader.line > row.line && reader.dialect.own_table.is_none() {
            self.seen.long_row_line.get_or_insert(row.line);
        }
        if let Some(column) = self.type_column {
            let is = |kind: &str| row.cell(column).eq_ignore_ascii_case(kind);
            self.seen.has_directed_row |= is("directed");
            self.seen
                .undirected
                .start(self.collector.edges.len(), is("undirected").then_some(true))?;
        }
        self.add(reader, row)
    }

    fn take_comment(&mut self, reader: &RowReader, line: &[u8]) {
        let is_below_top =
            self.held.first().map_or(self.seen.first_width > 0, |row| row.line < reader.line);
        self.seen.hashtags.take(reader, line, is_below_top);
    }

    fn expect_rest(&self, share_read: f64) -> Result<()> {
        let edges = &self.collector.edges;
        edges.expect((edges.len() as f64 / share_read) as u64)
    }

    fn bytes(&self) -> u64 {
        self.collector.bytes() + self.seen.undirected.bytes()
    }
}

impl EdgeParser<'_> {
    #[inline]
    pub fn add(&mut self, reader: &RowReader, row: &Row) -> Parsed {
        let separator = reader.dialect.separator;
        let mut ends = self.header.columns.map(|column| row.cell(column));
        if self.header.has_joined_ends {
            ends = header::split_joined(ends[0], ends[1]).unwrap_or_default();
        }
        let [source, target] = ends;
        if source.is_empty() || target.is_empty() {
            let line = quoted(row.joined(separator));
            return fault(format!("an edge needs two node names, but the line is {line}"));
        }
        reader.check_name(source)?;
        reader.check_name(target)?;
        self.seen.take(row, separator, self.collector.edges.len())?;
        Ok(self.collector.add(source, target)?)
    }
}

impl RowsSeen {
    #[inline]
    fn take(&mut self, row: &Row, separator: u8, rows_above: usize) -> Parsed {
        let width = row.len();
        if self.first_width == 0 {
            self.first_width = width;
            self.first_line = row.line;
            self.least_width = width;
        }
        let is_short = width < self.least_width && rows_above >= MIN_ROWS_ABOVE_SHORT;
        self.short_last_line = is_short.then_some(row.line);
        self.least_width = self.least_width.min(width);
        self.has_extra_cells |= width > FIRST_COLUMNS.len();
        if separator != BLANK || width == self.first_width {
            return Ok(());
        }
        // Between spaces, more cells may be a name with a space in it, or an adjacency list.
        let has_word = width == WEIGHTED_CELLS && !fields::is_number(row.cell(WEIGHTED_CELLS - 1));
        if width.max(self.first_width) == WEIGHTED_CELLS && !has_word {
            return Ok(());
        }
        fault(message![
            format!(
                "the line has {width} fields, but line {} has {}",
                self.first_line, self.first_width
            ),
            "; names with spaces need quotes, tabs or commas, and an adjacency list needs ",
            as_format("adjlist")
        ])
    }
}
