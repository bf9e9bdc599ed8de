//! Running a Graph Substructure Network on a collection.

use super::collection::Collection;
use super::destination::{Destination, Target};
use super::model::Model;
use super::options::Options;
use super::summary::Summary;
use crate::context::Context;
use crate::error::Result;
use crate::graph::Name;
use crate::io::table::{Columns, Layout};
use crate::job::Job;
use crate::memory;
use crate::substructure::gsn::{Outputs, Predictor};

const USES: &[&str] = &["device", "column_major"];
/// The place of the column `class` among a table's keys.
const CLASS_KEY: usize = 1;

/// A row for each graph: the probability of each of the model's [classes](Model::classes), or its
/// predicted values.
///
/// The model counts its own patterns, and runs on the options' [`device`](Options::device). The
/// collection must have the labels of nodes and edges that it was trained with. A label that training
/// never saw adds nothing, and such a count stands for the nearest that it saw; a note says how many there were.
///
/// ```
/// use deepgraphlet::{Collection, Context, Level, Model, Options, Table};
///
/// let context = Context::new();
/// let options = Options::new();
/// let model = Model::load(&context, "tests/data/gsn.onnx")?;
/// # let mut molecules = Collection::read(&context, "examples/karate.txt", &options)?;
/// # molecules.set_labels(Level::Nodes, &[0; 34], 1)?;
/// # molecules.set_labels(Level::Edges, &[0; 78], 1)?;
///
/// let mut probabilities = Table::new();
/// deepgraphlet::predict(&context, &molecules, &model, &options, &mut probabilities)?;
/// assert_eq!(probabilities.rows(), molecules.total(Level::Graphs));
/// assert!((probabilities.row(0).iter().sum::<f32>() - 1.0).abs() < 1e-5);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn predict<'a>(
    context: &Context,
    collection: &Collection,
    model: &Model,
    options: &Options,
    destination: impl Into<Destination<'a, f32>>,
) -> Result<Summary> {
    let job = Job::new(context);
    options.reading.refuse_directions()?;
    options.note_unused(&job, "predicting", USES);
    let graphs = collection.graphs();
    let outputs = model.outputs()?;
    let destination = destination
        .into()
        .laid_out(&job, options)
        .apart_from(&[&collection.sources, &model.sources])?;
    let target = destination.reserve(&job, graphs.graphs(), &columns(outputs))?;

    let predictor = Predictor::new(&job, &model.model, options.estimate.device)?;
    let notices = match target {
        Target::Memory(predictions) => predictor.predict(&job, graphs, predictions)?,
        target => {
            let mut predictions = memory::zeroed(graphs.graphs() * outputs.columns())?;
            let notices = predictor.predict(&job, graphs, &mut predictions)?;
            deliver(&job, target, outputs, &predictions)?;
            notices
        }
    };
    notices.into_iter().for_each(|notice| job.notify(notice));
    Ok(Summary::new(&job, model.to_string()))
}

pub(super) fn columns(outputs: &Outputs) -> Columns {
    Columns::Named(match outputs.classes() {
        [] => (1..=outputs.columns()).map(|number| format!("value_{number}")).collect(),
        labels => labels.iter().map(|label| format!("p_{label}")).collect(),
    })
}

/// In a file, each row starts with its graph's number from 1, and for classes with the likeliest.
pub(super) fn deliver(
    job: &Job,
    target: Target<f32>,
    outputs: &Outputs,
    predictions: &[f32],
) -> Result<()> {
    let width = outputs.columns();
    let labels = outputs.classes();
    let keys: &[&str] = if labels.is_empty() { &["graph"] } else { &["graph", "class"] };
    let key = |row: usize, key: usize| match key {
        CLASS_KEY => {
            Name::Integer(labels[Outputs::likeliest(&predictions[row * width..][..width])])
        }
        _ => Name::Integer(row as i64 + 1),
    };
    let layout =
        Layout { rows: predictions.len() / width, keys, key: &key, columns: &columns(outputs) };
    target.copy_from(job, &layout, predictions)
}
