//! One HTML page about a graph.

use super::graph::Graph;
use super::options::Options;
use super::summary::Summary;
use crate::analysis::report::{Page, page};
use crate::context::Context;
use crate::error::Result;
use crate::job::Job;
use crate::notice::NoticeKind;

/// The page always has an audit.
const USES: &[&str] =
    &["method", "exact_up_to", "samples", "seed", "model", "device", "nodes", "audit"];

/// The result of [`report`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The whole page. It needs no other file, and no network.
    pub html: String,
    /// The plan and its audit, with the notes.
    pub summary: Summary,
}

/// One HTML page about a graph: its graphlets against a random graph's, its unusual nodes, and the
/// correlations of its orbits.
///
/// Frequencies are exact where that takes under about a minute, and otherwise estimated as the options
/// say. The page holds the [`nodes`](Options::nodes) of the options, however large the graph.
///
/// ```
/// use deepgraphlet::{Context, Graph, Options};
///
/// let context = Context::new();
/// let options = Options::new();
/// let graph = Graph::read(&context, "examples/karate.txt", &options)?;
/// let report = deepgraphlet::report(&context, &graph, "A karate club", &options)?;
/// assert!(report.html.contains("A karate club"));
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn report(context: &Context, graph: &Graph, title: &str, options: &Options) -> Result<Report> {
    let job = Job::new(context);
    options.reading.refuse_directions()?;
    options.note_unused(&job, "the report", USES);
    // The page gives the dropped loops and repeats among the graph's sizes.
    let on_reading =
        graph.notices().iter().filter(|notice| notice.kind() != NoticeKind::Simplified);
    let notes: Vec<String> = on_reading.map(|notice| notice.message().in_words()).collect();
    let Page { html, plan, audit } = page(&job, &graph.graph, title, &notes, &options.estimate)?;
    Ok(Report { html, summary: Summary::of_plan(&job, &plan, Some(audit)) })
}
