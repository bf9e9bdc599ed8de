// Distances between graphs, and between tables. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_COMPARE_HPP
#define DEEPGRAPHLET_COMPARE_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <utility>
#include <vector>

#include "graph.hpp"

namespace deepgraphlet {

enum class Distance : std::uint32_t {
    gcd11 = DG_DISTANCE_GCD11,
    gcd73 = DG_DISTANCE_GCD73,
    gdda = DG_DISTANCE_GDDA,
    rgfd = DG_DISTANCE_RGFD,
    dgcd13 = DG_DISTANCE_DGCD13,
    dgcd129 = DG_DISTANCE_DGCD129,
};

/// Distances, with the plan of the last graph that was estimated, or an exact one if none was.
struct Comparison {
    Table<double> distances;
    Report report;
};

struct CountScore {
    double miss_rate;
    double log_error;
};

namespace detail {

// The graphs of one comparison, as C takes them.
struct Comparing {
    std::vector<const dg_graph *> handles;

    template <class Graphs> explicit Comparing(const Graphs &graphs) {
        for (const Graph &graph : graphs) handles.push_back(graph.get());
    }

    Table<double> exactly(Distance measure, const Context &context) const {
        Table<double> table(handles.size(), handles.size());
        call(dg_graphs_compare, context.get(), handles.data(), handles.size(), number(measure),
             table.cells.data(), table.cells.size());
        return table;
    }

    Comparison by_estimates(Distance measure, const Options &options, const Context &context) const {
        Table<double> table(handles.size(), handles.size());
        Report report(create<dg_report, dg_report_free>(
            dg_graphs_compare_estimates, context.get(), handles.data(), handles.size(), number(measure),
            options.get(), table.cells.data(), table.cells.size()));
        return {std::move(table), std::move(report)};
    }
};

// A table's cells as the scores take them, whatever its layout.
template <class T> std::vector<double> by_rows(const Table<T> &table) {
    if (!table.column_major) return std::vector<double>(table.cells.begin(), table.cells.end());
    require(table.cells.size() == table.rows * table.columns, "a table's cells do not fit its shape");
    std::vector<double> cells;
    for (std::size_t row = 0; row < table.rows; row++) {
        for (std::size_t column = 0; column < table.columns; column++)
            cells.push_back(static_cast<double>(table(row, column)));
    }
    return cells;
}

} // namespace detail

/// The distance between every two of `graphs`: a container of graphs, or a braced list of named ones.
template <class Graphs = std::initializer_list<std::reference_wrapper<const Graph>>>
Table<double> compare(const Graphs &graphs, Distance measure = Distance::gcd11,
                      const Context &context = {}) {
    return detail::Comparing(graphs).exactly(measure, context);
}

/// As compare(), from orbits that are estimated as the options say. Method::automatic counts each
/// graph that takes under about a minute.
template <class Graphs = std::initializer_list<std::reference_wrapper<const Graph>>>
Comparison compare_estimates(const Graphs &graphs, Distance measure = Distance::gcd11,
                             const Options &options = {}, const Context &context = {}) {
    return detail::Comparing(graphs).by_estimates(measure, options, context);
}

/// The mean KL(truth || estimate) for orders 3, 4 and 5, from rows of 29 frequencies or counts.
template <class T, class U>
std::array<double, 3> score(const Table<T> &estimate, const Table<U> &truth) {
    const std::size_t cells = truth.rows * graphlet_count;
    detail::require(estimate.cells.size() == cells && truth.cells.size() == cells,
                    "the tables must have the same rows, and 29 columns");
    const std::vector<double> estimated = detail::by_rows(estimate);
    const std::vector<double> exact = detail::by_rows(truth);
    std::array<double, 3> by_order{};
    detail::call(dg_score, estimated.data(), exact.data(), truth.rows, by_order.data(),
                 by_order.size());
    return by_order;
}

/// The error of estimated counts, from rows of 29 graphlets or of 73 orbits.
template <class T, class U> CountScore score_counts(const Table<T> &estimate, const Table<U> &truth) {
    const std::size_t cells = truth.rows * truth.columns;
    const bool is_width_known = truth.columns == DG_GRAPHLETS || truth.columns == DG_NODE_ORBITS;
    detail::require(is_width_known && estimate.columns == truth.columns &&
                        estimate.cells.size() == cells && truth.cells.size() == cells,
                    "the tables must have the same rows, and both 29 or both 73 columns");
    const std::vector<double> estimated = detail::by_rows(estimate);
    const std::vector<double> exact = detail::by_rows(truth);
    CountScore found{};
    detail::call(dg_score_counts, estimated.data(), exact.data(), cells, &found.miss_rate,
                 &found.log_error);
    return found;
}

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_COMPARE_HPP
