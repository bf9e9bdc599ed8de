//! Measuring a network's inputs on a collection. Bouritsas et al. call the substructure counts
//! *identifiers*.

use super::input::Input;
use crate::error::{Error, ErrorKind, Result};
use crate::graph::{Collection, Level, ValueKind, Values};
use crate::job::Job;
use crate::memory;
use crate::model::Sessions;
use crate::substructure::counter::PatternCounter;
use crate::substructure::dictionary::Dictionary;
use crate::substructure::matching::Matching;

/// In a model's metadata: the dictionary, as `Dictionary::stored` writes it.
const PATTERNS_KEY: &str = "deepgraphlet.patterns";
/// In a model's metadata: one of `INDUCED_VALUES`.
const INDUCED_KEY: &str = "deepgraphlet.induced";
const INDUCED_VALUES: [(Matching, &str); 3] = [
    (Matching::Induced, "true"),
    (Matching::NonInduced, "false"),
    (Matching::Homomorphisms, "homomorphisms"),
];
/// A measured value, and the token that is then made of it.
const BYTES_PER_CELL: usize = size_of::<i64>() + size_of::<u32>();

/// Which substructures a network counts.
pub struct Identifiers {
    pub dictionary: Dictionary,
    pub matching: Matching,
}

impl Identifiers {
    /// An input's values in the whole collection.
    pub fn measure(&self, job: &Job, collection: &Collection, input: Input) -> Result<Values<i64>> {
        let level = input.level();
        let counter = PatternCounter::new(&self.dictionary, level, self.matching)?;
        let labels = collection.values(ValueKind::Labels, level);
        let columns = match input {
            Input::Constant | Input::Degrees => 1,
            Input::VertexLabels | Input::EdgeLabels => labels.columns,
            Input::VertexCounts | Input::EdgeCounts => counter.columns,
        };
        let cell_count = collection.total(level) * columns;
        let bytes = collection.bytes() + (BYTES_PER_CELL * cell_count) as u64;
        job.budget("the network's inputs", bytes, 0)?;

        let mut cells: Vec<i64> = memory::zeroed(cell_count)?;
        match input {
            Input::Constant => {}
            Input::VertexLabels | Input::EdgeLabels => cells.copy_from_slice(&labels.cells),
            Input::Degrees => add_degrees(collection, &mut cells),
            Input::VertexCounts | Input::EdgeCounts => {
                write_counts(job, &counter, collection, &mut cells)?;
            }
        }
        Ok(Values { columns, cells })
    }

    /// The keys and values that record this in a model file.
    #[cfg(feature = "train")]
    pub fn metadata(&self) -> Result<[(String, String); 2]> {
        // The line feed keeps the value from being empty where there are no patterns.
        let patterns = format!("{}\n", self.dictionary.stored()?);
        let known = INDUCED_VALUES.into_iter().find(|&(matching, _)| matching == self.matching);
        let (_, induced) = known.expect("each has a value");
        Ok([(PATTERNS_KEY.into(), patterns), (INDUCED_KEY.into(), induced.into())])
    }

    /// Reads them from a model's metadata.
    pub fn of_model(job: &Job, sessions: &Sessions) -> Result<Identifiers> {
        let damaged = || sessions.model.fault("its patterns are damaged");
        let patterns = sessions.metadata(PATTERNS_KEY)?;
        let dictionary = Dictionary::from_stored(job, patterns.trim_end())?;
        let induced = sessions.metadata(INDUCED_KEY)?;
        let (matching, _) =
            INDUCED_VALUES.into_iter().find(|&(_, value)| value == induced).ok_or_else(damaged)?;
        Ok(Identifiers { dictionary: dictionary.ok_or_else(damaged)?, matching })
    }
}

fn add_degrees(collection: &Collection, cells: &mut [i64]) {
    for graph in 0..collection.graphs() {
        let degrees = &mut cells[collection.rows_of(Level::Nodes, graph)];
        for &end in collection.edges_of(graph).as_flattened() {
            degrees[end as usize] += 1;
        }
    }
}

/// Counts from 2^63 on are written as `i64::MAX`.
fn write_counts(
    job: &Job,
    counter: &PatternCounter,
    collection: &Collection,
    cells: &mut [i64],
) -> Result<()> {
    let counts: &mut [u64] = bytemuck::cast_slice_mut(cells);
    if let Err(error) = counter.count_all(job, collection, counts) {
        // The usual advice, to ask for 128-bit counts, does not apply.
        if error.kind() == ErrorKind::Overflow {
            return Err(Error::limit("a network takes counts below 2^64"));
        }
        return Err(error);
    }
    for count in counts {
        *count = (*count).min(i64::MAX as u64);
    }
    Ok(())
}
