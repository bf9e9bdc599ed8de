//! Unpacking the parts of a file, within the limit on expansion and the job's budget.

use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::{Error, ErrorKind, Result};
use crate::io::unpack;
use crate::job::{Held, Job};
use crate::memory;

const TASK: &str = "unpacking the file";
/// The bytes that are unpacked between two checks.
const BYTES_PER_CHECK: usize = 1 << 18;

/// Adds up what a file has been unpacked to, on any thread.
pub struct Expansion<'a> {
    path: &'a Path,
    packed: u64,
    unpacked: AtomicU64,
}

impl<'a> Expansion<'a> {
    /// `packed` is the size of the whole file. One part alone may well be past the limit, as are the
    /// ones of a sparse matrix.
    pub fn new(path: &'a Path, packed: u64) -> Self {
        Expansion { path, packed, unpacked: AtomicU64::new(0) }
    }

    /// Fails if `more` bytes would be too many.
    pub fn check(&self, more: u64) -> Result<()> {
        let unpacked = self.unpacked.load(Relaxed).saturating_add(more);
        unpack::check_expansion(self.packed, unpacked, "save it without compression")
            .map_err(|cause| Error::corrupt(self.path, cause).with_kind(ErrorKind::Limit))
    }

    pub fn add(&self, more: u64) -> Result<()> {
        self.check(more)?;
        self.unpacked.fetch_add(more, Relaxed);
        Ok(())
    }
}

/// Bytes that count against a job's budget.
pub struct Unpacked<'a> {
    job: &'a Job<'a>,
    pub bytes: Vec<u8>,
    pub held: Held<'a>,
}

impl<'a> Unpacked<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        Unpacked { job, bytes: Vec::new(), held: job.holding(0) }
    }

    /// Makes room for `more` bytes.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        self.job.check()?;
        self.held.resize(TASK, (self.bytes.len() + more) as u64)?;
        memory::reserve(&mut self.bytes, more)
    }

    /// Appends all that `decoder` gives. The inner error is the decoder's own.
    pub fn read_all(
        &mut self,
        mut decoder: impl Read,
        expansion: &Expansion,
    ) -> Result<io::Result<()>> {
        loop {
            self.reserve(BYTES_PER_CHECK)?;
            let mut piece = decoder.by_ref().take(BYTES_PER_CHECK as u64);
            let count = match piece.read_to_end(&mut self.bytes) {
                Ok(count) => count,
                Err(error) if unpack::lacked_memory(&error) => {
                    return Err(memory::refused::<u8>(memory::HEADROOM));
                }
                Err(error) => return Ok(Err(error)),
            };
            expansion.add(count as u64)?;
            if count < BYTES_PER_CHECK {
                return self.reserve(0).map(Ok);
            }
        }
    }
}
