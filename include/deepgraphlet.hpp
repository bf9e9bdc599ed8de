// deepgraphlet for C++17. Each call is documented under its C name in deepgraphlet.h.
//
//     auto graph = deepgraphlet::Graph::from_edges(nodes, sources, targets);
//     float triangles = graph.estimate().values(node, 1);
//
// Handles move and do not copy. Failures throw deepgraphlet::Error. Whatever is const may be used
// by many threads at once.

#ifndef DEEPGRAPHLET_HPP
#define DEEPGRAPHLET_HPP

#include "deepgraphlet/arrays.hpp"
#include "deepgraphlet/base.hpp"
#include "deepgraphlet/collection.hpp"
#include "deepgraphlet/compare.hpp"
#include "deepgraphlet/context.hpp"
#include "deepgraphlet/counting.hpp"
#include "deepgraphlet/estimator.hpp"
#include "deepgraphlet/files.hpp"
#include "deepgraphlet/graph.hpp"
#include "deepgraphlet/indices.hpp"
#include "deepgraphlet/legend.hpp"
#include "deepgraphlet/messages.hpp"
#include "deepgraphlet/motifs.hpp"
#include "deepgraphlet/options.hpp"
#include "deepgraphlet/patterns.hpp"
#include "deepgraphlet/queries.hpp"
#include "deepgraphlet/report.hpp"
#include "deepgraphlet/stream.hpp"

#endif // DEEPGRAPHLET_HPP
