//! Two-mode graphs, whose sources and targets are different kinds of node. They are kept apart as
//! `L…` and `R…`.

use std::fmt::Display;

use super::interner::{Interner, NAME_BYTES};
use crate::error::Result;
use crate::graph::{Names, Spool};
use crate::job::Job;
use crate::memory;
use crate::message::{Message, message, setting};
use crate::notice::Notice;

const TASK: &str = "naming the two kinds of node";
/// What the names of sources and of targets start with.
const PREFIXES: [char; 2] = ['L', 'R'];
/// Names between two looks at the budget.
const NAMES_PER_CHECK: usize = 1 << 12;

pub fn option() -> Message {
    setting("two_mode", true)
}

pub fn note() -> Notice {
    Notice::assumed("two-mode: sources and rows are named L..., and targets and columns R...")
}

/// Why a matrix of this shape is refused without the option.
pub fn not_square(rows: u64, columns: u64) -> Message {
    message![
        format!("the matrix is {rows} by {columns}, but an adjacency matrix is square"),
        "; if its rows and columns are two kinds of node, use ",
        option()
    ]
}

/// For a matrix: turns edges `[row, column]`, both from 0, into edges between the returned nodes,
/// which are all rows and then all columns. The names on each side must be distinct.
pub fn of_matrix(
    job: &Job,
    row_names: impl ExactSizeIterator<Item = impl Display>,
    column_names: impl ExactSizeIterator<Item = impl Display>,
    edges: &mut Spool,
) -> Result<Names> {
    let rows = row_names.len();
    let nodes = (rows as u64).saturating_add(column_names.len() as u64);
    job.budget(TASK, nodes.saturating_mul(NAME_BYTES as u64).saturating_add(edges.bytes()), 0)?;
    let mut sides = Sides { job, held: edges.bytes(), names: Interner::default() };
    for name in row_names {
        sides.add(PREFIXES[0], name)?;
    }
    for name in column_names {
        sides.add(PREFIXES[1], name)?;
    }
    edges.update(|edges| {
        edges.iter_mut().for_each(|[_, column]| *column += rows as u32);
        Ok(())
    })?;
    Ok(Names::Text(sides.names.into_texts()))
}

/// For an edge list between the rows of `names`: a name becomes a node on each side where it occurs.
/// The nodes are in order of first appearance.
pub fn of_edges(job: &Job, names: &Names, edges: &mut Spool) -> Result<Names> {
    // For each name and side, 1 + its node, or 0 while it has none.
    let held = edges.bytes() + names.bytes() + (size_of::<[u32; 2]>() * names.count()) as u64;
    job.budget(TASK, held, 0)?;
    let mut numbers: Vec<[u32; 2]> = memory::zeroed(names.count())?;
    let mut sides = Sides { job, held, names: Interner::default() };
    edges.update(|edges| {
        for edge in edges {
            for (side, end) in edge.iter_mut().enumerate() {
                let number = &mut numbers[*end as usize][side];
                if *number == 0 {
                    *number = 1 + sides.add(PREFIXES[side], names.get(*end as usize))?;
                }
                *end = *number - 1;
            }
        }
        job.check()
    })?;
    Ok(Names::Text(sides.names.into_texts()))
}

struct Sides<'a> {
    job: &'a Job<'a>,
    /// The memory that is in use beside the names.
    held: u64,
    names: Interner,
}

impl Sides<'_> {
    fn add(&mut self, prefix: char, name: impl Display) -> Result<u32> {
        if self.names.len().is_multiple_of(NAMES_PER_CHECK) {
            self.job.check()?;
            self.job.budget(TASK, self.held + self.names.bytes(), 0)?;
        }
        self.names.intern(&format!("{prefix}{name}"))
    }
}
