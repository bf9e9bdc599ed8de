package deepgraphlet

// #include <deepgraphlet.h>
import "C"

// WithColumnMajor lays a result's Values out column after column. The Table describes them as they
// lie, so it is the transpose of the usual one: it has a row for each graphlet or orbit, and Row(k)
// gives column k of the usual table. Score and ScoreCounts take only the usual tables.
//
// It serves counts, estimates, tuples, queries, substructures and predictions. Other calls give the
// usual tables, but batches refuse it.
func WithColumnMajor() Option {
	return func(c *call) error {
		c.layout = columnMajor
		return check(func(e errorOut) C.dg_status { return C.dg_options_set_column_major(c.options, 1, e) })
	}
}

// layout is the order in which the library writes a table.
type layout int

const (
	rowMajor layout = iota
	columnMajor
)

// tableIn gives the table for the library to fill with that many rows and columns, in that layout.
func tableIn[T any](order layout, rows, columns int) Table[T] {
	if order == columnMajor {
		return newTable[T](columns, rows)
	}
	return newTable[T](rows, columns)
}
