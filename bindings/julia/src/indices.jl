# The library numbers from 0 and writes rows one after another; Julia does neither.

function append_zero_based!(converted::Vector{UInt32}, nodes, node_count)
    last = min(node_count, typemax(UInt32))
    for node in nodes
        1 <= node <= last || refuse("node $node is not in 1:$last")
        push!(converted, node - 1)
    end
    return converted
end

zero_based(nodes, node_count) = append_zero_based!(sizehint!(UInt32[], length(nodes)), nodes, node_count)

function check_paired(sources, targets)
    length(sources) == length(targets) || refuse("there are $(length(sources)) sources but $(length(targets)) targets")
    return nothing
end

function batch_arrays(graphs)
    node_counts, edge_counts, sources, targets = UInt32[], UInt32[], UInt32[], UInt32[]
    for (nodes, from, to) in graphs
        check_paired(from, to)
        push!(node_counts, in_range(UInt32, nodes, "nodes"))
        push!(edge_counts, length(from))
        append_zero_based!(sources, from, nodes)
        append_zero_based!(targets, to, nodes)
    end
    return node_counts, edge_counts, sources, targets
end

row_major(::Type{T}, rows, columns) where {T} = Matrix{T}(undef, columns, rows)
