// link_prediction EDGE_LIST [SEED]: hides a tenth of a graph's edges, and finds them again.
//
// A pair's features are its edge orbits up to order 4. They leave out the pair's own edge, so the
// visible edges can teach a logistic regression what a missing edge looks like.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <deepgraphlet.hpp>
#include <fstream>
#include <map>
#include <numeric>
#include <random>
#include <set>

namespace dg = deepgraphlet;

constexpr unsigned hide_one_in = 10;
constexpr std::size_t non_edges_per_edge = 10;
constexpr std::size_t draws_per_non_edge = 20; // A small or dense graph may have too few to find.
constexpr std::size_t most_training_edges = 10000;
constexpr int training_steps = 4000000;
constexpr double first_learning_rate = 0.02;
constexpr std::size_t best_shown = 5;
constexpr std::size_t orbit_count = 12;
constexpr std::size_t common_neighbours = 1; // The orbit O1: the triangles on the pair.

using Pair = std::array<std::int32_t, 2>;
using Random = std::mt19937_64;
using Features = std::array<double, orbit_count + 1>; // The last is 1, for the intercept.
enum class Negatives { uniform, two_steps };

struct Example {
    Pair pair;
    bool is_edge;
    Features features;
    double score;
};

Pair ordered(std::int32_t one, std::int32_t other) { return {std::min(one, other), std::max(one, other)}; }

// The program's own graph. The library reads these arrays where they lie.
struct Csr {
    std::vector<std::int32_t> offsets;
    std::vector<std::int32_t> neighbours;

    Csr(std::int32_t nodes, const std::set<Pair> &edges) : offsets(nodes + 1), neighbours(2 * edges.size()) {
        for (const Pair &edge : edges)
            for (const std::int32_t end : edge) offsets[end + 1]++;
        std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
        std::vector<std::int32_t> next = offsets;
        for (const auto &[source, target] : edges) {
            neighbours[next[source]++] = target;
            neighbours[next[target]++] = source;
        }
    }
    std::int32_t step_from(std::int32_t node, Random &random) const {
        return neighbours[offsets[node] + random() % (offsets[node + 1] - offsets[node])];
    }
    // Any two nodes, or the ends of a two-step walk from an end of a random edge.
    Pair draw(Negatives kind, Random &random) const {
        const auto any_node = [&] { return static_cast<std::int32_t>(random() % (offsets.size() - 1)); };
        if (kind == Negatives::uniform) return ordered(any_node(), any_node());
        const std::int32_t start = neighbours[random() % neighbours.size()];
        return ordered(start, step_from(step_from(start, random), random));
    }
};

// Two ids from 0 on each line. Other lines are comments, and the first pair may be the header `n m`.
std::set<Pair> read_edges(const char *path) {
    std::ifstream file(path);
    std::vector<Pair> lines;
    for (std::string line; std::getline(file, line);) {
        Pair pair;
        if (std::sscanf(line.c_str(), "%d %d", &pair[0], &pair[1]) == 2) lines.push_back(pair);
    }
    if (lines.empty()) throw std::runtime_error(std::string("cannot read edges from ") + path);
    const bool has_header = static_cast<std::size_t>(lines[0][1]) == lines.size() - 1;
    if (has_header) lines.erase(lines.begin());
    std::set<Pair> edges;
    for (const auto &[source, target] : lines) {
        if (source < 0 || target < 0) throw std::runtime_error("a node id is negative");
        if (source != target) edges.insert(ordered(source, target));
    }
    return edges;
}

// Asks the library about all the pairs at once: the sources and the targets are every second integer.
std::vector<Example> describe(const dg::Queries &queries, const std::vector<Pair> &pairs, bool is_edge) {
    if (pairs.empty()) throw std::runtime_error("the graph has too few edges, triangles or non-edges");
    const auto counts = queries.count_pairs({&pairs[0][0], pairs.size(), 2}, {&pairs[0][1], pairs.size(), 2});
    std::vector<Example> examples;
    for (std::size_t row = 0; row < counts.rows; row++) {
        Features features;
        for (std::size_t orbit = 0; orbit < orbit_count; orbit++) features[orbit] = std::log1p(counts(row, orbit));
        features.back() = 1;
        examples.push_back({pairs[row], is_edge, features, 0});
    }
    return examples;
}

// The `edges`, and then random pairs that are not `known` to be edges.
std::vector<Example> make_examples(const dg::Queries &queries, const Csr &graph, const std::vector<Pair> &edges,
                                   const std::set<Pair> &known, Negatives kind, Random &random) {
    std::vector<Example> examples;
    for (const Example &edge : describe(queries, edges, true)) {
        // An edge must be as near as its rivals, or the distance alone would tell them apart.
        if (kind == Negatives::uniform || edge.features[common_neighbours] > 0) examples.push_back(edge);
    }
    const std::size_t wanted = non_edges_per_edge * examples.size();
    std::set<Pair> non_edges;
    for (std::size_t draws = 0; draws < draws_per_non_edge * wanted && non_edges.size() < wanted; draws++) {
        const Pair pair = graph.draw(kind, random);
        if (pair[0] != pair[1] && !known.count(pair)) non_edges.insert(pair);
    }
    const auto rivals = describe(queries, {non_edges.begin(), non_edges.end()}, false);
    examples.insert(examples.end(), rivals.begin(), rivals.end());
    return examples;
}

double log_odds(const Features &weights, const Features &features) {
    return std::inner_product(weights.begin(), weights.end(), features.begin(), 0.0);
}

// Logistic regression, by stochastic gradient descent at a rate that falls to 0.
Features train(const std::vector<Example> &examples, Random &random) {
    Features weights{};
    for (int step = 0; step < training_steps; step++) {
        const Example &example = examples[random() % examples.size()];
        const double probability = 1 / (1 + std::exp(-log_odds(weights, example.features)));
        const double rate = first_learning_rate * (training_steps - step) / training_steps;
        for (std::size_t column = 0; column < weights.size(); column++)
            weights[column] += rate * (example.is_edge - probability) * example.features[column];
    }
    return weights;
}

// The AUC is the chance that an edge outranks a non-edge. The precision is the share of edges in the
// top k, where k is the number of edges. Both are the mean over all ways to break ties.
void print_quality(const char *name, const std::vector<Example> &examples) {
    struct Tally {
        double edges = 0;
        double pairs = 0;
    };
    std::map<double, Tally, std::greater<>> by_score;
    double edges = 0;
    for (const Example &example : examples) {
        by_score[example.score].edges += example.is_edge;
        by_score[example.score].pairs++;
        edges += example.is_edge;
    }
    Tally above;
    double wins = 0;
    double edges_at_top = 0;
    for (const auto &[score, tied] : by_score) {
        wins += (tied.pairs - tied.edges) * (above.edges + tied.edges / 2);
        edges_at_top += std::clamp(edges - above.pairs, 0.0, tied.pairs) * tied.edges / tied.pairs;
        above.edges += tied.edges;
        above.pairs += tied.pairs;
    }
    const double auc = wins / (edges * (above.pairs - edges));
    std::printf("  %-18s AUC %.4f, precision %.4f in the top %.0f\n", name, auc, edges_at_top / edges, edges);
}

void print_best(std::vector<Example> examples) {
    const auto is_better = [](const Example &one, const Example &other) { return one.score > other.score; };
    std::stable_sort(examples.begin(), examples.end(), is_better);
    examples.resize(std::min(best_shown, examples.size()));
    for (const Example &best : examples)
        std::printf("  best: %d %d, %s\n", best.pair[0], best.pair[1], best.is_edge ? "hidden" : "no edge");
}

int main(int argc, char **argv) try {
    if (argc < 2) {
        std::fprintf(stderr, "usage: link_prediction EDGE_LIST [SEED]\n");
        return 2;
    }
    Random random(argc > 2 ? std::stoull(argv[2]) : 1);
    const std::set<Pair> edges = read_edges(argv[1]);
    std::int32_t nodes = 0;
    for (const Pair &edge : edges) nodes = std::max(nodes, edge[1] + 1);

    std::vector<Pair> shuffled(edges.begin(), edges.end());
    std::shuffle(shuffled.begin(), shuffled.end(), random);
    const auto first_visible = shuffled.begin() + shuffled.size() / hide_one_in;
    const std::vector<Pair> hidden(shuffled.begin(), first_visible);
    const std::set<Pair> visible(first_visible, shuffled.end());
    const std::vector<Pair> taught(first_visible, first_visible + std::min(most_training_edges, visible.size()));

    const Csr csr(nodes, visible);
    const auto graph = dg::Graph::from_csr(csr.offsets, csr.neighbours);
    const dg::Queries queries(graph, dg::Options().order(4).method(dg::Method::exact));
    std::printf("%zu visible edges, %zu hidden\n", visible.size(), hidden.size());

    for (const Negatives kind : {Negatives::uniform, Negatives::two_steps}) {
        // Training knows nothing of the hidden edges.
        const Features weights = train(make_examples(queries, csr, taught, visible, kind, random), random);
        auto candidates = make_examples(queries, csr, hidden, edges, kind, random);
        const char *rivals = kind == Negatives::uniform ? "at random" : "two steps apart";
        std::printf("%zu candidates, with non-edges %s\n", candidates.size(), rivals);
        for (Example &candidate : candidates) candidate.score = candidate.features[common_neighbours];
        print_quality("common neighbours", candidates);
        for (Example &candidate : candidates) candidate.score = log_odds(weights, candidate.features);
        print_quality("order-4 orbits", candidates);
        if (kind == Negatives::two_steps) print_best(candidates);
    }
} catch (const std::exception &error) {
    std::fprintf(stderr, "link_prediction: %s\n", error.what());
    return 1;
}
