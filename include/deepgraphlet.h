/*
 * deepgraphlet: the 3-, 4- and 5-node graphlets around every node of a graph.
 *
 * Link with `pkg-config --cflags --libs deepgraphlet`. The smallest use is
 *
 *     dg_graph_from_edges(NULL, nodes, sources, targets, edges, &graph, NULL);
 *     dg_graph_estimate(NULL, graph, NULL, frequencies, NULL, nodes * DG_GRAPHLETS, NULL, NULL);
 *     dg_graph_free(graph);
 *
 * Errors. A call that can fail returns a status. Its last argument may be NULL; otherwise it
 * receives NULL on success, and on failure an error that the caller frees. After a failure, handles
 * and single values are unwritten, and a buffer's contents mean nothing. No call aborts, prints,
 * or touches signals, affinity or the environment.
 *
 * Notes and warnings. A call that succeeds may still say what it assumed, dropped or ignored, or that
 * a file may have been misread: see dg_context_set_notices() and dg_graph_warnings().
 *
 * NULL. A NULL context or options means the defaults. An array may be NULL when its length is 0,
 * and every `_free` accepts NULL. Any other NULL is DG_ERROR_ARGUMENT, unless its function allows it.
 *
 * Ownership. Each handle is freed once, by its own `_free`, in any order, and not while a call is
 * using it. Arrays and strings are read during the call and never kept. A string that the library
 * gives belongs to the handle that it came from. Node names are UTF-8.
 *
 * Buffers. Results are in the caller's memory, and row-major by default. A length counts elements,
 * and may be larger than needed. Row i belongs to node i. A buffer may be uninitialised. If the part
 * that a call writes overlaps another of its buffers or arrays, the call is DG_ERROR_ARGUMENT.
 *
 * Threads. Whatever a function takes as `const` may be shared by any number of calls at once. A call
 * starts its own threads if it has work for them, and joins them before it returns, so the library
 * may be used after fork(). A seed gives the same bytes at any thread count.
 */

#ifndef DEEPGRAPHLET_H
#define DEEPGRAPHLET_H

/* Generated from src/ffi by `make header`. */

#include <stdint.h>

#define DG_VERSION_MAJOR 0
#define DG_VERSION_MINOR 1
#define DG_VERSION_PATCH 0

#define DG_TYPE_UINT32 0

#define DG_TYPE_INT32 1

#define DG_TYPE_UINT64 2

#define DG_TYPE_INT64 3

/**
 * `const char *`, in UTF-8: the names of nodes. Only calls that say so take it.
 */
#define DG_TYPE_STRING 4

/**
 * How a file was read: its format, its header, its columns.
 */
#define DG_NOTICE_ASSUMED 0

/**
 * What the result has no place for, such as weights, directions or labels.
 */
#define DG_NOTICE_DROPPED 1

/**
 * Loops and repeated edges, which a simple graph does not have.
 */
#define DG_NOTICE_SIMPLIFIED 2

/**
 * An option that was changed from its default, but that the call does not use.
 */
#define DG_NOTICE_UNUSED_OPTION 3

/**
 * No ONNX Runtime was found, so the sampler ran without the model.
 */
#define DG_NOTICE_NO_MODEL 4

/**
 * A long run keeps no checkpoint, as the disk has no room for one, or its path is untrusted.
 */
#define DG_NOTICE_NO_CHECKPOINT 5

/**
 * The run went on from the checkpoint of an earlier one.
 */
#define DG_NOTICE_RESUMED 6

/**
 * Values that a model never saw in training.
 */
#define DG_NOTICE_UNSEEN 7

/**
 * A warning: the file may have been read as another graph than was meant.
 */
#define DG_NOTICE_DOUBTFUL 8

/**
 * A warning: a table is not in the format that its file extension names.
 */
#define DG_NOTICE_WRONG_EXTENSION 9

/**
 * How long a count is expected to take. It comes before the work.
 */
#define DG_NOTICE_FORECAST 10

/**
 * Exact where that is cheap, else the model; the sampler if no ONNX Runtime is found.
 */
#define DG_METHOD_AUTO 0

/**
 * The sampler, refined by a network.
 */
#define DG_METHOD_MODEL 1

/**
 * The unbiased sampler alone. It needs no ONNX Runtime, and gives standard errors.
 */
#define DG_METHOD_SAMPLE 2

#define DG_METHOD_EXACT 3

#define DG_DEVICE_CPU 0

#define DG_DEVICE_CUDA 1

#define DG_PROPERTY_NODES 0

/**
 * Distinct edges, without loops.
 */
#define DG_PROPERTY_EDGES 1

#define DG_PROPERTY_MAX_DEGREE 2

#define DG_PROPERTY_DROPPED_LOOPS 3

#define DG_PROPERTY_DROPPED_REPEATS 4

/**
 * 1 if dg_graph_ids() can give the nodes' names, else 0.
 */
#define DG_PROPERTY_HAS_IDS 5

/**
 * Nodes without an edge.
 */
#define DG_PROPERTY_ISOLATED_NODES 6

/**
 * 1 if it keeps its directions, else 0.
 */
#define DG_PROPERTY_IS_DIRECTED 7

/**
 * Its distinct arcs, if it does, else 0. A mutual pair is two arcs, and one edge.
 */
#define DG_PROPERTY_ARCS 8

/**
 * Places among the values of dg_motifs_row(). First, the graphlet's induced copies in the graph.
 */
#define DG_MOTIF_COUNT 0

/**
 * Their mean in the random graphs.
 */
#define DG_MOTIF_RANDOM_MEAN 1

/**
 * Their standard deviation there.
 */
#define DG_MOTIF_RANDOM_SD 2

/**
 * The z-score, or NaN if that deviation is 0.
 */
#define DG_MOTIF_Z 3

/**
 * The two-sided empirical p-value, which is never 0.
 */
#define DG_MOTIF_P 4

/**
 * z, scaled so that the squares of each order sum to 1; NaN where z is.
 */
#define DG_MOTIF_PROFILE 5

/**
 * The standard error of a sampled count, or 0.
 */
#define DG_MOTIF_COUNT_ERROR 6

/**
 * How many values a row has.
 */
#define DG_MOTIF_VALUES 7

/**
 * The columns G1 to G29: two of order 3, six of order 4, and 21 of order 5.
 */
#define DG_GRAPHLETS 29

/**
 * The columns O0 to O72.
 */
#define DG_NODE_ORBITS 73

/**
 * A row for each node; 2, 8, 29 or 141 columns from G1 on, for order 3 to 6.
 */
#define DG_COUNT_GRAPHLETS 0

/**
 * A row for each node; 4, 15, 73 or 480 columns, numbered as in ORCA, and at order 6 as in SCOPE.
 */
#define DG_COUNT_ORBITS 1

/**
 * A row for each edge, as dg_graph_edges() lists them; 2, 12 or 68 columns, numbered as in ORCA.
 */
#define DG_COUNT_EDGE_ORBITS 2

/**
 * One row, of each graphlet's copies in the whole graph. Its second column is the triangles.
 */
#define DG_COUNT_TOTALS 3

/**
 * One row, of the triad census's 16 classes. It needs dg_options_set_directed().
 */
#define DG_COUNT_TRIADS 4

/**
 * Graphlet degree vector similarity (Milenkovic and Przulj 2008), from the 73 exact orbits.
 */
#define DG_SIMILARITY_ORBITS 0

/**
 * 1 - the mean, over the three orders, of the Hellinger distance between frequencies.
 */
#define DG_SIMILARITY_FREQUENCIES 1

/**
 * As DG_SIMILARITY_ORBITS, from estimated orbits.
 */
#define DG_SIMILARITY_ESTIMATED_ORBITS 2

/**
 * As DG_SIMILARITY_ORBITS, from the 730 directed orbits: with dg_options_set_directed().
 */
#define DG_SIMILARITY_DIRECTED_ORBITS 3

/**
 * Graphlet correlation distance (Yaveroglu et al. 2014) over 11 orbits. It counts to order 4 only.
 */
#define DG_DISTANCE_GCD11 0

/**
 * The same over all 73.
 */
#define DG_DISTANCE_GCD73 1

/**
 * 1 - the graphlet degree distribution agreement (Przulj 2007), by the arithmetic mean.
 */
#define DG_DISTANCE_GDDA 2

/**
 * Relative graphlet frequency distance (Przulj et al. 2004), in natural logarithms.
 */
#define DG_DISTANCE_RGFD 3

/**
 * Directed graphlet correlation distance (Sarajlic et al. 2016) over their 13 orbits up to order 3. The graphs
 * must keep their directions.
 */
#define DG_DISTANCE_DGCD13 4

/**
 * The same over their 129 orbits up to order 4.
 */
#define DG_DISTANCE_DGCD129 5

/**
 * What a collection's table has a row for. Rows go graph by graph.
 */
#define DG_OF_NODES 0

/**
 * Distinct edges, as dg_collection_edges() lists them.
 */
#define DG_OF_EDGES 1

#define DG_OF_GRAPHS 2

/**
 * In dg_collection_edge_rows(), a loop.
 */
#define DG_NO_ROW 4294967295

/**
 * Ring systems and merges of blocks, kept where they shorten the code.
 */
#define DG_PARTITIONER_SEARCH 0

#define DG_PARTITIONER_LOUVAIN 1

#define DG_PARTITIONER_LABEL_PROPAGATION 2

#define DG_PARTITIONER_BLOCK_MODEL 3

/**
 * The options' model, which is from `deepgraphlet-train pnc`.
 */
#define DG_PARTITIONER_LEARNED 4

/**
 * The parts of a compressed collection, and their total.
 */
#define DG_BITS_HEADER 0

#define DG_BITS_DICTIONARY 1

#define DG_BITS_BLOCKS 2

#define DG_BITS_CUTS 3

/**
 * With the attributes.
 */
#define DG_BITS_LABELS 4

#define DG_BITS_TOTAL 5

/**
 * What three codes that learn nothing would spend on the structure.
 */
#define DG_BITS_UNIFORM 6

#define DG_BITS_EDGE_LIST 7

#define DG_BITS_ERDOS_RENYI 8

/**
 * Simple, undirected graphs in an order, with under 2^32 - 1 nodes and given edges in all. Its nodes,
 * edges and graphs may each have integer labels and real attributes, in up to 65536 columns.
 */
typedef struct dg_collection dg_collection;

/**
 * The immutable result of dg_collection_compress().
 */
typedef struct dg_compressed dg_compressed;

/**
 * What calls may use: threads and memory; and how they are watched and stopped.
 */
typedef struct dg_context dg_context;

/**
 * The table of dg_graph_count() by ranges of rows, in any order and from any threads. A counter is
 * immutable, and keeps its graph alive.
 */
typedef struct dg_counter dg_counter;

/**
 * Why a call failed.
 */
typedef struct dg_error dg_error;

/**
 * An estimate in two stages, each of which can be cut into ranges for any threads, processes or
 * machines. Each makes an estimator of the same graph and options, and then:
 *
 * 1. dg_estimator_survey() makes the *states*, in the parts that dg_estimator_split() gives. They
 *    are opaque bytes, aligned to 8 and fastest at 64. Only the method DG_METHOD_MODEL has any.
 * 2. With all states in one array, such as a mapped file, dg_estimator_frequencies() gives any rows.
 *    It refuses a row that needs a part that is still zeros, or is from another graph, seed, plan or model.
 *
 * The result is that of dg_graph_estimate(), byte for byte, within one release on one kind of
 * CPU. An estimator is immutable, and keeps its graph and options alive.
 */
typedef struct dg_estimator dg_estimator;

/**
 * An immutable, simple graph of up to 2^32 - 1 nodes, numbered from 0. Loops and repeated edges are dropped
 * as it is built, in O(m log m). It is undirected, unless it is asked to keep its directions.
 */
typedef struct dg_graph dg_graph;

/**
 * What an error, a note or a warning says, and where.
 */
typedef struct dg_message dg_message;

/**
 * An immutable network, as deepgraphlet-train writes it.
 */
typedef struct dg_model dg_model;

/**
 * A row for each graphlet, with its count against those of random graphs.
 */
typedef struct dg_motifs dg_motifs;

/**
 * Settings for reading, estimating, counting and compressing. Each call reads those that concern it.
 * Another that was changed from its default gives a note, unless it or the call is for reading.
 */
typedef struct dg_options dg_options;

/**
 * An immutable dictionary of up to 10,000 connected patterns, of up to 32 nodes each. They ascend by
 * size, and of isomorphic ones only the first is kept.
 */
typedef struct dg_patterns dg_patterns;

/**
 * Answers questions about a few nodes or pairs of one graph, from any threads at once. A question takes
 * time and memory that follow its nodes' neighbourhoods, unless at order 5 the whole count is cheaper.
 * The handle is immutable, and keeps its graph and a copy of its options alive.
 */
typedef struct dg_queries dg_queries;

/**
 * How an estimate was made, and how good it is.
 */
typedef struct dg_report dg_report;

/**
 * An immutable UTF-8 text, such as a page or a picture.
 */
typedef struct dg_text dg_text;

/**
 * DG_OK, or one of DG_ERROR_*. Later releases may add errors.
 */
typedef int32_t dg_status;

/**
 * Told, at the start of each phase and about every 20 ms, the phase's name and how many of its
 * units are done; `total` is 0 where it is not known. Returns 0 to go on, or anything else to cancel
 * this call. It runs only on the thread that made the call, and must not throw or jump out.
 */
typedef int32_t (*dg_progress_callback)(void *user_data,
                                        const char *phase,
                                        uint64_t done,
                                        uint64_t total);

/**
 * Told a *note* on what a call assumed, dropped or ignored; or, if `is_warning` is 1, a *warning* that
 * its result may not be what was meant. `kind` is one of DG_NOTICE_*, to which later releases may add.
 * `message` lasts until it returns. It runs only on the thread that made the call, and must not throw
 * or jump out.
 */
typedef void (*dg_notice_callback)(void *user_data,
                                   uint32_t kind,
                                   uint32_t is_warning,
                                   const struct dg_message *message);

/**
 * An array of nodes, offsets or names, in whatever form the caller has it. It is passed by value.
 *
 * The sources of `int32_t pairs[100][2]`, counted from 1, are `{&pairs[0][0], 100, 2, DG_TYPE_INT32, 1}`.
 * An error names the position of a wrong value, counted from `base`; or of a name, from 0.
 */
typedef struct dg_array {
  /**
   * The first value.
   */
  const void *values;
  uint64_t count;
  /**
   * From one value to the next, in values of their type. 0 means 1. What lies between two values
   * must not change during the call either.
   */
  uint64_t stride;
  /**
   * One of DG_TYPE_*.
   */
  uint32_t value_type;
  /**
   * What stands for the first node, or the first offset: 0 or 1.
   */
  uint32_t base;
} dg_array;

/**
 * Given `count` rows of DG_GRAPHLETS frequencies, from row `first` on, which last until it returns.
 * Returns 0 to go on, or anything else to cancel the call. It runs only on the thread that made the
 * call, and must not throw or jump out.
 */
typedef int32_t (*dg_rows_callback)(void *user_data,
                                    uint64_t first,
                                    uint64_t count,
                                    const float *frequencies);

/**
 * As dg_rows_callback, for rows of estimated counts.
 */
typedef int32_t (*dg_estimated_counts_callback)(void *user_data,
                                                uint64_t first,
                                                uint64_t count,
                                                const double *counts);

/**
 * The number `high * 2^64 + low`.
 */
typedef struct dg_uint128 {
  uint64_t low;
  uint64_t high;
} dg_uint128;

/**
 * Given `count` rows of counts, from row `first` on, which last until it returns. Returns 0 to go on,
 * or anything else to cancel the call. It runs only on the thread that made the call, and must not
 * throw or jump out.
 */
typedef int32_t (*dg_counts_callback)(void *user_data,
                                      uint64_t first,
                                      uint64_t count,
                                      const uint64_t *counts);

/**
 * The same in 128 bits.
 */
typedef int32_t (*dg_wide_counts_callback)(void *user_data,
                                           uint64_t first,
                                           uint64_t count,
                                           const struct dg_uint128 *counts);

#define DG_OK 0

/**
 * A NULL, a value or id out of range, or options that contradict each other.
 */
#define DG_ERROR_ARGUMENT 1

/**
 * A buffer is too short. The message says how long it must be.
 */
#define DG_ERROR_BUFFER 2

/**
 * A file could not be read or written, or the disk has no room for it.
 */
#define DG_ERROR_IO 3

/**
 * A file is malformed, ambiguous, cut short or from a later release. For text, the message names
 * the line.
 */
#define DG_ERROR_PARSE 4

/**
 * The input is over a stated limit.
 */
#define DG_ERROR_LIMIT 5

/**
 * The memory budget will not do, or the system refused memory.
 */
#define DG_ERROR_MEMORY 6

/**
 * A count does not fit 64 bits. The calls that end in `_wide` give it whole.
 */
#define DG_ERROR_OVERFLOW 7

/**
 * A model is corrupt, foreign, or from a later release.
 */
#define DG_ERROR_MODEL 8

/**
 * ONNX Runtime is missing or unusable.
 */
#define DG_ERROR_RUNTIME 9

/**
 * The CUDA device is missing or unusable.
 */
#define DG_ERROR_DEVICE 10

/**
 * The context was cancelled, or its progress callback said to stop.
 */
#define DG_ERROR_CANCELLED 11

/**
 * A bug in the library, which has also been described on standard error. Every handle stays usable.
 */
#define DG_ERROR_INTERNAL 12

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * What `column`, from 0, stands for in a table of `of` with dg_options_set_directed(): its `name`, such as
 * "D5", "DO14" or "030T"; the pattern's `arcs`, such as "0>1 1>2"; its name in the `triad` census, or "";
 * for an orbit, a `node` that has it; igraph's `isoclass`; and its number in `sarajlic` et al. 2016. A number
 * that it lacks is -1. Any output may be NULL. The strings last as long as the library is loaded.
 */
dg_status dg_directed_legend(uint32_t of,
                             uint64_t column,
                             const char **name,
                             const char **arcs,
                             const char **triad,
                             int32_t *node,
                             int32_t *isoclass,
                             int32_t *sarajlic,
                             struct dg_error **error);

/**
 * The whole message, with any file and line. For NULL, an empty string.
 */
const char *dg_message_text(const struct dg_message *message);

/**
 * The file that it is about, or NULL.
 */
const char *dg_message_file(const struct dg_message *message);

/**
 * The line of that file, counted from 1, or 0.
 */
uint64_t dg_message_line(const struct dg_message *message);

/**
 * For a host that has its own names for options. The parts' texts, from `index` 0 until this returns
 * NULL, make up dg_message_text(). Where a part names an option, `option` receives what follows
 * `dg_options_set_` in its setter, or "wide" for the `_wide` calls, and `value` any value that is
 * meant: a number, "true", "false", a name such as "edges" or "sample", or for "columns" two numbers,
 * as in "2,3". Otherwise they receive NULL. Either may be NULL.
 */
const char *dg_message_part(const struct dg_message *message,
                            uint64_t index,
                            const char **option,
                            const char **value);

/**
 * The library's release, such as "1.2.3". The string is static.
 */
const char *dg_version(void);

/**
 * The cause in words, with the file and line where there are any. For NULL, an empty string.
 */
const char *dg_error_message(const struct dg_error *error);

/**
 * The kind of failure: the status that its call returned. For NULL, DG_OK.
 */
dg_status dg_error_status(const struct dg_error *error);

/**
 * The file that it is about, or NULL.
 */
const char *dg_error_file(const struct dg_error *error);

/**
 * The line of that file, counted from 1, or 0.
 */
uint64_t dg_error_line(const struct dg_error *error);

/**
 * The system's errno where the system refused something, or 0.
 */
int32_t dg_error_errno(const struct dg_error *error);

/**
 * What the step that failed needed, or 0: bytes of the memory budget or of disk, or values in a
 * buffer. A later step may need more.
 */
uint64_t dg_error_needed(const struct dg_error *error);

/**
 * What there was, where dg_error_needed() is not 0.
 */
uint64_t dg_error_allowed(const struct dg_error *error);

/**
 * Its message in parts, which belongs to the error. For NULL, NULL.
 */
const struct dg_message *dg_error_details(const struct dg_error *error);

void dg_error_free(struct dg_error *error);

dg_status dg_context_new(struct dg_context **context, struct dg_error **error);

void dg_context_free(struct dg_context *context);

/**
 * The threads that work on a call, the caller's among them: up to 1024. The default, 0, is one for
 * each CPU that the process may use.
 */
dg_status dg_context_set_threads(struct dg_context *context,
                                 uint32_t threads,
                                 struct dg_error **error);

/**
 * The bytes that one call may hold, with its graph and any ONNX Runtime, but without the caller's
 * buffers. A call uses fewer threads to fit, or fails before it starts the work. The default, 0, is
 * the machine's memory, or its container's limit if that is lower.
 */
dg_status dg_context_set_memory_budget(struct dg_context *context,
                                       uint64_t bytes,
                                       struct dg_error **error);

/**
 * `callback` may be NULL, for none. `user_data` is only passed on.
 */
dg_status dg_context_set_progress(struct dg_context *context,
                                  dg_progress_callback callback,
                                  void *user_data,
                                  struct dg_error **error);

/**
 * Every call under this context gives its notes and warnings to `callback`, which may be NULL, for
 * none. `user_data` is only passed on.
 */
dg_status dg_context_set_notices(struct dg_context *context,
                                 dg_notice_callback callback,
                                 void *user_data,
                                 struct dg_error **error);

/**
 * The file to load ONNX Runtime from. The default, NULL, takes $ORT_DYLIB_PATH if it is set, and
 * otherwise looks beside this library, then beside the program, then asks the system's loader.
 * A process loads one runtime: naming another afterwards is DG_ERROR_RUNTIME when it is needed.
 */
dg_status dg_context_set_runtime_path(struct dg_context *context,
                                      const char *path,
                                      struct dg_error **error);

/**
 * Unless `untrusted` is 0, the default, paths, files and patterns' names may come from anyone:
 *
 * - A path is a regular file or a folder. "-" is a file of that name, and a pipe or a device is
 *   DG_ERROR_ARGUMENT. No file beside it is opened, and no link within a folder is followed.
 * - dg_patterns_new() takes only families, and opens no file.
 * - The format of dg_options_set_format() binds, even where the file is a .dgg.
 * - No file is mapped. A .dgg is read into memory, within the budget, and checked exactly.
 *
 * It does not confine a path to any folder, and does not make a hostile model safe.
 */
dg_status dg_context_set_untrusted(struct dg_context *context,
                                   uint32_t untrusted,
                                   struct dg_error **error);

/**
 * While `cancelled` is not 0, every call under this context ends with DG_ERROR_CANCELLED.
 * Safe from any thread, and from a signal handler if `error` is NULL and `context` is not.
 */
dg_status dg_context_set_cancelled(const struct dg_context *context,
                                   uint32_t cancelled,
                                   struct dg_error **error);

dg_status dg_options_new(struct dg_options **options, struct dg_error **error);

void dg_options_free(struct dg_options *options);

/**
 * Estimating: one of DG_METHOD_*. The default is DG_METHOD_AUTO.
 */
dg_status dg_options_set_method(struct dg_options *options,
                                uint32_t method,
                                struct dg_error **error);

/**
 * Estimating: unless `orbits` is 0, the default, the counts are those of the orbits O0 to O72, in
 * DG_NODE_ORBITS columns. That holds for dg_graph_estimate_counts(), its stream, dg_estimator_counts()
 * and the audit. dg_graph_estimate() and its stream, which give frequencies, refuse it.
 */
dg_status dg_options_set_orbits(struct dg_options *options,
                                uint32_t orbits,
                                struct dg_error **error);

/**
 * Estimating: count exactly up to order 2 (the degrees alone), 3 or 4. The default, 0, leaves it
 * to the plan.
 */
dg_status dg_options_set_exact_up_to(struct dg_options *options,
                                     uint32_t order,
                                     struct dg_error **error);

/**
 * Estimating and tuples: the draws for each node and order, up to 2^24. The default, 0, leaves it
 * to the plan, and is 100 for tuples.
 */
dg_status dg_options_set_samples(struct dg_options *options,
                                 uint32_t samples,
                                 struct dg_error **error);

/**
 * Substructures: with 1, count the homomorphisms of patterns of up to 12 nodes, and not their copies. A
 * homomorphism takes edges to edges, and may use a node twice. The default is 0.
 */
dg_status dg_options_set_homomorphisms(struct dg_options *options,
                                       uint32_t homomorphisms,
                                       struct dg_error **error);

/**
 * Motifs and the report: the number of random graphs, from 2 to 1,000,000. The default, 0, is 1,000, or as
 * few as 20 on a large graph.
 */
dg_status dg_options_set_random_graphs(struct dg_options *options,
                                       uint32_t random_graphs,
                                       struct dg_error **error);

/**
 * The seed of every random choice. The default is 1.
 */
dg_status dg_options_set_seed(struct dg_options *options, uint64_t seed, struct dg_error **error);

/**
 * Estimating: the model to run, which the options keep alive. The default, NULL, is the built-in one.
 * Compressing: the model of DG_PARTITIONER_LEARNED.
 */
dg_status dg_options_set_model(struct dg_options *options,
                               const struct dg_model *model,
                               struct dg_error **error);

/**
 * Estimating and predicting: where the model runs. `device` is one of DG_DEVICE_*, and `index` picks a
 * GPU. One that cannot be used is DG_ERROR_DEVICE from that call: the CPU never stands in.
 */
dg_status dg_options_set_device(struct dg_options *options,
                                uint32_t device,
                                uint32_t index,
                                struct dg_error **error);

/**
 * Estimating: give one row for each of these nodes, in this order. The default, NULL with a `count`
 * of 0, is all nodes; any other pointer with 0 is none. The HTML report: nodes that it must hold.
 * Counting does not read it: see dg_options_set_count_nodes().
 */
dg_status dg_options_set_nodes(struct dg_options *options,
                               const uint32_t *nodes,
                               uint64_t count,
                               struct dg_error **error);

/**
 * Estimating: unless `audit` is 0, the default, measure the error for dg_report_audit(). A call
 * that takes no report spares the work.
 */
dg_status dg_options_set_audit(struct dg_options *options, uint32_t audit, struct dg_error **error);

/**
 * Estimating: unless `explain` is 0, the default, only choose the plan. The call then fills no buffer
 * and writes no file, and its report has the plan, dg_report_reason() and dg_report_forecast().
 */
dg_status dg_options_set_explain(struct dg_options *options,
                                 uint32_t explain,
                                 struct dg_error **error);

/**
 * Counting and motifs: the most nodes in a graphlet: 3, 4 or 5, or 6 to count nodes' graphlets and orbits, and
 * totals. The default is 5, or 4 for motifs and with dg_options_set_directed().
 */
dg_status dg_options_set_order(struct dg_options *options,
                               uint32_t order,
                               struct dg_error **error);

/**
 * Counting: with 0, every copy of a pattern counts, whatever other edges join its nodes. The
 * default, 1, counts induced ones.
 */
dg_status dg_options_set_induced(struct dg_options *options,
                                 uint32_t induced,
                                 struct dg_error **error);

/**
 * Counting: give one row of DG_COUNT_GRAPHLETS or DG_COUNT_ORBITS for each of these nodes, in this order.
 * The cost then follows their neighbourhoods, unless the whole count is cheaper. The default, NULL values
 * with a count of 0, is all nodes; any other pointer with 0 is none.
 */
dg_status dg_options_set_count_nodes(struct dg_options *options,
                                     struct dg_array nodes,
                                     struct dg_error **error);

/**
 * Counting: give one row of DG_COUNT_EDGE_ORBITS for each pair of a source and its target: those that
 * their edge has, or would have if it alone were added. The default, NULL values with a count of 0, is the
 * graph's edges; any other pointer with 0 is no pair.
 */
dg_status dg_options_set_pairs(struct dg_options *options,
                               struct dg_array sources,
                               struct dg_array targets,
                               struct dg_error **error);

/**
 * Unless `column_major` is 0, the default, a table in a buffer is laid out column after column: row r of
 * column c is at `c * rows + r`. It serves counts, batches, estimates, tuples, queries, substructures and
 * predictions. Streams, files, counters and estimators give rows, with a note.
 */
dg_status dg_options_set_column_major(struct dg_options *options,
                                      uint32_t column_major,
                                      struct dg_error **error);

/**
 * Reading: "auto", the default, goes by the file's start and extension. Tables are "csv", "tsv", "snap" or
 * "konect", which mean the same; "edges", "header" and "hashtags", which settle what a line is; "matrix" and
 * "adjlist". The others are "mtx", "metis", "leda", "graphml", "gml", "pajek", "sif", "dimacs", "gexf", "dot",
 * "json" and "gspan", and for a collection "tu" and "graph6". docs/formats.md describes them.
 */
dg_status dg_options_set_format(struct dg_options *options,
                                const char *format,
                                struct dg_error **error);

/**
 * Reading: the columns of an edge list that hold each edge's ends, by name or by number from 1.
 * The default, two NULLs, finds well-known column names, or else takes the first two columns.
 */
dg_status dg_options_set_columns(struct dg_options *options,
                                 const char *source,
                                 const char *target,
                                 struct dg_error **error);

/**
 * Reading: unless `two_mode` is 0, the default, a table's two columns, or a matrix's rows and columns,
 * are different kinds of node. Their names then start with "L" and with "R".
 */
dg_status dg_options_set_two_mode(struct dg_options *options,
                                  uint32_t two_mode,
                                  struct dg_error **error);

/**
 * Unless `directed` is 0, the default, a graph that is read keeps its directions, and an undirected edge is a
 * mutual pair. Counting, similar nodes and comparing then use directions, and any other job is
 * DG_ERROR_ARGUMENT. The order is 3, or by default 4: 13 or 212 graphlets, and 33 or 730 orbits, which
 * dg_directed_legend() explains. For a graph from arrays, see dg_graph_keep_directions().
 */
dg_status dg_options_set_directed(struct dg_options *options,
                                  uint32_t directed,
                                  struct dg_error **error);

/**
 * Writes a call's table to the file `path`, as the command line does, instead of to its buffers, which
 * may then be NULL. The file is TSV with a header and the nodes' names, unless `path` ends in ".csv",
 * ".npy" or ".parquet". It is written a batch at a time, and appears whole or not at all. A long
 * estimate keeps a checkpoint beside it, from which the same call goes on after a kill.
 *
 * It serves dg_graph_estimate(), dg_graph_estimate_counts(), dg_graph_tuples(), dg_graph_similar(),
 * dg_collection_predict(), and the counts and substructures of a graph or a collection, whose `_wide`
 * forms write any count as text. Streams and batches refuse it, and other calls do not read it.
 * `errors_path` may be NULL; otherwise an estimate's standard errors go there, and other tables are refused.
 * The default, two NULLs, is no file.
 */
dg_status dg_options_set_output(struct dg_options *options,
                                const char *path,
                                const char *errors_path,
                                struct dg_error **error);

/**
 * For NULL, an empty string.
 */
const char *dg_text_string(const struct dg_text *text);

void dg_text_free(struct dg_text *text);

/**
 * Edge i joins `sources[i]` and `targets[i]`, which are below `node_count`.
 */
dg_status dg_graph_from_edges(const struct dg_context *context,
                              uint64_t node_count,
                              const uint32_t *sources,
                              const uint32_t *targets,
                              uint64_t edge_count,
                              struct dg_graph **graph,
                              struct dg_error **error);

/**
 * Edge i joins the ids `sources[i]` and `targets[i]`, which may be any integers. The nodes are the
 * ids that occur, in ascending order; dg_graph_ids() gives them back. A loop adds an isolated node.
 */
dg_status dg_graph_from_ids(const struct dg_context *context,
                            const int64_t *sources,
                            const int64_t *targets,
                            uint64_t edge_count,
                            struct dg_graph **graph,
                            struct dg_error **error);

/**
 * The neighbours of node i are `neighbours[offsets[i]]` up to `neighbours[offsets[i + 1]]`, in any
 * order. `offsets` holds `node_count + 1` values, from 0 to `neighbour_count`. An edge may be listed
 * at one end or at both.
 */
dg_status dg_graph_from_csr(const struct dg_context *context,
                            uint64_t node_count,
                            const uint64_t *offsets,
                            const uint32_t *neighbours,
                            uint64_t neighbour_count,
                            struct dg_graph **graph,
                            struct dg_error **error);

/**
 * As dg_graph_from_edges(), for arrays of any type. Their ids, from `base` on, are the nodes' names. Each
 * edge may be given once, or in both directions.
 *
 * With DG_TYPE_STRING, the nodes are the names that occur, in order of first appearance, and `node_count`
 * must be 0.
 */
dg_status dg_graph_from_edge_arrays(const struct dg_context *context,
                                    uint64_t node_count,
                                    struct dg_array sources,
                                    struct dg_array targets,
                                    struct dg_graph **graph,
                                    struct dg_error **error);

/**
 * As dg_graph_from_csr(), for arrays of any integers. There is one more offset than there are nodes.
 * The matrix may hold one triangle or both, by rows (CSR) or by columns (CSC).
 */
dg_status dg_graph_from_csr_arrays(const struct dg_context *context,
                                   struct dg_array offsets,
                                   struct dg_array neighbours,
                                   struct dg_graph **graph,
                                   struct dg_error **error);

/**
 * Reads a graph in any format of dg_options_set_format(), plain or compressed by gzip, bzip2, xz or
 * zstd; "-" is standard input. Nodes are in ascending order if all names are integers, else in order
 * of first appearance.
 *
 * A .dgg file is checked and mapped, not copied. It may be replaced or removed while the graph lives,
 * but must not be changed in place. dg_context_set_untrusted() has it copied.
 */
dg_status dg_graph_read(const struct dg_context *context,
                        const char *path,
                        const struct dg_options *options,
                        struct dg_graph **graph,
                        struct dg_error **error);

/**
 * As dg_graph_read(), from the `length` bytes of a file, unless it is a .dgg. `name` may be NULL, and is
 * never opened: it stands in messages, and its extension helps to tell the format.
 */
dg_status dg_graph_from_bytes(const struct dg_context *context,
                              const uint8_t *bytes,
                              uint64_t length,
                              const char *name,
                              const struct dg_options *options,
                              struct dg_graph **graph,
                              struct dg_error **error);

/**
 * Takes each edge of a graph from arrays, as it was given, as an arc from its source to its target, for
 * calls with dg_options_set_directed(). In CSR, a node's list has its targets. This changes the graph, so
 * call it before you share it or make another handle from it.
 */
dg_status dg_graph_keep_directions(const struct dg_context *context,
                                   struct dg_graph *graph,
                                   struct dg_error **error);

void dg_graph_free(struct dg_graph *graph);

/**
 * `property` is one of DG_PROPERTY_*.
 */
dg_status dg_graph_property(const struct dg_graph *graph,
                            uint32_t property,
                            uint64_t *value,
                            struct dg_error **error);

/**
 * What the reader made of the file, such as a header that it found, in words for a person.
 * Any warnings are among it. Empty for a graph that was not read, and for NULL.
 */
const char *dg_graph_notes(const struct dg_graph *graph);

/**
 * Why the file may have been read as another graph than was meant: a line for each warning, to show to
 * a person. Empty if there is none, and for NULL.
 */
const char *dg_graph_warnings(const struct dg_graph *graph);

/**
 * The nodes at the ends of each distinct edge, in the order and direction in which it was first
 * given: the rows of DG_COUNT_EDGE_ORBITS. `length` is that of each array.
 */
dg_status dg_graph_edges(const struct dg_context *context,
                         const struct dg_graph *graph,
                         uint32_t *sources,
                         uint32_t *targets,
                         uint64_t length,
                         struct dg_error **error);

/**
 * For a graph that keeps its directions: the tail and the head of each distinct arc. First comes one for each
 * edge, as in dg_graph_edges(), and then the second of each mutual pair. `length` is that of each array.
 */
dg_status dg_graph_arcs(const struct dg_context *context,
                        const struct dg_graph *graph,
                        uint32_t *tails,
                        uint32_t *heads,
                        uint64_t length,
                        struct dg_error **error);

/**
 * Compares each graphlet's copies in the graph with those in random graphs that have the same degrees,
 * for orders 3 up to dg_options_set_order(), or 4 by default. It follows dg_options_set_directed(),
 * dg_options_set_random_graphs(), dg_options_set_method() and dg_options_set_seed(), and also writes the
 * table after dg_options_set_output(). The caller frees `found`.
 */
dg_status dg_graph_motifs(const struct dg_context *context,
                          const struct dg_graph *graph,
                          const struct dg_options *options,
                          struct dg_motifs **found,
                          struct dg_error **error);

void dg_motifs_free(struct dg_motifs *motifs);

/**
 * The number of rows, and of the random graphs that were made. Either may be NULL.
 */
dg_status dg_motifs_size(const struct dg_motifs *motifs,
                         uint64_t *rows,
                         uint32_t *random_graphs,
                         struct dg_error **error);

/**
 * One row, from 0: its `pattern`, such as "G5" or "D17"; its `name`, such as "4-cycle", or ""; and
 * DG_MOTIF_VALUES `values`. Either string may be NULL. They last as long as `motifs`.
 */
dg_status dg_motifs_row(const struct dg_motifs *motifs,
                        uint64_t row,
                        const char **pattern,
                        const char **name,
                        double *values,
                        uint64_t length,
                        struct dg_error **error);

/**
 * The random graphs, how their mixing was judged, and the plan, in one line for a person. For NULL, an
 * empty string.
 */
const char *dg_motifs_summary(const struct dg_motifs *motifs);

/**
 * Each node's id, as the caller or the file gave it. DG_ERROR_ARGUMENT if the names are text.
 */
dg_status dg_graph_ids(const struct dg_graph *graph,
                       int64_t *ids,
                       uint64_t length,
                       struct dg_error **error);

/**
 * A node's name or id as text, with its closing zero. `needed`, which may be NULL, receives the
 * bytes that this takes, even where the call fails for a short or NULL `name`.
 */
dg_status dg_graph_name(const struct dg_graph *graph,
                        uint32_t node,
                        char *name,
                        uint64_t length,
                        uint64_t *needed,
                        struct dg_error **error);

/**
 * The node whose name or id is written `name`. DG_ERROR_ARGUMENT if there is none.
 */
dg_status dg_graph_find(const struct dg_graph *graph,
                        const char *name,
                        uint32_t *node,
                        struct dg_error **error);

/**
 * Gives each node a new name, from an array of DG_TYPE_STRING. They must be distinct, and not empty. NULL
 * values with a count of 0 name the nodes by their numbers, from 0. This changes the graph, so call it
 * before you share it or make another handle from it.
 */
dg_status dg_graph_set_names(struct dg_graph *graph,
                             struct dg_array names,
                             struct dg_error **error);

/**
 * As dg_graph_name() for all nodes: their names end to end, each with its closing zero.
 */
dg_status dg_graph_names(const struct dg_graph *graph,
                         char *names,
                         uint64_t length,
                         uint64_t *needed,
                         struct dg_error **error);

/**
 * As dg_graph_find() for an array of DG_TYPE_STRING. An error names the position of the first that is
 * unknown.
 */
dg_status dg_graph_find_all(const struct dg_graph *graph,
                            struct dg_array names,
                            uint32_t *nodes,
                            uint64_t length,
                            struct dg_error **error);

/**
 * Reads a model of up to 256 MiB, and has ONNX Runtime check it.
 */
dg_status dg_model_load(const struct dg_context *context,
                        const char *path,
                        struct dg_model **model,
                        struct dg_error **error);

void dg_model_free(struct dg_model *model);

/**
 * The model's recipe and what it was trained on, in words for a person. For NULL, an empty string.
 */
const char *dg_model_description(const struct dg_model *model);

/**
 * Loads ONNX Runtime, as the first use of a model would, and tells which it is. `path` and `version`
 * may be NULL; their strings are static. From version 1.29 on, the runtime sends telemetry to its
 * makers unless the process has ORT_DISABLE_TELEMETRY=1 in its environment before this.
 */
dg_status dg_runtime_load(const struct dg_context *context,
                          const char **path,
                          const char **version,
                          struct dg_error **error);

void dg_report_free(struct dg_report *report);

/**
 * The plan that ran: a DG_METHOD_* other than DG_METHOD_AUTO, the highest exact order (2 to 5), and
 * the draws for each node and sampled order. Any of the three may be NULL.
 */
dg_status dg_report_plan(const struct dg_report *report,
                         uint32_t *method,
                         uint32_t *exact_up_to,
                         uint32_t *samples,
                         struct dg_error **error);

/**
 * The measured KL(true || estimate) in nats, summed over the orders, and an interval for it; zeros
 * for an exact plan. Any of the three may be NULL. DG_ERROR_ARGUMENT without dg_options_set_audit().
 */
dg_status dg_report_audit(const struct dg_report *report,
                          double *divergence,
                          double *low,
                          double *high,
                          struct dg_error **error);

/**
 * The audit's miss rate, as dg_score_counts() defines it: of the orbits after dg_options_set_orbits(),
 * and otherwise of the graphlet counts. It is that of the cells that could be judged, and its interval
 * is for the whole table. Any of the three may be NULL. DG_ERROR_ARGUMENT without
 * dg_options_set_audit(), or if the model gives no counts.
 */
dg_status dg_report_miss_rate(const struct dg_report *report,
                              double *miss_rate,
                              double *low,
                              double *high,
                              struct dg_error **error);

/**
 * As dg_report_miss_rate(), but the log error.
 */
dg_status dg_report_log_error(const struct dg_report *report,
                              double *log_error,
                              double *low,
                              double *high,
                              struct dg_error **error);

/**
 * For each column of those counts, the share of its cells that the audit could judge. On a large graph
 * it cannot bound every rare count closely enough. `shares` receives DG_NODE_ORBITS or DG_GRAPHLETS values.
 */
dg_status dg_report_judged(const struct dg_report *report,
                           double *shares,
                           uint64_t length,
                           struct dg_error **error);

/**
 * The plan and any audit, in one line for a person. After dg_options_set_explain(), a line each
 * for the plan, its reason, its memory and its cost. For NULL, an empty string.
 */
const char *dg_report_summary(const struct dg_report *report);

/**
 * Why the plan was chosen, in words for a person. For NULL, an empty string.
 */
const char *dg_report_reason(const struct dg_report *report);

/**
 * What the plan would take: the bytes of the memory budget on one thread, the most that each further
 * thread adds, and the seconds of one CPU core, as an order of magnitude. Any of the three may be NULL.
 * DG_ERROR_ARGUMENT without dg_options_set_explain().
 */
dg_status dg_report_forecast(const struct dg_report *report,
                             uint64_t *memory,
                             uint64_t *memory_per_thread,
                             double *cpu_seconds,
                             struct dg_error **error);

/**
 * Each node's local graphlet frequencies, in DG_GRAPHLETS columns. They sum to 1 within each order,
 * or are all 0 where the node is in no graphlet of that order. The time is near-linear in the graph's
 * size, unless the options ask for exact orders.
 *
 * `errors` may be NULL; otherwise it is a second buffer of `length`, for standard errors. Models give
 * none, so DG_METHOD_AUTO then samples. `report` may be NULL; otherwise the caller frees it.
 */
dg_status dg_graph_estimate(const struct dg_context *context,
                            const struct dg_graph *graph,
                            const struct dg_options *options,
                            float *frequencies,
                            float *errors,
                            uint64_t length,
                            struct dg_report **report,
                            struct dg_error **error);

/**
 * As dg_graph_estimate(), but counts: of the graphlets, or after dg_options_set_orbits() of the orbits.
 * Those of DG_METHOD_SAMPLE are unbiased.
 */
dg_status dg_graph_estimate_counts(const struct dg_context *context,
                                   const struct dg_graph *graph,
                                   const struct dg_options *options,
                                   double *counts,
                                   double *errors,
                                   uint64_t length,
                                   struct dg_report **report,
                                   struct dg_error **error);

/**
 * As dg_graph_estimate(), but the table is never held whole: `callback` gets its rows in order, some
 * thousands at a time. `user_data` is only passed on. `report` may be NULL.
 */
dg_status dg_graph_estimate_stream(const struct dg_context *context,
                                   const struct dg_graph *graph,
                                   const struct dg_options *options,
                                   dg_rows_callback callback,
                                   void *user_data,
                                   struct dg_report **report,
                                   struct dg_error **error);

/**
 * As dg_graph_estimate_stream(), for the table of dg_graph_estimate_counts().
 */
dg_status dg_graph_estimate_counts_stream(const struct dg_context *context,
                                          const struct dg_graph *graph,
                                          const struct dg_options *options,
                                          dg_estimated_counts_callback callback,
                                          void *user_data,
                                          struct dg_report **report,
                                          struct dg_error **error);

/**
 * The k-tuple features of the DeepGraphlet paper, in DG_GRAPHLETS columns for every node: the share
 * of its degree-weighted tuples that induce each graphlet. They are not estimates of frequencies.
 */
dg_status dg_graph_tuples(const struct dg_context *context,
                          const struct dg_graph *graph,
                          const struct dg_options *options,
                          float *features,
                          uint64_t length,
                          struct dg_error **error);

/**
 * The mean KL(true || estimate) in nats for orders 3, 4 and 5, over the nodes that are in a graphlet
 * of that order. Each table holds `rows` rows of DG_GRAPHLETS frequencies or counts. `by_order`
 * receives three values.
 */
dg_status dg_score(const double *estimate,
                   const double *truth,
                   uint64_t rows,
                   double *by_order,
                   uint64_t length,
                   struct dg_error **error);

/**
 * The error of estimated counts, from two tables of one shape with `length` values each. The miss rate
 * is the share of them in which 1 + estimate and 1 + truth differ by more than a factor of two. The log
 * error is the mean of |ln(1 + estimate) - ln(1 + truth)|. Either may be NULL.
 */
dg_status dg_score_counts(const double *estimate,
                          const double *truth,
                          uint64_t length,
                          double *miss_rate,
                          double *log_error,
                          struct dg_error **error);

/**
 * The columns in a table of `of`, which is one of DG_COUNT_*, at the options' order.
 */
dg_status dg_options_count_columns(const struct dg_options *options,
                                   uint32_t of,
                                   uint64_t *columns,
                                   struct dg_error **error);

/**
 * Exact counts of `of`, which is one of DG_COUNT_*, in a graph of under 2^31 edges. The time grows
 * with the wedges and the 4-cliques, and at order 5 with the paths of three edges. For only some rows, in
 * a graph of any size, see dg_options_set_count_nodes() and dg_options_set_pairs().
 */
dg_status dg_graph_count(const struct dg_context *context,
                         const struct dg_graph *graph,
                         const struct dg_options *options,
                         uint32_t of,
                         uint64_t *counts,
                         uint64_t length,
                         struct dg_error **error);

/**
 * As dg_graph_count(), in 128 bits, which hold every count.
 */
dg_status dg_graph_count_wide(const struct dg_context *context,
                              const struct dg_graph *graph,
                              const struct dg_options *options,
                              uint32_t of,
                              struct dg_uint128 *counts,
                              uint64_t length,
                              struct dg_error **error);

/**
 * As dg_graph_count(), but the table is never held whole: `callback` gets its rows in order, some
 * thousands at a time. `user_data` is only passed on.
 */
dg_status dg_graph_count_stream(const struct dg_context *context,
                                const struct dg_graph *graph,
                                const struct dg_options *options,
                                uint32_t of,
                                dg_counts_callback callback,
                                void *user_data,
                                struct dg_error **error);

/**
 * As dg_graph_count_stream(), in 128 bits.
 */
dg_status dg_graph_count_stream_wide(const struct dg_context *context,
                                     const struct dg_graph *graph,
                                     const struct dg_options *options,
                                     uint32_t of,
                                     dg_wide_counts_callback callback,
                                     void *user_data,
                                     struct dg_error **error);

/**
 * dg_graph_count() for many small graphs, which are spread over the threads. Graph g has
 * `node_counts[g]` nodes, numbered from 0, and the next `edge_counts[g]` of the `edge_count` edges.
 * Their tables follow each other in `counts`. For DG_COUNT_EDGE_ORBITS each given edge has a row,
 * so a loop or a repeated edge is DG_ERROR_ARGUMENT.
 */
dg_status dg_batch_count(const struct dg_context *context,
                         const uint32_t *node_counts,
                         const uint32_t *edge_counts,
                         uint64_t graph_count,
                         const uint32_t *sources,
                         const uint32_t *targets,
                         uint64_t edge_count,
                         const struct dg_options *options,
                         uint32_t of,
                         uint64_t *counts,
                         uint64_t length,
                         struct dg_error **error);

/**
 * As dg_batch_count(), in 128 bits.
 */
dg_status dg_batch_count_wide(const struct dg_context *context,
                              const uint32_t *node_counts,
                              const uint32_t *edge_counts,
                              uint64_t graph_count,
                              const uint32_t *sources,
                              const uint32_t *targets,
                              uint64_t edge_count,
                              const struct dg_options *options,
                              uint32_t of,
                              struct dg_uint128 *counts,
                              uint64_t length,
                              struct dg_error **error);

/**
 * Runs the passes over the whole graph, for a table of `of`, which is one of DG_COUNT_*. A row then costs
 * about its node's degree.
 */
dg_status dg_counter_new(const struct dg_context *context,
                         const struct dg_graph *graph,
                         const struct dg_options *options,
                         uint32_t of,
                         struct dg_counter **counter,
                         struct dg_error **error);

void dg_counter_free(struct dg_counter *counter);

/**
 * The rows and the columns of the whole table. Either may be NULL.
 */
dg_status dg_counter_shape(const struct dg_counter *counter,
                           uint64_t *rows,
                           uint64_t *columns,
                           struct dg_error **error);

/**
 * `count` rows of the table, from row `first` on.
 */
dg_status dg_counter_rows(const struct dg_context *context,
                          const struct dg_counter *counter,
                          uint64_t first,
                          uint64_t count,
                          uint64_t *counts,
                          uint64_t length,
                          struct dg_error **error);

/**
 * As dg_counter_rows(), in 128 bits.
 */
dg_status dg_counter_rows_wide(const struct dg_context *context,
                               const struct dg_counter *counter,
                               uint64_t first,
                               uint64_t count,
                               struct dg_uint128 *counts,
                               uint64_t length,
                               struct dg_error **error);

/**
 * Does all that needs the whole graph. The options hold for every question, and their method says what
 * to prepare:
 *
 * - DG_METHOD_AUTO: the triangles on each edge, for exact rows; and the sampler's tables.
 * - DG_METHOD_EXACT: only the triangles. Estimates are refused.
 * - DG_METHOD_SAMPLE, DG_METHOD_MODEL: only those estimates. An exact row then finds its own triangles.
 *
 * `report` may be NULL; otherwise it receives the plan of the estimates, and the caller frees it.
 */
dg_status dg_queries_new(const struct dg_context *context,
                         const struct dg_graph *graph,
                         const struct dg_options *options,
                         struct dg_queries **queries,
                         struct dg_report **report,
                         struct dg_error **error);

void dg_queries_free(struct dg_queries *queries);

/**
 * The rows that dg_graph_count() gives these nodes. `of` is DG_COUNT_GRAPHLETS or DG_COUNT_ORBITS.
 */
dg_status dg_queries_count_nodes(const struct dg_context *context,
                                 const struct dg_queries *queries,
                                 uint32_t of,
                                 struct dg_array nodes,
                                 uint64_t *counts,
                                 uint64_t length,
                                 struct dg_error **error);

/**
 * As dg_queries_count_nodes(), in 128 bits.
 */
dg_status dg_queries_count_nodes_wide(const struct dg_context *context,
                                      const struct dg_queries *queries,
                                      uint32_t of,
                                      struct dg_array nodes,
                                      struct dg_uint128 *counts,
                                      uint64_t length,
                                      struct dg_error **error);

/**
 * A row of DG_COUNT_EDGE_ORBITS for each pair: those that its edge has, or would have if it alone were
 * added.
 */
dg_status dg_queries_count_pairs(const struct dg_context *context,
                                 const struct dg_queries *queries,
                                 struct dg_array sources,
                                 struct dg_array targets,
                                 uint64_t *counts,
                                 uint64_t length,
                                 struct dg_error **error);

/**
 * As dg_queries_count_pairs(), in 128 bits.
 */
dg_status dg_queries_count_pairs_wide(const struct dg_context *context,
                                      const struct dg_queries *queries,
                                      struct dg_array sources,
                                      struct dg_array targets,
                                      struct dg_uint128 *counts,
                                      uint64_t length,
                                      struct dg_error **error);

/**
 * The rows that dg_graph_estimate() gives these nodes under the handle's plan. By default that is the
 * sampler, with no exact order and 8,192 draws. `errors` may be NULL, and must be with a model.
 */
dg_status dg_queries_estimate(const struct dg_context *context,
                              const struct dg_queries *queries,
                              struct dg_array nodes,
                              float *frequencies,
                              float *errors,
                              uint64_t length,
                              struct dg_error **error);

/**
 * As dg_queries_estimate(), but of dg_graph_estimate_counts(): the orbits, if the handle was made after
 * dg_options_set_orbits().
 */
dg_status dg_queries_estimate_counts(const struct dg_context *context,
                                     const struct dg_queries *queries,
                                     struct dg_array nodes,
                                     double *counts,
                                     double *errors,
                                     uint64_t length,
                                     struct dg_error **error);

/**
 * Saves the graph, with its names and the order of its edges, for dg_graph_read() to map. `path`
 * must end in ".dgg". Like every file that is written, it appears whole or not at all, and replaces
 * an older one; a disk without room for it is DG_ERROR_IO.
 */
dg_status dg_graph_write(const struct dg_context *context,
                         const struct dg_graph *graph,
                         const char *path,
                         struct dg_error **error);

/**
 * As dg_graph_read() and then dg_graph_write(), for a graph that may be larger than the memory
 * budget: about 45 bytes a node will do. Meanwhile it takes 8 bytes an edge of disk beside `output`.
 */
dg_status dg_file_convert(const struct dg_context *context,
                          const char *input,
                          const struct dg_options *options,
                          const char *output,
                          struct dg_error **error);

/**
 * Writes a random R-MAT graph of 2^scale nodes and `edge_count` distinct edges, from the options'
 * seed: as a .dgg if `output` ends so, else as text. `scale` is from 1 to 31. More edges than that
 * scale can give are DG_ERROR_LIMIT.
 */
dg_status dg_file_generate_rmat(const struct dg_context *context,
                                uint32_t scale,
                                uint64_t edge_count,
                                const struct dg_options *options,
                                const char *output,
                                struct dg_error **error);

/**
 * Chooses the plan and does what needs the whole graph: the exact orders and the sampler's tables.
 */
dg_status dg_estimator_new(const struct dg_context *context,
                           const struct dg_graph *graph,
                           const struct dg_options *options,
                           struct dg_estimator **estimator,
                           struct dg_error **error);

void dg_estimator_free(struct dg_estimator *estimator);

/**
 * Cuts the states into `parts` of about equal work, from 1 to 2^20. Part i is the bytes from
 * `bounds[i]` to `bounds[i + 1]`, and may be empty. So `bounds` receives `parts + 1` values, of which
 * the last is the size of all states.
 */
dg_status dg_estimator_split(const struct dg_estimator *estimator,
                             uint32_t parts,
                             uint64_t *bounds,
                             uint64_t length,
                             struct dg_error **error);

/**
 * Writes the states' bytes from `start` to `end`, which are bounds from dg_estimator_split(), to the
 * beginning of `part`.
 */
dg_status dg_estimator_survey(const struct dg_context *context,
                              const struct dg_estimator *estimator,
                              uint64_t start,
                              uint64_t end,
                              uint8_t *part,
                              uint64_t length,
                              struct dg_error **error);

/**
 * `count` rows of dg_graph_estimate()'s table, from row `first` on. `states_length` is the size of all
 * states. `errors` may be NULL, and must be unless the plan is DG_METHOD_SAMPLE or DG_METHOD_EXACT.
 */
dg_status dg_estimator_frequencies(const struct dg_context *context,
                                   const struct dg_estimator *estimator,
                                   const uint8_t *states,
                                   uint64_t states_length,
                                   uint64_t first,
                                   uint64_t count,
                                   float *frequencies,
                                   float *errors,
                                   uint64_t length,
                                   struct dg_error **error);

/**
 * As dg_estimator_frequencies(), but of dg_graph_estimate_counts(): the orbits, if the estimator
 * was made after dg_options_set_orbits().
 */
dg_status dg_estimator_counts(const struct dg_context *context,
                              const struct dg_estimator *estimator,
                              const uint8_t *states,
                              uint64_t states_length,
                              uint64_t first,
                              uint64_t count,
                              double *counts,
                              double *errors,
                              uint64_t length,
                              struct dg_error **error);

/**
 * The plan, and the audit if the options asked for one. Only an audit reads `states`, which
 * otherwise may be NULL. The caller frees `report`.
 */
dg_status dg_estimator_report(const struct dg_context *context,
                              const struct dg_estimator *estimator,
                              const uint8_t *states,
                              uint64_t states_length,
                              struct dg_report **report,
                              struct dg_error **error);

/**
 * For each of `nodes` in turn, the `top` nodes of `other` that are most like it, the best first, with
 * their similarities from 0 to 1. If `other` is NULL, they are found in `graph`, and no node matches
 * itself. `top` may not exceed the nodes that there are to choose from. `matches` and `similarities`
 * each hold `length` values.
 *
 * DG_METHOD_EXACT compares orbits. So does DG_METHOD_AUTO, which estimates them where counting would
 * take over about a minute. With another method, a model, a device or exact orders, or without ONNX
 * Runtime on such a graph, it compares estimated frequencies. `measure` may be NULL; otherwise it receives
 * one of DG_SIMILARITY_*. Nearly all the time goes into counting, so ask for many nodes in one call.
 */
dg_status dg_graph_similar(const struct dg_context *context,
                           const struct dg_graph *graph,
                           const uint32_t *nodes,
                           uint64_t node_count,
                           const struct dg_graph *other,
                           const struct dg_options *options,
                           uint32_t top,
                           uint32_t *matches,
                           double *similarities,
                           uint64_t length,
                           uint32_t *measure,
                           struct dg_error **error);

/**
 * The distance between every two of the graphs, as a square matrix. `measure` is one of
 * DG_DISTANCE_*. Each graph is counted exactly, once.
 */
dg_status dg_graphs_compare(const struct dg_context *context,
                            const struct dg_graph *const *graphs,
                            uint64_t graph_count,
                            uint32_t measure,
                            double *distances,
                            uint64_t length,
                            struct dg_error **error);

/**
 * As dg_graphs_compare(), from orbits that are estimated as the options say. DG_METHOD_AUTO counts
 * each graph that takes under about a minute. `report` may be NULL; otherwise it receives the plan of
 * the last graph that was estimated, or an exact one if none was.
 */
dg_status dg_graphs_compare_estimates(const struct dg_context *context,
                                      const struct dg_graph *const *graphs,
                                      uint64_t graph_count,
                                      uint32_t measure,
                                      const struct dg_options *options,
                                      double *distances,
                                      uint64_t length,
                                      struct dg_report **report,
                                      struct dg_error **error);

/**
 * One HTML page about a graph, as `deepgraphlet report` writes it, under the heading `title`.
 * Frequencies are exact where that takes under about a minute, and otherwise estimated as the options
 * say. With dg_options_set_directed() it is about directed patterns, which are always counted.
 * The caller frees `page`. `report` may be NULL; otherwise it receives the plan and its audit.
 */
dg_status dg_graph_html_report(const struct dg_context *context,
                               const struct dg_graph *graph,
                               const char *title,
                               const struct dg_options *options,
                               struct dg_text **page,
                               struct dg_report **report,
                               struct dg_error **error);

/**
 * Graph g has `node_counts[g]` nodes, numbered from 0, and the next `edge_counts[g]` of the
 * `edge_count` edges. An edge may be given in one direction or in both. Loops and repeats are dropped.
 */
dg_status dg_collection_from_edges(const struct dg_context *context,
                                   const uint32_t *node_counts,
                                   const uint32_t *edge_counts,
                                   uint64_t graph_count,
                                   const uint32_t *sources,
                                   const uint32_t *targets,
                                   uint64_t edge_count,
                                   struct dg_collection **collection,
                                   struct dg_error **error);

/**
 * Reads a TU folder or zip, a graph6 file, or as a collection of one whatever dg_graph_read() reads.
 */
dg_status dg_collection_read(const struct dg_context *context,
                             const char *path,
                             const struct dg_options *options,
                             struct dg_collection **collection,
                             struct dg_error **error);

/**
 * Writes graph6, which has no labels or attributes, if `path` ends in ".g6". Otherwise it writes a TU
 * folder, which if it exists may hold nothing but files that this call replaces.
 */
dg_status dg_collection_write(const struct dg_context *context,
                              const struct dg_collection *collection,
                              const char *path,
                              struct dg_error **error);

void dg_collection_free(struct dg_collection *collection);

/**
 * What was dropped or left unread, in words for a person. For NULL, an empty string.
 */
const char *dg_collection_notes(const struct dg_collection *collection);

/**
 * As dg_graph_warnings().
 */
const char *dg_collection_warnings(const struct dg_collection *collection);

/**
 * How many there are of `of`, which is one of DG_OF_*, and their columns of labels and of attributes.
 * Any of the three may be NULL.
 */
dg_status dg_collection_shape(const struct dg_collection *collection,
                              uint32_t of,
                              uint64_t *rows,
                              uint64_t *label_columns,
                              uint64_t *attribute_columns,
                              struct dg_error **error);

/**
 * Each graph's nodes and distinct edges. `length` is that of each array.
 */
dg_status dg_collection_sizes(const struct dg_collection *collection,
                              uint32_t *node_counts,
                              uint32_t *edge_counts,
                              uint64_t length,
                              struct dg_error **error);

/**
 * Each distinct edge, in the order and direction in which its graph first gave it, between nodes that
 * each graph numbers from 0. `length` is that of each array.
 */
dg_status dg_collection_edges(const struct dg_collection *collection,
                              uint32_t *sources,
                              uint32_t *targets,
                              uint64_t length,
                              struct dg_error **error);

/**
 * For each edge as it was given, or as a TU file lists it, its row among the distinct edges, or
 * DG_NO_ROW. `needed`, which may be NULL, receives their number even where `rows` is short or NULL.
 */
dg_status dg_collection_edge_rows(const struct dg_collection *collection,
                                  uint32_t *rows,
                                  uint64_t length,
                                  uint64_t *needed,
                                  struct dg_error **error);

/**
 * Replaces the labels of `of`, which is one of DG_OF_*; no columns means none. `count` must be their
 * rows times `columns`. Here edges have a row for each as it was given, and keep their first.
 */
dg_status dg_collection_set_labels(struct dg_collection *collection,
                                   uint32_t of,
                                   const int64_t *labels,
                                   uint32_t columns,
                                   uint64_t count,
                                   struct dg_error **error);

/**
 * As dg_collection_set_labels().
 */
dg_status dg_collection_set_attributes(struct dg_collection *collection,
                                       uint32_t of,
                                       const double *attributes,
                                       uint32_t columns,
                                       uint64_t count,
                                       struct dg_error **error);

/**
 * The labels of `of`, which is one of DG_OF_*, in the shape that dg_collection_shape() gives.
 */
dg_status dg_collection_labels(const struct dg_collection *collection,
                               uint32_t of,
                               int64_t *labels,
                               uint64_t length,
                               struct dg_error **error);

/**
 * As dg_collection_labels().
 */
dg_status dg_collection_attributes(const struct dg_collection *collection,
                                   uint32_t of,
                                   double *attributes,
                                   uint64_t length,
                                   struct dg_error **error);

/**
 * `list` has families and files with commas between them, such as "cycles:8,cliques:5,mine.g6". The
 * families are cycles, cliques, paths and stars (to 32 nodes), trees (to 12) and graphlets (all
 * connected graphs, to 7), each from 3 nodes on. A file is any that dg_collection_read() reads.
 * After dg_context_set_untrusted(), there are only families.
 */
dg_status dg_patterns_new(const struct dg_context *context,
                          const char *list,
                          struct dg_patterns **patterns,
                          struct dg_error **error);

/**
 * Each graph is a pattern.
 */
dg_status dg_patterns_from_collection(const struct dg_context *context,
                                      const struct dg_collection *collection,
                                      struct dg_patterns **patterns,
                                      struct dg_error **error);

void dg_patterns_free(struct dg_patterns *patterns);

/**
 * The orbits of all patterns. `of` is DG_OF_NODES or DG_OF_EDGES.
 */
dg_status dg_patterns_columns(const struct dg_patterns *patterns,
                              uint32_t of,
                              uint64_t *columns,
                              struct dg_error **error);

/**
 * A column's name, such as "path4_o1", and its orbit in words, such as "vertices 1 2 of 0-1 1-2 2-3".
 * Either may be NULL.
 */
dg_status dg_patterns_column(const struct dg_patterns *patterns,
                             uint32_t of,
                             uint64_t column,
                             const char **name,
                             const char **description,
                             struct dg_error **error);

/**
 * How often each node or edge lies in each orbit of each pattern. `of` is DG_OF_NODES or DG_OF_EDGES.
 * Copies are induced unless the options say otherwise. The time grows with the copies of the patterns
 * and of their parts.
 */
dg_status dg_collection_substructures(const struct dg_context *context,
                                      const struct dg_collection *collection,
                                      const struct dg_patterns *patterns,
                                      const struct dg_options *options,
                                      uint32_t of,
                                      uint64_t *counts,
                                      uint64_t length,
                                      struct dg_error **error);

/**
 * As dg_collection_substructures(), in 128 bits. A count past those is DG_ERROR_LIMIT.
 */
dg_status dg_collection_substructures_wide(const struct dg_context *context,
                                           const struct dg_collection *collection,
                                           const struct dg_patterns *patterns,
                                           const struct dg_options *options,
                                           uint32_t of,
                                           struct dg_uint128 *counts,
                                           uint64_t length,
                                           struct dg_error **error);

/**
 * As dg_collection_substructures(), in one graph, whose edges are in the order of dg_graph_edges().
 */
dg_status dg_graph_substructures(const struct dg_context *context,
                                 const struct dg_graph *graph,
                                 const struct dg_patterns *patterns,
                                 const struct dg_options *options,
                                 uint32_t of,
                                 uint64_t *counts,
                                 uint64_t length,
                                 struct dg_error **error);

/**
 * As dg_graph_substructures(), in 128 bits.
 */
dg_status dg_graph_substructures_wide(const struct dg_context *context,
                                      const struct dg_graph *graph,
                                      const struct dg_patterns *patterns,
                                      const struct dg_options *options,
                                      uint32_t of,
                                      struct dg_uint128 *counts,
                                      uint64_t length,
                                      struct dg_error **error);

/**
 * The columns that dg_collection_predict() gives, and the classes: as many, or 0 for a regression.
 * Either may be NULL. A model that is not from `deepgraphlet-train gsn` is DG_ERROR_MODEL.
 */
dg_status dg_model_outputs(const struct dg_model *model,
                           uint64_t *columns,
                           uint64_t *classes,
                           struct dg_error **error);

/**
 * The label of each class.
 */
dg_status dg_model_classes(const struct dg_model *model,
                           int64_t *labels,
                           uint64_t length,
                           struct dg_error **error);

/**
 * A row for each graph: the probability of each class, or the predicted values. The model counts its
 * own patterns, and runs on the options' device. The collection must have the labels of nodes and edges
 * that it was trained with. A label that training never saw adds nothing, and such a count stands for
 * the nearest that it saw.
 */
dg_status dg_collection_predict(const struct dg_context *context,
                                const struct dg_collection *collection,
                                const struct dg_model *model,
                                const struct dg_options *options,
                                float *predictions,
                                uint64_t length,
                                struct dg_error **error);

/**
 * Compressing: one of DG_PARTITIONER_*. The default is DG_PARTITIONER_SEARCH.
 */
dg_status dg_options_set_partitioner(struct dg_options *options,
                                     uint32_t partitioner,
                                     struct dg_error **error);

/**
 * Compressing: unless `structure_only` is 0, the default, drop all labels and attributes.
 */
dg_status dg_options_set_structure_only(struct dg_options *options,
                                        uint32_t structure_only,
                                        struct dg_error **error);

/**
 * Nothing is lost but the numbering of each graph's nodes, and the result has been decoded and checked.
 * So a collection that had loops, or an edge with two different values, is DG_ERROR_ARGUMENT, unless
 * only the structure is asked for. The time is about linear in the edges.
 */
dg_status dg_collection_compress(const struct dg_context *context,
                                 const struct dg_collection *collection,
                                 const struct dg_options *options,
                                 struct dg_compressed **compressed,
                                 struct dg_error **error);

void dg_compressed_free(struct dg_compressed *compressed);

/**
 * The file, as `deepgraphlet compress` writes it. `needed`, which may be NULL, receives its size even
 * where the call fails for a short or NULL `bytes`.
 */
dg_status dg_compressed_bytes(const struct dg_compressed *compressed,
                              uint8_t *bytes,
                              uint64_t length,
                              uint64_t *needed,
                              struct dg_error **error);

/**
 * `part` is one of DG_BITS_*.
 */
dg_status dg_compressed_bits(const struct dg_compressed *compressed,
                             uint32_t part,
                             double *bits,
                             struct dg_error **error);

/**
 * The dictionary's atoms, the most used first, each with its number of blocks as its label. There may
 * be none. dg_patterns_from_collection() makes patterns of them.
 */
dg_status dg_compressed_dictionary(const struct dg_context *context,
                                   const struct dg_compressed *compressed,
                                   struct dg_collection **atoms,
                                   struct dg_error **error);

/**
 * A drawing of the most used atoms, as SVG. The caller frees `picture`.
 */
dg_status dg_compressed_picture(const struct dg_compressed *compressed,
                                struct dg_text **picture,
                                struct dg_error **error);

/**
 * The same graphs in the same order, each isomorphic to its original. It needs no ONNX Runtime. Bytes
 * that are cut short or damaged are DG_ERROR_PARSE. Sizes that they could not hold are DG_ERROR_LIMIT.
 */
dg_status dg_collection_decompress(const struct dg_context *context,
                                   const uint8_t *bytes,
                                   uint64_t length,
                                   struct dg_collection **collection,
                                   struct dg_error **error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DEEPGRAPHLET_H */
