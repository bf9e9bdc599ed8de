//! The types of number that a table can hold, as text and as bits.

use crate::error::{Error, ErrorKind};

/// What a binary file stores a cell as.
#[derive(Clone, Copy, Debug)]
pub enum CellType {
    Float32,
    Float64,
    /// An unsigned integer of 64 bits.
    Count,
}

impl CellType {
    pub const fn bytes(self) -> usize {
        match self {
            CellType::Float32 => size_of::<f32>(),
            CellType::Float64 | CellType::Count => size_of::<u64>(),
        }
    }
}

/// The error for a count that has no `bits`, in a file of the `format`.
pub fn too_large(format: &str) -> Error {
    let cause = format!(
        "a count is past 2^64, which {format} cannot hold: write the table as text (.tsv or .csv)"
    );
    Error::new(ErrorKind::Overflow, cause)
}

pub trait Cell: Copy + Send + Sync {
    /// The type whose bits `bits` gives.
    const TYPE: CellType;

    /// Appends the shortest digits that read back as the same number.
    fn print(self, text: &mut Vec<u8>);

    /// `None` for a count past 64 bits, which neither NumPy nor Parquet has an integer type for.
    fn bits(self) -> Option<u64>;
}

macro_rules! float_cell {
    ($float:ty, $cell_type:expr) => {
        impl Cell for $float {
            const TYPE: CellType = $cell_type;

            fn print(self, text: &mut Vec<u8>) {
                // A missing value is an empty field.
                if self.is_nan() {
                    return;
                }
                let mut buffer = ryu::Buffer::new();
                let digits = buffer.format(self);
                text.extend(digits.strip_suffix(".0").unwrap_or(digits).as_bytes());
            }

            fn bits(self) -> Option<u64> {
                Some(self.to_bits().into())
            }
        }
    };
}
float_cell!(f32, CellType::Float32);
float_cell!(f64, CellType::Float64);

impl Cell for u128 {
    const TYPE: CellType = CellType::Count;

    #[inline]
    fn print(self, text: &mut Vec<u8>) {
        // Most counts are a single digit, and nearly all fit in 64 bits, which print much faster.
        match u64::try_from(self) {
            Ok(digit @ 0..10) => text.push(b'0' + digit as u8),
            Ok(narrow) => text.extend(itoa::Buffer::new().format(narrow).as_bytes()),
            Err(_) => text.extend(itoa::Buffer::new().format(self).as_bytes()),
        }
    }

    #[inline]
    fn bits(self) -> Option<u64> {
        u64::try_from(self).ok()
    }
}

impl Cell for u64 {
    const TYPE: CellType = CellType::Count;

    #[inline]
    fn print(self, text: &mut Vec<u8>) {
        u128::from(self).print(text);
    }

    fn bits(self) -> Option<u64> {
        Some(self)
    }
}

/// A count as its low and its high 64 bits.
impl Cell for [u64; 2] {
    const TYPE: CellType = CellType::Count;

    fn print(self, text: &mut Vec<u8>) {
        let [low, high] = self.map(u128::from);
        (high << u64::BITS | low).print(text);
    }

    fn bits(self) -> Option<u64> {
        let [low, high] = self;
        (high == 0).then_some(low)
    }
}
