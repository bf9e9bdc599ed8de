//! The bytes that the JSON parser reads.
//!
//! On the way, strings and nesting are held to our limits, which bounds the parser's buffer. And
//! `NaN` and `Infinity`, which Python writes although JSON has neither, become `null`.

use std::cell::RefCell;
use std::io::{self, Read};

use crate::io::fault::{Fault, Parsed, cut_short, fault, quoted};
use crate::io::formats::cursor::{ByteCursor, MAX_DEPTH};

const NULL: &[u8] = b"null";

/// What the parser's input and its visitors both need.
pub struct JsonFile<'c, 'a> {
    pub cursor: ByteCursor<'c, 'a>,
    /// Why reading failed. The parser can pass on only errors of its own.
    pub failure: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    Outside,
    InString,
    AfterBackslash,
}

pub struct JsonInput<'f, 'c, 'a> {
    file: &'f RefCell<JsonFile<'c, 'a>>,
    quoting: Quoting,
    /// The arrays and objects that are open.
    depth: usize,
    /// The rest of a `null` that stands in for another word.
    replacement: &'static [u8],
}

impl<'f, 'c, 'a> JsonInput<'f, 'c, 'a> {
    pub fn new(file: &'f RefCell<JsonFile<'c, 'a>>) -> Self {
        JsonInput { file, quoting: Quoting::Outside, depth: 0, replacement: &[] }
    }

    #[inline]
    fn next_byte(&mut self, cursor: &mut ByteCursor) -> Parsed<Option<u8>> {
        if let Some(&byte) = self.replacement.split_off_first() {
            return Ok(Some(byte));
        }
        let Some(byte) = cursor.next_byte()? else { return Ok(None) };
        match (self.quoting, byte) {
            (Quoting::AfterBackslash, _) => self.quoting = Quoting::InString,
            (Quoting::InString, b'\\') => self.quoting = Quoting::AfterBackslash,
            (Quoting::InString, b'"') => self.quoting = Quoting::Outside,
            (Quoting::InString, _) => {}
            (Quoting::Outside, b'"') => self.quoting = Quoting::InString,
            (Quoting::Outside, b',' | b':') => cursor.start_token(),
            (Quoting::Outside, b'[' | b'{') if self.depth == MAX_DEPTH => {
                let cause = format!("values nest deeper than the limit of {MAX_DEPTH}");
                return cursor.graph.over_limit(cause);
            }
            (Quoting::Outside, b'[' | b'{') => self.depth += 1,
            (Quoting::Outside, b']' | b'}') => self.depth = self.depth.saturating_sub(1),
            (Quoting::Outside, b'N' | b'I') if self.depth > 0 => return self.replace(cursor, byte),
            (Quoting::Outside, b'-') if cursor.skip(b'I')? => return self.replace(cursor, b'I'),
            (Quoting::Outside, _) => {}
        }
        Ok(Some(byte))
    }

    /// Passes the word that has started with `first`, and returns the first byte of `null`.
    #[cold]
    fn replace(&mut self, cursor: &mut ByteCursor, first: u8) -> Parsed<Option<u8>> {
        let mut word = vec![first];
        if cursor.advance_while(|byte| byte.is_ascii_alphabetic(), Some(&mut word))?.is_none() {
            return cut_short("it ends within a value");
        }
        if word != b"NaN" && word != b"Infinity" {
            return fault(format!("this is not valid JSON: {} is no value", quoted(word)));
        }
        self.replacement = NULL;
        Ok(self.replacement.split_off_first().copied())
    }
}

impl Read for JsonInput<'_, '_, '_> {
    /// One byte at a time, which is all that the parser asks for. So the cursor's line is its line.
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        let mut file = self.file.borrow_mut();
        // After an error, the parser still looks for the ends of what is open.
        if file.failure.is_some() {
            return Ok(0);
        }
        match self.next_byte(&mut file.cursor) {
            Ok(Some(byte)) => {
                *first = byte;
                Ok(1)
            }
            Ok(None) => Ok(0),
            Err(fault) => {
                file.failure = Some(fault);
                Err(io::ErrorKind::Other.into())
            }
        }
    }
}
