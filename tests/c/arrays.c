/* A graph from arrays of every form, the errors that name a position, and names in bulk. */
#include "check.h"

#define REFUSES(words, ...) FAILS(DG_ERROR_ARGUMENT, words, __VA_ARGS__)

/* A house: a square with a roof. */
enum { NODES = 5, EDGES = 6, ARCS = 2 * EDGES, CELLS = NODES * DG_NODE_ORBITS, GAP = 77 };
static const int64_t sources[EDGES] = {0, 1, 2, 3, 2, 3};
static const int64_t targets[EDGES] = {1, 2, 3, 0, 4, 4};
static const int64_t both_offsets[NODES + 1] = {0, 2, 4, 7, 10, 12};
static const int64_t both[ARCS] = {3, 1, 0, 2, 4, 1, 3, 0, 2, 4, 2, 3};
static const int64_t upper_offsets[NODES + 1] = {0, 2, 3, 5, 6, 6};
static const int64_t upper[EDGES] = {1, 3, 2, 3, 4, 4};
static const int64_t lower_offsets[NODES + 1] = {0, 0, 1, 2, 4, 6};
static const int64_t lower[EDGES] = {0, 1, 0, 2, 2, 3};

static uint64_t expected[CELLS];

/* The form of the arrays under test: a `dg_array` without values. */
static dg_array form;

static int is_wide(void) { return form.value_type >= DG_TYPE_UINT64; }
static int is_signed(void) { return form.value_type == DG_TYPE_INT32 || form.value_type == DG_TYPE_INT64; }

static void put(dg_array array, uint64_t position, int64_t value) {
    const uint64_t place = position * (array.stride ? array.stride : 1);
    if (is_wide()) ((int64_t *)array.values)[place] = value;
    else ((int32_t *)array.values)[place] = (int32_t)value;
}

/* It ends with its last value, so that valgrind sees a read past that. */
static dg_array in_form(const int64_t *values, uint64_t count) {
    const size_t bytes = ((count - 1) * (form.stride ? form.stride : 1) + 1) * (is_wide() ? 8 : 4);
    dg_array array = form;
    array.values = memset(allocate(bytes, 1), GAP, bytes);
    array.count = count;
    for (uint64_t position = 0; position < count; position++) put(array, position, values[position] + form.base);
    return array;
}

static void check_house(dg_graph *graph) {
    uint64_t counts[CELLS];
    uint64_t repeats;
    OK(dg_graph_count, NULL, graph, NULL, DG_COUNT_ORBITS, counts, CELLS);
    OK(dg_graph_property, graph, DG_PROPERTY_DROPPED_REPEATS, &repeats);
    CHECK(!memcmp(counts, expected, sizeof counts) && repeats == 0);
    dg_graph_free(graph);
}

/* Such as "edge 3 has", for a position that is given from 0. */
static const char *at(const char *format, int position) {
    static char words[80];
    sprintf(words, format, position + (int)form.base);
    return words;
}

static void from_edges(void) {
    const dg_array first = in_form(sources, EDGES);
    const dg_array second = in_form(targets, EDGES);
    const int64_t wrong[] = {NODES + form.base, (int64_t)form.base - 1, -7, INT64_C(1) << 32};
    int64_t ids[NODES];
    dg_graph *graph;
    OK(dg_graph_from_edge_arrays, NULL, NODES, first, second, &graph);
    OK(dg_graph_ids, graph, ids, NODES);
    CHECK(ids[0] == form.base);
    OK(dg_graph_set_names, graph, ((dg_array){NULL, 0, 0, DG_TYPE_STRING, 0}));
    OK(dg_graph_ids, graph, ids, NODES);
    CHECK(ids[0] == 0);
    check_house(graph);
    for (size_t kind = 0; kind < LENGTH(wrong) - !is_wide(); kind++) {
        put(second, 3, wrong[kind]);
        REFUSES(at("edge %d has", 3), dg_graph_from_edge_arrays, NULL, NODES, first, second, &graph);
    }
    put(second, 3, -7);
    if (is_signed()) REFUSES("id -7,", dg_graph_from_edge_arrays, NULL, NODES, first, second, &graph);
    free((void *)first.values);
    free((void *)second.values);
}

static void from_csr(const int64_t *given_offsets, const int64_t *given_neighbours) {
    const int64_t arcs = given_offsets[NODES];
    const dg_array offsets = in_form(given_offsets, NODES + 1);
    const dg_array neighbours = in_form(given_neighbours, arcs);
    const int64_t wrong[] = {NODES + form.base, (int64_t)form.base - 1, -7, INT64_C(1) << 32};
    dg_graph *graph;
    OK(dg_graph_from_csr_arrays, NULL, offsets, neighbours, &graph);
    check_house(graph);
    for (size_t kind = 0; kind < LENGTH(wrong) - !is_wide(); kind++) {
        put(neighbours, 4, wrong[kind]);
        REFUSES(at("position %d of the neighbours", 4), dg_graph_from_csr_arrays, NULL, offsets, neighbours, &graph);
    }
    put(offsets, NODES, arcs + form.base + 1);
    REFUSES(at("position %d of the offsets", NODES), dg_graph_from_csr_arrays, NULL, offsets, neighbours, &graph);
    put(offsets, 3, is_signed() ? -1 : 0);
    REFUSES(at("position %d has", 3), dg_graph_from_csr_arrays, NULL, offsets, neighbours, &graph);
    free((void *)offsets.values);
    free((void *)neighbours.values);
}

static void chosen_nodes(const dg_graph *graph) {
    const int64_t chosen[] = {4, 0, 4};
    const dg_array nodes = in_form(chosen, LENGTH(chosen));
    uint64_t counts[CELLS];
    dg_options *options;
    OK(dg_options_new, &options);
    OK(dg_options_set_count_nodes, options, nodes);
    OK(dg_graph_count, NULL, graph, options, DG_COUNT_ORBITS, counts, CELLS);
    for (size_t row = 0; row < LENGTH(chosen); row++)
        CHECK(!memcmp(counts + row * DG_NODE_ORBITS, expected + chosen[row] * DG_NODE_ORBITS, sizeof counts / NODES));
    put(nodes, 1, NODES + form.base);
    OK(dg_options_set_count_nodes, options, nodes);
    REFUSES(at("position %d of the nodes", 1), dg_graph_count, NULL, graph, options, DG_COUNT_ORBITS, counts, CELLS);
    put(nodes, 1, (int64_t)form.base - 1);
    REFUSES(at("position %d of the nodes", 1), dg_options_set_count_nodes, options, nodes);
    dg_options_free(options);
    free((void *)nodes.values);
}

static dg_array strings(const char **values, uint64_t count, uint64_t stride) {
    return (dg_array){values, count, stride, DG_TYPE_STRING, 0};
}

static void names(void) {
    const char *pairs[EDGES][2] = {{"a", "b c"}, {"b c", "7"}, {"7", "é"}, {"é", "a"}, {"7", "e"}, {"é", "e"}};
    const dg_array first = strings(&pairs[0][0], EDGES, 2);
    const dg_array second = strings(&pairs[0][1], EDGES, 2);
    const char all[] = "a\0b c\0" "7\0é\0e";
    const char *others[NODES] = {"v", "w", "x", "y", "z"};
    char text[sizeof all];
    uint32_t nodes[EDGES];
    uint64_t needed;
    dg_graph *graph;
    OK(dg_graph_from_edge_arrays, NULL, 0, first, second, &graph);
    FAILS(DG_ERROR_BUFFER, "names", dg_graph_names, graph, text, sizeof text - 1, &needed);
    OK(dg_graph_names, graph, text, needed, NULL);
    CHECK(needed == sizeof all && !memcmp(text, all, sizeof all));
    OK(dg_graph_find_all, graph, second, nodes, EDGES);
    for (int edge = 0; edge < EDGES; edge++) CHECK(nodes[edge] == targets[edge]);

    OK(dg_graph_set_names, graph, strings(others, NODES, 0));
    REFUSES("no node `a`, at position 0", dg_graph_find_all, graph, first, nodes, EDGES);
    others[3] = "w";
    REFUSES("positions 1 and 3", dg_graph_set_names, graph, strings(others, NODES, 0));
    REFUSES("4 names for 5 nodes", dg_graph_set_names, graph, strings(others, NODES - 1, 0));
    OK(dg_graph_find, graph, "y", nodes);
    CHECK(nodes[0] == 3);
    check_house(graph);

    const char *wrong[] = {"", NULL, "\xff"};
    for (size_t kind = 0; kind < LENGTH(wrong); kind++) {
        pairs[2][1] = wrong[kind];
        REFUSES("position 2 of the targets", dg_graph_from_edge_arrays, NULL, 0, first, second, &graph);
    }
}

int main(void) {
    const uint32_t plain_sources[EDGES] = {0, 1, 2, 3, 2, 3};
    const uint32_t plain_targets[EDGES] = {1, 2, 3, 0, 4, 4};
    const uint64_t strides[] = {0, 1, 3};
    dg_graph *house;
    OK(dg_graph_from_edges, NULL, NODES, plain_sources, plain_targets, EDGES, &house);
    OK(dg_graph_count, NULL, house, NULL, DG_COUNT_ORBITS, expected, CELLS);
    for (uint32_t type = DG_TYPE_UINT32; type <= DG_TYPE_INT64; type++) {
        for (uint32_t base = 0; base <= 1; base++) {
            for (size_t stride = 0; stride < LENGTH(strides); stride++) {
                form = (dg_array){NULL, 0, strides[stride], type, base};
                from_edges();
                from_csr(both_offsets, both);
                from_csr(upper_offsets, upper);
                from_csr(lower_offsets, lower);
                chosen_nodes(house);
            }
        }
    }
    names();
    dg_graph_free(house);
    return 0;
}
