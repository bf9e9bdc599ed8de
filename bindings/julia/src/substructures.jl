"""
    count_substructures([T=Int64], graph, patterns; of=:nodes, induced=true, homomorphisms=false,
                        output=nothing, keywords...) -> Matrix{T}
    count_substructures([T=Int64], collection, patterns; ...)
    count_substructures([T=Int64], sources, targets, patterns; nodes, ...)

How often each of the `:nodes` or `:edges` lies in each orbit of each pattern. `patterns` is a
[`Patterns`](@ref), or whatever that takes. With `induced=false` every copy of a pattern counts, whatever
other edges join its nodes. `homomorphisms=true` counts the maps that keep its edges, which may use a node
twice. `T` may be `Int128`, as for [`count_graphlets`](@ref).

A graph's edges are those of [`edge_list`](@ref), and a collection's rows go graph by graph. With
`sources` and `targets`, which are as for [`Graph`](@ref), each given edge has a row: both directions get
the same, and a loop gets zeros.

With `output`, the table of a graph or a collection goes to that file, and the result is `nothing`.
"""
count_substructures(source::Union{Graph,Collection}, patterns; keywords...) =
    count_substructures(Int64, source, patterns; keywords...)

count_substructures(sources::AbstractVector{<:Integer}, targets::AbstractVector{<:Integer}, patterns; keywords...) =
    count_substructures(Int64, sources, targets, patterns; keywords...)

function count_substructures(
    T::CountType, source::Union{Graph,Collection}, patterns; of=:nodes, induced::Bool=true, output::Output=nothing,
    homomorphisms::Bool=false, keywords...,
)
    level = choose(PATTERN_LEVELS, of, "of")
    rows = of == :nodes ? source.nodes : source.edges
    count! = substructures_function(source; wide=needs_128_bits(T, output))
    counts = with_patterns(patterns; keywords...) do prepared
        table = row_major(T, rows, pattern_columns(prepared, level), output)
        with_job(source.handle, (; induced, homomorphisms, output); keywords...) do context, pointer, options
            @checked count!(context, pointer, prepared, options, level, table, length(table))
        end
        table
    end::Matrix{T}
    return isnothing(output) ? permutedims(check_signed(counts)) : nothing
end

substructures_function(::Graph; wide) = wide ? dg_graph_substructures_wide : dg_graph_substructures
substructures_function(::Collection; wide) = wide ? dg_collection_substructures_wide : dg_collection_substructures

function count_substructures(
    T::CountType, sources::AbstractVector{<:Integer}, targets::AbstractVector{<:Integer}, patterns;
    nodes::Integer=largest_node(sources, targets), of=:nodes, induced::Bool=true, homomorphisms::Bool=false,
    keywords...,
)
    # A collection, unlike a graph, knows which distinct edge each given edge became.
    closing(Collection([(nodes, sources, targets)]; keywords...)) do single
        counts = count_substructures(T, single, patterns; of, induced, homomorphisms, keywords...)
        of == :nodes && return counts
        rows = Vector{UInt32}(undef, length(sources))
        borrow(single.handle) do pointer
            @checked dg_collection_edge_rows(pointer, rows, length(rows), C_NULL)
        end
        T[row == DG_NO_ROW ? 0 : counts[row + 1, column] for row in rows, column in axes(counts, 2)]
    end
end
