//! Unbiased estimates of each graphlet's copies in a whole graph, with their variances.
//!
//! Method: sum the sampler's counts, which are unbiased, as a model's are not. Hubs have most of the
//! trees, so a node's draws follow its share of them.
//! Cost: for each order, `SHARED_DRAWS`, and `OWN_DRAWS` and the degree of each node.

use std::ops::{Range, RangeInclusive};

use crate::error::Result;
use crate::graph::{Graph, parts};
use crate::graphlets::{self, GRAPHLETS, SPANNING_TREES};
use crate::job::Job;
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
/// The prices of a draw, and of preparing an arc. They give the time of sampling fb-pages.
const SECONDS_PER_DRAW: f64 = 80e-9;
const SECONDS_PER_ARC: f64 = 100e-9;

/// Predicted, on one core.
pub fn seconds_per_order(graph: &Graph) -> f64 {
    let draws = SHARED_DRAWS + OWN_DRAWS * graph.nodes();
    SECONDS_PER_DRAW * draws as f64 + SECONDS_PER_ARC * graph.heads().len() as f64
}

/// On one thread, with the graph.
pub fn bytes(graph: &Graph) -> u64 {
    shared_bytes(graph) + Sampler::worker_memory(graph, SHARED_DRAWS)
}

fn shared_bytes(graph: &Graph) -> u64 {
    let trees = size_of::<PerOrder<f32>>() * graph.nodes();
    let sums = size_of::<SampledTotals>() * graph.runs(WORK_PER_TASK).count();
    graph.bytes() + Sampler::memory(graph) + (trees + sums) as u64
}

/// By column. Those of an order that was not sampled are 0.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct SampledTotals {
    pub counts: [f64; GRAPHLETS],
    pub variances: [f64; GRAPHLETS],
}

impl SampledTotals {
    pub fn of(job: &Job, graph: &Graph, orders: RangeInclusive<usize>, seed: u64) -> Result<Self> {
        let worker_bytes = Sampler::worker_memory(graph, SHARED_DRAWS);
        let workers = job.budget("sampling", shared_bytes(graph), worker_bytes)?;
        let sampler = Sampler::new(job, graph)?;
        let runs: Vec<Range<u32>> = graph.runs(WORK_PER_TASK).collect();
        let sampling = TotalsSampling { job, sampler, workers, runs, seed };
        let trees = sampling.count_trees(graph.nodes())?;

        // A sum for each run, added up in order at the end, so that threads cannot change the rounding.
        let mut by_run: Vec<SampledTotals> = memory::zeroed(sampling.runs.len())?;
        job.phase(c"sampling totals", orders.clone().count() * sampling.runs.len())?;
        for order in orders {
            sampling.add_order(order, &trees, &mut by_run)?;
        }
        Ok(SampledTotals {
            counts: std::array::from_fn(|column| by_run.iter().map(|run| run.counts[column]).sum()),
            variances: std::array::from_fn(|column| {
                by_run.iter().map(|run| run.variances[column]).sum()
            }),
        })
    }

    fn add_node(&mut self, hits: &Hits, order: usize, draws: usize) {
        if draws == 0 {
            return;
        }
        let draws = draws as f64;
        let mut counts = [0.0; GRAPHLETS];
        hits.write_counts(&mut counts);
        for column in graphlets::columns(order) {
            // Each copy is counted at every one of its nodes.
            let found = counts[column] / order as f64;
            let if_all_hit = draws * hits.trees_per_draw / SPANNING_TREES[column] / order as f64;
            self.counts[column] += found;
            // The hits are binomial, and this estimates their variance without bias.
            self.variances[column] += found * (if_all_hit - found).max(0.0) / (draws - 1.0);
        }
    }
}

/// What the passes of `SampledTotals::of` share.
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
        sums_by_run: &mut [SampledTotals],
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
                    sums.add_node(&Hits::of(trees, order, orbits), order, orbits.len());
                };
                let quotas = run.clone().map(quota_of);
                self.sampler.draw(self.job, scratch, settings, quotas, add_node)?;
                self.job.advance(1)
            },
        )?;
        Ok(())
    }
}
