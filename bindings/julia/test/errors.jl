function failure(call)
    try
        call()
    catch error
        return error::DeepGraphlet.Error
    end
end

@testset "an error tells its file, line and errno" begin
    path = text_file("0 1\n1 2\n3\n")
    malformed = failure(() -> read_graph(path))
    @test (malformed.kind, malformed.file, malformed.line, malformed.errno) == (:parse, path, 3, nothing)
    @test startswith(malformed.message, "$path:3: ")
    absent = failure(() -> read_graph(path * ".absent"))
    @test (absent.kind, absent.file, absent.line, absent.errno) == (:io, path * ".absent", nothing, Libc.ENOENT)
    @test isnothing(absent.needed) && isnothing(absent.allowed)
end

@testset "an error tells the memory that would have been enough" begin
    graph = Graph(tangle(300)...)
    short = failure(() -> count_graphlets(graph; memory=100))
    @test (short.kind, short.allowed, short.file) == (:memory, 100, nothing)
    @test count_graphlets(graph; memory=short.needed) == count_graphlets(graph)
end

@testset "an error spells options as keywords" begin
    graph = Graph(PAW...)
    @test_throws "`order` must be from 3 to 6, not 7" count_graphlets(graph; order=7)
    @test_throws "`method=:exact`" estimate(graph; method=:exact, device=:cuda)
    @test_throws "`format=:edges`" read_graph(b"0 1\n"; name="edges.tgf")
    @test_throws "`structure_only=true`" compress_collection(Collection([(2, [1, 1], [1, 2])]))
end
