package deepgraphlet

import (
	"fmt"
	"testing"
)

func checkArraysOf[T Integer](t *testing.T) {
	want := must(paw.graph().Count(background, Orbits))
	sources, targets := EndsOf([][2]T{{0, 1}, {1, 2}, {2, 0}, {2, 3}})
	weighted := []T{1, 2, 9, 2, 3, 9, 3, 1, 9, 3, 4, 9}
	offsets := ArrayOf([]T{1, 3, 4, 5, 5}).FromOne()
	neighbours := ArrayOf([]T{2, 3, 3, 4}).FromOne()
	for _, graph := range []*Graph{
		must(FromEdgeArrays(background, 4, sources, targets)),
		must(FromEdgeArrays(background, 4, ArrayOf(weighted).Every(3).FromOne(), ArrayOf(weighted[1:]).Every(3).FromOne())),
		must(FromCSRArrays(background, offsets, neighbours)),
		must(FromCSRArrays(background, ArrayOf([]T{0, 2, 4, 7, 8}), ArrayOf([]T{1, 2, 0, 2, 0, 1, 3, 2}))),
	} {
		wantEqual(t, must(graph.Count(background, Orbits)), want)
	}
	wantEqual(t, must(must(FromCSRArrays(background, offsets, neighbours)).IDs()), []int64{1, 2, 3, 4})

	allOnes := ^T(0) // Negative, or too large.
	wrong := ArrayOf([]T{1, 2, allOnes, 3})
	descending := ArrayOf([]T{1, 4, 3, 5, 5}).FromOne()
	for words, err := range map[string]error{
		"edge 2 has":                        errorOf(FromEdgeArrays(background, 4, sources, wrong)),
		fmt.Sprint(" ", allOnes, ","):       errorOf(FromEdgeArrays(background, 4, sources, wrong)),
		"edge 3 has":                        errorOf(FromEdgeArrays(background, 3, sources, targets)),
		"position 3 of the neighbours":      errorOf(FromCSRArrays(background, offsets, wrong.FromOne())),
		"decrease after node 2: position 3": errorOf(FromCSRArrays(background, descending, neighbours)),
		"position 2 of the nodes":           errorOf(paw.graph().Count(background, Orbits, WithCountNodes(wrong))),
	} {
		wantError(t, err, ErrArgument)
		wantWithin(t, err.Error(), words)
	}
}

func TestArraysOfEveryType(t *testing.T) {
	type nodeID int32
	t.Run("int32", checkArraysOf[int32])
	t.Run("int64", checkArraysOf[int64])
	t.Run("uint32", checkArraysOf[uint32])
	t.Run("uint64", checkArraysOf[uint64])
	t.Run("int", checkArraysOf[int])
	t.Run("a type of the caller's", checkArraysOf[nodeID])
}

func TestAnArrayIsNoCopyAndMayLieBesidePointers(t *testing.T) {
	record := &struct {
		label []byte
		pairs [1][2]int32
	}{label: make([]byte, 100)}
	sources, targets := EndsOf(record.pairs[:])
	record.pairs[0][1] = 1
	wantEqual(t, must(FromEdgeArrays(background, 2, sources, targets)).Info().Edges, 1)
}

func TestNamesGoInAndOutInBulk(t *testing.T) {
	names := []string{"zoë", "b b", "7", "d"}
	for _, graph := range []*Graph{
		must(FromNames(background, []string{"zoë", "b b", "7", "7"}, []string{"b b", "7", "zoë", "d"})),
		must(FromEdges(background, paw.Nodes, paw.Sources, paw.Targets, WithNames(names))),
	} {
		wantEqual(t, must(graph.Count(background, Orbits)), must(paw.graph().Count(background, Orbits)))
		wantEqual(t, must(graph.Names()), names)
		wantEqual(t, graph.Info().HasIDs, false)
		wantEqual(t, must(graph.FindAll([]string{"d", "zoë", "d"})), []uint32{3, 0, 3})
		wantWithin(t, errorOf(graph.FindAll([]string{"d", "e"})).Error(), "position 1")
	}
	wantEqual(t, must(paw.graph().Names()), []string{"0", "1", "2", "3"})
	wantEqual(t, must(must(FromNames(background, nil, nil)).Names()), []string{})

	cut := []string{"a", "b\x00c"}
	wantWithin(t, errorOf(FromNames(background, names[:2], cut)).Error(), "position 1 of the targets")
	wantError(t, errorOf(paw.graph().FindAll([]string{"1\x00"})), ErrArgument)
	wantError(t, errorOf(FromEdges(background, 2, nil, nil, WithNames(cut))), ErrArgument)
	wantError(t, errorOf(FromEdges(background, 2, nil, nil, WithNames(nil))), ErrArgument)
}
