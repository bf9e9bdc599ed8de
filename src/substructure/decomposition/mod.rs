//! Counting any patterns without listing their copies.
//!
//! A *homomorphism* maps a pattern's vertices to nodes so that edges go to edges, and unlike a copy it may
//! use a node twice. That makes its parts independent, so their counts multiply, and only the cores that
//! do not split are searched (Curticapean, Dell and Marx 2017). Counts of copies follow from those.
//!
//! | when | file | job |
//! |---|---|---|
//! | once for a dictionary | `identities`, `layer` | which patterns' homomorphisms give the wanted counts |
//! | | `order`, `placed`, `tables` | the cheapest `sum` of nested loops for each of them |
//! | | `program` | merging the sums, so that they share their loops |
//! | for each graph | `forecast` | what the program will take |
//! | | `passes`, `machine`, `frame`, `lists` | running it |
//!
//! `dense` is a way round the costliest loops, and `word` has the integers.

mod dense;
mod forecast;
mod frame;
mod identities;
mod layer;
mod lists;
mod machine;
mod order;
mod passes;
mod placed;
mod program;
mod sum;
mod tables;
mod word;

use super::count::Count;
use super::matching::Matching;
use super::rooted::Rooted;
use super::rows::Rows;
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::job::Job;
use dense::DenseSearch;
use identities::{Identities, PatternList};
use layer::Layer;
pub use sum::MAX_DEPTH as MOST_VERTICES;
use word::Word;

/// Enough rows to outweigh handing a task out.
const ROWS_PER_TASK: usize = 64;

/// A *dense* pattern has at least so many vertices, and no degree below this. Sparser ones gain less from a
/// layer of their own than it costs.
const DENSE_VERTICES: usize = 6;
const DENSE_DEGREE: usize = 3;

/// The plan for a list of rooted patterns, whose roots are all vertices or all edges.
pub struct Decomposition {
    sparse: Layer,
    dense: Layer,
    /// Only for induced counts that need dense patterns.
    dense_search: Option<DenseSearch>,
    supergraphs: Identities,
    /// For each wanted pattern: its place among those of both layers, and the number of maps that are one copy.
    wanted: Vec<(usize, u64)>,
    most_vertices: usize,
}

/// How a decomposition is run on one graph.
#[derive(Clone, Copy, Debug, Default)]
pub struct Route {
    /// Whether the dense patterns are searched for, where they can be.
    pub searches_dense: bool,
    /// Predicted, on one core.
    pub seconds: f64,
}

/// About the most that making a plan takes.
pub struct Planning {
    pub seconds: f64,
    pub bytes: u64,
}

impl Decomposition {
    /// For so many `orbits` of patterns of up to so many `vertices`.
    pub fn planning(vertices: usize, orbits: usize, matching: Matching) -> Planning {
        // Up to 6 vertices there are few patterns in all, and an induced one of 7 needs most of its size.
        match (vertices, matching) {
            (..=6, _) => Planning { seconds: 0.05, bytes: 16 << 20 },
            (_, Matching::Induced) => Planning { seconds: 3.0, bytes: 256 << 20 },
            _ => Planning {
                seconds: 0.2 + 0.005 * orbits as f64,
                bytes: (64 << 20) + (32 << 10) * orbits as u64,
            },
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
        let patterns = &list.patterns;
        let is_dense = |&place: &usize| {
            let shape = &patterns[place].shape;
            let has_high_degrees =
                (0..shape.vertices()).all(|vertex| shape.degree(vertex) >= DENSE_DEGREE);
            matching != Matching::Homomorphisms
                && shape.vertices() >= DENSE_VERTICES
                && has_high_degrees
        };
        let (dense, sparse): (Vec<usize>, Vec<usize>) = (0..patterns.len()).partition(is_dense);
        let can_search = matching == Matching::Induced && !dense.is_empty();
        Ok(Decomposition {
            dense_search: can_search.then(|| DenseSearch::new(patterns, &dense, &supergraphs)),
            sparse: Layer::plan(job, patterns, sparse, 1, matching)?,
            dense: Layer::plan(job, patterns, dense, DENSE_DEGREE, matching)?,
            supergraphs,
            wanted,
            most_vertices: patterns
                .iter()
                .map(|pattern| pattern.shape.vertices())
                .max()
                .unwrap_or(1),
        })
    }

    /// The quickest, for a table of so many rows.
    pub fn route(&self, graph: &Graph, rows: usize) -> Route {
        let by_layer = self.dense.seconds(graph, rows);
        let by_search =
            self.dense_search.as_ref().map_or(f64::INFINITY, |search| search.seconds(graph));
        let of_rows = forecast::seconds_per_row(self.wanted.len(), &self.supergraphs) * rows as f64;
        let seconds = self.sparse.seconds(graph, rows) + by_layer.min(by_search) + of_rows;
        Route { searches_dense: by_search < by_layer, seconds }
    }

    fn search_on(&self, route: Route) -> Option<&DenseSearch> {
        self.dense_search.as_ref().filter(|_| route.searches_dense)
    }

    fn layers_on(&self, route: Route) -> impl Iterator<Item = &Layer> {
        [&self.sparse].into_iter().chain(self.search_on(route).is_none().then_some(&self.dense))
    }

    /// Fails if the graph's counts may not fit in 128 bits, or in the memory budget.
    pub fn check_room(&self, job: &Job, graph: &Graph, rows: usize, route: Route) -> Result<()> {
        let word_bytes = if u64::fits(graph.max_degree(), self.most_vertices) {
            size_of::<u64>()
        } else if u128::fits(graph.max_degree(), self.most_vertices) {
            size_of::<u128>()
        } else {
            return Err(Error::limit("a count may be past 2^128: use smaller patterns"));
        };
        let mut held =
            vec![job.holding(self.search_on(route).map_or(0, |search| search.bytes(rows)))];
        for Layer { program, .. } in self.layers_on(route) {
            program.workers(job, graph, word_bytes)?;
            held.push(job.holding(program.table_bytes(graph, word_bytes, |_| true)));
        }
        Ok(())
    }

    /// Adds each wanted pattern's counts to its one of `columns`.
    pub fn count<T: Count>(
        &self,
        job: &Job,
        route: Route,
        rows: &mut Rows<T>,
        columns: &[usize],
    ) -> Result<()> {
        self.check_room(job, rows.graph, rows.count(), route)?;
        match u64::fits(rows.graph.max_degree(), self.most_vertices) {
            true => self.count_in::<u64, T>(job, route, rows, columns),
            false => self.count_in::<u128, T>(job, route, rows, columns),
        }
    }

    fn count_in<W: Word, T: Count>(
        &self,
        job: &Job,
        route: Route,
        rows: &mut Rows<T>,
        columns: &[usize],
    ) -> Result<()> {
        let Rows { graph, width, .. } = *rows;
        let search = self.search_on(route);
        let passes: usize = self.layers_on(route).map(|layer| layer.program.passes.len()).sum();
        job.phase(
            c"counting by decomposition",
            (passes + usize::from(search.is_some())) * graph.nodes(),
        )?;
        let found = search.map_or(Ok(Vec::new()), |search| search.count(job, rows))?;
        let mut held = vec![job.holding(size_of_val(&found[..]) as u64)];
        let mut tables_by_layer = Vec::new();
        for Layer { program, .. } in self.layers_on(route) {
            tables_by_layer.push(program.run::<W>(job, graph)?);
            held.push(job.holding(program.table_bytes(graph, size_of::<W>(), |_| true)));
        }

        let root_of = rows.roots();
        job.each(rows.cells.chunks_mut(ROWS_PER_TASK * width).enumerate(), |(task, cells)| {
            let mut maps = vec![W::ZERO; self.sparse.places.len() + self.dense.places.len()];
            let mut scratch = Vec::new();
            for (row, cells) in (task * ROWS_PER_TASK..).zip(cells.chunks_mut(width)) {
                for (layer, tables) in self.layers_on(route).zip(&tables_by_layer) {
                    layer.solve_row(graph, tables, root_of(row), &mut scratch, &mut maps);
                }
                if let Some(search) = search {
                    search.read_row(&found, row, &mut maps);
                }
                search.map_or(&self.supergraphs, |search| &search.supergraphs).solve(&mut maps);
                for (&column, &(pattern, maps_per_copy)) in columns.iter().zip(&self.wanted) {
                    // Most counts are 0, and dividing is slow.
                    if maps[pattern] != W::ZERO {
                        cells[column].add((maps[pattern] / W::from(maps_per_copy)).into());
                    }
                }
            }
            Ok(())
        })
    }
}
