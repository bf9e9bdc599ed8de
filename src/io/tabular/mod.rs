//! Tables as text: edge lists, adjacency lists and matrices.
//!
//! Reading has two steps. `decide` is a pure function of the file's `Head`, and gives its `Shape` with
//! the reason. Then a plain parser reads the file as that: `edges`, `lists` or `matrix`.

mod column;
mod decide;
mod decision;
mod dialect;
mod doubts;
mod edges;
mod grid;
mod hashtags;
mod head;
mod header;
mod lists;
mod matrix;
mod misfits;
pub mod odd_names;
pub mod own_table;
mod parser;
mod plain;
mod remarks;
mod settle;
mod sizes_line;
pub mod titles;

use super::blocks::Blocks;
use super::collector::EdgeCollector;
use super::fields::Row;
use super::listing::Listing;
use super::{Format, ReadOptions};
use crate::error::{Error, Result};
use crate::graph::Spool;
use crate::job::Job;
use crate::message::{Message, message, setting};
use crate::notice::Notice;
use decide::decide;
use decision::{Decision, Shape};
use dialect::{Dialect, RowReader};
pub use doubts::{Doubt, doubt_about_rows};
use edges::{EdgeParser, RowsSeen};
use head::Head;
pub use head::are_enough_rows;
pub use header::starts_with_titles;
use lists::{AdjacencyParser, EdgeIndexParser};
use matrix::MatrixParser;
use parser::Lines;
pub use titles::RELATIONS;

/// Adds the file's edges to the empty `edges`.
pub fn read(job: &Job, mut blocks: Blocks, options: &ReadOptions, edges: Spool) -> Result<Listing> {
    let path = blocks.path;
    let mut head = Head::of(blocks.peek()?, options.format)?;
    let first_line = head.rows.first().map_or(1, |row| row.line);
    let Decision { shape, reason, warning } =
        decide(&head, options).map_err(|cause| Error::parse(path, first_line, cause))?;
    let reader = RowReader::new(head.dialect);
    let mut lines =
        Lines { job, path, reader, header_rows: shape.header_rows(), is_open_ended: false };
    let mut listing = match shape {
        Shape::EdgeList(header) => {
            let collector = EdgeCollector::new(job, edges);
            let type_column =
                header.titles.iter().position(|title| title.eq_ignore_ascii_case("type"));
            let type_column = type_column.filter(|&column| head.has_direction_in(column));
            head.rows.truncate(header.rows);
            let mut parser = EdgeParser {
                type_column,
                header,
                held: head.rows,
                collector,
                seen: RowsSeen::default(),
            };
            lines.parse(blocks, &mut parser)?;
            parser.finish(&lines, &head.remarks, options)?
        }
        Shape::AdjacencyList => {
            let mut parser =
                AdjacencyParser::new(EdgeCollector::new(job, edges), head.has_dictionaries);
            lines.parse(blocks, &mut parser)?;
            parser.finish(&lines, options)?
        }
        Shape::EdgeIndex(margins) => {
            let mut parser =
                EdgeIndexParser::new(EdgeCollector::new(job, edges), margins.has_row_names);
            lines.parse(blocks, &mut parser)?;
            parser.finish(&lines, options)?
        }
        Shape::Matrix(margins) => {
            let mut parser = MatrixParser::new(margins, edges)
                .map_err(|fault| lines.error(first_line, fault))?;
            lines.parse(blocks, &mut parser)?;
            parser.finish(&lines, options)?
        }
    };
    listing.notes.splice(..0, reason.map(Notice::assumed));
    listing.notes.extend(warning.map(|warning| Notice::doubtful(path, None, warning)));
    Ok(listing)
}

/// The columns of a table that is not text.
#[cfg_attr(not(feature = "parquet-xlsx"), expect(dead_code))]
pub struct ColumnChoice {
    pub columns: [usize; 2],
    pub warning: Option<Message>,
}

/// Decides as for a text file with this header and these first rows.
#[cfg_attr(not(feature = "parquet-xlsx"), expect(dead_code))]
pub fn choose_columns(
    titles: &[String],
    first_rows: &[Vec<String>],
    options: &ReadOptions,
) -> Result<ColumnChoice, Message> {
    let in_words = |error: Error| error.message().clone();
    let mut head = Head::empty(Dialect::CSV);
    head.has_titles = true;
    for cells in std::iter::once(titles).chain(first_rows.iter().map(Vec::as_slice)) {
        head.rows.push(Row::of(cells, 0).map_err(in_words)?);
    }
    let decision = decide(&head, &ReadOptions { format: Format::Auto, ..options.clone() })?;
    match decision.shape {
        Shape::EdgeList(header) if !header.has_joined_ends => Ok(ColumnChoice { columns: header.columns, warning: decision.warning }),
        _ => Err(Message::from("the table seems to have no columns of sources and targets; save it as CSV, or if it has, use ").then(offer_columns([0, 1]))),
    }
}

/// The place, from 0, of the column that the caller gave by its number from 1.
pub fn numbered_column(number: &str) -> Option<usize> {
    number.trim().parse::<usize>().ok()?.checked_sub(1)
}

/// The option that reads these columns, which are counted from 0.
pub fn offer_columns([source, target]: [usize; 2]) -> Message {
    setting("columns", format!("{},{}", source + 1, target + 1))
}

/// `doubt`, and the options for each answer to it. `if_not` is `None` where no other reading would work.
fn ask(doubt: impl Into<Message>, if_so: Message, if_not: impl Into<Option<Message>>) -> Message {
    let otherwise = if_not.into().map(|options| message![", and if not, ", options]);
    message![doubt, "; if so, use ", if_so, otherwise.unwrap_or_default()]
}
