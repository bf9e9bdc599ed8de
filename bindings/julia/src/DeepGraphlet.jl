"""
How often each node of a graph takes part in each connected pattern of 3, 4 and 5 nodes.

```julia
graph = DeepGraphlet.Graph([1, 2, 3, 3], [2, 3, 1, 4])
estimate(graph)                     # a row for each node, a column for each graphlet
count_graphlets(graph; of=:orbits)
```

Nodes are numbered from 1. Graphs, collections, patterns, models and estimators may be shared between
tasks and threads.

The package binds `libdeepgraphlet`, whose path is its preference `library`; without that, it asks
the system's loader.

# Common keywords

Every function that can take long stops on Ctrl-C, and takes these:

- `threads=0`: the threads that work on the call; 0 is one for each processor.
- `memory=0`: the bytes that the call may hold, with its graph and any ONNX Runtime but without its
  results; 0 is the machine's memory.
- `progress=nothing`: a function of `(phase, done, total)`, called on the caller's task at the start
  of each phase and about every 20 ms. `total` is 0 where it is not known. What it throws ends the
  call and reaches the caller.
- `cancellation=nothing`: a [`Cancellation`](@ref), by which another task can end the call.
- `runtime=nothing`: the file to load ONNX Runtime from. A process loads one runtime.
"""
module DeepGraphlet

using SparseArrays: SparseMatrixCSC, dropzeros, nnz, nonzeros, rowvals

export collection_attributes, collection_graphs, collection_labels, compare_graphs, compress_collection,
    convert_graph, count_batch, count_graphlets, count_substructures, decompress_collection, edge_list,
    estimate, estimate_counts, estimate_report, estimate_stream, find_node, generate_rmat, graph_from_ids,
    node_names, pattern_legend, predict_graphs, read_collection, read_graph, score, similar_nodes,
    split_states, survey!, tuple_features, write_collection, write_graph

# Not exported, since other packages use these names.
public Cancellation, Collection, Error, Estimate, Estimator, Graph, Model, Patterns, cancel!, load_runtime, version

include("library.jl")
include("handle.jl")
include("cancellation.jl")
include("callback.jl")
include("context.jl")
include("options.jl")
include("indices.jl")
include("graph.jl")
include("files.jl")
include("names.jl")
include("model.jl")
include("estimate.jl")
include("stream.jl")
include("estimator.jl")
include("count.jl")
include("analysis.jl")
include("collection.jl")
include("substructures.jl")
include("compress.jl")

end
