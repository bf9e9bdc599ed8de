"""
    node_names(graph)

The name of each row: integers or strings, as the graph was given them, and `1:graph.nodes` for a graph
without names.
"""
function node_names(graph::Graph)
    borrow(graph.handle) do pointer
        graph.naming == :position && return 1:graph.nodes
        graph.naming == :text && return text_names(pointer)
        ids = Vector{Int64}(undef, graph.nodes)
        @checked dg_graph_ids(pointer, ids, length(ids))
        return ids
    end
end

function text_names(graph)
    # This fails for want of a buffer, but tells the size.
    needed = Ref{UInt64}(0)
    dg_graph_names(graph, C_NULL, 0, needed, C_NULL)
    joined = Vector{UInt8}(undef, needed[])
    @checked dg_graph_names(graph, joined, length(joined), C_NULL)
    names = Vector{String}(split(String(joined), '\0'))
    pop!(names) # Nothing follows the last name's closing zero.
    return names
end

"""
    find_node(graph, name)

The row of the node that [`node_names`](@ref) calls `name`, or `nothing` if there is none.
"""
function find_node(graph::Graph, name::Union{Integer,AbstractString})
    borrow(graph.handle) do pointer
        graph.naming == :position && return findfirst(==(tryparse(Int, string(name))), 1:graph.nodes)
        node = Ref{UInt32}()
        status = dg_graph_find(pointer, string(name), node, C_NULL)
        return status == DG_OK ? node[] + 1 : nothing
    end
end

"""
    find_nodes(graph, names) -> Vector{Int}

The rows of many nodes, as [`find_node`](@ref) gives them. An unknown name is an [`Error`](@ref).
"""
function find_nodes(graph::Graph, names::AbstractVector{<:Union{Integer,AbstractString}})
    if graph.naming == :position
        return Int[@something(find_node(graph, name), refuse("the graph has no node `$name`")) for name in names]
    end
    nodes = Vector{UInt32}(undef, length(names))
    borrow(graph.handle) do pointer
        @checked dg_graph_find_all(pointer, name_array(names), nodes, length(nodes))
    end
    return nodes .+ 1
end
