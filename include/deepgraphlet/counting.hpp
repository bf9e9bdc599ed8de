// Exact counts by ranges of rows, and of many small graphs. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_COUNTING_HPP
#define DEEPGRAPHLET_COUNTING_HPP

#include <cstddef>
#include <cstdint>
#include <numeric>

#include "graph.hpp"

namespace deepgraphlet {

/// The table of Graph::count() by ranges of rows, in any order and from any threads. It may outlive
/// its graph.
class Counter : public detail::Handle<dg_counter, dg_counter_free> {
public:
    /// Runs the passes over the whole graph. A row then costs about its node's degree.
    explicit Counter(const Graph &graph, Count of = Count::graphlets, const Options &options = {},
                     const Context &context = {})
        : Handle(detail::create<dg_counter, dg_counter_free>(dg_counter_new, context.get(), graph.get(),
                                                             options.get(), detail::number(of))) {
        detail::call(dg_counter_shape, get(), &rows_, &columns_);
    }

    std::uint64_t row_count() const noexcept { return rows_; }
    Table<std::uint64_t> rows(std::uint64_t first, std::uint64_t count,
                              const Context &context = {}) const {
        return rows_as<std::uint64_t>(dg_counter_rows, first, count, context);
    }
    Table<dg_uint128> rows_wide(std::uint64_t first, std::uint64_t count,
                                const Context &context = {}) const {
        return rows_as<dg_uint128>(dg_counter_rows_wide, first, count, context);
    }

private:
    template <class T, class Function>
    Table<T> rows_as(Function function, std::uint64_t first, std::uint64_t count,
                     const Context &context) const {
        detail::require_rows(first, count, rows_);
        Table<T> table(count, columns_);
        detail::call(function, context.get(), get(), first, count, table.cells.data(),
                     table.cells.size());
        return table;
    }

    std::uint64_t rows_ = 0;
    std::uint64_t columns_ = 0;
};

namespace detail {

template <class T, class Function>
Table<T> count_batch_as(Function function, View<std::uint32_t> node_counts,
                        View<std::uint32_t> edge_counts, View<std::uint32_t> sources,
                        View<std::uint32_t> targets, Count of, const Options &options,
                        const Context &context) {
    require(!Wanted{options}.file(), "a batch cannot take Options::output");
    const std::size_t graphs = graph_count(node_counts, edge_counts);
    const std::size_t edges = edge_count(sources, targets);
    const std::size_t nodes = std::accumulate(node_counts.begin(), node_counts.end(), std::size_t{0});
    auto table = Wanted{options}.laid_out<T>(count_rows(of, graphs, nodes, edges), options.columns(of));
    call(function, context.get(), node_counts.data(), edge_counts.data(), graphs, sources.data(),
         targets.data(), edges, options.get(), number(of), table.cells.data(), table.cells.size());
    return table;
}

} // namespace detail

/// Graph g has `node_counts[g]` nodes and the next `edge_counts[g]` edges. Their rows follow each other.
inline Table<std::uint64_t>
count_batch(View<std::uint32_t> node_counts, View<std::uint32_t> edge_counts,
            View<std::uint32_t> sources, View<std::uint32_t> targets, Count of = Count::graphlets,
            const Options &options = {}, const Context &context = {}) {
    return detail::count_batch_as<std::uint64_t>(dg_batch_count, node_counts, edge_counts, sources,
                                                 targets, of, options, context);
}

inline Table<dg_uint128>
count_batch_wide(View<std::uint32_t> node_counts, View<std::uint32_t> edge_counts,
                 View<std::uint32_t> sources, View<std::uint32_t> targets, Count of = Count::graphlets,
                 const Options &options = {}, const Context &context = {}) {
    return detail::count_batch_as<dg_uint128>(dg_batch_count_wide, node_counts, edge_counts, sources,
                                              targets, of, options, context);
}

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_COUNTING_HPP
