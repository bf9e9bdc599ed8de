// deepgraphlet for C++17. Each call is documented under its C name in deepgraphlet.h.
//
//     auto graph = deepgraphlet::Graph::from_edges(nodes, sources, targets);
//     float triangles = graph.estimate().values(node, 1);
//
// Handles move and do not copy. Failures throw deepgraphlet::Error. Whatever is const may be used
// by many threads at once.

#ifndef DEEPGRAPHLET_HPP
#define DEEPGRAPHLET_HPP

#include "deepgraphlet/base.hpp"
#include "deepgraphlet/collection.hpp"
#include "deepgraphlet/context.hpp"
#include "deepgraphlet/estimator.hpp"
#include "deepgraphlet/graph.hpp"
#include "deepgraphlet/options.hpp"
#include "deepgraphlet/patterns.hpp"

#endif // DEEPGRAPHLET_HPP
