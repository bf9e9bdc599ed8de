//! Building a graph in memory, from edges in any of the forms that callers have.
//!
//! Method: the steps of `lists`. Repeated edges show only once the lists are sorted, and falsify the
//! degrees, so a graph that has any is built a second time from its distinct edges.
//! Cost: O(m log Δ) for m edges and a largest degree Δ.

use super::adjacency::{Graph, GraphParts, NODE_BYTES, rows_by_rank};
use super::csr::{self, CsrEdges};
use super::edge::{EDGE_BYTES, Edge};
use super::indices::{Ends, Indices};
use super::lists::{self, DEGREE_BYTES, ListLayout, MAX_WORKERS};
use super::names::{Names, check_node_count};
use super::numbering::{IdVisitor, Numbering};
use super::runs::{WORK_PER_TASK, arcs_of, runs};
use super::spool::{EDGES_PER_PIECE, Spool};
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Job, pieces};
use crate::memory;

/// Progress counts each of an edge's two arcs when it is placed, and again when it is sorted.
const PROGRESS_PER_EDGE: usize = 4;

impl Graph {
    /// From edges between rows of `names`. Loops and repeats are dropped, and counted.
    pub fn new(job: &Job, names: Names, given: Vec<Edge>) -> Result<Graph> {
        let nodes = names.count();
        let given = Spool::from(given);
        let held = names.bytes() + given.bytes();
        let workers = check_size(job, nodes, given.len(), held)?;
        let mut lists = SortedLists::build(job, workers, nodes, &given)?;
        let loops = given.len() - lists.edges();
        let repeats = lists.repeats;
        if repeats > 0 {
            let distinct_bytes = EDGE_BYTES * lists.distinct_edges() as u64;
            check_size(job, nodes, given.len(), held + distinct_bytes)?;
            let distinct = Spool::from(lists.into_distinct_edges(job)?);
            lists = SortedLists::build(job, workers, nodes, &distinct)?;
        }
        Ok(Graph::from_parts(GraphParts {
            offsets: lists.offsets.into(),
            heads: lists.heads.into(),
            ranks: lists.ranks.into(),
            names,
            given: given.into_vec()?.into(),
            loops,
            repeats,
        }))
    }

    /// From edges between so many `nodes`, which are named by their ids.
    pub fn from_edges(job: &Job, nodes: usize, ends: Ends) -> Result<Graph> {
        let count = ends.sources.len();
        check_size(job, nodes, count, EDGE_BYTES * count as u64)?;
        let edges = job.map(count, |position| ends.edge(position, nodes));
        // Which of several faults the threads meet first is left to chance.
        let first_fault = || (0..count).find_map(|position| ends.edge(position, nodes).err());
        let edges = edges.map_err(|error| match error.kind() {
            ErrorKind::Argument => first_fault().unwrap_or(error),
            _ => error,
        })?;
        Graph::new(job, Names::Run { first: ends.sources.base() as i64, count: nodes }, edges)
    }

    /// From edges between any integers. The nodes are the ids that occur.
    pub fn from_ids(job: &Job, sources: &[i64], targets: &[i64]) -> Result<Graph> {
        let count = sources.len();
        let scan_ids = |visit: IdVisitor| {
            for edges in pieces(count, EDGES_PER_PIECE) {
                job.check()?;
                visit(&sources[edges.clone()])?;
                visit(&targets[edges])?;
            }
            Ok(())
        };
        let numbering = Numbering::of(job, 0, &scan_ids)?;
        // Only the edges are checked here. `Graph::new` adds the nodes.
        check_size(job, 0, count, EDGE_BYTES * count as u64)?;
        let edge_at = |index| Ok([numbering.row(sources[index]), numbering.row(targets[index])]);
        let edges = job.map(count, edge_at)?;
        Graph::new(job, numbering.into_names(), edges)
    }

    /// From compressed sparse rows (CSR), with each list in any order. An edge may be listed at one
    /// end or at both.
    pub fn from_csr(job: &Job, offsets: Indices, neighbours: Indices) -> Result<Graph> {
        let Some(nodes) = offsets.len().checked_sub(1) else {
            return Err(Error::argument("the offsets are empty, but even no nodes need one"));
        };
        let arcs = neighbours.len();
        check_size(job, nodes, arcs / 2, EDGE_BYTES * arcs as u64)?;
        let CsrEdges { edges, listed_at_both_ends } = csr::edges(job, offsets, neighbours)?;
        let mut graph =
            Graph::new(job, Names::Run { first: neighbours.base() as i64, count: nodes }, edges)?;
        graph.listed_at_both_ends = listed_at_both_ends;
        Ok(graph)
    }
}

/// Refuses a graph that is over the limit on nodes, or that does not fit in the memory budget beside
/// `held` bytes. Returns the number of workers that the budget allows.
fn check_size(job: &Job, nodes: usize, edges: usize, held: u64) -> Result<usize> {
    check_node_count(nodes)?;
    let lists = EDGE_BYTES.saturating_mul(edges as u64);
    let degrees = DEGREE_BYTES * nodes as u64;
    let offsets_and_ranks = NODE_BYTES * nodes as u64;
    let shared = held.saturating_add(lists).saturating_add(degrees + offsets_and_ranks);
    // Each worker counts into degrees of its own.
    let workers = job.budget("building the graph", shared, degrees)?;
    Ok(workers.min(MAX_WORKERS))
}

/// Adjacency lists without loops, but perhaps with repeats.
struct SortedLists {
    offsets: Vec<u64>,
    heads: Vec<u32>,
    ranks: Vec<u32>,
    /// The edges that repeat another.
    repeats: usize,
}

impl SortedLists {
    fn build(job: &Job, workers: usize, nodes: usize, edges: &Spool) -> Result<SortedLists> {
        job.phase(c"building the graph", PROGRESS_PER_EDGE * edges.len())?;
        let degrees = lists::count_degrees(job, workers, nodes, edges)?;
        let ranks = lists::rank_by_degree(&degrees)?;
        let offsets = lists::offsets(&ranks, &degrees)?;
        drop(degrees);
        let mut heads = memory::zeroed(offsets[nodes] as usize)?;
        let layout = ListLayout { ranks: &ranks, offsets: &offsets };
        lists::fill(job, workers, edges, layout, 0..nodes as u32, &mut heads)?;
        let repeated_arcs = lists::sort(job, &offsets, 0..nodes as u32, &mut heads)?;
        Ok(SortedLists { offsets, heads, ranks, repeats: repeated_arcs / 2 })
    }

    fn edges(&self) -> usize {
        self.heads.len() / 2
    }

    fn distinct_edges(&self) -> usize {
        self.edges() - self.repeats
    }

    /// Each edge once, between rows.
    fn into_distinct_edges(self, job: &Job) -> Result<Vec<Edge>> {
        let rows = rows_by_rank(&self.ranks)?;
        let mut edges = Vec::new();
        memory::reserve(&mut edges, self.distinct_edges())?;
        for run in runs(&self.offsets, WORK_PER_TASK) {
            job.check()?;
            for tail in run {
                // The list ascends, so this passes over both the lower ranks and the repeats.
                let mut highest = tail;
                for &head in &self.heads[arcs_of(&self.offsets, tail)] {
                    if head > highest {
                        edges.push([rows[tail as usize], rows[head as usize]]);
                        highest = head;
                    }
                }
            }
        }
        Ok(edges)
    }
}
