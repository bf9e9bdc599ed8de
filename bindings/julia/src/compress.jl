const PARTITIONERS = (search=0, louvain=1, label_propagation=2, block_model=3, learned=4)
const BITS = (header=0, dictionary=1, blocks=2, cuts=3, labels=4, total=5, uniform=6, edge_list=7, erdos_renyi=8)

"""
    compress_collection(collection; partitioner, model=nothing, structure_only=false, keywords...)
        -> (; bytes, bits, dictionary)

Compress a [`Collection`](@ref). Nothing is lost but the numbering of each graph's nodes. So one that had
loops, or an edge with two different values, is refused, unless `structure_only` drops all labels and
attributes.

`partitioner` is `:search`, `:louvain`, `:label_propagation`, `:block_model`, or `:learned`, which runs
a `model` from `deepgraphlet-train pnc`. The default is `:search`, or `:learned` with a model.

- `bytes`: the file, as `deepgraphlet compress` writes it.
- `bits`: those of the `header`, `dictionary`, `blocks`, `cuts` and `labels`, and their `total`. Then what
  the codes `uniform`, `edge_list` and `erdos_renyi` would spend on the structure.
- `dictionary`: a collection of the atoms, the most used first, each with its number of blocks as its label.
"""
function compress_collection(
    collection::Collection; model=nothing, partitioner=isnothing(model) ? :search : :learned,
    structure_only::Bool=false, keywords...,
)
    handle = with_collection(collection, (; model, partitioner, structure_only); keywords...) do context, pointer, options
        created = Ref(C_NULL)
        @checked dg_collection_compress(
            context::Ptr{Cvoid}, pointer::Ptr{Cvoid}, options::Ptr{Cvoid}, created::Ptr{Ptr{Cvoid}})
        Handle(free_compressed, created[])
    end::Handle
    closing(handle) do _
        borrow(handle) do compressed
            bits = map(BITS) do part
                spent = Ref{Float64}()
                @checked dg_compressed_bits(compressed::Ptr{Cvoid}, part::UInt32, spent::Ptr{Float64})
                spent[]
            end
            dictionary = build_collection(; keywords...) do context, created
                @checked dg_compressed_dictionary(context::Ptr{Cvoid}, compressed::Ptr{Cvoid}, created::Ptr{Ptr{Cvoid}})
            end
            (; bytes=compressed_bytes(compressed), bits, dictionary)
        end
    end
end

free_compressed(compressed) = @ccall library.dg_compressed_free(compressed::Ptr{Cvoid})::Cvoid

function compressed_bytes(compressed)
    needed = Ref{UInt64}(0)
    # It fails for want of a buffer, but tells the size.
    @ccall library.dg_compressed_bytes(
        compressed::Ptr{Cvoid}, C_NULL::Ptr{UInt8}, 0::UInt64, needed::Ptr{UInt64}, C_NULL::Ptr{Ptr{Cvoid}})::Int32
    bytes = Vector{UInt8}(undef, needed[])
    @checked dg_compressed_bytes(compressed::Ptr{Cvoid}, bytes::Ptr{UInt8}, length(bytes)::UInt64, C_NULL::Ptr{UInt64})
    return bytes
end

"""
    decompress_collection(bytes; keywords...) -> Collection

The graphs that [`compress_collection`](@ref) was given, in their order, each isomorphic to its original.
For a file, pass `read(path)`.
"""
function decompress_collection(bytes::AbstractVector{UInt8}; keywords...)
    dense = convert(Vector{UInt8}, bytes)
    return build_collection(; keywords...) do context, created
        @checked dg_collection_decompress(
            context::Ptr{Cvoid}, dense::Ptr{UInt8}, length(dense)::UInt64, created::Ptr{Ptr{Cvoid}})
    end
end
