//! The edges of a matrix, dense or sparse: each entry that is not zero is one.

use crate::error::Result;
use crate::graph::{Names, Spool};
use crate::hash::mix;
use crate::io::collector::TASK;
use crate::io::containers::input::Input;
use crate::io::containers::value::Value;
use crate::io::listing::{Listing, check_declared, doubt_if_all_linked, dropped};
use crate::io::two_mode;
use crate::notice::Notice;

const ENTRIES_PER_CHECK: u64 = 1 << 14;

pub struct MatrixEdges<'a> {
    input: Input<'a>,
    rows: u64,
    columns: u64,
    edges: Spool,
    entries: u64,
    has_weights: bool,
    /// A checksum of the edges, less that of their reverses. It is 0 if each has its reverse.
    asymmetry: u64,
}

impl<'a> MatrixEdges<'a> {
    /// For so many `entries`, which the file is known to have. `edges` is empty.
    pub fn new(
        input: Input<'a>,
        [rows, columns]: [u64; 2],
        entries: u64,
        edges: Spool,
    ) -> Result<Self> {
        if rows != columns && !input.options.two_mode {
            return Err(input.refusal(two_mode::not_square(rows, columns)));
        }
        let nodes = if input.options.two_mode { rows.saturating_add(columns) } else { rows };
        check_declared(input.path, 1, nodes, entries)?;
        input.job.phase(c"reading", entries as usize)?;
        Ok(MatrixEdges {
            input,
            rows,
            columns,
            edges,
            entries: 0,
            has_weights: false,
            asymmetry: 0,
        })
    }

    /// The row and the column lie within the matrix.
    #[inline]
    pub fn add(&mut self, row: u64, column: u64, value: Value) -> Result<()> {
        self.entries += 1;
        if self.entries.is_multiple_of(ENTRIES_PER_CHECK) {
            self.input.job.advance(ENTRIES_PER_CHECK as usize)?;
            self.input.job.budget(TASK, self.edges.bytes(), 0)?;
        }
        match value {
            Value::Integer(0) => return Ok(()),
            Value::Missing | Value::Text(_) => {
                let cause = format!("the entry [{row}, {column}] of the matrix is not a number");
                return Err(self.input.refusal(cause));
            }
            _ => self.has_weights |= !value.is_zero_or_one(),
        }
        let checksum = |from: u64, to: u64| mix(from << u32::BITS | to);
        self.asymmetry =
            self.asymmetry.wrapping_add(checksum(row, column)).wrapping_sub(checksum(column, row));
        self.edges.extend(&[[row as u32, column as u32]])
    }

    pub fn finish(self, mut notes: Vec<Notice>) -> Result<Listing> {
        let MatrixEdges { input, mut edges, .. } = self;
        let is_two_mode = input.options.two_mode;
        let names = if is_two_mode {
            notes.push(two_mode::note());
            two_mode::of_matrix(
                input.job,
                0..self.rows as usize,
                0..self.columns as usize,
                &mut edges,
            )?
        } else {
            Names::from_zero(self.rows as usize)
        };
        let drops_directions = self.asymmetry != 0 && !is_two_mode && !input.options.directed;
        notes.extend(dropped(drops_directions, self.has_weights));
        if self.has_weights && !is_two_mode {
            notes.extend(doubt_if_all_linked(input.path, self.rows as usize, edges.len()));
        }
        Ok(Listing { names, edges, notes })
    }
}
