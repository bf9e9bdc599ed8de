//! The position and meaning of each of the 551 features of the recipe `vicinity-1`.
//!
//! All parts but `CONTEXT` have a column for each of the orbits 1 to 72. A *log count* is
//! ln(1 + count).

use std::ops::Range;

use super::context::CONTEXT_FEATURES;
use crate::model::PREDICTED_ORBITS;

const fn after(before: Range<usize>, len: usize) -> Range<usize> {
    before.end..before.end + len
}

// What the network's layers read. All of it is within a few units of zero.

/// The guess's log count, up to a limit, and lower still where the count is certainly zero.
pub const SIZES: Range<usize> = 0..PREDICTED_ORBITS;
/// The guess against the node's rooted trees of that order, which holds on a graph of any size.
pub const RATES: Range<usize> = after(SIZES, PREDICTED_ORBITS);
/// How far the second choice is from the guess.
pub const DISAGREEMENTS: Range<usize> = after(RATES, PREDICTED_ORBITS);
/// How far the total that the orbit leads is above the guess, or 0 if it leads none.
pub const HEADROOMS: Range<usize> = after(DISAGREEMENTS, PREDICTED_ORBITS);
/// See `context`.
pub const CONTEXT: Range<usize> = after(HEADROOMS, CONTEXT_FEATURES);
/// The five above.
#[cfg(feature = "train")]
pub const SCALED: Range<usize> = 0..CONTEXT.end;

// The log counts that the network's answer is blended from.

pub const GUESSES: Range<usize> = after(CONTEXT, PREDICTED_ORBITS);
pub const SECOND_CHOICES: Range<usize> = after(GUESSES, PREDICTED_ORBITS);
/// The rooted trees of each orbit's order.
pub const TREES: Range<usize> = after(SECOND_CHOICES, PREDICTED_ORBITS);

pub const FEATURES: usize = TREES.end;

/// One node's features.
pub type FeatureRow = [f32; FEATURES];

const _: () = assert!(FEATURES == 551, "stored models depend on the layout");
