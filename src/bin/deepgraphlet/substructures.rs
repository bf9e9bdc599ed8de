//! `substructures` and `predict`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use deepgraphlet::{
    Collection, Device, GraphFile, Model, Options, Patterns, Result, predict, substructures,
};

use crate::flags::device;
use crate::shared::{Paths, PatternFlags, unless_reader_left};
use crate::task::{Run, Task, write_whole};

#[derive(Args)]
#[command(group(ArgGroup::new("dictionary").args(["patterns"]).required(true)))]
pub struct Substructures {
    /// A TU folder or zip, a graph6 file, or a file of one graph; - for standard input
    collection: PathBuf,
    /// The table to write: TSV, unless it ends in .csv, .npy or .parquet [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    patterns: PatternFlags,
    /// Write here which vertices or edges of which pattern each column stands for
    #[arg(long, value_name = "FILE")]
    legend: Option<PathBuf>,
}

impl Task for Substructures {
    fn paths(&self) -> Paths {
        let paths = Paths::reading([&self.collection])
            .and_reading(self.patterns.paths())
            .writing(&self.legend);
        match &self.output {
            Some(table) => paths.writing([table]),
            None => paths.printing(),
        }
    }

    fn set_options(&self, options: &mut Options) -> Result<()> {
        options.induced(!self.patterns.non_induced);
        Ok(())
    }

    fn run(&self, run: &Run, options: Options) -> Result<()> {
        let table = run.output(self.output.as_deref())?;
        let legend = run.extra_output(self.legend.as_deref())?;
        let patterns = Patterns::parse(run.context, &self.patterns.patterns)?;
        let level = self.patterns.level();
        let graphs = GraphFile::read(run.context, &self.collection, &options)?;
        let counted =
            substructures::<u128>(run.context, &graphs, &patterns, level, &options, table);
        if let Some(summary) = unless_reader_left(counted)? {
            run.summarise(&graphs, graphs.notices(), &summary);
        }
        let Some(legend) = legend else { return Ok(()) };
        let mut lines = String::from("column\torbit\n");
        for column in patterns.columns(level)? {
            lines += &format!("{}\t{}\n", column.name, column.description);
        }
        write_whole(legend, lines)
    }
}

#[derive(Args)]
pub struct Predict {
    /// A TU folder or zip, a graph6 file, or a file of one graph; - for standard input
    collection: PathBuf,
    /// A model from `deepgraphlet-train gsn`
    #[arg(long, value_name = "FILE")]
    model: PathBuf,
    /// The table to write: TSV, unless it ends in .csv, .npy or .parquet [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Where the model runs
    #[arg(long, value_name = "cpu|cuda[:N]", default_value = "cpu", value_parser = device)]
    device: Device,
}

impl Task for Predict {
    fn paths(&self) -> Paths {
        Paths::reading([&self.collection, &self.model]).writing_or_printing(self.output.as_deref())
    }

    fn set_options(&self, options: &mut Options) -> Result<()> {
        options.device(self.device);
        Ok(())
    }

    fn run(&self, run: &Run, options: Options) -> Result<()> {
        let table = run.output(self.output.as_deref())?;
        let model = Model::load(run.context, &self.model)?;
        let collection = Collection::read(run.context, &self.collection, &options)?;
        let summary = predict(run.context, &collection, &model, &options, table)?;
        run.summarise(&collection, collection.notices(), &summary);
        Ok(())
    }
}
