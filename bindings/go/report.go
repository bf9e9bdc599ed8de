package deepgraphlet

// #include <deepgraphlet.h>
import "C"

// A Report tells how an estimate was made, and how good it is.
type Report struct {
	Method    Method // Never MethodAuto.
	ExactUpTo int    // The highest exact order, from 2 to 5.
	Samples   int    // The draws for each node and sampled order.
	Audit     *Audit // Nil without WithAudit.
	Summary   string // All this, in one line for a person. After WithExplain, with the Forecast in more lines.
}

// An Audit is the measured KL(true ‖ estimate) in nats, summed over the orders, and an interval for it.
type Audit struct {
	Divergence, Low, High float64
}

// A CountAudit is the measured error of an estimate's counts, as ScoreCounts defines it: of the orbits
// with WithOrbits, and otherwise of the graphlets.
type CountAudit struct {
	MissRate Measured
	LogError Measured
	Judged   []float64 // For each column, the share of its cells that the audit could judge.
}

// Measured is a value for the cells that an audit could judge, and an interval for the whole table.
type Measured struct {
	Value, Low, High float64
}

// WithCountAudit is as WithAudit, and also calls take on the calling goroutine, before the Report is
// returned. It does not call it if the model gives no counts.
func WithCountAudit(take func(CountAudit)) Option {
	return func(c *call) error {
		c.takeCountAudit = take
		return WithAudit()(c)
	}
}

// A Forecast tells why a plan was chosen, and what it would take.
type Forecast struct {
	Reason          string  // In words for a person.
	Memory          uint64  // The bytes of the memory budget, on one thread.
	MemoryPerThread uint64  // The most that each further thread adds.
	CPUSeconds      float64 // Of one CPU core, as an order of magnitude.
}

// WithExplain makes an estimate only choose its plan. The result has a Report and a Forecast, but
// empty tables, and no file is written.
func WithExplain() Option {
	return func(c *call) error {
		c.explain = true
		return check(func(e errorOut) C.dg_status { return C.dg_options_set_explain(c.options, 1, e) })
	}
}

// reported is all that a C report holds.
type reported struct {
	report   Report
	forecast *Forecast
}

func (c *call) runForReport(function func(**C.dg_report, errorOut) C.dg_status) (reported, error) {
	var report *C.dg_report
	defer func() { C.dg_report_free(report) }()
	if err := c.run(func(e errorOut) C.dg_status { return function(&report, e) }); err != nil {
		return reported{}, err
	}
	var method, exactUpTo, samples C.uint32_t
	err := check(func(e errorOut) C.dg_status { return C.dg_report_plan(report, &method, &exactUpTo, &samples, e) })
	plan := Report{
		Method:    Method(method),
		ExactUpTo: int(exactUpTo),
		Samples:   int(samples),
		Audit:     auditIn(report),
		Summary:   C.GoString(C.dg_report_summary(report)),
	}
	if audit := countAuditIn(report); audit != nil && c.takeCountAudit != nil {
		c.takeCountAudit(*audit)
	}
	return reported{report: plan, forecast: forecastIn(report)}, err
}

// auditIn gives nil if the report has none, which is the only way for the C function to fail.
func auditIn(report *C.dg_report) *Audit {
	var divergence, low, high C.double
	if C.dg_report_audit(report, &divergence, &low, &high, nil) != C.DG_OK {
		return nil
	}
	return &Audit{Divergence: float64(divergence), Low: float64(low), High: float64(high)}
}

// countAuditIn is as auditIn.
func countAuditIn(report *C.dg_report) *CountAudit {
	var value, low, high C.double
	measured := func() Measured { return Measured{float64(value), float64(low), float64(high)} }
	if C.dg_report_miss_rate(report, &value, &low, &high, nil) != C.DG_OK {
		return nil
	}
	audit := &CountAudit{MissRate: measured()}
	C.dg_report_log_error(report, &value, &low, &high, nil)
	audit.LogError = measured()

	// The shorter buffer is refused if the audit is of orbits.
	for _, columns := range []int{C.DG_GRAPHLETS, C.DG_NODE_ORBITS} {
		audit.Judged = make([]float64, columns)
		if C.dg_report_judged(report, first[C.double](audit.Judged), length(audit.Judged), nil) == C.DG_OK {
			break
		}
	}
	return audit
}

// forecastIn is as auditIn.
func forecastIn(report *C.dg_report) *Forecast {
	var memory, memoryPerThread C.uint64_t
	var cpuSeconds C.double
	if C.dg_report_forecast(report, &memory, &memoryPerThread, &cpuSeconds, nil) != C.DG_OK {
		return nil
	}
	return &Forecast{
		Reason:          C.GoString(C.dg_report_reason(report)),
		Memory:          uint64(memory),
		MemoryPerThread: uint64(memoryPerThread),
		CPUSeconds:      float64(cpuSeconds),
	}
}
