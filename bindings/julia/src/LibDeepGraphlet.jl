# Generated from include/deepgraphlet.h by `make raw-layers`. Do not edit.

"""
`deepgraphlet.h` in Julia: every constant, type and function under its C name, all exported.

`@ccall` roots the arrays that it is given. A function that can fail may take long, so it is called
by `@gc_safe_ccall`, which lets other threads collect garbage meanwhile.
"""
module LibDeepGraphlet

using ..DeepGraphlet: @gc_safe_ccall, library

const DG_VERSION_MAJOR = 0
const DG_VERSION_MINOR = 1
const DG_VERSION_PATCH = 0
const DG_TYPE_UINT32 = 0
const DG_TYPE_INT32 = 1
const DG_TYPE_UINT64 = 2
const DG_TYPE_INT64 = 3
const DG_TYPE_STRING = 4
const DG_NOTICE_ASSUMED = 0
const DG_NOTICE_DROPPED = 1
const DG_NOTICE_SIMPLIFIED = 2
const DG_NOTICE_UNUSED_OPTION = 3
const DG_NOTICE_NO_MODEL = 4
const DG_NOTICE_NO_CHECKPOINT = 5
const DG_NOTICE_RESUMED = 6
const DG_NOTICE_UNSEEN = 7
const DG_NOTICE_DOUBTFUL = 8
const DG_NOTICE_WRONG_EXTENSION = 9
const DG_NOTICE_FORECAST = 10
const DG_METHOD_AUTO = 0
const DG_METHOD_MODEL = 1
const DG_METHOD_SAMPLE = 2
const DG_METHOD_EXACT = 3
const DG_DEVICE_CPU = 0
const DG_DEVICE_CUDA = 1
const DG_PROPERTY_NODES = 0
const DG_PROPERTY_EDGES = 1
const DG_PROPERTY_MAX_DEGREE = 2
const DG_PROPERTY_DROPPED_LOOPS = 3
const DG_PROPERTY_DROPPED_REPEATS = 4
const DG_PROPERTY_HAS_IDS = 5
const DG_PROPERTY_ISOLATED_NODES = 6
const DG_PROPERTY_IS_DIRECTED = 7
const DG_PROPERTY_ARCS = 8
const DG_MOTIF_COUNT = 0
const DG_MOTIF_RANDOM_MEAN = 1
const DG_MOTIF_RANDOM_SD = 2
const DG_MOTIF_Z = 3
const DG_MOTIF_P = 4
const DG_MOTIF_PROFILE = 5
const DG_MOTIF_COUNT_ERROR = 6
const DG_MOTIF_VALUES = 7
const DG_GRAPHLETS = 29
const DG_NODE_ORBITS = 73
const DG_COUNT_GRAPHLETS = 0
const DG_COUNT_ORBITS = 1
const DG_COUNT_EDGE_ORBITS = 2
const DG_COUNT_TOTALS = 3
const DG_COUNT_TRIADS = 4
const DG_SIMILARITY_ORBITS = 0
const DG_SIMILARITY_FREQUENCIES = 1
const DG_SIMILARITY_ESTIMATED_ORBITS = 2
const DG_SIMILARITY_DIRECTED_ORBITS = 3
const DG_DISTANCE_GCD11 = 0
const DG_DISTANCE_GCD73 = 1
const DG_DISTANCE_GDDA = 2
const DG_DISTANCE_RGFD = 3
const DG_DISTANCE_DGCD13 = 4
const DG_DISTANCE_DGCD129 = 5
const DG_OF_NODES = 0
const DG_OF_EDGES = 1
const DG_OF_GRAPHS = 2
const DG_NO_ROW = 4294967295
const DG_PARTITIONER_SEARCH = 0
const DG_PARTITIONER_LOUVAIN = 1
const DG_PARTITIONER_LABEL_PROPAGATION = 2
const DG_PARTITIONER_BLOCK_MODEL = 3
const DG_PARTITIONER_LEARNED = 4
const DG_BITS_HEADER = 0
const DG_BITS_DICTIONARY = 1
const DG_BITS_BLOCKS = 2
const DG_BITS_CUTS = 3
const DG_BITS_LABELS = 4
const DG_BITS_TOTAL = 5
const DG_BITS_UNIFORM = 6
const DG_BITS_EDGE_LIST = 7
const DG_BITS_ERDOS_RENYI = 8
const DG_OK = 0
const DG_ERROR_ARGUMENT = 1
const DG_ERROR_BUFFER = 2
const DG_ERROR_IO = 3
const DG_ERROR_PARSE = 4
const DG_ERROR_LIMIT = 5
const DG_ERROR_MEMORY = 6
const DG_ERROR_OVERFLOW = 7
const DG_ERROR_MODEL = 8
const DG_ERROR_RUNTIME = 9
const DG_ERROR_DEVICE = 10
const DG_ERROR_CANCELLED = 11
const DG_ERROR_INTERNAL = 12

const dg_status = Int32

# Opaque: there are only pointers to these.
mutable struct dg_collection end
mutable struct dg_compressed end
mutable struct dg_context end
mutable struct dg_counter end
mutable struct dg_error end
mutable struct dg_estimator end
mutable struct dg_graph end
mutable struct dg_message end
mutable struct dg_model end
mutable struct dg_motifs end
mutable struct dg_options end
mutable struct dg_patterns end
mutable struct dg_queries end
mutable struct dg_report end
mutable struct dg_text end

struct dg_array
    values::Ptr{Cvoid}
    count::UInt64
    stride::UInt64
    value_type::UInt32
    base::UInt32
end

struct dg_uint128
    low::UInt64
    high::UInt64
end

const dg_progress_callback = Ptr{Cvoid}

# The C pointer to `callee`, a global function of (user_data, phase, done, total).
macro dg_progress_callback(callee)
    return esc(:(@cfunction($callee, Int32, (Ptr{Cvoid}, Cstring, UInt64, UInt64,))))
end

const dg_notice_callback = Ptr{Cvoid}

# The C pointer to `callee`, a global function of (user_data, kind, is_warning, message).
macro dg_notice_callback(callee)
    return esc(:(@cfunction($callee, Cvoid, (Ptr{Cvoid}, UInt32, UInt32, Ptr{dg_message},))))
end

const dg_rows_callback = Ptr{Cvoid}

# The C pointer to `callee`, a global function of (user_data, first, count, frequencies).
macro dg_rows_callback(callee)
    return esc(:(@cfunction($callee, Int32, (Ptr{Cvoid}, UInt64, UInt64, Ptr{Float32},))))
end

const dg_estimated_counts_callback = Ptr{Cvoid}

# The C pointer to `callee`, a global function of (user_data, first, count, counts).
macro dg_estimated_counts_callback(callee)
    return esc(:(@cfunction($callee, Int32, (Ptr{Cvoid}, UInt64, UInt64, Ptr{Float64},))))
end

const dg_counts_callback = Ptr{Cvoid}

# The C pointer to `callee`, a global function of (user_data, first, count, counts).
macro dg_counts_callback(callee)
    return esc(:(@cfunction($callee, Int32, (Ptr{Cvoid}, UInt64, UInt64, Ptr{UInt64},))))
end

const dg_wide_counts_callback = Ptr{Cvoid}

# The C pointer to `callee`, a global function of (user_data, first, count, counts).
macro dg_wide_counts_callback(callee)
    return esc(:(@cfunction($callee, Int32, (Ptr{Cvoid}, UInt64, UInt64, Ptr{dg_uint128},))))
end

function dg_directed_legend(of, column, name, arcs, triad, node, isoclass, sarajlic, error)
    return @gc_safe_ccall library.dg_directed_legend(
        of::UInt32,
        column::UInt64,
        name::Ptr{Cstring},
        arcs::Ptr{Cstring},
        triad::Ptr{Cstring},
        node::Ptr{Int32},
        isoclass::Ptr{Int32},
        sarajlic::Ptr{Int32},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_message_text(message)
    return @ccall library.dg_message_text(
        message::Ptr{dg_message},
    )::Cstring
end

function dg_message_file(message)
    return @ccall library.dg_message_file(
        message::Ptr{dg_message},
    )::Cstring
end

function dg_message_line(message)
    return @ccall library.dg_message_line(
        message::Ptr{dg_message},
    )::UInt64
end

function dg_message_part(message, index, option, value)
    return @ccall library.dg_message_part(
        message::Ptr{dg_message},
        index::UInt64,
        option::Ptr{Cstring},
        value::Ptr{Cstring},
    )::Cstring
end

function dg_version()
    return @ccall library.dg_version(
    )::Cstring
end

function dg_error_message(error)
    return @ccall library.dg_error_message(
        error::Ptr{dg_error},
    )::Cstring
end

function dg_error_status(error)
    return @ccall library.dg_error_status(
        error::Ptr{dg_error},
    )::dg_status
end

function dg_error_file(error)
    return @ccall library.dg_error_file(
        error::Ptr{dg_error},
    )::Cstring
end

function dg_error_line(error)
    return @ccall library.dg_error_line(
        error::Ptr{dg_error},
    )::UInt64
end

function dg_error_errno(error)
    return @ccall library.dg_error_errno(
        error::Ptr{dg_error},
    )::Int32
end

function dg_error_needed(error)
    return @ccall library.dg_error_needed(
        error::Ptr{dg_error},
    )::UInt64
end

function dg_error_allowed(error)
    return @ccall library.dg_error_allowed(
        error::Ptr{dg_error},
    )::UInt64
end

function dg_error_details(error)
    return @ccall library.dg_error_details(
        error::Ptr{dg_error},
    )::Ptr{dg_message}
end

function dg_error_free(error)
    return @ccall library.dg_error_free(
        error::Ptr{dg_error},
    )::Cvoid
end

function dg_context_new(context, error)
    return @gc_safe_ccall library.dg_context_new(
        context::Ptr{Ptr{dg_context}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_context_free(context)
    return @ccall library.dg_context_free(
        context::Ptr{dg_context},
    )::Cvoid
end

function dg_context_set_threads(context, threads, error)
    return @gc_safe_ccall library.dg_context_set_threads(
        context::Ptr{dg_context},
        threads::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_context_set_memory_budget(context, bytes, error)
    return @gc_safe_ccall library.dg_context_set_memory_budget(
        context::Ptr{dg_context},
        bytes::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_context_set_progress(context, callback, user_data, error)
    return @gc_safe_ccall library.dg_context_set_progress(
        context::Ptr{dg_context},
        callback::dg_progress_callback,
        user_data::Ptr{Cvoid},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_context_set_notices(context, callback, user_data, error)
    return @gc_safe_ccall library.dg_context_set_notices(
        context::Ptr{dg_context},
        callback::dg_notice_callback,
        user_data::Ptr{Cvoid},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_context_set_runtime_path(context, path, error)
    return @gc_safe_ccall library.dg_context_set_runtime_path(
        context::Ptr{dg_context},
        path::Cstring,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_context_set_untrusted(context, untrusted, error)
    return @gc_safe_ccall library.dg_context_set_untrusted(
        context::Ptr{dg_context},
        untrusted::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_context_set_cancelled(context, cancelled, error)
    return @gc_safe_ccall library.dg_context_set_cancelled(
        context::Ptr{dg_context},
        cancelled::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_new(options, error)
    return @gc_safe_ccall library.dg_options_new(
        options::Ptr{Ptr{dg_options}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_free(options)
    return @ccall library.dg_options_free(
        options::Ptr{dg_options},
    )::Cvoid
end

function dg_options_set_method(options, method, error)
    return @gc_safe_ccall library.dg_options_set_method(
        options::Ptr{dg_options},
        method::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_orbits(options, orbits, error)
    return @gc_safe_ccall library.dg_options_set_orbits(
        options::Ptr{dg_options},
        orbits::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_exact_up_to(options, order, error)
    return @gc_safe_ccall library.dg_options_set_exact_up_to(
        options::Ptr{dg_options},
        order::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_samples(options, samples, error)
    return @gc_safe_ccall library.dg_options_set_samples(
        options::Ptr{dg_options},
        samples::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_homomorphisms(options, homomorphisms, error)
    return @gc_safe_ccall library.dg_options_set_homomorphisms(
        options::Ptr{dg_options},
        homomorphisms::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_random_graphs(options, random_graphs, error)
    return @gc_safe_ccall library.dg_options_set_random_graphs(
        options::Ptr{dg_options},
        random_graphs::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_seed(options, seed, error)
    return @gc_safe_ccall library.dg_options_set_seed(
        options::Ptr{dg_options},
        seed::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_model(options, model, error)
    return @gc_safe_ccall library.dg_options_set_model(
        options::Ptr{dg_options},
        model::Ptr{dg_model},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_device(options, device, index, error)
    return @gc_safe_ccall library.dg_options_set_device(
        options::Ptr{dg_options},
        device::UInt32,
        index::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_nodes(options, nodes, count, error)
    return @gc_safe_ccall library.dg_options_set_nodes(
        options::Ptr{dg_options},
        nodes::Ptr{UInt32},
        count::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_audit(options, audit, error)
    return @gc_safe_ccall library.dg_options_set_audit(
        options::Ptr{dg_options},
        audit::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_explain(options, explain, error)
    return @gc_safe_ccall library.dg_options_set_explain(
        options::Ptr{dg_options},
        explain::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_order(options, order, error)
    return @gc_safe_ccall library.dg_options_set_order(
        options::Ptr{dg_options},
        order::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_induced(options, induced, error)
    return @gc_safe_ccall library.dg_options_set_induced(
        options::Ptr{dg_options},
        induced::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_count_nodes(options, nodes, error)
    return @gc_safe_ccall library.dg_options_set_count_nodes(
        options::Ptr{dg_options},
        nodes::dg_array,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_pairs(options, sources, targets, error)
    return @gc_safe_ccall library.dg_options_set_pairs(
        options::Ptr{dg_options},
        sources::dg_array,
        targets::dg_array,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_column_major(options, column_major, error)
    return @gc_safe_ccall library.dg_options_set_column_major(
        options::Ptr{dg_options},
        column_major::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_format(options, format, error)
    return @gc_safe_ccall library.dg_options_set_format(
        options::Ptr{dg_options},
        format::Cstring,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_columns(options, source, target, error)
    return @gc_safe_ccall library.dg_options_set_columns(
        options::Ptr{dg_options},
        source::Cstring,
        target::Cstring,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_two_mode(options, two_mode, error)
    return @gc_safe_ccall library.dg_options_set_two_mode(
        options::Ptr{dg_options},
        two_mode::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_directed(options, directed, error)
    return @gc_safe_ccall library.dg_options_set_directed(
        options::Ptr{dg_options},
        directed::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_output(options, path, errors_path, error)
    return @gc_safe_ccall library.dg_options_set_output(
        options::Ptr{dg_options},
        path::Cstring,
        errors_path::Cstring,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_text_string(text)
    return @ccall library.dg_text_string(
        text::Ptr{dg_text},
    )::Cstring
end

function dg_text_free(text)
    return @ccall library.dg_text_free(
        text::Ptr{dg_text},
    )::Cvoid
end

function dg_graph_from_edges(context, node_count, sources, targets, edge_count, graph, error)
    return @gc_safe_ccall library.dg_graph_from_edges(
        context::Ptr{dg_context},
        node_count::UInt64,
        sources::Ptr{UInt32},
        targets::Ptr{UInt32},
        edge_count::UInt64,
        graph::Ptr{Ptr{dg_graph}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_from_ids(context, sources, targets, edge_count, graph, error)
    return @gc_safe_ccall library.dg_graph_from_ids(
        context::Ptr{dg_context},
        sources::Ptr{Int64},
        targets::Ptr{Int64},
        edge_count::UInt64,
        graph::Ptr{Ptr{dg_graph}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_from_csr(context, node_count, offsets, neighbours, neighbour_count, graph, error)
    return @gc_safe_ccall library.dg_graph_from_csr(
        context::Ptr{dg_context},
        node_count::UInt64,
        offsets::Ptr{UInt64},
        neighbours::Ptr{UInt32},
        neighbour_count::UInt64,
        graph::Ptr{Ptr{dg_graph}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_from_edge_arrays(context, node_count, sources, targets, graph, error)
    return @gc_safe_ccall library.dg_graph_from_edge_arrays(
        context::Ptr{dg_context},
        node_count::UInt64,
        sources::dg_array,
        targets::dg_array,
        graph::Ptr{Ptr{dg_graph}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_from_csr_arrays(context, offsets, neighbours, graph, error)
    return @gc_safe_ccall library.dg_graph_from_csr_arrays(
        context::Ptr{dg_context},
        offsets::dg_array,
        neighbours::dg_array,
        graph::Ptr{Ptr{dg_graph}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_read(context, path, options, graph, error)
    return @gc_safe_ccall library.dg_graph_read(
        context::Ptr{dg_context},
        path::Cstring,
        options::Ptr{dg_options},
        graph::Ptr{Ptr{dg_graph}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_from_bytes(context, bytes, length, name, options, graph, error)
    return @gc_safe_ccall library.dg_graph_from_bytes(
        context::Ptr{dg_context},
        bytes::Ptr{UInt8},
        length::UInt64,
        name::Cstring,
        options::Ptr{dg_options},
        graph::Ptr{Ptr{dg_graph}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_keep_directions(context, graph, error)
    return @gc_safe_ccall library.dg_graph_keep_directions(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_free(graph)
    return @ccall library.dg_graph_free(
        graph::Ptr{dg_graph},
    )::Cvoid
end

function dg_graph_property(graph, property, value, error)
    return @gc_safe_ccall library.dg_graph_property(
        graph::Ptr{dg_graph},
        property::UInt32,
        value::Ptr{UInt64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_notes(graph)
    return @ccall library.dg_graph_notes(
        graph::Ptr{dg_graph},
    )::Cstring
end

function dg_graph_warnings(graph)
    return @ccall library.dg_graph_warnings(
        graph::Ptr{dg_graph},
    )::Cstring
end

function dg_graph_edges(context, graph, sources, targets, length, error)
    return @gc_safe_ccall library.dg_graph_edges(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        sources::Ptr{UInt32},
        targets::Ptr{UInt32},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_arcs(context, graph, tails, heads, length, error)
    return @gc_safe_ccall library.dg_graph_arcs(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        tails::Ptr{UInt32},
        heads::Ptr{UInt32},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_motifs(context, graph, options, found, error)
    return @gc_safe_ccall library.dg_graph_motifs(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        found::Ptr{Ptr{dg_motifs}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_motifs_free(motifs)
    return @ccall library.dg_motifs_free(
        motifs::Ptr{dg_motifs},
    )::Cvoid
end

function dg_motifs_size(motifs, rows, random_graphs, error)
    return @gc_safe_ccall library.dg_motifs_size(
        motifs::Ptr{dg_motifs},
        rows::Ptr{UInt64},
        random_graphs::Ptr{UInt32},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_motifs_row(motifs, row, pattern, name, values, length, error)
    return @gc_safe_ccall library.dg_motifs_row(
        motifs::Ptr{dg_motifs},
        row::UInt64,
        pattern::Ptr{Cstring},
        name::Ptr{Cstring},
        values::Ptr{Float64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_motifs_summary(motifs)
    return @ccall library.dg_motifs_summary(
        motifs::Ptr{dg_motifs},
    )::Cstring
end

function dg_graph_ids(graph, ids, length, error)
    return @gc_safe_ccall library.dg_graph_ids(
        graph::Ptr{dg_graph},
        ids::Ptr{Int64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_name(graph, node, name, length, needed, error)
    return @gc_safe_ccall library.dg_graph_name(
        graph::Ptr{dg_graph},
        node::UInt32,
        name::Ptr{UInt8},
        length::UInt64,
        needed::Ptr{UInt64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_find(graph, name, node, error)
    return @gc_safe_ccall library.dg_graph_find(
        graph::Ptr{dg_graph},
        name::Cstring,
        node::Ptr{UInt32},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_set_names(graph, names, error)
    return @gc_safe_ccall library.dg_graph_set_names(
        graph::Ptr{dg_graph},
        names::dg_array,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_names(graph, names, length, needed, error)
    return @gc_safe_ccall library.dg_graph_names(
        graph::Ptr{dg_graph},
        names::Ptr{UInt8},
        length::UInt64,
        needed::Ptr{UInt64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_find_all(graph, names, nodes, length, error)
    return @gc_safe_ccall library.dg_graph_find_all(
        graph::Ptr{dg_graph},
        names::dg_array,
        nodes::Ptr{UInt32},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_model_load(context, path, model, error)
    return @gc_safe_ccall library.dg_model_load(
        context::Ptr{dg_context},
        path::Cstring,
        model::Ptr{Ptr{dg_model}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_model_free(model)
    return @ccall library.dg_model_free(
        model::Ptr{dg_model},
    )::Cvoid
end

function dg_model_description(model)
    return @ccall library.dg_model_description(
        model::Ptr{dg_model},
    )::Cstring
end

function dg_runtime_load(context, path, version, error)
    return @gc_safe_ccall library.dg_runtime_load(
        context::Ptr{dg_context},
        path::Ptr{Cstring},
        version::Ptr{Cstring},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_report_free(report)
    return @ccall library.dg_report_free(
        report::Ptr{dg_report},
    )::Cvoid
end

function dg_report_plan(report, method, exact_up_to, samples, error)
    return @gc_safe_ccall library.dg_report_plan(
        report::Ptr{dg_report},
        method::Ptr{UInt32},
        exact_up_to::Ptr{UInt32},
        samples::Ptr{UInt32},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_report_audit(report, divergence, low, high, error)
    return @gc_safe_ccall library.dg_report_audit(
        report::Ptr{dg_report},
        divergence::Ptr{Float64},
        low::Ptr{Float64},
        high::Ptr{Float64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_report_miss_rate(report, miss_rate, low, high, error)
    return @gc_safe_ccall library.dg_report_miss_rate(
        report::Ptr{dg_report},
        miss_rate::Ptr{Float64},
        low::Ptr{Float64},
        high::Ptr{Float64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_report_log_error(report, log_error, low, high, error)
    return @gc_safe_ccall library.dg_report_log_error(
        report::Ptr{dg_report},
        log_error::Ptr{Float64},
        low::Ptr{Float64},
        high::Ptr{Float64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_report_judged(report, shares, length, error)
    return @gc_safe_ccall library.dg_report_judged(
        report::Ptr{dg_report},
        shares::Ptr{Float64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_report_summary(report)
    return @ccall library.dg_report_summary(
        report::Ptr{dg_report},
    )::Cstring
end

function dg_report_reason(report)
    return @ccall library.dg_report_reason(
        report::Ptr{dg_report},
    )::Cstring
end

function dg_report_forecast(report, memory, memory_per_thread, cpu_seconds, error)
    return @gc_safe_ccall library.dg_report_forecast(
        report::Ptr{dg_report},
        memory::Ptr{UInt64},
        memory_per_thread::Ptr{UInt64},
        cpu_seconds::Ptr{Float64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_estimate(context, graph, options, frequencies, errors, length, report, error)
    return @gc_safe_ccall library.dg_graph_estimate(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        frequencies::Ptr{Float32},
        errors::Ptr{Float32},
        length::UInt64,
        report::Ptr{Ptr{dg_report}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_estimate_counts(context, graph, options, counts, errors, length, report, error)
    return @gc_safe_ccall library.dg_graph_estimate_counts(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        counts::Ptr{Float64},
        errors::Ptr{Float64},
        length::UInt64,
        report::Ptr{Ptr{dg_report}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_estimate_stream(context, graph, options, callback, user_data, report, error)
    return @gc_safe_ccall library.dg_graph_estimate_stream(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        callback::dg_rows_callback,
        user_data::Ptr{Cvoid},
        report::Ptr{Ptr{dg_report}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_estimate_counts_stream(context, graph, options, callback, user_data, report, error)
    return @gc_safe_ccall library.dg_graph_estimate_counts_stream(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        callback::dg_estimated_counts_callback,
        user_data::Ptr{Cvoid},
        report::Ptr{Ptr{dg_report}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_tuples(context, graph, options, features, length, error)
    return @gc_safe_ccall library.dg_graph_tuples(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        features::Ptr{Float32},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_score(estimate, truth, rows, by_order, length, error)
    return @gc_safe_ccall library.dg_score(
        estimate::Ptr{Float64},
        truth::Ptr{Float64},
        rows::UInt64,
        by_order::Ptr{Float64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_score_counts(estimate, truth, length, miss_rate, log_error, error)
    return @gc_safe_ccall library.dg_score_counts(
        estimate::Ptr{Float64},
        truth::Ptr{Float64},
        length::UInt64,
        miss_rate::Ptr{Float64},
        log_error::Ptr{Float64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_count_columns(options, of, columns, error)
    return @gc_safe_ccall library.dg_options_count_columns(
        options::Ptr{dg_options},
        of::UInt32,
        columns::Ptr{UInt64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_count(context, graph, options, of, counts, length, error)
    return @gc_safe_ccall library.dg_graph_count(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        of::UInt32,
        counts::Ptr{UInt64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_count_wide(context, graph, options, of, counts, length, error)
    return @gc_safe_ccall library.dg_graph_count_wide(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        of::UInt32,
        counts::Ptr{dg_uint128},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_count_stream(context, graph, options, of, callback, user_data, error)
    return @gc_safe_ccall library.dg_graph_count_stream(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        of::UInt32,
        callback::dg_counts_callback,
        user_data::Ptr{Cvoid},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_count_stream_wide(context, graph, options, of, callback, user_data, error)
    return @gc_safe_ccall library.dg_graph_count_stream_wide(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        of::UInt32,
        callback::dg_wide_counts_callback,
        user_data::Ptr{Cvoid},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_batch_count(context, node_counts, edge_counts, graph_count, sources, targets, edge_count, options, of, counts, length, error)
    return @gc_safe_ccall library.dg_batch_count(
        context::Ptr{dg_context},
        node_counts::Ptr{UInt32},
        edge_counts::Ptr{UInt32},
        graph_count::UInt64,
        sources::Ptr{UInt32},
        targets::Ptr{UInt32},
        edge_count::UInt64,
        options::Ptr{dg_options},
        of::UInt32,
        counts::Ptr{UInt64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_batch_count_wide(context, node_counts, edge_counts, graph_count, sources, targets, edge_count, options, of, counts, length, error)
    return @gc_safe_ccall library.dg_batch_count_wide(
        context::Ptr{dg_context},
        node_counts::Ptr{UInt32},
        edge_counts::Ptr{UInt32},
        graph_count::UInt64,
        sources::Ptr{UInt32},
        targets::Ptr{UInt32},
        edge_count::UInt64,
        options::Ptr{dg_options},
        of::UInt32,
        counts::Ptr{dg_uint128},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_counter_new(context, graph, options, of, counter, error)
    return @gc_safe_ccall library.dg_counter_new(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        of::UInt32,
        counter::Ptr{Ptr{dg_counter}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_counter_free(counter)
    return @ccall library.dg_counter_free(
        counter::Ptr{dg_counter},
    )::Cvoid
end

function dg_counter_shape(counter, rows, columns, error)
    return @gc_safe_ccall library.dg_counter_shape(
        counter::Ptr{dg_counter},
        rows::Ptr{UInt64},
        columns::Ptr{UInt64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_counter_rows(context, counter, first, count, counts, length, error)
    return @gc_safe_ccall library.dg_counter_rows(
        context::Ptr{dg_context},
        counter::Ptr{dg_counter},
        first::UInt64,
        count::UInt64,
        counts::Ptr{UInt64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_counter_rows_wide(context, counter, first, count, counts, length, error)
    return @gc_safe_ccall library.dg_counter_rows_wide(
        context::Ptr{dg_context},
        counter::Ptr{dg_counter},
        first::UInt64,
        count::UInt64,
        counts::Ptr{dg_uint128},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_queries_new(context, graph, options, queries, report, error)
    return @gc_safe_ccall library.dg_queries_new(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        queries::Ptr{Ptr{dg_queries}},
        report::Ptr{Ptr{dg_report}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_queries_free(queries)
    return @ccall library.dg_queries_free(
        queries::Ptr{dg_queries},
    )::Cvoid
end

function dg_queries_count_nodes(context, queries, of, nodes, counts, length, error)
    return @gc_safe_ccall library.dg_queries_count_nodes(
        context::Ptr{dg_context},
        queries::Ptr{dg_queries},
        of::UInt32,
        nodes::dg_array,
        counts::Ptr{UInt64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_queries_count_nodes_wide(context, queries, of, nodes, counts, length, error)
    return @gc_safe_ccall library.dg_queries_count_nodes_wide(
        context::Ptr{dg_context},
        queries::Ptr{dg_queries},
        of::UInt32,
        nodes::dg_array,
        counts::Ptr{dg_uint128},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_queries_count_pairs(context, queries, sources, targets, counts, length, error)
    return @gc_safe_ccall library.dg_queries_count_pairs(
        context::Ptr{dg_context},
        queries::Ptr{dg_queries},
        sources::dg_array,
        targets::dg_array,
        counts::Ptr{UInt64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_queries_count_pairs_wide(context, queries, sources, targets, counts, length, error)
    return @gc_safe_ccall library.dg_queries_count_pairs_wide(
        context::Ptr{dg_context},
        queries::Ptr{dg_queries},
        sources::dg_array,
        targets::dg_array,
        counts::Ptr{dg_uint128},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_queries_estimate(context, queries, nodes, frequencies, errors, length, error)
    return @gc_safe_ccall library.dg_queries_estimate(
        context::Ptr{dg_context},
        queries::Ptr{dg_queries},
        nodes::dg_array,
        frequencies::Ptr{Float32},
        errors::Ptr{Float32},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_queries_estimate_counts(context, queries, nodes, counts, errors, length, error)
    return @gc_safe_ccall library.dg_queries_estimate_counts(
        context::Ptr{dg_context},
        queries::Ptr{dg_queries},
        nodes::dg_array,
        counts::Ptr{Float64},
        errors::Ptr{Float64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_write(context, graph, path, error)
    return @gc_safe_ccall library.dg_graph_write(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        path::Cstring,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_file_convert(context, input, options, output, error)
    return @gc_safe_ccall library.dg_file_convert(
        context::Ptr{dg_context},
        input::Cstring,
        options::Ptr{dg_options},
        output::Cstring,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_file_generate_rmat(context, scale, edge_count, options, output, error)
    return @gc_safe_ccall library.dg_file_generate_rmat(
        context::Ptr{dg_context},
        scale::UInt32,
        edge_count::UInt64,
        options::Ptr{dg_options},
        output::Cstring,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_estimator_new(context, graph, options, estimator, error)
    return @gc_safe_ccall library.dg_estimator_new(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        options::Ptr{dg_options},
        estimator::Ptr{Ptr{dg_estimator}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_estimator_free(estimator)
    return @ccall library.dg_estimator_free(
        estimator::Ptr{dg_estimator},
    )::Cvoid
end

function dg_estimator_split(estimator, parts, bounds, length, error)
    return @gc_safe_ccall library.dg_estimator_split(
        estimator::Ptr{dg_estimator},
        parts::UInt32,
        bounds::Ptr{UInt64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_estimator_survey(context, estimator, start, end_, part, length, error)
    return @gc_safe_ccall library.dg_estimator_survey(
        context::Ptr{dg_context},
        estimator::Ptr{dg_estimator},
        start::UInt64,
        end_::UInt64,
        part::Ptr{UInt8},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_estimator_frequencies(context, estimator, states, states_length, first, count, frequencies, errors, length, error)
    return @gc_safe_ccall library.dg_estimator_frequencies(
        context::Ptr{dg_context},
        estimator::Ptr{dg_estimator},
        states::Ptr{UInt8},
        states_length::UInt64,
        first::UInt64,
        count::UInt64,
        frequencies::Ptr{Float32},
        errors::Ptr{Float32},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_estimator_counts(context, estimator, states, states_length, first, count, counts, errors, length, error)
    return @gc_safe_ccall library.dg_estimator_counts(
        context::Ptr{dg_context},
        estimator::Ptr{dg_estimator},
        states::Ptr{UInt8},
        states_length::UInt64,
        first::UInt64,
        count::UInt64,
        counts::Ptr{Float64},
        errors::Ptr{Float64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_estimator_report(context, estimator, states, states_length, report, error)
    return @gc_safe_ccall library.dg_estimator_report(
        context::Ptr{dg_context},
        estimator::Ptr{dg_estimator},
        states::Ptr{UInt8},
        states_length::UInt64,
        report::Ptr{Ptr{dg_report}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_similar(context, graph, nodes, node_count, other, options, top, matches, similarities, length, measure, error)
    return @gc_safe_ccall library.dg_graph_similar(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        nodes::Ptr{UInt32},
        node_count::UInt64,
        other::Ptr{dg_graph},
        options::Ptr{dg_options},
        top::UInt32,
        matches::Ptr{UInt32},
        similarities::Ptr{Float64},
        length::UInt64,
        measure::Ptr{UInt32},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graphs_compare(context, graphs, graph_count, measure, distances, length, error)
    return @gc_safe_ccall library.dg_graphs_compare(
        context::Ptr{dg_context},
        graphs::Ptr{Ptr{dg_graph}},
        graph_count::UInt64,
        measure::UInt32,
        distances::Ptr{Float64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graphs_compare_estimates(context, graphs, graph_count, measure, options, distances, length, report, error)
    return @gc_safe_ccall library.dg_graphs_compare_estimates(
        context::Ptr{dg_context},
        graphs::Ptr{Ptr{dg_graph}},
        graph_count::UInt64,
        measure::UInt32,
        options::Ptr{dg_options},
        distances::Ptr{Float64},
        length::UInt64,
        report::Ptr{Ptr{dg_report}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_html_report(context, graph, title, options, page, report, error)
    return @gc_safe_ccall library.dg_graph_html_report(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        title::Cstring,
        options::Ptr{dg_options},
        page::Ptr{Ptr{dg_text}},
        report::Ptr{Ptr{dg_report}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_from_edges(context, node_counts, edge_counts, graph_count, sources, targets, edge_count, collection, error)
    return @gc_safe_ccall library.dg_collection_from_edges(
        context::Ptr{dg_context},
        node_counts::Ptr{UInt32},
        edge_counts::Ptr{UInt32},
        graph_count::UInt64,
        sources::Ptr{UInt32},
        targets::Ptr{UInt32},
        edge_count::UInt64,
        collection::Ptr{Ptr{dg_collection}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_read(context, path, options, collection, error)
    return @gc_safe_ccall library.dg_collection_read(
        context::Ptr{dg_context},
        path::Cstring,
        options::Ptr{dg_options},
        collection::Ptr{Ptr{dg_collection}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_write(context, collection, path, error)
    return @gc_safe_ccall library.dg_collection_write(
        context::Ptr{dg_context},
        collection::Ptr{dg_collection},
        path::Cstring,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_free(collection)
    return @ccall library.dg_collection_free(
        collection::Ptr{dg_collection},
    )::Cvoid
end

function dg_collection_notes(collection)
    return @ccall library.dg_collection_notes(
        collection::Ptr{dg_collection},
    )::Cstring
end

function dg_collection_warnings(collection)
    return @ccall library.dg_collection_warnings(
        collection::Ptr{dg_collection},
    )::Cstring
end

function dg_collection_shape(collection, of, rows, label_columns, attribute_columns, error)
    return @gc_safe_ccall library.dg_collection_shape(
        collection::Ptr{dg_collection},
        of::UInt32,
        rows::Ptr{UInt64},
        label_columns::Ptr{UInt64},
        attribute_columns::Ptr{UInt64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_sizes(collection, node_counts, edge_counts, length, error)
    return @gc_safe_ccall library.dg_collection_sizes(
        collection::Ptr{dg_collection},
        node_counts::Ptr{UInt32},
        edge_counts::Ptr{UInt32},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_edges(collection, sources, targets, length, error)
    return @gc_safe_ccall library.dg_collection_edges(
        collection::Ptr{dg_collection},
        sources::Ptr{UInt32},
        targets::Ptr{UInt32},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_edge_rows(collection, rows, length, needed, error)
    return @gc_safe_ccall library.dg_collection_edge_rows(
        collection::Ptr{dg_collection},
        rows::Ptr{UInt32},
        length::UInt64,
        needed::Ptr{UInt64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_set_labels(collection, of, labels, columns, count, error)
    return @gc_safe_ccall library.dg_collection_set_labels(
        collection::Ptr{dg_collection},
        of::UInt32,
        labels::Ptr{Int64},
        columns::UInt32,
        count::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_set_attributes(collection, of, attributes, columns, count, error)
    return @gc_safe_ccall library.dg_collection_set_attributes(
        collection::Ptr{dg_collection},
        of::UInt32,
        attributes::Ptr{Float64},
        columns::UInt32,
        count::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_labels(collection, of, labels, length, error)
    return @gc_safe_ccall library.dg_collection_labels(
        collection::Ptr{dg_collection},
        of::UInt32,
        labels::Ptr{Int64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_attributes(collection, of, attributes, length, error)
    return @gc_safe_ccall library.dg_collection_attributes(
        collection::Ptr{dg_collection},
        of::UInt32,
        attributes::Ptr{Float64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_patterns_new(context, list, patterns, error)
    return @gc_safe_ccall library.dg_patterns_new(
        context::Ptr{dg_context},
        list::Cstring,
        patterns::Ptr{Ptr{dg_patterns}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_patterns_from_collection(context, collection, patterns, error)
    return @gc_safe_ccall library.dg_patterns_from_collection(
        context::Ptr{dg_context},
        collection::Ptr{dg_collection},
        patterns::Ptr{Ptr{dg_patterns}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_patterns_free(patterns)
    return @ccall library.dg_patterns_free(
        patterns::Ptr{dg_patterns},
    )::Cvoid
end

function dg_patterns_columns(patterns, of, columns, error)
    return @gc_safe_ccall library.dg_patterns_columns(
        patterns::Ptr{dg_patterns},
        of::UInt32,
        columns::Ptr{UInt64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_patterns_column(patterns, of, column, name, description, error)
    return @gc_safe_ccall library.dg_patterns_column(
        patterns::Ptr{dg_patterns},
        of::UInt32,
        column::UInt64,
        name::Ptr{Cstring},
        description::Ptr{Cstring},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_substructures(context, collection, patterns, options, of, counts, length, error)
    return @gc_safe_ccall library.dg_collection_substructures(
        context::Ptr{dg_context},
        collection::Ptr{dg_collection},
        patterns::Ptr{dg_patterns},
        options::Ptr{dg_options},
        of::UInt32,
        counts::Ptr{UInt64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_substructures_wide(context, collection, patterns, options, of, counts, length, error)
    return @gc_safe_ccall library.dg_collection_substructures_wide(
        context::Ptr{dg_context},
        collection::Ptr{dg_collection},
        patterns::Ptr{dg_patterns},
        options::Ptr{dg_options},
        of::UInt32,
        counts::Ptr{dg_uint128},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_substructures(context, graph, patterns, options, of, counts, length, error)
    return @gc_safe_ccall library.dg_graph_substructures(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        patterns::Ptr{dg_patterns},
        options::Ptr{dg_options},
        of::UInt32,
        counts::Ptr{UInt64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_graph_substructures_wide(context, graph, patterns, options, of, counts, length, error)
    return @gc_safe_ccall library.dg_graph_substructures_wide(
        context::Ptr{dg_context},
        graph::Ptr{dg_graph},
        patterns::Ptr{dg_patterns},
        options::Ptr{dg_options},
        of::UInt32,
        counts::Ptr{dg_uint128},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_model_outputs(model, columns, classes, error)
    return @gc_safe_ccall library.dg_model_outputs(
        model::Ptr{dg_model},
        columns::Ptr{UInt64},
        classes::Ptr{UInt64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_model_classes(model, labels, length, error)
    return @gc_safe_ccall library.dg_model_classes(
        model::Ptr{dg_model},
        labels::Ptr{Int64},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_predict(context, collection, model, options, predictions, length, error)
    return @gc_safe_ccall library.dg_collection_predict(
        context::Ptr{dg_context},
        collection::Ptr{dg_collection},
        model::Ptr{dg_model},
        options::Ptr{dg_options},
        predictions::Ptr{Float32},
        length::UInt64,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_partitioner(options, partitioner, error)
    return @gc_safe_ccall library.dg_options_set_partitioner(
        options::Ptr{dg_options},
        partitioner::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_options_set_structure_only(options, structure_only, error)
    return @gc_safe_ccall library.dg_options_set_structure_only(
        options::Ptr{dg_options},
        structure_only::UInt32,
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_compress(context, collection, options, compressed, error)
    return @gc_safe_ccall library.dg_collection_compress(
        context::Ptr{dg_context},
        collection::Ptr{dg_collection},
        options::Ptr{dg_options},
        compressed::Ptr{Ptr{dg_compressed}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_compressed_free(compressed)
    return @ccall library.dg_compressed_free(
        compressed::Ptr{dg_compressed},
    )::Cvoid
end

function dg_compressed_bytes(compressed, bytes, length, needed, error)
    return @gc_safe_ccall library.dg_compressed_bytes(
        compressed::Ptr{dg_compressed},
        bytes::Ptr{UInt8},
        length::UInt64,
        needed::Ptr{UInt64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_compressed_bits(compressed, part, bits, error)
    return @gc_safe_ccall library.dg_compressed_bits(
        compressed::Ptr{dg_compressed},
        part::UInt32,
        bits::Ptr{Float64},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_compressed_dictionary(context, compressed, atoms, error)
    return @gc_safe_ccall library.dg_compressed_dictionary(
        context::Ptr{dg_context},
        compressed::Ptr{dg_compressed},
        atoms::Ptr{Ptr{dg_collection}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_compressed_picture(compressed, picture, error)
    return @gc_safe_ccall library.dg_compressed_picture(
        compressed::Ptr{dg_compressed},
        picture::Ptr{Ptr{dg_text}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

function dg_collection_decompress(context, bytes, length, collection, error)
    return @gc_safe_ccall library.dg_collection_decompress(
        context::Ptr{dg_context},
        bytes::Ptr{UInt8},
        length::UInt64,
        collection::Ptr{Ptr{dg_collection}},
        error::Ptr{Ptr{dg_error}},
    )::dg_status
end

export DG_VERSION_MAJOR
export DG_VERSION_MINOR
export DG_VERSION_PATCH
export DG_TYPE_UINT32
export DG_TYPE_INT32
export DG_TYPE_UINT64
export DG_TYPE_INT64
export DG_TYPE_STRING
export DG_NOTICE_ASSUMED
export DG_NOTICE_DROPPED
export DG_NOTICE_SIMPLIFIED
export DG_NOTICE_UNUSED_OPTION
export DG_NOTICE_NO_MODEL
export DG_NOTICE_NO_CHECKPOINT
export DG_NOTICE_RESUMED
export DG_NOTICE_UNSEEN
export DG_NOTICE_DOUBTFUL
export DG_NOTICE_WRONG_EXTENSION
export DG_NOTICE_FORECAST
export DG_METHOD_AUTO
export DG_METHOD_MODEL
export DG_METHOD_SAMPLE
export DG_METHOD_EXACT
export DG_DEVICE_CPU
export DG_DEVICE_CUDA
export DG_PROPERTY_NODES
export DG_PROPERTY_EDGES
export DG_PROPERTY_MAX_DEGREE
export DG_PROPERTY_DROPPED_LOOPS
export DG_PROPERTY_DROPPED_REPEATS
export DG_PROPERTY_HAS_IDS
export DG_PROPERTY_ISOLATED_NODES
export DG_PROPERTY_IS_DIRECTED
export DG_PROPERTY_ARCS
export DG_MOTIF_COUNT
export DG_MOTIF_RANDOM_MEAN
export DG_MOTIF_RANDOM_SD
export DG_MOTIF_Z
export DG_MOTIF_P
export DG_MOTIF_PROFILE
export DG_MOTIF_COUNT_ERROR
export DG_MOTIF_VALUES
export DG_GRAPHLETS
export DG_NODE_ORBITS
export DG_COUNT_GRAPHLETS
export DG_COUNT_ORBITS
export DG_COUNT_EDGE_ORBITS
export DG_COUNT_TOTALS
export DG_COUNT_TRIADS
export DG_SIMILARITY_ORBITS
export DG_SIMILARITY_FREQUENCIES
export DG_SIMILARITY_ESTIMATED_ORBITS
export DG_SIMILARITY_DIRECTED_ORBITS
export DG_DISTANCE_GCD11
export DG_DISTANCE_GCD73
export DG_DISTANCE_GDDA
export DG_DISTANCE_RGFD
export DG_DISTANCE_DGCD13
export DG_DISTANCE_DGCD129
export DG_OF_NODES
export DG_OF_EDGES
export DG_OF_GRAPHS
export DG_NO_ROW
export DG_PARTITIONER_SEARCH
export DG_PARTITIONER_LOUVAIN
export DG_PARTITIONER_LABEL_PROPAGATION
export DG_PARTITIONER_BLOCK_MODEL
export DG_PARTITIONER_LEARNED
export DG_BITS_HEADER
export DG_BITS_DICTIONARY
export DG_BITS_BLOCKS
export DG_BITS_CUTS
export DG_BITS_LABELS
export DG_BITS_TOTAL
export DG_BITS_UNIFORM
export DG_BITS_EDGE_LIST
export DG_BITS_ERDOS_RENYI
export DG_OK
export DG_ERROR_ARGUMENT
export DG_ERROR_BUFFER
export DG_ERROR_IO
export DG_ERROR_PARSE
export DG_ERROR_LIMIT
export DG_ERROR_MEMORY
export DG_ERROR_OVERFLOW
export DG_ERROR_MODEL
export DG_ERROR_RUNTIME
export DG_ERROR_DEVICE
export DG_ERROR_CANCELLED
export DG_ERROR_INTERNAL
export dg_status
export dg_collection
export dg_compressed
export dg_context
export dg_counter
export dg_error
export dg_estimator
export dg_graph
export dg_message
export dg_model
export dg_motifs
export dg_options
export dg_patterns
export dg_queries
export dg_report
export dg_text
export dg_array
export dg_uint128
export dg_progress_callback
export dg_notice_callback
export dg_rows_callback
export dg_estimated_counts_callback
export dg_counts_callback
export dg_wide_counts_callback
export @dg_progress_callback
export @dg_notice_callback
export @dg_rows_callback
export @dg_estimated_counts_callback
export @dg_counts_callback
export @dg_wide_counts_callback
export dg_directed_legend
export dg_message_text
export dg_message_file
export dg_message_line
export dg_message_part
export dg_version
export dg_error_message
export dg_error_status
export dg_error_file
export dg_error_line
export dg_error_errno
export dg_error_needed
export dg_error_allowed
export dg_error_details
export dg_error_free
export dg_context_new
export dg_context_free
export dg_context_set_threads
export dg_context_set_memory_budget
export dg_context_set_progress
export dg_context_set_notices
export dg_context_set_runtime_path
export dg_context_set_untrusted
export dg_context_set_cancelled
export dg_options_new
export dg_options_free
export dg_options_set_method
export dg_options_set_orbits
export dg_options_set_exact_up_to
export dg_options_set_samples
export dg_options_set_homomorphisms
export dg_options_set_random_graphs
export dg_options_set_seed
export dg_options_set_model
export dg_options_set_device
export dg_options_set_nodes
export dg_options_set_audit
export dg_options_set_explain
export dg_options_set_order
export dg_options_set_induced
export dg_options_set_count_nodes
export dg_options_set_pairs
export dg_options_set_column_major
export dg_options_set_format
export dg_options_set_columns
export dg_options_set_two_mode
export dg_options_set_directed
export dg_options_set_output
export dg_text_string
export dg_text_free
export dg_graph_from_edges
export dg_graph_from_ids
export dg_graph_from_csr
export dg_graph_from_edge_arrays
export dg_graph_from_csr_arrays
export dg_graph_read
export dg_graph_from_bytes
export dg_graph_keep_directions
export dg_graph_free
export dg_graph_property
export dg_graph_notes
export dg_graph_warnings
export dg_graph_edges
export dg_graph_arcs
export dg_graph_motifs
export dg_motifs_free
export dg_motifs_size
export dg_motifs_row
export dg_motifs_summary
export dg_graph_ids
export dg_graph_name
export dg_graph_find
export dg_graph_set_names
export dg_graph_names
export dg_graph_find_all
export dg_model_load
export dg_model_free
export dg_model_description
export dg_runtime_load
export dg_report_free
export dg_report_plan
export dg_report_audit
export dg_report_miss_rate
export dg_report_log_error
export dg_report_judged
export dg_report_summary
export dg_report_reason
export dg_report_forecast
export dg_graph_estimate
export dg_graph_estimate_counts
export dg_graph_estimate_stream
export dg_graph_estimate_counts_stream
export dg_graph_tuples
export dg_score
export dg_score_counts
export dg_options_count_columns
export dg_graph_count
export dg_graph_count_wide
export dg_graph_count_stream
export dg_graph_count_stream_wide
export dg_batch_count
export dg_batch_count_wide
export dg_counter_new
export dg_counter_free
export dg_counter_shape
export dg_counter_rows
export dg_counter_rows_wide
export dg_queries_new
export dg_queries_free
export dg_queries_count_nodes
export dg_queries_count_nodes_wide
export dg_queries_count_pairs
export dg_queries_count_pairs_wide
export dg_queries_estimate
export dg_queries_estimate_counts
export dg_graph_write
export dg_file_convert
export dg_file_generate_rmat
export dg_estimator_new
export dg_estimator_free
export dg_estimator_split
export dg_estimator_survey
export dg_estimator_frequencies
export dg_estimator_counts
export dg_estimator_report
export dg_graph_similar
export dg_graphs_compare
export dg_graphs_compare_estimates
export dg_graph_html_report
export dg_collection_from_edges
export dg_collection_read
export dg_collection_write
export dg_collection_free
export dg_collection_notes
export dg_collection_warnings
export dg_collection_shape
export dg_collection_sizes
export dg_collection_edges
export dg_collection_edge_rows
export dg_collection_set_labels
export dg_collection_set_attributes
export dg_collection_labels
export dg_collection_attributes
export dg_patterns_new
export dg_patterns_from_collection
export dg_patterns_free
export dg_patterns_columns
export dg_patterns_column
export dg_collection_substructures
export dg_collection_substructures_wide
export dg_graph_substructures
export dg_graph_substructures_wide
export dg_model_outputs
export dg_model_classes
export dg_collection_predict
export dg_options_set_partitioner
export dg_options_set_structure_only
export dg_collection_compress
export dg_compressed_free
export dg_compressed_bytes
export dg_compressed_bits
export dg_compressed_dictionary
export dg_compressed_picture
export dg_collection_decompress

end
