//! Reports on how an estimate was made.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::message::in_c;
use super::options::METHODS;
use super::pointers::{bad_argument, buffer, c_string, give, required};
use super::status::{dg_error, dg_status, guard};
use crate::{
    Audit, CountAudit, Forecast, Measured, NODE_ORBITS, NoticeKind, Plan, Result, Summary,
};

/// How an estimate was made, and how good it is.
pub struct dg_report {
    plan: Plan,
    audit: Option<Audit>,
    forecast: Option<Forecast>,
    summary: CString,
    reason: CString,
}

impl dg_report {
    /// Gives the caller a report on a job that has a plan, unless `out` is NULL.
    pub(super) fn give(out: Option<&mut MaybeUninit<Box<dg_report>>>, summary: &Summary) {
        let Some(out) = out else { return };
        let plan = summary.plan().expect("an estimate has a plan").clone();
        let mut text =
            if summary.forecast().is_some() { summary.to_string() } else { plan.to_string() };
        if let Some(note) = summary.notices().iter().find(|note| note.kind() == NoticeKind::NoModel)
        {
            text += &format!(" ({})", in_c(note.message()));
        }
        if let Some(audit) = summary.audit() {
            text += &format!("; audit: {audit}");
            if let Some(counts) = audit.counts.filter(|counts| counts.judged().len() == NODE_ORBITS)
            {
                text += &format!("; {counts}");
            }
        }
        out.write(Box::new(dg_report {
            audit: summary.audit(),
            forecast: summary.forecast(),
            summary: c_string(text),
            reason: c_string(plan.reason()),
            plan,
        }));
    }
}

fn audit_of(report: Option<&dg_report>) -> Result<&Audit> {
    let audit = required(report, "report")?.audit.as_ref();
    audit.ok_or_else(|| bad_argument("no audit was asked for".into()))
}

fn count_audit_of(report: Option<&dg_report>) -> Result<&CountAudit> {
    let counts = audit_of(report)?.counts.as_ref();
    counts.ok_or_else(|| bad_argument("the model gives no counts to audit".into()))
}

fn give_measured(measured: Measured, [value, low, high]: [Option<&mut MaybeUninit<f64>>; 3]) {
    give(value, measured.value);
    give(low, measured.low);
    give(high, measured.high);
}

#[unsafe(no_mangle)]
pub extern "C" fn dg_report_free(report: Option<Box<dg_report>>) {
    drop(report);
}

/// The plan that ran: a DG_METHOD_* other than DG_METHOD_AUTO, the highest exact order (2 to 5), and
/// the draws for each node and sampled order. Any of the three may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn dg_report_plan(
    report: Option<&dg_report>,
    method: Option<&mut MaybeUninit<u32>>,
    exact_up_to: Option<&mut MaybeUninit<u32>>,
    samples: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let plan = &required(report, "report")?.plan;
        let constant = METHODS.iter().find(|(_, method)| *method == plan.method());
        give(method, constant.expect("every method has a constant").0);
        give(exact_up_to, plan.exact_up_to() as u32);
        give(samples, plan.samples() as u32);
        Ok(())
    })
}

/// The measured KL(true || estimate) in nats, summed over the orders, and an interval for it; zeros
/// for an exact plan. Any of the three may be NULL. DG_ERROR_ARGUMENT without dg_options_set_audit().
#[unsafe(no_mangle)]
pub extern "C" fn dg_report_audit(
    report: Option<&dg_report>,
    divergence: Option<&mut MaybeUninit<f64>>,
    low: Option<&mut MaybeUninit<f64>>,
    high: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let audit = audit_of(report)?;
        give(divergence, audit.divergence);
        give(low, audit.low);
        give(high, audit.high);
        Ok(())
    })
}

/// The audit's miss rate, as dg_score_counts() defines it: of the orbits after dg_options_set_orbits(),
/// and otherwise of the graphlet counts. It is that of the cells that could be judged, and its interval
/// is for the whole table. Any of the three may be NULL. DG_ERROR_ARGUMENT without
/// dg_options_set_audit(), or if the model gives no counts.
#[unsafe(no_mangle)]
pub extern "C" fn dg_report_miss_rate(
    report: Option<&dg_report>,
    miss_rate: Option<&mut MaybeUninit<f64>>,
    low: Option<&mut MaybeUninit<f64>>,
    high: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        give_measured(count_audit_of(report)?.miss_rate, [miss_rate, low, high]);
        Ok(())
    })
}

/// As dg_report_miss_rate(), but the log error.
#[unsafe(no_mangle)]
pub extern "C" fn dg_report_log_error(
    report: Option<&dg_report>,
    log_error: Option<&mut MaybeUninit<f64>>,
    low: Option<&mut MaybeUninit<f64>>,
    high: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        give_measured(count_audit_of(report)?.log_error, [log_error, low, high]);
        Ok(())
    })
}

/// For each column of those counts, the share of its cells that the audit could judge. On a large graph
/// it cannot bound every rare count closely enough. `shares` receives DG_NODE_ORBITS or DG_GRAPHLETS values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_report_judged(
    report: Option<&dg_report>,
    shares: *mut f64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let judged = count_audit_of(report)?.judged();
        // SAFETY: the header's contract.
        unsafe { buffer(shares, length, judged.len(), "shares") }?.write_copy_of_slice(&judged);
        Ok(())
    })
}

/// The plan and any audit, in one line for a person. After dg_options_set_explain(), a line each
/// for the plan, its reason, its memory and its cost. For NULL, an empty string.
#[unsafe(no_mangle)]
pub extern "C" fn dg_report_summary(report: Option<&dg_report>) -> *const c_char {
    report.map_or(c"", |report| &report.summary).as_ptr()
}

/// Why the plan was chosen, in words for a person. For NULL, an empty string.
#[unsafe(no_mangle)]
pub extern "C" fn dg_report_reason(report: Option<&dg_report>) -> *const c_char {
    report.map_or(c"", |report| &report.reason).as_ptr()
}

/// What the plan would take: the bytes of the memory budget on one thread, the most that each further
/// thread adds, and the seconds of one CPU core, as an order of magnitude. Any of the three may be NULL.
/// DG_ERROR_ARGUMENT without dg_options_set_explain().
#[unsafe(no_mangle)]
pub extern "C" fn dg_report_forecast(
    report: Option<&dg_report>,
    memory: Option<&mut MaybeUninit<u64>>,
    memory_per_thread: Option<&mut MaybeUninit<u64>>,
    cpu_seconds: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let forecast = required(report, "report")?.forecast;
        let forecast =
            forecast.ok_or_else(|| bad_argument("no explanation was asked for".into()))?;
        give(memory, forecast.memory);
        give(memory_per_thread, forecast.memory_per_thread);
        give(cpu_seconds, forecast.cpu_seconds);
        Ok(())
    })
}
