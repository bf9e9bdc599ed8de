package deepgraphlet

// #include "array.h"
import "C"

import "context"

// A Graph is immutable, simple, and undirected unless it is made with WithDirected. Loops and repeated
// edges are dropped as it is built.
// The garbage collector frees one that was not closed, but cannot see how large it is.
type Graph struct {
	handle  *handle[*C.dg_graph]
	info    Info
	notices []Notice
}

// Info describes a graph.
type Info struct {
	Nodes          int
	Edges          int // Distinct, and without loops.
	IsolatedNodes  int // Those without an edge.
	MaxDegree      int
	DroppedLoops   int
	DroppedRepeats int
	HasIDs         bool   // Whether the nodes' names are integers, which IDs can give.
	Notes          string // What the reader made of the file, such as a header that it found. With any warnings.
	Warnings       string // Why the file may have been read as another graph than was meant: a line for each.
	IsDirected     bool   // Whether it keeps its directions.
	Arcs           int    // Its distinct arcs, if it does. A mutual pair is two arcs, and one edge.
}

// FromEdges builds a graph whose edge i joins sources[i] and targets[i], which are below nodes.
func FromEdges(ctx context.Context, nodes int, sources, targets []uint32, options ...Option) (*Graph, error) {
	if err := checkPaired(sources, targets); err != nil {
		return nil, err
	}
	if nodes < 0 {
		return nil, badArgument("a graph cannot have %d nodes", nodes)
	}
	return buildGraph(ctx, options, func(c *call, graph **C.dg_graph, e errorOut) C.dg_status {
		return C.dg_graph_from_edges(c.context, C.uint64_t(nodes),
			first[C.uint32_t](sources), first[C.uint32_t](targets), length(sources), graph, e)
	})
}

// FromIDs builds a graph from edges between any integers. Its nodes are the ids that occur, in
// ascending order; IDs gives them back.
func FromIDs(ctx context.Context, sources, targets []int64, options ...Option) (*Graph, error) {
	if err := checkPaired(sources, targets); err != nil {
		return nil, err
	}
	return buildGraph(ctx, options, func(c *call, graph **C.dg_graph, e errorOut) C.dg_status {
		return C.dg_graph_from_ids(c.context,
			first[C.int64_t](sources), first[C.int64_t](targets), length(sources), graph, e)
	})
}

// FromCSR builds a graph in which node i has neighbours[offsets[i]:offsets[i+1]], in any order.
// An edge may be listed at one end or at both.
func FromCSR(ctx context.Context, offsets []uint64, neighbours []uint32, options ...Option) (*Graph, error) {
	if len(offsets) == 0 {
		return nil, badArgument("there are no offsets, but even a graph of no nodes has one")
	}
	return buildGraph(ctx, options, func(c *call, graph **C.dg_graph, e errorOut) C.dg_status {
		return C.dg_graph_from_csr(c.context, length(offsets)-1, first[C.uint64_t](offsets),
			first[C.uint32_t](neighbours), length(neighbours), graph, e)
	})
}

// FromEdgeArrays is as FromEdges, for any integers. Each edge may be given once, or in both directions.
// If the arrays count from 1, so do the nodes' names, but rows still count from 0.
func FromEdgeArrays(ctx context.Context, nodes int, sources, targets Array, options ...Option) (*Graph, error) {
	if nodes < 0 {
		return nil, badArgument("a graph cannot have %d nodes", nodes)
	}
	return buildGraph(ctx, options, func(c *call, graph **C.dg_graph, e errorOut) C.dg_status {
		return C.graph_from_edge_arrays(c.context, C.uint64_t(nodes), sources.inC(), targets.inC(), graph, e)
	})
}

// FromCSRArrays is as FromCSR, for any integers. The matrix may hold one triangle or both, by rows or
// by columns. If the neighbours count from 1, so do the nodes' names.
func FromCSRArrays(ctx context.Context, offsets, neighbours Array, options ...Option) (*Graph, error) {
	return buildGraph(ctx, options, func(c *call, graph **C.dg_graph, e errorOut) C.dg_status {
		return C.graph_from_csr_arrays(c.context, offsets.inC(), neighbours.inC(), graph, e)
	})
}

// FromNames builds a graph from edges between names, which are in UTF-8 and not empty. Its nodes are
// the names that occur, in order of first appearance; Names gives them back.
func FromNames(ctx context.Context, sources, targets []string, options ...Option) (*Graph, error) {
	var result *Graph
	err := withStrings("sources", sources, func(cSources C.dg_array) error {
		return withStrings("targets", targets, func(cTargets C.dg_array) (err error) {
			result, err = buildGraph(ctx, options, func(c *call, graph **C.dg_graph, e errorOut) C.dg_status {
				return C.dg_graph_from_edge_arrays(c.context, 0, cSources, cTargets, graph, e)
			})
			return err
		})
	})
	return result, err
}

// ReadGraph reads a graph in any format of WithFormat, plain or compressed by gzip, bzip2, xz or
// zstd; "-" is standard input. Nodes are in ascending order if all names are integers, else in order
// of first appearance.
//
// A .dgg file is mapped, not copied. It may be replaced or removed while the graph lives, but must
// not be changed in place.
func ReadGraph(ctx context.Context, path string, options ...Option) (*Graph, error) {
	cPath, err := cString("path", path)
	if err != nil {
		return nil, err
	}
	return buildGraph(ctx, options, func(c *call, graph **C.dg_graph, e errorOut) C.dg_status {
		return C.dg_graph_read(c.context, cPath, c.options, graph, e)
	})
}

// FromBytes is as ReadGraph, from the bytes of a file, unless it is a .dgg. name may be empty, and is
// never opened: it stands in messages, and its extension helps to tell the format.
func FromBytes(ctx context.Context, bytes []byte, name string, options ...Option) (*Graph, error) {
	cName, err := cString("name", name)
	if err != nil {
		return nil, err
	}
	if name == "" {
		cName = nil
	}
	return buildGraph(ctx, options, func(c *call, graph **C.dg_graph, e errorOut) C.dg_status {
		return C.dg_graph_from_bytes(c.context, first[C.uint8_t](bytes), length(bytes), cName, c.options, graph, e)
	})
}

// Close frees the graph, once the calls that are using it end. It may be repeated, and never fails.
func (g *Graph) Close() error {
	g.handle.close()
	return nil
}

// Info describes the graph, even after Close.
func (g *Graph) Info() Info {
	return g.info
}

// Edges gives the nodes at the ends of each distinct edge, in the order and direction in which it
// was first given. These are the rows of EdgeOrbits.
func (g *Graph) Edges(ctx context.Context, options ...Option) (sources, targets []uint32, err error) {
	return g.ends(ctx, g.info.Edges, options, func(c *call, graph *C.dg_graph, sources, targets []uint32, e errorOut) C.dg_status {
		return C.dg_graph_edges(c.context, graph, first[C.uint32_t](sources), first[C.uint32_t](targets), length(sources), e)
	})
}

// ends gives two lists of so many nodes, which fill writes.
func (g *Graph) ends(ctx context.Context, count int, options []Option,
	fill func(c *call, graph *C.dg_graph, sources, targets []uint32, e errorOut) C.dg_status,
) (sources, targets []uint32, err error) {
	err = g.use(ctx, options, func(c *call, graph *C.dg_graph) error {
		sources = make([]uint32, count)
		targets = make([]uint32, count)
		return c.run(func(e errorOut) C.dg_status { return fill(c, graph, sources, targets, e) })
	})
	if err != nil {
		return nil, nil, err
	}
	return sources, targets, nil
}

func (g *Graph) use(ctx context.Context, options []Option, body func(*call, *C.dg_graph) error) error {
	return g.handle.use(func(graph *C.dg_graph) error {
		return withCall(ctx, options, func(c *call) error { return body(c, graph) })
	})
}

func buildGraph(ctx context.Context, options []Option, build func(*call, **C.dg_graph, errorOut) C.dg_status) (*Graph, error) {
	c, err := newCall(ctx, options)
	if err != nil {
		return nil, err
	}
	defer c.free()
	var graph *C.dg_graph
	// Until a handle owns it, even if a callback panics.
	defer func() { C.dg_graph_free(graph) }()
	buildAndDirect := func(e errorOut) C.dg_status {
		if status := build(c, &graph, e); status != C.DG_OK || !c.directed {
			return status
		}
		return C.dg_graph_keep_directions(c.context, graph, e)
	}
	if err := c.run(buildAndDirect); err != nil {
		return nil, err
	}
	if err := c.setNames(graph); err != nil {
		return nil, err
	}
	info, err := describe(graph, c.log.spellings)
	if err != nil {
		return nil, err
	}
	owner := newHandle(graph, func(graph *C.dg_graph) { C.dg_graph_free(graph) })
	graph = nil
	return &Graph{handle: owner, info: info, notices: c.log.notices}, nil
}

func describe(graph *C.dg_graph, options spellings) (info Info, err error) {
	var value C.uint64_t
	property := func(which C.uint32_t) int {
		if err == nil {
			err = check(func(e errorOut) C.dg_status { return C.dg_graph_property(graph, which, &value, e) })
		}
		return int(value)
	}
	info = Info{
		Nodes:          property(C.DG_PROPERTY_NODES),
		Edges:          property(C.DG_PROPERTY_EDGES),
		IsolatedNodes:  property(C.DG_PROPERTY_ISOLATED_NODES),
		MaxDegree:      property(C.DG_PROPERTY_MAX_DEGREE),
		DroppedLoops:   property(C.DG_PROPERTY_DROPPED_LOOPS),
		DroppedRepeats: property(C.DG_PROPERTY_DROPPED_REPEATS),
		HasIDs:         property(C.DG_PROPERTY_HAS_IDS) != 0,
		Notes:          options.apply(C.dg_graph_notes(graph)),
		Warnings:       options.apply(C.dg_graph_warnings(graph)),
		IsDirected:     property(C.DG_PROPERTY_IS_DIRECTED) != 0,
		Arcs:           property(C.DG_PROPERTY_ARCS),
	}
	return info, err
}
