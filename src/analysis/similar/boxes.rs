//! Bounds on the distance from a query to any row in a box, for several boxes at once.
//!
//! Method: a *box* has the least and the greatest value of some rows in each column. In every measure,
//! a column adds more to the distance the further a row's value is from the query's. So no row in a box
//! is nearer than the query's own values, clamped to the box. The bounds are in `f32`, which is several
//! times as fast, and are only compared with a `Limit`, which allows for their rounding.
//!
//! Cost: a few vector instructions for each column.

// Inside `vectorised`, iterator adapters are not always inlined.
#![expect(clippy::needless_range_loop)]

use bytemuck::{Pod, Zeroable};

use crate::analysis::similarity::{Prepared, Similarity};
use crate::graphlets::{self, ORDERS};
use crate::simd::vectorised;

/// The boxes that are bounded at once: a cache line of `f32`.
pub const LANES: usize = 16;
/// The columns between two looks at whether every box is already too far.
const COLUMNS_PER_LOOK: usize = 16;
/// A sum of 730 positive products in `f32` is off by at most 735 × 2⁻²⁴ = 4.4e-5 of itself.
const RELATIVE_MARGIN: f64 = 1e-4;
/// Two values in `f32` shift their gap by up to 2⁻²³ = 1.2e-7 of the larger. Each measure divides the
/// gap by more than that value, or has values whose squares sum to 1, so the distance shifts by
/// less than twice that.
const ABSOLUTE_MARGIN: f64 = 1e-6;

/// A number for each box.
pub type Lanes = [f32; LANES];

/// The bound above which no row of a box can reach a given similarity.
#[derive(Clone, Copy)]
pub struct Limit(f32);

impl Limit {
    pub fn of(similarity: f64) -> Limit {
        let distance = 1.0 - similarity;
        Limit((distance * (1.0 + RELATIVE_MARGIN) + ABSOLUTE_MARGIN) as f32)
    }

    #[inline(always)]
    pub fn excludes(self, bound: f32) -> bool {
        bound > self.0
    }
}

/// A cell in `f32`.
#[derive(Clone, Copy)]
pub struct Rounded {
    value: f32,
    /// What an orbit's gap is multiplied by if this is the larger value. Frequencies have none.
    factor: f32,
}

impl Rounded {
    pub fn row(measure: Similarity, cells: &[Prepared]) -> impl ExactSizeIterator<Item = Rounded> {
        let weights = measure.orbit_weights();
        cells.iter().enumerate().map(move |(column, cell)| {
            let factor = weights.map_or(0.0, |weights| weights[column] / cell.scale);
            Rounded { value: cell.value as f32, factor: factor as f32 }
        })
    }
}

/// One column of `LANES` boxes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Column {
    low: Lanes,
    high: Lanes,
    /// The factor of `low`.
    factor: Lanes,
}

/// Makes the box in `lane` that of a single row.
pub fn set_to_row(boxes: &mut [Column], lane: usize, measure: Similarity, cells: &[Prepared]) {
    for (column, cell) in boxes.iter_mut().zip(Rounded::row(measure, cells)) {
        column.low[lane] = cell.value;
        column.high[lane] = cell.value;
        column.factor[lane] = cell.factor;
    }
}

/// Makes the box in `lane` the smallest around all the `inner` ones.
pub fn set_around(boxes: &mut [Column], lane: usize, inner: &[Column]) {
    for (column, inner) in boxes.iter_mut().zip(inner) {
        column.low[lane] = inner.low.into_iter().fold(f32::INFINITY, f32::min);
        column.high[lane] = inner.high.into_iter().fold(0.0, f32::max);
        // The least value has the greatest factor.
        column.factor[lane] = inner.factor.into_iter().fold(0.0, f32::max);
    }
}

/// A lower bound on the distance from `query` to each box. Once `limit` excludes all of them, they
/// may be left lower than they could be.
pub fn bounds(measure: Similarity, query: &[Rounded], boxes: &[Column], limit: Limit) -> Lanes {
    vectorised(
        #[inline(always)]
        || match measure {
            Similarity::Frequencies => hellinger_bounds(query, boxes),
            _ => orbit_bounds(query, boxes, limit),
        },
    )
}

#[inline(always)]
fn orbit_bounds(query: &[Rounded], boxes: &[Column], limit: Limit) -> Lanes {
    let mut sums = [0.0; LANES];
    for (cells, columns) in query.chunks(COLUMNS_PER_LOOK).zip(boxes.chunks(COLUMNS_PER_LOOK)) {
        for (cell, column) in cells.iter().zip(columns) {
            for lane in 0..LANES {
                let if_box_is_above = (column.low[lane] - cell.value) * column.factor[lane];
                let if_box_is_below = (cell.value - column.high[lane]) * cell.factor;
                sums[lane] += larger(larger(if_box_is_above, if_box_is_below), 0.0);
            }
        }
        let mut are_all_excluded = true;
        for sum in sums {
            are_all_excluded &= limit.excludes(sum);
        }
        if are_all_excluded {
            break;
        }
    }
    sums
}

/// An order that only one of two nodes has counts as 1 in their distance, and as at most √½ here.
#[inline(always)]
fn hellinger_bounds(query: &[Rounded], boxes: &[Column]) -> Lanes {
    let mut means = [0.0; LANES];
    for order in ORDERS {
        let columns = graphlets::columns(order);
        let mut squares = [0.0; LANES];
        for (cell, column) in query[columns.clone()].iter().zip(&boxes[columns]) {
            for lane in 0..LANES {
                let if_box_is_above = column.low[lane] - cell.value;
                let if_box_is_below = cell.value - column.high[lane];
                let gap = larger(larger(if_box_is_above, if_box_is_below), 0.0);
                squares[lane] += gap * gap;
            }
        }
        for lane in 0..LANES {
            means[lane] += (squares[lane] / 2.0).sqrt() / ORDERS.len() as f32;
        }
    }
    means
}

/// One instruction, where `f32::max` takes more for the sake of NaN.
#[inline(always)]
fn larger(first: f32, second: f32) -> f32 {
    if first > second { first } else { second }
}
