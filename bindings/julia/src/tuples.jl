"""
    tuple_features(graph; samples=100, seed=1, output=nothing, keywords...) -> Matrix{Float32}

The k-tuple features of the DeepGraphlet paper: the share of each node's degree-weighted tuples that
induce each graphlet. They are not estimates of frequencies. With `output`, the table goes to that
file, and the result is `nothing`.
"""
function tuple_features(graph::Graph; samples=0, seed=1, output::Output=nothing, keywords...)
    features = row_major(Float32, graph.nodes, GRAPHLETS, output)
    with_job(graph.handle, (; samples, seed, output); keywords...) do context, pointer, options
        @checked dg_graph_tuples(context, pointer, options, features, length(features))
    end
    return isnothing(output) ? permutedims(features) : nothing
end
