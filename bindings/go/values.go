package deepgraphlet

// #include <deepgraphlet.h>
import "C"

// WithLabels gives labels to the collection that NewCollection, ReadCollection or Decompress builds,
// in place of any that it had. They are row-major, in that many columns; no columns means none.
// Here edges have a row for each as it was given, and keep their first.
func WithLabels(of Of, columns int, labels []int64) Option {
	return valuesOption(columns, func(collection *C.dg_collection, columns C.uint32_t, e errorOut) C.dg_status {
		return C.dg_collection_set_labels(collection, C.uint32_t(of), first[C.int64_t](labels), columns, length(labels), e)
	})
}

// WithAttributes is as WithLabels.
func WithAttributes(of Of, columns int, attributes []float64) Option {
	return valuesOption(columns, func(collection *C.dg_collection, columns C.uint32_t, e errorOut) C.dg_status {
		return C.dg_collection_set_attributes(collection, C.uint32_t(of), first[C.double](attributes), columns, length(attributes), e)
	})
}

// Labels gives the labels of the nodes, edges or graphs. Without any, the table has no columns.
func (s *Collection) Labels(of Of) (Table[int64], error) {
	return borrow(s.handle, func(collection *C.dg_collection) (Table[int64], error) {
		found, err := of.shape(collection)
		if err != nil {
			return Table[int64]{}, err
		}
		table := newTable[int64](found.rows, found.labels)
		return table, check(func(e errorOut) C.dg_status {
			return C.dg_collection_labels(collection, C.uint32_t(of), first[C.int64_t](table.Values), length(table.Values), e)
		})
	})
}

// Attributes is as Labels.
func (s *Collection) Attributes(of Of) (Table[float64], error) {
	return borrow(s.handle, func(collection *C.dg_collection) (Table[float64], error) {
		found, err := of.shape(collection)
		if err != nil {
			return Table[float64]{}, err
		}
		table := newTable[float64](found.rows, found.attributes)
		return table, check(func(e errorOut) C.dg_status {
			return C.dg_collection_attributes(collection, C.uint32_t(of), first[C.double](table.Values), length(table.Values), e)
		})
	})
}

// shape has the rows, and the columns of each kind of value.
type shape struct {
	rows, labels, attributes int
}

func (of Of) shape(collection *C.dg_collection) (shape, error) {
	var rows, labels, attributes C.uint64_t
	err := check(func(e errorOut) C.dg_status {
		return C.dg_collection_shape(collection, C.uint32_t(of), &rows, &labels, &attributes, e)
	})
	return shape{int(rows), int(labels), int(attributes)}, err
}

func valuesOption(columns int, set func(*C.dg_collection, C.uint32_t, errorOut) C.dg_status) Option {
	return func(c *call) error {
		number, err := cUint32("columns", columns)
		c.values = append(c.values, func(collection *C.dg_collection) error {
			return check(func(e errorOut) C.dg_status { return set(collection, number, e) })
		})
		return err
	}
}
