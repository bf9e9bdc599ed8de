//! The edges of a table, as its rows are read.
//!
//! While all names are small integers, the edges hold those. The first other name turns them all
//! into places in an `Interner`.

use super::fields;
use super::interner::{Interner, NAME_BYTES};
use super::rows::{self, Origin};
use crate::error::Result;
use crate::graph::{Edge, Names, Spool};
use crate::job::Job;

pub const TASK: &str = "reading the graph";
/// Edges between two looks at the budget, while ids become names.
const EDGES_PER_CHECK: usize = 1 << 13;

pub struct EdgeCollector<'a> {
    job: &'a Job<'a>,
    /// Between ids while `names` is `None`, and else between places in `names`.
    pub edges: Spool,
    pub names: Option<Interner>,
}

impl<'a> EdgeCollector<'a> {
    /// `edges` is empty.
    pub fn new(job: &'a Job<'a>, edges: Spool) -> Self {
        EdgeCollector { job, edges, names: None }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        self.edges.bytes() + self.names.as_ref().map_or(0, Interner::bytes)
    }

    /// Adds edges between integer ids. It may overwrite them.
    pub fn add_ids(&mut self, edges: &mut [Edge]) -> Result<()> {
        if let Some(names) = &mut self.names {
            rows::intern_ids(names, edges)?;
        }
        self.edges.extend(edges)
    }

    #[inline]
    pub fn add(&mut self, source: &str, target: &str) -> Result<()> {
        let id = |name: &str| u32::try_from(fields::plain_integer(name)?).ok();
        if self.names.is_none()
            && let (Some(source), Some(target)) = (id(source), id(target))
        {
            return self.edges.extend(&[[source, target]]);
        }
        let names = self.interner()?;
        let edge = [names.intern(source)?, names.intern(target)?];
        self.edges.extend(&[edge])
    }

    /// The names. From the first call on, the edges are between places in them.
    #[inline]
    pub fn interner(&mut self) -> Result<&mut Interner> {
        if self.names.is_none() {
            self.names = Some(self.intern_ids()?);
        }
        Ok(self.names.get_or_insert_default())
    }

    #[cold]
    fn intern_ids(&mut self) -> Result<Interner> {
        let job = self.job;
        let held = self.edges.bytes();
        let mut names = Interner::default();
        self.edges.update(|edges| {
            for edges in edges.chunks_mut(EDGES_PER_CHECK) {
                job.check()?;
                job.budget(TASK, held + (NAME_BYTES * names.len()) as u64, 0)?;
                rows::intern_ids(&mut names, edges)?;
            }
            Ok(())
        })?;
        Ok(names)
    }

    /// The nodes, and the edges between their rows.
    pub fn finish(mut self, origin: Origin) -> Result<(Names, Spool)> {
        let held = self.bytes();
        let names = match self.names {
            None => rows::of_ids(self.job, &mut self.edges)?,
            Some(names) => rows::of_names(self.job, held, (names, origin), &mut self.edges)?,
        };
        Ok((names, self.edges))
    }
}
