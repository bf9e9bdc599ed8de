/* A buffer that overlaps another, or an input, is refused. One that only touches it is not. */
#include "check.h"

enum { NODES = 40, CELLS = NODES * DG_GRAPHLETS, STATE_BYTES = 16, SIZE = NODES * STATE_BYTES };

#define REFUSED(buffer, other, ...) \
    FAILS(DG_ERROR_ARGUMENT, "`" buffer "` overlaps `" other "`", __VA_ARGS__)

/* Room for any two arguments, seen as each type. */
static union {
    uint8_t bytes[2 * CELLS * sizeof(double)];
    float floats[2 * CELLS];
    double doubles[2 * CELLS];
    uint32_t ids[2 * CELLS];
    uint64_t counts[2 * CELLS];
    dg_uint128 wide[CELLS];
    const dg_graph *graphs[2];
} room;

static void estimates(const dg_graph *graph) {
    dg_options *options = options_for(DG_METHOD_SAMPLE);
    float *first = room.floats;
    REFUSED("errors", "frequencies", dg_graph_estimate, NULL, graph, options, first, first, CELLS,
            NULL);
    REFUSED("errors", "frequencies", dg_graph_estimate, NULL, graph, options, first,
            first + CELLS - 1, CELLS, NULL);
    REFUSED("errors", "counts", dg_graph_estimate_counts, NULL, graph, options,
            room.doubles + CELLS - 1, room.doubles, CELLS, NULL);
    /* Only what is written counts, whatever the length. */
    OK(dg_graph_estimate, NULL, graph, options, first, first + CELLS, CELLS + 1, NULL);
    OK(dg_graph_estimate, NULL, graph, options, first + CELLS, first, CELLS + 1, NULL);

    dg_estimator *estimator;
    OK(dg_estimator_new, NULL, graph, options, &estimator);
    REFUSED("errors", "frequencies", dg_estimator_frequencies, NULL, estimator, NULL, 0, 0, NODES,
            first, first + 1, CELLS);
    OK(dg_estimator_frequencies, NULL, estimator, NULL, 0, 0, 0, first, first, 0);
    dg_estimator_free(estimator);

    /* A buffer that a file replaces is not written. */
    float errors[CELLS];
    memcpy(errors, first, sizeof errors);
    OK(dg_options_set_output, options, "table.tsv", NULL);
    OK(dg_graph_estimate, NULL, graph, options, first, first, CELLS, NULL);
    CHECK(memcmp(errors, first, sizeof errors) == 0);
    dg_options_free(options);
}

/* Rows of orbits are longer than those of graphlets. */
static void orbits(const dg_graph *graph) {
    const uint32_t node = 0;
    double *last_cell = room.doubles + DG_NODE_ORBITS - 1;
    dg_options *options = options_for(DG_METHOD_SAMPLE);
    dg_estimator *estimator;
    OK(dg_options_set_orbits, options, 1);
    OK(dg_options_set_nodes, options, &node, 1);
    REFUSED("errors", "counts", dg_graph_estimate_counts, NULL, graph, options, room.doubles, last_cell,
            DG_NODE_ORBITS, NULL);
    OK(dg_graph_estimate_counts, NULL, graph, options, room.doubles, last_cell + 1, DG_NODE_ORBITS, NULL);
    OK(dg_estimator_new, NULL, graph, options, &estimator);
    REFUSED("errors", "counts", dg_estimator_counts, NULL, estimator, NULL, 0, 0, 1, room.doubles,
            last_cell, DG_NODE_ORBITS);
    dg_estimator_free(estimator);
    dg_options_free(options);
}

static void states(const dg_graph *graph) {
    dg_options *options = options_for(DG_METHOD_MODEL);
    dg_estimator *estimator;
    double *past_states = room.doubles + SIZE / sizeof(double);
    OK(dg_estimator_new, NULL, graph, options, &estimator);
    OK(dg_estimator_survey, NULL, estimator, 0, SIZE, room.bytes, SIZE);
    REFUSED("counts", "states", dg_estimator_counts, NULL, estimator, room.bytes, SIZE, 0, NODES,
            past_states - 1, NULL, CELLS);
    OK(dg_estimator_counts, NULL, estimator, room.bytes, SIZE, 0, NODES, past_states, NULL, CELLS);
    dg_estimator_free(estimator);
    dg_options_free(options);
}

static void analyses(const dg_graph *graph) {
    uint32_t node = 0, matches[2];
    double similarities[2], truth[DG_GRAPHLETS] = {1};
    memset(&room, 0, sizeof room);
    REFUSED("matches", "nodes", dg_graph_similar, NULL, graph, room.ids, 1, NULL, NULL, 2, room.ids,
            similarities, 2, NULL);
    REFUSED("similarities", "nodes", dg_graph_similar, NULL, graph, room.ids, 1, NULL, NULL, 2,
            matches, room.doubles, 2, NULL);
    REFUSED("similarities", "matches", dg_graph_similar, NULL, graph, &node, 1, NULL, NULL, 2,
            room.ids, room.doubles, 2, NULL);
    room.doubles[0] = 1;
    REFUSED("by_order", "estimate", dg_score, room.doubles, truth, 1, room.doubles, 3);
    REFUSED("by_order", "truth", dg_score, truth, room.doubles, 1, room.doubles, 3);
    room.graphs[0] = room.graphs[1] = graph;
    REFUSED("distances", "graphs", dg_graphs_compare, NULL, room.graphs, 2, DG_DISTANCE_GCD11,
            room.doubles, 4);
    REFUSED("distances", "graphs", dg_graphs_compare_estimates, NULL, room.graphs, 2,
            DG_DISTANCE_GCD11, NULL, room.doubles, 4, NULL);
}

static void edges_and_batches(const dg_graph *graph) {
    const uint32_t nodes = 3, edges = 2, sources[] = {0, 1}, targets[] = {1, 2};
    dg_collection *path;
    REFUSED("targets", "sources", dg_graph_edges, NULL, graph, room.ids, room.ids + 1, CELLS);
    OK(dg_collection_from_edges, NULL, &nodes, &edges, 1, sources, targets, edges, &path);
    REFUSED("targets", "sources", dg_collection_edges, path, room.ids, room.ids + 1, edges);
    REFUSED("edge_counts", "node_counts", dg_collection_sizes, path, room.ids, room.ids, 1);
    dg_collection_free(path);

    memcpy(room.ids, targets, sizeof targets);
    REFUSED("counts", "targets", dg_batch_count, NULL, &nodes, &edges, 1, sources, room.ids, edges,
            NULL, DG_COUNT_TOTALS, room.counts, DG_GRAPHLETS);
    room.ids[0] = nodes;
    REFUSED("counts", "node_counts", dg_batch_count_wide, NULL, room.ids, &edges, 1, sources,
            targets, edges, NULL, DG_COUNT_TOTALS, room.wide, DG_GRAPHLETS);
}

int main(void) {
    dg_graph *graph = grow_graph(NODES);
    estimates(graph);
    orbits(graph);
    states(graph);
    analyses(graph);
    edges_and_batches(graph);
    dg_graph_free(graph);
    return 0;
}
