//! Spearman's correlations between the orbits of the smallest graphlets, over the nodes.

use serde_json::{Value, json};

use super::shapes::{self, TRIAD_ORDER};
use crate::analysis::orbits::{NON_REDUNDANT, OrbitColumns};
use crate::error::Result;
use crate::estimate::{Estimator, StateWord};
use crate::graph::Graph;
use crate::job::Job;

/// Correlations are rounded to four decimals, which keeps the page short.
const SCALE: f64 = 1e4;
/// Estimated ones are over so many nodes, evenly spread by degree. More would change them by under 0.01.
const MOST_ESTIMATED_NODES: usize = 1 << 16;

pub struct Correlations {
    orbits: Vec<Value>,
    /// Row after row. An orbit with the same count at every node has none.
    values: Vec<Option<f64>>,
    is_exact: bool,
}

impl Correlations {
    pub fn count(job: &Job, graph: &Graph) -> Result<Correlations> {
        let values = rounded(job, OrbitColumns::count(job, graph, &NON_REDUNDANT)?)?;
        Ok(Correlations { orbits: undirected_orbits(), values, is_exact: true })
    }

    pub fn count_directed(job: &Job, graph: &Graph) -> Result<Correlations> {
        let values = rounded(job, OrbitColumns::count_directed(job, graph, TRIAD_ORDER)?)?;
        Ok(Correlations { orbits: shapes::of_directed_orbits(), values, is_exact: true })
    }

    /// The bytes that `estimate` takes beside its estimator.
    pub fn estimating_memory(graph: &Graph) -> u64 {
        OrbitColumns::estimating_memory(estimated_ranks(graph).len(), &NON_REDUNDANT)
    }

    pub fn estimate(
        job: &Job,
        graph: &Graph,
        estimator: &Estimator,
        states: &[StateWord],
    ) -> Result<Correlations> {
        let ranks = estimated_ranks(graph);
        let columns = OrbitColumns::estimate(job, estimator, states, ranks, &NON_REDUNDANT)?;
        let values = rounded(job, columns)?;
        Ok(Correlations { orbits: undirected_orbits(), values, is_exact: false })
    }

    pub fn into_json(self) -> Value {
        json!({"orbits": self.orbits, "values": self.values, "exact": self.is_exact})
    }
}

fn undirected_orbits() -> Vec<Value> {
    NON_REDUNDANT.map(shapes::of_orbit).into()
}

fn estimated_ranks(graph: &Graph) -> impl ExactSizeIterator<Item = u32> {
    let step = graph.nodes().div_ceil(MOST_ESTIMATED_NODES).max(1);
    (0..graph.nodes() as u32).step_by(step)
}

fn rounded(job: &Job, columns: OrbitColumns) -> Result<Vec<Option<f64>>> {
    let matrix = columns.plain_correlations(job)?;
    let round = |value: f64| (value * SCALE).round() / SCALE;
    Ok(matrix.iter().map(|value| value.map(round)).collect())
}
