/* write_result JOB INPUT OUTPUT [ERRORS]: writes a job's result to a file, with no buffer. Prints each
 * notice's kind and text. */
#include "check.h"

static const char *job;
static dg_context *context;
static dg_options *options;

static int is_job(const char *name) { return same_text(job, name); }

static void print_notice(void *stream, uint32_t kind, uint32_t is_warning, const dg_message *message) {
    (void)is_warning;
    check_message(message);
    fprintf(stream, "%u %s\n", kind, dg_message_text(message));
}

/* Frees the text. */
static void write_text(dg_text *text, const char *path) {
    FILE *file = fopen(path, "w");
    CHECK(file != NULL && fputs(dg_text_string(text), file) >= 0 && fclose(file) == 0);
    dg_text_free(text);
}

static void choose_sampler(uint32_t samples) {
    OK(dg_options_set_method, options, DG_METHOD_SAMPLE);
    OK(dg_options_set_seed, options, 7);
    OK(dg_options_set_samples, options, samples);
}

static void run_on_graph(const char *input, const char *output, const dg_patterns *cycles) {
    dg_graph *graph;
    OK(dg_graph_read, context, input, NULL, &graph);
    if (is_job("estimate")) {
        choose_sampler(16);
        OK(dg_graph_estimate, context, graph, options, NULL, NULL, 0, NULL);
    } else if (is_job("estimate_counts")) {
        choose_sampler(16);
        OK(dg_graph_estimate_counts, context, graph, options, NULL, NULL, 0, NULL);
    } else if (is_job("estimate_orbits")) {
        choose_sampler(16);
        OK(dg_options_set_orbits, options, 1);
        OK(dg_graph_estimate_counts, context, graph, options, NULL, NULL, 0, NULL);
    } else if (is_job("long_estimate")) {
        choose_sampler(400);
        OK(dg_options_set_exact_up_to, options, 2);
        OK(dg_graph_estimate, context, graph, options, NULL, NULL, 0, NULL);
    } else if (is_job("model")) {
        OK(dg_options_set_exact_up_to, options, 3);
        OK(dg_graph_estimate, context, graph, options, NULL, NULL, 0, NULL);
    } else if (is_job("tuples")) {
        OK(dg_options_set_seed, options, 7);
        OK(dg_graph_tuples, context, graph, options, NULL, 0);
    } else if (is_job("similar")) {
        uint32_t asked[2];
        OK(dg_graph_find, graph, "Valjean", &asked[0]);
        OK(dg_graph_find, graph, "Cosette", &asked[1]);
        OK(dg_graph_similar, context, graph, asked, LENGTH(asked), NULL, options, 3, NULL, NULL, 0,
           NULL);
    } else if (is_job("graphlets")) {
        OK(dg_graph_count, context, graph, options, DG_COUNT_GRAPHLETS, NULL, 0);
    } else if (is_job("orbits")) {
        OK(dg_graph_count_wide, context, graph, options, DG_COUNT_ORBITS, NULL, 0);
    } else if (is_job("edge_orbits")) {
        OK(dg_graph_count, context, graph, options, DG_COUNT_EDGE_ORBITS, NULL, 0);
    } else if (is_job("totals")) {
        OK(dg_graph_count_wide, context, graph, options, DG_COUNT_TOTALS, NULL, 0);
    } else if (is_job("graph_nodes")) {
        OK(dg_graph_substructures, context, graph, cycles, options, DG_OF_NODES, NULL, 0);
    } else if (is_job("graph_edges")) {
        OK(dg_graph_substructures_wide, context, graph, cycles, options, DG_OF_EDGES, NULL, 0);
    } else {
        dg_text *page;
        CHECK(is_job("report"));
        OK(dg_graph_html_report, context, graph, input, NULL, &page, NULL);
        write_text(page, output);
    }
    dg_graph_free(graph);
}

static void run_on_collection(const char *input, const char *output, const dg_patterns *cycles) {
    dg_collection *graphs;
    OK(dg_collection_read, context, input, NULL, &graphs);
    if (is_job("collection_nodes")) {
        OK(dg_collection_substructures, context, graphs, cycles, options, DG_OF_NODES, NULL, 0);
    } else if (is_job("collection_edges")) {
        OK(dg_collection_substructures_wide, context, graphs, cycles, options, DG_OF_EDGES, NULL, 0);
    } else if (is_job("predict")) {
        dg_model *model;
        OK(dg_model_load, context, "gsn.onnx", &model);
        OK(dg_collection_predict, context, graphs, model, options, NULL, 0);
        dg_model_free(model);
    } else {
        dg_compressed *compressed;
        dg_text *picture;
        CHECK(is_job("picture"));
        OK(dg_collection_compress, context, graphs, NULL, &compressed);
        OK(dg_compressed_picture, compressed, &picture);
        dg_compressed_free(compressed);
        write_text(picture, output);
    }
    dg_collection_free(graphs);
}

int main(int argc, char **argv) {
    CHECK(argc == 4 || argc == 5);
    job = argv[1];
    const char *input = argv[2];
    const char *output = argv[3];
    /* NULL if it was not given. */
    const char *errors = argv[4];
    dg_patterns *cycles;
    context = context_with_threads(2);
    OK(dg_context_set_notices, context, print_notice, stdout);
    OK(dg_options_new, &options);
    OK(dg_options_set_output, options, output, errors);
    OK(dg_patterns_new, context, "cycles:5", &cycles);
    if (strstr(job, "collection") || is_job("predict") || is_job("picture")) {
        run_on_collection(input, output, cycles);
    } else {
        run_on_graph(input, output, cycles);
    }
    dg_patterns_free(cycles);
    dg_options_free(options);
    dg_context_free(context);
    return 0;
}
