// Models and options. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_OPTIONS_HPP
#define DEEPGRAPHLET_OPTIONS_HPP

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "context.hpp"
#include "indices.hpp"

namespace deepgraphlet {

enum class Method : std::uint32_t {
    automatic = DG_METHOD_AUTO,
    model = DG_METHOD_MODEL,
    sample = DG_METHOD_SAMPLE,
    exact = DG_METHOD_EXACT,
};

enum class Device : std::uint32_t { cpu = DG_DEVICE_CPU, cuda = DG_DEVICE_CUDA };

enum class Count : std::uint32_t {
    graphlets = DG_COUNT_GRAPHLETS,
    orbits = DG_COUNT_ORBITS,
    edge_orbits = DG_COUNT_EDGE_ORBITS,
    totals = DG_COUNT_TOTALS,
    triads = DG_COUNT_TRIADS,
};

enum class Partitioner : std::uint32_t {
    search = DG_PARTITIONER_SEARCH,
    louvain = DG_PARTITIONER_LOUVAIN,
    label_propagation = DG_PARTITIONER_LABEL_PROPAGATION,
    block_model = DG_PARTITIONER_BLOCK_MODEL,
    learned = DG_PARTITIONER_LEARNED,
};

class Model : public detail::Handle<dg_model, dg_model_free> {
public:
    static Model load(const std::string &path, const Context &context = {}) {
        return Model(detail::create<dg_model, dg_model_free>(dg_model_load, context.get(),
                                                             detail::c_string(path)));
    }
    std::string description() const { return dg_model_description(get()); }
    /// The label of each column of Collection::predict(). Empty for a regression.
    std::vector<std::int64_t> classes() const {
        std::uint64_t count = 0;
        detail::call(dg_model_outputs, get(), nullptr, &count);
        std::vector<std::int64_t> labels(count);
        detail::call(dg_model_classes, get(), labels.data(), labels.size());
        return labels;
    }

private:
    using Handle::Handle;
};

namespace detail {
struct Wanted;
}

class Options : public detail::Handle<dg_options, dg_options_free> {
public:
    Options() : Handle(detail::create<dg_options, dg_options_free>(dg_options_new)) {}

    Options &method(Method chosen) { return set(dg_options_set_method, detail::number(chosen)); }
    /// Whether estimated counts are those of the 73 orbits. Graph::estimate and estimate_stream, which
    /// give frequencies, refuse it.
    Options &orbits(bool wanted = true) {
        orbits_ = wanted;
        return set(dg_options_set_orbits, wanted);
    }
    Options &exact_up_to(std::uint32_t size) { return set(dg_options_set_exact_up_to, size); }
    Options &samples(std::uint32_t count) { return set(dg_options_set_samples, count); }
    Options &random_graphs(std::uint32_t count) { return set(dg_options_set_random_graphs, count); }
    Options &seed(std::uint64_t value) { return set(dg_options_set_seed, value); }
    Options &model(const Model &chosen) { return set(dg_options_set_model, chosen.get()); }
    Options &builtin_model() { return set(dg_options_set_model, nullptr); }
    Options &device(Device kind, std::uint32_t index = 0) {
        return set(dg_options_set_device, detail::number(kind), index);
    }
    /// The rows of an estimate. A count does not read it: see count_nodes().
    Options &nodes(View<std::uint32_t> chosen) {
        // An empty vector's data may be NULL, which would mean all nodes.
        const std::uint32_t none = 0;
        set(dg_options_set_nodes, chosen.size() ? chosen.data() : &none, chosen.size());
        rows_ = chosen.size();
        return *this;
    }
    Options &all_nodes() {
        rows_.reset();
        return set(dg_options_set_nodes, nullptr, 0u);
    }
    Options &audit(bool wanted = true) { return set(dg_options_set_audit, wanted); }
    /// Whether an estimate only chooses its plan. Its tables are then empty, and no file is written.
    Options &explain(bool wanted = true) {
        explain_ = wanted;
        return set(dg_options_set_explain, wanted);
    }
    /// A file for the call's table, which then comes back empty, and one for an estimate's standard
    /// errors. With std::nullopt there is no file.
    Options &output(const std::optional<std::string> &path,
                    const std::optional<std::string> &errors_path = std::nullopt) {
        set(dg_options_set_output, detail::c_string_or_null(path), detail::c_string_or_null(errors_path));
        has_output_ = path.has_value();
        has_errors_output_ = errors_path.has_value();
        return *this;
    }
    /// Whether estimates come with standard errors.
    Options &errors(bool wanted = true) {
        errors_ = wanted;
        return *this;
    }
    Options &order(std::uint32_t size) { return set(dg_options_set_order, size); }
    Options &homomorphisms(bool wanted = true) { return set(dg_options_set_homomorphisms, wanted); }
    Options &induced(bool wanted) { return set(dg_options_set_induced, wanted); }
    /// A count of graphlets or orbits has a row for each of these nodes.
    Options &count_nodes(Indices chosen) {
        set(dg_options_set_count_nodes, chosen.get());
        counted_nodes_ = chosen.get().count;
        return *this;
    }
    /// A count of edge orbits has a row for each of these pairs, joined or not.
    Options &pairs(Indices sources, Indices targets) {
        set(dg_options_set_pairs, sources.get(), targets.get());
        counted_pairs_ = sources.get().count;
        return *this;
    }
    /// Undoes count_nodes() and pairs().
    Options &count_all() {
        const dg_array unset{};
        counted_nodes_.reset();
        counted_pairs_.reset();
        return set(dg_options_set_count_nodes, unset).set(dg_options_set_pairs, unset, unset);
    }
    /// Whether a table's cells go column after column. Table::column_major tells if they do.
    Options &column_major(bool wanted = true) {
        column_major_ = wanted;
        return set(dg_options_set_column_major, wanted);
    }
    Options &format(const std::string &name) {
        return set(dg_options_set_format, detail::c_string(name));
    }
    Options &edge_columns(const std::string &source, const std::string &target) {
        return set(dg_options_set_columns, detail::c_string(source), detail::c_string(target));
    }
    Options &default_edge_columns() { return set(dg_options_set_columns, nullptr, nullptr); }
    /// Whether a table's two columns, or a matrix's rows and columns, are different kinds of node.
    Options &two_mode(bool wanted = true) { return set(dg_options_set_two_mode, wanted); }
    /// Whether a graph that is read keeps its directions, and whether a job uses them.
    Options &directed(bool wanted = true) { return set(dg_options_set_directed, wanted); }
    Options &partitioner(Partitioner chosen) {
        return set(dg_options_set_partitioner, detail::number(chosen));
    }
    Options &structure_only(bool wanted = true) { return set(dg_options_set_structure_only, wanted); }

    std::size_t columns(Count of) const {
        std::uint64_t count = 0;
        detail::call(dg_options_count_columns, get(), detail::number(of), &count);
        return count;
    }

private:
    friend struct detail::Wanted;

    template <class Setter, class... Values> Options &set(Setter setter, Values... values) {
        detail::call(setter, get(), values...);
        return *this;
    }

    std::optional<std::size_t> rows_;
    std::optional<std::size_t> counted_nodes_;
    std::optional<std::size_t> counted_pairs_;
    bool column_major_ = false;
    bool orbits_ = false;
    bool errors_ = false;
    bool explain_ = false;
    bool has_output_ = false;
    bool has_errors_output_ = false;
};

namespace detail {

// What the results' shape depends on, which the C options do not give back.
struct Wanted {
    const Options &options;

    std::size_t estimate_rows(std::size_t nodes) const { return options.rows_.value_or(nodes); }
    std::size_t estimate_columns() const { return options.orbits_ ? DG_NODE_ORBITS : DG_GRAPHLETS; }
    std::size_t counted_nodes(std::size_t nodes) const { return options.counted_nodes_.value_or(nodes); }
    std::size_t counted_pairs(std::size_t edges) const { return options.counted_pairs_.value_or(edges); }
    bool column_major() const { return options.column_major_; }
    bool errors() const { return options.errors_; }
    bool explanation() const { return options.explain_; }
    bool file() const { return options.has_output_; }
    bool errors_file() const { return options.has_errors_output_; }

    // A table for a call that follows Options::column_major().
    template <class T> Table<T> laid_out(std::size_t rows, std::size_t columns) const {
        Table<T> made(rows, columns);
        made.column_major = column_major();
        return made;
    }
    // The same, but empty if a file takes its place.
    template <class T> Table<T> table(std::size_t rows, std::size_t columns) const {
        return file() ? Table<T>() : laid_out<T>(rows, columns);
    }
};

// The rows in a table of counts of that many graphs, with those nodes and edges in all.
inline std::size_t count_rows(Count of, std::size_t graphs, std::size_t nodes, std::size_t edges) {
    if (of == Count::totals || of == Count::triads) return graphs;
    return of == Count::edge_orbits ? edges : nodes;
}

} // namespace detail

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_OPTIONS_HPP
