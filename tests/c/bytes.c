/* A graph from bytes is the graph of the file that holds them, plain or compressed. */
#include "check.h"

/* A .dgg file holds all of a graph: its edges, their order, and the names. */
static void check_same_graph(const dg_graph *graph, const dg_graph *other) {
    OK(dg_graph_write, NULL, graph, "first.dgg");
    OK(dg_graph_write, NULL, other, "second.dgg");
    const file_bytes first = contents_of("first.dgg");
    const file_bytes second = contents_of("second.dgg");
    CHECK(first.length == second.length && !memcmp(first.bytes, second.bytes, first.length));
    CHECK(same_text(dg_graph_notes(graph), dg_graph_notes(other)));
    free(first.bytes);
    free(second.bytes);
}

static void compare_with_file(const char *path, const dg_options *options) {
    const file_bytes file = contents_of(path);
    dg_graph *expected;
    dg_graph *graph;
    OK(dg_graph_read, NULL, path, options, &expected);
    OK(dg_graph_from_bytes, NULL, file.bytes, file.length, NULL, options, &graph);
    /* The graph must not keep the bytes. */
    memset(file.bytes, 0, file.length);
    free(file.bytes);
    check_same_graph(graph, expected);
    dg_graph_free(graph);
    dg_graph_free(expected);
}

static dg_status from_text(const char *text, const char *name, dg_graph **graph, dg_error **error) {
    return dg_graph_from_bytes(NULL, (const uint8_t *)text, strlen(text), name, NULL, graph, error);
}

static void the_name_tells_the_format_and_stands_in_messages(void) {
    dg_graph *graph;
    dg_error *error;
    uint64_t edges;
    /* In SIF, `binds` is a relation between Ann and each of the others. */
    OK(from_text, "Ann binds Bob Cy", "absent.sif", &graph);
    OK(dg_graph_property, graph, DG_PROPERTY_EDGES, &edges);
    CHECK(edges == 2);
    dg_graph_free(graph);

    CHECK(from_text("0 1\n1 2\n3\n", "upload.txt", &graph, &error) == DG_ERROR_PARSE);
    CHECK(same_text(dg_error_file(error), "upload.txt") && dg_error_line(error) == 3);
    dg_error_free(error);
}

static void refuses(const char *words, file_bytes file) {
    dg_graph *graph = NULL;
    FAILS(DG_ERROR_PARSE, words, dg_graph_from_bytes, NULL, file.bytes, file.length, NULL, NULL,
          &graph);
    CHECK(graph == NULL);
    free(file.bytes);
}

int main(void) {
    static const char *const packed[] = {"packed.gz", "packed.bz2", "packed.xz", "packed.zst"};
    dg_options *options;
    for (size_t file = 0; file < LENGTH(packed); file++) {
        compare_with_file(packed[file], NULL);
        file_bytes half = contents_of(packed[file]);
        half.length /= 2;
        refuses("cut short", half);
    }
    refuses(".dgg", contents_of("first.dgg"));

    compare_with_file(file_of("Ann Bob\nBob Cy\nCy Ann"), NULL);
    compare_with_file(file_of("graph [ node [ id 4 ] node [ id 7 ] edge [ source 7 target 4 ] ]"), NULL);
    OK(dg_options_new, &options);
    OK(dg_options_set_columns, options, "seller", "buyer");
    compare_with_file(file_of("price,buyer,seller\n3,Ann,Bob\n5,Cy,Ann\n"), options);
    OK(dg_options_set_two_mode, options, 1);
    compare_with_file(file_of("price,buyer,seller\n3,Ann,Bob\n5,Cy,Ann\n"), options);
    dg_options_free(options);
    the_name_tells_the_format_and_stands_in_messages();
    return 0;
}
