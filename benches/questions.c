/* The time of single questions through a dg_queries, at order 4. Usage: questions GRAPH */
#include "timing.h"

#include <deepgraphlet.h>
#include <stdio.h>
#include <stdlib.h>

enum { QUESTIONS = 3000, ORDER = 4, FEW_SAMPLES = 512 };
/* Two for each question of each kind. */
enum { DRAWN_NODES = 2 * 3 * QUESTIONS };
typedef enum { EXACT_NODE, EXACT_PAIR, SAMPLED_NODE } question;

static dg_array one(const uint32_t *node) { return (dg_array){node, 1, 0, DG_TYPE_UINT32, 0}; }

/* Distinct nodes, drawn evenly from those with an edge. */
static void draw_nodes(const dg_graph *graph, uint32_t *nodes, int count) {
    uint64_t all;
    uint64_t edges;
    require(dg_graph_property(graph, DG_PROPERTY_NODES, &all, NULL));
    require(dg_graph_property(graph, DG_PROPERTY_EDGES, &edges, NULL));
    uint32_t *ends = malloc(2 * edges * sizeof *ends);
    char *is_candidate = calloc(all, 1);
    require(dg_graph_edges(NULL, graph, ends, ends + edges, edges, NULL));
    for (uint64_t end = 0; end < 2 * edges; end++) is_candidate[ends[end]] = 1;
    for (int drawn = 0; drawn < count;) {
        nodes[drawn] = (uint32_t)((uint64_t)rand() % all);
        if (is_candidate[nodes[drawn]]) is_candidate[nodes[drawn++]] = 0;
    }
    free(ends);
    free(is_candidate);
}

static dg_status ask(const dg_queries *queries, question kind, const uint32_t *nodes) {
    uint64_t counts[DG_NODE_ORBITS];
    double estimates[DG_NODE_ORBITS];
    if (kind == EXACT_NODE)
        return dg_queries_count_nodes(NULL, queries, DG_COUNT_ORBITS, one(nodes), counts,
                                      DG_NODE_ORBITS, NULL);
    if (kind == EXACT_PAIR)
        return dg_queries_count_pairs(NULL, queries, one(nodes), one(nodes + 1), counts,
                                      DG_NODE_ORBITS, NULL);
    return dg_queries_estimate_counts(NULL, queries, one(nodes), estimates, NULL, DG_NODE_ORBITS,
                                      NULL);
}

static int ascending(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

int main(int argc, char **argv) {
    static const char *const titles[] = {"a node, exact", "a pair, exact",
                                         "a node's 73 orbits, from 512 draws"};
    static uint32_t nodes[DRAWN_NODES];
    static double seconds[QUESTIONS];
    dg_graph *graph;
    dg_options *options;
    dg_queries *queries;
    if (argc != 2) return 2;
    require(dg_graph_read(NULL, argv[1], NULL, &graph, NULL));
    /* No question comes twice, so none finds its own lists in the cache. */
    draw_nodes(graph, nodes, DRAWN_NODES);
    require(dg_options_new(&options, NULL));
    require(dg_options_set_order(options, ORDER, NULL));
    require(dg_options_set_orbits(options, 1, NULL));
    require(dg_options_set_samples(options, FEW_SAMPLES, NULL));
    double started = now();
    require(dg_queries_new(NULL, graph, options, &queries, NULL, NULL));
    printf("Making the handle: %.1f s\n\n", now() - started);

    printf("| question | median | 99th percentile |\n|---|---|---|\n");
    for (question kind = EXACT_NODE; kind <= SAMPLED_NODE; kind++) {
        for (int number = 0; number < QUESTIONS; number++) {
            started = now();
            require(ask(queries, kind, nodes + 2 * (kind * QUESTIONS + number)));
            seconds[number] = now() - started;
        }
        qsort(seconds, QUESTIONS, sizeof *seconds, ascending);
        printf("| %s | %.3f ms | %.1f ms |\n", titles[kind], 1e3 * seconds[QUESTIONS / 2],
               1e3 * seconds[QUESTIONS * 99 / 100]);
    }
    return 0;
}
