//! Cells written out as CSV, for the reader of text tables. So a sheet or an array of strings follows
//! the same rules as the text that it would be saved as, and a line's number is its row's.

use super::expansion::{Expansion, Unpacked};
use super::input::Input;
use crate::error::Result;
use crate::graph::Spool;
use crate::io::blocks::Blocks;
use crate::io::format::{Format, ReadOptions};
use crate::io::listing::Listing;
use crate::io::tabular;

/// The text grows by this much between two checks.
const BYTES_PER_CHECK: usize = 1 << 16;
/// Two quotes and a separator.
const BYTES_AROUND_CELL: usize = 3;

pub struct CsvText<'a> {
    input: Input<'a>,
    text: Unpacked<'a>,
    /// The text may grow to this length without another check.
    checked_length: usize,
    expansion: Expansion<'a>,
}

impl<'a> CsvText<'a> {
    /// `file_bytes` is the size of the file that the cells come from.
    pub fn new(input: Input<'a>, file_bytes: u64) -> Self {
        let expansion = Expansion::new(input.path, file_bytes);
        CsvText { input, text: Unpacked::new(input.job), checked_length: 0, expansion }
    }

    pub fn add_cell(&mut self, cell: &str) -> Result<()> {
        let cell = cell.trim_ascii();
        // Quotes within it are doubled.
        self.make_room(2 * cell.len() + BYTES_AROUND_CELL)?;
        let text = &mut self.text.bytes;
        // Any other character might pass for a separator or start a comment.
        let is_plain =
            cell.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
        if is_plain {
            text.extend(cell.as_bytes());
        } else {
            text.push(b'"');
            for byte in cell.bytes() {
                match byte {
                    b'"' => text.extend(b"\"\""),
                    b'\n' | b'\r' => text.push(b' '),
                    _ => text.push(byte),
                }
            }
            text.push(b'"');
        }
        text.push(b',');
        Ok(())
    }

    /// A row without cells is a blank line.
    pub fn end_row(&mut self) -> Result<()> {
        self.make_room(1)?;
        self.text.bytes.pop_if(|last| *last == b',');
        self.text.bytes.push(b'\n');
        Ok(())
    }

    fn make_room(&mut self, more: usize) -> Result<()> {
        if self.text.bytes.len() + more > self.checked_length {
            let more = more.max(BYTES_PER_CHECK);
            self.checked_length = self.text.bytes.len() + more;
            self.expansion.check(self.checked_length as u64)?;
            self.text.reserve(more)?;
        }
        Ok(())
    }

    /// Adds the table's edges to the empty `edges`. `usual_format` holds unless the caller chose a
    /// format of tables.
    pub fn read(self, usual_format: Format, edges: Spool) -> Result<Listing> {
        let Input { job, path, options } = self.input;
        let format = match options.format {
            Format::Auto | Format::List | Format::Structured(_) => usual_format,
            chosen => chosen,
        };
        let options = ReadOptions { format, ..options.clone() };
        tabular::read(job, Blocks::over_text(path, &self.text.bytes), &options, edges)
    }
}
