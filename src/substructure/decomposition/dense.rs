//! Another way to the induced counts of the patterns of high degrees: searching for their copies.
//!
//! A clique of the graph has very many homomorphisms of each such pattern, and no induced copy. So this is
//! far quicker on most graphs, though not on all.

use super::identities::Identities;
use super::word::Word;
use crate::error::Result;
use crate::graph::{Graph, Level};
use crate::job::Job;
use crate::memory;
use crate::substructure::kernels::{PatternColumns, PatternKind, PatternsByKernel};
use crate::substructure::pattern::Pattern;
use crate::substructure::rooted::{Root, Rooted};
use crate::substructure::rows::Rows;
use crate::substructure::{search, search_cost};

pub struct DenseSearch {
    patterns: Vec<Pattern>,
    level: Level,
    /// For each column of their table: its place among all rooted patterns, if it has one, and the number of
    /// maps that are one copy.
    columns: Vec<(Option<usize>, u64)>,
    /// As those of all patterns, but they leave these counts as they are.
    pub supergraphs: Identities,
}

impl DenseSearch {
    /// For the `places` of `all`, which must include their own supergraphs.
    pub fn new(all: &[Rooted], places: &[usize], supergraphs: &Identities) -> DenseSearch {
        let level = if all[0].root == Root::Edge { Level::Edges } else { Level::Nodes };
        let mut shapes =
            Vec::from_iter(places.iter().map(|&place| all[place].shape.canonical(&[]).0));
        shapes.sort();
        shapes.dedup();
        let patterns = Vec::from_iter(
            shapes.into_iter().map(|shape| Pattern::new(String::new(), shape).avoiding_cliques()),
        );
        let mut columns = Vec::new();
        for pattern in &patterns {
            for rooted in (0..pattern.orbits(level)).map(|orbit| pattern.rooted(level, orbit)) {
                columns.push((
                    places.iter().copied().find(|&place| all[place] == rooted),
                    rooted.symmetries(),
                ));
            }
        }
        DenseSearch { patterns, level, columns, supergraphs: supergraphs.leaving(places) }
    }

    /// Predicted, on one core. A clique's kernel takes next to nothing beside the others.
    pub fn seconds(&self, graph: &Graph) -> f64 {
        let listed =
            self.patterns.iter().filter(|pattern| PatternKind::of(pattern) != PatternKind::Clique);
        search_cost::seconds(&Vec::from_iter(listed), graph, true)
    }

    /// Those of its table.
    pub fn bytes(&self, rows: usize) -> u64 {
        (size_of::<u128>() * self.columns.len() * rows) as u64
    }

    /// Its table, with the rows of `like`. Progress is a unit for each node.
    pub fn count<T>(&self, job: &Job, like: &Rows<T>) -> Result<Vec<u128>> {
        let width = self.columns.len();
        let mut cells = memory::zeroed(like.count() * width)?;
        let kernels =
            PatternsByKernel::of(PatternColumns::all(&self.patterns, self.level).into_iter(), true);
        search::add_copies(
            job,
            &kernels,
            Rows { graph: like.graph, edges: like.edges, cells: &mut cells, width },
        )?;
        Ok(cells)
    }

    /// Writes its patterns' places of `maps`, from a row of its table.
    pub fn read_row<W: Word>(&self, table: &[u128], row: usize, maps: &mut [W]) {
        for (&(place, maps_per_copy), &copies) in
            self.columns.iter().zip(&table[row * self.columns.len()..])
        {
            if let Some(place) = place {
                maps[place] = W::of(copies * u128::from(maps_per_copy));
            }
        }
    }
}
