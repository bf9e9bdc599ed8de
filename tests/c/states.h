/* What the tests know of the states, which are opaque to a user. */
#ifndef STATES_H
#define STATES_H

#include "check.h"

typedef struct {
    const char *name;
    /* NULL for the built-in model. */
    const char *model_path;
    uint64_t state_bytes;
    /* A state ends in its stamp. */
    uint64_t stamp_bytes;
    /* Whether a stamp of zeros passes. */
    int takes_unstamped;
} state_format;

static inline state_format format_named(const char *name) {
    const state_format built_in = {.name = "built_in", .state_bytes = 16, .stamp_bytes = 2};
    const state_format trees = {.name = "trees",
                                .model_path = "trees.onnx",
                                .state_bytes = 192,
                                .stamp_bytes = 4,
                                .takes_unstamped = 1};
    CHECK(same_text(name, built_in.name) || same_text(name, trees.name));
    return same_text(name, trees.name) ? trees : built_in;
}

static inline void choose_model(dg_options *options, const char *path) {
    dg_model *model = NULL;
    if (path) OK(dg_model_load, NULL, path, &model);
    OK(dg_options_set_model, options, model);
    dg_model_free(model);
}

static inline void erase_stamps(state_format format, uint8_t *states, uint64_t size) {
    for (uint64_t end = format.state_bytes; end <= size; end += format.state_bytes)
        memset(states + end - format.stamp_bytes, 0, format.stamp_bytes);
}

#endif
