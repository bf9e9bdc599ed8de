//! Counts the squares at each node, by the kinds of their edges.
//!
//! Method: as in `exact::squares`, each square is found as two wedges from a *start* to its highest node,
//! the *top*. The wedges into each top are counted by their 9 typings. A node sees a square as the two
//! wedges to the node opposite, so it has a sum for each of the 45 pairs of typings.
//! Cost: the sum, over the nodes, of the degree times the number of upper neighbours.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::shapes::{Placements, Shape};
use super::typed::{TWO_KINDS, TypedGraph, two_kinds};
use crate::error::Result;
use crate::exact::cost::CountingPass;
use crate::exact::shared_sums::{SharedSums, SumsKey};
use crate::graph::kind::{KINDS, reversed};
use crate::job::{Job, Summable};
use crate::memory;

/// The pairs of typings of a wedge, in either order.
pub const WEDGE_PAIRS: usize = TWO_KINDS * (TWO_KINDS + 1) / 2;
/// What a worker holds for each node: its wedges, and its place in the list of tops.
pub const WORKER_BYTES_PER_NODE: usize = size_of::<WedgesInto>() + 2 * size_of::<u32>();

/// The place of a pair's sum.
#[inline(always)]
fn pair(one: usize, other: usize) -> usize {
    let higher = one.max(other);
    higher * (higher + 1) / 2 + one.min(other)
}

/// A wedge's typing, as its end sees it.
#[inline(always)]
fn from_the_end(wedge: usize) -> usize {
    two_kinds(reversed(wedge % KINDS), reversed(wedge / KINDS))
}

/// Whose squares are kept apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Owners {
    EachNode,
    /// For totals: each worker adds up the squares of all nodes.
    EachWorker,
}

/// No sum wraps: there are under m² / 2 squares, and each is at four nodes.
#[derive(Default)]
pub struct Squares {
    by_owner: Vec<u64>,
}

impl Squares {
    pub fn count(job: &Job, graph: &TypedGraph, owners: Owners) -> Result<Squares> {
        let oriented = &graph.oriented;
        let nodes = oriented.graph.nodes();
        let rows = if owners == Owners::EachNode { nodes } else { oriented.workers };
        let sums = SharedSums::evenly(rows, WEDGE_PAIRS, oriented.workers)?;
        let workers = AtomicU32::new(0);
        let new_worker = || {
            Ok(SquareWorker {
                sums: sums.key(),
                only_owner: (owners == Owners::EachWorker).then(|| workers.fetch_add(1, Relaxed)),
                wedges_into: memory::zeroed(nodes)?,
                tops: Vec::new(),
            })
        };
        oriented.sweep(job, CountingPass::Squares, new_worker, |worker, start| {
            worker.visit(graph, start)
        })?;
        Ok(Squares { by_owner: sums.into_table() })
    }

    pub fn owners(&self) -> usize {
        self.by_owner.len() / WEDGE_PAIRS
    }

    pub fn add_to(&self, placements: &mut Placements, owner: usize) {
        let sums = &self.by_owner[owner * WEDGE_PAIRS..][..WEDGE_PAIRS];
        for higher in 0..TWO_KINDS {
            for lower in 0..=higher {
                placements[Shape::Square][TWO_KINDS * higher + lower] += sums[pair(higher, lower)];
            }
        }
    }
}

/// The wedges from the start to one top.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct WedgesInto {
    by_typing: [u32; TWO_KINDS],
    all: u32,
}

struct SquareWorker<'a> {
    sums: SumsKey<'a, u64>,
    /// Where it adds everything, unless each node has its own sums.
    only_owner: Option<u32>,
    /// By node. All are 0 between visits.
    wedges_into: Vec<WedgesInto>,
    tops: Vec<u32>,
}

impl SquareWorker<'_> {
    fn visit(&mut self, graph: &TypedGraph, start: u32) -> Result<()> {
        let arcs = graph.oriented.graph.arcs(start);
        if arcs.len() < 2 {
            return Ok(());
        }
        for arc in arcs.clone() {
            self.count_wedges(graph, arc)?;
        }
        arcs.for_each(|arc| self.add_at_middle(graph, arc));
        let mut at_start = [0; WEDGE_PAIRS];
        while let Some(top) = self.tops.pop() {
            let wedges = std::mem::take(&mut self.wedges_into[top as usize]);
            if wedges.all > 1 {
                self.add_at_ends(top, &wedges.by_typing, &mut at_start);
            }
        }
        self.sums.open(self.only_owner.unwrap_or(start)).take_from(&mut at_start);
        Ok(())
    }

    /// Those that start along `arc`.
    #[inline(always)]
    fn count_wedges(&mut self, graph: &TypedGraph, arc: usize) -> Result<()> {
        let oriented = &graph.oriented;
        oriented.prefetch_onward(arc, &oriented.higher_ends);
        let onward = oriented.onward_edges(arc);
        memory::reserve(&mut self.tops, onward.len())?;
        let first_kind = graph.kind(arc);
        for (&top, &kind) in oriented.higher_ends[onward.clone()].iter().zip(&graph.upward[onward])
        {
            let wedges = &mut self.wedges_into[top as usize];
            if wedges.all == 0 {
                self.tops.push(top);
            }
            wedges.all += 1;
            wedges.by_typing[two_kinds(first_kind, kind.into())] += 1;
        }
        Ok(())
    }

    /// Each wedge along `arc` makes a square with every other wedge into its top.
    #[inline(always)]
    fn add_at_middle(&mut self, graph: &TypedGraph, arc: usize) {
        let onward = graph.oriented.onward_edges(arc);
        let first_kind = graph.kind(arc);
        // By the kind of the edge from the middle to the top, and then by the other wedge's typing.
        let mut others = [[0u32; TWO_KINDS]; KINDS];
        for (&top, &kind) in
            graph.oriented.higher_ends[onward.clone()].iter().zip(&graph.upward[onward])
        {
            let wedges = &self.wedges_into[top as usize];
            if wedges.all > 1 {
                let others = &mut others[usize::from(kind)];
                others.add(wedges.by_typing);
                others[two_kinds(first_kind, kind.into())] -= 1;
            }
        }
        if others == [[0; TWO_KINDS]; KINDS] {
            return;
        }
        let mut at_middle = self.sums.open(self.only_owner.unwrap_or(graph.head(arc) as u32));
        for (to_top, others) in others.iter().enumerate() {
            for (other, &squares) in others.iter().enumerate() {
                let by_start = two_kinds(reversed(first_kind), other / KINDS);
                let by_top = two_kinds(to_top, reversed(other % KINDS));
                at_middle[pair(by_start, by_top)] += u64::from(squares);
            }
        }
    }

    /// Any two wedges into a top make a square.
    #[inline(always)]
    fn add_at_ends(
        &mut self,
        top: u32,
        wedges: &[u32; TWO_KINDS],
        at_start: &mut [u64; WEDGE_PAIRS],
    ) {
        let mut at_top = self.sums.open(self.only_owner.unwrap_or(top));
        // Few typings occur, so they are listed first.
        let mut typings = [0; TWO_KINDS];
        let mut found = 0;
        for (typing, &count) in wedges.iter().enumerate() {
            typings[found] = typing;
            found += usize::from(count > 0);
        }
        for (place, &one) in typings[..found].iter().enumerate() {
            for &other in &typings[..=place] {
                let count = u64::from(wedges[one]);
                let squares = if one == other {
                    count * (count - 1) / 2
                } else {
                    count * u64::from(wedges[other])
                };
                at_start[pair(one, other)] += squares;
                at_top[pair(from_the_end(one), from_the_end(other))] += squares;
            }
        }
    }
}
