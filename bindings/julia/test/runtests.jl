using DeepGraphlet, Libdl, Serialization, SparseArrays, Test
using DeepGraphlet: Cancellation, Collection, Estimator, Graph, Model, Patterns, cancel!

const PACKAGE = pkgdir(DeepGraphlet)
const PREFIX = dirname(dirname(dlpath(DeepGraphlet.library)))
const MODEL_FILE = joinpath(PACKAGE, "..", "..", "models", "default.onnx")

# The triangle 1, 2, 3 with node 4 hanging from 3.
const PAW = ([1, 2, 3, 3], [2, 3, 1, 4])

# It has hubs, triangles, repeated edges, and no isolated node.
tangle(nodes) = (repeat(2:nodes, 4), [cld(node, divisor) for divisor in (2, 3, 7, 40) for node in 2:nodes])

function text_file(text)
    path = tempname()
    write(path, text)
    return path
end

edge_file(sources, targets) = text_file(join(string.(sources, " ", targets, "\n")))

fails_with(kind) = "DeepGraphlet.Error(:$kind)"

@testset "DeepGraphlet" begin
    @testset "$topic" for topic in (
        "header", "graph", "files", "count", "estimate", "analysis", "collections", "ranges", "concurrency",
        "installed",
    )
        include("$topic.jl")
    end
end
