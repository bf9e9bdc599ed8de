//! Finds the partners of one node, and the neighbours that it shares with each, for `pairs`.
//!
//! A node's *partners* are the higher nodes that share three or more neighbours with it. Each gets a
//! row of bits, with one for each *place* in the node's list of neighbours.
//!
//! Method: each wedge to a higher node sets a bit in that node's row. Where wedges reach few of the
//! higher nodes, and rows are long, they are first counted, so that only partners need a row.
//! Cost: one or two steps for each wedge that is walked. A higher node has at least as high a degree, so
//! all rows together have no more bits than the graph has arcs, apart from rounding.

use super::bits::{count_bits, row, row_mut, scratch_row, set};
use super::limits::LEAST_SHARED;
use super::wedge_walk::{WedgeWalk, Wedges};
use crate::error::Result;
use crate::memory;

/// The first rows take the bits of the ends that are no partners. With only one, each write would wait
/// for the last.
const SPARE_ROWS: u32 = 8;

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Partner {
    pub node: u32,
    /// The number of neighbours that it shares.
    pub shared: u32,
    row: u32,
}

/// The partners of one node.
pub struct Partners {
    list: Vec<Partner>,
    count: usize,
    rows: Vec<u64>,
    /// A row of the neighbours that any partner shares.
    shared_by_any: Vec<u64>,
    /// By node: its row, if that is one word. Else the number of wedges into it, and later the number of
    /// its row. All are 0 between calls.
    by_node: Vec<u64>,
    /// Room to list the nodes that a wedge ends at.
    ends: Vec<u32>,
}

impl Partners {
    pub fn new(nodes: usize) -> Result<Self> {
        Ok(Partners {
            list: Vec::new(),
            count: 0,
            rows: Vec::new(),
            shared_by_any: Vec::new(),
            by_node: memory::zeroed(nodes)?,
            ends: memory::zeroed(nodes + 1)?,
        })
    }

    #[inline(always)]
    pub fn list(&self) -> &[Partner] {
        &self.list[..self.count]
    }

    pub fn sort(&mut self) {
        self.list[..self.count].sort_unstable_by_key(|partner| partner.node);
    }

    #[inline(always)]
    pub fn row(&self, partner: Partner, words: usize) -> &[u64] {
        row(&self.rows, partner.row as usize, words)
    }

    #[inline(always)]
    pub fn shared_by_any(&self, words: usize) -> &[u64] {
        &self.shared_by_any[..words]
    }

    /// Fills everything for the node of `wedges`. `words` is for a row of its neighbours.
    #[inline(always)]
    pub fn gather(&mut self, wedges: &Wedges, node: u32, words: usize) -> Result<()> {
        if wedges.walk == WedgeWalk::AllEnds {
            self.fill_all_rows(wedges, node, words)?;
        } else {
            let end_count = self.list_ends(wedges, words);
            self.choose_partners(wedges, end_count, words)?;
            if self.count > 0 {
                self.complete_rows(wedges, words)?;
            }
        }
        let shared_by_any = scratch_row(&mut self.shared_by_any, words)?;
        shared_by_any.fill(0);
        for partner in &self.list[..self.count] {
            let partner_row = row(&self.rows, partner.row as usize, words);
            shared_by_any.iter_mut().zip(partner_row).for_each(|(any, shared)| *any |= shared);
        }
        Ok(())
    }

    #[inline(always)]
    fn fill_all_rows(&mut self, wedges: &Wedges, node: u32, words: usize) -> Result<()> {
        let first_end = node + 1;
        let end_count = self.by_node.len() - first_end as usize;
        let rows = memory::scratch(&mut self.rows, end_count * words)?;
        rows.fill(0);
        for (place, ends) in wedges.by_place() {
            for &end in ends {
                set(rows, (end - first_end) as usize, words, place);
            }
        }
        let list = memory::scratch(&mut self.list, end_count + 1)?;
        let mut count = 0;
        for (row, bits) in (0..).zip(rows.chunks_exact(words)) {
            let shared = count_bits(bits) as u32;
            list[count] = Partner { node: first_end + row, shared, row };
            count += usize::from(shared >= LEAST_SHARED as u32);
        }
        self.count = count;
        Ok(())
    }

    /// Fills `by_node` and `ends`, and returns how many ends there are.
    #[inline(always)]
    fn list_ends(&mut self, wedges: &Wedges, words: usize) -> usize {
        let by_node = &mut self.by_node[..];
        let listed = &mut self.ends[..];
        let mut end_count = 0;
        for (place, ends) in wedges.by_place() {
            let one_wedge = if words == 1 { 1 << place } else { 1 };
            for &end in ends {
                let before = by_node[end as usize];
                by_node[end as usize] = before + one_wedge;
                listed[end_count] = end;
                end_count += usize::from(before == 0);
            }
        }
        end_count
    }

    /// Lists the partners among the ends. Rows of one word get the bits that have been set so far.
    #[inline(always)]
    fn choose_partners(&mut self, wedges: &Wedges, end_count: usize, words: usize) -> Result<()> {
        let list = memory::scratch(&mut self.list, end_count + 1)?;
        let rows = memory::scratch(&mut self.rows, if words == 1 { end_count } else { 0 })?;
        let by_node = &mut self.by_node[..];
        let mut count = 0;
        for &node in &self.ends[..end_count] {
            let found = by_node[node as usize];
            let walked = if words == 1 { found.count_ones() } else { found as u32 };
            let shared = walked + wedges.count_skipped(node);
            // 1 or 0, so that the loop needs no branch.
            let is_partner = u32::from(shared >= LEAST_SHARED as u32);
            let mut row = count as u32;
            if words == 1 {
                rows[count] = found;
                by_node[node as usize] = 0;
            } else {
                row += SPARE_ROWS;
                by_node[node as usize] = (row * is_partner).into();
            }
            list[count] = Partner { node, shared, row };
            count += is_partner as usize;
        }
        self.count = count;
        Ok(())
    }

    #[inline(always)]
    fn complete_rows(&mut self, wedges: &Wedges, words: usize) -> Result<()> {
        let partners = &self.list[..self.count];
        if words > 1 {
            let rows = memory::scratch(&mut self.rows, (SPARE_ROWS as usize + self.count) * words)?;
            rows.fill(0);
            let row_of = &mut self.by_node[..];
            for (place, ends) in wedges.by_place() {
                for &end in ends {
                    let row = row_of[end as usize].max((end % SPARE_ROWS).into());
                    set(rows, row as usize, words, place);
                }
            }
            partners.iter().for_each(|partner| row_of[partner.node as usize] = 0);
        }
        for partner in partners {
            let partner_row = row_mut(&mut self.rows, partner.row as usize, words);
            wedges.each_skipped(partner.node, |place| set(partner_row, 0, words, place));
        }
        Ok(())
    }
}
