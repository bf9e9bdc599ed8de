# The library's messages, with options spelled as a Julia caller types them.

const ASKING_FOR_128_BITS = "`Int128` as the first argument"

function read_message(message)
    return (
        text=message_text(message),
        file=string_or_nothing(dg_message_file(message)),
        line=int_or_nothing(dg_message_line(message)),
    )
end

function message_text(message)
    text = IOBuffer()
    option = Ref{Cstring}()
    value = Ref{Cstring}()
    for index in Iterators.countfrom(0)
        part = dg_message_part(message, index, option, value)
        part == C_NULL && break
        if option[] == C_NULL
            print(text, unsafe_string(part))
        else
            print(text, spell_keyword(unsafe_string(option[]), string_or_nothing(value[])))
        end
    end
    return String(take!(text))
end

# Each keyword has the name of its option in C, but `nodes` serves counts too.
function spell_keyword(option, value)
    option == "count_nodes" && return "`nodes`"
    option == "wide" && return ASKING_FOR_128_BITS
    isnothing(value) && return "`$option`"
    option == "columns" && return "`columns=($(replace(value, "," => ", ")))`"
    is_literal = value in ("true", "false") || all(isdigit, value)
    return is_literal ? "`$option=$value`" : "`$option=:$value`"
end
