# Reading the library's report on an estimate: its plan, with its audit or its forecast.

const Measured = @NamedTuple{value::Float64, low::Float64, high::Float64}
const CountAudit = @NamedTuple{miss_rate::Measured, log_error::Measured, judged::Vector{Float64}}

# `create` has the library make the report. `audit` tells whether one was asked for, and `count_audit`
# whether the result is to have that field.
function read_plan(create, context; audit::Bool, count_audit::Bool=false)
    with_report(create) do report
        summary = respelled(dg_report_summary(report), context)
        plan = (; plan_of(report)..., audit=audit ? audit_of(report) : nothing, summary)
        count_audit ? (; plan..., count_audit=count_audit_of(report)) : plan
    end
end

# `create` has the library make the report, under `explain=true`.
function read_explanation(create, context)
    with_report(create) do report
        reason = unsafe_string(dg_report_reason(report))
        summary = respelled(dg_report_summary(report), context)
        (; plan_of(report)..., reason, forecast_of(report)..., summary)
    end
end

function with_report(body, create)
    report = Ref{Ptr{dg_report}}(C_NULL)
    try
        create(report)
        return body(report[])
    finally
        dg_report_free(report[])
    end
end

function plan_of(report)
    method = Ref{UInt32}()
    exact_up_to = Ref{UInt32}()
    samples = Ref{UInt32}()
    @checked dg_report_plan(report, method, exact_up_to, samples)
    return (method=name_of(method[], METHODS), exact_up_to=Int(exact_up_to[]), samples=Int(samples[]))
end

function audit_of(report)
    (; value, low, high) = measured(dg_report_audit, report)
    return (; divergence=value, low, high)
end

function measured(read, report)
    value = Ref{Float64}()
    low = Ref{Float64}()
    high = Ref{Float64}()
    @checked read(report, value, low, high)
    return (value=value[], low=low[], high=high[])
end

# It is `nothing` if the model gives no counts.
function count_audit_of(report)
    judged = zeros(GRAPHLETS)
    status = dg_report_judged(report, judged, length(judged), C_NULL)
    status == DG_ERROR_ARGUMENT && return nothing
    if status == DG_ERROR_BUFFER  # The audit is of orbits.
        judged = zeros(NODE_ORBITS)
        @checked dg_report_judged(report, judged, length(judged))
    end
    miss_rate = measured(dg_report_miss_rate, report)
    log_error = measured(dg_report_log_error, report)
    return (; miss_rate, log_error, judged)
end

function forecast_of(report)
    memory = Ref{UInt64}()
    memory_per_thread = Ref{UInt64}()
    cpu_seconds = Ref{Float64}()
    @checked dg_report_forecast(report, memory, memory_per_thread, cpu_seconds)
    return (memory=Int(memory[]), memory_per_thread=Int(memory_per_thread[]), cpu_seconds=cpu_seconds[])
end
