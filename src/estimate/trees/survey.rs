//! The first stage of the recipe `trees-1`: sampling each node into a `State`.
//!
//! Cost: a node's degree and its draws, for each sampled order.

use super::projection::FIRST_FIVE;
use super::state::{
    CYCLIC_ORBITS, FIVES_WITH_PENDANT, NodeFindings, ORDERS_WITH_REPEATS, State, digest,
    low_orbit_index,
};
use crate::error::Result;
use crate::estimate::certainty::{exact_up_to, to_float};
use crate::estimate::survey::{Survey, Surveyor};
use crate::graph::Graph;
use crate::graphlets::{GRAPHLETS, MAX_ORDER, NODE_ORBITS, NODES};
use crate::job::Job;
use crate::memory;
use crate::sample::{DrawSettings, Hits, MAX_DRAWS, Quota, SampleScratch, TreeCounts, order_index};

/// The draws at orders 3 and 4. They grow as √degree, since all of a hub's neighbours rely on them.
pub fn low_order_draws(samples: usize, degree: usize) -> usize {
    // Stored models were trained with these, which trade time at hubs for their neighbours' error.
    const USUAL_DEGREE: usize = 16;
    const MAX_FACTOR: usize = 256;
    let factor = (degree / USUAL_DEGREE).isqrt().clamp(1, MAX_FACTOR);
    (samples * factor).min(MAX_DRAWS)
}

/// Marks `nodes` and their neighbours, by rank: those are the states that their rows read.
pub fn around(graph: &Graph, nodes: impl Iterator<Item = u32>) -> Result<Vec<bool>> {
    let mut wanted: Vec<bool> = memory::zeroed(graph.nodes())?;
    for node in nodes {
        wanted[node as usize] = true;
        for &neighbour in graph.neighbours(node) {
            wanted[neighbour as usize] = true;
        }
    }
    Ok(wanted)
}

#[derive(Default)]
pub struct TreeSurveyor {
    scratch: SampleScratch,
}

impl Surveyor for TreeSurveyor {
    type State = State;

    fn survey(
        &mut self,
        job: &Job,
        survey: &Survey,
        nodes: &[u32],
        mut keep: impl FnMut(u32, State),
    ) -> Result<()> {
        let mut findings = memory::zeroed(nodes.len())?;
        survey.sample(job, &mut self.scratch, nodes, &mut findings)?;
        for (&node, findings) in nodes.iter().zip(&mut findings) {
            survey.add_exact_orders(node, findings);
            complete_digest(findings);
            keep(node, State::pack(findings, survey.stamper.stamp(node)));
        }
        Ok(())
    }
}

impl Survey<'_, '_> {
    /// Draws at every order that is not exact. Order 5 is always among them.
    fn sample(
        &self,
        job: &Job,
        scratch: &mut SampleScratch,
        nodes: &[u32],
        findings: &mut [NodeFindings],
    ) -> Result<()> {
        let pendant_orbits: [bool; NODE_ORBITS] = std::array::from_fn(is_pendant);
        for order in exact_up_to(self.census) + 1..=MAX_ORDER {
            let quotas = nodes.iter().map(|&root| Quota { root, draws: self.draws(root, order) });
            let record = |index: usize, trees: &TreeCounts, orbits: &[u8]| {
                let findings = &mut findings[index];
                let hits = Hits::of(trees, order, orbits);
                if let Some(position) = ORDERS_WITH_REPEATS.iter().position(|&other| other == order)
                {
                    findings.repeat_shares[position] = hits.repeat_share as f32;
                }
                let per_tree = 1.0 / trees.of_order(order).max(1.0);
                if order < MAX_ORDER {
                    record_low_order(findings, &hits, order, per_tree);
                } else {
                    record_order_five(findings, &hits, &pendant_orbits, per_tree);
                    findings.trees = *trees;
                }
            };
            let settings = DrawSettings { seed: self.seed, order };
            self.sampler.draw(job, scratch, settings, quotas, record)?;
        }
        Ok(())
    }

    fn draws(&self, node: u32, order: usize) -> usize {
        match order {
            MAX_ORDER => self.samples,
            _ => low_order_draws(self.samples, self.graph.degree(node)),
        }
    }

    fn add_exact_orders(&self, node: u32, findings: &mut NodeFindings) {
        let Some(census) = self.census else { return };
        let counts = census.low_orbits(node);
        let trees_by_order = findings.trees.by_order();
        for order in 3..=census.order() {
            let trees = trees_by_order[order_index(order)].max(1.0);
            for orbit in NODES.of_order(order) {
                let rate = to_float(counts[orbit]) / trees;
                findings.low_orbits[low_orbit_index(orbit)] = rate as f32;
            }
        }
    }
}

/// Whether a node in this orbit has only one edge within its graphlet.
fn is_pendant(orbit: usize) -> bool {
    NODES.root_degree(orbit) == 1
}

#[inline]
fn record_low_order(findings: &mut NodeFindings, hits: &Hits, order: usize, per_tree: f64) {
    for orbit in NODES.of_order(order) {
        findings.low_orbits[low_orbit_index(orbit)] = (hits.orbit_count(orbit) * per_tree) as f32;
    }
}

#[inline]
fn record_order_five(
    findings: &mut NodeFindings,
    hits: &Hits,
    pendant_orbits: &[bool; NODE_ORBITS],
    per_tree: f64,
) {
    let rate_of = |count: f64| (count * per_tree) as f32;
    let mut counts = [0.0; GRAPHLETS];
    hits.write_counts(&mut counts);
    for (rate, &count) in findings.digest[digest::FIVES].iter_mut().zip(&counts[FIRST_FIVE..]) {
        *rate = rate_of(count);
    }
    hits.write_counts_where(|orbit| !pendant_orbits[orbit], &mut counts);
    findings.not_pendant = FIVES_WITH_PENDANT.map(|five| rate_of(counts[FIRST_FIVE + five]));
}

/// Copies into the digest what neighbours read besides order 5.
fn complete_digest(findings: &mut NodeFindings) {
    let cyclic = CYCLIC_ORBITS.map(|orbit| findings.low_orbits[low_orbit_index(orbit)]);
    findings.digest[digest::CYCLIC].copy_from_slice(&cyclic);
    let trees = findings.trees.by_order().map(|trees| trees as f32);
    findings.digest[digest::TREES].copy_from_slice(&trees);
}
