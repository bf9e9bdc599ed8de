# A feed-forward loop, and a mutual pair at its end.
let tails = [1, 1, 2, 3, 4], heads = [2, 3, 3, 4, 3], census = [0 1 0 0 0 0 2 0 1 0 0 0 0 0 0 0]
    @testset "a graph keeps its directions when asked" begin
        for graph in (
            Graph(tails, heads; directed=true),
            Graph(sparse(tails, heads, 1, 4, 4); directed=true),
            read_graph(edge_file(tails, heads); directed=true),
        )
            @test (graph.is_directed, graph.arcs, graph.edges, graph.dropped_repeats) == (true, 5, 4, 0)
            @test arc_list(graph) == (tails, heads)
            @test count_graphlets(graph; of=:triads, directed=true) == census
        end
        @test count_batch([(4, tails, heads)]; of=:triads, directed=true) == [census]
        @test_throws "`directed=true`" count_graphlets(Graph(tails, heads); directed=true)
    end

    @testset "orbits, similar nodes and distances use them" begin
        graph = Graph(tails, heads; directed=true)
        orbits = count_graphlets(graph; of=:orbits, directed=true)
        @test size(orbits) == (4, 730) && orbits[:, 1] == [2, 1, 0, 0]
        @test similar_nodes(graph, [1]; directed=true).measure == :directed_orbits
        @test occursin("feed-forward loop", html_report(graph; directed=true).html)
        @test compare_graphs([graph, Graph(heads, tails; directed=true)]; measure=:dgcd13)[1, 2] > 0
        @test Tuple(directed_legend(:triads)[9]) == ("030T", "1>0 2>0 2>1", "030T", nothing, 7, 5)
    end
end
