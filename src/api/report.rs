//! One HTML page about a graph.

use super::graph::Graph;
use super::options::Options;
use super::summary::Summary;
use crate::analysis::report::{Page, PageRequest};
use crate::context::Context;
use crate::error::Result;
use crate::job::Job;
use crate::notice::NoticeKind;

/// The page always has an audit.
const USES: &[&str] = &[
    "method",
    "exact_up_to",
    "samples",
    "seed",
    "model",
    "device",
    "nodes",
    "audit",
    "random_graphs",
];
const USES_WITH_DIRECTIONS: &[&str] = &["method", "seed", "nodes", "audit", "random_graphs"];

/// The result of [`report`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The whole page. It needs no other file, and no network.
    pub html: String,
    /// The plan and its audit, with the notes.
    pub summary: Summary,
}

/// One HTML page about a graph: which graphlets are more or less common than in
/// [random graphs](Options::random_graphs), what sets each node apart, and the correlations of its orbits.
///
/// Frequencies are exact where that takes under about a minute, and otherwise estimated as the options
/// say. The page holds the [`nodes`](Options::nodes) of the options, however large the graph. With
/// [`Options::directed`] it is about directed patterns, which are always counted.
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
    let directed = options.reading.directed;
    if directed {
        options.refuse_estimating_directions()?;
    }
    match directed {
        true => options.note_unused(&job, "a directed report", USES_WITH_DIRECTIONS),
        false => options.note_unused(&job, "the report", USES),
    }
    // The page gives the dropped loops and repeats among the graph's sizes.
    let on_reading =
        graph.notices().iter().filter(|notice| notice.kind() != NoticeKind::Simplified);
    let notes: Vec<String> = on_reading.map(|notice| notice.message().in_words()).collect();
    let request = PageRequest {
        graph: &graph.graph,
        title,
        notes: &notes,
        directed,
        random_graphs: options.random_graphs,
        options: &options.estimate,
    };
    let Page { html, plan, audit } = request.run(&job)?;
    Ok(Report { html, summary: Summary::of_plan(&job, &plan, Some(audit)) })
}
