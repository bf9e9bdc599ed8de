// Graphs: building, estimating, counting and searching. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_GRAPH_HPP
#define DEEPGRAPHLET_GRAPH_HPP

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "options.hpp"
#include "patterns.hpp"
#include "report.hpp"
#include "stream.hpp"

namespace deepgraphlet {

enum class Similarity : std::uint32_t {
    orbits = DG_SIMILARITY_ORBITS,
    frequencies = DG_SIMILARITY_FREQUENCIES,
    estimated_orbits = DG_SIMILARITY_ESTIMATED_ORBITS,
    directed_orbits = DG_SIMILARITY_DIRECTED_ORBITS,
};

template <class T> struct Estimate {
    Table<T> values;
    /// Empty without Options::errors().
    Table<T> errors;
    Report report;
};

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
    // The next two are templates so that a call that fits the ones above is not ambiguous.
    /// From arrays of any integers, where they lie.
    template <class = void>
    static Graph from_edges(std::uint64_t nodes, Indices sources, Indices targets,
                            const Context &context = {}) {
        return build(dg_graph_from_edge_arrays, context, nodes, sources.get(), targets.get());
    }
    template <class = void>
    static Graph from_csr(Indices offsets, Indices neighbours, const Context &context = {}) {
        return build(dg_graph_from_csr_arrays, context, offsets.get(), neighbours.get());
    }
    /// The nodes are the names that occur, in order of first appearance.
    static Graph from_names(const Names &sources, const Names &targets, const Context &context = {}) {
        const std::uint64_t unknown_node_count = 0;
        return build(dg_graph_from_edge_arrays, context, unknown_node_count, sources.get(), targets.get());
    }
    static Graph read(const std::string &path, const Options &options = {},
                      const Context &context = {}) {
        return build(dg_graph_read, context, detail::c_string(path), options.get());
    }
    /// From the bytes of a file, unless it is a .dgg. `name` may be empty, and is never opened: it
    /// stands in messages, and its extension helps to tell the format.
    static Graph from_bytes(std::string_view bytes, const std::string &name = {},
                            const Options &options = {}, const Context &context = {}) {
        return build(dg_graph_from_bytes, context, reinterpret_cast<const std::uint8_t *>(bytes.data()),
                     bytes.size(), name.empty() ? nullptr : detail::c_string(name), options.get());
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
    bool is_directed() const { return property(DG_PROPERTY_IS_DIRECTED) != 0; }
    std::uint64_t arc_count() const { return property(DG_PROPERTY_ARCS); }
    bool has_ids() const { return property(DG_PROPERTY_HAS_IDS) != 0; }
    /// The notes and warnings from building or reading it. The next two give them as text.
    std::vector<Notice> notices() const { return log_.notices; }
    std::string notes() const { return log_.spellings.apply(dg_graph_notes(get())); }
    std::string warnings() const { return log_.spellings.apply(dg_graph_warnings(get())); }

    std::vector<std::int64_t> ids() const {
        detail::require(has_ids(), "the nodes' names are text: Graph::name gives them");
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
    std::vector<std::string> names() const {
        const std::vector<char> joined = detail::fetch<char>(dg_graph_names, get());
        std::vector<std::string> all;
        for (std::size_t start = 0; start < joined.size(); start += all.back().size() + 1)
            all.emplace_back(&joined[start]);
        return all;
    }
    std::vector<std::uint32_t> find_all(const Names &wanted) const {
        std::vector<std::uint32_t> nodes(wanted.get().count);
        detail::call(dg_graph_find_all, get(), wanted.get(), nodes.data(), nodes.size());
        return nodes;
    }
    /// Call it before you share the graph, or make another handle from it.
    Graph &set_names(const Names &all) {
        detail::call(dg_graph_set_names, get(), all.get());
        return *this;
    }
    /// For a graph from arrays. Call it before you share the graph, or make another handle from it.
    Graph &keep_directions(const Context &context = {}) {
        detail::call(dg_graph_keep_directions, context.get(), get());
        return *this;
    }
    Edges edges(const Context &context = {}) const { return ends(dg_graph_edges, edge_count(), context); }
    Edges arcs(const Context &context = {}) const { return ends(dg_graph_arcs, arc_count(), context); }

    Estimate<float> estimate(const Options &options = {}, const Context &context = {}) const {
        return estimate_as<float>(dg_graph_estimate, options, context);
    }
    Estimate<double> estimate_counts(const Options &options = {}, const Context &context = {}) const {
        return estimate_as<double>(dg_graph_estimate_counts, options, context);
    }
    Report estimate_stream(RowsCallback callback, const Options &options = {},
                           const Context &context = {}) const {
        auto stream = detail::estimate_stream<float>(std::move(callback), options);
        return Report(detail::create<dg_report, dg_report_free>(
            dg_graph_estimate_stream, context.get(), get(), options.get(), stream.forward, &stream));
    }
    Report estimate_counts_stream(EstimatedCountsCallback callback, const Options &options = {},
                                  const Context &context = {}) const {
        auto stream = detail::estimate_stream<double>(std::move(callback), options);
        const dg_estimated_counts_callback forward = stream.forward;
        return Report(detail::create<dg_report, dg_report_free>(
            dg_graph_estimate_counts_stream, context.get(), get(), options.get(), forward, &stream));
    }
    Table<float> tuples(const Options &options = {}, const Context &context = {}) const {
        auto table = detail::Wanted{options}.table<float>(node_count(), graphlet_count);
        detail::call(dg_graph_tuples, context.get(), get(), options.get(), table.cells.data(),
                     table.cells.size());
        return table;
    }
    Table<std::uint64_t> count(Count of = Count::graphlets, const Options &options = {},
                               const Context &context = {}) const {
        if (detail::Wanted{options}.file()) { // A text file holds any count.
            count_wide(of, options, context);
            return {};
        }
        return count_as<std::uint64_t>(dg_graph_count, of, options, context);
    }
    Table<dg_uint128> count_wide(Count of = Count::graphlets, const Options &options = {},
                                 const Context &context = {}) const {
        return count_as<dg_uint128>(dg_graph_count_wide, of, options, context);
    }
    void count_stream(CountsCallback callback, Count of = Count::graphlets, const Options &options = {},
                      const Context &context = {}) const {
        detail::Stream<std::uint64_t> stream(std::move(callback), options.columns(of), options);
        const dg_counts_callback forward = stream.forward;
        detail::call(dg_graph_count_stream, context.get(), get(), options.get(), detail::number(of),
                     forward, &stream);
    }
    void count_stream_wide(WideCountsCallback callback, Count of = Count::graphlets,
                           const Options &options = {}, const Context &context = {}) const {
        detail::Stream<dg_uint128> stream(std::move(callback), options.columns(of), options);
        const dg_wide_counts_callback forward = stream.forward;
        detail::call(dg_graph_count_stream_wide, context.get(), get(), options.get(),
                     detail::number(of), forward, &stream);
    }
    Table<std::uint64_t> substructures(const Patterns &patterns, Of of = Of::nodes,
                                       const Options &options = {}, const Context &context = {}) const {
        if (detail::Wanted{options}.file()) { // A text file holds any count.
            substructures_wide(patterns, of, options, context);
            return {};
        }
        return patterns.count_in(dg_graph_substructures, *this, of, options, context);
    }
    Table<dg_uint128> substructures_wide(const Patterns &patterns, Of of = Of::nodes,
                                         const Options &options = {}, const Context &context = {}) const {
        return patterns.count_in<dg_uint128>(dg_graph_substructures_wide, *this, of, options, context);
    }
    /// One page about the graph, as `deepgraphlet report` writes it, under the heading `title`.
    Page html_report(const std::string &title, const Options &options = {},
                     const Context &context = {}) const {
        // Both results get their owners before a callback's exception can be thrown.
        detail::Text html(nullptr, dg_text_free);
        const auto make_page = [&](const char *heading, dg_report **report, dg_error **error) {
            dg_text *made = nullptr;
            const dg_status status =
                dg_graph_html_report(context.get(), get(), heading, options.get(), &made, report, error);
            html.reset(made);
            return status;
        };
        Report report(detail::create<dg_report, dg_report_free>(make_page, detail::c_string(title)));
        return {dg_text_string(html.get()), std::move(report)};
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
    Graph(dg_graph *owned, detail::NoticeLog log) : Handle(owned), log_(std::move(log)) {}

    template <class Function, class... Arguments>
    static Graph build(Function function, const Context &context, Arguments... arguments) {
        detail::NoticeLog log;
        dg_graph *created =
            detail::create_logged<dg_graph, dg_graph_free>(log, function, context.get(), arguments...);
        return Graph(created, std::move(log));
    }

    std::uint64_t property(std::uint32_t which) const {
        std::uint64_t value = 0;
        detail::call(dg_graph_property, get(), which, &value);
        return value;
    }

    template <class Function> Edges ends(Function function, std::size_t length, const Context &context) const {
        Edges all{std::vector<std::uint32_t>(length), std::vector<std::uint32_t>(length)};
        detail::call(function, context.get(), get(), all.sources.data(), all.targets.data(), length);
        return all;
    }

    Matches search(const dg_graph *other, View<std::uint32_t> nodes, std::size_t top,
                   const Options &options, const Context &context) const {
        // Matches are always row-major.
        const bool has_file = detail::Wanted{options}.file();
        auto found = has_file ? Table<std::uint32_t>() : Table<std::uint32_t>(nodes.size(), top);
        Table<double> similarities(found.rows, found.columns);
        std::uint32_t measure = 0;
        detail::call(dg_graph_similar, context.get(), get(), nodes.data(), nodes.size(), other,
                     options.get(), static_cast<std::uint32_t>(top), found.cells.data(),
                     similarities.cells.data(), found.cells.size(), &measure);
        return {std::move(found), std::move(similarities), Similarity{measure}};
    }

    template <class T, class Function>
    Estimate<T> estimate_as(Function function, const Options &options, const Context &context) const {
        const detail::Wanted wanted{options};
        const bool has_error_table = wanted.errors() && !wanted.errors_file();
        Table<T> values;
        Table<T> errors;
        if (!wanted.explanation()) {
            const std::size_t rows = wanted.estimate_rows(node_count());
            values = wanted.table<T>(rows, wanted.estimate_columns());
            if (has_error_table) errors = wanted.laid_out<T>(rows, wanted.estimate_columns());
        }
        // Any pointer but NULL tells the library to plan for standard errors, even with no cells.
        T no_cells{};
        T *error_cells = errors.cells.empty() ? &no_cells : errors.cells.data();
        Report report(detail::create<dg_report, dg_report_free>(
            function, context.get(), get(), options.get(), values.cells.data(),
            has_error_table ? error_cells : nullptr, std::max(values.cells.size(), errors.cells.size())));
        return {std::move(values), std::move(errors), std::move(report)};
    }

    template <class T, class Function>
    Table<T> count_as(Function function, Count of, const Options &options,
                      const Context &context) const {
        const detail::Wanted wanted{options};
        const std::size_t nodes = wanted.counted_nodes(node_count());
        const std::size_t pairs = wanted.counted_pairs(edge_count());
        const std::size_t rows = detail::count_rows(of, 1, nodes, pairs);
        auto table = wanted.table<T>(rows, options.columns(of));
        detail::call(function, context.get(), get(), options.get(), detail::number(of),
                     table.cells.data(), table.cells.size());
        return table;
    }

    detail::NoticeLog log_;
};

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_GRAPH_HPP
