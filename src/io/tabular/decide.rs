//! Deciding what a table is, and why, from its start alone.

use super::decision::{Decision, Shape};
use super::doubts::{self, Doubt};
use super::grid::Grid;
use super::head::Head;
use super::header::Header;
use super::misfits;
use crate::io::{Format, ReadOptions};
use crate::message::Message;

/// Fails, with the options for each reading, where the table is ambiguous.
pub fn decide(head: &Head, options: &ReadOptions) -> Result<Decision, Message> {
    let is_guessed = matches!(options.format, Format::Auto | Format::List | Format::Hashtags)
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
    let mut doubt = is_guessed.then(|| misfits::about_rows(head, &header)).flatten();
    if doubt.is_none() && is_guessed && header.is_by_position {
        let about_grid = || grid?.doubt().map(Doubt::Warning);
        doubt = doubts::about_columns(head, &header, options).or_else(about_grid);
    }
    let warning = match doubt {
        Some(Doubt::Refusal(cause)) => return Err(cause),
        Some(Doubt::Warning(doubt)) => Some(doubt),
        None => None,
    };
    Ok(Decision { shape: Shape::EdgeList(header), reason: None, warning })
}
