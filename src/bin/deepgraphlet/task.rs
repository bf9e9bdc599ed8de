//! What a command is, and what every command does while it runs.

use std::fmt::Display;
use std::path::Path;
use std::time::Instant;

use deepgraphlet::{Context, Error, ErrorKind, Notice, Options, Output, Result, Summary};

use crate::shared::{Console, Paths, describe};

/// A command with its flags.
pub trait Task {
    /// All that it reads and writes.
    fn paths(&self) -> Paths;

    /// Turns flags into options, without reading any file. An error here is bad usage.
    fn set_options(&self, _options: &mut Options) -> Result<()> {
        Ok(())
    }

    /// Whether `--format`, `--source`, `--target` and `--two-mode` concern it.
    fn reads_any_format(&self) -> bool {
        true
    }

    /// Whether it can use `--directed`.
    fn takes_directions(&self) -> bool {
        false
    }

    /// Whether `--untrusted` concerns it.
    fn is_given_a_path(&self) -> bool {
        true
    }

    /// Whether it runs as under `--quiet`.
    fn is_silent(&self) -> bool {
        false
    }

    fn run(&self, run: &Run, options: Options) -> Result<()>;
}

/// One command in progress.
pub struct Run<'a> {
    pub context: &'a Context,
    pub console: &'a Console,
    started: Instant,
}

impl<'a> Run<'a> {
    pub fn new(context: &'a Context, console: &'a Console) -> Self {
        Run { context, console, started: Instant::now() }
    }

    /// No path is standard output. Commands create their outputs first, so that a place that cannot be
    /// written costs no work.
    pub fn output(&self, path: Option<&Path>) -> Result<Output> {
        Ok(self.extra_output(path)?.unwrap_or_else(Output::standard))
    }

    /// For a flag that names an extra output.
    pub fn extra_output(&self, path: Option<&Path>) -> Result<Option<Output>> {
        path.map(|path| Output::create(self.context, path)).transpose()
    }

    /// The one-line summary: what was read, what was done, the notes on each, and how long it took.
    pub fn summarise(&self, input: impl Display, notices: &[Notice], summary: &Summary) {
        let done = describe(summary, summary.notices());
        self.conclude(format_args!("{}; {done}", describe(input, notices)));
    }

    pub fn conclude(&self, done: impl Display) {
        self.console.say(format_args!("{done}; {:.3} s", self.started.elapsed().as_secs_f64()));
    }
}

pub fn write_whole(mut output: Output, bytes: impl AsRef<[u8]>) -> Result<()> {
    output.write(bytes.as_ref())?;
    output.finish()
}

pub fn bad_argument(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Argument, cause.into())
}
