// Arrays as they are, names, chosen rows, column-major tables and queries.
#include "check.hpp"

#include <array>
#include <future>
#include <list>

using namespace deepgraphlet;

bool says(const Error &error, const char *words) {
    return std::string(error.what()).find(words) != std::string::npos;
}

template <class T, class U> bool is_same_row(const Table<T> &one, std::size_t row, const Table<U> &other, std::size_t other_row) {
    for (std::size_t column = 0; column < one.columns; column++)
        if (one(row, column) != other(other_row, column)) return false;
    return one.columns == other.columns;
}

template <class T> void takes_integers() {
    const auto expected = paw().count().cells;
    const T offsets[] = {1, 3, 4, 5, 5};
    std::array<T, 4> neighbours{2, 3, 3, 4};
    const auto from_one = [&] {
        return Graph::from_csr(Indices(offsets).counted_from_one(), Indices(neighbours).counted_from_one());
    };
    assert(from_one().count().cells == expected);
    neighbours[2] = static_cast<T>(-1);
    assert(says(ERROR_OF(from_one()), "position 3"));

    const std::vector<T> ends{0, 1, 1, 2, 2, 0, 2, 3};
    assert(Graph::from_edges(4, {&ends[0], 4, 2}, {&ends[1], 4, 2}).count().cells == expected);
    assert(Graph::from_edges(3, {ends.data(), 2}, {1, 2}).edge_count() == 2);
    assert(says(ERROR_OF(Queries(paw()).count_nodes(std::vector<T>{0, 9})), "position 1"));
}

void finds_motifs() {
    std::vector<std::uint32_t> sources;
    std::vector<std::uint32_t> targets;
    for (std::uint32_t node = 0; node < 60; node++) {
        sources.push_back(node);
        targets.push_back(node / 3 * 3 + (node + 1) % 3);
    }
    const auto triangles = Graph::from_edges(60, sources, targets);
    const Motifs found = motifs(triangles, Options().random_graphs(19));
    assert(found.rows.size() == 8 && found.random_graphs == 19 && found.summary.find("19 random") == 0);
    const Motif &triangle = found.rows[1];
    assert(triangle.name == "triangle" && triangle.count == 20 && triangle.z > 10 && triangle.p == 0.1);
    assert(says(ERROR_OF(motifs(triangles, Options().directed())), "Options::directed(true)"));
}

void counts_order_six_and_homomorphisms() {
    const std::vector<std::uint32_t> sources{0, 1, 2, 3, 4, 5};
    const std::vector<std::uint32_t> targets{1, 2, 3, 4, 5, 0};
    const auto ring = Graph::from_edges(6, sources, targets);
    assert(ring.count(Count::orbits, Options().order(6)).columns == 480);
    // The closed walks of 4 steps.
    assert(ring.substructures(Patterns("cycles:4"), Of::nodes, Options().homomorphisms())(0, 1) == 6);
}

void keeps_directions() {
    // A feed-forward loop, and a mutual pair at its end.
    const std::vector<std::uint32_t> tails{0, 0, 1, 2, 3};
    const std::vector<std::uint32_t> heads{1, 2, 2, 3, 2};
    auto graph = Graph::from_edges(4, tails, heads);
    assert(says(ERROR_OF(graph.count(Count::triads, Options().directed())), "Options::directed(true)"));
    assert(graph.keep_directions().is_directed() && graph.arc_count() == 5 && graph.arcs().targets == heads);
    const auto census = graph.count(Count::triads, Options().directed());
    assert(census.rows == 1 && census(0, 8) == 1 && directed_legend(Count::triads)[8].column == "030T");
    assert(graph.count(Count::orbits, Options().directed()).columns == 730);
    assert(graph.similar(tails, 1, Options().directed()).measure == Similarity::directed_orbits);
    assert(graph.html_report("arcs", Options().directed()).html.find("feed-forward loop") != std::string::npos);
    assert(compare({graph, graph}, Distance::dgcd13)(0, 1) == 0);
}

void takes_names() {
    const std::string_view letters = "bcad";
    const std::list<std::string_view> targets{letters.substr(0, 1), letters.substr(1, 1), letters.substr(2, 1)};
    auto graph = Graph::from_names({"a", "b", "c"}, targets);
    assert((graph.names() == std::vector<std::string>{"a", "b", "c"}));
    const char *renamed[] = {"x", "y", "z"};
    assert((graph.set_names(renamed).find_all({"z", "x"}) == std::vector<std::uint32_t>{2, 0}));
    assert(says(ERROR_OF(graph.find_all(std::vector<std::string>{"x", "a"})), "position 1"));
}

void counts_chosen_rows() {
    const auto graph = paw();
    const auto whole = graph.count(Count::orbits);
    Options options;
    assert(graph.count(Count::orbits, options.nodes({1})).cells == whole.cells);
    const auto some = graph.count(Count::orbits, options.count_nodes({3, 0}));
    assert(some.rows == 2 && is_same_row(some, 0, whole, 3) && is_same_row(some, 1, whole, 0));
    assert(Counter(graph, Count::orbits, options).rows(0, 2).cells == some.cells);
    assert(graph.count_wide(Count::orbits, options).rows == 2);
    assert(says(ERROR_OF(graph.count(Count::totals, options)), "Options::count_nodes"));
    assert(graph.count(Count::orbits, options.count_nodes(std::vector<int>())).rows == 0);

    const auto joined = Graph::from_edges(4, {0, 1, 2, 2, 0}, {1, 2, 0, 3, 3}).count(Count::edge_orbits);
    const auto pair = graph.count(Count::edge_orbits, options.count_all().pairs({0}, {3}));
    assert(pair.rows == 1 && is_same_row(pair, 0, joined, 4));
    assert(Queries(graph).count_pairs({0}, {3}).cells == pair.cells);
    assert(Queries(graph).count_pairs_wide({0}, {3})(0, 1).low == 1);
    assert(says(ERROR_OF(graph.count(Count::orbits, options)), "Options::pairs"));
    assert(says(ERROR_OF(options.pairs({0, 1}, {3, 1})), "itself"));
}

void reads_either_layout() {
    const auto graph = paw();
    const auto by_rows = graph.count();
    Options options;
    const auto by_columns = graph.count(Count::graphlets, options.column_major());
    const auto batch = count_batch({4}, {4}, {0, 1, 2, 2}, {1, 2, 0, 3}, Count::graphlets, options);
    const auto ranged = Counter(graph, Count::graphlets, options).rows(0, 4);
    const auto asked = Queries(graph, options).count_nodes({0, 1, 2, 3});
    const auto estimated = graph.estimate_counts(options).values;
    assert(by_columns.column_major && by_columns.cells[2] == by_rows(2, 0));
    for (std::size_t node = 0; node < 4; node++) {
        for (const auto &table : {by_columns, batch, ranged, asked}) assert(is_same_row(table, node, by_rows, node));
        assert(is_same_row(graph.tuples(options), node, graph.tuples(), node));
    }
    assert(score_counts(estimated, by_rows).log_error == 0);
    assert(graph.similar({0, 3}, 3, options).nodes(0, 1) == graph.similar({0, 3}, 3).nodes(0, 1));
    auto [rows, columns, cells] = graph.count(Count::graphlets, options);
    assert(rows == 4 && columns == 29 && cells == by_columns.cells);
}

void answers_many_threads() {
    const auto whole = paw().count(Count::orbits);
    const Queries queries(paw(), Options().errors().samples(64));
    std::vector<std::future<bool>> answers;
    for (std::uint32_t node = 0; node < 4; node++) {
        const auto ask = [&, node] { return is_same_row(queries.count_nodes({node}, Count::orbits), 0, whole, node); };
        answers.push_back(std::async(std::launch::async, ask));
    }
    for (auto &answer : answers) assert(answer.get());

    const auto expected = paw().estimate(Options().errors().samples(64).method(Method::sample).exact_up_to(2));
    const auto found = queries.estimate({2});
    assert(is_same_row(found.values, 0, expected.values, 2) && is_same_row(found.errors, 0, expected.errors, 2));
    assert(queries.report().plan().samples == 64);
    assert(Queries(paw(), Options().orbits()).estimate_counts({2}).values(0, 0) == 3);
    Context context;
    context.cancel();
    FAILS(cancelled, queries.count_nodes_wide({0}, Count::orbits, context));
}

int main() {
    takes_integers<std::int32_t>();
    takes_integers<std::uint32_t>();
    takes_integers<long long>();
    takes_integers<std::uint64_t>();
    keeps_directions();
    finds_motifs();
    counts_order_six_and_homomorphisms();
    takes_names();
    counts_chosen_rows();
    reads_either_layout();
    answers_many_threads();
}
