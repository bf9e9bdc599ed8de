package deepgraphlet

// #include "array.h"
import "C"

// WithCountNodes gives a count of Graphlets or Orbits one row for each of these nodes, in this order.
// The cost then follows their neighbourhoods, unless the whole count is cheaper. For estimates, see WithNodes.
func WithCountNodes(nodes Array) Option {
	return func(c *call) error {
		c.countNodes = &nodes.count
		return check(func(e errorOut) C.dg_status { return C.options_set_count_nodes(c.options, nodes.inC(), e) })
	}
}

// WithPairs gives a count of EdgeOrbits one row for each pair of a source and its target: the orbits
// that their edge has, or would have if it alone were added.
func WithPairs(sources, targets Array) Option {
	return func(c *call) error {
		c.pairs = &sources.count
		return check(func(e errorOut) C.dg_status {
			return C.options_set_pairs(c.options, sources.inC(), targets.inC(), e)
		})
	}
}

// countRows gives the height of a table of exact counts of this graph.
func (c *call) countRows(g *Graph, of Counted) int {
	nodes := g.info.Nodes
	if c.countNodes != nil {
		nodes = *c.countNodes
	}
	edges := g.info.Edges
	if c.pairs != nil {
		edges = *c.pairs
	}
	return of.rows(nodes, edges)
}
