# Node n of `paw` is node 5 - n of `turned`.
let
    paw = Graph(PAW...)
    turned = Graph(5 .- PAW[1], 5 .- PAW[2])
    large = Graph(tangle(50)...)

    @testset "similar nodes" begin
        twins = similar_nodes(paw, [2, 1])
        @test size(twins.matches) == (2, 3) && twins.measure == :orbits
        @test twins.matches[:, 1] == [1, 2] && twins.similarities[:, 1] == [1, 1]
        across = similar_nodes(paw, [4, 3]; other=turned)
        @test size(across.matches) == (2, 4) && across.matches[:, 1] == [1, 2]
        sampled = similar_nodes(large, 7:7; method=:sample)
        @test size(sampled.similarities) == (1, 10) && sampled.measure == :frequencies
        @test size(similar_nodes(large, Int[]; top=2).matches) == (0, 2)
    end

    @testset "distances between graphs" begin
        graphs = [paw, turned, large]
        tables = [compare_graphs(graphs; measure) for measure in (:gcd11, :gcd73, :gdda, :rgfd)]
        @test all(table -> table == table' && table[1, 2] < 1e-9 < table[1, 3], tables)
        @test allunique(tables) && compare_graphs(Tuple(graphs)) == tables[1]
    end

    @testset "distances from estimates say so" begin
        graphs = [paw, large]
        exact = @inferred compare_graphs(graphs)
        cheap = compare_graphs(graphs; method=:auto, report=true)
        @test (cheap.distances, cheap.method) == (exact, :exact)
        sampled = compare_graphs(graphs; method=:sample, exact_up_to=2, report=true)
        @test sampled.distances != exact && sampled.method == :sample
    end

    @testset "failures to analyse have their kinds" begin
        @test_throws fails_with(:argument) similar_nodes(paw, [0])
        @test_throws fails_with(:argument) similar_nodes(paw, [1]; top=0)
        @test_throws fails_with(:argument) compare_graphs([paw, turned]; measure=:nearest)
        close(turned)
        @test_throws "closed" similar_nodes(paw, [1]; other=turned)
        @test_throws "closed" compare_graphs([paw, turned])
        @test paw.handle.users == 1
    end
end
