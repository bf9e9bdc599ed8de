package deepgraphlet

import (
	"math"
	"testing"
)

func TestMotifsFindThatSeparateTrianglesAreNoChance(t *testing.T) {
	list := EdgeList{Nodes: 60}
	for node := uint32(0); node < 60; node++ {
		list.Sources = append(list.Sources, node)
		list.Targets = append(list.Targets, node/3*3+(node+1)%3)
	}
	found := must(list.graph().Motifs(background, WithRandomGraphs(19)))
	wantEqual(t, []int{len(found.Rows), found.RandomGraphs}, []int{8, 19})
	wantWithin(t, found.Summary, "19 random graphs")
	triangle, claw := found.Rows[1], found.Rows[3]
	wantEqual(t, []any{triangle.Pattern, triangle.Name, triangle.Count, triangle.P}, []any{"G2", "triangle", 20.0, 0.1})
	wantEqual(t, triangle.Z, (triangle.Count-triangle.RandomMean)/triangle.RandomSD)
	wantEqual(t, math.IsNaN(claw.Z) && math.IsNaN(claw.Profile), true)

	cycles := must(FromEdges(background, list.Nodes, list.Sources, list.Targets, WithDirected()))
	triads := must(cycles.Motifs(background, WithDirected(), WithOrder(3), WithRandomGraphs(19))).Rows
	wantEqual(t, []any{len(triads), triads[8].Name, triads[8].Count}, []any{13, "feedback loop (030C)", 20.0})
	wantError(t, errorOf(cycles.Motifs(background, WithRandomGraphs(1))), ErrArgument)
}
