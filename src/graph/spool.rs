//! An edge list that is read in passes, and may be larger than memory: it then lies in a file
//! without a name, which no kill can leave behind.

use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use bytemuck::{cast_slice, cast_slice_mut};

use super::edge::{EDGE_BYTES, Edge};
use crate::disk::{self, check_room};
use crate::error::{Error, Result};
use crate::job::{Job, pieces};
use crate::memory;

/// The edges that a pass takes at a time: 256 KiB, so that they stay in cache once they are read.
pub const EDGES_PER_PIECE: usize = 1 << 15;
/// The edges that gather before they are written: 2 MiB, so that writes are few.
const EDGES_PER_WRITE: usize = 1 << 18;
/// What a message calls the work, if it lacks disk or memory.
pub const TASK: &str = "converting the graph";

/// Its edges are, in order: `front`, those in `file`, and `back`. The default has no file.
#[derive(Default)]
pub struct Spool {
    front: Vec<Edge>,
    file: Option<SpoolFile>,
    back: Vec<Edge>,
}

impl From<Vec<Edge>> for Spool {
    fn from(back: Vec<Edge>) -> Spool {
        Spool { back, ..Spool::default() }
    }
}

impl Spool {
    /// An empty spool that keeps its edges in a file in `folder`.
    pub fn on_disk(folder: &Path) -> Result<Spool> {
        Ok(Spool { file: Some(SpoolFile::create(folder)?), ..Spool::default() })
    }

    pub fn len(&self) -> usize {
        let stored = self.file.as_ref().map_or(0, |file| file.edges);
        self.front.len() + stored + self.back.len()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        // With a file, there are two buffers: `back`, and that of `update`.
        let edges = if self.file.is_some() { 2 * EDGES_PER_WRITE } else { self.back.len() };
        EDGE_BYTES * edges as u64
    }

    /// Announces about this many edges. Fails at once unless the disk has room for them, and as
    /// much again for their adjacency lists.
    pub fn expect(&self, edges: u64) -> Result<()> {
        match &self.file {
            Some(file) => check_room(&file.folder, TASK, 0, 2 * EDGE_BYTES * edges),
            None => Ok(()),
        }
    }

    pub fn extend(&mut self, edges: &[Edge]) -> Result<()> {
        if let Some(file) = &mut self.file
            && self.back.len() >= EDGES_PER_WRITE
        {
            file.append(&self.back)?;
            self.back.clear();
        }
        memory::reserve(&mut self.back, edges.len())?;
        self.back.extend_from_slice(edges);
        Ok(())
    }

    /// Makes the edge that was added last the first. A reader may learn only at the end of a file
    /// that its first line was an edge.
    pub fn rotate(&mut self) {
        if let Some(last) = self.back.pop() {
            self.front.insert(0, last);
        }
    }

    /// All edges in order, without reading any.
    fn pieces(&self) -> impl Iterator<Item = SpoolPiece<'_>> + Send {
        let front = self.front.chunks(EDGES_PER_PIECE).map(SpoolPiece::InMemory);
        let stored = self.file.as_ref().map(SpoolFile::pieces).into_iter().flatten();
        let back = self.back.chunks(EDGES_PER_PIECE).map(SpoolPiece::InMemory);
        front.chain(stored).chain(back)
    }

    /// Visits the edges in order, at most `EDGES_PER_PIECE` at a time.
    pub fn scan(&self, job: &Job, mut visit: impl FnMut(&[Edge]) -> Result<()>) -> Result<()> {
        let mut buffer = Vec::new();
        for piece in self.pieces() {
            job.check()?;
            visit(piece.edges(&mut buffer)?)?;
        }
        Ok(())
    }

    /// As `Job::fold`, over the edges: each worker visits some with a state of its own.
    pub fn fold<S: Send>(
        &self,
        job: &Job,
        max_workers: usize,
        new_state: impl Fn() -> Result<S> + Sync,
        visit: impl Fn(&mut S, &[Edge]) -> Result<()> + Sync,
    ) -> Result<Vec<S>> {
        let max_workers = if self.len() > EDGES_PER_PIECE { max_workers } else { 1 };
        let states_and_buffers = job.fold(
            max_workers,
            self.pieces(),
            || Ok((new_state()?, Vec::new())),
            |(state, buffer), piece| visit(state, piece.edges(buffer)?),
        )?;
        Ok(states_and_buffers.into_iter().map(|(state, _)| state).collect())
    }

    /// Lets `change` rewrite the edges in order, many at a time.
    pub fn update(&mut self, mut change: impl FnMut(&mut [Edge]) -> Result<()>) -> Result<()> {
        change(&mut self.front)?;
        if let Some(file) = &self.file {
            let mut buffer = Vec::new();
            for places in pieces(file.edges, EDGES_PER_WRITE) {
                let edges = file.read(places.clone(), &mut buffer)?;
                change(edges)?;
                file.write(places.start, edges)?;
            }
        }
        change(&mut self.back)
    }

    /// Appends what `derive` makes of each edge so far, in order.
    pub fn append_derived(
        &mut self,
        job: &Job,
        mut derive: impl FnMut(&Edge) -> Option<Edge>,
    ) -> Result<()> {
        let mut derived = match &self.file {
            Some(file) => Spool::on_disk(&file.folder)?,
            None => Spool::default(),
        };
        self.scan(job, |edges| {
            derived.extend(&Vec::from_iter(edges.iter().filter_map(&mut derive)))
        })?;
        derived.scan(job, |edges| self.extend(edges))
    }

    /// Gives every end of an edge a new number, in parallel.
    pub fn renumber(&mut self, job: &Job, number: impl Fn(u32) -> u32 + Sync) -> Result<()> {
        let renumber_piece = |piece: &mut [Edge]| {
            for end in piece.as_flattened_mut() {
                *end = number(*end);
            }
            Ok(())
        };
        self.update(|edges| job.each(edges.chunks_mut(EDGES_PER_PIECE), renumber_piece))
    }

    /// All edges of a spool that is not on disk.
    pub fn into_vec(self) -> Result<Vec<Edge>> {
        assert!(self.file.is_none());
        let mut edges = self.back;
        memory::reserve(&mut edges, self.front.len())?;
        edges.splice(..0, self.front);
        edges.shrink_to_fit();
        Ok(edges)
    }
}

/// Edges on disk, byte for byte as they lie in memory.
struct SpoolFile {
    file: File,
    /// Where it is, for messages and to ask for free space.
    folder: PathBuf,
    edges: usize,
}

impl SpoolFile {
    fn create(folder: &Path) -> Result<SpoolFile> {
        let file = tempfile::tempfile_in(folder).map_err(Error::io(folder))?;
        Ok(SpoolFile { file, folder: folder.into(), edges: 0 })
    }

    fn pieces(&self) -> impl Iterator<Item = SpoolPiece<'_>> + Send {
        pieces(self.edges, EDGES_PER_PIECE).map(|places| SpoolPiece::InFile { file: self, places })
    }

    fn read<'b>(&self, places: Range<usize>, buffer: &'b mut Vec<Edge>) -> Result<&'b mut [Edge]> {
        let edges = memory::scratch(buffer, places.len())?;
        let position = EDGE_BYTES * places.start as u64;
        self.file
            .read_exact_at(cast_slice_mut(edges), position)
            .map_err(Error::io(&self.folder))?;
        Ok(edges)
    }

    fn write(&self, first_place: usize, edges: &[Edge]) -> Result<()> {
        let position = EDGE_BYTES * first_place as u64;
        disk::write(&self.folder, || self.file.write_all_at(cast_slice(edges), position))
    }

    fn append(&mut self, edges: &[Edge]) -> Result<()> {
        let written = EDGE_BYTES * self.edges as u64;
        check_room(&self.folder, TASK, written, size_of_val(edges) as u64)?;
        self.write(self.edges, edges)?;
        self.edges += edges.len();
        Ok(())
    }
}

/// Some consecutive edges of a spool.
enum SpoolPiece<'a> {
    InMemory(&'a [Edge]),
    InFile { file: &'a SpoolFile, places: Range<usize> },
}

impl SpoolPiece<'_> {
    /// Those in a file are read into `buffer`.
    fn edges<'b>(&'b self, buffer: &'b mut Vec<Edge>) -> Result<&'b [Edge]> {
        match self {
            SpoolPiece::InMemory(edges) => Ok(edges),
            SpoolPiece::InFile { file, places } => Ok(file.read(places.clone(), buffer)?),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::threads;

    #[test]
    fn on_disk_it_is_the_same_list() {
        let context = threads(2);
        let job = Job::new(&context);
        let folder = tempfile::tempdir().unwrap();
        let mut edges: Vec<Edge> = (0..700_001).map(|index| [index, index / 3]).collect();
        let mut spool = Spool::on_disk(folder.path()).unwrap();
        for piece in edges.chunks(50_000) {
            spool.extend(piece).unwrap();
        }
        assert!(spool.back.len() < edges.len() / 2, "most edges are in the file");

        spool.rotate();
        edges.rotate_right(1);
        spool.renumber(&job, |node| node + 1).unwrap();
        for node in edges.as_flattened_mut() {
            *node += 1;
        }

        let mut scanned = Spool::default();
        spool.scan(&job, |piece| scanned.extend(piece)).unwrap();
        assert!(scanned.into_vec().unwrap() == edges);
    }
}
