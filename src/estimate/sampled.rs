//! The method `sample`: counts straight from the tree sampler, with their standard errors.
//!
//! Cost: a node's degree and its draws, for each order that is not exact.

use super::certainty::{LOW_ORBITS_END, MissingOrbits, exact_up_to, to_float};
use super::vicinity::OrbitCounts;
use crate::error::Result;
use crate::exact::Census;
use crate::graph::Graph;
use crate::graphlets::{
    self, GRAPHLETS, MAX_ORDER, NODE_ORBITS, NODES, SPANNING_TREES, node_orbit, sum_orbits,
};
use crate::job::Job;
use crate::sample::{
    DrawSettings, Hits, Quota, SampleScratch, Sampler, TreeCounts, orbit_errors, standard_errors,
};

/// The extra hits that smoothing gives a graphlet that is a tree. More would lower the error where
/// the draws missed a graphlet that is there, and raise it where there is none.
const SMOOTHING_HITS: f64 = 0.3;

pub struct Sampled<'s, 'a> {
    pub graph: &'a Graph,
    pub sampler: &'s Sampler<'a>,
    /// The exact counts of the low orders. The others are sampled.
    pub census: Option<&'s Census<'a>>,
    /// The draws for each node and order.
    pub samples: usize,
    pub seed: u64,
    /// Whether the counts are meant for frequencies, so that no possible graphlet may get zero.
    /// Without it they are unbiased.
    pub smooth: bool,
}

impl Sampled<'_, '_> {
    /// Writes the counts of the ranks `nodes`, and their standard errors unless `errors` is empty.
    /// With `smooth`, the errors are those of the frequencies.
    pub fn rows(
        &self,
        job: &Job,
        scratch: &mut SampleScratch,
        nodes: &[u32],
        rows: &mut [[f64; GRAPHLETS]],
        errors: &mut [[f64; GRAPHLETS]],
    ) -> Result<()> {
        let exact = self.exact_orders(nodes);
        for (index, row) in rows.iter_mut().enumerate() {
            *row = sum_orbits(exact.of(index)).map(to_float);
        }
        errors.fill([0.0; GRAPHLETS]);
        self.draw(job, scratch, nodes, &exact, |index, drawn| {
            let row = &mut rows[index];
            drawn.hits.write_counts(row);
            let possible = drawn.missing.possible_graphlets(self.graph.reach(nodes[index]));
            if self.smooth {
                smooth(row, drawn.order, &drawn.hits, &possible);
            }
            if let Some(errors) = errors.get_mut(index) {
                let frequencies = self.smooth.then(|| graphlets::frequencies(*row));
                standard_errors(&drawn.hits, drawn.orbits, &possible, frequencies.as_ref(), errors);
            }
        })
    }

    /// As `rows`, by orbit, from the same draws. They are never smoothed.
    pub fn orbit_rows(
        &self,
        job: &Job,
        scratch: &mut SampleScratch,
        nodes: &[u32],
        rows: &mut [OrbitCounts],
        errors: &mut [OrbitCounts],
    ) -> Result<()> {
        let exact = self.exact_orders(nodes);
        for (index, (row, &node)) in rows.iter_mut().zip(nodes).enumerate() {
            row[node_orbit::DEGREE] = self.graph.degree(node) as f64;
            for (cell, &count) in row.iter_mut().zip(exact.of(index)) {
                *cell = to_float(count);
            }
        }
        errors.fill([0.0; NODE_ORBITS]);
        self.draw(job, scratch, nodes, &exact, |index, drawn| {
            for orbit in NODES.of_order(drawn.order) {
                rows[index][orbit] = drawn.hits.orbit_count(orbit);
            }
            if let Some(errors) = errors.get_mut(index) {
                let possible = drawn.missing.possible_orbits(self.graph.reach(nodes[index]));
                orbit_errors(&drawn.hits, drawn.orbits, &possible, errors);
            }
        })
    }

    fn exact_orders(&self, nodes: &[u32]) -> ExactOrders {
        let by_node = match self.census {
            Some(census) => nodes.iter().map(|&node| census.low_orbits(node)).collect(),
            None => Vec::new(),
        };
        ExactOrders { by_node, end: NODES.of_order(exact_up_to(self.census)).end }
    }

    /// Gives `record` each node's index and its draws, for each order that is not exact.
    fn draw(
        &self,
        job: &Job,
        scratch: &mut SampleScratch,
        nodes: &[u32],
        exact: &ExactOrders,
        mut record: impl FnMut(usize, Drawn),
    ) -> Result<()> {
        for order in exact_up_to(self.census) + 1..=MAX_ORDER {
            let visit = |index: usize, trees: &TreeCounts, orbits: &[u8]| {
                let hits = Hits::of(trees, order, orbits);
                let missing = MissingOrbits::new(trees, exact.of(index));
                record(index, Drawn { order, orbits, hits, missing });
            };
            let settings = DrawSettings { seed: self.seed, order };
            let quotas = nodes.iter().map(|&root| Quota { root, draws: self.samples });
            self.sampler.draw(job, scratch, settings, quotas, visit)?;
        }
        Ok(())
    }
}

/// Some nodes' counts of the orbits before `end`.
struct ExactOrders {
    /// Empty without a census.
    by_node: Vec<[u128; LOW_ORBITS_END]>,
    end: usize,
}

impl ExactOrders {
    fn of(&self, index: usize) -> &[u128] {
        self.by_node.get(index).map_or(&[], |counts| &counts[..self.end])
    }
}

/// One node's draws of one order.
struct Drawn<'d> {
    order: usize,
    /// That of each draw.
    orbits: &'d [u8],
    hits: Hits,
    missing: MissingOrbits,
}

/// Gives each possible graphlet `SMOOTHING_HITS` / √τ more hits, where τ is its number of spanning
/// trees: fewer for a denser graphlet, which is rarer. Like any hit, each counts for 1 / τ.
#[inline]
fn smooth(counts: &mut [f64; GRAPHLETS], order: usize, hits: &Hits, possible: &[bool; GRAPHLETS]) {
    for column in graphlets::columns(order) {
        if possible[column] {
            let spanning_trees = SPANNING_TREES[column];
            counts[column] +=
                SMOOTHING_HITS * hits.trees_per_draw / (spanning_trees * spanning_trees.sqrt());
        }
    }
}
