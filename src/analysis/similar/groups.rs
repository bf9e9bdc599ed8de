//! Rows with the equal ones merged, in an order that keeps similar ones together.
//!
//! Method: sorting by a hash brings equal rows together, and each run of them is a *group*. The groups
//! are then ordered as the leaves of a k-d tree: split in two by the column in which they differ most,
//! and each half again. The splits are at powers of two, so any aligned run of such a length is a
//! subtree. The order affects the speed of a search, and never its result.
//!
//! Cost: O(rows × (width + log rows)).

use std::ops::Range;

use crate::analysis::similarity::{Prepared, Similarity};
use crate::error::Result;
use crate::job::{Job, pieces};
use crate::{hash, memory};

/// The rows that are read between two checks for cancelling: up to about a millisecond.
const ROWS_PER_CHECK: usize = 1 << 10;
/// The pairs of rows from which the column of a split is chosen.
const SAMPLED_PAIRS: usize = 32;
/// Small subtrees are many, so only some of their pairs are read.
const LEAST_SAMPLING_STEP: usize = 2;

/// A table with a row for each of some nodes.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub cells: &'a [Prepared],
    pub measure: Similarity,
}

impl<'a> Rows<'a> {
    fn len(&self) -> usize {
        self.cells.len() / self.measure.width()
    }

    fn get(&self, row: usize) -> &'a [Prepared] {
        let width = self.measure.width();
        &self.cells[row * width..][..width]
    }
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Member {
    hash: u64,
    row: usize,
}

struct Group {
    /// Positions in `Groups::members`.
    members: Range<usize>,
    /// The row of its first member.
    row: usize,
    /// Its value in the column of the split that is under way.
    key: f64,
}

pub struct Groups<'a> {
    rows: Rows<'a>,
    /// Equal rows are neighbours here, the first row first.
    members: Vec<Member>,
    groups: Vec<Group>,
}

impl<'a> Groups<'a> {
    /// The most memory that they take, beside the rows themselves.
    pub const BYTES_PER_ROW: usize = size_of::<Member>() + size_of::<Group>();

    /// Runs of `unsplit` groups are left in any order. It is a power of two.
    pub fn of(job: &Job, rows: Rows<'a>, unsplit: usize) -> Result<Self> {
        let members = sorted_by_hash(job, rows)?;
        let mut groups = runs_of_equals(job, rows, &members)?;
        let mut length = groups.len().next_power_of_two();
        while length > unsplit {
            let half = length / 2;
            let subtrees = groups.chunks_mut(length).filter(|subtree| subtree.len() > half);
            job.each(subtrees, |subtree| split(job, rows, subtree, half))?;
            length = half;
        }
        Ok(Groups { rows, members, groups })
    }

    pub fn len(&self) -> usize {
        self.groups.len()
    }

    /// The cells that all rows of `group` have.
    pub fn cells(&self, group: usize) -> &'a [Prepared] {
        self.rows.get(self.groups[group].row)
    }

    /// The rows of `group`, ascending.
    pub fn rows(&self, group: usize) -> impl Iterator<Item = usize> {
        self.members[self.groups[group].members.clone()].iter().map(|member| member.row)
    }
}

fn sorted_by_hash(job: &Job, rows: Rows) -> Result<Vec<Member>> {
    let mut members: Vec<Member> = memory::zeroed(rows.len())?;
    let tasks = members.chunks_mut(ROWS_PER_CHECK).zip(pieces(rows.len(), ROWS_PER_CHECK));
    job.each(tasks, |(members, their_rows)| {
        for (member, row) in members.iter_mut().zip(their_rows) {
            let words = rows.get(row).iter().map(|cell| cell.value.to_bits());
            let hash = words.fold(0, |hash, word| hash::mix(hash ^ word));
            *member = Member { hash, row };
        }
        Ok(())
    })?;
    job.sort(&mut members, |member| (member.hash, member.row))?;
    Ok(members)
}

/// Where hashes collide, equal rows may end up in several groups, which only costs time.
fn runs_of_equals(job: &Job, rows: Rows, members: &[Member]) -> Result<Vec<Group>> {
    let mut groups: Vec<Group> = memory::with_capacity(members.len())?;
    for (position, member) in members.iter().enumerate() {
        let is_equal = |group: &Group| {
            members[group.members.start].hash == member.hash
                && rows.get(group.row) == rows.get(member.row)
        };
        match groups.last_mut() {
            Some(last) if is_equal(last) => last.members.end += 1,
            _ => groups.push(Group { members: position..position + 1, row: member.row, key: 0.0 }),
        }
        if position.is_multiple_of(ROWS_PER_CHECK) {
            job.check()?;
        }
    }
    Ok(groups)
}

/// Moves the `lower` groups with the least values in one column to the front.
fn split(job: &Job, rows: Rows, groups: &mut [Group], lower: usize) -> Result<()> {
    let column = widest_column(rows, groups);
    for piece in groups.chunks_mut(ROWS_PER_CHECK) {
        for group in piece {
            group.key = rows.get(group.row)[column].value;
        }
        job.check()?;
    }
    groups.select_nth_unstable_by(lower, |first, second| first.key.total_cmp(&second.key));
    Ok(())
}

/// The column that adds most to the distances within a sample of pairs.
fn widest_column(rows: Rows, groups: &[Group]) -> usize {
    let (front, back) = groups.split_at(groups.len() / 2);
    let step = front.len().div_ceil(SAMPLED_PAIRS).max(LEAST_SAMPLING_STEP);
    let mut spreads = vec![0.0; rows.measure.width()];
    for (first, second) in front.iter().zip(back).step_by(step) {
        rows.measure.add_gaps(rows.get(first.row), rows.get(second.row), &mut spreads);
    }
    let widest = spreads.iter().enumerate().max_by(|first, second| first.1.total_cmp(second.1));
    widest.map_or(0, |(column, _)| column)
}
