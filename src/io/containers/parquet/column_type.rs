//! What the stored numbers and bytes of a column mean.

use parquet::basic::{ConvertedType, LogicalType, Type};
use parquet::schema::types::ColumnDescriptor;

use crate::io::containers::value::Value;

/// The groups of a UUID's bytes, between which its text has a dash.
const UUID_GROUPS: [usize; 5] = [4, 2, 2, 2, 6];

#[derive(Clone, Copy, PartialEq)]
pub enum ColumnType {
    /// Signed integers, floats or strings, as they are stored.
    Plain,
    Unsigned,
    /// Integers that stand for so many decimal places.
    Decimal {
        places: i32,
    },
    Uuid,
    /// Dates and times, which are read as integers.
    Time,
    /// It says what the column holds.
    Unread(&'static str),
}

impl ColumnType {
    pub fn of(column: &ColumnDescriptor) -> ColumnType {
        use ConvertedType::*;
        // The crate works out the older `converted_type` from the logical type, where it has one.
        match (column.physical_type(), column.logical_type_ref(), column.converted_type()) {
            _ if column.max_rep_level() > 0 => ColumnType::Unread("lists"),
            (Type::BOOLEAN, ..) => ColumnType::Unread("booleans"),
            (Type::INT96, ..) | (_, _, INTERVAL) => ColumnType::Unread("times"),
            (_, Some(LogicalType::Float16), _) => ColumnType::Unread("16-bit floats"),
            (Type::FIXED_LEN_BYTE_ARRAY, ..) if column.type_length() <= 0 => {
                ColumnType::Unread("nothing")
            }
            (_, Some(LogicalType::Uuid), _) => ColumnType::Uuid,
            (_, Some(LogicalType::Time(_) | LogicalType::Timestamp(_)), _) => ColumnType::Time,
            (_, _, DATE | TIME_MILLIS | TIME_MICROS | TIMESTAMP_MILLIS | TIMESTAMP_MICROS) => {
                ColumnType::Time
            }
            (_, _, DECIMAL) => ColumnType::Decimal { places: column.type_scale() },
            (_, _, UINT_8 | UINT_16 | UINT_32 | UINT_64) => ColumnType::Unsigned,
            _ => ColumnType::Plain,
        }
    }

    /// For an integer that was stored in so many `bytes`, and read as signed.
    #[inline]
    pub fn value_of_integer(self, signed: i64, bytes: usize) -> Value<'static> {
        match self {
            ColumnType::Unsigned => {
                Value::Integer(i128::from(signed) & ((1 << (u8::BITS as usize * bytes)) - 1))
            }
            ColumnType::Decimal { places } => decimal(signed.into(), places),
            _ => Value::Integer(signed.into()),
        }
    }

    /// `text` is room for a value that must be written out.
    #[inline]
    pub fn value_of_bytes<'a>(self, bytes: &'a [u8], text: &'a mut String) -> Value<'a> {
        match self {
            ColumnType::Decimal { places } => {
                big_endian(bytes).map_or(Value::Missing, |digits| decimal(digits, places))
            }
            ColumnType::Uuid => {
                write_uuid(bytes, text);
                Value::Text(text.as_bytes())
            }
            _ => Value::Text(bytes),
        }
    }
}

fn decimal(digits: i128, places: i32) -> Value<'static> {
    const BASE: i128 = 10;
    match BASE.checked_pow(places.unsigned_abs()) {
        Some(one) if digits % one == 0 => Value::Integer(digits / one),
        _ => Value::Real(digits as f64 / (BASE as f64).powi(places)),
    }
}

/// A signed integer of any length. `None` if it has over 128 bits.
fn big_endian(bytes: &[u8]) -> Option<i128> {
    let (first, rest) = bytes.split_first()?;
    let append = |high: i128, &low: &u8| Some(high.checked_mul(1 << u8::BITS)? + i128::from(low));
    rest.iter().try_fold(first.cast_signed().into(), append)
}

fn write_uuid(bytes: &[u8], text: &mut String) {
    let mut bytes = bytes.iter();
    let groups = UUID_GROUPS.map(|length| {
        String::from_iter(bytes.by_ref().take(length).map(|byte| format!("{byte:02x}")))
    });
    *text = groups.join("-");
}
