"""
    write_graph(path, graph; keywords...)

Save `graph`, with its names and the order of its edges, for [`read_graph`](@ref) to map. `path` must
end in `.dgg`. The file appears whole or not at all, and replaces an older one. Nodes without names
keep their order, but the file names them from 0.
"""
function write_graph(path::AbstractString, graph::Graph; keywords...)
    with_job(graph.handle, (;); keywords...) do context, pointer, _
        @checked dg_graph_write(context, pointer, path)
    end
end

"""
    convert_graph(input, output; format=:auto, columns=nothing, two_mode=false, directed=false, keywords...)

As [`read_graph`](@ref) and then [`write_graph`](@ref), for a graph that may be larger than `memory`.
"""
function convert_graph(
    input::AbstractString, output::AbstractString; format=:auto, columns=nothing, two_mode=false,
    directed::Bool=false, keywords...,
)
    with_job((; format, columns, two_mode, directed); keywords...) do context, options
        @checked dg_file_convert(context, input, options, output)
    end
end

"""
    generate_rmat(path; scale, edges, seed=1, keywords...)

Write a random R-MAT graph of `2^scale` nodes and `edges` distinct edges: as a `.dgg` if that is the
file extension, else as text. `scale` is from 1 to 31.
"""
function generate_rmat(path::AbstractString; scale::Integer, edges::Integer, seed=1, keywords...)
    with_job((; seed); keywords...) do context, options
        @checked dg_file_generate_rmat(
            context, in_range(UInt32, scale, "scale"), in_range(UInt64, edges, "edges"), options, path)
    end
end
