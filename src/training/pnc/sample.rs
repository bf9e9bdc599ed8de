//! The graphs that a partitioner is trained on: an even sample of the collection.

use std::path::Path;

use crate::compress::plain::{Plain, plain_graphs};
use crate::error::{Error, Result};
use crate::graph::{Collection, Level};
use crate::job::Job;
use crate::substructure::gsn::encoding::{Identifiers, Input};
use crate::substructure::{Dictionary, Matching};
use crate::training::gsn::encoded::{EncodedCollection, measure_inputs};
use crate::training::network::Architecture;
use crate::training::weights::NamedWeights;

/// About how many vertices and edges the sample has. Each round codes all of it several times, so
/// this bounds a round's time.
const SAMPLE_SIZE: usize = 60_000;
/// Cycles of up to six vertices. The policy sees their counts beside the degrees, since degrees
/// alone, as in the paper, cannot show a ring.
const PATTERNS: &str = "cycles:6";

pub struct GraphSample<'a> {
    /// The graphs' positions in the collection.
    pub positions: Vec<u32>,
    /// The same graphs, as the compressor takes them.
    pub graphs: Vec<Plain>,
    pub identifiers: Identifiers,
    pub encoded: EncodedCollection<'a>,
}

impl<'a> GraphSample<'a> {
    pub fn of(job: &Job, collection: &'a Collection) -> Result<GraphSample<'a>> {
        let total_size = collection.total(Level::Nodes) + collection.total(Level::Edges);
        let stride = total_size.div_ceil(SAMPLE_SIZE).max(1);
        let usable = (0..collection.graphs()).filter(|&graph| {
            !collection.edges_of(graph).is_empty() && collection.size_of(graph) <= SAMPLE_SIZE
        });
        let positions: Vec<u32> = usable.step_by(stride).map(|graph| graph as u32).collect();
        if positions.is_empty() {
            return Err(Error::argument(format!(
                "no graph has an edge and at most {SAMPLE_SIZE} vertices and edges"
            )));
        }
        let graphs = plain_graphs(job, collection, positions.iter().map(|&graph| graph as usize))?;

        let dictionary = Dictionary::parse(job, &[Path::new(PATTERNS)])?;
        let identifiers = Identifiers { dictionary, matching: Matching::Induced };
        let inputs = [Input::Degrees, Input::VertexCounts];
        let measured = measure_inputs(job, collection, &identifiers, &inputs)?;
        let encoded = EncodedCollection::new(collection, &measured, &positions)?;
        Ok(GraphSample { positions, graphs, identifiers, encoded })
    }

    /// The policy's scores, with a row for each vertex of the sample.
    pub fn scores(
        &self,
        job: &Job,
        network: &Architecture,
        weights: &NamedWeights,
    ) -> Result<Vec<f32>> {
        self.encoded.results(job, network, weights, &self.positions)
    }
}
