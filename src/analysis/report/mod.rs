//! One HTML page about a graph. This gathers the figures, and `page.js` draws them.

mod names;
mod nodes;

use serde_json::{Value, json};

use super::orbits::{NON_REDUNDANT, OrbitColumns};
use super::rewire::rewired;
use super::totals::exact_totals;
use crate::error::Result;
use crate::estimate::{
    Audit, EstimateOptions, Estimator, Method, Plan, Quantity, RowBuffers, affords_analysis,
};
use crate::exact::Depth;
use crate::graph::Graph;
use crate::graphlets::{CATALOGUE, GRAPHLETS};
use crate::job::Job;
use crate::memory;
use names::ESCAPED_BRACKET;

/// Correlations are rounded to four decimals, which keeps the page short.
const CORRELATION_SCALE: f64 = 1e4;
/// Estimated ones are over so many nodes, evenly spread by degree. More would change them by under 0.01.
const MOST_CORRELATED_NODES: usize = 1 << 16;

pub struct Page {
    pub html: String,
    pub plan: Plan,
    pub audit: Audit,
}

/// What the page says of the nodes, and how their frequencies were found.
struct NodeFigures {
    nodes: Value,
    /// Those on the page.
    rows: Vec<u32>,
    plan: Plan,
    audit: Audit,
    /// Of the orbits to correlate, if they cost too much to count and the plan estimates them closely.
    estimated_orbits: Option<OrbitColumns>,
}

/// `options.nodes` are nodes that the page must hold. `notes` are on how the graph was read.
pub fn page(
    job: &Job,
    graph: &Graph,
    title: &str,
    notes: &[String],
    options: &EstimateOptions,
) -> Result<Page> {
    for &row in options.nodes.as_deref().into_iter().flatten() {
        graph.check_row(row)?;
    }
    let affords_order_4 = affords_analysis(graph, Depth::Four)?;
    let NodeFigures { nodes, rows, plan, audit, estimated_orbits } =
        node_figures(job, graph, options, affords_order_4)?;
    let method = if plan.method == Method::Exact { Method::Exact } else { Method::Sample };
    let own_totals = totals(job, graph, method, options.seed)?;
    let has_exact_orbits = method == Method::Exact || affords_order_4;
    let orbits = match has_exact_orbits {
        true => Some(OrbitColumns::count(job, graph, &NON_REDUNDANT)?),
        false => estimated_orbits,
    };
    let correlations = orbits.map(|orbits| correlations(job, orbits)).transpose()?;

    let random = rewired(job, graph, options.seed)?;
    job.hold(graph.bytes());
    let is_random_exact = method == Method::Exact && affords_analysis(&random, Depth::Five)?;
    let random_method = if is_random_exact { Method::Exact } else { Method::Sample };
    let random_totals = totals(job, &random, random_method, options.seed)?;

    drop(random);

    job.make_sure_of(nodes::memory(graph, &rows))?;
    let figures = json!({
        "title": title,
        "version": env!("CARGO_PKG_VERSION"),
        "notes": notes,
        "sizes": {
            "nodes": graph.nodes(),
            "edges": graph.edges(),
            "isolated": graph.isolated(),
            "maxDegree": graph.max_degree(),
            "loops": graph.dropped_loops(),
            "repeats": graph.dropped_repeats(),
        },
        "plan": plan.to_string(),
        "audit": audit.to_string(),
        // As text, since JavaScript's numbers do not hold every seed.
        "seed": options.seed.to_string(),
        "graphlets": catalogue(),
        "totals": own_totals,
        "random": random_totals,
        "correlations": {"orbits": NON_REDUNDANT, "values": correlations, "exact": has_exact_orbits},
        "nodes": nodes,
    });
    let without_names = format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        figures = figures.to_string().replace('<', ESCAPED_BRACKET),
        script = include_str!("page.js"),
    );
    let html = names::insert(job, &without_names, graph, &rows)?;
    Ok(Page { html, plan, audit })
}

fn node_figures(
    job: &Job,
    graph: &Graph,
    options: &EstimateOptions,
    affords_order_4: bool,
) -> Result<NodeFigures> {
    let quantity = Quantity::Frequencies;
    let mut all_nodes = EstimateOptions { nodes: None, quantity, errors: false, ..options.clone() };
    if all_nodes.leaves_the_plan_open() && affords_analysis(graph, Depth::Five)? {
        all_nodes.method = Method::Exact;
    }
    let wanted = options.nodes.as_deref().map_or(&[][..], Vec::as_slice);
    // Only the few unusual nodes are still to join these.
    let rows = nodes::rows_on_page(graph, wanted)?;
    let page_bytes = nodes::memory(graph, &rows);
    job.hold(size_of_val(wanted) as u64 + page_bytes + names::bytes(graph, &rows));
    job.hold((size_of::<[f32; GRAPHLETS]>() * graph.nodes()) as u64);
    let correlated =
        (0..graph.nodes() as u32).step_by(graph.nodes().div_ceil(MOST_CORRELATED_NODES).max(1));
    if !affords_order_4 {
        job.hold(OrbitColumns::estimating_memory(correlated.len(), &NON_REDUNDANT));
    }
    let estimator = Estimator::new(job, graph, &all_nodes)?;
    let states = estimator.survey_all(job)?;
    let audit = estimator.audit(job, &states)?;
    let mut shares: Vec<[f32; GRAPHLETS]> = memory::zeroed(graph.nodes())?;
    job.phase(c"estimating", graph.nodes())?;
    let buffers = RowBuffers { first_row: 0, values: shares.as_flattened_mut(), errors: &mut [] };
    estimator.fill(job, &states, quantity, buffers, |share| share as f32)?;
    let estimate_orbits =
        || OrbitColumns::estimate(job, &estimator, &states, correlated, &NON_REDUNDANT);
    let estimated_orbits =
        (!affords_order_4 && estimator.has_close_orbits()).then(estimate_orbits).transpose()?;
    let mut plan = estimator.plan.clone();
    if all_nodes.method != options.method {
        plan = plan.because("exact counting takes under about a minute on this graph");
    }
    drop((estimator, states));

    // The JSON is made of many small allocations, which cannot fail cleanly.
    job.make_sure_of(page_bytes)?;
    let (nodes, rows) = nodes::describe(job, graph, &shares, rows)?;
    Ok(NodeFigures { nodes, rows, plan, audit, estimated_orbits })
}

/// Each graphlet's copies in the whole graph, counted or sampled.
fn totals(job: &Job, graph: &Graph, method: Method, seed: u64) -> Result<Value> {
    let counts = match method {
        Method::Exact => exact_totals(job, graph)?,
        _ => super::motifs::sampled::SampledTotals::of(job, graph, 3..=5, seed)?.counts,
    };
    Ok(json!({"counts": counts, "exact": method == Method::Exact}))
}

fn correlations(job: &Job, orbits: OrbitColumns) -> Result<Vec<f64>> {
    let matrix = orbits.correlations(job)?;
    let round = |value: &f64| (value * CORRELATION_SCALE).round() / CORRELATION_SCALE;
    Ok(matrix.iter().map(round).collect())
}

/// What the page draws each graphlet from.
fn catalogue() -> Value {
    let graphlets = CATALOGUE.iter().map(|graphlet| {
        let edges = Vec::from_iter(graphlet.edges.iter().map(|&(a, b, _)| [a, b]));
        json!({"orbits": graphlet.orbits, "edges": edges})
    });
    graphlets.collect()
}
