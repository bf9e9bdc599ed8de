@testset "separate triangles are no chance" begin
    tails = collect(1:60)
    heads = [(node - 1) ÷ 3 * 3 + node % 3 + 1 for node in tails]
    (; rows, random_graphs, summary) = find_motifs(Graph(tails, heads); random_graphs=19)
    @test (length(rows), random_graphs) == (8, 19) && startswith(summary, "19 random graphs")
    triangle = rows[2]
    @test (triangle.pattern, triangle.name, triangle.count, triangle.p) == ("G2", "triangle", 20, 0.1)
    @test triangle.z ≈ (triangle.count - triangle.random_mean) / triangle.random_sd
    @test rows[4].name == "claw" && isnan(rows[4].z)

    triads = find_motifs(Graph(tails, heads; directed=true); order=3, directed=true, random_graphs=19).rows
    @test (length(triads), triads[9].name, triads[9].count) == (13, "feedback loop (030C)", 20)
    @test_throws "`random_graphs`" find_motifs(Graph(tails, heads); random_graphs=1)
end
