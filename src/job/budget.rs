//! A job's memory budget. Each phase states its need before it starts, and gets as many workers
//! as fit.

use std::io::{self, Read};
use std::sync::atomic::Ordering::Relaxed;

use super::Job;
use crate::context::MAX_THREADS;
use crate::error::{Error, Result};
use crate::memory;
use crate::system::address_space;
use crate::system::memory::Ceiling;

/// The bytes that are read between two looks at the budget.
const BYTES_PER_READ: usize = 1 << 20;

/// Memory that counts against a job's budget until this is dropped.
#[must_use]
pub struct Held<'a> {
    job: &'a Job<'a>,
    bytes: u64,
}

impl Held<'_> {
    /// Holds `bytes` in place of what it held. Refuses `task` unless they fit the budget.
    pub fn resize(&mut self, task: &str, bytes: u64) -> Result<()> {
        match bytes.checked_sub(self.bytes) {
            Some(more) => self.job.take(task, more)?,
            None => self.job.release(self.bytes - bytes),
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.job.release(self.bytes);
    }
}

impl Job<'_> {
    /// Sets memory aside for the rest of the call, or until `release`.
    pub fn hold(&self, bytes: u64) {
        self.held.fetch_add(bytes, Relaxed);
    }

    pub fn release(&self, bytes: u64) {
        self.held.fetch_sub(bytes, Relaxed);
    }

    /// Sets memory aside for a part of the call.
    pub fn holding(&self, bytes: u64) -> Held<'_> {
        self.hold(bytes);
        Held { job: self, bytes }
    }

    pub fn held(&self) -> u64 {
        self.held.load(Relaxed)
    }

    /// The memory that is left for a buffer, once the caller has taken `held` bytes. Without a
    /// budget it is half of what is left, so that other programs keep some. Nor is it more than half
    /// of any limited address space.
    pub fn spare(&self, held: u64) -> u64 {
        let (allowed, _) = self.allowed();
        let left = allowed.saturating_sub(held + self.held());
        let share = if self.context.memory_budget.is_some() { left } else { left / 2 };
        share.min(address_space::left().map_or(u64::MAX, |left| left / 2))
    }

    /// Refuses `task` unless `shared` bytes and one worker's `per_worker` fit the budget.
    /// Returns the most workers that do.
    pub fn budget(&self, task: &str, shared: u64, per_worker: u64) -> Result<usize> {
        let shared = shared.saturating_add(self.held());
        let needed = shared.saturating_add(per_worker);
        let (allowed, limit) = self.allowed();
        if needed > allowed {
            let cause = format!(
                "{task} needs {}, but {limit} {}",
                memory::at_least(needed),
                memory::readable(allowed)
            );
            return Err(Error::memory(cause).with_sizes(needed, allowed));
        }
        let workers = (allowed - shared) / per_worker.max(1);
        Ok(workers.min(MAX_THREADS as u64) as usize)
    }

    /// As `hold`, but refuses `task` unless the bytes fit the budget.
    pub fn take(&self, task: &str, bytes: u64) -> Result<()> {
        self.budget(task, bytes, 0)?;
        self.hold(bytes);
        Ok(())
    }

    /// Adds all of `source` to `bytes` within the budget, and holds what it adds. The inner error is
    /// the source's own.
    pub fn read_to_end(
        &self,
        task: &str,
        mut source: impl Read,
        bytes: &mut Vec<u8>,
    ) -> Result<io::Result<()>> {
        loop {
            self.check()?;
            memory::reserve(bytes, BYTES_PER_READ)?;
            match source.by_ref().take(BYTES_PER_READ as u64).read_to_end(bytes) {
                Ok(0) => return Ok(Ok(())),
                Ok(count) => self.take(task, count as u64)?,
                Err(error) => return Ok(Err(error)),
            }
        }
    }

    /// Before allocations that cannot fail cleanly: fails unless the system would give `bytes`, and
    /// keeps threads that start later from taking their room.
    pub fn make_sure_of(&self, bytes: u64) -> Result<()> {
        memory::check_headroom(bytes as usize + memory::HEADROOM)?;
        self.counted_on.fetch_max(bytes, Relaxed);
        Ok(())
    }

    /// The budget in bytes, and what a refusal says before that figure.
    fn allowed(&self) -> (u64, &'static str) {
        if let Some(budget) = self.context.memory_budget {
            return (budget, "the memory budget is");
        }
        match Ceiling::current() {
            Ceiling::Machine(bytes) => (bytes, "this machine has"),
            Ceiling::Container(bytes) => (bytes, "the container's memory limit (cgroup) is"),
        }
    }
}
