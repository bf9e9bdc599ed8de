# The file that the command line writes for `arguments`.
function program_file(arguments; extension=".tsv")
    path = tempname() * extension
    run(pipeline(`$PROGRAM $arguments -o $path --quiet`; stdout=devnull))
    return read(path)
end

# The file that `call` writes as its `output`.
function output_file(call, arguments...; extension=".tsv", keywords...)
    output = tempname() * extension
    call(arguments...; output, keywords...)
    return read(output)
end

let
    path = joinpath(EXAMPLES, "lesmis.txt")
    graph = read_graph(path)
    folder = joinpath(EXAMPLES, "rings")
    rings = read_collection(folder)

    @testset "a $extension table is the command line's" for extension in (".tsv", ".csv", ".npy")
        @test output_file(estimate, graph; method=:model, extension) ==
            program_file(`estimate $path --method model`; extension)
        @test output_file(count_graphlets, graph; of=:edge_orbits, order=4, extension) ==
            program_file(`count $path --of edge-orbits --order 4`; extension)
        @test output_file(tuple_features, graph; seed=7, extension) == program_file(`tuples $path --seed 7`; extension)
        @test output_file(count_substructures, rings, "cycles:6"; extension) ==
            program_file(`substructures $folder --patterns cycles:6`; extension)
    end

    @testset "standard errors go to a second file" begin
        output = tempname()
        errors = tempname()
        expected_errors = tempname()
        plan = estimate_counts(graph; method=:sample, audit=true, output, errors)
        @test read(output) == program_file(`estimate $path --counts --method sample --errors $expected_errors`)
        @test read(errors) == read(expected_errors)
        @test plan.audit == estimate_counts(graph; method=:sample, audit=true).audit
        @test_throws "`output` must be one too" estimate(graph; errors)
        @test_throws "`errors` must be one too" estimate(graph; output, errors=true)
    end

    @testset "a long estimate goes on from its checkpoint" begin
        large = Graph(tangle(40_000)...)
        settings = (method=:sample, exact_up_to=4, samples=2^11, threads=1)
        output = tempname() * ".npy"
        stop_halfway(phase, done, total) = phase == "estimating" && done > total / 2 && throw(EOFError())
        @test_throws EOFError estimate(large; settings..., output, progress=stop_halfway)
        @test !ispath(output) && isfile("$output.checkpoint")
        @test kinds(notices_of(estimate, large; settings..., output)) == [:resumed]
        @test isfile(output) && !ispath("$output.checkpoint")
    end

    @testset "the other tables are the command line's" begin
        @test output_file(similar_nodes, graph, [find_node(graph, "Valjean")]; top=3) ==
            program_file(`similar $path Valjean --top 3`)
        @test output_file(count_substructures, graph, "cliques:4"; of=:edges) ==
            program_file(`substructures $path --patterns cliques:4 --of edges`)
        molecules = joinpath(CHECKOUT, "tests", "release", "inputs", "molecules.zip")
        model = joinpath(DATA, "gsn.onnx")
        @test output_file(predict_graphs, read_collection(molecules), Model(model)) ==
            program_file(`predict $molecules --model $model`)
        @test_throws fails_with(:io) count_graphlets(graph; output=joinpath(tempname(), "absent.tsv"))
    end

    @testset "the HTML report is the command line's" begin
        report = html_report(graph; title="lesmis.txt")
        @test report.html == String(program_file(`report $path`; extension=".html"))
        @test (report.method, report.audit.divergence) == (:exact, 0)
        @test html_report(graph; method=:sample, random_graphs=2).method == :sample
    end

    @testset "the picture of a compression is the command line's" begin
        picture = tempname() * ".svg"
        program_file(`compress $folder --picture $picture`; extension=".dgc")
        @test compress_collection(rings; picture=true).picture == read(picture, String)
        @test keys(compress_collection(rings)) == (:bytes, :bits, :dictionary)
    end
end
