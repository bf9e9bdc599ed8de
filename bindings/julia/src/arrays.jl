# Julia's vectors as the library's `dg_array`. A call keeps each of these alive while it runs.

const VALUE_TYPES = Dict(
    UInt32 => DG_TYPE_UINT32, Int32 => DG_TYPE_INT32, UInt64 => DG_TYPE_UINT64, Int64 => DG_TYPE_INT64)
const FROM_ONE = 1
const NO_NAMES = dg_array(C_NULL, 0, 1, DG_TYPE_STRING, 0)

# Nodes or offsets, counted from 1.
struct IndexArray
    values::StridedVector
end

# It copies only a vector that the library cannot read where it lies.
function index_array(values::AbstractVector{<:Integer})
    is_readable(values) && return IndexArray(values)
    copied = sizehint!(Int64[], length(values))
    for value in values
        typemin(Int64) <= value <= typemax(Int64) || refuse("node $value is out of range")
        push!(copied, value)
    end
    return IndexArray(copied)
end

is_readable(::AbstractVector) = false

function is_readable(values::StridedVector{T}) where {T}
    haskey(VALUE_TYPES, T) || return false
    is_aligned = UInt(pointer(values)) % sizeof(T) == 0
    return is_aligned && stride(values, 1) > 0
end

Base.length(array::IndexArray) = length(array.values)
Base.cconvert(::Type{dg_array}, array::IndexArray) = array

function Base.unsafe_convert(::Type{dg_array}, array::IndexArray)
    (; values) = array
    return dg_array(pointer(values), length(values), stride(values, 1), VALUE_TYPES[eltype(values)], FROM_ONE)
end

# Names, as C strings. A `String` already ends in a zero.
struct NameArray
    names::Vector{String} # They own what `pointers` point to.
    pointers::Vector{Ptr{UInt8}}
end

function name_array(given::AbstractVector{<:Union{Integer,AbstractString}})
    names = String[string(name) for name in given]
    for name in names
        '\0' in name && refuse("the name $(repr(name)) holds a zero byte")
    end
    return NameArray(names, pointer.(names))
end

Base.cconvert(::Type{dg_array}, array::NameArray) = array

function Base.unsafe_convert(::Type{dg_array}, array::NameArray)
    return dg_array(pointer(array.pointers), length(array.pointers), 1, DG_TYPE_STRING, FROM_ONE)
end
