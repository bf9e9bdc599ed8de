//! Counting in many small graphs: each on one thread, and the graphs spread over the threads.

use std::ops::Range;

use super::directed;
use super::footprint::ONE_OF_A_BATCH;
use super::table::{CountOptions, Counted};
use crate::error::{Error, ErrorKind, Result};
use crate::graph::collection::{check_edge_counts, sum};
use crate::graph::{Ends, Graph, GraphArrays, parts};
use crate::graphlets::order_six;
use crate::job::{Job, pieces};

/// Graphs share a task only where that leaves at least this many tasks to balance the threads.
const LEAST_TASKS: usize = 256;
/// Enough small graphs to outweigh the cost of handing a task out.
const MOST_GRAPHS_PER_TASK: usize = 32;
/// About what order 6 takes for each node or edge: the orbits, and as much again to find them.
const ORDER_SIX_BYTES: u64 = (2 * order_six::ORBITS * size_of::<u64>()) as u64;

/// Fills the cells with the table of one graph.
type CountGraph<'a, T> = &'a (dyn Fn(&Job, &Graph, &mut [T]) -> Result<()> + Sync);

pub struct GraphBatch<'a> {
    pub graphs: GraphArrays<'a>,
}

/// Some consecutive graphs, and where their edges start.
struct BatchTask {
    graphs: Range<usize>,
    first_edge: usize,
}

impl GraphBatch<'_> {
    /// The cells in all the graphs' tables together.
    pub fn cells(&self, options: CountOptions) -> usize {
        let by_graph =
            (0..self.graphs.node_counts.len()).map(|graph| self.cells_of(graph, options));
        by_graph.fold(0, usize::saturating_add)
    }

    fn cells_of(&self, graph: usize, options: CountOptions) -> usize {
        let nodes = self.graphs.node_counts[graph] as usize;
        let edges = self.graphs.edge_counts[graph] as usize;
        options.rows_for(nodes, edges) * options.columns()
    }

    /// Fills `out` with each graph's table in turn.
    pub fn count<T: Send>(
        &self,
        job: &Job,
        options: CountOptions,
        out: &mut [T],
        count_graph: CountGraph<T>,
    ) -> Result<()> {
        check_edge_counts(self.graphs.edge_counts, self.graphs.sources.len())?;
        let workers =
            job.budget("counting the largest graph", 0, self.bytes_per_worker(options))?;
        let graph_count = self.graphs.node_counts.len();
        job.phase(c"counting", graph_count)?;
        let graphs_per_task = (graph_count / LEAST_TASKS).clamp(1, MOST_GRAPHS_PER_TASK);
        let mut next_edge = 0;
        let tasks_with_cells = pieces(graph_count, graphs_per_task).map(|graphs| {
            let first_edge = next_edge;
            next_edge += sum(&self.graphs.edge_counts[graphs.clone()]);
            let cells = graphs.clone().map(|graph| self.cells_of(graph, options)).sum();
            (BatchTask { graphs, first_edge }, cells)
        });
        let no_state = || Ok(());
        job.fold(workers, parts(out, tasks_with_cells), no_state, |(), (task, cells)| {
            self.count_task(job, task, options, cells, count_graph)
        })?;
        Ok(())
    }

    /// Each worker holds one graph at a time, so the largest graph decides.
    fn bytes_per_worker(&self, options: CountOptions) -> u64 {
        let largest = |counts: &[u32]| counts.iter().max().map_or(0, |&count| u64::from(count));
        let nodes = largest(self.graphs.node_counts);
        let edges = largest(self.graphs.edge_counts);
        let for_directions = if options.directed { directed::most_bytes(nodes, edges) } else { 0 };
        let for_order_six =
            if options.order == order_six::ORDER { ORDER_SIX_BYTES * (nodes + edges) } else { 0 };
        ONE_OF_A_BATCH.per_node * nodes
            + ONE_OF_A_BATCH.per_edge * edges
            + for_directions
            + for_order_six
    }

    fn count_task<T: Send>(
        &self,
        job: &Job,
        task: BatchTask,
        options: CountOptions,
        out: &mut [T],
        count_graph: CountGraph<T>,
    ) -> Result<()> {
        let graphs_with_cells =
            task.graphs.clone().map(|graph| (graph, self.cells_of(graph, options)));
        let mut first_edge = task.first_edge;
        for (graph, cells) in parts(out, graphs_with_cells) {
            let nodes = self.graphs.node_counts[graph] as usize;
            let edges = first_edge..first_edge + self.graphs.edge_counts[graph] as usize;
            first_edge = edges.end;
            let outcome = self.count_one(&job.inner(), nodes, edges, options, cells, count_graph);
            outcome.map_err(|error| match error.kind() {
                ErrorKind::Argument => error.about(format_args!("graph {graph}")),
                _ => error,
            })?;
        }
        job.advance(task.graphs.len())
    }

    fn count_one<T: Send>(
        &self,
        job: &Job,
        nodes: usize,
        edges: Range<usize>,
        options: CountOptions,
        out: &mut [T],
        count_graph: CountGraph<T>,
    ) -> Result<()> {
        let sources = &self.graphs.sources[edges.clone()];
        let targets = &self.graphs.targets[edges];
        let mut graph = Graph::from_edges(job, nodes, Ends::new(sources.into(), targets.into())?)?;
        if options.of == Counted::EdgeOrbits && graph.edges() != sources.len() {
            return Err(Error::argument(
                "it has a loop or a repeated edge, which would have no row of edge orbits",
            ));
        }
        if options.directed {
            graph.keep_directions(job)?;
        }
        count_graph(job, &graph, out)
    }
}
