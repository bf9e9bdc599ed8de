/* The library's functions that take a dg_array, for Go's slices.
 *
 * cgo checks the whole object behind a `void *`, and panics if that holds any pointer. So it would
 * refuse a slice of an array in a struct that also has a string. It does not check a `char *`. */

#include <deepgraphlet.h>

typedef struct go_array {
    const char *values;
    uint64_t count;
    uint64_t stride;
    uint32_t value_type;
    uint32_t base;
} go_array;

static inline dg_array in_c(go_array array) {
    return (dg_array){array.values, array.count, array.stride, array.value_type, array.base};
}

static inline dg_status graph_from_edge_arrays(const dg_context *context, uint64_t nodes, go_array sources,
                                               go_array targets, dg_graph **graph, dg_error **error) {
    return dg_graph_from_edge_arrays(context, nodes, in_c(sources), in_c(targets), graph, error);
}

static inline dg_status graph_from_csr_arrays(const dg_context *context, go_array offsets, go_array neighbours,
                                              dg_graph **graph, dg_error **error) {
    return dg_graph_from_csr_arrays(context, in_c(offsets), in_c(neighbours), graph, error);
}

static inline dg_status options_set_count_nodes(dg_options *options, go_array nodes, dg_error **error) {
    return dg_options_set_count_nodes(options, in_c(nodes), error);
}

static inline dg_status options_set_pairs(dg_options *options, go_array sources, go_array targets, dg_error **error) {
    return dg_options_set_pairs(options, in_c(sources), in_c(targets), error);
}

static inline dg_status queries_count_nodes(const dg_context *context, const dg_queries *queries, uint32_t of,
                                            go_array nodes, uint64_t *counts, uint64_t length, dg_error **error) {
    return dg_queries_count_nodes(context, queries, of, in_c(nodes), counts, length, error);
}

static inline dg_status queries_count_nodes_wide(const dg_context *context, const dg_queries *queries, uint32_t of,
                                                 go_array nodes, dg_uint128 *counts, uint64_t length,
                                                 dg_error **error) {
    return dg_queries_count_nodes_wide(context, queries, of, in_c(nodes), counts, length, error);
}

static inline dg_status queries_count_pairs(const dg_context *context, const dg_queries *queries, go_array sources,
                                            go_array targets, uint64_t *counts, uint64_t length, dg_error **error) {
    return dg_queries_count_pairs(context, queries, in_c(sources), in_c(targets), counts, length, error);
}

static inline dg_status queries_count_pairs_wide(const dg_context *context, const dg_queries *queries,
                                                 go_array sources, go_array targets, dg_uint128 *counts,
                                                 uint64_t length, dg_error **error) {
    return dg_queries_count_pairs_wide(context, queries, in_c(sources), in_c(targets), counts, length, error);
}

static inline dg_status queries_estimate(const dg_context *context, const dg_queries *queries, go_array nodes,
                                         float *frequencies, float *errors, uint64_t length, dg_error **error) {
    return dg_queries_estimate(context, queries, in_c(nodes), frequencies, errors, length, error);
}

static inline dg_status queries_estimate_counts(const dg_context *context, const dg_queries *queries, go_array nodes,
                                                double *counts, double *errors, uint64_t length, dg_error **error) {
    return dg_queries_estimate_counts(context, queries, in_c(nodes), counts, errors, length, error);
}
