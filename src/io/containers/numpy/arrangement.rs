//! Deciding what graph a two-dimensional array stands for. The first rule that applies holds.
//!
//! | the array | is |
//! |---|---|
//! | has its columns or its format chosen, or a telling key in a `.npz` | that |
//! | of bool, or over 4 both ways | a matrix |
//! | only 0 and 1, and not 2 × 2 to 2 × 4 or 4 × 2 | a matrix |
//! | 2 × 2 | two edges, one a row, with a warning |
//! | 3 × 3 or 4 × 4 | a matrix if it is symmetric, and else refused |
//! | 2 × 3, 2 × 4 or 3 × 4 | an edge in each column, with a warning |
//! | E × 2 or 2 × E | edges |
//! | 3 or 4 one way | a matrix if it has many zeros; else edges, with a warning unless a weight has a fraction |

use super::array::Array;
use super::header::CellKind;
use crate::error::Result;
use crate::io::containers::value::Value;
use crate::io::fault::as_format;
use crate::io::format::{Format, ReadOptions};
use crate::io::tabular::offer_columns;
use crate::io::two_mode;
use crate::message::{Message, message};

/// A source, a target, a weight and a time.
const MOST_FIELDS: u64 = 4;
const EDGES_SAMPLED: u64 = 1000;
/// The edges of a star around node 0, with weights, are a third zeros.
const MATRIX_SHARE_OF_ZEROS: f64 = 0.4;

#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    Matrix,
    /// E × 2, perhaps with more columns.
    EdgeInEachRow,
    /// 2 × E, as PyTorch Geometric's `edge_index`, perhaps with more rows.
    EdgeInEachColumn,
}

impl Arrangement {
    /// For edges: the axis whose index tells the source from the target.
    pub fn axis_of_fields(self) -> usize {
        if self == Arrangement::EdgeInEachColumn { 0 } else { 1 }
    }
}

pub struct Decision {
    pub arrangement: Arrangement,
    pub warning: Option<Message>,
}

impl Decision {
    fn sure(arrangement: Arrangement) -> Decision {
        Decision { arrangement, warning: None }
    }
}

/// `by_key` is what the array's name in a `.npz` suggests.
pub fn decide(
    array: &Array,
    [rows, columns]: [u64; 2],
    options: &ReadOptions,
    by_key: Option<Arrangement>,
) -> Result<Decision> {
    use Arrangement::*;
    // The shorter axis has the fields, unless it is too short for a source and a target.
    let is_wide = rows >= 2 && (rows < columns || columns < 2);
    let as_edges = if is_wide { EdgeInEachColumn } else { EdgeInEachRow };
    let [fields, edges] = if is_wide { [rows, columns] } else { [columns, rows] };
    Ok(Decision::sure(match (options.format, by_key) {
        (Format::Matrix, _) => Matrix,
        _ if options.columns.is_some() => EdgeInEachRow,
        (_, Some(EdgeInEachColumn)) if rows == 2 => EdgeInEachColumn,
        (_, Some(EdgeInEachRow)) if columns == 2 => EdgeInEachRow,
        (Format::Edges, _) => as_edges,
        (_, Some(Matrix)) if rows == columns => Matrix,
        _ if array.header.is_text() && fields == 2 => as_edges,
        _ if array.header.is_text() => EdgeInEachRow,
        _ if array.header.kind == CellKind::Bool || !(2..=MOST_FIELDS).contains(&fields) => Matrix,
        _ => {
            let sample = Sample::of(array, as_edges, fields, edges.min(EDGES_SAMPLED))?;
            let decision = by_values(&sample, [rows, columns], as_edges);
            return decision.map_err(|cause| array.refusal(cause));
        }
    }))
}

/// For an array of numbers that has 2 to `MOST_FIELDS` fields if it is read `as_edges`.
fn by_values(
    sample: &Sample,
    [rows, columns]: [u64; 2],
    as_edges: Arrangement,
) -> Result<Decision, Message> {
    let matrix = Ok(Decision::sure(Arrangement::Matrix));
    let doubtfully = |warning| Ok(Decision { arrangement: as_edges, warning: Some(warning) });
    let array = format!("the {rows} by {columns} array");
    let is_small = rows.max(columns) <= MOST_FIELDS;
    let has_more_fields = sample.0.len() > 2;

    if sample.has_only_zero_and_one() && (has_more_fields || !is_small) {
        return matrix;
    }
    if rows == columns && !has_more_fields {
        let fact = format!("{array} is read as an edge in each row, not as an edge_index; use ");
        return doubtfully(message![fact, as_format("edges"), " or ", as_format("matrix")]);
    }
    if rows == columns && sample.is_symmetric() {
        return matrix;
    }
    if rows == columns {
        let fact = format!("{array} may be a matrix, or have an edge in each row; use ");
        return Err(message![fact, as_format("matrix"), " or ", as_format("edges")]);
    }
    if is_small && as_edges == Arrangement::EdgeInEachColumn && columns > 2 {
        let fact = format!("{array} is read as an edge in each column; use ");
        let otherwise = message![", or if each row is an edge, ", offer_columns([0, 1])];
        return doubtfully(message![fact, as_format("edges"), otherwise]);
    }
    if has_more_fields && sample.share_of_zeros() >= MATRIX_SHARE_OF_ZEROS {
        return matrix;
    }
    if !has_more_fields || sample.has_fraction() {
        return Ok(Decision::sure(as_edges));
    }
    let (fields, other_columns) = match as_edges {
        Arrangement::EdgeInEachRow => ("columns", message![" or ", offer_columns([1, 2])]),
        _ => ("rows", Message::default()),
    };
    doubtfully(message![
        format!("the first two {fields} of {array} are read as sources and targets; use "),
        as_format("edges"),
        other_columns,
        message![" or ", as_format("matrix"), " with ", two_mode::option()]
    ])
}

/// The first few numbers of each field.
struct Sample(Vec<Vec<f64>>);

impl Sample {
    fn of(array: &Array, arrangement: Arrangement, fields: u64, edges: u64) -> Result<Sample> {
        let read_field = |field| {
            let mut cells = array.line(arrangement.axis_of_fields(), field);
            let number = |value: Value| value.number().unwrap_or(f64::NAN);
            (0..edges).map(|_| cells.read().map(number)).collect()
        };
        (0..fields).map(read_field).collect::<Result<_>>().map(Sample)
    }

    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.0.iter().flatten().copied()
    }

    fn has_only_zero_and_one(&self) -> bool {
        self.numbers().all(|number| number == 0.0 || number == 1.0)
    }

    fn has_fraction(&self) -> bool {
        self.numbers().any(|number| number.fract() != 0.0)
    }

    fn share_of_zeros(&self) -> f64 {
        self.numbers().filter(|&number| number == 0.0).count() as f64
            / self.numbers().count() as f64
    }

    /// For a square array.
    fn is_symmetric(&self) -> bool {
        let Sample(cells) = self;
        (0..cells.len()).all(|row| (0..row).all(|column| cells[row][column] == cells[column][row]))
    }
}
