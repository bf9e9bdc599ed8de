//! The patterns that are counted together, in the same part of a graph.
//!
//! A pattern whose degrees are all high has no copy on a node of lower degree, although it has many
//! homomorphisms there. Those take up to the cube of a hub's degree. So such patterns have a layer of their
//! own, which leaves those nodes out.

use super::forecast;
use super::identities::{Identities, PatternList};
use super::lists::arc;
use super::program::Program;
use super::rooted::{Root, Rooted};
use super::tables::TableList;
use super::word::Word;
use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::job::Job;
use crate::substructure::matching::Matching;

/// The least degree of the patterns of the second layer, which have at least so many vertices. The others
/// gain less than a further layer costs.
const CORE_DEGREE: usize = 3;
const CORE_VERTICES: usize = 6;

pub struct Layer {
    pub program: Program,
    /// For each of its patterns, and then each of their quotients, the table of its homomorphisms.
    tables: Vec<usize>,
    quotients: Identities,
    /// For each of its patterns, the place among those of all layers.
    places: Vec<usize>,
}

impl Layer {
    /// `patterns` are distinct.
    pub fn all(job: &Job, patterns: &[Rooted], matching: Matching) -> Result<Vec<Layer>> {
        let is_core = |&place: &usize| {
            let shape = &patterns[place].shape;
            let has_high_degrees =
                (0..shape.vertices()).all(|vertex| shape.degree(vertex) >= CORE_DEGREE);
            matching != Matching::Homomorphisms
                && shape.vertices() >= CORE_VERTICES
                && has_high_degrees
        };
        let (of_core, of_whole): (Vec<usize>, Vec<usize>) = (0..patterns.len()).partition(is_core);
        let layers = [(of_whole, 1), (of_core, CORE_DEGREE)]
            .into_iter()
            .filter(|(places, _)| !places.is_empty());
        layers
            .map(|(places, least_degree)| {
                Layer::plan(job, patterns, places, least_degree, matching)
            })
            .collect()
    }

    fn plan(
        job: &Job,
        patterns: &[Rooted],
        places: Vec<usize>,
        least_degree: usize,
        matching: Matching,
    ) -> Result<Layer> {
        let mut list = PatternList::default();
        for &place in &places {
            list.number(patterns[place].clone());
        }
        let quotients = match matching {
            Matching::Homomorphisms => Identities::default(),
            _ => list.add_quotients(job)?,
        };
        let mut table_list = TableList::default();
        let table_of = |pattern: &Rooted| {
            let root = if pattern.root == Root::Edge { Root::Arc } else { pattern.root };
            table_list.number(job, Rooted::at_start(&pattern.shape, root))
        };
        let tables = list.patterns.iter().map(table_of).collect::<Result<_>>()?;
        Ok(Layer {
            program: Program::of(&table_list.sums, least_degree),
            tables,
            quotients,
            places,
        })
    }

    /// The predicted time on one core, for so many rows.
    pub fn seconds(&self, graph: &Graph, rows: usize) -> f64 {
        let per_row = forecast::seconds_per_row(self.tables.len(), &self.quotients);
        forecast::seconds(&self.program, graph) + per_row * rows as f64
    }

    /// Writes its patterns' places of `counts`: their one-to-one maps, or else their homomorphisms, with the
    /// root on these ranks. `tables` are those of its program.
    pub fn solve_row<W: Word>(
        &self,
        graph: &Graph,
        tables: &[Vec<W>],
        [one, other]: Edge,
        scratch: &mut Vec<W>,
        counts: &mut [W],
    ) {
        let tables = self.tables.iter().map(|&table| &tables[table]);
        scratch.clear();
        if one == other {
            scratch.extend(tables.map(|table| table[one as usize]));
        } else {
            let forth = arc(graph, one, other);
            let back = arc(graph, other, one);
            scratch.extend(tables.map(|table| table[forth] + table[back]));
        }
        self.quotients.solve(scratch);
        for (&place, &count) in self.places.iter().zip(scratch.iter()) {
            counts[place] = count;
        }
    }
}
