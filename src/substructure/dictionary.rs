//! The list of patterns that a job counts, made from families, files, a collection or a model.

use std::collections::HashSet;
use std::path::Path;

use super::families::{FAMILIES, NamedShape, PatternFamily, SMALLEST_MEMBER};
use super::pattern::Pattern;
use super::shape::{MAX_VERTICES, Shape};
use crate::error::{Error, Result};
use crate::graph::{Collection, Level};
use crate::io::ReadOptions;
use crate::io::collection::{graph6, read_collection};
use crate::job::Job;
use crate::memory;

/// It bounds the time and the memory that go into a dictionary before anything is counted.
const MAX_PATTERNS: usize = 10_000;
/// An allowance for the orbits and steps of one pattern, which grow with its edges.
const BYTES_PER_PATTERN: usize = 16 << 10;
/// A pattern has at least one edge.
const MIN_VERTICES: usize = 2;

/// Patterns that ascend by number of vertices, no two of them isomorphic.
#[derive(Clone)]
pub struct Dictionary {
    pub(super) patterns: Vec<Pattern>,
}

impl Dictionary {
    /// Each of `parts` is a file of patterns, or a list of families and files separated by commas.
    /// Untrusted ones have only families.
    pub fn parse(job: &Job, parts: &[&Path]) -> Result<Dictionary> {
        check_room(job, 0)?;
        let mut shapes = Vec::new();
        let mut add = |more: Vec<NamedShape>| {
            shapes.extend(more);
            check_room(job, shapes.len())
        };
        for &part in parts {
            // A file's name may itself have commas.
            if !job.context.trust.is_untrusted() && (part.to_str().is_none() || part.exists()) {
                add(shapes_of_file(job, part)?)?;
                continue;
            }
            for item in part.to_string_lossy().split(',') {
                add(shapes_of_item(job, item.trim())?)?;
            }
        }
        Dictionary::of_shapes(job, shapes)
    }

    /// Each graph is a pattern, named `pattern_1`, `pattern_2` and so on.
    pub fn of_graphs(job: &Job, graphs: &Collection) -> Result<Dictionary> {
        let shapes = shapes_of_collection(job, graphs, "pattern", "the collection")?;
        Dictionary::of_shapes(job, shapes)
    }

    /// Of isomorphic shapes, the first is kept.
    pub(super) fn of_shapes(job: &Job, mut shapes: Vec<NamedShape>) -> Result<Dictionary> {
        check_room(job, shapes.len())?;
        shapes.sort_by_key(|named| named.shape.vertices());
        let mut forms = HashSet::new();
        let mut names = HashSet::new();
        let mut patterns = Vec::new();
        for NamedShape { name, shape } in shapes {
            job.check()?;
            let (form, _order) = shape.canonical(&[]);
            if !forms.insert(form) {
                continue;
            }
            if !names.insert(name.clone()) {
                let cause = format!("two patterns are named {name}; rename one of their files");
                return Err(Error::argument(cause));
            }
            patterns.push(Pattern::new(name, shape));
        }
        Ok(Dictionary { patterns })
    }

    /// For each column, its name, and its orbit and pattern in words.
    pub fn legend(&self, of: Level) -> impl Iterator<Item = (String, String)> {
        self.patterns.iter().flat_map(move |pattern| {
            (0..pattern.orbits(of)).map(move |orbit| {
                let column_name = format!("{}_o{orbit}", pattern.name);
                (column_name, pattern.describe(of, orbit))
            })
        })
    }

    /// As a model file holds it. A line for each pattern has its graph6, which keeps the numbers of
    /// its vertices, then a space and its name.
    #[cfg(feature = "train")]
    pub fn stored(&self) -> Result<String> {
        let mut text = String::new();
        for Pattern { name, shape, .. } in &self.patterns {
            let edges: Vec<_> = shape.edges().collect();
            let mut encoded = Vec::new();
            graph6::encode(shape.vertices(), &edges, &mut encoded)?;
            text += &format!("{} {name}\n", String::from_utf8_lossy(&encoded));
        }
        Ok(text)
    }

    /// Reads what `stored` writes. `None` if it is damaged.
    pub(super) fn from_stored(job: &Job, text: &str) -> Result<Option<Dictionary>> {
        check_room(job, text.lines().count())?;
        match text.lines().map(shape_of_stored_line).collect() {
            Some(shapes) => Ok(Some(Dictionary::of_shapes(job, shapes)?)),
            None => Ok(None),
        }
    }
}

/// Fails unless there is room for so many patterns. It is checked ahead, because a pattern has many
/// small allocations, which cannot fail cleanly.
fn check_room(job: &Job, patterns: usize) -> Result<()> {
    if patterns > MAX_PATTERNS {
        return Err(Error::limit(format!("a dictionary holds at most {MAX_PATTERNS} patterns")));
    }
    let bytes = patterns * BYTES_PER_PATTERN;
    job.budget("the dictionary", bytes as u64, 0)?;
    memory::check_headroom(memory::HEADROOM + bytes)
}

/// `item` is a family with its largest size, such as `cycles:8`, or else a file.
fn shapes_of_item(job: &Job, item: &str) -> Result<Vec<NamedShape>> {
    let (name, size) = item.split_once(':').unwrap_or((item, ""));
    if let Some(family) = FAMILIES.iter().find(|family| family.name == name) {
        let largest = parse_size(family, item, size)?;
        return Ok((SMALLEST_MEMBER..=largest).flat_map(family.members).collect());
    }
    let known = FAMILIES.map(|family| format!("{}:K", family.name)).join(", ");
    if job.context.trust.is_untrusted() {
        let cause =
            format!("`{item}` is not one of {known}, and an untrusted name is never a file");
        return Err(Error::argument(cause));
    }
    if Path::new(item).exists() {
        return shapes_of_file(job, Path::new(item));
    }
    Err(Error::argument(format!("`{item}` is neither a file nor one of {known}")))
}

/// Reads `size`, the end of `item`, as a size that `family` has.
fn parse_size(family: &PatternFamily, item: &str, size: &str) -> Result<usize> {
    let cause = format!(
        "`{item}`: {} need a largest size from {SMALLEST_MEMBER} to {} vertices",
        family.name, family.largest
    );
    match size.parse() {
        Ok(size) if size > family.largest => Err(Error::limit(cause)),
        Ok(size) if size >= SMALLEST_MEMBER => Ok(size),
        _ => Err(Error::argument(cause)),
    }
}

/// The graphs of `mine.g6` are named `mine_1`, `mine_2` and so on.
fn shapes_of_file(job: &Job, path: &Path) -> Result<Vec<NamedShape>> {
    let graphs = read_collection(&job.inner(), path, &ReadOptions::default())?.collection;
    let file_name = path.file_prefix().unwrap_or_default().to_string_lossy();
    let prefix = file_name.replace(|character: char| !character.is_alphanumeric(), "_");
    shapes_of_collection(job, &graphs, &prefix, &path.display().to_string())
}

/// The patterns' names start with `prefix`. Messages call the collection `source`.
fn shapes_of_collection(
    job: &Job,
    graphs: &Collection,
    prefix: &str,
    source: &str,
) -> Result<Vec<NamedShape>> {
    check_room(job, graphs.graphs())?;
    if graphs.graphs() == 0 {
        return Err(Error::argument(format!("{source} holds no pattern")));
    }
    let mut shapes = Vec::new();
    for graph in 0..graphs.graphs() {
        let number = graph + 1;
        let shape = checked_shape(graphs, graph, &format!("pattern {number} of {source}"))?;
        shapes.push(NamedShape { name: format!("{prefix}_{number}"), shape });
    }
    Ok(shapes)
}

/// One of `graphs`, if it can be a pattern. Messages call it `subject`.
fn checked_shape(graphs: &Collection, graph: usize, subject: &str) -> Result<Shape> {
    let size = graphs.rows_of(Level::Nodes, graph).len();
    let edges = graphs.edges_of(graph);
    if size > MAX_VERTICES {
        let cause = format!("{subject} has {size} vertices, but the limit is {MAX_VERTICES}");
        return Err(Error::limit(cause));
    }
    if edges.is_empty() {
        return Err(Error::argument(format!("{subject} has no edge")));
    }
    let shape = Shape::new(size, edges.iter().copied());
    if !shape.is_connected() {
        let cause = format!("{subject} is disconnected, but patterns must be connected");
        return Err(Error::argument(cause));
    }
    Ok(shape)
}

fn shape_of_stored_line(line: &str) -> Option<NamedShape> {
    let (encoded, name) = line.split_once(' ')?;
    let (size, edges) = graph6::decode(encoded)?;
    if !(MIN_VERTICES..=MAX_VERTICES).contains(&size) {
        return None;
    }
    let shape = Shape::new(size, edges);
    shape.is_connected().then(|| NamedShape { name: name.to_owned(), shape })
}
