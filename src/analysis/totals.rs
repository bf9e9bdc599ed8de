//! Each graphlet's copies in a whole graph, counted exactly or estimated.

use crate::error::Result;
use crate::estimate::{Estimator, Quantity, RowBuffers, StateWord};
use crate::exact::{CountOptions, CountTable, Counted};
use crate::graph::Graph;
use crate::graphlets::{self, GRAPHLETS, MAX_ORDER, ORDERS};
use crate::job::{Job, pieces};
use crate::memory;

/// The estimated rows that are held at a time.
const ROWS_PER_STEP: usize = 1 << 12;

pub fn exact_totals(job: &Job, graph: &Graph) -> Result<[f64; GRAPHLETS]> {
    let options = CountOptions::plain(Counted::Totals, MAX_ORDER);
    let table = CountTable::new(job, graph, options)?;
    job.phase(c"summing", 1)?;
    let mut totals = [0.0; GRAPHLETS];
    table.fill(job, 0, &mut totals, |count| Some(count as f64))?;
    Ok(totals)
}

/// The sums of an estimate's counts. Unlike the sampler's, a model's have the rare graphlets too.
pub fn estimated_totals(
    job: &Job,
    estimator: &Estimator,
    states: &[StateWord],
) -> Result<[f64; GRAPHLETS]> {
    let mut totals = [0.0; GRAPHLETS];
    let mut buffer = Vec::new();
    job.phase(c"estimating", estimator.rows())?;
    for rows in pieces(estimator.rows(), ROWS_PER_STEP) {
        let counts: &mut [[f64; GRAPHLETS]] = memory::scratch(&mut buffer, rows.len())?;
        let buffers = RowBuffers {
            first_row: rows.start,
            values: counts.as_flattened_mut(),
            errors: &mut [],
        };
        estimator.fill(job, states, Quantity::Counts, buffers, f64::round)?;
        for order in ORDERS {
            for column in graphlets::columns(order) {
                // Each copy is counted at every one of its nodes.
                totals[column] += counts.iter().map(|row| row[column]).sum::<f64>() / order as f64;
            }
        }
    }
    Ok(totals)
}
