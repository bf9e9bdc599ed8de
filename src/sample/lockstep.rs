//! Many binary searches at once.
//!
//! Method: one step of each search in turn, with no branch, so that their cache misses overlap.
//! Cost: every search takes as many steps as the longest, O(log length).

use std::hint::select_unpredictable;

use crate::simd::prefetch;

/// The positions that one search still has in question.
#[derive(Clone, Copy, Default)]
pub struct SearchRange {
    pub start: usize,
    pub len: usize,
}

/// Moves each range's `start` to its first position whose value is not below `bound_of(search)`, or
/// to its end if there is none. `values` must ascend within each range.
#[inline(always)]
pub fn lower_bounds<T: Ord + Copy>(
    values: &[T],
    ranges: &mut [SearchRange],
    bound_of: impl Fn(usize) -> T,
) {
    // The lengths' bitwise or has as many binary digits as the longest, and each step removes one.
    let all_lengths = ranges.iter().fold(0, |bits, range| bits | range.len);
    let steps = usize::BITS - all_lengths.leading_zeros();
    for _ in 0..steps {
        for (search, range) in ranges.iter_mut().enumerate() {
            let half = range.len / 2;
            let middle = range.start + half;
            // A finished search stays where it is, but still reads a value, which must exist.
            let value = values[middle.min(values.len() - 1)];
            let goes_right = (value < bound_of(search)) & (range.len > 0);
            range.start = select_unpredictable(goes_right, middle + 1, range.start);
            range.len = select_unpredictable(goes_right, range.len.wrapping_sub(half + 1), half);
            // The CPU looks too few searches ahead to overlap their misses by itself.
            prefetch(values, range.start + range.len / 2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_of_any_lengths_end_where_plain_ones_do() {
        let values = [1, 3, 3, 4, 7, 7, 7, 9, 12];
        let mut ranges = Vec::new();
        for start in 0..=values.len() {
            for len in 0..=values.len() - start {
                ranges.push(SearchRange { start, len });
            }
        }
        for bound in 0..14 {
            let mut found = ranges.clone();
            lower_bounds(&values, &mut found, |_| bound);
            for (found, range) in found.iter().zip(&ranges) {
                let searched = &values[range.start..][..range.len];
                let below = searched.iter().filter(|&&value| value < bound).count();
                assert_eq!(found.start, range.start + below);
            }
        }
    }
}
