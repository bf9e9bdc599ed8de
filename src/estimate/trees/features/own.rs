//! The features that come from the plan and from a node's own findings. `layout` explains each.

use super::layout::{self, FeatureRow};
use super::scaling::{NEUTRAL_RATE, to_log_scale, to_sqrt_scale};
use crate::estimate::trees::projection::{FIRST_FIVE, FIVES, is_hard};
use crate::estimate::trees::state::{NodeFindings, digest};
use crate::exact::HARD_GRAPHLETS;
use crate::graphlets::ORDERS;
use crate::sample::{PerOrder, TREE_SHAPES, order_index};
use crate::simd::ln;

/// The network's own inputs see the draws only within about the range that training covers.
const FEWEST_TRAINED_DRAWS: usize = 8;
const MOST_TRAINED_DRAWS: usize = 512;
/// The geometric middle of that range, where the *evidence*, ln(draws / this), is 0.
const MIDDLE_DRAWS: f32 = 64.0;
/// The evidence at its ends: ln 8, rounded up.
const MAX_EVIDENCE: f32 = 2.1;
/// Brings the evidence to about −1..1.
const EVIDENCE_UNIT: f32 = 2.0;
/// A factor of e³, or about 20, in the degree moves its feature by 1.
const LOG_DEGREE_UNIT: f32 = 3.0;
/// The degree at which `SQRT_SATURATED_DEGREE` is half way.
const HALF_SATURATED_DEGREE: f32 = 32.0;
/// The hard graphlets are rare, so their rates are multiplied by this.
const HARD_MAGNIFICATION: f32 = 16.0;

/// What these features are made of.
pub struct OwnInputs<'i> {
    pub exact_up_to: usize,
    pub samples: usize,
    pub degree: usize,
    pub findings: &'i NodeFindings,
    /// The non-induced counts of order 5. Read only if order 4 is exact, and never the hard ones.
    pub non_induced: &'i [f64; FIVES],
}

impl OwnInputs<'_> {
    /// Writes `EVIDENCE`, and all of `OWN` but the first guess.
    #[inline(always)]
    pub fn write(&self, row: &mut FeatureRow) {
        let degree = self.degree.max(1) as f32;
        let trees = self.findings.trees.by_order().map(|trees| trees as f32);
        self.write_plan(row);
        self.write_sizes(degree, &trees, row);
        self.write_logarithms(&trees, row);
        self.write_square_roots(degree, row);
    }

    #[inline(always)]
    fn write_plan(&self, row: &mut FeatureRow) {
        let evidence = ln(self.samples as f32 / MIDDLE_DRAWS);
        row[layout::THREE_IS_EXACT] = f32::from(self.exact_up_to >= 3);
        row[layout::FOUR_IS_EXACT] = f32::from(self.exact_up_to >= 4);
        row[layout::LOG_DRAWS] = evidence.clamp(-MAX_EVIDENCE, MAX_EVIDENCE) / EVIDENCE_UNIT;
        row[layout::EVIDENCE.start] = evidence;
    }

    #[inline(always)]
    fn write_sizes(&self, degree: f32, trees: &PerOrder<f32>, row: &mut FeatureRow) {
        row[layout::LOG_DEGREE] = ln(degree) / LOG_DEGREE_UNIT;
        row[layout::INVERSE_DEGREE] = 1.0 / degree;
        for (feature, order) in row[layout::LOG_TREES].iter_mut().zip(ORDERS) {
            // Trees grow about as the degree to the power of their edges.
            let unit = LOG_DEGREE_UNIT * (order - 1) as f32;
            *feature = ln(1.0 + trees[order_index(order)]) / unit - 1.0;
        }
        for (feature, share) in row[layout::REPEATS].iter_mut().zip(self.findings.repeat_shares) {
            *feature = share.sqrt();
        }
    }

    #[inline(always)]
    fn write_logarithms(&self, trees: &PerOrder<f32>, row: &mut FeatureRow) {
        let per_tree = trees.map(|trees| 1.0 / f64::from(trees).max(1.0));
        let rate_of = |count: f64, order: usize| (count * per_tree[order_index(order)]) as f32;

        let trees_by_shape = self.findings.trees.by_shape();
        for (index, feature) in row[layout::LOG_SHAPES].iter_mut().enumerate() {
            *feature = rate_of(trees_by_shape[index], TREE_SHAPES[index].order());
        }
        row[layout::LOG_LOW_ORBITS].copy_from_slice(&self.findings.low_orbits);
        let known_fives = &mut row[layout::LOG_KNOWN_FIVES];
        if self.exact_up_to == 4 {
            let not_hard = (0..FIVES).filter(|&five| !is_hard(five));
            for (feature, five) in known_fives.iter_mut().zip(not_hard) {
                *feature = rate_of(self.non_induced[five], 5);
            }
        } else {
            known_fives.fill(NEUTRAL_RATE);
        }
        to_log_scale(&mut row[layout::OWN_LOGS]);
    }

    #[inline(always)]
    fn write_square_roots(&self, degree: f32, row: &mut FeatureRow) {
        let fives = &self.findings.digest[digest::FIVES];
        let hard = HARD_GRAPHLETS.map(|column| HARD_MAGNIFICATION * fives[column - FIRST_FIVE]);
        row[layout::SQRT_LOW_ORBITS].copy_from_slice(&self.findings.low_orbits);
        row[layout::SQRT_FIVES].copy_from_slice(fives);
        row[layout::SQRT_NOT_PENDANT].copy_from_slice(&self.findings.not_pendant);
        row[layout::SQRT_HARD].copy_from_slice(&hard);
        row[layout::SQRT_SATURATED_DEGREE] = degree / (degree + HALF_SATURATED_DEGREE);
        row[layout::SQRT_INVERSE_DRAWS] =
            1.0 / self.samples.clamp(FEWEST_TRAINED_DRAWS, MOST_TRAINED_DRAWS) as f32;
        to_sqrt_scale(&mut row[layout::OWN_SQRTS]);
    }
}
