package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import "context"

// WithDirected makes a new graph keep its directions: each edge leads from its source to its target,
// and one that a file calls undirected is a mutual pair. Counting, Motifs and Similar then use directions
// with it, and any other job refuses it. The order is 3, or by default 4.
func WithDirected() Option {
	return func(c *call) error {
		c.directed = true
		return check(func(e errorOut) C.dg_status { return C.dg_options_set_directed(c.options, 1, e) })
	}
}

// Arcs gives the tail and the head of each distinct arc, of a graph that keeps its directions: first one
// for each edge, as in Edges, and then the second of each mutual pair.
func (g *Graph) Arcs(ctx context.Context, options ...Option) (tails, heads []uint32, err error) {
	return g.ends(ctx, g.info.Arcs, options, func(c *call, graph *C.dg_graph, tails, heads []uint32, e errorOut) C.dg_status {
		return C.dg_graph_arcs(c.context, graph, first[C.uint32_t](tails), first[C.uint32_t](heads), length(tails), e)
	})
}

// A LegendEntry says what one column of directed counts stands for. A number that it lacks is -1.
type LegendEntry struct {
	Column   string // Such as "D5", "DO14" or "030T".
	Arcs     string // The pattern's, such as "0>1 1>2".
	Triad    string // At order 3: the pattern's name in the triad census.
	Node     int    // For an orbit: one of the pattern's nodes that have it.
	Isoclass int    // At orders 3 and 4: igraph's number for the pattern.
	Sarajlic int    // The number in Sarajlić et al. 2016, unless it has a mutual pair.
}

// DirectedLegend gives the columns of a count with WithDirected, at order 4. A table of order 3 has the
// first of them.
func DirectedLegend(of Counted) ([]LegendEntry, error) {
	var legend []LegendEntry
	err := withCall(context.Background(), []Option{WithDirected()}, func(c *call) error {
		columns, err := of.columns(c)
		for column := 0; column < columns && err == nil; column++ {
			var name, arcs, triad *C.char
			var node, isoclass, sarajlic C.int32_t
			err = check(func(e errorOut) C.dg_status {
				return C.dg_directed_legend(C.uint32_t(of), C.uint64_t(column),
					&name, &arcs, &triad, &node, &isoclass, &sarajlic, e)
			})
			legend = append(legend, LegendEntry{
				C.GoString(name), C.GoString(arcs), C.GoString(triad), int(node), int(isoclass), int(sarajlic),
			})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return legend, nil
}
