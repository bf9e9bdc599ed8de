//! The list of commands.

use clap::{Args, CommandFactory, Parser, Subcommand};
use deepgraphlet::{Options, Result};

use crate::analyse::{Compare, Report, Similar};
use crate::compress::{Compress, Decompress};
use crate::count::{Count, Orca};
use crate::estimate::{Estimate, Tuples};
use crate::graphs::{Convert, Generator};
use crate::inspect::{Info, Score};
use crate::legend::Legend;
use crate::motifs::Motifs;
use crate::shared::{Common, Paths, print};
use crate::substructures::{Predict, Substructures};
use crate::task::{Run, Task};

/// Counts and frequencies of the 3-, 4- and 5-node graphlets around every node of a graph
#[derive(Parser)]
#[command(name = "deepgraphlet", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// Give each node's graphlet frequencies or orbit counts: exact where that is cheap, else estimated
    Estimate(Estimate),
    /// Count graphlets or orbits exactly
    Count(Count),
    /// Say what each column of `count --directed` stands for
    Legend(Legend),
    /// Say which graphlets are more or less common than in random graphs with the same degrees
    Motifs(Motifs),
    /// Find the nodes most like some given ones, in the same graph or another
    Similar(Similar),
    /// Give the distances between two or more graphs
    Compare(Compare),
    /// Write one HTML page about a graph
    Report(Report),
    /// Count orbits with ORCA's arguments, input and output
    Orca(Orca),
    /// Give the k-tuple features of the DeepGraphlet paper
    Tuples(Tuples),
    /// Count, for each vertex or edge of a collection, its copies of any patterns, by orbit
    Substructures(Substructures),
    /// Run a Graph Substructure Network on each graph of a collection
    Predict(Predict),
    /// Compress a collection. Nothing is lost but the numbering of each graph's vertices
    Compress(Compress),
    /// Give back a compressed collection's graphs, in their order
    Decompress(Decompress),
    /// Save a graph as a .dgg file, which opens at once; it may be larger than memory
    Convert(Convert),
    /// Make a random graph
    Generate {
        #[command(subcommand)]
        generator: Generator,
    },
    /// Describe a graph
    Info(Info),
    /// Measure an estimate against the truth: KL(true ‖ estimate) by order, or the miss rate
    Score(Score),
    /// Print a completion script for a shell
    Completions(Completions),
}

impl Command {
    pub fn task(&self) -> &dyn Task {
        match self {
            Command::Estimate(task) => task,
            Command::Count(task) => task,
            Command::Legend(task) => task,
            Command::Motifs(task) => task,
            Command::Similar(task) => task,
            Command::Compare(task) => task,
            Command::Report(task) => task,
            Command::Orca(task) => task,
            Command::Tuples(task) => task,
            Command::Substructures(task) => task,
            Command::Predict(task) => task,
            Command::Compress(task) => task,
            Command::Decompress(task) => task,
            Command::Convert(task) => task,
            Command::Generate { generator: Generator::Rmat(task) } => task,
            Command::Info(task) => task,
            Command::Score(task) => task,
            Command::Completions(task) => task,
        }
    }
}

#[derive(Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Task for Completions {
    fn paths(&self) -> Paths {
        Paths::default()
    }

    fn run(&self, _: &Run, _: Options) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "deepgraphlet", &mut script);
        print(script)
    }
}
