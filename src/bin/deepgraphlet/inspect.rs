//! The commands that print a few figures.

use std::path::PathBuf;

use clap::Args;
use deepgraphlet::{Counted, Graph, Options, Result, count, score_files};

use crate::shared::{Paths, describe, print, spell};
use crate::task::{Run, Task, bad_argument};

/// The order of a triangle, and the lowest that is scored.
const LOWEST_ORDER: usize = 3;

#[derive(Args)]
pub struct Info {
    /// A graph file, plain or compressed; - for standard input
    graph: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Task for Info {
    fn takes_directions(&self) -> bool {
        true
    }

    fn paths(&self) -> Paths {
        Paths::reading([&self.graph]).printing()
    }

    fn run(&self, run: &Run, mut options: Options) -> Result<()> {
        let graph = Graph::read(run.context, &self.graph, &options)?;
        let mut totals = [0u128; 2];
        options.directed(false).order(LOWEST_ORDER)?;
        count(run.context, &graph, Counted::Totals, &options, &mut totals[..])?;
        let [_paths, triangles] = totals;
        let mut figures = vec![
            ("nodes", graph.node_count() as u128),
            ("edges", graph.edge_count() as u128),
            ("triangles", triangles),
            ("max_degree", graph.max_degree() as u128),
            ("isolated_nodes", graph.isolated_nodes() as u128),
            ("dropped_loops", graph.dropped_loops() as u128),
            ("dropped_repeats", graph.dropped_repeats() as u128),
        ];
        if let Some(arcs) = graph.arc_count() {
            figures.push(("arcs", arcs as u128));
            figures.push(("mutual_pairs", (arcs - graph.edge_count()) as u128));
        }
        if self.json {
            let members =
                Vec::from_iter(figures.iter().map(|(name, value)| format!("\"{name}\": {value}")));
            print(format!("{{{}}}\n", members.join(", ")))?;
        } else {
            print(String::from_iter(
                figures.iter().map(|(name, value)| format!("{name}\t{value}\n")),
            ))?;
        }
        run.conclude(format_args!("{}; triangles counted", describe(&graph, graph.notices())));
        Ok(())
    }
}

#[derive(Args)]
pub struct Score {
    /// A table of frequencies or counts, from `estimate` or `count`
    estimate: PathBuf,
    /// Another, which has all of its nodes
    truth: PathBuf,
    /// For counts: print KL in total, the miss rate and the log error
    #[arg(long)]
    miss_rate: bool,
}

impl Task for Score {
    fn paths(&self) -> Paths {
        Paths::reading([&self.estimate, &self.truth]).printing()
    }

    fn reads_any_format(&self) -> bool {
        false
    }

    fn run(&self, run: &Run, _: Options) -> Result<()> {
        let score = score_files(run.context, &self.estimate, &self.truth)?;
        score.notices.iter().for_each(|note| run.console.say(spell(note.message())));
        let total: f64 = score.by_order.iter().sum();
        if self.miss_rate {
            let cause = "--miss-rate is for counts, but a table holds frequencies; estimate with --counts or --of orbits";
            let counts = score.counts.ok_or_else(|| bad_argument(cause))?;
            let figures =
                [("kl", total), ("miss_rate", counts.miss_rate), ("log_error", counts.log_error)];
            let rows = figures.map(|(name, value)| format!("{name}\t{value:.8}\n"));
            return print(format!("measure\tvalue\n{}", rows.concat()));
        }
        let mut table = String::from("order\tkl\n");
        for (order, divergence) in (LOWEST_ORDER..).zip(score.by_order) {
            table += &format!("{order}\t{divergence:.8}\n");
        }
        table += &format!("total\t{total:.8}\n");
        print(table)
    }
}
