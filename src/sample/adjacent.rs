//! Telling which of many pairs of nodes are adjacent.
//!
//! Method: the edge filter settles most pairs, and the doubtful rest are searched for in the adjacency
//! lists. Both steps take many pairs at once, so that their cache misses overlap.
//! Cost: one read for each pair, and O(log degree) for a doubtful one.

use super::edge_filter::{EdgeFilter, FilterProbe};
use super::lockstep::{SearchRange, lower_bounds};
use crate::graph::Graph;

/// More would overlap few more cache misses.
const PAIRS_AT_ONCE: usize = 64;

/// Two nodes that each have an edge, and a number by which the caller knows them.
#[derive(Clone, Copy)]
pub struct PairTest {
    low: u32,
    high: u32,
    tag: u32,
}

impl PairTest {
    #[inline(always)]
    pub fn new([node, other]: [u32; 2], tag: u32) -> PairTest {
        PairTest { low: node.min(other), high: node.max(other), tag }
    }
}

/// Visits the tag of each pair that is an edge. `tests` is left in any order, and with repeats.
#[inline(always)]
pub fn each_edge(
    graph: &Graph,
    filter: &EdgeFilter,
    tests: &mut [PairTest],
    mut visit: impl FnMut(u32),
) {
    let passed = keep_possible(filter, tests);
    let mut doubtful = 0;
    for index in 0..passed {
        let test = tests[index];
        tests[doubtful] = test;
        if filter.is_exact_for(test.low) { visit(test.tag) } else { doubtful += 1 }
    }
    for tests in tests[..doubtful].chunks(PAIRS_AT_ONCE) {
        let mut searches = [SearchRange::default(); PAIRS_AT_ONCE];
        for (search, test) in searches.iter_mut().zip(tests) {
            // The list's last arc is left out, so that every search ends inside the list.
            *search =
                SearchRange { start: graph.arcs(test.low).start, len: graph.degree(test.low) - 1 };
        }
        lower_bounds(graph.heads(), &mut searches[..tests.len()], |index| tests[index].high);
        for (search, test) in searches.iter().zip(tests) {
            if graph.heads()[search.start] == test.high {
                visit(test.tag);
            }
        }
    }
}

/// Moves the pairs that the filter lets through to the front, and counts them.
#[inline(always)]
fn keep_possible(filter: &EdgeFilter, tests: &mut [PairTest]) -> usize {
    let mut probes = [FilterProbe::default(); PAIRS_AT_ONCE];
    let mut kept = 0;
    for start in (0..tests.len()).step_by(PAIRS_AT_ONCE) {
        let indices = start..tests.len().min(start + PAIRS_AT_ONCE);
        for (probe, test) in probes.iter_mut().zip(&tests[indices.clone()]) {
            *probe = filter.probe(test.low, test.high);
            filter.prefetch(*probe);
        }
        for (&probe, index) in probes.iter().zip(indices) {
            tests[kept] = tests[index];
            kept += usize::from(filter.may_be_edge(probe));
        }
    }
    kept
}
