//! A file's text, in blocks of whole lines.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use super::containers::kind::Container;
use super::unpack;
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;
use crate::memory;
use crate::trust::Trust;

/// The longest line, unless a reader allows more. It keeps a file without line ends from filling memory.
pub const MAX_LINE: usize = 1 << 20;
/// Bytes that are read at a time: any line fits, wherever it starts.
pub const BLOCK: usize = 2 * MAX_LINE;

/// The file as UTF-8, unpacked if it is compressed.
pub fn open(trust: Trust, path: &Path) -> Result<Box<dyn Read + '_>> {
    Blocks::open(trust, path).map(|blocks| blocks.text)
}

pub struct Blocks<'a> {
    pub path: &'a Path,
    text: Box<dyn Read + 'a>,
    /// A second handle, which shares the reader's place in the file.
    file: Option<File>,
    buffer: Vec<u8>,
    /// The bytes at the buffer's start that the last call gave out.
    given: usize,
    /// The buffer grows beyond `BLOCK` for a line up to this long.
    longest_line: usize,
}

impl<'a> Blocks<'a> {
    /// A trusted `-` is standard input.
    pub fn open(trust: Trust, path: &'a Path) -> Result<Self> {
        let file = (!trust.is_standard_stream(path)).then(|| trust.open(path)).transpose()?;
        let bytes: Box<dyn Read> = match &file {
            Some(file) => Box::new(file.try_clone().map_err(Error::io(path))?),
            None => Box::new(io::stdin()),
        };
        Blocks::over(path, bytes, file)
    }

    /// `path` only names these bytes in messages. `file` is where they come from, for `progress`.
    pub fn over(path: &'a Path, bytes: Box<dyn Read + 'a>, file: Option<File>) -> Result<Self> {
        memory::check_headroom(memory::HEADROOM)?;
        Ok(Blocks::new(path, unpack::text(path, bytes)?, file))
    }

    /// For text that was made in memory, so that no start can pass for a compressed file's.
    pub fn over_text(path: &'a Path, text: &'a [u8]) -> Self {
        Blocks::new(path, Box::new(text), None)
    }

    fn new(path: &'a Path, text: Box<dyn Read + 'a>, file: Option<File>) -> Self {
        Blocks { path, text, file, buffer: Vec::new(), given: 0, longest_line: MAX_LINE }
    }

    /// Where the bytes come from, before any unpacking.
    pub fn file(&self) -> Option<&File> {
        self.file.as_ref()
    }

    /// The bytes that have been read, and the file's size, both before unpacking. Zeros for a pipe.
    pub fn progress(&self) -> (u64, u64) {
        let measure =
            |mut file: &File| Some((file.stream_position().ok()?, file.metadata().ok()?.len()));
        self.file.as_ref().and_then(measure).unwrap_or_default()
    }

    pub fn allow_lines_of(&mut self, bytes: usize) {
        self.longest_line = bytes;
    }

    /// Drops what was given, and reads on. Returns whether more may follow. `line` is the number of
    /// the first line that is left, for messages.
    fn fill(&mut self, line: u64, size: usize) -> Result<bool> {
        self.buffer.drain(..std::mem::take(&mut self.given));
        let room = size.saturating_sub(self.buffer.len());
        memory::reserve(&mut self.buffer, room)?;
        let read = self.text.by_ref().take(room as u64).read_to_end(&mut self.buffer);
        let here = |cause: &str| Error::parse(self.path, line + count_lines(&self.buffer), cause);
        read.map(|read| read == room).map_err(|source| match source.kind() {
            io::ErrorKind::UnexpectedEof => here("the compressed file is cut short"),
            io::ErrorKind::FileTooLarge => here(&source.to_string()).with_kind(ErrorKind::Limit),
            _ if unpack::lacked_memory(&source) => Error::memory(format!(
                "out of memory: the system refused the window that unpacking {} needs",
                self.path.display()
            )),
            _ => Error::io(self.path)(source),
        })
    }

    /// The start of the text, which `next` will still give.
    pub fn peek(&mut self) -> Result<&[u8]> {
        self.fill(1, BLOCK).map(|_| &self.buffer[..])
    }

    /// What `next` or `next_bytes` gave last.
    pub fn latest(&self) -> &[u8] {
        &self.buffer[..self.given]
    }

    /// As `next`, but the block may end within a line.
    pub fn next_bytes(&mut self, line: u64) -> Result<&[u8]> {
        self.fill(line, BLOCK)?;
        self.given = self.buffer.len();
        Ok(&self.buffer)
    }

    /// The next block, empty at the end. `line` is the number of its first line, for messages.
    pub fn next(&mut self, line: u64) -> Result<&[u8]> {
        self.next_if_affordable(line, |_| Ok(()))
    }

    /// As `next`, for a reader that allows long lines. The job holds the room that they take.
    pub fn next_within_budget(&mut self, job: &Job, line: u64) -> Result<&[u8]> {
        self.next_if_affordable(line, |more_bytes| job.take("reading a long line", more_bytes))
    }

    /// `afford` is asked before the buffer grows beyond `BLOCK`.
    fn next_if_affordable(
        &mut self,
        line: u64,
        afford: impl Fn(u64) -> Result<()>,
    ) -> Result<&[u8]> {
        if line == 1
            && self.given == 0
            && let Some(container) = Container::by_start(self.peek()?)
        {
            let cause =
                format!("this is {}, but a text file is needed here", container.description());
            return Err(Error::corrupt(self.path, cause));
        }
        let mut size = BLOCK;
        while self.fill(line, size)? {
            // A final `\r` may be half of a line end.
            let whole = self.buffer.strip_suffix(b"\r").unwrap_or(&self.buffer);
            if let Some(end) = memchr::memrchr2(b'\n', b'\r', whole) {
                self.given = end + 1;
                return Ok(self.latest());
            }
            if whole.len() > self.longest_line {
                return Err(too_long(self.path, line, self.longest_line));
            }
            size = (2 * self.buffer.len()).min(self.longest_line + BLOCK);
            afford(size.saturating_sub(self.buffer.capacity()) as u64)?;
        }
        self.given = self.buffer.len();
        Ok(self.latest())
    }
}

pub fn too_long(path: &Path, line: u64, limit: usize) -> Error {
    Error::parse(path, line, format!("the line is longer than the limit of {limit} bytes"))
}

/// The first line, without its end, and the rest.
#[inline]
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    match memchr::memchr2(b'\n', b'\r', text) {
        Some(end) if text[end..].starts_with(b"\r\n") => (&text[..end], &text[end + 2..]),
        Some(end) => (&text[..end], &text[end + 1..]),
        None => (text, &[]),
    }
}

pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) = split_line(text);
        text = rest;
        Some(line)
    })
}

/// As `lines`, for where a line end may be part of a name.
pub fn lines_with_ends(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = text.len() - split_line(text).1.len();
        text.split_off(..length).filter(|line| !line.is_empty())
    })
}

/// The line feeds. A `\r` alone is not counted.
#[inline]
pub fn count_lines(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte == b'\n').count() as u64
}

/// Whole lines, about `size` bytes at a time.
pub fn pieces(mut text: &[u8], size: usize) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let rest = split_line(&text[size.min(text.len())..]).1;
        pieces.push(&text[..text.len() - rest.len()]);
        text = rest;
    }
    pieces
}
