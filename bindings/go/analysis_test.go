package deepgraphlet

import "testing"

// turnedPaw is the triangle 1, 2, 3 with node 0 hanging from 1.
var turnedPaw = EdgeList{4, []uint32{3, 2, 1, 1}, []uint32{2, 1, 3, 0}}

func TestSimilarNodes(t *testing.T) {
	twins := must(paw.graph().Similar(background, []uint32{1, 0}))
	wantEqual(t, []int{twins.Nodes.Rows, twins.Nodes.Columns}, []int{2, 3})
	wantEqual(t, []uint32{twins.Nodes.Row(0)[0], twins.Nodes.Row(1)[0]}, []uint32{0, 1})
	wantEqual(t, twins.Similarities.Row(1)[0], 1)
	wantEqual(t, twins.Measure, ByOrbits)

	across := must(paw.graph().SimilarIn(background, turnedPaw.graph(), []uint32{3, 2}, WithTop(1)))
	wantEqual(t, across.Nodes.Values, []uint32{0, 1})
	wantEqual(t, must(paw.graph().SimilarIn(background, turnedPaw.graph(), nil)).Nodes.Columns, 4)
	wantEqual(t, must(EdgeList{}.graph().Similar(background, nil)).Nodes.Columns, 0)

	sampled := must(tangle(50).graph().Similar(background, []uint32{7}, WithMethod(MethodSample)))
	wantEqual(t, sampled.Nodes.Columns, 10)
	wantEqual(t, sampled.Measure, ByFrequencies)
}

func TestDistancesBetweenGraphs(t *testing.T) {
	graphs := []*Graph{paw.graph(), turnedPaw.graph(), tangle(50).graph()}
	seen := map[float64]bool{0: true}
	for _, distance := range []Distance{GCD11, GCD73, GDDA, RGFD} {
		table := must(Compare(background, graphs, WithDistance(distance)))
		wantEqual(t, table.Row(0)[1] < 1e-9, true)
		wantEqual(t, table.Row(0)[2], table.Row(2)[0])
		seen[table.Row(0)[2]] = true
	}
	wantEqual(t, len(seen), 5)
	wantEqual(t, must(Compare(background, graphs)), must(Compare(background, graphs, WithDistance(GCD11))))
	wantEqual(t, must(Compare(background, nil)).Rows, 0)
}

func TestDistancesFromEstimatesSaySo(t *testing.T) {
	graphs := []*Graph{paw.graph(), tangle(50).graph()}
	exact := must(Compare(background, graphs))
	cheap, report, err := CompareEstimates(background, graphs)
	wantError(t, err, nil)
	wantEqual(t, cheap, exact)
	wantEqual(t, report.Method, MethodExact)

	options := []Option{WithMethod(MethodSample), WithExactUpTo(2), WithSamples(16)}
	sampled, report, err := CompareEstimates(background, graphs, options...)
	wantError(t, err, nil)
	wantEqual(t, sampled.Row(0)[1] != exact.Row(0)[1], true)
	wantEqual(t, report.Method, MethodSample)
	wantEqual(t, must(Compare(background, graphs, options...)), exact)
}

func TestFailuresToAnalyseHaveTheirKinds(t *testing.T) {
	graph, closed := paw.graph(), paw.graph()
	wantError(t, closed.Close(), nil)
	wantError(t, errorOf(graph.Similar(background, []uint32{4})), ErrArgument)
	wantError(t, errorOf(graph.Similar(background, []uint32{0}, WithTop(0))), ErrArgument)
	wantError(t, errorOf(graph.SimilarIn(background, closed, []uint32{0})), ErrClosed)
	wantError(t, errorOf(Compare(background, []*Graph{graph, closed})), ErrClosed)
	wantError(t, errorOf(Compare(background, []*Graph{graph}, WithDistance(99))), ErrArgument)
}
