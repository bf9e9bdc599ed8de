//! Leaves out of `pairs` the triples that `hub_triples` counts: those of three hubs above both nodes.
//!
//! Method: a partner's row of shared neighbours is added, and its row of shared hubs is taken off.
//! Cost: a row operation for each partner.

use super::bits::{count_bits, keep_from, scratch_row};
use super::limits::LEAST_SHARED;
use super::pair_sums::Sign;
use super::pair_wedges::Partners;
use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;

/// The words of rows that are handled between two checks for cancellation.
const WORDS_PER_CHECK: usize = 1 << 18;

/// The node whose partners are visited.
#[derive(Clone, Copy)]
pub struct PartnerRows {
    pub node: u32,
    /// How many of its upper neighbours are hubs.
    pub upper_hubs: usize,
    /// In a row of its neighbours.
    pub words: usize,
}

pub struct HubSplit<'a> {
    graph: &'a Graph,
    first_hub: u32,
    /// A row of the hubs above both nodes that one pair shares.
    shared_hubs: Vec<u64>,
}

impl<'a> HubSplit<'a> {
    pub fn new(graph: &'a Graph, first_hub: u32) -> Self {
        HubSplit { graph, first_hub, shared_hubs: Vec::new() }
    }

    /// Visits each partner with a row of three or more neighbours, and the sign of their triples.
    #[inline(always)]
    pub fn each_row(
        &mut self,
        job: &Job,
        partners: &Partners,
        rows: PartnerRows,
        mut visit: impl FnMut(u32, &[u64], Sign),
    ) -> Result<()> {
        let PartnerRows { node, upper_hubs, words } = rows;
        let neighbours = self.graph.neighbours(node);
        let shared_hubs = scratch_row(&mut self.shared_hubs, words)?;
        let mut unchecked_words = 0;
        for &partner in partners.list() {
            unchecked_words += partner.shared as usize * words;
            if unchecked_words > WORDS_PER_CHECK {
                job.check()?;
                unchecked_words = 0;
            }
            let shared = partners.row(partner, words);
            let mut hub_count = 0;
            if upper_hubs >= LEAST_SHARED {
                let mut first_place = neighbours.len() - upper_hubs;
                if partner.node >= self.first_hub {
                    first_place = neighbours.partition_point(|&other| other <= partner.node);
                }
                keep_from(shared, first_place, shared_hubs);
                hub_count = count_bits(shared_hubs) as usize;
            }
            if hub_count == partner.shared as usize {
                continue;
            }
            visit(partner.node, shared, Sign::Plus);
            if hub_count >= LEAST_SHARED {
                visit(partner.node, shared_hubs, Sign::Minus);
            }
        }
        Ok(())
    }
}
