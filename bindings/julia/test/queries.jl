let
    sources, targets = tangle(60)
    graph = Graph(sources, targets)
    orbits = count_graphlets(graph; of=:orbits)
    nodes = [8, 1, 8]
    # A new pair, and the first edge.
    pairs = ([59, 2], [60, 1])
    with_new_edge = count_graphlets(Graph([sources; 59], [targets; 60]); of=:edge_orbits)
    pair_rows = [with_new_edge[graph.edges + 1:end, :]; count_graphlets(graph; of=:edge_orbits)[1:1, :]]

    @testset "every way to count takes nodes and pairs" begin
        for (chosen, expected) in ((; nodes, of=:orbits) => orbits[nodes, :], (; pairs) => pair_rows)
            @test count_graphlets(graph; chosen...) == expected
            @test count_graphlets(Int128, graph; chosen...) == expected
            streamed = []
            count_stream((rows, counts) -> push!(streamed, (rows, counts)), graph; chosen...)
            @test streamed == [(axes(expected, 1), expected)]
            counter = Counter(graph; chosen...)
            @test count_graphlets(counter, 1:counter.rows) == expected
        end
        @test size(count_graphlets(graph; nodes=Int[])) == (0, 29)
        @test size(count_graphlets(graph; pairs=(Int[], Int[]))) == (0, 68)
        @test_throws "`nodes` chooses" count_graphlets(graph; nodes, of=:totals)
        @test_throws "`pairs` chooses" count_graphlets(graph; pairs, of=:orbits)
        @test_throws ["position 2", "itself"] count_graphlets(graph; pairs=([1, 2], [3, 2]))
        @test_throws "findall" count_graphlets(graph; nodes=trues(60))
    end

    @testset "a file labels the chosen rows" begin
        output = tempname() * ".csv"
        count_graphlets(Graph(PAW...); nodes=[4, 3], order=3, output)
        @test read(output, String) == "node,G1,G2\n3,2,0\n2,2,1\n"
        count_graphlets(Graph(PAW...; names=["a", "b", "c", "d"]); pairs=([4], [1]), order=3, output)
        @test read(output, String) == "source,target,O0,O1\nd,a,1,1\n"
    end

    @testset "tasks share queries" begin
        temporary = Graph(sources, targets)
        queries = Queries(temporary; method=:exact)
        close(temporary)
        tasks = [Threads.@spawn count_graphlets(queries; nodes=[node], of=:orbits) for node in 1:60]
        @test reduce(vcat, fetch.(tasks)) == orbits
        @test count_graphlets(Int128, queries; nodes, of=:orbits) == orbits[nodes, :]
        @test count_graphlets(queries; pairs) == count_graphlets(Int128, queries; pairs) == pair_rows
        @test_throws "either `nodes` or `pairs`" count_graphlets(queries)
        @test_throws "`method=:exact`" estimate(queries; nodes)

        cancellation = Cancellation()
        cancel!(cancellation)
        @test_throws fails_with(:cancelled) count_graphlets(queries; pairs, cancellation)
        close(queries)
        close(queries)
        @test_throws "closed" count_graphlets(queries; pairs)
    end

    @testset "queries estimate as the graph does" for of in (:graphlets, :orbits)
        plan = (; of, method=:sample, exact_up_to=2, samples=64, errors=true)
        queries = Queries(graph; plan...)
        @test estimate_report(queries).samples == 64
        for run in (estimate, estimate_counts)
            (; values, errors) = run(graph; nodes, plan...)
            @test run(queries; nodes) == (; values, errors)
        end
    end
end
