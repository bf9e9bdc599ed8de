# Owns a C object, and frees it once it is closed and no call is using it.
# Atomic rather than locked, since a finalizer may not wait.
mutable struct Handle
    const pointer::Ptr{Cvoid}
    const free::Function
    @atomic open::Bool
    @atomic users::Int # The calls in progress, and one more while it is open.

    Handle(free, pointer) = finalizer(close, new(pointer, free, true, 1))
end

# Owns the C object of type `T` that `create` has the library make.
function new_handle(create, ::Type{T}, free) where {T}
    created = Ref{Ptr{T}}(C_NULL)
    try
        create(created)
    catch
        # It may fail after the object is made, as when a collection's labels are refused.
        free(created[])
        rethrow()
    end
    return Handle(free, created[])
end

# Serialization leaves a NULL, which the library would take for its built-in model.
Base.isopen(handle::Handle) = (@atomic handle.open) && handle.pointer != C_NULL

function Base.close(handle::Handle)
    (@atomicswap handle.open = false) && release(handle)
    return nothing
end

# A copy would free the object a second time, and the object is immutable.
Base.deepcopy_internal(handle::Handle, ::IdDict) = handle

function acquire(handle::Handle)
    while isopen(handle)
        users = @atomic handle.users
        users > 0 && (@atomicreplace handle.users users => users + 1).success && return
    end
    refuse("the graph, collection, set of patterns, model, counter, estimator or queries handle is closed")
end

release(handle::Handle) = (@atomic handle.users -= 1) == 0 && handle.free(handle.pointer)

function closing(body, temporary)
    try
        return body(temporary)
    finally
        close(temporary)
    end
end

# Gives `body` the pointer, which stays valid even if another task closes the handle meanwhile.
function borrow(body, handle::Handle)
    acquire(handle)
    try
        return GC.@preserve handle body(handle.pointer)
    finally
        release(handle)
    end
end

function borrow(body, handles::Array{Handle})
    pointers = Ptr{Cvoid}[]
    try
        for handle in handles
            acquire(handle)
            push!(pointers, handle.pointer)
        end
        return GC.@preserve handles body(pointers)
    finally
        foreach(release, first(handles, length(pointers)))
    end
end
