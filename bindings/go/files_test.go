package deepgraphlet

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestWrittenAndConvertedGraphsComeBack(t *testing.T) {
	folder := t.TempDir()
	text, path := writeFile(t, folder, "named.txt", "from to\nb a\na c\nd d\n"), filepath.Join(folder, "named.dgg")
	header := WithFormat("header")
	for _, write := range []func() error{
		func() error { return must(ReadGraph(background, text, header)).WriteFile(background, path) },
		func() error { return Convert(background, text, path, header) },
	} {
		wantError(t, write(), nil)
		mapped := must(ReadGraph(background, path))
		wantError(t, os.Remove(path), nil)
		info := mapped.Info()
		wantEqual(t, []int{info.Nodes, info.Edges, info.IsolatedNodes, int(must(mapped.Find("c")))}, []int{4, 2, 1, 2})
	}
}

func TestColumnsAndFormatsCanBeNamed(t *testing.T) {
	folder := t.TempDir()
	text := writeFile(t, folder, "calls.csv", "day,caller,callee\nmon,a,b\ntue,b,c\n")
	path, columns := filepath.Join(folder, "calls.dgg"), WithColumns("callee", "caller")
	wantError(t, Convert(background, text, path, columns), nil)
	wantEqual(t, must(must(ReadGraph(background, path)).Name(0)), "b")
	wantEqual(t, must(must(ReadGraph(background, text, columns)).Name(0)), "b")
	wantError(t, errorOf(ReadGraph(background, text, WithColumns("\x00", "2"))), ErrArgument)
	wantEqual(t, must(must(ReadGraph(background, text, columns, WithTwoMode())).Name(1)), "Ra")
	proteins := writeFile(t, folder, "proteins.txt", "a binds b c\n")
	wantEqual(t, must(ReadGraph(background, proteins, WithFormat("sif"))).Info().Edges, 2)
}

func TestAGeneratedGraphFollowsItsSeed(t *testing.T) {
	generate := func(name string, seed uint64) Table[uint64] {
		path := filepath.Join(t.TempDir(), name)
		wantError(t, GenerateRMAT(background, 6, 100, path, WithSeed(seed)), nil)
		graph := must(ReadGraph(background, path))
		wantEqual(t, []int{graph.Info().Nodes, graph.Info().Edges}, []int{64, 100})
		return must(graph.Count(background, Orbits))
	}
	wantEqual(t, generate("rmat.dgg", 2), generate("rmat.txt", 2))
	wantEqual(t, reflect.DeepEqual(generate("rmat.dgg", 2), generate("rmat.dgg", 3)), false)
}

func TestUntrustedInputIsOnlyWhatItIsSaidToBe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "graph.dgg")
	wantError(t, paw.graph().WriteFile(background, path), nil)
	wantError(t, errorOf(ReadGraph(background, path, WithUntrusted())), nil)
	wantError(t, errorOf(ReadGraph(background, path, WithFormat("csv"))), nil)
	wantError(t, errorOf(ReadGraph(background, path, WithFormat("csv"), WithUntrusted())), ErrParse)
	wantError(t, errorOf(NewPatterns(background, path, WithUntrusted())), ErrArgument)
}

func TestFailuresToWriteHaveTheirKinds(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "graph.dgg")
	wantError(t, paw.graph().WriteFile(background, path+".txt"), ErrArgument)
	wantError(t, paw.graph().WriteFile(background, folder+"/absent/graph.dgg"), ErrIO)
	wantError(t, Convert(background, folder+"/absent", path), ErrIO)
	wantError(t, GenerateRMAT(background, -1, 1, path), ErrArgument)
	wantError(t, GenerateRMAT(background, 4, -1, path), ErrArgument)
	wantError(t, GenerateRMAT(background, 2, 7, path), ErrLimit)
	wantEqual(t, len(must(os.ReadDir(folder))), 0)
}
