/* Reads a graph, and prints the seconds that took, the peak memory in kB, and the edges.
 * Usage: reading GRAPH */
#include "timing.h"

#include <deepgraphlet.h>
#include <stdio.h>

int main(int argc, char **argv) {
    dg_graph *graph;
    uint64_t edges;
    long peak = 0;
    char line[256];
    double started = now();
    if (argc != 2 || dg_graph_read(NULL, argv[1], NULL, &graph, NULL)) return 1;
    double seconds = now() - started;
    if (dg_graph_property(graph, DG_PROPERTY_EDGES, &edges, NULL)) return 1;
    /* getrusage() would also count the memory of the process that started this one. */
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status)) sscanf(line, "VmHWM: %ld", &peak);
    printf("%f %ld %llu\n", seconds, peak, (unsigned long long)edges);
    return 0;
}
