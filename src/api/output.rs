//! A file, or standard output, that a result is written to.

use std::fmt;
use std::path::Path;

use crate::context::Context;
use crate::error::Result;
use crate::io::clash::{self, Sources};
use crate::io::output;
use crate::io::table::{Cell, Columns, Layout, RowFormat, TableFormat, TableWriter};
use crate::job::Job;

/// A file that appears whole or not at all, and then replaces any older one; or standard output.
///
/// As a [`Destination`](crate::Destination) it gets a table with a header and the nodes' names: TSV,
/// unless the path ends in `.csv` or `.parquet`, or in `.npy` for the numbers alone.
pub struct Output {
    pub(super) output: output::Output,
    pub(super) format: TableFormat,
}

impl Output {
    /// Fails at once if the file could not be written later, so create it before a long job.
    pub fn file(path: impl AsRef<Path>) -> Result<Output> {
        let path = path.as_ref();
        let format = TableFormat::of(path)?;
        Ok(Output { output: output::Output::to_file(path)?, format })
    }

    /// As [`file`](Output::file), for a path that a user gave: `-` is standard output. If the context is
    /// [untrusted](Context::untrusted), `-` is a file, and a pipe or a device is refused.
    pub fn create(context: &Context, path: impl AsRef<Path>) -> Result<Output> {
        let path = path.as_ref();
        if context.trust.is_standard_stream(path) {
            return Ok(Output::standard());
        }
        context.trust.check(path)?;
        Output::file(path)
    }

    /// The process's standard output.
    pub fn standard() -> Output {
        Output {
            output: output::Output::to_standard_output(),
            format: TableFormat::Rows(RowFormat::Tsv),
        }
    }

    /// A table is written as ORCA writes it: numbers separated by spaces, with no header and no names.
    pub fn like_orca(self) -> Output {
        Output { format: TableFormat::Rows(RowFormat::Orca), ..self }
    }

    /// Appends bytes of the caller's own.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.output.write(bytes)
    }

    /// Makes the file appear. An output that is dropped without this leaves no trace.
    pub fn finish(self) -> Result<()> {
        self.output.finish()
    }

    /// Before the work: warns of a misleading name, and sets aside what the table's format takes.
    pub(super) fn reserve_table(&self, job: &Job, rows: usize, columns: &Columns) -> Result<()> {
        if let Some(warning) = self.format.warning_about(self.output.path()) {
            job.notify(warning);
        }
        match TableWriter::lasting_memory(self.format, rows, columns.count()) {
            0 => Ok(()),
            bytes => job.take("writing the table", bytes),
        }
    }

    pub(super) fn start_table<'a, T: Cell>(
        self,
        layout: &'a Layout<'a>,
    ) -> Result<TableWriter<'a>> {
        TableWriter::start::<T>(self.output, self.format, layout)
    }
}

/// Refuses outputs that would replace one of the inputs, or each other, through any links or redirections.
///
/// Each job checks its own destination against the files that its graphs, patterns and model were read
/// from. This lets a program find out before it reads anything, and cover its other files too. An input
/// may be a TU collection. `-` is a standard stream, unless the context is [untrusted](Context::untrusted).
///
/// ```
/// use deepgraphlet::{Context, check_outputs};
///
/// let context = Context::new();
/// assert!(check_outputs(&context, &["examples/rings"], &["examples/rings/counts.tsv"]).is_ok());
/// assert!(check_outputs(&context, &["examples/rings"], &["./examples/rings/rings_A.txt"]).is_err());
/// ```
pub fn check_outputs(
    context: &Context,
    inputs: &[impl AsRef<Path>],
    outputs: &[impl AsRef<Path>],
) -> Result<()> {
    let trust = context.trust;
    let sources = inputs.iter().map(|path| Sources::at(trust, path.as_ref())).collect();
    let outputs = outputs.iter().map(|path| clash::output_at(trust, path.as_ref()));
    clash::check(&[&sources], &Vec::from_iter(outputs))
}

impl fmt::Debug for Output {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Output").field(&self.output.path()).finish()
    }
}
