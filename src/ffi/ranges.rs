//! Estimates by ranges, made in stages wherever the caller likes.

use std::mem::MaybeUninit;
use std::sync::Arc;

use super::context::{context_of, dg_context};
use super::estimate::EstimateBuffers;
use super::graph::dg_graph;
use super::options::{dg_options, options_of};
use super::pointers::{
    Extent, array, bad_argument, buffer, buffer_beside, cells_in_rows, required,
};
use super::report::dg_report;
use super::status::{dg_error, dg_status, guard};
use crate::{Estimator, Float, Graph, Options, Quantity, Result};

/// An estimate in two stages, each of which can be cut into ranges for any threads, processes or
/// machines. Each makes an estimator of the same graph and options, and then:
///
/// 1. dg_estimator_survey() makes the *states*, in the parts that dg_estimator_split() gives. They
///    are opaque bytes, aligned to 8 and fastest at 64. Only the method DG_METHOD_MODEL has any.
/// 2. With all states in one array, such as a mapped file, dg_estimator_frequencies() gives any rows.
///    It refuses a row that needs a part that is still zeros, or is from another graph, seed, plan or model.
///
/// The result is that of dg_graph_estimate(), byte for byte, within one release on one kind of
/// CPU. An estimator is immutable, and keeps its graph and options alive.
pub struct dg_estimator {
    /// Borrows from the other fields. Fields are dropped in this order.
    estimator: Estimator<'static>,
    _graph: Arc<Graph>,
    _options: Arc<Options>,
    audit: bool,
    counts: Quantity,
}

/// Chooses the plan and does what needs the whole graph: the exact orders and the sampler's tables.
#[unsafe(no_mangle)]
pub extern "C" fn dg_estimator_new(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    estimator: Option<&mut MaybeUninit<Box<dg_estimator>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let out = required(estimator, "estimator")?;
        let graph = required(graph, "graph")?.graph.clone();
        let audit = dg_options::or_default(options).audit;
        let counts = dg_options::or_default(options).counts();
        let options = Arc::new(options_of(options).clone());
        // SAFETY: what an `Arc` points to stays in place, and the handle keeps both alive for longer than
        // their borrower.
        let estimator = unsafe {
            Estimator::new(context_of(context), &*Arc::as_ptr(&graph), &*Arc::as_ptr(&options))
        }?;
        out.write(Box::new(dg_estimator {
            estimator,
            _graph: graph,
            _options: options,
            audit,
            counts,
        }));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dg_estimator_free(estimator: Option<Box<dg_estimator>>) {
    drop(estimator);
}

/// Cuts the states into `parts` of about equal work, from 1 to 2^20. Part i is the bytes from
/// `bounds[i]` to `bounds[i + 1]`, and may be empty. So `bounds` receives `parts + 1` values, of which
/// the last is the size of all states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_estimator_split(
    estimator: Option<&dg_estimator>,
    parts: u32,
    bounds: *mut u64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let estimator = &required(estimator, "estimator")?.estimator;
        let parts = estimator.split(parts as usize)?;
        // SAFETY: the header's contract.
        let bounds = unsafe { buffer(bounds, length, parts.len() + 1, "bounds") }?;
        let starts = parts.iter().map(|part| part.start).chain([estimator.state_bytes()]);
        for (bound, start) in bounds.iter_mut().zip(starts) {
            bound.write(start as u64);
        }
        Ok(())
    })
}

/// Writes the states' bytes from `start` to `end`, which are bounds from dg_estimator_split(), to the
/// beginning of `part`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_estimator_survey(
    context: Option<&dg_context>,
    estimator: Option<&dg_estimator>,
    start: u64,
    end: u64,
    part: *mut u8,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let estimator = &required(estimator, "estimator")?.estimator;
        if start > end || end > estimator.state_bytes() as u64 {
            return Err(bad_argument(format!(
                "{start} to {end} is not a range from dg_estimator_split"
            )));
        }
        // SAFETY: the header's contract.
        let part = unsafe { buffer(part, length, (end - start) as usize, "part") }?;
        estimator.survey_uninit(context_of(context), start as usize, part)
    })
}

/// # Safety
/// As for `buffer`, of both buffers.
unsafe fn fill_rows<T: Float>(
    context: Option<&dg_context>,
    estimator: Option<&dg_estimator>,
    states: &[u8],
    first: u64,
    count: u64,
    buffers: EstimateBuffers<T>,
) -> Result<()> {
    let estimator = &required(estimator, "estimator")?.estimator;
    let cells = cells_in_rows(first, count, estimator.rows(), buffers.quantity.columns())?;
    let EstimateBuffers { quantity, values, errors, length } = buffers;
    let input = [Extent::of(states, "states")];
    // SAFETY: the caller's promise.
    let values = unsafe { buffer_beside(&input, values, length, cells, buffers.name()) }?;
    let others = [Extent::of(states, "states"), Extent::of(values, buffers.name())];
    let errors = match errors.is_null() {
        true => None,
        // SAFETY: the caller's promise.
        false => Some(unsafe { buffer_beside(&others, errors, length, cells, "errors") }?),
    };
    estimator.fill_uninit(context_of(context), states, quantity, first as usize, values, errors)
}

/// `count` rows of dg_graph_estimate()'s table, from row `first` on. `states_length` is the size of all
/// states. `errors` may be NULL, and must be unless the plan is DG_METHOD_SAMPLE or DG_METHOD_EXACT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_estimator_frequencies(
    context: Option<&dg_context>,
    estimator: Option<&dg_estimator>,
    states: *const u8,
    states_length: u64,
    first: u64,
    count: u64,
    frequencies: *mut f32,
    errors: *mut f32,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let states = unsafe { array(states, states_length, "states") }?;
        let buffers = EstimateBuffers {
            quantity: Quantity::Frequencies,
            values: frequencies,
            errors,
            length,
        };
        // SAFETY: the header's contract.
        unsafe { fill_rows(context, estimator, states, first, count, buffers) }
    })
}

/// As dg_estimator_frequencies(), but of dg_graph_estimate_counts(): the orbits, if the estimator
/// was made after dg_options_set_orbits().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_estimator_counts(
    context: Option<&dg_context>,
    estimator: Option<&dg_estimator>,
    states: *const u8,
    states_length: u64,
    first: u64,
    count: u64,
    counts: *mut f64,
    errors: *mut f64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let states = unsafe { array(states, states_length, "states") }?;
        let quantity = required(estimator, "estimator")?.counts;
        let buffers = EstimateBuffers { quantity, values: counts, errors, length };
        // SAFETY: the header's contract.
        unsafe { fill_rows(context, estimator, states, first, count, buffers) }
    })
}

/// The plan, and the audit if the options asked for one. Only an audit reads `states`, which
/// otherwise may be NULL. The caller frees `report`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_estimator_report(
    context: Option<&dg_context>,
    estimator: Option<&dg_estimator>,
    states: *const u8,
    states_length: u64,
    report: Option<&mut MaybeUninit<Box<dg_report>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let dg_estimator { estimator, audit, .. } = required(estimator, "estimator")?;
        let out = required(report, "report")?;
        // SAFETY: the header's contract.
        let states = if *audit { unsafe { array(states, states_length, "states") }? } else { &[] };
        dg_report::give(Some(out), &estimator.summary(context_of(context), states)?);
        Ok(())
    })
}
