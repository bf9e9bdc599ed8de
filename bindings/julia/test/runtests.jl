using DeepGraphlet, Libdl, Serialization, SparseArrays, Test
using DeepGraphlet: Cancellation, Collection, Counter, Estimator, Graph, Model, Notice, Patterns, Queries, cancel!

const PACKAGE = pkgdir(DeepGraphlet)
const PREFIX = dirname(dirname(dlpath(DeepGraphlet.library)))
const PROGRAM = joinpath(PREFIX, "bin", "deepgraphlet")
const CHECKOUT = normpath(PACKAGE, "..", "..")
const DATA = joinpath(CHECKOUT, "tests", "data")
const EXAMPLES = joinpath(CHECKOUT, "examples")
const MODEL_FILE = joinpath(CHECKOUT, "models", "default.onnx")

# The triangle 1, 2, 3 with node 4 hanging from 3.
const PAW = ([1, 2, 3, 3], [2, 3, 1, 4])

# It has hubs, triangles, repeated edges, and no isolated node.
tangle(nodes) = (repeat(2:nodes, 4), [cld(node, divisor) for divisor in (2, 3, 7, 40) for node in 2:nodes])

ring(nodes) = (nodes, collect(1:nodes), [2:nodes; 1])

star(leaves) = (leaves + 1, ones(Int, leaves), collect(2:(leaves + 1)))

graph_of((nodes, sources, targets)) = Graph(sources, targets; nodes)

function text_file(text)
    path = tempname()
    write(path, text)
    return path
end

edge_file(sources, targets) = text_file(join(string.(sources, " ", targets, "\n")))

fails_with(kind) = "DeepGraphlet.Error(:$kind)"

@testset "DeepGraphlet" begin
    @testset "$topic" for topic in (
        "graph", "files", "count", "estimate", "orbits", "analysis", "collections", "ranges", "errors",
        "notices", "output", "arrays", "queries", "directed", "motifs", "order_six", "concurrency", "installed", "manual",
    )
        include("$topic.jl")
    end
end
