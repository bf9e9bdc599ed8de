//! Exact counts.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use super::collection::graph_arrays;
use super::context::{context_of, dg_context};
use super::estimate::go_on_if_zero;
use super::graph::dg_graph;
use super::options::{dg_options, options_of};
use super::pointers::{bad_argument, required};
use super::status::{dg_error, dg_status, guard};
use crate::{Counted, Destination, Integer, Result, count, count_batch};

/// A row for each node; 2, 8, 29 or 141 columns from G1 on, for order 3 to 6.
pub const DG_COUNT_GRAPHLETS: u32 = 0;
/// A row for each node; 4, 15, 73 or 480 columns, numbered as in ORCA, and at order 6 as in SCOPE.
pub const DG_COUNT_ORBITS: u32 = 1;
/// A row for each edge, as dg_graph_edges() lists them; 2, 12 or 68 columns, numbered as in ORCA.
pub const DG_COUNT_EDGE_ORBITS: u32 = 2;
/// One row, of each graphlet's copies in the whole graph. Its second column is the triangles.
pub const DG_COUNT_TOTALS: u32 = 3;
/// One row, of the triad census's 16 classes. It needs dg_options_set_directed().
pub const DG_COUNT_TRIADS: u32 = 4;

/// The number `high * 2^64 + low`.
#[repr(C)]
pub struct dg_uint128 {
    pub low: u64,
    pub high: u64,
}

/// The layout of `dg_uint128`, under the name that the Rust API has for it.
pub(super) type WideCount = [u64; 2];

/// Given `count` rows of counts, from row `first` on, which last until it returns. Returns 0 to go on,
/// or anything else to cancel the call. It runs only on the thread that made the call, and must not
/// throw or jump out.
pub type dg_counts_callback = Option<
    unsafe extern "C" fn(user_data: *mut c_void, first: u64, count: u64, counts: *const u64) -> i32,
>;

/// The same in 128 bits.
pub type dg_wide_counts_callback = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        first: u64,
        count: u64,
        counts: *const dg_uint128,
    ) -> i32,
>;

pub(super) fn counted(of: u32) -> Result<Counted> {
    match of {
        DG_COUNT_GRAPHLETS => Ok(Counted::Graphlets),
        DG_COUNT_ORBITS => Ok(Counted::Orbits),
        DG_COUNT_EDGE_ORBITS => Ok(Counted::EdgeOrbits),
        DG_COUNT_TOTALS => Ok(Counted::Totals),
        DG_COUNT_TRIADS => Ok(Counted::Triads),
        _ => Err(bad_argument(format!("`of` is {of}, which is none of DG_COUNT_*"))),
    }
}

/// `take` gets the first row, the number of rows and their cells, and answers as a C callback does.
fn stream<T: Integer>(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    of: u32,
    take: impl Fn(u64, u64, *const T) -> i32,
) -> Result<()> {
    let graph = &required(graph, "graph")?.graph;
    let options = dg_options::or_default(options);
    options.refuse_file()?;
    let of = counted(of)?;
    let columns = options.options.count_columns(of);
    let stream = Destination::stream(|first, cells: &[T]| {
        go_on_if_zero(take(first as u64, (cells.len() / columns) as u64, cells.as_ptr()))
    });
    count(context_of(context), graph, of, &options.options, stream).map(drop)
}

/// The columns in a table of `of`, which is one of DG_COUNT_*, at the options' order.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_count_columns(
    options: Option<&dg_options>,
    of: u32,
    columns: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let columns = required(columns, "columns")?;
        let of = counted(of)?;
        options_of(options).check_count(of)?;
        columns.write(options_of(options).count_columns(of) as u64);
        Ok(())
    })
}

/// Exact counts of `of`, which is one of DG_COUNT_*, in a graph of under 2^31 edges. The time grows
/// with the wedges and the 4-cliques, and at order 5 with the paths of three edges. For only some rows, in
/// a graph of any size, see dg_options_set_count_nodes() and dg_options_set_pairs().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_count(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    of: u32,
    counts: *mut u64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        let options = dg_options::or_default(options);
        // SAFETY: the header's contract.
        let counts = unsafe { options.destination(context_of(context), counts, length, "counts") }?;
        count(context_of(context), graph, counted(of)?, &options.options, counts).map(drop)
    })
}

/// As dg_graph_count(), in 128 bits, which hold every count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_count_wide(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    of: u32,
    counts: *mut dg_uint128,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        let options = dg_options::or_default(options);
        // SAFETY: the header's contract.
        let counts = unsafe {
            options.destination(context_of(context), counts.cast::<WideCount>(), length, "counts")
        }?;
        count(context_of(context), graph, counted(of)?, &options.options, counts).map(drop)
    })
}

/// As dg_graph_count(), but the table is never held whole: `callback` gets its rows in order, some
/// thousands at a time. `user_data` is only passed on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_count_stream(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    of: u32,
    callback: dg_counts_callback,
    user_data: *mut c_void,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let callback = required(callback, "callback")?;
        // SAFETY: the caller's own function, with its own data, on the thread of its call.
        let take = |first, rows, counts| unsafe { callback(user_data, first, rows, counts) };
        stream(context, graph, options, of, take)
    })
}

/// As dg_graph_count_stream(), in 128 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_count_stream_wide(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    of: u32,
    callback: dg_wide_counts_callback,
    user_data: *mut c_void,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let callback = required(callback, "callback")?;
        // SAFETY: the caller's own function, with its own data, on the thread of its call.
        let take = |first, rows, counts: *const WideCount| unsafe {
            callback(user_data, first, rows, counts.cast())
        };
        stream(context, graph, options, of, take)
    })
}

/// dg_graph_count() for many small graphs, which are spread over the threads. Graph g has
/// `node_counts[g]` nodes, numbered from 0, and the next `edge_counts[g]` of the `edge_count` edges.
/// Their tables follow each other in `counts`. For DG_COUNT_EDGE_ORBITS each given edge has a row,
/// so a loop or a repeated edge is DG_ERROR_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_batch_count(
    context: Option<&dg_context>,
    node_counts: *const u32,
    edge_counts: *const u32,
    graph_count: u64,
    sources: *const u32,
    targets: *const u32,
    edge_count: u64,
    options: Option<&dg_options>,
    of: u32,
    counts: *mut u64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let (graphs, inputs) = unsafe {
            graph_arrays(node_counts, edge_counts, graph_count, sources, targets, edge_count)
        }?;
        let options = dg_options::or_default(options);
        // SAFETY: the header's contract.
        let counts = unsafe {
            options.destination_beside(&inputs, context_of(context), counts, length, "counts")
        }?;
        count_batch(context_of(context), graphs, counted(of)?, &options.options, counts).map(drop)
    })
}

/// As dg_batch_count(), in 128 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_batch_count_wide(
    context: Option<&dg_context>,
    node_counts: *const u32,
    edge_counts: *const u32,
    graph_count: u64,
    sources: *const u32,
    targets: *const u32,
    edge_count: u64,
    options: Option<&dg_options>,
    of: u32,
    counts: *mut dg_uint128,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let (graphs, inputs) = unsafe {
            graph_arrays(node_counts, edge_counts, graph_count, sources, targets, edge_count)
        }?;
        let options = dg_options::or_default(options);
        // SAFETY: the header's contract.
        let counts = unsafe {
            options.destination_beside(
                &inputs,
                context_of(context),
                counts.cast::<WideCount>(),
                length,
                "counts",
            )
        }?;
        count_batch(context_of(context), graphs, counted(of)?, &options.options, counts).map(drop)
    })
}
