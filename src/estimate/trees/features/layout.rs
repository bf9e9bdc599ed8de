//! The position and meaning of each of the 254 features of the recipe `trees-1`.
//!
//! A *rate* is a count divided by the node's rooted trees of the same order. All features are rates,
//! shares or logarithms, so that a model holds on graphs far larger than those it was trained on.
//! `LOG_` ones that hold rates are scaled by `to_log_scale`, and `SQRT_` ones by `to_sqrt_scale`.

use std::ops::Range;

use crate::estimate::trees::projection::FIVES;
use crate::estimate::trees::state::{
    FIVES_WITH_PENDANT, LOW_ORBIT_RATES, ORDERS_WITH_REPEATS, digest,
};
use crate::exact::HARD_GRAPHLETS;
use crate::graphlets::{GRAPHLETS, ORDERS};
use crate::sample::TREE_SHAPES;

const fn span(start: usize, len: usize) -> Range<usize> {
    start..start + len
}

// The plan.

/// 1 if order 3 is exact, and else 0.
pub const THREE_IS_EXACT: usize = 0;
/// 1 if order 4 is exact, and else 0.
pub const FOUR_IS_EXACT: usize = THREE_IS_EXACT + 1;
/// `EVIDENCE`, kept to about −1..1.
pub const LOG_DRAWS: usize = FOUR_IS_EXACT + 1;

// The size of the node's surroundings.

/// ln(degree) / 3.
pub const LOG_DEGREE: usize = LOG_DRAWS + 1;
/// 1 / degree.
pub const INVERSE_DEGREE: usize = LOG_DEGREE + 1;
/// For orders 3, 4 and 5, the scaled logarithm of the rooted trees.
pub const LOG_TREES: Range<usize> = span(INVERSE_DEGREE + 1, ORDERS.len());
/// For orders 4 and 5, the square root of the share of draws that met a node twice.
pub const REPEATS: Range<usize> = span(LOG_TREES.end, ORDERS_WITH_REPEATS.len());

// The node's rates as logarithms, in which products of counts are sums.

/// Each shape's share of the trees of its order.
pub const LOG_SHAPES: Range<usize> = span(REPEATS.end, TREE_SHAPES.len());
/// The rates of orbits 1 to 14.
pub const LOG_LOW_ORBITS: Range<usize> = span(LOG_SHAPES.end, LOW_ORBIT_RATES);
/// The rates of the 17 non-induced counts of order 5 that come with an exact order 4. Without that
/// they are about 0.
pub const LOG_KNOWN_FIVES: Range<usize> = span(LOG_LOW_ORBITS.end, FIVES - HARD_GRAPHLETS.len());
/// The three above.
pub const OWN_LOGS: Range<usize> = LOG_SHAPES.start..LOG_KNOWN_FIVES.end;

// The node's rates as square roots, in which sampling noise is the same at any rate.

/// The rates of orbits 1 to 14.
pub const SQRT_LOW_ORBITS: Range<usize> = span(OWN_LOGS.end, LOW_ORBIT_RATES);
/// The sampled rates of the graphlets of order 5.
pub const SQRT_FIVES: Range<usize> = span(SQRT_LOW_ORBITS.end, FIVES);
/// For those that have a pendant node, the part in which this node is not one.
pub const SQRT_NOT_PENDANT: Range<usize> = span(SQRT_FIVES.end, FIVES_WITH_PENDANT.len());
/// The four `HARD_GRAPHLETS` once more, magnified: with order 4 exact, they are all that is unknown.
pub const SQRT_HARD: Range<usize> = span(SQRT_NOT_PENDANT.end, HARD_GRAPHLETS.len());
/// degree / (degree + 32), which nears 1 at hubs.
pub const SQRT_SATURATED_DEGREE: usize = SQRT_HARD.end;
/// 1 / draws, whose square root is the size of the sampling noise.
pub const SQRT_INVERSE_DRAWS: usize = SQRT_SATURATED_DEGREE + 1;
/// The six above.
pub const OWN_SQRTS: Range<usize> = SQRT_LOW_ORBITS.start..SQRT_INVERSE_DRAWS + 1;

/// The first guess's frequencies of order 5, so that the network sees what it corrects.
pub const LOG_GUESSED_FIVES: Range<usize> = span(OWN_SQRTS.end, FIVES);

/// All of the above, which the network reads as the node's own state.
pub const OWN: Range<usize> = 0..LOG_GUESSED_FIVES.end;

// The neighbours' rates, which are those of their digests.

/// Their plain mean.
pub const LOG_MEAN: Range<usize> = span(OWN.end, digest::RATES.end);
/// Their mean, weighted by each neighbour's likeness to the node in its numbers of trees.
pub const LOG_MEAN_OF_ALIKE: Range<usize> = span(LOG_MEAN.end, digest::RATES.end);
/// The sum of the neighbours' triangles, over the node's trees of order 4. A neighbour's graphlet,
/// with the node hung on it, is one of the next order.
pub const LOG_HUNG_TRIANGLES: usize = LOG_MEAN_OF_ALIKE.end;
/// Likewise the sums of their orbits 8 to 14, over the node's trees of order 5.
pub const LOG_HUNG_FOURS: Range<usize> =
    span(LOG_HUNG_TRIANGLES + 1, digest::CYCLIC_FOURS.end - digest::CYCLIC_FOURS.start);
/// The sum of the likenesses, which says how far `LOG_MEAN_OF_ALIKE` can be trusted.
pub const LOG_LIKENESS: usize = LOG_HUNG_FOURS.end;

/// The five above, from which the network makes the neighbours' message.
pub const NEIGHBOURS: Range<usize> = LOG_MEAN.start..LOG_LIKENESS + 1;

// What the network's outputs start from.

/// The natural logarithms of a first guess at the frequencies, which the network corrects.
pub const GUESS: Range<usize> = span(NEIGHBOURS.end, GRAPHLETS);
/// The frequencies in the node's own draws, which the network may blend in.
pub const SAMPLE: Range<usize> = span(GUESS.end, GRAPHLETS);
/// ln(draws / 64), by which the sample takes over when the draws are many.
pub const EVIDENCE: Range<usize> = span(SAMPLE.end, 1);

pub const FEATURES: usize = EVIDENCE.end;

/// One node's features.
pub type FeatureRow = [f32; FEATURES];

const _: () = assert!(OWN.end == 128 && FEATURES == 254, "stored models depend on the layout");
