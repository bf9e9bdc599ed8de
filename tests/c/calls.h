/* Every long call of the library behind one signature, for tests that do the same to each. */
#ifndef CALLS_H
#define CALLS_H

#include "check.h"
#include <fcntl.h>

typedef enum {
    FROM_EDGES,
    FROM_IDS,
    FROM_CSR,
    READ,
    GRAPHML,
    BZIP2,
    XZ,
    ZSTD,
    FROM_BYTES,
    MAP,
    WRITE,
    CONVERT,
    GENERATE,
    GENERATE_TEXT,
    EDGES,
    ORBITS,
    ORDER_SIX,
    EDGE_ORBITS,
    COUNTER,
    CHOSEN_PAIRS,
    QUERIES,
    COUNT_STREAM,
    COUNT_FILE,
    BATCH,
    BATCH_WIDE,
    TUPLES,
    EXACT,
    SAMPLE,
    AUDIT,
    STREAM,
    ESTIMATE_FILE,
    SIMILAR,
    SIMILAR_SAMPLE,
    GCD,
    GDDA,
    GCD_SAMPLE,
    HTML_REPORT,
    COLLECT,
    READ_TU,
    READ_GRAPH6,
    WRITE_TU,
    WRITE_GRAPH6,
    PATTERNS,
    OWN_PATTERNS,
    SUBSTRUCTURES,
    GRAPH_SUBSTRUCTURES,
    SUBSTRUCTURES_WIDE,
    SUBSTRUCTURES_FILE,
    COMPRESS,
    DECOMPRESS,
    /* Those from here on need ONNX Runtime. */
    MODEL,
    TUPLES_MODEL,
    STAGES,
    ORBIT_STREAM,
    PREDICT,
    LEARNED,
    CALLS
} call;

static inline const char *call_name(call which) {
    static const char *const names[CALLS] = {
        "from_edges", "from_ids", "from_csr", "read", "graphml", "bzip2", "xz", "zstd",
        "from_bytes", "map", "write", "convert", "generate", "generate_text", "edges", "orbits",
        "order_six", "edge_orbits", "counter", "chosen_pairs", "queries",
        "count_stream", "count_file", "batch", "batch_wide", "tuples",
        "exact", "sample", "audit", "stream", "estimate_file", "similar", "similar_sample", "gcd",
        "gdda", "gcd_sample", "html_report", "collect", "read_tu", "read_graph6", "write_tu",
        "write_graph6", "patterns", "own_patterns", "substructures", "graph_substructures",
        "substructures_wide", "substructures_file", "compress", "decompress", "model",
        "tuples_model", "stages", "orbit_stream", "predict", "learned"};
    return names[which];
}

static inline call call_named(const char *name) {
    call which = FROM_EDGES;
    while (strcmp(call_name(which), name) != 0) CHECK(++which < CALLS);
    return which;
}

static inline int is_of_collections(call which) {
    return (which >= COLLECT && which <= DECOMPRESS) || which >= PREDICT;
}

enum { BATCH_SIZE = 20, RING_EDGES = BATCH_SIZE + 2, TOP = 5 };

/* One call's inputs and its buffer, all made beforehand. */
typedef struct {
    call which;
    uint32_t nodes, *batch_nodes, *batch_edges;
    edge_list edges;
    int64_t *source_ids, *target_ids;
    uint64_t *offsets, cells;
    dg_graph *graph, *other;
    dg_options *options;
    dg_collection *collection;
    dg_patterns *patterns;
    dg_model *model;
    uint8_t *packed;
    uint64_t packed_size;
    void *result;
} task;

static inline void write_graphml(uint32_t nodes, edge_list edges) {
    FILE *file = fopen("graph.graphml", "w");
    CHECK(file != NULL);
    fputs("<graphml><graph edgedefault=\"undirected\">\n", file);
    for (uint32_t node = 0; node < nodes; node++) fprintf(file, "<node id=\"n%u\"/>\n", node);
    for (uint64_t edge = 0; edge < edges.count; edge++)
        fprintf(file, "<edge source=\"n%u\" target=\"n%u\"/>\n", edges.sources[edge],
                edges.targets[edge]);
    fputs("</graph></graphml>\n", file);
    CHECK(fclose(file) == 0);
}

static inline dg_status collect(const dg_context *context, const task *it, dg_collection **built,
                                dg_error **error) {
    const uint64_t graphs = it->nodes / BATCH_SIZE;
    return dg_collection_from_edges(context, it->batch_nodes, it->batch_edges, graphs,
                                    it->edges.sources, it->edges.targets, RING_EDGES * graphs, built,
                                    error);
}

/* Rings with two chords each, and the labels that `gsn.onnx` was trained with. */
static inline void prepare_collection(task *it) {
    const uint64_t graphs = it->nodes / BATCH_SIZE, edges = RING_EDGES * graphs;
    int64_t *labels = allocate(edges, sizeof *labels);
    uint64_t state = 1;
    for (uint64_t edge = 0; edge < edges; edge++) {
        const uint32_t place = edge % RING_EDGES, source = place % BATCH_SIZE;
        const uint32_t step = place < BATCH_SIZE ? 1 : 2 + random_below(&state, 4);
        it->batch_nodes[edge / RING_EDGES] = BATCH_SIZE;
        it->batch_edges[edge / RING_EDGES] = RING_EDGES;
        it->edges.sources[edge] = source;
        it->edges.targets[edge] = (source + step) % BATCH_SIZE;
        labels[edge] = random_below(&state, 2);
    }
    OK(collect, NULL, it, &it->collection);
    OK(dg_collection_set_labels, it->collection, DG_OF_NODES, labels, 1, BATCH_SIZE * graphs);
    OK(dg_collection_set_labels, it->collection, DG_OF_EDGES, labels, 1, edges);
    free(labels);

    const int counts_in_rings = it->which == SUBSTRUCTURES || it->which == SUBSTRUCTURES_FILE;
    OK(dg_patterns_new, NULL, counts_in_rings ? "cycles:6,paths:4" : "cliques:4", &it->patterns);
    if (it->which == READ_TU) OK(dg_collection_write, NULL, it->collection, "SET");
    if (it->which == READ_GRAPH6) OK(dg_collection_write, NULL, it->collection, "set.g6");
    if (it->which == PREDICT) OK(dg_model_load, NULL, "gsn.onnx", &it->model);
    if (it->which == LEARNED) {
        OK(dg_model_load, NULL, "partitioner.onnx", &it->model);
        OK(dg_options_set_model, it->options, it->model);
        OK(dg_options_set_partitioner, it->options, DG_PARTITIONER_LEARNED);
    }
    if (it->which == DECOMPRESS) {
        dg_compressed *compressed;
        OK(dg_collection_compress, NULL, it->collection, NULL, &compressed);
        dg_compressed_bytes(compressed, NULL, 0, &it->packed_size, NULL);
        it->packed = allocate(it->packed_size, 1);
        OK(dg_compressed_bytes, compressed, it->packed, it->packed_size, NULL);
        dg_compressed_free(compressed);
    }
}

/* Reads and writes files in the working folder, which has the stored models `tuples.onnx`, `gsn.onnx`
 * and `partitioner.onnx`, and where `packed.bz2`, `.xz` and `.zst` are edge lists of a fixed size. */
static inline task prepare(call which, uint32_t nodes) {
    task it = {
        .which = which, .nodes = nodes, .edges = grow_edges(nodes), .graph = grow_graph(nodes)};
    uint64_t count = it.edges.count;
    if (which == GCD || which == GDDA || which == GCD_SAMPLE) it.other = grow_graph(nodes / 2);
    it.options = options_for(which == EXACT  ? DG_METHOD_EXACT
                             : which < MODEL ? DG_METHOD_SAMPLE
                                             : DG_METHOD_MODEL);
    OK(dg_options_set_audit, it.options, which == AUDIT);
    OK(dg_options_set_orbits, it.options, which == ORBIT_STREAM);
    if (which == ORDER_SIX) OK(dg_options_set_order, it.options, 6);
    if (which == COUNT_FILE || which == ESTIMATE_FILE || which == SUBSTRUCTURES_FILE)
        OK(dg_options_set_output, it.options, "table.tsv", NULL);
    it.cells = which == EDGE_ORBITS ? 68 * count : DG_NODE_ORBITS * (uint64_t)nodes;
    it.result = allocate(it.cells, sizeof(uint64_t));
    it.source_ids = allocate(count, sizeof(int64_t));
    it.target_ids = allocate(count, sizeof(int64_t));
    it.offsets = allocate(nodes + 1, sizeof(uint64_t));
    it.batch_nodes = allocate(nodes / BATCH_SIZE, sizeof(uint32_t));
    it.batch_edges = allocate(nodes / BATCH_SIZE, sizeof(uint32_t));
    for (uint64_t edge = 0; edge < count; edge++) {
        it.source_ids[edge] = it.edges.sources[edge] * INT64_C(1000003);
        it.target_ids[edge] = it.edges.targets[edge] * INT64_C(1000003);
        it.offsets[it.edges.sources[edge] + 1] = edge + 1;
    }
    if (which == BATCH || which == BATCH_WIDE) {
        for (uint32_t graph = 0; graph < nodes / BATCH_SIZE; graph++) {
            it.batch_nodes[graph] = BATCH_SIZE;
            it.batch_edges[graph] = 2 * BATCH_SIZE;
        }
        for (uint64_t edge = 0; edge < count; edge++) {
            it.edges.sources[edge] %= BATCH_SIZE;
            it.edges.targets[edge] %= BATCH_SIZE;
        }
    }
    if (which == CHOSEN_PAIRS) {
        /* The newest nodes, with older ones that they are seldom joined to. */
        const uint64_t pairs = nodes / BATCH_SIZE;
        const dg_array newest = {it.edges.sources + count - pairs, pairs, 0, DG_TYPE_UINT32, 0};
        const dg_array oldest = {it.edges.sources, pairs, 0, DG_TYPE_UINT32, 0};
        OK(dg_options_set_pairs, it.options, newest, oldest);
    }
    if (is_of_collections(which)) prepare_collection(&it);
    if (which == GRAPHML) write_graphml(nodes, it.edges);
    if (which == MAP) OK(dg_graph_write, NULL, it.graph, "graph.dgg");
    if (which == READ || which == CONVERT || which == FROM_BYTES) {
        FILE *file = fopen("graph.txt", "w");
        CHECK(file != NULL);
        for (uint64_t edge = 0; edge < count; edge++)
            fprintf(file, "%s%u %u\n", edge < count / 2 ? "" : "n", it.edges.sources[edge],
                    it.edges.targets[edge]);
        CHECK(fclose(file) == 0);
    }
    if (which == FROM_BYTES) {
        const file_bytes file = contents_of("graph.txt");
        it.packed = file.bytes;
        it.packed_size = file.length;
    }
    if (which == TUPLES_MODEL) {
        dg_model *model;
        OK(dg_model_load, NULL, "tuples.onnx", &model);
        OK(dg_options_set_model, it.options, model);
        dg_model_free(model);
    }
    return it;
}

/* Allocates nothing, since the address space may be nearly used up. */
static inline uint64_t hash_of_file(const char *path) {
    unsigned char bytes[4096];
    uint64_t hash = 0;
    int file = open(path, O_RDONLY);
    CHECK(file >= 0);
    for (ssize_t count; (count = read(file, bytes, sizeof bytes)) > 0;)
        for (ssize_t byte = 0; byte < count; byte++) hash = hash * 1099511628211u + bytes[byte];
    CHECK(close(file) == 0);
    return hash;
}

/* Threads that share a task share its file too, and each must find a whole one there. */
static inline dg_status write_file(const dg_context *context, const task *it, dg_error **error) {
    const char *path = it->which == GENERATE_TEXT ? "written.txt" : "written.dgg";
    uint32_t scale = 1;
    while (UINT32_C(1) << scale < it->nodes) scale++;
    dg_status status =
        it->which == WRITE ? dg_graph_write(context, it->graph, path, error)
        : it->which == CONVERT
            ? dg_file_convert(context, "graph.txt", NULL, path, error)
            : dg_file_generate_rmat(context, scale, it->edges.count, NULL, path, error);
    if (status == DG_OK) *(uint64_t *)it->result = hash_of_file(path);
    return status;
}

/* For a call that has written "table.tsv", unless it failed. */
static inline dg_status hash_table(const task *it, dg_status status) {
    if (status == DG_OK) *(uint64_t *)it->result = hash_of_file("table.tsv");
    return status;
}

static inline int32_t copy_orbits(void *table, uint64_t first, uint64_t count,
                                  const uint64_t *rows) {
    memcpy((uint64_t *)table + first * DG_NODE_ORBITS, rows, count * DG_NODE_ORBITS * sizeof *rows);
    return 0;
}

static inline dg_status run_counter(const dg_context *context, const task *it, dg_error **error) {
    dg_counter *counter = NULL;
    dg_status status = dg_counter_new(context, it->graph, NULL, DG_COUNT_ORBITS, &counter, error);
    CHECK((status == DG_OK) == (counter != NULL));
    if (status == DG_OK)
        status = dg_counter_rows(context, counter, 0, it->nodes, it->result, it->cells, error);
    dg_counter_free(counter);
    return status;
}

static inline dg_status run_queries(const dg_context *context, const task *it, dg_error **error) {
    const uint32_t last = it->nodes - 1;
    const dg_array node = {&last, 1, 0, DG_TYPE_UINT32, 0};
    dg_queries *queries = NULL;
    dg_status status = dg_queries_new(context, it->graph, NULL, &queries, NULL, error);
    CHECK((status == DG_OK) == (queries != NULL));
    if (status == DG_OK)
        status = dg_queries_count_nodes(context, queries, DG_COUNT_ORBITS, node, it->result,
                                        it->cells, error);
    if (status == DG_OK)
        status = dg_queries_estimate_counts(context, queries, node,
                                            (double *)it->result + DG_NODE_ORBITS, NULL,
                                            DG_GRAPHLETS, error);
    dg_queries_free(queries);
    return status;
}

static inline dg_status make_page(const dg_context *context, const task *it, dg_error **error) {
    dg_text *page = NULL;
    uint64_t hash = 0;
    dg_options *options = NULL;
    dg_status status = dg_options_new(&options, error);
    /* More random graphs would only repeat the same steps. */
    if (status == DG_OK)
        status = dg_options_set_random_graphs(options, 2, error);
    if (status == DG_OK)
        status = dg_graph_html_report(context, it->graph, "graph", options, &page, NULL, error);
    dg_options_free(options);
    CHECK((status == DG_OK) == (page != NULL));
    for (const char *byte = dg_text_string(page); *byte; byte++)
        hash = hash * 1099511628211u + (unsigned char)*byte;
    *(uint64_t *)it->result = hash;
    dg_text_free(page);
    return status;
}

static inline int32_t copy_rows(void *table, uint64_t first, uint64_t count, const float *rows) {
    memcpy((float *)table + first * DG_GRAPHLETS, rows, count * DG_GRAPHLETS * sizeof *rows);
    return 0;
}

static inline int32_t copy_estimated_orbits(void *table, uint64_t first, uint64_t count,
                                            const double *rows) {
    memcpy((double *)table + first * DG_NODE_ORBITS, rows, count * DG_NODE_ORBITS * sizeof *rows);
    return 0;
}

/* The states follow the table in the task's buffer. */
static inline dg_status run_stages(const dg_context *context, const task *it, dg_report **report,
                                   dg_error **error) {
    const uint64_t cells = DG_GRAPHLETS * (uint64_t)it->nodes;
    uint8_t *states = (uint8_t *)((uint64_t *)it->result + cells);
    uint64_t bounds[2] = {0, 0};
    dg_estimator *estimator = NULL;
    dg_status status = dg_estimator_new(context, it->graph, it->options, &estimator, error);
    CHECK((status == DG_OK) == (estimator != NULL));
    if (status == DG_OK) status = dg_estimator_split(estimator, 1, bounds, 2, error);
    if (status == DG_OK)
        status = dg_estimator_survey(context, estimator, 0, bounds[1], states,
                                     (it->cells - cells) * sizeof(uint64_t), error);
    if (status == DG_OK)
        status = dg_estimator_frequencies(context, estimator, states, bounds[1], 0, it->nodes,
                                          it->result, NULL, cells, error);
    if (status == DG_OK)
        status = dg_estimator_report(context, estimator, states, bounds[1], report, error);
    dg_estimator_free(estimator);
    return status;
}

/* The matches follow the similarities in the task's buffer. */
static inline dg_status find_similar(const dg_context *context, const task *it, dg_error **error) {
    const uint32_t asked[] = {0, it->nodes / 2, it->nodes - 1};
    const uint64_t cells = LENGTH(asked) * TOP;
    const int samples = it->which == SIMILAR_SAMPLE;
    double *similarities = it->result;
    return dg_graph_similar(context, it->graph, asked, LENGTH(asked), samples ? it->graph : NULL,
                            samples ? it->options : NULL, TOP, (uint32_t *)(similarities + cells),
                            similarities, cells, NULL, error);
}

/* A folder cannot be replaced in one step, so each thread's buffer names a folder of its own. */
static inline dg_status write_collection(const dg_context *context, const task *it,
                                         dg_error **error) {
    char path[64] = "written.g6", file[160] = "written.g6";
    if (it->which == WRITE_TU) {
        sprintf(path, "SET%p", it->result);
        sprintf(file, "%s/%s_A.txt", path, path);
    }
    dg_status status = dg_collection_write(context, it->collection, path, error);
    if (status == DG_OK) *(uint64_t *)it->result = hash_of_file(file);
    return status;
}

static inline dg_status perform_on_collection(const dg_context *context, const task *it,
                                              dg_error **error) {
    dg_collection *built = NULL;
    dg_patterns *patterns = NULL;
    dg_compressed *compressed = NULL;
    dg_status status;
    switch (it->which) {
    case COLLECT:
        status = collect(context, it, &built, error);
        break;
    case READ_TU:
    case READ_GRAPH6:
        status = dg_collection_read(context, it->which == READ_TU ? "SET" : "set.g6", NULL, &built,
                                    error);
        break;
    case WRITE_TU:
    case WRITE_GRAPH6:
        return write_collection(context, it, error);
    case PATTERNS:
        status = dg_patterns_new(context, "graphlets:5,trees:7", &patterns, error);
        break;
    case OWN_PATTERNS:
        status = dg_patterns_from_collection(context, it->collection, &patterns, error);
        break;
    case SUBSTRUCTURES:
        return dg_collection_substructures(context, it->collection, it->patterns, NULL, DG_OF_NODES,
                                           it->result, it->cells, error);
    case GRAPH_SUBSTRUCTURES:
        return dg_graph_substructures(context, it->graph, it->patterns, NULL, DG_OF_EDGES,
                                      it->result, it->cells, error);
    case SUBSTRUCTURES_WIDE:
        return dg_graph_substructures_wide(context, it->graph, it->patterns, NULL, DG_OF_EDGES,
                                           it->result, it->cells / 2, error);
    case SUBSTRUCTURES_FILE:
        status = dg_collection_substructures_wide(context, it->collection, it->patterns,
                                                  it->options, DG_OF_NODES, NULL, 0, error);
        return hash_table(it, status);
    case PREDICT:
        return dg_collection_predict(context, it->collection, it->model, NULL, it->result,
                                     it->cells, error);
    case DECOMPRESS:
        status = dg_collection_decompress(context, it->packed, it->packed_size, &built, error);
        break;
    default:
        status = dg_collection_compress(context, it->collection, it->options, &compressed, error);
    }
    CHECK((status == DG_OK) == (built != NULL || patterns != NULL || compressed != NULL));
    if (built)
        OK(dg_collection_edges, built, it->result, (uint32_t *)it->result + it->cells, it->cells);
    if (patterns) OK(dg_patterns_columns, patterns, DG_OF_EDGES, it->result);
    if (compressed) OK(dg_compressed_bytes, compressed, it->result, it->cells, NULL);
    dg_collection_free(built);
    dg_patterns_free(patterns);
    dg_compressed_free(compressed);
    return status;
}

static inline dg_status perform(const dg_context *context, const task *it, dg_error **error) {
    if (is_of_collections(it->which)) return perform_on_collection(context, it, error);
    const edge_list edges = it->edges;
    const uint32_t graphs = it->nodes / BATCH_SIZE;
    const dg_graph *const pair[] = {it->graph, it->other};
    dg_graph *built = NULL;
    dg_report *report = NULL;
    dg_status status;
    switch (it->which) {
    case FROM_EDGES:
        status = dg_graph_from_edges(context, it->nodes, edges.sources, edges.targets, edges.count,
                                     &built, error);
        break;
    case FROM_IDS:
        status =
            dg_graph_from_ids(context, it->source_ids, it->target_ids, edges.count, &built, error);
        break;
    case FROM_CSR:
        status = dg_graph_from_csr(context, it->nodes, it->offsets, edges.targets, edges.count,
                                   &built, error);
        break;
    case READ:
        status = dg_graph_read(context, "graph.txt", NULL, &built, error);
        break;
    case GRAPHML:
        status = dg_graph_read(context, "graph.graphml", NULL, &built, error);
        break;
    case BZIP2:
        status = dg_graph_read(context, "packed.bz2", NULL, &built, error);
        break;
    case XZ:
        status = dg_graph_read(context, "packed.xz", NULL, &built, error);
        break;
    case ZSTD:
        status = dg_graph_read(context, "packed.zst", NULL, &built, error);
        break;
    case FROM_BYTES:
        status = dg_graph_from_bytes(context, it->packed, it->packed_size, NULL, NULL, &built, error);
        break;
    case MAP:
        status = dg_graph_read(context, "graph.dgg", NULL, &built, error);
        break;
    case WRITE:
    case CONVERT:
    case GENERATE:
    case GENERATE_TEXT:
        return write_file(context, it, error);
    case EDGES:
        return dg_graph_edges(context, it->graph, it->result, (uint32_t *)it->result + edges.count,
                              edges.count, error);
    case ORBITS:
        return dg_graph_count(context, it->graph, NULL, DG_COUNT_ORBITS, it->result, it->cells,
                              error);
    case ORDER_SIX:
        return dg_graph_count(context, it->graph, it->options, DG_COUNT_TOTALS, it->result, it->cells,
                              error);
    case EDGE_ORBITS:
        return dg_graph_count(context, it->graph, NULL, DG_COUNT_EDGE_ORBITS, it->result, it->cells,
                              error);
    case COUNTER:
        return run_counter(context, it, error);
    case CHOSEN_PAIRS:
        return dg_graph_count(context, it->graph, it->options, DG_COUNT_EDGE_ORBITS, it->result,
                              it->cells, error);
    case QUERIES:
        return run_queries(context, it, error);
    case COUNT_STREAM:
        return dg_graph_count_stream(context, it->graph, NULL, DG_COUNT_ORBITS, copy_orbits,
                                     it->result, error);
    case COUNT_FILE:
        status = dg_graph_count_wide(context, it->graph, it->options, DG_COUNT_ORBITS, NULL, 0, error);
        return hash_table(it, status);
    case BATCH:
        return dg_batch_count(context, it->batch_nodes, it->batch_edges, graphs, edges.sources,
                              edges.targets, 2 * BATCH_SIZE * graphs, NULL, DG_COUNT_ORBITS,
                              it->result, it->cells, error);
    case BATCH_WIDE:
        return dg_batch_count_wide(context, it->batch_nodes, it->batch_edges, graphs, edges.sources,
                                   edges.targets, 2 * BATCH_SIZE * graphs, NULL, DG_COUNT_GRAPHLETS,
                                   it->result, it->cells / 2, error);
    case TUPLES:
        return dg_graph_tuples(context, it->graph, it->options, it->result, it->cells, error);
    case STREAM:
        status = dg_graph_estimate_stream(context, it->graph, it->options, copy_rows, it->result,
                                          &report, error);
        break;
    case ESTIMATE_FILE:
        status = dg_graph_estimate(context, it->graph, it->options, NULL, NULL, 0, NULL, error);
        return hash_table(it, status);
    case HTML_REPORT:
        return make_page(context, it, error);
    case SIMILAR:
    case SIMILAR_SAMPLE:
        return find_similar(context, it, error);
    case GCD:
        return dg_graphs_compare(context, pair, 2, DG_DISTANCE_GCD11, it->result, 4, error);
    case GDDA:
        return dg_graphs_compare(context, pair, 2, DG_DISTANCE_GDDA, it->result, 4, error);
    case GCD_SAMPLE:
        status = dg_graphs_compare_estimates(context, pair, 2, DG_DISTANCE_GCD11, it->options,
                                             it->result, 4, &report, error);
        break;
    case ORBIT_STREAM:
        status = dg_graph_estimate_counts_stream(context, it->graph, it->options,
                                                 copy_estimated_orbits, it->result, &report, error);
        break;
    case STAGES:
        status = run_stages(context, it, &report, error);
        break;
    default:
        status = dg_graph_estimate(context, it->graph, it->options, it->result, NULL, it->cells,
                                   &report, error);
    }
    CHECK((status == DG_OK) == (built != NULL || report != NULL));
    if (built) OK(dg_graph_property, built, DG_PROPERTY_EDGES, it->result);
    dg_graph_free(built);
    dg_report_free(report);
    return status;
}

/* Performs the call, which must succeed, and gives a hash of its result. */
static inline uint64_t answer(const dg_context *context, const task *it) {
    uint64_t hash = 0;
    memset(it->result, 0, it->cells * sizeof(uint64_t));
    OK(perform, context, it);
    for (uint64_t cell = 0; cell < it->cells; cell++)
        hash = hash * 1099511628211u + ((const uint64_t *)it->result)[cell];
    CHECK(hash != 0);
    return hash;
}

static inline void finish(task it) {
    free_edges(it.edges);
    free(it.source_ids);
    free(it.target_ids);
    free(it.offsets);
    free(it.batch_nodes);
    free(it.batch_edges);
    free(it.result);
    dg_options_free(it.options);
    dg_graph_free(it.graph);
    dg_graph_free(it.other);
    dg_collection_free(it.collection);
    dg_patterns_free(it.patterns);
    dg_model_free(it.model);
    free(it.packed);
}

#endif
