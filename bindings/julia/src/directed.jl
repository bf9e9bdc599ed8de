# What only a graph with directions has.

"""
    arc_list(graph; keywords...) -> (tails, heads)

The distinct arcs of a graph that keeps its directions: first one for each edge, as in
[`edge_list`](@ref), and then the second of each mutual pair.
"""
arc_list(graph::Graph; keywords...) = list_ends(dg_graph_arcs, graph, graph.arcs; keywords...)

"""
    directed_legend(of=:graphlets) -> Vector{NamedTuple}

What each column of `count_graphlets(graph; of, directed=true)` stands for, at order 4. A table of order 3
has the first of them.

| field      | is                                                                                 |
|:---------- |:---------------------------------------------------------------------------------- |
| `column`   | its name in a file, such as `"D5"`, `"DO14"` or `"030T"`                           |
| `arcs`     | the pattern's arcs, such as `"0>1 1>2"`. Its nodes are numbered from 0             |
| `triad`    | at order 3, the pattern's name in the triad census                                 |
| `node`     | for an orbit, one of the nodes that have it                                        |
| `isoclass` | at orders 3 and 4, igraph's number for the pattern                                 |
| `sarajlic` | the graphlet's or the orbit's number in Sarajlić et al. 2016, without mutual pairs |

A field that a column lacks is `nothing`.
"""
function directed_legend(of::Symbol=:graphlets)
    counted = choose(COUNTS, of, "of")
    columns = with_job((_, options) -> count_columns(options, counted), (; directed=true))::Int
    return [legend_entry(counted, column) for column in 0:(columns - 1)]
end

function legend_entry(counted, column)
    name, arcs, triad = (Ref{Cstring}() for _ in 1:3)
    node, isoclass, sarajlic = (Ref{Int32}() for _ in 1:3)
    @checked dg_directed_legend(counted, column, name, arcs, triad, node, isoclass, sarajlic)
    number(found) = found[] < 0 ? nothing : Int(found[])
    triad_name = unsafe_string(triad[])
    return (
        column=unsafe_string(name[]), arcs=unsafe_string(arcs[]), triad=isempty(triad_name) ? nothing : triad_name,
        node=number(node), isoclass=number(isoclass), sarajlic=number(sarajlic),
    )
end
