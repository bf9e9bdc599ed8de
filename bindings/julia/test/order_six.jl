@testset "order 6 and homomorphisms of a ring" begin
    tails = collect(1:6)
    heads = circshift(tails, -1)
    graphlets = count_graphlets(Graph(tails, heads); order=6)
    @test size(graphlets) == (6, 141) && sum(graphlets[1, 30:end]) == 1
    # The closed walks of 3 and of 4 steps.
    @test count_substructures(tails, heads, "cycles:4"; homomorphisms=true)[1, :] == [0, 6]
end
