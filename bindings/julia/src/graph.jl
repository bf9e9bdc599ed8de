const PROPERTIES = constants("DG_PROPERTY_")

"""
    Graph(sources, targets; nodes, names=nothing, keywords...)
    Graph(adjacency::SparseMatrixCSC; names=nothing, keywords...)

An immutable, simple graph. Edge `i` joins `sources[i]` and `targets[i]`, which lie in
`1:nodes`; by default `nodes` is the largest of them. In a square matrix each nonzero entry is an
edge, whether or not its mirror is there. Loops and repeated edges are dropped.

With `directed=true`, which every way of making a graph takes, it keeps its directions: from source to
target, and from row to column. A directed matrix is copied.

`sources` and `targets` may be strings instead. The nodes are then the names that occur, in order of first
appearance. `names` gives each node a name: they must be distinct strings, and not empty.

Vectors of 32- or 64-bit integers, their strided views, and a matrix of such indices that stores no zero are
read where they lie.

Its properties are `nodes`, `edges`, `isolated_nodes`, `max_degree`, `dropped_loops`,
`dropped_repeats`, `is_directed`, `arcs`, and `notes`, which tells what [`read_graph`](@ref) made of the file. `close` frees
it without waiting for the garbage collector, which cannot see how large it is. See
[`DeepGraphlet`](@ref) for the keywords.
"""
struct Graph
    nodes::Int
    edges::Int
    isolated_nodes::Int
    max_degree::Int
    dropped_loops::Int
    dropped_repeats::Int
    notes::String
    is_directed::Bool
    arcs::Int
    naming::Symbol # :position, :integer or :text
    handle::Handle
end

function Base.propertynames(::Graph, private::Bool=false)
    return filter(name -> private || name ∉ (:naming, :handle), fieldnames(Graph))
end

Base.show(io::IO, graph::Graph) = print(io, "DeepGraphlet.Graph($(graph.nodes) nodes, $(graph.edges) edges)")
Base.close(graph::Graph) = close(graph.handle)
Base.isopen(graph::Graph) = isopen(graph.handle)

function Graph(
    sources::AbstractVector{<:Integer}, targets::AbstractVector{<:Integer};
    nodes::Integer=largest_node(sources, targets), keywords...,
)
    node_count = in_range(UInt64, nodes, "nodes")
    from = index_array(sources)
    to = index_array(targets)
    return build_graph(:position; keywords...) do context, _, created
        @checked dg_graph_from_edge_arrays(context, node_count, from, to, created)
    end
end

function Graph(sources::AbstractVector{<:AbstractString}, targets::AbstractVector{<:AbstractString}; keywords...)
    from = name_array(sources)
    to = name_array(targets)
    return build_graph(:text; keywords...) do context, _, created
        @checked dg_graph_from_edge_arrays(context, 0, from, to, created)
    end
end

function Graph(adjacency::SparseMatrixCSC; directed::Bool=false, keywords...)
    nodes = size(adjacency, 1)
    nodes == size(adjacency, 2) || refuse("the matrix is $(join(size(adjacency), '×')), but must be square")
    matrix = any(iszero, nonzeros(adjacency)) ? dropzeros(adjacency) : adjacency
    # The library takes each list as a node's targets, which are in a row.
    matrix = directed ? permutedims(matrix) : matrix
    offsets = index_array(matrix.colptr)
    neighbours = index_array(view(rowvals(matrix), 1:nnz(matrix)))
    return build_graph(:position; directed, keywords...) do context, _, created
        @checked dg_graph_from_csr_arrays(context, offsets, neighbours, created)
    end
end

"""
    graph_from_ids(sources, targets; keywords...)

A [`Graph`](@ref) from edges between any integers. Its nodes are the ids that occur, in ascending
order; [`node_names`](@ref) gives them back.
"""
function graph_from_ids(sources::AbstractVector{<:Integer}, targets::AbstractVector{<:Integer}; keywords...)
    check_paired(sources, targets)
    from = convert(Vector{Int64}, sources)
    to = convert(Vector{Int64}, targets)
    return build_graph(:integer; keywords...) do context, _, created
        @checked dg_graph_from_ids(context, from, to, length(from), created)
    end
end

"""
    read_graph(path; format=:auto, columns=nothing, two_mode=false, keywords...)
    read_graph(bytes; name=nothing, format=:auto, columns=nothing, two_mode=false, keywords...)

A [`Graph`](@ref) from a file, plain or compressed by gzip, bzip2, xz or zstd. Nodes are in ascending
order if all names are integers, else in order of first appearance.

`format=:auto` goes by the file's start and extension. The other names, such as `:edges`, `:matrix` and
`:graphml`, are in docs/formats.md.

`columns=(source, target)` names the columns of an edge list that hold each edge's ends, by column
name or by number. By default they are those with well-known names, or else the first two.
With `two_mode=true`, the two columns, or a matrix's rows and columns, are different kinds of node,
whose names start with `L` and with `R`.

A `.dgg` file is mapped, not copied. It may be replaced or removed while the graph lives, but must not
be changed in place.

`bytes` are the contents of any other file. `name` is never opened: it stands in messages, and its file
extension helps to tell the format.
"""
function read_graph(path::AbstractString; format=:auto, columns=nothing, two_mode=false, keywords...)
    return build_graph(:integer, (; format, columns, two_mode); keywords...) do context, options, created
        @checked dg_graph_read(context, path, options, created)
    end
end

function read_graph(
    bytes::AbstractVector{UInt8}; name::Union{Nothing,AbstractString}=nothing, format=:auto, columns=nothing,
    two_mode=false, keywords...,
)
    dense = convert(Vector{UInt8}, bytes)
    return build_graph(:integer, (; format, columns, two_mode); keywords...) do context, options, created
        @checked dg_graph_from_bytes(context, dense, length(dense), something(name, C_NULL), options, created)
    end
end

"""
    edge_list(graph; keywords...) -> (sources, targets)

The nodes at the ends of each distinct edge, in the order and direction in which it was first given.
These are the rows of `count_graphlets(graph; of=:edge_orbits)`.
"""
edge_list(graph::Graph; keywords...) = list_ends(dg_graph_edges, graph, graph.edges; keywords...)

function list_ends(list!, graph, count; keywords...)
    sources = Vector{UInt32}(undef, count)
    targets = similar(sources)
    with_job(graph.handle, (;); keywords...) do context, pointer, _
        @checked list!(context, pointer, sources, targets, count)
    end
    return sources .+ 1, targets .+ 1
end

# `naming` is what the nodes' names are, unless the library finds them to be text.
function build_graph(
    build, naming, settings=(;); names::Union{Nothing,AbstractVector{<:AbstractString}}=nothing,
    directed::Bool=false, keywords...,
)
    return with_job((; settings..., directed); keywords...) do context, options
        handle = new_handle(dg_graph, dg_graph_free) do created
            build(context, options, created)
            directed && @checked dg_graph_keep_directions(context, created[])
            if !isnothing(names)
                @checked dg_graph_set_names(created[], name_array(names))
            elseif naming == :position
                # Files and reports number such nodes from 0, and the library would name them from 1.
                @checked dg_graph_set_names(created[], NO_NAMES)
            end
        end
        borrow(handle) do pointer
            found = map(property -> graph_property(pointer, property), PROPERTIES)
            notes = respelled(dg_graph_notes(pointer), context)
            Graph(
                found.nodes, found.edges, found.isolated_nodes, found.max_degree, found.dropped_loops,
                found.dropped_repeats, notes, Bool(found.is_directed), found.arcs,
                Bool(found.has_ids) ? naming : :text, handle)
        end
    end::Graph
end

function graph_property(graph, property)
    value = Ref{UInt64}()
    @checked dg_graph_property(graph, property, value)
    return Int(value[])
end
