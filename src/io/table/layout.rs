//! What is fixed about a table before its numbers are known.

use std::path::Path;

use crate::graph::Name;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TableFormat {
    Tsv,
    Csv,
    Npy,
    /// Numbers separated by spaces, with no header and no names.
    Orca,
}

impl TableFormat {
    /// By the file extension. Any that is not known means TSV.
    pub fn of(path: &Path) -> TableFormat {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "csv" => TableFormat::Csv,
            Some(extension) if extension == "npy" => TableFormat::Npy,
            _ => TableFormat::Tsv,
        }
    }

    pub(super) fn separator(self) -> u8 {
        match self {
            TableFormat::Csv => b',',
            TableFormat::Orca => b' ',
            TableFormat::Tsv | TableFormat::Npy => b'\t',
        }
    }
}

/// The columns of numbers. Names are made on demand: they would be much of a small call's time.
#[derive(Clone)]
pub enum Columns {
    /// So many, from `G1` on.
    Graphlets(usize),
    /// So many, from `O0` on.
    Orbits(usize),
    /// So many, from `D1` on.
    DirectedGraphlets(usize),
    /// So many, from `DO0` on.
    DirectedOrbits(usize),
    Named(Vec<String>),
}

impl Columns {
    pub fn count(&self) -> usize {
        match self {
            Columns::Graphlets(count)
            | Columns::Orbits(count)
            | Columns::DirectedGraphlets(count)
            | Columns::DirectedOrbits(count) => *count,
            Columns::Named(names) => names.len(),
        }
    }

    pub fn name(&self, column: usize) -> String {
        match self {
            Columns::Graphlets(_) => format!("G{}", column + 1),
            Columns::Orbits(_) => format!("O{column}"),
            Columns::DirectedGraphlets(_) => format!("D{}", column + 1),
            Columns::DirectedOrbits(_) => format!("DO{column}"),
            Columns::Named(names) => names[column].clone(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        (0..self.count()).map(|column| self.name(column))
    }
}

pub struct Layout<'a> {
    pub rows: usize,
    /// The names of the columns that say what a row is for, such as `node`. They come first.
    pub keys: &'a [&'a str],
    /// What stands in a row, under one of the `keys`.
    pub key: &'a (dyn Fn(usize, usize) -> Name<'a> + Sync),
    pub columns: &'a Columns,
}
