const LEVELS = (nodes=0, edges=1, graphs=2)
const NO_ROW = typemax(UInt32)

"""
    Collection(graphs; labels=(;), attributes=(;), keywords...)

Immutable graphs in an order. Each is given as a [`Graph`](@ref), a `SparseMatrixCSC`, or a tuple
`(nodes, sources, targets)`. Names are not kept.

`labels` are integers and `attributes` are reals. Each is a named tuple of any of `nodes`, `edges` and
`graphs`: a vector or matrix with a row for each, graph by graph. Edges have a row for each edge of a
tuple, or else for each of [`edge_list`](@ref). Loops and repeated edges are dropped with their values.

Its properties are the totals `graphs`, `nodes` and `edges`, and `notes`, which tells what was dropped
or left unread. `close` frees it without waiting for the garbage collector.
"""
struct Collection
    graphs::Int
    nodes::Int
    edges::Int
    notes::String
    handle::Handle
end

Base.propertynames(::Collection, private::Bool=false) = fieldnames(Collection)[1:(private ? end : end - 1)]
Base.show(io::IO, collection::Collection) = print(io, "DeepGraphlet.Collection($(collection.graphs) graphs)")
Base.close(collection::Collection) = close(collection.handle)
Base.isopen(collection::Collection) = isopen(collection.handle)

function Collection(graphs; labels::NamedTuple=(;), attributes::NamedTuple=(;), keywords...)
    graphs isa Union{AbstractString,Graph,SparseMatrixCSC} &&
        refuse("`graphs` is a list of graphs: put one graph in a vector, and give a path to `read_collection`")
    # Progress is not told anew for each graph.
    members = (as_member(graph; keywords..., progress=nothing) for graph in graphs)
    node_counts, edge_counts, sources, targets = batch_arrays(members)
    return build_collection(; keywords...) do context, created
        @checked dg_collection_from_edges(
            context::Ptr{Cvoid}, node_counts::Ptr{UInt32}, edge_counts::Ptr{UInt32}, length(node_counts)::UInt64,
            sources::Ptr{UInt32}, targets::Ptr{UInt32}, length(sources)::UInt64, created::Ptr{Ptr{Cvoid}})
        for (T, tables) in (Int64 => labels, Float64 => attributes), (of, table) in pairs(tables)
            table isa AbstractVecOrMat{<:(T == Int64 ? Integer : Real)} ||
                refuse("labels are integers and attributes are reals, in a vector or matrix, not a $(typeof(table))")
            set_values(created[], choose(LEVELS, of, "of"), Matrix{T}(permutedims(table)))
        end
    end
end

as_member(member; keywords...) = member
as_member(graph::Graph; keywords...) = (graph.nodes, edge_list(graph; keywords...)...)
as_member(matrix::SparseMatrixCSC; keywords...) = closing(own -> as_member(own; keywords...), Graph(matrix; keywords...))

set_values(collection, of, values::Matrix{Int64}) = @checked dg_collection_set_labels(
    collection::Ptr{Cvoid}, of::UInt32, values::Ptr{Int64}, size(values, 1)::UInt32, length(values)::UInt64)

set_values(collection, of, values::Matrix{Float64}) = @checked dg_collection_set_attributes(
    collection::Ptr{Cvoid}, of::UInt32, values::Ptr{Float64}, size(values, 1)::UInt32, length(values)::UInt64)

"""
    read_collection(path; format=:auto, columns=nothing, keywords...)

A [`Collection`](@ref) from a TU folder or zip, a graph6 file, or the one graph of any file that
[`read_graph`](@ref) reads. `format` may also be `:tu` or `:graph6`.
"""
function read_collection(path::AbstractString; format=:auto, columns=nothing, keywords...)
    return build_collection(; keywords...) do context, created
        with_options(; format, columns) do options
            @checked dg_collection_read(
                context::Ptr{Cvoid}, path::Cstring, options::Ptr{Cvoid}, created::Ptr{Ptr{Cvoid}})
        end
    end
end

"""
    write_collection(path, collection; keywords...)

Save a TU folder; or graph6, which has no labels or attributes, if `path` ends in `.g6`. An older folder
is replaced only if it holds nothing but files that this could write.
"""
function write_collection(path::AbstractString, collection::Collection; keywords...)
    with_collection(collection, (;); keywords...) do context, pointer, _
        @checked dg_collection_write(context::Ptr{Cvoid}, pointer::Ptr{Cvoid}, path::Cstring)
    end
end

"""
    collection_graphs(collection) -> Vector of (; nodes, sources, targets)

Each graph's number of nodes, and its distinct edges in the order and direction in which they were first
given. These are the rows of every table of the collection.
"""
function collection_graphs(collection::Collection)
    node_counts, edge_counts = Vector{UInt32}(undef, collection.graphs), Vector{UInt32}(undef, collection.graphs)
    sources, targets = Vector{UInt32}(undef, collection.edges), Vector{UInt32}(undef, collection.edges)
    borrow(collection.handle) do pointer
        @checked dg_collection_sizes(
            pointer::Ptr{Cvoid}, node_counts::Ptr{UInt32}, edge_counts::Ptr{UInt32}, collection.graphs::UInt64)
        @checked dg_collection_edges(
            pointer::Ptr{Cvoid}, sources::Ptr{UInt32}, targets::Ptr{UInt32}, collection.edges::UInt64)
    end
    return map(node_counts, edge_counts, cumsum(Int.(edge_counts))) do nodes, count, last
        own = (last - count + 1):last
        (nodes=Int(nodes), sources=view(sources, own) .+ 1, targets=view(targets, own) .+ 1)
    end
end

"""
    collection_labels(collection, of) -> Matrix{Int64}

A row for each of the `:nodes`, distinct `:edges` or `:graphs`. It has no columns if there are no labels.
"""
function collection_labels(collection::Collection, of::Symbol)
    borrow(collection.handle) do pointer
        shape = collection_shape(pointer, of)
        values = row_major(Int64, shape.rows, shape.labels)
        @checked dg_collection_labels(pointer::Ptr{Cvoid}, LEVELS[of]::UInt32, values::Ptr{Int64}, length(values)::UInt64)
        permutedims(values)
    end
end

"""
    collection_attributes(collection, of) -> Matrix{Float64}

As [`collection_labels`](@ref).
"""
function collection_attributes(collection::Collection, of::Symbol)
    borrow(collection.handle) do pointer
        shape = collection_shape(pointer, of)
        values = row_major(Float64, shape.rows, shape.attributes)
        @checked dg_collection_attributes(
            pointer::Ptr{Cvoid}, LEVELS[of]::UInt32, values::Ptr{Float64}, length(values)::UInt64)
        permutedims(values)
    end
end

function collection_shape(pointer, of)
    rows, labels, attributes = Ref{UInt64}(), Ref{UInt64}(), Ref{UInt64}()
    @checked dg_collection_shape(
        pointer::Ptr{Cvoid}, choose(LEVELS, of, "of")::UInt32, rows::Ptr{UInt64}, labels::Ptr{UInt64},
        attributes::Ptr{UInt64})
    return (rows=Int(rows[]), labels=Int(labels[]), attributes=Int(attributes[]))
end

free_collection(collection) = @ccall library.dg_collection_free(collection::Ptr{Cvoid})::Cvoid

function build_collection(build; keywords...)
    handle = with_context(; keywords...) do context
        created = Ref(C_NULL)
        try
            build(context, created)
        catch
            # Its labels may be refused after it is made.
            free_collection(created[])
            rethrow()
        end
        Handle(free_collection, created[])
    end::Handle
    return borrow(handle) do pointer
        totals = map(of -> collection_shape(pointer, of).rows, (:graphs, :nodes, :edges))
        Collection(totals..., unsafe_string(@ccall library.dg_collection_notes(pointer::Ptr{Cvoid})::Cstring), handle)
    end
end

with_collection(body, collection::Collection, settings; keywords...) =
    with_handle(body, collection.handle, settings; keywords...)
