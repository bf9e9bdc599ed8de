//! The commands that write a graph.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, value_parser};
use deepgraphlet::{Options, Result, convert, generate_rmat};

use crate::flags::Seed;
use crate::shared::{Paths, describe};
use crate::task::{Run, Task};

#[derive(Args)]
pub struct Convert {
    /// A graph file, plain or compressed; - for standard input
    graph: PathBuf,
    /// The file to write, with the extension .dgg
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

impl Task for Convert {
    fn takes_directions(&self) -> bool {
        true
    }

    fn paths(&self) -> Paths {
        let paths = Paths::default().writing([&self.output]);
        // Saving a .dgg over itself loses nothing. The library looks whether it is one.
        match self.graph.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("dgg") => {
                paths.updating(Some(&self.graph))
            }
            _ => paths.and_reading([&self.graph]),
        }
    }

    fn run(&self, run: &Run, options: Options) -> Result<()> {
        let graph = convert(run.context, &self.graph, &options, &self.output)?;
        run.conclude(format_args!("{}; converted", describe(&graph, &graph.notices)));
        Ok(())
    }
}

#[derive(Subcommand)]
pub enum Generator {
    /// R-MAT, with Graph500's probabilities and permuted ids
    Rmat(Rmat),
}

#[derive(Args)]
pub struct Rmat {
    /// The graph has 2^S nodes, of which many have no edge
    #[arg(long, value_name = "S", value_parser = value_parser!(u32).range(1..i64::from(u32::BITS)))]
    scale: u32,
    /// Distinct edges
    #[arg(long, value_name = "M")]
    edges: u64,
    #[command(flatten)]
    seed: Seed,
    /// The graph to write: text, unless it ends in .dgg [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

impl Task for Rmat {
    fn paths(&self) -> Paths {
        Paths::default().writing_or_printing(self.output.as_deref())
    }

    fn set_options(&self, options: &mut Options) -> Result<()> {
        self.seed.set(options);
        Ok(())
    }

    fn reads_any_format(&self) -> bool {
        false
    }

    fn is_given_a_path(&self) -> bool {
        self.output.is_some()
    }

    fn run(&self, run: &Run, options: Options) -> Result<()> {
        let output = self.output.as_deref().unwrap_or(Path::new("-"));
        let graph = generate_rmat(run.context, self.scale, self.edges, &options, output)?;
        run.conclude(format_args!("{}; generated", describe(&graph, &graph.notices)));
        Ok(())
    }
}
