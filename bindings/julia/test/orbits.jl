let graph = Graph(tangle(30)...)
    sampling = (method=:sample, exact_up_to=3, samples=16)
    orbits = estimate(graph; of=:orbits, errors=true, sampling...)

    @testset "estimated orbits" begin
        @test orbits isa DeepGraphlet.Estimate{Float64}
        @test size(orbits) == size(orbits.errors) == (30, 73)
        @test orbits[:, 1:4] == count_graphlets(graph; of=:orbits, order=3)
        @test isnothing(orbits.count_audit)
        @test_throws fails_with(:argument) estimate(graph; of=:edge_orbits)
    end

    @testset "streams and estimators give the counts of one call" begin
        blocks = []
        keep(_, block) = push!(blocks, block)
        report = estimate_stream(keep, graph; of=:orbits, sampling...)
        @test keys(report) == (:method, :exact_up_to, :samples, :audit, :summary)
        estimate_stream(keep, graph; counts=true, sampling...)
        @test blocks == [orbits, estimate_counts(graph; sampling...)]

        estimator = Estimator(graph; of=:orbits, nodes=[1, 9], count_audit=true, sampling...)
        @test estimate(estimator, UInt8[], 1:2).values == orbits[[1, 9], :]
        (; miss_rate, log_error, judged) = estimate_report(estimator).count_audit
        @test miss_rate.low <= miss_rate.value <= miss_rate.high
        @test 0 < log_error.value <= log_error.high && log_error != miss_rate
        @test length(judged) == 73
    end

    @testset "an audit measures the counts, if there are any" begin
        audited(model) = estimate(graph; method=:model, model, nodes=[1], count_audit=true)
        @test length(audited(Model(MODEL_FILE)).count_audit.judged) == 29
        without_counts = audited(Model(joinpath(DATA, "tuples.onnx")))
        @test isnothing(without_counts.count_audit) && without_counts.audit.divergence > 0
    end
end

@testset "an estimate can be built without a count audit" begin
    @test isnothing(DeepGraphlet.Estimate(zeros(1, 29), nothing, :exact, 5, 0, nothing, "").count_audit)
end

@testset "scoring counts" begin
    # With 1 added, the first cell is off by a factor of 4.
    (; miss_rate, log_error) = score_counts([3.0 zeros(1, 72)], zeros(1, 73))
    @test miss_rate == 1 / 73 && log_error ≈ log(4) / 73
    @test_throws fails_with(:argument) score_counts(zeros(29, 73), zeros(73, 29))
    @test_throws fails_with(:argument) score_counts(zeros(73, 2), zeros(73, 2))
end
