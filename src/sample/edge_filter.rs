//! One read that shows most pairs of nodes not to be adjacent, and settles any pair of hubs.
//!
//! Method: the *hubs* are the 2√m nodes of highest rank, whose lists cost most to search. They have
//! an exact bit matrix. The other edges are in a Bloom filter, where each sets three bits of one
//! word, and about 1% of non-edges get through. An edge belongs to its lower node, and a node's words
//! lie together, so the tests of one draw share cache lines.
//! Cost: O(m) to build, and at most `bits_per_edge` bits for each of the m edges.

use std::hint::select_unpredictable;

use super::random::scale_word;
use super::table_size::TableSize;
use crate::error::Result;
use crate::graph::Graph;
use crate::hash::mix;
use crate::job::Job;
use crate::memory;

const WORD_BITS: usize = u64::BITS as usize;
/// Half a matrix of (2√m)² bits is 2m bits.
const MATRIX_BITS_PER_EDGE: usize = 2;

/// So many nodes of consecutive rank, and so of like degree, share a stretch of words evenly. That
/// spares an offset for each node.
const GROUP_NODES: usize = 64;
/// A node's edges spread this much further than its own share, which evens out a group's load.
const OVERLAP_WORDS: usize = 6;
/// Keeps small keys away from zero, which `mix` leaves as it is. Any well-mixed constant would do.
const HASH_SALT: u64 = 0xa076_1d64_78bd_642f;
/// The nodes and arcs between two checks for cancellation.
const WORK_PER_CHECK: usize = 1 << 16;

/// The Bloom filter's density. A lean one lets about 4% of non-edges through.
fn edges_per_word(size: TableSize) -> usize {
    match size {
        TableSize::Roomy => 4,
        TableSize::Lean => 8,
    }
}

pub fn bits_per_edge(size: TableSize) -> usize {
    WORD_BITS / edges_per_word(size) + MATRIX_BITS_PER_EDGE
}

pub struct EdgeFilter {
    /// The hubs' matrix, and then the Bloom filter.
    words: Vec<u64>,
    groups: Vec<GroupWords>,
    /// The lowest rank that is a hub.
    first_hub: u32,
    nodes: usize,
}

/// The stretch of `EdgeFilter::words` that a group of nodes shares.
#[derive(Clone, Copy)]
struct GroupWords {
    start: usize,
    len: usize,
}

/// Where a pair's bits are. They are found first and read later, with a prefetch in between.
#[derive(Clone, Copy, Default)]
pub struct FilterProbe {
    word: usize,
    bits: u64,
}

impl EdgeFilter {
    pub fn new(job: &Job, graph: &Graph, size: TableSize) -> Result<EdgeFilter> {
        let nodes = graph.nodes();
        let hubs = (2 * graph.edges().isqrt()).min(nodes);
        let first_hub = nodes - hubs;
        let upper_degrees = graph.map_nodes(job, |node| graph.upper(node).len() as u32)?;

        let mut words_used = cells_before_row(hubs).div_ceil(WORD_BITS);
        let groups = memory::collect((0..nodes).step_by(GROUP_NODES).map(|first| {
            let members = upper_degrees[..first_hub].iter().skip(first).take(GROUP_NODES);
            let edges: usize = members.map(|&edges| edges as usize).sum();
            let group = GroupWords { start: words_used, len: edges.div_ceil(edges_per_word(size)) };
            words_used += group.len;
            group
        }))?;
        // The last node's edges spread past its group's end.
        let words = memory::zeroed(words_used + OVERLAP_WORDS + 1)?;

        let mut filter = EdgeFilter { words, groups, first_hub: first_hub as u32, nodes };
        for run in graph.runs(WORK_PER_CHECK) {
            job.check()?;
            for low in run {
                // A list ascends, so the neighbours of higher rank are its last.
                let upper_degree = upper_degrees[low as usize] as usize;
                for &high in graph.neighbours(low).iter().rev().take(upper_degree) {
                    let probe = filter.probe(low, high);
                    filter.words[probe.word] |= probe.bits;
                }
            }
        }
        Ok(filter)
    }

    /// For two nodes, where `low <= high`.
    #[inline(always)]
    pub fn probe(&self, low: u32, high: u32) -> FilterProbe {
        // Working out both costs less than a mispredicted branch.
        let in_bloom_filter = self.bloom_probe(low, high);
        let in_matrix = self.matrix_probe(low, high);
        select_unpredictable(self.is_exact_for(low), in_matrix, in_bloom_filter)
    }

    /// The hash's low bits choose three bits of a word, and its high bits the word.
    #[inline(always)]
    fn bloom_probe(&self, low: u32, high: u32) -> FilterProbe {
        let key = u64::from(low) << u32::BITS | u64::from(high);
        let hash = mix(key ^ HASH_SALT);
        let bit = |number: u32| {
            let hash_part = hash >> (number * WORD_BITS.ilog2());
            1u64 << (hash_part % WORD_BITS as u64)
        };
        let group = self.groups[low as usize / GROUP_NODES];
        let member = low as usize % GROUP_NODES;
        let own_start = group.start + member * group.len / GROUP_NODES;
        let own_len = group.len / GROUP_NODES + OVERLAP_WORDS;
        FilterProbe {
            word: own_start + scale_word(hash, own_len as u64) as usize,
            bits: bit(0) | bit(1) | bit(2),
        }
    }

    /// The matrix is a lower triangle, whose rows and columns count down from the highest rank.
    #[inline(always)]
    fn matrix_probe(&self, low: u32, high: u32) -> FilterProbe {
        let row = self.nodes - 1 - low as usize;
        let column = self.nodes - 1 - high as usize;
        let cell = cells_before_row(row) + column;
        FilterProbe { word: cell / WORD_BITS, bits: 1 << (cell % WORD_BITS) }
    }

    /// Starts loading what `may_be_edge` reads.
    #[inline(always)]
    pub fn prefetch(&self, probe: FilterProbe) {
        crate::simd::prefetch(&self.words, probe.word);
    }

    /// True for every edge, and for a few other pairs unless the filter `is_exact_for` them.
    #[inline(always)]
    pub fn may_be_edge(&self, probe: FilterProbe) -> bool {
        self.words[probe.word] & probe.bits == probe.bits
    }

    /// Whether a pair whose lower node is `low` is one of hubs.
    #[inline(always)]
    pub fn is_exact_for(&self, low: u32) -> bool {
        low >= self.first_hub
    }
}

/// The cells in the first rows of a lower triangle that includes its diagonal.
#[inline(always)]
fn cells_before_row(row: usize) -> usize {
    row * (row + 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::generate;
    use crate::testing::{graph_of, threads};

    #[test]
    fn it_passes_every_edge_no_other_pair_of_hubs_and_few_of_the_rest() {
        const NODES: u32 = 1024;
        let graph = graph_of(NODES as usize, generate::rmat(NODES.ilog2(), 20_000, 1));
        let filter = EdgeFilter::new(&Job::new(&threads(1)), &graph, TableSize::Roomy).unwrap();
        assert!(filter.is_exact_for(1000), "some nodes are hubs");
        let mut false_positives = 0;
        for high in 0..NODES {
            for low in 0..=high {
                let passes = filter.may_be_edge(filter.probe(low, high));
                let is_edge = graph.arc_between(low, high).is_some();
                if is_edge || filter.is_exact_for(low) {
                    assert_eq!(passes, is_edge, "{low} {high}");
                } else if passes {
                    false_positives += 1;
                }
            }
        }
        let pairs = NODES * NODES / 2;
        assert!(false_positives < pairs / 50, "{false_positives}");
    }
}
