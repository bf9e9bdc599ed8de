package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import "context"

// Patterns is an immutable dictionary of connected graphs. They ascend by size, and of isomorphic ones
// only the first is kept.
type Patterns struct {
	handle *handle[*C.dg_patterns]
}

// A Column of Substructures is one orbit of one pattern.
type Column struct {
	Name        string // Such as "path4_o1".
	Description string // Such as "vertices 1 2 of 0-1 1-2 2-3".
}

// Predictions has a row for each graph: the probability of each class, or the predicted values.
type Predictions struct {
	Table[float32]
	Classes []int64 // The label of each column. Empty for a regression.
}

// NewPatterns takes families and files with commas between them, such as "cycles:8,cliques:5,mine.g6".
// The families are cycles, cliques, paths and stars (to 32 nodes), trees (to 12) and graphlets (all
// connected graphs, to 7), each from 3 nodes on. A file is any that ReadCollection reads.
func NewPatterns(ctx context.Context, list string, options ...Option) (*Patterns, error) {
	cList, err := cString("list", list)
	if err != nil {
		return nil, err
	}
	return buildPatterns(ctx, options, func(c *call, patterns **C.dg_patterns, e errorOut) C.dg_status {
		return C.dg_patterns_new(c.context, cList, patterns, e)
	})
}

// PatternsFrom makes a pattern of each graph.
func PatternsFrom(ctx context.Context, graphs *Collection, options ...Option) (*Patterns, error) {
	return borrow(graphs.handle, func(collection *C.dg_collection) (*Patterns, error) {
		return buildPatterns(ctx, options, func(c *call, patterns **C.dg_patterns, e errorOut) C.dg_status {
			return C.dg_patterns_from_collection(c.context, collection, patterns, e)
		})
	})
}

// Close frees the patterns, once the calls that are using them end. It may be repeated, and never fails.
func (p *Patterns) Close() error {
	p.handle.close()
	return nil
}

// Columns describes the columns of Substructures, for OfNodes or OfEdges.
func (p *Patterns) Columns(of Of) ([]Column, error) {
	return borrow(p.handle, func(patterns *C.dg_patterns) ([]Column, error) {
		count, err := of.orbits(patterns)
		columns := make([]Column, count)
		for i := 0; i < count && err == nil; i++ {
			var name, description *C.char
			err = check(func(e errorOut) C.dg_status {
				return C.dg_patterns_column(patterns, C.uint32_t(of), C.uint64_t(i), &name, &description, e)
			})
			columns[i] = Column{C.GoString(name), C.GoString(description)}
		}
		return columns, err
	})
}

// Substructures counts how often each node or edge lies in each orbit of each pattern. Copies are
// induced without WithNonInduced. A count past 2^64 is ErrOverflow.
func (s *Collection) Substructures(ctx context.Context, p *Patterns, of Of, options ...Option) (Table[uint64], error) {
	return borrow(s.handle, func(collection *C.dg_collection) (Table[uint64], error) {
		return identify(ctx, p, of, s.info.Nodes, s.info.Edges, options, func(c *call, patterns *C.dg_patterns, counts []uint64, e errorOut) C.dg_status {
			return C.dg_collection_substructures(c.context, collection, patterns, c.options,
				C.uint32_t(of), first[C.uint64_t](counts), length(counts), e)
		})
	})
}

// SubstructuresWide is as Substructures, in 128 bits.
func (s *Collection) SubstructuresWide(ctx context.Context, p *Patterns, of Of, options ...Option) (Table[Uint128], error) {
	return borrow(s.handle, func(collection *C.dg_collection) (Table[Uint128], error) {
		return identify(ctx, p, of, s.info.Nodes, s.info.Edges, options, func(c *call, patterns *C.dg_patterns, counts []Uint128, e errorOut) C.dg_status {
			return C.dg_collection_substructures_wide(c.context, collection, patterns, c.options,
				C.uint32_t(of), first[C.dg_uint128](counts), length(counts), e)
		})
	})
}

// Substructures is as that of a Collection, in one graph.
func (g *Graph) Substructures(ctx context.Context, p *Patterns, of Of, options ...Option) (Table[uint64], error) {
	return borrow(g.handle, func(graph *C.dg_graph) (Table[uint64], error) {
		return identify(ctx, p, of, g.info.Nodes, g.info.Edges, options, func(c *call, patterns *C.dg_patterns, counts []uint64, e errorOut) C.dg_status {
			return C.dg_graph_substructures(c.context, graph, patterns, c.options,
				C.uint32_t(of), first[C.uint64_t](counts), length(counts), e)
		})
	})
}

// Predict runs a model from `deepgraphlet-train gsn`, which counts its own patterns. Any other is
// ErrModel. The collection must have the labels of nodes and edges that it was trained with.
func (s *Collection) Predict(ctx context.Context, m *Model, options ...Option) (Predictions, error) {
	return borrow(m.handle, func(model *C.dg_model) (Predictions, error) {
		var columns, classes C.uint64_t
		err := check(func(e errorOut) C.dg_status { return C.dg_model_outputs(model, &columns, &classes, e) })
		if err != nil {
			return Predictions{}, err
		}
		found := Predictions{newTable[float32](s.info.Graphs, int(columns)), make([]int64, classes)}
		err = check(func(e errorOut) C.dg_status {
			return C.dg_model_classes(model, first[C.int64_t](found.Classes), classes, e)
		})
		if err != nil {
			return Predictions{}, err
		}
		return found, s.use(ctx, options, func(c *call, collection *C.dg_collection) error {
			return c.run(func(e errorOut) C.dg_status {
				return C.dg_collection_predict(c.context, collection, model, c.options,
					first[C.float](found.Values), length(found.Values), e)
			})
		})
	})
}

func identify[T any](ctx context.Context, p *Patterns, of Of, nodes, edges int, options []Option,
	function func(*call, *C.dg_patterns, []T, errorOut) C.dg_status,
) (Table[T], error) {
	return borrow(p.handle, func(patterns *C.dg_patterns) (Table[T], error) {
		columns, err := of.orbits(patterns)
		if err != nil {
			return Table[T]{}, err
		}
		rows := nodes
		if of == OfEdges {
			rows = edges
		}
		table := newTable[T](rows, columns)
		return table, withCall(ctx, options, func(c *call) error {
			return c.run(func(e errorOut) C.dg_status { return function(c, patterns, table.Values, e) })
		})
	})
}

func (of Of) orbits(patterns *C.dg_patterns) (int, error) {
	var count C.uint64_t
	err := check(func(e errorOut) C.dg_status { return C.dg_patterns_columns(patterns, C.uint32_t(of), &count, e) })
	return int(count), err
}

func buildPatterns(ctx context.Context, options []Option, build func(*call, **C.dg_patterns, errorOut) C.dg_status) (*Patterns, error) {
	var patterns *C.dg_patterns
	// Until a handle owns them, even if the progress function panics.
	defer func() { C.dg_patterns_free(patterns) }()
	err := withCall(ctx, options, func(c *call) error {
		return c.run(func(e errorOut) C.dg_status { return build(c, &patterns, e) })
	})
	if err != nil {
		return nil, err
	}
	owner := newHandle(patterns, func(patterns *C.dg_patterns) { C.dg_patterns_free(patterns) })
	patterns = nil
	return &Patterns{owner}, nil
}
