//! The command line's commands and flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use deepgraphlet::__programs::{self as core, DEFAULT_SEED, Device, MAX_DRAWS, MAX_SCALE, TUPLES};

use crate::analyse::{Compare, Report, Similar};
use crate::compress::{Compress, Decompress};
use crate::shared::Common;
use crate::substructures::{Predict, Substructures};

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
    /// Give each node's graphlet frequencies: exact where that is cheap, else estimated
    Estimate(Estimate),
    /// Count graphlets or orbits exactly
    Count(Count),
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
    /// Measure an estimate against the truth: KL(true ‖ estimate) by order
    Score(Score),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn clash(&self) -> Option<String> {
        let (inputs, outputs): (Vec<&PathBuf>, Vec<&PathBuf>) = match self {
            Command::Estimate(Estimate { files, .. })
            | Command::Count(Count { files, .. })
            | Command::Tuples(Tuples { files, .. }) => {
                (vec![&files.graph], Vec::from_iter(&files.output))
            }
            Command::Similar(Similar { files, other, .. }) => {
                (other.iter().chain([&files.graph]).collect(), Vec::from_iter(&files.output))
            }
            Command::Compare(Compare { graphs, output, .. }) => {
                (Vec::from_iter(graphs), Vec::from_iter(output))
            }
            Command::Report(Report { graph, output, .. }) => (vec![graph], Vec::from_iter(output)),
            Command::Substructures(Substructures { collection, output, legend, patterns }) => (
                patterns.patterns.iter().chain([collection]).collect(),
                output.iter().chain(legend).collect(),
            ),
            Command::Predict(Predict { collection, model, output, .. }) => {
                (vec![collection, model], Vec::from_iter(output))
            }
            Command::Compress(Compress {
                collection, model, output, dictionary, picture, ..
            }) => (
                model.iter().chain([collection]).collect(),
                dictionary.iter().chain(picture).chain([output]).collect(),
            ),
            Command::Decompress(Decompress { input, output }) => (vec![input], vec![output]),
            _ => return None,
        };
        crate::shared::clash(&inputs, &outputs)
    }
}

#[derive(Args)]
pub struct Files {
    /// A graph file, plain or compressed; - for standard input
    pub graph: PathBuf,
    /// The table to write: TSV, unless it ends in .csv or .npy [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Method {
    /// Exact where that is cheap, else the model
    Auto,
    /// The sampler, refined by a network
    Model,
    /// The unbiased sampler alone
    Sample,
    Exact,
}

#[derive(Args)]
pub struct Estimate {
    #[command(flatten)]
    pub files: Files,
    #[arg(long, default_value = "auto")]
    pub method: Method,
    /// Count exactly up to this order; 2 is the degrees alone [default: as far as is cheap]
    #[arg(long, value_name = "2|3|4", value_parser = value_parser!(u8).range(2..=4))]
    pub exact_up_to: Option<u8>,
    /// Draws for each node and order [default: the plan's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_DRAWS as i64))]
    pub samples: Option<u32>,
    /// A model from deepgraphlet-train [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Where the model runs
    #[arg(long, value_name = "cpu|cuda[:N]", default_value = "cpu", value_parser = device)]
    pub device: Device,
    /// Give counts instead of frequencies
    #[arg(long)]
    pub counts: bool,
    /// Write standard errors here, in the shape of the main table
    #[arg(long, value_name = "FILE")]
    pub errors: Option<PathBuf>,
    /// Give only the nodes that this file names, one on each line
    #[arg(long, value_name = "FILE")]
    pub nodes: Option<PathBuf>,
    /// Measure the result's error by sampling some nodes heavily
    #[arg(long)]
    pub audit: bool,
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u64,
}

pub fn device(text: &str) -> Result<Device, &'static str> {
    match (text, text.strip_prefix("cuda:").map(str::parse)) {
        ("cpu", _) => Ok(Device::Cpu),
        ("cuda", _) => Ok(Device::Cuda(0)),
        (_, Some(Ok(index))) => Ok(Device::Cuda(index)),
        _ => Err("one of cpu, cuda and cuda:N is needed"),
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Counted {
    /// For each node, G1 to G29
    Graphlets,
    /// For each node, O0 to O72
    Orbits,
    /// For each edge, O0 to O67
    EdgeOrbits,
    /// For the whole graph, G1 to G29
    Totals,
}

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    pub files: Files,
    /// The most nodes in a graphlet
    #[arg(long, value_name = "3|4|5", default_value_t = 5, value_parser = value_parser!(u8).range(3..=5))]
    pub order: u8,
    #[arg(long, default_value = "graphlets")]
    pub of: Counted,
    /// Count every copy of a pattern, whatever other edges join its nodes
    #[arg(long)]
    pub non_induced: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Subject {
    Node,
    Edge,
}

#[derive(Args)]
pub struct Orca {
    pub subject: Subject,
    #[arg(value_name = "4|5", value_parser = value_parser!(u8).range(4..=5))]
    pub order: u8,
    /// A line `n m`, then m edges between ids from 0
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The file to write, or `std` for standard output
    #[arg(value_name = "OUT")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct Tuples {
    #[command(flatten)]
    pub files: Files,
    /// Tuples for each node and order
    #[arg(long, value_name = "N", default_value_t = TUPLES as u32, value_parser = value_parser!(u32).range(1..=MAX_DRAWS as i64))]
    pub samples: u32,
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u64,
}

#[derive(Args)]
pub struct Convert {
    /// A graph file, plain or compressed; - for standard input
    pub graph: PathBuf,
    /// The file to write, ending in .dgg
    #[arg(value_name = "OUT")]
    pub output: PathBuf,
}

#[derive(Subcommand)]
pub enum Generator {
    /// R-MAT, with Graph500's probabilities and permuted ids
    Rmat {
        /// The graph has 2^S nodes, of which many have no edge
        #[arg(long, value_name = "S", value_parser = value_parser!(u32).range(1..=MAX_SCALE as i64))]
        scale: u32,
        /// Distinct edges
        #[arg(long, value_name = "M")]
        edges: u64,
        #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
        seed: u64,
        /// The graph to write: text, unless it ends in .dgg [default: standard output]
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Info {
    /// A graph file, plain or compressed; - for standard input
    pub graph: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Score {
    /// A table of frequencies or counts, from `estimate` or `count`
    pub estimate: PathBuf,
    /// Another, which has all of its nodes
    pub truth: PathBuf,
}

impl From<Method> for core::Method {
    fn from(method: Method) -> Self {
        match method {
            Method::Auto => Self::Auto,
            Method::Model => Self::Model,
            Method::Sample => Self::Sample,
            Method::Exact => Self::Exact,
        }
    }
}

impl From<Counted> for core::Counted {
    fn from(counted: Counted) -> Self {
        match counted {
            Counted::Graphlets => Self::Graphlets,
            Counted::Orbits => Self::Orbits,
            Counted::EdgeOrbits => Self::EdgeOrbits,
            Counted::Totals => Self::Totals,
        }
    }
}
