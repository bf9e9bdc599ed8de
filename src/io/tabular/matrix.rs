//! Parsing a matrix: each cell that is not zero is an edge from its row to its column.

use super::ask;
use super::decision::Margins;
use super::dialect::RowReader;
use super::grid;
use super::parser::{Lines, Parser};
use crate::error::{Error, Result};
use crate::graph::{Names, Spool};
use crate::hash::mix;
use crate::io::fault::{Parsed, as_format, fault, quoted};
use crate::io::fields::BLANK;
use crate::io::interner::Interner;
use crate::io::listing::{Listing, doubt_if_all_linked, dropped};
use crate::io::rows::{self, Origin};
use crate::io::{Format, ReadOptions, two_mode};
use crate::memory;
use crate::message::Message;
use crate::notice::Notice;

#[derive(Default)]
pub struct MatrixParser {
    /// Each is empty if the matrix has none.
    row_names: Interner,
    column_names: Interner,
    has_row_names: bool,
    rows: usize,
    columns: usize,
    /// From a row to a column, both from 0.
    edges: Spool,
    is_weighted: bool,
}

impl MatrixParser {
    pub fn new(margins: Margins, edges: Spool) -> Parsed<MatrixParser> {
        let mut column_names = Interner::default();
        for name in margins.column_names.iter().flatten() {
            add_name(&mut column_names, name, "column")?;
        }
        let columns = column_names.len();
        Ok(MatrixParser {
            column_names,
            columns,
            has_row_names: margins.has_row_names,
            edges,
            ..Default::default()
        })
    }

    pub fn finish(mut self, lines: &Lines, options: &ReadOptions) -> Result<Listing> {
        let job = lines.job;
        let refusal =
            |cause: Message| Error::parse(lines.path, lines.reader.row.line.max(1), cause);
        if options.two_mode {
            let rows = side(&self.row_names, self.rows);
            let columns = side(&self.column_names, self.columns);
            let names = two_mode::of_matrix(job, rows, columns, &mut self.edges)?;
            let notes = dropped(false, self.is_weighted).into_iter().chain([two_mode::note()]);
            return Ok(Listing { names, edges: self.edges, notes: notes.collect() });
        }
        if self.rows != self.columns {
            let may_be_cut =
                if self.rows < self.columns { "; or else the file is cut short" } else { "" };
            return Err(refusal(
                two_mode::not_square(self.rows as u64, self.columns as u64).then(may_be_cut),
            ));
        }
        let has_both_names = self.row_names.len() > 0 && self.column_names.len() > 0;
        let have_same_names = self.column_names.iter().all(|name| self.row_names.contains(name));
        if has_both_names && have_same_names {
            self.order_columns_as_rows()?;
        }
        let is_symmetric = self.is_symmetric(lines)?;
        let mut notes =
            Vec::from_iter(dropped(!is_symmetric && !options.directed, self.is_weighted));
        if has_both_names && !have_same_names {
            // R changes a column's name, such as `1` or `a b`, that could not be a variable's.
            if !is_symmetric && options.format != Format::Matrix {
                let cause = "the matrix's rows and columns have different names, so they may be two kinds of node";
                return Err(refusal(ask(cause, two_mode::option(), as_format("matrix"))));
            }
            notes.push(Notice::assumed("the columns are taken to be in the rows' order"));
        }
        if self.is_weighted {
            notes.extend(doubt_if_all_linked(lines.path, self.rows, self.edges.len()));
        }
        let held = self.bytes();
        let names =
            match [self.row_names, self.column_names].into_iter().find(|names| names.len() > 0) {
                Some(names) => rows::of_names(job, held, (names, Origin::Nodes), &mut self.edges)?,
                None => Names::from_zero(self.rows),
            };
        Ok(Listing { names, edges: self.edges, notes })
    }

    fn order_columns_as_rows(&mut self) -> Result<()> {
        let mut rows = memory::with_capacity(self.columns)?;
        for name in self.column_names.iter() {
            rows.push(self.row_names.intern(name)?);
        }
        self.edges.update(|edges| {
            edges.iter_mut().for_each(|[_, column]| *column = rows[*column as usize]);
            Ok(())
        })
    }

    /// Whether each edge has its reverse. If so, their hashes cancel.
    fn is_symmetric(&self, lines: &Lines) -> Result<bool> {
        let hash = |from: u32, to: u32| mix(u64::from(from) << u32::BITS | u64::from(to));
        let mut sum = 0u64;
        self.edges.scan(lines.job, |edges| {
            for &[row, column] in edges {
                sum = sum.wrapping_add(hash(row, column)).wrapping_sub(hash(column, row));
            }
            Ok(())
        })?;
        Ok(sum == 0)
    }
}

impl Parser for MatrixParser {
    fn take_row(&mut self, reader: &RowReader) -> Parsed {
        if self.has_row_names {
            reader.check_name(reader.row.cell(0))?;
            add_name(&mut self.row_names, reader.row.cell(0), "row")?;
        }
        let cells = reader.row.cells().skip(self.has_row_names.into());
        if self.columns == 0 {
            self.columns = cells.len();
        }
        // The empty cells at a row's end are gone.
        let may_be_short = reader.dialect.separator != BLANK && self.has_row_names;
        if cells.len() > self.columns || (cells.len() < self.columns && !may_be_short) {
            return fault(format!(
                "the matrix has {} columns, but this row has {}",
                self.columns,
                cells.len()
            ));
        }
        for (column, cell) in cells.enumerate() {
            let Some(value) = grid::value(cell) else {
                return fault(format!("the matrix has numbers, but this row has {}", quoted(cell)));
            };
            if value != 0.0 {
                self.is_weighted |= value != 1.0;
                self.edges.extend(&[[self.rows as u32, column as u32]])?;
            }
        }
        self.rows += 1;
        Ok(())
    }

    fn bytes(&self) -> u64 {
        self.edges.bytes() + self.row_names.bytes() + self.column_names.bytes()
    }
}

/// `side` is `row` or `column`.
fn add_name(names: &mut Interner, name: &str, side: &str) -> Parsed {
    if name.is_empty() {
        return fault(format!("a {side} of the matrix has no name"));
    } else if names.contains(name) {
        return fault(format!("two {side}s of the matrix are called {}", quoted(name)));
    }
    Ok(names.intern(name).map(drop)?)
}

/// The names of so many rows or columns, or else their numbers from 0.
fn side(names: &Interner, count: usize) -> impl ExactSizeIterator<Item = String> {
    (0..count).map(|place| names.get(place).map_or_else(|| place.to_string(), String::from))
}
