//! The graph as the directed passes read it, and the tables that are indexed by kinds.
//!
//! In such a table the first edge's kind is the highest digit, in base 3.

use crate::error::Result;
use crate::exact::oriented::Oriented;
use crate::graph::kind::KINDS;
use crate::job::Job;
use crate::memory;

/// The typings of two edges, and of three.
pub const TWO_KINDS: usize = KINDS * KINDS;
pub const THREE_KINDS: usize = KINDS * TWO_KINDS;

#[inline(always)]
pub const fn two_kinds(first: usize, second: usize) -> usize {
    KINDS * first + second
}

pub struct TypedGraph<'a> {
    pub oriented: Oriented<'a>,
    by_arc: &'a [u8],
    /// By edge: its kind, as its lower end sees it.
    pub upward: Vec<u8>,
    /// By node: its edges of each kind.
    pub degrees: Vec<[u32; KINDS]>,
}

impl<'a> TypedGraph<'a> {
    pub fn new(job: &Job, oriented: Oriented<'a>, by_arc: &'a [u8]) -> Result<Self> {
        let graph = oriented.graph;
        let mut upward = memory::with_capacity(graph.edges())?;
        for node in 0..graph.nodes() as u32 {
            upward.extend_from_slice(&by_arc[oriented.upper_arcs(node)]);
        }
        let degrees = graph.map_nodes(job, |node| {
            let mut degrees = [0; KINDS];
            by_arc[graph.arcs(node)].iter().for_each(|&kind| degrees[usize::from(kind)] += 1);
            degrees
        })?;
        Ok(TypedGraph { oriented, by_arc, upward, degrees })
    }

    /// As the arc's tail sees it.
    #[inline(always)]
    pub fn kind(&self, arc: usize) -> usize {
        self.by_arc[arc].into()
    }

    #[inline(always)]
    pub fn head(&self, arc: usize) -> usize {
        self.oriented.graph.heads()[arc] as usize
    }
}

/// Adds each product of a `left` and a `right` value to `sums`, which has the left index first.
#[inline(always)]
pub fn add_products(sums: &mut [u64], left: &[u32], right: &[u32]) {
    for (index, &factor) in left.iter().enumerate() {
        add_multiples(&mut sums[index * right.len()..], factor, right);
    }
}

/// Adds `factor` times each of the `terms` to the start of `sums`.
#[inline(always)]
pub fn add_multiples(sums: &mut [u64], factor: u32, terms: &[u32]) {
    let sums = &mut sums[..terms.len()];
    for index in 0..terms.len() {
        sums[index] += u64::from(factor) * u64::from(terms[index]);
    }
}
