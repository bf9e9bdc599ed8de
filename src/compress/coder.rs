//! Decisions and numbers, through a range coder.
//!
//! One piece of code both encodes and decodes. It passes what it knows, which a decoder ignores,
//! and goes on with what is returned.

use std::num::NonZero;

use constriction::backends::ReadWords;
use constriction::stream::model::{DecoderModel, EncoderModel, EntropyModel};
use constriction::stream::queue::{DefaultRangeDecoder, DefaultRangeEncoder};
use constriction::stream::{Decode, Encode};

use super::damaged;
use super::mixer::{Contexts, Mixer, PRECISION};
use crate::error::Result;

const WHOLE: u32 = 1 << PRECISION;
/// Of a number, the bits after the leading one that are predicted. The rest are coded as they are.
const PREDICTED_BITS: u32 = 10;
/// The weight sets of one topic.
const SETS: usize = 4;

/// What a decision is about. The numbers are part of the format.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Component,
    Root,
    Child,
    Atom,
    Entry,
    AnyLink,
    Link,
    FarLink,
    Alphabet,
    Literal,
    VertexValue,
    EdgeValue,
    GraphValue,
}

pub const TOPICS: usize = Topic::GraphValue as usize + 1;

pub trait Code {
    /// `set`, below 4, picks the weights. `node` tells apart the decisions of one number.
    fn decide(
        &mut self,
        topic: Topic,
        set: usize,
        node: u32,
        contexts: &Contexts,
        known: bool,
    ) -> Result<bool>;

    /// One of `size` equally likely values. `size` is at most 1024.
    fn uniform(&mut self, topic: Topic, size: u32, known: u32) -> Result<u32>;

    /// Elias's gamma code of one more than the number, which is at most 2^63.
    fn number(&mut self, topic: Topic, contexts: &Contexts, known: u64) -> Result<u64> {
        let (known, mut length) = (known + 1, 0);
        while length < 63
            && self.decide(
                topic,
                length.min(2) as usize,
                length,
                contexts,
                length < known.ilog2(),
            )?
        {
            length += 1;
        }
        let mut value = 1u64;
        for place in (0..length).rev() {
            let bit = known >> place & 1 == 1;
            let bit = match length - place <= PREDICTED_BITS {
                true => self.decide(topic, 3, (value as u32) << 6 | length, contexts, bit)?,
                false => self.uniform(topic, 2, bit.into())? == 1,
            };
            value = value << 1 | u64::from(bit);
        }
        Ok(value - 1)
    }
}

/// `size` symbols, of which all but the last take `share` each.
struct Shares {
    size: u32,
    share: u32,
}

impl Shares {
    fn interval(&self, symbol: u32) -> (u32, NonZero<u32>) {
        let start = symbol * self.share;
        let width = if symbol + 1 == self.size { WHOLE - start } else { self.share };
        (start, NonZero::new(width).unwrap_or(NonZero::<u32>::MIN))
    }

    fn bits(&self, symbol: u32) -> f64 {
        PRECISION as f64 - f64::from(self.interval(symbol).1.get()).log2()
    }

    fn of_decision(probability: u32) -> Shares {
        Shares { size: 2, share: WHOLE - probability }
    }
}

impl EntropyModel<PRECISION> for Shares {
    type Symbol = u32;
    type Probability = u32;
}

impl EncoderModel<PRECISION> for Shares {
    fn left_cumulative_and_probability(
        &self,
        symbol: impl std::borrow::Borrow<u32>,
    ) -> Option<(u32, NonZero<u32>)> {
        Some(self.interval(*symbol.borrow()))
    }
}

impl DecoderModel<PRECISION> for Shares {
    fn quantile_function(&self, quantile: u32) -> (u32, u32, NonZero<u32>) {
        let symbol = (quantile / self.share).min(self.size - 1);
        let (start, width) = self.interval(symbol);
        (symbol, start, width)
    }
}

/// A stream's words. The decoder looks two ahead; to ask for more is an error.
pub struct Words<'a> {
    words: &'a [[u8; 4]],
    next: usize,
}

impl ReadWords<u32, constriction::Queue> for Words<'_> {
    type ReadError = ();

    fn read(&mut self) -> Result<Option<u32>, ()> {
        self.next += 1;
        let word = self.words.get(self.next - 1).map_or(0, |&word| u32::from_le_bytes(word));
        if self.next > self.words.len() + 2 { Err(()) } else { Ok(Some(word)) }
    }
}

pub enum Stream<'a> {
    Encoding(DefaultRangeEncoder),
    Decoding(DefaultRangeDecoder<Words<'a>>),
}

pub struct Coder<'a> {
    pub mixer: Mixer,
    stream: Stream<'a>,
    /// What has been encoded, by topic.
    pub bits: [f64; TOPICS],
}

impl<'a> Coder<'a> {
    pub fn encoding(items: u64) -> Result<Self> {
        let stream = Stream::Encoding(DefaultRangeEncoder::new());
        Ok(Coder { mixer: Mixer::new(items)?, stream, bits: [0.0; TOPICS] })
    }

    pub fn decoding(items: u64, bytes: &'a [u8]) -> Result<Self> {
        let decoder =
            DefaultRangeDecoder::with_backend(Words { words: bytes.as_chunks().0, next: 0 });
        let stream = Stream::Decoding(decoder.map_err(|()| damaged("it has no stream"))?);
        Ok(Coder { mixer: Mixer::new(items)?, stream, bits: [0.0; TOPICS] })
    }

    /// What has been encoded.
    pub fn into_bytes(self) -> Vec<u8> {
        let Stream::Encoding(encoder) = self.stream else { return Vec::new() };
        let Ok(words) = encoder.into_compressed();
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    #[inline]
    fn symbol(&mut self, topic: Topic, shares: Shares, known: u32) -> Result<u32> {
        let coded = match &mut self.stream {
            Stream::Encoding(encoder) => {
                self.bits[topic as usize] += shares.bits(known);
                encoder.encode_symbol(known, shares).ok().map(|()| known)
            }
            Stream::Decoding(decoder) => decoder.decode_symbol(shares).ok(),
        };
        coded.ok_or_else(|| damaged("its stream ends before the graphs that it declares"))
    }
}

#[inline]
fn guess(
    mixer: &Mixer,
    topic: Topic,
    set: usize,
    node: u32,
    contexts: &Contexts,
) -> super::mixer::Guess {
    mixer.guess(topic as usize * SETS + set, node << 4 | topic as u32, contexts)
}

impl Code for Coder<'_> {
    fn decide(
        &mut self,
        topic: Topic,
        set: usize,
        node: u32,
        contexts: &Contexts,
        known: bool,
    ) -> Result<bool> {
        let guess = guess(&self.mixer, topic, set, node, contexts);
        let outcome =
            self.symbol(topic, Shares::of_decision(guess.probability), known.into())? == 1;
        self.mixer.learn(&guess, outcome);
        Ok(outcome)
    }

    fn uniform(&mut self, topic: Topic, size: u32, known: u32) -> Result<u32> {
        self.symbol(topic, Shares { size, share: WHOLE / size }, known)
    }
}

/// Adds up what a mixer that has stopped learning would spend.
#[cfg(feature = "train")]
pub struct Appraiser<'a> {
    pub mixer: &'a Mixer,
    pub bits: f64,
}

#[cfg(feature = "train")]
impl Code for Appraiser<'_> {
    fn decide(
        &mut self,
        topic: Topic,
        set: usize,
        node: u32,
        contexts: &Contexts,
        known: bool,
    ) -> Result<bool> {
        let probability = guess(self.mixer, topic, set, node, contexts).probability;
        self.bits += Shares::of_decision(probability).bits(known.into());
        Ok(known)
    }

    fn uniform(&mut self, _: Topic, size: u32, known: u32) -> Result<u32> {
        self.bits += f64::from(size).log2();
        Ok(known)
    }
}
