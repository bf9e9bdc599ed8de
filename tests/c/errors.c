/* An error's fields, and the options that its message names. */
#include "check.h"
#include <errno.h>
#include <sys/resource.h>

enum { NODES = 50, CELLS = NODES * DG_GRAPHLETS };

/* A field that an initialiser leaves out must be 0 or NULL in the error. */
typedef struct {
    dg_status status;
    const char *file;
    uint64_t line;
    int32_t error_number;
    uint64_t needed;
    uint64_t allowed;
} fields;

/* Frees the error. */
static void check_fields(dg_error *error, fields expected) {
    const dg_message *message = dg_error_details(error);
    CHECK(dg_error_status(error) == expected.status);
    CHECK(same_text(dg_error_file(error), expected.file));
    CHECK(dg_error_line(error) == expected.line);
    CHECK(dg_error_errno(error) == expected.error_number);
    CHECK(dg_error_needed(error) == expected.needed);
    CHECK(dg_error_allowed(error) == expected.allowed);
    CHECK(same_text(dg_message_text(message), dg_error_message(error)));
    CHECK(same_text(dg_message_file(message), expected.file));
    CHECK(dg_message_line(message) == expected.line);
    check_message(message);
    dg_error_free(error);
}

/* Whether a part of its message has this text, this option and this value. */
static int has_part(const dg_error *error, const char *text, const char *option, const char *value) {
    for (uint64_t index = 0;; index++) {
        const char *found_option = "unwritten";
        const char *found_value = "unwritten";
        const char *found =
            dg_message_part(dg_error_details(error), index, &found_option, &found_value);
        if (found == NULL) return 0;
        if (same_text(found, text))
            return same_text(found_option, option) && same_text(found_value, value);
    }
}

static void reading(void) {
    dg_graph *graph;
    dg_collection *collection;
    dg_error *error;
    dg_graph_read(NULL, "missing.txt", NULL, &graph, &error);
    check_fields(error, (fields){.status = DG_ERROR_IO, .file = "missing.txt", .error_number = ENOENT});
    /* A path keeps its bytes, although they are not UTF-8. */
    dg_graph_read(NULL, "\xff.txt", NULL, &graph, &error);
    check_fields(error, (fields){.status = DG_ERROR_IO, .file = "\xff.txt", .error_number = ENOENT});
    dg_collection_read(NULL, "missing.g6", NULL, &collection, &error);
    check_fields(error, (fields){.status = DG_ERROR_IO, .file = "missing.g6", .error_number = ENOENT});

    dg_graph_read(NULL, file_of("0 1\n1 2\n3\n"), NULL, &graph, &error);
    CHECK(has_part(error, "graph.txt:3: ", NULL, NULL));
    check_fields(error, (fields){.status = DG_ERROR_PARSE, .file = "graph.txt", .line = 3});
    dg_graph_read(NULL, file_of("4000000000 1\n0 1\n"), NULL, &graph, &error);
    check_fields(error, (fields){.status = DG_ERROR_LIMIT, .file = "graph.txt", .line = 1});

    dg_graph_read(NULL, file_of("a b c\nc d e\n"), NULL, &graph, &error);
    CHECK(has_part(error, "dg_options_set_columns(options, \"1\", \"3\")", "columns", "1,3"));
    check_fields(error, (fields){.status = DG_ERROR_PARSE, .file = "graph.txt", .line = 1});
    dg_graph_read(NULL, file_of("a pp b\n"), NULL, &graph, &error);
    CHECK(has_part(error, "dg_options_set_format(options, \"sif\")", "format", "sif"));
    check_fields(error, (fields){.status = DG_ERROR_PARSE, .file = "graph.txt", .line = 1});
}

static void arguments(const dg_graph *graph) {
    float frequencies[CELLS];
    float standard_errors[CELLS];
    dg_options *options = options_for(DG_METHOD_MODEL);
    dg_error *error;
    dg_graph_estimate(NULL, graph, NULL, frequencies, NULL, CELLS - 1, NULL, &error);
    check_fields(error, (fields){.status = DG_ERROR_BUFFER, .needed = CELLS, .allowed = CELLS - 1});

    dg_graph_estimate(NULL, graph, options, frequencies, standard_errors, CELLS, NULL, &error);
    CHECK(has_part(error, "dg_options_set_method(options, DG_METHOD_SAMPLE)", "method", "sample"));
    CHECK(has_part(error, "dg_options_set_audit()", "audit", NULL));
    check_fields(error, (fields){.status = DG_ERROR_ARGUMENT});
    dg_options_free(options);
}

static void compressing_a_loop(void) {
    const uint32_t one = 1;
    const uint32_t node = 0;
    dg_collection *looped;
    dg_compressed *compressed;
    dg_error *error;
    OK(dg_collection_from_edges, NULL, &one, &one, 1, &node, &node, 1, &looped);
    dg_collection_compress(NULL, looped, NULL, &compressed, &error);
    CHECK(has_part(error, "dg_options_set_structure_only(options, 1)", "structure_only", "true"));
    check_fields(error, (fields){.status = DG_ERROR_ARGUMENT});
    dg_collection_free(looped);
}

static void too_little_memory(const dg_graph *graph) {
    enum { BUDGET = 100 };
    float frequencies[CELLS];
    dg_context *context = context_with_threads(1);
    dg_options *options = options_for(DG_METHOD_SAMPLE);
    dg_error *error;
    /* Otherwise choosing the plan would be the first step that does not fit. */
    OK(dg_options_set_exact_up_to, options, 4);
    OK(dg_context_set_memory_budget, context, BUDGET);
    dg_graph_estimate(context, graph, options, frequencies, NULL, CELLS, NULL, &error);
    const uint64_t needed = dg_error_needed(error);
    CHECK(has_part(error, "dg_options_set_exact_up_to(options, 2)", "exact_up_to", "2"));
    check_fields(error, (fields){.status = DG_ERROR_MEMORY, .needed = needed, .allowed = BUDGET});
    OK(dg_context_set_memory_budget, context, needed);
    OK(dg_graph_estimate, context, graph, options, frequencies, NULL, CELLS, NULL);
    dg_options_free(options);
    dg_context_free(context);
}

static void limit_files(rlim_t bytes) {
    struct rlimit limit;
    CHECK(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    CHECK(setrlimit(RLIMIT_FSIZE, &limit) == 0);
}

static void too_little_disk(const dg_graph *graph) {
    enum { NPY_HEADER = 128, FILE_BYTES = NPY_HEADER + CELLS * sizeof(float) };
    dg_options *options;
    dg_error *error;
    OK(dg_options_new, &options);
    OK(dg_options_set_output, options, "out.npy", NULL);
    limit_files(FILE_BYTES - 1);
    dg_graph_estimate(NULL, graph, options, NULL, NULL, 0, NULL, &error);
    CHECK(!exists("out.npy"));
    check_fields(error, (fields){.status = DG_ERROR_IO, .file = ".", .error_number = EFBIG,
                                 .needed = FILE_BYTES, .allowed = FILE_BYTES - 1});
    limit_files(FILE_BYTES);
    OK(dg_graph_estimate, NULL, graph, options, NULL, NULL, 0, NULL);
    limit_files(RLIM_INFINITY);

    OK(dg_options_set_output, options, "missing/out.tsv", NULL);
    dg_graph_tuples(NULL, graph, options, NULL, 0, &error);
    check_fields(error,
                 (fields){.status = DG_ERROR_IO, .file = "missing/out.tsv", .error_number = ENOENT});
    dg_options_free(options);
}

int main(void) {
    dg_graph *graph = grow_graph(NODES);
    reading();
    arguments(graph);
    compressing_a_loop();
    too_little_memory(graph);
    too_little_disk(graph);
    dg_graph_free(graph);
    return 0;
}
