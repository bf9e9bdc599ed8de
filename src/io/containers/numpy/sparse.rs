//! SciPy's sparse matrices, from the arrays that they are made of.

use super::array::Array;
use super::matrix::MatrixEdges;
use crate::error::Result;
use crate::graph::Spool;
use crate::io::containers::input::Input;
use crate::io::containers::value::Value;
use crate::io::fault::quoted;
use crate::io::listing::Listing;
use crate::notice::Notice;

/// Rows without entries take no time, but there may be many.
const LINES_PER_CHECK: u64 = 1 << 16;
const MISFIT: &str = "the arrays of the sparse matrix do not fit each other";

/// Where the entries are.
pub enum Positions<'a> {
    /// CSR or CSC: where each line's entries start, and each entry's place within its line.
    Compressed { starts: Array<'a>, places: Array<'a> },
    /// COO.
    Coordinates { rows: Array<'a>, columns: Array<'a> },
}

/// `save_npz` writes all of these. People who save the arrays themselves leave some out.
pub struct SparseArrays<'a> {
    pub positions: Positions<'a>,
    /// Without it, every entry is 1.
    pub data: Option<Array<'a>>,
    /// Without it, the matrix is square.
    pub shape: Option<Array<'a>>,
    /// Without it, compressed lines are rows, if their number allows that.
    pub format: Option<Array<'a>>,
}

/// Adds the matrix's edges to the empty `edges`.
pub fn read(input: Input, arrays: &SparseArrays, edges: Spool) -> Result<Listing> {
    let format = read_format(input, arrays)?;
    let (lines, entries) = match &arrays.positions {
        Positions::Compressed { starts, places } if starts.len > 0 => (starts.len - 1, places.len),
        Positions::Coordinates { rows, columns } if rows.len == columns.len => (0, rows.len),
        _ => return Err(input.refusal(MISFIT)),
    };
    if arrays.data.as_ref().is_some_and(|data| data.len != entries) {
        return Err(input.refusal(MISFIT));
    }
    let [rows, columns] = arrays.shape.as_ref().map_or(Ok([lines, lines]), read_shape)?;

    let mut matrix = MatrixEdges::new(input, [rows, columns], entries, edges)?;
    let mut data = arrays.data.as_ref().map(Array::cells);
    let mut has_zeros = false;
    let mut add = |row, column| {
        let value = data.as_mut().map_or(Ok(Value::Integer(1)), |data| data.read())?;
        has_zeros |= value == Value::Integer(0);
        matrix.add(row, column, value)
    };
    let is_by_column = format.map_or(lines != rows, |format| format == "csc");
    match &arrays.positions {
        Positions::Coordinates { rows: row_array, columns: column_array } => {
            let mut row_cells = row_array.cells();
            let mut column_cells = column_array.cells();
            for _ in 0..entries {
                add(row_cells.read_index(rows)?, column_cells.read_index(columns)?)?;
            }
        }
        Positions::Compressed { starts, places } if is_by_column => {
            each_compressed(input, starts, places, [columns, rows], |column, row| {
                add(row, column)
            })?;
        }
        Positions::Compressed { starts, places } => {
            each_compressed(input, starts, places, [rows, columns], add)?;
        }
    }
    matrix.finish(Vec::from_iter(has_zeros.then(|| Notice::dropped("stored zeros dropped"))))
}

fn read_format(input: Input, arrays: &SparseArrays) -> Result<Option<String>> {
    let Some(array) = &arrays.format else { return Ok(None) };
    let format = array.cells().read()?.to_string();
    if !["csr", "csc", "coo"].contains(&format.as_str()) {
        return Err(input.refusal(unread_format(&quoted(format))));
    }
    Ok(Some(format))
}

fn read_shape(shape: &Array) -> Result<[u64; 2]> {
    if shape.len != 2 {
        return Err(shape.refusal("the sparse array does not have 2 dimensions"));
    }
    let mut lengths = shape.cells();
    Ok([lengths.read_index(u64::MAX)?, lengths.read_index(u64::MAX)?])
}

/// Gives `visit` each entry's line, and its place within that.
fn each_compressed(
    input: Input,
    starts: &Array,
    places: &Array,
    [lines, line_length]: [u64; 2],
    mut visit: impl FnMut(u64, u64) -> Result<()>,
) -> Result<()> {
    let misfit = || input.refusal(MISFIT);
    let mut start_cells = starts.cells();
    let mut place_cells = places.cells();
    let mut read_start = || start_cells.read_index(places.len + 1);
    let mut start = read_start()?;
    if start != 0 || starts.len != lines + 1 {
        return Err(misfit());
    }
    for line in 0..lines {
        if line.is_multiple_of(LINES_PER_CHECK) {
            input.job.check()?;
        }
        let end = read_start()?;
        for _ in 0..end.checked_sub(start).ok_or_else(misfit)? {
            visit(line, place_cells.read_index(line_length)?)?;
        }
        start = end;
    }
    if start == places.len { Ok(()) } else { Err(misfit()) }
}

/// Why a matrix in the `format` is refused.
pub fn unread_format(format: &str) -> String {
    format!("a sparse matrix in the format {format} is not read; save it after `tocsr()`")
}
