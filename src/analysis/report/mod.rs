//! One HTML page about a graph. This gathers the figures, and the files of `script/` draw them.

mod chance;
mod correlations;
mod digits;
mod frequencies;
mod names;
mod neighbourhoods;
mod nodes;
mod peers;
mod shapes;
mod unusual;
mod verdict;

use serde_json::{Value, json};

use crate::error::Result;
use crate::estimate::{Audit, EstimateOptions, Method, Plan, affords_analysis};
use crate::exact::Depth;
use crate::graph::Graph;
use crate::job::Job;
use chance::Chance;
use correlations::Correlations;
use frequencies::{Frequencies, Measured};
use names::ESCAPED_BRACKET;
use nodes::PageNodes;

/// Each file uses only those before it.
const SCRIPT: &str = concat!(
    include_str!("script/figures.js"),
    include_str!("script/elements.js"),
    include_str!("script/words.js"),
    include_str!("script/shapes.js"),
    include_str!("script/downloads.js"),
    include_str!("script/bars.js"),
    include_str!("script/header.js"),
    include_str!("script/chance.js"),
    include_str!("script/nodes.js"),
    include_str!("script/peers.js"),
    include_str!("script/profile.js"),
    include_str!("script/neighbourhood.js"),
    include_str!("script/alike.js"),
    include_str!("script/search.js"),
    include_str!("script/unusual.js"),
    include_str!("script/correlations.js"),
    include_str!("script/findings.js"),
    include_str!("script/main.js"),
);

pub struct PageRequest<'a> {
    pub graph: &'a Graph,
    pub title: &'a str,
    /// On how the graph was read.
    pub notes: &'a [String],
    pub directed: bool,
    pub random_graphs: Option<usize>,
    /// Its `nodes` are those that the page must hold.
    pub options: &'a EstimateOptions,
}

pub struct Page {
    pub html: String,
    pub plan: Plan,
    pub audit: Audit,
}

impl PageRequest<'_> {
    pub fn run(&self, job: &Job) -> Result<Page> {
        let PageRequest { graph, directed, random_graphs, options, .. } = *self;
        let wanted = options.nodes.as_deref().map_or(&[][..], Vec::as_slice);
        let mut page_nodes = PageNodes::new(job, graph, wanted, directed)?;

        let for_frequencies = job.holding(Frequencies::memory(graph, directed));
        let Measured { frequencies, plan, audit, estimated_correlations } = match directed {
            true => frequencies::of_triads(job, graph)?,
            false => frequencies::of_graphlets(job, graph, options)?,
        };
        let nodes = page_nodes.describe(job, &frequencies)?;
        drop((frequencies, for_frequencies));

        let correlations = if directed {
            Some(Correlations::count_directed(job, graph)?)
        } else if plan.method == Method::Exact || affords_analysis(graph, Depth::Four)? {
            Some(Correlations::count(job, graph)?)
        } else {
            estimated_correlations
        };
        let chance = Chance { directed, method: options.method, random_graphs, seed: options.seed };
        let chance = chance.describe(job, graph)?;

        job.make_sure_of(page_nodes.memory())?;
        let figures = json!({
            "title": self.title,
            "version": env!("CARGO_PKG_VERSION"),
            "notes": self.notes,
            "directed": directed,
            "sizes": self.sizes(),
            "exact": plan.method == Method::Exact,
            "plan": plan.to_string(),
            "audit": audit.to_string(),
            // As text, since JavaScript's numbers do not hold every seed.
            "seed": options.seed.to_string(),
            "chance": chance,
            "correlations": correlations.map(Correlations::into_json),
            "nodes": nodes,
        });
        let without_names = format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            figures = figures.to_string().replace('<', ESCAPED_BRACKET),
            script = SCRIPT,
        );
        let html = names::insert(job, &without_names, graph, &page_nodes.rows)?;
        Ok(Page { html, plan, audit })
    }

    fn sizes(&self) -> Value {
        let graph = self.graph;
        let directions = graph.directions().filter(|_| self.directed);
        json!({
            "nodes": graph.nodes(),
            "edges": graph.edges(),
            "mutualPairs": directions.map(|directions| directions.mutual_pairs),
            "isolated": graph.isolated(),
            "maxDegree": graph.max_degree(),
            "loops": graph.dropped_loops(),
            "repeats": if self.directed { graph.repeated_arcs() } else { graph.dropped_repeats() },
        })
    }
}
