package deepgraphlet

import (
	"runtime"
	"sync"
)

// handle owns a C object, and frees it once it is closed and no call is using it.
type handle[Pointer any] struct {
	mutex   sync.Mutex
	pointer Pointer
	free    func(Pointer)
	users   int
	closed  bool
}

func newHandle[Pointer any](pointer Pointer, free func(Pointer)) *handle[Pointer] {
	h := &handle[Pointer]{pointer: pointer, free: free}
	runtime.SetFinalizer(h, (*handle[Pointer]).close)
	return h
}

// use lends the object to body. The deferred release also does the work of runtime.KeepAlive.
func (h *handle[Pointer]) use(body func(Pointer) error) error {
	if h == nil || !h.acquire() {
		return ErrClosed
	}
	defer h.release()
	return body(h.pointer)
}

// borrow is use for a body with a result, which is dropped if it fails.
func borrow[Pointer, T any](h *handle[Pointer], body func(Pointer) (T, error)) (T, error) {
	var result T
	err := h.use(func(pointer Pointer) error {
		value, err := body(pointer)
		if err == nil {
			result = value
		}
		return err
	})
	return result, err
}

func (h *handle[Pointer]) acquire() bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if !h.closed {
		h.users++
	}
	return !h.closed
}

func (h *handle[Pointer]) release() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.users--
	if h.closed && h.users == 0 {
		h.free(h.pointer)
	}
}

func (h *handle[Pointer]) close() {
	if h == nil || !h.acquire() {
		return
	}
	defer h.release()
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.closed = true
}
