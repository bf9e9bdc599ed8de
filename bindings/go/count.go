package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import (
	"context"
	"math/big"
)

// Counted is what a table of exact counts holds.
type Counted uint32

const (
	// Graphlets has a row for each node, and 2, 8, 29 or 141 columns from G1 on, for order 3 to 6.
	Graphlets Counted = C.DG_COUNT_GRAPHLETS
	// Orbits has a row for each node, and 4, 15, 73 or 480 columns, numbered as in ORCA and SCOPE.
	Orbits Counted = C.DG_COUNT_ORBITS
	// EdgeOrbits has a row for each edge, and 2, 12 or 68 columns, numbered as in ORCA.
	EdgeOrbits Counted = C.DG_COUNT_EDGE_ORBITS
	// Totals has one row, of each graphlet's copies in the whole graph.
	Totals Counted = C.DG_COUNT_TOTALS
	// Triads has one row, of the triad census's 16 classes. It needs WithDirected.
	Triads Counted = C.DG_COUNT_TRIADS
)

// Uint128 is the number High × 2^64 + Low.
type Uint128 struct {
	Low, High uint64
}

// Big converts the number.
func (u Uint128) Big() *big.Int {
	number := new(big.Int).SetUint64(u.High)
	number.Lsh(number, 64)
	return number.Or(number, new(big.Int).SetUint64(u.Low))
}

// String gives the number in decimal.
func (u Uint128) String() string {
	return u.Big().String()
}

// Count gives exact counts, or ErrOverflow if one does not fit 64 bits.
func (g *Graph) Count(ctx context.Context, of Counted, options ...Option) (Table[uint64], error) {
	return count(ctx, g, of, options, func(c *call, graph *C.dg_graph, counts []uint64, e errorOut) C.dg_status {
		if c.output != nil { // A text file holds any count.
			return C.dg_graph_count_wide(c.context, graph, c.options, C.uint32_t(of), nil, 0, e)
		}
		return C.dg_graph_count(c.context, graph, c.options, C.uint32_t(of), first[C.uint64_t](counts), length(counts), e)
	})
}

// CountWide is as Count, in 128 bits, which hold every count.
func (g *Graph) CountWide(ctx context.Context, of Counted, options ...Option) (Table[Uint128], error) {
	return count(ctx, g, of, options, func(c *call, graph *C.dg_graph, counts []Uint128, e errorOut) C.dg_status {
		return C.dg_graph_count_wide(c.context, graph, c.options, C.uint32_t(of), first[C.dg_uint128](counts), length(counts), e)
	})
}

func count[T any](ctx context.Context, g *Graph, of Counted, options []Option,
	function func(*call, *C.dg_graph, []T, errorOut) C.dg_status,
) (Table[T], error) {
	var table Table[T]
	err := g.use(ctx, options, func(c *call, graph *C.dg_graph) error {
		columns, err := of.columns(c)
		if err != nil {
			return err
		}
		table = resultTable[T](c, c.countRows(g, of), columns)
		return c.run(func(e errorOut) C.dg_status { return function(c, graph, table.Values, e) })
	})
	if err != nil {
		return Table[T]{}, err
	}
	return table, nil
}

func (of Counted) rows(nodes, edges int) int {
	switch of {
	case EdgeOrbits:
		return edges
	case Totals, Triads:
		return 1
	}
	return nodes
}

func (of Counted) columns(c *call) (int, error) {
	var columns C.uint64_t
	err := check(func(e errorOut) C.dg_status {
		return C.dg_options_count_columns(c.options, C.uint32_t(of), &columns, e)
	})
	return int(columns), err
}
