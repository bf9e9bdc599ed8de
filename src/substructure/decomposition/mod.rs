//! Counting any patterns without listing their copies.
//!
//! A *homomorphism* maps a pattern's vertices to nodes so that edges go to edges, and unlike a copy it may
//! use a node twice. That makes its parts independent, so their counts multiply, and only the cores that
//! do not split are searched (Curticapean, Dell and Marx 2017). Counts of copies follow from those.
//!
//! | when | file | job |
//! |---|---|---|
//! | once for a dictionary | `identities`, `layer` | which patterns' homomorphisms give the wanted counts |
//! | | `search`, `placed`, `tables` | the cheapest `sum` of nested loops for each of them |
//! | | `program` | merging the sums, so that they share their loops |
//! | for each graph | `forecast` | what the program will take |
//! | | `passes`, `machine`, `frame`, `lists` | running it |
//!
//! `rooted` is a pattern with its root, and `word` the integers.

mod forecast;
mod frame;
mod identities;
mod layer;
mod lists;
mod machine;
mod passes;
mod placed;
mod program;
mod rooted;
mod search;
mod sum;
mod tables;
mod word;

use super::count::Count;
use super::matching::Matching;
use super::rows::Rows;
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::job::Job;
use identities::{Identities, PatternList};
use layer::Layer;
pub use rooted::{Root, Rooted};
pub use sum::MAX_DEPTH as MOST_VERTICES;
use word::Word;

/// Enough rows to outweigh handing a task out.
const ROWS_PER_TASK: usize = 64;

/// The plan for a list of rooted patterns, whose roots are all vertices or all edges.
pub struct Decomposition {
    layers: Vec<Layer>,
    /// The wanted ones, and any supergraphs that their induced counts need.
    patterns: usize,
    supergraphs: Identities,
    /// For each wanted pattern: its place among those, and the number of maps that are one copy.
    wanted: Vec<(usize, u64)>,
    most_vertices: usize,
}

/// About the most that making a plan takes.
pub struct Planning {
    pub seconds: f64,
    pub bytes: u64,
}

impl Decomposition {
    /// For patterns of up to so many vertices. The figures are those of the largest built-in families.
    pub fn planning(vertices: usize, matching: Matching) -> Planning {
        match (vertices, matching) {
            (..=6, _) => Planning { seconds: 0.05, bytes: 16 << 20 },
            (_, Matching::Induced) => Planning { seconds: 3.0, bytes: 256 << 20 },
            _ => Planning { seconds: 0.5, bytes: 128 << 20 },
        }
    }

    pub fn plan(job: &Job, wanted: &[Rooted], matching: Matching) -> Result<Decomposition> {
        let mut list = PatternList::default();
        let copy_of = |pattern: &Rooted| {
            let maps = if matching == Matching::Homomorphisms { 1 } else { pattern.symmetries() };
            (list.number(pattern.clone()), maps)
        };
        let wanted = Vec::from_iter(wanted.iter().map(copy_of));
        let supergraphs = match matching {
            Matching::Induced => list.add_supergraphs(job)?,
            _ => Identities::default(),
        };
        Ok(Decomposition {
            layers: Layer::all(job, &list.patterns, matching)?,
            patterns: list.patterns.len(),
            supergraphs,
            wanted,
            most_vertices: list
                .patterns
                .iter()
                .map(|pattern| pattern.shape.vertices())
                .max()
                .unwrap_or(1),
        })
    }

    /// The predicted time on one core, for so many rows.
    pub fn seconds(&self, graph: &Graph, rows: usize) -> f64 {
        let of_layers: f64 = self.layers.iter().map(|layer| layer.seconds(graph, rows)).sum();
        of_layers + forecast::seconds_per_row(self.wanted.len(), &self.supergraphs) * rows as f64
    }

    /// Fails if the graph's counts may not fit in 128 bits, or in the memory budget.
    pub fn check_room(&self, job: &Job, graph: &Graph) -> Result<()> {
        if u64::fits(graph.max_degree(), self.most_vertices) {
            self.check_room_for::<u64>(job, graph)
        } else if u128::fits(graph.max_degree(), self.most_vertices) {
            self.check_room_for::<u128>(job, graph)
        } else {
            Err(Error::limit("a count may be past 2^128: use smaller patterns"))
        }
    }

    fn check_room_for<W: Word>(&self, job: &Job, graph: &Graph) -> Result<()> {
        let mut earlier_layers = Vec::new();
        for Layer { program, .. } in &self.layers {
            program.workers::<W>(job, graph)?;
            earlier_layers.push(job.holding(program.table_bytes::<W>(graph, |_| true)));
        }
        Ok(())
    }

    /// Adds each wanted pattern's counts to its one of `columns`.
    pub fn count<T: Count>(&self, job: &Job, rows: &mut Rows<T>, columns: &[usize]) -> Result<()> {
        self.check_room(job, rows.graph)?;
        match u64::fits(rows.graph.max_degree(), self.most_vertices) {
            true => self.count_in::<u64, T>(job, rows, columns),
            false => self.count_in::<u128, T>(job, rows, columns),
        }
    }

    fn count_in<W: Word, T: Count>(
        &self,
        job: &Job,
        rows: &mut Rows<T>,
        columns: &[usize],
    ) -> Result<()> {
        let Rows { graph, width, .. } = *rows;
        let passes: usize = self.layers.iter().map(|layer| layer.program.passes.len()).sum();
        job.phase(c"counting by decomposition", passes * graph.nodes())?;
        let mut tables_by_layer = Vec::new();
        for Layer { program, .. } in &self.layers {
            let tables = program.run::<W>(job, graph)?;
            tables_by_layer.push((tables, job.holding(program.table_bytes::<W>(graph, |_| true))));
        }
        let root_of = rows.roots();
        job.each(rows.cells.chunks_mut(ROWS_PER_TASK * width).enumerate(), |(task, cells)| {
            let mut maps = vec![W::ZERO; self.patterns];
            let mut scratch = Vec::new();
            for (row, cells) in (task * ROWS_PER_TASK..).zip(cells.chunks_mut(width)) {
                for (layer, (tables, _)) in self.layers.iter().zip(&tables_by_layer) {
                    layer.solve_row(graph, tables, root_of(row), &mut scratch, &mut maps);
                }
                self.supergraphs.solve(&mut maps);
                for (&column, &(pattern, maps_per_copy)) in columns.iter().zip(&self.wanted) {
                    cells[column].add((maps[pattern] / W::from(maps_per_copy)).into());
                }
            }
            Ok(())
        })
    }
}
