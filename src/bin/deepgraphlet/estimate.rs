//! `estimate` and `tuples`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use deepgraphlet::{
    Destination, Device, Float, Graph, Model, Options, Output, Quantity, Result, estimate, tuples,
};

use crate::flags::{Files, Planning, Seed, device};
use crate::shared::{Paths, describe, print};
use crate::task::{Run, Task};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Estimated {
    /// G1 to G29
    Graphlets,
    /// O0 to O72, as counts
    Orbits,
}

#[derive(Args)]
pub struct Estimate {
    #[command(flatten)]
    files: Files,
    /// What to estimate for each node
    #[arg(long, default_value = "graphlets")]
    of: Estimated,
    #[command(flatten)]
    planning: Planning,
    /// Count exactly up to this order; 2 is the degrees alone [default: as far as is cheap]
    #[arg(long, value_name = "2|3|4")]
    exact_up_to: Option<usize>,
    /// Draws for each node and order [default: the plan's]
    #[arg(long, value_name = "N")]
    samples: Option<usize>,
    /// A model from deepgraphlet-train [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Where the model runs
    #[arg(long, value_name = "cpu|cuda[:N]", default_value = "cpu", value_parser = device)]
    device: Device,
    /// Give counts instead of frequencies
    #[arg(long)]
    counts: bool,
    /// Write standard errors here, in the shape of the main table
    #[arg(long, value_name = "FILE")]
    errors: Option<PathBuf>,
    /// Give only the nodes that this file names, one on each line
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    /// Measure the result's error on some nodes: KL, and for orbits the miss rate and the log error
    #[arg(long)]
    audit: bool,
    /// As --audit, with the miss rate and the log error of the graphlet counts too
    #[arg(long)]
    miss_rate: bool,
    /// Print the plan, with its reason and its expected memory and cost, and run nothing
    #[arg(long)]
    explain: bool,
}

impl Task for Estimate {
    fn paths(&self) -> Paths {
        let paths = self
            .files
            .paths()
            .and_reading(&self.model)
            .and_reading(&self.nodes)
            .writing(&self.errors)
            .with_checkpoint_of(self.files.output.as_deref());
        if self.explain && self.files.output.is_some() { paths.printing() } else { paths }
    }

    fn set_options(&self, options: &mut Options) -> Result<()> {
        self.planning.set(options);
        options.exact_up_to(self.exact_up_to)?;
        options.samples(self.samples)?;
        options.device(self.device);
        options.quantity(self.quantity());
        options.standard_errors(self.errors.is_some());
        options.audit(self.audit || self.miss_rate);
        options.explain(self.explain);
        // Until the file is loaded, any model shows whether the flags go together.
        options.model(self.model.as_ref().map(|_| Model::built_in()).as_ref());
        options.check()
    }

    fn run(&self, run: &Run, mut options: Options) -> Result<()> {
        let table = run.output(self.files.output.as_deref())?;
        let errors = run.extra_output(self.errors.as_deref())?;
        if let Some(path) = &self.model {
            options.model(Some(&Model::load(run.context, path)?));
        }
        let mut graph = Graph::read(run.context, &self.files.graph, &options)?;
        graph.forget_edge_order();
        if let Some(path) = &self.nodes {
            options.nodes(Some(&graph.read_nodes(path)?))?;
        }
        let summary = match self.quantity() {
            Quantity::Frequencies => {
                estimate(run.context, &graph, &options, destination::<f32>(table, errors))
            }
            _ => estimate(run.context, &graph, &options, destination::<f64>(table, errors)),
        }?;
        if self.explain {
            print(format!("{summary}\n"))?;
            let notices = graph.notices().iter().chain(summary.notices());
            run.conclude(format_args!("{}; explained", describe(&graph, notices)));
            return Ok(());
        }
        run.summarise(&graph, graph.notices(), &summary);
        if let Some(audit) = summary.audit() {
            // It was asked for, so `--quiet` does not hide it.
            run.console.insist(format_args!("audit: {audit}"));
            if self.miss_rate || self.of == Estimated::Orbits {
                match audit.counts {
                    Some(counts) => run.console.insist(format_args!("audit: {counts}")),
                    None => run.console.insist("audit: no miss rate, as the model gives no counts"),
                }
            }
        }
        Ok(())
    }
}

impl Estimate {
    fn quantity(&self) -> Quantity {
        match self.of {
            Estimated::Orbits => Quantity::Orbits,
            Estimated::Graphlets if self.counts => Quantity::Counts,
            Estimated::Graphlets => Quantity::Frequencies,
        }
    }
}

fn destination<T: Float>(table: Output, errors: Option<Output>) -> Destination<'static, T> {
    match errors {
        Some(errors) => Destination::from(table).with_errors(errors),
        None => table.into(),
    }
}

#[derive(Args)]
pub struct Tuples {
    #[command(flatten)]
    files: Files,
    /// Tuples for each node and order [default: 100]
    #[arg(long, value_name = "N")]
    samples: Option<usize>,
    #[command(flatten)]
    seed: Seed,
}

impl Task for Tuples {
    fn paths(&self) -> Paths {
        self.files.paths()
    }

    fn set_options(&self, options: &mut Options) -> Result<()> {
        self.seed.set(options);
        options.samples(self.samples).map(drop)
    }

    fn run(&self, run: &Run, options: Options) -> Result<()> {
        let table = run.output(self.files.output.as_deref())?;
        let graph = Graph::read(run.context, &self.files.graph, &options)?;
        let summary = tuples(run.context, &graph, &options, table)?;
        run.summarise(&graph, graph.notices(), &summary);
        Ok(())
    }
}
