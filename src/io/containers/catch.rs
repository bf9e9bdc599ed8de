//! The last guard around another crate's parser.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use crate::error::{Error, Result};

/// Runs `parse`, and takes a panic in it for damage to the file. The damage that is known to cause
/// one is refused earlier, since the host's panic hook would still print it.
pub fn as_damage<T>(path: &Path, parse: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(parse))
        .unwrap_or_else(|_| Err(Error::corrupt(path, "the file is damaged: its parser failed")))
}
