const NOTICES = constants("DG_NOTICE_")

"""
A *note* on what a call assumed, dropped or ignored, or a *warning* that its result may not be what
was meant. A call adds them to the vector that is its keyword `notices`.

- `kind`: see the table. Later releases may add kinds.
- `is_warning`: whether it is a warning.
- `message`: what it says, starting with any file and line.
- `file`, `line`: the file that it is about, and the line of that file, counted from 1; or `nothing`.

| `kind`           | tells                                                                    |
|:---------------- |:------------------------------------------------------------------------ |
| `:assumed`       | how a file was read: its format, its header, its columns                 |
| `:dropped`       | what the result has no place for, such as weights, directions or labels  |
| `:simplified`    | that loops or repeated edges were dropped                                |
| `:unused_option` | that the call does not use a keyword that was changed from its default   |
| `:no_model`      | that no ONNX Runtime was found, so the sampler ran without the model     |
| `:no_checkpoint` | that a long run keeps no checkpoint, as the disk has no room for one     |
| `:resumed`       | that the run went on from the checkpoint of an earlier one               |
| `:forecast`      | how long a count is expected to take, before the work                    |
| `:unseen`        | of values that a model never saw in training                             |
| `:doubtful`      | a warning: a file may be misread, or random graphs may not be random     |
| `:wrong_extension` | a warning: a table is not in the format that its file extension names  |
"""
struct Notice
    kind::Symbol
    is_warning::Bool
    message::String
    file::Union{Nothing,String}
    line::Union{Nothing,Int}
end

function read_notice(kind, is_warning, message)
    (; text, file, line) = read_message(message)
    return Notice(name_of(kind, NOTICES), !iszero(is_warning), text, file, line)
end

deliver(notice::Notice, notices::AbstractVector) = push!(notices, notice)

# A caller who takes no notices must still see a warning.
deliver(notice::Notice, ::Nothing) = notice.is_warning && @warn notice.message
