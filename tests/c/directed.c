/* A graph keeps its directions from arrays, from CSR and from a file. */
#include "check.h"

enum { NODES = 4, ARCS = 5, TRIADS = 16, ORBITS = 730, FEED_FORWARD_LOOP = 8 };

/* A feed-forward loop, and a mutual pair at its end. */
static const uint32_t tails[ARCS] = {0, 0, 1, 2, 3};
static const uint32_t heads[ARCS] = {1, 2, 2, 3, 2};
static const uint64_t offsets[NODES + 1] = {0, 2, 3, 4, 5};
static const uint64_t census[TRIADS] = {0, 1, 0, 0, 0, 0, 2, 0, 1};

static uint64_t property(const dg_graph *graph, uint32_t which) {
    uint64_t value;
    OK(dg_graph_property, graph, which, &value);
    return value;
}

static void check_and_free(dg_graph *graph, const dg_options *directed) {
    static uint64_t counts[NODES * ORBITS];
    uint32_t ends[2][ARCS];
    CHECK(property(graph, DG_PROPERTY_IS_DIRECTED) == 1 && property(graph, DG_PROPERTY_ARCS) == ARCS);
    CHECK(property(graph, DG_PROPERTY_DROPPED_REPEATS) == 0);
    OK(dg_graph_arcs, NULL, graph, ends[0], ends[1], ARCS);
    CHECK(memcmp(ends[0], tails, sizeof tails) == 0 && memcmp(ends[1], heads, sizeof heads) == 0);
    OK(dg_graph_count, NULL, graph, directed, DG_COUNT_TRIADS, counts, TRIADS);
    CHECK(memcmp(counts, census, sizeof census) == 0);
    OK(dg_graph_count, NULL, graph, directed, DG_COUNT_ORBITS, counts, LENGTH(counts));
    /* The arcs out of node 0, and the mutual pair at node 3. */
    CHECK(counts[0] == 2 && counts[3 * ORBITS + 2] == 1);
    FAILS(DG_ERROR_ARGUMENT, "up to order 4", dg_graph_estimate, NULL, graph, directed, NULL, NULL, 0, NULL);
    dg_graph_free(graph);
}

int main(void) {
    const char *path = file_of("0 1\n0 2\n1 2\n2 3\n3 2\n");
    const char *name;
    int32_t isoclass;
    uint64_t counts[TRIADS];
    dg_options *directed;
    dg_graph *graph;
    OK(dg_options_new, &directed);
    OK(dg_options_set_directed, directed, 1);

    OK(dg_graph_from_edges, NULL, NODES, tails, heads, ARCS, &graph);
    FAILS(DG_ERROR_ARGUMENT, "keeps no directions", dg_graph_count, NULL, graph, directed, DG_COUNT_TRIADS, counts, TRIADS);
    OK(dg_graph_keep_directions, NULL, graph);
    check_and_free(graph, directed);

    OK(dg_graph_from_csr, NULL, NODES, offsets, heads, ARCS, &graph);
    OK(dg_graph_keep_directions, NULL, graph);
    OK(dg_graph_write, NULL, graph, "graph.dgg");
    check_and_free(graph, directed);
    OK(dg_graph_read, NULL, "graph.dgg", directed, &graph);
    check_and_free(graph, directed);

    OK(dg_graph_read, NULL, path, directed, &graph);
    check_and_free(graph, directed);
    OK(dg_graph_read, NULL, path, NULL, &graph);
    FAILS(DG_ERROR_ARGUMENT, "dg_options_set_directed(options, 1)", dg_graph_keep_directions, NULL, graph);
    dg_graph_free(graph);

    OK(dg_directed_legend, DG_COUNT_TRIADS, FEED_FORWARD_LOOP, &name, NULL, NULL, NULL, &isoclass, NULL);
    CHECK(same_text(name, "030T") && isoclass == 7);
    dg_options_free(directed);
    return 0;
}
