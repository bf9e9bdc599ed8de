const COUNTS = constants("DG_COUNT_")

# The types of exact counts. On a little-endian machine, an `Int128` is laid out as a `dg_uint128`.
const CountType = Union{Type{Int64},Type{Int128}}

"""
    count_graphlets([T=Int64], graph; of=:graphlets, order=5, induced=true, nodes=nothing, pairs=nothing,
        output=nothing, keywords...) -> Matrix{T}

Exact counts of the patterns of up to `order` nodes. `T` may be `Int128`, which holds every count;
one that does not fit `Int64` is an [`Error`](@ref) of kind `:overflow`. With `induced=false` every
copy of a pattern counts, whatever other edges join its nodes.

| `of`           | rows                             | columns at order 3, 4, 5 |
|:-------------- |:-------------------------------- |:------------------------ |
| `:graphlets`   | nodes                            | 2, 8, 29                 |
| `:orbits`      | nodes                            | 4, 15, 73                |
| `:edge_orbits` | edges, as in [`edge_list`](@ref) | 2, 12, 68                |
| `:totals`      | one, for the whole graph         | 2, 8, 29                 |

Column `k` is graphlet Gk, or ORCA's orbit `k - 1`. With `output`, the table goes to that file,
and the result is `nothing`.

With `directed=true`, on a graph that keeps its directions, `order` is 3, or by default 4. There are then 13
or 212 graphlets, and 33 or 730 orbits: see [`directed_legend`](@ref). `of=:triads` gives the triad census.

`nodes` gives one row for each of these nodes, in this order. `pairs=(sources, targets)` gives one for each
pair: the edge orbits that its edge has, or would have if it alone were added. `of` is then `:edge_orbits`.
With either, the cost follows their neighbourhoods. For many such calls, see [`Queries`](@ref).
"""
count_graphlets(graph::Graph; keywords...) = count_graphlets(Int64, graph; keywords...)

function count_graphlets(T::CountType, graph::Graph; output::Output=nothing, keywords...)
    (; counted, settings, common, rows) = count_request(graph; keywords...)
    count! = needs_128_bits(T, output) ? dg_graph_count_wide : dg_graph_count
    in_memory = isnothing(output)
    counts = with_job(graph.handle, (; settings..., output, column_major=in_memory); common...) do context, pointer, options
        table = Matrix{T}(undef, in_memory ? rows : 0, count_columns(options, counted))
        @checked count!(context, pointer, options, counted, table, length(table))
        table
    end::Matrix{T}
    return isnothing(output) ? check_signed(counts) : nothing
end

"""
    count_batch([T=Int64], graphs; of=:graphlets, order=5, induced=true, keywords...) -> Vector{Matrix{T}}

[`count_graphlets`](@ref) for many small graphs, which are spread over the threads. Each is a tuple
`(nodes, sources, targets)`. For `:edge_orbits` each given edge has a row, so a loop or a repeated
edge is an error.
"""
count_batch(graphs; keywords...) = count_batch(Int64, graphs; keywords...)

function count_batch(
    T::CountType, graphs; of=:graphlets, order=nothing, induced::Bool=true, directed::Bool=false, keywords...,
)
    counted = choose(COUNTS, of, "of")
    count! = T == Int128 ? dg_batch_count_wide : dg_batch_count
    (; node_counts, edge_counts, sources, targets) = batch_arrays(graphs)
    row_counts = count_rows.(of, Int.(node_counts), Int.(edge_counts))
    counts = with_job((; order, induced, directed); keywords...) do context, options
        table = row_major(T, sum(row_counts; init=0), count_columns(options, counted))
        @checked count!(
            context, node_counts, edge_counts, length(node_counts), sources, targets, length(sources), options,
            counted, table, length(table))
        check_signed(table)
    end::Matrix{T}
    return Matrix{T}[permutedims(view(counts, :, rows)) for rows in consecutive_ranges(row_counts)]
end

# A file of text holds any count, so it is written from 128 bits.
needs_128_bits(T, output) = T == Int128 || !isnothing(output)

# The library's counts are unsigned, so one with its top bit set reads as negative.
function check_signed(counts::AbstractArray{T}) where {T}
    any(<(0), counts) || return counts
    advice = T == Int128 ? "" : "; use $ASKING_FOR_128_BITS"
    throw(Error(:overflow, "a count does not fit $T$advice"))
end

function count_rows(of, nodes, edges)
    of in (:totals, :triads) && return 1
    return of == :edge_orbits ? edges : nodes
end

function count_columns(options, counted)
    columns = Ref{UInt64}()
    @checked dg_options_count_columns(options, counted, columns)
    return Int(columns[])
end
