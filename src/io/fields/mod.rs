//! The fields of a line of a table or an edge list: what separates them, and which are numbers.

mod guard;
mod numbers;
mod row;
mod separator;
mod split;

pub use guard::{GUARD, needs_guard, without_guard};
pub use numbers::{integer_value, is_id, is_integer, is_number, number, plain_integer};
pub use row::Row;
pub use separator::separator;
pub use split::{BLANK, NOT_UTF8, OPEN_QUOTE, SEPARATORS, Splitter, has_data};
