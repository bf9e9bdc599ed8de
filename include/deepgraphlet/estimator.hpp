// An estimate in stages. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_ESTIMATOR_HPP
#define DEEPGRAPHLET_ESTIMATOR_HPP

#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph.hpp"

namespace deepgraphlet {

template <class T> struct Rows {
    Table<T> values;
    /// Empty without Options::errors().
    Table<T> errors;
};

class Estimator : public detail::Handle<dg_estimator, dg_estimator_free> {
public:
    explicit Estimator(const Graph &graph, const Options &options = {}, const Context &context = {})
        : Handle(detail::create<dg_estimator, dg_estimator_free>(dg_estimator_new, context.get(),
                                                                 graph.get(), options.get())),
          rows_(detail::Wanted{options}.estimate_rows(graph.node_count())),
          count_columns_(detail::Wanted{options}.estimate_columns()),
          errors_(detail::Wanted{options}.errors()) {}

    std::uint64_t row_count() const noexcept { return rows_; }
    std::vector<std::uint64_t> split(std::uint32_t parts) const {
        // Too many parts are the library's to refuse, and get no memory.
        std::vector<std::uint64_t> bounds(parts <= most_parts ? parts + 1 : 0);
        detail::call(dg_estimator_split, get(), parts, bounds.data(), bounds.size());
        return bounds;
    }
    /// Fills `part` with the states' `size` bytes from `start` on.
    void survey(std::uint64_t start, std::uint8_t *part, std::size_t size,
                const Context &context = {}) const {
        detail::call(dg_estimator_survey, context.get(), get(), start, start + size, part, size);
    }
    Rows<float> frequencies(View<std::uint8_t> states, std::uint64_t first, std::uint64_t count,
                            const Context &context = {}) const {
        return rows_as<float>(dg_estimator_frequencies, states, first, count, graphlet_count, context);
    }
    /// Of the orbits, if the estimator was made with Options::orbits().
    Rows<double> counts(View<std::uint8_t> states, std::uint64_t first, std::uint64_t count,
                        const Context &context = {}) const {
        return rows_as<double>(dg_estimator_counts, states, first, count, count_columns_, context);
    }
    Report report(View<std::uint8_t> states = {}, const Context &context = {}) const {
        return Report(detail::create<dg_report, dg_report_free>(
            dg_estimator_report, context.get(), get(), states.data(), states.size()));
    }

private:
    static constexpr std::uint32_t most_parts = 1 << 20;

    template <class T, class Function>
    Rows<T> rows_as(Function function, View<std::uint8_t> states, std::uint64_t first,
                    std::uint64_t count, std::size_t columns, const Context &context) const {
        detail::require_rows(first, count, rows_);
        Rows<T> rows{{count, columns}, errors_ ? Table<T>(count, columns) : Table<T>()};
        detail::call(function, context.get(), get(), states.data(), states.size(), first, count,
                     rows.values.cells.data(), errors_ ? rows.errors.cells.data() : nullptr,
                     rows.values.cells.size());
        return rows;
    }

    std::uint64_t rows_;
    std::size_t count_columns_;
    bool errors_;
};

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_ESTIMATOR_HPP
