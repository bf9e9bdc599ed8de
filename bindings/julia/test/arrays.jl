@testset "vectors, views and matrices of $T" for T in (Int32, Int64, UInt32, UInt64, Int16)
    orbits = count_graphlets(Graph(PAW...); of=:orbits)
    sources = T.(PAW[1])
    targets = T.(PAW[2])
    ends = permutedims([sources targets])
    @test count_graphlets(Graph(view(ends, 1, :), view(ends, 2, :)); of=:orbits) == orbits
    @test edge_list(Graph(view(sources, 4:-1:1), view(targets, 4:-1:1))) == reverse.(PAW)
    matrix = SparseMatrixCSC(4, 4, T[1, 3, 4, 5, 5], T[2, 3, 3, 4], ones(4))
    @test count_graphlets(Graph(matrix); of=:orbits) == orbits

    wrong = T[1, 2, -1 % T, 3] # Negative, or too large.
    @test_throws ["edge 3 has", " $(wrong[3]),"] Graph(sources, wrong; nodes=4)
    @test_throws "position 3 of the nodes" count_graphlets(Graph(PAW...); nodes=wrong)
    rowvals(matrix)[2] = 5
    @test_throws "position 2 of the neighbours" Graph(matrix)
end

@testset "Julia copies no edges" begin
    sources, targets = tangle(20_000)
    ends = permutedims([sources targets])
    matrix = sparse(sources, targets, true, 20_000, 20_000)
    for build in (() -> Graph(matrix), () -> Graph(view(ends, 1, :), view(ends, 2, :)))
        build() # Compiling allocates.
        @test @allocated(build()) < nnz(matrix)
    end
end

@testset "names go in and out in bulk" begin
    names = ["zoë", "b b", "7", "d"]
    for graph in (Graph(names[PAW[1]], names[PAW[2]]), Graph(PAW...; names))
        @test edge_list(graph) == PAW
        @test node_names(graph) == names
        @test find_nodes(graph, split("d zoë d")) == [4, 1, 4]
        @test_throws "no node `e`" find_nodes(graph, ["d", "e"])
    end
    @test find_nodes(Graph(PAW...), [4, 1]) == [4, 1]
    @test node_names(Graph(String[], String[])) == []
    @test_throws "zero byte" Graph(["a"], ["b\0c"])
    @test_throws "3 names for 4 nodes" Graph(PAW...; names=names[1:3])
end

@testset "files number nodes without names from 0" begin
    graph = Graph([3, 2, 2, 1, 4, 3], [2, 3, 2, 2, 2, 2])
    path = tempname() * ".dgg"
    write_graph(path, graph)
    saved = read_graph(path)
    @test node_names(saved) == 0:3
    @test edge_list(saved) == edge_list(graph)
    @test (saved.dropped_loops, saved.dropped_repeats) == (1, 2)
    @test html_report(graph).html == html_report(saved).html

    output = tempname()
    for write_table in (
        graph -> estimate(graph; output), graph -> tuple_features(graph; output),
        graph -> similar_nodes(graph, [1]; other=graph, output), graph -> count_substructures(graph, "cycles:3"; output),
    )
        write_table(saved)
        expected = read(output, String)
        write_table(graph)
        @test read(output, String) == expected
    end
end
