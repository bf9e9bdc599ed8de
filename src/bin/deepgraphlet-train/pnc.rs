//! `deepgraphlet-train pnc`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use deepgraphlet::__programs::{
    DEFAULT_SEED, Job, ReadOptions, Result, read_collection, train_partitioner,
};

use crate::shared::Console;
use crate::shared::collections::describe;

#[derive(Args)]
pub struct Pnc {
    /// A TU folder or zip, or a graph6 file
    collection: PathBuf,
    /// The model file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Each learns the dictionary afresh, and then takes 40 steps
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
}

impl Pnc {
    /// Returns the summary.
    pub fn run(&self, job: &Job, options: &ReadOptions, console: &Console) -> Result<String> {
        crate::check_outputs(&[&self.collection], &[&self.output])?;
        let (reading, name) =
            (read_collection(job, &self.collection, options)?, crate::name_of(&self.collection));
        let schedule = (self.rounds.into(), self.seed);
        let (file, bits) = train_partitioner(job, &reading.collection, &name, schedule, &|line| {
            console.say(line)
        })?;
        crate::write(Some(&self.output), &file)?;
        Ok(format!(
            "{}; wrote {}: {bits:.4} bits per edge on its sample",
            describe(&reading),
            self.output.display()
        ))
    }
}
