// What each column of a table of directed counts stands for. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_LEGEND_HPP
#define DEEPGRAPHLET_LEGEND_HPP

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "options.hpp"

namespace deepgraphlet {

/// One column, as dg_directed_legend() describes it. A number that it lacks is -1.
struct LegendEntry {
    std::string column;
    std::string arcs;
    std::string triad;
    std::int32_t node;
    std::int32_t isoclass;
    std::int32_t sarajlic;
};

/// The columns of a count with Options::directed(), at order 4. A table of order 3 has the first of them.
inline std::vector<LegendEntry> directed_legend(Count of = Count::graphlets) {
    std::vector<LegendEntry> legend(Options().directed().columns(of));
    for (std::size_t column = 0; column < legend.size(); column++) {
        LegendEntry &entry = legend[column];
        const char *name = "";
        const char *arcs = "";
        const char *triad = "";
        detail::call(dg_directed_legend, detail::number(of), column, &name, &arcs, &triad, &entry.node,
                     &entry.isoclass, &entry.sarajlic);
        entry.column = name;
        entry.arcs = arcs;
        entry.triad = triad;
    }
    return legend;
}

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_LEGEND_HPP
