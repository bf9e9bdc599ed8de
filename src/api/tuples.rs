//! The k-tuple features of the DeepGraphlet paper.

use super::destination::Destination;
use super::graph::Graph;
use super::options::Options;
use super::summary::Summary;
use crate::context::Context;
use crate::error::Result;
use crate::graphlets::GRAPHLETS;
use crate::io::table::{Columns, Layout};
use crate::job::Job;
use crate::sample::{TUPLES, Tuples};

const USES: &[&str] = &["samples", "seed", "column_major"];
/// Rows of a batch for each thread: about a megabyte.
const ROWS_PER_THREAD: usize = 8192;

/// The k-tuple features of the DeepGraphlet paper, in [`GRAPHLETS`](crate::GRAPHLETS) columns: the
/// share of a node's degree-weighted tuples that induce each graphlet. They are not estimates of frequencies.
///
/// It uses the options [`samples`](Options::samples) and [`seed`](Options::seed).
///
/// ```
/// use deepgraphlet::{Context, Graph, Options, Table};
///
/// let context = Context::new();
/// let triangle = Graph::from_edges(&context, 3, &[0, 1, 2], &[1, 2, 0])?;
/// let mut features = Table::new();
/// deepgraphlet::tuples(&context, &triangle, &Options::new(), &mut features)?;
/// assert_eq!(features.row(0)[..2], [0.0, 1.0]);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn tuples<'a>(
    context: &Context,
    graph: &Graph,
    options: &Options,
    destination: impl Into<Destination<'a, f32>>,
) -> Result<Summary> {
    let job = Job::new(context);
    let destination = destination
        .into()
        .laid_out(&job, options)
        .apart_from(&[&graph.sources, &options.sources])?;
    let graph = &graph.graph;
    options.reading.refuse_directions()?;
    options.note_unused(&job, "sampling tuples", USES);
    let samples = options.estimate.samples.unwrap_or(TUPLES);
    let columns = Columns::Graphlets(GRAPHLETS);
    let target = destination.reserve(&job, graph.nodes(), &columns)?;
    let share = target.hold_share(&job, graph.nodes().min(ROWS_PER_THREAD), &columns);

    let tuples = Tuples::new(&job, graph)?;
    let name = |row: usize, _| graph.names().get(row);
    let layout = Layout { rows: graph.nodes(), keys: &["node"], key: &name, columns: &columns };
    job.phase(c"sampling", layout.rows)?;
    let held = graph.bytes() + Tuples::memory(graph);
    target.fill(&job, &layout, share, held, |first_row, cells| {
        tuples.fill(&job, options.estimate.seed, samples, first_row, cells)
    })?;
    Ok(Summary::new(&job, format!("{samples} tuples for each node and order")))
}
