/* The centre of a star with 200,000 leaves is in more than 2^64 stars of five nodes. Every counting
 * call refuses that count, and its `_wide` twin gives it. */
#include "check.h"

enum { LEAVES = 200000, CELLS = (LEAVES + 1) * DG_GRAPHLETS };
/* The column of that star's centre among the graphlets, and among the orbits of "stars:5". */
enum { STAR = 10, STAR_CENTRE = 4 };

#define OVERFLOWS(...) FAILS(DG_ERROR_OVERFLOW, "_wide", __VA_ARGS__)

static const uint32_t nodes = LEAVES + 1;
static const uint32_t edges = LEAVES;
static uint32_t centre[LEAVES];
static uint32_t leaves[LEAVES];
static uint64_t counts[CELLS];
static dg_uint128 wide[CELLS];

/* 200000 choose 4. */
static const char ALL_STARS[] = "66664666684999950000";

static int is_all_stars(dg_uint128 count) {
    return count.high == 3 && count.low == UINT64_C(11324434463871295152);
}

/* Clears the cell, so that the next call has to write it again. */
static void take_all_stars(dg_uint128 *cell) {
    CHECK(is_all_stars(*cell));
    *cell = (dg_uint128){0, 0};
}

static void in_one_call(const dg_graph *graph) {
    OVERFLOWS(dg_graph_count, NULL, graph, NULL, DG_COUNT_GRAPHLETS, counts, CELLS);
    OK(dg_graph_count_wide, NULL, graph, NULL, DG_COUNT_GRAPHLETS, wide, CELLS);
    take_all_stars(&wide[STAR]);
    /* A leaf is in a star with any three of the others. */
    CHECK(wide[DG_GRAPHLETS + STAR].high == 0);
    CHECK(wide[DG_GRAPHLETS + STAR].low == UINT64_C(199999) * 199998 * 199997 / 6);

    OVERFLOWS(dg_graph_count, NULL, graph, NULL, DG_COUNT_TOTALS, counts, CELLS);
    OK(dg_graph_count_wide, NULL, graph, NULL, DG_COUNT_TOTALS, wide, DG_GRAPHLETS);
    take_all_stars(&wide[STAR]);
}

static void by_questions(const dg_graph *graph) {
    const dg_array hub = {centre, 1, 0, DG_TYPE_UINT32, 0};
    dg_queries *queries;
    OK(dg_queries_new, NULL, graph, NULL, &queries, NULL);
    OVERFLOWS(dg_queries_count_nodes, NULL, queries, DG_COUNT_GRAPHLETS, hub, counts, CELLS);
    OK(dg_queries_count_nodes_wide, NULL, queries, DG_COUNT_GRAPHLETS, hub, wide, CELLS);
    take_all_stars(&wide[STAR]);
    dg_queries_free(queries);
}

static void by_ranges(const dg_graph *graph) {
    dg_counter *counter;
    OK(dg_counter_new, NULL, graph, NULL, DG_COUNT_GRAPHLETS, &counter);
    OVERFLOWS(dg_counter_rows, NULL, counter, 0, 1, counts, CELLS);
    /* A leaf's counts fit. */
    OK(dg_counter_rows, NULL, counter, 1, 1, counts, CELLS);
    OK(dg_counter_rows_wide, NULL, counter, 0, 1, wide, CELLS);
    take_all_stars(&wide[STAR]);
    dg_counter_free(counter);
}

static int32_t never_called(void *user_data, uint64_t first, uint64_t count, const uint64_t *rows) {
    (void)user_data, (void)first, (void)count, (void)rows;
    exit(1);
}

static int32_t keep_stars(void *kept, uint64_t first, uint64_t count, const dg_uint128 *rows) {
    CHECK(first == 0 && count == 1);
    *(dg_uint128 *)kept = rows[STAR];
    return 0;
}

static void streamed(const dg_graph *graph) {
    dg_uint128 kept = {0, 0};
    OVERFLOWS(dg_graph_count_stream, NULL, graph, NULL, DG_COUNT_TOTALS, never_called, NULL);
    OK(dg_graph_count_stream_wide, NULL, graph, NULL, DG_COUNT_TOTALS, keep_stars, &kept);
    CHECK(is_all_stars(kept));
}

static void into_a_file(const dg_graph *graph) {
    dg_options *options;
    OK(dg_options_new, &options);
    OK(dg_options_set_output, options, "totals.tsv", NULL);
    OVERFLOWS(dg_graph_count, NULL, graph, options, DG_COUNT_TOTALS, NULL, 0);
    CHECK(!exists("totals.tsv"));
    OK(dg_graph_count_wide, NULL, graph, options, DG_COUNT_TOTALS, NULL, 0);
    const file_bytes file = contents_of("totals.tsv");
    CHECK(memmem(file.bytes, file.length, ALL_STARS, strlen(ALL_STARS)));
    free(file.bytes);

    /* NumPy has no wider integer. */
    OK(dg_options_set_output, options, "totals.npy", NULL);
    FAILS(DG_ERROR_OVERFLOW, "2^64", dg_graph_count_wide, NULL, graph, options, DG_COUNT_TOTALS, NULL,
          0);
    CHECK(!exists("totals.npy"));
    dg_options_free(options);
}

static void as_substructures(const dg_graph *graph) {
    dg_collection *star;
    dg_patterns *stars;
    dg_options *any_copy;
    OK(dg_collection_from_edges, NULL, &nodes, &edges, 1, centre, leaves, edges, &star);
    OK(dg_patterns_new, NULL, "stars:5", &stars);
    OK(dg_options_new, &any_copy);
    OK(dg_options_set_induced, any_copy, 0);
    OVERFLOWS(dg_collection_substructures, NULL, star, stars, any_copy, DG_OF_NODES, counts, CELLS);
    OK(dg_collection_substructures_wide, NULL, star, stars, any_copy, DG_OF_NODES, wide, CELLS);
    take_all_stars(&wide[STAR_CENTRE]);
    OVERFLOWS(dg_graph_substructures, NULL, graph, stars, any_copy, DG_OF_NODES, counts, CELLS);
    OK(dg_graph_substructures_wide, NULL, graph, stars, any_copy, DG_OF_NODES, wide, CELLS);
    take_all_stars(&wide[STAR_CENTRE]);
    dg_options_free(any_copy);
    dg_patterns_free(stars);
    dg_collection_free(star);
}

static void in_a_batch(void) {
    OVERFLOWS(dg_batch_count, NULL, &nodes, &edges, 1, centre, leaves, edges, NULL, DG_COUNT_TOTALS,
              counts, CELLS);
    OK(dg_batch_count_wide, NULL, &nodes, &edges, 1, centre, leaves, edges, NULL, DG_COUNT_TOTALS,
       wide, CELLS);
    take_all_stars(&wide[STAR]);
}

int main(void) {
    dg_graph *graph;
    for (uint32_t leaf = 0; leaf < LEAVES; leaf++) leaves[leaf] = leaf + 1;
    OK(dg_graph_from_edges, NULL, nodes, centre, leaves, edges, &graph);
    in_one_call(graph);
    by_ranges(graph);
    by_questions(graph);
    streamed(graph);
    into_a_file(graph);
    as_substructures(graph);
    in_a_batch();
    dg_graph_free(graph);
    return 0;
}
