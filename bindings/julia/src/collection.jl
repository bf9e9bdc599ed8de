const LEVELS = constants("DG_OF_")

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

Base.propertynames(::Collection, private::Bool=false) =
    filter(name -> private || name != :handle, fieldnames(Collection))
Base.show(io::IO, collection::Collection) = print(io, "DeepGraphlet.Collection($(collection.graphs) graphs)")
Base.close(collection::Collection) = close(collection.handle)
Base.isopen(collection::Collection) = isopen(collection.handle)

function Collection(graphs; labels::NamedTuple=(;), attributes::NamedTuple=(;), keywords...)
    graphs isa Union{AbstractString,Graph,SparseMatrixCSC} &&
        refuse("`graphs` is a list of graphs: put one graph in a vector, and give a path to `read_collection`")
    # Progress is not told anew for each graph.
    members = (as_member(graph; keywords..., progress=nothing) for graph in graphs)
    (; node_counts, edge_counts, sources, targets) = batch_arrays(members)
    return build_collection(; keywords...) do context, _, created
        @checked dg_collection_from_edges(
            context, node_counts, edge_counts, length(node_counts), sources, targets, length(sources), created)
        for (of, table) in pairs(labels)
            set_labels(created[], choose(LEVELS, of, "of"), table)
        end
        for (of, table) in pairs(attributes)
            set_attributes(created[], choose(LEVELS, of, "of"), table)
        end
    end
end

# A collection's graph as `(nodes, sources, targets)`.
as_member(member; keywords...) = member
as_member(graph::Graph; keywords...) = (graph.nodes, edge_list(graph; keywords...)...)

function as_member(matrix::SparseMatrixCSC; keywords...)
    return closing(graph -> as_member(graph; keywords...), Graph(matrix; keywords...))
end

function set_labels(collection, level, table)
    table isa AbstractVecOrMat{<:Integer} || refuse("labels are integers in a vector or matrix, not a $(typeof(table))")
    labels = Matrix{Int64}(permutedims(table))
    @checked dg_collection_set_labels(collection, level, labels, size(table, 2), length(labels))
end

function set_attributes(collection, level, table)
    table isa AbstractVecOrMat{<:Real} || refuse("attributes are reals in a vector or matrix, not a $(typeof(table))")
    attributes = Matrix{Float64}(permutedims(table))
    @checked dg_collection_set_attributes(collection, level, attributes, size(table, 2), length(attributes))
end

"""
    read_collection(path; format=:auto, columns=nothing, two_mode=false, keywords...)

A [`Collection`](@ref) from a TU folder or zip, a graph6 file, or the one graph of any file that
[`read_graph`](@ref) reads. `format` may also be `:tu` or `:graph6`.
"""
function read_collection(path::AbstractString; format=:auto, columns=nothing, two_mode=false, keywords...)
    return build_collection((; format, columns, two_mode); keywords...) do context, options, created
        @checked dg_collection_read(context, path, options, created)
    end
end

"""
    write_collection(path, collection; keywords...)

Save a TU folder; or graph6, which has no labels or attributes, if `path` ends in `.g6`. An older folder
is replaced only if it holds nothing but files that this could write.
"""
function write_collection(path::AbstractString, collection::Collection; keywords...)
    with_job(collection.handle, (;); keywords...) do context, pointer, _
        @checked dg_collection_write(context, pointer, path)
    end
end

"""
    collection_graphs(collection) -> Vector of (; nodes, sources, targets)

Each graph's number of nodes, and its distinct edges in the order and direction in which they were first
given. These are the rows of every table of the collection.
"""
function collection_graphs(collection::Collection)
    node_counts = Vector{UInt32}(undef, collection.graphs)
    edge_counts = similar(node_counts)
    sources = Vector{UInt32}(undef, collection.edges)
    targets = similar(sources)
    borrow(collection.handle) do pointer
        @checked dg_collection_sizes(pointer, node_counts, edge_counts, collection.graphs)
        @checked dg_collection_edges(pointer, sources, targets, collection.edges)
    end
    return map(node_counts, consecutive_ranges(edge_counts)) do nodes, edges
        (nodes=Int(nodes), sources=view(sources, edges) .+ 1, targets=view(targets, edges) .+ 1)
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
        @checked dg_collection_labels(pointer, LEVELS[of], values, length(values))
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
        @checked dg_collection_attributes(pointer, LEVELS[of], values, length(values))
        permutedims(values)
    end
end

function collection_shape(pointer, of)
    rows = Ref{UInt64}()
    labels = Ref{UInt64}()
    attributes = Ref{UInt64}()
    @checked dg_collection_shape(pointer, choose(LEVELS, of, "of"), rows, labels, attributes)
    return (rows=Int(rows[]), labels=Int(labels[]), attributes=Int(attributes[]))
end

function build_collection(build, settings=(;); keywords...)
    return with_job(settings; keywords...) do context, options
        handle = new_handle(created -> build(context, options, created), dg_collection, dg_collection_free)
        borrow(handle) do pointer
            total(of) = collection_shape(pointer, of).rows
            notes = respelled(dg_collection_notes(pointer), context)
            Collection(total(:graphs), total(:nodes), total(:edges), notes, handle)
        end
    end::Collection
end
