package deepgraphlet

// #include <deepgraphlet.h>
import "C"

import (
	"strconv"
	"strings"
)

// wideCalls is how a Go caller asks for 128-bit counts.
const wideCalls = "the call whose name ends in Wide, such as CountWide"

// spellings has, for each option that some messages name, how C spells it and then how Go does.
type spellings []string

func spellingsIn(message *C.dg_message) spellings {
	var found spellings
	for index := C.uint64_t(0); ; index++ {
		var option, value *C.char
		inC := C.dg_message_part(message, index, &option, &value)
		if inC == nil {
			return found
		}
		if option != nil {
			found = append(found, C.GoString(inC), spellOption(C.GoString(option), C.GoString(value)))
		}
	}
}

// apply gives a text of the library's, made of those messages, with options as a Go caller types them.
func (s spellings) apply(text *C.char) string {
	return strings.NewReplacer(s...).Replace(C.GoString(text))
}

// spellOption gives, for example, WithMethod(MethodSample). An empty value means none in particular.
func spellOption(option, value string) string {
	function := "With" + camelCase(option)
	switch option {
	case "wide":
		return wideCalls
	case "induced":
		function = "WithNonInduced"
	case "device":
		function = "WithCUDA"
	}
	switch {
	case value == "":
		return function
	case value == "true" || value == "false":
		return function + "()"
	case option == "format":
		return function + "(" + strconv.Quote(value) + ")"
	case option == "columns":
		source, target, _ := strings.Cut(value, ",")
		return function + "(" + strconv.Quote(source) + ", " + strconv.Quote(target) + ")"
	case strings.Trim(value, "0123456789") == "":
		return function + "(" + value + ")"
	}
	// A constant starts with the name of its type, which is that of the option.
	return function + "(" + camelCase(option) + camelCase(value) + ")"
}

func camelCase(name string) string {
	var joined string
	for _, word := range strings.Split(name, "_") {
		joined += strings.ToUpper(word[:1]) + word[1:]
	}
	return joined
}
