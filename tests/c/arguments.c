/* NULL, short buffers and values out of range, in every function. */
#include "check.h"

#define REFUSES(words, ...) FAILS(DG_ERROR_ARGUMENT, words, __VA_ARGS__)
#define NEEDS(name, ...) REFUSES("`" name "` is NULL", __VA_ARGS__)
#define TOO_SHORT(words, ...) FAILS(DG_ERROR_BUFFER, words, __VA_ARGS__)

/* A house: a square with a roof. */
enum { NODES = 5, EDGES = 6, CELLS = NODES * DG_GRAPHLETS };
static const uint32_t sources[EDGES] = {0, 1, 2, 3, 2, 3}, targets[EDGES] = {1, 2, 3, 0, 4, 4};

static void null_handles(void) {
    char version[32];
    sprintf(version, "%d.%d.%d", DG_VERSION_MAJOR, DG_VERSION_MINOR, DG_VERSION_PATCH);
    CHECK(strcmp(dg_version(), version) == 0);
    CHECK(!*dg_error_message(NULL) && !*dg_graph_notes(NULL));
    CHECK(!*dg_model_description(NULL) && !*dg_report_summary(NULL));
    CHECK(!*dg_collection_notes(NULL));
    CHECK(!*dg_graph_warnings(NULL) && !*dg_collection_warnings(NULL));
    CHECK(!*dg_report_reason(NULL) && !*dg_text_string(NULL));
    CHECK(dg_error_status(NULL) == DG_OK && dg_error_details(NULL) == NULL);
    CHECK(dg_error_file(NULL) == NULL && dg_error_line(NULL) == 0 && dg_error_errno(NULL) == 0);
    CHECK(dg_error_needed(NULL) == 0 && dg_error_allowed(NULL) == 0);
    CHECK(!*dg_message_text(NULL) && dg_message_file(NULL) == NULL && dg_message_line(NULL) == 0);
    CHECK(dg_message_part(NULL, 0, NULL, NULL) == NULL);
    dg_error_free(NULL);
    dg_text_free(NULL);
    dg_counter_free(NULL);
    dg_queries_free(NULL);
    dg_context_free(NULL);
    dg_options_free(NULL);
    dg_graph_free(NULL);
    dg_model_free(NULL);
    dg_report_free(NULL);
    dg_estimator_free(NULL);
    dg_collection_free(NULL);
    dg_patterns_free(NULL);
    dg_compressed_free(NULL);
    CHECK(dg_context_new(NULL, NULL) == DG_ERROR_ARGUMENT);
}

static void contexts(void) {
    dg_context *context;
    NEEDS("context", dg_context_new, NULL);
    NEEDS("context", dg_context_set_threads, NULL, 1);
    NEEDS("context", dg_context_set_memory_budget, NULL, 1);
    NEEDS("context", dg_context_set_progress, NULL, NULL, NULL);
    NEEDS("context", dg_context_set_notices, NULL, NULL, NULL);
    NEEDS("context", dg_context_set_runtime_path, NULL, "runtime.so");
    NEEDS("context", dg_context_set_untrusted, NULL, 1);
    NEEDS("context", dg_context_set_cancelled, NULL, 1);
    OK(dg_context_new, &context);
    REFUSES("1024", dg_context_set_threads, context, 1025);
    OK(dg_context_set_threads, context, 1024);
    OK(dg_context_set_progress, context, NULL, NULL);
    OK(dg_context_set_notices, context, NULL, NULL);
    OK(dg_context_set_runtime_path, context, "missing.so");
    FAILS(DG_ERROR_RUNTIME, "missing.so", dg_runtime_load, context, NULL, NULL);
    OK(dg_context_set_runtime_path, context, NULL);
    dg_context_free(context);
}

static void option_values(void) {
    static const uint64_t widths[4][3] = {{2, 8, 29}, {4, 15, 73}, {2, 12, 68}, {2, 8, 29}};
    dg_options *options;
    uint64_t columns;
    NEEDS("options", dg_options_new, NULL);
    NEEDS("options", dg_options_set_method, NULL, DG_METHOD_AUTO);
    NEEDS("options", dg_options_set_orbits, NULL, 1);
    NEEDS("options", dg_options_set_exact_up_to, NULL, 3);
    NEEDS("options", dg_options_set_samples, NULL, 1);
    NEEDS("options", dg_options_set_seed, NULL, 1);
    NEEDS("options", dg_options_set_model, NULL, NULL);
    NEEDS("options", dg_options_set_device, NULL, DG_DEVICE_CPU, 0);
    NEEDS("options", dg_options_set_nodes, NULL, NULL, 0);
    NEEDS("options", dg_options_set_audit, NULL, 1);
    NEEDS("options", dg_options_set_explain, NULL, 1);
    NEEDS("options", dg_options_set_output, NULL, "out.tsv", NULL);
    NEEDS("options", dg_options_set_order, NULL, 3);
    NEEDS("options", dg_options_set_induced, NULL, 1);
    NEEDS("options", dg_options_set_format, NULL, "auto");
    NEEDS("options", dg_options_set_two_mode, NULL, 1);
    NEEDS("options", dg_options_set_columns, NULL, "1", "2");
    NEEDS("options", dg_options_set_partitioner, NULL, DG_PARTITIONER_SEARCH);
    NEEDS("options", dg_options_set_structure_only, NULL, 1);
    OK(dg_options_new, &options);
    REFUSES("5", dg_options_set_partitioner, options, DG_PARTITIONER_LEARNED + 1);
    REFUSES("99", dg_options_set_method, options, 99);
    REFUSES("1", dg_options_set_exact_up_to, options, 1);
    REFUSES("5", dg_options_set_exact_up_to, options, 5);
    REFUSES("16777216", dg_options_set_samples, options, (1 << 24) + 1);
    REFUSES("99", dg_options_set_device, options, 99, 0);
    REFUSES("", dg_options_set_device, options, DG_DEVICE_CUDA, UINT32_MAX);
    NEEDS("nodes", dg_options_set_nodes, options, NULL, 1);
    REFUSES("2", dg_options_set_order, options, 2);
    REFUSES("7", dg_options_set_order, options, 7);
    NEEDS("options", dg_options_set_homomorphisms, NULL, 1);
    NEEDS("format", dg_options_set_format, options, NULL);
    REFUSES("nonsense", dg_options_set_format, options, "nonsense");
    NEEDS("source", dg_options_set_columns, options, NULL, "2");
    NEEDS("target", dg_options_set_columns, options, "1", NULL);
    OK(dg_options_set_columns, options, NULL, NULL);
    OK(dg_options_set_model, options, NULL);
    NEEDS("path", dg_options_set_output, options, NULL, "errors.tsv");
    OK(dg_options_set_output, options, NULL, NULL);
    NEEDS("columns", dg_options_count_columns, options, DG_COUNT_ORBITS, NULL);
    REFUSES("99", dg_options_count_columns, options, 99, &columns);
    for (uint32_t order = 3; order <= 5; order++) {
        OK(dg_options_set_order, options, order);
        for (uint32_t of = 0; of < 4; of++) {
            OK(dg_options_count_columns, options, of, &columns);
            CHECK(columns == widths[of][order - 3]);
        }
    }
    dg_options_free(options);
}

static void building(void) {
    const int64_t ids[] = {INT64_MAX, INT64_MIN};
    const uint64_t offsets[] = {0, 1, 2}, late[] = {1, 1, 2}, falling[] = {0, 3, 2},
                   early[] = {0, 1, 1};
    const uint32_t neighbours[] = {1, 0}, outside[] = {1, 2};
    const uint8_t edge[] = {'0', ' ', '1'};
    int64_t given[2];
    dg_graph *graph = NULL;
    dg_model *model = NULL;
    NEEDS("sources", dg_graph_from_edges, NULL, NODES, NULL, targets, EDGES, &graph);
    NEEDS("targets", dg_graph_from_edges, NULL, NODES, sources, NULL, EDGES, &graph);
    NEEDS("graph", dg_graph_from_edges, NULL, NODES, sources, targets, EDGES, NULL);
    REFUSES("4", dg_graph_from_edges, NULL, NODES - 1, sources, targets, EDGES, &graph);
    REFUSES("0", dg_graph_from_edges, NULL, 0, sources, targets, EDGES, &graph);
    REFUSES("larger", dg_graph_from_edges, NULL, NODES, sources, targets, UINT64_MAX, &graph);
    FAILS(DG_ERROR_LIMIT, "limit", dg_graph_from_edges, NULL, UINT64_C(1) << 32, NULL, NULL, 0,
          &graph);
    FAILS(DG_ERROR_LIMIT, "limit", dg_graph_from_edges, NULL, UINT64_MAX, NULL, NULL, 0, &graph);
    NEEDS("sources", dg_graph_from_ids, NULL, NULL, ids, 1, &graph);
    NEEDS("targets", dg_graph_from_ids, NULL, ids, NULL, 1, &graph);
    NEEDS("graph", dg_graph_from_ids, NULL, ids, ids, 1, NULL);
    NEEDS("offsets", dg_graph_from_csr, NULL, 2, NULL, neighbours, 2, &graph);
    NEEDS("neighbours", dg_graph_from_csr, NULL, 2, offsets, NULL, 2, &graph);
    NEEDS("graph", dg_graph_from_csr, NULL, 2, offsets, neighbours, 2, NULL);
    REFUSES("offsets", dg_graph_from_csr, NULL, 2, late, neighbours, 2, &graph);
    REFUSES("offsets", dg_graph_from_csr, NULL, 2, falling, neighbours, 2, &graph);
    REFUSES("offsets", dg_graph_from_csr, NULL, 2, early, neighbours, 2, &graph);
    REFUSES("2", dg_graph_from_csr, NULL, 2, offsets, outside, 2, &graph);
    CHECK(dg_graph_from_csr(NULL, UINT64_MAX, offsets, neighbours, 2, &graph, NULL) != DG_OK);
    NEEDS("path", dg_graph_read, NULL, NULL, NULL, &graph);
    NEEDS("graph", dg_graph_read, NULL, "/dev/null", NULL, NULL);
    NEEDS("bytes", dg_graph_from_bytes, NULL, NULL, sizeof edge, NULL, NULL, &graph);
    NEEDS("graph", dg_graph_from_bytes, NULL, edge, sizeof edge, NULL, NULL, NULL);
    REFUSES("larger", dg_graph_from_bytes, NULL, edge, UINT64_MAX, NULL, NULL, &graph);
    NEEDS("path", dg_model_load, NULL, NULL, &model);
    NEEDS("model", dg_model_load, NULL, "/dev/null", NULL);
    CHECK(graph == NULL && model == NULL);

    OK(dg_graph_from_ids, NULL, ids, ids + 1, 1, &graph);
    OK(dg_graph_ids, graph, given, 2);
    CHECK(given[0] == INT64_MIN && given[1] == INT64_MAX);
    dg_graph_free(graph);
}

static void inspecting(const dg_graph *graph) {
    int64_t *ids = allocate(NODES - 1, sizeof *ids);
    uint32_t *ends = allocate(EDGES - 1, sizeof *ends), whole[2][EDGES], node;
    uint64_t value = 0;
    char *name = allocate(1, 1);
    NEEDS("graph", dg_graph_property, NULL, DG_PROPERTY_NODES, &value);
    NEEDS("value", dg_graph_property, graph, DG_PROPERTY_NODES, NULL);
    REFUSES("99", dg_graph_property, graph, 99, &value);
    NEEDS("graph", dg_graph_ids, NULL, ids, NODES);
    NEEDS("ids", dg_graph_ids, graph, NULL, NODES);
    TOO_SHORT("5 are needed", dg_graph_ids, graph, ids, NODES - 1);
    NEEDS("graph", dg_graph_name, NULL, 0, name, 1, NULL);
    REFUSES("5", dg_graph_name, graph, NODES, name, 1, NULL);
    TOO_SHORT("2 are needed", dg_graph_name, graph, 0, name, 1, NULL);
    NEEDS("name", dg_graph_name, graph, 0, NULL, 0, &value);
    CHECK(value == 2);
    NEEDS("graph", dg_graph_find, NULL, "0", &node);
    NEEDS("name", dg_graph_find, graph, NULL, &node);
    NEEDS("node", dg_graph_find, graph, "0", NULL);
    REFUSES("5", dg_graph_find, graph, "5", &node);
    REFUSES("", dg_graph_find, graph, "\xff", &node);
    NEEDS("graph", dg_graph_edges, NULL, NULL, whole[0], whole[1], EDGES);
    NEEDS("sources", dg_graph_edges, NULL, graph, NULL, whole[1], EDGES);
    NEEDS("targets", dg_graph_edges, NULL, graph, whole[0], NULL, EDGES);
    TOO_SHORT("6 are needed", dg_graph_edges, NULL, graph, ends, whole[1], EDGES - 1);
    OK(dg_graph_edges, NULL, graph, whole[0], whole[1], EDGES);
    CHECK(!memcmp(whole[0], sources, sizeof sources) && !memcmp(whole[1], targets, sizeof targets));
    free(ids);
    free(ends);
    free(name);
}

static void estimating(const dg_graph *graph) {
    float *shares = allocate(CELLS - 1, sizeof *shares), whole[CELLS];
    double *counts = allocate(CELLS - 1, sizeof *counts), table[CELLS] = {0}, scores[3];
    const uint32_t outside = NODES;
    dg_options *options = options_for(DG_METHOD_SAMPLE);
    dg_report *report = NULL;
    NEEDS("graph", dg_graph_estimate, NULL, NULL, NULL, whole, NULL, CELLS, &report);
    NEEDS("frequencies", dg_graph_estimate, NULL, graph, NULL, NULL, NULL, CELLS, &report);
    TOO_SHORT("145 are needed", dg_graph_estimate, NULL, graph, NULL, shares, NULL, CELLS - 1,
              &report);
    NEEDS("graph", dg_graph_estimate_counts, NULL, NULL, NULL, table, NULL, CELLS, &report);
    NEEDS("counts", dg_graph_estimate_counts, NULL, graph, NULL, NULL, NULL, CELLS, &report);
    TOO_SHORT("145 are needed", dg_graph_estimate_counts, NULL, graph, NULL, counts, NULL,
              CELLS - 1, &report);
    NEEDS("graph", dg_graph_tuples, NULL, NULL, NULL, whole, CELLS);
    NEEDS("features", dg_graph_tuples, NULL, graph, NULL, NULL, CELLS);
    TOO_SHORT("145 are needed", dg_graph_tuples, NULL, graph, NULL, shares, CELLS - 1);
    OK(dg_options_set_nodes, options, &outside, 1);
    REFUSES("5", dg_graph_estimate, NULL, graph, options, whole, NULL, CELLS, &report);
    OK(dg_options_set_nodes, options, &outside, 0);
    OK(dg_graph_estimate, NULL, graph, options, NULL, NULL, 0, NULL);
    OK(dg_options_set_device, options, DG_DEVICE_CUDA, 0);
    REFUSES("CUDA", dg_graph_estimate, NULL, graph, options, whole, NULL, CELLS, &report);
    CHECK(report == NULL);

    OK(dg_graph_estimate_counts, NULL, graph, NULL, table, NULL, CELLS, &report);
    NEEDS("report", dg_report_plan, NULL, NULL, NULL, NULL);
    OK(dg_report_plan, report, NULL, NULL, NULL);
    NEEDS("report", dg_report_audit, NULL, NULL, NULL, NULL);
    REFUSES("audit", dg_report_audit, report, NULL, NULL, NULL);
    NEEDS("report", dg_report_miss_rate, NULL, NULL, NULL, NULL);
    REFUSES("audit", dg_report_miss_rate, report, NULL, NULL, NULL);
    NEEDS("report", dg_report_log_error, NULL, NULL, NULL, NULL);
    REFUSES("audit", dg_report_log_error, report, NULL, NULL, NULL);
    NEEDS("report", dg_report_judged, NULL, table, DG_GRAPHLETS);
    REFUSES("audit", dg_report_judged, report, table, DG_GRAPHLETS);
    NEEDS("report", dg_report_forecast, NULL, NULL, NULL, NULL);
    REFUSES("explanation", dg_report_forecast, report, NULL, NULL, NULL);

    NEEDS("estimate", dg_score, NULL, table, NODES, scores, 3);
    NEEDS("truth", dg_score, table, NULL, NODES, scores, 3);
    NEEDS("by_order", dg_score, table, table, NODES, NULL, 3);
    TOO_SHORT("3 are needed", dg_score, table, table, NODES, scores, 2);
    REFUSES("larger", dg_score, table, table, UINT64_MAX / DG_GRAPHLETS + 1, scores, 3);
    NEEDS("estimate", dg_score_counts, NULL, table, CELLS, NULL, NULL);
    NEEDS("truth", dg_score_counts, table, NULL, CELLS, NULL, NULL);
    REFUSES("larger", dg_score_counts, table, table, UINT64_MAX, NULL, NULL);
    OK(dg_score_counts, table, table, CELLS, NULL, NULL);
    table[0] = -1;
    REFUSES("negative", dg_score, table, table, NODES, scores, 3);
    REFUSES("negative", dg_score_counts, table, table, CELLS, NULL, NULL);
    dg_report_free(report);
    dg_options_free(options);
    free(shares);
    free(counts);
}

static void writing(const dg_graph *graph) {
    NEEDS("graph", dg_graph_write, NULL, NULL, "out.dgg");
    NEEDS("path", dg_graph_write, NULL, graph, NULL);
    REFUSES(".dgg", dg_graph_write, NULL, graph, "out.txt");
    REFUSES(".dgg", dg_graph_write, NULL, graph, "");
    NEEDS("input", dg_file_convert, NULL, NULL, NULL, "out.dgg");
    NEEDS("output", dg_file_convert, NULL, "/dev/null", NULL, NULL);
    REFUSES(".dgg", dg_file_convert, NULL, "/dev/null", NULL, "out.txt");
    NEEDS("output", dg_file_generate_rmat, NULL, 4, 10, NULL, NULL);
    REFUSES("31", dg_file_generate_rmat, NULL, 0, 0, NULL, "out.dgg");
    REFUSES("31", dg_file_generate_rmat, NULL, 32, 10, NULL, "out.dgg");
    REFUSES("31", dg_file_generate_rmat, NULL, UINT32_MAX, 10, NULL, "out.txt");
    FAILS(DG_ERROR_LIMIT, "edges", dg_file_generate_rmat, NULL, 2, 7, NULL, "out.dgg");
    FAILS(DG_ERROR_LIMIT, "edges", dg_file_generate_rmat, NULL, 31, UINT64_MAX, NULL, "out.txt");
    CHECK(access("out.dgg", F_OK) != 0 && access("out.txt", F_OK) != 0);
}

static int32_t stop(void *user_data, uint64_t first, uint64_t count, const float *frequencies) {
    CHECK(user_data == NULL && first == 0 && count == NODES && frequencies != NULL);
    return -1;
}

static int32_t stop_estimated(void *user_data, uint64_t first, uint64_t count, const double *counts) {
    CHECK(user_data == NULL && first == 0 && count == NODES && counts != NULL);
    return -1;
}

static void streaming(const dg_graph *graph) {
    dg_report *report = NULL;
    NEEDS("graph", dg_graph_estimate_stream, NULL, NULL, NULL, stop, NULL, &report);
    NEEDS("callback", dg_graph_estimate_stream, NULL, graph, NULL, NULL, NULL, &report);
    FAILS(DG_ERROR_CANCELLED, "cancelled", dg_graph_estimate_stream, NULL, graph, NULL, stop, NULL,
          &report);
    NEEDS("graph", dg_graph_estimate_counts_stream, NULL, NULL, NULL, stop_estimated, NULL, &report);
    NEEDS("callback", dg_graph_estimate_counts_stream, NULL, graph, NULL, NULL, NULL, &report);
    FAILS(DG_ERROR_CANCELLED, "cancelled", dg_graph_estimate_counts_stream, NULL, graph, NULL,
          stop_estimated, NULL, &report);
    CHECK(report == NULL);
}

static void estimating_orbits(const dg_graph *graph) {
    enum { ORBIT_CELLS = NODES * DG_NODE_ORBITS };
    float frequencies[ORBIT_CELLS];
    double *counts = allocate(ORBIT_CELLS, sizeof *counts);
    dg_options *options = options_for(DG_METHOD_EXACT);
    dg_estimator *estimator;
    dg_report *report;
    OK(dg_options_set_orbits, options, 1);
    REFUSES("no frequencies", dg_graph_estimate, NULL, graph, options, frequencies, NULL, ORBIT_CELLS, NULL);
    REFUSES("no frequencies", dg_graph_estimate_stream, NULL, graph, options, stop, NULL, NULL);
    TOO_SHORT("365 are needed", dg_graph_estimate_counts, NULL, graph, options, counts + 1, NULL,
              ORBIT_CELLS - 1, NULL);
    OK(dg_estimator_new, NULL, graph, options, &estimator);
    TOO_SHORT("365 are needed", dg_estimator_counts, NULL, estimator, NULL, 0, 0, NODES, counts + 1, NULL,
              ORBIT_CELLS - 1);

    OK(dg_options_set_audit, options, 1);
    OK(dg_graph_estimate_counts, NULL, graph, options, counts, NULL, ORBIT_CELLS, &report);
    OK(dg_report_miss_rate, report, NULL, NULL, NULL);
    OK(dg_report_log_error, report, NULL, NULL, NULL);
    NEEDS("shares", dg_report_judged, report, NULL, DG_NODE_ORBITS);
    TOO_SHORT("73 are needed", dg_report_judged, report, counts, DG_NODE_ORBITS - 1);

    OK(dg_options_set_orbits, options, 0);
    OK(dg_graph_estimate, NULL, graph, options, frequencies, NULL, CELLS, NULL);
    dg_report_free(report);
    dg_estimator_free(estimator);
    dg_options_free(options);
    free(counts);
}

static int32_t stop_counts(void *user_data, uint64_t first, uint64_t count, const uint64_t *counts) {
    CHECK(user_data == NULL && first == 0 && count == NODES && counts != NULL);
    return -1;
}

static int32_t stop_wide(void *user_data, uint64_t first, uint64_t count, const dg_uint128 *counts) {
    return stop_counts(user_data, first, count, &counts->low);
}

/* A macro, since the two functions differ in the type of their cells. */
#define CHECK_STREAM(function, callback) \
    do { \
        NEEDS("graph", function, NULL, NULL, NULL, DG_COUNT_ORBITS, callback, NULL); \
        NEEDS("callback", function, NULL, graph, NULL, DG_COUNT_ORBITS, NULL, NULL); \
        REFUSES("99", function, NULL, graph, NULL, 99, callback, NULL); \
        FAILS(DG_ERROR_CANCELLED, "cancelled", function, NULL, graph, NULL, DG_COUNT_ORBITS, \
              callback, NULL); \
    } while (0)

static void streaming_counts(const dg_graph *graph) {
    CHECK_STREAM(dg_graph_count_stream, stop_counts);
    CHECK_STREAM(dg_graph_count_stream_wide, stop_wide);
}

static void choosing_a_file(const dg_graph *graph) {
    const uint32_t nodes = NODES;
    const uint32_t edges = EDGES;
    uint64_t totals[DG_GRAPHLETS];
    dg_options *options;
    OK(dg_options_new, &options);
    OK(dg_options_set_output, options, "out.tsv", NULL);
    REFUSES("stream", dg_graph_estimate_stream, NULL, graph, options, stop, NULL, NULL);
    REFUSES("stream", dg_graph_estimate_counts_stream, NULL, graph, options, stop_estimated, NULL, NULL);
    REFUSES("stream", dg_graph_count_stream, NULL, graph, options, DG_COUNT_ORBITS, stop_counts, NULL);
    REFUSES("batch", dg_batch_count, NULL, &nodes, &edges, 1, sources, targets, EDGES, options,
            DG_COUNT_TOTALS, totals, DG_GRAPHLETS);
    NEEDS("graph", dg_graph_estimate, NULL, NULL, options, NULL, NULL, 0, NULL);
    OK(dg_options_set_output, options, "out.tsv", "missing/errors.tsv");
    FAILS(DG_ERROR_IO, "missing", dg_graph_estimate, NULL, graph, options, NULL, NULL, 0, NULL);
    OK(dg_options_set_output, options, "out.tsv", "./out.tsv");
    REFUSES("of its own", dg_graph_estimate, NULL, graph, options, NULL, NULL, 0, NULL);
    OK(dg_options_set_output, options, "out.tsv", "errors.tsv");
    REFUSES("standard errors", dg_graph_count, NULL, graph, options, DG_COUNT_TOTALS, NULL, 0);
    OK(dg_options_set_output, options, "out.tsv.gz", NULL);
    REFUSES("compressed", dg_graph_tuples, NULL, graph, options, NULL, 0);
    OK(dg_options_set_output, options, NULL, NULL);
    NEEDS("features", dg_graph_tuples, NULL, graph, options, NULL, 0);
    CHECK(!exists("out.tsv") && !exists("errors.tsv") && !exists("out.tsv.gz"));
    dg_options_free(options);
}

static void surveying(const dg_estimator *estimator, uint8_t *states, uint64_t size) {
    uint64_t *bounds = allocate(3, sizeof *bounds);
    NEEDS("estimator", dg_estimator_split, NULL, 2, bounds, 3);
    NEEDS("bounds", dg_estimator_split, estimator, 2, NULL, 3);
    REFUSES("parts", dg_estimator_split, estimator, 0, bounds, 3);
    REFUSES("1048576", dg_estimator_split, estimator, (1 << 20) + 1, bounds, 3);
    TOO_SHORT("4 are needed", dg_estimator_split, estimator, 3, bounds, 3);
    NEEDS("estimator", dg_estimator_survey, NULL, NULL, 0, size, states, size);
    NEEDS("part", dg_estimator_survey, NULL, estimator, 0, size, NULL, size);
    TOO_SHORT("part", dg_estimator_survey, NULL, estimator, 0, size, states, size - 1);
    REFUSES("aligned", dg_estimator_survey, NULL, estimator, 0, size, states + 4, size);
    const uint64_t far = UINT64_MAX / size * size;
    const uint64_t ranges[][2] = {{size, 0},  {1, size},  {0, size - 1},  {0, 2 * size},
                                  {far, far}, {0, far},   {0, UINT64_MAX}};
    for (size_t range = 0; range < LENGTH(ranges); range++)
        REFUSES("not a range", dg_estimator_survey, NULL, estimator, ranges[range][0],
                ranges[range][1], states, size);
    OK(dg_estimator_survey, NULL, estimator, size, size, NULL, 0);
    OK(dg_estimator_survey, NULL, estimator, 0, size, states, size);
    free(bounds);
}

/* A macro, since the two functions differ in the type of their cells. */
#define CHECK_ROWS(function, type, name) \
    do { \
        type *out = allocate(CELLS, sizeof *out), errors[CELLS]; \
        NEEDS("estimator", function, NULL, NULL, states, size, 0, NODES, out, NULL, CELLS); \
        NEEDS("states", function, NULL, estimator, NULL, size, 0, NODES, out, NULL, CELLS); \
        NEEDS(name, function, NULL, estimator, states, size, 0, NODES, NULL, NULL, CELLS); \
        TOO_SHORT("145 are needed", function, NULL, estimator, states, size, 0, NODES, out + 1, \
                  NULL, CELLS - 1); \
        REFUSES("bytes", function, NULL, estimator, NULL, 0, 0, NODES, out, NULL, CELLS); \
        REFUSES("bytes", function, NULL, estimator, states, size - 8, 0, NODES, out, NULL, CELLS); \
        REFUSES("bytes", function, NULL, estimator, states, size + 8, 0, NODES, out, NULL, CELLS); \
        REFUSES("aligned", function, NULL, estimator, states + 4, size, 0, 1, out, NULL, CELLS); \
        REFUSES("range", function, NULL, estimator, states, size, 1, NODES, out, NULL, CELLS); \
        REFUSES("range", function, NULL, estimator, states, size, NODES + 1, 0, out, NULL, CELLS); \
        REFUSES("range", function, NULL, estimator, states, size, UINT64_MAX, 2, out, NULL, CELLS); \
        REFUSES("range", function, NULL, estimator, states, size, 2, UINT64_MAX, out, NULL, CELLS); \
        REFUSES("SAMPLE", function, NULL, estimator, states, size, 0, NODES, out, errors, CELLS); \
        OK(function, NULL, estimator, states, size, NODES, 0, NULL, NULL, 0); \
        OK(function, NULL, estimator, states, size, 0, NODES, out, NULL, CELLS); \
        free(out); \
    } while (0)

static void staging(const dg_graph *graph) {
    const uint32_t outside = NODES;
    dg_options *options = options_for(DG_METHOD_MODEL);
    dg_estimator *estimator = NULL;
    dg_report *report = NULL;
    uint64_t bounds[2];
    NEEDS("graph", dg_estimator_new, NULL, NULL, options, &estimator);
    NEEDS("estimator", dg_estimator_new, NULL, graph, options, NULL);
    OK(dg_options_set_nodes, options, &outside, 1);
    REFUSES("5", dg_estimator_new, NULL, graph, options, &estimator);
    CHECK(estimator == NULL);
    OK(dg_options_set_nodes, options, NULL, 0);
    OK(dg_options_set_audit, options, 1);
    OK(dg_estimator_new, NULL, graph, options, &estimator);
    OK(dg_estimator_split, estimator, 1, bounds, 2);

    const uint64_t size = bounds[1];
    uint8_t *states = allocate(size + 8, 1);
    surveying(estimator, states, size);
    CHECK_ROWS(dg_estimator_frequencies, float, "frequencies");
    CHECK_ROWS(dg_estimator_counts, double, "counts");
    NEEDS("estimator", dg_estimator_report, NULL, NULL, states, size, &report);
    NEEDS("states", dg_estimator_report, NULL, estimator, NULL, size, &report);
    NEEDS("report", dg_estimator_report, NULL, estimator, states, size, NULL);
    REFUSES("bytes", dg_estimator_report, NULL, estimator, NULL, 0, &report);
    REFUSES("aligned", dg_estimator_report, NULL, estimator, states + 4, size, &report);
    CHECK(report == NULL);
    free(states);
    dg_estimator_free(estimator);
    dg_options_free(options);
}

static void counting(const dg_graph *graph) {
    static const uint64_t needed[] = {CELLS, NODES * 73, EDGES * 68, DG_GRAPHLETS};
    const uint32_t nodes = NODES, edges = EDGES, fewer_nodes = NODES - 1, more_edges = EDGES + 1;
    for (uint32_t of = 0; of < LENGTH(needed); of++) {
        const uint64_t length = needed[of];
        uint64_t *counts = allocate(length, sizeof *counts);
        dg_uint128 *wide = allocate(length, sizeof *wide);
        NEEDS("graph", dg_graph_count, NULL, NULL, NULL, of, counts, length);
        NEEDS("counts", dg_graph_count, NULL, graph, NULL, of, NULL, length);
        REFUSES("99", dg_graph_count, NULL, graph, NULL, 99, counts, length);
        TOO_SHORT("counts", dg_graph_count, NULL, graph, NULL, of, counts + 1, length - 1);
        OK(dg_graph_count, NULL, graph, NULL, of, counts, length);
        NEEDS("graph", dg_graph_count_wide, NULL, NULL, NULL, of, wide, length);
        NEEDS("counts", dg_graph_count_wide, NULL, graph, NULL, of, NULL, length);
        TOO_SHORT("counts", dg_graph_count_wide, NULL, graph, NULL, of, wide + 1, length - 1);
        OK(dg_graph_count_wide, NULL, graph, NULL, of, wide, length);
        for (uint64_t cell = 0; cell < length; cell++)
            CHECK(wide[cell].low == counts[cell] && !wide[cell].high);
        NEEDS("node_counts", dg_batch_count, NULL, NULL, &edges, 1, sources, targets, EDGES, NULL,
              of, counts, length);
        NEEDS("edge_counts", dg_batch_count, NULL, &nodes, NULL, 1, sources, targets, EDGES, NULL,
              of, counts, length);
        NEEDS("sources", dg_batch_count, NULL, &nodes, &edges, 1, NULL, targets, EDGES, NULL, of,
              counts, length);
        NEEDS("targets", dg_batch_count, NULL, &nodes, &edges, 1, sources, NULL, EDGES, NULL, of,
              counts, length);
        NEEDS("counts", dg_batch_count, NULL, &nodes, &edges, 1, sources, targets, EDGES, NULL, of,
              NULL, length);
        TOO_SHORT("counts", dg_batch_count, NULL, &nodes, &edges, 1, sources, targets, EDGES, NULL,
                  of, counts + 1, length - 1);
        REFUSES("4", dg_batch_count, NULL, &fewer_nodes, &edges, 1, sources, targets, EDGES, NULL,
                of, counts, length);
        CHECK(dg_batch_count(NULL, &nodes, &more_edges, 1, sources, targets, EDGES, NULL, of,
                             counts, length, NULL) != DG_OK);
        OK(dg_batch_count, NULL, NULL, NULL, 0, NULL, NULL, 0, NULL, of, NULL, 0);
        NEEDS("sources", dg_batch_count_wide, NULL, &nodes, &edges, 1, NULL, targets, EDGES, NULL,
              of, wide, length);
        NEEDS("counts", dg_batch_count_wide, NULL, &nodes, &edges, 1, sources, targets, EDGES, NULL,
              of, NULL, length);
        TOO_SHORT("counts", dg_batch_count_wide, NULL, &nodes, &edges, 1, sources, targets, EDGES,
                  NULL, of, wide + 1, length - 1);
        memset(wide, 0xff, length * sizeof *wide);
        OK(dg_batch_count_wide, NULL, &nodes, &edges, 1, sources, targets, EDGES, NULL, of, wide,
           length);
        for (uint64_t cell = 0; cell < length; cell++)
            CHECK(wide[cell].low == counts[cell] && !wide[cell].high);
        free(counts);
        free(wide);
    }
}

/* A macro, since the two functions differ in the type of their cells. */
#define CHECK_COUNTER_ROWS(function, type) \
    do { \
        type *out = allocate(CELLS, sizeof *out); \
        NEEDS("counter", function, NULL, NULL, 0, NODES, out, CELLS); \
        NEEDS("counts", function, NULL, counter, 0, NODES, NULL, CELLS); \
        TOO_SHORT("145 are needed", function, NULL, counter, 0, NODES, out + 1, CELLS - 1); \
        REFUSES("range", function, NULL, counter, 1, NODES, out, CELLS); \
        REFUSES("range", function, NULL, counter, NODES + 1, 0, out, CELLS); \
        REFUSES("range", function, NULL, counter, UINT64_MAX, 2, out, CELLS); \
        REFUSES("range", function, NULL, counter, 2, UINT64_MAX, out, CELLS); \
        OK(function, NULL, counter, NODES, 0, NULL, 0); \
        OK(function, NULL, counter, 0, NODES, out, CELLS); \
        free(out); \
    } while (0)

static void counting_by_ranges(const dg_graph *graph) {
    dg_counter *counter = NULL;
    NEEDS("graph", dg_counter_new, NULL, NULL, NULL, DG_COUNT_GRAPHLETS, &counter);
    NEEDS("counter", dg_counter_new, NULL, graph, NULL, DG_COUNT_GRAPHLETS, NULL);
    REFUSES("99", dg_counter_new, NULL, graph, NULL, 99, &counter);
    CHECK(counter == NULL);
    OK(dg_counter_new, NULL, graph, NULL, DG_COUNT_GRAPHLETS, &counter);
    NEEDS("counter", dg_counter_shape, NULL, NULL, NULL);
    OK(dg_counter_shape, counter, NULL, NULL);
    CHECK_COUNTER_ROWS(dg_counter_rows, uint64_t);
    CHECK_COUNTER_ROWS(dg_counter_rows_wide, dg_uint128);
    dg_counter_free(counter);
}

static void reporting(const dg_graph *graph) {
    const uint32_t outside = NODES;
    dg_options *options = options_for(DG_METHOD_EXACT);
    dg_text *page = NULL;
    dg_report *report = NULL;
    uint32_t method;
    NEEDS("graph", dg_graph_html_report, NULL, NULL, "house", NULL, &page, &report);
    NEEDS("title", dg_graph_html_report, NULL, graph, NULL, NULL, &page, &report);
    NEEDS("page", dg_graph_html_report, NULL, graph, "house", NULL, NULL, &report);
    OK(dg_options_set_nodes, options, &outside, 1);
    REFUSES("5", dg_graph_html_report, NULL, graph, "house", options, &page, &report);
    CHECK(page == NULL && report == NULL);
    OK(dg_graph_html_report, NULL, graph, "<house>", NULL, &page, &report);
    /* The title is in the page's JSON, where it cannot open a tag. */
    CHECK(strstr(dg_text_string(page), "\\u003chouse>") && !strstr(dg_text_string(page), "<house>"));
    OK(dg_report_plan, report, &method, NULL, NULL);
    CHECK(method == DG_METHOD_EXACT);
    dg_text_free(page);
    dg_report_free(report);
    dg_options_free(options);
}

static void searching(const dg_graph *graph) {
    const uint32_t asked[] = {0, 4}, outside = NODES;
    uint32_t *matches = allocate(4, sizeof *matches), all[NODES + 1], measure = 99;
    double *likeness = allocate(4, sizeof *likeness), whole[NODES + 1];
    NEEDS("graph", dg_graph_similar, NULL, NULL, asked, 2, graph, NULL, 2, matches, likeness, 4,
          &measure);
    NEEDS("nodes", dg_graph_similar, NULL, graph, NULL, 2, NULL, NULL, 2, matches, likeness, 4,
          &measure);
    NEEDS("matches", dg_graph_similar, NULL, graph, asked, 2, NULL, NULL, 2, NULL, likeness, 4,
          &measure);
    NEEDS("similarities", dg_graph_similar, NULL, graph, asked, 2, NULL, NULL, 2, matches, NULL, 4,
          &measure);
    TOO_SHORT("4 are needed", dg_graph_similar, NULL, graph, asked, 2, NULL, NULL, 2, matches + 1,
              likeness + 1, 3, &measure);
    TOO_SHORT("matches", dg_graph_similar, NULL, graph, asked, 2, NULL, NULL, UINT32_MAX, matches,
              likeness, 4, &measure);
    REFUSES("larger", dg_graph_similar, NULL, graph, asked, UINT64_MAX, NULL, NULL, 2, matches,
            likeness, 4, &measure);
    REFUSES("5", dg_graph_similar, NULL, graph, &outside, 1, NULL, NULL, 2, matches, likeness, 4,
            &measure);
    REFUSES("only 4", dg_graph_similar, NULL, graph, asked, 1, NULL, NULL, NODES, all, whole, NODES,
            &measure);
    REFUSES("only 5", dg_graph_similar, NULL, graph, asked, 1, graph, NULL, NODES + 1, all, whole,
            NODES + 1, &measure);
    CHECK(measure == 99);
    OK(dg_graph_similar, NULL, graph, NULL, 0, NULL, NULL, 2, NULL, NULL, 0, NULL);
    OK(dg_graph_similar, NULL, graph, asked, 2, NULL, NULL, 0, NULL, NULL, 0, NULL);
    OK(dg_graph_similar, NULL, graph, asked, 2, NULL, NULL, 2, matches, likeness, 4, NULL);
    free(matches);
    free(likeness);
}

static void comparing_estimates(const dg_graph *graph) {
    const uint32_t measure = DG_DISTANCE_GCD11;
    const dg_graph *both[] = {graph, graph};
    const dg_graph *gap[] = {graph, NULL};
    double *distances = allocate(4, sizeof *distances);
    dg_report *report = NULL;
    NEEDS("graphs", dg_graphs_compare_estimates, NULL, NULL, 2, measure, NULL, distances, 4, &report);
    REFUSES("one of `graphs`", dg_graphs_compare_estimates, NULL, gap, 2, measure, NULL, distances, 4,
            &report);
    NEEDS("distances", dg_graphs_compare_estimates, NULL, both, 2, measure, NULL, NULL, 4, &report);
    REFUSES("99", dg_graphs_compare_estimates, NULL, both, 2, 99, NULL, distances, 4, &report);
    REFUSES("larger", dg_graphs_compare_estimates, NULL, both, UINT64_MAX, measure, NULL, distances, 4,
            &report);
    TOO_SHORT("4 are needed", dg_graphs_compare_estimates, NULL, both, 2, measure, NULL, distances + 1, 3,
              &report);
    CHECK(report == NULL);
    OK(dg_graphs_compare_estimates, NULL, NULL, 0, measure, NULL, NULL, 0, NULL);
    free(distances);
}

static void comparing(const dg_graph *graph) {
    const dg_graph *both[] = {graph, graph}, *gap[] = {graph, NULL};
    double *distances = allocate(4, sizeof *distances);
    NEEDS("graphs", dg_graphs_compare, NULL, NULL, 2, DG_DISTANCE_GCD11, distances, 4);
    REFUSES("one of `graphs`", dg_graphs_compare, NULL, gap, 2, DG_DISTANCE_GCD11, distances, 4);
    NEEDS("distances", dg_graphs_compare, NULL, both, 2, DG_DISTANCE_GCD11, NULL, 4);
    REFUSES("99", dg_graphs_compare, NULL, both, 2, 99, distances, 4);
    REFUSES("larger", dg_graphs_compare, NULL, both, UINT64_MAX, DG_DISTANCE_GCD11, distances, 4);
    TOO_SHORT("4 are needed", dg_graphs_compare, NULL, both, 2, DG_DISTANCE_GCD11, distances + 1,
              3);
    OK(dg_graphs_compare, NULL, NULL, 0, DG_DISTANCE_GCD11, NULL, 0);
    OK(dg_graphs_compare, NULL, both, 2, DG_DISTANCE_GCD11, distances, 4);
    free(distances);
}

static void empty_graph(void) {
    dg_graph *graph;
    dg_estimator *estimator;
    uint64_t bounds[3] = {1, 1, 1};
    OK(dg_graph_from_edges, NULL, 0, NULL, NULL, 0, &graph);
    OK(dg_graph_ids, graph, NULL, 0);
    OK(dg_graph_edges, NULL, graph, NULL, NULL, 0);
    OK(dg_graph_count, NULL, graph, NULL, DG_COUNT_ORBITS, NULL, 0);
    OK(dg_graph_estimate, NULL, graph, NULL, NULL, NULL, 0, NULL);
    OK(dg_graph_tuples, NULL, graph, NULL, NULL, 0);
    OK(dg_graph_estimate_stream, NULL, graph, NULL, stop, NULL, NULL);
    OK(dg_graph_similar, NULL, graph, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, NULL);
    OK(dg_estimator_new, NULL, graph, NULL, &estimator);
    OK(dg_estimator_split, estimator, 2, bounds, 3);
    CHECK(bounds[0] == 0 && bounds[1] == 0 && bounds[2] == 0);
    OK(dg_estimator_survey, NULL, estimator, 0, 0, NULL, 0);
    OK(dg_estimator_frequencies, NULL, estimator, NULL, 0, 0, 0, NULL, NULL, 0);
    dg_estimator_free(estimator);

    dg_counter *counter;
    dg_text *page;
    OK(dg_graph_count_stream, NULL, graph, NULL, DG_COUNT_ORBITS, stop_counts, NULL);
    OK(dg_counter_new, NULL, graph, NULL, DG_COUNT_EDGE_ORBITS, &counter);
    OK(dg_counter_rows, NULL, counter, 0, 0, NULL, 0);
    OK(dg_graph_html_report, NULL, graph, "", NULL, &page, NULL);
    dg_text_free(page);
    dg_counter_free(counter);
    dg_graph_free(graph);
}

static dg_collection *collection_of(uint32_t nodes, const uint32_t *from, const uint32_t *to,
                                    uint32_t edges) {
    dg_collection *collection;
    OK(dg_collection_from_edges, NULL, &nodes, &edges, 1, from, to, edges, &collection);
    return collection;
}

static void collecting(const dg_collection *house) {
    const uint32_t nodes = NODES, edges = EDGES, fewer = NODES - 1, huge[] = {UINT32_MAX, 2},
                   none[] = {0, 0};
    dg_collection *built = NULL;
    NEEDS("node_counts", dg_collection_from_edges, NULL, NULL, &edges, 1, sources, targets, EDGES,
          &built);
    NEEDS("edge_counts", dg_collection_from_edges, NULL, &nodes, NULL, 1, sources, targets, EDGES,
          &built);
    NEEDS("sources", dg_collection_from_edges, NULL, &nodes, &edges, 1, NULL, targets, EDGES,
          &built);
    NEEDS("targets", dg_collection_from_edges, NULL, &nodes, &edges, 1, sources, NULL, EDGES,
          &built);
    NEEDS("collection", dg_collection_from_edges, NULL, &nodes, &edges, 1, sources, targets, EDGES,
          NULL);
    REFUSES("id 4", dg_collection_from_edges, NULL, &fewer, &edges, 1, sources, targets, EDGES,
            &built);
    REFUSES("add up to 4", dg_collection_from_edges, NULL, &nodes, &fewer, 1, sources, targets,
            EDGES, &built);
    REFUSES("larger", dg_collection_from_edges, NULL, &nodes, &edges, UINT64_MAX, sources, targets,
            EDGES, &built);
    FAILS(DG_ERROR_LIMIT, "at most", dg_collection_from_edges, NULL, huge, none, 2, NULL, NULL, 0,
          &built);
    NEEDS("path", dg_collection_read, NULL, NULL, NULL, &built);
    NEEDS("collection", dg_collection_read, NULL, "/dev/null", NULL, NULL);
    FAILS(DG_ERROR_IO, "missing.g6", dg_collection_read, NULL, "missing.g6", NULL, &built);
    NEEDS("collection", dg_collection_write, NULL, NULL, "out.g6");
    NEEDS("path", dg_collection_write, NULL, house, NULL);
    FAILS(DG_ERROR_IO, "missing", dg_collection_write, NULL, house, "missing/out.g6");
    CHECK(built == NULL);
}

static void listing(const dg_collection *house) {
    uint32_t *ends = allocate(EDGES - 1, sizeof *ends), whole[2][EDGES];
    uint64_t needed = 0;
    NEEDS("collection", dg_collection_shape, NULL, DG_OF_NODES, NULL, NULL, NULL);
    REFUSES("3", dg_collection_shape, house, DG_OF_GRAPHS + 1, NULL, NULL, NULL);
    OK(dg_collection_shape, house, DG_OF_GRAPHS, NULL, NULL, NULL);
    NEEDS("collection", dg_collection_sizes, NULL, whole[0], whole[1], 1);
    NEEDS("node_counts", dg_collection_sizes, house, NULL, whole[1], 1);
    NEEDS("edge_counts", dg_collection_sizes, house, whole[0], NULL, 1);
    TOO_SHORT("node_counts", dg_collection_sizes, house, whole[0], whole[1], 0);
    NEEDS("collection", dg_collection_edges, NULL, whole[0], whole[1], EDGES);
    NEEDS("sources", dg_collection_edges, house, NULL, whole[1], EDGES);
    NEEDS("targets", dg_collection_edges, house, whole[0], NULL, EDGES);
    TOO_SHORT("6 are needed", dg_collection_edges, house, ends, whole[1], EDGES - 1);
    OK(dg_collection_edges, house, whole[0], whole[1], EDGES);
    CHECK(!memcmp(whole[0], sources, sizeof sources) && !memcmp(whole[1], targets, sizeof targets));
    NEEDS("collection", dg_collection_edge_rows, NULL, whole[0], EDGES, NULL);
    TOO_SHORT("6 are needed", dg_collection_edge_rows, house, ends, EDGES - 1, NULL);
    NEEDS("rows", dg_collection_edge_rows, house, NULL, 0, &needed);
    CHECK(needed == EDGES);
    free(ends);
}

/* A macro, since labels and attributes differ in the type of their cells. */
#define CHECK_VALUES(set, get, type, name) \
    do { \
        const type given[NODES] = {3, -1, 4, 1, 5}; \
        type *out = allocate(NODES, sizeof *out); \
        NEEDS("collection", set, NULL, DG_OF_NODES, given, 1, NODES); \
        NEEDS(name, set, house, DG_OF_NODES, NULL, 1, NODES); \
        OK(set, house, DG_OF_NODES, given, 1, NODES); \
        REFUSES("3", set, house, DG_OF_GRAPHS + 1, given, 1, NODES); \
        REFUSES("need 5", set, house, DG_OF_NODES, given, 1, NODES - 1); \
        REFUSES("need 0", set, house, DG_OF_NODES, given, 0, NODES); \
        REFUSES("larger", set, house, DG_OF_NODES, given, 1, UINT64_MAX); \
        FAILS(DG_ERROR_LIMIT, "65536", set, house, DG_OF_NODES, given, 65537, NODES); \
        NEEDS("collection", get, NULL, DG_OF_NODES, out, NODES); \
        NEEDS(name, get, house, DG_OF_NODES, NULL, NODES); \
        REFUSES("3", get, house, DG_OF_GRAPHS + 1, out, NODES); \
        TOO_SHORT("5 are needed", get, house, DG_OF_NODES, out + 1, NODES - 1); \
        OK(get, house, DG_OF_NODES, out, NODES); \
        CHECK(!memcmp(out, given, sizeof given)); \
        OK(set, house, DG_OF_NODES, NULL, 0, 0); \
        OK(get, house, DG_OF_NODES, NULL, 0); \
        free(out); \
    } while (0)

static void labelling(dg_collection *house) {
    CHECK_VALUES(dg_collection_set_labels, dg_collection_labels, int64_t, "labels");
    CHECK_VALUES(dg_collection_set_attributes, dg_collection_attributes, double, "attributes");
}

static void choosing_patterns(const dg_collection *house) {
    dg_collection *in_pieces = collection_of(NODES + 1, sources, targets, EDGES);
    dg_patterns *patterns = NULL;
    uint64_t columns;
    NEEDS("list", dg_patterns_new, NULL, NULL, &patterns);
    NEEDS("patterns", dg_patterns_new, NULL, "cycles:4", NULL);
    FAILS(DG_ERROR_LIMIT, "32", dg_patterns_new, NULL, "cycles:33", &patterns);
    REFUSES("from 3", dg_patterns_new, NULL, "cycles:2", &patterns);
    REFUSES("missing.g6", dg_patterns_new, NULL, "cycles:4,missing.g6", &patterns);
    NEEDS("collection", dg_patterns_from_collection, NULL, NULL, &patterns);
    NEEDS("patterns", dg_patterns_from_collection, NULL, house, NULL);
    REFUSES("connected", dg_patterns_from_collection, NULL, in_pieces, &patterns);
    CHECK(patterns == NULL);
    OK(dg_patterns_from_collection, NULL, house, &patterns);
    NEEDS("patterns", dg_patterns_columns, NULL, DG_OF_NODES, &columns);
    NEEDS("columns", dg_patterns_columns, patterns, DG_OF_NODES, NULL);
    REFUSES("2", dg_patterns_columns, patterns, DG_OF_GRAPHS, &columns);
    NEEDS("patterns", dg_patterns_column, NULL, DG_OF_NODES, 0, NULL, NULL);
    REFUSES("2", dg_patterns_column, patterns, DG_OF_GRAPHS, 0, NULL, NULL);
    /* The house has three orbits of nodes, and four of edges. */
    REFUSES("range", dg_patterns_column, patterns, DG_OF_NODES, 3, NULL, NULL);
    OK(dg_patterns_column, patterns, DG_OF_EDGES, 3, NULL, NULL);
    dg_patterns_free(patterns);
    dg_collection_free(in_pieces);
}

/* A macro, since the two functions differ in what they search. */
#define CHECK_CYCLES(function, house, name) \
    do { \
        NEEDS(name, function, NULL, NULL, cycles, NULL, of, counts, length); \
        NEEDS("patterns", function, NULL, house, NULL, NULL, of, counts, length); \
        NEEDS("counts", function, NULL, house, cycles, NULL, of, NULL, length); \
        REFUSES("2", function, NULL, house, cycles, NULL, DG_OF_GRAPHS, counts, length); \
        TOO_SHORT("counts", function, NULL, house, cycles, NULL, of, counts + 1, length - 1); \
        memset(counts, 0xff, length * sizeof *counts); \
        OK(function, NULL, house, cycles, NULL, of, counts, length); \
        CHECK(!memcmp(counts, expected[of], length * sizeof *counts)); \
    } while (0)

#define CHECK_WIDE_CYCLES(function, house, name) \
    do { \
        NEEDS(name, function, NULL, NULL, cycles, NULL, of, wide, length); \
        NEEDS("patterns", function, NULL, house, NULL, NULL, of, wide, length); \
        NEEDS("counts", function, NULL, house, cycles, NULL, of, NULL, length); \
        TOO_SHORT("counts", function, NULL, house, cycles, NULL, of, wide + 1, length - 1); \
        memset(wide, 0xff, length * sizeof *wide); \
        OK(function, NULL, house, cycles, NULL, of, wide, length); \
        for (uint64_t cell = 0; cell < length; cell++) \
            CHECK(wide[cell].low == expected[of][cell] && !wide[cell].high); \
    } while (0)

static void finding_cycles(const dg_graph *graph, const dg_collection *house) {
    static const uint64_t expected[2][2 * EDGES] = {{0, 1, 0, 1, 1, 1, 1, 1, 1, 0},
                                                    {0, 1, 0, 1, 1, 1, 0, 1, 1, 0, 1, 0}};
    dg_patterns *cycles;
    OK(dg_patterns_new, NULL, "cycles:4", &cycles);
    for (uint32_t of = DG_OF_NODES; of <= DG_OF_EDGES; of++) {
        const uint64_t length = 2 * (of == DG_OF_NODES ? NODES : EDGES);
        uint64_t *counts = allocate(length, sizeof *counts);
        CHECK_CYCLES(dg_collection_substructures, house, "collection");
        CHECK_CYCLES(dg_graph_substructures, graph, "graph");
        free(counts);
        dg_uint128 *wide = allocate(length, sizeof *wide);
        CHECK_WIDE_CYCLES(dg_collection_substructures_wide, house, "collection");
        CHECK_WIDE_CYCLES(dg_graph_substructures_wide, graph, "graph");
        free(wide);
    }
    dg_patterns_free(cycles);
}

static void predicting(const dg_collection *house) {
    float *shares = allocate(3, sizeof *shares);
    int64_t *classes = allocate(3, sizeof *classes);
    dg_model *model, *other;
    OK(dg_model_load, NULL, "gsn.onnx", &model);
    OK(dg_model_load, NULL, "tuples.onnx", &other);
    NEEDS("model", dg_model_outputs, NULL, NULL, NULL);
    FAILS(DG_ERROR_MODEL, "gsn", dg_model_outputs, other, NULL, NULL);
    OK(dg_model_outputs, model, NULL, NULL);
    NEEDS("model", dg_model_classes, NULL, classes, 3);
    NEEDS("labels", dg_model_classes, model, NULL, 3);
    FAILS(DG_ERROR_MODEL, "gsn", dg_model_classes, other, classes, 3);
    TOO_SHORT("3 are needed", dg_model_classes, model, classes + 1, 2);
    NEEDS("collection", dg_collection_predict, NULL, NULL, model, NULL, shares, 3);
    NEEDS("model", dg_collection_predict, NULL, house, NULL, NULL, shares, 3);
    NEEDS("predictions", dg_collection_predict, NULL, house, model, NULL, NULL, 3);
    TOO_SHORT("3 are needed", dg_collection_predict, NULL, house, model, NULL, shares + 1, 2);
    FAILS(DG_ERROR_MODEL, "gsn", dg_collection_predict, NULL, house, other, NULL, shares, 3);
    REFUSES("labels", dg_collection_predict, NULL, house, model, NULL, shares, 3);
    dg_model_free(model);
    dg_model_free(other);
    free(shares);
    free(classes);
}

static void compressing(const dg_collection *house) {
    dg_collection *looped = collection_of(NODES, sources, sources, 1), *built = NULL;
    dg_options *options = options_for(DG_METHOD_AUTO);
    dg_compressed *compressed = NULL;
    dg_text *picture;
    uint64_t size = 0;
    double bits;
    NEEDS("collection", dg_collection_compress, NULL, NULL, NULL, &compressed);
    NEEDS("compressed", dg_collection_compress, NULL, house, NULL, NULL);
    REFUSES("loop", dg_collection_compress, NULL, looped, NULL, &compressed);
    OK(dg_options_set_partitioner, options, DG_PARTITIONER_LEARNED);
    REFUSES("model", dg_collection_compress, NULL, house, options, &compressed);
    CHECK(compressed == NULL);
    OK(dg_collection_compress, NULL, house, NULL, &compressed);
    NEEDS("compressed", dg_compressed_bits, NULL, DG_BITS_TOTAL, &bits);
    NEEDS("bits", dg_compressed_bits, compressed, DG_BITS_TOTAL, NULL);
    REFUSES("9", dg_compressed_bits, compressed, DG_BITS_ERDOS_RENYI + 1, &bits);
    NEEDS("compressed", dg_compressed_dictionary, NULL, NULL, &built);
    NEEDS("atoms", dg_compressed_dictionary, NULL, compressed, NULL);
    NEEDS("compressed", dg_compressed_picture, NULL, &picture);
    NEEDS("picture", dg_compressed_picture, compressed, NULL);
    OK(dg_compressed_picture, compressed, &picture);
    CHECK(strstr(dg_text_string(picture), "</svg>"));
    dg_text_free(picture);
    NEEDS("bytes", dg_compressed_bytes, compressed, NULL, 0, &size);

    uint8_t *bytes = allocate(size, 1);
    NEEDS("compressed", dg_compressed_bytes, NULL, bytes, size, NULL);
    TOO_SHORT("bytes", dg_compressed_bytes, compressed, bytes + 1, size - 1, NULL);
    OK(dg_compressed_bytes, compressed, bytes, size, NULL);
    NEEDS("bytes", dg_collection_decompress, NULL, NULL, size, &built);
    NEEDS("collection", dg_collection_decompress, NULL, bytes, size, NULL);
    REFUSES("larger", dg_collection_decompress, NULL, bytes, UINT64_MAX, &built);
    for (uint64_t length = 0; length < size; length++)
        FAILS(DG_ERROR_PARSE, "cut short", dg_collection_decompress, NULL, bytes, length, &built);
    bytes[size - 1] ^= 1;
    FAILS(DG_ERROR_PARSE, "checksum", dg_collection_decompress, NULL, bytes, size, &built);
    CHECK(built == NULL);
    free(bytes);
    dg_compressed_free(compressed);
    dg_options_free(options);
    dg_collection_free(looped);
}

static void empty_collection(void) {
    dg_collection *empty, *back;
    dg_patterns *cycles;
    dg_compressed *compressed;
    uint8_t bytes[100];
    uint64_t size, graphs;
    OK(dg_collection_from_edges, NULL, NULL, NULL, 0, NULL, NULL, 0, &empty);
    OK(dg_collection_sizes, empty, NULL, NULL, 0);
    OK(dg_collection_edges, empty, NULL, NULL, 0);
    OK(dg_collection_edge_rows, empty, NULL, 0, NULL);
    OK(dg_patterns_new, NULL, "cycles:4", &cycles);
    OK(dg_collection_substructures, NULL, empty, cycles, NULL, DG_OF_EDGES, NULL, 0);
    OK(dg_collection_compress, NULL, empty, NULL, &compressed);
    OK(dg_compressed_bytes, compressed, bytes, sizeof bytes, &size);
    OK(dg_collection_decompress, NULL, bytes, size, &back);
    OK(dg_collection_shape, back, DG_OF_GRAPHS, &graphs, NULL, NULL);
    CHECK(graphs == 0);
    dg_collection_free(back);
    dg_compressed_free(compressed);
    dg_patterns_free(cycles);
    dg_collection_free(empty);
}

static const dg_array first_ends = {sources, EDGES, 0, DG_TYPE_UINT32, 0};
static const dg_array second_ends = {targets, EDGES, 0, DG_TYPE_UINT32, 0};

static void describing_arrays(dg_graph *graph) {
    const char *texts[NODES] = {"0", "1", "2", "3", "4"};
    const dg_array names = {texts, NODES, 0, DG_TYPE_STRING, 0};
    const dg_array unset = {NULL, 0, 0, DG_TYPE_UINT32, 0};
    const struct {
        dg_array array;
        const char *words;
    } wrong[] = {
        {{NULL, EDGES, 0, DG_TYPE_UINT32, 0}, "is NULL"},
        {{(const char *)targets + 1, EDGES, 0, DG_TYPE_UINT32, 0}, "not aligned"},
        {{targets, EDGES, UINT64_MAX, DG_TYPE_UINT32, 0}, "larger than any array"},
        {{targets, EDGES, 0, 99, 0}, "value_type` is 99"},
        {{targets, EDGES, 0, DG_TYPE_UINT32, 2}, "base` is 2"},
        {{texts, NODES, 0, DG_TYPE_STRING, 0}, "must hold integers"},
    };
    uint32_t nodes[NODES];
    dg_graph *built;
    dg_counter *counter;
    dg_options *options;
    OK(dg_options_new, &options);
    for (size_t kind = 0; kind < LENGTH(wrong); kind++) {
        const dg_array array = wrong[kind].array;
        const char *words = wrong[kind].words;
        REFUSES(words, dg_graph_from_edge_arrays, NULL, NODES, first_ends, array, &built);
        REFUSES(words, dg_graph_from_csr_arrays, NULL, array, first_ends, &built);
        REFUSES(words, dg_options_set_count_nodes, options, array);
        REFUSES(words, dg_options_set_pairs, options, first_ends, array);
    }
    NEEDS("graph", dg_graph_from_edge_arrays, NULL, NODES, first_ends, second_ends, NULL);
    REFUSES("6 sources, but 0 targets", dg_graph_from_edge_arrays, NULL, NODES, first_ends, unset, &built);
    REFUSES("must be 0", dg_graph_from_edge_arrays, NULL, NODES, names, names, &built);
    REFUSES("DG_TYPE_STRING", dg_graph_from_edge_arrays, NULL, 0, names, first_ends, &built);
    REFUSES("empty", dg_graph_from_csr_arrays, NULL, unset, unset, &built);
    REFUSES("position 0 of the pairs joins node 0 to itself", dg_options_set_pairs, options, first_ends, first_ends);
    NEEDS("options", dg_options_set_count_nodes, NULL, unset);
    NEEDS("options", dg_options_set_pairs, NULL, unset, unset);
    NEEDS("options", dg_options_set_column_major, NULL, 1);
    dg_options_free(options);

    NEEDS("graph", dg_graph_names, NULL, NULL, 0, NULL);
    NEEDS("names", dg_graph_names, graph, NULL, 0, NULL);
    NEEDS("graph", dg_graph_find_all, NULL, names, nodes, NODES);
    TOO_SHORT("5 are needed", dg_graph_find_all, graph, names, nodes + 1, NODES - 1);
    NEEDS("graph", dg_graph_set_names, NULL, names);
    OK(dg_counter_new, NULL, graph, NULL, DG_COUNT_ORBITS, &counter);
    REFUSES("in use", dg_graph_set_names, graph, names);
    REFUSES("in use", dg_graph_keep_directions, NULL, graph);
    dg_counter_free(counter);

    dg_motifs *motifs = NULL;
    NEEDS("options", dg_options_set_random_graphs, NULL, 2);
    NEEDS("graph", dg_graph_motifs, NULL, NULL, NULL, &motifs);
    NEEDS("found", dg_graph_motifs, NULL, graph, NULL, NULL);
    NEEDS("motifs", dg_motifs_size, NULL, NULL, NULL);
    NEEDS("motifs", dg_motifs_row, NULL, 0, NULL, NULL, NULL, 0);
    dg_motifs_free(NULL);
    CHECK(*dg_motifs_summary(NULL) == 0);

    NEEDS("options", dg_options_set_directed, NULL, 1);
    NEEDS("graph", dg_graph_keep_directions, NULL, NULL);
    NEEDS("graph", dg_graph_arcs, NULL, NULL, nodes, nodes + 1, 1);
    REFUSES("keeps no directions", dg_graph_arcs, NULL, graph, NULL, NULL, 0);
    REFUSES("out of range", dg_directed_legend, DG_COUNT_TRIADS, 16, NULL, NULL, NULL, NULL, NULL, NULL);
    REFUSES("edge orbits", dg_directed_legend, DG_COUNT_EDGE_ORBITS, 0, NULL, NULL, NULL, NULL, NULL, NULL);
}

#define CHECK_QUESTION(type, function, ...) \
    do { \
        type out[EDGES * DG_NODE_ORBITS]; \
        NEEDS("queries", function, NULL, NULL, __VA_ARGS__, out, LENGTH(out)); \
        REFUSES("is NULL", function, NULL, queries, __VA_ARGS__, NULL, LENGTH(out)); \
        TOO_SHORT("are needed", function, NULL, queries, __VA_ARGS__, out, 1); \
        OK(function, NULL, queries, __VA_ARGS__, out, LENGTH(out)); \
    } while (0)

static void querying(const dg_graph *graph) {
    const uint32_t beyond[] = {0, NODES};
    const dg_array unknown = {beyond, 2, 0, DG_TYPE_UINT32, 0};
    const dg_array none = {NULL, 0, 0, DG_TYPE_UINT32, 0};
    uint64_t counts[EDGES * DG_NODE_ORBITS] = {0};
    const dg_array in_counts = {counts, 1, 0, DG_TYPE_UINT64, 0};
    float shares[EDGES * DG_GRAPHLETS];
    double estimates[EDGES * DG_GRAPHLETS];
    dg_options *exact = options_for(DG_METHOD_EXACT);
    dg_queries *queries;
    dg_report *report;
    NEEDS("graph", dg_queries_new, NULL, NULL, NULL, &queries, NULL);
    NEEDS("queries", dg_queries_new, NULL, graph, NULL, NULL, NULL);
    OK(dg_queries_new, NULL, graph, NULL, &queries, NULL);
    REFUSES("overlaps", dg_queries_count_nodes, NULL, queries, DG_COUNT_ORBITS, in_counts, counts, LENGTH(counts));
    CHECK_QUESTION(uint64_t, dg_queries_count_nodes, DG_COUNT_ORBITS, first_ends);
    CHECK_QUESTION(dg_uint128, dg_queries_count_nodes_wide, DG_COUNT_GRAPHLETS, first_ends);
    CHECK_QUESTION(uint64_t, dg_queries_count_pairs, first_ends, second_ends);
    CHECK_QUESTION(dg_uint128, dg_queries_count_pairs_wide, first_ends, second_ends);
    OK(dg_queries_count_pairs, NULL, queries, none, none, NULL, 0);
    OK(dg_queries_estimate, NULL, queries, none, NULL, NULL, 0);
    REFUSES("no edge orbits or totals", dg_queries_count_nodes, NULL, queries, DG_COUNT_TOTALS, first_ends, counts, LENGTH(counts));
    REFUSES("position 1 of the nodes", dg_queries_count_nodes, NULL, queries, DG_COUNT_ORBITS, unknown, counts, LENGTH(counts));
    REFUSES("position 1 of the nodes", dg_queries_estimate, NULL, queries, unknown, shares, NULL, LENGTH(shares));
    NEEDS("queries", dg_queries_estimate, NULL, NULL, first_ends, shares, NULL, LENGTH(shares));
    REFUSES("overlaps", dg_queries_estimate, NULL, queries, first_ends, shares, shares, LENGTH(shares));
    TOO_SHORT("174 are needed", dg_queries_estimate_counts, NULL, queries, first_ends, estimates, NULL, 1);
    dg_queries_free(queries);
    OK(dg_queries_new, NULL, graph, exact, &queries, &report);
    CHECK(same_text(dg_report_summary(report), "exact"));
    dg_report_free(report);
    REFUSES("DG_METHOD_EXACT", dg_queries_estimate, NULL, queries, first_ends, shares, NULL, LENGTH(shares));
    dg_queries_free(queries);
    dg_options_free(exact);
}

int main(void) {
    dg_collection *house = collection_of(NODES, sources, targets, EDGES);
    dg_graph *graph;
    null_handles();
    contexts();
    option_values();
    building();
    empty_graph();
    OK(dg_graph_from_edges, NULL, NODES, sources, targets, EDGES, &graph);
    inspecting(graph);
    estimating(graph);
    writing(graph);
    streaming(graph);
    estimating_orbits(graph);
    streaming_counts(graph);
    choosing_a_file(graph);
    staging(graph);
    counting(graph);
    counting_by_ranges(graph);
    describing_arrays(graph);
    querying(graph);
    reporting(graph);
    searching(graph);
    comparing(graph);
    comparing_estimates(graph);
    empty_collection();
    collecting(house);
    listing(house);
    labelling(house);
    choosing_patterns(house);
    finding_cycles(graph, house);
    predicting(house);
    compressing(house);
    dg_collection_free(house);
    dg_graph_free(graph);
    return 0;
}
