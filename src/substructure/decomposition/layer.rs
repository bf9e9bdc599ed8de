//! The patterns that are counted together, in the same part of a graph.
//!
//! A pattern whose degrees are all high has no copy on a node of lower degree, although it has many
//! homomorphisms there. Those take up to the cube of a hub's degree. So such patterns have a layer of their
//! own, which leaves those nodes out.

use super::forecast;
use super::identities::{Identities, PatternList};
use super::lists::arc;
use super::program::{Program, TableSlot};
use super::tables::TableList;
use super::word::Word;
use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::job::Job;
use crate::substructure::matching::Matching;
use crate::substructure::rooted::{Root, Rooted};

pub struct Layer {
    pub program: Program,
    /// For each of its patterns, and then each of their quotients, the table of its homomorphisms.
    tables: Vec<TableSlot>,
    quotients: Identities,
    /// For each of its patterns, the place among those of all layers.
    pub places: Vec<usize>,
}

impl Layer {
    /// For some `places` of `patterns`, which are distinct.
    pub fn plan(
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
        let numbers: Vec<usize> = list.patterns.iter().map(table_of).collect::<Result<_>>()?;
        let program = Program::of(&table_list.sums, least_degree);
        let tables = numbers.into_iter().map(|number| program.tables[number]).collect();
        Ok(Layer { program, tables, quotients, places })
    }

    /// The predicted time on one core, for so many rows.
    pub fn seconds(&self, graph: &Graph, rows: usize) -> f64 {
        let per_row = forecast::seconds_per_row(self.tables.len(), &self.quotients);
        forecast::seconds(&self.program, graph) + per_row * rows as f64
    }

    /// Writes its patterns' places of `counts`: their one-to-one maps, or else their homomorphisms, with the
    /// root on these ranks. `tables` are the blocks of its program.
    pub fn solve_row<W: Word>(
        &self,
        graph: &Graph,
        tables: &[Vec<W>],
        [one, other]: Edge,
        scratch: &mut Vec<W>,
        counts: &mut [W],
    ) {
        let value = |table: &TableSlot, index: usize| tables[table.block][table.place(index)];
        scratch.clear();
        if one == other {
            scratch.extend(self.tables.iter().map(|table| value(table, one as usize)));
        } else {
            let forth = arc(graph, one, other);
            let back = arc(graph, other, one);
            scratch
                .extend(self.tables.iter().map(|table| value(table, forth) + value(table, back)));
        }
        self.quotients.solve(scratch);
        for (&place, &count) in self.places.iter().zip(scratch.iter()) {
            counts[place] = count;
        }
    }
}
