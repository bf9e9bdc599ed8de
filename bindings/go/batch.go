package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import "context"

// An EdgeList is one graph of a batch or a collection. Edge i joins Sources[i] and Targets[i], which
// are below Nodes.
type EdgeList struct {
	Nodes            int
	Sources, Targets []uint32
}

// CountBatch gives a table of exact counts for each of many small graphs, which it spreads over the
// threads. For EdgeOrbits each given edge has a row, so a loop or a repeated edge is ErrArgument.
func CountBatch(ctx context.Context, graphs []EdgeList, of Counted, options ...Option) ([]Table[uint64], error) {
	c, err := newCall(ctx, options)
	if err != nil {
		return nil, err
	}
	defer c.free()
	columns, err := of.columns(c)
	if err != nil {
		return nil, err
	}
	all, err := flatten(graphs)
	if err != nil {
		return nil, err
	}
	rows := 0
	for _, graph := range graphs {
		rows += of.rows(graph.Nodes, len(graph.Sources))
	}
	counts := make([]uint64, rows*columns)
	err = c.run(func(e errorOut) C.dg_status {
		return C.dg_batch_count(c.context, first[C.uint32_t](all.nodeCounts), first[C.uint32_t](all.edgeCounts), length(graphs),
			first[C.uint32_t](all.sources), first[C.uint32_t](all.targets), length(all.sources),
			c.options, C.uint32_t(of), first[C.uint64_t](counts), length(counts), e)
	})
	if err != nil {
		return nil, err
	}
	tables := make([]Table[uint64], len(graphs))
	for i, graph := range graphs {
		rows := of.rows(graph.Nodes, len(graph.Sources))
		cells := rows * columns
		tables[i], counts = Table[uint64]{rows, columns, counts[:cells:cells]}, counts[cells:]
	}
	return tables, nil
}

// flat is many graphs as C takes them.
type flat struct {
	nodeCounts, edgeCounts, sources, targets []uint32
}

func flatten(graphs []EdgeList) (flat, error) {
	nodeCounts, edgeCounts := make([]uint32, len(graphs)), make([]uint32, len(graphs))
	edges := 0
	for i, graph := range graphs {
		nodeCounts[i], edgeCounts[i] = uint32(graph.Nodes), uint32(len(graph.Sources))
		if int(nodeCounts[i]) != graph.Nodes || int(edgeCounts[i]) != len(graph.Targets) {
			return flat{}, badArgument("graph %d cannot have %d nodes, %d sources and %d targets",
				i, graph.Nodes, len(graph.Sources), len(graph.Targets))
		}
		edges += len(graph.Sources)
	}
	sources, targets := make([]uint32, 0, edges), make([]uint32, 0, edges)
	for _, graph := range graphs {
		sources, targets = append(sources, graph.Sources...), append(targets, graph.Targets...)
	}
	return flat{nodeCounts, edgeCounts, sources, targets}, nil
}
