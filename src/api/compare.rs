//! Distances between whole graphs.

use std::borrow::Borrow;

use super::destination::{Destination, Target};
use super::graph::Graph;
use super::options::Options;
use super::summary::Summary;
use crate::analysis::{Distance, Signature, distances};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::estimate::{Method, Plan};
use crate::graph::Name;
use crate::io::table::{Columns, Layout};
use crate::job::Job;
use crate::memory;
use crate::message::{message, setting};

const USES_IN_ESTIMATING: &[&str] =
    &["compare_estimates", "method", "exact_up_to", "samples", "seed", "model", "device"];

/// The distance between every two of the graphs, as a square matrix. Each graph is counted exactly,
/// once, unless [`Options::compare_estimates`] is set. The summary then has the plan of the last graph
/// that was estimated, or an exact one if none was.
///
/// The graphs are taken one at a time, so an iterator that reads them need hold only one. Rows and
/// columns are named after their files, or else numbered from 1. The destination is checked after
/// the counting.
///
/// ```
/// use deepgraphlet::{Context, Distance, Graph, Options, Table};
///
/// let context = Context::new();
/// let options = Options::new();
/// let karate = Graph::read(&context, "examples/karate.txt", &options)?;
/// let path = Graph::from_edges(&context, 4, &[0, 1, 2], &[1, 2, 3])?;
///
/// let mut distances = Table::new();
/// deepgraphlet::compare(&context, [Ok(&karate), Ok(&path)], Distance::Gcd11, &options, &mut distances)?;
/// assert_eq!(distances.column_names(), ["examples/karate.txt", "2"]);
/// assert_eq!(distances.row(0)[0], 0.0);
/// assert!(distances.row(0)[1] > 1.0);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn compare<'a>(
    context: &Context,
    graphs: impl IntoIterator<Item = Result<impl Borrow<Graph>>>,
    distance: Distance,
    options: &Options,
    destination: impl Into<Destination<'a, f64>>,
) -> Result<Summary> {
    let job = Job::new(context);
    options.note_unused(
        &job,
        "comparing",
        if options.compare_estimates { USES_IN_ESTIMATING } else { &[] },
    );
    let is_directed = distance.directed_order().is_some();
    if is_directed {
        options.refuse_estimating_directions()?;
    } else if options.reading.directed {
        let cause = " needs a directed distance: DGCD-13 or DGCD-129";
        return Err(Error::argument(message![setting("directed", true), cause]));
    } else if options.compare_estimates {
        options.check()?;
    }
    let mut destination = destination.into();
    let mut signatures = Vec::new();
    let mut names = Vec::new();
    let mut estimated = 0;
    let mut last_plan = None;
    for (graph, number) in graphs.into_iter().zip(1usize..) {
        let graph = graph?;
        let Graph { graph, path, sources, .. } = graph.borrow();
        destination = destination.apart_from(&[sources, &options.sources])?;
        memory::reserve(&mut signatures, 1)?;
        memory::reserve(&mut names, 1)?;
        if options.compare_estimates && !is_directed {
            let (signature, plan) = Signature::planned(&job, graph, distance, &options.estimate)?;
            signatures.push(signature);
            if plan.method() != Method::Exact {
                estimated += 1;
                last_plan = Some(plan);
            }
        } else {
            signatures.push(Signature::of(&job, graph, distance)?);
        }
        names.push(
            path.as_ref().map_or_else(|| number.to_string(), |path| path.display().to_string()),
        );
    }

    let rows = names.len();
    let columns = Columns::Named(names.clone());
    match destination.reserve(&job, rows, &columns)? {
        Target::Memory(matrix) => distances(&job, &signatures, matrix)?,
        target => {
            let mut matrix = memory::zeroed(rows * rows)?;
            distances(&job, &signatures, &mut matrix)?;
            let name = |row: usize, _| Name::Text(&names[row]);
            let layout = Layout { rows, keys: &["graph"], key: &name, columns: &columns };
            target.copy_from(&job, &layout, &matrix)?;
        }
    }
    let measure = match distance {
        Distance::Gcd11 => "GCD-11",
        Distance::Gcd73 => "GCD-73",
        Distance::Gdda => "1 - GDD agreement",
        Distance::Rgfd => "RGF distance",
        Distance::Dgcd13 => "DGCD-13",
        Distance::Dgcd129 => "DGCD-129",
    };
    if options.compare_estimates && last_plan.is_none() {
        options.note_unused_by_exact_plan(&job);
    }
    let description = match &last_plan {
        Some(plan) => {
            format!("{rows} graphs, {estimated} of them estimated; {measure}, plan: {plan}")
        }
        None => format!("{rows} graphs; {measure}, plan: exact"),
    };
    let mut summary = Summary::new(&job, description);
    if options.compare_estimates {
        summary.plan = last_plan.or(Some(Plan::exact("every graph was counted")));
    }
    Ok(summary)
}
