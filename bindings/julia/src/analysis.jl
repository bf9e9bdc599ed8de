# Similar nodes, distances between graphs, and the HTML report.

const SIMILARITIES = constants("DG_SIMILARITY_")
const DISTANCES = constants("DG_DISTANCE_")

"""
    similar_nodes(graph, nodes; other=nothing, top=10, output=nothing, keywords...)
        -> (; matches, similarities, measure)

For each of `nodes`, a row of the `top` nodes that are most like it, the best first, and a row of
their similarities from 0 to 1. They are nodes of the graph `other`, or else of `graph`, where no node
matches itself. `top` is lowered to the nodes that there are to choose from.

`measure` is `:orbits` under `method=:exact`, and under `:auto` where counting takes under about a minute.
Beyond that, `:auto` gives `:estimated_orbits`. With another method, a model, a device or `exact_up_to`, or
without ONNX Runtime on such a graph, it is `:frequencies`. `method`, `exact_up_to`, `samples`, `seed`,
`model`, `device` and `gpu` are as for [`estimate`](@ref). Nearly all the time goes into counting, so ask
for many nodes in one call. With `directed=true` it is `:directed_orbits`, which are always counted.

With `output`, the matches go to that file, and the result is only `(; measure)`.
"""
function similar_nodes(
    graph::Graph, nodes::AbstractVector{<:Integer}; other::Union{Nothing,Graph}=nothing, top::Integer=10,
    output::Output=nothing, directed::Bool=false, keywords...,
)
    top >= 1 || refuse("`top` is $top, but must be at least 1")
    request = estimate_request(graph; keywords..., nodes)
    # The nodes are an argument of this job, not an option.
    queries = request.settings.nodes
    settings = (; request.settings..., nodes=nothing, output, directed)

    candidates = isnothing(other) ? max(graph.nodes - 1, 0) : other.nodes
    width = min(top, candidates)
    matches = row_major(UInt32, length(queries), width, output)
    similarities = row_major(Float64, length(queries), width, output)
    measured_by = Ref{UInt32}()
    with_job(graph.handle, settings; request.common...) do context, pointer, options
        search(searched) = @checked dg_graph_similar(
            context, pointer, queries, length(queries), searched, options, width, matches, similarities,
            length(matches), measured_by)
        isnothing(other) ? search(C_NULL) : borrow(search, other.handle)
    end

    measure = name_of(measured_by[], SIMILARITIES)
    isnothing(output) || return (; measure)
    return (; matches=permutedims(matches) .+ 1, similarities=permutedims(similarities), measure)
end

"""
    compare_graphs(graphs; measure=:gcd11, method=:exact, report=false, keywords...) -> Matrix{Float64}

The distance between every two of the graphs. Each is counted or estimated once. `measure` is one of:

- `:gcd11`: the graphlet correlation distance over 11 orbits. It counts to order 4 only.
- `:gcd73`: the same over all 73.
- `:gdda`: 1 − the graphlet degree distribution agreement.
- `:rgfd`: the relative graphlet frequency distance.
- `:dgcd13`, `:dgcd129`: the directed graphlet correlation distances, of graphs that keep their directions.

`method=:auto` estimates each graph that would take over about a minute to count, and `:model` and `:sample`
estimate all. `exact_up_to`, `samples`, `seed`, `model`, `device` and `gpu` are then as for [`estimate`](@ref).

With `report=true`, the result is `(; distances, method, exact_up_to, samples, audit, summary)`, with the
plan of the last graph that was estimated. `method` is `:exact` if none was.
"""
function compare_graphs(graphs; keywords...)
    (; distances, plan) = run_comparison(graphs; keywords...)
    # Read in this way, so that the result's type is known wherever `report` is left out.
    return get(values(keywords), :report, false) ? (; distances, plan...) : distances
end

function run_comparison(
    graphs; measure=:gcd11, method=:exact, exact_up_to=0, samples=0, seed=1, model=nothing, device=:cpu, gpu=0,
    report::Bool=false, common...,
)
    distance = choose(DISTANCES, measure, "measure")
    settings = (; method, exact_up_to, samples, seed, model, device, gpu)
    handles = Handle[(graph::Graph).handle for graph in graphs]
    distances = Matrix{Float64}(undef, length(handles), length(handles))
    plan = with_job(settings; common...) do context, options
        borrow(handles) do pointers
            read_plan(context; audit=false) do created
                @checked dg_graphs_compare_estimates(
                    context, pointers, length(pointers), distance, options, distances, length(distances), created)
            end
        end
    end
    return (; distances, plan)
end

"""
    html_report(graph; title="graph", keywords...) -> (; html, method, exact_up_to, samples, audit, summary)

One HTML page about a graph, as `deepgraphlet report` writes it, under the heading `title`. Frequencies
are exact where that takes under about a minute. Otherwise `method`, `exact_up_to`, `samples`, `seed`,
`model`, `device` and `gpu` are as for [`estimate`](@ref). `nodes` lists nodes that the page must hold.
There, nodes without names are numbered from 0. With `directed=true` it is about directed patterns, which
are always counted. `random_graphs=0` is 1,000 of them, or as few as 20 on a large graph.

`html` is the page. The rest tells how its frequencies were made, as an audited [`Estimate`](@ref) does.
"""
function html_report(
    graph::Graph; title::AbstractString="graph", directed::Bool=false, random_graphs::Integer=0, keywords...,
)
    (; settings, common) = estimate_request(graph; keywords...)
    return with_job(graph.handle, (; settings..., directed, random_graphs); common...) do context, pointer, options
        page = Ref{Ptr{dg_text}}(C_NULL)
        try
            plan = read_plan(context; audit=true) do report
                @checked dg_graph_html_report(context, pointer, title, options, page, report)
            end
            (; html=unsafe_string(dg_text_string(page[])), plan...)
        finally
            dg_text_free(page[])
        end
    end
end
