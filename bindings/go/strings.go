package deepgraphlet

// #include <stdlib.h>
// #include <deepgraphlet.h>
import "C"

import (
	"strings"
	"unsafe"
)

// withStrings lends body a copy of the texts as an array of C strings. what names them in an error.
func withStrings(what string, texts []string, body func(C.dg_array) error) error {
	size := 1 // Never 0, for which malloc may give NULL.
	for position, text := range texts {
		if strings.ContainsRune(text, 0) {
			return badArgument("position %d of the %s, %q, holds a zero byte", position, what, text)
		}
		size += len(text) + 1
	}

	// The bytes are in C's memory, since cgo forbids passing Go pointers within Go memory.
	memory := C.malloc(C.size_t(size))
	defer C.free(memory)
	rest := unsafe.Slice((*byte)(memory), size)
	pointers := make([]*byte, len(texts))
	for position, text := range texts {
		pointers[position] = &rest[0]
		end := copy(rest, text)
		rest[end] = 0
		rest = rest[end+1:]
	}
	return body(C.dg_array{
		values:     unsafe.Pointer(first[*byte](pointers)),
		count:      length(pointers),
		value_type: C.DG_TYPE_STRING,
	})
}
