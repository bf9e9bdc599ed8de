//! The totals of one graph: which orders are counted and which are sampled, and what that takes.
//!
//! The graph and its random graphs all get the same plan. So a graph that is itself random cannot be told
//! from the others, even by the errors of sampling, and p stays valid.

use std::fmt;
use std::ops::RangeInclusive;

use super::sampled::{self, SampledTotals};
use crate::error::Result;
use crate::exact::{
    Census, Cost, CountOptions, CountTable, Counted, Depth, DirectedTable, Subject,
    most_directed_bytes,
};
use crate::graph::Graph;
use crate::graphlets::{self, ORDERS};
use crate::job::Job;
use crate::memory;

/// Directed totals take about so many times as long as undirected ones, as measured on wiki-vote.
const DIRECTED_COST_FACTOR: f64 = 4.0;
/// The depth that counts each of `ORDERS`.
const DEPTHS: [Depth; ORDERS.len()] = [Depth::Three, Depth::Four, Depth::Five];
/// As `exact_up_to`: every order is sampled.
pub const ONLY_DEGREES: usize = ORDERS[0] - 1;

/// The predicted time, on one core, of counting up to each of `ORDERS`.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountingSeconds([f64; ORDERS.len()]);

impl CountingSeconds {
    pub fn of(graph: &Graph) -> Result<CountingSeconds> {
        let cost = Cost::of(graph)?;
        Ok(CountingSeconds(DEPTHS.map(|depth| cost.seconds(depth))))
    }
}

/// Each graphlet's copies in a graph.
pub struct Totals {
    pub counts: Vec<u128>,
    /// Their standard errors, which are 0 where they are exact.
    pub errors: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct TotalsPlan {
    pub order: usize,
    pub directed: bool,
    /// The orders above it are sampled.
    pub exact_up_to: usize,
}

impl TotalsPlan {
    pub fn columns(&self) -> usize {
        self.counting(self.order).columns()
    }

    pub fn is_sampled(&self) -> bool {
        self.exact_up_to < self.order
    }

    fn sampled_orders(&self) -> RangeInclusive<usize> {
        self.exact_up_to + 1..=self.order
    }

    fn counting(&self, order: usize) -> CountOptions {
        CountOptions { directed: self.directed, ..CountOptions::plain(Counted::Totals, order) }
    }

    /// The place of the highest exact order in `ORDERS`.
    fn exact_place(&self) -> Option<usize> {
        ORDERS.iter().position(|&order| order == self.exact_up_to)
    }

    /// On one core, for a graph of this size that takes `counting` to count.
    pub fn seconds(&self, graph: &Graph, counting: CountingSeconds) -> f64 {
        let exact = self.exact_place().map_or(0.0, |place| counting.0[place]);
        let factor = if self.directed { DIRECTED_COST_FACTOR } else { 1.0 };
        factor * exact + self.sampled_orders().count() as f64 * sampled::seconds_per_order(graph)
    }

    /// On one thread, for a graph with these degrees, and with that graph.
    pub fn bytes(&self, graph: &Graph) -> u64 {
        if self.directed {
            return graph.bytes() + most_directed_bytes(graph.nodes() as u64, graph.edges() as u64);
        }
        let exact = self.exact_place().map_or(0, |place| {
            let memory = Census::memory(graph, Subject::Nodes, DEPTHS[place]);
            memory.shared + memory.per_worker
        });
        exact.max(if self.is_sampled() { sampled::bytes(graph) } else { 0 })
    }

    pub fn totals(&self, job: &Job, graph: &Graph, seed: u64) -> Result<Totals> {
        let mut counts: Vec<u128> = memory::zeroed(self.columns())?;
        let mut errors: Vec<f64> = memory::zeroed(self.columns())?;
        if self.exact_up_to > ONLY_DEGREES {
            let options = self.counting(self.exact_up_to);
            let row = &mut counts[..options.columns()];
            match self.directed {
                true => DirectedTable::new(job, graph, options)?.fill(job, &|_| 0, row, Some)?,
                false => CountTable::new(job, graph, options)?.fill(job, 0, row, Some)?,
            }
        }
        if self.is_sampled() {
            let sampled = SampledTotals::of(job, graph, self.sampled_orders(), seed)?;
            for column in self.sampled_orders().flat_map(graphlets::columns) {
                counts[column] = sampled.counts[column].round() as u128;
                errors[column] = sampled.variances[column].sqrt();
            }
        }
        Ok(Totals { counts, errors })
    }
}

impl fmt::Display for TotalsPlan {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.exact_up_to {
            ONLY_DEGREES => write!(out, "sampled, order {}", self.order),
            exact if self.is_sampled() => {
                write!(out, "exact up to order {exact}, sampled up to order {}", self.order)
            }
            _ => write!(
                out,
                "exact, {}order {}",
                if self.directed { "directed, " } else { "" },
                self.order
            ),
        }
    }
}
