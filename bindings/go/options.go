package deepgraphlet

// #include <deepgraphlet.h>
import "C"

// An Option changes one setting of a call. Each call reads those that concern it, so one slice of
// options can serve many calls. WithNotices tells of options that a job did not use.
type Option func(*call) error

// Method is a way to estimate.
type Method uint32

const (
	// MethodAuto is exact where that is cheap, else the model; the sampler without ONNX Runtime.
	MethodAuto Method = C.DG_METHOD_AUTO
	// MethodModel is the sampler, refined by a network.
	MethodModel Method = C.DG_METHOD_MODEL
	// MethodSample is the unbiased sampler alone. It needs no ONNX Runtime.
	MethodSample Method = C.DG_METHOD_SAMPLE
	// MethodExact counts every order exactly.
	MethodExact Method = C.DG_METHOD_EXACT
)

// WithThreads limits the threads that work on a call. The default, 0, is one for each CPU.
func WithThreads(threads int) Option {
	return numberOption("threads", threads, func(c *call, threads C.uint32_t, e errorOut) C.dg_status {
		return C.dg_context_set_threads(c.context, threads, e)
	})
}

// WithMemoryBudget limits the bytes that a call may hold, with its graph and any ONNX Runtime but
// without its results. The default, 0, is the machine's memory, or its container's limit if that is
// lower.
func WithMemoryBudget(bytes uint64) Option {
	return func(c *call) error {
		return check(func(e errorOut) C.dg_status {
			return C.dg_context_set_memory_budget(c.context, C.uint64_t(bytes), e)
		})
	}
}

// WithProgress calls report on the calling goroutine, at the start of each phase and about every 20 ms.
func WithProgress(report func(Progress)) Option {
	return func(c *call) error {
		c.progress = report
		return nil
	}
}

// WithRuntimePath names the file to load ONNX Runtime from. A process loads one runtime.
func WithRuntimePath(path string) Option {
	return textOption("path", path, func(c *call, path *C.char, e errorOut) C.dg_status {
		return C.dg_context_set_runtime_path(c.context, path, e)
	})
}

// WithUntrusted is for paths, files and patterns' names that may come from anyone. A path is then only
// a regular file or a folder, a pattern's name is never a file, WithFormat binds, and no file is mapped.
func WithUntrusted() Option {
	return func(c *call) error {
		return check(func(e errorOut) C.dg_status { return C.dg_context_set_untrusted(c.context, 1, e) })
	}
}

// WithFormat says how a graph is read: "auto", the default, goes by the file's start and
// extension. The other names, such as "edges", "matrix" and "graphml", are in docs/formats.md.
func WithFormat(format string) Option {
	return textOption("format", format, func(c *call, format *C.char, e errorOut) C.dg_status {
		return C.dg_options_set_format(c.options, format, e)
	})
}

// WithColumns names the columns of an edge list that hold each edge's ends, by name or by number
// from 1. The default is to find well-known column names, or else to take the first two columns.
func WithColumns(source, target string) Option {
	return func(c *call) error {
		cSource, err := cString("source", source)
		if err != nil {
			return err
		}
		return textOption("target", target, func(c *call, target *C.char, e errorOut) C.dg_status {
			return C.dg_options_set_columns(c.options, cSource, target, e)
		})(c)
	}
}

// WithTwoMode reads a table's two columns, or a matrix's rows and columns, as different kinds of
// node. Their names then start with "L" and with "R".
func WithTwoMode() Option {
	return func(c *call) error {
		return check(func(e errorOut) C.dg_status { return C.dg_options_set_two_mode(c.options, 1, e) })
	}
}

// WithMethod chooses how to estimate. The default is MethodAuto.
func WithMethod(method Method) Option {
	return numberOption("method", int(method), func(c *call, method C.uint32_t, e errorOut) C.dg_status {
		return C.dg_options_set_method(c.options, method, e)
	})
}

// WithOrbits makes estimated counts those of the 73 orbits O0 to O72, in EstimateCounts,
// EstimateCountsStream, an estimator's Counts and WithCountAudit. Estimate and EstimateStream, which
// give frequencies, refuse it.
func WithOrbits() Option {
	return func(c *call) error {
		c.orbits = true
		return check(func(e errorOut) C.dg_status { return C.dg_options_set_orbits(c.options, 1, e) })
	}
}

// WithExactUpTo makes an estimate exact up to order 2 (the degrees alone), 3 or 4.
func WithExactUpTo(order int) Option {
	return numberOption("order", order, func(c *call, order C.uint32_t, e errorOut) C.dg_status {
		return C.dg_options_set_exact_up_to(c.options, order, e)
	})
}

// WithSamples sets the draws for each node and order, in estimates and tuples.
func WithSamples(samples int) Option {
	return numberOption("samples", samples, func(c *call, samples C.uint32_t, e errorOut) C.dg_status {
		return C.dg_options_set_samples(c.options, samples, e)
	})
}

// WithSeed seeds estimates, tuples and GenerateRMAT. The default is 1.
func WithSeed(seed uint64) Option {
	return func(c *call) error {
		return check(func(e errorOut) C.dg_status {
			return C.dg_options_set_seed(c.options, C.uint64_t(seed), e)
		})
	}
}

// WithModel estimates with this model. The default, nil, is the built-in one. For Compress, it is the
// model of PartitionerLearned.
func WithModel(model *Model) Option {
	return func(c *call) error {
		set := func(model *C.dg_model) error {
			return check(func(e errorOut) C.dg_status { return C.dg_options_set_model(c.options, model, e) })
		}
		if model == nil {
			return set(nil)
		}
		return model.handle.use(set)
	}
}

// WithCUDA runs the model on this GPU. One that cannot be used is ErrDevice.
func WithCUDA(index int) Option {
	return numberOption("index", index, func(c *call, index C.uint32_t, e errorOut) C.dg_status {
		return C.dg_options_set_device(c.options, C.DG_DEVICE_CUDA, index, e)
	})
}

// WithNodes gives an estimate one row for each of these nodes, in this order, and no others.
// For HTMLReport, they are nodes that the page must hold. A count ignores it: see WithCountNodes.
func WithNodes(nodes []uint32) Option {
	return func(c *call) error {
		count := len(nodes)
		c.selectedNodes = &count
		return check(func(e errorOut) C.dg_status {
			return C.dg_options_set_nodes(c.options, first[C.uint32_t](nodes), length(nodes), e)
		})
	}
}

// WithStandardErrors fills an estimate's StandardErrors. Models give none, so MethodAuto then samples.
func WithStandardErrors() Option {
	return func(c *call) error {
		c.standardErrors = true
		return nil
	}
}

// WithAudit measures an estimate's error, for its Report.
func WithAudit() Option {
	return func(c *call) error {
		return check(func(e errorOut) C.dg_status { return C.dg_options_set_audit(c.options, 1, e) })
	}
}

// WithOrder counts graphlets of up to 3, 4, 5 or 6 nodes. The default is 5, or 4 for Motifs and with
// WithDirected. Order 6 has no edge orbits.
func WithOrder(order int) Option {
	return numberOption("order", order, func(c *call, order C.uint32_t, e errorOut) C.dg_status {
		return C.dg_options_set_order(c.options, order, e)
	})
}

// WithNonInduced counts every copy of a pattern, whatever other edges join its nodes.
func WithNonInduced() Option {
	return func(c *call) error {
		return check(func(e errorOut) C.dg_status { return C.dg_options_set_induced(c.options, 0, e) })
	}
}

// WithHomomorphisms makes Substructures count the maps of each pattern that keep its edges, and not its
// copies. They may use a node twice.
func WithHomomorphisms() Option {
	return func(c *call) error {
		return check(func(e errorOut) C.dg_status { return C.dg_options_set_homomorphisms(c.options, 1, e) })
	}
}

// WithTop sets the matches that Similar and SimilarIn give for each node. The default is 10. It is
// lowered to the nodes that there are to choose from.
func WithTop(matches int) Option {
	return func(c *call) error {
		if matches < 1 {
			return badArgument("top is %d, but must be at least 1", matches)
		}
		c.top = matches
		return nil
	}
}

// WithDistance chooses what Compare and CompareEstimates measure. The default is GCD11.
func WithDistance(distance Distance) Option {
	return func(c *call) error {
		c.distance = distance
		return nil
	}
}

func numberOption(name string, value int, set func(*call, C.uint32_t, errorOut) C.dg_status) Option {
	return func(c *call) error {
		number, err := cUint32(name, value)
		if err != nil {
			return err
		}
		return check(func(e errorOut) C.dg_status { return set(c, number, e) })
	}
}

func textOption(name, value string, set func(*call, *C.char, errorOut) C.dg_status) Option {
	return func(c *call) error {
		text, err := cString(name, value)
		if err != nil {
			return err
		}
		return check(func(e errorOut) C.dg_status { return set(c, text, e) })
	}
}
