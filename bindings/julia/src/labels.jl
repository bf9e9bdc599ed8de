# Files and reports number nodes without names from 0, but the library names a graph from Julia's arrays
# from 1, and cannot renumber it. So a call that writes names works on a copy whose names start at 0.

# Gives `body` the handle of a graph with the names to write. `keywords` are the common ones.
function with_labels(body, graph::Graph; keywords...)
    graph.naming == :position || return body(graph.handle)
    # The caller has had the notes on loops and repeats.
    return closing(body, numbered_from_zero(graph; keywords..., notices=Notice[]))
end

# As `with_job` of a handle. If the table goes to a file, its rows have the right labels.
function with_job(body, graph::Graph, settings::NamedTuple; keywords...)
    job(handle) = with_job(body, handle, settings; keywords...)
    return isnothing(settings.output) ? job(graph.handle) : with_labels(job, graph; keywords...)
end

function numbered_from_zero(graph::Graph; keywords...)
    # A file tells what was dropped. So after the edges come as many repeats of the first, and loops at node 0.
    repeats = graph.edges .+ (1:graph.dropped_repeats)
    given = graph.edges + graph.dropped_repeats + graph.dropped_loops
    sources = zeros(UInt32, given)
    targets = zeros(UInt32, given)
    return with_job(graph.handle, (;); keywords...) do context, pointer, _
        @checked dg_graph_edges(context, pointer, sources, targets, graph.edges)
        for position in repeats
            sources[position] = first(sources)
            targets[position] = first(targets)
        end
        new_handle(dg_graph, dg_graph_free) do created
            @checked dg_graph_from_edges(context, graph.nodes, sources, targets, given, created)
        end
    end::Handle
end
