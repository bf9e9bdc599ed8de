//! Choosing the graph among the arrays of a `.npz`. The others are never opened.
//!
//! The graph is the only thing that could be one, or else the only one whose key says so.

use std::io::{Read, Seek};
use std::path::PathBuf;

use zip::ZipArchive;

use super::arrangement::Arrangement;
use super::array::Array;
use super::dense;
use super::sparse::{self, Positions, SparseArrays};
use crate::error::Result;
use crate::graph::Spool;
use crate::io::containers::expansion::{Expansion, Unpacked};
use crate::io::containers::input::Input;
use crate::io::containers::source::Source;
use crate::io::containers::zip_file;
use crate::io::fault::quoted;
use crate::io::listing::Listing;
use crate::io::read::unused_columns;
use crate::notice::Notice;

/// The keys of two arrays that belong together, after any prefix such as `adj_`.
const COMPRESSED_KEYS: [&str; 2] = ["indptr", "indices"];
const END_KEYS: [[&str; 2]; 6] = [
    ["row", "col"],
    ["rows", "cols"],
    ["src", "dst"],
    ["source", "target"],
    ["sources", "targets"],
    ["senders", "receivers"],
];
/// The keys and prefixes that name a graph, in lower case and without punctuation.
const MATRIX_KEYS: [&str; 8] =
    ["", "adj", "adjmat", "adjmatrix", "adjacency", "adjacencymatrix", "graph", "network"];
/// In lower case it could be anything.
const MATRIX_SYMBOL: &str = "A";
const EDGE_LIST_KEYS: [&str; 4] = ["edge", "edges", "edgelist", "links"];
const EDGE_INDEX_KEY: &str = "edgeindex";
/// Open Graph Benchmark has a number here for each graph, and numbers each graph's nodes from 0.
const GRAPH_SIZES_KEY: &str = "num_nodes_list";
/// In a message.
const MOST_KEYS_NAMED: usize = 8;

/// Arrays that could be a graph.
struct Candidate {
    /// The key of one array, or the prefix of several.
    name: String,
    /// For several arrays, the two keys that follow the prefix.
    pair: Option<[&'static str; 2]>,
}

impl Candidate {
    /// What its name says that it is.
    fn arrangement(&self) -> Option<Arrangement> {
        let word = self.name.to_lowercase().replace(['_', '.', '-', '/'], "");
        if MATRIX_KEYS.contains(&word.as_str()) || self.name == MATRIX_SYMBOL {
            Some(Arrangement::Matrix)
        } else if EDGE_LIST_KEYS.contains(&word.as_str()) {
            Some(Arrangement::EdgeInEachRow)
        } else {
            (word == EDGE_INDEX_KEY).then_some(Arrangement::EdgeInEachColumn)
        }
    }

    fn key(&self, end: &str) -> String {
        format!("{}{end}", self.name)
    }
}

struct Npz<'a, R> {
    input: Input<'a>,
    zip: ZipArchive<R>,
    expansion: Expansion<'a>,
}

/// An array's file, taken out of the zip.
struct Entry<'a> {
    /// What messages call it.
    path: PathBuf,
    unpacked: Unpacked<'a>,
}

impl Entry<'_> {
    fn array(&self) -> Result<Array<'_>> {
        Array::open(&self.path, Source::Memory(&self.unpacked.bytes))
    }
}

/// `file_bytes` is the size of `zip`. Adds the edges to the empty `edges`.
pub fn read_npz(
    input: Input,
    zip: ZipArchive<impl Read + Seek>,
    file_bytes: u64,
    edges: Spool,
) -> Result<Listing> {
    let mut npz = Npz { input, zip, expansion: Expansion::new(input.path, file_bytes) };
    if let Some(sizes) = npz.extract(GRAPH_SIZES_KEY)?
        && sizes.array()?.len > 1
    {
        return Err(input.refusal(format!(
            "by its `{GRAPH_SIZES_KEY}`, the file holds several graphs, each with its own ids"
        )));
    }
    let chosen = npz.choose()?;
    let mut listing = match chosen.pair {
        Some(pair) => npz.read_pair(&chosen, pair, edges)?,
        None => {
            let entry = npz.require(&chosen.name)?;
            dense::read_array(input, &entry.array()?, chosen.arrangement(), edges)?
        }
    };
    let note = match chosen.pair.map(|pair| pair.map(|end| quoted(chosen.key(end)))) {
        Some([first, second]) => format!("edges from the arrays {first} and {second}"),
        None => format!("edges from the array {}", quoted(&chosen.name)),
    };
    listing.notes.insert(0, Notice::assumed(note));
    listing.notes.extend(chosen.pair.and(unused_columns(input.options)));
    Ok(listing)
}

impl<'a, R: Read + Seek> Npz<'a, R> {
    fn keys(&self) -> impl Iterator<Item = String> {
        self.zip
            .file_names()
            .flatten()
            .filter_map(|name| name.strip_suffix(".npy").map(String::from))
    }

    fn index_of(&self, key: &str) -> Option<usize> {
        self.zip.index_for_name(&format!("{key}.npy"))
    }

    fn choose(&self) -> Result<Candidate> {
        let mut candidates = Vec::from_iter(self.keys().map(|key| self.candidate(key)));
        let is_named = |candidate: &Candidate| candidate.arrangement().is_some();
        if candidates.iter().any(is_named) {
            candidates.retain(is_named);
        } else if let Some(pair) = candidates.iter().find(|candidate| candidate.pair.is_some()) {
            // Arrays such as its `data` and its `shape` belong to the pair.
            let prefix = pair.name.clone();
            candidates.retain(|other| other.pair.is_some() || !other.name.starts_with(&prefix));
        }
        if candidates.len() == 1 {
            return Ok(candidates.remove(0));
        }
        if self.index_of("format").is_some()
            && candidates.iter().all(|candidate| candidate.pair.is_none())
        {
            return Err(self.input.refusal(sparse::unread_format("of this file")));
        }
        let mut keys = Vec::from_iter(self.keys().take(MOST_KEYS_NAMED).map(quoted));
        keys.extend((self.zip.len() > MOST_KEYS_NAMED).then(|| "...".into()));
        Err(self.input.refusal(format!(
            "it is not clear which of the arrays {} is the graph; save that one alone, with `numpy.save` or `scipy.sparse.save_npz`",
            keys.join(", ")
        )))
    }

    /// The pair of arrays that `key` is the first of, or else its one array.
    fn candidate(&self, key: String) -> Candidate {
        for pair @ [first, second] in [COMPRESSED_KEYS].into_iter().chain(END_KEYS) {
            if let Some(prefix) = key.strip_suffix(first)
                && self.index_of(&format!("{prefix}{second}")).is_some()
            {
                return Candidate { name: prefix.into(), pair: Some(pair) };
            }
        }
        Candidate { name: key, pair: None }
    }

    fn read_pair(&mut self, chosen: &Candidate, pair: [&str; 2], edges: Spool) -> Result<Listing> {
        let format = self.extract(&chosen.key("format"))?;
        let shape = self.extract(&chosen.key("shape"))?;
        let data = self.extract(&chosen.key("data"))?;
        let first = self.require(&chosen.key(pair[0]))?;
        let second = self.require(&chosen.key(pair[1]))?;
        let first = first.array()?;
        let second = second.array()?;
        let positions = if pair == COMPRESSED_KEYS {
            Positions::Compressed { starts: first, places: second }
        } else if shape.is_some() {
            Positions::Coordinates { rows: first, columns: second }
        } else if first.len == second.len {
            return dense::read_ends(
                self.input,
                [first.cells(), second.cells()],
                first.len,
                Vec::new(),
                edges,
            );
        } else {
            return Err(self
                .input
                .refusal("the arrays of sources and of targets differ in length"));
        };
        let arrays = SparseArrays {
            positions,
            data: data.as_ref().map(Entry::array).transpose()?,
            shape: shape.as_ref().map(Entry::array).transpose()?,
            format: format.as_ref().map(Entry::array).transpose()?,
        };
        sparse::read(self.input, &arrays, edges)
    }

    fn extract(&mut self, key: &str) -> Result<Option<Entry<'a>>> {
        self.index_of(key).map(|_| self.require(key)).transpose()
    }

    fn require(&mut self, key: &str) -> Result<Entry<'a>> {
        let path =
            PathBuf::from(format!("{}/{}.npy", self.input.path.display(), key.escape_debug()));
        let index = self.index_of(key);
        let unpacked =
            zip_file::extract(self.input.job, &mut self.zip, index, &path, &self.expansion)?;
        Ok(Entry { path, unpacked })
    }
}
