//! What a node's 17 known non-induced counts say about its induced counts of order 5.
//!
//! Induced counts are linear in the non-induced ones. So they are `origin + DIRECTIONS × hard`, where
//! `hard` is the four non-induced counts that are not known.

use std::array::from_fn;

use super::order_five::{FIRST_FIVE, FIVES, is_hard};
use crate::exact::HARD_GRAPHLETS;
use crate::graphlets::{SPANNING, SPANNING_TREES};
use crate::host::Lazy;

pub const UNKNOWNS: usize = HARD_GRAPHLETS.len();

/// How one induced count moves with one more non-induced copy of each hard graphlet.
pub type CountDirection = [f64; UNKNOWNS];

/// For each graphlet of order 5.
pub static DIRECTIONS: Lazy<[CountDirection; FIVES]> = Lazy::new(|| {
    let by_unknown = HARD_GRAPHLETS.map(|column| {
        let mut one_copy = [0.0; FIVES];
        one_copy[column - FIRST_FIVE] = 1.0;
        to_induced(one_copy)
    });
    from_fn(|five| by_unknown.map(|changes| changes[five]))
});

/// Whether an induced count depends on no unknown, and so is exact.
#[inline(always)]
pub fn is_fixed(direction: &CountDirection) -> bool {
    *direction == [0.0; UNKNOWNS]
}

/// The copies of one graphlet of order 5 in another.
fn copies_of(sparse: usize, in_dense: usize) -> f64 {
    f64::from(SPANNING[FIRST_FIVE + in_dense][FIRST_FIVE + sparse])
}

/// `[dense][sparse]`: as `copies_of`, but without a graphlet's one copy of itself.
static SPARSER_COPIES: Lazy<[[f64; FIVES]; FIVES]> = Lazy::new(|| {
    from_fn(|dense| from_fn(|sparse| if sparse < dense { copies_of(sparse, dense) } else { 0.0 }))
});

/// `[sparse][dense]`: 1 / `copies_of`, which is infinite where there is no copy.
static PER_COPY: Lazy<[[f64; FIVES]; FIVES]> =
    Lazy::new(|| from_fn(|sparse| from_fn(|dense| 1.0 / copies_of(sparse, dense))));

/// From non-induced counts. Starting with the densest graphlet, whose two counts are equal, the
/// copies that lie within induced denser graphlets are taken off the sparser ones.
#[inline(always)]
fn to_induced(mut counts: [f64; FIVES]) -> [f64; FIVES] {
    for (dense, copies) in SPARSER_COPIES.iter().enumerate().rev() {
        let induced = counts[dense];
        if induced != 0.0 {
            for sparse in 0..FIVES {
                counts[sparse] -= copies[sparse] * induced;
            }
        }
    }
    counts
}

/// What is known of one node's order 5.
#[derive(Clone, Copy)]
pub struct FiveConstraints {
    /// The induced counts that would follow if the hard graphlets had no copies. Some are negative.
    pub(super) origin: [f64; FIVES],
    /// The 5-node trees that hold the node.
    pub(super) trees: f64,
    /// No induced count is greater than this.
    pub(super) upper_bounds: [f64; FIVES],
}

impl FiveConstraints {
    /// The hard graphlets' entries are not read.
    #[inline(always)]
    pub fn new(non_induced: [f64; FIVES]) -> FiveConstraints {
        let without_hard = from_fn(|five| if is_hard(five) { 0.0 } else { non_induced[five] });
        let spanning_trees = &*SPANNING_TREES;
        let is_tree = |five: &usize| spanning_trees[FIRST_FIVE + five] == 1.0;
        FiveConstraints {
            origin: to_induced(without_hard),
            trees: (0..FIVES).filter(is_tree).map(|five| non_induced[five]).sum(),
            upper_bounds: upper_bounds(&non_induced),
        }
    }

    /// Clears `possible[five]` for each graphlet whose induced count must be zero.
    #[inline(always)]
    pub fn rule_out(&self, possible: &mut [bool]) {
        let directions = &*DIRECTIONS;
        for five in 0..FIVES {
            let is_exactly_zero = is_fixed(&directions[five]) & (self.origin[five] == 0.0);
            possible[five] &= (self.upper_bounds[five] > 0.0) & !is_exactly_zero;
        }
    }
}

/// Each induced copy of a dense graphlet holds its own copies of a sparse one. So its count is at
/// most the sparse one's non-induced count, divided by those copies.
#[inline(always)]
fn upper_bounds(non_induced: &[f64; FIVES]) -> [f64; FIVES] {
    let mut bounds = [f64::INFINITY; FIVES];
    for (sparse, per_copy) in PER_COPY.iter().enumerate() {
        if is_hard(sparse) {
            continue;
        }
        for dense in 0..FIVES {
            // Where the dense one holds no copy, this is infinite or NaN, and so is not taken.
            let bound = non_induced[sparse] * per_copy[dense];
            bounds[dense] = if bound < bounds[dense] { bound } else { bounds[dense] };
        }
    }
    bounds
}
