//! `count` and `orca`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};
use deepgraphlet::{Counted, Graph, Indices, Options, Output, Result, count};

use crate::flags::Files;
use crate::shared::Paths;
use crate::task::{Run, Task, bad_argument};

#[derive(Clone, Copy, ValueEnum)]
enum Of {
    /// For each node, G1 to G29
    Graphlets,
    /// For each node, O0 to O72
    Orbits,
    /// For each edge, O0 to O67
    EdgeOrbits,
    /// For the whole graph, G1 to G29
    Totals,
    /// For the whole graph, with --directed: the triad census, 003 to 300
    Triads,
}

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    files: Files,
    /// The most nodes in a graphlet [default: 5, or 4 with --directed]
    #[arg(long, value_name = "3|4|5|6")]
    order: Option<usize>,
    /// What to count [default: graphlets, or edge-orbits with --pairs]
    #[arg(long)]
    of: Option<Of>,
    /// Give only the nodes that this file names, one on each line
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    /// Give the edge orbits of the pairs that this file names, two nodes on each line, joined or not
    #[arg(long, value_name = "FILE", conflicts_with = "nodes")]
    pairs: Option<PathBuf>,
    /// Count every copy of a pattern, whatever other edges join its nodes
    #[arg(long)]
    non_induced: bool,
}

impl Task for Count {
    fn takes_directions(&self) -> bool {
        true
    }

    fn paths(&self) -> Paths {
        self.files.paths().and_reading(&self.nodes).and_reading(&self.pairs)
    }

    fn set_options(&self, options: &mut Options) -> Result<()> {
        if let Some(order) = self.order {
            options.order(order)?;
        }
        options.induced(!self.non_induced).check_count(self.counted())?;
        let is_by_node = matches!(self.counted(), Counted::Graphlets | Counted::Orbits);
        if self.nodes.is_some() && !is_by_node {
            return Err(bad_argument("`--nodes` goes with `--of graphlets` or `--of orbits`"));
        }
        if self.pairs.is_some() && self.counted() != Counted::EdgeOrbits {
            return Err(bad_argument("`--pairs` goes with `--of edge-orbits`"));
        }
        Ok(())
    }

    fn run(&self, run: &Run, mut options: Options) -> Result<()> {
        let table = run.output(self.files.output.as_deref())?;
        let graph = Graph::read(run.context, &self.files.graph, &options)?;
        if let Some(path) = &self.nodes {
            options.count_nodes(Some(Indices::from(&graph.read_nodes(path)?)))?;
        }
        if let Some(path) = &self.pairs {
            let ends = graph.read_pairs(path)?.into_flattened();
            let from = |end: usize| Indices::from(ends.get(end..).unwrap_or_default()).every(2);
            options.pairs(Some([from(0), from(1)]))?;
        }
        let summary = count::<u128>(run.context, &graph, self.counted(), &options, table)?;
        run.summarise(&graph, graph.notices(), &summary);
        Ok(())
    }
}

impl Count {
    fn counted(&self) -> Counted {
        match self.of {
            None if self.pairs.is_some() => Counted::EdgeOrbits,
            None | Some(Of::Graphlets) => Counted::Graphlets,
            Some(Of::Orbits) => Counted::Orbits,
            Some(Of::EdgeOrbits) => Counted::EdgeOrbits,
            Some(Of::Totals) => Counted::Totals,
            Some(Of::Triads) => Counted::Triads,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    Node,
    Edge,
}

#[derive(Args)]
pub struct Orca {
    /// In ORCA's older form, `orca 4|5 IN OUT`, it is left out and is `node`
    subject: Subject,
    #[arg(value_name = "4|5", value_parser = value_parser!(u8).range(4..=5))]
    order: u8,
    /// A line `n m`, then m edges between ids from 0
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, or `std` for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

impl Orca {
    fn is_to_screen(&self) -> bool {
        self.output == Path::new("std")
    }
}

impl Task for Orca {
    fn paths(&self) -> Paths {
        let file = (!self.is_to_screen()).then_some(self.output.as_path());
        Paths::reading([&self.input]).writing_or_printing(file)
    }

    fn set_options(&self, options: &mut Options) -> Result<()> {
        options.order(self.order.into()).map(drop)
    }

    fn reads_any_format(&self) -> bool {
        false
    }

    /// Scripts read that output, some with standard error mixed in.
    fn is_silent(&self) -> bool {
        self.is_to_screen()
    }

    fn run(&self, run: &Run, options: Options) -> Result<()> {
        let mut table =
            if self.is_to_screen() { Output::standard() } else { run.output(Some(&self.output))? };
        let graph = Graph::read_orca(run.context, &self.input)?;
        let of = match self.subject {
            Subject::Node => Counted::Orbits,
            Subject::Edge => Counted::EdgeOrbits,
        };
        if self.is_to_screen() {
            table.write(b"orbit counts: \n")?;
        }
        let summary = count::<u128>(run.context, &graph, of, &options, table.like_orca())?;
        run.summarise(&graph, graph.notices(), &summary);
        Ok(())
    }
}
