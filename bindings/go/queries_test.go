package deepgraphlet

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func rowsOf[T any](table Table[T], rows ...int) Table[T] {
	chosen := newTable[T](len(rows), table.Columns)
	for i, row := range rows {
		copy(chosen.Row(i), table.Row(row))
	}
	return chosen
}

func transposed[T any](table Table[T]) Table[T] {
	result := newTable[T](table.Columns, table.Rows)
	for row := 0; row < table.Rows; row++ {
		for column, value := range table.Row(row) {
			result.Row(column)[row] = value
		}
	}
	return result
}

func widened(table Table[uint64]) Table[Uint128] {
	wide := newTable[Uint128](table.Rows, table.Columns)
	for i, count := range table.Values {
		wide.Values[i].Low = count
	}
	return wide
}

// pairsOfTangle gives a new pair and the first edge of tangle(60), and their rows from a whole count.
func pairsOfTangle() (sources, targets Array, want Table[uint64]) {
	sources, targets = EndsOf([][2]int{{58, 59}, {1, 0}})
	joined := tangle(60)
	joined.Sources = append(joined.Sources, 58)
	joined.Targets = append(joined.Targets, 59)
	before := must(tangle(60).graph().Count(background, EdgeOrbits))
	after := must(joined.graph().Count(background, EdgeOrbits))
	want = rowsOf(after, before.Rows, 0)
	copy(want.Row(1), before.Row(0))
	return sources, targets, want
}

func TestEveryWayToCountTakesNodesAndPairs(t *testing.T) {
	graph := tangle(60).graph()
	check := func(of Counted, chosen Option, want Table[uint64]) {
		wantEqual(t, must(graph.Count(background, of, chosen)), want)
		wantEqual(t, must(graph.CountWide(background, of, chosen)), widened(want))
		streamed := newTable[uint64](0, want.Columns)
		wantError(t, graph.CountStream(background, of, func(_ int, rows Table[uint64]) error {
			streamed.Rows += rows.Rows
			streamed.Values = append(streamed.Values, rows.Values...)
			return nil
		}, chosen), nil)
		wantEqual(t, streamed, want)
		counter := must(NewCounter(background, graph, of, chosen))
		wantEqual(t, must(counter.Rows(background, 0, counter.RowCount())), want)
	}
	whole := must(graph.Count(background, Orbits))
	check(Orbits, WithCountNodes(ArrayOf([]int64{7, 0, 7})), rowsOf(whole, 7, 0, 7))
	check(Orbits, WithCountNodes(ArrayOf([]int32{60}).FromOne()), rowsOf(whole, 59))
	check(Orbits, WithCountNodes(Array{}), rowsOf(whole))
	check(Orbits, WithNodes([]uint32{7}), whole)
	sources, targets, pairs := pairsOfTangle()
	check(EdgeOrbits, WithPairs(sources, targets), pairs)
	check(EdgeOrbits, WithPairs(EndsOf([][2]int{})), rowsOf(pairs))
}

func TestAFileNamesTheChosenRows(t *testing.T) {
	graph := must(FromEdges(background, paw.Nodes, paw.Sources, paw.Targets, WithNames([]string{"a", "b", "c", "d"})))
	path := filepath.Join(t.TempDir(), "counts.csv")
	written := func(of Counted, chosen Option) string {
		must(graph.Count(background, of, chosen, WithOrder(3), WithOutput(path)))
		return string(must(os.ReadFile(path)))
	}
	wantEqual(t, written(Graphlets, WithCountNodes(ArrayOf([]int{3, 2}))), "node,G1,G2\nd,2,0\nc,2,1\n")
	wantEqual(t, written(EdgeOrbits, WithPairs(EndsOf([][2]int{{3, 0}}))), "source,target,O0,O1\nd,a,1,1\n")
}

func TestMessagesSpellTheOptionsOfChosenRows(t *testing.T) {
	graph := paw.graph()
	one := ArrayOf([]int{1})
	wantWithin(t, errorOf(graph.Count(background, Totals, WithCountNodes(one))).Error(), "WithCountNodes chooses")
	wantWithin(t, errorOf(graph.Count(background, Orbits, WithPairs(one, ArrayOf([]int{2})))).Error(), "WithPairs chooses")
	wantWithin(t, errorOf(graph.Count(background, EdgeOrbits, WithPairs(one, one))).Error(), "itself")
	var note Notice
	must(NewCounter(background, graph, Orbits, WithColumnMajor(), WithNotices(func(notice Notice) { note = notice })))
	wantWithin(t, note.Text, "WithColumnMajor ignored")
}

func TestColumnMajorResultsAreTransposedTables(t *testing.T) {
	graph := tangle(60).graph()
	byColumn := WithColumnMajor()
	counts := must(graph.Count(background, Graphlets))
	columns := must(graph.Count(background, Graphlets, byColumn))
	wantEqual(t, columns, transposed(counts))
	wantError(t, errorOf(Score(columns, counts)), ErrArgument)
	wantEqual(t, must(graph.Tuples(background, byColumn)), transposed(must(graph.Tuples(background))))
	cycles := must(NewPatterns(background, "cycles:4"))
	wantEqual(t, must(graph.Substructures(background, cycles, OfNodes, byColumn)),
		transposed(must(graph.Substructures(background, cycles, OfNodes))))

	sampled := WithMethod(MethodSample)
	usual := must(graph.Estimate(background, sampled, WithStandardErrors()))
	estimate := must(graph.Estimate(background, sampled, WithStandardErrors(), byColumn))
	wantEqual(t, estimate.Table, transposed(usual.Table))
	wantEqual(t, estimate.StandardErrors, transposed(usual.StandardErrors))
	queries := must(NewQueries(background, graph, byColumn))
	wantEqual(t, must(queries.CountNodes(background, Graphlets, ArrayOf([]int{4, 9}))), transposed(rowsOf(counts, 4, 9)))

	// These give the usual tables.
	nodes := []uint32{4, 9}
	wantEqual(t, must(graph.Similar(background, nodes, byColumn)), must(graph.Similar(background, nodes)))
	counter := must(NewCounter(background, graph, Graphlets, byColumn))
	wantEqual(t, must(counter.Rows(background, 0, counts.Rows, byColumn)), counts)
	estimator := must(NewEstimator(background, graph, sampled, byColumn))
	wantEqual(t, must(estimator.Frequencies(background, nil, 0, counts.Rows)).Table, usual.Table)
	wantError(t, graph.CountStream(background, Graphlets, func(_ int, rows Table[uint64]) error {
		wantEqual(t, rows, counts)
		return nil
	}, byColumn), nil)
	wantError(t, errorOf(CountBatch(background, []EdgeList{paw}, Orbits, byColumn)), ErrArgument)
}

func TestGoroutinesShareQueries(t *testing.T) {
	graph := tangle(60).graph()
	whole := must(graph.Count(background, Orbits))
	sources, targets, pairs := pairsOfTangle()
	queries := must(NewQueries(background, graph, WithMethod(MethodExact)))
	graph.Close()
	var group sync.WaitGroup
	for node := 0; node < whole.Rows; node++ {
		group.Add(1)
		go func(node int) {
			defer group.Done()
			wantEqual(t, must(queries.CountNodes(background, Orbits, ArrayOf([]int{node}))), rowsOf(whole, node))
			wantEqual(t, must(queries.CountPairs(background, sources, targets)), pairs)
		}(node)
	}
	group.Wait()
	wantEqual(t, must(queries.CountNodesWide(background, Orbits, sources)), widened(rowsOf(whole, 58, 1)))
	wantEqual(t, must(queries.CountPairsWide(background, sources, targets)), widened(pairs))
	wantError(t, errorOf(queries.CountNodes(background, Totals, sources)), ErrArgument)
	wantWithin(t, errorOf(queries.Estimate(background, sources)).Error(), "WithMethod(MethodExact)")

	ctx, cancel := context.WithCancel(background)
	defer cancel()
	cancelAtOnce := WithProgress(func(Progress) { cancel() })
	wantError(t, errorOf(queries.CountPairs(ctx, sources, targets, cancelAtOnce)), context.Canceled)

	wantError(t, queries.Close(), nil)
	wantError(t, queries.Close(), nil)
	wantError(t, errorOf(queries.CountPairs(background, sources, targets)), ErrClosed)
	wantEqual(t, queries.Report().Method, MethodExact)
}

func TestQueriesEstimateAsTheGraphDoes(t *testing.T) {
	graph := tangle(60).graph()
	nodes := []uint32{9, 2}
	plan := []Option{WithMethod(MethodSample), WithExactUpTo(2), WithSamples(64), WithStandardErrors(), WithNodes(nodes)}
	queries := must(NewQueries(background, graph, append(plan, WithOrbits())...))
	wantEqual(t, queries.Report().Samples, 64)
	frequencies := must(graph.Estimate(background, plan...))
	wantEqual(t, *must(queries.Estimate(background, ArrayOf(nodes))), Rows[float32]{frequencies.Table, frequencies.StandardErrors})
	orbits := must(graph.EstimateCounts(background, append(plan, WithOrbits())...))
	wantEqual(t, *must(queries.EstimateCounts(background, ArrayOf(nodes))), Rows[float64]{orbits.Table, orbits.StandardErrors})
}
