//! Running the network on a block of nodes, and weighing its answer against their draws.

use super::OrbitCounts;
use super::belief::Belief;
use super::cycles::CycleFinder;
use super::describe::{DescribeScratch, Describer, Facts};
use super::effort::{Effort, tree_draws};
use super::layout::{FEATURES, TREES};
use super::members::MOST_MEMBERS;
use crate::error::Result;
use crate::estimate::certainty::exact_up_to;
use crate::estimate::survey::Survey;
use crate::graph::Graph;
use crate::graphlets::{MAX_ORDER, ORDERS};
use crate::job::Job;
use crate::memory;
use crate::model::{Block, Engine, OrbitPrediction};
use crate::sample::{DrawSettings, Hits, Quota, TreeCounts};
use crate::simd::vectorised;

/// Fewer draws than this add little to a vicinity, and are mainly a check on the network. They are then
/// of order 5 alone, and a node whose neighbours are all members takes one in so many.
const MANY_DRAWS: usize = 128;
const SMALL_NODES_ONE_IN: usize = 4;
/// What a vicinity's lists take for each draw of its effort, with room to spare.
const VICINITY_BYTES_PER_DRAW: usize = 2048;
const BYTES_PER_SCANNED_ENTRY: usize = 288;

/// The most bytes that a worker takes in either stage, beside the sampler's and the engine's.
pub fn worker_memory(graph: &Graph, samples: usize, block_rows: usize) -> u64 {
    let effort = Effort::of(samples, graph.median_degree());
    let drawn_per_row = size_of::<TreeCounts>() + ORDERS.len() * size_of::<Hits>();
    let per_row = drawn_per_row + size_of::<Facts>() + size_of::<OrbitCounts>();
    let second_stage = exploring_memory(effort) + (per_row * block_rows) as u64;
    CycleFinder::memory(graph, effort).max(second_stage)
}

/// The most bytes that a `Vicinity` grows to.
pub fn exploring_memory(effort: Effort) -> u64 {
    (VICINITY_BYTES_PER_DRAW * effort.draws + BYTES_PER_SCANNED_ENTRY * effort.scanned_entries)
        as u64
}

pub fn lowest_drawn_order(draws: usize, exact_up_to: usize) -> usize {
    if draws < MANY_DRAWS { MAX_ORDER } else { exact_up_to + 1 }
}

/// A node that has an orbit which is not certain.
struct OpenNode {
    /// Its place among the rows.
    index: usize,
    facts: Facts,
}

impl OpenNode {
    /// Writes its final counts. It is not inlined, for the stack's sake.
    #[inline(never)]
    fn settle(
        &self,
        predicted: &OrbitPrediction,
        log_trees: &[f32],
        drawn: &Drawn,
        row: &mut OrbitCounts,
    ) {
        let mut belief = Belief::new(&self.facts, predicted, log_trees);
        for (order, hits) in &drawn.hits_by_order {
            belief.weigh(&hits[self.index], *order);
        }
        *row = vectorised(
            #[inline(always)]
            || belief.settle(&self.facts),
        );
    }
}

struct BlockNode<'d> {
    rank: u32,
    index: usize,
    trees: &'d TreeCounts,
}

/// What the sampler found of each node of a block.
struct Drawn {
    trees: Vec<TreeCounts>,
    hits_by_order: Vec<(usize, Vec<Hits>)>,
}

impl Describer<'_> {
    /// The estimated orbit counts of the ranks `nodes`, which fit in `block`.
    pub fn refine(
        &self,
        job: &Job,
        engine: &Engine,
        nodes: &[u32],
        block: &mut Block,
        scratch: &mut DescribeScratch,
    ) -> Result<Vec<OrbitCounts>> {
        let drawn = self.draw(job, scratch, nodes)?;
        let mut rows: Vec<OrbitCounts> = memory::zeroed(nodes.len())?;
        let mut open_nodes = memory::with_capacity(nodes.len())?;
        for (index, row) in rows.iter_mut().enumerate() {
            let node = BlockNode { rank: nodes[index], index, trees: &drawn.trees[index] };
            self.describe_into(scratch, node, block, &mut open_nodes, row)?;
            job.check()?;
        }
        engine.predict_orbits(block, open_nodes.len(), |place, predicted| {
            let node = &open_nodes[place];
            node.settle(
                &predicted,
                &block.features_of(place)[TREES],
                &drawn,
                &mut rows[node.index],
            );
        })?;
        Ok(rows)
    }

    /// Writes the node's `row` if all of it is certain. Otherwise it joins the `open_nodes`, and its
    /// features are the block's next. It is not inlined, as the runtime needs most of a small stack.
    #[inline(never)]
    fn describe_into(
        &self,
        scratch: &mut DescribeScratch,
        node: BlockNode,
        block: &mut Block,
        open_nodes: &mut Vec<OpenNode>,
        row: &mut OrbitCounts,
    ) -> Result<()> {
        let (features, _) = block.features_mut().as_chunks_mut::<FEATURES>();
        let facts =
            self.describe(scratch, node.rank, node.trees, &mut features[open_nodes.len()])?;
        if facts.guess.is_all_certain() {
            *row = facts.guess.counts;
        } else {
            open_nodes.push(OpenNode { index: node.index, facts });
        }
        Ok(())
    }

    /// This comes first, since drawing also counts the trees, which takes a pass over the neighbours.
    fn draw(&self, job: &Job, scratch: &mut DescribeScratch, nodes: &[u32]) -> Result<Drawn> {
        let Survey { graph, sampler, census, samples, seed, .. } = self.survey;
        let draws = tree_draws(samples, graph.median_degree());
        let draws_of = |root| match draws < MANY_DRAWS && graph.degree(root) <= MOST_MEMBERS {
            true => draws.div_ceil(SMALL_NODES_ONE_IN),
            false => draws,
        };
        let mut drawn = Drawn { trees: memory::zeroed(nodes.len())?, hits_by_order: Vec::new() };
        for order in lowest_drawn_order(draws, exact_up_to(census))..=MAX_ORDER {
            let quotas = nodes.iter().map(|&root| Quota { root, draws: draws_of(root) });
            let mut hits = memory::with_capacity(nodes.len())?;
            let keep = |index: usize, trees: &TreeCounts, orbits: &[u8]| {
                drawn.trees[index] = *trees;
                hits.push(Hits::of(trees, order, orbits));
            };
            sampler.draw(job, &mut scratch.sample, DrawSettings { seed, order }, quotas, keep)?;
            drawn.hits_by_order.push((order, hits));
        }
        Ok(drawn)
    }
}
