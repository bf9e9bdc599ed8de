//! `legend`.

use std::fmt::Display;

use clap::{Args, ValueEnum};
use deepgraphlet::{Counted, Options, Result, directed_legend};

use crate::shared::{Paths, print};
use crate::task::{Run, Task};

#[derive(Clone, Copy, ValueEnum)]
enum Of {
    /// D1 to D212
    #[value(alias = "totals")]
    Graphlets,
    /// DO0 to DO729
    Orbits,
    /// 003 to 300
    Triads,
}

#[derive(Args)]
pub struct Legend {
    /// Whose columns to explain
    #[arg(long, default_value = "graphlets")]
    of: Of,
}

impl Task for Legend {
    fn paths(&self) -> Paths {
        Paths::default().printing()
    }

    fn reads_any_format(&self) -> bool {
        false
    }

    fn takes_directions(&self) -> bool {
        true
    }

    fn is_given_a_path(&self) -> bool {
        false
    }

    fn run(&self, _: &Run, _: Options) -> Result<()> {
        let of = match self.of {
            Of::Graphlets => Counted::Graphlets,
            Of::Orbits => Counted::Orbits,
            Of::Triads => Counted::Triads,
        };
        let mut table = String::from("column\torder\tarcs\tnode\ttriad\tisoclass\tsarajlic\n");
        for entry in directed_legend(of)? {
            let cells = [
                entry.column,
                entry.order.to_string(),
                entry.arcs,
                or_empty(entry.node),
                or_empty(entry.triad),
                or_empty(entry.isoclass),
                or_empty(entry.sarajlic),
            ];
            table += &(cells.join("\t") + "\n");
        }
        print(table)
    }
}

fn or_empty(value: Option<impl Display>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}
