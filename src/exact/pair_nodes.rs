//! The node orbits of the pairs at one node, for `pairs`.
//!
//! Method: one popcount gives the chords at a shared neighbour, and all the counts follow from those.
//! Most partners share only a few neighbours, and the CPU could not predict so short a loop. So the
//! wedges to many partners go into one *batch*, and each step is a loop over the whole batch.
//! Cost: a row operation for each neighbour that a partner shares.

use bytemuck::Zeroable;

use super::bits::{LIST_SLACK, list_bits, row, row_mut};
use super::node_sums::NodeAdder;
use super::pair_chords::ChordGraph;
use super::pair_sums::{MiddleTerms, PairNodeSums, Sign, add_to_middles};
use super::sums::pairs_of;
use crate::error::Result;
use crate::job::Summable;
use crate::memory;

/// A batch is counted once it has this many. Its tables then still fit the fastest cache.
const WEDGES_PER_BATCH: usize = 256;

/// One partner's row of shared neighbours, in a batch.
#[derive(Clone, Copy, Zeroable)]
struct Entry {
    partner: u32,
    first_wedge: u32,
    shared: u32,
    chords: u64,
    /// What each of its neighbours gains as `MiddleTerms::triples`.
    triples_at_middle: u64,
}

/// The place of its middle, and its partner's entry. As one word, it takes one instruction to store.
#[derive(Clone, Copy, Zeroable)]
struct Wedge(u64);

impl Wedge {
    #[inline(always)]
    fn new(place: u32, entry: u32) -> Wedge {
        Wedge((u64::from(entry) << u32::BITS) + u64::from(place))
    }

    #[inline(always)]
    fn place(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    fn entry(self) -> usize {
        (self.0 >> u32::BITS) as usize
    }
}

/// The chords at the middles of all wedges before one, and the wheels that have those as hub.
#[derive(Clone, Copy, Default, Zeroable)]
struct RunningSums {
    chords: u64,
    wheels: u64,
}

pub struct TripleBatch {
    sign: Sign,
    entries: Vec<Entry>,
    entry_count: usize,
    /// By entry.
    rows: Vec<u64>,
    wedges: Vec<Wedge>,
    wedge_count: usize,
    /// By wedge, with one more at the end.
    running: Vec<RunningSums>,
    /// The sums of one visit. All are 0 between visits.
    by_place: Vec<MiddleTerms>,
    at_node: PairNodeSums,
}

impl TripleBatch {
    pub fn new(sign: Sign) -> TripleBatch {
        TripleBatch {
            sign,
            entries: Vec::new(),
            entry_count: 0,
            rows: Vec::new(),
            wedges: Vec::new(),
            wedge_count: 0,
            running: Vec::new(),
            by_place: Vec::new(),
            at_node: PairNodeSums::default(),
        }
    }

    /// Makes room for a node of this degree, with so many partners.
    #[inline(always)]
    pub fn start(&mut self, degree: usize, partners: usize, words: usize) -> Result<()> {
        let most_entries = partners.min(WEDGES_PER_BATCH / 2);
        let most_wedges = (partners * degree).min(WEDGES_PER_BATCH + degree);
        memory::scratch(&mut self.entries, most_entries)?;
        memory::scratch(&mut self.rows, most_entries * words)?;
        memory::scratch(&mut self.wedges, most_wedges + LIST_SLACK)?;
        memory::scratch(&mut self.running, most_wedges + 1)?;
        memory::scratch(&mut self.by_place, degree)?;
        Ok(())
    }

    /// Takes in the triples among the three or more neighbours that are set in `shared`.
    #[inline(always)]
    pub fn push(
        &mut self,
        partner: u32,
        shared: &[u64],
        chords: &ChordGraph,
        sums: &mut NodeAdder<PairNodeSums>,
    ) {
        let words = shared.len();
        let entry = self.entry_count as u32;
        let room = &mut self.wedges[self.wedge_count..];
        let count = list_bits(shared, room, |place| Wedge::new(place, entry)).len();
        row_mut(&mut self.rows, self.entry_count, words).copy_from_slice(shared);
        self.entries[self.entry_count] = Entry {
            partner,
            first_wedge: self.wedge_count as u32,
            shared: count as u32,
            ..Entry::zeroed()
        };
        sums.prefetch(partner);
        self.entry_count += 1;
        self.wedge_count += count;
        if self.wedge_count >= WEDGES_PER_BATCH {
            self.count(chords, words, sums);
        }
    }

    /// Ends the visit of `node`.
    #[inline(always)]
    pub fn finish(
        &mut self,
        node: u32,
        neighbours: &[u32],
        chords: &ChordGraph,
        words: usize,
        sums: &mut NodeAdder<PairNodeSums>,
    ) {
        self.count(chords, words, sums);
        sums.add(node, self.sign.apply(std::mem::take(&mut self.at_node)));
        add_to_middles(neighbours, &mut self.by_place, self.sign, sums);
    }

    /// Empties the batch.
    #[inline(always)]
    fn count(&mut self, chords: &ChordGraph, words: usize, sums: &mut NodeAdder<PairNodeSums>) {
        let entries = &mut self.entries[..std::mem::take(&mut self.entry_count)];
        let wedges = &self.wedges[..std::mem::take(&mut self.wedge_count)];
        let running = &mut self.running[..=wedges.len()];
        let mut so_far = RunningSums::default();
        for (wedge, after) in wedges.iter().zip(&mut running[1..]) {
            let shared = row(&self.rows, wedge.entry(), words);
            let own_chords = chords.linked_to(wedge.place(), words).count_within(shared);
            so_far.chords += own_chords;
            so_far.wheels += pairs_of(own_chords);
            *after = so_far;
        }
        for entry in entries.iter_mut() {
            let before = running[entry.first_wedge as usize];
            let after = running[(entry.first_wedge + entry.shared) as usize];
            let shared = u64::from(entry.shared);
            // A chord is seen from both of its ends.
            entry.chords = (after.chords - before.chords) / 2;
            entry.triples_at_middle = pairs_of(shared - 1);
            let at_pair = PairNodeSums::at_pair(shared, entry.chords, after.wheels - before.wheels);
            self.at_node.add(at_pair);
            sums.add(entry.partner, self.sign.apply(at_pair));
        }
        let by_place = &mut self.by_place[..];
        for (wedge, [before, after]) in wedges.iter().zip(running.array_windows()) {
            let entry = &entries[wedge.entry()];
            let own_chords = after.chords - before.chords;
            // As `MiddleTerms::of`, from what is already known.
            by_place[wedge.place()].add(MiddleTerms {
                triples: entry.triples_at_middle,
                as_free_node: entry.chords - own_chords,
                as_chord_end: own_chords * (u64::from(entry.shared) - 2),
                as_hub: after.wheels - before.wheels,
            });
        }
    }
}
