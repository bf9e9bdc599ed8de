//! Estimating: the whole table in one call, or by ranges.

mod checkpoint;
mod needs;
mod ranges;
mod steps;

use std::mem::MaybeUninit;

use super::destination::{Destination, Sink, Target};
use super::graph::Graph;
use super::number::Float;
use super::options::Options;
use super::summary::Summary;
use super::uninit;
use crate::context::Context;
use crate::error::Result;
use crate::estimate::{
    self as kernel, EstimateOptions, Forecast, Method, Plan, Quantity, RowBuffers,
};
use crate::graphlets::{GRAPHLETS, NODE_ORBITS};
use crate::io::table::Columns;
use crate::job::Job;
use crate::{graph, memory};
use needs::Needs;
pub use ranges::Estimator;
use steps::Steps;

const USES: &[&str] = &[
    "method",
    "quantity",
    "exact_up_to",
    "samples",
    "seed",
    "model",
    "device",
    "nodes",
    "standard_errors",
    "audit",
    "explain",
    "column_major",
];

/// Each node's graphlet frequencies, graphlet counts or orbit counts, as [`Options::quantity`] says:
/// exact where that is cheap, and otherwise estimated in near-linear time.
///
/// It uses the options marked "Estimating", and the [`seed`](Options::seed). A long run into a file
/// keeps a checkpoint beside it, from which the same call goes on after a kill.
///
/// ```
/// use deepgraphlet::{Context, Graph, Method, Options, Table};
///
/// let context = Context::new();
/// let mut options = Options::new();
/// let graph = Graph::read(&context, "examples/karate.txt", &options)?;
/// options.method(Method::Sample).audit(true);
///
/// let mut frequencies = Table::<f32>::new();
/// let summary = deepgraphlet::estimate(&context, &graph, &options, &mut frequencies)?;
/// assert_eq!(frequencies.view().dim(), (34, 29));
/// assert_eq!(summary.to_string(), "plan: sample, exact up to order 4, 512 samples");
/// assert!(summary.audit().unwrap().divergence < 0.05);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn estimate<'a, T: Float>(
    context: &Context,
    graph: &Graph,
    options: &Options,
    destination: impl Into<Destination<'a, T>>,
) -> Result<Summary> {
    let job = Job::new(context);
    let destination = destination.into().laid_out(&job, options);
    checkpoint::check_outputs(&[&graph.sources, &options.sources], &destination)?;
    let graph = &graph.graph;
    options.reading.refuse_directions()?;
    options.note_unused(&job, "estimating", USES);
    let Destination { values, errors } = destination;
    let mut wanted = options.estimate.clone();
    wanted.errors |= errors.is_some();

    // The table, and then perhaps its standard errors.
    let sinks: Vec<Sink<T>> = [values].into_iter().chain(errors).collect();
    let needs = Needs::of(graph, &wanted, &sinks);
    job.hold(needs.step_bytes);
    if options.explain {
        job.hold(needs.table_bytes);
        return explain(&job, graph, &wanted);
    }
    needs.check_disk(&sinks)?;
    let rows = wanted.rows(graph);
    let reserve = |sink: Sink<'a, T>| sink.reserve(&job, rows, &columns_of(wanted.quantity));
    let mut targets: Vec<Target<T>> = sinks.into_iter().map(reserve).collect::<Result<_>>()?;

    let estimator = kernel::Estimator::new(&job, graph, &wanted)?;
    if estimator.plan.method() == Method::Exact {
        options.note_unused_by_exact_plan(&job);
    }
    let journal = checkpoint::open(&job, &estimator, &wanted, &needs, &targets)?;
    let mut steps = Steps { job: &job, estimator: &estimator, journal };
    let states = steps.survey()?;
    let audit = options.audit.then(|| estimator.audit(&job, &states)).transpose()?;
    if let Some(buffers) = as_memory(&mut targets) {
        job.phase(c"estimating", rows)?;
        estimator.fill(&job, &states, wanted.quantity, buffers, T::from_estimate)?;
    } else if let Some(buffers) = as_uninit(&mut targets) {
        job.phase(c"estimating", rows)?;
        estimator.fill(&job, &states, wanted.quantity, buffers, uninit::from_estimate)?;
    } else {
        steps.deliver(graph, &wanted, &states, targets)?;
    }
    checkpoint::close(&job, steps.journal)?;
    Ok(Summary::of_plan(&job, &estimator.plan, audit))
}

pub(super) fn columns_of(quantity: Quantity) -> Columns {
    match quantity {
        Quantity::Orbits => Columns::Orbits(NODE_ORBITS),
        Quantity::Frequencies | Quantity::Counts => Columns::Graphlets(GRAPHLETS),
    }
}

/// The targets as buffers to fill in place, if all of them are memory.
fn as_memory<'a, T>(targets: &'a mut [Target<T>]) -> Option<RowBuffers<'a, T>> {
    match targets {
        [Target::Memory(values)] => Some(RowBuffers { first_row: 0, values, errors: &mut [] }),
        [Target::Memory(values), Target::Memory(errors)] => {
            Some(RowBuffers { first_row: 0, values, errors })
        }
        _ => None,
    }
}

/// The same, if all of them may be uninitialised.
fn as_uninit<'a, T>(targets: &'a mut [Target<T>]) -> Option<RowBuffers<'a, MaybeUninit<T>>> {
    match targets {
        [Target::Uninit(values)] => Some(RowBuffers { first_row: 0, values, errors: &mut [] }),
        [Target::Uninit(values), Target::Uninit(errors)] => {
            Some(RowBuffers { first_row: 0, values, errors })
        }
        _ => None,
    }
}

fn explain(job: &Job, graph: &graph::Graph, options: &EstimateOptions) -> Result<Summary> {
    let (plan, forecast) = kernel::explain(job, graph, options)?;
    let mut summary = Summary::new(job, explanation(&plan, forecast));
    summary.plan = Some(plan);
    summary.forecast = Some(forecast);
    Ok(summary)
}

fn explanation(plan: &Plan, forecast: Forecast) -> String {
    let seconds = match forecast.cpu_seconds {
        ..0.01 => "under 0.01".to_owned(),
        seconds @ ..10.0 => format!("roughly {seconds:.2}"),
        seconds => format!("roughly {seconds:.0}"),
    };
    let memory = memory::at_least(forecast.memory);
    let per_thread = memory::at_least(forecast.memory_per_thread);
    let lines = [
        format!("plan: {plan}"),
        format!("reason: {}", plan.reason()),
        format!("memory: {memory}, and up to {per_thread} for each further thread"),
        format!("cost: {seconds} s of one CPU core"),
    ];
    lines.join("\n")
}
