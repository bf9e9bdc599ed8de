//! An estimate in two stages, each of which can be cut into ranges.

use std::fmt;
use std::mem::MaybeUninit;
use std::ops::Range;

use crate::api::count::{check_rows, rows_in};
use crate::api::graph::Graph;
use crate::api::number::Float;
use crate::api::options::Options;
use crate::api::summary::Summary;
use crate::api::uninit;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::estimate::{self as kernel, Method, Quantity, RowBuffers, StateWord};
use crate::job::Job;
use crate::memory;

const USES: &[&str] = &[
    "method",
    "quantity",
    "exact_up_to",
    "samples",
    "seed",
    "model",
    "device",
    "nodes",
    "standard_errors",
    "audit",
];
/// More than any cluster has workers.
const MOST_PARTS: usize = 1 << 20;

/// The table of [`estimate`](crate::estimate) in two stages, each of which can be cut into ranges for
/// any threads, processes or machines.
///
/// Each makes an estimator of the same graph and options, and then:
///
/// 1. [`survey`](Estimator::survey) makes the *states*, in the parts that [`split`](Estimator::split)
///    gives. They are opaque bytes, aligned to 8 and fastest at 64. Only [`Method::Model`] has any.
/// 2. With all states in one slice, such as a mapped file, [`fill`](Estimator::fill) gives any rows.
///    It refuses a row that needs a part that is still zeros, or is from another graph, seed, plan or model.
///
/// The result is the same byte for byte, within one release on one kind of CPU.
///
/// ```
/// use deepgraphlet::{Context, Estimator, GRAPHLETS, Graph, Method, Options, Quantity};
///
/// let context = Context::new();
/// let mut options = Options::new();
/// let graph = Graph::read(&context, "examples/karate.txt", &options)?;
/// options.method(Method::Model);
/// let estimator = Estimator::new(&context, &graph, &options)?;
///
/// let mut aligned = vec![0u64; estimator.state_bytes() / 8];
/// let states: &mut [u8] = bytemuck::cast_slice_mut(&mut aligned);
/// for part in estimator.split(4)? {
///     estimator.survey(&context, part.start, &mut states[part])?;
/// }
/// let mut last = [0.0f64; GRAPHLETS];
/// estimator.fill(&context, states, Quantity::Counts, 33, &mut last, None)?;
/// assert_eq!(last[1].round(), 15.0); // Triangles.
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub struct Estimator<'a> {
    estimator: kernel::Estimator<'a>,
    wants_audit: bool,
    /// Without the audit.
    summary: Summary,
}

impl<'a> Estimator<'a> {
    /// Chooses the plan and does what needs the whole graph: the exact orders and the sampler's tables.
    pub fn new(context: &Context, graph: &'a Graph, options: &'a Options) -> Result<Self> {
        let job = Job::new(context);
        options.reading.refuse_directions()?;
        options.note_unused(&job, "an estimator", USES);
        let mut estimator = kernel::Estimator::new(&job, &graph.graph, &options.estimate)?;
        estimator.use_stamps(&job)?;
        if estimator.plan.method() == Method::Exact {
            options.note_unused_by_exact_plan(&job);
        }
        let summary = Summary::of_plan(&job, &estimator.plan, None);
        Ok(Estimator { estimator, wants_audit: options.audit, summary })
    }

    /// The rows of the whole table.
    pub fn rows(&self) -> usize {
        self.estimator.rows()
    }

    /// The size of all states.
    pub fn state_bytes(&self) -> usize {
        self.estimator.state_bytes()
    }

    fn bytes_per_state(&self) -> usize {
        size_of::<StateWord>() * self.estimator.words_per_state()
    }

    /// Cuts the states' bytes into `parts` of about equal work, from 1 to 2²⁰. The last ones may be empty.
    pub fn split(&self, parts: usize) -> Result<Vec<Range<usize>>> {
        if !(1..=MOST_PARTS).contains(&parts) {
            return Err(Error::argument(format!(
                "`parts` is {parts}, but must be from 1 to {MOST_PARTS}"
            )));
        }
        let all = self.estimator.states();
        let mut ranges = self.estimator.split(parts);
        memory::collect((0..parts).map(|_| {
            let states = ranges.next().unwrap_or(all..all);
            self.bytes_per_state() * states.start..self.bytes_per_state() * states.end
        }))
    }

    /// Fills `part` with the states' bytes from `start` on. Both of its ends come from [`split`](Estimator::split).
    pub fn survey(&self, context: &Context, start: usize, part: &mut [u8]) -> Result<()> {
        self.survey_in(&Job::new(context), start, part)
    }

    /// As [`survey`](Estimator::survey), for memory that may be uninitialised. On success, all of it
    /// is written.
    pub fn survey_uninit(
        &self,
        context: &Context,
        start: usize,
        part: &mut [MaybeUninit<u8>],
    ) -> Result<()> {
        let job = Job::new(context);
        self.survey_in(&job, start, uninit::zeroed(&job, part)?)
    }

    fn survey_in(&self, job: &Job, start: usize, part: &mut [u8]) -> Result<()> {
        let end = start.saturating_add(part.len());
        if !start.is_multiple_of(self.bytes_per_state())
            || !end.is_multiple_of(self.bytes_per_state())
            || end > self.state_bytes()
        {
            return Err(Error::argument(format!(
                "{start} to {end} is not a range from splitting the states"
            )));
        }
        if part.is_empty() {
            return Ok(());
        }
        let states: &mut [StateWord] =
            bytemuck::try_cast_slice_mut(part).map_err(|_| misaligned("part"))?;
        let first = start / self.bytes_per_state();
        job.phase(c"sampling", self.estimator.work(first..end / self.bytes_per_state()))?;
        if self.estimator.skips_states() {
            states.fill(0);
        }
        self.estimator.survey(job, first, states)
    }

    /// Fills `values`, which must hold whole rows, from row `first_row` on. `errors` of the same length
    /// get the standard errors, which a plan with the model does not have.
    pub fn fill<T: Float>(
        &self,
        context: &Context,
        states: &[u8],
        quantity: Quantity,
        first_row: usize,
        values: &mut [T],
        errors: Option<&mut [T]>,
    ) -> Result<()> {
        let buffers = self.checked_buffers(quantity, first_row, values, errors)?;
        self.fill_with(context, states, quantity, buffers, T::from_estimate)
    }

    /// As [`fill`](Estimator::fill), for memory that may be uninitialised. On success, all of
    /// `values` is written, and as much of `errors`.
    pub fn fill_uninit<T: Float>(
        &self,
        context: &Context,
        states: &[u8],
        quantity: Quantity,
        first_row: usize,
        values: &mut [MaybeUninit<T>],
        errors: Option<&mut [MaybeUninit<T>]>,
    ) -> Result<()> {
        let buffers = self.checked_buffers(quantity, first_row, values, errors)?;
        self.fill_with(context, states, quantity, buffers, uninit::from_estimate)
    }

    fn checked_buffers<'b, T>(
        &self,
        quantity: Quantity,
        first_row: usize,
        values: &'b mut [T],
        errors: Option<&'b mut [T]>,
    ) -> Result<RowBuffers<'b, T>> {
        let cells = values.len();
        check_rows(first_row, rows_in(cells, quantity.columns())?, self.rows())?;
        let errors = match errors {
            Some(errors) if errors.len() < cells => {
                return Err(Error::short_buffer("errors", errors.len() as u64, cells as u64));
            }
            Some(errors) => &mut errors[..cells],
            None => &mut [],
        };
        Ok(RowBuffers { first_row, values, errors })
    }

    fn fill_with<T: Send>(
        &self,
        context: &Context,
        states: &[u8],
        quantity: Quantity,
        buffers: RowBuffers<T>,
        convert: impl Fn(f64) -> T + Sync,
    ) -> Result<()> {
        let states = self.as_states(states)?;
        let job = Job::new(context);
        job.phase(c"estimating", buffers.values.len() / quantity.columns())?;
        self.estimator.fill(&job, states, quantity, buffers, convert)
    }

    /// The plan, and the audit if the options asked for one. Only an audit reads `states`. It is of the
    /// orbits if those are the options' quantity.
    pub fn summary(&self, context: &Context, states: &[u8]) -> Result<Summary> {
        let mut summary = self.summary.clone();
        if self.wants_audit {
            summary.audit =
                Some(self.estimator.audit(&Job::new(context), self.as_states(states)?)?);
        }
        Ok(summary)
    }

    fn as_states<'s>(&self, bytes: &'s [u8]) -> Result<&'s [StateWord]> {
        if bytes.len() != self.state_bytes() {
            return Err(Error::argument(format!(
                "`states` holds {} bytes, but this estimator's are {}",
                bytes.len(),
                self.state_bytes()
            )));
        }
        match bytes {
            [] => Ok(&[]),
            _ => bytemuck::try_cast_slice(bytes).map_err(|_| misaligned("states")),
        }
    }
}

fn misaligned(name: &str) -> Error {
    Error::argument(format!("`{name}` is not aligned to {} bytes", align_of::<StateWord>()))
}

impl fmt::Debug for Estimator<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Estimator({})", self.summary)
    }
}
