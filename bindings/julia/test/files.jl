let
    folder = mktempdir()
    path = joinpath(folder, "graph.dgg")

    @testset "written and converted graphs come back" begin
        write_graph(path, Graph(PAW...; nodes=6))
        mapped = read_graph(path)
        @test edge_list(mapped) == PAW && mapped.isolated_nodes == 2
        @test node_names(mapped) == 0:5
        convert_graph(text_file("from to\nb a\na c\n"), path; format=:header)
        @test node_names(read_graph(path)) == ["b", "a", "c"]
    end

    @testset "columns and formats can be named" begin
        calls = text_file("day,caller,callee\nmon,a,b\ntue,b,c\n")
        @test node_names(read_graph(calls; columns=(:callee, "caller"))) == ["b", "a", "c"]
        convert_graph(calls, path; format=:header, columns=(2, 3))
        @test node_names(read_graph(path)) == ["a", "b", "c"]
        @test node_names(read_graph(calls; columns=(2, 3), two_mode=true)) == ["La", "Rb", "Lb", "Rc"]
        @test_throws "`columns=(1, 3)`" read_graph(b"a b c\nb c a\n")
        @test_throws fails_with(:argument) read_graph(calls; columns="23")
        @test read_graph(text_file("a binds b c\n"); format=:sif).edges == 2
    end

    @testset "a generated graph follows its seed" begin
        generated(path, seed) = (generate_rmat(path; scale=6, edges=100, seed); read_graph(path))
        graph = generated(path, 2)
        @test (graph.nodes, graph.edges) == (64, 100)
        @test edge_list(graph) == edge_list(generated(tempname(), 2)) != edge_list(generated(path, 3))
    end

    @testset "untrusted input is only what it is said to be" begin
        write_graph(path, Graph(PAW...))
        @test edge_list(read_graph(path; untrusted=true)) == edge_list(read_graph(path; format=:csv)) == PAW
        @test_throws fails_with(:parse) read_graph(path; format=:csv, untrusted=true)
        @test_throws fails_with(:argument) count_substructures(Graph(PAW...), path; untrusted=true)
    end

    @testset "failures to write have their kinds" begin
        @test_throws fails_with(:argument) write_graph(path * ".txt", Graph(PAW...))
        @test_throws fails_with(:io) convert_graph(joinpath(folder, "absent"), path)
        @test_throws fails_with(:argument) generate_rmat(path; scale=4, edges=-1)
        @test_throws fails_with(:limit) generate_rmat(path; scale=2, edges=7)
    end
end

@testset "a graph is read from bytes" begin
    path = joinpath(EXAMPLES, "florentine.csv")
    from_file = read_graph(path)
    for bytes in (read(path), read(`gzip -c $path`), codeunits(read(path, String)))
        graph = read_graph(bytes)
        @test edge_list(graph) == edge_list(from_file) && node_names(graph) == node_names(from_file)
    end
    @test node_names(read_graph(b"a binds b c\n"; name="proteins.sif")) == ["a", "b", "c"]
    @test node_names(read_graph(b"day,a,b\nmon,x,y\n"; format=:header, columns=("b", 2))) == ["y", "x"]
    @test_throws [fails_with(:parse), "upload.txt:3: "] read_graph(b"0 1\n1 2\n3\n"; name="upload.txt")
end
