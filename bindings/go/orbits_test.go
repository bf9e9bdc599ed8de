package deepgraphlet

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	graphletColumns = 29
	orbitColumns    = 73
)

func sampling(more ...Option) []Option {
	return append(more, WithMethod(MethodSample), WithExactUpTo(3), WithSamples(16))
}

func TestAnExactPlanGivesTheCountedOrbits(t *testing.T) {
	graph := tangle(30).graph()
	estimate := must(graph.EstimateCounts(background, WithOrbits()))
	wantEqual(t, estimate.Columns, orbitColumns)
	for cell, count := range must(graph.Count(background, Orbits)).Values {
		wantEqual(t, estimate.Values[cell], float64(count))
	}
	wantError(t, errorOf(graph.Estimate(background, WithOrbits())), ErrArgument)

	path := filepath.Join(t.TempDir(), "orbits.csv")
	must(graph.EstimateCounts(background, WithOrbits(), WithOutput(path)))
	wantEqual(t, strings.HasPrefix(string(must(os.ReadFile(path))), "node,O0,O1,"), true)
}

func TestAnEstimatorGivesTheOrbitsOfOneCall(t *testing.T) {
	graph := tangle(30).graph()
	options := sampling(WithOrbits(), WithStandardErrors(), WithNodes([]uint32{7, 2}))
	want := must(graph.EstimateCounts(background, options...))
	wantEqual(t, len(want.StandardErrors.Values), 2*orbitColumns)
	estimator := must(NewEstimator(background, graph, options...))
	defer estimator.Close()
	wantEqual(t, must(estimator.Counts(background, nil, 0, 2)), &Rows[float64]{want.Table, want.StandardErrors})
}

func TestAStreamGivesTheEstimatedCountsOfOneCall(t *testing.T) {
	graph := tangle(30).graph()
	for _, options := range [][]Option{sampling(), sampling(WithOrbits())} {
		var streamed []float64
		keep := func(_ int, rows Table[float64]) error {
			streamed = append(streamed, rows.Values...)
			return nil
		}
		report := must(graph.EstimateCountsStream(background, keep, options...))
		want := must(graph.EstimateCounts(background, options...))
		wantEqual(t, streamed, want.Values)
		wantEqual(t, report, want.Report)
	}
}

func TestAnAuditMeasuresTheCountsIfThereAreAny(t *testing.T) {
	graph := tangle(30).graph()
	hub := WithNodes([]uint32{0})
	var audits []CountAudit
	keep := WithCountAudit(func(audit CountAudit) { audits = append(audits, audit) })

	model := must(LoadModel(background, "../../tests/data/tuples.onnx"))
	defer model.Close()
	wantEqual(t, must(graph.Estimate(background, WithModel(model), hub, keep)).Report.Audit.Divergence > 0, true)
	wantEqual(t, len(audits), 0)

	must(graph.Estimate(background, sampling(hub, keep)...))
	estimator := must(NewEstimator(background, graph, sampling(hub, keep, WithOrbits())...))
	defer estimator.Close()
	must(estimator.Report(background, nil))
	for i, columns := range []int{graphletColumns, orbitColumns} {
		audit := audits[i]
		wantEqual(t, len(audit.Judged), columns)
		wantEqual(t, audit.LogError.Value > 0 && audit.LogError != audit.MissRate, true)
		for _, measured := range []Measured{audit.MissRate, audit.LogError} {
			wantEqual(t, measured.Low <= measured.Value && measured.Value <= measured.High, true)
		}
	}
}

func TestScoringCounts(t *testing.T) {
	for _, columns := range []int{graphletColumns, orbitColumns} {
		estimate := newTable[float64](1, columns)
		estimate.Values[0] = 3 // With 1 added, it is off by a factor of 4.
		missRate, logError, err := ScoreCounts(estimate, newTable[uint64](1, columns))
		wantError(t, err, nil)
		wantEqual(t, missRate, 1/float64(columns))
		wantEqual(t, math.Abs(logError-math.Log(4)/float64(columns)) < 1e-12, true)
	}
	tall := newTable[float64](orbitColumns, graphletColumns)
	for _, truth := range []Table[uint64]{{}, newTable[uint64](graphletColumns, orbitColumns), newTable[uint64](1, graphletColumns)} {
		_, _, err := ScoreCounts(tall, truth)
		wantError(t, err, ErrArgument)
	}
}
