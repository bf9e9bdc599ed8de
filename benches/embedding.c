/* What an embedder feels: the cost of a small graph, and the wait after a cancellation.
 * Usage: embedding GRAPH */
#include "timing.h"

#include <deepgraphlet.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { NODES = 30, EDGES = 32, ORBITS = 73, GRAPHS = 20000, TRIALS = 16 };

/* Each graph is another molecule-like one: a random tree with three rings closed. */
static void small_graphs(void) {
    static uint32_t sources[GRAPHS * EDGES], targets[GRAPHS * EDGES], nodes[GRAPHS], edges[GRAPHS];
    static uint64_t counts[GRAPHS * NODES * ORBITS];
    for (int graph = 0; graph < GRAPHS; graph++) {
        nodes[graph] = NODES;
        edges[graph] = EDGES;
        for (uint32_t edge = 0; edge < EDGES; edge++) {
            int in_tree = edge < NODES - 1;
            uint32_t node = in_tree ? edge + 1 : 9 * (edge - NODES + 2);
            uint32_t back = in_tree ? 1 + (uint32_t)rand() % 3 : 5;
            sources[graph * EDGES + edge] = node;
            targets[graph * EDGES + edge] = node > back ? node - back : 0;
        }
    }
    double started = now();
    for (int index = 0; index < GRAPHS; index++) {
        dg_graph *graph;
        require(dg_graph_from_edges(NULL, NODES, sources + index * EDGES, targets + index * EDGES,
                                    EDGES, &graph, NULL));
        require(dg_graph_count(NULL, graph, NULL, DG_COUNT_ORBITS, counts, NODES * ORBITS, NULL));
        dg_graph_free(graph);
    }
    double singly = now() - started;
    started = now();
    require(dg_batch_count(NULL, nodes, edges, GRAPHS, sources, targets, GRAPHS * EDGES, NULL,
                           DG_COUNT_ORBITS, counts, GRAPHS * NODES * ORBITS, NULL));
    printf("Building a graph of 30 nodes and counting its orbits: %.1f us, or %.1f us in a batch\n",
           1e6 * singly / GRAPHS, 1e6 * (now() - started) / GRAPHS);
}

struct canceller {
    dg_context *context;
    double delay, cancelled_at;
};

static void *cancel_later(void *argument) {
    struct canceller *canceller = argument;
    time_t seconds = (time_t)canceller->delay;
    struct timespec delay = {seconds, (long)(1e9 * (canceller->delay - (double)seconds))};
    nanosleep(&delay, NULL);
    canceller->cancelled_at = now();
    dg_context_set_cancelled(canceller->context, 1, NULL);
    return NULL;
}

/* Cancels at evenly spaced moments of the call, and returns the longest wait. */
static double longest_wait(const dg_graph *graph, uint32_t method, float *out, uint64_t length) {
    struct canceller canceller;
    dg_options *options;
    require(dg_context_new(&canceller.context, NULL));
    require(dg_options_new(&options, NULL));
    require(dg_options_set_method(options, method, NULL));
    double started = now(), longest = 0;
    require(dg_graph_estimate(NULL, graph, options, out, NULL, length, NULL, NULL));
    double whole = now() - started;
    for (int trial = 0; trial < TRIALS; trial++) {
        pthread_t thread;
        canceller.delay = whole * (trial + 0.5) / TRIALS;
        require(dg_context_set_cancelled(canceller.context, 0, NULL));
        require(pthread_create(&thread, NULL, cancel_later, &canceller));
        dg_graph_estimate(canceller.context, graph, options, out, NULL, length, NULL, NULL);
        double returned_at = now();
        pthread_join(thread, NULL);
        longest = returned_at - canceller.cancelled_at > longest ? returned_at - canceller.cancelled_at : longest;
    }
    dg_options_free(options);
    dg_context_free(canceller.context);
    return longest;
}

/* The model's call alone, with the graph read and the runtime loaded: the best of five, in turns. */
static double gain_of_two_threads(const dg_graph *graph, float *out, uint64_t length) {
    dg_context *context;
    dg_options *options;
    double best[2] = {1e9, 1e9};
    require(dg_context_new(&context, NULL));
    require(dg_options_new(&options, NULL));
    require(dg_options_set_method(options, DG_METHOD_MODEL, NULL));
    for (uint32_t run = 0; run < 10; run++) {
        require(dg_context_set_threads(context, 1 + run % 2, NULL));
        double started = now();
        require(dg_graph_estimate(context, graph, options, out, NULL, length, NULL, NULL));
        double taken = now() - started;
        if (taken < best[run % 2]) best[run % 2] = taken;
    }
    dg_options_free(options);
    dg_context_free(context);
    return best[0] / best[1];
}

int main(int argc, char **argv) {
    dg_graph *graph;
    uint64_t nodes;
    if (argc != 2) return 2;
    small_graphs();
    require(dg_graph_read(NULL, argv[1], NULL, &graph, NULL));
    require(dg_graph_property(graph, DG_PROPERTY_NODES, &nodes, NULL));
    float *out = malloc(nodes * DG_GRAPHLETS * sizeof *out);
    const uint32_t methods[] = {DG_METHOD_MODEL, DG_METHOD_SAMPLE, DG_METHOD_EXACT};
    const char *names[] = {"model", "sample", "exact"};
    for (int method = 0; method < 3; method++)
        printf("The longest wait for a cancelled call, %s: %.1f ms\n", names[method],
               1e3 * longest_wait(graph, methods[method], out, nodes * DG_GRAPHLETS));
    printf("The model on 2 threads against 1: %.2fx\n",
           gain_of_two_threads(graph, out, nodes * DG_GRAPHLETS));
    free(out);
    dg_graph_free(graph);
    return 0;
}
