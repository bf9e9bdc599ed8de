package deepgraphlet

// A Table is a row-major matrix. WithColumnMajor gives the transpose of a result, which is a Table too.
type Table[T any] struct {
	Rows, Columns int
	Values        []T
}

// Row gives row i, without copying it.
func (t Table[T]) Row(i int) []T {
	return t.Values[i*t.Columns : (i+1)*t.Columns : (i+1)*t.Columns]
}

func newTable[T any](rows, columns int) Table[T] {
	return Table[T]{rows, columns, make([]T, rows*columns)}
}
