//! What the unit tests share.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::num::NonZero;

use proptest::test_runner::{Config, RngSeed};

use crate::context::Context;
use crate::graph::{Edge, Graph, Names};
use crate::job::Job;

pub fn threads(count: usize) -> Context {
    Context { threads: NonZero::new(count), ..Context::default() }
}

pub fn graph_of(nodes: usize, edges: Vec<Edge>) -> Graph {
    Graph::new(&Job::new(&threads(1)), Names::from_zero(nodes), edges).unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Counts each thread's own allocations, so that tests can run side by side.
struct CountingAllocator;

thread_local! {
    /// Bytes in use, and their peak.
    static BYTES: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

fn record(change: isize) {
    let (now, peak) = BYTES.get();
    BYTES.set((now + change, peak.max(now + change)));
}

// SAFETY: every request is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize);
        // SAFETY: the caller's contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record(-(layout.size() as isize));
        // SAFETY: the caller's contract is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// The most bytes that `work` holds at once on this thread.
pub fn peak_bytes(work: impl FnOnce()) -> u64 {
    BYTES.set((0, 0));
    work();
    BYTES.get().1 as u64
}

/// Checks that `work`, on one thread, refuses any budget that is less than it really takes, and
/// accepts one of three times as much.
pub fn assert_budget_is_honest(graph: &Graph, work: impl Fn(&Job) -> crate::error::Result<()>) {
    let within = |memory_budget| work(&Job::new(&Context { memory_budget, ..threads(1) }));
    let peak = graph.bytes() + peak_bytes(|| within(None).unwrap());
    // Probes for headroom are allocated but never touched.
    assert!(within(Some(peak - crate::memory::HEADROOM as u64)).is_err(), "takes more: {peak}");
    assert!(within(Some(3 * peak)).is_ok(), "takes {peak}");
}
