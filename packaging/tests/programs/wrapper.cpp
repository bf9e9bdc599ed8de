// wrapper GRAPH MODEL STORED_FILES: the tests of deepgraphlet.hpp.
#include "check.hpp"

#include <cmath>
#include <fstream>
#include <thread>

using namespace deepgraphlet;
using Nodes = std::vector<std::uint32_t>;
using Counts = std::vector<std::uint64_t>;
using Labels = std::vector<std::int64_t>;

static std::string graph_path;
static std::string model_path;
static std::string stored;

static void graphs() {
    const auto ids = Graph::from_ids({70, -5, 70, 9}, {-5, 70, 70, 70});
    assert((ids.has_ids() && ids.ids() == std::vector<std::int64_t>{-5, 9, 70}));
    assert(ids.node_count() == 3 && ids.edge_count() == 2 && ids.max_degree() == 2);
    assert(ids.dropped_loops() == 1 && ids.dropped_repeats() == 1);
    assert((ids.edges().sources == Nodes{2, 1} && ids.edges().targets == Nodes{0, 2}));
    assert(Graph::from_csr({0, 1, 2, 4, 4}, Nodes{1, 2, 0, 3}).count().cells == paw().count().cells);
    const Nodes ends{0, 1, 2};
    assert(Graph::from_edges(3, {0, 1}, {ends.data() + 1, 2}).edge_count() == 2);

    const std::string long_name(1000, 'x');
    std::ofstream("named.txt") << "from to\nada " << long_name << "\n";
    const auto named = Graph::read("named.txt", Options().format("header"));
    assert(!named.has_ids() && named.name(1) == long_name && named.find("ada") == 0);
    assert(!named.notes().empty() && paw().notes().empty());
}

static void counts() {
    Options small;
    small.order(3);
    assert((paw().count(Count::graphlets, small).cells == Counts{1, 1, 1, 1, 2, 1, 2, 0}));
    assert(paw().count(Count::orbits).columns == 73 && paw().count(Count::edge_orbits).columns == 68);
    assert(paw().count_wide(Count::totals)(0, 1).low == 1);
    assert((paw().count(Count::totals, Options().order(3).induced(false)).cells == Counts{5, 1}));
    for (auto of : {Count::graphlets, Count::orbits, Count::edge_orbits, Count::totals}) {
        auto expected = Graph::from_edges(3, {0, 1}, {1, 2}).count(of).cells;
        for (auto cell : paw().count(of).cells) expected.push_back(cell);
        assert(count_batch({3, 4}, {2, 4}, {0, 1, 0, 1, 2, 2}, {1, 2, 1, 2, 0, 3}, of).cells == expected);
    }
}

static void estimates() {
    const auto graph = Graph::read(graph_path);
    Options options;
    options.method(Method::sample).exact_up_to(3).samples(20).seed(3).errors().audit();
    const auto all = graph.estimate_counts(options);
    const Plan plan = all.report.plan();
    assert(plan.method == Method::sample && plan.exact_up_to == 3 && plan.samples == 20);
    assert(all.errors(0, 1) == 0 && all.errors(0, 8) > 0);
    const Audit audit = all.report.audit();
    assert(audit.low <= audit.divergence && audit.divergence <= audit.high && audit.high > 0);
    const auto divergence = score(all.values, graph.count());
    assert(divergence[0] < 1e-9 && divergence[2] > 0);

    const auto some = graph.estimate_counts(options.audit(false).nodes({7, 0}));
    assert(some.values.rows == 2 && some.values(0, 1) == all.values(7, 1));
    assert(graph.estimate(options.nodes(Nodes{})).values.rows == 0);
    assert(graph.estimate(options.all_nodes()).values.rows == graph.node_count());
    assert(Graph::from_edges(3, {0, 1, 2}, {1, 2, 0}).tuples()(0, 1) == 1);
}

static void models() {
    FAILS(runtime, load_runtime(Context().runtime_path("missing.so")));
    assert(load_runtime(Context().runtime_path(std::nullopt)).version.substr(0, 2) == "1.");
    assert(!Model::load(model_path).description().empty());
    const auto graph = Graph::read(graph_path);
    Options options;
    options.method(Method::model).device(Device::cpu).model(Model::load(model_path));
    const auto loaded = graph.estimate(options);
    assert(loaded.report.plan().method == Method::model && loaded.errors.cells.empty());
    assert(loaded.values.cells == graph.estimate(options.builtin_model()).values.cells);
}

static void files() {
    Graph::from_ids({70, -5, 9}, {-5, 3, 9}).write("ids.dgg");
    const auto mapped = Graph::read("ids.dgg");
    assert((mapped.ids() == std::vector<std::int64_t>{-5, 3, 9, 70} && mapped.isolated_nodes() == 1));

    generate_rmat(6, 100, "rmat.txt", Options().seed(2));
    generate_rmat(6, 100, "rmat.dgg");
    convert("rmat.txt", "converted.dgg");
    const auto converted = Graph::read("converted.dgg");
    assert(converted.node_count() == 64 && converted.edge_count() == 100);
    assert(converted.edges().sources == Graph::read("rmat.txt").edges().sources);
    assert(converted.edges().sources != Graph::read("rmat.dgg").edges().sources);
    FAILS(argument, mapped.write("ids.txt"));
    FAILS(io, convert("missing.txt", "converted.dgg"));
    FAILS(limit, generate_rmat(2, 7, "rmat.dgg"));
}

static void formats() {
    std::ofstream("calls.csv") << "day,caller,callee\nmon,a,b\ntue,b,c\n";
    Options options;
    options.format("header").edge_columns("caller", "callee");
    convert("calls.csv", "calls.dgg", options);
    assert(Graph::read("calls.csv", options).name(0) == "a" && Graph::read("calls.dgg").name(0) == "a");
    assert(Graph::read("calls.csv", options.default_edge_columns()).name(0) == "mon");
    assert(Graph::read("calls.csv", options.two_mode()).name(0) == "Lmon");
    std::ofstream("proteins.txt") << "a binds b c\n";
    assert(Graph::read("proteins.txt", Options().format("sif")).edge_count() == 2);
}

static void analyses() {
    const auto small = paw();
    const auto large = Graph::read(graph_path);
    const auto turned = Graph::from_edges(4, {3, 2, 1, 1}, {2, 1, 3, 0});
    const auto twins = small.similar({1, 0});
    assert(twins.nodes.columns == 3 && twins.nodes(0, 0) == 0 && twins.nodes(1, 0) == 1);
    assert(twins.similarities(1, 0) == 1 && twins.measure == Similarity::orbits);
    assert((small.similar_in(turned, {3, 2}, 1).nodes.cells == Nodes{0, 1}));
    assert(small.similar_in(turned, {0}).nodes.columns == 4 && large.similar({7}).nodes.columns == 10);
    const auto sampled = large.similar({7}, 2, Options().method(Method::sample));
    assert(sampled.measure == Similarity::frequencies);
    FAILS(argument, small.similar({4}));

    const auto distances = compare({small, turned, large});
    assert(distances.rows == 3 && distances(0, 1) < 1e-9 && distances(0, 2) > 0);
    std::vector<Graph> graphs;
    graphs.push_back(paw());
    graphs.push_back(Graph::read(graph_path));
    assert(compare(graphs, Distance::gcd11)(0, 1) == distances(0, 2));
    assert(compare(graphs, Distance::gdda)(0, 1) != distances(0, 2));
}

static void streams() {
    const auto graph = Graph::from_edges(70000, {0, 1, 2, 69999}, {1, 2, 0, 2});
    std::vector<float> cells;
    const auto report = graph.estimate_stream([&](std::uint64_t first, Table<float> rows) {
        assert(first * rows.columns == cells.size() && rows.rows < graph.node_count());
        cells.insert(cells.end(), rows.cells.begin(), rows.cells.end());
        return true;
    });
    assert(cells == graph.estimate().values.cells && report.plan().method == Method::exact);
    FAILS(cancelled, paw().estimate_stream([](auto, auto) { return false; }));
    FAILS(argument, paw().estimate_stream(nullptr));
    FAILS(argument, paw().estimate_stream([](auto, auto) { return true; }, Options().errors()));
    try {
        paw().estimate_stream([](auto, auto rows) -> bool { throw rows.rows; });
        assert(!"it did not throw");
    } catch (std::size_t rows) {
        assert(rows == 4);
    }
}

static void stages() {
    const auto graph = Graph::read(graph_path);
    Options options;
    options.method(Method::model).nodes({7, 0, 299}).audit();
    const Estimator estimator(Graph::read(graph_path), options);
    const auto bounds = estimator.split(2);
    std::vector<std::uint8_t> states(bounds.back());
    std::thread other([&] { estimator.survey(bounds[1], &states[bounds[1]], bounds[2] - bounds[1]); });
    estimator.survey(0, states.data(), bounds[1]);
    other.join();
    const auto expected = graph.estimate(options);
    assert(estimator.frequencies(states, 0, estimator.row_count()).values.cells == expected.values.cells);
    assert(estimator.report(states).audit().divergence == expected.report.audit().divergence);
    FAILS(argument, estimator.report());
    FAILS(argument, estimator.split(UINT32_MAX));
    FAILS(argument, estimator.survey(1, states.data(), 8));
    FAILS(argument, estimator.frequencies(states, 1, UINT64_MAX));

    options.method(Method::sample).audit(false).errors();
    const Estimator sampler(graph, options);
    const auto last = sampler.counts({}, 2, 1);
    const auto all = graph.estimate_counts(options);
    assert(last.values(0, 8) == all.values(2, 8) && last.errors(0, 8) == all.errors(2, 8));
    assert(last.errors(0, 8) > 0 && sampler.report().plan().method == Method::sample);
}

// A triangle, and then a square with one diagonal.
static Collection two_graphs() {
    return Collection::from_edges({3, 4}, {3, 5}, {0, 1, 2, 0, 1, 2, 3, 0}, {1, 2, 0, 1, 2, 3, 0, 2});
}

static void collections() {
    auto given = Collection::from_edges({2, 3}, {3, 1}, {1, 0, 1, 2}, {0, 1, 1, 0});
    assert(given.graph_count() == 2 && given.node_count() == 5 && given.edge_count() == 2);
    assert((given.sizes().nodes == Nodes{2, 3} && given.sizes().edges == Nodes{1, 1}));
    assert((given.edges().sources == Nodes{1, 2} && given.edges().targets == Nodes{0, 0}));
    assert((given.edge_rows() == Nodes{0, 0, no_row, 1}));
    assert(given.notes().find("loops") != std::string::npos);

    given.set_labels(Of::edges, {7, 7, 8, -9}).set_attributes(Of::graphs, {0.5, 1, 2, 4}, 2);
    given.write("SET");
    const auto read = Collection::read("SET", Options().format("tu"));
    assert((read.labels(Of::edges).cells == Labels{7, -9} && read.labels(Of::nodes).columns == 0));
    assert(read.attributes(Of::graphs).rows == 2 && read.attributes(Of::graphs)(1, 0) == 2);
    assert(given.set_labels(Of::edges, {}, 0).labels(Of::edges).cells.empty());
    FAILS(argument, given.set_labels(Of::nodes, {1, 2}));
    FAILS(argument, Collection::from_edges({2, 2}, {1}, {0}, {1}));
    FAILS(argument, Collection::from_edges({2}, {1}, {0}, Nodes{}));
    FAILS(io, Collection::read("missing.g6"));
}

static void substructures() {
    const Patterns cycles("cycles:4");
    const auto graphs = two_graphs();
    assert(cycles.columns().size() == 2 && cycles.columns()[1].name == "cycle4_o0");
    assert(cycles.columns(Of::edges)[0].description.find("edges") == 0);
    assert((graphs.substructures(cycles).cells == Counts{1, 0, 1, 0, 1, 0, 2, 0, 1, 0, 2, 0, 1, 0}));
    assert(graphs.substructures_wide(cycles).cells[6].low == 2);
    const auto all = graphs.substructures(cycles, Of::edges, Options().induced(false));
    assert(all.rows == 8 && all(3, 1) == 1 && all(7, 0) == 2 && all(7, 1) == 0);
    assert((paw().substructures(cycles, Of::edges).cells == Counts{1, 0, 1, 0, 1, 0, 0, 0}));
    assert((paw().substructures(Patterns(graphs)).cells == Counts{1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0}));
    FAILS(argument, graphs.substructures(cycles, Of::graphs));
    FAILS(limit, Patterns("cycles:33"));
}

static void predictions() {
    const auto model = Model::load(stored + "/gsn.onnx");
    auto graphs = two_graphs();
    FAILS(argument, graphs.predict(model));
    graphs.set_labels(Of::nodes, {0, 1, 2, 0, 1, 2, 0}).set_labels(Of::edges, Labels(8, 1));
    const auto shares = graphs.predict(model);
    assert((model.classes() == Labels{-1, 4, 7} && shares.rows == 2 && shares.columns == 3));
    assert(std::abs(shares(1, 0) + shares(1, 1) + shares(1, 2) - 1) < 1e-5);
    assert(shares(0, 0) != shares(1, 0));
    FAILS(model, graphs.predict(Model::load(model_path)));
}

static void compression() {
    Nodes sources, targets;
    for (std::uint32_t edge = 0; edge < 600; edge++) {
        sources.push_back(edge % 6);
        targets.push_back((edge + 1) % 6);
    }
    auto rings = Collection::from_edges(Nodes(100, 6), Nodes(100, 6), sources, targets);
    const Labels labels(sources.begin(), sources.begin() + 100);
    const auto compressed = rings.set_labels(Of::graphs, labels).compress();
    const auto back = Collection::decompress(compressed.bytes());
    assert(back.labels(Of::graphs).cells == labels);
    assert(back.substructures(Patterns(compressed.dictionary())).cells == Counts(600, 1));
    assert(compressed.dictionary().labels(Of::graphs).cells == Labels{100});
    assert(compressed.bits() == 8 * static_cast<double>(compressed.bytes().size()));
    assert(compressed.bits(Bits::blocks) < compressed.bits(Bits::erdos_renyi));

    Options options;
    FAILS(argument, rings.compress(options.partitioner(Partitioner::learned)));
    options.model(Model::load(stored + "/partitioner.onnx")).structure_only();
    const auto bare = Collection::decompress(rings.compress(options).bytes());
    assert(bare.edge_count() == 600 && bare.labels(Of::graphs).columns == 0);
    FAILS(parse, Collection::decompress({1, 2, 3}));
}

static void errors() {
    FAILS(argument, Graph::from_edges(2, {0, 1}, {1}));
    FAILS(argument, Graph::from_edges(2, {0}, {2}));
    FAILS(argument, Graph::from_csr(Counts{}, Nodes{}));
    FAILS(argument, count_batch({2, 2}, {1}, {0}, {1}));
    FAILS(argument, score(paw().count(), paw().count(Count::orbits)));
    FAILS(argument, paw().name(4));
    FAILS(argument, paw().find(std::string("1\0x", 3)));
    FAILS(argument, paw().estimate().report.audit());
    FAILS(argument, Options().order(7));
    FAILS(io, Graph::read("missing.txt"));
    FAILS(argument, Graph::read("/dev/null", {}, Context().untrusted()));
    FAILS(memory, Graph::read(graph_path).count(Count::orbits, {}, Context().memory_budget(1)));
}

static void moves() {
    static_assert(!std::is_copy_constructible_v<Graph> && std::is_nothrow_move_assignable_v<Graph>);
    static_assert(std::is_nothrow_move_constructible_v<Context>);
    auto first = paw();
    auto second = Graph::read(graph_path);
    first = std::move(second);
    FAILS(argument, second.node_count());

    int calls = 0;
    auto original = std::make_unique<Context>();
    original->progress([&](auto, auto, auto) { return ++calls > 0; });
    const Context moved = std::move(*original);
    original.reset();
    assert(first.count(Count::orbits, {}, moved).rows == 300 && calls > 0);
}

static void cancellation() {
    Context context;
    context.cancel();
    FAILS(cancelled, paw().count(Count::orbits, {}, context));
    context.resume();
    context.progress([](auto, auto, auto) { return false; });
    FAILS(cancelled, paw().count(Count::orbits, {}, context));
    assert(paw().count(Count::orbits, {}, context.progress(nullptr)).rows == 4);
}

static void throwing_callbacks() {
    const auto graph = Graph::read(graph_path);
    Context context;
    context.threads(2).progress([&](auto, auto, auto) -> bool {
        FAILS(argument, graph.find("a call within the callback"));
        throw std::this_thread::get_id();
    });
    const auto catch_own = [&] {
        try {
            graph.count(Count::orbits, {}, context);
            assert(!"it did not throw");
        } catch (std::thread::id thrower) {
            assert(thrower == std::this_thread::get_id());
        }
    };
    std::thread other(catch_own);
    catch_own();
    other.join();

    std::uint64_t totals[graphlet_count];
    assert(dg_graph_count(context.get(), graph.get(), nullptr, DG_COUNT_TOTALS, totals, graphlet_count,
                          nullptr) == DG_ERROR_CANCELLED);
    assert(graph.count().rows == 300);
}

int main(int, char **argv) {
    graph_path = argv[1];
    model_path = argv[2];
    stored = argv[3];
    for (auto test : {graphs, counts, estimates, models, files, formats, analyses, streams, stages,
                      collections, substructures, predictions, compression, errors, moves,
                      cancellation, throwing_callbacks})
        test();
}
