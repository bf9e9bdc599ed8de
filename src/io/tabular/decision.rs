//! What a table was found to be, and why.

use super::header::Header;
use crate::message::Message;

/// What surrounds the numbers of a matrix.
#[derive(Default)]
pub struct Margins {
    pub rows_above: usize,
    pub column_names: Option<Vec<String>>,
    pub has_row_names: bool,
}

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
