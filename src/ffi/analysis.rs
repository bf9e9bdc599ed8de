//! Similar nodes, distances between graphs, and the HTML report.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::context::{context_of, dg_context};
use super::graph::dg_graph;
use super::options::{dg_options, options_of};
use super::pointers::{Extent, array, bad_argument, buffer_beside, give, required, string};
use super::report::dg_report;
use super::status::{dg_error, dg_status, guard};
use super::text::dg_text;
use crate::{
    Destination, Distance, Options, Report, Result, Similarity, Summary, compare, similar,
};

/// Graphlet degree vector similarity (Milenkovic and Przulj 2008), from the 73 exact orbits.
pub const DG_SIMILARITY_ORBITS: u32 = 0;
/// 1 - the mean, over the three orders, of the Hellinger distance between frequencies.
pub const DG_SIMILARITY_FREQUENCIES: u32 = 1;
/// As DG_SIMILARITY_ORBITS, from estimated orbits.
pub const DG_SIMILARITY_ESTIMATED_ORBITS: u32 = 2;
/// As DG_SIMILARITY_ORBITS, from the 730 directed orbits: with dg_options_set_directed().
pub const DG_SIMILARITY_DIRECTED_ORBITS: u32 = 3;

/// Graphlet correlation distance (Yaveroglu et al. 2014) over 11 orbits. It counts to order 4 only.
pub const DG_DISTANCE_GCD11: u32 = 0;
/// The same over all 73.
pub const DG_DISTANCE_GCD73: u32 = 1;
/// 1 - the graphlet degree distribution agreement (Przulj 2007), by the arithmetic mean.
pub const DG_DISTANCE_GDDA: u32 = 2;
/// Relative graphlet frequency distance (Przulj et al. 2004), in natural logarithms.
pub const DG_DISTANCE_RGFD: u32 = 3;
/// Directed graphlet correlation distance (Sarajlic et al. 2016) over their 13 orbits up to order 3. The graphs
/// must keep their directions.
pub const DG_DISTANCE_DGCD13: u32 = 4;
/// The same over their 129 orbits up to order 4.
pub const DG_DISTANCE_DGCD129: u32 = 5;

/// For each of `nodes` in turn, the `top` nodes of `other` that are most like it, the best first, with
/// their similarities from 0 to 1. If `other` is NULL, they are found in `graph`, and no node matches
/// itself. `top` may not exceed the nodes that there are to choose from. `matches` and `similarities`
/// each hold `length` values.
///
/// DG_METHOD_EXACT compares orbits. So does DG_METHOD_AUTO, which estimates them where counting would
/// take over about a minute. With another method, a model, a device or exact orders, or without ONNX
/// Runtime on such a graph, it compares estimated frequencies. `measure` may be NULL; otherwise it receives
/// one of DG_SIMILARITY_*. Nearly all the time goes into counting, so ask for many nodes in one call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_similar(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    nodes: *const u32,
    node_count: u64,
    other: Option<&dg_graph>,
    options: Option<&dg_options>,
    top: u32,
    matches: *mut u32,
    similarities: *mut f64,
    length: u64,
    measure: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        let options = dg_options::or_default(options);
        let other = other.map(|other| &*other.graph);
        let context = context_of(context);
        let top = top as usize;
        // SAFETY: the header's contract.
        let nodes = unsafe { array(nodes, node_count, "nodes") }?;
        if options.has_errors_file() {
            return Err(bad_argument("only an estimate has standard errors".into()));
        }
        let file = options.file(context)?;
        let cells = if file.is_some() { 0 } else { nodes.len().saturating_mul(top) };
        let input = [Extent::of(nodes, "nodes")];
        // SAFETY: the header's contract.
        let matches = unsafe { buffer_beside(&input, matches, length, cells, "matches") }?;
        let others = [Extent::of(nodes, "nodes"), Extent::of(matches, "matches")];
        // SAFETY: the header's contract.
        let similarities =
            unsafe { buffer_beside(&others, similarities, length, cells, "similarities") }?;
        // With fewer matches than `top`, the buffers would have gaps.
        let candidates =
            other.map_or(graph.node_count().saturating_sub(1), |other| other.node_count());
        if top > candidates {
            return Err(bad_argument(format!(
                "{top} matches are wanted, but there are only {candidates} nodes to choose from"
            )));
        }

        let found = similar(context, graph, nodes, other, top, &options.options)?;
        if let Some(file) = file {
            found.write(context, file)?;
        }
        let in_order = (0..nodes.len()).flat_map(|query| found.of(query));
        for ((node, similarity), one) in matches.iter_mut().zip(similarities).zip(in_order) {
            node.write(one.node);
            similarity.write(one.similarity);
        }
        let constant = match found.similarity() {
            Similarity::Orbits => DG_SIMILARITY_ORBITS,
            Similarity::DirectedOrbits => DG_SIMILARITY_DIRECTED_ORBITS,
            Similarity::EstimatedOrbits => DG_SIMILARITY_ESTIMATED_ORBITS,
            _ => DG_SIMILARITY_FREQUENCIES,
        };
        give(measure, constant);
        Ok(())
    })
}

/// The distance between every two of the graphs, as a square matrix. `measure` is one of
/// DG_DISTANCE_*. Each graph is counted exactly, once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graphs_compare(
    context: Option<&dg_context>,
    graphs: *const Option<&dg_graph>,
    graph_count: u64,
    measure: u32,
    distances: *mut f64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        unsafe {
            compare_graphs(
                context,
                graphs,
                graph_count,
                measure,
                options_of(None),
                distances,
                length,
            )
        }
        .map(drop)
    })
}

/// As dg_graphs_compare(), from orbits that are estimated as the options say. DG_METHOD_AUTO counts
/// each graph that takes under about a minute. `report` may be NULL; otherwise it receives the plan of
/// the last graph that was estimated, or an exact one if none was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graphs_compare_estimates(
    context: Option<&dg_context>,
    graphs: *const Option<&dg_graph>,
    graph_count: u64,
    measure: u32,
    options: Option<&dg_options>,
    distances: *mut f64,
    length: u64,
    report: Option<&mut MaybeUninit<Box<dg_report>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let mut options = options_of(options).clone();
        options.compare_estimates(true);
        // SAFETY: the header's contract.
        let summary = unsafe {
            compare_graphs(context, graphs, graph_count, measure, &options, distances, length)
        }?;
        dg_report::give(report, &summary);
        Ok(())
    })
}

/// # Safety
/// As for `array` of `graphs`, and for `buffer` of `distances`.
unsafe fn compare_graphs(
    context: Option<&dg_context>,
    graphs: *const Option<&dg_graph>,
    graph_count: u64,
    measure: u32,
    options: &Options,
    distances: *mut f64,
    length: u64,
) -> Result<Summary> {
    let measure = match measure {
        DG_DISTANCE_GCD11 => Distance::Gcd11,
        DG_DISTANCE_GCD73 => Distance::Gcd73,
        DG_DISTANCE_GDDA => Distance::Gdda,
        DG_DISTANCE_RGFD => Distance::Rgfd,
        DG_DISTANCE_DGCD13 => Distance::Dgcd13,
        DG_DISTANCE_DGCD129 => Distance::Dgcd129,
        _ => {
            return Err(bad_argument(format!(
                "`measure` is {measure}, which is none of DG_DISTANCE_*"
            )));
        }
    };
    // SAFETY: the caller's promise.
    let graphs = unsafe { array(graphs, graph_count, "graphs") }?;
    let input = [Extent::of(graphs, "graphs")];
    let cells = graphs.len().saturating_mul(graphs.len());
    // SAFETY: the caller's promise.
    let distances = unsafe { buffer_beside(&input, distances, length, cells, "distances") }?;
    let distances = Destination::lent_uninit_by(move |_| Ok(distances));
    let each = || graphs.iter().map(|&graph| Ok(&*required(graph, "one of `graphs`")?.graph));
    // A NULL at the end should not cost the counting of all before it.
    each().try_for_each(|graph| graph.map(drop))?;
    compare(context_of(context), each(), measure, options, distances)
}

/// One HTML page about a graph, as `deepgraphlet report` writes it, under the heading `title`.
/// Frequencies are exact where that takes under about a minute, and otherwise estimated as the options
/// say. With dg_options_set_directed() it is about directed patterns, which are always counted.
/// The caller frees `page`. `report` may be NULL; otherwise it receives the plan and its audit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_html_report(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    title: *const c_char,
    options: Option<&dg_options>,
    page: Option<&mut MaybeUninit<Box<dg_text>>>,
    report: Option<&mut MaybeUninit<Box<dg_report>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        // SAFETY: the header's contract.
        let title = unsafe { string(title, "title") }?.to_string_lossy();
        let page = required(page, "page")?;
        let Report { html, summary, .. } =
            crate::report(context_of(context), graph, &title, options_of(options))?;
        page.write(dg_text::new(html));
        dg_report::give(report, &summary);
        Ok(())
    })
}
