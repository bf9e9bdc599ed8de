//! The cells of a `.npy` array, read a block at a time.

use std::ops::Range;
use std::path::Path;

use super::header::{CellKind, Header};
use crate::error::{Error, Result};
use crate::io::containers::source::Source;
use crate::io::containers::value::Value;
use crate::memory;
use crate::message::Message;

/// Small enough to stay in cache.
const BLOCK_BYTES: usize = 1 << 16;
/// A 16-bit float has a sign, five bits of exponent, and ten of fraction.
const HALF_FRACTION_BITS: u32 = 10;
const HALF_EXPONENT_MASK: u16 = 0x1f;
const HALF_EXPONENT_BIAS: i32 = 15;

pub struct Array<'a> {
    path: &'a Path,
    source: Source<'a>,
    pub header: Header,
    /// The number of cells, all of which the source has.
    pub len: u64,
}

impl<'a> Array<'a> {
    /// `path` names it in messages.
    pub fn open(path: &'a Path, source: Source<'a>) -> Result<Array<'a>> {
        let header =
            Header::read(source.reader_at(0)).map_err(|cause| Error::corrupt(path, cause))?;
        let len = header.shape.iter().fold(1, |cells: u64, &length| cells.saturating_mul(length));
        let end = len.saturating_mul(header.cell_bytes as u64).saturating_add(header.data_start);
        let array = Array { path, source, header, len };
        if source.len() < end {
            let cause =
                format!("the file is cut short: it has {} of its {end} bytes", source.len());
            return Err(array.refusal(cause));
        }
        if source.len() > end {
            return Err(array.refusal("the file goes on after its array: it is damaged, or several arrays were saved to it"));
        }
        Ok(array)
    }

    pub fn refusal(&self, cause: impl Into<Message>) -> Error {
        Error::corrupt(self.path, cause)
    }

    pub fn file_bytes(&self) -> u64 {
        self.source.len()
    }

    /// Its rows and columns. `None` unless it has two dimensions.
    pub fn matrix_shape(&self) -> Option<[u64; 2]> {
        self.header.shape[..].try_into().ok()
    }

    /// The cells of a matrix whose index on `axis` is `index`: a row for axis 0, or a column for 1.
    pub fn line(&self, axis: usize, index: u64) -> Cells<'_> {
        let fastest_axis = if self.header.is_fortran_order { 0 } else { 1 };
        let run = self.header.shape[fastest_axis];
        if axis == fastest_axis {
            self.cells_from(index, run)
        } else {
            self.cells_from(index * run, 1)
        }
    }

    /// All cells, as they are stored.
    pub fn cells(&self) -> Cells<'_> {
        self.cells_from(0, 1)
    }

    fn cells_from(&self, next: u64, step: u64) -> Cells<'_> {
        Cells { array: self, next, step, block: Vec::new(), loaded: 0..0, text: String::new() }
    }
}

/// Evenly spaced cells of an array.
pub struct Cells<'a> {
    array: &'a Array<'a>,
    next: u64,
    step: u64,
    block: Vec<u8>,
    /// The cells that are in the block.
    loaded: Range<u64>,
    /// The last cell of an array of Unicode, as UTF-8.
    text: String,
}

impl Cells<'_> {
    /// The next cell. To ask for one past the array's end is an error.
    #[inline]
    pub fn read(&mut self) -> Result<Value<'_>> {
        if self.next >= self.loaded.end {
            self.load()?;
        }
        let header = &self.array.header;
        let start = (self.next - self.loaded.start) as usize * header.cell_bytes;
        let bytes = &self.block[start..start + header.cell_bytes];
        self.next += self.step;
        let bits = || bits_of(bytes, header.is_big_endian);
        Ok(match (header.kind, header.cell_bytes) {
            (CellKind::Bool, _) => Value::Integer((bits() != 0).into()),
            (CellKind::Unsigned, _) => Value::Integer(bits().into()),
            (CellKind::Signed, size) => {
                // Shifting there and back spreads the sign.
                let unused_bits = u64::BITS - u8::BITS * size as u32;
                Value::Integer(((bits() << unused_bits) as i64 >> unused_bits).into())
            }
            (CellKind::Float, 2) => {
                Value::of_float(from_half(bits() as u16), HALF_FRACTION_BITS + 1)
            }
            (CellKind::Float, 4) => {
                Value::of_float(f32::from_bits(bits() as u32).into(), f32::MANTISSA_DIGITS)
            }
            (CellKind::Float, _) => Value::of_float(f64::from_bits(bits()), f64::MANTISSA_DIGITS),
            (CellKind::Bytes, _) => Value::Text(without_padding(bytes)),
            (CellKind::Unicode, _) => {
                decode_utf32(self.array, bytes, &mut self.text)?;
                Value::Text(without_padding(self.text.as_bytes()))
            }
        })
    }

    /// The next cell, which must be an integer from 0 up to below `end`.
    #[inline]
    pub fn read_index(&mut self, end: u64) -> Result<u64> {
        let array = self.array;
        match self.read()? {
            Value::Integer(index) if (0..i128::from(end)).contains(&index) => Ok(index as u64),
            _ => Err(array.refusal(format!(
                "the array is damaged: it has a value that is no index below {end}"
            ))),
        }
    }

    #[cold]
    fn load(&mut self) -> Result<()> {
        let Array { path, source, header, len } = self.array;
        if self.next >= *len {
            return Err(self.array.refusal("the array is too short"));
        }
        let cells = (len - self.next).min(BLOCK_BYTES.div_ceil(header.cell_bytes) as u64);
        let block = memory::scratch(&mut self.block, cells as usize * header.cell_bytes)?;
        let position = header.data_start + self.next * header.cell_bytes as u64;
        source.read_exact_at(block, position).map_err(Error::io(path))?;
        self.loaded = self.next..self.next + cells;
        Ok(())
    }
}

/// The bits of a number of 1, 2, 4 or 8 bytes.
#[inline]
fn bits_of(bytes: &[u8], is_big_endian: bool) -> u64 {
    let little_endian = if let Some(bytes) = bytes.first_chunk() {
        u64::from_le_bytes(*bytes)
    } else if let Some(bytes) = bytes.first_chunk() {
        u32::from_le_bytes(*bytes).into()
    } else if let Some(bytes) = bytes.first_chunk() {
        u16::from_le_bytes(*bytes).into()
    } else {
        bytes[0].into()
    };
    let unused_bits = u64::BITS - u8::BITS * bytes.len() as u32;
    if is_big_endian { little_endian.swap_bytes() >> unused_bits } else { little_endian }
}

fn from_half(bits: u16) -> f64 {
    let sign = if bits.cast_signed() < 0 { -1.0 } else { 1.0 };
    let one = 1 << HALF_FRACTION_BITS;
    let fraction = f64::from(bits % one) / f64::from(one);
    match bits >> HALF_FRACTION_BITS & HALF_EXPONENT_MASK {
        0 => sign * fraction * 2f64.powi(1 - HALF_EXPONENT_BIAS),
        HALF_EXPONENT_MASK if fraction == 0.0 => sign * f64::INFINITY,
        HALF_EXPONENT_MASK => f64::NAN,
        exponent => sign * (1.0 + fraction) * 2f64.powi(i32::from(exponent) - HALF_EXPONENT_BIAS),
    }
}

fn without_padding(bytes: &[u8]) -> &[u8] {
    let length = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    &bytes[..length]
}

fn decode_utf32(array: &Array, bytes: &[u8], text: &mut String) -> Result<()> {
    text.clear();
    // No character takes more bytes as UTF-8.
    if text.capacity() < bytes.len() {
        memory::reserve_text(text, bytes.len())?;
    }
    for unit in bytes.chunks(size_of::<u32>()) {
        let character = char::from_u32(bits_of(unit, array.header.is_big_endian) as u32);
        text.push(
            character
                .ok_or_else(|| array.refusal("the array is damaged: a string is not Unicode"))?,
        );
    }
    Ok(())
}
