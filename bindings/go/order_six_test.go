package deepgraphlet

import "testing"

func TestOrderSixAndHomomorphismsOfARing(t *testing.T) {
	ring := EdgeList{6, []uint32{0, 1, 2, 3, 4, 5}, []uint32{1, 2, 3, 4, 5, 0}}.graph()
	graphlets := must(ring.Count(background, Graphlets, WithOrder(6))).Row(0)
	var ofOrderSix uint64
	for _, count := range graphlets[29:] {
		ofOrderSix += count
	}
	wantEqual(t, []uint64{uint64(len(graphlets)), ofOrderSix}, []uint64{141, 1})
	wantError(t, errorOf(ring.Count(background, EdgeOrbits, WithOrder(6))), ErrArgument)

	// The closed walks of 3 and of 4 steps.
	cycles := must(NewPatterns(background, "cycles:4"))
	wantEqual(t, must(ring.Substructures(background, cycles, OfNodes, WithHomomorphisms())).Row(0), []uint64{0, 6})
}
