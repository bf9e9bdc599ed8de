//! A container's bytes, which are read in any order and by any thread.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;

/// Nothing is mapped, so a file that is cut while it is read gives an error.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    File { file: &'a File, len: u64 },
    Memory(&'a [u8]),
}

impl<'a> Source<'a> {
    /// `None` for a pipe or a device.
    pub fn of_file(file: &'a File) -> Option<Source<'a>> {
        let metadata = file.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some(Source::File { file, len: metadata.len() })
    }

    pub fn len(self) -> u64 {
        match self {
            Source::File { len, .. } => len,
            Source::Memory(bytes) => bytes.len() as u64,
        }
    }

    pub fn reader_at(self, position: u64) -> BufReader<SourceReader<'a>> {
        BufReader::new(SourceReader { source: self, position })
    }

    pub fn read_exact_at(self, buffer: &mut [u8], position: u64) -> io::Result<()> {
        SourceReader { source: self, position }.read_exact(buffer)
    }
}

/// It has a position of its own.
pub(crate) struct SourceReader<'a> {
    source: Source<'a>,
    position: u64,
}

impl Read for SourceReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.source.len() {
            return Ok(0);
        }
        let count = match self.source {
            Source::File { file, .. } => file.read_at(buffer, self.position)?,
            Source::Memory(bytes) => (&bytes[self.position as usize..]).read(buffer)?,
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for SourceReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(step) => self.source.len().checked_add_signed(step),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
