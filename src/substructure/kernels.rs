//! Choosing the kernel that searches for each pattern of a dictionary.

use super::pattern::Pattern;
use super::table::ColumnsBySize;
use crate::graph::Level;

/// The vertices of a triangle, which is the smallest cycle and the smallest clique that the special
/// kernels count.
const TRIANGLE: usize = 3;

/// A pattern, and where its orbits are in the table.
#[derive(Clone, Copy)]
pub struct PatternColumns<'a> {
    pub pattern: &'a Pattern,
    pub first_column: usize,
}

impl<'a> PatternColumns<'a> {
    /// With a column for each orbit of `level`.
    pub fn all(patterns: &'a [Pattern], level: Level) -> Vec<Self> {
        let mut all = Vec::new();
        let mut first_column = 0;
        for pattern in patterns {
            all.push(PatternColumns { pattern, first_column });
            first_column += pattern.orbits(level);
        }
        all
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum PatternKind {
    /// The triangle too.
    Cycle,
    Clique,
    Star,
    Other,
}

impl PatternKind {
    pub fn of(pattern: &Pattern) -> PatternKind {
        let shape = &pattern.shape;
        let size = shape.vertices();
        let with_degree = |degree| (0..size).filter(|&at| shape.degree(at) == degree).count();
        // A pattern is connected, so its degrees are enough to recognise these three.
        if with_degree(2) == size {
            PatternKind::Cycle
        } else if with_degree(size - 1) == size && size > TRIANGLE {
            PatternKind::Clique
        } else if with_degree(1) == size - 1 {
            PatternKind::Star
        } else {
            PatternKind::Other
        }
    }
}

/// Each kernel's patterns.
pub struct PatternsByKernel<'a> {
    /// Whether only induced copies count.
    pub induced: bool,
    pub cycles: ColumnsBySize,
    pub cliques: ColumnsBySize,
    pub stars: Vec<PatternColumns<'a>>,
    /// Those of the general matcher.
    pub general: Vec<PatternColumns<'a>>,
}

impl<'a> PatternsByKernel<'a> {
    /// Gives every pattern to the general matcher.
    pub fn all_general(general: Vec<PatternColumns<'a>>, induced: bool) -> Self {
        PatternsByKernel {
            induced,
            cycles: ColumnsBySize::EMPTY,
            cliques: ColumnsBySize::EMPTY,
            stars: Vec::new(),
            general,
        }
    }

    /// Gives each pattern to its fastest kernel.
    pub fn of(patterns: impl Iterator<Item = PatternColumns<'a>>, induced: bool) -> Self {
        let mut kernels = PatternsByKernel::all_general(Vec::new(), induced);
        for entry in patterns {
            let size = entry.pattern.shape.vertices();
            match PatternKind::of(entry.pattern) {
                PatternKind::Cycle => kernels.cycles.insert(size, entry.first_column),
                PatternKind::Clique => kernels.cliques.insert(size, entry.first_column),
                PatternKind::Star if !induced => kernels.stars.push(entry),
                _ => kernels.general.push(entry),
            }
        }
        // Beside larger cliques, triangles cost next to nothing.
        if kernels.cliques.largest().is_some()
            && let Some(column) = kernels.cycles.remove(TRIANGLE)
        {
            kernels.cliques.insert(TRIANGLE, column);
        }
        kernels
    }

    pub fn is_empty(&self) -> bool {
        let largest = self.cycles.largest().or(self.cliques.largest());
        largest.is_none() && self.stars.is_empty() && self.general.is_empty()
    }
}
