//! The answers that the network starts from: the node's own sample, and a first guess, which is that
//! sample smoothed toward the neighbours'.

use super::layout::{self, FeatureRow};
use super::scaling::to_log_scale;
use crate::estimate::trees::projection::{FIRST_FIVE, FIVES};
use crate::estimate::trees::state::{CYCLIC_ORBITS, Digest, NodeFindings, digest};
use crate::graphlets::{GRAPHLETS, NODES, SPANNING_TREES, frequencies};
use crate::simd::ln;

/// In the first guess, the neighbours' mean weighs as much as this many of the node's own draws.
const NEIGHBOUR_DRAWS: f64 = 16.0;
/// And a graphlet with τ spanning trees gets this / τ extra hits, so that none is guessed zero.
const PRIOR_HITS: f64 = 0.1;
/// Added to every sampled rate, so that an order without a hit gets even frequencies: the network
/// could not normalise a blend with nothing but zeros.
const TIE_BREAKER: f64 = 1e-25;
/// A frequency below this is only the `TIE_BREAKER`, and becomes zero again.
const MIN_SAMPLED_FREQUENCY: f64 = 1e-15;
/// Keeps the logarithm of a graphlet that is ruled out finite.
const GUESS_FLOOR: f32 = 1e-9;

/// A rate for each graphlet.
type GraphletRates = [f64; GRAPHLETS];

/// The node's own rates: exact in the exact orders, and else sampled.
#[inline(always)]
pub fn own_rates(findings: &NodeFindings) -> GraphletRates {
    let mut rates = rates_of_order_five(&findings.digest);
    for (orbit, rate) in (1..).zip(findings.low_orbits) {
        rates[NODES.column(orbit)] += f64::from(rate);
    }
    rates
}

/// A digest's rates. It has none for the paths and the claw of orders 3 and 4, which get zero.
#[inline(always)]
fn digest_rates(digest: &Digest) -> GraphletRates {
    let mut rates = rates_of_order_five(digest);
    for (orbit, &rate) in CYCLIC_ORBITS.into_iter().zip(&digest[digest::CYCLIC]) {
        rates[NODES.column(orbit)] += f64::from(rate);
    }
    rates
}

#[inline(always)]
fn rates_of_order_five(digest: &Digest) -> GraphletRates {
    let mut rates = [0.0; GRAPHLETS];
    for five in 0..FIVES {
        rates[FIRST_FIVE + five] = digest[digest::FIVES.start + five].into();
    }
    rates
}

/// Writes `SAMPLE`.
#[inline(always)]
pub fn write_sample(own: &GraphletRates, row: &mut FeatureRow) {
    let sampled = frequencies(own.map(|rate| rate + TIE_BREAKER));
    for (feature, frequency) in row[layout::SAMPLE].iter_mut().zip(sampled) {
        *feature = if frequency < MIN_SAMPLED_FREQUENCY { 0.0 } else { frequency as f32 };
    }
}

/// The node's rates, with a prior that counts for less as the draws grow. Each order's scale is
/// arbitrary.
#[inline(always)]
pub fn first_guess(own: &GraphletRates, neighbour_means: &Digest, samples: usize) -> GraphletRates {
    let nearby = digest_rates(neighbour_means);
    let per_draw = 1.0 / samples as f64;
    let spanning_trees = &*SPANNING_TREES;
    std::array::from_fn(|column| {
        // One τ is in the number of hits, and the other in what each hit counts for.
        let smoothing = PRIOR_HITS / spanning_trees[column].powi(2);
        own[column] + per_draw * (NEIGHBOUR_DRAWS * nearby[column] + smoothing)
    })
}

/// Writes `GUESS` and `LOG_GUESSED_FIVES`, from a first guess that agrees with the facts.
#[inline(always)]
pub fn write_guess(counts: &[f64; GRAPHLETS], row: &mut FeatureRow) {
    let guessed = frequencies(*counts).map(|frequency| frequency as f32);
    for (feature, frequency) in row[layout::GUESS].iter_mut().zip(guessed) {
        *feature = ln(frequency + GUESS_FLOOR);
    }
    let fives = &mut row[layout::LOG_GUESSED_FIVES];
    fives.copy_from_slice(&guessed[FIRST_FIVE..]);
    to_log_scale(fives);
}
