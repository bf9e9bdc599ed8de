const GRAPHLETS = Int(DG_GRAPHLETS)
const NODE_ORBITS = Int(DG_NODE_ORBITS)
# The columns for each value of the keyword `of`.
const ESTIMATED_COLUMNS = (graphlets=GRAPHLETS, orbits=NODE_ORBITS)

"""
A matrix with a row for each node and the 29 columns G1 to G29, or the 73 columns O0 to O72, which also
tells how it was made:

- `values`: the plain `Matrix`.
- `errors`: the standard errors, in the same shape, if they were asked for; else `nothing`.
- `method`: `:model`, `:sample` or `:exact`.
- `exact_up_to`: the highest exact order, from 2 to 5.
- `samples`: the draws for each node and sampled order.
- `audit`: if it was asked for, `(; divergence, low, high)`: the measured KL(true ‖ estimate) in nats,
  summed over the orders, and an interval for it; else `nothing`.
- `summary`: the plan and any audit, in one line.
- `count_audit`: if it was asked for and the model gives counts, `(; miss_rate, log_error, judged)`; else
  `nothing`. The first two are as in [`score_counts`](@ref). Each is `(; value, low, high)`: its value for
  the cells that the audit could judge, and an interval for the whole table. `judged` has the share of
  those cells in each column.
"""
struct Estimate{T} <: AbstractMatrix{T}
    values::Matrix{T}
    errors::Union{Nothing,Matrix{T}}
    method::Symbol
    exact_up_to::Int
    samples::Int
    audit::Union{Nothing,@NamedTuple{divergence::Float64, low::Float64, high::Float64}}
    summary::String
    count_audit::Union{Nothing,CountAudit}
end

# `count_audit` may be left out.
Estimate{T}(values, errors, method, exact_up_to, samples, audit, summary) where {T} =
    Estimate{T}(values, errors, method, exact_up_to, samples, audit, summary, nothing)
Estimate(values::Matrix{T}, errors, method, exact_up_to, samples, audit, summary) where {T} =
    Estimate{T}(values, errors, method, exact_up_to, samples, audit, summary)

Base.size(estimate::Estimate) = size(estimate.values)
Base.IndexStyle(::Type{<:Estimate}) = IndexLinear()
Base.@propagate_inbounds Base.getindex(estimate::Estimate, index::Int) = estimate.values[index]

"""
    estimate(graph; keywords...) -> Estimate{Float32}

Each node's local graphlet frequencies. They sum to 1 within each order, or are all 0 where the node
is in no graphlet of that order. Beside the keywords that [`DeepGraphlet`](@ref) lists:

- `of=:graphlets`: with `:orbits`, give the counts of the 73 orbits instead, as an `Estimate{Float64}`.
- `method=:auto`: exact where that is cheap, else the model; or `:model`, `:sample` or `:exact`.
- `exact_up_to=0`: count exactly up to order 2 (the degrees alone), 3 or 4; 0 leaves it to the plan.
- `samples=0`: the draws for each node and order; 0 leaves it to the plan.
- `seed=1`: a seed gives the same numbers at any thread count.
- `model=nothing`: a [`Model`](@ref) in place of the built-in one.
- `device=:cpu`, `gpu=0`: with `:cuda`, run the model on the GPU that CUDA numbers `gpu`.
- `nodes=nothing`: give one row for each of these nodes, in this order.
- `errors=false`: give standard errors. Models give none, so `:auto` then samples.
- `audit=false`: measure the estimate's error.
- `count_audit=false`: as `audit`, and also give the error of the counts in the field `count_audit`, which
  [`Estimate`](@ref) describes. A result that is a named tuple has that field only then.
- `output=nothing`: write the table to this file, and return only
  `(; method, exact_up_to, samples, audit, summary)`. `errors` is then the path of a second file, or
  `false`. A long estimate keeps a checkpoint beside `output`, from which the same call goes on after a kill.
- `explain=false`: run nothing, and return the plan as
  `(; method, exact_up_to, samples, reason, memory, memory_per_thread, cpu_seconds, summary)`. `memory`
  is the bytes that it needs on one thread, and `memory_per_thread` the most that each further one adds.
  `cpu_seconds` is its time on one CPU core, as an order of magnitude. `summary` has all this in words.
"""
function estimate(graph::Graph; keywords...)
    # Read in this way, so that the result's type is known wherever `of` is left out.
    is_orbits = get(values(keywords), :of, nothing) === :orbits
    return run_estimate(is_orbits ? Float64 : Float32, graph; keywords...)
end

"""
    estimate_counts(graph; keywords...) -> Estimate{Float64}

As [`estimate`](@ref), but counts. Those of `method=:sample` are unbiased.
"""
estimate_counts(graph::Graph; keywords...) = run_estimate(Float64, graph; keywords...)

# Separates an estimate's own keywords from the common ones, and gives the height of its table.
function estimate_request(
    graph; method=:auto, exact_up_to=0, samples=0, seed=1, model=nothing, device=:cpu, gpu=0,
    nodes::ChosenNodes=nothing, audit::Bool=false, common...,
)
    refuse_mask(nodes)
    chosen = isnothing(nodes) ? nothing : zero_based(nodes, graph.nodes)
    settings = (; method, exact_up_to, samples, seed, model, device, gpu, nodes=chosen, audit)
    rows = isnothing(nodes) ? graph.nodes : length(nodes)
    return (; settings, common, rows)
end

# The same for the calls that give the table itself, with its width.
function table_request(graph; of=:graphlets, audit::Bool=false, count_audit::Bool=false, keywords...)
    columns = choose(ESTIMATED_COLUMNS, of, "of")
    request = estimate_request(graph; audit=audit || count_audit, keywords...)
    settings = (; request.settings..., orbits=of === :orbits)
    return (; request..., settings, columns, count_audit)
end

# Inlined, so that the result's type is known wherever `explain` is left out.
@inline function run_estimate(
    ::Type{T}, graph; errors::Union{Bool,AbstractString}=false, output::Output=nothing, explain::Bool=false,
    keywords...,
) where {T}
    request = table_request(graph; keywords...)
    if isnothing(output)
        errors isa Bool || refuse("`errors` is a path, so `output` must be one too")
    else
        errors === true && refuse("`output` is a path, so `errors` must be one too, or `false`")
    end
    files = (; output, errors_output=errors isa Bool ? nothing : errors)

    explain && return explain_estimate(T, graph, request; files, errors=errors === true)
    isnothing(output) || return estimate_to_files(T, graph, request; files)
    return estimate_in_memory(T, graph, request; errors)
end

estimate_function(::Type{Float32}) = dg_graph_estimate
estimate_function(::Type{Float64}) = dg_graph_estimate_counts

function estimate_in_memory(::Type{T}, graph, request; errors::Bool) where {T}
    values = row_major(T, request.rows, request.columns)
    standard_errors = errors ? similar(values) : C_NULL
    plan = with_job(graph.handle, request.settings; request.common...) do context, pointer, options
        read_plan(context; request.settings.audit, request.count_audit) do report
            @checked estimate_function(T)(context, pointer, options, values, standard_errors, length(values), report)
        end
    end
    return Estimate{T}(
        permutedims(values), errors ? permutedims(standard_errors) : nothing,
        plan.method, plan.exact_up_to, plan.samples, plan.audit, plan.summary, get(plan, :count_audit, nothing))
end

function estimate_to_files(::Type{T}, graph, request; files) where {T}
    settings = (; request.settings..., files...)
    return with_job(graph.handle, settings; request.common...) do context, pointer, options
        read_plan(context; settings.audit, request.count_audit) do report
            @checked estimate_function(T)(context, pointer, options, C_NULL, C_NULL, 0, report)
        end
    end
end

function explain_estimate(::Type{T}, graph, request; files, errors::Bool) where {T}
    settings = (; request.settings..., files..., explain=true)
    # No buffer is filled, but one for standard errors is how C asks for a plan that gives them.
    standard_errors = errors ? Ref{T}() : C_NULL
    return with_job(graph.handle, settings; request.common...) do context, pointer, options
        read_explanation(context) do report
            @checked estimate_function(T)(context, pointer, options, C_NULL, standard_errors, 0, report)
        end
    end
end
