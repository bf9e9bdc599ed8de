//! Telling a matrix, or an `edge_index`, from an edge list that has only numbers too.

use std::collections::HashSet;

use super::decision::{Decision, Margins, Shape};
use super::head::Head;
use super::header::MAX_HEADER_ROWS;
use super::{ask, offer_columns, titles};
use crate::io::fault::as_format;
use crate::io::fields::{self, BLANK, Row, is_id};
use crate::io::two_mode;
use crate::message::{Message, message};

/// A smaller matrix cannot be told from an edge list.
const MIN_SIDE: usize = 3;
/// An edge list has this many columns at most: two ends, a weight and a time.
const USUAL_COLUMNS: usize = 4;
/// Hardly any has this many columns of numbers, and no header.
const MANY_COLUMNS: usize = 8;
/// With a word in at most one cell of so many, a table may be a faulty matrix, and is refused as that.
const CELLS_PER_WORD: usize = 5;
/// A sparse matrix has a zero in at least one cell of so many.
const CELLS_PER_ZERO: usize = 3;
/// It starts with two zeros, which no edge does, in at least one row of so many.
const ROWS_PER_ZERO_LOOP: usize = 8;

/// The number in a cell of a matrix. One that is missing is 0.
pub fn value(cell: &str) -> Option<f64> {
    match cell {
        "0" | "" | "-" | "NA" | "NaN" | "nan" | "FALSE" | "False" | "false" => Some(0.0),
        "1" | "TRUE" | "True" | "true" => Some(1.0),
        _ => fields::number(cell),
    }
}

/// A table that has only numbers, apart from its margins.
pub struct Grid<'a> {
    head: &'a Head,
    header: Option<&'a Row>,
    body: &'a [Row],
    has_row_names: bool,
    /// The columns of numbers.
    width: usize,
}

impl<'a> Grid<'a> {
    pub fn of(head: &'a Head) -> Option<Grid<'a>> {
        let has_numbers = |row: &Row| {
            let words = row.cells().skip(1).filter(|cell| value(cell).is_none()).count();
            CELLS_PER_WORD * words < row.len()
        };
        let mut top = head.rows.iter().take(MAX_HEADER_ROWS);
        let mut start = top.position(|row| row.len() > 2 && has_numbers(row))?;
        if are_numbers_titles(&head.rows[start], &head.rows[start + 1..]) {
            start += 1;
        }
        // A row whose cells are all empty has only its name.
        while start > 1 && head.rows[start - 1].len() <= 2 && head.rows[0].len() > 2 {
            start -= 1;
        }
        let (above, body) = head.rows.split_at(start);
        let cells = body.iter().map(Row::len).max()?;
        let may_be_short = head.dialect.separator != BLANK;
        if !body.iter().all(|row| has_numbers(row) && (may_be_short || row.len() == cells)) {
            return None;
        }
        // An edge list between names may have many numbers after them.
        if body.iter().filter(|row| value(row.cell(1)).is_none()).count() > 1 {
            return None;
        }
        let header = above.last().filter(|header| header.len() + 1 >= cells);
        let header = header.filter(|header| may_be_short || header.len() <= cells);
        let has_row_names = body.iter().any(|row| value(row.cell(0)).is_none())
            || header.is_some_and(|header| {
                header.len() < cells
                    || titles::names_row_numbers(header.cell(0))
                    || names_rows(header, body)
            });
        let width = cells.max(header.map_or(0, Row::len)) - usize::from(has_row_names);
        Some(Grid { head, header, body, has_row_names, width })
    }

    /// For a table that the caller says is a matrix.
    pub fn as_told(head: &Head) -> Decision {
        let margins = Grid::of(head).map(|grid| grid.margins()).unwrap_or_default();
        Decision::because(Shape::Matrix(margins), "matrix")
    }

    /// `None` for what is more likely an edge list.
    pub fn decide(&self) -> Option<Decision> {
        if let Some(reason) = self.why_matrix() {
            let shape = Shape::Matrix(self.margins());
            return Some(Decision::because(shape, format!("a matrix, as {reason}")));
        }
        let reason = "an edge_index, as it has two long rows";
        self.is_edge_index().then(|| Decision::because(Shape::EdgeIndex(self.margins()), reason))
    }

    /// For a table that is read as an edge list, although it is unlike most.
    pub fn doubt(&self) -> Option<Message> {
        let is_wide = self.header.is_none() && self.width >= MANY_COLUMNS;
        let is_named = self.has_distinct_words() && self.width >= USUAL_COLUMNS;
        let as_matrix = message![as_format("matrix"), " with ", two_mode::option()];
        let cause = "the table is read as an edge list, but may be a matrix of two kinds of node";
        (is_wide || is_named).then(|| ask(cause, as_matrix, offer_columns([0, 1])))
    }

    fn margins(&self) -> Margins {
        let names = |header: &Row| {
            header.cells().skip(header.len() - self.width).map(String::from).collect()
        };
        Margins {
            rows_above: self.head.rows.len() - self.body.len(),
            column_names: self.header.map(names),
            has_row_names: self.has_row_names,
        }
    }

    fn at(&self, row: usize, column: usize) -> f64 {
        value(self.body[row].cell(column + usize::from(self.has_row_names))).unwrap_or(f64::NAN)
    }

    fn has_distinct_words(&self) -> bool {
        let names: HashSet<&str> = self.body.iter().map(|row| row.cell(0)).collect();
        names.len() == self.body.len() && names.iter().any(|name| value(name).is_none())
    }

    fn why_matrix(&self) -> Option<&'static str> {
        let rows = self.body.len();
        if rows < MIN_SIDE || self.width < MIN_SIDE {
            return None;
        }
        let is_square = rows == self.width || (rows < self.width && !self.head.is_whole);
        if let Some(header) = self.header {
            // pandas numbers the rows and columns of three weighted edges in the same way.
            let may_be_edges = self.width <= USUAL_COLUMNS && is_id(self.body[0].cell(0));
            if rows <= self.width && names_rows(header, self.body) && !may_be_edges {
                return Some("its rows and columns have the same names");
            } else if titles::pairs(header).iter().any(|pair| !pair.is_vague) {
                return None;
            }
        }
        let places = || (0..rows).flat_map(|row| (0..self.width).map(move |column| (row, column)));
        let values = || places().map(|(row, column)| self.at(row, column));
        if values().all(|value| value == 0.0 || value == 1.0 || value.is_nan()) {
            return Some("it has only zeros and ones");
        }
        let zeros = values().filter(|&value| value == 0.0).count();
        let zero_loops =
            (0..rows).filter(|&row| self.at(row, 0) == 0.0 && self.at(row, 1) == 0.0).count();
        let has_zero = |column: usize| (0..rows).any(|row| self.at(row, column) == 0.0);
        let has_many_loops = zero_loops > 1 && ROWS_PER_ZERO_LOOP * zero_loops >= rows;
        let has_no_ends = self.has_distinct_words() || (has_many_loops && has_zero(2));
        if CELLS_PER_ZERO * zeros >= rows * self.width && has_no_ends {
            return Some("many of its cells are zero");
        }
        if !is_square {
            return None;
        }
        let has_flat_diagonal = (0..rows).all(|row| self.at(row, row) == self.at(0, 0));
        let mut in_square = places().filter(|&(_, column)| column < rows);
        let is_symmetric =
            in_square.all(|(row, column)| self.at(row, column) == self.at(column, row));
        let has_no_loops = has_flat_diagonal && self.at(0, 0) == 0.0 && rows > MIN_SIDE;
        let is_large =
            rows >= MANY_COLUMNS && (is_symmetric || (self.head.is_whole && self.header.is_none()));
        ((has_flat_diagonal && is_symmetric) || has_no_loops || is_large).then_some("it is square")
    }

    fn is_edge_index(&self) -> bool {
        // The second row may lie beyond the head.
        let has_two_rows =
            if self.head.is_whole { self.body.len() == 2 } else { self.body.len() <= 2 };
        let has_ids = |row: &Row| row.cells().skip(1).take(self.width - 1).all(is_id);
        let has_no_titles = self.header.is_none_or(|header| is_id(header.cell(1)));
        has_two_rows && has_no_titles && self.width > USUAL_COLUMNS && self.body.iter().all(has_ids)
    }
}

/// Whether a row of numbers names the columns of those `below` it.
fn are_numbers_titles(row: &Row, below: &[Row]) -> bool {
    let numbers = row.cells().map(fields::plain_integer).collect::<Option<Vec<i64>>>();
    let counts_up = |numbers: Vec<i64>| {
        numbers[0] <= 1 && numbers.is_sorted_by(|&one, &next| next.checked_sub(one) == Some(1))
    };
    // The first row of an `edge_index` may count up too.
    let is_numbering = below.len() > 1 && row.len() > MIN_SIDE && numbers.is_some_and(counts_up);
    let is_short =
        below.len() >= MIN_SIDE && below.iter().all(|other| other.len() == row.len() + 1);
    row.cell(0).is_empty()
        || is_numbering
        || is_short
        || (below.len() > USUAL_COLUMNS && names_rows(row, below))
}

/// Whether each row starts with another of the header's names.
fn names_rows(header: &Row, rows: &[Row]) -> bool {
    let mut names: HashSet<&str> = header.cells().collect();
    rows.iter().all(|row| names.remove(row.cell(0)))
}
