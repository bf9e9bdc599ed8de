//! What is wrong with a line, before the reader adds the file and the line's number.

use crate::error::{Error, Result};
use crate::message::{Message, setting};

/// Enough to recognise a line, while the message stays short.
const MAX_QUOTED_BYTES: usize = 60;

pub enum Fault {
    /// What is wrong at the current line.
    Here(Message),
    /// An error that is complete as it is, such as a lack of memory.
    Other(Error),
}

/// The result of reading a part of a file.
pub type Parsed<T = ()> = Result<T, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault::Other(error)
    }
}

/// Fails at the current line.
pub fn fault<T>(cause: impl Into<Message>) -> Parsed<T> {
    Err(Fault::Here(cause.into()))
}

/// Fails because the file ends too soon.
pub fn cut_short<T>(detail: impl std::fmt::Display) -> Parsed<T> {
    fault(format!("the file is cut short: {detail}"))
}

/// The start of some text, in backticks and without control characters, for a message.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref().trim_ascii();
    let start = &text[..text.len().min(MAX_QUOTED_BYTES)];
    let start = String::from_utf8_lossy(start).replace(char::is_control, " ");
    let ellipsis = if text.len() > MAX_QUOTED_BYTES { "..." } else { "" };
    format!("`{start}{ellipsis}`")
}

/// The option that reads a file as the format called `name`.
pub fn as_format(name: &str) -> Message {
    setting("format", name)
}
