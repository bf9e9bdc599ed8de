package deepgraphlet

// #include <deepgraphlet.h>
import "C"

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
