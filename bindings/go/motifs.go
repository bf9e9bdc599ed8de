package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import "context"

// WithRandomGraphs sets the number of random graphs, for Motifs and HTMLReport. The default is 1,000,
// or as few as 20 on a large graph.
func WithRandomGraphs(count int) Option {
	return numberOption("random graphs", count, func(c *call, count C.uint32_t, e errorOut) C.dg_status {
		return C.dg_options_set_random_graphs(c.options, count, e)
	})
}

// A Motif says how common one graphlet is, against random graphs with the same degrees.
type Motif struct {
	Pattern    string  // Such as "G5" or "D17".
	Name       string  // Such as "4-cycle". It is empty for most directed patterns of order 4.
	Count      float64 // Its induced copies in the graph.
	RandomMean float64
	RandomSD   float64
	Z          float64 // NaN where RandomSD is 0.
	P          float64 // Two-sided and empirical, and never 0.
	Profile    float64 // Z, scaled so that the squares of each order sum to 1.
	CountError float64 // The standard error of a sampled Count, or 0.
}

// Motifs has a row for each graphlet.
type Motifs struct {
	Rows         []Motif
	RandomGraphs int
	Summary      string // The random graphs, how their mixing was judged, and the plan.
}

// Motifs compares each graphlet's copies with those in random graphs that have the same degrees, for
// orders 3 up to WithOrder, or 4 by default. It follows WithDirected, WithRandomGraphs, WithMethod and
// WithSeed. WithOutput also writes the table to a file.
func (g *Graph) Motifs(ctx context.Context, options ...Option) (Motifs, error) {
	var found *C.dg_motifs
	defer func() { C.dg_motifs_free(found) }()
	err := g.use(ctx, options, func(c *call, graph *C.dg_graph) error {
		return c.run(func(e errorOut) C.dg_status {
			return C.dg_graph_motifs(c.context, graph, c.options, &found, e)
		})
	})
	if err != nil {
		return Motifs{}, err
	}
	var rows C.uint64_t
	var randomGraphs C.uint32_t
	if err := check(func(e errorOut) C.dg_status { return C.dg_motifs_size(found, &rows, &randomGraphs, e) }); err != nil {
		return Motifs{}, err
	}
	motifs := Motifs{make([]Motif, rows), int(randomGraphs), C.GoString(C.dg_motifs_summary(found))}
	for row := range motifs.Rows {
		if motifs.Rows[row], err = readMotif(found, row); err != nil {
			return Motifs{}, err
		}
	}
	return motifs, nil
}

func readMotif(found *C.dg_motifs, row int) (Motif, error) {
	var pattern, name *C.char
	values := make([]float64, C.DG_MOTIF_VALUES)
	err := check(func(e errorOut) C.dg_status {
		return C.dg_motifs_row(found, C.uint64_t(row), &pattern, &name, first[C.double](values), length(values), e)
	})
	return Motif{
		Pattern:    C.GoString(pattern),
		Name:       C.GoString(name),
		Count:      values[C.DG_MOTIF_COUNT],
		RandomMean: values[C.DG_MOTIF_RANDOM_MEAN],
		RandomSD:   values[C.DG_MOTIF_RANDOM_SD],
		Z:          values[C.DG_MOTIF_Z],
		P:          values[C.DG_MOTIF_P],
		Profile:    values[C.DG_MOTIF_PROFILE],
		CountError: values[C.DG_MOTIF_COUNT_ERROR],
	}, err
}
