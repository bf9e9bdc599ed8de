package deepgraphlet

// #include <deepgraphlet.h>
import "C"

// WithOutput writes a call's table to a file, as the command line does, and the call then returns an
// empty table. The file is TSV with a header and the nodes' names, unless its extension is ".csv",
// ".parquet" or ".npy". It is written a batch at a time, and appears whole or not at all. As text it
// holds counts past 64 bits too. A long estimate keeps a checkpoint beside it, from which the same
// call resumes.
//
// It serves Estimate, EstimateCounts, Count, Tuples, Similar, SimilarIn, Substructures, Predict and
// their Wide forms. Streams and batches refuse it.
func WithOutput(path string) Option {
	return func(c *call) (err error) {
		c.output, err = cString("path", path)
		return err
	}
}

// WithStandardErrorsOutput writes an estimate's standard errors to a second file. It needs WithOutput.
func WithStandardErrorsOutput(path string) Option {
	return func(c *call) (err error) {
		c.errorsOutput, err = cString("path", path)
		return err
	}
}

// setOutput runs after all options, as C takes both files at once.
func (c *call) setOutput() error {
	if c.errorsOutput != nil && c.output == nil {
		return badArgument("WithStandardErrorsOutput needs WithOutput")
	}
	return check(func(e errorOut) C.dg_status {
		return C.dg_options_set_output(c.options, c.output, c.errorsOutput, e)
	})
}

func (c *call) refuseOutput(what string) error {
	if c.output != nil {
		return badArgument("%s cannot take WithOutput", what)
	}
	return nil
}

// resultTable gives the table for a call to fill, which is empty if a file takes its place.
func resultTable[T any](c *call, rows, columns int) Table[T] {
	if c.output != nil {
		return Table[T]{}
	}
	return tableIn[T](c.layout, rows, columns)
}
