//! How a table is written down, and turning its lines into rows by that.

use std::borrow::Cow;

use super::own_table::OwnTable;
use crate::error::Result;
use crate::io::blocks::MAX_LINE;
use crate::io::fault::{Parsed, fault};
use crate::io::fields::{self, BLANK, NOT_UTF8, OPEN_QUOTE, Row, Splitter};

/// A quoted cell may span this many lines.
const MAX_CELL_LINES: u64 = 1000;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: u8,
    /// Whether runs of tabs only line two columns up. Elsewhere an empty cell is a missing value.
    pub is_aligned: bool,
    /// Whether names are Python's tuples, such as `(0, 1)`, which have no quotes.
    pub has_tuples: bool,
    /// Whether a line such as `#tag other` is data.
    pub has_hashtags: bool,
    pub own_table: Option<OwnTable>,
}

impl Dialect {
    pub const CSV: Dialect = Dialect {
        separator: b',',
        is_aligned: false,
        has_tuples: false,
        has_hashtags: false,
        own_table: None,
    };

    /// From a file's first lines of data.
    pub fn guess(lines: &[&str]) -> Result<Dialect> {
        let has_tuples = lines.iter().all(|line| line.starts_with('(') && line.contains(", "));
        let quoted = lines.iter().map(|line| quote_tuples(line, has_tuples));
        let quoted: Vec<Cow<str>> = quoted.collect();
        let separator = fields::separator(&Vec::from_iter(quoted.iter().map(|line| &**line)));
        let filled = |line: &str| line.split('\t').filter(|cell| !cell.trim().is_empty()).count();
        let own_table = OwnTable::with_header(lines.first().unwrap_or(&""))?;
        Ok(Dialect {
            separator: own_table.map_or(separator, |table| table.separator),
            is_aligned: separator == b'\t' && lines.iter().all(|line| filled(line) <= 2),
            has_tuples,
            has_hashtags: false,
            own_table,
        })
    }
}

/// Whether a line starts like a comment, but could start with a name such as `#tag`.
pub fn starts_with_hashtag(line: &[u8]) -> bool {
    matches!(line, [b'#' | b'%', next, ..] if next.is_ascii_alphanumeric() || !next.is_ascii())
}

fn quote_tuples(line: &str, has_tuples: bool) -> Cow<'_, str> {
    if !has_tuples || line.contains('"') {
        return line.into();
    }
    let mut quoted = String::new();
    let mut depth = 0;
    for letter in line.chars() {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        match (letter, depth) {
            ('(', 1) => quoted.push_str("\"("),
            (')', 0) => quoted.push_str(")\""),
            _ => quoted.push(letter),
        }
    }
    quoted.into()
}

/// What a line turned out to be.
#[derive(PartialEq)]
pub enum LineKind {
    /// The end of a row, which is now in `RowReader::row`.
    Row,
    /// A comment, or a blank line.
    Comment,
    /// A quote is open, so the row goes on.
    Unfinished,
}

pub struct RowReader {
    pub dialect: Dialect,
    /// The number of the last line read.
    pub line: u64,
    /// The latest row.
    pub row: Row,
    /// Whether some of its bytes were not UTF-8, and were replaced. Only names have to be.
    has_bad_bytes: bool,
    /// The text so far of a row whose quote is open.
    unfinished: Vec<u8>,
    splitter: Splitter,
}

impl RowReader {
    pub fn new(dialect: Dialect) -> RowReader {
        RowReader {
            dialect,
            line: 0,
            row: Row::default(),
            has_bad_bytes: false,
            unfinished: Vec::new(),
            splitter: Splitter::default(),
        }
    }

    pub fn is_within_row(&self) -> bool {
        !self.unfinished.is_empty()
    }

    /// `line` comes with its end, which may be part of a cell. A fault is at `row.line`.
    pub fn take(&mut self, line: &[u8]) -> Parsed<LineKind> {
        self.line += 1;
        if !self.is_within_row() {
            self.row.line = self.line;
            let kind = self.split(line)?;
            if kind == LineKind::Unfinished {
                self.unfinished.extend_from_slice(&line[..line.len().min(MAX_LINE)]);
            }
            return Ok(kind);
        }
        let mut text = std::mem::take(&mut self.unfinished);
        if self.line - self.row.line > MAX_CELL_LINES || text.len() + line.len() > MAX_LINE {
            return open_quote();
        }
        text.extend_from_slice(line);
        let kind = if line.contains(&b'"') { self.split(&text)? } else { LineKind::Unfinished };
        if kind == LineKind::Unfinished {
            self.unfinished = text;
        }
        Ok(kind)
    }

    fn split(&mut self, line: &[u8]) -> Parsed<LineKind> {
        let Dialect { separator, is_aligned, has_tuples, has_hashtags, own_table } = self.dialect;
        let has_data = fields::has_data(line) || (has_hashtags && starts_with_hashtag(line));
        if !has_data && own_table.is_none() {
            return Ok(LineKind::Comment);
        }
        if line.contains(&0) {
            return fault(NOT_UTF8);
        }
        let text = str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Cow::from);
        self.has_bad_bytes = matches!(text, Cow::Owned(_));
        let row = &mut self.row;
        if let Some(table) = own_table {
            if !self.splitter.cells(&text, separator, row)? {
                return Ok(LineKind::Unfinished);
            } else if table.has_row(row) {
                if separator != b'\t' {
                    row.shorten_cells(fields::without_guard);
                }
                return Ok(LineKind::Row);
            } else if !has_data {
                return Ok(LineKind::Comment);
            }
        }
        if !self.splitter.data(&quote_tuples(&text, has_tuples), separator, row)? {
            return if separator == BLANK { fault(OPEN_QUOTE) } else { Ok(LineKind::Unfinished) };
        }
        if is_aligned {
            row.drop_empty_cells();
        }
        Ok(LineKind::Row)
    }

    /// Refuses a cell of the latest row that cannot be a node's name.
    #[inline]
    pub fn check_name(&self, name: &str) -> Parsed {
        if self.has_bad_bytes && name.contains(char::REPLACEMENT_CHARACTER) {
            return fault(NOT_UTF8);
        }
        // Only we write a name of several lines. Elsewhere, a quote is missing.
        let may_be_broken = self.line > self.row.line && self.dialect.own_table.is_none();
        if may_be_broken && name.contains(['\n', '\r']) { open_quote() } else { Ok(()) }
    }
}

fn open_quote<T>() -> Parsed<T> {
    fault(format!("{OPEN_QUOTE} on its line"))
}
