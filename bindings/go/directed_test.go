package deepgraphlet

import (
	"strings"
	"testing"
)

func TestAGraphKeepsItsDirectionsWhenAsked(t *testing.T) {
	// A feed-forward loop, and a mutual pair at its end.
	list := EdgeList{4, []uint32{0, 0, 1, 2, 3}, []uint32{1, 2, 2, 3, 2}}
	directed := WithDirected()
	legend := must(DirectedLegend(Triads))
	wantEqual(t, legend[8], LegendEntry{"030T", "1>0 2>0 2>1", "030T", -1, 7, 5})
	census := []uint64{0, 1, 0, 0, 0, 0, 2, 0, 1, 0, 0, 0, 0, 0, 0, 0}
	for _, graph := range []*Graph{
		must(FromEdges(background, list.Nodes, list.Sources, list.Targets, directed)),
		must(FromCSR(background, []uint64{0, 2, 3, 4, 5}, list.Targets, directed)),
		must(ReadGraph(background, list.file(t), directed)),
	} {
		info := graph.Info()
		wantEqual(t, []any{info.IsDirected, info.Arcs, info.Edges, info.DroppedRepeats}, []any{true, 5, 4, 0})
		wantEqual(t, must(graph.Count(background, Triads, directed)).Values, census)
		wantEqual(t, len(must(graph.Count(background, Orbits, directed)).Row(0)), 730)
		tails, heads, err := graph.Arcs(background)
		wantError(t, err, nil)
		wantEqual(t, EdgeList{4, tails, heads}, list)
		wantEqual(t, must(graph.Similar(background, []uint32{0}, directed)).Measure, ByDirectedOrbits)
		wantEqual(t, must(Compare(background, []*Graph{graph, graph}, WithDistance(DGCD129))).Values, []float64{0, 0, 0, 0})
		wantEqual(t, strings.Contains(must(graph.HTMLReport(background, "arcs", directed)).HTML, "feed-forward loop"), true)
		wantError(t, errorOf(graph.Estimate(background, directed)), ErrArgument)
	}
	wantWithin(t, detailsOf(t, errorOf(list.graph().Count(background, Triads, directed))).Text, "WithDirected()")
}
