# The limit of `dg_estimator_split`, checked here before the bounds are allocated.
const MOST_PARTS = 2^20

"""
    Estimator(graph; keywords...)

An estimate in two stages, each of which can be cut into ranges for any tasks, processes or machines.
Each makes an estimator of the same graph and the same keywords of [`estimate`](@ref), apart from
`output` and `explain`. That chooses the plan and does what needs the whole graph. The rows are those
of one call, byte for byte.

```julia
parts = split_states(estimator, 8)
states = zeros(UInt8, last(parts[end]))
Threads.@threads for part in parts
    survey!(view(states, part), estimator, part)
end
estimate(estimator, states, 1:100).values
```

States are opaque bytes, aligned to 8 as a `Vector` or a mapped file is. Only the method `:model` has
any. `errors=true` does not steer `:auto` away from the model: give `method=:sample` with it.

The property `rows` is the height of the whole table. An estimator is immutable, and stays usable after
its graph is closed. `close` frees it without waiting for the garbage collector.
"""
struct Estimator
    rows::Int
    orbits::Bool
    errors::Bool
    audit::Bool
    count_audit::Bool
    handle::Handle
end

Base.propertynames(::Estimator, private::Bool=false) = private ? fieldnames(Estimator) : (:rows,)
Base.show(io::IO, estimator::Estimator) = print(io, "DeepGraphlet.Estimator($(estimator.rows) rows)")
Base.close(estimator::Estimator) = close(estimator.handle)
Base.isopen(estimator::Estimator) = isopen(estimator.handle)

function Estimator(graph::Graph; errors::Bool=false, keywords...)
    (; settings, common, rows, count_audit) = table_request(graph; keywords...)
    handle = with_job(graph.handle, settings; common...) do context, pointer, options
        new_handle(dg_estimator, dg_estimator_free) do created
            @checked dg_estimator_new(context, pointer, options, created)
        end
    end
    return Estimator(rows, settings.orbits, errors, settings.audit, count_audit, handle)
end

"""
    split_states(estimator, parts) -> Vector{UnitRange{Int}}

Cut an [`Estimator`](@ref)'s states into 1 to 2^20 ranges of bytes, of about equal work. Some may be
empty. The last one ends at the size of all states.
"""
function split_states(estimator::Estimator, parts::Integer)
    1 <= parts <= MOST_PARTS || refuse("`parts` is $parts, but must be in 1:$MOST_PARTS")
    bounds = Vector{UInt64}(undef, parts + 1)
    borrow(estimator.handle) do pointer
        @checked dg_estimator_split(pointer, parts, bounds, length(bounds))
    end
    return [Int(bounds[part])+1:Int(bounds[part+1]) for part in 1:parts]
end

"""
    survey!(part, estimator, range; keywords...) -> part

Fill `part` with the states' bytes in `range`, which is from [`split_states`](@ref) and of its length.
"""
function survey!(part::StridedVector{UInt8}, estimator::Estimator, range::AbstractUnitRange{<:Integer}; keywords...)
    length(part) == length(range) || refuse("`part` has $(length(part)) bytes, but the range has $(length(range))")
    first(range) >= 1 || refuse("$range is not a range from `split_states`")
    start = UInt64(first(range) - 1)
    with_estimator(estimator, part; keywords...) do context, pointer
        @checked dg_estimator_survey(context, pointer, start, start + length(part), part, length(part))
    end
    return part
end

"""
    estimate(estimator, states, rows; keywords...) -> (; values, errors)

A range of `rows` of the frequencies, or under `of=:orbits` of the orbits' counts, from all of an
[`Estimator`](@ref)'s states. `errors` is `nothing` unless the estimator was asked for them.
"""
estimate(estimator::Estimator, states::StridedVector{UInt8}, rows::AbstractUnitRange{<:Integer}; keywords...) =
    estimate_rows(estimator.orbits ? Float64 : Float32, estimator, states, rows; keywords...)

"""
    estimate_counts(estimator, states, rows; keywords...) -> (; values, errors)

As [`estimate`](@ref) of an [`Estimator`](@ref), but counts.
"""
estimate_counts(estimator::Estimator, states::StridedVector{UInt8}, rows::AbstractUnitRange{<:Integer}; keywords...) =
    estimate_rows(Float64, estimator, states, rows; keywords...)

"""
    estimate_report(estimator, states=UInt8[]; keywords...) -> (; method, exact_up_to, samples, audit, summary)

How an [`Estimator`](@ref)'s rows are made, as an [`Estimate`](@ref) tells it. This runs the audit, if
the estimator was asked for one. Only an audit needs `states`.
"""
function estimate_report(estimator::Estimator, states::StridedVector{UInt8}=UInt8[]; keywords...)
    return with_estimator(estimator, states; keywords...) do context, pointer
        read_plan(context; estimator.audit, estimator.count_audit) do report
            @checked dg_estimator_report(context, pointer, states, length(states), report)
        end
    end
end

function with_estimator(body, estimator, bytes; keywords...)
    stride(bytes, 1) == 1 || refuse("the states must be contiguous")
    return with_context(context -> borrow(pointer -> body(context, pointer), estimator.handle); keywords...)
end

estimator_function(::Type{Float32}) = dg_estimator_frequencies
estimator_function(::Type{Float64}) = dg_estimator_counts

function estimate_rows(::Type{T}, estimator, states, rows; keywords...) where {T}
    first = first_row(rows, estimator.rows)
    values = row_major(T, length(rows), estimator.orbits ? NODE_ORBITS : GRAPHLETS)
    standard_errors = estimator.errors ? similar(values) : C_NULL
    with_estimator(estimator, states; keywords...) do context, pointer
        @checked estimator_function(T)(
            context, pointer, states, length(states), first, length(rows), values, standard_errors, length(values))
    end
    return (values=permutedims(values), errors=estimator.errors ? permutedims(standard_errors) : nothing)
end
