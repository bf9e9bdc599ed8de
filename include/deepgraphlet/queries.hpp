// Many small questions about one graph. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_QUERIES_HPP
#define DEEPGRAPHLET_QUERIES_HPP

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "estimator.hpp"

namespace deepgraphlet {

/// Answers questions about a few nodes or pairs, from any threads at once. A question's time and
/// memory follow its nodes' neighbourhoods. It may outlive its graph and its options.
class Queries : public detail::Handle<dg_queries, dg_queries_free> {
public:
    /// Does all that needs the whole graph. The options hold for every question.
    explicit Queries(const Graph &graph, const Options &options = {}, const Context &context = {})
        : Queries(prepare(graph, options, context), options) {}

    /// The plan of its estimates.
    const Report &report() const noexcept { return report_; }

    /// The rows that Graph::count gives these nodes. `of` is graphlets or orbits.
    Table<std::uint64_t> count_nodes(Indices nodes, Count of = Count::graphlets,
                                     const Context &context = {}) const {
        return nodes_as<std::uint64_t>(dg_queries_count_nodes, nodes, of, context);
    }
    Table<dg_uint128> count_nodes_wide(Indices nodes, Count of = Count::graphlets,
                                       const Context &context = {}) const {
        return nodes_as<dg_uint128>(dg_queries_count_nodes_wide, nodes, of, context);
    }
    /// The edge orbits that each pair's edge has, or would have if it alone were added.
    Table<std::uint64_t> count_pairs(Indices sources, Indices targets, const Context &context = {}) const {
        return pairs_as<std::uint64_t>(dg_queries_count_pairs, sources, targets, context);
    }
    Table<dg_uint128> count_pairs_wide(Indices sources, Indices targets, const Context &context = {}) const {
        return pairs_as<dg_uint128>(dg_queries_count_pairs_wide, sources, targets, context);
    }

    Rows<float> estimate(Indices nodes, const Context &context = {}) const {
        return estimate_as<float>(dg_queries_estimate, nodes, graphlet_count, context);
    }
    /// Of the orbits, if the handle was made with Options::orbits().
    Rows<double> estimate_counts(Indices nodes, const Context &context = {}) const {
        return estimate_as<double>(dg_queries_estimate_counts, nodes, columns_.estimated_counts, context);
    }

private:
    struct Prepared {
        std::unique_ptr<dg_queries, void (*)(dg_queries *)> queries;
        Report report;
    };

    // The width of each kind of table, under the handle's options.
    struct Columns {
        std::size_t graphlets;
        std::size_t orbits;
        std::size_t edge_orbits;
        std::size_t estimated_counts;
    };

    static Prepared prepare(const Graph &graph, const Options &options, const Context &context) {
        // Both results get their owners before a callback's exception can be thrown.
        decltype(Prepared::queries) queries(nullptr, dg_queries_free);
        const auto make_queries = [&](dg_report **plan, dg_error **error) {
            dg_queries *made = nullptr;
            const dg_status status =
                dg_queries_new(context.get(), graph.get(), options.get(), &made, plan, error);
            queries.reset(made);
            return status;
        };
        Report plan(detail::create<dg_report, dg_report_free>(make_queries));
        return {std::move(queries), std::move(plan)};
    }

    Queries(Prepared prepared, const Options &options)
        : Handle(prepared.queries.release()), report_(std::move(prepared.report)),
          columns_{options.columns(Count::graphlets), options.columns(Count::orbits),
                   options.columns(Count::edge_orbits), detail::Wanted{options}.estimate_columns()},
          errors_(detail::Wanted{options}.errors()), column_major_(detail::Wanted{options}.column_major()) {}

    template <class T> Table<T> table_for(Indices rows, std::size_t columns) const {
        Table<T> table(rows.get().count, columns);
        table.column_major = column_major_;
        return table;
    }

    template <class T, class Function>
    Table<T> nodes_as(Function function, Indices nodes, Count of, const Context &context) const {
        auto table = table_for<T>(nodes, of == Count::orbits ? columns_.orbits : columns_.graphlets);
        detail::call(function, context.get(), get(), detail::number(of), nodes.get(), table.cells.data(),
                     table.cells.size());
        return table;
    }

    template <class T, class Function>
    Table<T> pairs_as(Function function, Indices sources, Indices targets, const Context &context) const {
        auto table = table_for<T>(sources, columns_.edge_orbits);
        detail::call(function, context.get(), get(), sources.get(), targets.get(), table.cells.data(),
                     table.cells.size());
        return table;
    }

    template <class T, class Function>
    Rows<T> estimate_as(Function function, Indices nodes, std::size_t columns, const Context &context) const {
        Rows<T> rows;
        rows.values = table_for<T>(nodes, columns);
        if (errors_) rows.errors = table_for<T>(nodes, columns);
        detail::call(function, context.get(), get(), nodes.get(), rows.values.cells.data(),
                     errors_ ? rows.errors.cells.data() : nullptr, rows.values.cells.size());
        return rows;
    }

    Report report_;
    Columns columns_;
    bool errors_;
    bool column_major_;
};

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_QUERIES_HPP
