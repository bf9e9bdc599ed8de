/* What the C benchmarks share. Include it first, as it asks for the POSIX clock. */
#ifndef TIMING_H
#define TIMING_H
#define _POSIX_C_SOURCE 200809L
#include <deepgraphlet.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static inline void require(dg_status status) {
    if (status == DG_OK) return;
    fprintf(stderr, "a call failed with status %d\n", (int)status);
    exit(1);
}

#endif
