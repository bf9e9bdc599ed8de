/* Estimated orbits by every route, the errors of estimated counts, and distances from estimates. */
#include "states.h"

enum { NODES = 30, CELLS = NODES * DG_NODE_ORBITS };
/* O0 to O3 are those of up to 3 nodes. */
enum { SMALL_ORBITS = 4 };

static uint64_t exact[CELLS];
static double whole[CELLS];
static double got[CELLS];

static dg_options *orbit_options(uint32_t method) {
    dg_options *options = options_for(method);
    OK(dg_options_set_orbits, options, 1);
    if (method != DG_METHOD_EXACT) OK(dg_options_set_exact_up_to, options, 3);
    return options;
}

static int32_t keep_rows(void *columns, uint64_t first, uint64_t count, const double *rows) {
    const uint64_t width = *(uint64_t *)columns;
    memcpy(got + first * width, rows, count * width * sizeof *rows);
    return 0;
}

/* Leaves the table in `whole`. */
static void check_stream(const dg_graph *graph, const dg_options *options, uint64_t columns) {
    memset(got, 0, sizeof got);
    OK(dg_graph_estimate_counts, NULL, graph, options, whole, NULL, NODES * columns, NULL);
    OK(dg_graph_estimate_counts_stream, NULL, graph, options, keep_rows, &columns, NULL);
    CHECK(memcmp(got, whole, NODES * columns * sizeof *got) == 0);
}

static void check_stages(const dg_graph *graph, const dg_options *options) {
    dg_estimator *estimator;
    uint64_t bounds[2];
    memset(got, 0, sizeof got);
    OK(dg_estimator_new, NULL, graph, options, &estimator);
    OK(dg_estimator_split, estimator, 1, bounds, LENGTH(bounds));
    const uint64_t size = bounds[1];
    uint8_t *states = size ? allocate(size, 1) : NULL;
    OK(dg_estimator_survey, NULL, estimator, 0, size, states, size);
    for (uint64_t row = 0; row < NODES; row++)
        OK(dg_estimator_counts, NULL, estimator, states, size, row, 1, got + row * DG_NODE_ORBITS, NULL,
           DG_NODE_ORBITS);
    CHECK(memcmp(got, whole, sizeof got) == 0);
    free(states);
    dg_estimator_free(estimator);
}

static void every_route_gives_one_table(const dg_graph *graph, uint32_t method) {
    const uint32_t node = 7;
    const uint64_t exact_columns = method == DG_METHOD_EXACT ? DG_NODE_ORBITS : SMALL_ORBITS;
    dg_options *options = orbit_options(method);
    check_stream(graph, options, DG_NODE_ORBITS);
    for (uint64_t cell = 0; cell < CELLS; cell++)
        CHECK(cell % DG_NODE_ORBITS >= exact_columns || whole[cell] == (double)exact[cell]);
    check_stages(graph, options);

    OK(dg_options_set_nodes, options, &node, 1);
    OK(dg_graph_estimate_counts, NULL, graph, options, got, NULL, DG_NODE_ORBITS, NULL);
    CHECK(memcmp(got, whole + node * DG_NODE_ORBITS, DG_NODE_ORBITS * sizeof *got) == 0);

    OK(dg_options_set_nodes, options, NULL, 0);
    OK(dg_options_set_orbits, options, 0);
    check_stream(graph, options, DG_GRAPHLETS);
    dg_options_free(options);
}

static void ask_for_an_audit_of_one_node(dg_options *options) {
    const uint32_t hub = 0;
    OK(dg_options_set_nodes, options, &hub, 1);
    OK(dg_options_set_audit, options, 1);
}

static void an_audit_measures_the_counts(const dg_graph *graph, uint64_t columns) {
    dg_options *options = orbit_options(DG_METHOD_SAMPLE);
    dg_report *report;
    double value, low, high;
    double *shares = allocate(columns, sizeof *shares);
    OK(dg_options_set_orbits, options, columns == DG_NODE_ORBITS);
    ask_for_an_audit_of_one_node(options);
    OK(dg_graph_estimate_counts, NULL, graph, options, got, NULL, columns, &report);
    OK(dg_report_miss_rate, report, &value, &low, &high);
    CHECK(0 <= low && low <= value && value <= high && high <= 1);
    OK(dg_report_log_error, report, &value, &low, &high);
    CHECK(0 < value && low <= value && value <= high);
    OK(dg_report_judged, report, shares, columns);
    /* The first column is exact. */
    CHECK(shares[0] == 1);
    for (uint64_t column = 0; column < columns; column++)
        CHECK(0 <= shares[column] && shares[column] <= 1);
    free(shares);
    dg_report_free(report);
    dg_options_free(options);
}

static void a_model_without_counts_has_only_the_divergence(const dg_graph *graph) {
    dg_options *options = options_for(DG_METHOD_MODEL);
    dg_report *report;
    float frequencies[DG_GRAPHLETS];
    double divergence;
    choose_model(options, "tuples.onnx");
    ask_for_an_audit_of_one_node(options);
    OK(dg_graph_estimate, NULL, graph, options, frequencies, NULL, DG_GRAPHLETS, &report);
    OK(dg_report_audit, report, &divergence, NULL, NULL);
    CHECK(divergence > 0);
    FAILS(DG_ERROR_ARGUMENT, "no counts", dg_report_miss_rate, report, NULL, NULL, NULL);
    FAILS(DG_ERROR_ARGUMENT, "no counts", dg_report_log_error, report, NULL, NULL, NULL);
    FAILS(DG_ERROR_ARGUMENT, "no counts", dg_report_judged, report, got, CELLS);
    dg_report_free(report);
    dg_options_free(options);
}

static void scoring(void) {
    /* With 1 added, they are off by factors of 4, 2, 1 and 1. The mean logarithm is ln(8) / 4. */
    const double estimate[] = {3, 0, 5, 0};
    const double truth[] = {0, 1, 5, 0};
    double miss_rate, log_error;
    OK(dg_score_counts, estimate, truth, LENGTH(truth), &miss_rate, &log_error);
    CHECK(miss_rate == 0.25);
    CHECK(0.5198 < log_error && log_error < 0.5199);
}

static void comparing(const dg_graph *graph, uint32_t method) {
    dg_graph *other = grow_graph(NODES / 2);
    const dg_graph *pair[] = {graph, other};
    double counted[4], distances[4];
    dg_options *options;
    dg_report *report;
    uint32_t used;
    OK(dg_options_new, &options);
    OK(dg_options_set_method, options, method);
    if (method == DG_METHOD_SAMPLE) OK(dg_options_set_samples, options, 4);
    OK(dg_graphs_compare, NULL, pair, LENGTH(pair), DG_DISTANCE_GCD73, counted, LENGTH(counted));
    OK(dg_graphs_compare_estimates, NULL, pair, LENGTH(pair), DG_DISTANCE_GCD73, options, distances,
       LENGTH(distances), &report);
    OK(dg_report_plan, report, &used, NULL, NULL);
    CHECK(used == (method == DG_METHOD_AUTO ? DG_METHOD_EXACT : method));
    CHECK(distances[0] == 0 && distances[1] > 0 && distances[1] == distances[2]);
    CHECK((distances[1] == counted[1]) == (used == DG_METHOD_EXACT));
    dg_report_free(report);
    dg_options_free(options);
    dg_graph_free(other);
}

int main(void) {
    dg_graph *graph = grow_graph(NODES);
    OK(dg_graph_count, NULL, graph, NULL, DG_COUNT_ORBITS, exact, CELLS);
    every_route_gives_one_table(graph, DG_METHOD_EXACT);
    every_route_gives_one_table(graph, DG_METHOD_SAMPLE);
    every_route_gives_one_table(graph, DG_METHOD_MODEL);
    an_audit_measures_the_counts(graph, DG_GRAPHLETS);
    an_audit_measures_the_counts(graph, DG_NODE_ORBITS);
    a_model_without_counts_has_only_the_divergence(graph);
    scoring();
    comparing(graph, DG_METHOD_AUTO);
    comparing(graph, DG_METHOD_SAMPLE);
    dg_graph_free(graph);
    return 0;
}
