# Which graphlets are more common, or rarer, than by chance.

const Motif = @NamedTuple{
    pattern::String, name::String, count::Float64, random_mean::Float64, random_sd::Float64, z::Float64,
    p::Float64, profile::Float64, count_error::Float64,
}

"""
    find_motifs(graph; order=4, directed=false, random_graphs=0, method=:auto, seed=1, output=nothing, keywords...)
        -> (; rows, random_graphs, summary)

Compares each graphlet's copies with those in random graphs that have the same degrees, for orders 3 up to
`order`. `random_graphs=0` is 1,000 of them, or as few as 20 on a large graph. `method=:auto` samples the orders
that cost too much to count; `:exact` and `:sample` choose for all. `output` also writes the table to a file.

Each of `rows` has the fields `pattern`, `name`, `count`, `random_mean`, `random_sd`, `z`, `p` and `profile`, and
`count_error` for a sampled count. `z` and `profile` are `NaN` where `random_sd` is 0.
"""
function find_motifs(
    graph::Graph; order::Integer=4, directed::Bool=false, random_graphs::Integer=0, method=:auto, seed=1,
    output::Output=nothing, common...,
)
    settings = (; order, directed, random_graphs, method, seed, output)
    return with_job(graph.handle, settings; common...) do context, pointer, options
        found = Ref{Ptr{dg_motifs}}(C_NULL)
        try
            @checked dg_graph_motifs(context, pointer, options, found)
            row_count = Ref{UInt64}()
            made = Ref{UInt32}()
            @checked dg_motifs_size(found[], row_count, made)
            rows = Motif[read_motif(found[], row - 1) for row in 1:row_count[]]
            (; rows, random_graphs=Int(made[]), summary=unsafe_string(dg_motifs_summary(found[])))
        finally
            dg_motifs_free(found[])
        end
    end
end

function read_motif(found, row)
    pattern = Ref{Cstring}()
    name = Ref{Cstring}()
    # In the order of `Motif`'s fields.
    values = Vector{Float64}(undef, DG_MOTIF_VALUES)
    @checked dg_motifs_row(found, row, pattern, name, values, length(values))
    return Motif((unsafe_string(pattern[]), unsafe_string(name[]), values...))
end
