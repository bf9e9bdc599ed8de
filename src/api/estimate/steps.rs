//! Both stages of an estimate in steps of a fixed size, so that the table is never held whole and a
//! checkpoint can replay them at any thread count.

use std::mem::replace;

use super::columns_of;
use crate::api::destination::{Receiver, Target};
use crate::api::number::Float;
use crate::error::{Error, ErrorKind, Result};
use crate::estimate::{EstimateOptions, Estimator, RowBuffers, StateWord};
use crate::graph::Graph;
use crate::io::journal::Journal;
use crate::io::table::Layout;
use crate::job::{Job, pieces};
use crate::memory::{self, Pages};

/// A few seconds of one core.
const DRAWS_PER_STEP: usize = 1 << 25;

pub struct Steps<'a> {
    pub job: &'a Job<'a>,
    pub estimator: &'a Estimator<'a>,
    pub journal: Journal,
}

impl Steps<'_> {
    /// The first stage.
    pub fn survey(&mut self) -> Result<Pages<StateWord>> {
        let Steps { job, estimator, .. } = *self;
        if !self.journal.is_kept() {
            return estimator.survey_all(job);
        }
        let words = estimator.words_per_state();
        let mut states = Pages::zeroed(words * estimator.states())?;
        let mut has_begun = false;
        for step in estimator.split(estimator.draws().div_ceil(DRAWS_PER_STEP)) {
            self.journal.step(&mut states[words * step.start..words * step.end], |states| {
                // Progress counts what is left, so that the time left is right after a replay.
                if !replace(&mut has_begun, true) {
                    job.phase(c"sampling", estimator.work(step.start..estimator.states()))?;
                }
                estimator.survey(job, step.start, states)
            })?;
            job.check()?;
        }
        Ok(states)
    }

    /// The second stage. `targets` take the table, and then perhaps its standard errors.
    pub fn deliver<T: Float>(
        &mut self,
        graph: &Graph,
        options: &EstimateOptions,
        states: &[StateWord],
        targets: Vec<Target<T>>,
    ) -> Result<()> {
        let Steps { job, estimator, .. } = *self;
        let name = |row: usize, _| graph.names().get(options.node_of(row));
        let columns = columns_of(options.quantity);
        let layout =
            Layout { rows: estimator.rows(), keys: &["node"], key: &name, columns: &columns };
        let second_file = match &targets[..] {
            [_, Target::File(errors)] => Some(errors.output.path().to_owned()),
            _ => None,
        };
        // A reader that stops early, such as `head`, must not pass for success if it cost a file.
        let note_loss = |error: Error| match &second_file {
            Some(lost) if error.os_error() == Some(libc::EPIPE) => {
                let cause =
                    format!("the output was closed early, so {} was not written", lost.display());
                Error::new(ErrorKind::Io, cause)
            }
            _ => error,
        };

        let receivers = targets.into_iter().map(|target| target.start(&layout));
        let mut receivers: Vec<Receiver<T>> =
            receivers.collect::<Result<_>>().map_err(note_loss)?;
        let mut buffer = Vec::new();
        let mut has_begun = false;
        for rows in pieces(layout.rows, estimator.rows_per_step()) {
            let cells = rows.len() * columns.count();
            let tables = memory::scratch(&mut buffer, receivers.len() * cells)?;
            self.journal.step(tables, |tables| {
                if !replace(&mut has_begun, true) {
                    job.phase(c"estimating", layout.rows - rows.start)?;
                }
                let (values, errors) = tables.split_at_mut(cells);
                let buffers = RowBuffers { first_row: rows.start, values, errors };
                estimator.fill(job, states, options.quantity, buffers, T::from_estimate)
            })?;
            for (receiver, table) in receivers.iter_mut().zip(tables.chunks(cells)) {
                receiver.push(job, table).map_err(note_loss)?;
            }
            job.check()?;
        }
        // The main table appears last: once it is there, so are its errors.
        receivers.into_iter().rev().try_for_each(Receiver::finish).map_err(note_loss)
    }
}
