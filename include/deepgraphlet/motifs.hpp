// Which graphlets are more common, or rarer, than by chance. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_MOTIFS_HPP
#define DEEPGRAPHLET_MOTIFS_HPP

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "graph.hpp"

namespace deepgraphlet {

/// One graphlet, as dg_motifs_row() gives it. `z` and `profile` are NaN where `random_sd` is 0.
struct Motif {
    std::string pattern;
    std::string name;
    double count;
    double random_mean;
    double random_sd;
    double z;
    double p;
    double profile;
    double count_error;
};

struct Motifs {
    std::vector<Motif> rows;
    std::uint32_t random_graphs = 0;
    /// The random graphs, how their mixing was judged, and the plan, in one line.
    std::string summary;
};

/// Compares each graphlet's copies with those in random graphs that have the same degrees.
inline Motifs motifs(const Graph &graph, const Options &options = {}, const Context &context = {}) {
    const std::unique_ptr<dg_motifs, decltype(&dg_motifs_free)> found(
        detail::create<dg_motifs, dg_motifs_free>(dg_graph_motifs, context.get(), graph.get(), options.get()),
        dg_motifs_free);
    Motifs result;
    std::uint64_t rows = 0;
    detail::call(dg_motifs_size, found.get(), &rows, &result.random_graphs);
    for (std::uint64_t row = 0; row < rows; row++) {
        const char *pattern = "";
        const char *name = "";
        double values[DG_MOTIF_VALUES] = {};
        detail::call(dg_motifs_row, found.get(), row, &pattern, &name, values, std::uint64_t{DG_MOTIF_VALUES});
        result.rows.push_back({pattern, name, values[DG_MOTIF_COUNT], values[DG_MOTIF_RANDOM_MEAN],
                               values[DG_MOTIF_RANDOM_SD], values[DG_MOTIF_Z], values[DG_MOTIF_P],
                               values[DG_MOTIF_PROFILE], values[DG_MOTIF_COUNT_ERROR]});
    }
    result.summary = dg_motifs_summary(found.get());
    return result;
}

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_MOTIFS_HPP
