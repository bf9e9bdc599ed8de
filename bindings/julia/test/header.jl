# Nothing else checks a `ccall` against the C declaration.

const HEADER = replace(read(joinpath(PREFIX, "include", "deepgraphlet.h"), String), r"/\*.*?\*/"s => "")

const C_TYPES = Dict(
    "uint32_t" => UInt32, "uint64_t" => UInt64, "int64_t" => Int64, "dg_status" => Int32, "float" => Float32,
    "double" => Float64, "char" => UInt8, "dg_uint128" => UInt128, "dg_progress_callback" => Ptr{Cvoid},
    "dg_rows_callback" => Ptr{Cvoid}, "uint8_t" => UInt8,
)

function julia_type(declaration)
    name = match(r"^\s*(?:const )?(?:struct )?(\w+)", declaration)[1]
    type, stars = get(C_TYPES, name, Cvoid), count('*', declaration)
    if contains(declaration, "const char *")
        type, stars = Cstring, stars - 1
    end
    return foldl((inner, _) -> Ptr{inner}, 1:stars; init=type)
end

function declared_functions()
    declarations = eachmatch(r"^(dg_status |void |const char \*)(dg_\w+)\((.*?)\);"ms, HEADER)
    return Set(
        name => Any[julia_type.(filter(!=("void"), split(arguments, ','))); julia_type(result)]
        for (result, name, arguments) in declarations
    )
end

argument_types(call) = [eval(argument.args[2]) for argument in call.args[2:end]]

function find_calls!(calls, code)
    code isa Expr && code.head != :macro || return calls
    if code.head == :macrocall && code.args[1] == Symbol("@checked")
        call = code.args[end]
        push!(calls, string(call.args[1]) => Any[argument_types(call); Ptr{Ptr{Cvoid}}; Int32])
    elseif code.head == :macrocall && code.args[1] == Symbol("@ccall")
        call, result = code.args[end].args
        push!(calls, string(call.args[1].args[2].value) => Any[argument_types(call); eval(result)])
    end
    return foldl(find_calls!, code.args; init=calls)
end

@testset "every function is bound, with its types" begin
    sources = Meta.parseall.(read.(readdir(joinpath(PACKAGE, "src"); join=true), String))
    bound, declared = foldl(find_calls!, sources; init=Set()), declared_functions()
    @test length(declared) == length(unique(found.match for found in eachmatch(r"\bdg_\w+\(", HEADER)))
    @test isempty(setdiff(declared, bound))
    @test isempty(setdiff(bound, declared))
end

@testset "the constants of $group" for (group, bound) in (
    "ERROR" => DeepGraphlet.ERRORS, "METHOD" => DeepGraphlet.METHODS, "DEVICE" => DeepGraphlet.DEVICES,
    "PROPERTY" => DeepGraphlet.PROPERTIES, "COUNT" => DeepGraphlet.COUNTS,
    "SIMILARITY" => DeepGraphlet.SIMILARITIES, "DISTANCE" => DeepGraphlet.DISTANCES, "OF" => DeepGraphlet.LEVELS,
    "PARTITIONER" => DeepGraphlet.PARTITIONERS, "BITS" => DeepGraphlet.BITS,
)
    declared = eachmatch(Regex("#define DG_$(group)_(\\w+) (\\d+)"), HEADER)
    @test Dict(pairs(bound)) == Dict(Symbol(lowercase(name)) => parse(Int, value) for (name, value) in declared)
end

@testset "every public name has a docstring" begin
    @test isempty(Docs.undocumented_names(DeepGraphlet))
end
