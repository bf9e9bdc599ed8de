//! Reading a file byte by byte, for the formats in which line ends mean nothing.

use encoding_rs::{Decoder, Encoding};

use super::so_far::GraphSoFar;
use crate::io::blocks::{self, Blocks};
use crate::io::fault::{Parsed, fault};
use crate::memory;

/// The most bytes in one tag, text or string. yEd keeps pictures in them.
pub const MAX_TOKEN: usize = 16 << 20;
/// How deep elements, lists and subgraphs may nest.
pub const MAX_DEPTH: usize = 256;
/// A parser's buffer for a token doubles as it grows, and the old one is held meanwhile.
const BUFFER_PER_TOKEN_BYTE: usize = 3;

/// A position in a file. It keeps `graph.line` up to date as it moves.
pub struct ByteCursor<'c, 'a> {
    blocks: Blocks<'c>,
    pub graph: &'c mut GraphSoFar<'a>,
    /// The bytes of the latest block that have been passed.
    passed: usize,
    /// Those that have been passed since `start_token`, in any block.
    token_bytes: usize,
    decoding: Option<Decoding>,
}

/// For a file that says that it is not in UTF-8.
struct Decoding {
    decoder: Decoder,
    /// The latest block, in UTF-8.
    text: String,
}

impl Decoding {
    fn decode(&mut self, block: &[u8]) -> Parsed {
        self.text.clear();
        let room = self.decoder.max_utf8_buffer_length(block.len()).unwrap_or(usize::MAX);
        memory::reserve_text(&mut self.text, room)?;
        let (_, _, is_malformed) = self.decoder.decode_to_string(block, &mut self.text, false);
        if is_malformed {
            let name = self.decoder.encoding().name();
            return fault(format!("the file declares the encoding {name}, but is not in it"));
        }
        Ok(())
    }
}

impl<'c, 'a> ByteCursor<'c, 'a> {
    pub fn new(blocks: Blocks<'c>, graph: &'c mut GraphSoFar<'a>) -> Self {
        graph.line = 1;
        ByteCursor { blocks, graph, passed: 0, token_bytes: 0, decoding: None }
    }

    /// Before the first byte: the cursor then gives the file's text in UTF-8.
    pub fn decode_from(&mut self, encoding: &'static Encoding) {
        let decoder = encoding.new_decoder_without_bom_handling();
        self.decoding = Some(Decoding { decoder, text: String::new() });
    }

    #[inline]
    fn block(&self) -> &[u8] {
        match &self.decoding {
            Some(decoding) => decoding.text.as_bytes(),
            None => self.blocks.latest(),
        }
    }

    /// `MAX_TOKEN` counts from here.
    pub fn start_token(&mut self) {
        self.token_bytes = 0;
    }

    /// Some of the bytes that come next. Empty only at the end of the file.
    #[inline]
    pub fn ahead(&mut self) -> Parsed<&[u8]> {
        if self.passed == self.block().len() {
            self.next_block()?;
        }
        Ok(&self.block()[self.passed..])
    }

    /// The next byte, without passing it. `None` at the end of the file.
    #[inline]
    pub fn peek(&mut self) -> Parsed<Option<u8>> {
        Ok(self.ahead()?.first().copied())
    }

    /// Passes the next byte. `None` at the end of the file.
    #[inline]
    pub fn next_byte(&mut self) -> Parsed<Option<u8>> {
        let byte = self.peek()?;
        if byte.is_some() {
            self.advance(1);
        }
        Ok(byte)
    }

    /// Passes the next byte if it is `expected`.
    #[inline]
    pub fn skip(&mut self, expected: u8) -> Parsed<bool> {
        let is_next = self.peek()? == Some(expected);
        if is_next {
            self.advance(1);
        }
        Ok(is_next)
    }

    fn next_block(&mut self) -> Parsed {
        if self.token_bytes > MAX_TOKEN {
            let cause = format!("a tag or a text is longer than the limit of {MAX_TOKEN} bytes");
            return self.graph.over_limit(cause);
        }
        self.graph.end_block(&self.blocks)?;
        let block = self.blocks.next_bytes(self.graph.line)?;
        if let Some(decoding) = &mut self.decoding {
            decoding.decode(block)?;
            self.graph.decoded_bytes = decoding.text.len() as u64;
        }
        self.passed = 0;
        // The parsers of XML and JSON cannot fail cleanly when their buffers grow, and the token may
        // go on through the whole block.
        let longest_token = self.token_bytes + self.block().len();
        Ok(memory::check_headroom(BUFFER_PER_TOKEN_BYTE * longest_token)?)
    }

    /// Passes some of the bytes that `ahead` gave.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        let lines = blocks::count_lines(&self.block()[self.passed..][..count]);
        self.graph.line += lines;
        self.passed += count;
        self.token_bytes += count;
    }

    /// Passes bytes while `test` holds, and adds them to any `kept`. Returns the next byte, or `None`
    /// at the end of the file.
    #[inline]
    pub fn advance_while(
        &mut self,
        test: impl Fn(u8) -> bool,
        mut kept: Option<&mut Vec<u8>>,
    ) -> Parsed<Option<u8>> {
        loop {
            let ahead = self.ahead()?;
            let is_at_end = ahead.is_empty();
            let count = ahead.iter().take_while(|&&byte| test(byte)).count();
            let next = ahead.get(count).copied();
            if let Some(kept) = &mut kept {
                memory::reserve(kept, count)?;
                kept.extend_from_slice(&ahead[..count]);
            }
            self.advance(count);
            if next.is_some() || is_at_end {
                return Ok(next);
            }
        }
    }
}
