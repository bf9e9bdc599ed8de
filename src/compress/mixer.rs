//! The probability of a decision, learned from the decisions before it. Integers only.
//!
//! Method: each of a decision's contexts counts its outcomes in a hash table. Their log-odds are added
//! with weights that depend on the counts, and that follow the gradient of the code length.
//! Cost: one slot of the table for each context. Every constant here is part of the format.

use std::sync::LazyLock;

use crate::error::Result;
use crate::memory;

pub const CONTEXTS: usize = 8;
pub type Contexts = [u32; CONTEXTS];

/// Probabilities are shares of 2^PRECISION.
pub const PRECISION: usize = 20;
/// Log-odds are in 256ths of a bit, and at most this.
const MOST_ODDS: i64 = 18 * 256;
/// A slot's counts are halved when they add up to this.
const MOST_SEEN: usize = 1023;
/// Kinds of counts: how many, and whether all outcomes were alike.
const CONFIDENCES: usize = 20;
const WEIGHT_SETS: usize = 64;
const FIRST_WEIGHT: i32 = 14_000;
const RATE: i64 = 1 << 14;

/// 256 log₂, rounded down, by repeated squaring.
fn log(value: u64) -> i32 {
    let (mut log, mut mantissa) = (value.ilog2() as i32, value << 31 >> value.ilog2());
    for _ in 0..8 {
        mantissa = (mantissa * mantissa) >> 31;
        let carry = mantissa >> 32;
        (log, mantissa) = (2 * log + carry as i32, mantissa >> carry);
    }
    log
}

/// Of a count, with 2/5 added.
static LOGS: LazyLock<Vec<i32>> =
    LazyLock::new(|| (0..=MOST_SEEN as u64).map(|count| log(5 * count + 2)).collect());

/// For log-odds from 0, the probability of the less likely outcome.
static UNLIKELY: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut share = 1 << (PRECISION - 1);
    let next = |odds: i64| {
        let mut step = share / 2;
        while step > 0 {
            let lower = share - step.min(share - 1);
            if i64::from(log((1 << PRECISION) - lower) - log(lower)) <= odds {
                share = lower;
            }
            step /= 2;
        }
        share as u32
    };
    (0..=MOST_ODDS).map(next).collect()
});

#[inline]
pub fn hash(parts: &[u32]) -> u32 {
    let stir = |state: u64, &part: &u32| {
        let product = (state ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ (product >> 29)
    };
    (parts.iter().fold(0x243f_6a88_85a3_08d3, stir) >> 24) as u32
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Slot {
    key: u32,
    seen: [u16; 2],
}

#[derive(Clone, Copy)]
struct WeightSet {
    /// In 65536ths.
    weights: [[i32; CONFIDENCES]; CONTEXTS],
    uses: u32,
}

pub struct Mixer {
    slots: Vec<Slot>,
    sets: Vec<WeightSet>,
    logs: &'static [i32],
    unlikely: &'static [u32],
}

pub struct Guess {
    /// That the decision is yes.
    pub probability: u32,
    set: usize,
    places: [usize; CONTEXTS],
    keys: [u32; CONTEXTS],
    odds: [i32; CONTEXTS],
    confidences: [usize; CONTEXTS],
}

impl Mixer {
    /// For a file of so many graphs, vertices, edges and values together.
    fn slots(items: u64) -> usize {
        items.saturating_mul(16).clamp(1 << 12, 1 << 22).next_power_of_two() as usize
    }

    pub fn bytes(items: u64) -> u64 {
        (Mixer::slots(items) * size_of::<Slot>() + WEIGHT_SETS * size_of::<WeightSet>()) as u64
    }

    pub fn new(items: u64) -> Result<Mixer> {
        let set = WeightSet { weights: [[FIRST_WEIGHT; CONFIDENCES]; CONTEXTS], uses: 0 };
        let sets = memory::collect(std::iter::repeat_n(set, WEIGHT_SETS))?;
        Ok(Mixer {
            slots: memory::zeroed(Mixer::slots(items))?,
            sets,
            logs: &LOGS,
            unlikely: &UNLIKELY,
        })
    }

    /// `question` tells apart the decisions that share these contexts.
    #[inline]
    pub fn guess(&self, set: usize, question: u32, contexts: &Contexts) -> Guess {
        let keys: [u32; CONTEXTS] =
            std::array::from_fn(|at| hash(&[question * 8 + at as u32, contexts[at]]));
        let total = |place: usize| self.slots[place].seen[0] + self.slots[place].seen[1];
        // A key lives in one of two slots, and a new one evicts the less used.
        let places = keys.map(|key| {
            let first = key as usize & (self.slots.len() - 1);
            let is_first = self.slots[first].key == key
                || (self.slots[first ^ 1].key != key && total(first) <= total(first ^ 1));
            first ^ usize::from(!is_first)
        });
        let (mut odds, mut confidences, mut sum) = ([0; CONTEXTS], [0; CONTEXTS], 0);
        for at in 0..CONTEXTS {
            let slot = self.slots[places[at]];
            let [no, yes] = if slot.key == keys[at] { slot.seen.map(usize::from) } else { [0, 0] };
            odds[at] = self.logs[yes] - self.logs[no];
            confidences[at] = 2 * ((no + yes) | 1).ilog2() as usize + usize::from(no.min(yes) == 0);
            sum += i64::from(self.sets[set].weights[at][confidences[at]]) * i64::from(odds[at]);
        }
        let unlikely = self.unlikely[(sum.abs() >> 16).min(MOST_ODDS) as usize];
        let probability = if sum < 0 { unlikely } else { (1 << PRECISION) - unlikely };
        Guess { probability, set, places, keys, odds, confidences }
    }

    #[inline]
    pub fn learn(&mut self, guess: &Guess, outcome: bool) {
        let set = &mut self.sets[guess.set];
        set.uses = set.uses.saturating_add(1);
        // The rate falls with the fourth root of the experience.
        let rate = RATE / (4 + i64::from((16 * u64::from(set.uses)).isqrt().isqrt() as u32));
        let error = rate * ((i64::from(outcome) << PRECISION) - i64::from(guess.probability));
        for at in 0..CONTEXTS {
            let weight = &mut set.weights[at][guess.confidences[at]];
            let step = (error * i64::from(guess.odds[at]) + (1 << 27)) >> 28;
            *weight = (*weight + step as i32).clamp(-1 << 20, 1 << 20);
            let slot = &mut self.slots[guess.places[at]];
            if slot.key != guess.keys[at] {
                *slot = Slot { key: guess.keys[at], seen: [0, 0] };
            }
            slot.seen[usize::from(outcome)] += 1;
            if usize::from(slot.seen[0] + slot.seen[1]) >= MOST_SEEN {
                slot.seen = slot.seen.map(|count| count.div_ceil(2));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_match_floating_point() {
        for value in [1, 2, 3, 1000, 5117, (1 << PRECISION) - 1] {
            assert!((f64::from(log(value)) + 0.5 - 256.0 * (value as f64).log2()).abs() <= 0.501);
        }
        for (odds, &share) in UNLIKELY.iter().enumerate() {
            let exact = f64::from(1 << PRECISION) / (1.0 + (odds as f64 / 256.0).exp2());
            assert!(share > 0 && (f64::from(share) - exact).abs() < 2.0 + 0.006 * exact, "{odds}");
        }
    }
}
