//! Graphs in binary files: NumPy's `.npy` and `.npz`, Parquet, and Excel's `.xlsx`.
//!
//! Start with `read`. `kind` tells the container from a file's first bytes, and `zip_file` a zip's
//! from its entries. The readers take their bytes from a `Source`, and give each cell as a `Value`.

#[cfg(feature = "parquet-xlsx")]
mod catch;
mod csv_text;
mod ends;
pub mod expansion;
mod input;
pub mod kind;
pub mod numpy;
#[cfg(feature = "parquet-xlsx")]
pub mod parquet;
mod read;
pub mod source;
#[cfg(test)]
mod tests;
pub mod value;
#[cfg(feature = "parquet-xlsx")]
mod xlsx;
pub mod zip_file;

pub use read::read;
