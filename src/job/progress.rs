//! Telling the caller how far a job has come: on the caller's own thread, and not too often.

use std::ffi::CStr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use super::lock;
use crate::context::Progress;

/// Often enough for a smooth bar and a prompt Ctrl-C, and seldom enough to cost nothing.
pub const REPORT_INTERVAL: Duration = Duration::from_millis(20);

type Callback = dyn Fn(Progress) -> bool + Send + Sync;

pub struct Reporter<'a> {
    callback: &'a Callback,
    caller: ThreadId,
    phase: Mutex<Phase>,
    done: AtomicU64,
    /// Whether the callback has said to stop.
    is_stopped: AtomicBool,
}

struct Phase {
    name: &'static CStr,
    total: u64,
    last_report: Option<Instant>,
}

/// Goes back to a phase when it is dropped.
#[must_use]
pub struct PhaseAside<'a>(pub(super) Option<(&'a Reporter<'a>, Progress)>);

impl Drop for PhaseAside<'_> {
    fn drop(&mut self) {
        if let Some((reporter, progress)) = self.0 {
            reporter.start_phase(progress.phase, progress.total);
            reporter.add(progress.done);
        }
    }
}

impl<'a> Reporter<'a> {
    pub fn new(callback: &'a Callback) -> Self {
        Reporter {
            callback,
            caller: thread::current().id(),
            phase: Mutex::new(Phase { name: c"starting", total: 0, last_report: None }),
            done: AtomicU64::new(0),
            is_stopped: AtomicBool::new(false),
        }
    }

    pub fn start_phase(&self, name: &'static CStr, total: u64) {
        *lock(&self.phase) = Phase { name, total, last_report: None };
        self.done.store(0, Relaxed);
    }

    /// The current phase, and how far it has come.
    pub fn progress(&self) -> Progress {
        let phase = lock(&self.phase);
        Progress { phase: phase.name, done: self.done.load(Relaxed), total: phase.total }
    }

    pub fn add(&self, units: u64) {
        self.done.fetch_add(units, Relaxed);
    }

    /// Runs the callback if it is due and this is the caller's thread. Returns whether to go on.
    pub fn report(&self) -> bool {
        if thread::current().id() == self.caller {
            let mut phase = lock(&self.phase);
            if phase.last_report.is_none_or(|last| last.elapsed() >= REPORT_INTERVAL) {
                phase.last_report = Some(Instant::now());
                let done = self.done.load(Relaxed);
                if !(self.callback)(Progress { phase: phase.name, done, total: phase.total }) {
                    self.is_stopped.store(true, Relaxed);
                }
            }
        }
        !self.is_stopped.load(Relaxed)
    }
}
