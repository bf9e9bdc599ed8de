package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import (
	"errors"
	"fmt"
)

// The kinds of failure, for errors.Is. The error that a call returns also gives the cause in words.
var (
	ErrArgument = errors.New("deepgraphlet: bad argument")
	ErrIO       = errors.New("deepgraphlet: a file could not be read or written")
	ErrParse    = errors.New("deepgraphlet: a file is malformed or ambiguous")
	ErrLimit    = errors.New("deepgraphlet: the input is over a limit")
	ErrMemory   = errors.New("deepgraphlet: not enough memory")
	ErrOverflow = errors.New("deepgraphlet: a count does not fit 64 bits: CountWide gives it whole")
	ErrModel    = errors.New("deepgraphlet: the model is unusable")
	ErrRuntime  = errors.New("deepgraphlet: ONNX Runtime is missing or unusable")
	ErrDevice   = errors.New("deepgraphlet: the CUDA device is missing or unusable")
	ErrInternal = errors.New("deepgraphlet: a bug in the library")
	ErrClosed   = errors.New("deepgraphlet: the graph, collection, patterns, model or estimator is closed")
)

var kinds = map[C.dg_status]error{
	C.DG_ERROR_ARGUMENT: ErrArgument,
	C.DG_ERROR_BUFFER:   ErrInternal, // This package sizes every buffer.
	C.DG_ERROR_IO:       ErrIO,
	C.DG_ERROR_PARSE:    ErrParse,
	C.DG_ERROR_LIMIT:    ErrLimit,
	C.DG_ERROR_MEMORY:   ErrMemory,
	C.DG_ERROR_MODEL:    ErrModel,
	C.DG_ERROR_RUNTIME:  ErrRuntime,
	C.DG_ERROR_DEVICE:   ErrDevice,
	C.DG_ERROR_INTERNAL: ErrInternal,
}

type failure struct {
	status  C.dg_status
	message string
}

func (f *failure) Error() string { return "deepgraphlet: " + f.message }
func (f *failure) Unwrap() error { return kinds[f.status] }

func badArgument(format string, values ...any) error {
	return &failure{C.DG_ERROR_ARGUMENT, fmt.Sprintf(format, values...)}
}

// errorOut is the last argument of every C function that can fail.
type errorOut = **C.dg_error

func check(function func(errorOut) C.dg_status) error {
	var detail *C.dg_error
	status := function(&detail)
	if status == C.DG_OK {
		return nil
	}
	defer C.dg_error_free(detail)
	if status == C.DG_ERROR_OVERFLOW {
		return ErrOverflow // The library's words would name the C function.
	}
	return &failure{status, C.GoString(C.dg_error_message(detail))}
}

func isCancellation(err error) bool {
	var f *failure
	return errors.As(err, &f) && f.status == C.DG_ERROR_CANCELLED
}
