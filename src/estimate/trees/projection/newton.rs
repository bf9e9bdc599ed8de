//! Finding the counts that agree with the constraints and are nearest to an estimate.
//!
//! Method: minimise the relative entropy Σ x ln(x / estimate) − x, over x = point + D δ, where D is
//! the matrix of directions. The point always agrees with the constraints, but may be negative, where
//! there is no logarithm. So the logarithm is linearised around a positive `guess`, which follows the
//! point. Setting the gradient to zero then gives Newton's step:
//!
//! ```text
//! Dᵀ diag(1 / guess) D δ = Dᵀ (1 + ln(estimate / guess) − point / guess)
//! ```
//!
//! Each node has a *lane*. The loops over lanes are plain, so that they vectorise.
//! Cost: `STEPS` systems of four equations for each node.

use super::constraints::{CountDirection, UNKNOWNS, is_fixed};
use super::order_five::FIVES;
use crate::simd::ln;

/// The nodes that are solved side by side: several vector registers' worth.
pub const LANES: usize = 32;
/// The share of a node's trees that stands in for zero.
pub const TINY: f64 = 1e-11;
/// A fixed number, so that no node's result depends on the other lanes. More would converge further,
/// and take longer. The features of the recipe `trees-1` depend on it, as on all constants here.
const STEPS: usize = 6;
/// Limits how far one step may lower a guess: to 1 / 25 of it.
const MAX_FALL: f64 = 6.0;

type PerLane = [f64; LANES];
/// By graphlet of order 5, and then by lane.
type LaneCounts = [PerLane; FIVES];

/// What the search works on. It has 21 KiB, which is too much for a host's stack.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Search {
    /// They agree with the constraints, and are moved toward the estimates.
    pub points: LaneCounts,
    pub estimates: LaneCounts,
    /// The result. A fixed count keeps its estimate.
    pub guesses: LaneCounts,
    inverse_guesses: LaneCounts,
}

/// The linear system of one step.
struct NewtonSystem {
    /// Symmetric and positive definite. Only the upper half is used.
    matrix: [[PerLane; UNKNOWNS]; UNKNOWNS],
    /// The right-hand side, which `solve` replaces by the solution δ.
    right: [PerLane; UNKNOWNS],
}

/// Fills in the search's guesses, from its points and estimates.
#[inline(always)]
#[expect(clippy::needless_range_loop)]
pub fn nearest_point(directions: &[CountDirection; FIVES], search: &mut Search) {
    let Search { points, estimates, guesses, inverse_guesses } = search;
    *guesses = *estimates;
    let moving = || directions.iter().enumerate().filter(|(_, direction)| !is_fixed(direction));
    for _ in 0..STEPS {
        let mut system = NewtonSystem {
            matrix: [[[0.0; LANES]; UNKNOWNS]; UNKNOWNS],
            right: [[0.0; LANES]; UNKNOWNS],
        };
        for (five, direction) in moving() {
            let inverse_guess = &mut inverse_guesses[five];
            let mut pull = [0.0; LANES];
            for lane in 0..LANES {
                inverse_guess[lane] = 1.0 / guesses[five][lane];
                let log_ratio = ln((estimates[five][lane] * inverse_guess[lane]) as f32);
                pull[lane] = 1.0 + f64::from(log_ratio) - points[five][lane] * inverse_guess[lane];
            }
            system.add_graphlet(direction, inverse_guess, &pull);
        }
        system.solve();
        for (five, direction) in moving() {
            let point = &mut points[five];
            // By index: with `zip`, the compiler leaves these sums unvectorised.
            for unknown in 0..UNKNOWNS {
                add_multiple(point, direction[unknown], &system.right[unknown]);
            }
            follow(&mut guesses[five], &inverse_guesses[five], point);
        }
    }
}

/// A guess rises straight to the point. Downward it steps in the logarithm, which cannot cross zero:
/// it is divided by e^fall, taken to second order.
#[inline(always)]
fn follow(guess: &mut PerLane, inverse_guess: &PerLane, point: &PerLane) {
    for lane in 0..LANES {
        let fall = (1.0 - point[lane] * inverse_guess[lane]).clamp(0.0, MAX_FALL);
        let fallen = guess[lane] / (1.0 + fall + fall * fall * 0.5);
        guess[lane] = fallen.max(point[lane]).max(TINY);
    }
}

#[inline(always)]
fn add_multiple(sums: &mut PerLane, factor: f64, terms: &PerLane) {
    for lane in 0..LANES {
        sums[lane] += factor * terms[lane];
    }
}

impl NewtonSystem {
    /// Adds one graphlet's terms to both sides. `pull` is the bracket on the right.
    #[inline(always)]
    fn add_graphlet(
        &mut self,
        direction: &CountDirection,
        inverse_guess: &PerLane,
        pull: &PerLane,
    ) {
        for row in 0..UNKNOWNS {
            if direction[row] == 0.0 {
                continue;
            }
            add_multiple(&mut self.right[row], direction[row], pull);
            for column in row..UNKNOWNS {
                let factor = direction[row] * direction[column];
                add_multiple(&mut self.matrix[row][column], factor, inverse_guess);
            }
        }
    }

    /// Gaussian elimination and back substitution. A positive definite matrix needs no pivoting.
    #[inline(always)]
    #[expect(clippy::needless_range_loop)]
    fn solve(&mut self) {
        let NewtonSystem { matrix, right } = self;
        for lane in 0..LANES {
            for pivot in 0..UNKNOWNS {
                for row in pivot + 1..UNKNOWNS {
                    let factor = matrix[pivot][row][lane] / matrix[pivot][pivot][lane];
                    for column in row..UNKNOWNS {
                        matrix[row][column][lane] -= factor * matrix[pivot][column][lane];
                    }
                    right[row][lane] -= factor * right[pivot][lane];
                }
            }
            for row in (0..UNKNOWNS).rev() {
                for column in row + 1..UNKNOWNS {
                    right[row][lane] -= matrix[row][column][lane] * right[column][lane];
                }
                right[row][lane] /= matrix[row][row][lane];
            }
        }
    }
}
