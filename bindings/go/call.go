package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import "context"

// call holds the settings of one call. No two calls share a C context, so each is cancelled alone.
type call struct {
	ctx      context.Context
	context  *C.dg_context
	options  *C.dg_options
	progress func(Progress)
	take     func(first int, rows Table[float32]) error
	relay    *relay // During run, if there is anything to watch.

	// What the results' shape depends on, which the C options do not give back.
	selectedNodes  *int
	standardErrors bool
	audit          bool

	// Arguments in C.
	top      int
	distance Distance

	// Setters, which run before anyone else has the collection.
	values []func(*C.dg_collection) error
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
	c := &call{ctx: ctx, context: cContext, options: cOptions, top: 10, distance: GCD11}
	for _, option := range options {
		if err == nil && option != nil {
			err = option(c)
		}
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

func (c *call) free() {
	C.dg_options_free(c.options)
	C.dg_context_free(c.context)
}

// run calls a C function that may take long. If there is anything to watch, the function gets a
// goroutine of its own, so that neither a panic nor Goexit in a function of the caller's can
// unwind through the library.
func (c *call) run(function func(errorOut) C.dg_status) error {
	if c.ctx.Done() == nil && c.progress == nil && c.take == nil {
		return check(function)
	}
	relay, err := newRelay(c)
	if err != nil {
		return err
	}
	c.relay = relay
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		err = check(function)
	}()
	if refusal := c.watch(relay, finished); refusal != nil {
		return refusal
	}
	if isCancellation(err) {
		return c.ctx.Err()
	}
	return err
}

// watch ends only after the C function has, however it is left. Its error is a callback's.
func (c *call) watch(relay *relay, finished <-chan struct{}) error {
	defer func() {
		C.dg_context_set_cancelled(c.context, 1, nil)
		close(relay.resume)
		<-finished
		relay.free()
	}()
	for {
		select {
		case <-finished:
			return nil
		case <-c.ctx.Done():
			return nil
		case callback := <-relay.callbacks:
			if err := callback(); err != nil || c.ctx.Err() != nil {
				return err
			}
			relay.resume <- struct{}{}
		}
	}
}
