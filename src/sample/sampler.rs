//! The unbiased sampler: rooted trees drawn uniformly, each looked up as the orbit that it induces.
//!
//! Method: a node's trees are laid end to end, by shape and then by first child, and cut into as many
//! equal *strata* as there are draws. Each stratum gives one draw, at a random point within it. Draws
//! of one shape queue up, across nodes, and are finished together, so that their cache misses overlap.
//! Cost: the node's degree, and O(log degree) a draw.

use std::iter::Peekable;
use std::ops::Range;

use super::adjacent::{self, PairTest};
use super::branchless::small_to_float;
use super::child_picker::{self, ChildPicker};
use super::classify::classify;
use super::draw::{Draw, QUEUE_LEN};
use super::edge_filter::{self, EdgeFilter};
use super::grow::grow;
use super::random::KeyedRng;
use super::shapes::{
    LOADS, Load, LoadWeights, MAX_SHAPES_PER_ORDER, TREE_SHAPES, TreeShape, shapes_of_order,
};
use super::table_size::TableSize;
use super::tree_counts::TreeCounts;
use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;
use crate::memory;
use crate::simd::vectorised;

/// The most draws for one node and order. A worker holds a byte for each.
pub const MAX_DRAWS: usize = 1 << 24;
/// A *round* takes roots until they and their draws number this many, and then empties the queues.
/// More would leave fewer queues half full, and take more memory.
const DRAWS_PER_ROUND: usize = 1 << 13;
/// How many of a root's neighbours ahead their tables are prefetched.
const NEIGHBOURS_AHEAD: usize = 16;

pub struct Sampler<'a> {
    graph: &'a Graph,
    picker: ChildPicker<'a>,
    filter: EdgeFilter,
}

/// With the root and its number of draws, this is all that the draws depend on.
#[derive(Clone, Copy)]
pub struct DrawSettings {
    pub seed: u64,
    /// The nodes in each tree: 3, 4 or 5.
    pub order: usize,
}

/// How many trees to draw at one node.
#[derive(Clone, Copy)]
pub struct Quota {
    pub root: u32,
    pub draws: usize,
}

/// One worker's scratch space.
#[derive(Default)]
pub struct SampleScratch {
    /// For each shape of the order, the draws that have only their root and first child.
    queues: [Vec<Draw>; MAX_SHAPES_PER_ORDER],
    /// For each neighbour of the current root, the weights of the neighbours up to and including it.
    running_weights: Vec<LoadWeights>,
    /// The orbits of the round's draws, root after root.
    orbits: Vec<u8>,
    roots: Vec<RootOfRound>,
}

struct RootOfRound {
    trees: TreeCounts,
    /// Where its draws end in `SampleScratch::orbits`.
    orbits_end: usize,
}

/// A root's trees, as the interval from 0 to their number, cut into equal parts.
struct Strata {
    width: f64,
    /// Rounding must not carry a point past the last tree.
    last_point: f64,
}

impl Strata {
    #[inline(always)]
    fn new(trees: f64, draws: usize) -> Strata {
        Strata { width: trees / draws as f64, last_point: trees.next_down() }
    }

    #[inline(always)]
    fn random_point(&self, stratum: usize, rng: &mut KeyedRng) -> f64 {
        let in_strata = small_to_float(stratum as u64) + rng.fraction();
        (in_strata * self.width).min(self.last_point)
    }
}

impl<'a> Sampler<'a> {
    /// The most bytes that the tables take.
    pub fn memory(graph: &Graph) -> u64 {
        let size = TableSize::of(graph);
        let bits_per_edge = child_picker::bits_per_edge(size) + edge_filter::bits_per_edge(size);
        let for_nodes = child_picker::BYTES_PER_NODE as u64 * graph.nodes() as u64;
        let for_edges = bits_per_edge as u64 * graph.edges() as u64 / u64::from(u8::BITS);
        for_nodes + for_edges
    }

    /// The part of that which is freed once they are built.
    pub fn building_memory(graph: &Graph) -> u64 {
        child_picker::BUILDING_BYTES_PER_NODE as u64 * graph.nodes() as u64
    }

    /// The bytes that a `SampleScratch` may grow to, with at most `draws` draws at a node.
    pub fn worker_memory(graph: &Graph, draws: usize) -> u64 {
        /// A `RootOfRound` and a byte for an orbit, with room to spare.
        const BYTES_PER_ROOT: usize = 100;
        /// A vector that grows may double.
        const GROWTH: u64 = 2;
        let running_weights = size_of::<LoadWeights>() * graph.max_degree();
        let round = BYTES_PER_ROOT * DRAWS_PER_ROUND.min(graph.nodes());
        GROWTH * (running_weights + draws + round) as u64
    }

    pub fn new(job: &Job, graph: &'a Graph) -> Result<Self> {
        job.phase(c"building tables", 0)?;
        let size = TableSize::of(graph);
        let picker = ChildPicker::new(job, graph, size)?;
        let filter = EdgeFilter::new(job, graph, size)?;
        Ok(Sampler { graph, picker, filter })
    }

    pub fn graph(&self) -> &'a Graph {
        self.graph
    }

    /// Visits the tag of each pair that is an edge. `tests` is of no use afterwards.
    #[inline(always)]
    pub fn each_edge(&self, tests: &mut [PairTest], visit: impl FnMut(u32)) {
        adjacent::each_edge(self.graph, &self.filter, tests, visit);
    }

    /// Draws trees at each root. In the order of `quotas`, `visit` is given the quota's index, the
    /// root's trees and the orbit of each draw, from which [`Hits`](super::Hits) makes counts.
    /// A root without a tree of the order gets no draws.
    pub fn draw(
        &self,
        job: &Job,
        scratch: &mut SampleScratch,
        settings: DrawSettings,
        quotas: impl Iterator<Item = Quota>,
        mut visit: impl FnMut(usize, &TreeCounts, &[u8]),
    ) -> Result<()> {
        let shapes = &TREE_SHAPES[shapes_of_order(settings.order)];
        let mut quotas = quotas.peekable();
        let mut visited = 0;
        while quotas.peek().is_some() {
            vectorised(
                #[inline(always)]
                || self.start_round(job, scratch, settings, &mut quotas),
            )?;
            for (shape, queue) in shapes.iter().zip(&mut scratch.queues) {
                self.finish_queue(shape, queue, &mut scratch.orbits);
            }
            let mut orbits_start = 0;
            for root in &scratch.roots {
                visit(visited, &root.trees, &scratch.orbits[orbits_start..root.orbits_end]);
                visited += 1;
                orbits_start = root.orbits_end;
            }
            job.check()?;
        }
        Ok(())
    }

    /// Takes a round's worth of quotas, and queues their draws.
    #[inline(always)]
    fn start_round(
        &self,
        job: &Job,
        scratch: &mut SampleScratch,
        settings: DrawSettings,
        quotas: &mut Peekable<impl Iterator<Item = Quota>>,
    ) -> Result<()> {
        scratch.roots.clear();
        let mut draws_queued = 0;
        while let Some(quota) =
            quotas.next_if(|_| draws_queued + scratch.roots.len() < DRAWS_PER_ROUND)
        {
            let trees = self.count_trees(scratch, quota.root)?;
            let draws = if trees.of_order(settings.order) > 0.0 { quota.draws } else { 0 };
            let orbits_end = draws_queued + draws;
            memory::scratch(&mut scratch.orbits, orbits_end)?;
            self.queue_draws(job, scratch, settings, quota.root, &trees, draws_queued..orbits_end)?;
            scratch.roots.push(RootOfRound { trees, orbits_end });
            draws_queued = orbits_end;
        }
        Ok(())
    }

    /// Also leaves the root's running weights in `scratch`.
    #[inline(always)]
    pub fn count_trees(&self, scratch: &mut SampleScratch, root: u32) -> Result<TreeCounts> {
        let neighbours = self.graph.neighbours(root);
        for &child in neighbours.iter().take(NEIGHBOURS_AHEAD) {
            self.picker.prefetch_first_child(child);
        }
        let running_weights = memory::scratch(&mut scratch.running_weights, neighbours.len())?;
        let mut sums = [0.0; LOADS];
        for (index, (running, &child)) in running_weights.iter_mut().zip(neighbours).enumerate() {
            self.picker
                .prefetch_first_child(*neighbours.get(index + NEIGHBOURS_AHEAD).unwrap_or(&child));
            let weights = self.picker.first_child_weights(root, child);
            for load in 0..LOADS {
                sums[load] += weights[load];
            }
            *running = sums;
        }
        Ok(TreeCounts { degree: neighbours.len() as f64, loads: sums })
    }

    /// Makes a draw for each of `orbit_indices`, with the shape and first child on which its point
    /// falls. The points ascend, so one pass over the shapes serves them all.
    #[inline(always)]
    fn queue_draws(
        &self,
        job: &Job,
        scratch: &mut SampleScratch,
        settings: DrawSettings,
        root: u32,
        trees: &TreeCounts,
        orbit_indices: Range<usize>,
    ) -> Result<()> {
        let neighbours = self.graph.neighbours(root);
        let running_weights = &scratch.running_weights[..neighbours.len()];
        let trees_by_shape = trees.by_shape();
        let draws = orbit_indices.len();
        let strata = Strata::new(trees.of_order(settings.order), draws);
        let mut rng = KeyedRng::new(settings.seed, root, settings.order);

        let mut stratum = 0;
        let mut point = strata.random_point(stratum, &mut rng);
        let mut shape_start = 0.0;
        for (shape_index, queue) in shapes_of_order(settings.order).zip(&mut scratch.queues) {
            let shape = &TREE_SHAPES[shape_index];
            let shape_trees = trees_by_shape[shape_index];
            let shape_end = shape_start + shape_trees;
            // Each way to choose the first child starts equally many trees, so a point among the
            // shape's trees scales to a point among those ways.
            let ways = trees.first_child_ways(shape);
            let ways_per_tree = ways / shape_trees;
            let last_way = ways.next_down();
            while stratum < draws && point < shape_end {
                let way = ((point - shape_start) * ways_per_tree).min(last_way);
                let first_child = neighbours[neighbour_at(running_weights, shape.first_load, way)];
                queue.push(Draw {
                    nodes: [root, first_child, 0, 0, 0],
                    orbit_index: (orbit_indices.start + stratum) as u32,
                    rng: rng.fork(),
                });
                if queue.len() == QUEUE_LEN {
                    self.finish_queue(shape, queue, &mut scratch.orbits);
                    job.check()?;
                }
                stratum += 1;
                point = strata.random_point(stratum, &mut rng);
            }
            shape_start = shape_end;
        }
        Ok(())
    }

    /// Grows the queued draws into whole trees, writes their orbits, and empties the queue.
    #[inline(never)]
    fn finish_queue(&self, shape: &TreeShape, queue: &mut Vec<Draw>, orbits: &mut [u8]) {
        vectorised(
            #[inline(always)]
            || {
                grow(self.graph, &self.picker, shape, queue);
                classify(self.graph, &self.filter, shape, queue, orbits);
            },
        );
        queue.clear();
    }
}

/// The index of the neighbour whose weight under `load` covers the point `way`.
#[inline(always)]
fn neighbour_at(running_weights: &[LoadWeights], load: Load, way: f64) -> usize {
    match load {
        Load::Nothing => way as usize,
        // The remainder changes nothing, but spares a bounds check.
        load => running_weights.partition_point(|sums| sums[load as usize % LOADS] <= way),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::twin::{self, Truth};
    use crate::graph::generate;
    use crate::graphlets::{NODE_ORBITS, NODES, ORDERS, SPANNING_TREES};
    use crate::sample::Hits;
    use crate::testing::{graph_of, threads};

    const RUNS: usize = 1500;
    /// Few, so that a bias of the strata would show too.
    const DRAWS: usize = 7;

    /// One node's counts, averaged over `RUNS` seeds.
    #[derive(Clone)]
    struct MeanCounts {
        orbits: [f64; NODE_ORBITS],
        trees: f64,
    }

    fn mean_counts(graph: &Graph, order: usize) -> Vec<MeanCounts> {
        let context = threads(1);
        let job = Job::new(&context);
        let sampler = Sampler::new(&job, graph).unwrap();
        let mut scratch = SampleScratch::default();
        let mut means = vec![MeanCounts { orbits: [0.0; NODE_ORBITS], trees: 0.0 }; graph.nodes()];
        for seed in 0..RUNS as u64 {
            let quotas = (0..graph.nodes() as u32).map(|root| Quota { root, draws: DRAWS });
            let add_run = |node: usize, trees: &TreeCounts, orbits: &[u8]| {
                let hits = Hits::of(trees, order, orbits);
                for orbit in NODES.of_order(order) {
                    means[node].orbits[orbit] += hits.orbit_count(orbit) / RUNS as f64;
                }
                means[node].trees = trees.of_order(order);
            };
            let settings = DrawSettings { seed, order };
            sampler.draw(&job, &mut scratch, settings, quotas, add_run).unwrap();
        }
        means
    }

    #[test]
    fn orbit_counts_are_unbiased() {
        let star = graph_of(12, (1..12).map(|leaf| [0, leaf]).collect());
        let tree = graph_of(20, (1..20).map(|node| [node, (node - 1) / 3]).collect());
        let bipartite = graph_of(12, generate::bipartite(3, 9, 40, 1.0, 1));
        for graph in twin::graphs().step_by(3).chain([star, tree, bipartite]) {
            let truth = Truth::of(&graph, true);
            for order in ORDERS {
                for (means, exact) in mean_counts(&graph, order).iter().zip(&truth.nodes) {
                    for orbit in NODES.of_order(order) {
                        let mean = means.orbits[orbit];
                        let exact = exact[orbit] as f64;
                        let trees_per_draw = means.trees / (DRAWS * RUNS) as f64;
                        let per_hit = trees_per_draw / SPANNING_TREES[NODES.column(orbit)];
                        // That of a Poisson number of hits, which stratifying only narrows.
                        let deviation = (exact * per_hit).sqrt();
                        let is_near = (mean - exact).abs() <= 5.0 * deviation;
                        assert!(is_near, "orbit {orbit}: {mean} for {exact}");
                    }
                }
            }
        }
    }
}
