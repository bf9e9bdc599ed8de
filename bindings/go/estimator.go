package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import "context"

// An Estimator makes an estimate in two stages, each of which can be cut into ranges for any
// goroutines, processes or machines. Each makes an estimator of the same graph and options. Then
// Survey makes the states, in the parts that Split gives; and with all states in one slice, such as
// a mapped file, Frequencies gives any rows of Graph.Estimate, byte for byte.
//
// States are opaque bytes, aligned to 8 as make and mmap give them. Only MethodModel has any.
// An estimator is immutable, and stays usable after its graph is closed.
type Estimator struct {
	handle         *handle[*C.dg_estimator]
	rows           int
	countColumns   int
	standardErrors bool
	takeCountAudit func(CountAudit)
}

// Rows are some consecutive rows of an Estimate.
type Rows[T float32 | float64] struct {
	Table[T]
	StandardErrors Table[T] // Empty without WithStandardErrors.
}

// mostParts is the library's limit, which Split checks before it allocates the bounds.
const mostParts = 1 << 20

// NewEstimator chooses the plan and does what needs the whole graph. The options of estimating are
// fixed here, and the estimator's methods ignore them. WithStandardErrors does not steer MethodAuto
// away from the model: give MethodSample with it.
func NewEstimator(ctx context.Context, g *Graph, options ...Option) (*Estimator, error) {
	var result *Estimator
	err := g.use(ctx, options, func(c *call, graph *C.dg_graph) error {
		var estimator *C.dg_estimator
		// Until a handle owns it, even if a callback panics.
		defer func() { C.dg_estimator_free(estimator) }()
		err := c.run(func(e errorOut) C.dg_status {
			return C.dg_estimator_new(c.context, graph, c.options, &estimator, e)
		})
		if err == nil {
			owner := newHandle(estimator, func(estimator *C.dg_estimator) { C.dg_estimator_free(estimator) })
			estimator = nil
			result = &Estimator{
				handle:         owner,
				rows:           c.rows(g),
				countColumns:   c.countColumns(),
				standardErrors: c.standardErrors,
				takeCountAudit: c.takeCountAudit,
			}
		}
		return err
	})
	return result, err
}

// Close frees the estimator, once the calls that are using it end. It may be repeated, and never fails.
func (s *Estimator) Close() error {
	s.handle.close()
	return nil
}

// RowCount gives the rows of the whole table: one for each node, or for each of WithNodes.
func (s *Estimator) RowCount() int {
	return s.rows
}

// Split cuts the states into 1 to 2^20 parts of about equal work. Part i is
// states[bounds[i]:bounds[i+1]], and may be empty; the last bound is the size of all states.
func (s *Estimator) Split(parts int) (bounds []int, err error) {
	if parts < 1 || parts > mostParts {
		return nil, badArgument("parts is %d, but must be from 1 to %d", parts, mostParts)
	}
	found := make([]uint64, parts+1)
	err = s.handle.use(func(estimator *C.dg_estimator) error {
		return check(func(e errorOut) C.dg_status {
			return C.dg_estimator_split(estimator, C.uint32_t(parts), first[C.uint64_t](found), length(found), e)
		})
	})
	if err != nil {
		return nil, err
	}
	for _, bound := range found {
		bounds = append(bounds, int(bound))
	}
	return bounds, nil
}

// Survey fills part with the states' bytes from start to start+len(part), which are bounds from Split.
func (s *Estimator) Survey(ctx context.Context, start int, part []byte, options ...Option) error {
	if start < 0 {
		return badArgument("start is %d, which is out of range", start)
	}
	return s.use(ctx, options, func(c *call, estimator *C.dg_estimator) error {
		return c.run(func(e errorOut) C.dg_status {
			return C.dg_estimator_survey(c.context, estimator, C.uint64_t(start), C.uint64_t(start)+length(part),
				first[C.uint8_t](part), length(part), e)
		})
	})
}

// Frequencies gives count rows of Graph.Estimate, from row from on. It needs all of the states.
func (s *Estimator) Frequencies(ctx context.Context, states []byte, from, count int, options ...Option) (*Rows[float32], error) {
	return estimateRows[float32](ctx, s, from, count, C.DG_GRAPHLETS, options,
		func(c *call, estimator *C.dg_estimator, values, errors *C.float, cells C.uint64_t, e errorOut) C.dg_status {
			return C.dg_estimator_frequencies(c.context, estimator, first[C.uint8_t](states), length(states),
				C.uint64_t(from), C.uint64_t(count), values, errors, cells, e)
		})
}

// Counts is as Frequencies, but of Graph.EstimateCounts: the orbits, if NewEstimator had WithOrbits.
func (s *Estimator) Counts(ctx context.Context, states []byte, from, count int, options ...Option) (*Rows[float64], error) {
	return estimateRows[float64](ctx, s, from, count, s.countColumns, options,
		func(c *call, estimator *C.dg_estimator, values, errors *C.double, cells C.uint64_t, e errorOut) C.dg_status {
			return C.dg_estimator_counts(c.context, estimator, first[C.uint8_t](states), length(states),
				C.uint64_t(from), C.uint64_t(count), values, errors, cells, e)
		})
}

// Report tells the plan, and runs the audit if NewEstimator had WithAudit or WithCountAudit. Only an
// audit reads the states, which otherwise may be nil.
func (s *Estimator) Report(ctx context.Context, states []byte, options ...Option) (Report, error) {
	var result Report
	err := s.use(ctx, options, func(c *call, estimator *C.dg_estimator) error {
		c.takeCountAudit = s.takeCountAudit
		told, err := c.runForReport(func(report **C.dg_report, e errorOut) C.dg_status {
			return C.dg_estimator_report(c.context, estimator, first[C.uint8_t](states), length(states), report, e)
		})
		result = told.report
		return err
	})
	return result, err
}

func (s *Estimator) use(ctx context.Context, options []Option, body func(*call, *C.dg_estimator) error) error {
	return s.handle.use(func(estimator *C.dg_estimator) error {
		return withCall(ctx, options, func(c *call) error { return body(c, estimator) })
	})
}

func estimateRows[T float32 | float64, Cell any](ctx context.Context, s *Estimator, from, count, columns int, options []Option,
	function func(*call, *C.dg_estimator, *Cell, *Cell, C.uint64_t, errorOut) C.dg_status,
) (*Rows[T], error) {
	var result Rows[T]
	err := s.use(ctx, options, func(c *call, estimator *C.dg_estimator) error {
		if err := checkRange(from, count, s.rows); err != nil {
			return err
		}
		result.Table = newTable[T](count, columns)
		var errors *Cell
		if s.standardErrors {
			result.StandardErrors = newTable[T](count, columns)
			errors = first[Cell](result.StandardErrors.Values)
		}
		return c.run(func(e errorOut) C.dg_status {
			return function(c, estimator, first[Cell](result.Values), errors, length(result.Values), e)
		})
	})
	if err != nil {
		return nil, err
	}
	return &result, nil
}
