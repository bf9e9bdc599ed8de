package deepgraphlet

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// diamond is a square with the diagonal from 0 to 2.
var diamond = EdgeList{4, []uint32{0, 1, 2, 3, 0}, []uint32{1, 2, 3, 0, 2}}

func storedModel(name string) *Model {
	return must(LoadModel(background, filepath.Join("../../tests/data", name)))
}

// hexagons has the graph labels 0, 1, 2 and so on.
func hexagons(count int) *Collection {
	graphs, labels := make([]EdgeList, count), make([]int64, count)
	for i := range graphs {
		graphs[i], labels[i] = EdgeList{6, []uint32{0, 1, 2, 3, 4, 5}, []uint32{1, 2, 3, 4, 5, 0}}, int64(i)
	}
	return must(NewCollection(background, graphs, WithLabels(OfGraphs, 1, labels)))
}

func TestACollectionKeepsDistinctEdgesAndTheirValues(t *testing.T) {
	given := must(NewCollection(background, []EdgeList{{2, []uint32{1, 0, 1}, []uint32{0, 1, 1}}, paw},
		WithLabels(OfEdges, 1, []int64{7, 7, 8, 1, 2, 3, -4}), WithAttributes(OfGraphs, 2, []float64{0.5, 1, 2, 4})))
	info := given.Info()
	wantEqual(t, []int{info.Graphs, info.Nodes, info.Edges}, []int{2, 6, 5})
	wantEqual(t, strings.Contains(info.Notes, "loops"), true)
	wantEqual(t, must(given.EdgeRows()), []uint32{0, 0, NoRow, 1, 2, 3, 4})

	path := filepath.Join(t.TempDir(), "SET")
	wantError(t, given.WriteFile(background, path), nil)
	for _, collection := range []*Collection{given, must(ReadCollection(background, path))} {
		wantEqual(t, must(collection.Graphs()), []EdgeList{{2, []uint32{1}, []uint32{0}}, paw})
		wantEqual(t, must(collection.Labels(OfEdges)), Table[int64]{5, 1, []int64{7, 1, 2, 3, -4}})
		wantEqual(t, must(collection.Labels(OfNodes)).Columns, 0)
		wantEqual(t, must(collection.Attributes(OfGraphs)).Row(1), []float64{2, 4})
	}
	bare := must(ReadCollection(background, path, WithLabels(OfEdges, 0, nil)))
	wantEqual(t, must(bare.Labels(OfEdges)).Columns, 0)
	wantEqual(t, len(must(must(NewCollection(background, nil)).EdgeRows())), 0)
}

func TestSubstructures(t *testing.T) {
	graphs, cycles := must(NewCollection(background, []EdgeList{paw, diamond})), must(NewPatterns(background, "cycles:4"))
	wantEqual(t, must(cycles.Columns(OfNodes))[1].Name, "cycle4_o0")
	wantEqual(t, strings.HasPrefix(must(cycles.Columns(OfEdges))[0].Description, "edges"), true)
	wantEqual(t, must(graphs.Substructures(background, cycles, OfNodes)),
		Table[uint64]{8, 2, []uint64{1, 0, 1, 0, 1, 0, 0, 0, 2, 0, 1, 0, 2, 0, 1, 0}})
	all := must(graphs.Substructures(background, cycles, OfEdges, WithNonInduced()))
	wantEqual(t, must(graphs.SubstructuresWide(background, cycles, OfNodes)).Values[8], Uint128{Low: 2})
	wantEqual(t, all.Values[8:], []uint64{1, 1, 1, 1, 1, 1, 1, 1, 2, 0})
	wantEqual(t, must(diamond.graph().Substructures(background, cycles, OfEdges, WithNonInduced())).Values, all.Values[8:])

	own := must(paw.graph().Substructures(background, must(PatternsFrom(background, graphs)), OfNodes))
	wantEqual(t, own.Columns, 3+2)
	wantEqual(t, own.Row(0), own.Row(1))
}

func TestPredictionsAreThoseOfTheCommandLine(t *testing.T) {
	graphs := must(NewCollection(background, []EdgeList{paw, diamond},
		WithLabels(OfNodes, 1, []int64{0, 1, 2, 0, 1, 2, 0, 1}), WithLabels(OfEdges, 1, []int64{0, 1, 0, 1, 0, 1, 0, 1, 1})))
	path := filepath.Join(t.TempDir(), "SET")
	wantError(t, graphs.WriteFile(background, path), nil)
	found := must(graphs.Predict(background, storedModel("gsn.onnx")))
	wantEqual(t, found.Classes, []int64{-1, 4, 7})
	// Each of its rows starts with the likeliest class.
	printed := commandLine[float32](t, "predict", path, "--model", "../../tests/data/gsn.onnx")
	wantEqual(t, [][]float32{found.Row(0), found.Row(1)}, [][]float32{printed[1:4], printed[5:]})
}

func TestCompressingAndDecompressing(t *testing.T) {
	rings, phases := hexagons(100), map[string]bool{}
	compressed := must(rings.Compress(background, WithProgress(func(p Progress) { phases[p.Phase] = true })))
	wantEqual(t, phases["encoding"], true)
	wantEqual(t, compressed.Bits.Total, float64(8*len(compressed.Bytes)))
	wantEqual(t, compressed.Bits.Blocks < compressed.Bits.ErdosRenyi, true)
	wantEqual(t, []int{len(compressed.Atoms), compressed.Atoms[0].Nodes, compressed.Atoms[0].Blocks}, []int{1, 6, 100})

	back, cycles := must(Decompress(background, compressed.Bytes)), must(NewPatterns(background, "cycles:6"))
	wantEqual(t, must(back.Labels(OfGraphs)), must(rings.Labels(OfGraphs)))
	wantEqual(t, must(back.Substructures(background, cycles, OfEdges)), must(rings.Substructures(background, cycles, OfEdges)))

	path := filepath.Join(t.TempDir(), "SET")
	wantError(t, rings.WriteFile(background, path), nil)
	output(t, exec.Command(installed(t, "bin/deepgraphlet"), "compress", path, "-o", path+".dgc"))
	wantEqual(t, compressed.Bytes, must(os.ReadFile(path+".dgc")))

	learned := must(rings.Compress(background,
		WithPartitioner(PartitionerLearned), WithModel(storedModel("partitioner.onnx")), WithStructureOnly()))
	wantEqual(t, must(must(Decompress(background, learned.Bytes)).Labels(OfGraphs)), Table[int64]{100, 0, []int64{}})
}

func TestFailuresOfCollectionsHaveTheirKinds(t *testing.T) {
	rings, cycles := hexagons(2), must(NewPatterns(background, "cycles:4"))
	wantError(t, errorOf(NewCollection(background, []EdgeList{{2, []uint32{0}, nil}})), ErrArgument)
	wantError(t, errorOf(NewCollection(background, []EdgeList{paw}, WithLabels(OfNodes, 1, []int64{1}))), ErrArgument)
	wantError(t, errorOf(NewCollection(background, nil, WithAttributes(OfNodes, -1, nil))), ErrArgument)
	wantError(t, errorOf(ReadCollection(background, "missing.g6")), ErrIO)
	wantError(t, errorOf(rings.Labels(99)), ErrArgument)
	wantError(t, errorOf(NewPatterns(background, "cycles:33")), ErrLimit)
	wantError(t, errorOf(rings.Substructures(background, cycles, OfGraphs)), ErrArgument)
	wantError(t, errorOf(rings.Predict(background, storedModel("gsn.onnx"))), ErrArgument)
	wantError(t, errorOf(rings.Predict(background, storedModel("partitioner.onnx"))), ErrModel)
	wantError(t, errorOf(rings.Compress(background, WithPartitioner(PartitionerLearned))), ErrArgument)
	wantError(t, errorOf(Decompress(background, nil)), ErrParse)

	ctx, cancel := context.WithCancel(background)
	defer cancel()
	wantError(t, errorOf(rings.Compress(ctx, WithProgress(func(Progress) { cancel() }))), context.Canceled)

	wantError(t, cycles.Close(), nil)
	wantError(t, errorOf(rings.Substructures(background, cycles, OfNodes)), ErrClosed)
	wantError(t, rings.Close(), nil)
	wantError(t, errorOf(rings.Graphs()), ErrClosed)
	wantError(t, errorOf(rings.Compress(background)), ErrClosed)
	wantError(t, errorOf(PatternsFrom(background, rings)), ErrClosed)
}
