package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import "context"

// An Estimate has a row for each node, and the 29 columns G1 to G29, or with WithOrbits the 73 columns
// O0 to O72.
type Estimate[T float32 | float64] struct {
	Table[T]
	StandardErrors Table[T] // Empty without WithStandardErrors.
	Report         Report
	Forecast       *Forecast // Nil without WithExplain.
}

// Estimate gives each node's local graphlet frequencies. They sum to 1 within each order, or are
// all 0 where the node is in no graphlet of that order.
func (g *Graph) Estimate(ctx context.Context, options ...Option) (*Estimate[float32], error) {
	return estimate[float32](ctx, g, options,
		func(c *call, graph *C.dg_graph, values, errors *C.float, cells C.uint64_t, report **C.dg_report, e errorOut) C.dg_status {
			return C.dg_graph_estimate(c.context, graph, c.options, values, errors, cells, report, e)
		})
}

// EstimateCounts is as Estimate, but gives counts: of the graphlets, or with WithOrbits of the orbits.
// Those of MethodSample are unbiased.
func (g *Graph) EstimateCounts(ctx context.Context, options ...Option) (*Estimate[float64], error) {
	return estimate[float64](ctx, g, options,
		func(c *call, graph *C.dg_graph, values, errors *C.double, cells C.uint64_t, report **C.dg_report, e errorOut) C.dg_status {
			return C.dg_graph_estimate_counts(c.context, graph, c.options, values, errors, cells, report, e)
		})
}

// Tuples gives the k-tuple features of the DeepGraphlet paper: the share of each node's
// degree-weighted tuples that induce each graphlet. They are not estimates of frequencies.
func (g *Graph) Tuples(ctx context.Context, options ...Option) (Table[float32], error) {
	var table Table[float32]
	err := g.use(ctx, options, func(c *call, graph *C.dg_graph) error {
		table = resultTable[float32](c, g.info.Nodes, C.DG_GRAPHLETS)
		return c.run(func(e errorOut) C.dg_status {
			return C.dg_graph_tuples(c.context, graph, c.options, first[C.float](table.Values), length(table.Values), e)
		})
	})
	if err != nil {
		return Table[float32]{}, err
	}
	return table, nil
}

func estimate[T float32 | float64, Cell any](ctx context.Context, g *Graph, options []Option,
	function func(*call, *C.dg_graph, *Cell, *Cell, C.uint64_t, **C.dg_report, errorOut) C.dg_status,
) (*Estimate[T], error) {
	var result Estimate[T]
	err := g.use(ctx, options, func(c *call, graph *C.dg_graph) error {
		if !c.explain {
			result.Table = resultTable[T](c, c.rows(g), c.countColumns())
		}
		cells := length(result.Values)
		// Even when explaining, a pointer tells the library to plan for standard errors.
		var errors *Cell
		if c.standardErrors && c.errorsOutput == nil {
			if !c.explain {
				result.StandardErrors = tableIn[T](c.layout, c.rows(g), c.countColumns())
			}
			errors = first[Cell](result.StandardErrors.Values)
			cells = length(result.StandardErrors.Values)
		}
		told, err := c.runForReport(func(report **C.dg_report, e errorOut) C.dg_status {
			return function(c, graph, first[Cell](result.Values), errors, cells, report, e)
		})
		result.Report = told.report
		result.Forecast = told.forecast
		return err
	})
	if err != nil {
		return nil, err
	}
	return &result, nil
}
