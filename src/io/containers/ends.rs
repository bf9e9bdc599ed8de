//! The sources or the targets of some rows, and joining both into edges.
//!
//! A batch holds its ids or its names by itself, so columns can be read in parallel. One thread joins them.

use super::input::Input;
use super::value::{Value, Visitor};
use crate::error::Result;
use crate::graph::{Edge, Spool};
use crate::io::collector::{EdgeCollector, TASK};
use crate::io::fault::{Parsed, fault};
use crate::io::interner::Interner;
use crate::io::listing::Listing;
use crate::io::rows::Origin;
use crate::io::tabular::odd_names;
use crate::io::two_mode;
use crate::job::Job;
use crate::memory;
use crate::notice::Notice;

/// The edges that are joined between two looks at the budget.
const EDGES_PER_CHECK: usize = 1 << 13;

/// A batch of small ids, and from the first other value on, of names.
#[derive(Default)]
pub struct Ends {
    ids: Vec<u32>,
    /// The names that follow the ids, end to end. Each is UTF-8.
    text: Vec<u8>,
    /// Where each name ends in `text`.
    name_ends: Vec<usize>,
}

impl Visitor for Ends {
    #[inline]
    fn visit(&mut self, value: Value) -> Parsed {
        match value {
            Value::Integer(id) if self.name_ends.is_empty() && u32::try_from(id).is_ok() => {
                memory::reserve(&mut self.ids, 1)?;
                self.ids.push(id as u32);
                Ok(())
            }
            // Nearly all names are plain ASCII, which is much faster to check.
            Value::Text(name @ [_, ..]) if name.iter().all(|&byte| byte.cast_signed() > 0) => {
                self.push_name(name)
            }
            _ => self.push_name(value.name(&mut itoa::Buffer::new()).or_else(fault)?.as_bytes()),
        }
    }

    fn take_all<T: Copy + Into<i64>>(&mut self, integers: &[T]) -> Result<bool> {
        let all_bits = integers.iter().fold(0, |bits: i64, &integer| bits | integer.into());
        if !self.name_ends.is_empty() || u32::try_from(all_bits).is_err() {
            return Ok(false);
        }
        memory::reserve(&mut self.ids, integers.len())?;
        self.ids.extend(integers.iter().map(|&id| id.into() as u32));
        Ok(true)
    }
}

impl Ends {
    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.ids[..]) + self.text.len() + size_of_val(&self.name_ends[..])) as u64
    }

    #[inline]
    fn push_name(&mut self, name: &[u8]) -> Parsed {
        memory::reserve(&mut self.text, name.len())?;
        memory::reserve(&mut self.name_ends, 1)?;
        self.text.extend_from_slice(name);
        self.name_ends.push(self.text.len());
        Ok(())
    }

    /// Leaves in `ids` the place of every end among the collector's names.
    fn intern(&mut self, job: &Job, collector: &mut EdgeCollector) -> Result<()> {
        for ids in self.ids.chunks_mut(EDGES_PER_CHECK) {
            let names = checked_names(job, collector)?;
            for id in ids {
                *id = names.intern(itoa::Buffer::new().format(*id))?;
            }
        }
        memory::reserve(&mut self.ids, self.name_ends.len())?;
        let text = str::from_utf8(&self.text).expect("each name is UTF-8");
        let mut start = 0;
        for ends in self.name_ends.chunks(EDGES_PER_CHECK) {
            let names = checked_names(job, collector)?;
            for &end in ends {
                self.ids.push(names.intern(&text[start..end])?);
                start = end;
            }
        }
        self.text.clear();
        self.name_ends.clear();
        Ok(())
    }
}

/// The collector's names, unless the job is cancelled or they have outgrown the budget.
fn checked_names<'a>(job: &Job, collector: &'a mut EdgeCollector) -> Result<&'a mut Interner> {
    job.check()?;
    job.budget(TASK, collector.bytes(), 0)?;
    collector.interner()
}

/// Adds the edges of equally many sources and targets, and leaves both empty.
pub fn join(
    job: &Job,
    sources: &mut Ends,
    targets: &mut Ends,
    collector: &mut EdgeCollector,
) -> Result<()> {
    let has_names = !sources.name_ends.is_empty() || !targets.name_ends.is_empty();
    if has_names || collector.names.is_some() {
        sources.intern(job, collector)?;
        targets.intern(job, collector)?;
    }
    let mut edges: Vec<Edge> = memory::with_capacity(EDGES_PER_CHECK)?;
    let pieces = sources.ids.chunks(EDGES_PER_CHECK).zip(targets.ids.chunks(EDGES_PER_CHECK));
    for (sources, targets) in pieces {
        edges.clear();
        edges.extend(sources.iter().zip(targets).map(|(&source, &target)| [source, target]));
        collector.edges.extend(&edges)?;
        job.budget(TASK, collector.bytes(), 0)?;
        job.advance(edges.len())?;
    }
    sources.ids.clear();
    targets.ids.clear();
    Ok(())
}

/// Starts reading a table of so many rows. `edges` is empty.
pub fn start<'a>(job: &'a Job<'a>, rows: u64, edges: Spool) -> Result<EdgeCollector<'a>> {
    job.phase(c"reading", rows as usize)?;
    edges.expect(rows)?;
    Ok(EdgeCollector::new(job, edges))
}

pub fn finish(input: Input, collector: EdgeCollector, mut notes: Vec<Notice>) -> Result<Listing> {
    let doubt = odd_names::doubt(input.job, &collector, false)?;
    notes.extend(doubt.map(|doubt| Notice::doubtful(input.path, None, doubt)));
    let (mut names, mut edges) = collector.finish(Origin::Edges)?;
    if input.options.two_mode {
        names = two_mode::of_edges(input.job, &names, &mut edges)?;
        notes.push(two_mode::note());
    }
    Ok(Listing { names, edges, notes })
}
