//! Many small questions about one graph.

use std::mem::MaybeUninit;
use std::sync::Arc;

use super::array::dg_array;
use super::context::{context_of, dg_context};
use super::count::{WideCount, counted, dg_uint128};
use super::estimate::EstimateBuffers;
use super::graph::dg_graph;
use super::options::dg_options;
use super::pointers::{Extent, buffer_beside, required};
use super::report::dg_report;
use super::status::{dg_error, dg_status, guard};
use crate::{Destination, Float, Graph, Integer, Number, Options, Quantity, Queries, Result};

/// Answers questions about a few nodes or pairs of one graph, from any threads at once. A question takes
/// time and memory that follow its nodes' neighbourhoods, unless at order 5 the whole count is cheaper.
/// The handle is immutable, and keeps its graph and a copy of its options alive.
pub struct dg_queries {
    /// Borrows from the other fields. Fields are dropped in this order.
    queries: Queries<'static>,
    _graph: Arc<Graph>,
    _options: Arc<Options>,
    counts: Quantity,
}

/// Does all that needs the whole graph. The options hold for every question, and their method says what
/// to prepare:
///
/// - DG_METHOD_AUTO: the triangles on each edge, for exact rows; and the sampler's tables.
/// - DG_METHOD_EXACT: only the triangles. Estimates are refused.
/// - DG_METHOD_SAMPLE, DG_METHOD_MODEL: only those estimates. An exact row then finds its own triangles.
///
/// `report` may be NULL; otherwise it receives the plan of the estimates, and the caller frees it.
#[unsafe(no_mangle)]
pub extern "C" fn dg_queries_new(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    queries: Option<&mut MaybeUninit<Box<dg_queries>>>,
    report: Option<&mut MaybeUninit<Box<dg_report>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let out = required(queries, "queries")?;
        let graph = required(graph, "graph")?.graph.clone();
        let counts = dg_options::or_default(options).counts();
        let options = Arc::new(dg_options::or_default(options).options.clone());
        // SAFETY: what an `Arc` points to stays in place, and the handle keeps both alive for longer than
        // their borrower.
        let queries = unsafe {
            Queries::new(context_of(context), &*Arc::as_ptr(&graph), &*Arc::as_ptr(&options))
        }?;
        dg_report::give(report, queries.summary());
        out.write(Box::new(dg_queries { queries, _graph: graph, _options: options, counts }));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dg_queries_free(queries: Option<Box<dg_queries>>) {
    drop(queries);
}

/// # Safety
/// As for `buffer`.
unsafe fn lent<'a, T: Number>(
    inputs: &'a [Extent],
    pointer: *mut T,
    length: u64,
    name: &'static str,
) -> Destination<'a, T> {
    // SAFETY: the caller's promise.
    Destination::lent_uninit_by(move |cells| unsafe {
        buffer_beside(inputs, pointer, length, cells, name)
    })
}

/// # Safety
/// As for `dg_array::indices` and `buffer`.
unsafe fn count_nodes<T: Integer>(
    context: Option<&dg_context>,
    queries: Option<&dg_queries>,
    of: u32,
    nodes: dg_array,
    counts: *mut T,
    length: u64,
) -> Result<()> {
    let queries = &required(queries, "queries")?.queries;
    let inputs = [nodes.extent("nodes")];
    // SAFETY: the caller's promise.
    unsafe {
        let counts = lent(&inputs, counts, length, "counts");
        queries.count_nodes(context_of(context), counted(of)?, nodes.indices("nodes")?, counts)
    }
}

/// # Safety
/// As for `count_nodes`.
unsafe fn count_pairs<T: Integer>(
    context: Option<&dg_context>,
    queries: Option<&dg_queries>,
    [sources, targets]: [dg_array; 2],
    counts: *mut T,
    length: u64,
) -> Result<()> {
    let queries = &required(queries, "queries")?.queries;
    let inputs = [sources.extent("sources"), targets.extent("targets")];
    // SAFETY: the caller's promise.
    unsafe {
        let counts = lent(&inputs, counts, length, "counts");
        queries.count_pairs(
            context_of(context),
            sources.indices("sources")?,
            targets.indices("targets")?,
            counts,
        )
    }
}

/// # Safety
/// As for `count_nodes`, with both buffers.
unsafe fn estimate<T: Float>(
    context: Option<&dg_context>,
    queries: &dg_queries,
    nodes: dg_array,
    buffers: EstimateBuffers<T>,
) -> Result<()> {
    let EstimateBuffers { quantity, values, errors, length } = buffers;
    let cells = (nodes.count as usize).saturating_mul(quantity.columns());
    let taken = [nodes.extent("nodes"), Extent::new(values, cells, buffers.name())];
    // SAFETY: the caller's promise.
    unsafe {
        let mut destination = lent(&taken[..1], values, length, buffers.name());
        if !errors.is_null() {
            destination = destination.with_errors(lent(&taken, errors, length, "errors"));
        }
        queries.queries.estimate(
            context_of(context),
            quantity,
            nodes.indices("nodes")?,
            destination,
        )
    }
}

/// The rows that dg_graph_count() gives these nodes. `of` is DG_COUNT_GRAPHLETS or DG_COUNT_ORBITS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_queries_count_nodes(
    context: Option<&dg_context>,
    queries: Option<&dg_queries>,
    of: u32,
    nodes: dg_array,
    counts: *mut u64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    // SAFETY: the header's contract.
    guard(error, || unsafe { count_nodes(context, queries, of, nodes, counts, length) })
}

/// As dg_queries_count_nodes(), in 128 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_queries_count_nodes_wide(
    context: Option<&dg_context>,
    queries: Option<&dg_queries>,
    of: u32,
    nodes: dg_array,
    counts: *mut dg_uint128,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    // SAFETY: the header's contract.
    guard(error, || unsafe {
        count_nodes(context, queries, of, nodes, counts.cast::<WideCount>(), length)
    })
}

/// A row of DG_COUNT_EDGE_ORBITS for each pair: those that its edge has, or would have if it alone were
/// added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_queries_count_pairs(
    context: Option<&dg_context>,
    queries: Option<&dg_queries>,
    sources: dg_array,
    targets: dg_array,
    counts: *mut u64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    // SAFETY: the header's contract.
    guard(error, || unsafe { count_pairs(context, queries, [sources, targets], counts, length) })
}

/// As dg_queries_count_pairs(), in 128 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_queries_count_pairs_wide(
    context: Option<&dg_context>,
    queries: Option<&dg_queries>,
    sources: dg_array,
    targets: dg_array,
    counts: *mut dg_uint128,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    // SAFETY: the header's contract.
    guard(error, || unsafe {
        count_pairs(context, queries, [sources, targets], counts.cast::<WideCount>(), length)
    })
}

/// The rows that dg_graph_estimate() gives these nodes under the handle's plan. By default that is the
/// sampler, with no exact order and 8,192 draws. `errors` may be NULL, and must be with a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_queries_estimate(
    context: Option<&dg_context>,
    queries: Option<&dg_queries>,
    nodes: dg_array,
    frequencies: *mut f32,
    errors: *mut f32,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    // SAFETY: the header's contract.
    guard(error, || unsafe {
        let buffers = EstimateBuffers {
            quantity: Quantity::Frequencies,
            values: frequencies,
            errors,
            length,
        };
        estimate(context, required(queries, "queries")?, nodes, buffers)
    })
}

/// As dg_queries_estimate(), but of dg_graph_estimate_counts(): the orbits, if the handle was made after
/// dg_options_set_orbits().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_queries_estimate_counts(
    context: Option<&dg_context>,
    queries: Option<&dg_queries>,
    nodes: dg_array,
    counts: *mut f64,
    errors: *mut f64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    // SAFETY: the header's contract.
    guard(error, || unsafe {
        let queries = required(queries, "queries")?;
        let buffers = EstimateBuffers { quantity: queries.counts, values: counts, errors, length };
        estimate(context, queries, nodes, buffers)
    })
}
