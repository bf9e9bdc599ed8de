//! Writing a `.dgg`, from a graph in memory or from edges that need not fit there.
//!
//! The sections are written in order. The header comes last, once its sizes and checksum are known.

use std::io::{Seek, SeekFrom};

use bytemuck::{Pod, Zeroable};

use super::header::{
    ALIGNMENT, DIRECTED, DggHeader, HEADER_BYTES, MAGIC, NAMES_INTEGERS, NAMES_RUN, NAMES_TEXT,
    UNDIRECTED,
};
use crate::error::{Error, Result};
use crate::graph::windows::{self, ListSink};
use crate::graph::{Edge, Graph, Names, Spool};
use crate::io::Sizes;
use crate::io::output::Output;
use crate::job::Job;
use crate::memory::HUGE_PAGE;

pub fn save(job: &Job, graph: &Graph, output: Output) -> Result<Sizes> {
    let mut order = EdgeOrder::new();
    order.follow(graph.given());
    let given = if order.is_ascending { &[] } else { graph.given() };
    let mut writer = DggWriter::new(job, output, graph.names(), given.len());
    writer.set_directed(graph.directions().is_some());
    job.phase(c"writing", 0)?;
    writer.start(graph.heads().len() as u64)?;
    writer.append(graph.heads())?;
    writer.write_nodes(graph.offsets(), graph.ranks(), graph.names())?;
    writer.write(given)?;
    // A graph may have forgotten its given edges, and then the file has none to drop.
    if given.is_empty() {
        writer.finish(0, 0)
    } else {
        writer.finish(graph.dropped_loops(), graph.dropped_repeats())
    }
}

/// The same bytes as `save` gives for the graph of these edges between rows.
pub fn build(
    job: &Job,
    names: &Names,
    edges: &Spool,
    directed: bool,
    output: Output,
) -> Result<Sizes> {
    let mut order = EdgeOrder::new();
    edges.scan(job, |piece| {
        order.follow(piece);
        Ok(())
    })?;
    let given = if order.is_ascending { 0 } else { edges.len() };
    let mut writer = DggWriter::new(job, output, names, given);
    writer.set_directed(directed);
    let held = names.bytes() + edges.bytes();
    let index = windows::build(job, held, names.count(), edges, &mut writer)?;
    job.phase(c"writing", 0)?;
    writer.write_nodes(&index.offsets, &index.ranks, names)?;
    if !order.is_ascending {
        edges.scan(job, |piece| writer.write(piece))?;
    }
    let repeats = edges.len() - index.loops - writer.header.edges as usize;
    writer.finish(index.loops, repeats)
}

/// Finds out whether the given edges ascend, for then they need not be stored.
struct EdgeOrder {
    /// Whether each edge so far goes from its lower row, and comes after the one before.
    is_ascending: bool,
    last: Option<Edge>,
}

impl EdgeOrder {
    fn new() -> EdgeOrder {
        EdgeOrder { is_ascending: true, last: None }
    }

    fn follow(&mut self, edges: &[Edge]) {
        if !self.is_ascending {
            return;
        }
        for &edge in edges {
            if edge[0] >= edge[1] || self.last >= Some(edge) {
                self.is_ascending = false;
                return;
            }
            self.last = Some(edge);
        }
    }
}

struct DggWriter<'a> {
    job: &'a Job<'a>,
    output: Output,
    /// As far as it is known.
    header: DggHeader,
    /// Where in the file the next byte goes.
    position: u64,
    body_checksum: crc32fast::Hasher,
}

/// The first section.
impl ListSink for DggWriter<'_> {
    fn start(&mut self, max_arcs: u64) -> Result<()> {
        let largest = DggHeader { edges: max_arcs / 2, ..self.header };
        self.output.file()?.set_len(0).map_err(Error::io(self.output.path()))?;
        self.output.check_room("the graph", largest.sections().file_bytes)?;
        self.body_checksum.reset();
        self.seek(HEADER_BYTES as u64)
    }

    fn append(&mut self, heads: &[u32]) -> Result<()> {
        self.write(heads)
    }
}

impl<'a> DggWriter<'a> {
    fn new(job: &'a Job<'a>, output: Output, names: &Names, given_edges: usize) -> Self {
        let mut header = DggHeader {
            magic: MAGIC,
            version: UNDIRECTED,
            nodes: names.count() as u64,
            given: given_edges as u64,
            ..DggHeader::zeroed()
        };
        match names {
            Names::Run { first, .. } => {
                header.name_kind = NAMES_RUN;
                header.first_id = *first;
            }
            Names::Integers(_) => header.name_kind = NAMES_INTEGERS,
            Names::Text(texts) => {
                header.name_kind = NAMES_TEXT;
                header.text_bytes = texts.bytes.len() as u64;
            }
        }
        DggWriter { job, output, header, position: 0, body_checksum: crc32fast::Hasher::new() }
    }

    fn set_directed(&mut self, is_directed: bool) {
        self.header.version = if is_directed { DIRECTED } else { UNDIRECTED };
        self.header.is_directed = is_directed.into();
    }

    /// Ends the lists, and writes the sections between them and the given edges.
    fn write_nodes(&mut self, offsets: &[u64], ranks: &[u32], names: &Names) -> Result<()> {
        let arcs = offsets[ranks.len()];
        self.header.edges = arcs / 2;
        self.pad_section()?;
        self.write_section(offsets)?;
        self.write_section(ranks)?;
        match names {
            Names::Run { .. } => Ok(()),
            Names::Integers(ids) => self.write_section(ids),
            Names::Text(texts) => {
                self.write_section(&texts.ends)?;
                self.write_section(&texts.bytes)
            }
        }
    }

    /// Ends the given edges, writes the header, and puts the file in its place.
    fn finish(mut self, loops: usize, repeats: usize) -> Result<Sizes> {
        self.pad_section()?;
        let mut header = self.header;
        header.loops = loops as u64;
        header.repeats = repeats as u64;
        header.body_checksum = self.body_checksum.clone().finalize();
        header.checksum = header.own_checksum();
        self.seek(0)?;
        self.write(&[header])?;
        self.output.finish()?;
        Ok(Sizes { nodes: header.nodes as usize, edges: header.edges as usize, loops, repeats })
    }

    fn write_section<T: Pod>(&mut self, values: &[T]) -> Result<()> {
        self.write(values)?;
        self.pad_section()
    }

    fn pad_section(&mut self) -> Result<()> {
        let padding = self.position.next_multiple_of(ALIGNMENT) - self.position;
        self.write(&[0u8; ALIGNMENT as usize][..padding as usize])
    }

    /// Writes are cut where huge pages end, so that the system can cache and map each page as one.
    fn write<T: Pod>(&mut self, values: &[T]) -> Result<()> {
        let mut bytes: &[u8] = bytemuck::cast_slice(values);
        while !bytes.is_empty() {
            self.job.check()?;
            let left_in_page = HUGE_PAGE - self.position as usize % HUGE_PAGE;
            let (piece, rest) = bytes.split_at(bytes.len().min(left_in_page));
            self.body_checksum.update(piece);
            self.output.write(piece)?;
            self.position += piece.len() as u64;
            bytes = rest;
        }
        Ok(())
    }

    fn seek(&mut self, position: u64) -> Result<()> {
        self.position = position;
        let file = self.output.file()?;
        file.seek(SeekFrom::Start(position)).map_err(Error::io(self.output.path()))?;
        Ok(())
    }
}
