//! Which fields are numbers, and which of those can be a node's id.

/// From 2^53 on, a 64-bit float cannot tell an integer from the next.
const INEXACT_FLOATS: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Whether it is digits, perhaps after a sign. It may be of any length.
pub fn is_integer(field: &str) -> bool {
    let digits = field.strip_prefix(['-', '+']).unwrap_or(field);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of an integer that is written in the one usual way, so that it prints as it was read:
/// not `007`, `+7` or `-0`.
pub fn plain_integer(field: &str) -> Option<i64> {
    let is_plain = matches!(field.as_bytes(), [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
    if is_plain { field.parse().ok() } else { None }
}

/// As `plain_integer`, or an integer that NumPy, pandas or R wrote as a float: `7.0`, `1e+05`.
pub fn integer_value(field: &str) -> Option<i64> {
    plain_integer(field).or_else(|| integer_as_float(field))
}

fn integer_as_float(field: &str) -> Option<i64> {
    // `7.000` is seven thousand in much of the world.
    let has_point = field.contains('.') && !field.ends_with(".000");
    let looks_like_float = has_point || field.contains("e+") || field.contains("E+");
    if !looks_like_float {
        return None;
    }
    let value: f64 = field.parse().ok()?;
    (value.fract() == 0.0 && value.abs() < INEXACT_FLOATS).then_some(value as i64)
}

/// Whether it is an integer, written in any way.
pub fn is_id(field: &str) -> bool {
    is_integer(field) || integer_value(field).is_some()
}

/// Whether it is any number, with a decimal point or a decimal comma.
pub fn is_number(field: &str) -> bool {
    number(field).is_some()
}

/// The value of a number with a decimal point or a decimal comma.
pub fn number(field: &str) -> Option<f64> {
    match field.contains(',') {
        true => field.replace(',', ".").parse().ok(),
        false => field.parse().ok(),
    }
}
