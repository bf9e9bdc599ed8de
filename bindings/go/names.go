package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import "strings"

// IDs gives each node's id, as the caller or the file gave it. It fails if the names are text.
func (g *Graph) IDs() ([]int64, error) {
	var ids []int64
	err := g.handle.use(func(graph *C.dg_graph) error {
		if !g.info.HasIDs {
			return badArgument("the nodes' names are text: Name gives them")
		}
		ids = make([]int64, g.info.Nodes)
		return check(func(e errorOut) C.dg_status {
			return C.dg_graph_ids(graph, first[C.int64_t](ids), length(ids), e)
		})
	})
	return ids, err
}

// Name gives a node's name, or its id as text.
func (g *Graph) Name(node uint32) (string, error) {
	name, err := borrow(g.handle, func(graph *C.dg_graph) ([]byte, error) {
		return fetch(func(name []byte, needed *C.uint64_t, e errorOut) C.dg_status {
			return C.dg_graph_name(graph, C.uint32_t(node), first[C.char](name), length(name), needed, e)
		})
	})
	if err != nil {
		return "", err
	}
	return string(name[:len(name)-1]), nil
}

// Find gives the node whose name or id is written name, or ErrArgument if there is none.
func (g *Graph) Find(name string) (uint32, error) {
	cName, err := cString("name", name)
	if err != nil {
		return 0, err
	}
	var node C.uint32_t
	err = g.handle.use(func(graph *C.dg_graph) error {
		return check(func(e errorOut) C.dg_status { return C.dg_graph_find(graph, cName, &node, e) })
	})
	return uint32(node), err
}

// Names gives each node's name, or its id as text.
func (g *Graph) Names() ([]string, error) {
	joined, err := borrow(g.handle, func(graph *C.dg_graph) ([]byte, error) {
		return fetch(func(joined []byte, needed *C.uint64_t, e errorOut) C.dg_status {
			return C.dg_graph_names(graph, first[C.char](joined), length(joined), needed, e)
		})
	})
	if err != nil {
		return nil, err
	}
	// Each name ends in a zero, so nothing follows the last.
	return strings.Split(string(joined), "\x00")[:g.info.Nodes], nil
}

// FindAll is as Find, for many names. Its error names the position of the first that is unknown.
func (g *Graph) FindAll(names []string) ([]uint32, error) {
	return borrow(g.handle, func(graph *C.dg_graph) ([]uint32, error) {
		nodes := make([]uint32, len(names))
		return nodes, withStrings("names", names, func(cNames C.dg_array) error {
			return check(func(e errorOut) C.dg_status {
				return C.dg_graph_find_all(graph, cNames, first[C.uint32_t](nodes), length(nodes), e)
			})
		})
	})
}

// WithNames gives a name to each node of the graph that a call builds or reads, in place of any that it
// had. They must be distinct, in UTF-8, and not empty.
func WithNames(names []string) Option {
	return func(c *call) error {
		c.names = &names
		return nil
	}
}

// setNames runs before anyone else has the graph.
func (c *call) setNames(graph *C.dg_graph) error {
	if c.names == nil {
		return nil
	}
	return withStrings("names", *c.names, func(names C.dg_array) error {
		return check(func(e errorOut) C.dg_status { return C.dg_graph_set_names(graph, names, e) })
	})
}
