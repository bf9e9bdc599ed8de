//! What each column of a table of directed counts stands for.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::count::{DG_COUNT_TRIADS, counted};
use super::defaults::SharedDefault;
use super::pointers::{bad_argument, c_string, give};
use super::status::{dg_error, dg_status, guard};
use crate::{LegendEntry, Result, directed_legend};

/// They are kept, so that their strings last.
static LEGENDS: SharedDefault<Legends> = SharedDefault::new();

/// By `of`. One that does not exist is empty.
struct Legends(Vec<Vec<EntryInC>>);

struct EntryInC {
    name: CString,
    arcs: CString,
    triad: CString,
    entry: LegendEntry,
}

impl Default for Legends {
    fn default() -> Legends {
        let in_c = |entry: LegendEntry| EntryInC {
            name: c_string(&entry.column[..]),
            arcs: c_string(&entry.arcs[..]),
            triad: c_string(entry.triad.unwrap_or_default()),
            entry,
        };
        let entries = |of| counted(of).and_then(directed_legend).unwrap_or_default();
        Legends(
            (0..=DG_COUNT_TRIADS).map(|of| entries(of).into_iter().map(in_c).collect()).collect(),
        )
    }
}

fn legend(of: u32) -> Result<&'static [EntryInC]> {
    let counted = counted(of)?;
    let legend = &LEGENDS.get().0[of as usize];
    if legend.is_empty() {
        // For its error.
        directed_legend(counted)?;
    }
    Ok(legend)
}

/// What `column`, from 0, stands for in a table of `of` with dg_options_set_directed(): its `name`, such as
/// "D5", "DO14" or "030T"; the pattern's `arcs`, such as "0>1 1>2"; its name in the `triad` census, or "";
/// for an orbit, a `node` that has it; igraph's `isoclass`; and its number in `sarajlic` et al. 2016. A number
/// that it lacks is -1. Any output may be NULL. The strings last as long as the library is loaded.
#[unsafe(no_mangle)]
pub extern "C" fn dg_directed_legend(
    of: u32,
    column: u64,
    name: Option<&mut MaybeUninit<*const c_char>>,
    arcs: Option<&mut MaybeUninit<*const c_char>>,
    triad: Option<&mut MaybeUninit<*const c_char>>,
    node: Option<&mut MaybeUninit<i32>>,
    isoclass: Option<&mut MaybeUninit<i32>>,
    sarajlic: Option<&mut MaybeUninit<i32>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let legend = legend(of)?;
        let Some(found) = legend.get(column as usize) else {
            let columns = legend.len();
            return Err(bad_argument(format!(
                "column {column} is out of range for a table of {columns}"
            )));
        };
        let or_none = |number: Option<usize>| number.map_or(-1, |number| number as i32);
        give(name, found.name.as_ptr());
        give(arcs, found.arcs.as_ptr());
        give(triad, found.triad.as_ptr());
        give(node, or_none(found.entry.node));
        give(isoclass, or_none(found.entry.isoclass));
        give(sarajlic, or_none(found.entry.sarajlic));
        Ok(())
    })
}
