//! Messages, with options spelled as a C caller types them.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::ptr::null;

use super::pointers::{c_string, give};
use crate::{Message, MessagePart};

/// What an error, a note or a warning says, and where.
pub struct dg_message {
    text: CString,
    file: Option<CString>,
    line: u64,
    parts: Vec<Part>,
}

struct Part {
    text: CString,
    option: Option<CString>,
    value: Option<CString>,
}

impl dg_message {
    pub(super) fn new(message: &Message) -> dg_message {
        let part = |part: MessagePart| {
            let text = c_string(spell(&part));
            match part {
                MessagePart::Option { name, value, .. } => {
                    let name = name_in_c(name);
                    Part { text, option: Some(c_string(name)), value: value.map(c_string) }
                }
                _ => Part { text, option: None, value: None },
            }
        };
        dg_message {
            text: c_string(in_c(message)),
            file: message.file().and_then(|file| CString::new(file.as_os_str().as_bytes()).ok()),
            line: message.line().unwrap_or(0),
            parts: message.parts().map(part).collect(),
        }
    }
}

pub(super) fn in_c(message: &Message) -> String {
    message.parts().map(|part| spell(&part)).collect()
}

/// In C the call chooses the quantity, and only orbits are an option.
fn name_in_c(option: &str) -> &str {
    if option == "quantity" { "orbits" } else { option }
}

fn spell(part: &MessagePart) -> String {
    let MessagePart::Option { name, value, .. } = part else { return part.to_string() };
    let name = name_in_c(name);
    let argument = match (name, value.as_deref()) {
        ("wide", _) => {
            return "the call that ends in `_wide`, such as dg_graph_count_wide()".into();
        }
        (_, None) => return format!("dg_options_set_{name}()"),
        ("format", Some(format)) => format!("\"{format}\""),
        ("columns", Some(numbers)) => format!("\"{}\"", numbers.replace(',', "\", \"")),
        (_, Some("true")) => "1".into(),
        (_, Some("false")) => "0".into(),
        (_, Some(number)) if number.parse::<u64>().is_ok() => number.into(),
        (_, Some(constant)) => format!("DG_{name}_{constant}").to_uppercase(),
    };
    format!("dg_options_set_{name}(options, {argument})")
}

fn or_null(text: Option<&CString>) -> *const c_char {
    text.map_or(null(), |text| text.as_ptr())
}

/// The whole message, with any file and line. For NULL, an empty string.
#[unsafe(no_mangle)]
pub extern "C" fn dg_message_text(message: Option<&dg_message>) -> *const c_char {
    message.map_or(c"", |message| &message.text).as_ptr()
}

/// The file that it is about, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn dg_message_file(message: Option<&dg_message>) -> *const c_char {
    or_null(message.and_then(|message| message.file.as_ref()))
}

/// The line of that file, counted from 1, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn dg_message_line(message: Option<&dg_message>) -> u64 {
    message.map_or(0, |message| message.line)
}

/// For a host that has its own names for options. The parts' texts, from `index` 0 until this returns
/// NULL, make up dg_message_text(). Where a part names an option, `option` receives what follows
/// `dg_options_set_` in its setter, or "wide" for the `_wide` calls, and `value` any value that is
/// meant: a number, "true", "false", a name such as "edges" or "sample", or for "columns" two numbers,
/// as in "2,3". Otherwise they receive NULL. Either may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn dg_message_part(
    message: Option<&dg_message>,
    index: u64,
    option: Option<&mut MaybeUninit<*const c_char>>,
    value: Option<&mut MaybeUninit<*const c_char>>,
) -> *const c_char {
    let part = message.and_then(|message| message.parts.get(index as usize));
    give(option, or_null(part.and_then(|part| part.option.as_ref())));
    give(value, or_null(part.and_then(|part| part.value.as_ref())));
    or_null(part.map(|part| &part.text))
}
