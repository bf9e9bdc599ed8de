//! Whether a table's rows are edges at all. They may be a program's printout, or the cells of a matrix.

use super::column::Column;
use super::doubts::{Doubt, MIN_ROWS};
use super::head::Head;
use super::header::{FIRST_COLUMNS, Header};
use super::offer_columns;
use crate::io::fault::quoted;
use crate::io::fields::{Row, is_integer, number};
use crate::message::message;

const OPENING_BRACKETS: [char; 3] = ['(', '[', '{'];
const CLOSING_BRACKETS: [char; 3] = [')', ']', '}'];

pub fn about_rows(head: &Head, header: &Header) -> Option<Doubt> {
    let rows = &head.rows[header.rows..];
    let [source, target] = header.columns;
    let example = quoted(rows.first()?.cell(source));
    let asking = |doubt: String, remedy: &str| {
        let answers = format!("; if so, {remedy}, and if not, use ");
        message![doubt, answers, offer_columns(header.columns)]
    };

    if rows.iter().all(|row| is_in_brackets(row, source)) {
        let doubt = format!("the edges seem to be in brackets, as in {example}");
        return Some(Doubt::Refusal(asking(doubt, "remove those")));
    }
    // A grid's nodes are pairs of ids too, but then a row has just two of them.
    let has_edge_in_field = |row: &Row| {
        let is_list_of_pairs = || row.len() > FIRST_COLUMNS.len() && row.cells().all(has_two_ids);
        has_two_ids(row.cell(source)) && (!has_two_ids(row.cell(target)) || is_list_of_pairs())
    };
    if rows.iter().all(has_edge_in_field) {
        let doubt = format!("both ends may be in one field, as in {example}");
        return Some(Doubt::Warning(asking(doubt, "save them as two columns")));
    }
    let doubt = "the rows seem to be all cells of a matrix, and a 0 is read as an edge too";
    let remedy = "leave out the rows with 0";
    lists_a_matrix(rows, header).then(|| Doubt::Warning(asking(doubt.into(), remedy)))
}

/// Whether a bracket opens in the `source` and closes in a later cell, as in `[1, 2]` or `edge(1,2)`.
fn is_in_brackets(row: &Row, source: usize) -> bool {
    let opened = |cell: &str| cell.matches(OPENING_BRACKETS).count();
    let closed = |cell: &str| cell.matches(CLOSING_BRACKETS).count();
    let first = row.cell(source);
    opened(first) > closed(first)
        && row.cells().skip(source + 1).any(|cell| closed(cell) > opened(cell))
}

/// As in `(1, 2)` or `1|2|2010-03-13`.
fn has_two_ids(cell: &str) -> bool {
    let bare = cell.trim_start_matches(OPENING_BRACKETS).trim_end_matches(CLOSING_BRACKETS);
    bare.split([',', '|']).take(2).filter(|part| is_integer(part.trim())).count() == 2
}

/// As R's `melt` and pandas' `stack` do: every source with every target, and then a value that is often 0.
fn lists_a_matrix(rows: &[Row], header: &Header) -> bool {
    let [source, target] = header.columns;
    let starts_on_diagonal = rows[0].cell(source) == rows[0].cell(target);
    if rows.len() < MIN_ROWS || !starts_on_diagonal {
        return false;
    }
    let is_zero = |row: &&Row| number(row.cell(source.max(target) + 1)) == Some(0.0);
    let is_mostly_zeros = 2 * rows.iter().filter(is_zero).count() >= rows.len();
    let [sources, targets] = header.columns.map(|end| Column::of(rows, header, end).values.len());
    // The first rows of the file may end within a row or a column of the matrix.
    is_mostly_zeros && sources * targets < rows.len() + sources.max(targets)
}
