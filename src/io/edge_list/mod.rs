//! Edge lists.
//!
//! Lines of two small integers, the bulk of large files, are parsed in parallel. Any other line goes
//! to the general parser, in order, and the first name that is no such integer turns every id into
//! a name.

pub mod own_table;
mod plain;
mod preamble;
mod remarks;
mod settle;
pub mod titles;

use std::borrow::Cow;
use std::path::Path;

use super::blocks::{self, Blocks, MAX_LINE};
use super::fields::{self, BLANK, Fields};
use super::interner::{Interner, NAME_BYTES};
use super::rows::intern_ids;
use super::{Format, Listing, ReadOptions, malformed};
use crate::error::{Error, Result};
use crate::graph::Spool;
use crate::job::Job;
use crate::memory;
use crate::message::Message;
use own_table::OwnTable;
use plain::plain_line;
use preamble::{Kind, Preamble, Top};
use remarks::Remarks;
pub use titles::RELATIONS;

const LINES_SAMPLED: usize = 32;
/// A quoted cell may span this many lines.
const MOST_CELL_LINES: u64 = 1000;
/// A block of text, and its edges.
const BUFFERS: u64 = 6 << 20;

pub fn read(job: &Job, mut blocks: Blocks, options: &ReadOptions, edges: Spool) -> Result<Listing> {
    let (mut reader, mut done) = (Reader::new(job, blocks.path, options, edges), 0);
    loop {
        let block = blocks.next(reader.line + 1)?;
        if block.is_empty() {
            drop(blocks);
            return reader.finish();
        }
        let buffers = BUFFERS.min(3 * block.len() as u64);
        reader.is_open_ended = !matches!(block, [.., b'\n' | b'\r']);
        reader.take_block(block)?;
        job.budget("reading the graph", reader.held_bytes() + buffers, 0)?;
        let (place, size) = blocks.progress();
        if done == 0 && place > 0 {
            reader.edges.expect((reader.edges.len() as f64 * size as f64 / place as f64) as u64)?;
        }
        job.advance((place - std::mem::replace(&mut done, place)) as usize)?;
    }
}

struct Reader<'a> {
    job: &'a Job<'a>,
    path: &'a Path,
    /// `Auto`, `Edges` or `Header`.
    format: Format,
    wanted: Option<&'a [String; 2]>,
    remarks: Remarks,
    /// A row whose quote is still open, and its first line.
    open_row: Option<(u64, String)>,
    /// The number of the last line read.
    line: u64,
    separator: u8,
    own_table: Option<OwnTable>,
    /// Known from the first block that has data.
    preamble: Option<Preamble>,
    held: Vec<(u64, Fields<'static>)>,
    /// The number of fields in the first edge, and its line.
    width: Option<(usize, u64)>,
    /// By id while `names` is `None`, else by place in `names`.
    edges: Spool,
    names: Option<Interner>,
    has_extra_fields: bool,
    /// The first few words in an untitled third column, with their lines.
    third_words: Vec<(u64, String)>,
    /// The first comment that looks like an edge from a name such as `#tag`.
    tag_line: Option<u64>,
    /// The first such comment among the edges.
    late_tag_line: Option<u64>,
    long_cell_line: Option<u64>,
    /// A title for each column, where those are known.
    titles: Option<Vec<String>>,
    /// Whether runs of tabs only line two columns up. Elsewhere an empty cell is a missing value.
    is_aligned: bool,
    /// The fewest fields in a row so far.
    least_width: usize,
    /// The latest row, if it has fewer fields than the many before it.
    short_last_line: Option<u64>,
    /// Whether the text so far lacks its last line end.
    is_open_ended: bool,
}

impl<'a> Reader<'a> {
    fn new(job: &'a Job<'a>, path: &'a Path, options: &'a ReadOptions, edges: Spool) -> Self {
        Reader {
            job,
            path,
            format: if options.format == Format::List { Format::Auto } else { options.format },
            wanted: options.columns.as_ref(),
            remarks: Remarks::default(),
            open_row: None,
            line: 0,
            separator: BLANK,
            own_table: None,
            preamble: None,
            held: Vec::new(),
            width: None,
            edges,
            names: None,
            has_extra_fields: false,
            third_words: Vec::new(),
            tag_line: None,
            late_tag_line: None,
            long_cell_line: None,
            titles: None,
            is_aligned: false,
            least_width: usize::MAX,
            short_last_line: None,
            is_open_ended: false,
        }
    }

    fn held_bytes(&self) -> u64 {
        self.edges.bytes() + self.names.as_ref().map_or(0, Interner::bytes)
    }

    fn columns(&self) -> [usize; 2] {
        self.preamble.as_ref().map_or([0, 1], |preamble| preamble.columns)
    }

    fn take_block(&mut self, mut block: &[u8]) -> Result<()> {
        let job = self.job;
        if self.preamble.is_none() {
            self.study(block)?;
        }
        while self.width.is_none() && !block.is_empty() {
            block = self.take_first_line(block)?;
        }
        let plain = self.width.filter(|_| self.names.is_none() && self.columns() == [0, 1]);
        let mut pieces: Vec<_> = blocks::pieces(block, 1 << 17)
            .into_iter()
            .map(|piece| (piece, piece, Vec::new()))
            .collect();
        if let Some((width, _)) = plain {
            job.each(pieces.iter_mut(), |(_, rest, edges)| {
                memory::reserve(edges, rest.len() / 4 + 1)?;
                while let Some((edge, after)) = plain_line(rest, self.separator, width) {
                    edges.push(edge);
                    *rest = after;
                }
                Ok(())
            })?;
        }
        for (whole, mut rest, mut edges) in pieces {
            job.check()?;
            if self.open_row.is_some() {
                (rest, edges) = (whole, Vec::new());
            }
            self.line += edges.len() as u64;
            self.short_last_line.take_if(|_| !edges.is_empty());
            if let Some(names) = &mut self.names {
                intern_ids(names, &mut edges)?;
            }
            self.edges.extend(&edges)?;
            while !rest.is_empty() {
                rest = self.take_first_line(rest)?;
            }
        }
        Ok(())
    }

    /// Learns the separator and the preamble from the first data lines.
    fn study(&mut self, block: &[u8]) -> Result<()> {
        let data = blocks::lines(block).filter(|line| fields::has_data(line)).take(LINES_SAMPLED);
        let texts: Vec<Cow<str>> = data.map(String::from_utf8_lossy).collect();
        let texts: Vec<&str> = texts.iter().map(|text| &**text).collect();
        if texts.is_empty() {
            return Ok(());
        }
        self.own_table = OwnTable::with_header(texts[0]).filter(|_| self.format != Format::Edges);
        self.separator =
            self.own_table.map_or_else(|| fields::separator(&texts), |table| table.separator);
        let cells = |text: &str| text.split('\t').filter(|cell| !cell.trim().is_empty()).count();
        self.is_aligned = self.separator == b'\t' && texts.iter().all(|text| cells(text) <= 2);
        let above = || blocks::lines(block).take_while(|line| !fields::has_data(line));
        let remark =
            above().filter_map(|line| str::from_utf8(line.strip_prefix(b"#")?).ok()).last();
        let is_table = self.separator != BLANK || self.wanted.is_some();
        let top = Top {
            rows: texts.iter().map_while(|text| self.split_at_top(text).ok()).collect(),
            is_quoted: texts.iter().skip(1).all(|text| text.starts_with('"')),
            remark: remark.filter(|_| is_table).and_then(|text| self.split(text).ok()),
        };
        let preamble = match (self.wanted, self.own_table) {
            (Some(wanted), _) => Preamble::with_columns(&top, wanted, self.format),
            (None, Some(table)) => Ok(table.preamble()),
            (None, None) => Preamble::find(&top, self.format),
        };
        let first_line = self.line + 1 + above().count() as u64;
        let preamble = preamble.map_err(|cause| malformed(self.path, first_line, cause))?;
        if matches!(preamble.kind, Kind::Names { .. } | Kind::Titles) {
            let titles = preamble
                .lines
                .checked_sub(1)
                .map_or(top.remark.as_ref(), |line| top.rows.get(line));
            // R's row numbers have no title.
            let below = &top.rows[preamble.lines.saturating_sub(1)..];
            let is_shifted = !preamble.columns.contains(&0)
                && titles::has_untitled_row_numbers(below, top.is_quoted) != Ok(false);
            let titles = titles.into_iter().flatten().map(|title| title.to_string());
            self.titles = Some(is_shifted.then(String::new).into_iter().chain(titles).collect());
        }
        self.preamble = Some(preamble);
        Ok(())
    }

    fn split<'t>(&self, text: &'t str) -> Result<Fields<'t>, &'static str> {
        let mut fields = fields::split(text, self.separator)?;
        if self.is_aligned {
            fields.retain(|field| !field.is_empty());
        }
        Ok(fields)
    }

    /// A header `n m` may be set apart by a space where the edges are not.
    fn split_at_top<'t>(&self, text: &'t str) -> Result<Fields<'t>> {
        let fields = self.split(text).map_err(|cause| self.error(cause))?;
        let are_sizes =
            |sizes: &Fields| fields.len() == 1 && sizes.iter().all(|size| fields::is_integer(size));
        Ok(fields::split(text, BLANK).ok().filter(are_sizes).unwrap_or(fields))
    }

    fn error(&self, cause: impl Into<Message>) -> Error {
        malformed(self.path, self.line, cause)
    }

    /// Returns the rest of the text.
    fn take_first_line<'t>(&mut self, text: &'t [u8]) -> Result<&'t [u8]> {
        let (line, rest) = blocks::split_line(text);
        self.line += 1;
        if line.len() > MAX_LINE {
            return Err(blocks::too_long(self.path, self.line, MAX_LINE));
        }
        match self.own_table.filter(|_| !self.held.is_empty()) {
            Some(table) => self.take_own_line(table, &text[..text.len() - rest.len()])?,
            None => self.take_line(line)?,
        }
        Ok(rest)
    }

    /// A line below the header of one of our tables. It comes with its end, which may be part of a name.
    fn take_own_line(&mut self, table: OwnTable, line: &[u8]) -> Result<()> {
        let Some(text) = str::from_utf8(line).ok().filter(|text| !text.contains('\0')) else {
            return Err(self.error(fields::NOT_UTF8));
        };
        let (first, row) = match self.open_row.take() {
            Some((first, start)) => (first, Cow::from(start + text)),
            None => (self.line, Cow::from(text)),
        };
        match table.row(&row) {
            Ok(Some(cells)) => self.take_edge(&cells),
            Ok(None) if first == self.line => self.take_line(blocks::split_line(line).0),
            Err(_) if self.line - first < MOST_CELL_LINES && row.len() <= MAX_LINE => {
                self.open_row = Some((first, row.to_string()));
                Ok(())
            }
            _ => Err(malformed(self.path, first, format!("{} on its line", fields::OPEN_QUOTE))),
        }
    }

    fn take_line(&mut self, line: &[u8]) -> Result<()> {
        if self.open_row.is_some() {
            return self.continue_row(line);
        }
        if !fields::has_data(line) {
            if self.width.is_none() {
                self.remarks.take(self.line, line);
            }
            if matches!(line, [b'#' | b'%', next, ..] if next.is_ascii_alphanumeric() || *next > 127)
            {
                self.tag_line.get_or_insert(self.line);
                if self.separator != BLANK
                    && line.contains(&self.separator)
                    && (self.width.is_some() || !self.held.is_empty())
                {
                    self.late_tag_line.get_or_insert(self.line);
                }
            }
            return Ok(());
        }
        if line.contains(&0) {
            return Err(self.error(fields::NOT_UTF8));
        }
        // Only the names have to be UTF-8.
        let text = &*String::from_utf8_lossy(line);
        if self.preamble.as_ref().is_some_and(|preamble| self.held.len() < preamble.lines) {
            let fields =
                self.split_at_top(text)?.into_iter().map(|field| Cow::Owned(field.into_owned()));
            self.held.push((self.line, fields.collect()));
            return Ok(());
        }
        match self.split(text) {
            Ok(fields) => self.take_edge(&fields),
            Err(cause) if self.separator == BLANK => Err(self.error(cause)),
            Err(_) => {
                self.open_row = Some((self.line, text.into()));
                Ok(())
            }
        }
    }

    /// A cell that is not a name may hold line ends. Each becomes a NUL, which no name has.
    fn continue_row(&mut self, line: &[u8]) -> Result<()> {
        let (first, mut row) = self.open_row.take().expect("a row is open");
        row.extend(["\0", &String::from_utf8_lossy(line)]);
        let fields = line.contains(&b'"').then(|| self.split(&row).ok()).flatten();
        let is_name_broken = |fields: &Fields| {
            self.columns()
                .iter()
                .any(|&column| fields.get(column).is_some_and(|name| name.contains('\0')))
        };
        match fields {
            Some(fields) if !is_name_broken(&fields) => {
                self.long_cell_line.get_or_insert(first);
                self.take_edge(&fields)
            }
            None if self.line - first < MOST_CELL_LINES && row.len() <= MAX_LINE => {
                self.open_row = Some((first, row));
                Ok(())
            }
            _ => Err(malformed(self.path, first, format!("{} on its line", fields::OPEN_QUOTE))),
        }
    }

    fn take_edge(&mut self, fields: &Fields) -> Result<()> {
        if let Some(titles) = &self.titles {
            // Files that were joined repeat their header.
            if self.held.last().is_some_and(|(_, header)| header == fields) {
                return Ok(());
            }
            if fields
                .iter()
                .skip(titles.len())
                .any(|cell| !cell.is_empty() && !fields::is_number(cell))
            {
                let (found, titled) = (fields.len(), titles.len());
                return Err(self.error(format!("the line has {found} fields under {titled} titles; a name with the separator in it needs quotes")));
            }
        }
        let name = |column: usize| fields.get(column).filter(|name| !name.is_empty());
        let [Some(source), Some(target)] = self.columns().map(name) else {
            let start: String =
                fields.join(&char::from(self.separator).to_string()).chars().take(40).collect();
            return Err(
                self.error(format!("an edge needs two node names, but the line is `{start}`"))
            );
        };
        let was_not_utf8 = |name: &str| name.contains(char::REPLACEMENT_CHARACTER);
        // The lines of our own tables have been checked already.
        if self.own_table.is_none() && (was_not_utf8(source) || was_not_utf8(target)) {
            return Err(self.error(fields::NOT_UTF8));
        }
        let is_short = fields.len() < self.least_width && self.edges.len() >= 10;
        (self.short_last_line, self.least_width) =
            (is_short.then_some(self.line), self.least_width.min(fields.len()));
        let (width, first_line) = *self.width.get_or_insert((fields.len(), self.line));
        // Between spaces, more fields may be a name with a space in it, or an adjacency list.
        let differs_by_weight = width.max(fields.len()) == 3
            && fields.get(2).is_none_or(|weight| weight.parse::<f64>().is_ok());
        if self.separator == BLANK && fields.len() != width && !differs_by_weight {
            return Err(self.error(format!(
                "the line has {} fields, but line {first_line} has {width}; names with spaces need quotes, tabs or commas",
                fields.len()
            )));
        }
        self.has_extra_fields |= fields.len() > 2;
        if let Some(third) = fields.get(2)
            && self.held.is_empty()
            && self.third_words.len() < LINES_SAMPLED
            && third.parse::<f64>().is_err()
        {
            self.third_words.push((self.line, third.to_string()));
        }
        let id = |name: &str| u32::try_from(fields::plain_integer(name)?).ok();
        let edge = match (&self.names, id(source), id(target)) {
            (None, Some(source), Some(target)) => [source, target],
            _ => {
                let names = self.named()?;
                [names.intern(source)?, names.intern(target)?]
            }
        };
        self.edges.extend(&[edge])
    }

    /// The names, into which the ids so far are turned at the first call.
    fn named(&mut self) -> Result<&mut Interner> {
        if self.names.is_none() {
            let mut names = Interner::default();
            let (job, held) = (self.job, self.edges.bytes());
            self.edges.update(|edges| {
                edges.chunks_mut(1 << 13).try_for_each(|edges| {
                    job.check()?;
                    job.budget("reading the graph", held + (NAME_BYTES * names.len()) as u64, 0)?;
                    intern_ids(&mut names, edges)
                })
            })?;
            self.names = Some(names);
        }
        Ok(self.names.get_or_insert_default())
    }
}
