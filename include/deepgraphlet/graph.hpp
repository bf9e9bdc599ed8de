// Graphs: building, estimating, counting and comparing. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_GRAPH_HPP
#define DEEPGRAPHLET_GRAPH_HPP

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "options.hpp"
#include "patterns.hpp"

namespace deepgraphlet {

enum class Similarity : std::uint32_t {
    orbits = DG_SIMILARITY_ORBITS,
    frequencies = DG_SIMILARITY_FREQUENCIES,
};

enum class Distance : std::uint32_t {
    gcd11 = DG_DISTANCE_GCD11,
    gcd73 = DG_DISTANCE_GCD73,
    gdda = DG_DISTANCE_GDDA,
    rgfd = DG_DISTANCE_RGFD,
};

struct Plan {
    Method method;
    std::uint32_t exact_up_to, samples;
};

struct Audit {
    double divergence, low, high;
};

class Report : public detail::Handle<dg_report, dg_report_free> {
public:
    Plan plan() const {
        std::uint32_t method = 0, exact_up_to = 0, samples = 0;
        detail::call(dg_report_plan, get(), &method, &exact_up_to, &samples);
        return {Method{method}, exact_up_to, samples};
    }
    Audit audit() const {
        Audit found{};
        detail::call(dg_report_audit, get(), &found.divergence, &found.low, &found.high);
        return found;
    }
    std::string summary() const { return dg_report_summary(get()); }

private:
    friend class Graph;
    friend class Estimator;
    explicit Report(dg_report *owned) : Handle(owned) {}
};

template <class T> struct Estimate {
    Table<T> values;
    /// Empty without Options::errors().
    Table<T> errors;
    Report report;
};

/// Given the frequencies from row `first` on. It cancels and throws as Progress does.
using RowsCallback = std::function<bool(std::uint64_t first, Table<float> frequencies)>;

/// A row for each node that was asked about, with its best match first.
struct Matches {
    Table<std::uint32_t> nodes;
    Table<double> similarities;
    Similarity measure;
};

class Graph : public detail::Handle<dg_graph, dg_graph_free> {
public:
    static Graph from_edges(std::uint64_t nodes, View<std::uint32_t> sources,
                            View<std::uint32_t> targets, const Context &context = {}) {
        return build(dg_graph_from_edges, context, nodes, sources.data(), targets.data(),
                     detail::edge_count(sources, targets));
    }
    static Graph from_ids(View<std::int64_t> sources, View<std::int64_t> targets,
                          const Context &context = {}) {
        return build(dg_graph_from_ids, context, sources.data(), targets.data(),
                     detail::edge_count(sources, targets));
    }
    static Graph from_csr(View<std::uint64_t> offsets, View<std::uint32_t> neighbours,
                          const Context &context = {}) {
        detail::require(offsets.size() > 0, "`offsets` is empty, but must start with 0");
        return build(dg_graph_from_csr, context, offsets.size() - 1, offsets.data(),
                     neighbours.data(), neighbours.size());
    }
    static Graph read(const std::string &path, const Options &options = {},
                      const Context &context = {}) {
        return build(dg_graph_read, context, detail::c_string(path), options.get());
    }
    void write(const std::string &path, const Context &context = {}) const {
        detail::call(dg_graph_write, context.get(), get(), detail::c_string(path));
    }

    std::uint64_t node_count() const { return property(DG_PROPERTY_NODES); }
    std::uint64_t edge_count() const { return property(DG_PROPERTY_EDGES); }
    std::uint64_t isolated_nodes() const { return property(DG_PROPERTY_ISOLATED_NODES); }
    std::uint64_t max_degree() const { return property(DG_PROPERTY_MAX_DEGREE); }
    std::uint64_t dropped_loops() const { return property(DG_PROPERTY_DROPPED_LOOPS); }
    std::uint64_t dropped_repeats() const { return property(DG_PROPERTY_DROPPED_REPEATS); }
    bool has_ids() const { return property(DG_PROPERTY_HAS_IDS) != 0; }
    std::string notes() const { return dg_graph_notes(get()); }

    std::vector<std::int64_t> ids() const {
        std::vector<std::int64_t> all(node_count());
        detail::call(dg_graph_ids, get(), all.data(), all.size());
        return all;
    }
    std::string name(std::uint32_t node) const {
        // The first call only measures. The second reports whatever else is wrong.
        std::uint64_t needed = 1;
        dg_graph_name(get(), node, nullptr, 0, &needed, nullptr);
        std::string text(needed, '\0');
        detail::call(dg_graph_name, get(), node, text.data(), text.size(), nullptr);
        text.pop_back();
        return text;
    }
    std::uint32_t find(const std::string &text) const {
        std::uint32_t node = 0;
        detail::call(dg_graph_find, get(), detail::c_string(text), &node);
        return node;
    }
    Edges edges(const Context &context = {}) const {
        const std::size_t length = edge_count();
        Edges all{std::vector<std::uint32_t>(length), std::vector<std::uint32_t>(length)};
        detail::call(dg_graph_edges, context.get(), get(), all.sources.data(), all.targets.data(),
                     length);
        return all;
    }

    Estimate<float> estimate(const Options &options = {}, const Context &context = {}) const {
        return estimate_as<float>(dg_graph_estimate, options, context);
    }
    Estimate<double> estimate_counts(const Options &options = {}, const Context &context = {}) const {
        return estimate_as<double>(dg_graph_estimate_counts, options, context);
    }
    Report estimate_stream(RowsCallback callback, const Options &options = {},
                           const Context &context = {}) const {
        detail::require(callback != nullptr, "`callback` is empty");
        detail::require(!options.errors_, "a stream has no standard errors");
        return Report(detail::create<dg_report, dg_report_free>(
            dg_graph_estimate_stream, context.get(), get(), options.get(), forward_rows, &callback));
    }
    Table<float> tuples(const Options &options = {}, const Context &context = {}) const {
        Table<float> table(node_count(), graphlet_count);
        detail::call(dg_graph_tuples, context.get(), get(), options.get(), table.cells.data(),
                     table.cells.size());
        return table;
    }
    Table<std::uint64_t> count(Count of = Count::graphlets, const Options &options = {},
                               const Context &context = {}) const {
        return count_as<std::uint64_t>(dg_graph_count, of, options, context);
    }
    Table<dg_uint128> count_wide(Count of = Count::graphlets, const Options &options = {},
                                 const Context &context = {}) const {
        return count_as<dg_uint128>(dg_graph_count_wide, of, options, context);
    }
    Table<std::uint64_t> substructures(const Patterns &patterns, Of of = Of::nodes,
                                       const Options &options = {}, const Context &context = {}) const {
        return patterns.count_in(dg_graph_substructures, *this, of, options, context);
    }

    /// `top` is lowered to the nodes that there are to choose from.
    Matches similar(View<std::uint32_t> nodes, std::uint32_t top = 10, const Options &options = {},
                    const Context &context = {}) const {
        const std::uint64_t others = std::max<std::uint64_t>(node_count(), 1) - 1;
        return search(nullptr, nodes, std::min<std::uint64_t>(top, others), options, context);
    }
    Matches similar_in(const Graph &other, View<std::uint32_t> nodes, std::uint32_t top = 10,
                       const Options &options = {}, const Context &context = {}) const {
        return search(other.get(), nodes, std::min<std::uint64_t>(top, other.node_count()), options,
                      context);
    }

private:
    using Handle::Handle;

    template <class Function, class... Arguments>
    static Graph build(Function function, const Context &context, Arguments... arguments) {
        return Graph(detail::create<dg_graph, dg_graph_free>(function, context.get(), arguments...));
    }

    static std::int32_t forward_rows(void *callback, std::uint64_t first, std::uint64_t count,
                                     const float *frequencies) noexcept {
        return detail::answer([&] {
            Table<float> table(count, graphlet_count);
            table.cells.assign(frequencies, frequencies + count * graphlet_count);
            return (*static_cast<RowsCallback *>(callback))(first, std::move(table));
        });
    }

    std::uint64_t property(std::uint32_t which) const {
        std::uint64_t value = 0;
        detail::call(dg_graph_property, get(), which, &value);
        return value;
    }

    Matches search(const dg_graph *other, View<std::uint32_t> nodes, std::size_t top,
                   const Options &options, const Context &context) const {
        Table<std::uint32_t> found(nodes.size(), top);
        Table<double> similarities(nodes.size(), top);
        std::uint32_t measure = 0;
        detail::call(dg_graph_similar, context.get(), get(), nodes.data(), nodes.size(), other,
                     options.get(), static_cast<std::uint32_t>(top), found.cells.data(),
                     similarities.cells.data(), found.cells.size(), &measure);
        return {std::move(found), std::move(similarities), Similarity{measure}};
    }

    template <class T, class Function>
    Estimate<T> estimate_as(Function function, const Options &options, const Context &context) const {
        Table<T> values(options.rows_.value_or(node_count()), graphlet_count);
        Table<T> errors = options.errors_ ? values : Table<T>();
        Report report(detail::create<dg_report, dg_report_free>(
            function, context.get(), get(), options.get(), values.cells.data(),
            options.errors_ ? errors.cells.data() : nullptr, values.cells.size()));
        return {std::move(values), std::move(errors), std::move(report)};
    }

    template <class T, class Function>
    Table<T> count_as(Function function, Count of, const Options &options,
                      const Context &context) const {
        Table<T> table(of == Count::totals        ? 1
                       : of == Count::edge_orbits ? edge_count()
                                                  : node_count(),
                       options.columns(of));
        detail::call(function, context.get(), get(), options.get(), detail::number(of),
                     table.cells.data(), table.cells.size());
        return table;
    }
};

inline void convert(const std::string &input, const std::string &output, const Options &options = {},
                    const Context &context = {}) {
    detail::call(dg_file_convert, context.get(), detail::c_string(input), options.get(),
                 detail::c_string(output));
}

inline void generate_rmat(std::uint32_t scale, std::uint64_t edges, const std::string &output,
                          const Options &options = {}, const Context &context = {}) {
    detail::call(dg_file_generate_rmat, context.get(), scale, edges, options.get(),
                 detail::c_string(output));
}

/// Graph g has `node_counts[g]` nodes and the next `edge_counts[g]` edges. Their rows follow each other.
inline Table<std::uint64_t>
count_batch(View<std::uint32_t> node_counts, View<std::uint32_t> edge_counts,
            View<std::uint32_t> sources, View<std::uint32_t> targets, Count of = Count::graphlets,
            const Options &options = {}, const Context &context = {}) {
    const std::size_t graphs = detail::graph_count(node_counts, edge_counts);
    const std::size_t edges = detail::edge_count(sources, targets);
    const std::size_t nodes = std::accumulate(node_counts.begin(), node_counts.end(), std::size_t{0});
    Table<std::uint64_t> table(of == Count::totals        ? graphs
                               : of == Count::edge_orbits ? edges
                                                          : nodes,
                               options.columns(of));
    detail::call(dg_batch_count, context.get(), node_counts.data(), edge_counts.data(), graphs,
                 sources.data(), targets.data(), edges, options.get(), detail::number(of),
                 table.cells.data(), table.cells.size());
    return table;
}

/// The distance between every two of `graphs`: a container of graphs, or a braced list of named ones.
template <class Graphs = std::initializer_list<std::reference_wrapper<const Graph>>>
Table<double> compare(const Graphs &graphs, Distance measure = Distance::gcd11,
                      const Context &context = {}) {
    std::vector<const dg_graph *> handles;
    for (const Graph &graph : graphs) handles.push_back(graph.get());
    Table<double> table(handles.size(), handles.size());
    detail::call(dg_graphs_compare, context.get(), handles.data(), handles.size(),
                 detail::number(measure), table.cells.data(), table.cells.size());
    return table;
}

/// The mean KL(truth || estimate) for orders 3, 4 and 5, from rows of 29 frequencies or counts.
template <class T, class U>
std::array<double, 3> score(const Table<T> &estimate, const Table<U> &truth) {
    const std::size_t cells = truth.rows * graphlet_count;
    detail::require(estimate.cells.size() == cells && truth.cells.size() == cells,
                    "the tables must have the same rows, and 29 columns");
    const std::vector<double> estimated(estimate.cells.begin(), estimate.cells.end());
    const std::vector<double> exact(truth.cells.begin(), truth.cells.end());
    std::array<double, 3> by_order{};
    detail::call(dg_score, estimated.data(), exact.data(), truth.rows, by_order.data(),
                 by_order.size());
    return by_order;
}

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_GRAPH_HPP
