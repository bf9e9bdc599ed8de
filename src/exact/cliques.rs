//! 4-cliques, and the graphlets of order 5 that hold one. Since it visits every triangle, this pass
//! also takes the sums over each edge's tips.
//!
//! Method: each triangle is visited at its lowest node, `low`, whose neighbours have rows of bits
//! (see `clique_rows`). The bits that the other two corners' rows share are the triangle's apexes.
//! A triangle with one apex is a 4-clique, and with two a bipyramid. `five_cliques` counts the 5-cliques,
//! and `clique_edges` has the edge orbits.
//! Cost: a row operation for each triangle, and at order 5 the cost of those two.

use super::bits::{VECTOR_WORDS, count_bits, count_common, with_constant_words};
use super::clique_edges::{CliqueEdgeSums, EdgesAroundLow, LinkCounts, TrianglesAtLow};
use super::clique_rows::CliqueRows;
use super::cost::CountingPass;
use super::five_cliques::{CliqueMethod, FiveCliques};
use super::node_sums::{NodeAdder, NodeSums};
use super::oriented::Oriented;
use super::scope::FOR_NODES;
use super::shared_sums::{SharedSums, SumsKey};
use super::subset_sums::SubsetSums;
use super::sums::{pairs_of, summable};
use crate::error::Result;
use crate::job::{Job, Summable};
use crate::memory;
use crate::simd::{prefetch, vectorised};

/// The values of the parameter `ORDER_5`.
const UP_TO_4: bool = false;
const UP_TO_5: bool = true;
/// The nodes of a 5-clique beside its lowest.
const MEMBERS_OF_5_CLIQUE: u64 = 4;

summable! {
    /// Sums over an edge's tips. They become part of its `EdgeCounts`.
    pub struct TipSums {
        /// Each 4-clique on the edge holds two of its tips.
        pub twice_cliques: u32,
        pub degrees: u32,
        /// The triangles on the edge from the tip to the lower end.
        pub beside_lower_end: u32,
        /// The triangles on the edge from the tip to the higher end.
        pub beside_higher_end: u32,
    }
}

summable! {
    /// A node's raw counts, each named after its orbit.
    pub struct CliqueNodeSums {
        pub eared_clique_far: u64,
        pub bipyramid_apex: u64,
        pub bipyramid_base: u64,
        pub clique5: u64,
    }
}

summable! {
    /// The bipyramids in which a member is an apex.
    pub struct AsApex {
        pub bipyramids: u64,
    }
}

/// Only the table for the subject is filled.
#[derive(Default)]
pub struct CliqueSums {
    pub by_node: Vec<CliqueNodeSums>,
    pub by_edge: Vec<CliqueEdgeSums>,
}

/// The sums over each edge's tips. `triangles` has the triangles on each edge.
pub fn count_order_4(job: &Job, oriented: &Oriented, triangles: &[u32]) -> Result<Vec<TipSums>> {
    let (tip_sums, _) = count::<UP_TO_4, FOR_NODES>(job, oriented, triangles, None)?;
    Ok(tip_sums)
}

/// As `count_order_4`, and the sums of order 5 too.
pub fn count_order_5<const OF_EDGES: bool>(
    job: &Job,
    oriented: &Oriented,
    triangles: &[u32],
) -> Result<(Vec<TipSums>, CliqueSums)> {
    count::<UP_TO_5, OF_EDGES>(job, oriented, triangles, None)
}

/// Any method gives the same sums.
fn count<const ORDER_5: bool, const OF_EDGES: bool>(
    job: &Job,
    oriented: &Oriented,
    triangles: &[u32],
    forced_method: Option<CliqueMethod>,
) -> Result<(Vec<TipSums>, CliqueSums)> {
    let tip_sums = SharedSums::by_edge(oriented, true)?;
    let by_node = NodeSums::new(oriented, ORDER_5 && !OF_EDGES)?;
    let by_edge = SharedSums::by_edge(oriented, ORDER_5 && OF_EDGES)?;
    let new_worker = || {
        let mut room = CliqueRoom::default();
        room.five_cliques.forced_method = forced_method;
        Ok(CliqueWorker {
            oriented,
            triangles,
            tip_sums: tip_sums.key(),
            by_node: by_node.adder()?,
            by_edge: by_edge.key(),
            rows: CliqueRows::new(oriented.graph.nodes())?,
            room,
        })
    };
    let pass = if ORDER_5 { CountingPass::Cliques } else { CountingPass::FourCliques };
    let workers = oriented.sweep(job, pass, new_worker, |worker, low| {
        vectorised(
            #[inline(always)]
            || worker.visit::<ORDER_5, OF_EDGES>(job, low),
        )
    })?;
    let hot_sums = workers.into_iter().map(|worker| worker.by_node.finish()).collect();
    let by_node = by_node.into_table(job, hot_sums)?;
    Ok((tip_sums.into_table(), CliqueSums { by_node, by_edge: by_edge.into_table() }))
}

struct CliqueWorker<'a> {
    oriented: &'a Oriented<'a>,
    triangles: &'a [u32],
    tip_sums: SumsKey<'a, TipSums>,
    by_node: NodeAdder<'a, CliqueNodeSums>,
    by_edge: SumsKey<'a, CliqueEdgeSums>,
    rows: CliqueRows,
    room: CliqueRoom,
}

/// The memory of a visit, kept for the next. Its sums by member are 0 between visits.
#[derive(Default)]
struct CliqueRoom {
    by_link: Vec<LinkCounts>,
    /// By upper member, for its edge to `low`.
    tip_sums: Vec<TipSums>,
    as_corner: Vec<CliqueNodeSums>,
    as_apex: Vec<AsApex>,
    five_cliques: FiveCliques,
    edges: EdgesAroundLow,
}

impl CliqueWorker<'_> {
    /// Adds the terms of the triangles whose lowest node is `low`.
    #[inline(always)]
    fn visit<const ORDER_5: bool, const OF_EDGES: bool>(
        &mut self,
        job: &Job,
        low: u32,
    ) -> Result<()> {
        let prefetch_for = |edge: usize| {
            prefetch(self.triangles, edge);
            self.tip_sums.prefetch(edge);
        };
        if !self.rows.gather::<ORDER_5, OF_EDGES>(
            self.oriented,
            self.triangles,
            low,
            prefetch_for,
        )? {
            return Ok(());
        }
        let words = self.rows.words();
        with_constant_words!(words, self.add_tip_sums::<ORDER_5>(job, low, words))?;
        if ORDER_5 && OF_EDGES {
            let at = TrianglesAtLow { low, rows: &self.rows, words, by_link: &self.room.by_link };
            let five_cliques = &mut self.room.five_cliques;
            self.room.edges.visit(job, self.oriented, at, five_cliques, &mut self.by_edge)?;
        } else if ORDER_5 {
            let at_low = with_constant_words!(words, self.sum_by_member(job, words))?;
            self.add_to_nodes(job, low, at_low)?;
        }
        Ok(())
    }

    /// Each corner is a tip of the edge opposite it. At order 5, this also fills `by_link`.
    #[inline(always)]
    fn add_tip_sums<const ORDER_5: bool>(
        &mut self,
        job: &Job,
        low: u32,
        words: usize,
    ) -> Result<()> {
        let rows = &self.rows;
        let members = &rows.members[..rows.upper_members];
        let at_low = memory::scratch(&mut self.room.tip_sums, members.len())?;
        let link_count = if ORDER_5 { rows.triangle_count() } else { 0 };
        let by_link = memory::scratch(&mut self.room.by_link, link_count)?;
        let low_degree = self.oriented.graph.degree(low) as u32;
        // A 4-clique has two triangles on each edge. At order 4 only its triangles that hold its
        // lowest node see it, and an edge away from that node is in just one of those.
        let weight_on_link = if ORDER_5 { 1 } else { 2 };
        for (number, middle) in members.iter().enumerate() {
            if rows.links_of(number).len() == 0 {
                continue;
            }
            if words > VECTOR_WORDS {
                job.check()?;
            }
            let middle_row = rows.row(number, words);
            // Then every other tip of the edge from `low` to `high` is an apex.
            let is_joined_to_all = ORDER_5 && middle.triangles == low_degree - 1;
            let mut on_links = self.tip_sums.open(middle.node);
            let mut to_middle = TipSums::default();
            for (link_number, link) in rows.links_of(number) {
                let high = members[link.label()];
                let apexes = if is_joined_to_all {
                    high.triangles - 1
                } else {
                    count_common(middle_row, rows.row(link.label(), words)) as u32
                };
                let triangles = self.triangles[link.edge()];
                if ORDER_5 {
                    by_link[link_number] = LinkCounts { apexes, triangles };
                }
                on_links.at(link.edge()).add(TipSums {
                    twice_cliques: weight_on_link * apexes,
                    degrees: low_degree,
                    beside_lower_end: middle.triangles,
                    beside_higher_end: high.triangles,
                });
                let with_tip = |degree: u32, beside_low: u32| TipSums {
                    twice_cliques: apexes,
                    degrees: degree,
                    beside_lower_end: beside_low,
                    beside_higher_end: triangles,
                };
                at_low[link.label()].add(with_tip(middle.degree, middle.triangles));
                to_middle.add(with_tip(high.degree, high.triangles));
            }
            at_low[number].add(to_middle);
        }
        let mut edges_of_low = self.tip_sums.open(low);
        for (member, sums) in members.iter().zip(at_low) {
            edges_of_low.at(member.edge as usize).add(std::mem::take(sums));
        }
        Ok(())
    }

    /// Fills `as_corner` and `as_apex`, and returns the sums of `low`, but for the 5-cliques.
    #[inline(always)]
    fn sum_by_member(&mut self, job: &Job, words: usize) -> Result<CliqueNodeSums> {
        let rows = &self.rows;
        let as_corner = memory::scratch(&mut self.room.as_corner, rows.members.len())?;
        let as_apex = memory::scratch(&mut self.room.as_apex, rows.members.len())?;
        let mut at_low = CliqueNodeSums::default();
        for (number, middle) in rows.members[..rows.upper_members].iter().enumerate() {
            if rows.links_of(number).len() == 0 {
                continue;
            }
            if words > VECTOR_WORDS {
                job.check()?;
            }
            let middle_row = rows.row(number, words);
            let tips = count_bits(middle_row);
            let mut apex_sums = SubsetSums::new(middle_row, tips, as_apex);
            let mut at_middle = CliqueNodeSums::default();
            for (link_number, link) in rows.links_of(number) {
                let on_link = self.room.by_link[link_number];
                let apexes = u64::from(on_link.apexes);
                let at_corner = |opposite_triangles: u32| CliqueNodeSums {
                    // An apex, and an ear on the edge opposite the corner.
                    eared_clique_far: apexes * u64::from(opposite_triangles),
                    // Two apexes.
                    bipyramid_base: pairs_of(apexes),
                    ..CliqueNodeSums::default()
                };
                at_low.add(at_corner(on_link.triangles));
                at_middle.add(at_corner(rows.members[link.label()].triangles));
                as_corner[link.label()].add(at_corner(middle.triangles));
                if apexes > 1 {
                    // Each apex makes a bipyramid with any other apex.
                    let with_others = AsApex { bipyramids: apexes - 1 };
                    if apexes == tips - 1 {
                        apex_sums.add_but_at(link.label(), with_others);
                    } else {
                        apex_sums.add(rows.row(link.label(), words), apexes, with_others);
                    }
                }
            }
            apex_sums.finish();
            as_corner[number].add(at_middle);
        }
        Ok(at_low)
    }

    /// Ends the visit.
    #[inline(always)]
    fn add_to_nodes(&mut self, job: &Job, low: u32, at_low: CliqueNodeSums) -> Result<()> {
        let CliqueRoom { as_corner, as_apex, five_cliques, .. } = &mut self.room;
        let cliques = five_cliques.count::<FOR_NODES>(job, &self.rows, |_, _, _| {})?;
        let clique5 = cliques.iter().sum::<u64>() / MEMBERS_OF_5_CLIQUE;
        self.by_node.add(low, CliqueNodeSums { clique5, ..at_low });
        for (number, member) in self.rows.members.iter().enumerate() {
            let sums = CliqueNodeSums {
                bipyramid_apex: std::mem::take(&mut as_apex[number]).bipyramids,
                clique5: cliques.get(number).copied().unwrap_or(0),
                ..std::mem::take(&mut as_corner[number])
            };
            if sums != CliqueNodeSums::default() {
                self.by_node.add(member.node, sums);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::five_cliques::FINDS_PER_LINK;
    use crate::exact::scope::FOR_EDGES;
    use crate::exact::{triangles, twin};
    use crate::graphlets::{edge_orbit, node_orbit};

    #[test]
    fn tip_sums_match_the_twin_at_both_orders() {
        twin::check_pass(|job, oriented, truth| {
            let triangles = triangles::per_edge(job, oriented).unwrap();
            let tips = count_order_4(job, oriented, &triangles).unwrap();
            truth
                .assert_edges(edge_orbit::CLIQUE4, |edge| u128::from(tips[edge].twice_cliques) / 2);
            let (with_nodes, _) = count_order_5::<FOR_NODES>(job, oriented, &triangles).unwrap();
            let (with_edges, _) = count_order_5::<FOR_EDGES>(job, oriented, &triangles).unwrap();
            assert_eq!(with_nodes, tips);
            assert_eq!(with_edges, tips);
        });
    }

    #[test]
    fn the_sums_of_nodes_match_the_twin() {
        twin::check_pass(|job, oriented, truth| {
            let triangles = triangles::per_edge(job, oriented).unwrap();
            let (_, sums) = count_order_5::<FOR_NODES>(job, oriented, &triangles).unwrap();
            let sums = sums.by_node;
            // A 4-clique has three edges away from the node, and its other two nodes pass as ears.
            truth.assert_nodes(node_orbit::EARED_CLIQUE_FAR, |node| {
                let overlaps = 3 * 2 * truth.nodes[node][node_orbit::CLIQUE4];
                u128::from(sums[node].eared_clique_far) - overlaps
            });
            truth.assert_nodes(node_orbit::BIPYRAMID_APEX, |node| sums[node].bipyramid_apex.into());
            truth.assert_nodes(node_orbit::BIPYRAMID_BASE, |node| sums[node].bipyramid_base.into());
            truth.assert_nodes(node_orbit::CLIQUE5, |node| sums[node].clique5.into());
        });
    }

    #[test]
    fn the_sums_of_edges_match_the_twin() {
        twin::check_pass(|job, oriented, truth| {
            let triangles = triangles::per_edge(job, oriented).unwrap();
            let (_, sums) = count_order_5::<FOR_EDGES>(job, oriented, &triangles).unwrap();
            let sums = sums.by_edge;
            truth.assert_edges(edge_orbit::BIPYRAMID_SIDE, |edge| sums[edge].bipyramid_side.into());
            truth.assert_edges(edge_orbit::BIPYRAMID_BASE, |edge| sums[edge].bipyramid_base.into());
            truth.assert_edges(edge_orbit::CLIQUE5, |edge| {
                (sums[edge].clique5 / FINDS_PER_LINK).into()
            });
        });
    }

    #[test]
    fn either_method_counts_the_5_cliques() {
        twin::check_pass(|job, oriented, truth| {
            let triangles = triangles::per_edge(job, oriented).unwrap();
            for method in [CliqueMethod::ByTriangles, CliqueMethod::ByGaps].map(Some) {
                let of_nodes = count::<UP_TO_5, FOR_NODES>(job, oriented, &triangles, method);
                let by_node = of_nodes.unwrap().1.by_node;
                truth.assert_nodes(node_orbit::CLIQUE5, |node| by_node[node].clique5.into());
                let of_edges = count::<UP_TO_5, FOR_EDGES>(job, oriented, &triangles, method);
                let by_edge = of_edges.unwrap().1.by_edge;
                truth.assert_edges(edge_orbit::CLIQUE5, |edge| {
                    (by_edge[edge].clique5 / FINDS_PER_LINK).into()
                });
            }
        });
    }
}
