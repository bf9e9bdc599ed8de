//! Finding the nodes that are most like some given ones.

use std::fmt;
use std::sync::OnceLock;

use super::destination::Sink;
use super::graph::Graph;
use super::options::Options;
use super::output::Output;
use super::summary::Summary;
use crate::analysis::{Findings, Match, NodeSearch, Similarity};
use crate::context::Context;
use crate::error::Result;
use crate::io::clash::{self, Sources};
use crate::io::table::{Columns, Layout};
use crate::job::Job;

const USES: &[&str] = &["method", "exact_up_to", "samples", "seed", "model", "device"];
/// Rows of a batch for each thread, when the matches are written.
const ROWS_PER_THREAD: usize = 1 << 16;

/// For each of `nodes`, the `top` nodes of `other` that are most like it, or all that there are.
/// Without `other` they are found in `graph`, and no node matches itself.
///
/// [`Method::Exact`](crate::Method::Exact) compares orbits. So does the default, which estimates them
/// where counting would take over about a minute. With another method, a model, a device or exact
/// orders, or without ONNX Runtime on such a graph, it compares estimated frequencies. Every call
/// counts the whole graph, so ask for many nodes in one call. With [`Options::directed`] it compares
/// the 730 directed orbits, which are always counted.
///
/// ```
/// use deepgraphlet::{Context, Graph, Options};
///
/// let context = Context::new();
/// let options = Options::new();
/// let graph = Graph::read(&context, "examples/karate.txt", &options)?;
/// let matches = deepgraphlet::similar(&context, &graph, &[17], None, 3, &options)?;
/// // Nodes 17 and 21 have the same neighbours.
/// assert_eq!(matches.of(0)[0].node, 21);
/// assert_eq!(matches.of(0)[0].similarity, 1.0);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn similar<'a>(
    context: &Context,
    graph: &'a Graph,
    nodes: &'a [u32],
    other: Option<&'a Graph>,
    top: usize,
    options: &Options,
) -> Result<Matches<'a>> {
    let job = Job::new(context);
    let directed = options.reading.directed;
    if directed {
        options.refuse_estimating_directions()?;
    }
    options.note_unused(&job, "finding similar nodes", USES);
    let search = NodeSearch {
        graph: &graph.graph,
        queries: nodes,
        other: other.map(|other| &other.graph),
        top,
        directed,
    };
    let Findings { matches, similarity, plan } = search.run(&job, &options.estimate)?;
    let description = match &plan {
        Some(plan) if similarity == Similarity::EstimatedOrbits => {
            format!("by estimated graphlet degree vectors, plan: {plan}")
        }
        Some(plan) => format!("by frequencies, plan: {plan}"),
        None => {
            options.note_unused_by_exact_plan(&job);
            format!(
                "by {}graphlet degree vectors, plan: exact",
                if directed { "directed " } else { "" }
            )
        }
    };
    let mut summary = Summary::new(&job, description);
    summary.plan = plan;
    let graphs = [graph].into_iter().chain(other);
    let sources = graphs.map(|graph| &graph.sources).chain([&options.sources]).cloned().collect();
    Ok(Matches {
        search,
        matches,
        similarity,
        summary,
        summary_when_written: OnceLock::new(),
        sources,
    })
}

/// The result of [`similar`].
pub struct Matches<'a> {
    search: NodeSearch<'a>,
    matches: Vec<Vec<Match>>,
    similarity: Similarity,
    summary: Summary,
    summary_when_written: OnceLock<Summary>,
    sources: Sources,
}

impl Matches<'_> {
    /// The matches of `nodes[query]`: the best first, and of equals the lowest node. It panics if there
    /// is no such query.
    pub fn of(&self, query: usize) -> &[Match] {
        &self.matches[query]
    }

    /// What was compared.
    pub fn similarity(&self) -> Similarity {
        self.similarity
    }

    /// How it was done, with the notes. They include those of the first [`write`](Matches::write).
    pub fn summary(&self) -> &Summary {
        self.summary_when_written.get().unwrap_or(&self.summary)
    }

    /// Writes a table with the columns `node`, `match` and `similarity`.
    pub fn write(&self, context: &Context, output: Output) -> Result<()> {
        const QUERY_KEY: usize = 0;
        clash::check(&[&self.sources], &[output.output.location()])?;
        let NodeSearch { graph, queries, other, .. } = self.search;
        let per_query = self.matches.first().map_or(0, Vec::len);
        let found = |row: usize| self.matches[row / per_query][row % per_query];
        let name = |row: usize, key: usize| match key {
            QUERY_KEY => graph.names().get(queries[row / per_query] as usize),
            _ => other.unwrap_or(graph).names().get(found(row).node as usize),
        };
        let layout = Layout {
            rows: queries.len() * per_query,
            keys: &["node", "match"],
            key: &name,
            columns: &Columns::Named(vec!["similarity".into()]),
        };
        let job = Job::new(context);
        let target = Sink::File(output).reserve(&job, layout.rows, layout.columns)?;
        let share = target.hold_share(&job, layout.rows.min(ROWS_PER_THREAD), layout.columns);
        let graphs = graph.bytes() + other.map_or(0, |other| other.bytes());
        let held = graphs + self.search.result_bytes();
        target.fill(&job, &layout, share, held, |first_row, cells| {
            for (row, cell) in (first_row..).zip(cells) {
                *cell = found(row).similarity;
            }
            Ok(())
        })?;
        self.summary_when_written.get_or_init(|| self.summary.with_notices_of(&job));
        Ok(())
    }
}

impl fmt::Debug for Matches<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Matches").field(&self.matches).finish()
    }
}
