const PROPERTIES = (nodes=0, edges=1, max_degree=2, dropped_loops=3, dropped_repeats=4, has_ids=5, isolated_nodes=6)

"""
    Graph(sources, targets; nodes, keywords...)
    Graph(adjacency::SparseMatrixCSC; keywords...)

An immutable, simple, undirected graph. Edge `i` joins `sources[i]` and `targets[i]`, which lie in
`1:nodes`; by default `nodes` is the largest of them. In a square matrix each nonzero entry is an
edge, whether or not its mirror is there. Loops and repeated edges are dropped.

Its properties are `nodes`, `edges`, `isolated_nodes`, `max_degree`, `dropped_loops`,
`dropped_repeats`, and `notes`, which tells what [`read_graph`](@ref) made of the file. `close` frees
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
    naming::Symbol # :position, :integer or :text
    handle::Handle
end

Base.propertynames(::Graph, private::Bool=false) = fieldnames(Graph)[1:(private ? end : end - 2)]
Base.show(io::IO, graph::Graph) = print(io, "DeepGraphlet.Graph($(graph.nodes) nodes, $(graph.edges) edges)")
Base.close(graph::Graph) = close(graph.handle)
Base.isopen(graph::Graph) = isopen(graph.handle)

function Graph(
    sources::AbstractVector{<:Integer}, targets::AbstractVector{<:Integer};
    nodes::Integer=max(maximum(sources; init=0), maximum(targets; init=0)), keywords...,
)
    check_paired(sources, targets)
    node_count = in_range(UInt64, nodes, "nodes")
    from, to = zero_based(sources, nodes), zero_based(targets, nodes)
    return build_graph(:position; keywords...) do context, graph
        @checked dg_graph_from_edges(
            context::Ptr{Cvoid}, node_count::UInt64, from::Ptr{UInt32}, to::Ptr{UInt32},
            length(from)::UInt64, graph::Ptr{Ptr{Cvoid}})
    end
end

function Graph(adjacency::SparseMatrixCSC; keywords...)
    nodes = size(adjacency, 1)
    nodes == size(adjacency, 2) || refuse("the matrix is $(join(size(adjacency), '×')), but must be square")
    matrix = any(iszero, nonzeros(adjacency)) ? dropzeros(adjacency) : adjacency
    offsets = UInt64.(matrix.colptr .- 1)
    neighbours = zero_based(view(rowvals(matrix), 1:nnz(matrix)), nodes)
    return build_graph(:position; keywords...) do context, graph
        @checked dg_graph_from_csr(
            context::Ptr{Cvoid}, nodes::UInt64, offsets::Ptr{UInt64}, neighbours::Ptr{UInt32},
            length(neighbours)::UInt64, graph::Ptr{Ptr{Cvoid}})
    end
end

"""
    graph_from_ids(sources, targets; keywords...)

A [`Graph`](@ref) from edges between any integers. Its nodes are the ids that occur, in ascending
order; [`node_names`](@ref) gives them back.
"""
function graph_from_ids(sources::AbstractVector{<:Integer}, targets::AbstractVector{<:Integer}; keywords...)
    check_paired(sources, targets)
    from, to = convert(Vector{Int64}, sources), convert(Vector{Int64}, targets)
    return build_graph(:integer; keywords...) do context, graph
        @checked dg_graph_from_ids(
            context::Ptr{Cvoid}, from::Ptr{Int64}, to::Ptr{Int64}, length(from)::UInt64, graph::Ptr{Ptr{Cvoid}})
    end
end

"""
    read_graph(path; format=:auto, columns=nothing, keywords...)

A [`Graph`](@ref) from a file, plain or compressed by gzip, bzip2, xz or zstd. Nodes are in ascending
order if all names are integers, else in order of first appearance.

`format=:auto` goes by the file's start and ending. `:mtx`, `:metis`, `:leda`, `:graphml`, `:gml`,
`:pajek`, `:sif` and `:dimacs` name a format. `:csv`, `:tsv`, `:snap` and `:konect` all mean an edge
list, as do `:edges`, where every line is an edge, and `:header`, where the first is not.

`columns=(source, target)` names the columns of an edge list that hold each edge's ends, by title or
by number. By default they are those with well-known titles, or else the first two.

A `.dgg` file is mapped, not copied. It may be replaced or removed while the graph lives, but must not
be changed in place.
"""
function read_graph(path::AbstractString; format=:auto, columns=nothing, keywords...)
    return build_graph(:integer; keywords...) do context, graph
        with_options(; format, columns) do options
            @checked dg_graph_read(context::Ptr{Cvoid}, path::Cstring, options::Ptr{Cvoid}, graph::Ptr{Ptr{Cvoid}})
        end
    end
end

"""
    edge_list(graph; keywords...) -> (sources, targets)

The nodes at the ends of each distinct edge, in the order and direction in which it was first given.
These are the rows of `count_graphlets(graph; of=:edge_orbits)`.
"""
function edge_list(graph::Graph; keywords...)
    sources, targets = Vector{UInt32}(undef, graph.edges), Vector{UInt32}(undef, graph.edges)
    with_graph(graph, (;); keywords...) do context, pointer, _
        @checked dg_graph_edges(
            context::Ptr{Cvoid}, pointer::Ptr{Cvoid}, sources::Ptr{UInt32}, targets::Ptr{UInt32}, graph.edges::UInt64)
    end
    return sources .+ 1, targets .+ 1
end

free_graph(graph) = @ccall library.dg_graph_free(graph::Ptr{Cvoid})::Cvoid

function build_graph(build, naming; keywords...)
    handle = with_context(; keywords...) do context
        created = Ref(C_NULL)
        build(context, created)
        Handle(free_graph, created[])
    end::Handle
    return borrow(handle) do graph
        found = map(PROPERTIES) do property
            value = Ref{UInt64}()
            @checked dg_graph_property(graph::Ptr{Cvoid}, property::UInt32, value::Ptr{UInt64})
            Int(value[])
        end
        notes = unsafe_string(@ccall library.dg_graph_notes(graph::Ptr{Cvoid})::Cstring)
        Graph(
            found.nodes, found.edges, found.isolated_nodes, found.max_degree, found.dropped_loops,
            found.dropped_repeats, notes, found.has_ids == 1 ? naming : :text, handle)
    end
end

with_graph(body, graph::Graph, settings; keywords...) = with_handle(body, graph.handle, settings; keywords...)

function with_handle(body, handle, settings; keywords...)
    with_context(; keywords...) do context
        with_options(; settings...) do options
            borrow(pointer -> body(context, pointer, options), handle)
        end
    end
end
