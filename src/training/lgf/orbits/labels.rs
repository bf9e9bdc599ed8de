//! The orbit counts to train on: exact, or on a costly graph the bounds of a sampled reference.

use crate::error::Result;
use crate::estimate::reference::{Bounded, Reference, ReferenceScratch};
use crate::estimate::vicinity::census_row;
use crate::exact::{self, Census, Cost, Depth, Subject};
use crate::graphlets::{NODE_ORBITS, NODES, ORDERS};
use crate::job::Job;
use crate::model::PREDICTED_ORBITS;
use crate::sample::{PerOrder, Sampler};

/// For each half of a reference, and each order.
const REFERENCE_DRAWS: usize = 1 << 14;
/// Exact labels are worth this much time for each node, which is some times what a reference takes.
const MOST_SECONDS_PER_NODE: f64 = 0.025;
/// A node takes milliseconds, so small tasks keep the threads even and the progress moving.
const NODES_PER_TASK: usize = 8;

/// For the orbits 1 to 72, the least and the most that ln(1 + count) can be. They are mostly equal.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Label {
    pub low: [f32; PREDICTED_ORBITS],
    pub high: [f32; PREDICTED_ORBITS],
    /// The sum of each order's counts.
    pub totals: PerOrder<f32>,
}

impl Label {
    pub fn of(orbits: &[Bounded; NODE_ORBITS]) -> Label {
        let bounds_of = |column: usize| match orbits[column + 1] {
            bounds if bounds.can_judge() => Bounded::exactly(bounds.value),
            bounds => bounds,
        };
        let total_of =
            |order| NODES.of_order(order).map(|orbit| orbits[orbit].value).sum::<f64>() as f32;
        Label {
            low: std::array::from_fn(|column| bounds_of(column).low.ln_1p() as f32),
            high: std::array::from_fn(|column| bounds_of(column).high.ln_1p() as f32),
            totals: ORDERS.map(total_of),
        }
    }
}

/// Of the ranks `nodes`. `low_orders` is a census to `Depth::MostOfFive`, if there is one.
pub fn labels_of(
    job: &Job,
    sampler: &Sampler,
    low_orders: Option<&Census>,
    cost: &Cost,
    nodes: &[u32],
    seed: u64,
) -> Result<Vec<Label>> {
    let graph = sampler.graph();
    let allowance = MOST_SECONDS_PER_NODE * nodes.len() as f64;
    if graph.edges() <= exact::MAX_EDGES && cost.seconds(Depth::Five) <= allowance {
        let census = Census::take(job, graph, Subject::Nodes, Depth::Five)?;
        let label_of = |&node: &u32| Label::of(&census_row(&census, node).map(Bounded::exactly));
        return Ok(nodes.iter().map(label_of).collect());
    }

    let reference = Reference { sampler, census: low_orders, draws: REFERENCE_DRAWS, seed };
    let mut labels: Vec<Label> = crate::memory::zeroed(nodes.len())?;
    job.phase(c"labelling", nodes.len())?;
    let tasks = nodes.chunks(NODES_PER_TASK).zip(labels.chunks_mut(NODES_PER_TASK));
    job.fold(
        job.threads(),
        tasks,
        || Ok(ReferenceScratch::default()),
        |scratch, (nodes, labels)| {
            for (&node, label) in nodes.iter().zip(labels) {
                *label = Label::of(&reference.row(job, scratch, node)?.orbits);
            }
            job.advance(nodes.len())
        },
    )?;
    Ok(labels)
}
