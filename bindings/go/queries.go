package deepgraphlet

// #include "array.h"
import "C"

import "context"

// Queries answers questions about a few nodes or pairs of one graph, from any goroutines at once. A
// question takes time and memory that follow its nodes' neighbourhoods. Queries is immutable, and stays
// usable after its graph is closed.
type Queries struct {
	handle *handle[*C.dg_queries]
	report Report

	// The shape of the answers.
	exactColumns     map[Counted]int
	estimatedColumns int
	layout           layout
	standardErrors   bool
}

// NewQueries does all that needs the whole graph. The options of counting and estimating are fixed here,
// with WithColumnMajor, and the methods ignore them. WithMethod says what to prepare:
//
//   - MethodAuto: the triangles on each edge, for exact rows; and the sampler.
//   - MethodExact: only the triangles. Estimates are ErrArgument.
//   - MethodSample, MethodModel: only those estimates. An exact row then finds its own triangles.
func NewQueries(ctx context.Context, g *Graph, options ...Option) (*Queries, error) {
	var queries *C.dg_queries
	// Until a handle owns it, even if a callback panics.
	defer func() { C.dg_queries_free(queries) }()
	result := &Queries{exactColumns: map[Counted]int{}}
	err := g.use(ctx, options, func(c *call, graph *C.dg_graph) (err error) {
		for _, of := range []Counted{Graphlets, Orbits, EdgeOrbits} {
			if result.exactColumns[of], err = of.columns(c); err != nil {
				return err
			}
		}
		result.estimatedColumns = c.countColumns()
		result.layout = c.layout
		result.standardErrors = c.standardErrors
		told, err := c.runForReport(func(report **C.dg_report, e errorOut) C.dg_status {
			return C.dg_queries_new(c.context, graph, c.options, &queries, report, e)
		})
		result.report = told.report
		return err
	})
	if err != nil {
		return nil, err
	}
	result.handle = newHandle(queries, func(queries *C.dg_queries) { C.dg_queries_free(queries) })
	queries = nil
	return result, nil
}

// Close frees the queries, once the calls that are using them end. It may be repeated, and never fails.
func (q *Queries) Close() error {
	q.handle.close()
	return nil
}

// Report tells the plan of the estimates, even after Close.
func (q *Queries) Report() Report {
	return q.report
}

// CountNodes gives the rows that Graph.Count gives these nodes, of Graphlets or Orbits.
func (q *Queries) CountNodes(ctx context.Context, of Counted, nodes Array, options ...Option) (Table[uint64], error) {
	table := tableIn[uint64](q.layout, nodes.count, q.exactColumns[of])
	return answer(ctx, q, table, options, func(c *call, queries *C.dg_queries, e errorOut) C.dg_status {
		return C.queries_count_nodes(c.context, queries, C.uint32_t(of), nodes.inC(),
			first[C.uint64_t](table.Values), length(table.Values), e)
	})
}

// CountNodesWide is as CountNodes, in 128 bits.
func (q *Queries) CountNodesWide(ctx context.Context, of Counted, nodes Array, options ...Option) (Table[Uint128], error) {
	table := tableIn[Uint128](q.layout, nodes.count, q.exactColumns[of])
	return answer(ctx, q, table, options, func(c *call, queries *C.dg_queries, e errorOut) C.dg_status {
		return C.queries_count_nodes_wide(c.context, queries, C.uint32_t(of), nodes.inC(),
			first[C.dg_uint128](table.Values), length(table.Values), e)
	})
}

// CountPairs gives a row of EdgeOrbits for each pair of a source and its target: the orbits that their
// edge has, or would have if it alone were added.
func (q *Queries) CountPairs(ctx context.Context, sources, targets Array, options ...Option) (Table[uint64], error) {
	table := tableIn[uint64](q.layout, sources.count, q.exactColumns[EdgeOrbits])
	return answer(ctx, q, table, options, func(c *call, queries *C.dg_queries, e errorOut) C.dg_status {
		return C.queries_count_pairs(c.context, queries, sources.inC(), targets.inC(),
			first[C.uint64_t](table.Values), length(table.Values), e)
	})
}

// CountPairsWide is as CountPairs, in 128 bits.
func (q *Queries) CountPairsWide(ctx context.Context, sources, targets Array, options ...Option) (Table[Uint128], error) {
	table := tableIn[Uint128](q.layout, sources.count, q.exactColumns[EdgeOrbits])
	return answer(ctx, q, table, options, func(c *call, queries *C.dg_queries, e errorOut) C.dg_status {
		return C.queries_count_pairs_wide(c.context, queries, sources.inC(), targets.inC(),
			first[C.dg_uint128](table.Values), length(table.Values), e)
	})
}

// Estimate gives the rows that Graph.Estimate gives these nodes under the plan of Report. They have
// standard errors if NewQueries had WithStandardErrors.
func (q *Queries) Estimate(ctx context.Context, nodes Array, options ...Option) (*Rows[float32], error) {
	rows, errors := estimatedRows[float32, C.float](q, nodes.count, C.DG_GRAPHLETS)
	return answer(ctx, q, rows, options, func(c *call, queries *C.dg_queries, e errorOut) C.dg_status {
		return C.queries_estimate(c.context, queries, nodes.inC(), first[C.float](rows.Values), errors, length(rows.Values), e)
	})
}

// EstimateCounts is as Estimate, but of Graph.EstimateCounts: the orbits, if NewQueries had WithOrbits.
func (q *Queries) EstimateCounts(ctx context.Context, nodes Array, options ...Option) (*Rows[float64], error) {
	rows, errors := estimatedRows[float64, C.double](q, nodes.count, q.estimatedColumns)
	return answer(ctx, q, rows, options, func(c *call, queries *C.dg_queries, e errorOut) C.dg_status {
		return C.queries_estimate_counts(c.context, queries, nodes.inC(),
			first[C.double](rows.Values), errors, length(rows.Values), e)
	})
}

// estimatedRows gives the tables for an estimate to fill, and C's pointer to any standard errors.
func estimatedRows[T float32 | float64, Cell any](q *Queries, count, columns int) (*Rows[T], *Cell) {
	rows := &Rows[T]{Table: tableIn[T](q.layout, count, columns)}
	if !q.standardErrors {
		return rows, nil
	}
	rows.StandardErrors = tableIn[T](q.layout, count, columns)
	return rows, first[Cell](rows.StandardErrors.Values)
}

// answer gives result, once fill has filled it.
func answer[T any](ctx context.Context, q *Queries, result T, options []Option,
	fill func(*call, *C.dg_queries, errorOut) C.dg_status,
) (T, error) {
	return borrow(q.handle, func(queries *C.dg_queries) (T, error) {
		return result, withCall(ctx, options, func(c *call) error {
			return c.run(func(e errorOut) C.dg_status { return fill(c, queries, e) })
		})
	})
}
