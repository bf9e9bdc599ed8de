# Turning keywords into the library's options.

const METHODS = constants("DG_METHOD_")
const DEVICES = constants("DG_DEVICE_")
const PARTITIONERS = constants("DG_PARTITIONER_")

# The type of the keyword `output`.
const Output = Union{Nothing,AbstractString}

function in_range(::Type{T}, value, name) where {T}
    0 <= value <= typemax(T) || refuse("`$name` is $value, which is out of range")
    return T(value)
end

function choose(choices, choice, name)
    choice in keys(choices) || refuse("`$name` is $(repr(choice)), but must be one of $(keys(choices))")
    return choices[choice]
end

# Gives `body` a context from the common `keywords`, and options from `settings`.
function with_job(body, settings::NamedTuple; keywords...)
    with_context(; keywords...) do context
        options = Ref{Ptr{dg_options}}()
        @checked dg_options_new(options)
        try
            set_options(options[]; settings...)
            body(context, options[])
        finally
            dg_options_free(options[])
        end
    end
end

# The same, with the C object that the job works on between the two.
function with_job(body, handle::Handle, settings::NamedTuple; keywords...)
    with_job(settings; keywords...) do context, options
        borrow(pointer -> body(context, pointer, options), handle)
    end
end

# The defaults are the library's, so it has a note only for a keyword that the caller changed.
function set_options(
    options; method=:auto, exact_up_to=0, samples=0, seed=1, model=nothing, device=:cpu, gpu=0,
    nodes=nothing, audit=false, explain=false, order=nothing, induced=true, format=:auto, columns=nothing, two_mode=false,
    partitioner=:search, structure_only=false, output=nothing, errors_output=nothing, orbits=false,
    count_nodes=nothing, pairs=nothing, column_major=false, directed=false, random_graphs=0, homomorphisms=false,
)
    @checked dg_options_set_method(options, choose(METHODS, method, "method"))
    @checked dg_options_set_exact_up_to(options, in_range(UInt32, exact_up_to, "exact_up_to"))
    @checked dg_options_set_samples(options, in_range(UInt32, samples, "samples"))
    @checked dg_options_set_random_graphs(options, in_range(UInt32, random_graphs, "random_graphs"))
    @checked dg_options_set_seed(options, in_range(UInt64, seed, "seed"))
    @checked dg_options_set_device(options, choose(DEVICES, device, "device"), in_range(UInt16, gpu, "gpu"))
    @checked dg_options_set_orbits(options, orbits)
    @checked dg_options_set_audit(options, audit)
    @checked dg_options_set_explain(options, explain)
    @checked dg_options_set_directed(options, directed)
    isnothing(order) || @checked dg_options_set_order(options, in_range(UInt32, order, "order"))
    @checked dg_options_set_induced(options, induced)
    @checked dg_options_set_homomorphisms(options, homomorphisms)
    @checked dg_options_set_format(options, String(format))
    @checked dg_options_set_two_mode(options, two_mode)
    @checked dg_options_set_partitioner(options, choose(PARTITIONERS, partitioner, "partitioner"))
    @checked dg_options_set_structure_only(options, structure_only)
    @checked dg_options_set_column_major(options, column_major)
    isnothing(output) || @checked dg_options_set_output(options, output, something(errors_output, C_NULL))
    isnothing(nodes) || @checked dg_options_set_nodes(options, nodes, length(nodes))
    isnothing(count_nodes) || @checked dg_options_set_count_nodes(options, node_array(count_nodes))
    isnothing(pairs) || @checked dg_options_set_pairs(options, index_array(first(pairs)), index_array(last(pairs)))
    isnothing(columns) || set_columns(options, columns)
    isnothing(model) || set_model(options, model)
    return nothing
end

function set_columns(options, columns)
    is_pair = columns isa Union{Tuple,Pair,AbstractVector} && length(columns) == 2
    is_pair || refuse("`columns` is $(repr(columns)), but must be `(source, target)`")
    @checked dg_options_set_columns(options, string(first(columns)), string(last(columns)))
end

function set_model(options, model)
    borrow((model::Model).handle) do pointer
        @checked dg_options_set_model(options, pointer)
    end
end
