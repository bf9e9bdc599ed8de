/* The centre of a star with 200,000 leaves is in more than 2^64 stars of five nodes. */
#include "check.h"

enum { LEAVES = 200000, CELLS = (LEAVES + 1) * DG_GRAPHLETS, STAR = 10 };

/* 200000 choose 4. */
static int is_all_stars(dg_uint128 count) {
    return count.high == 3 && count.low == UINT64_C(11324434463871295152);
}

int main(void) {
    const uint32_t nodes = LEAVES + 1, edges = LEAVES;
    uint32_t *centre = allocate(LEAVES, sizeof *centre), *leaves = allocate(LEAVES, sizeof *leaves);
    dg_uint128 *wide = allocate(CELLS, sizeof *wide);
    uint64_t *counts = allocate(CELLS, sizeof *counts);
    dg_graph *graph;
    for (uint32_t leaf = 0; leaf < LEAVES; leaf++) leaves[leaf] = leaf + 1;
    OK(dg_graph_from_edges, NULL, nodes, centre, leaves, edges, &graph);

    FAILS(DG_ERROR_OVERFLOW, "dg_graph_count_wide", dg_graph_count, NULL, graph, NULL,
          DG_COUNT_GRAPHLETS, counts, CELLS);
    FAILS(DG_ERROR_OVERFLOW, "dg_graph_count_wide", dg_graph_count, NULL, graph, NULL,
          DG_COUNT_TOTALS, counts, CELLS);
    FAILS(DG_ERROR_OVERFLOW, "2^64", dg_batch_count, NULL, &nodes, &edges, 1, centre, leaves, edges,
          NULL, DG_COUNT_TOTALS, counts, CELLS);
    OK(dg_graph_count_wide, NULL, graph, NULL, DG_COUNT_GRAPHLETS, wide, CELLS);
    CHECK(is_all_stars(wide[STAR]));
    CHECK(wide[DG_GRAPHLETS + STAR].high == 0);
    CHECK(wide[DG_GRAPHLETS + STAR].low == UINT64_C(199999) * 199998 * 199997 / 6);
    OK(dg_graph_count_wide, NULL, graph, NULL, DG_COUNT_TOTALS, wide + 1, DG_GRAPHLETS);
    CHECK(is_all_stars(wide[1 + STAR]));

    dg_collection *star;
    dg_patterns *stars;
    dg_options *any_copy;
    OK(dg_collection_from_edges, NULL, &nodes, &edges, 1, centre, leaves, edges, &star);
    OK(dg_patterns_new, NULL, "stars:5", &stars);
    OK(dg_options_new, &any_copy);
    OK(dg_options_set_induced, any_copy, 0);
    FAILS(DG_ERROR_OVERFLOW, "dg_collection_substructures_wide", dg_collection_substructures, NULL, star,
          stars, any_copy, DG_OF_NODES, counts, CELLS);
    OK(dg_collection_substructures_wide, NULL, star, stars, any_copy, DG_OF_NODES, wide, CELLS);
    CHECK(is_all_stars(wide[4]));

    dg_options_free(any_copy);
    dg_patterns_free(stars);
    dg_collection_free(star);
    dg_graph_free(graph);
    free(centre);
    free(leaves);
    free(wide);
    free(counts);
    return 0;
}
