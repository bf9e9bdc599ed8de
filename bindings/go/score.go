package deepgraphlet

// #include <deepgraphlet.h>
import "C"

// Score gives the mean KL(true ‖ estimate) in nats for orders 3, 4 and 5, over the nodes that are
// in a graphlet of that order. Each table holds frequencies or counts, in 29 columns.
func Score[E, T float32 | float64 | uint64](estimate Table[E], truth Table[T]) ([3]float64, error) {
	var byOrder [3]float64
	cells := len(truth.Values)
	if estimate.Columns != C.DG_GRAPHLETS || truth.Columns != C.DG_GRAPHLETS ||
		len(estimate.Values) != cells || cells%C.DG_GRAPHLETS != 0 {
		return byOrder, badArgument("the tables must have %d columns and equally many whole rows", C.DG_GRAPHLETS)
	}
	err := check(func(e errorOut) C.dg_status {
		return C.dg_score(doubles(estimate.Values), doubles(truth.Values), C.uint64_t(cells/C.DG_GRAPHLETS),
			first[C.double](byOrder[:]), length(byOrder[:]), e)
	})
	return byOrder, err
}

// ScoreCounts gives the error of estimated counts, of 29 graphlets or of 73 orbits. The miss rate is the
// share of the cells in which 1 + estimate and 1 + truth differ by more than a factor of two. The log
// error is the mean of |ln(1 + estimate) − ln(1 + truth)|.
func ScoreCounts[E, T float32 | float64 | uint64](estimate Table[E], truth Table[T]) (missRate, logError float64, err error) {
	columns := truth.Columns
	cells := len(truth.Values)
	isWidthKnown := columns == C.DG_GRAPHLETS || columns == C.DG_NODE_ORBITS
	if !isWidthKnown || estimate.Columns != columns || len(estimate.Values) != cells || cells%columns != 0 {
		return 0, 0, badArgument("the tables must both have %d or %d columns, and equally many whole rows",
			C.DG_GRAPHLETS, C.DG_NODE_ORBITS)
	}
	err = check(func(e errorOut) C.dg_status {
		return C.dg_score_counts(doubles(estimate.Values), doubles(truth.Values), C.uint64_t(cells),
			(*C.double)(&missRate), (*C.double)(&logError), e)
	})
	return missRate, logError, err
}

func doubles[T float32 | float64 | uint64](values []T) *C.double {
	converted := make([]float64, len(values))
	for i, value := range values {
		converted[i] = float64(value)
	}
	return first[C.double](converted)
}
