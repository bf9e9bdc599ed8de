package deepgraphlet

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// Its first line may be a header or an edge.
const doubtfulEdges = "ann bob\na b\nb c\nb a\n"

func collectInto(notices *[]Notice) Option {
	return WithNotices(func(notice Notice) { *notices = append(*notices, notice) })
}

func detailsOf(t *testing.T, err error) *Error {
	t.Helper()
	var details *Error
	if !errors.As(err, &details) {
		t.Fatalf("%v is no *Error", err)
	}
	return details
}

func wantWithin(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) || strings.Contains(text, "dg_") || strings.Contains(text, "--") {
		t.Errorf("got %q, want %q in it and no other language's names", text, part)
	}
}

func TestReadingGivesItsNotesAndWarnings(t *testing.T) {
	path := writeFile(t, t.TempDir(), "edges.txt", doubtfulEdges)
	var told []Notice
	graph := must(ReadGraph(background, path, collectInto(&told)))
	wantEqual(t, told, []Notice{
		{Kind: NoticeDoubtful, IsWarning: true, Text: told[0].Text, File: path},
		{Kind: NoticeSimplified, Text: "1 repeated edge dropped"},
	})
	wantWithin(t, told[0].Text, `use WithFormat("header")`)
	wantEqual(t, graph.Notices(), told)
	wantEqual(t, graph.Info().Warnings, told[0].Text)
	wantWithin(t, graph.Info().Notes, `WithFormat("header")`)

	collection := must(ReadCollection(background, path))
	wantEqual(t, collection.Notices()[0], told[0])
	wantEqual(t, collection.Info().Warnings, told[0].Text)
	wantWithin(t, collection.Info().Notes, `WithFormat("header")`)

	var converting []Notice
	wantError(t, Convert(background, path, path+".dgg", collectInto(&converting)), nil)
	wantEqual(t, converting, told)
}

func TestAWarningHasItsLine(t *testing.T) {
	graph := must(FromBytes(background, []byte("% three edges\n3 5\n0 1\n1 2\n"), "sized.txt", WithFormat("header")))
	for _, notice := range graph.Notices() {
		if notice.IsWarning {
			wantEqual(t, notice, Notice{NoticeDoubtful, true, notice.Text, "sized.txt", 2})
			return
		}
	}
	t.Errorf("no warning among %v", graph.Notices())
}

func TestConcurrentCallsEachGetTheirOwnNotes(t *testing.T) {
	graph := paw.graph()
	var group sync.WaitGroup
	for name, option := range map[string]Option{
		"WithSeed": WithSeed(7), "WithCUDA": WithCUDA(0), "WithExactUpTo": WithExactUpTo(3), "WithExplain": WithExplain(),
	} {
		group.Add(1)
		go func(name string, option Option) {
			defer group.Done()
			var told []Notice
			wantEqual(t, must(graph.Count(background, Orbits, option, collectInto(&told))).Rows, 4)
			wantEqual(t, told, []Notice{{Kind: NoticeUnusedOption, Text: name + " ignored: counting does not use it"}})
		}(name, option)
	}
	group.Wait()
}

func TestOnlyTheCallersOptionsGiveNotes(t *testing.T) {
	graph := paw.graph()
	var told []Notice
	listen := collectInto(&told)
	must(graph.Count(background, Orbits, listen))
	must(graph.EstimateCounts(background, listen))
	must(graph.Tuples(background, listen))
	must(graph.Similar(background, []uint32{0}, listen))
	must(graph.HTMLReport(background, "paw", listen))
	must(graph.Substructures(background, must(NewPatterns(background, "cycles:3")), OfNodes, listen))
	must(NewEstimator(background, graph, listen))
	must(hexagons(2).Compress(background, WithPicture(), listen))
	wantEqual(t, told, nil)
	must(graph.Estimate(background, WithNonInduced(), listen))
	wantEqual(t, told, []Notice{{Kind: NoticeUnusedOption, Text: "WithNonInduced ignored: estimating does not use it"}})
}

func TestAPanicInANoticeReachesTheCaller(t *testing.T) {
	defer func() { wantEqual[any](t, recover(), "from a notice") }()
	t.Error(endless(background, WithNonInduced(), WithNotices(func(Notice) { panic("from a notice") })))
}

func TestErrorsSpellOptionsAsGoDoes(t *testing.T) {
	graph := paw.graph()
	looped := must(NewCollection(background, []EdgeList{{1, []uint32{0}, []uint32{0}}}))
	notEdges := errorOf(FromBytes(background, []byte("a b c\nb c a\n"), ""))
	for spelling, err := range map[string]error{
		`WithColumns("1", "3")`:         notEdges,
		`WithFormat("sif")`:             errorOf(FromBytes(background, []byte("a pp b\n"), "")),
		"WithTwoMode()":                 errorOf(FromBytes(background, []byte("0 1 1\n1 0 1\n1 1 0\n0 0 1\n"), "")),
		"WithOrder must be from 3 to 6": errorOf(graph.Count(background, Orbits, WithOrder(7))),
		"WithMethod(MethodSample)":      errorOf(graph.Estimate(background, WithMethod(MethodModel), WithStandardErrors())),
		"WithStructureOnly()":           errorOf(looped.Compress(background)),
	} {
		wantWithin(t, detailsOf(t, err).Text, spelling)
	}
	wantEqual(t, spellOption("exact_up_to", "2"), "WithExactUpTo(2)")
}

func TestErrorsHaveTheirDetails(t *testing.T) {
	folder := t.TempDir()
	path := writeFile(t, folder, "short.txt", "0 1\n1 2\n3\n")
	malformed := detailsOf(t, errorOf(ReadGraph(background, path)))
	wantEqual(t, *malformed, Error{Kind: ErrParse, Text: malformed.Text, File: path, Line: 3})
	wantEqual(t, errors.Is(malformed, fs.ErrNotExist), false)

	path = filepath.Join(folder, "absent")
	missing := detailsOf(t, errorOf(ReadGraph(background, path)))
	wantEqual(t, *missing, Error{Kind: ErrIO, Text: missing.Text, File: path, Errno: syscall.ENOENT})
	wantError(t, missing, fs.ErrNotExist)

	tooLarge := detailsOf(t, errorOf(tangle(300).graph().Count(background, Orbits, WithMemoryBudget(100))))
	wantEqual(t, tooLarge.Kind, ErrMemory)
	wantEqual(t, tooLarge.Allowed, 100)
	wantEqual(t, tooLarge.Needed > 100, true)
}
