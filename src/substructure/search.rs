//! Searching one graph for the copies of some patterns, in parallel.
//!
//! Method: threads share out the roots, each with a table of its own, and the tables are added up at the end.
//! Cost: that of the kernels, and a table for each thread.

use std::sync::Mutex;

use super::count::Count;
use super::kernels::PatternsByKernel;
use super::rows::Rows;
use super::table::WorkerTable;
use super::worker::{PatternWorker, scratch_bytes};
use crate::error::Result;
use crate::graph::collection::check_items;
use crate::graph::{Edge, Graph, rows_by_rank};
use crate::job::{Job, lock, pieces};
use crate::memory;

/// Roots differ widely in cost, so several workers get them in many small tasks.
const ROOT_TASKS: usize = 4096;
/// For a worker that is alone, tasks only set how often progress is reported.
const ROOTS_PER_LONE_TASK: usize = 64;

const EDGES_PER_CHECK: usize = 1 << 16;
/// An edge in the caller's list, and the row of each of its two arcs.
const SHARED_BYTES_PER_EDGE: usize = size_of::<Edge>() + 2 * size_of::<u32>();
/// The row of a rank.
const SHARED_BYTES_PER_VERTEX: usize = size_of::<u32>();

/// Progress is a unit for each vertex.
pub fn add_copies<T: Count>(job: &Job, patterns: &PatternsByKernel, table: Rows<T>) -> Result<()> {
    let Rows { graph, edges, cells, width } = table;
    let row_bytes = SHARED_BYTES_PER_EDGE * edges.map_or(0, <[Edge]>::len)
        + SHARED_BYTES_PER_VERTEX * graph.nodes();
    let shared_bytes = graph.bytes() + row_bytes as u64;
    let worker_bytes = size_of_val(cells) as u64 + scratch_bytes(graph);
    let affordable = job.budget("counting substructures", shared_bytes, worker_bytes)?;
    let workers = affordable.min(job.threads()).min(graph.nodes()).max(1);
    let rows = match edges {
        Some(edges) => rows_by_arc(job, graph, edges)?,
        None => rows_by_rank(graph.ranks())?,
    };

    // One worker counts straight into `cells`.
    let mut extra_tables: Vec<Vec<T>> = Vec::new();
    for _ in 1..workers {
        extra_tables.push(memory::zeroed(cells.len())?);
    }
    let mut free_tables: Vec<&mut [T]> = extra_tables.iter_mut().map(Vec::as_mut_slice).collect();
    free_tables.push(cells);
    let free_tables = Mutex::new(free_tables);
    let new_worker = || {
        let counts = lock(&free_tables).pop().expect("there is a table for each worker");
        let of_edges = edges.is_some();
        let table = WorkerTable {
            job,
            graph,
            of_edges,
            rows: &rows,
            columns: width,
            counts,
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

    for table in extra_tables {
        for (sum, term) in cells.iter_mut().zip(table) {
            sum.add(term.into());
        }
    }
    Ok(())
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
