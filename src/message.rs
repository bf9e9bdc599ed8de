//! The text of errors and notices, kept in parts so that each front end can spell options its own way.

use std::fmt;
use std::path::{Path, PathBuf};

/// What an [`Error`](crate::Error) or a [`Notice`](crate::Notice) says, and where.
///
/// It displays with options spelled as in Rust. A program with flags or keywords of its own can
/// spell them from the [`parts`](Message::parts).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    file: Option<PathBuf>,
    line: Option<u64>,
    parts: Vec<MessagePart>,
}

/// A piece of a [`Message`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MessagePart {
    /// Words that are the same for every caller.
    Text(String),
    /// An option that the message is about, or suggests.
    #[non_exhaustive]
    Option {
        /// Its method of [`Options`](crate::Options), such as `format`. The name `wide` stands for
        /// asking for 128-bit counts.
        name: &'static str,
        /// Its value, if one is meant: a number, `true`, `false`, or a lower-case name. For
        /// `columns` it is two numbers, as in `2,3`.
        value: Option<String>,
    },
}

/// Joins text, [`option`]s and [`setting`]s into one [`Message`].
macro_rules! message {
    ($($piece:expr),+ $(,)?) => {
        $crate::message::Message::default()$(.then($piece))+
    };
}
pub(crate) use message;

/// Names an option.
pub fn option(name: &'static str) -> Message {
    MessagePart::Option { name, value: None }.into()
}

/// Names an option with a value.
pub fn setting(name: &'static str, value: impl fmt::Display) -> Message {
    MessagePart::Option { name, value: Some(value.to_string()) }.into()
}

impl Message {
    /// The file that it is about.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line of that file, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The whole message in order, starting with any file and line.
    pub fn parts(&self) -> impl Iterator<Item = MessagePart> {
        let place = self.file().map(|file| match self.line {
            Some(line) => format!("{}:{line}: ", file.display()),
            None => format!("{}: ", file.display()),
        });
        place.map(MessagePart::Text).into_iter().chain(self.parts.iter().cloned())
    }

    /// For a reader who does not know how the job was called: without the file, and with options
    /// in plain words.
    pub(crate) fn in_words(&self) -> String {
        let mut words = self.line.map_or(String::new(), |line| format!("line {line}: "));
        for part in &self.parts {
            words += &match part {
                MessagePart::Text(text) => text.clone(),
                MessagePart::Option { name, value: None } => format!("the option `{name}`"),
                MessagePart::Option { name, value: Some(value) } => format!("the {name} `{value}`"),
            };
        }
        words
    }

    /// Appends `more`.
    pub(crate) fn then(mut self, more: impl Into<Message>) -> Message {
        self.parts.extend(more.into().parts());
        self
    }

    pub(crate) fn in_file(mut self, file: &Path) -> Message {
        self.file = Some(file.to_owned());
        self
    }

    pub(crate) fn at_line(mut self, line: u64) -> Message {
        self.line = Some(line);
        self
    }
}

impl From<MessagePart> for Message {
    fn from(part: MessagePart) -> Message {
        Message { file: None, line: None, parts: vec![part] }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Message {
        MessagePart::Text(text).into()
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Message {
        text.to_owned().into()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.parts().try_for_each(|part| write!(out, "{part}"))
    }
}

impl fmt::Display for MessagePart {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (name, value) = match self {
            MessagePart::Text(text) => return out.write_str(text),
            MessagePart::Option { name, value } => (*name, value.as_deref()),
        };
        match (name, value) {
            ("wide", _) => write!(out, "a destination of `u128`"),
            (_, None) => write!(out, "`Options::{name}`"),
            ("format", Some(format)) => write!(out, "`Options::format({format:?})`"),
            ("columns", Some(numbers)) => {
                write!(out, "`Options::columns(Some({:?}))`", Vec::from_iter(numbers.split(',')))
            }
            (_, Some(value)) if OPTIONAL.contains(&name) => {
                write!(out, "`Options::{name}(Some({}))`", in_rust(name, value))
            }
            (_, Some(value)) => write!(out, "`Options::{name}({})`", in_rust(name, value)),
        }
    }
}

/// The options that messages give a value for, and whose setters take an `Option`.
const OPTIONAL: [&str; 2] = ["exact_up_to", "inputs"];

/// A literal, or else a variant: the option `method` takes a `Method`, and so on.
fn in_rust(name: &str, value: &str) -> String {
    let is_literal = value.parse::<u64>().is_ok() || value.parse::<bool>().is_ok();
    if is_literal { value.into() } else { format!("{}::{}", camel_case(name), camel_case(value)) }
}

fn camel_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_display_as_a_rust_caller_types_them() {
        let cases = [
            (option("columns"), "`Options::columns`"),
            (setting("format", "edges"), "`Options::format(\"edges\")`"),
            (setting("columns", "2,3"), "`Options::columns(Some([\"2\", \"3\"]))`"),
            (setting("exact_up_to", 2), "`Options::exact_up_to(Some(2))`"),
            (setting("induced", false), "`Options::induced(false)`"),
            (setting("method", "sample"), "`Options::method(Method::Sample)`"),
        ];
        for (message, expected) in cases {
            assert_eq!(message.to_string(), expected);
        }
    }

    #[test]
    fn the_file_and_line_come_first() {
        let message = message!["try ", option("seed")].in_file(Path::new("a.txt")).at_line(3);
        assert_eq!(message.to_string(), "a.txt:3: try `Options::seed`");
    }
}
