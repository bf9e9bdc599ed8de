//! `motifs`.

use clap::Args;
use deepgraphlet::{Graph, Options, Result, motifs};

use crate::flags::{Files, MethodName, Seed};
use crate::shared::Paths;
use crate::task::{Run, Task};

#[derive(Args)]
pub struct Motifs {
    #[command(flatten)]
    files: Files,
    /// The most nodes in a graphlet [default: 4]
    #[arg(long, value_name = "3|4|5")]
    order: Option<usize>,
    /// The random graphs to compare with [default: 1000, or as few as 20 on a large graph]
    #[arg(long, value_name = "N")]
    random_graphs: Option<usize>,
    /// How totals are found: exact, sample, or auto, which samples the orders that cost too much
    #[arg(long, default_value = "auto", hide_possible_values = true)]
    method: MethodName,
    #[command(flatten)]
    seed: Seed,
}

impl Task for Motifs {
    fn takes_directions(&self) -> bool {
        true
    }

    fn paths(&self) -> Paths {
        self.files.paths()
    }

    fn set_options(&self, options: &mut Options) -> Result<()> {
        if let Some(order) = self.order {
            options.order(order)?;
        }
        self.seed.set(options);
        options.method(self.method.into()).random_graphs(self.random_graphs)?.check_motifs()
    }

    fn run(&self, run: &Run, options: Options) -> Result<()> {
        let table = run.output(self.files.output.as_deref())?;
        let mut graph = Graph::read(run.context, &self.files.graph, &options)?;
        graph.forget_edge_order();
        let found = motifs(run.context, &graph, &options)?;
        found.write(run.context, table)?;
        run.summarise(&graph, graph.notices(), found.summary());
        Ok(())
    }
}
