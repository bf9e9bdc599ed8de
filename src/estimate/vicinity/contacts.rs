//! Finding a node's *contacts*: which of a vicinity's members it is joined to, and whether to the root.
//!
//! Method: the short lists of the root and the members are scanned into one table. A node is tested
//! against each of the others by the sampler's edge filter.
//! Cost: the scanned entries, and then for each node a look-up, and a test for each long list.

use super::effort::Effort;
use super::members::{MOST_MEMBERS, MemberSet, Members};
use super::node_table::NodeTable;
use super::thin::Pick;
use crate::error::Result;
use crate::graph::Graph;
use crate::sample::{PairTest, Sampler};

/// A `MemberSet`, with one more bit for the root.
#[derive(Clone, Copy, Default)]
pub struct Contacts(u64);

const ROOT_BIT: u32 = MOST_MEMBERS as u32;
/// A test's tag is the node's place times this, plus the bit that an edge sets.
const TAGS_PER_NODE: u32 = u64::BITS;

impl Contacts {
    #[inline(always)]
    pub fn members(self) -> MemberSet {
        self.0 as MemberSet
    }

    /// Whether the node is neither the root nor its neighbour.
    #[inline(always)]
    pub fn is_outside(self) -> bool {
        self.0 >> ROOT_BIT == 0
    }
}

/// The root or a member, if its list is not scanned.
#[derive(Clone, Copy)]
struct LongList {
    node: u32,
    bit: u32,
}

#[derive(Default)]
pub struct ContactFinder {
    table: NodeTable<Contacts>,
    long_lists: Vec<LongList>,
    tests: Vec<PairTest>,
    /// The members whose lists are in the table. They are the first ones.
    pub scanned: MemberSet,
    /// The nodes that are in two or more of those lists, without those known to be neighbours.
    pub scanned_twice: Vec<u32>,
    /// Those lists end to end, without the nodes that an earlier one has or that are known neighbours.
    first_seen: Vec<u32>,
    /// Where each member's part of that starts, and then its end.
    first_seen_starts: Vec<usize>,
}

impl ContactFinder {
    #[inline(always)]
    pub fn prepare(
        &mut self,
        graph: &Graph,
        effort: Effort,
        root: u32,
        members: &Members,
    ) -> Result<()> {
        let mut entries = 0;
        let mut short_lists = 0;
        // A single list is shared with no other.
        for member in members.picks.iter().filter(|_| members.len() > 1) {
            let degree = graph.degree(member.node);
            if degree > effort.longest_scan() || entries + degree > effort.scanned_entries {
                break;
            }
            entries += degree;
            short_lists += 1;
        }
        self.long_lists.clear();
        for (member, bit) in members.picks.iter().zip(0..).skip(short_lists) {
            self.long_lists.push(LongList { node: member.node, bit });
        }
        let mut neighbours = graph.neighbours(root);
        if neighbours.len() > effort.scanned_entries {
            self.long_lists.push(LongList { node: root, bit: ROOT_BIT });
            neighbours = &[];
        }

        self.table.reset(1 + neighbours.len() + entries)?;
        *self.table.entry(root) = Contacts(1 << ROOT_BIT);
        for &node in neighbours {
            *self.table.entry(node) = Contacts(1 << ROOT_BIT);
        }
        self.scanned = ((1u64 << short_lists) - 1) as MemberSet;
        self.scanned_twice.clear();
        self.first_seen.clear();
        self.first_seen_starts.clear();
        self.first_seen_starts.push(0);
        for (bit, member) in members.picks[..short_lists].iter().enumerate() {
            for &node in graph.neighbours(member.node) {
                let contacts = self.table.entry(node);
                if contacts.0.is_power_of_two() & contacts.is_outside() {
                    self.scanned_twice.push(node);
                }
                if contacts.0 == 0 {
                    self.first_seen.push(node);
                }
                contacts.0 |= 1 << bit;
            }
            self.first_seen_starts.push(self.first_seen.len());
        }
        Ok(())
    }

    /// Of a scanned member's neighbours, those that are in no other scanned list, and are not known to
    /// be the root's.
    #[inline(always)]
    pub fn seen_once(&self, member: usize) -> impl Iterator<Item = u32> {
        let nodes =
            &self.first_seen[self.first_seen_starts[member]..self.first_seen_starts[member + 1]];
        nodes.iter().copied().filter(|&node| self.table.get(node).0.is_power_of_two())
    }

    /// The tests that each node takes.
    pub fn long_lists(&self) -> usize {
        self.long_lists.len()
    }

    /// Replaces `found` by the contacts of each of `nodes`.
    #[inline(always)]
    pub fn find(&mut self, sampler: &Sampler, nodes: &[Pick], found: &mut Vec<Contacts>) {
        found.clear();
        found.extend(nodes.iter().map(|pick| self.table.get(pick.node)));
        self.tests.clear();
        for list in &self.long_lists {
            let test_of = |(place, pick): (usize, &Pick)| {
                PairTest::new([pick.node, list.node], place as u32 * TAGS_PER_NODE + list.bit)
            };
            self.tests.extend(nodes.iter().enumerate().map(test_of));
        }
        sampler.each_edge(&mut self.tests, |tag| {
            found[(tag / TAGS_PER_NODE) as usize].0 |= 1 << (tag % TAGS_PER_NODE);
        });
    }
}
