//! Compressing a collection.

use std::fmt;

use super::collection::Collection;
use super::options::Options;
use super::summary::{Summary, counted};
use crate::compress::{self as kernel, Bits, CompressOptions, Partitioner};
use crate::context::Context;
use crate::error::Result;
use crate::job::Job;

/// Compresses a collection by Partition and Code. [`Collection::decompress`] gives it back.
///
/// Nothing is lost but the numbering of each graph's nodes, and the result has been decoded and checked.
/// So a collection that had loops, or an edge with two different values, is refused, unless only the
/// structure is asked for. It uses the options marked "Compressing". The time is about linear in the edges.
///
/// ```
/// use deepgraphlet::{Collection, Context, Level, Options};
///
/// let context = Context::new();
/// let options = Options::new();
/// let collection = Collection::read(&context, "examples/karate.txt", &options)?;
/// let compressed = deepgraphlet::compress(&context, &collection, &options)?;
/// let again = Collection::decompress(&context, compressed.bytes())?;
/// assert_eq!(again.total(Level::Edges), 78);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn compress(
    context: &Context,
    collection: &Collection,
    options: &Options,
) -> Result<Compressed> {
    let job = Job::new(context);
    let Options { structure_only, partitioner, .. } = *options;
    let uses: &[&str] = match partitioner {
        Partitioner::Learned => &["structure_only", "partitioner", "model"],
        _ => &["structure_only", "partitioner"],
    };
    options.reading.refuse_directions()?;
    options.note_unused(&job, "compressing", uses);
    let wanted =
        CompressOptions { structure_only, partitioner, model: options.estimate.model.clone() };
    let compressed = kernel::compress(&job, collection.graphs(), &wanted)?;

    let bytes = counted(compressed.bytes.len(), "byte");
    let atoms = counted(compressed.atoms.len(), "atom");
    let mut description =
        format!("{bytes} with {atoms}, decoded and checked; {}", loss(collection, options));
    if collection.reading.splits.has_files {
        description += "; fold and split files are not stored";
    }
    Ok(Compressed { compressed, summary: Summary::new(&job, description) })
}

/// What decompressing will not give back.
fn loss(collection: &Collection, options: &Options) -> &'static str {
    if options.structure_only {
        "vertex numbering, labels and attributes are not kept"
    } else if collection.reading.was_one {
        "the structure is kept, but not the nodes' names or any data"
    } else if !collection.notices().is_empty() {
        "vertex numbering is lost, with what was dropped or not read"
    } else {
        "nothing is lost but vertex numbering"
    }
}

/// The result of [`compress`].
pub struct Compressed {
    compressed: kernel::Compressed,
    summary: Summary,
}

impl Compressed {
    /// The `.dgc` file.
    pub fn bytes(&self) -> &[u8] {
        &self.compressed.bytes
    }

    /// Where its bits went.
    pub fn bits(&self) -> Bits {
        self.compressed.bits
    }

    /// The atoms, the most used first, each with its number of blocks as its label. There may be none.
    /// [`Patterns::from_collection`](crate::Patterns::from_collection) makes patterns of them.
    pub fn dictionary(&self, context: &Context) -> Result<Collection> {
        let job = Job::new(context);
        Ok(Collection::built(&job, self.compressed.dictionary(&job)?))
    }

    /// A drawing of the most used atoms, as SVG.
    pub fn picture(&self) -> String {
        kernel::picture::picture(&self.compressed.atoms)
    }

    /// Its size and what was lost, with the notes.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

impl fmt::Debug for Compressed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Compressed({})", self.summary)
    }
}
