//! An exact search for the rows that are most like a query, which skips most of the others.
//!
//! Method: a tree of [boxes](super::boxes), in *blocks* of `LANES`. At level 0 there is a box for each
//! [group](super::groups) of equal rows, and at every other level one around each block of the level
//! below. A search enters the nearest box of a block first, and skips those that are too far to improve
//! its shortlist. A group that it reaches is measured by `Similarity::between`, so the bounds decide
//! only what is skipped.
//!
//! Cost: building takes a row's width for each group. So does each box that a search bounds: at worst
//! all of them, and on real graphs a few thousand.

use std::ops::Range;

use super::boxes::{self, Column, LANES, Limit, Rounded};
use super::groups::{Groups, Rows};
use super::shortlist::{Match, Shortlist};
use crate::analysis::similarity::{Prepared, Similarity};
use crate::error::Result;
use crate::job::Job;
use crate::memory::Pages;

/// A search checks for cancelling at the blocks of this level, which each have 4,096 groups below.
const CHECKED_LEVEL: usize = 2;

/// The memory of an index's boxes, which one index after another can use.
pub struct IndexRoom(Pages<Column>);

impl IndexRoom {
    pub fn new(measure: Similarity, rows: usize) -> Result<IndexRoom> {
        let blocks: usize = levels(rows).iter().map(|level| level.blocks.len()).sum();
        Ok(IndexRoom(Pages::zeroed(blocks * measure.width())?))
    }
}

struct Level {
    boxes: usize,
    /// Where its blocks are among those of all levels.
    blocks: Range<usize>,
}

/// From level 0 up to the root, which is one block. There are none without groups.
fn levels(groups: usize) -> Vec<Level> {
    let mut levels = Vec::new();
    let mut boxes = groups;
    let mut first_block = 0;
    while boxes > 0 {
        let blocks = boxes.div_ceil(LANES);
        levels.push(Level { boxes, blocks: first_block..first_block + blocks });
        first_block += blocks;
        boxes = if blocks > 1 { blocks } else { 0 };
    }
    levels
}

pub struct Index<'a> {
    measure: Similarity,
    /// The node of each row, ascending.
    nodes: &'a [u32],
    groups: Groups<'a>,
    levels: Vec<Level>,
    /// Block after block.
    columns: &'a [Column],
}

struct Query<'a> {
    cells: &'a [Prepared],
    rounded: Vec<Rounded>,
    shortlist: &'a mut Shortlist,
}

impl Query<'_> {
    fn limit(&self) -> Limit {
        Limit::of(self.shortlist.least_similarity())
    }
}

impl<'a> Index<'a> {
    /// About the memory that it takes with its room, beside the rows themselves.
    pub fn bytes_per_row(measure: Similarity) -> usize {
        // Each level has 1 / LANES as many blocks as the last, which sums to 1 / (LANES − 1) a row.
        let boxes = (measure.width() * size_of::<Column>()).div_ceil(LANES - 1);
        boxes + Groups::BYTES_PER_ROW
    }

    pub fn new(
        job: &Job,
        rows: Rows<'a>,
        nodes: &'a [u32],
        room: &'a mut IndexRoom,
    ) -> Result<Self> {
        let measure = rows.measure;
        let width = measure.width();
        let groups = Groups::of(job, rows, LANES)?;
        let levels = levels(groups.len());
        let mut below: Option<&[Column]> = None;
        let mut unused = &mut room.0[..];
        for level in &levels {
            let (columns, rest) = unused.split_at_mut(level.blocks.len() * width);
            job.each(columns.chunks_mut(width).enumerate(), |(block, columns)| {
                for lane in 0..LANES {
                    // Spare lanes repeat the last box, so that they do not widen the box around them.
                    let child = (block * LANES + lane).min(level.boxes - 1);
                    match below {
                        None => boxes::set_to_row(columns, lane, measure, groups.cells(child)),
                        Some(below) => boxes::set_around(columns, lane, &below[child * width..]),
                    }
                }
                Ok(())
            })?;
            below = Some(columns);
            unused = rest;
        }
        Ok(Index { measure, nodes, groups, levels, columns: &room.0 })
    }

    /// Leaves `shortlist` as if it had been offered every node.
    pub fn search(&self, job: &Job, cells: &[Prepared], shortlist: &mut Shortlist) -> Result<()> {
        let Some(root_level) = self.levels.len().checked_sub(1) else { return Ok(()) };
        let rounded = Rounded::row(self.measure, cells).collect();
        self.search_block(job, &mut Query { cells, rounded, shortlist }, root_level, 0)
    }

    fn search_block(&self, job: &Job, query: &mut Query, level: usize, block: usize) -> Result<()> {
        if level == CHECKED_LEVEL {
            job.check()?;
        }
        let width = self.measure.width();
        let Level { boxes, blocks } = &self.levels[level];
        let columns = &self.columns[(blocks.start + block) * width..][..width];
        let limit = query.limit();
        let bounds = boxes::bounds(self.measure, &query.rounded, columns, limit);

        let first_child = block * LANES;
        // The boxes that may hold a match.
        let mut lanes = [0; LANES];
        let mut open = 0;
        for (lane, &bound) in bounds.iter().enumerate().take(boxes - first_child) {
            if !limit.excludes(bound) {
                lanes[open] = lane;
                open += 1;
            }
        }
        let open_lanes = &mut lanes[..open];
        open_lanes.sort_unstable_by(|&first, &second| bounds[first].total_cmp(&bounds[second]));
        for &lane in open_lanes.iter() {
            // The nearer boxes may have lowered the limit.
            if query.limit().excludes(bounds[lane]) {
                break;
            }
            match level {
                0 => self.offer_group(query, first_child + lane),
                _ => self.search_block(job, query, level - 1, first_child + lane)?,
            }
        }
        Ok(())
    }

    fn offer_group(&self, query: &mut Query, group: usize) {
        let similarity = self.measure.between(query.cells, self.groups.cells(group));
        for row in self.groups.rows(group) {
            // Ties go to the first row, so after one refusal the rest would be refused too.
            if !query.shortlist.offer(Match { node: self.nodes[row], similarity }) {
                break;
            }
        }
    }
}
