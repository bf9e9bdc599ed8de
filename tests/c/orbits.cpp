// The C++ wrapper's estimated orbits, errors of counts, and distances from estimates.
#include <deepgraphlet.hpp>

#include <cassert>
#include <cmath>

namespace dg = deepgraphlet;

template <class Body> static bool is_refused(Body body) {
    try {
        body();
    } catch (const dg::Error &error) {
        return error.status() == dg::Status::argument;
    }
    return false;
}

static dg::Options sampling() {
    dg::Options options;
    options.method(dg::Method::sample).exact_up_to(2).samples(4);
    return options;
}

static void every_route_gives_one_table(const dg::Graph &graph, std::size_t columns) {
    dg::Options options = sampling();
    options.orbits(columns == DG_NODE_ORBITS);
    dg::Table<double> streamed;
    const auto keep = [&](std::uint64_t, dg::Table<double> rows) {
        streamed = std::move(rows);
        return true;
    };
    graph.estimate_counts_stream(keep, options);

    const auto whole = graph.estimate_counts(options.errors());
    assert(whole.values.columns == columns && whole.errors.columns == columns);
    assert(streamed.columns == columns && streamed.cells == whole.values.cells);
    assert(!whole.report.count_audit());
    const auto rows = dg::Estimator(graph, options).counts({}, 0, graph.node_count());
    assert(rows.values.cells == whole.values.cells && rows.errors.cells == whole.errors.cells);

    const auto audit = graph.estimate_counts(options.nodes({0}).audit()).report.count_audit().value();
    assert(audit.judged.size() == columns);
    assert(audit.miss_rate.low <= audit.miss_rate.value && audit.miss_rate.value <= audit.miss_rate.high);
    assert(audit.log_error.value > 0 && audit.log_error.value != audit.miss_rate.value);
}

static void a_model_without_counts_has_only_the_divergence(const dg::Graph &graph) {
    const auto model = dg::Model::load("tuples.onnx");
    const auto report = graph.estimate(dg::Options().model(model).nodes({0}).audit()).report;
    assert(report.audit().divergence > 0 && !report.count_audit());
}

static void scoring() {
    const dg::Table<std::uint64_t> truth(1, DG_NODE_ORBITS);
    dg::Table<double> estimate(1, DG_NODE_ORBITS);
    estimate.cells[0] = 3; // With 1 added, it is off by a factor of 4.
    const dg::CountScore score = dg::score_counts(estimate, truth);
    assert(score.miss_rate == 1.0 / DG_NODE_ORBITS);
    assert(std::abs(score.log_error - std::log(4) / DG_NODE_ORBITS) < 1e-12);

    const dg::Table<double> tall(DG_NODE_ORBITS, DG_GRAPHLETS);
    assert(is_refused([&] { dg::score_counts(tall, dg::Table<double>(DG_GRAPHLETS, DG_NODE_ORBITS)); }));
    assert(is_refused([&] { dg::score_counts(tall, dg::Table<double>(1, DG_GRAPHLETS)); }));
}

static void comparing(const dg::Graph &graph) {
    const auto paw = dg::Graph::from_edges(4, {0, 1, 2, 2}, {1, 2, 0, 3});
    const auto exact = dg::compare({graph, paw});
    const auto cheap = dg::compare_estimates({graph, paw});
    assert(cheap.distances.cells == exact.cells && cheap.report.plan().method == dg::Method::exact);
    const auto sampled = dg::compare_estimates({graph, paw}, dg::Distance::gcd11, sampling());
    assert(sampled.distances.cells != exact.cells && sampled.report.plan().method == dg::Method::sample);
}

int main(int, char **arguments) {
    const auto graph = dg::Graph::read(arguments[1]);
    every_route_gives_one_table(graph, DG_GRAPHLETS);
    every_route_gives_one_table(graph, DG_NODE_ORBITS);
    assert(is_refused([&] { graph.estimate(dg::Options().orbits()); }));
    a_model_without_counts_has_only_the_divergence(graph);
    scoring();
    comparing(graph);
}
