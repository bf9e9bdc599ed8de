//! A job's parallel loops. The calling thread is always one of the workers.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};

use super::pool::{POOL_SIZES, Pool};
use super::progress::REPORT_INTERVAL;
use super::{Job, lock};
use crate::context::MAX_THREADS;
use crate::error::{ErrorKind, Result};
use crate::memory;

/// Values that one task of `map` or `sum` takes: some tens of microseconds of work.
const VALUES_PER_TASK: usize = 1 << 15;
/// `sort` sorts a piece of this length in one go: a few milliseconds without a check.
const SORTED_AT_ONCE: usize = 1 << 17;
/// No phase counts a thread's stack and small allocations. With a helper for so many bytes of the
/// budget, they stay a small part of it.
const BUDGET_PER_HELPER: u64 = 8 << 20;

impl Job<'_> {
    /// Runs `body` on every task, in parallel.
    pub fn each<T: Send>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        body: impl Fn(T) -> Result<()> + Sync,
    ) -> Result<()> {
        self.fold(MAX_THREADS, tasks, || Ok(()), |(), task| body(task)).map(drop)
    }

    /// Deals the tasks to at most `max_workers`, each with a state of its own from `init`, and
    /// returns those states: at least one. Which worker gets which task is left to chance.
    pub fn fold<T: Send, S: Send>(
        &self,
        max_workers: usize,
        tasks: impl Iterator<Item = T> + Send,
        init: impl Fn() -> Result<S> + Sync,
        body: impl Fn(&mut S, T) -> Result<()> + Sync,
    ) -> Result<Vec<S>> {
        let max_tasks = tasks.size_hint().1.unwrap_or(usize::MAX);
        let tasks = Mutex::new(tasks);
        let states = Mutex::new(Vec::new());
        self.on_workers(max_workers.min(max_tasks), &|| {
            let mut state = init()?;
            loop {
                self.check()?;
                let Some(task) = lock(&tasks).next() else { break };
                body(&mut state, task)?;
            }
            lock(&states).push(state);
            Ok(())
        })?;
        Ok(states.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// `value` of each index below `len`, in parallel, where each takes a few nanoseconds.
    pub fn map<T: bytemuck::Zeroable + Send>(
        &self,
        len: usize,
        value: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut values = memory::zeroed(len)?;
        let tasks = values.chunks_mut(VALUES_PER_TASK).zip(pieces(len, VALUES_PER_TASK));
        self.each(tasks, |(values, indices)| {
            for (slot, index) in values.iter_mut().zip(indices) {
                *slot = value(index)?;
            }
            Ok(())
        })?;
        Ok(values)
    }

    /// Splits at medians until the pieces are short, so that it runs in parallel, and can be
    /// cancelled after each linear pass.
    pub fn sort<T: Send, K: Ord>(
        &self,
        values: &mut [T],
        key: impl Fn(&T) -> K + Sync,
    ) -> Result<()> {
        let mut length = values.len().next_power_of_two();
        while length > SORTED_AT_ONCE {
            let half = length / 2;
            let long_pieces = values.chunks_mut(length).filter(|piece| piece.len() > half);
            self.each(long_pieces, |piece| {
                piece.select_nth_unstable_by_key(half, &key);
                Ok(())
            })?;
            length = half;
        }
        self.each(values.chunks_mut(length), |piece| {
            piece.sort_unstable_by_key(&key);
            Ok(())
        })
    }

    /// Adds up the workers' equally long tables.
    pub fn sum<T: Summable>(&self, mut tables: Vec<Vec<T>>) -> Result<Vec<T>> {
        let mut total = tables.pop().unwrap_or_default();
        if !tables.is_empty() {
            self.each(total.chunks_mut(VALUES_PER_TASK).enumerate(), |(task, sums)| {
                for table in &tables {
                    let terms = &table[task * VALUES_PER_TASK..];
                    sums.iter_mut().zip(terms).for_each(|(sum, &term)| sum.add(term));
                }
                Ok(())
            })?;
        }
        Ok(total)
    }

    /// Runs `work` on up to `wanted` threads. It is not generic, or it would be compiled again for
    /// each of some hundred loops.
    fn on_workers(&self, wanted: usize, work: &(dyn Fn() -> Result<()> + Sync)) -> Result<()> {
        let pool = if wanted > 1 { self.pool(wanted) } else { None };
        let Some(pool) = pool else { return work() };

        let failures = Mutex::new(Vec::new());
        let helpers = (wanted - 1).min(pool.current_num_threads());
        self.on_pool(pool, helpers, &|| {
            work().map_err(|error| lock(&failures).push(error)).is_ok()
        });
        let failures = failures.into_inner().unwrap_or_else(PoisonError::into_inner);
        // One worker's failure cancels the others, and is the cause to report.
        let cause = failures.into_iter().min_by_key(|error| error.kind() == ErrorKind::Cancelled);
        cause.map_or(Ok(()), Err)
    }

    /// Runs `work` here and on `helpers` more threads. `work` returns whether it succeeded.
    fn on_pool(&self, pool: &rayon::ThreadPool, helpers: usize, work: &(dyn Fn() -> bool + Sync)) {
        let has_failed = AtomicBool::new(false);
        let work = || {
            let guard = FailOnDrop { job: &self.is_failing, this_loop: &has_failed };
            if work() {
                std::mem::forget(guard);
            }
        };
        pool.in_place_scope(|scope| {
            // Nothing is sent: the channel closes when the last helper drops its end.
            let (busy, all_idle) = channel::<()>();
            for _ in 0..helpers {
                let busy = busy.clone();
                scope.spawn(move |_| {
                    work();
                    drop(busy);
                });
            }
            drop(busy);
            work();
            while all_idle.recv_timeout(REPORT_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if let Some(reporter) = &self.reporter {
                    reporter.report();
                }
            }
        });
        // The caller may recover from the failure, such as by counting again in 128 bits.
        if has_failed.into_inner() {
            self.is_failing.store(false, Relaxed);
        }
    }

    /// `None` on one thread, and where the system gives no more: the caller then works alone.
    fn pool(&self, wanted_workers: usize) -> Option<&rayon::ThreadPool> {
        let affordable = self.context.memory_budget.unwrap_or(u64::MAX) / BUDGET_PER_HELPER;
        let most_helpers = (self.threads() - 1).min(affordable.max(1) as usize);
        let workers = wanted_workers.min(most_helpers + 1);
        let size = POOL_SIZES.iter().position(|&size| size >= workers)?;
        let helpers = most_helpers.min(POOL_SIZES[size] - 1);
        let pool =
            self.pools[size].get_or_init(|| Pool::start(helpers, self.counted_on.load(Relaxed)));
        pool.as_ref()?.rayon()
    }
}

/// Stops the other workers when one fails or panics.
struct FailOnDrop<'a> {
    job: &'a AtomicBool,
    this_loop: &'a AtomicBool,
}

impl Drop for FailOnDrop<'_> {
    fn drop(&mut self) {
        self.job.store(true, Relaxed);
        self.this_loop.store(true, Relaxed);
    }
}

/// Counts that workers keep apart and add up. They wrap, since one worker's share may be negative.
pub trait Summable: Copy + Send + Sync {
    fn add(&mut self, term: Self);
}

macro_rules! wrapping_sum {
    ($($integer:ty),*) => {$(
        impl Summable for $integer {
            #[inline(always)]
            fn add(&mut self, term: Self) {
                *self = self.wrapping_add(term);
            }
        }
    )*};
}
wrapping_sum!(u32, u64, u128);

impl<T: Summable, const N: usize> Summable for [T; N] {
    #[inline(always)]
    fn add(&mut self, terms: Self) {
        // An iterator adapter that is not inlined is compiled without the instructions that
        // `simd::vectorised` turns on.
        for index in 0..N {
            self[index].add(terms[index]);
        }
    }
}

/// `0..len` in pieces of `size`.
pub fn pieces(len: usize, size: usize) -> impl DoubleEndedIterator<Item = Range<usize>> + Send {
    (0..len.div_ceil(size)).map(move |piece| piece * size..len.min((piece + 1) * size))
}
