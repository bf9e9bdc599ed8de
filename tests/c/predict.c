/* predict MODEL: prints the model's classes, and its predictions for the collection on standard
 * input. That is six arrays, each after its length: the graphs' nodes and edges, the sources, the
 * targets, and the labels of nodes and of edges. */
#include "check.h"
#include <inttypes.h>

enum { NODE_COUNTS, EDGE_COUNTS, SOURCES, TARGETS, ARRAYS };

static uint32_t *read_array(uint64_t *length) {
    CHECK(scanf("%" SCNu64, length) == 1);
    uint32_t *array = allocate(*length, sizeof *array);
    for (uint64_t at = 0; at < *length; at++) CHECK(scanf("%" SCNu32, array + at) == 1);
    return array;
}

static void read_labels(dg_collection *collection, uint32_t of) {
    uint64_t count;
    CHECK(scanf("%" SCNu64, &count) == 1);
    int64_t *labels = allocate(count, sizeof *labels);
    for (uint64_t at = 0; at < count; at++) CHECK(scanf("%" SCNd64, labels + at) == 1);
    OK(dg_collection_set_labels, collection, of, labels, 1, count);
    free(labels);
}

int main(int argc, char **argv) {
    uint32_t *arrays[ARRAYS];
    uint64_t lengths[ARRAYS], columns, class_count;
    dg_collection *collection;
    dg_model *model;
    CHECK(argc == 2);
    for (int array = 0; array < ARRAYS; array++) arrays[array] = read_array(lengths + array);
    const uint64_t graphs = lengths[NODE_COUNTS];
    OK(dg_collection_from_edges, NULL, arrays[NODE_COUNTS], arrays[EDGE_COUNTS], graphs,
       arrays[SOURCES], arrays[TARGETS], lengths[SOURCES], &collection);
    for (int array = 0; array < ARRAYS; array++) free(arrays[array]);
    read_labels(collection, DG_OF_NODES);
    read_labels(collection, DG_OF_EDGES);

    OK(dg_model_load, NULL, argv[1], &model);
    OK(dg_model_outputs, model, &columns, &class_count);
    int64_t *classes = allocate(columns, sizeof *classes);
    float *predictions = allocate(graphs * columns, sizeof *predictions);
    OK(dg_model_classes, model, classes, class_count);
    OK(dg_collection_predict, NULL, collection, model, NULL, predictions, graphs * columns);

    printf("graph");
    for (uint64_t at = 0; at < class_count; at++) printf("\t%" PRId64, classes[at]);
    for (uint64_t cell = 0; cell < graphs * columns; cell++) {
        if (cell % columns == 0) printf("\n%" PRIu64, cell / columns);
        printf("\t%.9g", predictions[cell]);
    }
    printf("\n");
    free(classes);
    free(predictions);
    dg_model_free(model);
    dg_collection_free(collection);
    return 0;
}
