//! One call in progress: its threads, its progress, its cancellation and its notices.
//!
//! `budget` adds its memory, and `parallel` its loops.

mod budget;
mod parallel;
mod pool;
mod progress;
#[cfg(test)]
mod tests;

use std::ffi::CStr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use crate::context::{Context, MAX_THREADS};
use crate::error::{Error, Result};
use crate::notice::Notice;
pub use budget::Held;
pub use parallel::{Summable, pieces};
use pool::{POOL_SIZES, Pool};
use progress::Reporter;

pub struct Job<'a> {
    pub context: &'a Context,
    /// The job that this is one task of.
    outer: Option<&'a Job<'a>>,
    threads: OnceLock<usize>,
    /// By size. Each is started by the first loop that has work for it.
    pools: [OnceLock<Option<Pool>>; POOL_SIZES.len()],
    /// `None` where nobody reads the progress.
    reporter: Option<Reporter<'a>>,
    /// Set while a parallel loop winds down after one of its workers failed.
    is_failing: AtomicBool,
    /// Bytes that stay in use to the end of the call. `budget` adds them to every need.
    held: AtomicU64,
    /// Address space that the work counts on, so that threads must leave it.
    counted_on: AtomicU64,
    notices: Mutex<Vec<Notice>>,
}

impl<'a> Job<'a> {
    pub fn new(context: &'a Context) -> Self {
        Job {
            context,
            outer: None,
            threads: OnceLock::new(),
            pools: Default::default(),
            reporter: context.on_progress.as_deref().map(Reporter::new),
            is_failing: AtomicBool::new(false),
            held: AtomicU64::new(context.memory_in_use),
            counted_on: AtomicU64::new(0),
            notices: Mutex::default(),
        }
    }

    /// A job for one of this job's tasks: on one thread, stopped with it, and with no progress of
    /// its own.
    pub fn inner(&'a self) -> Job<'a> {
        Job {
            context: self.context,
            outer: Some(self),
            threads: OnceLock::from(1),
            pools: Default::default(),
            reporter: None,
            is_failing: AtomicBool::new(false),
            held: AtomicU64::new(0),
            counted_on: AtomicU64::new(0),
            notices: Mutex::default(),
        }
    }

    /// Whether anyone reads the progress.
    pub fn is_watched(&self) -> bool {
        self.reporter.is_some()
    }

    pub fn threads(&self) -> usize {
        *self.threads.get_or_init(|| {
            let threads = self.context.threads.or_else(|| thread::available_parallelism().ok());
            threads.map_or(1, |threads| threads.get().min(MAX_THREADS))
        })
    }

    /// Starts a phase of `total` units of progress, or of 0 where their number is not known.
    pub fn phase(&self, name: &'static CStr, total: usize) -> Result<()> {
        if let Some(reporter) = &self.reporter {
            reporter.start_phase(name, total as u64);
        }
        self.check()
    }

    /// Records finished units, then does as `check`.
    pub fn advance(&self, units: usize) -> Result<()> {
        if let Some(reporter) = &self.reporter {
            reporter.add(units as u64);
        }
        self.check()
    }

    /// Fails once the call is cancelled. Every long loop calls it each few milliseconds.
    #[inline]
    pub fn check(&self) -> Result<()> {
        let is_stopped = self.reporter.as_ref().is_some_and(|reporter| !reporter.report());
        if is_stopped || self.is_failing.load(Relaxed) || self.context.cancelled.load(Relaxed) {
            return Err(Error::cancelled());
        }
        self.outer.map_or(Ok(()), Job::check)
    }

    /// Records a note or a warning, once, and passes it to the caller's callback. Only the thread
    /// that made the call may do this.
    pub fn notify(&self, notice: Notice) {
        if lock(&self.notices).contains(&notice) {
            return;
        }
        if let Some(callback) = &self.context.on_notice {
            callback(&notice);
        }
        lock(&self.notices).push(notice);
    }

    pub fn notices(&self) -> Vec<Notice> {
        lock(&self.notices).clone()
    }
}

/// A panic elsewhere is reported where it happened, so poison adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
