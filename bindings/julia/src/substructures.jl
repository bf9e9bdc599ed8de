const IDENTIFIED = LEVELS[(:nodes, :edges)]

"""
    Patterns(list::AbstractString; keywords...)
    Patterns(graphs; keywords...)

Immutable, connected patterns, which ascend by size. Of isomorphic ones the first is kept.

`list` has families and files with commas between them, such as `"cycles:8,cliques:5,mine.g6"`. The
families are `cycles`, `cliques`, `paths`, `stars`, `trees` and `graphlets`, each from 3 nodes on.
`graphs` is a [`Collection`](@ref), or whatever that takes. `close` frees the patterns without waiting
for the garbage collector.
"""
struct Patterns
    handle::Handle

    Patterns(handle::Handle) = new(handle)
end

Base.propertynames(::Patterns, private::Bool=false) = private ? fieldnames(Patterns) : ()
Base.show(io::IO, ::Patterns) = print(io, "DeepGraphlet.Patterns(…)")
Base.close(patterns::Patterns) = close(patterns.handle)
Base.isopen(patterns::Patterns) = isopen(patterns.handle)

free_patterns(patterns) = @ccall library.dg_patterns_free(patterns::Ptr{Cvoid})::Cvoid

function Patterns(list::AbstractString; keywords...)
    with_context(; keywords...) do context
        created = Ref(C_NULL)
        @checked dg_patterns_new(context::Ptr{Cvoid}, list::Cstring, created::Ptr{Ptr{Cvoid}})
        Patterns(Handle(free_patterns, created[]))
    end::Patterns
end

function Patterns(graphs::Collection; keywords...)
    with_collection(graphs, (;); keywords...) do context, pointer, _
        created = Ref(C_NULL)
        @checked dg_patterns_from_collection(context::Ptr{Cvoid}, pointer::Ptr{Cvoid}, created::Ptr{Ptr{Cvoid}})
        Patterns(Handle(free_patterns, created[]))
    end::Patterns
end

Patterns(graphs; keywords...) = closing(own -> Patterns(own; keywords...), Collection(graphs; keywords...))

"""
    pattern_legend(patterns; of=:nodes) -> Vector{Pair{String,String}}

The name of each column of [`count_substructures`](@ref), with the nodes or edges of a pattern that it
stands for. These are the command line's words, which number a pattern's nodes from 0.
"""
function pattern_legend(patterns; of=:nodes)
    with_patterns(patterns) do pointer
        name, orbit = Ref{Cstring}(), Ref{Cstring}()
        map(1:pattern_columns(pointer, of)) do column
            @checked dg_patterns_column(
                pointer::Ptr{Cvoid}, IDENTIFIED[of]::UInt32, (column - 1)::UInt64, name::Ptr{Cstring},
                orbit::Ptr{Cstring})
            unsafe_string(name[]) => unsafe_string(orbit[])
        end
    end
end

"""
    count_substructures(graph, patterns; of=:nodes, induced=true, keywords...) -> Matrix{Int64}
    count_substructures([Int128,] collection, patterns; ...)
    count_substructures(sources, targets, patterns; nodes, ...)

How often each of the `:nodes` or `:edges` lies in each orbit of each pattern. `patterns` is a
[`Patterns`](@ref), or whatever that takes. With `induced=false` every copy of a pattern counts, whatever
other edges join its nodes.

A graph's edges are those of [`edge_list`](@ref), and a collection's rows go graph by graph. With
`sources` and `targets`, which are as for [`Graph`](@ref), each given edge has a row: both directions get
the same, and a loop gets zeros.
"""
count_substructures(source::Union{Graph,Collection}, patterns; keywords...) = identifiers(Int64, source, patterns; keywords...)
count_substructures(::Type{Int128}, collection::Collection, patterns; keywords...) =
    identifiers(Int128, collection, patterns; keywords...)

function identifiers(T, source, patterns; of=:nodes, induced::Bool=true, keywords...)
    level = choose(IDENTIFIED, of, "of")
    counts = with_patterns(patterns; keywords...) do counted
        table = row_major(T, getproperty(source, of), pattern_columns(counted, of))
        identify!(table, source, counted, level, (; induced); keywords...)
        table
    end::Matrix{T}
    any(<(0), counts) && throw(Error(:overflow, "a count does not fit $T"))
    return permutedims(counts)
end

function count_substructures(
    sources::AbstractVector{<:Integer}, targets::AbstractVector{<:Integer}, patterns;
    nodes::Integer=max(maximum(sources; init=0), maximum(targets; init=0)), of=:nodes, induced::Bool=true, keywords...,
)
    closing(Collection([(nodes, sources, targets)]; keywords...)) do single
        counts = count_substructures(single, patterns; of, induced, keywords...)
        of == :nodes && return counts
        rows = Vector{UInt32}(undef, length(sources))
        borrow(single.handle) do pointer
            @checked dg_collection_edge_rows(
                pointer::Ptr{Cvoid}, rows::Ptr{UInt32}, length(rows)::UInt64, C_NULL::Ptr{UInt64})
        end
        Int64[row == NO_ROW ? 0 : counts[row + 1, column] for row in rows, column in axes(counts, 2)]
    end
end

function identify!(counts, graph::Graph, patterns, of, settings; keywords...)
    with_graph(graph, settings; keywords...) do context, pointer, options
        @checked dg_graph_substructures(
            context::Ptr{Cvoid}, pointer::Ptr{Cvoid}, patterns::Ptr{Cvoid}, options::Ptr{Cvoid}, of::UInt32,
            counts::Ptr{UInt64}, length(counts)::UInt64)
    end
end

function identify!(counts::Matrix{Int128}, collection::Collection, patterns, of, settings; keywords...)
    with_collection(collection, settings; keywords...) do context, pointer, options
        @checked dg_collection_substructures_wide(
            context::Ptr{Cvoid}, pointer::Ptr{Cvoid}, patterns::Ptr{Cvoid}, options::Ptr{Cvoid}, of::UInt32,
            counts::Ptr{UInt128}, length(counts)::UInt64)
    end
end

function identify!(counts::Matrix{Int64}, collection::Collection, patterns, of, settings; keywords...)
    with_collection(collection, settings; keywords...) do context, pointer, options
        @checked dg_collection_substructures(
            context::Ptr{Cvoid}, pointer::Ptr{Cvoid}, patterns::Ptr{Cvoid}, options::Ptr{Cvoid}, of::UInt32,
            counts::Ptr{UInt64}, length(counts)::UInt64)
    end
end

with_patterns(body, patterns::Patterns; keywords...) = borrow(body, patterns.handle)
with_patterns(body, source; keywords...) = closing(own -> with_patterns(body, own), Patterns(source; keywords...))

function pattern_columns(patterns, of)
    columns = Ref{UInt64}()
    @checked dg_patterns_columns(patterns::Ptr{Cvoid}, choose(IDENTIFIED, of, "of")::UInt32, columns::Ptr{UInt64})
    return Int(columns[])
end

"""
    predict_graphs(collection, model; device=:cpu, gpu=0, keywords...) -> (; values, classes)

Run a [`Model`](@ref) from `deepgraphlet-train gsn`, which counts its own patterns. `values` has a row
for each graph: the probability of each label in `classes`, or the predicted values if that is `nothing`.
The collection must have the labels of nodes and edges that the model was trained with.
"""
function predict_graphs(collection::Collection, model::Model; device=:cpu, gpu=0, keywords...)
    borrow(model.handle) do network
        columns, class_count = Ref{UInt64}(), Ref{UInt64}()
        @checked dg_model_outputs(network::Ptr{Cvoid}, columns::Ptr{UInt64}, class_count::Ptr{UInt64})
        classes, values = Vector{Int64}(undef, class_count[]), row_major(Float32, collection.graphs, columns[])
        @checked dg_model_classes(network::Ptr{Cvoid}, classes::Ptr{Int64}, length(classes)::UInt64)
        with_collection(collection, (; device, gpu); keywords...) do context, pointer, options
            @checked dg_collection_predict(
                context::Ptr{Cvoid}, pointer::Ptr{Cvoid}, network::Ptr{Cvoid}, options::Ptr{Cvoid},
                values::Ptr{Float32}, length(values)::UInt64)
        end
        (values=permutedims(values), classes=isempty(classes) ? nothing : classes)
    end
end
