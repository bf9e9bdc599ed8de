# Tables that are handed over some rows at a time, and never held whole.

# The function that takes a stream's rows, of `columns` values of type `T` each.
struct RowReceiver{T}
    take::Any
    columns::Int
end

function on_rows(data, first, count, values)
    return answer(receiver -> receive(receiver, Int(first) .+ (1:Int(count)), values), data)
end

function receive(receiver::RowReceiver{T}, rows, values) where {T}
    # `Int128` must be aligned to 16 bytes and the library's counts only to 8, so they are copied as bytes.
    copied = row_major(T, length(rows), receiver.columns)
    GC.@preserve copied unsafe_copyto!(Ptr{UInt8}(pointer(copied)), Ptr{UInt8}(values), sizeof(copied))
    receiver.take(rows, permutedims(copied))
end

"""
    estimate_stream(take, graph; counts=false, keywords...) -> (; method, exact_up_to, samples, audit, summary)

As [`estimate`](@ref) without `errors`, `output` and `explain`, but the table is never held whole:
`take(rows, frequencies)` gets a range of some thousands of rows and their `Matrix{Float32}`, which it
may keep. It is called in order, on the caller's task. What it throws ends the call and reaches the
caller. The result tells how the estimate was made, as an [`Estimate`](@ref) does.

With `counts=true` or `of=:orbits`, `take` gets a `Matrix{Float64}` of counts.

```julia
estimate_stream(graph) do rows, frequencies
    triangle_shares[rows] = frequencies[:, 2]
end
```
"""
function estimate_stream(take, graph::Graph; counts::Bool=false, keywords...)
    (; settings, common, columns, count_audit) = table_request(graph; keywords...)
    T = counts || settings.orbits ? Float64 : Float32
    stream = T == Float64 ? dg_graph_estimate_counts_stream : dg_graph_estimate_stream
    callback = T == Float64 ? @dg_estimated_counts_callback(on_rows) : @dg_rows_callback(on_rows)
    return with_job(graph.handle, settings; common...) do context, pointer, options
        with_callback(RowReceiver{T}(take, columns)) do data
            read_plan(context; settings.audit, count_audit) do report
                @checked stream(context, pointer, options, callback, data, report)
            end
        end
    end
end

"""
    count_stream(take, [T=Int64], graph; of=:graphlets, order=5, induced=true, nodes=nothing, pairs=nothing,
        keywords...)

As [`count_graphlets`](@ref), but the table is never held whole: `take(rows, counts)` gets a range of
rows and their `Matrix{T}`, as in [`estimate_stream`](@ref).
"""
count_stream(take, graph::Graph; keywords...) = count_stream(take, Int64, graph; keywords...)

function count_stream(take, T::CountType, graph::Graph; keywords...)
    (; counted, settings, common) = count_request(graph; keywords...)
    stream = T == Int128 ? dg_graph_count_stream_wide : dg_graph_count_stream
    callback = T == Int128 ? @dg_wide_counts_callback(on_rows) : @dg_counts_callback(on_rows)
    take_checked(rows, counts) = take(rows, check_signed(counts))
    with_job(graph.handle, settings; common...) do context, pointer, options
        with_callback(RowReceiver{T}(take_checked, count_columns(options, counted))) do data
            @checked stream(context, pointer, options, counted, callback, data)
        end
    end
    return nothing
end
