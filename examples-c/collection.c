/* A collection from arrays: count its cycles, compress it, decompress it, and count them again. */
#include <deepgraphlet.h>
#include <stdio.h>

/* A triangle and a house. The cycles of 3, 4 and 5 nodes have one column each. */
enum { GRAPHS = 2, NODES = 3 + 5, EDGES = 3 + 6, COLUMNS = 3 };
static const uint32_t node_counts[GRAPHS] = {3, 5}, edge_counts[GRAPHS] = {3, 6};
static const uint32_t sources[EDGES] = {0, 1, 2, 0, 1, 2, 3, 2, 3};
static const uint32_t targets[EDGES] = {1, 2, 0, 1, 2, 3, 0, 4, 4};

static dg_status print_cycles(const dg_collection *graphs, const dg_patterns *cycles,
                              dg_error **error) {
    uint64_t counts[NODES * COLUMNS];
    dg_status status = dg_collection_substructures(NULL, graphs, cycles, NULL, DG_OF_NODES, counts,
                                                   NODES * COLUMNS, error);
    for (int column = 0; status == DG_OK && column < COLUMNS; column++) {
        const char *name;
        unsigned long long sum = 0;
        for (int node = 0; node < NODES; node++) sum += counts[node * COLUMNS + column];
        status = dg_patterns_column(cycles, DG_OF_NODES, column, &name, NULL, error);
        /* Each of a cycle's nodes has counted it. */
        if (status == DG_OK) printf("%s: %llu\n", name, sum / (3 + column));
    }
    return status;
}

int main(void) {
    uint8_t bytes[256];
    uint64_t size;
    dg_collection *graphs = NULL, *restored = NULL;
    dg_patterns *cycles = NULL;
    dg_compressed *compressed = NULL;
    dg_error *error = NULL;

    int failed = dg_collection_from_edges(NULL, node_counts, edge_counts, GRAPHS, sources, targets,
                                          EDGES, &graphs, &error) ||
                 dg_patterns_new(NULL, "cycles:5", &cycles, &error) ||
                 print_cycles(graphs, cycles, &error) ||
                 dg_collection_compress(NULL, graphs, NULL, &compressed, &error) ||
                 dg_compressed_bytes(compressed, bytes, sizeof bytes, &size, &error);
    if (!failed) {
        printf("restored from %llu bytes:\n", (unsigned long long)size);
        failed = dg_collection_decompress(NULL, bytes, size, &restored, &error) ||
                 print_cycles(restored, cycles, &error);
    }
    if (failed) fprintf(stderr, "collection: %s\n", dg_error_message(error));

    dg_error_free(error);
    dg_collection_free(restored);
    dg_compressed_free(compressed);
    dg_patterns_free(cycles);
    dg_collection_free(graphs);
    return failed;
}
