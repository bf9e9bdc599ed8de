//! From a collection's listings, in any order, to its distinct edges, graph by graph.
//!
//! Method: sort the listings by their ends, which brings those of one edge together, and note each
//! edge's first listing. Then go through the listings in their own order, and give each first one
//! the next row of its graph.
//! Cost: O(m log m) for m listings.

use bytemuck::Zeroable;

use crate::error::Result;
use crate::graph::edge::{Edge, is_loop, lower_first};
use crate::graph::ends::span;
use crate::job::Job;
use crate::memory;

/// The row of a listed edge that is a loop.
pub const NO_ROW: u32 = u32::MAX;
/// A listing takes 8 bytes as it is given, 4 for its row, and 12 to sort it. Its 8 as a distinct edge
/// come once those are freed.
const BYTES_PER_LISTING: usize = 24;
/// Where its vertices end, and where its edges end.
const BYTES_PER_GRAPH: usize = 8;
/// Listings between two checks for cancellation.
const LISTINGS_PER_CHECK: usize = 1 << 16;

#[derive(Default)]
pub struct DistinctEdges {
    /// Each as it was first listed, between vertices that each graph numbers from 0.
    pub rows: Vec<Edge>,
    /// Where each graph's rows end.
    pub ends: Vec<u32>,
    /// Each listing's row, or `NO_ROW`.
    pub row_of_listing: Vec<u32>,
}

/// The listings that are no edge of a simple graph.
#[derive(Default)]
pub struct DroppedListings {
    pub loops: usize,
    /// Listings of an edge beyond one in each direction.
    pub repeats: usize,
}

/// `given` is between vertices that are numbered through all graphs.
pub fn distinct_edges(
    job: &Job,
    vertex_ends: &[u32],
    given: &[Edge],
) -> Result<(DistinctEdges, DroppedListings)> {
    let bytes = BYTES_PER_LISTING * given.len() + BYTES_PER_GRAPH * vertex_ends.len();
    job.budget("the collection", bytes as u64, 0)?;
    let (firsts, dropped) = FirstListings::find(job, vertex_ends, given)?;
    Ok((firsts.into_rows(job, vertex_ends, given)?, dropped))
}

#[derive(Clone, Copy, Zeroable)]
struct SortedListing {
    low: u32,
    high: u32,
    /// Its index among the given edges.
    place: u32,
}

impl SortedListing {
    /// The ends and then the place, as one number, which is compared without a branch.
    fn key(&self) -> u128 {
        let ends = u128::from(self.low) << u32::BITS | u128::from(self.high);
        ends << u32::BITS | u128::from(self.place)
    }
}

struct FirstListings {
    /// For each listing, the place of its edge's first listing, or `NO_ROW` for a loop.
    first_of_listing: Vec<u32>,
    /// Each graph's number of distinct edges.
    edge_counts: Vec<u32>,
}

impl FirstListings {
    fn find(job: &Job, vertex_ends: &[u32], given: &[Edge]) -> Result<(Self, DroppedListings)> {
        let mut sorted = job.map(given.len(), |place| {
            let [low, high] = lower_first(given[place]);
            Ok(SortedListing { low, high, place: place as u32 })
        })?;
        job.sort(&mut sorted, SortedListing::key)?;
        let mut first_of_listing: Vec<u32> = memory::zeroed(given.len())?;
        let mut edge_counts: Vec<u32> = memory::zeroed(vertex_ends.len())?;
        let mut dropped = DroppedListings::default();
        let mut graph = 0;
        for listings in sorted.chunk_by(|one, next| one.low == next.low && one.high == next.high) {
            let first = listings[0];
            if is_loop([first.low, first.high]) {
                for listing in listings {
                    first_of_listing[listing.place as usize] = NO_ROW;
                }
                dropped.loops += listings.len();
                continue;
            }
            let mut is_listed_both_ways = false;
            for listing in listings {
                first_of_listing[listing.place as usize] = first.place;
                is_listed_both_ways |= given[listing.place as usize] != given[first.place as usize];
            }
            let directions = if is_listed_both_ways { 2 } else { 1 };
            dropped.repeats += listings.len() - directions;
            while vertex_ends[graph] <= first.low {
                graph += 1;
            }
            edge_counts[graph] += 1;
        }
        Ok((FirstListings { first_of_listing, edge_counts }, dropped))
    }

    /// Both of its vectors are overwritten in place, and become part of the result.
    fn into_rows(self, job: &Job, vertex_ends: &[u32], given: &[Edge]) -> Result<DistinctEdges> {
        // Each graph's next free row. It moves from the graph's start to its end.
        let mut next_rows = self.edge_counts;
        let mut total = 0;
        for slot in &mut next_rows {
            let count = std::mem::replace(slot, total);
            total += count;
        }
        let mut rows: Vec<Edge> = memory::zeroed(total as usize)?;
        // Before `place` it holds rows, and from there on still the places of first listings.
        let mut row_of_listing = self.first_of_listing;
        let mut graph = 0;
        let mut vertices = 0..0;
        for (place, edge) in given.iter().enumerate() {
            if place.is_multiple_of(LISTINGS_PER_CHECK) {
                job.check()?;
            }
            let first = row_of_listing[place];
            if first == NO_ROW {
                continue;
            }
            if first as usize != place {
                row_of_listing[place] = row_of_listing[first as usize];
                continue;
            }
            // Most edges lie in the same graph as the one before.
            if !vertices.contains(&(edge[0] as usize)) {
                graph = vertex_ends.partition_point(|&end| end <= edge[0]);
                vertices = span(vertex_ends, graph..graph + 1);
            }
            let row = next_rows[graph];
            next_rows[graph] += 1;
            rows[row as usize] = edge.map(|vertex| vertex - vertices.start as u32);
            row_of_listing[place] = row;
        }
        Ok(DistinctEdges { rows, ends: next_rows, row_of_listing })
    }
}
