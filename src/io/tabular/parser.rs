//! The loop over a table's lines, for the parser of any shape.

use std::path::Path;

use super::dialect::{LineKind, RowReader};
use crate::error::{Error, Result};
use crate::io::blocks::{self, Blocks};
use crate::io::collector::TASK;
use crate::io::fault::{Fault, Parsed};
use crate::io::fields::OPEN_QUOTE;
use crate::job::Job;

/// A block of text, and its edges.
const MAX_BUFFER_BYTES: u64 = 6 << 20;
const BUFFER_BYTES_PER_TEXT_BYTE: u64 = 3;
/// Lines between two checks for cancellation.
const LINES_PER_CHECK: u64 = 1 << 12;

pub trait Parser {
    /// The most bytes that a line may have.
    const MAX_LINE: usize = blocks::MAX_LINE;

    /// Called for each row below the header. It is `reader.row`.
    fn take_row(&mut self, reader: &RowReader) -> Parsed;

    fn take_comment(&mut self, _reader: &RowReader, _line: &[u8]) {}

    /// Called for each block of whole lines.
    fn take_block(&mut self, lines: &mut Lines, block: &[u8]) -> Result<()> {
        lines.take_all(self, block)
    }

    /// Called once, with the share of the file that the first block was.
    fn expect_rest(&self, _share_read: f64) -> Result<()> {
        Ok(())
    }

    /// The memory that it takes.
    fn bytes(&self) -> u64;
}

pub struct Lines<'a> {
    pub job: &'a Job<'a>,
    pub path: &'a Path,
    pub reader: RowReader,
    /// The header's rows that are yet to be passed.
    pub header_rows: usize,
    /// Whether the text so far lacks its last line end.
    pub is_open_ended: bool,
}

impl Lines<'_> {
    pub fn parse<P: Parser>(&mut self, mut blocks: Blocks, parser: &mut P) -> Result<()> {
        blocks.allow_lines_of(P::MAX_LINE);
        let mut reported_bytes = 0;
        loop {
            let block = blocks.next_within_budget(self.job, self.reader.line + 1)?;
            if block.is_empty() {
                break;
            }
            self.is_open_ended = !matches!(block, [.., b'\n' | b'\r']);
            parser.take_block(self, block)?;
            let buffers = MAX_BUFFER_BYTES.min(BUFFER_BYTES_PER_TEXT_BYTE * block.len() as u64);
            self.job.budget(TASK, parser.bytes() + self.reader.row.bytes() + buffers, 0)?;
            let (read_bytes, file_bytes) = blocks.progress();
            if reported_bytes == 0 && read_bytes > 0 {
                parser.expect_rest(read_bytes as f64 / file_bytes as f64)?;
            }
            self.job.advance((read_bytes - reported_bytes) as usize)?;
            reported_bytes = read_bytes;
        }
        if self.reader.is_within_row() {
            let cause = format!("{OPEN_QUOTE}, so the file may be cut short");
            return Err(Error::parse(self.path, self.reader.row.line, cause));
        }
        Ok(())
    }

    pub fn take_all<P: Parser + ?Sized>(&mut self, parser: &mut P, text: &[u8]) -> Result<()> {
        blocks::lines_with_ends(text).try_for_each(|line| self.take(parser, line))
    }

    /// `line` comes with its end.
    #[inline]
    pub fn take<P: Parser + ?Sized>(&mut self, parser: &mut P, line: &[u8]) -> Result<()> {
        if line.len() > P::MAX_LINE && line.trim_ascii_end().len() > P::MAX_LINE {
            return Err(blocks::too_long(self.path, self.reader.line + 1, P::MAX_LINE));
        }
        if self.reader.line.is_multiple_of(LINES_PER_CHECK) {
            self.job.check()?;
        }
        let outcome = self.reader.take(line).and_then(|kind| {
            match kind {
                LineKind::Row if self.header_rows > 0 => self.header_rows -= 1,
                LineKind::Row => parser.take_row(&self.reader)?,
                LineKind::Comment => parser.take_comment(&self.reader, line),
                LineKind::Unfinished => {}
            }
            Ok(())
        });
        outcome.map_err(|fault| self.error(self.reader.row.line, fault))
    }

    pub fn error(&self, line: u64, fault: Fault) -> Error {
        match fault {
            Fault::Here(cause) => Error::parse(self.path, line, cause),
            Fault::Other(error) => error,
        }
    }
}
