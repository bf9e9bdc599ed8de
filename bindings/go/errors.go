package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import (
	"errors"
	"fmt"
	"strings"
	"syscall"
)

// The kinds of failure, for errors.Is. ErrClosed, and ErrOverflow from a 64-bit call, are returned
// as they are. Every other comes within an Error.
var (
	ErrArgument = errors.New("deepgraphlet: bad argument")
	ErrIO       = errors.New("deepgraphlet: a file could not be read or written")
	ErrParse    = errors.New("deepgraphlet: a file is malformed or ambiguous")
	ErrLimit    = errors.New("deepgraphlet: the input is over a limit")
	ErrMemory   = errors.New("deepgraphlet: not enough memory")
	ErrOverflow = errors.New("deepgraphlet: a count does not fit 64 bits; use " + wideCalls)
	ErrModel    = errors.New("deepgraphlet: the model is unusable")
	ErrRuntime  = errors.New("deepgraphlet: ONNX Runtime is missing or unusable")
	ErrDevice   = errors.New("deepgraphlet: the CUDA device is missing or unusable")
	ErrInternal = errors.New("deepgraphlet: a bug in the library")
	ErrClosed   = errors.New("deepgraphlet: the graph, collection, patterns, model, counter, estimator or queries handle is closed")
)

// errCancelled stays within the package: the caller gets the error of its context or its callback.
var errCancelled = errors.New("deepgraphlet: cancelled")

var kinds = map[C.dg_status]error{
	C.DG_ERROR_ARGUMENT:  ErrArgument,
	C.DG_ERROR_BUFFER:    ErrInternal, // This package sizes every buffer.
	C.DG_ERROR_IO:        ErrIO,
	C.DG_ERROR_PARSE:     ErrParse,
	C.DG_ERROR_LIMIT:     ErrLimit,
	C.DG_ERROR_MEMORY:    ErrMemory,
	C.DG_ERROR_OVERFLOW:  ErrOverflow,
	C.DG_ERROR_MODEL:     ErrModel,
	C.DG_ERROR_RUNTIME:   ErrRuntime,
	C.DG_ERROR_DEVICE:    ErrDevice,
	C.DG_ERROR_CANCELLED: errCancelled,
	C.DG_ERROR_INTERNAL:  ErrInternal,
}

// An Error tells why a call failed. errors.As finds it. A field that does not apply is zero.
type Error struct {
	Kind    error         // ErrArgument, ErrIO and so on.
	Text    string        // The cause in words, with any file and line.
	File    string        // The file that it is about.
	Line    int           // The line of that file, counted from 1.
	Errno   syscall.Errno // Why the system refused.
	Needed  uint64        // The bytes of memory budget or of disk that would have been enough.
	Allowed uint64        // The bytes that there were.
}

// Error gives the cause in words.
func (e *Error) Error() string { return "deepgraphlet: " + e.Text }

// Unwrap gives the Kind.
func (e *Error) Unwrap() error { return e.Kind }

// Is lets errors.Is see the Errno too, so that a missing file is also fs.ErrNotExist.
func (e *Error) Is(target error) bool { return e.Errno != 0 && errors.Is(e.Errno, target) }

func badArgument(format string, values ...any) error {
	return &Error{Kind: ErrArgument, Text: fmt.Sprintf(format, values...)}
}

// errorOut is the last argument of every C function that can fail.
type errorOut = **C.dg_error

// check calls a C function, and gives its failure as a Go error.
func check(function func(errorOut) C.dg_status) error {
	var failure *C.dg_error
	if function(&failure) == C.DG_OK {
		return nil
	}
	defer C.dg_error_free(failure)
	err := &Error{
		Kind:    kinds[C.dg_error_status(failure)],
		Text:    spellingsIn(C.dg_error_details(failure)).apply(C.dg_error_message(failure)),
		File:    C.GoString(C.dg_error_file(failure)),
		Line:    int(C.dg_error_line(failure)),
		Errno:   syscall.Errno(C.dg_error_errno(failure)),
		Needed:  uint64(C.dg_error_needed(failure)),
		Allowed: uint64(C.dg_error_allowed(failure)),
	}
	if err.Kind == ErrOverflow && strings.HasSuffix(err.Text, wideCalls) {
		return ErrOverflow // It says the same, and callers may compare it with ==.
	}
	return err
}
