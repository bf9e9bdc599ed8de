//! Each graphlet's copies in a whole graph, counted exactly, estimated or sampled.

use std::ops::Range;

use crate::error::Result;
use crate::estimate::{Estimator, Quantity, RowBuffers, StateWord};
use crate::exact::{CountOptions, CountTable, Counted};
use crate::graph::{Graph, parts};
use crate::graphlets::{self, GRAPHLETS, MAX_ORDER, ORDERS};
use crate::job::{Job, pieces};
use crate::memory;
use crate::sample::{
    DrawSettings, Hits, PerOrder, Quota, SampleScratch, Sampler, TreeCounts, order_index,
};

/// For each order, the draws that are shared out among the nodes. The error falls as 1 / √draws.
const SHARED_DRAWS: usize = 1 << 22;
/// The draws that every node gets besides, so that none is left out of the sum.
const OWN_DRAWS: usize = 4;
/// The nodes and arcs in one task.
const WORK_PER_TASK: usize = 1 << 12;
/// The estimated rows that are held at a time.
const ROWS_PER_STEP: usize = 1 << 12;

pub fn exact_totals(job: &Job, graph: &Graph) -> Result<[f64; GRAPHLETS]> {
    let options = CountOptions::plain(Counted::Totals, MAX_ORDER);
    let table = CountTable::new(job, graph, options)?;
    job.phase(c"summing", 1)?;
    let mut totals = [0.0; GRAPHLETS];
    table.fill(job, 0, &mut totals, |count| Some(count as f64))?;
    Ok(totals)
}

/// The sums of an estimate's counts. Unlike `sampled_totals`, a model's have the rare graphlets too.
pub fn estimated_totals(
    job: &Job,
    estimator: &Estimator,
    states: &[StateWord],
) -> Result<[f64; GRAPHLETS]> {
    let mut totals = [0.0; GRAPHLETS];
    let mut buffer = Vec::new();
    job.phase(c"estimating", estimator.rows())?;
    for rows in pieces(estimator.rows(), ROWS_PER_STEP) {
        let counts: &mut [[f64; GRAPHLETS]] = memory::scratch(&mut buffer, rows.len())?;
        let buffers = RowBuffers {
            first_row: rows.start,
            values: counts.as_flattened_mut(),
            errors: &mut [],
        };
        estimator.fill(job, states, Quantity::Counts, buffers, f64::round)?;
        for order in ORDERS {
            for column in graphlets::columns(order) {
                // Each copy is counted at every one of its nodes.
                totals[column] += counts.iter().map(|row| row[column]).sum::<f64>() / order as f64;
            }
        }
    }
    Ok(totals)
}

/// Method: sum the sampler's counts, which are unbiased, as a model's are not. Hubs have most of the
/// trees, so a node's draws follow its share of them.
/// Cost: for each order, `SHARED_DRAWS`, and `OWN_DRAWS` and the degree of each node.
pub fn sampled_totals(job: &Job, graph: &Graph, seed: u64) -> Result<[f64; GRAPHLETS]> {
    let tree_bytes = (size_of::<PerOrder<f32>>() * graph.nodes()) as u64;
    let shared_bytes = graph.bytes() + Sampler::memory(graph) + tree_bytes;
    let workers =
        job.budget("sampling", shared_bytes, Sampler::worker_memory(graph, SHARED_DRAWS))?;
    let sampler = Sampler::new(job, graph)?;
    let runs: Vec<Range<u32>> = graph.runs(WORK_PER_TASK).collect();
    let sampling = TotalsSampling { job, sampler, workers, runs, seed };
    let trees = sampling.count_trees(graph.nodes())?;

    // A sum for each run, added up in order at the end, so that threads cannot change the rounding.
    let mut sums_by_run = vec![[0.0; GRAPHLETS]; sampling.runs.len()];
    job.phase(c"sampling totals", ORDERS.len() * sampling.runs.len())?;
    for order in ORDERS {
        sampling.add_order(order, &trees, &mut sums_by_run)?;
    }
    Ok(std::array::from_fn(|column| sums_by_run.iter().map(|sums| sums[column]).sum()))
}

/// What the passes of `sampled_totals` share.
struct TotalsSampling<'a> {
    job: &'a Job<'a>,
    sampler: Sampler<'a>,
    workers: usize,
    /// All ranks, cut into tasks.
    runs: Vec<Range<u32>>,
    seed: u64,
}

impl TotalsSampling<'_> {
    /// By rank, the node's rooted trees. The sampler gives those of all orders with any draw.
    fn count_trees(&self, nodes: usize) -> Result<Vec<PerOrder<f32>>> {
        let mut trees: Vec<PerOrder<f32>> = memory::zeroed(nodes)?;
        let tasks = parts(&mut trees, self.runs.iter().map(|run| (run.clone(), run.len())));
        let settings = DrawSettings { seed: self.seed, order: 3 };
        self.job.fold(
            self.workers,
            tasks,
            || Ok(SampleScratch::default()),
            |scratch, (run, trees)| {
                let quotas = run.map(|root| Quota { root, draws: 1 });
                let record = |index: usize, counts: &TreeCounts, _: &[u8]| {
                    trees[index] = counts.by_order().map(|count| count as f32);
                };
                self.sampler.draw(self.job, scratch, settings, quotas, record)
            },
        )?;
        Ok(trees)
    }

    /// Adds to each run's sums its part of the totals of one order.
    fn add_order(
        &self,
        order: usize,
        trees: &[PerOrder<f32>],
        sums_by_run: &mut [[f64; GRAPHLETS]],
    ) -> Result<()> {
        let trees_of = |node: usize| f64::from(trees[node][order_index(order)]);
        let all_trees: f64 = (0..trees.len()).map(trees_of).sum();
        let quota_of = |root: u32| {
            // In a graph without a tree this is NaN, which converts to 0.
            let shared = SHARED_DRAWS as f64 * trees_of(root as usize) / all_trees;
            Quota { root, draws: OWN_DRAWS + shared as usize }
        };
        let settings = DrawSettings { seed: self.seed, order };
        // The hubs' runs take longest, so they start first.
        let tasks = self.runs.iter().zip(sums_by_run).rev();
        self.job.fold(
            self.workers,
            tasks,
            || Ok(SampleScratch::default()),
            |scratch, (run, sums)| {
                let add_node = |_, trees: &TreeCounts, orbits: &[u8]| {
                    let mut counts = [0.0; GRAPHLETS];
                    Hits::of(trees, order, orbits).write_counts(&mut counts);
                    for column in graphlets::columns(order) {
                        // Each copy is counted at every one of its nodes.
                        sums[column] += counts[column] / order as f64;
                    }
                };
                let quotas = run.clone().map(quota_of);
                self.sampler.draw(self.job, scratch, settings, quotas, add_node)?;
                self.job.advance(1)
            },
        )?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::generate;
    use crate::testing::{graph_of, threads};

    #[test]
    fn sampled_totals_are_near_the_exact_ones() {
        let graph = graph_of(256, generate::rmat(8, 1500, 1));
        let context = threads(2);
        let job = Job::new(&context);
        let exact = exact_totals(&job, &graph).unwrap();
        let sampled = sampled_totals(&job, &graph, 1).unwrap();
        for (exact, sampled) in exact.into_iter().zip(sampled) {
            assert!((sampled / exact - 1.0).abs() < 0.05, "{sampled} for {exact}");
        }
    }
}
