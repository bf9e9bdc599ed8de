//! Which graphlets are more common, or rarer, than chance would make them.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::context::{context_of, dg_context};
use super::graph::dg_graph;
use super::options::dg_options;
use super::pointers::{bad_argument, buffer, c_string, give, required};
use super::status::{dg_error, dg_status, guard};
use crate::{Motif, motifs};

/// Places among the values of dg_motifs_row(). First, the graphlet's induced copies in the graph.
pub const DG_MOTIF_COUNT: u32 = 0;
/// Their mean in the random graphs.
pub const DG_MOTIF_RANDOM_MEAN: u32 = 1;
/// Their standard deviation there.
pub const DG_MOTIF_RANDOM_SD: u32 = 2;
/// The z-score, or NaN if that deviation is 0.
pub const DG_MOTIF_Z: u32 = 3;
/// The two-sided empirical p-value, which is never 0.
pub const DG_MOTIF_P: u32 = 4;
/// z, scaled so that the squares of each order sum to 1; NaN where z is.
pub const DG_MOTIF_PROFILE: u32 = 5;
/// The standard error of a sampled count, or 0.
pub const DG_MOTIF_COUNT_ERROR: u32 = 6;
/// How many values a row has.
pub const DG_MOTIF_VALUES: u32 = 7;

/// A row for each graphlet, with its count against those of random graphs.
pub struct dg_motifs {
    rows: Vec<MotifInC>,
    random_graphs: u32,
    summary: CString,
}

struct MotifInC {
    pattern: CString,
    name: CString,
    values: [f64; DG_MOTIF_VALUES as usize],
}

impl MotifInC {
    fn of(motif: &Motif) -> MotifInC {
        let mut values = [f64::NAN; DG_MOTIF_VALUES as usize];
        values[DG_MOTIF_COUNT as usize] = motif.count;
        values[DG_MOTIF_RANDOM_MEAN as usize] = motif.random_mean;
        values[DG_MOTIF_RANDOM_SD as usize] = motif.random_sd;
        values[DG_MOTIF_Z as usize] = motif.z.unwrap_or(f64::NAN);
        values[DG_MOTIF_P as usize] = motif.p;
        values[DG_MOTIF_PROFILE as usize] = motif.profile.unwrap_or(f64::NAN);
        values[DG_MOTIF_COUNT_ERROR as usize] = motif.count_error;
        MotifInC { pattern: c_string(&motif.pattern[..]), name: c_string(motif.name), values }
    }
}

/// Compares each graphlet's copies in the graph with those in random graphs that have the same degrees,
/// for orders 3 up to dg_options_set_order(), or 4 by default. It follows dg_options_set_directed(),
/// dg_options_set_random_graphs(), dg_options_set_method() and dg_options_set_seed(), and also writes the
/// table after dg_options_set_output(). The caller frees `found`.
#[unsafe(no_mangle)]
pub extern "C" fn dg_graph_motifs(
    context: Option<&dg_context>,
    graph: Option<&dg_graph>,
    options: Option<&dg_options>,
    found: Option<&mut MaybeUninit<Box<dg_motifs>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        let found = required(found, "found")?;
        let options = dg_options::or_default(options);
        let context = context_of(context);
        if options.has_errors_file() {
            return Err(bad_argument("only an estimate has standard errors".into()));
        }
        let file = options.file(context)?;
        let result = motifs(context, graph, &options.options)?;
        if let Some(file) = file {
            result.write(context, file)?;
        }
        found.write(Box::new(dg_motifs {
            rows: result.rows().iter().map(MotifInC::of).collect(),
            random_graphs: result.random_graphs() as u32,
            summary: c_string(result.summary().to_string()),
        }));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dg_motifs_free(motifs: Option<Box<dg_motifs>>) {
    drop(motifs);
}

/// The number of rows, and of the random graphs that were made. Either may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn dg_motifs_size(
    motifs: Option<&dg_motifs>,
    rows: Option<&mut MaybeUninit<u64>>,
    random_graphs: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let motifs = required(motifs, "motifs")?;
        give(rows, motifs.rows.len() as u64);
        give(random_graphs, motifs.random_graphs);
        Ok(())
    })
}

/// One row, from 0: its `pattern`, such as "G5" or "D17"; its `name`, such as "4-cycle", or ""; and
/// DG_MOTIF_VALUES `values`. Either string may be NULL. They last as long as `motifs`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_motifs_row(
    motifs: Option<&dg_motifs>,
    row: u64,
    pattern: Option<&mut MaybeUninit<*const c_char>>,
    name: Option<&mut MaybeUninit<*const c_char>>,
    values: *mut f64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let rows = &required(motifs, "motifs")?.rows;
        let Some(found) = rows.get(row as usize) else {
            let count = rows.len();
            return Err(bad_argument(format!("row {row} is out of range for a table of {count}")));
        };
        // SAFETY: the header's contract.
        let values = unsafe { buffer(values, length, found.values.len(), "values") }?;
        values.write_copy_of_slice(&found.values);
        give(pattern, found.pattern.as_ptr());
        give(name, found.name.as_ptr());
        Ok(())
    })
}

/// The random graphs, how their mixing was judged, and the plan, in one line for a person. For NULL, an
/// empty string.
#[unsafe(no_mangle)]
pub extern "C" fn dg_motifs_summary(motifs: Option<&dg_motifs>) -> *const c_char {
    motifs.map_or(c"", |motifs| &motifs.summary).as_ptr()
}
