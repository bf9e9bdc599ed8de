package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import "context"

// Similarity is what two nodes' likeness was measured by.
type Similarity uint32

const (
	// ByOrbits is graphlet degree vector similarity, from the 73 exact orbits.
	ByOrbits Similarity = C.DG_SIMILARITY_ORBITS
	// ByFrequencies is 1 − the mean, over the three orders, of the Hellinger distance.
	ByFrequencies Similarity = C.DG_SIMILARITY_FREQUENCIES
	// ByEstimatedOrbits is as ByOrbits, from estimated orbits.
	ByEstimatedOrbits Similarity = C.DG_SIMILARITY_ESTIMATED_ORBITS
	// ByDirectedOrbits is as ByOrbits, from the 730 directed orbits.
	ByDirectedOrbits Similarity = C.DG_SIMILARITY_DIRECTED_ORBITS
)

// Distance is a measure of how far apart two graphs are.
type Distance uint32

const (
	// GCD11 is the graphlet correlation distance over 11 orbits. It counts to order 4 only.
	GCD11 Distance = C.DG_DISTANCE_GCD11
	// GCD73 is the same over all 73.
	GCD73 Distance = C.DG_DISTANCE_GCD73
	// GDDA is 1 − the graphlet degree distribution agreement.
	GDDA Distance = C.DG_DISTANCE_GDDA
	// RGFD is the relative graphlet frequency distance.
	RGFD Distance = C.DG_DISTANCE_RGFD
	// DGCD13 is the directed graphlet correlation distance over 13 orbits. The graphs must keep their
	// directions.
	DGCD13 Distance = C.DG_DISTANCE_DGCD13
	// DGCD129 is the same over 129.
	DGCD129 Distance = C.DG_DISTANCE_DGCD129
)

// defaultTop is the number of matches without WithTop, as on the command line.
const defaultTop = 10

// Matches has a row for each node that was asked about, with its best match first.
type Matches struct {
	Nodes        Table[uint32]
	Similarities Table[float64] // From 0 to 1.
	Measure      Similarity
}

// Similar finds the nodes that are most like each of these. No node matches itself.
//
// MethodExact compares orbits. So does MethodAuto, which estimates them where counting would take over
// about a minute. With another method, WithModel, WithCUDA or WithExactUpTo, or without ONNX Runtime on
// such a graph, estimated frequencies are compared. Nearly all the time goes into counting, so ask for
// many nodes in one call.
func (g *Graph) Similar(ctx context.Context, nodes []uint32, options ...Option) (Matches, error) {
	return g.similar(ctx, nil, g.info.Nodes-1, nodes, options)
}

// SimilarIn is as Similar, but finds the matches among the nodes of other.
func (g *Graph) SimilarIn(ctx context.Context, other *Graph, nodes []uint32, options ...Option) (matches Matches, err error) {
	err = other.handle.use(func(searched *C.dg_graph) error {
		matches, err = g.similar(ctx, searched, other.info.Nodes, nodes, options)
		return err
	})
	return matches, err
}

func (g *Graph) similar(ctx context.Context, other *C.dg_graph, candidates int, nodes []uint32, options []Option) (Matches, error) {
	var found Matches
	var measure C.uint32_t
	err := g.use(ctx, options, func(c *call, graph *C.dg_graph) error {
		top := c.top
		if candidates <= 0 {
			top = 0
		} else if top > candidates {
			top = candidates
		}
		c.layout = rowMajor // The library gives matches only by rows.
		found.Nodes = resultTable[uint32](c, len(nodes), top)
		found.Similarities = resultTable[float64](c, len(nodes), top)
		return c.run(func(e errorOut) C.dg_status {
			return C.dg_graph_similar(c.context, graph, first[C.uint32_t](nodes), length(nodes), other, c.options,
				C.uint32_t(top), first[C.uint32_t](found.Nodes.Values), first[C.double](found.Similarities.Values),
				length(found.Nodes.Values), &measure, e)
		})
	})
	if err != nil {
		return Matches{}, err
	}
	found.Measure = Similarity(measure)
	return found, nil
}

// Compare gives the distance between every two of the graphs, as a square table. Each graph is
// counted exactly, once, whatever WithMethod says.
func Compare(ctx context.Context, graphs []*Graph, options ...Option) (Table[float64], error) {
	return compare(ctx, graphs, options, func(c *call, pointers []*C.dg_graph, distances []float64) error {
		return c.run(func(e errorOut) C.dg_status {
			return C.dg_graphs_compare(c.context, first[*C.dg_graph](pointers), length(pointers),
				C.uint32_t(c.distance), first[C.double](distances), length(distances), e)
		})
	})
}

// CompareEstimates is as Compare, from orbits that are estimated as the options say. MethodAuto counts
// each graph that takes under about a minute. The report has the plan of the last graph that was
// estimated, or MethodExact if none was.
func CompareEstimates(ctx context.Context, graphs []*Graph, options ...Option) (Table[float64], Report, error) {
	var told reported
	table, err := compare(ctx, graphs, options, func(c *call, pointers []*C.dg_graph, distances []float64) (err error) {
		told, err = c.runForReport(func(report **C.dg_report, e errorOut) C.dg_status {
			return C.dg_graphs_compare_estimates(c.context, first[*C.dg_graph](pointers), length(pointers),
				C.uint32_t(c.distance), c.options, first[C.double](distances), length(distances), report, e)
		})
		return err
	})
	return table, told.report, err
}

func compare(ctx context.Context, graphs []*Graph, options []Option,
	fill func(c *call, pointers []*C.dg_graph, distances []float64) error,
) (Table[float64], error) {
	pointers := make([]*C.dg_graph, len(graphs))
	for i, g := range graphs {
		if g.handle == nil || !g.handle.acquire() {
			return Table[float64]{}, ErrClosed
		}
		defer g.handle.release()
		pointers[i] = g.handle.pointer
	}
	table := newTable[float64](len(graphs), len(graphs))
	err := withCall(ctx, options, func(c *call) error { return fill(c, pointers, table.Values) })
	if err != nil {
		return Table[float64]{}, err
	}
	return table, nil
}
