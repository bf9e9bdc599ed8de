//! Finding out whether a path holds one graph or a collection, and reading it as that.

use std::path::Path;

use super::archive::Archive;
use super::splits::Splits;
use super::{graph6, tu};
use crate::error::{Error, Result};
use crate::graph::Collection;
use crate::io::blocks::Blocks;
use crate::io::listing::Reading;
use crate::io::read::{read_graph, read_text};
use crate::io::{Format, ReadOptions, dgg};
use crate::job::Job;
use crate::notice::Notice;

/// A collection, and what else its files hold.
#[derive(Default)]
pub struct CollectionReading {
    pub collection: Collection,
    pub splits: Splits,
    /// Whether the file numbers vertices from 1 through all graphs, and not from 0 in each.
    pub numbers_throughout: bool,
    /// Whether it was a file of one graph, whose names and data a collection has no place for.
    pub was_one: bool,
    pub notes: Vec<Notice>,
}

/// A file of one graph may stand wherever a collection does.
pub enum FileContents {
    One(Box<Reading>),
    Many(Box<CollectionReading>),
}

pub fn read_graphs(job: &Job, path: &Path, options: &ReadOptions) -> Result<FileContents> {
    options.refuse_directions()?;
    if matches!(options.format, Format::Auto | Format::Tu)
        && let Some(archive) = Archive::open(job.context.trust, path)?
    {
        return Ok(FileContents::Many(Box::new(read_tu(job, archive)?)));
    }
    if dgg::is_dgg(job, path, options.format)? {
        return Ok(FileContents::One(Box::new(read_graph(job, path, options)?)));
    }
    let mut blocks = Blocks::open(job.context.trust, path)?;
    let is_graph6 = match options.format {
        Format::Tu => {
            return Err(Error::parse(path, 1, "a TU collection is a folder, or a zip of one"));
        }
        Format::Auto => graph6::has_extension(path) || graph6::is_start(blocks.peek()?),
        chosen => chosen == Format::Graph6,
    };
    if !is_graph6 {
        return Ok(FileContents::One(Box::new(read_text(job, blocks, options)?)));
    }
    let collection = graph6::read(job, blocks)?;
    Ok(FileContents::Many(Box::new(CollectionReading {
        collection,
        ..CollectionReading::default()
    })))
}

/// As `read_graphs`, but a file of one graph gives a collection of one.
pub fn read_collection(job: &Job, path: &Path, options: &ReadOptions) -> Result<CollectionReading> {
    Ok(match read_graphs(job, path, options)? {
        FileContents::Many(reading) => *reading,
        FileContents::One(reading) => CollectionReading {
            collection: Collection::of_one(job, &reading.graph)?,
            notes: reading.notes,
            was_one: true,
            ..CollectionReading::default()
        },
    })
}

fn read_tu(job: &Job, mut archive: Archive) -> Result<CollectionReading> {
    let collection = tu::read(job, &mut archive)?;
    let splits = Splits::read(job, &mut archive, collection.graphs())?;
    let notes = tu::notes_on_dropped(&collection, &archive);
    Ok(CollectionReading { collection, splits, numbers_throughout: true, was_one: false, notes })
}
