//! Graphs.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::path::Path;
use std::sync::Arc;

use super::array::{DG_TYPE_STRING, dg_array};
use super::context::{context_of, dg_context};
use super::message::in_c;
use super::options::{dg_options, options_of};
use super::pointers::{
    self, Extent, array, bad_argument, buffer, buffer_beside, c_string, required,
};
use super::status::{dg_error, dg_status, guard};
use crate::{Graph, Notice, NoticeKind, Result};

pub const DG_PROPERTY_NODES: u32 = 0;
/// Distinct edges, without loops.
pub const DG_PROPERTY_EDGES: u32 = 1;
pub const DG_PROPERTY_MAX_DEGREE: u32 = 2;
pub const DG_PROPERTY_DROPPED_LOOPS: u32 = 3;
pub const DG_PROPERTY_DROPPED_REPEATS: u32 = 4;
/// 1 if dg_graph_ids() can give the nodes' names, else 0.
pub const DG_PROPERTY_HAS_IDS: u32 = 5;
/// Nodes without an edge.
pub const DG_PROPERTY_ISOLATED_NODES: u32 = 6;
/// 1 if it keeps its directions, else 0.
pub const DG_PROPERTY_IS_DIRECTED: u32 = 7;
/// Its distinct arcs, if it does, else 0. A mutual pair is two arcs, and one edge.
pub const DG_PROPERTY_ARCS: u32 = 8;

/// An immutable, simple graph of up to 2^32 - 1 nodes, numbered from 0. Loops and repeated edges are dropped
/// as it is built, in O(m log m). It is undirected, unless it is asked to keep its directions.
pub struct dg_graph {
    pub(super) graph: Arc<Graph>,
    notes: CString,
    warnings: CString,
}

impl dg_graph {
    fn new(graph: Graph) -> Box<dg_graph> {
        let notes = c_string(on_reading(graph.notices()).join(", "));
        let warnings = warnings(graph.notices());
        Box::new(dg_graph { graph: Arc::new(graph), notes, warnings })
    }

    pub(super) fn exclusive(&mut self) -> Result<&mut Graph> {
        let in_use =
            || bad_argument("the graph is in use by a counter, an estimator or queries".into());
        Arc::get_mut(&mut self.graph).ok_or_else(in_use)
    }
}

/// The notes and warnings, apart from those on loops and repeats.
pub(super) fn on_reading(notices: &[Notice]) -> Vec<String> {
    let on_reading = notices.iter().filter(|notice| notice.kind() != NoticeKind::Simplified);
    on_reading.map(|notice| in_c(notice.message())).collect()
}

pub(super) fn warnings(notices: &[Notice]) -> CString {
    let warnings = notices.iter().filter(|notice| notice.is_warning());
    c_string(Vec::from_iter(warnings.map(|notice| in_c(notice.message()))).join("\n"))
}

/// Edge i joins `sources[i]` and `targets[i]`, which are below `node_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_from_edges(
    context: Option<&dg_context>,
    node_count: u64,
    sources: *const u32,
    targets: *const u32,
    edge_count: u64,
    graph: Option<&mut MaybeUninit<Box<dg_graph>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let sources = unsafe { array(sources, edge_count, "sources") }?;
        // SAFETY: the header's contract.
        let targets = unsafe { array(targets, edge_count, "targets") }?;
        let out = required(graph, "graph")?;
        out.write(dg_graph::new(Graph::from_edges(
            context_of(context),
            node_count as usize,
            sources,
            targets,
        )?));
        Ok(())
    })
}

/// Edge i joins the ids `sources[i]` and `targets[i]`, which may be any integers. The nodes are the
/// ids that occur, in ascending order; dg_graph_ids() gives them back. A loop adds an isolated node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_from_ids(
    context: Option<&dg_context>,
    sources: *const i64,
    targets: *const i64,
    edge_count: u64,
    graph: Option<&mut MaybeUninit<Box<dg_graph>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let sources = unsafe { array(sources, edge_count, "sources") }?;
        // SAFETY: the header's contract.
        let targets = unsafe { array(targets, edge_count, "targets") }?;
        let out = required(graph, "graph")?;
        out.write(dg_graph::new(Graph::from_ids(context_of(context), sources, targets)?));
        Ok(())
    })
}

/// The neighbours of node i are `neighbours[offsets[i]]` up to `neighbours[offsets[i + 1]]`, in any
/// order. `offsets` holds `node_count + 1` values, from 0 to `neighbour_count`. An edge may be listed
/// at one end or at both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_from_csr(
    context: Option<&dg_context>,
    node_count: u64,
    offsets: *const u64,
    neighbours: *const u32,
    neighbour_count: u64,
    graph: Option<&mut MaybeUninit<Box<dg_graph>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let offsets = unsafe { array(offsets, node_count.saturating_add(1), "offsets") }?;
        // SAFETY: the header's contract.
        let neighbours = unsafe { array(neighbours, neighbour_count, "neighbours") }?;
        let out = required(graph, "graph")?;
        out.write(dg_graph::new(Graph::from_csr(context_of(context), offsets, neighbours)?));
        Ok(())
    })
}

/// As dg_graph_from_edges(), for arrays of any type. Their ids, from `base` on, are the nodes' names. Each
/// edge may be given once, or in both directions.
///
/// With DG_TYPE_STRING, the nodes are the names that occur, in order of first appearance, and `node_count`
/// must be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_from_edge_arrays(
    context: Option<&dg_context>,
    node_count: u64,
    sources: dg_array,
    targets: dg_array,
    graph: Option<&mut MaybeUninit<Box<dg_graph>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let out = required(graph, "graph")?;
        let context = context_of(context);
        let built = if sources.value_type != DG_TYPE_STRING {
            // SAFETY: the header's contract.
            let ends = unsafe { [sources.indices("sources")?, targets.indices("targets")?] };
            Graph::from_edges(context, node_count as usize, ends[0], ends[1])
        } else if node_count == 0 {
            // SAFETY: the header's contract.
            let ends = unsafe { [sources.strings("sources")?, targets.strings("targets")?] };
            Graph::from_names(context, &ends[0], &ends[1])
        } else {
            Err(bad_argument(
                "the names say how many nodes there are, so `node_count` must be 0".into(),
            ))
        };
        out.write(dg_graph::new(built?));
        Ok(())
    })
}

/// As dg_graph_from_csr(), for arrays of any integers. There is one more offset than there are nodes.
/// The matrix may hold one triangle or both, by rows (CSR) or by columns (CSC).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_from_csr_arrays(
    context: Option<&dg_context>,
    offsets: dg_array,
    neighbours: dg_array,
    graph: Option<&mut MaybeUninit<Box<dg_graph>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let offsets = unsafe { offsets.indices("offsets") }?;
        // SAFETY: the header's contract.
        let neighbours = unsafe { neighbours.indices("neighbours") }?;
        let out = required(graph, "graph")?;
        out.write(dg_graph::new(Graph::from_csr(context_of(context), offsets, neighbours)?));
        Ok(())
    })
}

/// Reads a graph in any format of dg_options_set_format(), plain or compressed by gzip, bzip2, xz or
/// zstd; "-" is standard input. Nodes are in ascending order if all names are integers, else in order
/// of first appearance.
///
/// A .dgg file is checked and mapped, not copied. It may be replaced or removed while the graph lives,
/// but must not be changed in place. dg_context_set_untrusted() has it copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_read(
    context: Option<&dg_context>,
    path: *const c_char,
    options: Option<&dg_options>,
    graph: Option<&mut MaybeUninit<Box<dg_graph>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let path = unsafe { pointers::path(path, "path") }?;
        let out = required(graph, "graph")?;
        out.write(dg_graph::new(Graph::read(context_of(context), path, options_of(options))?));
        Ok(())
    })
}

/// As dg_graph_read(), from the `length` bytes of a file, unless it is a .dgg. `name` may be NULL, and is
/// never opened: it stands in messages, and its extension helps to tell the format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_from_bytes(
    context: Option<&dg_context>,
    bytes: *const u8,
    length: u64,
    name: *const c_char,
    options: Option<&dg_options>,
    graph: Option<&mut MaybeUninit<Box<dg_graph>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let bytes = unsafe { array(bytes, length, "bytes") }?;
        // SAFETY: the header's contract.
        let name = unsafe { pointers::path(name, "name") }.unwrap_or(Path::new("the bytes"));
        let out = required(graph, "graph")?;
        out.write(dg_graph::new(Graph::from_bytes(
            context_of(context),
            bytes,
            name,
            options_of(options),
        )?));
        Ok(())
    })
}

/// Takes each edge of a graph from arrays, as it was given, as an arc from its source to its target, for
/// calls with dg_options_set_directed(). In CSR, a node's list has its targets. This changes the graph, so
/// call it before you share it or make another handle from it.
#[unsafe(no_mangle)]
pub extern "C" fn dg_graph_keep_directions(
    context: Option<&dg_context>,
    graph: Option<&mut dg_graph>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || required(graph, "graph")?.exclusive()?.keep_directions(context_of(context)))
}

#[unsafe(no_mangle)]
pub extern "C" fn dg_graph_free(graph: Option<Box<dg_graph>>) {
    drop(graph);
}

/// `property` is one of DG_PROPERTY_*.
#[unsafe(no_mangle)]
pub extern "C" fn dg_graph_property(
    graph: Option<&dg_graph>,
    property: u32,
    value: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        let found = match property {
            DG_PROPERTY_NODES => graph.node_count(),
            DG_PROPERTY_EDGES => graph.edge_count(),
            DG_PROPERTY_MAX_DEGREE => graph.max_degree(),
            DG_PROPERTY_DROPPED_LOOPS => graph.dropped_loops(),
            DG_PROPERTY_DROPPED_REPEATS => graph.dropped_repeats(),
            DG_PROPERTY_HAS_IDS => graph.has_integer_names().into(),
            DG_PROPERTY_ISOLATED_NODES => graph.isolated_nodes(),
            DG_PROPERTY_IS_DIRECTED => graph.arc_count().is_some().into(),
            DG_PROPERTY_ARCS => graph.arc_count().unwrap_or(0),
            _ => return Err(bad_argument(format!("there is no property {property}"))),
        };
        required(value, "value")?.write(found as u64);
        Ok(())
    })
}

/// What the reader made of the file, such as a header that it found, in words for a person.
/// Any warnings are among it. Empty for a graph that was not read, and for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn dg_graph_notes(graph: Option<&dg_graph>) -> *const c_char {
    graph.map_or(c"", |graph| &graph.notes).as_ptr()
}

/// Why the file may have been read as another graph than was meant: a line for each warning, to show to
/// a person. Empty if there is none, and for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn dg_graph_warnings(graph: Option<&dg_graph>) -> *const c_char {
    graph.map_or(c"", |graph| &graph.warnings).as_ptr()
}

/// The nodes at the ends of each distinct edge, in the order and direction in which it was first
/// given: the rows of DG_COUNT_EDGE_ORBITS. `length` is that of each array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_edges(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    sources: *mut u32,
    targets: *mut u32,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        // SAFETY: the header's contract.
        let sources = unsafe { buffer(sources, length, graph.edge_count(), "sources") }?;
        let other = [Extent::of(sources, "sources")];
        // SAFETY: the header's contract.
        let targets = unsafe { buffer_beside(&other, targets, length, sources.len(), "targets") }?;
        split_edges(&graph.edges(context_of(context))?, sources, targets);
        Ok(())
    })
}

/// For a graph that keeps its directions: the tail and the head of each distinct arc. First comes one for each
/// edge, as in dg_graph_edges(), and then the second of each mutual pair. `length` is that of each array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_arcs(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    tails: *mut u32,
    heads: *mut u32,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        // SAFETY: the header's contract.
        let tails = unsafe { buffer(tails, length, graph.arc_count().unwrap_or(0), "tails") }?;
        let other = [Extent::of(tails, "tails")];
        // SAFETY: the header's contract.
        let heads = unsafe { buffer_beside(&other, heads, length, tails.len(), "heads") }?;
        split_edges(&graph.arcs(context_of(context))?, tails, heads);
        Ok(())
    })
}

pub(super) fn split_edges(
    edges: &[[u32; 2]],
    sources: &mut [MaybeUninit<u32>],
    targets: &mut [MaybeUninit<u32>],
) {
    for (row, &[source, target]) in edges.iter().enumerate() {
        sources[row].write(source);
        targets[row].write(target);
    }
}
