const METHODS = (auto=0, model=1, sample=2, exact=3)
const DEVICES = (cpu=0, cuda=1)

function in_range(::Type{T}, value, name) where {T}
    0 <= value <= typemax(T) || refuse("`$name` is $value, which is out of range")
    return T(value)
end

function choose(choices, choice, name)
    choice in keys(choices) || refuse("`$name` is $(repr(choice)), but must be one of $(keys(choices))")
    return choices[choice]
end

function with_options(body; settings...)
    created = Ref(C_NULL)
    @checked dg_options_new(created::Ptr{Ptr{Cvoid}})
    try
        set_options(created[]; settings...)
        return body(created[])
    finally
        @ccall library.dg_options_free(created[]::Ptr{Cvoid})::Cvoid
    end
end

function set_options(
    options; method=:auto, exact_up_to=0, samples=0, seed=1, model=nothing, device=:cpu, gpu=0,
    nodes=nothing, audit=false, order=5, induced=true, format=:auto, columns=nothing, partitioner=:search,
    structure_only=false,
)
    @checked dg_options_set_method(options::Ptr{Cvoid}, choose(METHODS, method, "method")::UInt32)
    @checked dg_options_set_exact_up_to(options::Ptr{Cvoid}, in_range(UInt32, exact_up_to, "exact_up_to")::UInt32)
    @checked dg_options_set_samples(options::Ptr{Cvoid}, in_range(UInt32, samples, "samples")::UInt32)
    @checked dg_options_set_seed(options::Ptr{Cvoid}, in_range(UInt64, seed, "seed")::UInt64)
    @checked dg_options_set_device(
        options::Ptr{Cvoid}, choose(DEVICES, device, "device")::UInt32, in_range(UInt32, gpu, "gpu")::UInt32)
    @checked dg_options_set_audit(options::Ptr{Cvoid}, audit::UInt32)
    @checked dg_options_set_order(options::Ptr{Cvoid}, in_range(UInt32, order, "order")::UInt32)
    @checked dg_options_set_induced(options::Ptr{Cvoid}, induced::UInt32)
    @checked dg_options_set_format(options::Ptr{Cvoid}, String(format)::Cstring)
    @checked dg_options_set_partitioner(options::Ptr{Cvoid}, choose(PARTITIONERS, partitioner, "partitioner")::UInt32)
    @checked dg_options_set_structure_only(options::Ptr{Cvoid}, structure_only::UInt32)
    if !isnothing(columns)
        columns isa Union{Tuple,Pair,AbstractVector} && length(columns) == 2 ||
            refuse("`columns` is $(repr(columns)), but must be `(source, target)`")
        source, target = columns
        @checked dg_options_set_columns(options::Ptr{Cvoid}, string(source)::Cstring, string(target)::Cstring)
    end
    isnothing(nodes) || @checked dg_options_set_nodes(options::Ptr{Cvoid}, nodes::Ptr{UInt32}, length(nodes)::UInt64)
    isnothing(model) || borrow((model::Model).handle) do pointer
        @checked dg_options_set_model(options::Ptr{Cvoid}, pointer::Ptr{Cvoid})
    end
    return nothing
end
