"""
    Counter(graph; of=:graphlets, order=5, induced=true, nodes=nothing, pairs=nothing, keywords...)

The table of [`count_graphlets`](@ref) by ranges of rows, in any order and from any tasks. Making it
runs the passes over the whole graph. A row then costs about its node's degree.

```julia
counter = DeepGraphlet.Counter(graph; of=:orbits)
count_graphlets(counter, 1:100)
```

The properties `rows` and `columns` are the size of the whole table. A counter is immutable, and stays
usable after its graph is closed. `close` frees it without waiting for the garbage collector.
"""
struct Counter
    rows::Int
    columns::Int
    handle::Handle
end

Base.propertynames(::Counter, private::Bool=false) = private ? fieldnames(Counter) : (:rows, :columns)
Base.show(io::IO, counter::Counter) = print(io, "DeepGraphlet.Counter($(counter.rows) rows)")
Base.close(counter::Counter) = close(counter.handle)
Base.isopen(counter::Counter) = isopen(counter.handle)

function Counter(graph::Graph; keywords...)
    (; counted, settings, common) = count_request(graph; keywords...)
    handle = with_job(graph.handle, settings; common...) do context, pointer, options
        new_handle(dg_counter, dg_counter_free) do created
            @checked dg_counter_new(context, pointer, options, counted, created)
        end
    end::Handle
    rows = Ref{UInt64}()
    columns = Ref{UInt64}()
    borrow(handle) do pointer
        @checked dg_counter_shape(pointer, rows, columns)
    end
    return Counter(rows[], columns[], handle)
end

"""
    count_graphlets([T=Int64], counter, rows; keywords...) -> Matrix{T}

A range of `rows` of a [`Counter`](@ref)'s table.
"""
count_graphlets(counter::Counter, rows::AbstractUnitRange{<:Integer}; keywords...) =
    count_graphlets(Int64, counter, rows; keywords...)

function count_graphlets(T::CountType, counter::Counter, rows::AbstractUnitRange{<:Integer}; keywords...)
    first = first_row(rows, counter.rows)
    count! = T == Int128 ? dg_counter_rows_wide : dg_counter_rows
    counts = row_major(T, length(rows), counter.columns)
    with_context(; keywords...) do context
        borrow(counter.handle) do pointer
            @checked count!(context, pointer, first, length(rows), counts, length(counts))
        end
    end
    return permutedims(check_signed(counts))
end
