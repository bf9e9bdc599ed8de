//! Deciding what a table is, and why, from its start alone.

use super::doubts::{self, Doubt};
use super::grid::{Grid, Margins};
use super::head::Head;
use super::header::Header;
use crate::io::{Format, ReadOptions};
use crate::message::Message;

pub enum Shape {
    /// A row is an edge.
    EdgeList(Header),
    /// A row is a node, and then its neighbours.
    AdjacencyList,
    /// A cell that is not zero is an edge.
    Matrix(Margins),
    /// Two rows, in which a column is an edge.
    EdgeIndex(Margins),
}

impl Shape {
    /// The rows at the top that its parser is not given.
    pub fn header_rows(&self) -> usize {
        match self {
            Shape::EdgeList(header) => header.rows,
            Shape::AdjacencyList => 0,
            Shape::Matrix(margins) | Shape::EdgeIndex(margins) => margins.rows_above,
        }
    }
}

pub struct Decision {
    pub shape: Shape,
    /// For the summary. An edge list needs none.
    pub reason: Option<Message>,
    /// The other readings, where this one may be wrong.
    pub warning: Option<Message>,
}

impl Decision {
    pub fn because(shape: Shape, reason: impl Into<Message>) -> Decision {
        Decision { shape, reason: Some(reason.into()), warning: None }
    }
}

/// Fails, with the options for each reading, where the table is ambiguous.
pub fn decide(head: &Head, options: &ReadOptions) -> Result<Decision, Message> {
    let is_guessed = matches!(options.format, Format::Auto | Format::List | Format::Verbatim)
        && options.columns.is_none()
        && head.dialect.own_table.is_none()
        && !head.remarks.declares_edge_list();
    match options.format {
        Format::AdjacencyList => {
            return Ok(Decision::because(Shape::AdjacencyList, "adjacency list"));
        }
        Format::Matrix => return Ok(Grid::as_told(head)),
        _ if is_guessed && head.remarks.is_by_networkx => {
            return Ok(Decision::because(
                Shape::AdjacencyList,
                "adjacency list, as NetworkX writes it",
            ));
        }
        _ => {}
    }
    let grid = Grid::of(head).filter(|_| is_guessed);
    if let Some(decision) = grid.as_ref().and_then(Grid::decide) {
        return Ok(decision);
    }
    let header = Header::find(head, options)?;
    let mut warning = None;
    if is_guessed && header.is_by_position {
        warning = match doubts::about_columns(head, &header, options) {
            Some(Doubt::Refusal(cause)) => return Err(cause),
            Some(Doubt::Warning(doubt)) => Some(doubt),
            None => grid.and_then(|grid| grid.doubt()),
        };
    }
    Ok(Decision { shape: Shape::EdgeList(header), reason: None, warning })
}
