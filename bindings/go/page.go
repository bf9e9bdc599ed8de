package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import "context"

// A Page is an HTML report, with the plan and the audit of its frequencies.
type Page struct {
	HTML   string
	Report Report
}

// HTMLReport makes one page about the graph, as `deepgraphlet report` does, under the heading title.
// Frequencies are exact where that takes under about a minute, and otherwise estimated as the options
// say. WithNodes names nodes that the page must hold. With WithDirected it is about directed
// patterns, which are always counted. WithRandomGraphs sets how many it compares with.
func (g *Graph) HTMLReport(ctx context.Context, title string, options ...Option) (Page, error) {
	cTitle, err := cString("title", title)
	if err != nil {
		return Page{}, err
	}
	var html *C.dg_text
	defer func() { C.dg_text_free(html) }()
	var told reported
	err = g.use(ctx, options, func(c *call, graph *C.dg_graph) (err error) {
		told, err = c.runForReport(func(report **C.dg_report, e errorOut) C.dg_status {
			return C.dg_graph_html_report(c.context, graph, cTitle, c.options, &html, report, e)
		})
		return err
	})
	if err != nil {
		return Page{}, err
	}
	return Page{HTML: C.GoString(C.dg_text_string(html)), Report: told.report}, nil
}
