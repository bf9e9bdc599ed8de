//! What the page needs to draw a node's neighbourhood: some neighbours, and the edges among them.
//!
//! Each node has its own record, so the page's size does not depend on the number of edges. A record
//! has each drawn neighbour's place on the page, and then a bit for each pair of the drawn nodes. With
//! directions, that is a bit for each way.
//! Cost: O(k² log Δ) a node, for k drawn neighbours.

use super::digits::{self, BITS_PER_DIGIT};
use crate::error::Result;
use crate::graph::{Graph, kind};
use crate::job::Job;
use crate::memory;

/// More neighbours than this leave no room for their names.
const MOST_DRAWN: usize = 40;
/// Above this many nodes, half as many are drawn. Either way, the records take at most about 3 MB.
const MOST_NODES_FULLY_DRAWN: usize = 5000;

#[derive(Clone, Copy)]
pub struct Neighbourhoods<'a> {
    graph: &'a Graph,
    /// Each arc's kind, if directions are drawn.
    kinds: Option<&'a [u8]>,
    pub most_drawn: usize,
}

impl<'a> Neighbourhoods<'a> {
    pub fn new(graph: &'a Graph, directed: bool) -> Result<Self> {
        let kinds = if directed { Some(&graph.needed_directions()?.kinds[..]) } else { None };
        let is_large = graph.nodes() > MOST_NODES_FULLY_DRAWN;
        let most_drawn = if is_large { MOST_DRAWN / 2 } else { MOST_DRAWN };
        Ok(Neighbourhoods { graph, kinds, most_drawn })
    }

    /// The ranks of a row's neighbours of highest degree, which the page is likeliest to hold.
    pub fn drawn(&self, row: u32) -> &'a [u32] {
        let neighbours = self.graph.neighbours(self.graph.rank(row as usize));
        &neighbours[neighbours.len().saturating_sub(self.most_drawn)..]
    }

    /// The length of `encode`'s text.
    pub fn text_bytes(&self, page_rows: &[u32]) -> usize {
        let digits_per_place = digits::width_for(page_rows.len());
        let bits_per_pair = if self.kinds.is_some() { 2 } else { 1 };
        let record_bytes = |&row: &u32| {
            let drawn = self.drawn(row).len();
            let pairs = (drawn + 1) * drawn / 2;
            drawn * digits_per_place + (pairs * bits_per_pair).div_ceil(BITS_PER_DIGIT)
        };
        page_rows.iter().map(record_bytes).sum()
    }

    /// The rows' records, end to end. A neighbour that is not on the page gets the place after the last.
    pub fn encode(&self, job: &Job, page_rows: &[u32]) -> Result<String> {
        let rank_and_place = |(place, &row): (usize, &u32)| (self.graph.rank(row as usize), place);
        let mut places = memory::collect(page_rows.iter().enumerate().map(rank_and_place))?;
        job.sort(&mut places, |&(rank, _)| rank)?;
        let place_of = |rank: u32| match places.binary_search_by_key(&rank, |&(rank, _)| rank) {
            Ok(found) => places[found].1,
            Err(_) => page_rows.len(),
        };

        let digits_per_place = digits::width_for(page_rows.len());
        let mut text = String::new();
        memory::reserve_text(&mut text, self.text_bytes(page_rows))?;
        job.phase(c"drawing neighbourhoods", page_rows.len())?;
        for &row in page_rows {
            let neighbours = self.drawn(row);
            for &neighbour in neighbours {
                digits::push_number(&mut text, place_of(neighbour), digits_per_place);
            }
            let centre = self.graph.rank(row as usize);
            digits::push_bits(&mut text, &self.links_among(&[&[centre], neighbours].concat()));
            job.advance(1)?;
        }
        Ok(text)
    }

    /// For each node and each earlier one: whether they are adjacent. With directions: whether an arc
    /// leads to the earlier one, and whether one leads back.
    fn links_among(&self, nodes: &[u32]) -> Vec<bool> {
        let mut links = Vec::new();
        for (place, &node) in nodes.iter().enumerate() {
            for &earlier in &nodes[..place] {
                let arc = self.graph.arc_between(node, earlier);
                let Some(kinds) = self.kinds else {
                    links.push(arc.is_some());
                    continue;
                };
                // The arc starts at the lower rank.
                let from_lower = arc.map(|arc| usize::from(kinds[arc]));
                let from_node =
                    if node < earlier { from_lower } else { from_lower.map(kind::reversed) };
                links.push(matches!(from_node, Some(kind::OUT | kind::MUTUAL)));
                links.push(matches!(from_node, Some(kind::IN | kind::MUTUAL)));
            }
        }
        links
    }
}
