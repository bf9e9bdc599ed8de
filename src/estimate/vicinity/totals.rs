//! A node's *totals*: numbers that are known or well estimated, and that are sums of its orbit counts.
//!
//! Each total *leads* with one orbit, and its other *terms* are denser orbits of that order, or orbits
//! of a lower one. So the leading orbit is what the others leave of it. For example, a node's trees
//! that are paths of two edges are its `PATH3_END` and twice its `TRIANGLE`.
//!
//! With order 4 counted, the totals are the non-induced counts. Without, they are the rooted trees, and
//! products of what the states give. `terms` finds the factors.

use super::OrbitCounts;
use super::formulas::formulas;
use super::orbit_sets::{COUNTED_WITH_ORDER_4, OrbitSet};
use super::surroundings::Surroundings;
use super::terms::Terms;
use crate::sample::{TREE_SHAPES, TreeCounts};

pub struct Totals {
    /// By leading orbit, in units of that orbit's count.
    pub values: OrbitCounts,
    pub terms: &'static Terms,
    /// The orbits that lead an exact total.
    pub exact: OrbitSet,
}

const TREE_ORBITS: OrbitSet = {
    let mut set = 0;
    let mut shape = 0;
    while shape < TREE_SHAPES.len() {
        set |= 1 << TREE_SHAPES[shape].orbit;
        shape += 1;
    }
    set
};

impl Totals {
    /// `row` has the non-induced counts of order 5 from a census of `Depth::MostOfFive`.
    #[inline(always)]
    pub fn from_census(row: &OrbitCounts) -> Totals {
        let terms = Terms::of_census();
        Totals { values: terms.to_units(row), terms, exact: COUNTED_WITH_ORDER_4 }
    }

    /// `terms` are those of `Terms::of_formulas`.
    #[inline(always)]
    pub fn from_formulas(
        terms: &'static Terms,
        degree: usize,
        trees: &TreeCounts,
        around: &Surroundings,
    ) -> Totals {
        Totals {
            values: terms.to_units(&formulas(degree, trees, around)),
            terms,
            exact: TREE_ORBITS,
        }
    }
}
