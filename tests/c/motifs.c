/* Twenty separate triangles are no chance. */
#include <math.h>

#include "check.h"

enum { NODES = 60, RANDOM_GRAPHS = 19, TRIANGLE = 1, CLAW = 3 };

int main(void) {
    uint32_t sources[NODES];
    uint32_t targets[NODES];
    double values[DG_MOTIF_VALUES];
    const char *pattern;
    const char *name;
    uint64_t rows;
    uint32_t random_graphs;
    dg_options *options;
    dg_graph *graph;
    dg_motifs *motifs;
    for (uint32_t node = 0; node < NODES; node++) {
        sources[node] = node;
        targets[node] = node / 3 * 3 + (node + 1) % 3;
    }
    OK(dg_graph_from_edges, NULL, NODES, sources, targets, NODES, &graph);
    OK(dg_options_new, &options);
    FAILS(DG_ERROR_ARGUMENT, "dg_options_set_random_graphs", dg_options_set_random_graphs, options, 1);
    OK(dg_options_set_random_graphs, options, RANDOM_GRAPHS);
    OK(dg_graph_motifs, NULL, graph, options, &motifs);
    dg_options_free(options);
    dg_graph_free(graph);

    OK(dg_motifs_size, motifs, &rows, &random_graphs);
    CHECK(rows == 8 && random_graphs == RANDOM_GRAPHS);
    CHECK(strstr(dg_motifs_summary(motifs), "19 random graphs"));
    OK(dg_motifs_row, motifs, TRIANGLE, &pattern, &name, values, LENGTH(values));
    CHECK(same_text(pattern, "G2") && same_text(name, "triangle"));
    CHECK(values[DG_MOTIF_COUNT] == 20 && values[DG_MOTIF_RANDOM_MEAN] < 1 && values[DG_MOTIF_P] == 0.1);
    OK(dg_motifs_row, motifs, CLAW, NULL, NULL, values, LENGTH(values));
    CHECK(values[DG_MOTIF_RANDOM_SD] == 0 && isnan(values[DG_MOTIF_Z]) && isnan(values[DG_MOTIF_PROFILE]));
    FAILS(DG_ERROR_ARGUMENT, "out of range", dg_motifs_row, motifs, rows, NULL, NULL, values, LENGTH(values));
    dg_motifs_free(motifs);
    return 0;
}
