//! The memory and the disk that delivering an estimate's tables takes.

use std::path::{Path, PathBuf};

use crate::api::destination::Sink;
use crate::error::Result;
use crate::estimate::{EstimateOptions, most_rows_per_step};
use crate::graph::Graph;
use crate::io::table::{NPY_HEADER_BYTES, TableWriter};

/// As text, a zero takes its digit and a separator.
const ZERO_BYTES: usize = 2;

/// All sizes are in bytes.
pub struct Needs {
    /// The buffers of one step.
    pub step_bytes: u64,
    /// The tables that the library allocates, and the row groups of Parquet files.
    pub table_bytes: u64,
    /// All numbers, as a checkpoint holds them.
    pub number_bytes: u64,
    files: Vec<PlannedFile>,
}

struct PlannedFile {
    folder: PathBuf,
    /// A guess, except for `.npy`.
    bytes: u64,
}

impl Needs {
    pub fn of<T>(graph: &Graph, options: &EstimateOptions, sinks: &[Sink<T>]) -> Needs {
        let number = size_of::<T>();
        // A float prints in about two digits for each of its bytes, with a point and a separator; and at
        // most in three for each, with an exponent and a share of the row's name.
        let usual_text = 2 * number + 2;
        let longest_text = 3 * number + 8;
        let rows = options.rows(graph);
        let columns = options.quantity.columns();
        let cells = rows * columns;
        let zeros = graph.isolated().min(rows) * columns;

        let number_bytes = (sinks.len() * number * cells) as u64;
        let mut needs = Needs { step_bytes: 0, table_bytes: 0, number_bytes, files: Vec::new() };
        let mut step_bytes_per_cell = sinks.len() * number;
        for sink in sinks {
            match sink {
                Sink::Table(_) => needs.table_bytes += (number * cells) as u64,
                Sink::Lent(_) | Sink::LentUninit(_) | Sink::ByColumn(_) | Sink::Stream(_) => {}
                Sink::File(file) => {
                    needs.table_bytes += TableWriter::lasting_memory(file.format, rows, columns);
                    let is_binary = !file.format.is_text();
                    step_bytes_per_cell += if is_binary { number } else { longest_text };
                    let bytes = match is_binary {
                        true => NPY_HEADER_BYTES + number * cells,
                        false => ZERO_BYTES * zeros + usual_text * (cells - zeros),
                    };
                    if let Some(folder) = file.output.folder() {
                        needs
                            .files
                            .push(PlannedFile { folder: folder.into(), bytes: bytes as u64 });
                    }
                }
            }
        }
        let goes_in_steps = sinks
            .iter()
            .any(|sink| matches!(sink, Sink::ByColumn(_) | Sink::Stream(_) | Sink::File(_)));
        if goes_in_steps {
            let step_cells = columns * rows.min(most_rows_per_step(options));
            needs.step_bytes = (step_bytes_per_cell * step_cells) as u64;
        }
        needs
    }

    /// What all the tables in one folder take.
    pub fn disk_in(&self, folder: &Path) -> u64 {
        self.files.iter().filter(|file| file.folder == folder).map(|file| file.bytes).sum()
    }

    /// Refuses tables that the disk has no room for.
    pub fn check_disk<T>(&self, sinks: &[Sink<T>]) -> Result<()> {
        for sink in sinks {
            if let Sink::File(file) = sink
                && let Some(folder) = file.output.folder()
            {
                file.output.check_room("the table", self.disk_in(folder))?;
            }
        }
        Ok(())
    }
}
