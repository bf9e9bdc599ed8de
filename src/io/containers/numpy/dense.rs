//! Reading a two-dimensional array as edges or as a matrix.

use super::arrangement::{self, Arrangement};
use super::array::{Array, Cells};
use super::matrix::MatrixEdges;
use crate::error::Result;
use crate::graph::Spool;
use crate::io::containers::csv_text::CsvText;
use crate::io::containers::ends::{self, Ends};
use crate::io::containers::input::Input;
use crate::io::containers::source::Source;
use crate::io::containers::value::{Value, Visitor};
use crate::io::fault::{Fault, as_format, quoted};
use crate::io::format::Format;
use crate::io::listing::Listing;
use crate::job::pieces;
use crate::message::{message, option};
use crate::notice::Notice;

/// Their ids and names stay in cache.
const EDGES_PER_BATCH: usize = 1 << 12;
/// Each takes a block of memory while it is read.
const MOST_STRING_COLUMNS: u64 = 64;

/// Adds the edges of a `.npy` file to the empty `edges`.
pub fn read_npy(input: Input, source: Source, edges: Spool) -> Result<Listing> {
    read_array(input, &Array::open(input.path, source)?, None, edges)
}

/// `by_key` is what the array's name in a `.npz` suggests.
pub fn read_array(
    input: Input,
    array: &Array,
    by_key: Option<Arrangement>,
    edges: Spool,
) -> Result<Listing> {
    let Some(shape) = array.matrix_shape() else {
        let dimensions = array.header.shape.len();
        return Err(array.refusal(format!(
            "a graph's array has 2 dimensions, as edges or as a matrix, but this one has {dimensions}"
        )));
    };
    let decision = arrangement::decide(array, shape, input.options, by_key)?;
    let mut listing = match decision.arrangement {
        arrangement if array.header.is_text() => read_strings(input, array, arrangement, edges),
        _ if matches!(input.options.format, Format::Header | Format::AdjacencyList) => {
            let fact = "an array of numbers has no header and is no adjacency list; leave out ";
            Err(array.refusal(message![fact, option("format")]))
        }
        Arrangement::Matrix => read_matrix(input, array, shape, edges),
        arrangement => read_pairs(input, array, arrangement, edges),
    }?;
    listing.notes.extend(decision.warning.map(|doubt| Notice::doubtful(input.path, None, doubt)));
    Ok(listing)
}

fn read_matrix(
    input: Input,
    array: &Array,
    [rows, columns]: [u64; 2],
    edges: Spool,
) -> Result<Listing> {
    let may_be_edges =
        rows != columns && !input.options.two_mode && input.options.format != Format::Matrix;
    let matrix = MatrixEdges::new(input, [rows, columns], array.len, edges);
    let mut matrix = matrix.map_err(|error| match may_be_edges {
        true => error.with_advice(message!["if it lists edges, use ", as_format("edges")]),
        false => error,
    })?;
    let is_by_column = array.header.is_fortran_order;
    let run = if is_by_column { rows } else { columns };
    let mut cells = array.cells();
    for outer in 0..array.len.checked_div(run).unwrap_or(0) {
        for inner in 0..run {
            let [row, column] = if is_by_column { [inner, outer] } else { [outer, inner] };
            matrix.add(row, column, cells.read()?)?;
        }
    }
    matrix.finish(vec![Notice::assumed("the array is a matrix")])
}

fn read_pairs(
    input: Input,
    array: &Array,
    arrangement: Arrangement,
    edges: Spool,
) -> Result<Listing> {
    let axis = arrangement.axis_of_fields();
    let fields = array.header.shape[axis];
    let count = array.header.shape[1 - axis];
    let wanted = input.options.columns.clone().unwrap_or(["1", "2"].map(String::from));
    let field = |number: &String| match number.parse::<u64>() {
        Ok(number) if (1..=fields).contains(&number) => Ok(array.line(axis, number - 1)),
        _ => Err(array.refusal(format!(
            "there is no column {}: the array has {fields}, numbered from 1",
            quoted(number)
        ))),
    };
    let line = if arrangement == Arrangement::EdgeInEachRow { "row" } else { "column" };
    let mut notes = vec![Notice::assumed(format!("each {line} of the array is an edge"))];
    notes.extend((fields > 2).then(|| Notice::dropped("weights or other columns dropped")));
    read_ends(input, [field(&wanted[0])?, field(&wanted[1])?], count, notes, edges)
}

/// Reads `count` edges, from the cells of their sources and of their targets.
pub fn read_ends(
    input: Input,
    mut cells: [Cells; 2],
    count: u64,
    notes: Vec<Notice>,
    edges: Spool,
) -> Result<Listing> {
    let mut collector = ends::start(input.job, count, edges)?;
    let mut batches = [Ends::default(), Ends::default()];
    for numbers in pieces(count as usize, EDGES_PER_BATCH) {
        for (cells, batch) in cells.iter_mut().zip(&mut batches) {
            for number in numbers.clone() {
                batch.visit(cells.read()?).map_err(|fault| match fault {
                    Fault::Here(cause) => {
                        input.refusal(message![format!("edge {}: ", number + 1), cause])
                    }
                    Fault::Other(error) => error,
                })?;
            }
        }
        let _held = input.job.holding(batches.iter().map(Ends::bytes).sum());
        let [sources, targets] = &mut batches;
        ends::join(input.job, sources, targets, &mut collector)?;
    }
    ends::finish(input, collector, notes)
}

/// Strings may include a header, or the names around a matrix, so they are read as a text table.
fn read_strings(
    input: Input,
    array: &Array,
    arrangement: Arrangement,
    edges: Spool,
) -> Result<Listing> {
    let axis = arrangement.axis_of_fields();
    let fields = array.header.shape[axis];
    let mut text = CsvText::new(input, array.file_bytes());
    let edge_count = array.len.checked_div(fields).unwrap_or(0);
    if edge_count > 0 && fields > MOST_STRING_COLUMNS {
        let cause = format!(
            "an array of strings may have {MOST_STRING_COLUMNS} columns, but this one has {fields}"
        );
        return Err(array.refusal(cause));
    }
    let mut columns =
        Vec::from_iter((0..fields.min(array.len)).map(|field| array.line(axis, field)));
    for index in 0..edge_count {
        for cells in &mut columns {
            match cells.read()? {
                Value::Text([]) => text.add_cell("")?,
                value => {
                    let mut digits = itoa::Buffer::new();
                    let name = value.name(&mut digits);
                    text.add_cell(
                        name.map_err(|cause| {
                            array.refusal(format!("edge {}: {cause}", index + 1))
                        })?,
                    )?;
                }
            }
        }
        text.end_row()?;
    }
    text.read(Format::List, edges)
}
