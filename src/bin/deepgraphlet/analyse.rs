//! `similar`, `compare` and `report`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use deepgraphlet::{
    Distance, Error, ErrorKind, Graph, Name, Options, Result, compare, report, similar,
};

use crate::flags::{Files, MethodName, Planning, Seed};
use crate::shared::{Paths, describe};
use crate::task::{Run, Task, bad_argument, write_whole};

#[derive(Args)]
pub struct Similar {
    #[command(flatten)]
    files: Files,
    /// The nodes to find matches for, by name
    #[arg(value_name = "NODE", required_unless_present = "nodes", allow_negative_numbers = true)]
    names: Vec<String>,
    /// A file that names more of them, one on each line
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    /// Look for the matches in this graph
    #[arg(long = "in", value_name = "OTHER")]
    other: Option<PathBuf>,
    /// The matches to give for each node
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    #[command(flatten)]
    planning: Planning,
}

impl Task for Similar {
    fn takes_directions(&self) -> bool {
        true
    }

    fn paths(&self) -> Paths {
        self.files.paths().and_reading(&self.nodes).and_reading(&self.other)
    }

    fn set_options(&self, options: &mut Options) -> Result<()> {
        self.planning.set(options);
        Ok(())
    }

    fn run(&self, run: &Run, options: Options) -> Result<()> {
        let table = run.output(self.files.output.as_deref())?;
        let graph = Graph::read(run.context, &self.files.graph, &options)?;
        let mut queries = Vec::new();
        for name in &self.names {
            queries.push(
                graph.find(name)?.ok_or_else(|| no_such_node(&graph, &self.files.graph, name))?,
            );
        }
        if let Some(path) = &self.nodes {
            queries.extend(graph.read_nodes(path)?);
        }
        let read_other =
            |path| announce(run, path, graph.read_another(run.context, path, &options)?);
        let other = self.other.as_deref().map(read_other).transpose()?;
        let matches =
            similar(run.context, &graph, &queries, other.as_ref(), self.top as usize, &options)?;
        matches.write(run.context, table)?;
        run.summarise(&graph, graph.notices(), matches.summary());
        Ok(())
    }
}

/// With a name that the graph does have, to show how they are written.
fn no_such_node(graph: &Graph, path: &Path, name: &str) -> Error {
    let names = || (0..graph.node_count() as u32).flat_map(|node| graph.name(node));
    let start = name.to_lowercase();
    let alike = names().find(
        |other| matches!(other, Name::Text(other) if other.to_lowercase().starts_with(&start)),
    );
    let hint = match (alike, names().next()) {
        (Some(alike), _) => format!(", but it has `{alike}`"),
        (None, Some(first)) => format!("; its first is `{first}`"),
        (None, None) => String::new(),
    };
    bad_argument(format!("{} has no node `{name}`{hint}", path.display()))
}

/// The summary has no room for these graphs, so each gets a line of its own.
fn announce(run: &Run, path: &Path, graph: Graph) -> Result<Graph> {
    if graph.node_count() == 0 {
        return Err(bad_argument(format!("{} has no nodes", path.display())));
    }
    run.console.say(format_args!("{}: {}", path.display(), describe(&graph, graph.notices())));
    Ok(graph)
}

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    /// Graphlet correlation distance over 11 orbits, up to order 4
    #[value(alias = "gcd-11")]
    Gcd11,
    /// The same over all 73
    #[value(alias = "gcd-73")]
    Gcd73,
    /// 1 − the graphlet degree distribution agreement
    Gdda,
    /// Relative graphlet frequency distance
    Rgfd,
    /// Directed graphlet correlation distance over 13 orbits, up to order 3
    #[value(alias = "dgcd-13")]
    Dgcd13,
    /// The same over 129, up to order 4
    #[value(alias = "dgcd-129")]
    Dgcd129,
}

#[derive(Args)]
pub struct Compare {
    /// Two or more graph files
    #[arg(value_name = "GRAPH", required = true, num_args = 2..)]
    graphs: Vec<PathBuf>,
    /// The matrix to write: TSV, unless it ends in .csv, .npy or .parquet [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// A directed one implies --directed [default: gcd11, or dgcd129 with --directed]
    #[arg(
        long,
        default_value = "gcd11",
        default_value_if("directed", "true", "dgcd129"),
        hide_default_value = true,
        ignore_case = true
    )]
    measure: Measure,
    /// How each graph's orbits are found
    #[arg(long, default_value = "exact")]
    method: MethodName,
    #[command(flatten)]
    seed: Seed,
}

impl Task for Compare {
    fn takes_directions(&self) -> bool {
        true
    }

    fn paths(&self) -> Paths {
        Paths::reading(&self.graphs).writing_or_printing(self.output.as_deref())
    }

    fn set_options(&self, options: &mut Options) -> Result<()> {
        self.seed.set(options);
        options.compare_estimates(true).method(self.method.into());
        if matches!(self.measure, Measure::Dgcd13 | Measure::Dgcd129) {
            options.directed(true);
        }
        Ok(())
    }

    fn run(&self, run: &Run, options: Options) -> Result<()> {
        let matrix = run.output(self.output.as_deref())?;
        // A slip in the last name should not cost the counting of all before it.
        for path in self.graphs.iter().filter(|&path| path != "-") {
            if let Err(cause) = std::fs::metadata(path) {
                return Err(Error::new(ErrorKind::Io, format!("{}: {cause}", path.display())));
            }
        }
        let distance = match self.measure {
            Measure::Gcd11 => Distance::Gcd11,
            Measure::Gcd73 => Distance::Gcd73,
            Measure::Gdda => Distance::Gdda,
            Measure::Rgfd => Distance::Rgfd,
            Measure::Dgcd13 => Distance::Dgcd13,
            Measure::Dgcd129 => Distance::Dgcd129,
        };
        let read = |path: &PathBuf| announce(run, path, Graph::read(run.context, path, &options)?);
        let graphs = self.graphs.iter().map(read);
        let summary = compare(run.context, graphs, distance, &options, matrix)?;
        run.conclude(describe(&summary, summary.notices()));
        Ok(())
    }
}

#[derive(Args)]
pub struct Report {
    /// A graph file, plain or compressed; - for standard input
    graph: PathBuf,
    /// The page to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Nodes that the page must hold, however large the graph, one on each line
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    /// The random graphs to compare with [default: 1000, or as few as 20 on a large graph]
    #[arg(long, value_name = "N")]
    random_graphs: Option<usize>,
    #[command(flatten)]
    planning: Planning,
}

impl Task for Report {
    fn takes_directions(&self) -> bool {
        true
    }

    fn paths(&self) -> Paths {
        Paths::reading([&self.graph])
            .and_reading(&self.nodes)
            .writing_or_printing(self.output.as_deref())
    }

    fn set_options(&self, options: &mut Options) -> Result<()> {
        self.planning.set(options);
        options.random_graphs(self.random_graphs)?;
        Ok(())
    }

    fn run(&self, run: &Run, mut options: Options) -> Result<()> {
        let page = run.output(self.output.as_deref())?;
        let mut graph = Graph::read(run.context, &self.graph, &options)?;
        graph.forget_edge_order();
        if let Some(path) = &self.nodes {
            options.nodes(Some(&graph.read_nodes(path)?))?;
        }
        let title = match self.graph.file_name() {
            Some(name) if name != "-" => name.to_string_lossy(),
            _ => "standard input".into(),
        };
        let report = report(run.context, &graph, &title, &options)?;
        write_whole(page, &report.html)?;
        run.summarise(&graph, graph.notices(), &report.summary);
        Ok(())
    }
}
