//! Every node's frequencies: of the 29 graphlets, or with directions, of the 13 connected triads.

use std::ops::Range;

use super::correlations::Correlations;
use super::shapes::TRIAD_ORDER;
use crate::error::Result;
use crate::estimate::{
    Audit, EstimateOptions, Estimator, Method, Plan, Quantity, RowBuffers, affords_analysis,
};
use crate::exact::{CountOptions, Counted, Depth, DirectedTable};
use crate::graph::Graph;
use crate::graphlets::{self, GRAPHLETS, MAX_ORDER, ORDERS, directed};
use crate::job::Job;
use crate::memory;

/// For each node, each pattern's share of the patterns of the same order that the node is in.
pub struct Frequencies {
    /// Row after row.
    shares: Vec<f32>,
    /// The columns of each order.
    pub orders: Vec<Range<usize>>,
    pub max_order: usize,
}

/// The frequencies, and how they were found.
pub struct Measured {
    pub frequencies: Frequencies,
    pub plan: Plan,
    pub audit: Audit,
    /// Only if orbits cost too much to count, and the plan estimates them closely.
    pub estimated_correlations: Option<Correlations>,
}

/// The frequencies that a node has.
pub fn width(directed: bool) -> usize {
    if directed { directed::graphlet_columns(TRIAD_ORDER) } else { GRAPHLETS }
}

impl Frequencies {
    pub fn memory(graph: &Graph, directed: bool) -> u64 {
        (size_of::<f32>() * width(directed) * graph.nodes()) as u64
    }

    pub fn width(&self) -> usize {
        self.orders.iter().map(Range::len).sum()
    }

    pub fn of(&self, row: usize) -> &[f32] {
        let width = self.width();
        &self.shares[row * width..][..width]
    }

    /// The mean over the orders of the Hellinger distance between a node's shares and `others`, which
    /// gives a weight for each column. An order in which the others have no weight adds nothing.
    pub fn distance(&self, row: usize, others: impl Fn(usize) -> f64) -> f64 {
        /// A node has a weight of 1 in each order that it has. Less is what rounding left.
        const LEAST_WEIGHT: f64 = 0.5;
        let own = self.of(row);
        let mut sum = 0.0;
        for columns in &self.orders {
            let weight: f64 = columns.clone().map(&others).sum();
            if weight < LEAST_WEIGHT {
                continue;
            }
            let gap = |column| f64::from(own[column]).sqrt() - (others(column) / weight).sqrt();
            let squares: f64 = columns.clone().map(|column| gap(column).powi(2)).sum();
            sum += (squares / 2.0).sqrt();
        }
        sum / self.orders.len() as f64
    }
}

/// Exact where that is affordable, and otherwise estimated as the options say.
pub fn of_graphlets(job: &Job, graph: &Graph, options: &EstimateOptions) -> Result<Measured> {
    let quantity = Quantity::Frequencies;
    let mut all_nodes = EstimateOptions { nodes: None, quantity, errors: false, ..options.clone() };
    if all_nodes.leaves_the_plan_open() && affords_analysis(graph, Depth::Five)? {
        all_nodes.method = Method::Exact;
    }
    let affords_orbits = affords_analysis(graph, Depth::Four)?;
    let _orbits = (!affords_orbits).then(|| job.holding(Correlations::estimating_memory(graph)));

    let estimator = Estimator::new(job, graph, &all_nodes)?;
    let states = estimator.survey_all(job)?;
    let audit = estimator.audit(job, &states)?;
    let mut shares = memory::zeroed(GRAPHLETS * graph.nodes())?;
    job.phase(c"estimating", graph.nodes())?;
    let buffers = RowBuffers { first_row: 0, values: &mut shares, errors: &mut [] };
    estimator.fill(job, &states, quantity, buffers, |share| share as f32)?;

    let mut plan = estimator.plan.clone();
    if all_nodes.method != options.method {
        plan = plan.because("exact counting takes under about a minute on this graph");
    }
    let mut estimated_correlations = None;
    if !affords_orbits && plan.method != Method::Exact && estimator.has_close_orbits() {
        estimated_correlations = Some(Correlations::estimate(job, graph, &estimator, &states)?);
    }
    let orders = ORDERS.map(graphlets::columns).into();
    let frequencies = Frequencies { shares, orders, max_order: MAX_ORDER };
    Ok(Measured { frequencies, plan, audit, estimated_correlations })
}

/// Always exact. The 199 directed patterns of order 4 would make the page eight times as large.
pub fn of_triads(job: &Job, graph: &Graph) -> Result<Measured> {
    let options =
        CountOptions { directed: true, ..CountOptions::plain(Counted::Graphlets, TRIAD_ORDER) };
    let columns = 0..options.columns();
    let table = DirectedTable::new(job, graph, options)?;
    let mut shares: Vec<f32> = memory::zeroed(columns.len() * graph.nodes())?;
    job.phase(c"counting triads", graph.nodes())?;
    table.fill(job, &|row| row, &mut shares, |count| Some(count as f32))?;
    for counts in shares.chunks_mut(columns.len()) {
        job.check()?;
        // A node that is in no triad keeps its zeros.
        let all = counts.iter().sum::<f32>().max(1.0);
        counts.iter_mut().for_each(|count| *count /= all);
    }
    Ok(Measured {
        frequencies: Frequencies { shares, orders: vec![columns], max_order: TRIAD_ORDER },
        plan: Plan::exact("directed patterns are always counted"),
        audit: Audit::default(),
        estimated_correlations: None,
    })
}
