//! A caller's array of integers, as it is.

use std::fmt::Display;

use super::edge::Edge;
use crate::error::{Error, Result};

/// A borrowed array of nodes or offsets: signed or unsigned, of 32 or 64 bits, counted from 0 or 1, and
/// perhaps with other values between them.
///
/// Functions take anything that converts into it: a slice, an array or a vector, by reference.
///
/// ```
/// use deepgraphlet::{Context, Graph, Indices};
///
/// // The pairs of a triangle, counted from 1.
/// let pairs: [i64; 6] = [1, 2, 2, 3, 3, 1];
/// let sources = Indices::from(&pairs).every(2).counted_from_one();
/// let targets = Indices::from(&pairs[1..]).every(2).counted_from_one();
/// assert_eq!(Graph::from_edges(&Context::new(), 3, sources, targets)?.edge_count(), 3);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Indices<'a> {
    values: IndexValues<'a>,
    stride: usize,
    base: u8,
}

#[derive(Clone, Copy, Debug)]
enum IndexValues<'a> {
    I32(&'a [i32]),
    U32(&'a [u32]),
    I64(&'a [i64]),
    U64(&'a [u64]),
}

macro_rules! indices_from {
    ($($variant:ident: $integer:ty),*) => {$(
        impl<'a> From<&'a [$integer]> for Indices<'a> {
            fn from(values: &'a [$integer]) -> Self {
                Indices { values: IndexValues::$variant(values), stride: 1, base: 0 }
            }
        }

        impl<'a, const N: usize> From<&'a [$integer; N]> for Indices<'a> {
            fn from(values: &'a [$integer; N]) -> Self {
                values[..].into()
            }
        }

        impl<'a> From<&'a Vec<$integer>> for Indices<'a> {
            fn from(values: &'a Vec<$integer>) -> Self {
                values[..].into()
            }
        }
    )*};
}
indices_from!(I32: i32, U32: u32, I64: i64, U64: u64);

impl Indices<'_> {
    /// Only the first value, and each one `stride` places after it. A `stride` of 0 counts as 1.
    pub fn every(self, stride: usize) -> Self {
        Indices { stride: self.stride.saturating_mul(stride.max(1)), ..self }
    }

    /// The first node, or the first offset, is 1. Messages then count positions from 1 too.
    pub fn counted_from_one(self) -> Self {
        Indices { base: 1, ..self }
    }

    pub(crate) fn len(&self) -> usize {
        let values = match self.values {
            IndexValues::I32(values) => values.len(),
            IndexValues::U32(values) => values.len(),
            IndexValues::I64(values) => values.len(),
            IndexValues::U64(values) => values.len(),
        };
        values.div_ceil(self.stride)
    }

    /// What stands for the first node: 0 or 1.
    pub(crate) fn base(&self) -> usize {
        self.base.into()
    }

    /// The value as the caller wrote it.
    #[inline(always)]
    pub(crate) fn get(&self, position: usize) -> i128 {
        let place = position * self.stride;
        match self.values {
            IndexValues::I32(values) => values[place].into(),
            IndexValues::U32(values) => values[place].into(),
            IndexValues::I64(values) => values[place].into(),
            IndexValues::U64(values) => values[place].into(),
        }
    }

    /// The value as a row, if a graph of so many `nodes` has it.
    #[inline(always)]
    pub(crate) fn row(&self, position: usize, nodes: usize) -> Option<u32> {
        let row = u32::try_from(self.get(position) - i128::from(self.base)).ok()?;
        ((row as usize) < nodes).then_some(row)
    }

    /// The error for a value that is no `row`. `place` says where it is.
    #[cold]
    pub(crate) fn out_of_range(&self, place: impl Display, position: usize, nodes: usize) -> Error {
        out_of_range(place, self.get(position), nodes, self.base())
    }
}

/// The error for the node id at some `place`, where ids count from `base`.
pub fn out_of_range(place: impl Display, id: i128, nodes: usize, base: usize) -> Error {
    let range = format!("out of range for a graph of {nodes} nodes");
    Error::argument(format!("{place} has node id {id}, {range}{}", counting_from(base)))
}

/// What a message with positions or ids ends in.
pub fn counting_from(base: usize) -> &'static str {
    if base == 0 { "" } else { " (counting from 1)" }
}

/// The two ends of some edges or pairs.
#[derive(Clone, Copy)]
pub struct Ends<'a> {
    pub sources: Indices<'a>,
    pub targets: Indices<'a>,
}

impl<'a> Ends<'a> {
    pub fn new(sources: Indices<'a>, targets: Indices<'a>) -> Result<Self> {
        check_end_counts(sources.len(), targets.len())?;
        if sources.base != targets.base {
            return Err(Error::argument(
                "the sources and the targets must count from the same number",
            ));
        }
        Ok(Ends { sources, targets })
    }

    /// The rows of the edge at `position`.
    #[inline(always)]
    pub fn edge(&self, position: usize, nodes: usize) -> Result<Edge> {
        let row = |ends: &Indices| {
            ends.row(position, nodes).ok_or_else(|| {
                ends.out_of_range(format_args!("edge {}", position + ends.base()), position, nodes)
            })
        };
        Ok([row(&self.sources)?, row(&self.targets)?])
    }
}

pub fn check_end_counts(sources: usize, targets: usize) -> Result<()> {
    if sources != targets {
        return Err(Error::argument(format!("there are {sources} sources, but {targets} targets")));
    }
    Ok(())
}
