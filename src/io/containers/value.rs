//! One cell of a binary table, whatever type it was stored as.

use std::fmt;

use crate::error::Result;
use crate::io::fault::Parsed;

#[derive(Clone, Copy, PartialEq)]
pub enum Value<'a> {
    /// A null, or NaN.
    Missing,
    Integer(i128),
    /// A float that has a fraction, or is so large that its type may have rounded an integer.
    Real(f64),
    /// Not yet known to be UTF-8.
    Text(&'a [u8]),
}

impl Value<'_> {
    /// For a float of a type with so many binary digits, such as `f32::MANTISSA_DIGITS`.
    #[inline]
    pub fn of_float(number: f64, digits: u32) -> Value<'static> {
        let whole = number as i64;
        if whole as f64 == number && whole.unsigned_abs() < 1 << digits {
            Value::Integer(whole.into())
        } else if number.is_nan() {
            Value::Missing
        } else {
            Value::Real(number)
        }
    }

    pub fn number(self) -> Option<f64> {
        match self {
            Value::Integer(integer) => Some(integer as f64),
            Value::Real(number) => Some(number),
            Value::Missing | Value::Text(_) => None,
        }
    }

    pub fn is_zero_or_one(self) -> bool {
        matches!(self, Value::Integer(0 | 1))
    }

    /// The value as a node's name, or else what is wrong with it. An integer is written to `digits`.
    #[inline]
    pub fn name<'b>(&'b self, digits: &'b mut itoa::Buffer) -> Result<&'b str, String> {
        match *self {
            Value::Integer(id) => Ok(digits.format(id)),
            Value::Missing | Value::Text([]) => Err("a node's name is missing".into()),
            Value::Real(number) if number.fract() == 0.0 => {
                Err(format!("the id {number:e} is too large to be exact as a float of its type"))
            }
            Value::Real(number) => {
                Err(format!("{number:?} is no node's id, as it is not an integer"))
            }
            Value::Text(bytes) => match str::from_utf8(bytes) {
                Ok(name) if !bytes.contains(&0) => Ok(name),
                _ => Err("a node's name is binary data, and not text".into()),
            },
        }
    }
}

/// What takes the values of a column, in order.
pub trait Visitor {
    fn visit(&mut self, value: Value) -> Parsed;

    /// A faster way to take many integers. If it returns false it has taken none, and each is visited.
    #[cfg_attr(not(feature = "parquet-xlsx"), expect(dead_code))]
    fn take_all<T: Copy + Into<i64>>(&mut self, _integers: &[T]) -> Result<bool> {
        Ok(false)
    }
}

impl<F: FnMut(Value) -> Parsed> Visitor for F {
    fn visit(&mut self, value: Value) -> Parsed {
        self(value)
    }
}

/// As in a CSV file, but without quotes.
impl fmt::Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Missing => Ok(()),
            Value::Integer(integer) => integer.fmt(out),
            Value::Real(number) => write!(out, "{number:?}"),
            Value::Text(bytes) => String::from_utf8_lossy(bytes).fmt(out),
        }
    }
}
