//! `deepgraphlet`: the command line. Under the name `orca`, it is `deepgraphlet orca`.
//!
//! It only turns flags into options and results into text. Each command is a `Task`.

// These macros panic when their stream is closed or full.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod analyse;
mod commands;
mod compress;
mod count;
mod estimate;
mod flags;
mod graphs;
mod heap;
mod inspect;
mod legend;
mod motifs;
#[path = "../shared/mod.rs"]
mod shared;
mod substructures;
mod task;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, error::ErrorKind};
use commands::{Cli, Command};
use deepgraphlet::Options;
use shared::{Common, Program, end_without_running, spell, survive_file_size_limit};
use task::{Run, Task};

/// All of the code is allowed for, since the system may map far more of it than runs.
const PROGRAM: Program = Program { name: "deepgraphlet", own_bytes: 22 << 20 };

fn main() -> ExitCode {
    survive_file_size_limit();
    if !heap::has_room_to_start() {
        let _ = writeln!(std::io::stderr(), "{}: out of memory at the start", PROGRAM.name);
        return ExitCode::FAILURE;
    }
    let Cli { command, mut common } = match parse(arguments()) {
        Ok(cli) => cli,
        Err(answer) => return end_without_running(&PROGRAM, answer),
    };
    if common.memory.is_some() {
        heap::give_back_freed_blocks();
    }
    let task = command.task();
    let options = options(task, &common)
        .unwrap_or_else(|cause| Cli::command().error(ErrorKind::ArgumentConflict, cause).exit());
    common.quiet |= task.is_silent();
    common.untrusted &= task.is_given_a_path();
    shared::run(&PROGRAM, &common, |context, console| {
        let says_how_to_read =
            common.format.is_some() || common.source.is_some() || common.two_mode;
        if says_how_to_read && !task.reads_any_format() {
            console.say(
                "`--format`, `--source`, `--target` and `--two-mode` ignored: this command does not use them",
            );
        }
        task.run(&Run::new(context, console), options)
    })
}

fn arguments() -> Vec<OsString> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let program = words.first().and_then(|program| Path::new(program).file_stem());
    if program.is_some_and(|name| name == "orca") {
        words.splice(..1, ["deepgraphlet".into(), "orca".into()]);
    }
    words
}

fn parse(words: Vec<OsString>) -> Result<Cli, clap::Error> {
    Cli::try_parse_from(&words).or_else(|refusal| as_older_orca(&words).ok_or(refusal))
}

/// ORCA's older form has no `node` before its order. Any 4 or 5 may be the order, or a flag's value.
fn as_older_orca(words: &[OsString]) -> Option<Cli> {
    let orders = (0..words.len()).filter(|&place| words[place] == "4" || words[place] == "5");
    let completed =
        orders.map(|place| [&words[..place], &["node".into()], &words[place..]].concat());
    completed.flat_map(Cli::try_parse_from).find(|cli| matches!(cli.command, Command::Orca(_)))
}

/// The options of the flags, or else what is wrong with their use. No file is read for this.
fn options(task: &dyn Task, common: &Common) -> Result<Options, String> {
    task.paths().check(common).map_err(|error| spell(error.message()))?;
    let mut options = common.options().map_err(|error| spell(error.message()))?;
    if !task.takes_directions() {
        options.check().map_err(|error| spell(error.message()))?;
    }
    task.set_options(&mut options).map_err(|error| spell(error.message()))?;
    Ok(options)
}
