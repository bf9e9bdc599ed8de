//! What an audit found.

use std::fmt;

use super::interval::MeanError;
use super::node_errors::{CellSums, NodeErrors};
use crate::estimate::options::Quantity;
use crate::estimate::vicinity::orbit_sets::has;
use crate::graphlets::NODE_ORBITS;

/// Taking the reference's noise off KL is itself wrong by up to this share of that noise.
const DOUBTED_NOISE: f64 = 0.5;
/// An interval is widened by the last digit that it displays, so that rounding keeps the truth in it.
const LAST_DIGIT_OF_KL: f64 = 1e-6;
const LAST_DIGIT_OF_COUNTS: f64 = 1e-4;
const PERCENT: f64 = 100.0;

/// The measured error of an estimate: KL(true ‖ estimate) in nats, summed over the orders.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Audit {
    /// The mean over the audited nodes.
    pub divergence: f64,
    /// The lower end of an interval for the mean over all nodes.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// The nodes that were audited. 0 where the result is exact, if only because no node is in a graphlet.
    pub nodes: usize,
    /// The error of its counts, which this does not display. `None` if the model gives no counts.
    pub counts: Option<CountAudit>,
}

/// The measured error of the orbits if those were asked for, and otherwise of the graphlet counts.
///
/// On a large graph, the audit cannot bound every rare count closely enough to *judge* it. Each
/// value is that of the judged cells. Each interval is for the whole table, whatever the others hold.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CountAudit {
    /// The share of cells in which 1 + estimate and 1 + truth differ by more than a factor of two.
    pub miss_rate: Measured,
    /// The mean of |ln(1 + estimate) − ln(1 + truth)|.
    pub log_error: Measured,
    judged: [f32; NODE_ORBITS],
    columns: usize,
}

/// A measured value, and an interval for the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Measured {
    /// The best guess.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Audit {
    pub(super) fn of_exact(counts: Option<Quantity>) -> Audit {
        let counts = counts.map(|quantity| CountAudit {
            miss_rate: Measured::default(),
            log_error: Measured::default(),
            judged: [1.0; NODE_ORBITS],
            columns: quantity.columns(),
        });
        Audit { counts, ..Audit::default() }
    }

    /// `errors` are those of a sample of the `candidates`. The others of the table's `rows` are exact.
    #[inline(never)]
    pub(super) fn of(
        errors: &[NodeErrors],
        candidates: usize,
        rows: usize,
        counts: Option<Quantity>,
    ) -> Audit {
        if errors.is_empty() {
            return Audit::of_exact(counts);
        }
        let divergence = MeanError::of(errors.iter().map(|node| node.divergence), candidates);
        let noise = errors.iter().map(|node| node.noise).sum::<f64>() / errors.len() as f64;
        let slack = DOUBTED_NOISE * noise.abs() + LAST_DIGIT_OF_KL;
        Audit {
            divergence: divergence.mean.max(0.0),
            low: (divergence.low() - slack).max(0.0),
            high: divergence.high().max(0.0) + slack,
            nodes: errors.len(),
            counts: counts
                .map(|quantity| CountAudit::of(errors, candidates, rows, quantity.columns())),
        }
    }
}

impl CountAudit {
    /// For each column of the counts, the share of its cells that could be judged.
    pub fn judged(&self) -> Vec<f64> {
        self.judged[..self.columns].iter().map(|&share| share.into()).collect()
    }

    fn of(errors: &[NodeErrors], candidates: usize, rows: usize, columns: usize) -> CountAudit {
        let share_of_candidates = candidates as f64 / rows as f64;
        let judged: [f64; NODE_ORBITS] = std::array::from_fn(|column| {
            let unjudged = errors.iter().filter(|node| !has(node.judged, column)).count();
            1.0 - share_of_candidates * unjudged as f64 / errors.len() as f64
        });
        let judged_per_row: f64 = judged[..columns].iter().sum();
        let measure = |sums_of: fn(&NodeErrors) -> CellSums| {
            let mean_of = |part: fn(CellSums) -> f64| {
                MeanError::of(
                    errors.iter().map(|node| share_of_candidates * part(sums_of(node))),
                    candidates,
                )
            };
            let value = mean_of(|sums| sums.judged).mean / judged_per_row.max(f64::MIN_POSITIVE);
            let low = mean_of(|sums| sums.least).low() / columns as f64 - LAST_DIGIT_OF_COUNTS;
            let high = mean_of(|sums| sums.most).high() / columns as f64 + LAST_DIGIT_OF_COUNTS;
            Measured { value, low: low.min(value).max(0.0), high: high.max(value) }
        };
        let mut miss_rate = measure(|node| node.misses);
        miss_rate.high = miss_rate.high.min(1.0);
        CountAudit {
            miss_rate,
            log_error: measure(|node| node.log_gaps),
            judged: judged.map(|share| share as f32),
            columns,
        }
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Audit { divergence, low, high, nodes, .. } = self;
        match nodes {
            0 => write!(out, "the result is exact, KL 0"),
            _ => write!(
                out,
                "KL {divergence:.6}, interval {low:.6} to {high:.6}, from {nodes} nodes"
            ),
        }
    }
}

impl fmt::Display for CountAudit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        /// A column is named if less than this share of it was judged.
        const MOSTLY: f32 = 0.5;
        let Measured { value, low, high } = self.miss_rate;
        let [value, low, high] = [value, low, high].map(|share| PERCENT * share);
        write!(out, "miss rate {value:.2}%, interval {low:.2}% to {high:.2}%; ")?;
        let Measured { value, low, high } = self.log_error;
        write!(out, "log error {value:.4}, interval {low:.4} to {high:.4}; ")?;

        let is_of_orbits = self.columns == NODE_ORBITS;
        let judged = PERCENT * self.judged().iter().sum::<f64>() / self.columns as f64;
        write!(
            out,
            "judged {judged:.1}% of the {} counts",
            if is_of_orbits { "orbit" } else { "graphlet" }
        )?;
        let name_of = |column: usize| {
            if is_of_orbits { format!("O{column}") } else { format!("G{}", column + 1) }
        };
        let unjudged = Vec::from_iter(
            (0..self.columns).filter(|&column| self.judged[column] < MOSTLY).map(name_of),
        );
        if !unjudged.is_empty() {
            write!(out, ", and under half of {}", unjudged.join(", "))?;
        }
        Ok(())
    }
}
