//! Splitting a line into cells, with the `csv` crate's parser.
//!
//! It is given a cell at a time, so that spaces around a cell can go while those within quotes stay.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use super::numbers::{is_id, is_number};
use super::row::Row;
use crate::error::Result;
use crate::memory;

/// The separator that stands for any run of spaces and tabs.
pub const BLANK: u8 = b' ';
/// An earlier one wins a tie, since a later one is likelier to be part of a name.
pub const SEPARATORS: [u8; 4] = [b'\t', b';', b',', BLANK];

/// What a spreadsheet writes for a formula that failed. These start like comments, but are data.
const SPREADSHEET_ERRORS: [&[u8]; 6] =
    [b"#N/A", b"#REF!", b"#VALUE!", b"#DIV/0!", b"#NAME?", b"#NUM!"];
/// The first cells name an edge's ends, and a name may start like a comment.
const NAME_CELLS: usize = 2;
/// No UTF-8 has this byte, so the parser finds no end of a line: its caller has done that.
const NO_LINE_END: Terminator = Terminator::Any(0xff);

pub const NOT_UTF8: &str = "this is not UTF-8 text; save the file as UTF-8";
pub const OPEN_QUOTE: &str = "a quote is not closed";

/// Whether the line is neither a comment nor a row of empty cells.
pub fn has_data(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    // The last form is a comment that a spreadsheet has put in quotes.
    let starts_like_comment =
        matches!(line, [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'"', b'#', b' ', ..]);
    if starts_like_comment {
        return SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error));
    }
    let is_filler = |byte: &u8| b",; \t\"".contains(byte);
    !line.iter().all(is_filler)
}

/// Each of its methods fills a row, and returns false if a quote is still open at the line's end.
#[derive(Default)]
pub struct Splitter {
    /// For each of `SEPARATORS`, once it is needed: a parser takes microseconds to build.
    parsers: [Option<Box<Reader>>; SEPARATORS.len()],
    unquoted: Vec<u8>,
}

impl Splitter {
    /// The cells as in CSV, without their quotes.
    pub fn cells(&mut self, line: &str, separator: u8, row: &mut Row) -> Result<bool> {
        row.clear();
        if separator != BLANK {
            return self.parse(line, separator, row);
        }
        if !line.contains('"') {
            line.split_ascii_whitespace().try_for_each(|word| row.push(word))?;
            return Ok(true);
        }
        let is_closed = self.parse(&with_spaces_for_tabs(line)?, BLANK, row)?;
        row.drop_empty_cells();
        Ok(is_closed)
    }

    /// As `cells`, but without what people and programs add at the end: a comment, empty cells, or
    /// NetworkX's dictionary.
    pub fn data(&mut self, line: &str, separator: u8, row: &mut Row) -> Result<bool> {
        // Among lines with tabs, two ids may have a space between them.
        let is_blank = separator == BLANK || (separator == b'\t' && has_ids_but_no_tab(line));
        let is_closed = match is_blank {
            true => self.cells(without_attributes(line), BLANK, row)?,
            false => self.cells(line, separator, row)?,
        };
        row.shorten_cells(without_padding);
        let starts_comment = |cell: &str| match is_blank {
            true => cell.starts_with(['#', '%']),
            false => separator == b'\t' && (cell.starts_with("# ") || cell.starts_with("% ")),
        };
        if let Some(column) = (NAME_CELLS..row.len()).find(|&at| starts_comment(row.cell(at))) {
            row.truncate(column);
        }
        row.drop_empty_cells_at_end();
        Ok(is_closed)
    }

    fn parse(&mut self, line: &str, separator: u8, row: &mut Row) -> Result<bool> {
        let place = SEPARATORS.iter().position(|&known| known == separator).unwrap_or_default();
        let parser = self.parsers[place].get_or_insert_with(|| {
            Box::new(ReaderBuilder::new().delimiter(separator).terminator(NO_LINE_END).build())
        });
        let unquoted = memory::scratch(&mut self.unquoted, line.len() + 1)?;
        let is_padding = |letter: char| letter.is_whitespace() && letter != char::from(separator);
        let mut rest = line;
        loop {
            rest = rest.trim_start_matches(is_padding);
            if rest.is_empty() {
                return row.push("").map(|()| true);
            }
            let (outcome, read, written) = parser.read_field(rest.as_bytes(), unquoted);
            let is_last = !matches!(outcome, ReadFieldResult::Field { .. });
            // A separator ends the last cell too, unless it falls within quotes.
            if is_last && parser.read_field(&[separator], &mut [0]).0 == ReadFieldResult::InputEmpty
            {
                parser.reset();
                return Ok(false);
            }
            let as_written = &rest[..read - usize::from(!is_last)];
            let padding = as_written.len() - as_written.trim_end().len();
            row.push(str::from_utf8(&unquoted[..written - padding]).unwrap_or_default())?;
            if is_last {
                return Ok(true);
            }
            rest = &rest[read..];
        }
    }
}

/// The parser has one separator. Tabs within quotes stay.
fn with_spaces_for_tabs(line: &str) -> Result<String> {
    let mut text = String::new();
    memory::reserve_text(&mut text, line.len())?;
    let mut is_quoted = false;
    for letter in line.chars() {
        is_quoted ^= letter == '"';
        text.push(if letter == '\t' && !is_quoted { ' ' } else { letter });
    }
    Ok(text)
}

fn has_ids_but_no_tab(line: &str) -> bool {
    if line.trim().contains('\t') {
        return false;
    }
    let mut words = line.split_ascii_whitespace();
    words.next().is_some_and(is_id) && words.next().is_some_and(is_id)
}

/// NetworkX ends each line with a dictionary, such as `{'weight': 3}`.
pub fn without_attributes(line: &str) -> &str {
    if !line.trim_end().ends_with('}') {
        return line;
    }
    line.split_once(" {").map_or(line, |(edge, _)| edge)
}

/// R pads a column of numbers to one width, and may then quote them.
#[inline]
fn without_padding(cell: &str) -> &str {
    let is_padded_number = cell.starts_with(' ')
        && cell.ends_with(|letter: char| letter.is_ascii_digit())
        && is_number(cell.trim_start());
    if is_padded_number { cell.trim_start() } else { cell }
}
