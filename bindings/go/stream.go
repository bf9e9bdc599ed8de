package deepgraphlet

/*
#include <deepgraphlet.h>

int32_t deepgraphletGoRows(uintptr_t relay, uint64_t first, uint64_t count, void *cells);

static inline int32_t relay_frequencies(void *relay, uint64_t first, uint64_t count, const float *cells) {
    return deepgraphletGoRows((uintptr_t)relay, first, count, (void *)cells);
}

static inline int32_t relay_estimated_counts(void *relay, uint64_t first, uint64_t count, const double *cells) {
    return deepgraphletGoRows((uintptr_t)relay, first, count, (void *)cells);
}

static inline int32_t relay_counts(void *relay, uint64_t first, uint64_t count, const uint64_t *cells) {
    return deepgraphletGoRows((uintptr_t)relay, first, count, (void *)cells);
}

static inline int32_t relay_wide_counts(void *relay, uint64_t first, uint64_t count, const dg_uint128 *cells) {
    return deepgraphletGoRows((uintptr_t)relay, first, count, (void *)cells);
}

static inline dg_status stream_frequencies(const dg_context *context, const dg_graph *graph, const dg_options *options,
                                           uintptr_t relay, dg_report **report, dg_error **error) {
    return dg_graph_estimate_stream(context, graph, options, relay_frequencies, (void *)relay, report, error);
}

static inline dg_status stream_estimated_counts(const dg_context *context, const dg_graph *graph,
                                                const dg_options *options, uintptr_t relay, dg_report **report,
                                                dg_error **error) {
    return dg_graph_estimate_counts_stream(context, graph, options, relay_estimated_counts, (void *)relay, report, error);
}

static inline dg_status stream_counts(const dg_context *context, const dg_graph *graph, const dg_options *options,
                                      uint32_t of, uintptr_t relay, dg_error **error) {
    return dg_graph_count_stream(context, graph, options, of, relay_counts, (void *)relay, error);
}

static inline dg_status stream_wide_counts(const dg_context *context, const dg_graph *graph, const dg_options *options,
                                           uint32_t of, uintptr_t relay, dg_error **error) {
    return dg_graph_count_stream_wide(context, graph, options, of, relay_wide_counts, (void *)relay, error);
}
*/
import "C"

import (
	"context"
	"unsafe"
)

// EstimateStream is as Estimate, but never holds the table whole: take gets its rows in order, some
// thousands at a time, and may keep them. It runs on the calling goroutine. An error from it ends
// the call, which returns that error. WithStandardErrors and WithOutput are ErrArgument.
func (g *Graph) EstimateStream(ctx context.Context, take func(first int, rows Table[float32]) error, options ...Option) (Report, error) {
	return estimateStream(ctx, g, take, options, func(c *call, graph *C.dg_graph, report **C.dg_report, e errorOut) C.dg_status {
		return C.stream_frequencies(c.context, graph, c.options, C.uintptr_t(c.relay.handle), report, e)
	})
}

// EstimateCountsStream is as EstimateStream, for the table of EstimateCounts.
func (g *Graph) EstimateCountsStream(ctx context.Context, take func(first int, rows Table[float64]) error, options ...Option) (Report, error) {
	return estimateStream(ctx, g, take, options, func(c *call, graph *C.dg_graph, report **C.dg_report, e errorOut) C.dg_status {
		return C.stream_estimated_counts(c.context, graph, c.options, C.uintptr_t(c.relay.handle), report, e)
	})
}

func estimateStream[T float32 | float64](ctx context.Context, g *Graph, take func(int, Table[T]) error, options []Option,
	function func(*call, *C.dg_graph, **C.dg_report, errorOut) C.dg_status,
) (Report, error) {
	var result Report
	err := g.use(ctx, options, func(c *call, graph *C.dg_graph) error {
		if c.standardErrors {
			return badArgument("a stream has no standard errors")
		}
		if err := streamTo(c, take, c.countColumns()); err != nil {
			return err
		}
		told, err := c.runForReport(func(report **C.dg_report, e errorOut) C.dg_status {
			return function(c, graph, report, e)
		})
		result = told.report
		return err
	})
	return result, err
}

// CountStream is as Count, but hands the rows to take as EstimateStream does.
func (g *Graph) CountStream(ctx context.Context, of Counted, take func(first int, rows Table[uint64]) error, options ...Option) error {
	return countStream(ctx, g, of, take, options, func(c *call, graph *C.dg_graph, e errorOut) C.dg_status {
		return C.stream_counts(c.context, graph, c.options, C.uint32_t(of), C.uintptr_t(c.relay.handle), e)
	})
}

// CountStreamWide is as CountStream, in 128 bits.
func (g *Graph) CountStreamWide(ctx context.Context, of Counted, take func(first int, rows Table[Uint128]) error, options ...Option) error {
	return countStream(ctx, g, of, take, options, func(c *call, graph *C.dg_graph, e errorOut) C.dg_status {
		return C.stream_wide_counts(c.context, graph, c.options, C.uint32_t(of), C.uintptr_t(c.relay.handle), e)
	})
}

func countStream[T any](ctx context.Context, g *Graph, of Counted, take func(int, Table[T]) error, options []Option,
	function func(*call, *C.dg_graph, errorOut) C.dg_status,
) error {
	return g.use(ctx, options, func(c *call, graph *C.dg_graph) error {
		columns, err := of.columns(c)
		if err != nil {
			return err
		}
		if err := streamTo(c, take, columns); err != nil {
			return err
		}
		return c.run(func(e errorOut) C.dg_status { return function(c, graph, e) })
	})
}

// A rowsTaker hands the caller a copy of count rows of the library's, from row first on.
type rowsTaker func(first, count int, cells unsafe.Pointer) error

// streamTo prepares a call whose C function streams rows of that many values of T.
func streamTo[T any](c *call, take func(int, Table[T]) error, columns int) error {
	if take == nil {
		return badArgument("there is no function to take the rows")
	}
	c.takeRows = func(first, count int, cells unsafe.Pointer) error {
		rows := newTable[T](count, columns)
		copy(rows.Values, unsafe.Slice((*T)(cells), len(rows.Values)))
		return take(first, rows)
	}
	return c.refuseOutput("a stream")
}

//export deepgraphletGoRows
func deepgraphletGoRows(handle C.uintptr_t, first, count C.uint64_t, cells unsafe.Pointer) C.int32_t {
	r := relayOf(handle)
	// The cells last, since carry waits for the function to end.
	return r.carry(func() error { return r.call.takeRows(int(first), int(count), cells) })
}
