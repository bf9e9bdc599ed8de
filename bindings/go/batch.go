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
	return countBatch(ctx, graphs, of, options, func(c *call, all flat, counts []uint64, e errorOut) C.dg_status {
		return C.dg_batch_count(c.context, first[C.uint32_t](all.nodeCounts), first[C.uint32_t](all.edgeCounts), length(graphs),
			first[C.uint32_t](all.sources), first[C.uint32_t](all.targets), length(all.sources),
			c.options, C.uint32_t(of), first[C.uint64_t](counts), length(counts), e)
	})
}

// CountBatchWide is as CountBatch, in 128 bits.
func CountBatchWide(ctx context.Context, graphs []EdgeList, of Counted, options ...Option) ([]Table[Uint128], error) {
	return countBatch(ctx, graphs, of, options, func(c *call, all flat, counts []Uint128, e errorOut) C.dg_status {
		return C.dg_batch_count_wide(c.context, first[C.uint32_t](all.nodeCounts), first[C.uint32_t](all.edgeCounts), length(graphs),
			first[C.uint32_t](all.sources), first[C.uint32_t](all.targets), length(all.sources),
			c.options, C.uint32_t(of), first[C.dg_uint128](counts), length(counts), e)
	})
}

func countBatch[T any](ctx context.Context, graphs []EdgeList, of Counted, options []Option,
	function func(*call, flat, []T, errorOut) C.dg_status,
) ([]Table[T], error) {
	c, err := newCall(ctx, options)
	if err != nil {
		return nil, err
	}
	defer c.free()
	if err := c.refuseOutput("a batch"); err != nil {
		return nil, err
	}
	if c.layout == columnMajor { // The graphs would share each column, and have no tables of their own.
		return nil, badArgument("a batch cannot take WithColumnMajor")
	}
	columns, err := of.columns(c)
	if err != nil {
		return nil, err
	}
	all, err := flatten(graphs)
	if err != nil {
		return nil, err
	}
	allRows := 0
	for _, graph := range graphs {
		allRows += of.rows(graph.Nodes, len(graph.Sources))
	}
	counts := make([]T, allRows*columns)
	if err := c.run(func(e errorOut) C.dg_status { return function(c, all, counts, e) }); err != nil {
		return nil, err
	}
	tables := make([]Table[T], len(graphs))
	for i, graph := range graphs {
		rows := of.rows(graph.Nodes, len(graph.Sources))
		cells := rows * columns
		tables[i] = Table[T]{Rows: rows, Columns: columns, Values: counts[:cells:cells]}
		counts = counts[cells:]
	}
	return tables, nil
}

// flat is many graphs as C takes them.
type flat struct {
	nodeCounts, edgeCounts, sources, targets []uint32
}

func flatten(graphs []EdgeList) (flat, error) {
	all := flat{nodeCounts: make([]uint32, len(graphs)), edgeCounts: make([]uint32, len(graphs))}
	edges := 0
	for i, graph := range graphs {
		all.nodeCounts[i] = uint32(graph.Nodes)
		all.edgeCounts[i] = uint32(len(graph.Sources))
		// A number that does not come back from 32 bits is out of range.
		if int(all.nodeCounts[i]) != graph.Nodes || int(all.edgeCounts[i]) != len(graph.Targets) {
			return flat{}, badArgument("graph %d cannot have %d nodes, %d sources and %d targets",
				i, graph.Nodes, len(graph.Sources), len(graph.Targets))
		}
		edges += len(graph.Sources)
	}
	all.sources = make([]uint32, 0, edges)
	all.targets = make([]uint32, 0, edges)
	for _, graph := range graphs {
		all.sources = append(all.sources, graph.Sources...)
		all.targets = append(all.targets, graph.Targets...)
	}
	return all, nil
}
