//! The graphlets in which a pair of nodes shares three neighbours, a *triple*.
//!
//! Call an edge within the triple a *chord*. Then the graphlets are:
//!
//! - K(2,3): the pair, and any triple.
//! - The chorded K(2,3): the pair, a chord, and any other shared neighbour as the free node.
//! - The wheel: the pair, and two chords that meet. They meet at the hub, and the pair are opposite
//!   nodes of the rim. A rim has two such pairs, so each wheel is found twice.
//!
//! Method: each pair is visited at its lower node; the higher one is that node's *partner*.
//! `pair_wedges` gives each partner a row of bits for the neighbours that it shares, and `pair_chords`
//! finds the edges among those. `pair_nodes`, `pair_uniform` or `pair_edges` then counts a row's triples.
//! The triples of three hubs above both nodes are taken off by `hub_split`, since `hub_triples` counts them all.
//! So a pair that shares nothing else need never be found, and most pairs of a web graph are such.
//! Cost: a step for each wedge that is walked, and a row operation for each wedge to a partner.

use super::bits::{LIST_SLACK, with_constant_words, words_for};
use super::cost::CountingPass;
use super::hub_choice::first_hub;
use super::hub_split::{HubSplit, PartnerRows};
use super::hub_triples::HubTriples;
use super::limits::LEAST_SHARED;
use super::marks::Marks;
use super::node_sums::NodeSums;
use super::oriented::Oriented;
use super::pair_chords::ChordGraph;
use super::pair_edges::EdgesAroundNode;
use super::pair_nodes::TripleBatch;
use super::pair_sums::{MiddleTerms, PairAdders, PairSums, Sign, add_to_middles};
use super::pair_uniform::{UniformChords, UniformPairs};
use super::pair_wedges::Partners;
use super::shared_sums::SharedSums;
use super::top_links::TopLinks;
use super::wedge_walk::{WalkRequest, WedgeWalk, Wedges};
use crate::error::Result;
use crate::job::Job;
use crate::memory;
use crate::simd::vectorised;

/// `triangles` has the triangles on each edge.
pub fn count<const OF_EDGES: bool>(
    job: &Job,
    oriented: &Oriented,
    triangles: &[u32],
) -> Result<PairSums> {
    count_by::<OF_EDGES>(job, oriented, triangles, first_hub(oriented.graph), None)
}

/// Any `first_hub` and any walk give the same sums.
fn count_by<const OF_EDGES: bool>(
    job: &Job,
    oriented: &Oriented,
    triangles: &[u32],
    first_hub: u32,
    forced_walk: Option<WedgeWalk>,
) -> Result<PairSums> {
    let nodes = oriented.graph.nodes();
    let top_links = TopLinks::new(oriented)?;
    let by_node = NodeSums::new(oriented, !OF_EDGES)?;
    let by_arc = SharedSums::by_arc(oriented, OF_EDGES)?;
    let new_worker = || {
        Ok(PairWorker {
            oriented,
            triangles,
            top_links: &top_links,
            first_hub,
            forced_walk,
            sums: PairAdders { by_node: by_node.adder()?, by_arc: by_arc.key() },
            marks: Marks::new(nodes)?,
            partners: Partners::new(nodes)?,
            chords: ChordGraph::default(),
            hub_triples: HubTriples::new(first_hub, nodes)?,
            hub_split: HubSplit::new(oriented.graph, first_hub),
            room: PairRoom {
                by_place: Vec::new(),
                added: TripleBatch::new(Sign::Plus),
                taken_off: TripleBatch::new(Sign::Minus),
                places: Vec::new(),
                edges: EdgesAroundNode::default(),
            },
        })
    };
    let workers = oriented.sweep(job, CountingPass::Pairs, new_worker, |worker, node| {
        if node >= first_hub {
            worker.hub_triples.visit::<OF_EDGES>(job, oriented, node, &mut worker.sums)?;
        }
        if oriented.graph.degree(node) < LEAST_SHARED {
            return Ok(());
        }
        let words = words_for(oriented.graph.degree(node));
        vectorised(
            #[inline(always)]
            || with_constant_words!(words, worker.visit::<OF_EDGES>(job, node, words)),
        )
    })?;
    let hot_sums = workers.into_iter().map(|worker| worker.sums.by_node.finish()).collect();
    Ok(PairSums {
        by_node: by_node.into_table(job, hot_sums)?,
        by_edge: oriented.join_arcs(job, &by_arc.into_table())?,
    })
}

struct PairWorker<'a> {
    oriented: &'a Oriented<'a>,
    triangles: &'a [u32],
    top_links: &'a TopLinks,
    first_hub: u32,
    forced_walk: Option<WedgeWalk>,
    sums: PairAdders<'a>,
    marks: Marks,
    partners: Partners,
    chords: ChordGraph,
    hub_triples: HubTriples,
    hub_split: HubSplit<'a>,
    room: PairRoom,
}

/// The memory of a visit, kept for the next.
struct PairRoom {
    /// For nodes with uniform chords. All are 0 between visits.
    by_place: Vec<MiddleTerms>,
    /// For other nodes: all triples, and those that are taken off again.
    added: TripleBatch,
    taken_off: TripleBatch,
    /// For edges.
    places: Vec<u32>,
    edges: EdgesAroundNode,
}

impl PairWorker<'_> {
    /// Adds the terms of the pairs whose lower node is `node`.
    #[inline(always)]
    fn visit<const OF_EDGES: bool>(&mut self, job: &Job, node: u32, words: usize) -> Result<()> {
        let oriented = self.oriented;
        let upper = oriented.upper(node);
        let upper_hubs = upper.len() - upper.partition_point(|&other| other < self.first_hub);
        // Any two may be skipped, since a partner needs a third.
        let skippable = upper_hubs.max(LEAST_SHARED - 1).min(upper.len());
        let request = WalkRequest { node, skippable, words, forced_walk: self.forced_walk };
        let wedges = Wedges::of(oriented, self.top_links, &mut self.marks, request)?;
        self.partners.gather(&wedges, node, words)?;
        if self.partners.list().is_empty() {
            return Ok(());
        }
        let shared = self.partners.shared_by_any(words);
        let uniform = self.chords.list_members(oriented, self.triangles, node, shared)?;
        let rows = PartnerRows { node, upper_hubs, words };
        if !OF_EDGES && let Some(chords) = uniform {
            return self.add_uniform_pairs(job, rows, chords);
        }
        let marks = &mut self.marks;
        self.chords.link_members::<OF_EDGES>(oriented, self.triangles, marks, node, words)?;
        if OF_EDGES { self.add_to_edges(job, rows) } else { self.add_to_nodes(job, rows) }
    }

    #[inline(always)]
    fn add_uniform_pairs(
        &mut self,
        job: &Job,
        rows: PartnerRows,
        chords: UniformChords,
    ) -> Result<()> {
        let neighbours = self.oriented.graph.neighbours(rows.node);
        let by_node = &mut self.sums.by_node;
        let by_place = memory::scratch(&mut self.room.by_place, neighbours.len())?;
        let shared = self.partners.shared_by_any(rows.words);
        let mut pairs = UniformPairs::new(chords, shared, by_place);
        self.hub_split.each_row(
            job,
            &self.partners,
            rows,
            #[inline(always)]
            |partner, row, sign| pairs.add(partner, row, sign, by_node),
        )?;
        by_node.add(rows.node, pairs.finish());
        add_to_middles(neighbours, by_place, Sign::Plus, by_node);
        Ok(())
    }

    #[inline(always)]
    fn add_to_nodes(&mut self, job: &Job, rows: PartnerRows) -> Result<()> {
        let PartnerRows { node, upper_hubs, words } = rows;
        let neighbours = self.oriented.graph.neighbours(node);
        let PairRoom { added, taken_off, .. } = &mut self.room;
        let by_node = &mut self.sums.by_node;
        let partner_count = self.partners.list().len();
        let has_hub_triples = upper_hubs >= LEAST_SHARED;
        added.start(neighbours.len(), partner_count, words)?;
        if has_hub_triples {
            taken_off.start(neighbours.len(), partner_count, words)?;
        }
        self.hub_split.each_row(
            job,
            &self.partners,
            rows,
            #[inline(always)]
            |partner, row, sign| match sign {
                Sign::Plus => added.push(partner, row, &self.chords, by_node),
                Sign::Minus => taken_off.push(partner, row, &self.chords, by_node),
            },
        )?;
        added.finish(node, neighbours, &self.chords, words, by_node);
        if has_hub_triples {
            taken_off.finish(node, neighbours, &self.chords, words, by_node);
        }
        Ok(())
    }

    #[inline(always)]
    fn add_to_edges(&mut self, job: &Job, rows: PartnerRows) -> Result<()> {
        let oriented = self.oriented;
        let node = rows.node;
        let PairRoom { places, edges, .. } = &mut self.room;
        let by_arc = &mut self.sums.by_arc;
        self.partners.sort();
        let room = memory::scratch(places, oriented.graph.degree(node) + LIST_SLACK)?;
        edges.start(oriented, &self.chords, node)?;
        self.hub_split.each_row(
            job,
            &self.partners,
            rows,
            #[inline(always)]
            |partner, row, sign| {
                let places = edges.count_triples(&self.chords, row, sign, room);
                edges.add_to_wedges(oriented, [node, partner], places, sign, by_arc);
            },
        )?;
        edges.hand_over(oriented, &self.chords, node, by_arc);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::WedgeWalk::*;
    use super::*;
    use crate::exact::scope::{FOR_EDGES, FOR_NODES};
    use crate::exact::{triangles, twin};

    /// The sums by each walk, with no hubs, a few, half of the nodes and all of them.
    fn by_every_method<const OF_EDGES: bool>(job: &Job, oriented: &Oriented) -> Vec<PairSums> {
        let triangles = triangles::per_edge(job, oriented).unwrap();
        let nodes = oriented.graph.nodes() as u32;
        let mut all = Vec::new();
        for first_hub in [nodes, nodes.saturating_sub(4), nodes / 2, 0] {
            for walk in [AllEnds, ListingEnds, SkippingTop, SkippingAny] {
                let sums = count_by::<OF_EDGES>(job, oriented, &triangles, first_hub, Some(walk));
                all.push(sums.unwrap());
            }
        }
        all
    }

    #[test]
    fn the_sums_of_nodes_match_the_twin() {
        use crate::graphlets::node_orbit::*;
        twin::check_pass(|job, oriented, truth| {
            for PairSums { by_node: sums, .. } in by_every_method::<FOR_NODES>(job, oriented) {
                truth.assert_nodes(K23_TRIPLE, |node| sums[node].k23_triple.into());
                truth.assert_nodes(K23_PAIR, |node| sums[node].k23_pair / 6);
                truth.assert_nodes(CHORDED_K23_FREE, |node| sums[node].chorded_k23_free.into());
                truth.assert_nodes(CHORDED_K23_PAIR, |node| sums[node].chorded_k23_pair.into());
                truth.assert_nodes(CHORDED_K23_CHORD, |node| sums[node].chorded_k23_chord.into());
                truth.assert_nodes(WHEEL_RIM, |node| sums[node].wheel_rim.into());
                truth.assert_nodes(WHEEL_HUB, |node| u128::from(sums[node].wheel_hub) / 2);
            }
        });
    }

    #[test]
    fn the_sums_of_edges_match_the_twin() {
        use crate::graphlets::edge_orbit::*;
        twin::check_pass(|job, oriented, truth| {
            for PairSums { by_edge: sums, .. } in by_every_method::<FOR_EDGES>(job, oriented) {
                truth.assert_edges(K23, |edge| sums[edge].k23.into());
                truth.assert_edges(CHORDED_K23_FREE, |edge| sums[edge].chorded_k23_free.into());
                truth.assert_edges(CHORDED_K23_SIDE, |edge| sums[edge].chorded_k23_side.into());
                truth.assert_edges(CHORDED_K23_CHORD, |edge| sums[edge].chorded_k23_chord.into());
                truth.assert_edges(WHEEL_RIM, |edge| u128::from(sums[edge].wheel_rim) / 2);
                truth.assert_edges(WHEEL_SPOKE, |edge| sums[edge].wheel_spoke.into());
            }
        });
    }
}
