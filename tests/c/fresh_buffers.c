/* For valgrind: a call writes all of a buffer from malloc, and nothing depends on what it held. */
#include "check.h"

enum { NODES = 30, CELLS = NODES * DG_GRAPHLETS, ORBIT_CELLS = NODES * DG_NODE_ORBITS };

/* Makes `call` with a fresh `buffer`, and again with a zeroed one. Valgrind sees the comparison
 * read any byte that was not written. */
#define FILLS(type, cells, ...) \
    do { \
        type *fresh = malloc((cells) * sizeof(type)), *zeroed = allocate(cells, sizeof(type)); \
        type *buffer = fresh; \
        OK(__VA_ARGS__); \
        buffer = zeroed; \
        OK(__VA_ARGS__); \
        CHECK(memcmp(fresh, zeroed, (cells) * sizeof(type)) == 0); \
        free(fresh); \
        free(zeroed); \
    } while (0)

int main(void) {
    dg_graph *graph = grow_graph(NODES);
    const dg_graph *pair[] = {graph, graph};
    dg_options *options = options_for(DG_METHOD_SAMPLE);
    dg_patterns *cycles;
    dg_counter *counter;
    dg_estimator *estimator;
    OK(dg_patterns_new, NULL, "cycles:4", &cycles);
    OK(dg_counter_new, NULL, graph, NULL, DG_COUNT_GRAPHLETS, &counter);
    OK(dg_estimator_new, NULL, graph, options, &estimator);

    FILLS(uint64_t, CELLS, dg_graph_count, NULL, graph, NULL, DG_COUNT_GRAPHLETS, buffer, CELLS);
    FILLS(uint64_t, CELLS, dg_counter_rows, NULL, counter, 0, NODES, buffer, CELLS);
    FILLS(float, 2 * CELLS, dg_graph_estimate, NULL, graph, options, buffer, buffer + CELLS, CELLS,
          NULL);
    FILLS(float, 2 * CELLS, dg_estimator_frequencies, NULL, estimator, NULL, 0, 0, NODES, buffer,
          buffer + CELLS, CELLS);
    FILLS(float, CELLS, dg_graph_tuples, NULL, graph, NULL, buffer, CELLS);
    FILLS(double, 4, dg_graphs_compare, NULL, pair, 2, DG_DISTANCE_GCD11, buffer, 4);
    FILLS(uint64_t, 2 * NODES, dg_graph_substructures, NULL, graph, cycles, NULL, DG_OF_NODES,
          buffer, 2 * NODES);
    FILLS(dg_uint128, 2 * NODES, dg_graph_substructures_wide, NULL, graph, cycles, NULL,
          DG_OF_NODES, buffer, 2 * NODES);
    FILLS(double, 4, dg_graphs_compare_estimates, NULL, pair, 2, DG_DISTANCE_GCD11, options, buffer, 4,
          NULL);
    OK(dg_options_set_orbits, options, 1);
    FILLS(double, 2 * ORBIT_CELLS, dg_graph_estimate_counts, NULL, graph, options, buffer,
          buffer + ORBIT_CELLS, ORBIT_CELLS, NULL);

    dg_estimator_free(estimator);
    dg_counter_free(counter);
    dg_patterns_free(cycles);
    dg_options_free(options);
    dg_graph_free(graph);
    return 0;
}
