/* Questions about a few nodes or pairs, from several threads, give the rows of the whole tables. So do
 * the options that choose rows, and tables in column-major order hold the same numbers. */
#include "check.h"
#include <pthread.h>

enum { NODES = 200, THREADS = 4, EDGE_ORBITS = 68, ORBITS = DG_NODE_ORBITS, CELLS = NODES * ORBITS };

static dg_graph *graph;
static dg_queries *queries;
static uint64_t edge_count;
static uint32_t *sources;
static uint32_t *targets;
static uint64_t by_node[CELLS];
static uint64_t *by_edge;
static double estimates[CELLS];
static double errors[CELLS];

static dg_array array_of(const uint32_t *values, uint64_t count) {
    return (dg_array){values, count, 1, DG_TYPE_UINT32, 0};
}

/* The threads take the nodes in turn, and as many of the edges. */
static void *ask(void *first_node) {
    for (uint32_t node = *(uint32_t *)first_node; node < NODES; node += THREADS) {
        uint64_t row[ORBITS];
        dg_uint128 wide[ORBITS];
        double estimated[2][ORBITS];
        OK(dg_queries_count_nodes, NULL, queries, DG_COUNT_ORBITS, array_of(&node, 1), row, ORBITS);
        CHECK(!memcmp(row, by_node + node * ORBITS, sizeof row));
        const dg_array source = array_of(sources + node, 1);
        const dg_array target = array_of(targets + node, 1);
        OK(dg_queries_count_pairs_wide, NULL, queries, source, target, wide, ORBITS);
        for (int orbit = 0; orbit < EDGE_ORBITS; orbit++)
            CHECK(wide[orbit].low == by_edge[node * EDGE_ORBITS + orbit] && wide[orbit].high == 0);
        OK(dg_queries_estimate_counts, NULL, queries, array_of(&node, 1), estimated[0], estimated[1], ORBITS);
        CHECK(!memcmp(estimated[0], estimates + node * ORBITS, sizeof *estimated));
        CHECK(!memcmp(estimated[1], errors + node * ORBITS, sizeof *estimated));
    }
    return NULL;
}

static void ask_from_threads(uint32_t method) {
    pthread_t threads[THREADS];
    uint32_t first_nodes[THREADS];
    dg_options *options = options_for(method);
    dg_graph *own = grow_graph(NODES);
    OK(dg_options_set_orbits, options, 1);
    OK(dg_queries_new, NULL, own, options, &queries, NULL);
    dg_graph_free(own);
    dg_options_free(options);
    for (uint32_t thread = 0; thread < THREADS; thread++) {
        first_nodes[thread] = thread;
        CHECK(pthread_create(&threads[thread], NULL, ask, &first_nodes[thread]) == 0);
    }
    for (int thread = 0; thread < THREADS; thread++) CHECK(pthread_join(threads[thread], NULL) == 0);
    dg_queries_free(queries);
}

static void the_model_gives_its_own_rows(void) {
    static float whole[NODES * DG_GRAPHLETS];
    float row[DG_GRAPHLETS];
    const uint32_t node = 17;
    dg_options *options = options_for(DG_METHOD_MODEL);
    dg_report *report;
    OK(dg_queries_new, NULL, graph, options, &queries, &report);
    CHECK(same_text(dg_report_summary(report), "model, exact up to order 2, 4 samples"));
    OK(dg_queries_estimate, NULL, queries, array_of(&node, 1), row, NULL, DG_GRAPHLETS);
    OK(dg_options_set_exact_up_to, options, 2);
    OK(dg_graph_estimate, NULL, graph, options, whole, NULL, LENGTH(whole), NULL);
    CHECK(!memcmp(row, whole + node * DG_GRAPHLETS, sizeof row));
    dg_report_free(report);
    dg_queries_free(queries);
    dg_options_free(options);
}

/* The released option `nodes` is for estimates, and programs share it with their counts. */
static void counts_have_options_of_their_own(void) {
    static uint64_t counts[CELLS];
    const uint32_t chosen[] = {9, 2};
    dg_options *options;
    dg_counter *counter;
    OK(dg_options_new, &options);
    OK(dg_options_set_nodes, options, chosen, 2);
    OK(dg_graph_count, NULL, graph, options, DG_COUNT_ORBITS, counts, CELLS);
    CHECK(!memcmp(counts, by_node, sizeof counts));

    OK(dg_options_set_count_nodes, options, array_of(chosen, 2));
    OK(dg_counter_new, NULL, graph, options, DG_COUNT_ORBITS, &counter);
    OK(dg_counter_rows, NULL, counter, 1, 1, counts, ORBITS);
    CHECK(!memcmp(counts, by_node + 2 * ORBITS, ORBITS * sizeof *counts));
    FAILS(DG_ERROR_ARGUMENT, "dg_options_set_count_nodes()", dg_graph_count, NULL, graph, options, DG_COUNT_TOTALS, counts, CELLS);

    OK(dg_options_set_pairs, options, array_of(targets, 3), array_of(sources, 3));
    OK(dg_graph_count, NULL, graph, options, DG_COUNT_EDGE_ORBITS, counts, 3 * EDGE_ORBITS);
    CHECK(!memcmp(counts, by_edge, 3 * EDGE_ORBITS * sizeof *counts));
    dg_counter_free(counter);
    dg_options_free(options);
}

#define CHECK_TRANSPOSED(by_column, by_row, rows, columns) \
    for (uint64_t cell = 0; cell < (rows) * (columns); cell++) \
    CHECK((by_row)[cell] == (by_column)[cell % (columns) * (rows) + cell / (columns)])

static void columns_hold_the_same_numbers(dg_options *sampling) {
    static double by_column[2][CELLS];
    const uint32_t one_graph[] = {NODES, (uint32_t)edge_count};
    uint64_t *counts = allocate(edge_count * EDGE_ORBITS, sizeof *counts);
    OK(dg_options_set_column_major, sampling, 1);
    OK(dg_graph_estimate_counts, NULL, graph, sampling, by_column[0], by_column[1], CELLS, NULL);
    CHECK_TRANSPOSED(by_column[0], estimates, NODES, ORBITS);
    CHECK_TRANSPOSED(by_column[1], errors, NODES, ORBITS);
    OK(dg_graph_count, NULL, graph, sampling, DG_COUNT_EDGE_ORBITS, counts, edge_count * EDGE_ORBITS);
    CHECK_TRANSPOSED(counts, by_edge, edge_count, EDGE_ORBITS);
    OK(dg_batch_count, NULL, &one_graph[0], &one_graph[1], 1, sources, targets, edge_count, sampling, DG_COUNT_ORBITS, counts, CELLS);
    CHECK_TRANSPOSED(counts, by_node, NODES, ORBITS);
    OK(dg_queries_new, NULL, graph, sampling, &queries, NULL);
    OK(dg_queries_count_pairs, NULL, queries, array_of(sources, 5), array_of(targets, 5), counts, 5 * EDGE_ORBITS);
    CHECK_TRANSPOSED(counts, by_edge, 5, EDGE_ORBITS);
    dg_queries_free(queries);
    free(counts);
}

static void so_do_those_of_tuples_and_substructures(void) {
    enum { PATTERN_ORBITS = 3 };
    static float features[2][NODES * DG_GRAPHLETS];
    static uint64_t counts[2][NODES * PATTERN_ORBITS];
    dg_options *options;
    dg_patterns *cliques;
    OK(dg_options_new, &options);
    OK(dg_patterns_new, NULL, "cliques:5", &cliques);
    for (uint32_t column_major = 0; column_major <= 1; column_major++) {
        OK(dg_options_set_column_major, options, column_major);
        OK(dg_graph_tuples, NULL, graph, options, features[column_major], LENGTH(*features));
        OK(dg_graph_substructures, NULL, graph, cliques, options, DG_OF_NODES, counts[column_major],
           LENGTH(*counts));
    }
    CHECK_TRANSPOSED(features[1], features[0], NODES, DG_GRAPHLETS);
    CHECK_TRANSPOSED(counts[1], counts[0], NODES, PATTERN_ORBITS);
    dg_patterns_free(cliques);
    dg_options_free(options);
}

int main(void) {
    dg_options *sampling = options_for(DG_METHOD_SAMPLE);
    graph = grow_graph(NODES);
    OK(dg_graph_property, graph, DG_PROPERTY_EDGES, &edge_count);
    sources = allocate(edge_count, sizeof *sources);
    targets = allocate(edge_count, sizeof *targets);
    by_edge = allocate(edge_count * EDGE_ORBITS, sizeof *by_edge);
    OK(dg_graph_edges, NULL, graph, sources, targets, edge_count);
    OK(dg_graph_count, NULL, graph, NULL, DG_COUNT_ORBITS, by_node, CELLS);
    OK(dg_graph_count, NULL, graph, NULL, DG_COUNT_EDGE_ORBITS, by_edge, edge_count * EDGE_ORBITS);
    OK(dg_options_set_orbits, sampling, 1);
    OK(dg_options_set_exact_up_to, sampling, 2);
    OK(dg_graph_estimate_counts, NULL, graph, sampling, estimates, errors, CELLS, NULL);

    ask_from_threads(DG_METHOD_AUTO);
    ask_from_threads(DG_METHOD_SAMPLE);
    the_model_gives_its_own_rows();
    counts_have_options_of_their_own();
    columns_hold_the_same_numbers(sampling);
    so_do_those_of_tuples_and_substructures();

    free(sources);
    free(targets);
    free(by_edge);
    dg_options_free(sampling);
    dg_graph_free(graph);
    return 0;
}
