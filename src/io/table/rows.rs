//! Writing a table as text or as `.npy`, in which one row follows another.
//!
//! Tasks format rows in parallel, each into a text of bounded size. Rows whose long names do not fit
//! there are left to the calling thread, so the memory does not grow with the names.

use std::ops::Range;

use super::cell::{self, Cell};
use super::layout::{Layout, RowFormat};
use super::npy;
use crate::error::Result;
use crate::graph::Name;
use crate::io::fault::quoted;
use crate::io::fields;
use crate::io::output::Output;
use crate::job::{Job, pieces};
use crate::memory;
use crate::notice::Notice;

/// With the keys. Their text stays in a core's cache.
const CELLS_PER_TASK: usize = 1 << 12;
/// A task has room for so many bytes a cell. Only long names and the largest counts take more.
const ROOM_PER_CELL: usize = 32;
const ROOM_PER_TASK: usize = ROOM_PER_CELL * CELLS_PER_TASK;
/// The tasks whose texts are held at once. With more threads, writing is what takes the time.
const TASKS_AT_ONCE: usize = 32;

/// The 39 digits of a 128-bit count, and a separator. Floats and ids are shorter.
const MAX_CELL_BYTES: usize = 40;
/// Two quotes, the guard against formulas, and a separator.
const BYTES_AROUND_NAME: usize = 4;

pub struct RowWriter<'a> {
    output: Output,
    format: RowFormat,
    layout: &'a Layout<'a>,
    rows_written: usize,
    /// Whether a name has been found that gets a guard against formulas.
    has_guard: bool,
    /// Kept from batch to batch.
    tasks: Vec<TaskText>,
}

#[derive(Default)]
struct TaskText {
    text: Vec<u8>,
    /// The task's rows that are not in the text yet.
    rest: Range<usize>,
}

/// The rows of one call of `append`.
struct Batch<'a, 'b, T> {
    format: RowFormat,
    layout: &'a Layout<'a>,
    first_row: usize,
    cells: &'b [T],
}

impl<'a> RowWriter<'a> {
    /// Writes the header, for cells of type `T`.
    pub fn start<T: Cell>(
        mut output: Output,
        format: RowFormat,
        layout: &'a Layout<'a>,
    ) -> Result<Self> {
        output.write(&match format {
            RowFormat::Npy => npy::header(T::TYPE, layout.rows, layout.columns.count()),
            RowFormat::Tsv | RowFormat::Csv => header(format, layout),
            RowFormat::Orca => Vec::new(),
        })?;
        Ok(RowWriter {
            output,
            format,
            layout,
            rows_written: 0,
            has_guard: false,
            tasks: Vec::new(),
        })
    }

    /// The most bytes that it holds, for batches of so many cells.
    pub fn memory(cells: usize) -> u64 {
        (ROOM_PER_CELL * cells.min(TASKS_AT_ONCE * CELLS_PER_TASK)) as u64
    }

    /// Adds whole rows.
    pub fn append<T: Cell>(&mut self, job: &Job, cells: &[T]) -> Result<()> {
        let RowWriter { format, layout, .. } = *self;
        let columns = layout.columns.count();
        let rows_per_task = CELLS_PER_TASK.div_ceil(layout.keys.len() + columns);
        let tasks_at_once = (TASKS_AT_ONCE * CELLS_PER_TASK / columns).clamp(1, TASKS_AT_ONCE);
        for cells in cells.chunks(tasks_at_once * rows_per_task * columns) {
            let batch = Batch { format, layout, first_row: self.rows_written, cells };
            let rows = cells.len() / columns;
            self.tasks.resize_with(self.tasks.len().max(tasks_at_once), TaskText::default);
            let tasks = &mut self.tasks[..rows.div_ceil(rows_per_task)];
            job.each(tasks.iter_mut().zip(pieces(rows, rows_per_task)), |(task, rows)| {
                // Neighbouring vectors share a cache line, so each grows in a local.
                let mut text = std::mem::take(&mut task.text);
                task.rest = batch.print_what_fits(rows, &mut text)?;
                task.text = text;
                Ok(())
            })?;
            for task in tasks {
                self.output.write(&task.text)?;
                batch.write_rest(job, task.rest.clone(), &mut self.output)?;
            }
            self.note_guard(job, self.rows_written..self.rows_written + rows);
            self.rows_written += rows;
        }
        Ok(())
    }

    /// Gives a note for the first name that is not written as it is.
    fn note_guard(&mut self, job: &Job, rows: Range<usize>) {
        if self.format != RowFormat::Csv || self.has_guard {
            return;
        }
        let Layout { keys, key, .. } = self.layout;
        for name in rows.flat_map(|row| (0..keys.len()).map(move |column| key(row, column))) {
            if let Name::Text(name) = name
                && fields::needs_guard(name)
            {
                job.notify(Notice::assumed(format!(
                    "in the .csv, names such as {} are given a leading `{}`, so that no spreadsheet runs them",
                    quoted(name),
                    fields::GUARD
                )));
                self.has_guard = true;
                return;
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        self.output.finish()
    }
}

impl<T: Cell> Batch<'_, '_, T> {
    /// Replaces `text` by the first of `rows`, as far as a task has room. Returns the other rows.
    fn print_what_fits(&self, rows: Range<usize>, text: &mut Vec<u8>) -> Result<Range<usize>> {
        text.clear();
        for row in rows.clone() {
            let length_before = text.len();
            if !self.print(row, ROOM_PER_TASK, text)? {
                text.truncate(length_before);
                return Ok(row..rows.end);
            }
        }
        Ok(rows.end..rows.end)
    }

    fn write_rest(&self, job: &Job, rows: Range<usize>, output: &mut Output) -> Result<()> {
        let mut text = Vec::new();
        for row in rows.clone() {
            self.print(row, usize::MAX, &mut text)?;
            if text.len() >= ROOM_PER_TASK || row + 1 == rows.end {
                job.check()?;
                output.write(&text)?;
                text.clear();
            }
        }
        Ok(())
    }

    /// Adds a row, counted within the batch. Gives up at a name that would take `text` past `room`
    /// bytes, and then returns false.
    #[inline]
    fn print(&self, row: usize, room: usize, text: &mut Vec<u8>) -> Result<bool> {
        let columns = self.layout.columns.count();
        let cells = &self.cells[row * columns..][..columns];
        match self.format {
            RowFormat::Npy => append_binary(cells, text).map(|()| true),
            format => print_row(format, self.layout, self.first_row + row, cells, room, text),
        }
    }
}

fn header(format: RowFormat, layout: &Layout) -> Vec<u8> {
    let mut text = Vec::new();
    let keys = layout.keys.iter().map(|&key| key.to_owned());
    for name in keys.chain(layout.columns.names()) {
        print_name(format, &name, &mut text);
        text.push(format.separator());
    }
    end_line(&mut text);
    text
}

/// Puts a line end in place of the last separator.
#[inline]
fn end_line(text: &mut Vec<u8>) {
    text.pop();
    text.push(b'\n');
}

fn append_binary<T: Cell>(cells: &[T], bytes: &mut Vec<u8>) -> Result<()> {
    memory::reserve(bytes, size_of_val(cells))?;
    for cell in cells {
        let bits = cell.bits().ok_or_else(|| cell::too_large(".npy"))?;
        bytes.extend_from_slice(&bits.to_le_bytes()[..T::TYPE.bytes()]);
    }
    Ok(())
}

fn print_row<T: Cell>(
    format: RowFormat,
    layout: &Layout,
    row: usize,
    cells: &[T],
    room: usize,
    text: &mut Vec<u8>,
) -> Result<bool> {
    let separator = format.separator();
    let keys = if format == RowFormat::Orca { 0 } else { layout.keys.len() };
    for key in 0..keys {
        match (layout.key)(row, key) {
            Name::Integer(id) => {
                memory::reserve(text, MAX_CELL_BYTES)?;
                text.extend(itoa::Buffer::new().format(id).as_bytes());
            }
            Name::Text(name) => {
                // Quotes within it are doubled.
                let most_bytes = 2 * name.len() + BYTES_AROUND_NAME;
                if text.len() + most_bytes > room {
                    return Ok(false);
                }
                memory::reserve(text, most_bytes)?;
                print_name(format, name, text);
            }
        }
        text.push(separator);
    }
    memory::reserve(text, MAX_CELL_BYTES * cells.len())?;
    for cell in cells {
        cell.print(text);
        text.push(separator);
    }
    end_line(text);
    Ok(true)
}

/// Users' text stays text: it is quoted where it must be, and no spreadsheet runs it as a formula.
fn print_name(format: RowFormat, name: &str, text: &mut Vec<u8>) {
    let is_csv = format == RowFormat::Csv;
    let guard = if is_csv && fields::needs_guard(name) { fields::GUARD } else { "" };
    let is_padded = name.trim().len() < name.len();
    // A semicolon separates cells in some locales, and would start a new one that may be a formula.
    let needs_quotes = |byte: u8| b"\"\n\r\t".contains(&byte) || (is_csv && b",;".contains(&byte));
    if is_padded || name.bytes().any(needs_quotes) {
        text.extend(format!("\"{guard}{}\"", name.replace('"', "\"\"")).as_bytes());
    } else {
        text.extend(guard.bytes().chain(name.bytes()));
    }
}
