//! The start of a table, split into rows: all that a decision may look at.

use std::borrow::Cow;

use super::dialect::{Dialect, LineKind, RowReader, starts_with_hashtag};
use super::remarks::Remarks;
use super::titles;
use crate::error::Result;
use crate::io::Format;
use crate::io::blocks::{self, BLOCK};
use crate::io::fault::Fault;
use crate::io::fields::{self, Row, Splitter};

/// The lines that vote on the separator.
const VOTING_LINES: usize = 32;
/// Enough rows to see which columns share their values, in about a millisecond.
const MAX_ROWS: usize = 2048;
/// Of long rows, there are only as many as fit in `MAX_BYTES`, or `MIN_ROWS`.
const MAX_BYTES: usize = 1 << 18;
const MIN_ROWS: usize = 8;

/// Whether so many rows, of so many bytes in all, are enough for a decision.
pub fn are_enough_rows(rows: usize, bytes: usize) -> bool {
    rows >= MAX_ROWS || (bytes > MAX_BYTES && rows >= MIN_ROWS)
}

pub struct Head {
    pub dialect: Dialect,
    pub rows: Vec<Row>,
    /// Whether those are all the rows of the file.
    pub is_whole: bool,
    /// Whether the first row is known to hold column names, as a Parquet file's does.
    pub has_titles: bool,
    /// Whether the rows after the first start with a quote, as R's row numbers do.
    pub has_quoted_rows: bool,
    /// Whether some of them end in a dictionary, as NetworkX writes an edge's attributes.
    pub has_dictionaries: bool,
    /// The comment right above the rows, which may hold the column names, as in BioGRID's files.
    pub comment: Row,
    pub remarks: Remarks,
}

impl Head {
    /// `start` is a file's first block.
    pub fn of(start: &[u8], format: Format) -> Result<Head> {
        let has_hashtags = format == Format::Hashtags;
        let has_data =
            |line: &&[u8]| fields::has_data(line) || (has_hashtags && starts_with_hashtag(line));
        let voters = blocks::lines(start).filter(has_data).take(VOTING_LINES);
        let voters: Vec<Cow<str>> = voters.map(String::from_utf8_lossy).collect();
        let voters: Vec<&str> = voters.iter().map(|line| &**line).collect();
        let mut dialect = Dialect { has_hashtags, ..Dialect::guess(&voters)? };
        dialect.own_table.take_if(|_| format == Format::Edges);
        let mut head = Head::empty(dialect);
        head.has_quoted_rows = voters.iter().skip(1).all(|line| line.starts_with('"'));
        head.has_dictionaries =
            voters.iter().any(|line| line.contains(" {") && line.ends_with('}'));
        let comments = blocks::lines(start).take_while(|line| !has_data(line));
        (1..).zip(comments.clone()).for_each(|(number, line)| head.remarks.take(number, line));
        if let Some(comment) = comments.filter_map(|line| line.strip_prefix(b"#")).last() {
            let comment = String::from_utf8_lossy(comment);
            Splitter::default().data(&comment, dialect.separator, &mut head.comment)?;
        }
        head.is_whole = head.take_rows(start)?;
        Ok(head)
    }

    pub fn empty(dialect: Dialect) -> Head {
        Head {
            dialect,
            rows: Vec::new(),
            is_whole: false,
            has_titles: false,
            has_quoted_rows: false,
            has_dictionaries: false,
            comment: Row::default(),
            remarks: Remarks::default(),
        }
    }

    /// Whether this column says of some row that it is directed or undirected.
    pub fn has_direction_in(&self, column: usize) -> bool {
        self.rows.iter().any(|row| titles::is_among(row.cell(column), "directed undirected"))
    }

    /// Returns whether it came to the end of the file. A fault is left for the parser to report.
    fn take_rows(&mut self, start: &[u8]) -> Result<bool> {
        let is_whole_file = start.len() < BLOCK;
        let mut reader = RowReader::new(self.dialect);
        let mut passed = 0;
        for line in blocks::lines_with_ends(start) {
            let has_enough = are_enough_rows(self.rows.len(), passed);
            passed += line.len();
            let is_cut = passed == start.len() && !is_whole_file;
            if has_enough || (is_cut && !self.rows.is_empty()) {
                return Ok(false);
            }
            match reader.take(line) {
                Ok(LineKind::Row) => self.rows.push(Row::of(reader.row.cells(), reader.row.line)?),
                Ok(_) => {}
                Err(Fault::Here(_)) => return Ok(false),
                Err(Fault::Other(error)) => return Err(error),
            }
        }
        Ok(is_whole_file)
    }
}
