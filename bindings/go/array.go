package deepgraphlet

// #include "array.h"
import "C"

import "unsafe"

// Integer is a type that an Array can hold.
type Integer interface {
	~int32 | ~int64 | ~uint32 | ~uint64 | ~int
}

// An Array describes a slice of nodes or offsets where it lies, and copies nothing. The slice must not
// change during a call that reads it. An error names the position of a wrong value. The zero Array is empty.
type Array struct {
	values    *C.char
	count     int
	stride    int // In values.
	valueType C.uint32_t
	base      int
}

// ArrayOf describes a slice whose values count from 0.
func ArrayOf[T Integer](values []T) Array {
	return Array{values: first[C.char](values), count: len(values), stride: 1, valueType: typeOf[T]()}
}

// EndsOf describes the first and the second value of each pair.
func EndsOf[T Integer](pairs [][2]T) (sources, targets Array) {
	if len(pairs) == 0 {
		return Array{}, Array{}
	}
	const pairSize = 2
	values := unsafe.Slice(&pairs[0][0], pairSize*len(pairs))
	sources = ArrayOf(values).Every(pairSize)
	targets = ArrayOf(values[1:]).Every(pairSize)
	return sources, targets
}

// Every describes the array's values 0, step, 2 × step and so on: a column of a flat table. It panics
// if step is below 1.
func (a Array) Every(step int) Array {
	if step < 1 {
		panic("deepgraphlet: the step of an Array must be at least 1")
	}
	if a.count > 0 {
		a.count = 1 + (a.count-1)/step
	}
	if a.count > 1 {
		a.stride *= step
	}
	return a
}

// FromOne describes the same values, where 1 stands for the first node or the first offset.
func (a Array) FromOne() Array {
	a.base = 1
	return a
}

func (a Array) inC() C.go_array {
	if a.values == nil { // To the library, NULL can mean "the default".
		a = ArrayOf([]uint32{})
	}
	return C.go_array{
		values:     a.values,
		count:      C.uint64_t(a.count),
		stride:     C.uint64_t(a.stride),
		value_type: a.valueType,
		base:       C.uint32_t(a.base),
	}
}

func typeOf[T Integer]() C.uint32_t {
	allOnes := ^T(0)
	isSigned := allOnes < 0
	is64Bit := unsafe.Sizeof(allOnes) == unsafe.Sizeof(uint64(0))
	switch {
	case isSigned && is64Bit:
		return C.DG_TYPE_INT64
	case isSigned:
		return C.DG_TYPE_INT32
	case is64Bit:
		return C.DG_TYPE_UINT64
	}
	return C.DG_TYPE_UINT32
}
