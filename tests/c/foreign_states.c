/* foreign_states FORMAT: an estimator refuses the states of another graph, seed, plan or model, and
 * takes all others. "other.onnx" is another model with states of that format. */
#include "states.h"

enum { NODES = 200, CELLS = NODES * DG_GRAPHLETS };

static const char *const FOREIGN = "another graph, seed, plan or model";
static float expected[CELLS], got[CELLS];
static state_format format;
/* Of all states. */
static uint64_t size;

static dg_options *usual_options(void) {
    dg_options *options = options_for(DG_METHOD_MODEL);
    choose_model(options, format.model_path);
    OK(dg_options_set_exact_up_to, options, 3);
    return options;
}

/* Frees the options. */
static dg_estimator *estimator_of(const dg_graph *graph, dg_options *options) {
    dg_estimator *estimator;
    OK(dg_estimator_new, NULL, graph, options, &estimator);
    dg_options_free(options);
    return estimator;
}

static uint8_t *states_of(const dg_estimator *estimator) {
    uint8_t *states = allocate(size, 1);
    OK(dg_estimator_survey, NULL, estimator, 0, size, states, size);
    return states;
}

static dg_graph *graph_with_one_more_edge(void) {
    edge_list edges = grow_edges(NODES);
    dg_graph *graph;
    edges.sources[edges.count] = NODES - 1;
    edges.targets[edges.count] = NODES - 2;
    OK(dg_graph_from_edges, NULL, NODES, edges.sources, edges.targets, edges.count + 1, &graph);
    free_edges(edges);
    return graph;
}

/* Frees `other`. */
static void refuses_states_of(const dg_estimator *ours, dg_estimator *other) {
    uint8_t *foreign = states_of(other), *mixed = states_of(ours);
    dg_report *report;
    int refusals = 0;
    FAILS(DG_ERROR_ARGUMENT, FOREIGN, dg_estimator_frequencies, NULL, ours, foreign, size, 0, NODES,
          got, NULL, CELLS);
    FAILS(DG_ERROR_ARGUMENT, FOREIGN, dg_estimator_report, NULL, ours, foreign, size, &report);

    /* The last state is the largest hub's, which its neighbours' rows read too. */
    const uint64_t last = size - format.state_bytes;
    memcpy(mixed + last, foreign + last, format.state_bytes);
    for (uint64_t row = 0; row < NODES; row++) {
        if (dg_estimator_frequencies(NULL, ours, mixed, size, row, 1, got, NULL, CELLS, NULL) != DG_OK)
            refusals++;
        else
            CHECK(memcmp(got, expected + row * DG_GRAPHLETS, DG_GRAPHLETS * sizeof *got) == 0);
    }
    CHECK(1 < refusals && refusals < NODES);
    free(foreign);
    free(mixed);
    dg_estimator_free(other);
}

static void refuses_others(const dg_estimator *ours, const dg_graph *graph) {
    dg_graph *other_graph = graph_with_one_more_edge();
    dg_options *options;
    refuses_states_of(ours, estimator_of(other_graph, usual_options()));
    dg_graph_free(other_graph);

    OK(dg_options_set_seed, options = usual_options(), 2);
    refuses_states_of(ours, estimator_of(graph, options));
    OK(dg_options_set_samples, options = usual_options(), 5);
    refuses_states_of(ours, estimator_of(graph, options));
    OK(dg_options_set_exact_up_to, options = usual_options(), 4);
    refuses_states_of(ours, estimator_of(graph, options));
    choose_model(options = usual_options(), "other.onnx");
    refuses_states_of(ours, estimator_of(graph, options));
}

static void refuses_a_part_in_the_wrong_place(const dg_estimator *ours) {
    uint8_t *states = states_of(ours);
    OK(dg_estimator_survey, NULL, ours, size / 2, size, states, size / 2);
    FAILS(DG_ERROR_ARGUMENT, "wrong place", dg_estimator_frequencies, NULL, ours, states, size, 0,
          NODES, got, NULL, CELLS);
    free(states);
}

static void shares_with_one_of_chosen_nodes(const dg_graph *graph, const uint8_t *states) {
    const uint32_t node = 7;
    dg_options *options = usual_options();
    OK(dg_options_set_nodes, options, &node, 1);
    dg_estimator *chosen = estimator_of(graph, options);
    OK(dg_estimator_frequencies, NULL, chosen, states, size, 0, 1, got, NULL, CELLS);
    CHECK(memcmp(got, expected + node * DG_GRAPHLETS, DG_GRAPHLETS * sizeof *got) == 0);
    dg_estimator_free(chosen);
}

static void tries_states_without_stamps(const dg_estimator *ours, uint8_t *states) {
    erase_stamps(format, states, size);
    if (format.takes_unstamped) {
        OK(dg_estimator_frequencies, NULL, ours, states, size, 0, NODES, got, NULL, CELLS);
        CHECK(memcmp(got, expected, sizeof got) == 0);
    } else {
        FAILS(DG_ERROR_ARGUMENT, "never written", dg_estimator_frequencies, NULL, ours, states, size, 0,
              NODES, got, NULL, CELLS);
    }
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    format = format_named(argv[1]);
    size = NODES * format.state_bytes;
    dg_graph *graph = grow_graph(NODES);
    dg_options *options = usual_options();
    OK(dg_options_set_audit, options, 1);
    dg_estimator *ours = estimator_of(graph, options);
    uint8_t *states = states_of(ours);
    OK(dg_estimator_frequencies, NULL, ours, states, size, 0, NODES, expected, NULL, CELLS);
    refuses_others(ours, graph);
    refuses_a_part_in_the_wrong_place(ours);
    shares_with_one_of_chosen_nodes(graph, states);
    tries_states_without_stamps(ours, states);
    free(states);
    dg_estimator_free(ours);
    dg_graph_free(graph);
    return 0;
}
