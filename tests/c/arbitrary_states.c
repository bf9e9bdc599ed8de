/* arbitrary_states FORMAT: states are the caller's memory and may hold anything. Zeros are refused,
 * and so is a wrong stamp. Other bytes with a stamp that passes give rows, which mean nothing. */
#include "states.h"

enum { NODES = 200, CELLS = NODES * DG_GRAPHLETS, RANDOM_FILLS = 8 };

static void copy_stamps(state_format format, const uint8_t *from, uint8_t *to, uint64_t size) {
    for (uint64_t end = format.state_bytes; end <= size; end += format.state_bytes)
        memcpy(to + end - format.stamp_bytes, from + end - format.stamp_bytes, format.stamp_bytes);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    const state_format format = format_named(argv[1]);
    static const uint8_t constants[] = {0x00, 0x01, 0x7f, 0x80, 0xff};
    dg_graph *graph = grow_graph(NODES);
    dg_options *options = options_for(DG_METHOD_MODEL);
    float *shares = allocate(CELLS, sizeof *shares);
    double *counts = allocate(CELLS, sizeof *counts);
    uint64_t random = 1, bounds[2];
    choose_model(options, format.model_path);
    OK(dg_options_set_audit, options, 1);
    for (uint32_t order = 2; order <= 4; order++) {
        dg_estimator *estimator;
        dg_report *report;
        OK(dg_options_set_exact_up_to, options, order);
        OK(dg_estimator_new, NULL, graph, options, &estimator);
        OK(dg_estimator_split, estimator, 1, bounds, 2);
        const uint64_t size = bounds[1];
        uint8_t *states = allocate(size, 1);
        uint8_t *surveyed = allocate(size, 1);
        CHECK(size == NODES * format.state_bytes);
        OK(dg_estimator_survey, NULL, estimator, 0, size, surveyed, size);
        for (size_t fill = 0; fill < LENGTH(constants) + RANDOM_FILLS; fill++) {
            for (uint64_t byte = 0; byte < size; byte++)
                states[byte] = fill < LENGTH(constants) ? constants[fill] : random_below(&random, 256);
            const int is_zeros = fill < LENGTH(constants) && constants[fill] == 0;
            FAILS(DG_ERROR_ARGUMENT, "a part of `states`", dg_estimator_frequencies, NULL, estimator,
                  states, size, 0, NODES, shares, NULL, CELLS);
            if (!is_zeros) copy_stamps(format, surveyed, states, size);
            const dg_status status = is_zeros ? DG_ERROR_ARGUMENT : DG_OK;
            const char *words = is_zeros ? "never written" : "";
            FAILS(status, words, dg_estimator_frequencies, NULL, estimator, states, size, 0, NODES,
                  shares, NULL, CELLS);
            FAILS(status, words, dg_estimator_counts, NULL, estimator, states, size, 0, NODES,
                  counts, NULL, CELLS);
        }
        OK(dg_estimator_report, NULL, estimator, states, size, &report);
        dg_report_free(report);
        dg_estimator_free(estimator);
        free(states);
        free(surveyed);
    }
    free(shares);
    free(counts);
    dg_options_free(options);
    dg_graph_free(graph);
    return 0;
}
