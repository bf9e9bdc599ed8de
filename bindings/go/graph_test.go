package deepgraphlet

import (
	"strings"
	"testing"
)

func TestLoopsAndRepeatsAreDroppedAndCounted(t *testing.T) {
	graph := EdgeList{5, []uint32{2, 1, 1, 0, 3, 2}, []uint32{1, 2, 1, 1, 1, 1}}.graph()
	wantEqual(t, graph.Info(), Info{Nodes: 5, Edges: 3, IsolatedNodes: 1, MaxDegree: 3, DroppedLoops: 1, DroppedRepeats: 2, HasIDs: true})
	sources, targets, err := graph.Edges(background)
	wantError(t, err, nil)
	wantEqual(t, [][]uint32{sources, targets}, [][]uint32{{2, 0, 3}, {1, 1, 1}})
}

func TestEveryConstructorBuildsTheSameGraph(t *testing.T) {
	fromIDs := must(FromIDs(background, []int64{-5, 7, 9, 9}, []int64{7, 9, -5, 1 << 40}))
	wantEqual(t, must(fromIDs.IDs()), []int64{-5, 7, 9, 1 << 40})
	fromCSR := must(FromCSR(background, []uint64{0, 2, 4, 7, 8}, []uint32{1, 2, 0, 2, 3, 1, 0, 2}))
	for _, graph := range []*Graph{fromIDs, fromCSR, must(ReadGraph(background, paw.file(t)))} {
		wantEqual(t, must(graph.Count(background, Orbits)), must(paw.graph().Count(background, Orbits)))
	}
}

func TestTextNames(t *testing.T) {
	long := strings.Repeat("é", 300)
	graph := must(ReadGraph(background, writeFile(t, t.TempDir(), "named.txt", "b a\na "+long+"\n")))
	wantEqual(t, must(graph.Name(2)), long)
	wantEqual(t, must(graph.Find("a")), 1)
	wantEqual(t, graph.Info().HasIDs, false)
	for _, err := range []error{
		errorOf(graph.IDs()), errorOf(graph.Name(3)), errorOf(graph.Find("c")), errorOf(graph.Find("a\x00b")),
	} {
		wantError(t, err, ErrArgument)
	}
}

func TestTheFormatSettlesAHeader(t *testing.T) {
	path := writeFile(t, t.TempDir(), "header.txt", "3 2\n0 1\n1 2\n")
	info := must(ReadGraph(background, path)).Info()
	wantEqual(t, info.Edges, 2)
	wantEqual(t, strings.Contains(info.Notes, "header"), true)
	wantEqual(t, must(ReadGraph(background, path, WithFormat("edges"))).Info().Edges, 3)
}

func TestAGraphOfNoNodes(t *testing.T) {
	graph := EdgeList{}.graph()
	wantEqual(t, must(graph.Estimate(background)).Table, newTable[float32](0, 29))
	wantEqual(t, must(graph.Count(background, Orbits)), newTable[uint64](0, 73))
}

func TestFailuresHaveTheirKinds(t *testing.T) {
	graph, folder := tangle(300).graph(), t.TempDir()
	malformed := writeFile(t, folder, "malformed.txt", "0 1\n1 2\n3\n")
	for kind, failures := range map[error][]error{
		ErrArgument: {
			errorOf(FromEdges(background, 3, paw.Sources, paw.Targets)),
			errorOf(FromEdges(background, -1, nil, nil)),
			errorOf(FromEdges(background, 4, paw.Sources, nil)),
			errorOf(FromIDs(background, []int64{1}, nil)),
			errorOf(FromCSR(background, nil, nil)),
			errorOf(FromCSR(background, []uint64{0, 5}, []uint32{0})),
			errorOf(ReadGraph(background, malformed, WithFormat("unheard of"))),
			errorOf(graph.Count(background, Counted(99))),
			errorOf(graph.Count(background, Orbits, WithOrder(7))),
			errorOf(graph.Estimate(background, WithThreads(-1))),
			errorOf(graph.Estimate(background, WithSamples(1<<32+1))),
			errorOf(graph.Estimate(background, WithNodes([]uint32{300}))),
		},
		ErrIO:      {errorOf(ReadGraph(background, folder+"/absent"))},
		ErrParse:   {errorOf(ReadGraph(background, malformed))},
		ErrLimit:   {errorOf(FromEdges(background, 1<<40, nil, nil))},
		ErrMemory:  {errorOf(graph.Count(background, Orbits, WithMemoryBudget(100)))},
		ErrModel:   {errorOf(LoadModel(background, malformed))},
		ErrRuntime: {errorOf(graph.Estimate(background, WithMethod(MethodModel), WithRuntimePath(malformed)))},
		ErrDevice:  {errorOf(graph.Estimate(background, WithMethod(MethodModel), WithCUDA(999)))},
	} {
		for _, err := range failures {
			wantError(t, err, kind)
		}
	}
	wantEqual(t, strings.Contains(errorOf(ReadGraph(background, malformed)).Error(), "malformed.txt"), true)
}

func TestBytesAreReadAsAFileIs(t *testing.T) {
	fromBytes := must(FromBytes(background, []byte(contents(lesmisFile)), ""))
	fromFile := must(ReadGraph(background, lesmisFile))
	wantEqual(t, fromBytes.Info(), fromFile.Info())
	wantEqual(t, must(fromBytes.Count(background, Orbits)), must(fromFile.Count(background, Orbits)))
	wantEqual(t, must(FromBytes(background, []byte("a binds b c\n"), "proteins.sif")).Info().Edges, 2)
}
