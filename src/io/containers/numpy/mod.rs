//! NumPy's files: `.npy`, which is one array, and `.npz`, which is a zip of them.
//!
//! `header` and `array` read an array. `arrangement` decides what graph it stands for, and `dense`
//! reads it as that. `npz` chooses among a zip's arrays, of which `sparse` reads SciPy's matrices.

mod arrangement;
mod array;
mod dense;
mod header;
mod matrix;
mod npz;
mod sparse;

pub use array::Array;
pub use dense::read_npy;
pub use npz::read_npz;
