//! Writing NumPy's `.npy` format, version 1.0, for row-major matrices: a header, then the numbers.

use super::cell::CellType;
use crate::io::containers::kind::NPY_MAGIC;

const VERSION: &[u8] = &[1, 0];
/// The format pads its header so that the numbers start at a multiple of this.
const ALIGNMENT: usize = 64;
/// What the header of a matrix comes to.
pub const HEADER_BYTES: usize = 2 * ALIGNMENT;

pub fn header(cell_type: CellType, rows: usize, columns: usize) -> Vec<u8> {
    let npy_type = match cell_type {
        CellType::Float32 => "<f4",
        CellType::Float64 => "<f8",
        CellType::Count => "<u8",
    };
    let fields = format!(
        "{{'descr': '{npy_type}', 'fortran_order': False, 'shape': ({rows}, {columns}), }}"
    );
    // The magic bytes, the version, the length of the rest, the fields, spaces, and a line end.
    let before_fields = NPY_MAGIC.len() + VERSION.len() + size_of::<u16>();
    let length = (before_fields + fields.len() + 1).next_multiple_of(ALIGNMENT) - before_fields;
    let padded = format!("{fields:width$}\n", width = length - 1);
    [NPY_MAGIC, VERSION, &(length as u16).to_le_bytes(), padded.as_bytes()].concat()
}
