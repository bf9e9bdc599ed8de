// Models and options. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_OPTIONS_HPP
#define DEEPGRAPHLET_OPTIONS_HPP

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "context.hpp"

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

class Options : public detail::Handle<dg_options, dg_options_free> {
public:
    Options() : Handle(detail::create<dg_options, dg_options_free>(dg_options_new)) {}

    Options &method(Method chosen) { return set(dg_options_set_method, detail::number(chosen)); }
    Options &exact_up_to(std::uint32_t size) { return set(dg_options_set_exact_up_to, size); }
    Options &samples(std::uint32_t count) { return set(dg_options_set_samples, count); }
    Options &seed(std::uint64_t value) { return set(dg_options_set_seed, value); }
    Options &model(const Model &chosen) { return set(dg_options_set_model, chosen.get()); }
    Options &builtin_model() { return set(dg_options_set_model, nullptr); }
    Options &device(Device kind, std::uint32_t index = 0) {
        return set(dg_options_set_device, detail::number(kind), index);
    }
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
    /// Whether estimates come with standard errors.
    Options &errors(bool wanted = true) {
        errors_ = wanted;
        return *this;
    }
    Options &order(std::uint32_t size) { return set(dg_options_set_order, size); }
    Options &induced(bool wanted) { return set(dg_options_set_induced, wanted); }
    Options &format(const std::string &name) {
        return set(dg_options_set_format, detail::c_string(name));
    }
    Options &edge_columns(const std::string &source, const std::string &target) {
        return set(dg_options_set_columns, detail::c_string(source), detail::c_string(target));
    }
    Options &default_edge_columns() { return set(dg_options_set_columns, nullptr, nullptr); }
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
    friend class Graph;
    friend class Estimator;

    template <class Setter, class... Values> Options &set(Setter setter, Values... values) {
        detail::call(setter, get(), values...);
        return *this;
    }

    std::optional<std::size_t> rows_;
    bool errors_ = false;
};

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_OPTIONS_HPP
