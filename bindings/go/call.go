package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import (
	"context"
	"errors"
)

// call holds the settings of one call. No two calls share a C context, so each is cancelled alone,
// and gets only its own notes.
type call struct {
	ctx     context.Context
	context *C.dg_context
	options *C.dg_options
	wanted
	callbacks

	// Arguments in C.
	top      int
	distance Distance

	// Setters, which run before anyone else has the collection.
	values []func(*C.dg_collection) error

	names    *[]string // For a new graph. Nil keeps its own.
	directed bool      // Whether it keeps its directions.

	relay *relay // During run.
	log   noticeLog
}

// wanted is what the results' shape depends on, which the C options do not give back.
type wanted struct {
	selectedNodes  *int // How many an option chose, or nil for all. So are the next two.
	countNodes     *int
	pairs          *int
	layout         layout
	standardErrors bool
	orbits         bool
	explain        bool
	picture        bool
	output         *C.char // Nil for no file.
	errorsOutput   *C.char
}

// callbacks are the caller's functions. Any may be nil.
type callbacks struct {
	progress   func(Progress)
	takeNotice func(Notice)
	takeRows   rowsTaker

	takeCountAudit func(CountAudit)
}

func newCall(ctx context.Context, options []Option) (*call, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var cContext *C.dg_context
	var cOptions *C.dg_options
	err := check(func(e errorOut) C.dg_status { return C.dg_context_new(&cContext, e) })
	if err == nil {
		err = check(func(e errorOut) C.dg_status { return C.dg_options_new(&cOptions, e) })
	}
	c := &call{ctx: ctx, context: cContext, options: cOptions, top: defaultTop, distance: GCD11}
	for _, option := range options {
		if err == nil && option != nil {
			err = option(c)
		}
	}
	if err == nil {
		err = c.setOutput()
	}
	if err != nil {
		c.free()
		return nil, err
	}
	return c, nil
}

func withCall(ctx context.Context, options []Option, body func(*call) error) error {
	c, err := newCall(ctx, options)
	if err != nil {
		return err
	}
	defer c.free()
	return body(c)
}

// rows gives the height of an estimate of this graph.
func (c *call) rows(g *Graph) int {
	if c.selectedNodes != nil {
		return *c.selectedNodes
	}
	return g.info.Nodes
}

// countColumns gives the width of a table of estimated counts.
func (c *call) countColumns() int {
	if c.orbits {
		return C.DG_NODE_ORBITS
	}
	return C.DG_GRAPHLETS
}

func (c *call) free() {
	C.dg_options_free(c.options)
	C.dg_context_free(c.context)
}

// run calls a C function that may take long. If there is anything to watch, the function gets a
// goroutine of its own, so that neither a panic nor Goexit in a function of the caller's can
// unwind through the library.
func (c *call) run(function func(errorOut) C.dg_status) error {
	relay, err := newRelay(c)
	if err != nil {
		return err
	}
	defer relay.free()
	c.relay = relay
	if c.ctx.Done() == nil && c.progress == nil && c.takeNotice == nil && c.takeRows == nil {
		return check(function)
	}
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		err = check(function)
	}()
	if refusal := c.watch(finished); refusal != nil {
		return refusal
	}
	if errors.Is(err, errCancelled) {
		return c.ctx.Err()
	}
	return err
}

// watch ends only after the C function has, however it is left. Its error is a callback's.
func (c *call) watch(finished <-chan struct{}) error {
	defer func() {
		C.dg_context_set_cancelled(c.context, 1, nil)
		close(c.relay.resume)
		<-finished
	}()
	for {
		select {
		case <-finished:
			return nil
		case <-c.ctx.Done():
			return nil
		case callback := <-c.relay.callbacks:
			if err := callback(); err != nil || c.ctx.Err() != nil {
				return err
			}
			c.relay.resume <- struct{}{}
		}
	}
}
