"""
How often each node of a graph takes part in each connected pattern of 3, 4 and 5 nodes.

```julia
graph = DeepGraphlet.Graph([1, 2, 3, 3], [2, 3, 1, 4])
estimate(graph)                     # a row for each node, a column for each graphlet
count_graphlets(graph; of=:orbits)
```

Nodes are numbered from 1. Graphs, collections, patterns, models, counters, estimators and queries may be
shared between tasks and threads.

The package binds `libdeepgraphlet`, whose path is its preference `library`; without that, it asks
the system's loader.

# Common keywords

Every function that can take long stops on Ctrl-C, and takes these:

- `threads=0`: the threads that work on the call; 0 is one for each CPU.
- `memory=0`: the bytes that the call may hold, with its graph and any ONNX Runtime but without its
  results; 0 is the machine's memory, or its container's limit if that is lower.
- `progress=nothing`: a function of `(phase, done, total)`, called on the caller's task at the start
  of each phase and about every 20 ms. `total` is 0 where it is not known. What it throws ends the
  call and reaches the caller.
- `notices=nothing`: a vector, to which the call adds each note and warning as a [`Notice`](@ref).
  Calls that run at the same time need one each. Without it, warnings are logged by `@warn`.
- `cancellation=nothing`: a [`Cancellation`](@ref), by which another task can end the call.
- `runtime=nothing`: the file to load ONNX Runtime from. A process loads one runtime.
- `untrusted=false`: whether paths, files and patterns' names may come from anyone. A path is then only
  a regular file or a folder, a pattern's name is never a file, `format` binds, and no file is mapped.

# Writing a table to a file

A function that takes `output` writes its table to that path instead of returning it, as the command
line does. The file is TSV with a header and the nodes' names, unless the file extension is `.csv`,
`.parquet` or `.npy`. Nodes without names are numbered from 0 there. The file is written a batch of rows at
a time, and appears whole or not at all. Text holds counts of any size, and the others those under 2^64.
"""
module DeepGraphlet

using SparseArrays: SparseMatrixCSC, dropzeros, nnz, nonzeros, rowvals

export arc_list, directed_legend, find_motifs
export collection_attributes, collection_graphs, collection_labels, compare_graphs, compress_collection,
    convert_graph, count_batch, count_graphlets, count_stream, count_substructures, decompress_collection,
    edge_list, estimate, estimate_counts, estimate_report, estimate_stream, find_node, find_nodes, generate_rmat,
    graph_from_ids, html_report, node_names, pattern_legend, predict_graphs, read_collection, read_graph,
    score, score_counts, similar_nodes, split_states, survey!, tuple_features, write_collection, write_graph

# Not exported, since other packages use these names.
const PUBLIC_NAMES = (
    :Cancellation, :Collection, :Counter, :Error, :Estimate, :Estimator, :Graph, :Model, :Notice, :Patterns,
    :Queries, :cancel!, :load_runtime, :version,
)
# Julia 1.10 cannot parse the keyword `public`.
VERSION >= v"1.11" && eval(Expr(:public, PUBLIC_NAMES...))

# The raw layer, generated from the C header.
include("library.jl")
include("gc_safe.jl")
include("LibDeepGraphlet.jl")
using .LibDeepGraphlet

# What every call needs.
include("values.jl")
include("message.jl")
include("error.jl")
include("notice.jl")
include("handle.jl")
include("cancellation.jl")
include("callback.jl")
include("context.jl")
include("options.jl")
include("indices.jl")
include("arrays.jl")
include("chosen.jl")

# Jobs on one graph.
include("graph.jl")
include("files.jl")
include("names.jl")
include("model.jl")
include("plan.jl")
include("estimate.jl")
include("estimator.jl")
include("tuples.jl")
include("score.jl")
include("count.jl")
include("directed.jl")
include("counter.jl")
include("queries.jl")
include("stream.jl")
include("analysis.jl")
include("motifs.jl")

# Jobs on collections.
include("collection.jl")
include("patterns.jl")
include("substructures.jl")
include("predict.jl")
include("compress.jl")

end
