//! The graphlets of order 5, numbered among themselves. An index named `five` is 0 for G9, and 20
//! for G29.

use crate::exact::HARD_GRAPHLETS;
use crate::graphlets::{self, GRAPHLETS};

/// The column of the first of them.
pub const FIRST_FIVE: usize = graphlets::columns(5).start;
/// How many they are.
pub const FIVES: usize = GRAPHLETS - FIRST_FIVE;

/// Whether the graphlet's non-induced count stays unknown when order 4 is counted.
#[inline(always)]
pub fn is_hard(five: usize) -> bool {
    HARD_GRAPHLETS.contains(&(FIRST_FIVE + five))
}
