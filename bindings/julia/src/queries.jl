# Queries have no directions.
const QUERY_COUNTS = Base.structdiff(COUNTS, NamedTuple{(:triads,)})

"""
    Queries(graph; order=5, induced=true, keywords...)

Answers questions about a few nodes or pairs of `graph`, from any tasks at once. Making it does all that
needs the whole graph. A question then takes time and memory that follow its nodes' neighbourhoods.

```julia
queries = DeepGraphlet.Queries(graph; order=4)
count_graphlets(queries; nodes=[3, 1], of=:orbits)
count_graphlets(queries; pairs=([1, 2], [4, 4]))
estimate(queries; nodes=[3]).values
```

`order` and `induced` hold for every count. `of`, `method`, `exact_up_to`, `samples`, `seed`, `model`,
`device`, `gpu` and `errors` hold for every estimate, and are as for [`estimate`](@ref). `method` also says
what to prepare:

- `:auto`: the triangles on each edge, for exact rows; and the sampler.
- `:exact`: only the triangles. Estimates are refused.
- `:sample`, `:model`: only those estimates. An exact row then finds its own triangles.

It is immutable, and stays usable after its graph is closed. `close` frees it without waiting for the
garbage collector.
"""
struct Queries
    exact_columns::NamedTuple{keys(QUERY_COUNTS),NTuple{length(QUERY_COUNTS),Int}} # For each value of `of`.
    orbits::Bool
    errors::Bool
    plan::NamedTuple
    handle::Handle
end

Base.propertynames(::Queries, private::Bool=false) = private ? fieldnames(Queries) : ()
Base.show(io::IO, ::Queries) = print(io, "DeepGraphlet.Queries(…)")
Base.close(queries::Queries) = close(queries.handle)
Base.isopen(queries::Queries) = isopen(queries.handle)

function Queries(
    graph::Graph; order=5, induced::Bool=true, of=:graphlets, method=:auto, exact_up_to=0, samples=0, seed=1,
    model=nothing, device=:cpu, gpu=0, errors::Bool=false, common...,
)
    orbits = choose(ESTIMATED_COLUMNS, of, "of") == NODE_ORBITS
    settings = (; order, induced, orbits, method, exact_up_to, samples, seed, model, device, gpu, column_major=true)
    return with_job(graph.handle, settings; common...) do context, pointer, options
        exact_columns = map(counted -> count_columns(options, counted), QUERY_COUNTS)
        plan = Ref{NamedTuple}()
        handle = new_handle(dg_queries, dg_queries_free) do created
            plan[] = read_plan(context; audit=false) do report
                @checked dg_queries_new(context, pointer, options, created, report)
            end
        end
        Queries(exact_columns, orbits, errors, plan[], handle)
    end::Queries
end

"""
    count_graphlets([T=Int64], queries; nodes, of=:graphlets, keywords...) -> Matrix{T}
    count_graphlets([T=Int64], queries; pairs, keywords...) -> Matrix{T}

The exact rows of some `nodes`, or the edge orbits of some `pairs`, from [`Queries`](@ref).
"""
count_graphlets(queries::Queries; keywords...) = count_graphlets(Int64, queries; keywords...)

function count_graphlets(
    T::CountType, queries::Queries; nodes::ChosenNodes=nothing, pairs::ChosenPairs=nothing,
    of=default_counted(pairs), keywords...,
)
    isnothing(nodes) != isnothing(pairs) || refuse("a question needs either `nodes` or `pairs`")
    isnothing(pairs) && return ask_for_nodes(T, queries, node_array(nodes), of; keywords...)
    of == :edge_orbits || refuse("`pairs` chooses rows of edge orbits only")
    return ask_for_pairs(T, queries, map(index_array, pairs)...; keywords...)
end

function ask_for_nodes(::Type{T}, queries, nodes, of; keywords...) where {T}
    counted = choose(COUNTS, of, "of")
    count! = T == Int128 ? dg_queries_count_nodes_wide : dg_queries_count_nodes
    counts = Matrix{T}(undef, length(nodes), queries.exact_columns[of])
    ask(queries; keywords...) do context, pointer
        @checked count!(context, pointer, counted, nodes, counts, length(counts))
    end
    return check_signed(counts)
end

function ask_for_pairs(::Type{T}, queries, sources, targets; keywords...) where {T}
    count! = T == Int128 ? dg_queries_count_pairs_wide : dg_queries_count_pairs
    counts = Matrix{T}(undef, length(sources), queries.exact_columns.edge_orbits)
    ask(queries; keywords...) do context, pointer
        @checked count!(context, pointer, sources, targets, counts, length(counts))
    end
    return check_signed(counts)
end

"""
    estimate(queries; nodes, keywords...) -> (; values, errors)

The estimated rows of some `nodes`, from [`Queries`](@ref). `errors` is `nothing` unless that was made with
`errors=true`.
"""
estimate(queries::Queries; keywords...) = ask_for_estimate(queries.orbits ? Float64 : Float32, queries; keywords...)

"""
    estimate_counts(queries; nodes, keywords...) -> (; values, errors)

As [`estimate`](@ref) of [`Queries`](@ref), but counts.
"""
estimate_counts(queries::Queries; keywords...) = ask_for_estimate(Float64, queries; keywords...)

"""
    estimate_report(queries) -> (; method, exact_up_to, samples, audit, summary)

The plan by which [`Queries`](@ref) estimates, as an [`Estimate`](@ref) tells it.
"""
estimate_report(queries::Queries) = queries.plan

function ask_for_estimate(::Type{T}, queries; nodes::AbstractVector{<:Integer}, keywords...) where {T}
    estimate! = T == Float64 ? dg_queries_estimate_counts : dg_queries_estimate
    values = Matrix{T}(undef, length(nodes), queries.orbits ? NODE_ORBITS : GRAPHLETS)
    errors = queries.errors ? similar(values) : nothing
    ask(queries; keywords...) do context, pointer
        @checked estimate!(context, pointer, node_array(nodes), values, something(errors, C_NULL), length(values))
    end
    return (; values, errors)
end

function ask(body, queries::Queries; keywords...)
    return with_context(context -> borrow(pointer -> body(context, pointer), queries.handle); keywords...)
end
