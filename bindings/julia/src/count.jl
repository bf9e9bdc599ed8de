const COUNTS = (graphlets=0, orbits=1, edge_orbits=2, totals=3)

"""
    count_graphlets([T=Int64], graph; of=:graphlets, order=5, induced=true, keywords...) -> Matrix{T}

Exact counts of the patterns of up to `order` nodes. `T` may be `Int128`, which holds every count;
one that does not fit `Int64` is an [`Error`](@ref) of kind `:overflow`. With `induced=false` every
copy of a pattern counts, whatever other edges join its nodes.

| `of`           | rows                             | columns at order 3, 4, 5 |
|:-------------- |:-------------------------------- |:------------------------ |
| `:graphlets`   | nodes                            | 2, 8, 29                 |
| `:orbits`      | nodes                            | 4, 15, 73                |
| `:edge_orbits` | edges, as in [`edge_list`](@ref) | 2, 12, 68                |
| `:totals`      | one, for the whole graph         | 2, 8, 29                 |

Column `k` is graphlet Gk, or ORCA's orbit `k - 1`.
"""
count_graphlets(graph::Graph; keywords...) = count_graphlets(Int64, graph; keywords...)

function count_graphlets(
    T::Union{Type{Int64},Type{Int128}}, graph::Graph; of=:graphlets, order=5, induced::Bool=true, keywords...,
)
    counts = with_graph(graph, (; order, induced); keywords...) do context, pointer, options
        table = row_major(T, count_rows(of, graph.nodes, graph.edges), count_columns(of, options))
        count!(table, context, pointer, options, COUNTS[of])
        table
    end::Matrix{T}
    return permutedims(check_signed(counts))
end

count!(counts::Matrix{Int64}, context, graph, options, of) = @checked dg_graph_count(
    context::Ptr{Cvoid}, graph::Ptr{Cvoid}, options::Ptr{Cvoid}, of::UInt32, counts::Ptr{UInt64},
    length(counts)::UInt64)

# On a little-endian machine, dg_uint128 is laid out as UInt128.
count!(counts::Matrix{Int128}, context, graph, options, of) = @checked dg_graph_count_wide(
    context::Ptr{Cvoid}, graph::Ptr{Cvoid}, options::Ptr{Cvoid}, of::UInt32, counts::Ptr{UInt128},
    length(counts)::UInt64)

"""
    count_batch(graphs; of=:graphlets, order=5, induced=true, keywords...) -> Vector{Matrix{Int64}}

[`count_graphlets`](@ref) for many small graphs, which are spread over the threads. Each is a tuple
`(nodes, sources, targets)`. For `:edge_orbits` each given edge has a row, so a loop or a repeated
edge is an error.
"""
function count_batch(graphs; of=:graphlets, order=5, induced::Bool=true, keywords...)
    node_counts, edge_counts, sources, targets = batch_arrays(graphs)
    rows = count_rows.(of, Int.(node_counts), Int.(edge_counts))
    counts = with_context(; keywords...) do context
        with_options(; order, induced) do options
            table = row_major(Int64, sum(rows; init=0), count_columns(of, options))
            @checked dg_batch_count(
                context::Ptr{Cvoid}, node_counts::Ptr{UInt32}, edge_counts::Ptr{UInt32}, length(rows)::UInt64,
                sources::Ptr{UInt32}, targets::Ptr{UInt32}, length(sources)::UInt64, options::Ptr{Cvoid},
                COUNTS[of]::UInt32, table::Ptr{UInt64}, length(table)::UInt64)
            check_signed(table)
        end
    end::Matrix{Int64}
    return Matrix{Int64}[
        permutedims(view(counts, :, (last - count + 1):last)) for (count, last) in zip(rows, cumsum(rows))
    ]
end

# The library's counts are unsigned.
check_signed(counts) = any(<(0), counts) ? throw(OVERFLOW) : counts

count_rows(of, nodes, edges) = of == :totals ? 1 : of == :edge_orbits ? edges : nodes

function count_columns(of, options)
    columns = Ref{UInt64}()
    @checked dg_options_count_columns(options::Ptr{Cvoid}, choose(COUNTS, of, "of")::UInt32, columns::Ptr{UInt64})
    return Int(columns[])
end
