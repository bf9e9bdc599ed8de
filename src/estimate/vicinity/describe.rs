//! Putting one node's features together.
//!
//! Method: explore its vicinity, add what the states and the census give, and make a first guess.
//! Cost: the degree, and the work that `Effort` allows.

use super::context::NodeContext;
use super::effort::Effort;
use super::explorer::{Vicinity, VicinityCounts};
use super::guess::Guess;
use super::layout::{self, FeatureRow};
use super::orbit_sets::{OrbitSet, has};
use super::state::CycleState;
use super::surroundings::{CycleStates, Surroundings};
use super::terms::Terms;
use super::totals::Totals;
use super::{OrbitCounts, census_row};
use crate::error::Result;
use crate::estimate::certainty::exact_up_to;
use crate::estimate::survey::Survey;
use crate::exact::Census;
use crate::graph::Graph;
use crate::graphlets::{NODES, ORDERS, node_orbit};
use crate::model::PREDICTED_ORBITS;
use crate::sample::{SampleScratch, TREE_SHAPES, TreeCounts};
use crate::simd::{ln, vectorised};

/// Above this log count, about 400, a count's own size says little more.
const LARGEST_SIZE: f32 = 6.0;
/// A factor of e⁶ in a rate moves its feature by 1.
const RATE_UNIT: f32 = 6.0;
/// Gaps between log counts are cut off at these, and given in these units.
const LARGEST_DISAGREEMENT: f32 = 4.0;
const DISAGREEMENT_UNIT: f32 = 2.0;
const LARGEST_HEADROOM: f32 = 8.0;
const HEADROOM_UNIT: f32 = 3.0;

/// Gives the features, and through the network the counts, of any nodes that have an edge.
pub struct Describer<'s> {
    pub(super) survey: Survey<'s, 's>,
    states: CycleStates<'s>,
}

/// One worker's scratch space.
#[derive(Default)]
pub struct DescribeScratch {
    vicinity: Box<Vicinity>,
    pub sample: SampleScratch,
}

/// What any answer for a node must agree with.
pub struct Facts {
    pub guess: Guess,
    pub totals: Totals,
}

impl<'s> Describer<'s> {
    /// `states` are all those of the survey.
    pub fn new(survey: &Survey<'s, 's>, states: &'s [CycleState]) -> Self {
        let states = CycleStates { graph: survey.graph, states, stamper: survey.stamper };
        Describer { survey: *survey, states }
    }

    /// Writes the features of the rank `root`, which has these `trees`.
    pub fn describe(
        &self,
        scratch: &mut DescribeScratch,
        root: u32,
        trees: &TreeCounts,
        row: &mut FeatureRow,
    ) -> Result<Facts> {
        let Survey { graph, sampler, samples, seed, .. } = self.survey;
        let found = scratch.vicinity.explore(
            sampler,
            Effort::of(samples, graph.median_degree()),
            seed,
            root,
        )?;
        vectorised(
            #[inline(always)]
            || self.describe_explored(&scratch.vicinity, root, trees, &found, row),
        )
    }

    #[inline(always)]
    fn describe_explored(
        &self,
        vicinity: &Vicinity,
        root: u32,
        trees: &TreeCounts,
        found: &VicinityCounts,
        row: &mut FeatureRow,
    ) -> Result<Facts> {
        let Survey { graph, census, samples, .. } = self.survey;
        let around = self.states.around(root, vicinity, found)?;

        let facts = Facts::new(graph, census, root, trees, found, &around)?;

        let context = NodeContext {
            graph,
            root,
            effort: Effort::of(samples, graph.median_degree()),
            exact_up_to: exact_up_to(census),
            vicinity,
            found,
            around: &around,
            paths: trees_shaped_as(trees, node_orbit::PATH3_END),
            neighbours_wedges: trees_shaped_as(trees, node_orbit::CLAW_LEAF),
        };
        context.write(row[layout::CONTEXT].as_mut_array().expect("sized for the context"));
        write_orbit_features(&facts, trees, row);
        Ok(facts)
    }
}

impl Facts {
    /// Of the rank `root`, which has these `trees`, and in whose vicinity these counts were `found`.
    #[inline(always)]
    fn new(
        graph: &Graph,
        census: Option<&Census>,
        root: u32,
        trees: &TreeCounts,
        found: &VicinityCounts,
        around: &Surroundings,
    ) -> Result<Facts> {
        let exact_up_to = exact_up_to(census);
        let counted = census.map(|census| census_row(census, root));
        let totals = match &counted {
            Some(counted) if exact_up_to == 4 => Totals::from_census(counted),
            _ => Totals::from_formulas(Terms::of_formulas()?, graph.degree(root), trees, around),
        };
        let exact_orders =
            counted.as_ref().map_or(&[][..], |counted| &counted[..NODES.of_order(exact_up_to).end]);
        let guess = Guess::new(found, &totals, exact_orders, graph.reach(root));
        Ok(Facts { guess, totals })
    }
}

/// The orbits of the rank `root` that are certain, with their counts. `found` is from its vicinity.
pub fn certain_counts(
    graph: &Graph,
    census: Option<&Census>,
    root: u32,
    trees: &TreeCounts,
    found: &VicinityCounts,
) -> Result<(OrbitSet, OrbitCounts)> {
    // The states feed no total that is exact.
    let no_states = Surroundings::default();
    let Facts { guess, .. } = Facts::new(graph, census, root, trees, found, &no_states)?;
    Ok((guess.certain, guess.counts))
}

#[inline(always)]
fn trees_shaped_as(trees: &TreeCounts, orbit: usize) -> f64 {
    let shape = TREE_SHAPES.iter().position(|shape| shape.orbit == orbit);
    trees.by_shape()[shape.expect("the orbit is a tree's")]
}

#[inline(always)]
fn log_count(count: f64) -> f32 {
    ln(1.0 + count as f32)
}

#[inline(always)]
fn write_orbit_features(facts: &Facts, trees: &TreeCounts, row: &mut FeatureRow) {
    let Facts { guess, totals } = facts;
    for (order, trees) in ORDERS.into_iter().zip(trees.by_order()) {
        let orbits = NODES.of_order(order);
        row[layout::TREES][orbits.start - 1..orbits.end - 1].fill(log_count(trees));
    }
    for column in 0..PREDICTED_ORBITS {
        let orbit = column + 1;
        let guessed = log_count(guess.counts[orbit]);
        let second = log_count(guess.second_choice[orbit]);
        let rate = guessed - row[layout::TREES.start + column];
        let disagreement = (second - guessed).clamp(-LARGEST_DISAGREEMENT, LARGEST_DISAGREEMENT);
        let headroom = (log_count(totals.values[orbit]) - guessed).clamp(0.0, LARGEST_HEADROOM);
        row[layout::SIZES.start + column] = 2.0 * guessed.min(LARGEST_SIZE) / LARGEST_SIZE - 1.0;
        row[layout::RATES.start + column] = rate / RATE_UNIT + 1.0;
        row[layout::DISAGREEMENTS.start + column] = disagreement / DISAGREEMENT_UNIT;
        row[layout::HEADROOMS.start + column] = headroom / HEADROOM_UNIT;
        row[layout::GUESSES.start + column] = guessed;
        row[layout::SECOND_CHOICES.start + column] = second;
    }
    for (size, orbit) in row[layout::SIZES].iter_mut().zip(1..) {
        *size -= f32::from(has(guess.certain, orbit) & (guess.counts[orbit] == 0.0));
    }
}
