//! Counting a dictionary's patterns in one graph or in a collection, in parallel.
//!
//! Method: threads share out a collection's small graphs whole. In a large graph they share out the
//! roots, each with a table of its own, and the tables are added up at the end.
//! Cost: that of the kernels, and a table for each thread.

use std::ops::Range;
use std::sync::Mutex;

use super::count::Count;
use super::dictionary::Dictionary;
use super::kernels::PatternsByKernel;
use super::matching::Matching;
use super::rows::Rows;
use super::strategy::{Strategies, Strategy};
use super::table::WorkerTable;
use super::worker::{PatternWorker, scratch_bytes};
use crate::error::{Error, Result};
use crate::graph::collection::check_items;
use crate::graph::{Collection, Edge, Graph, Level, parts, rows_by_rank};
use crate::job::{Job, lock, pieces};
use crate::memory;

// These figures trade the overhead of tasks and tables against even shares. None changes a result.
/// A graph of more vertices and edges than this gets all threads.
const LARGE_GRAPH_SIZE: usize = 20_000;
/// So does each graph if there are at most so many, as they could not keep all threads busy.
const FEW_GRAPHS: usize = 8;
/// Small graphs are dealt out in about so many tasks, or more where those would be too long.
const GRAPH_TASKS: usize = 256;
const MAX_GRAPHS_PER_TASK: usize = 32;
/// Roots differ widely in cost, so several workers get them in many small tasks.
const ROOT_TASKS: usize = 4096;
/// For a worker that is alone, tasks only set how often progress is reported.
const ROOTS_PER_LONE_TASK: usize = 64;

const EDGES_PER_CHECK: usize = 1 << 16;
/// An edge in the caller's list, and the row of each of its two arcs.
const SHARED_BYTES_PER_EDGE: usize = size_of::<Edge>() + 2 * size_of::<u32>();
/// The row of a rank.
const SHARED_BYTES_PER_VERTEX: usize = size_of::<u32>();

/// A dictionary, ready to be counted.
pub struct PatternCounter<'a> {
    /// What the table has a row for: vertices or edges.
    pub of: Level,
    /// One for each orbit of each pattern.
    pub columns: usize,
    pub(super) strategies: Strategies<'a>,
}

impl<'a> PatternCounter<'a> {
    pub fn new(dictionary: &'a Dictionary, of: Level, matching: Matching) -> Result<Self> {
        let columns = dictionary.patterns.iter().map(|pattern| pattern.orbits(of)).sum();
        Ok(PatternCounter { of, columns, strategies: Strategies::new(dictionary, of, matching)? })
    }

    /// The predicted time on one core, of the patterns that are small enough to have a choice of method.
    pub fn seconds(&self, job: &Job, graph: &Graph, rows: usize) -> Result<f64> {
        Ok(self.strategies.choose(job, graph, rows)?.seconds)
    }

    /// Fills `out` with the rows of all graphs, as a phase of the job.
    pub fn count_all<T: Count>(
        &self,
        job: &Job,
        collection: &Collection,
        out: &mut [T],
    ) -> Result<()> {
        job.phase(c"counting", collection.total(Level::Nodes))?;
        self.count(job, collection, 0..collection.graphs(), out)
    }

    /// Fills `out` with the rows of these graphs. Progress is a unit for each vertex.
    pub fn count<T: Count>(
        &self,
        job: &Job,
        collection: &Collection,
        graphs: Range<usize>,
        out: &mut [T],
    ) -> Result<()> {
        let gets_all_threads =
            |graph| graphs.len() <= FEW_GRAPHS || collection.size_of(graph) > LARGE_GRAPH_SIZE;

        let graphs_per_task = (graphs.len() / GRAPH_TASKS).clamp(1, MAX_GRAPHS_PER_TASK);
        let task_lengths = pieces(graphs.len(), graphs_per_task).map(|offsets| {
            let task = graphs.start + offsets.start..graphs.start + offsets.end;
            (task.clone(), collection.rows(self.of, task).len() * self.columns)
        });
        job.each(parts(out, task_lengths), |(task, out)| {
            for (graph, out) in self.split_by_graph(collection, task, out) {
                if !gets_all_threads(graph) {
                    self.count_member(&job.inner(), collection, graph, out)?;
                    job.advance(collection.rows_of(Level::Nodes, graph).len())?;
                }
            }
            Ok(())
        })?;

        for (graph, out) in self.split_by_graph(collection, graphs.clone(), out) {
            if gets_all_threads(graph) {
                self.count_member(job, collection, graph, out)?;
            }
        }
        Ok(())
    }

    /// Each of `graphs`, with its part of their table `out`.
    fn split_by_graph<'out, T>(
        &self,
        collection: &Collection,
        graphs: Range<usize>,
        out: &'out mut [T],
    ) -> impl Iterator<Item = (usize, &'out mut [T])> {
        let cells = move |graph| collection.rows_of(self.of, graph).len() * self.columns;
        parts(out, graphs.map(move |graph| (graph, cells(graph))))
    }

    /// Counts in one graph of a collection, on the threads of `job`.
    fn count_member<T: Count>(
        &self,
        job: &Job,
        collection: &Collection,
        graph: usize,
        out: &mut [T],
    ) -> Result<()> {
        let ranked = collection.graph(&job.inner(), graph)?;
        self.count_in(job, &ranked, collection.edges_of(graph), out)
    }

    /// Fills `out` with a row for each vertex, or for each of `edges`, which are all the graph's.
    pub fn count_in<T: Count>(
        &self,
        job: &Job,
        graph: &Graph,
        edges: &[Edge],
        out: &mut [T],
    ) -> Result<()> {
        let table_and_edges = job.holding((size_of_val(out) + size_of_val(edges)) as u64);
        let strategy = self.strategies.choose(job, graph, out.len() / self.columns.max(1))?;
        drop(table_and_edges);
        self.count_by(job, &strategy, graph, edges, out)
    }

    pub(super) fn count_by<T: Count>(
        &self,
        job: &Job,
        strategy: &Strategy,
        graph: &Graph,
        edges: &[Edge],
        out: &mut [T],
    ) -> Result<()> {
        out.fill(T::zeroed());
        if strategy.small.is_some() || strategy.medium.is_some() {
            let _table_and_edges = job.holding((size_of_val(out) + size_of_val(edges)) as u64);
            let _phase = job.setting_phase_aside();
            let edges = (self.of == Level::Edges).then_some(edges);
            let mut rows = Rows { graph, edges, cells: out, width: self.columns };
            if let Some(small) = strategy.small {
                small.count(job, &mut rows)?;
            }
            if let Some((decomposition, columns)) = strategy.medium {
                decomposition.count(job, &mut rows, columns)?;
            }
        }
        if strategy.searched.is_empty() {
            job.advance(graph.nodes())?;
        } else {
            self.search(job, strategy.searched, graph, edges, out)?;
        }
        check_counts_fit(out)
    }

    /// Adds the copies of `patterns` to `out`.
    fn search<T: Count>(
        &self,
        job: &Job,
        patterns: &PatternsByKernel,
        graph: &Graph,
        edges: &[Edge],
        out: &mut [T],
    ) -> Result<()> {
        let row_bytes =
            SHARED_BYTES_PER_EDGE * edges.len() + SHARED_BYTES_PER_VERTEX * graph.nodes();
        let shared_bytes = graph.bytes() + row_bytes as u64;
        let worker_bytes = size_of_val(out) as u64 + scratch_bytes(graph);
        let affordable = job.budget("counting substructures", shared_bytes, worker_bytes)?;
        let workers = affordable.min(job.threads()).min(graph.nodes());

        let rows = match self.of {
            Level::Edges => rows_by_arc(job, graph, edges)?,
            _ => rows_by_rank(graph.ranks())?,
        };
        // One worker counts straight into `out`.
        let mut extra_tables: Vec<Vec<T>> = Vec::new();
        for _ in 1..workers {
            extra_tables.push(memory::zeroed(out.len())?);
        }
        let mut tables: Vec<&mut [T]> = extra_tables.iter_mut().map(Vec::as_mut_slice).collect();
        tables.push(out);
        self.count_from_all_roots(job, patterns, graph, &rows, tables)?;

        for table in extra_tables {
            for (sum, term) in out.iter_mut().zip(table) {
                sum.add(term.into());
            }
        }
        Ok(())
    }

    /// Runs a worker for each of `tables`. `rows` has their row for each rank or arc.
    fn count_from_all_roots<T: Count>(
        &self,
        job: &Job,
        patterns: &PatternsByKernel,
        graph: &Graph,
        rows: &[u32],
        tables: Vec<&mut [T]>,
    ) -> Result<()> {
        let workers = tables.len();
        let free_tables = Mutex::new(tables);
        let new_worker = || {
            let table = WorkerTable {
                job,
                graph,
                of_edges: self.of == Level::Edges,
                rows,
                columns: self.columns,
                counts: lock(&free_tables).pop().expect("there is a table for each worker"),
                work_since_check: 0,
            };
            PatternWorker::new(patterns, table)
        };
        let roots_per_task =
            if workers > 1 { graph.nodes().div_ceil(ROOT_TASKS) } else { ROOTS_PER_LONE_TASK };
        // The hubs go first, so that no worker is left alone with one at the end.
        let tasks = pieces(graph.nodes(), roots_per_task).rev();
        job.fold(workers, tasks, new_worker, |worker, roots| {
            for root in roots.clone() {
                worker.count_from(root as u32)?;
            }
            job.advance(roots.len())
        })?;
        Ok(())
    }
}

/// For each arc of the graph, the position of its edge in `edges`.
fn rows_by_arc(job: &Job, graph: &Graph, edges: &[Edge]) -> Result<Vec<u32>> {
    check_items(edges.len(), "edges")?;
    let mut rows: Vec<u32> = memory::zeroed(graph.heads().len())?;
    let arc_from = |tail: u32, head: u32| {
        let lower_neighbours = graph.neighbours(tail).partition_point(|&other| other < head);
        graph.arcs(tail).start + lower_neighbours
    };
    for (row, edge) in edges.iter().enumerate() {
        if row.is_multiple_of(EDGES_PER_CHECK) {
            job.check()?;
        }
        let [source, target] = edge.map(|end| graph.rank(end as usize));
        rows[arc_from(source, target)] = row as u32;
        rows[arc_from(target, source)] = row as u32;
    }
    Ok(rows)
}

fn check_counts_fit<T: Count>(counts: &[T]) -> Result<()> {
    if !counts.contains(&T::MAX) {
        return Ok(());
    }
    let could_be_wider = T::MAX.into() < u128::MAX;
    if could_be_wider {
        return Err(Error::overflow());
    }
    Err(Error::limit("a count is past 2^128: use smaller patterns"))
}
