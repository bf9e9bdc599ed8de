# The keywords `nodes` and `pairs`, which choose a table's rows.

const ChosenNodes = Union{Nothing,AbstractVector{<:Integer}}
const ChosenPairs = Union{Nothing,Tuple{AbstractVector{<:Integer},AbstractVector{<:Integer}}}

refuse_mask(nodes) = nodes isa AbstractVector{Bool} && refuse("`nodes` lists nodes: pass `findall` of a mask")

function node_array(nodes)
    refuse_mask(nodes)
    return index_array(nodes)
end

# Pairs have only edge orbits.
default_counted(pairs) = isnothing(pairs) ? :graphlets : :edge_orbits

# Separates a count's own keywords from the common ones, and gives the height of its table.
function count_request(
    graph; nodes::ChosenNodes=nothing, pairs::ChosenPairs=nothing, of=default_counted(pairs), order=nothing,
    induced::Bool=true, directed::Bool=false, common...,
)
    counted = choose(COUNTS, of, "of")
    node_rows = isnothing(nodes) ? graph.nodes : length(nodes)
    edge_rows = isnothing(pairs) ? graph.edges : length(first(pairs))
    settings = (; order, induced, directed, count_nodes=nodes, pairs)
    return (; counted, settings, common, rows=count_rows(of, node_rows, edge_rows))
end
