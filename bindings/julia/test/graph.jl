@testset "loops and repeats are dropped and counted" begin
    graph = Graph([3, 2, 2, 1, 4, 3], [2, 3, 2, 2, 2, 2]; nodes=5)
    @test map(name -> getproperty(graph, name), propertynames(graph)) == (5, 3, 1, 3, 1, 2, "", false, 0)
    @test edge_list(graph) == ([3, 1, 4], [2, 2, 2])
    @test edge_list(graph) isa NTuple{2,Vector{Int}}
    @test repr(graph) == "DeepGraphlet.Graph(5 nodes, 3 edges)"
end

@testset "every constructor builds the same graph" begin
    half = sparse(PAW..., ones(4), 4, 4)
    with_stored_zero = sparse(Int32[PAW[1]; 1], Int32[PAW[2]; 4], [1, 1, 1, 1, 0], 4, 4)
    orbits = count_graphlets(Graph(PAW...); of=:orbits)
    for graph in (
        Graph(half), Graph(half + half'), Graph(with_stored_zero), read_graph(edge_file(PAW...)),
        graph_from_ids([-5, 7, 9, 9], [7, 9, -5, 2^40]),
    )
        @test count_graphlets(graph; of=:orbits) == orbits
    end
end

@testset "names" begin
    long = "é"^300
    for (graph, names) in (
        Graph([1], [3]) => 1:3,
        graph_from_ids([9, 9], [-5, 2^40]) => [-5, 9, 2^40],
        read_graph(text_file("b a\na $long\n")) => ["b", "a", long],
    )
        @test node_names(graph) == names
        @test [find_node(graph, name) for name in names] == 1:3
        @test isnothing(find_node(graph, 0))
        @test isnothing(find_node(graph, "c"))
    end
end

@testset "the format settles a header" begin
    path = text_file("3 2\n0 1\n1 2\n")
    @test read_graph(path).edges == 2
    @test contains(read_graph(path).notes, "header")
    @test read_graph(path; format=:edges).edges == 3
end

@testset "a graph of no nodes" begin
    @test size(estimate(Graph(Int[], Int[]))) == (0, 29)
    @test size(count_graphlets(Graph(spzeros(0, 0)))) == (0, 29)
end

@testset "failures have their kinds" begin
    graph = Graph(tangle(300)...)
    malformed = text_file("0 1\n1 2\n3\n")
    @test_throws "edge 1 has node id 0" Graph([0], [1])
    @test_throws "edge 4 has" Graph(PAW...; nodes=3)
    @test_throws "node 301 is not in 1:300" estimate(graph; nodes=[301])
    @test_throws fails_with(:argument) estimate(graph; nodes=trues(300))
    @test_throws fails_with(:argument) Graph([1, 2], [2])
    @test_throws fails_with(:argument) Graph(spzeros(2, 3))
    @test_throws fails_with(:argument) estimate(graph; method=:guess)
    @test_throws fails_with(:argument) estimate(graph; threads=-1)
    @test_throws fails_with(:argument) count_graphlets(graph; order=7)
    @test_throws MethodError estimate(graph; order=4)
    @test_throws fails_with(:io) read_graph(tempname())
    @test_throws [fails_with(:parse), malformed] read_graph(malformed)
    @test_throws fails_with(:limit) Graph([1], [2]; nodes=2^40)
    @test_throws fails_with(:memory) count_graphlets(graph; memory=100)
    @test_throws fails_with(:model) Model(malformed)
    @test_throws fails_with(:runtime) estimate(graph; method=:model, runtime=malformed)
    @test_throws fails_with(:device) estimate(graph; method=:model, device=:cuda, gpu=999)
end
