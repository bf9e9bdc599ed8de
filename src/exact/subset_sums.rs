//! Adds an amount to each member of a subset, many times over for subsets of one *base* set.
//!
//! Method: where a subset is most of the base, add to the whole base at once, and take the amount off
//! the members that are left out. So within a clique, next to nothing is listed.
//! Cost: a pass over the row, and the smaller of the subset and the rest.

use std::ops::Neg;

use super::bits::{each_bit, each_common, each_missing};
use crate::job::Summable;

pub struct SubsetSums<'a, T> {
    base: &'a [u64],
    base_size: u64,
    /// What the whole base is still owed.
    for_all: T,
    by_bit: &'a mut [T],
}

impl<'a, T: Summable + Default + PartialEq + Neg<Output = T>> SubsetSums<'a, T> {
    /// The sums are added to `by_bit`, and are complete after `finish`.
    #[inline(always)]
    pub fn new(base: &'a [u64], base_size: u64, by_bit: &'a mut [T]) -> Self {
        SubsetSums { base, base_size, for_all: T::default(), by_bit }
    }

    /// Adds `amount` at the bits that `row` has in `common` with the base, which must be so many.
    #[inline(always)]
    pub fn add(&mut self, row: &[u64], common: u64, amount: T) {
        if 2 * common <= self.base_size {
            each_common(self.base, row, 0, |bit| self.by_bit[bit].add(amount));
        } else {
            self.for_all.add(amount);
            let taken_off = -amount;
            each_missing(self.base, row, |bit| self.by_bit[bit].add(taken_off));
        }
    }

    /// As `add`, where the subset is all of the base but one `bit`.
    #[inline(always)]
    pub fn add_but_at(&mut self, bit: usize, amount: T) {
        self.for_all.add(amount);
        self.by_bit[bit].add(-amount);
    }

    /// Adds `amount` at one bit.
    #[inline(always)]
    pub fn add_at(&mut self, bit: usize, amount: T) {
        self.by_bit[bit].add(amount);
    }

    #[inline(always)]
    pub fn finish(self) {
        if self.for_all != T::default() {
            each_bit(self.base, |bit| self.by_bit[bit].add(self.for_all));
        }
    }
}
