//! Sets of one node's neighbours, as rows of bits. A table of such rows is one slice of words.

use std::hint::select_unpredictable;

use crate::error::Result;
use crate::memory;

const WORD_BITS: usize = u64::BITS as usize;
/// The words in the widest vector register, that of AVX-512.
pub const VECTOR_WORDS: usize = 8;

/// `list_bits` writes this many entries at a time, so its room must be that much longer.
pub const LIST_SLACK: usize = 4;

/// The words in a row of `bits` bits: 1, 2, 4 or a multiple of 8, so as to fill vector registers.
#[inline(always)]
pub fn words_for(bits: usize) -> usize {
    let words = bits.div_ceil(WORD_BITS);
    if words <= VECTOR_WORDS {
        words.next_power_of_two()
    } else {
        words.next_multiple_of(VECTOR_WORDS)
    }
}

/// Evaluates `$body`, compiled once for each small result of `words_for` with the variable `$words`
/// as a constant, so that loops over a row unroll.
macro_rules! with_constant_words {
    ($words:ident, $body:expr) => {
        match $words {
            1 => with_constant_words!($words = 1, $body),
            2 => with_constant_words!($words = 2, $body),
            4 => with_constant_words!($words = 4, $body),
            8 => with_constant_words!($words = 8, $body),
            // The rounding changes nothing, but shows the compiler that rows are whole vectors.
            _ => with_constant_words!($words = $words / 8 * 8, $body),
        }
    };
    ($words:ident = $value:expr, $body:expr) => {{
        let $words: usize = $value;
        $body
    }};
}
pub(super) use with_constant_words;

/// Room for one row, with whatever it held before.
#[inline(always)]
pub fn scratch_row(room: &mut Vec<u64>, words: usize) -> Result<&mut [u64]> {
    // Slicing again shows the compiler the row's length, where `words` is a constant.
    Ok(&mut memory::scratch(room, words)?[..words])
}

/// Row `index` of a table whose rows have `words` words.
#[inline(always)]
pub fn row(rows: &[u64], index: usize, words: usize) -> &[u64] {
    &rows[index * words..][..words]
}

#[inline(always)]
pub fn row_mut(rows: &mut [u64], index: usize, words: usize) -> &mut [u64] {
    &mut rows[index * words..][..words]
}

#[inline(always)]
pub fn clear(row: &mut [u64], bit: usize) {
    row[bit / WORD_BITS] &= !(1 << (bit % WORD_BITS));
}

/// Sets a bit in row `index` of a table whose rows have `words` words.
#[inline(always)]
pub fn set(rows: &mut [u64], index: usize, words: usize, bit: usize) {
    rows[index * words + bit / WORD_BITS] |= 1 << (bit % WORD_BITS);
}

/// In a square table, sets both bits of each edge from `lower` to the ascending `higher` ones. The row
/// of `lower` must have no bit above its own yet.
#[inline(always)]
pub fn join_to_higher(
    rows: &mut [u64],
    words: usize,
    lower: usize,
    higher: impl Iterator<Item = usize>,
) {
    // The latest word is kept in a register, so that no write waits for the one before.
    let mut index = lower / WORD_BITS;
    let mut word = rows[lower * words + index];
    for other in higher {
        let so_far = select_unpredictable(other / WORD_BITS == index, word, 0);
        index = other / WORD_BITS;
        word = so_far | 1 << (other % WORD_BITS);
        rows[lower * words + index] = word;
        set(rows, other, words, lower);
    }
}

#[inline(always)]
pub fn has(row: &[u64], bit: usize) -> bool {
    (row[bit / WORD_BITS] >> (bit % WORD_BITS)) & 1 == 1
}

/// How many bits are set in both rows.
#[inline(always)]
pub fn count_common(a: &[u64], b: &[u64]) -> u64 {
    // Left to itself, the compiler would handle rows of under 32 words one word at a time.
    let (vectors_a, rest_a) = a.as_chunks::<VECTOR_WORDS>();
    let (vectors_b, rest_b) = b.as_chunks::<VECTOR_WORDS>();
    let mut by_lane = [0; VECTOR_WORDS];
    for (a, b) in vectors_a.iter().zip(vectors_b) {
        for lane in 0..VECTOR_WORDS {
            by_lane[lane] += u64::from((a[lane] & b[lane]).count_ones());
        }
    }
    let mut count = by_lane.iter().sum();
    for (a, b) in rest_a.iter().zip(rest_b) {
        count += u64::from((a & b).count_ones());
    }
    count
}

/// Fills `kept` with the row's first `limit` bits.
#[inline(always)]
pub fn keep_below(row: &[u64], limit: usize, kept: &mut [u64]) {
    for (index, word) in kept.iter_mut().enumerate() {
        *word = row[index] & !bits_from(limit, index);
    }
}

/// Fills `kept` with the row's bits from `first` on.
#[inline(always)]
pub fn keep_from(row: &[u64], first: usize, kept: &mut [u64]) {
    for (index, (kept, word)) in kept.iter_mut().zip(row).enumerate() {
        *kept = word & bits_from(first, index);
    }
}

/// The bits from `first` on, as far as they are in the word with this index.
#[inline(always)]
fn bits_from(first: usize, index: usize) -> u64 {
    u64::MAX.unbounded_shl(first.saturating_sub(WORD_BITS * index) as u32)
}

#[inline(always)]
pub fn count_bits(row: &[u64]) -> u64 {
    count_common(row, row)
}

/// As `count_common`, from the bit `first` on.
#[inline(always)]
pub fn count_common_from(a: &[u64], b: &[u64], first: usize) -> u64 {
    let words = a.iter().zip(b).enumerate();
    words.map(|(index, (a, b))| u64::from((a & b & bits_from(first, index)).count_ones())).sum()
}

/// An entry for each bit that is set, in ascending order. `room` must hold them all, and `LIST_SLACK` more.
#[inline(always)]
pub fn list_bits<'a, T>(row: &[u64], room: &'a mut [T], entry_for: impl Fn(u32) -> T) -> &'a [T] {
    let mut count = 0;
    for (index, &word) in row.iter().enumerate() {
        // Most words take one round, so the CPU predicts the loop. What is written too far is harmless.
        if row.len() > VECTOR_WORDS && word == 0 {
            continue;
        }
        let mut rest = word;
        let mut next = count;
        loop {
            for entry in &mut room[next..next + LIST_SLACK] {
                *entry = entry_for((WORD_BITS * index) as u32 + rest.trailing_zeros());
                rest &= rest.wrapping_sub(1);
            }
            next += LIST_SLACK;
            if rest == 0 {
                break;
            }
        }
        count += word.count_ones() as usize;
    }
    &room[..count]
}

#[inline(always)]
pub fn each_bit(row: &[u64], visit: impl FnMut(usize)) {
    each_common(row, row, 0, visit);
}

/// Visits each bit that is set in `a` and not in `b`.
#[inline(always)]
pub fn each_missing(a: &[u64], b: &[u64], mut visit: impl FnMut(usize)) {
    for (index, (a, b)) in a.iter().zip(b).enumerate() {
        let mut word = a & !b;
        while word != 0 {
            visit(WORD_BITS * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// Numbers the bits of `a` from `first` on, and visits the numbers of those whose bit in `b` is `wanted`.
#[inline(always)]
pub fn each_rank(a: &[u64], first: usize, b: &[u64], wanted: bool, mut visit: impl FnMut(usize)) {
    let flip = if wanted { 0 } else { u64::MAX };
    let mut earlier = 0;
    for (index, (a, b)) in a.iter().zip(b).enumerate().skip(first / WORD_BITS) {
        let numbered = a & bits_from(first, index);
        let mut word = numbered & (b ^ flip);
        while word != 0 {
            let below_lowest = !word & (word - 1);
            visit(earlier + (numbered & below_lowest).count_ones() as usize);
            word &= word - 1;
        }
        earlier += numbered.count_ones() as usize;
    }
}

/// Visits each bit from `first` on that is set in both rows.
#[inline(always)]
pub fn each_common(a: &[u64], b: &[u64], first: usize, mut visit: impl FnMut(usize)) {
    // Only the first word has bits to leave out.
    let mut wanted = u64::MAX << (first % WORD_BITS);
    for (index, (a, b)) in a.iter().zip(b).enumerate().skip(first / WORD_BITS) {
        let mut word = a & b & wanted;
        wanted = u64::MAX;
        while word != 0 {
            visit(WORD_BITS * index + word.trailing_zeros() as usize);
            // Clears the lowest set bit.
            word &= word - 1;
        }
    }
}
