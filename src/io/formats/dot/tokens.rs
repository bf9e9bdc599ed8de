//! The tokens of DOT: ids, edge operators and punctuation, without the comments between them.

use crate::io::fault::{Parsed, cut_short, fault};
use crate::io::formats::cursor::ByteCursor;
use crate::memory;

#[derive(Clone, Copy, PartialEq)]
pub enum DotToken {
    /// An id without quotes, or a keyword.
    Word,
    /// An id within `"`, or several that are joined by `+`.
    Quoted,
    /// An id within `<` and `>`.
    Html,
    /// `--`
    Line,
    /// `->`
    Arrow,
    /// Any other character.
    Mark(u8),
    EndOfFile,
}

/// A file's tokens, one at a time.
pub struct DotTokens<'c, 'a> {
    pub cursor: ByteCursor<'c, 'a>,
    pub current: DotToken,
    /// The current token's text, without any quotes.
    pub text: Vec<u8>,
    /// The edge operator that ended the current word.
    next_operator: Option<DotToken>,
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.') || !byte.is_ascii()
}

impl<'c, 'a> DotTokens<'c, 'a> {
    /// At the first token.
    pub fn new(cursor: ByteCursor<'c, 'a>) -> Parsed<Self> {
        let current = DotToken::EndOfFile;
        let mut tokens = DotTokens { cursor, current, text: Vec::new(), next_operator: None };
        tokens.advance()?;
        Ok(tokens)
    }

    pub fn is_id(&self) -> bool {
        matches!(self.current, DotToken::Word | DotToken::Quoted | DotToken::Html)
    }

    pub fn is_keyword(&self, keyword: &str) -> bool {
        self.current == DotToken::Word && self.text.eq_ignore_ascii_case(keyword.as_bytes())
    }

    /// Passes the current token if it is this character.
    pub fn skip_mark(&mut self, mark: u8) -> Parsed<bool> {
        let is_here = self.current == DotToken::Mark(mark);
        if is_here {
            self.advance()?;
        }
        Ok(is_here)
    }

    /// Passes the current token if it is this keyword.
    pub fn skip_keyword(&mut self, keyword: &str) -> Parsed<bool> {
        let is_here = self.is_keyword(keyword);
        if is_here {
            self.advance()?;
        }
        Ok(is_here)
    }

    pub fn advance(&mut self) -> Parsed {
        self.text.clear();
        self.current = match self.next_operator.take() {
            Some(operator) => operator,
            None => self.read_token()?,
        };
        match self.current {
            DotToken::Line => self.text.extend(b"--"),
            DotToken::Arrow => self.text.extend(b"->"),
            DotToken::Mark(mark) => self.text.push(mark),
            _ => {}
        }
        Ok(())
    }

    fn read_token(&mut self) -> Parsed<DotToken> {
        let Some(first) = self.skip_comments()? else { return Ok(DotToken::EndOfFile) };
        self.cursor.start_token();
        if is_in_word(first) || first == b'-' {
            return self.read_word();
        }
        self.cursor.advance(1);
        match first {
            b'"' => self.read_joined_strings().map(|()| DotToken::Quoted),
            b'<' => self.read_html().map(|()| DotToken::Html),
            mark => Ok(DotToken::Mark(mark)),
        }
    }

    /// Passes white space and comments, and returns the next byte.
    fn skip_comments(&mut self) -> Parsed<Option<u8>> {
        loop {
            let next = self.cursor.advance_while(|byte| byte <= b' ', None)?;
            let Some(first @ (b'#' | b'/')) = next else { return Ok(next) };
            self.cursor.advance(1);
            if first == b'#' || self.cursor.skip(b'/')? {
                self.cursor.advance_while(|byte| !matches!(byte, b'\n' | b'\r'), None)?;
            } else if self.cursor.skip(b'*')? {
                self.skip_block_comment()?;
            } else if self.cursor.peek()?.is_none() {
                return cut_short("it ends with a `/`");
            } else {
                return fault("a name with a `/` in it needs quotes");
            }
        }
    }

    fn skip_block_comment(&mut self) -> Parsed {
        let line = self.cursor.graph.line;
        while self.cursor.advance_while(|byte| byte != b'*', None)?.is_some() {
            self.cursor.advance(1);
            if self.cursor.skip(b'/')? {
                return Ok(());
            }
        }
        cut_short(format_args!("the comment from line {line} is not closed"))
    }

    /// A `-` is a part of the word, as in `-1` or `1e-05`, unless it starts an edge operator.
    fn read_word(&mut self) -> Parsed<DotToken> {
        while self.cursor.advance_while(is_in_word, Some(&mut self.text))? == Some(b'-') {
            self.cursor.advance(1);
            let operator = if self.cursor.skip(b'-')? {
                DotToken::Line
            } else if self.cursor.skip(b'>')? {
                DotToken::Arrow
            } else {
                self.keep(b"-")?;
                continue;
            };
            if self.text.is_empty() {
                return Ok(operator);
            }
            self.next_operator = Some(operator);
            break;
        }
        Ok(DotToken::Word)
    }

    /// After the first `"`.
    fn read_joined_strings(&mut self) -> Parsed {
        self.read_string()?;
        while self.skip_comments()? == Some(b'+') {
            self.cursor.advance(1);
            match self.skip_comments()? {
                Some(b'"') => self.cursor.advance(1),
                Some(_) => return fault("a `+` can join only strings in quotes"),
                None => return cut_short("it ends with a `+`"),
            }
            self.read_string()?;
        }
        Ok(())
    }

    /// After a `"`. A backslash escapes only a quote or a line end; any other stays in the text.
    fn read_string(&mut self) -> Parsed {
        let line = self.cursor.graph.line;
        loop {
            self.cursor
                .advance_while(|byte| !matches!(byte, b'"' | b'\\'), Some(&mut self.text))?;
            if self.cursor.skip(b'"')? {
                return Ok(());
            }
            self.cursor.skip(b'\\')?;
            match self.cursor.next_byte()? {
                None => {
                    return cut_short(format_args!("the string from line {line} is not closed"));
                }
                Some(b'"') => self.keep(b"\"")?,
                Some(b'\n') => {}
                Some(b'\r') => self.cursor.skip(b'\n').map(drop)?,
                Some(other) => self.keep(&[b'\\', other])?,
            }
        }
    }

    /// After the first `<`, up to the `>` that matches it.
    fn read_html(&mut self) -> Parsed {
        let line = self.cursor.graph.line;
        let mut open_brackets = 1;
        loop {
            self.cursor.advance_while(|byte| !matches!(byte, b'<' | b'>'), Some(&mut self.text))?;
            let Some(bracket) = self.cursor.next_byte()? else {
                return cut_short(format_args!("the `<` from line {line} is not closed"));
            };
            open_brackets += if bracket == b'<' { 1 } else { -1 };
            if open_brackets == 0 {
                return Ok(());
            }
            self.keep(&[bracket])?;
        }
    }

    fn keep(&mut self, bytes: &[u8]) -> Parsed {
        memory::reserve(&mut self.text, bytes.len())?;
        self.text.extend_from_slice(bytes);
        Ok(())
    }
}
