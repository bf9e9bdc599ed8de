//! The graph as all passes read it: every edge has a number, and points to its higher-ranked end.
//!
//! Ranks ascend with degree, so no node has more than √(2m) upper neighbours. Edges are numbered by
//! their lower end and then by their higher end. Each node's arcs are in ascending order of rank:
//! first those to its lower neighbours, and then those to its upper ones.

use std::ops::Range;

use super::cost::{Cost, CountingPass};
use super::dense_core::DenseCore;
use crate::error::Result;
use crate::graph::{Graph, parts};
use crate::job::{Job, Summable};
use crate::memory;
use crate::simd::{prefetch, prefetch_list, prefetch_list_at};

/// The arcs in one task of a pass. It is small, because the work for one node can be large.
pub const ARCS_PER_TASK: usize = 2048;
/// The arcs in one task of `join_arcs`, which does little for each.
const ARCS_PER_JOIN_TASK: usize = 1 << 15;
/// The arcs that a simple loop on one thread handles between two checks for cancellation.
pub const ARCS_PER_CHECK: usize = 1 << 16;
/// From this degree on, one node may take long enough to deserve its own check for cancellation.
const DEGREE_FOR_OWN_CHECK: usize = 32;

// Prefetch distances, here and in the passes, change only the speed: what is loaded too late is
// waited for, and what is loaded too early may have left the cache again.
/// How many arcs ahead `prefetch_below` loads a list, and how many cache lines of it.
const LIST_AHEAD: usize = 2;
const LIST_LINES: usize = 4;
/// How many arcs ahead it loads where a list starts, which it needs before it can load the list.
const LIST_START_AHEAD: usize = 6;

pub struct Oriented<'a> {
    pub graph: &'a Graph,
    /// By node, with one more at the end: the number of its first edge to an upper neighbour.
    first_edges: Vec<u32>,
    /// By edge.
    pub higher_ends: Vec<u32>,
    /// By arc: the arc that runs the other way.
    reverse_arcs: Vec<u32>,
    /// By arc: its edge.
    pub edge_of: Vec<u32>,
    pub core: DenseCore,
    /// The most workers that a pass uses.
    pub workers: usize,
    /// Only there when someone watches the progress.
    cost: Option<Cost<'a>>,
}

impl<'a> Oriented<'a> {
    pub fn new(
        job: &Job,
        graph: &'a Graph,
        workers: usize,
        cost: Option<Cost<'a>>,
    ) -> Result<Self> {
        let mut first_edges: Vec<u32> = memory::zeroed(graph.nodes() + 1)?;
        let mut higher_ends: Vec<u32> = memory::zeroed(graph.edges())?;
        let mut reverse_arcs: Vec<u32> = memory::zeroed(graph.heads().len())?;
        let mut edge_of: Vec<u32> = memory::zeroed(graph.heads().len())?;
        // Each node's first arc that has no edge yet. Its lower neighbours arrive in ascending
        // order, as in its list, so when its own turn comes only the arcs upward are left.
        let first_arcs = (0..graph.nodes() as u32).map(|node| graph.arcs(node).start as u32);
        let mut next_arcs = memory::collect(first_arcs)?;
        let mut edge = 0;
        for nodes in graph.runs(ARCS_PER_CHECK) {
            job.check()?;
            for node in nodes {
                for arc_up in next_arcs[node as usize] as usize..graph.arcs(node).end {
                    let higher_end = graph.heads()[arc_up];
                    let arc_down = next_arcs[higher_end as usize] as usize;
                    next_arcs[higher_end as usize] += 1;
                    reverse_arcs[arc_up] = arc_down as u32;
                    reverse_arcs[arc_down] = arc_up as u32;
                    edge_of[arc_up] = edge;
                    edge_of[arc_down] = edge;
                    higher_ends[edge as usize] = higher_end;
                    edge += 1;
                }
                first_edges[node as usize + 1] = edge;
            }
        }
        let core = DenseCore::new(DenseCore::first_node_for(graph), &first_edges, &higher_ends)?;
        let tasks = graph.runs(ARCS_PER_TASK).size_hint().0;
        // Asking the system for its CPUs would be much of a small graph's time.
        let workers = if tasks > 1 { workers.min(tasks).min(job.threads()) } else { 1 };
        Ok(Oriented { graph, first_edges, higher_ends, reverse_arcs, edge_of, core, workers, cost })
    }

    /// So that small graphs have a core too.
    #[cfg(test)]
    pub fn with_core_from(self, first_node: u32) -> Self {
        let core = DenseCore::new(first_node, &self.first_edges, &self.higher_ends).unwrap();
        Oriented { core, ..self }
    }

    /// The edge from `lower` to a node above it, if they are joined.
    #[inline(always)]
    pub fn edge_between(&self, lower: u32, higher: u32) -> Option<usize> {
        if let Some(row) = self.core.row(lower) {
            let probe = row.probe(higher);
            return probe.is_joined.then_some(probe.edge as usize);
        }
        let place = self.upper(lower).binary_search(&higher).ok()?;
        Some(self.upper_edges(lower).start + place)
    }

    /// The arc that runs along one of the node's upper edges, away from the node.
    #[inline(always)]
    pub fn arc_along(&self, node: u32, edge: usize) -> usize {
        self.graph.arcs(node).end - (self.upper_edges(node).end - edge)
    }

    /// The arc that runs the other way.
    #[inline(always)]
    pub fn reverse(&self, arc: usize) -> usize {
        self.reverse_arcs[arc] as usize
    }

    /// The edges to the node's upper neighbours.
    #[inline(always)]
    pub fn upper_edges(&self, node: u32) -> Range<usize> {
        self.first_edges[node as usize] as usize..self.first_edges[node as usize + 1] as usize
    }

    /// The node's upper neighbours.
    #[inline(always)]
    pub fn upper(&self, node: u32) -> &[u32] {
        &self.higher_ends[self.upper_edges(node)]
    }

    /// The arcs to the node's lower neighbours.
    #[inline(always)]
    pub fn lower_arcs(&self, node: u32) -> Range<usize> {
        let arcs = self.graph.arcs(node);
        arcs.start..arcs.end - self.upper_edges(node).len()
    }

    /// The arcs to the node's upper neighbours.
    #[inline(always)]
    pub fn upper_arcs(&self, node: u32) -> Range<usize> {
        self.lower_arcs(node).end..self.graph.arcs(node).end
    }

    /// The arcs that lead on from the end of `arc` to nodes below its start.
    #[inline(always)]
    pub fn onward_below(&self, arc: usize) -> Range<usize> {
        let middle = self.graph.heads()[arc];
        self.graph.arcs(middle).start..self.reverse_arcs[arc] as usize
    }

    /// The arcs that lead on from the end of `arc` to nodes above its start.
    #[inline(always)]
    pub fn onward_above(&self, arc: usize) -> Range<usize> {
        let middle = self.graph.heads()[arc];
        self.reverse_arcs[arc] as usize + 1..self.graph.arcs(middle).end
    }

    /// For an arc upward: the arcs that lead on from its end to nodes between its two ends.
    #[inline(always)]
    pub fn onward_between(&self, arc: usize) -> Range<usize> {
        self.reverse_arcs[arc] as usize + 1..self.lower_arcs(self.graph.heads()[arc]).end
    }

    /// The edges that lead on from the end of `arc` to nodes above both its ends.
    #[inline(always)]
    pub fn onward_edges(&self, arc: usize) -> Range<usize> {
        self.upper_edges_after(self.graph.heads()[arc], self.edge_of[arc])
    }

    /// The edges from `node` to nodes above both ends of `edge`, which is one of its own.
    #[inline(always)]
    pub fn upper_edges_after(&self, node: u32, edge: u32) -> Range<usize> {
        let edges = self.upper_edges(node);
        // The edge is among these if it leads up, and else comes before them all.
        edges.start.max(edge as usize + 1)..edges.end
    }

    /// For a loop that has reached `arc`: starts loading `by_edge[onward_edges(..)]` of a later arc.
    #[inline(always)]
    pub fn prefetch_onward<T>(&self, arc: usize, by_edge: &[T]) {
        self.prefetch_onward_at(arc, by_edge.as_ptr());
    }

    /// As `prefetch_onward`, by the address of the table.
    #[inline(always)]
    pub fn prefetch_onward_at<T>(&self, arc: usize, by_edge: *const T) {
        let last_arc = self.reverse_arcs.len() - 1;
        let far_ahead = self.graph.heads()[last_arc.min(arc + LIST_START_AHEAD)];
        prefetch(&self.first_edges, far_ahead as usize);
        let edges = self.onward_edges(last_arc.min(arc + LIST_AHEAD));
        prefetch_list_at::<LIST_LINES, T>(by_edge, edges);
    }

    /// For a loop that has reached `arc`: starts loading `by_arc[onward_below(..)]` of a later arc.
    #[inline(always)]
    pub fn prefetch_below<T>(&self, arc: usize, by_arc: &[T]) {
        let last_arc = self.reverse_arcs.len() - 1;
        self.graph.prefetch(self.graph.heads()[last_arc.min(arc + LIST_START_AHEAD)]);
        prefetch_list::<LIST_LINES, T>(by_arc, self.onward_below(last_arc.min(arc + LIST_AHEAD)));
    }

    /// Lets workers `visit` every node, and returns the workers. The highest degrees go first, so
    /// that no long task is left for the end.
    pub fn sweep<W: Send>(
        &self,
        job: &Job,
        pass: CountingPass,
        new_worker: impl Fn() -> Result<W> + Sync,
        visit: impl Fn(&mut W, u32) -> Result<()> + Sync,
    ) -> Result<Vec<W>> {
        let tasks = self.graph.runs(ARCS_PER_TASK).rev();
        job.fold(self.workers, tasks, new_worker, |worker, nodes| {
            for node in nodes.clone() {
                if self.graph.degree(node) >= DEGREE_FOR_OWN_CHECK {
                    job.check()?;
                }
                visit(worker, node)?;
            }
            job.advance(self.cost.as_ref().map_or(0, |cost| cost.of_nodes(pass, nodes)))
        })
    }

    /// For each edge, the sum of what its two arcs hold. An empty table stays empty.
    pub fn join_arcs<T: Summable + bytemuck::Zeroable>(
        &self,
        job: &Job,
        by_arc: &[T],
    ) -> Result<Vec<T>> {
        if by_arc.is_empty() {
            return Ok(Vec::new());
        }
        let mut by_edge = memory::zeroed(self.graph.edges())?;
        let with_edge_count = |nodes: Range<u32>| {
            let edges =
                self.first_edges[nodes.end as usize] - self.first_edges[nodes.start as usize];
            (nodes, edges as usize)
        };
        let tasks = parts(&mut by_edge, self.graph.runs(ARCS_PER_JOIN_TASK).map(with_edge_count));
        job.each(tasks, |(nodes, sums): (_, &mut [T])| {
            // The arcs upward come in the order of their edges.
            let arcs_up = nodes.flat_map(|node| self.upper_arcs(node));
            for (sum, arc) in sums.iter_mut().zip(arcs_up) {
                *sum = by_arc[arc];
                sum.add(by_arc[self.reverse_arcs[arc] as usize]);
            }
            Ok(())
        })?;
        Ok(by_edge)
    }
}
