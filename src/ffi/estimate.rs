//! Estimates, k-tuple features and scores.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use super::context::{context_of, dg_context};
use super::graph::dg_graph;
use super::options::dg_options;
use super::pointers::{Extent, array, buffer_beside, give, required};
use super::report::dg_report;
use super::status::{dg_error, dg_status, guard};
use crate::{
    Context, Destination, Error, ErrorKind, Float, GRAPHLETS, NODE_ORBITS, Quantity, Result,
};

/// The columns G1 to G29: two of order 3, six of order 4, and 21 of order 5.
pub const DG_GRAPHLETS: u32 = 29;
const _: () = assert!(DG_GRAPHLETS as usize == GRAPHLETS);
/// The columns O0 to O72.
pub const DG_NODE_ORBITS: u32 = 73;
const _: () = assert!(DG_NODE_ORBITS as usize == NODE_ORBITS);

/// A caller's buffers for an estimate.
pub(super) struct EstimateBuffers<T> {
    pub quantity: Quantity,
    pub values: *mut T,
    /// May be NULL.
    pub errors: *mut T,
    /// Of each.
    pub length: u64,
}

impl<T: Float> EstimateBuffers<T> {
    /// What the header calls `values`.
    pub fn name(&self) -> &'static str {
        if self.quantity == Quantity::Frequencies { "frequencies" } else { "counts" }
    }

    /// These buffers, or the options' files.
    ///
    /// # Safety
    /// As for `buffer`, of both.
    unsafe fn destination<'a>(
        &self,
        context: &Context,
        options: &dg_options,
    ) -> Result<Destination<'a, T>> {
        // SAFETY: the caller's promise.
        let values =
            unsafe { options.destination(context, self.values, self.length, self.name()) }?;
        let EstimateBuffers { errors, length, .. } = *self;
        if errors.is_null() || options.has_errors_file() {
            return Ok(values);
        }
        let name = self.name();
        let values_in_memory = (!options.has_file()).then_some(self.values);
        let lend = move |cells| {
            let values = values_in_memory.map(|values| Extent::new(values, cells, name));
            // SAFETY: the caller's promise.
            unsafe { buffer_beside(values.as_slice(), errors, length, cells, "errors") }
        };
        Ok(values.with_errors(Destination::lent_uninit_by(lend)))
    }
}

fn estimate<T: Float>(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: &dg_options,
    quantity: Quantity,
    destination: Destination<T>,
    report: Option<&mut MaybeUninit<Box<dg_report>>>,
) -> Result<()> {
    let graph = &required(graph, "graph")?.graph;
    let mut options = options.options.clone();
    options.quantity(quantity);
    if report.is_none() {
        options.audit(false);
    }
    dg_report::give(report, &crate::estimate(context_of(context), graph, &options, destination)?);
    Ok(())
}

/// What a callback's answer means for the call.
pub(super) fn go_on_if_zero(answer: i32) -> Result<()> {
    match answer {
        0 => Ok(()),
        _ => Err(Error::new(ErrorKind::Cancelled, "cancelled")),
    }
}

/// Each node's local graphlet frequencies, in DG_GRAPHLETS columns. They sum to 1 within each order,
/// or are all 0 where the node is in no graphlet of that order. The time is near-linear in the graph's
/// size, unless the options ask for exact orders.
///
/// `errors` may be NULL; otherwise it is a second buffer of `length`, for standard errors. Models give
/// none, so DG_METHOD_AUTO then samples. `report` may be NULL; otherwise the caller frees it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_estimate(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    frequencies: *mut f32,
    errors: *mut f32,
    length: u64,
    report: Option<&mut MaybeUninit<Box<dg_report>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let options = dg_options::or_default(options);
        let buffers = EstimateBuffers {
            quantity: options.frequencies()?,
            values: frequencies,
            errors,
            length,
        };
        // SAFETY: the header's contract.
        let destination = unsafe { buffers.destination(context_of(context), options) }?;
        estimate(context, graph, options, buffers.quantity, destination, report)
    })
}

/// As dg_graph_estimate(), but counts: of the graphlets, or after dg_options_set_orbits() of the orbits.
/// Those of DG_METHOD_SAMPLE are unbiased.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_estimate_counts(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    counts: *mut f64,
    errors: *mut f64,
    length: u64,
    report: Option<&mut MaybeUninit<Box<dg_report>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let options = dg_options::or_default(options);
        let buffers =
            EstimateBuffers { quantity: options.counts(), values: counts, errors, length };
        // SAFETY: the header's contract.
        let destination = unsafe { buffers.destination(context_of(context), options) }?;
        estimate(context, graph, options, buffers.quantity, destination, report)
    })
}

/// Given `count` rows of DG_GRAPHLETS frequencies, from row `first` on, which last until it returns.
/// Returns 0 to go on, or anything else to cancel the call. It runs only on the thread that made the
/// call, and must not throw or jump out.
pub type dg_rows_callback = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        first: u64,
        count: u64,
        frequencies: *const f32,
    ) -> i32,
>;

/// As dg_graph_estimate(), but the table is never held whole: `callback` gets its rows in order, some
/// thousands at a time. `user_data` is only passed on. `report` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_estimate_stream(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    callback: dg_rows_callback,
    user_data: *mut c_void,
    report: Option<&mut MaybeUninit<Box<dg_report>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let options = dg_options::or_default(options);
        // SAFETY: the header's contract.
        unsafe {
            stream(context, graph, options, options.frequencies()?, callback, user_data, report)
        }
    })
}

/// As dg_rows_callback, for rows of estimated counts.
pub type dg_estimated_counts_callback = Option<
    unsafe extern "C" fn(user_data: *mut c_void, first: u64, count: u64, counts: *const f64) -> i32,
>;

/// As dg_graph_estimate_stream(), for the table of dg_graph_estimate_counts().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_estimate_counts_stream(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    callback: dg_estimated_counts_callback,
    user_data: *mut c_void,
    report: Option<&mut MaybeUninit<Box<dg_report>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let options = dg_options::or_default(options);
        // SAFETY: the header's contract.
        unsafe { stream(context, graph, options, options.counts(), callback, user_data, report) }
    })
}

/// # Safety
/// `callback` must be safe to call with `user_data` and some rows.
unsafe fn stream<T: Float>(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: &dg_options,
    quantity: Quantity,
    callback: Option<unsafe extern "C" fn(*mut c_void, u64, u64, *const T) -> i32>,
    user_data: *mut c_void,
    report: Option<&mut MaybeUninit<Box<dg_report>>>,
) -> Result<()> {
    options.refuse_file()?;
    let callback = required(callback, "callback")?;
    let stream = Destination::stream(|first, rows: &[T]| {
        let count = rows.len() / quantity.columns();
        // SAFETY: the caller's own function, with its own data, on the thread of its call.
        go_on_if_zero(unsafe { callback(user_data, first as u64, count as u64, rows.as_ptr()) })
    });
    estimate(context, graph, options, quantity, stream, report)
}

/// The k-tuple features of the DeepGraphlet paper, in DG_GRAPHLETS columns for every node: the share
/// of its degree-weighted tuples that induce each graphlet. They are not estimates of frequencies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_tuples(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    features: *mut f32,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        let options = dg_options::or_default(options);
        // SAFETY: the header's contract.
        let features =
            unsafe { options.destination(context_of(context), features, length, "features") }?;
        crate::tuples(context_of(context), graph, &options.options, features).map(drop)
    })
}

/// The mean KL(true || estimate) in nats for orders 3, 4 and 5, over the nodes that are in a graphlet
/// of that order. Each table holds `rows` rows of DG_GRAPHLETS frequencies or counts. `by_order`
/// receives three values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_score(
    estimate: *const f64,
    truth: *const f64,
    rows: u64,
    by_order: *mut f64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let cells = rows.saturating_mul(DG_GRAPHLETS.into());
        // SAFETY: the header's contract.
        let estimate = unsafe { array(estimate, cells, "estimate") }?;
        // SAFETY: the header's contract.
        let truth = unsafe { array(truth, cells, "truth") }?;
        let score = crate::score(estimate, truth)?;
        let inputs = [Extent::of(estimate, "estimate"), Extent::of(truth, "truth")];
        // SAFETY: the header's contract.
        unsafe { buffer_beside(&inputs, by_order, length, score.by_order.len(), "by_order") }?
            .write_copy_of_slice(&score.by_order);
        Ok(())
    })
}

/// The error of estimated counts, from two tables of one shape with `length` values each. The miss rate
/// is the share of them in which 1 + estimate and 1 + truth differ by more than a factor of two. The log
/// error is the mean of |ln(1 + estimate) - ln(1 + truth)|. Either may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_score_counts(
    estimate: *const f64,
    truth: *const f64,
    length: u64,
    miss_rate: Option<&mut MaybeUninit<f64>>,
    log_error: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let estimate = unsafe { array(estimate, length, "estimate") }?;
        // SAFETY: the header's contract.
        let truth = unsafe { array(truth, length, "truth") }?;
        let score = crate::score_counts(estimate, truth)?;
        give(miss_rate, score.miss_rate);
        give(log_error, score.log_error);
        Ok(())
    })
}
