//! Counting a dictionary's patterns in one graph or in a collection, in parallel.
//!
//! Method: threads share out a collection's small graphs whole. A large graph gets all threads.
//! Each graph has a `Strategy` of its own, whose methods fill different columns.
//! Cost: that of those methods.

use std::ops::Range;

use super::count::Count;
use super::dictionary::Dictionary;
use super::matching::Matching;
use super::rows::Rows;
use super::search;
use super::strategy::{Strategies, Strategy};
use crate::error::{Error, Result};
use crate::graph::{Collection, Edge, Graph, Level, parts};
use crate::job::{Job, pieces};

// These figures trade the overhead of tasks and tables against even shares. None changes a result.
/// A graph of more vertices and edges than this gets all threads.
const LARGE_GRAPH_SIZE: usize = 20_000;
/// So does each graph if there are at most so many, as they could not keep all threads busy.
const FEW_GRAPHS: usize = 8;
/// Small graphs are dealt out in about so many tasks, or more where those would be too long.
const GRAPH_TASKS: usize = 256;
const MAX_GRAPHS_PER_TASK: usize = 32;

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

    /// For a table of so many `rows`, which with its edges takes `bytes`.
    pub(super) fn strategy(
        &self,
        job: &Job,
        graph: &Graph,
        rows: usize,
        bytes: u64,
    ) -> Result<Strategy<'_>> {
        let _table = job.holding(bytes);
        self.strategies.choose(job, graph, rows)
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
        let bytes = (size_of_val(out) + size_of_val(edges)) as u64;
        let strategy = self.strategy(job, graph, out.len() / self.columns.max(1), bytes)?;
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
        let bytes = (size_of_val(out) + size_of_val(edges)) as u64;
        let edges = (self.of == Level::Edges).then_some(edges);
        let mut rows = Rows { graph, edges, cells: out, width: self.columns };
        if strategy.small.is_some() || strategy.medium.is_some() {
            let _table_and_edges = job.holding(bytes);
            let _phase = job.setting_phase_aside();
            if let Some(small) = strategy.small {
                small.count(job, &mut rows)?;
            }
            if let Some((decomposition, columns)) = strategy.medium {
                decomposition.count(job, strategy.route, &mut rows, columns)?;
            }
        }
        if strategy.searched.is_empty() {
            job.advance(graph.nodes())?;
        } else {
            search::add_copies(job, strategy.searched, rows)?;
        }
        check_counts_fit(out)
    }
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
