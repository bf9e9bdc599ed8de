//! The cells of one row of a table.

use std::ops::Range;

use crate::error::Result;
use crate::memory;

#[derive(Default)]
pub struct Row {
    /// The line of its file on which it starts, where that is known.
    pub line: u64,
    text: String,
    /// Where each cell lies in `text`.
    spans: Vec<Range<usize>>,
}

impl Row {
    pub fn of(cells: impl IntoIterator<Item = impl AsRef<str>>, line: u64) -> Result<Row> {
        let mut row = Row { line, ..Row::default() };
        cells.into_iter().try_for_each(|cell| row.push(cell.as_ref()))?;
        Ok(row)
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// A cell past the row's end is empty.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.spans.get(column).map_or("", |span| &self.text[span.clone()])
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.spans.iter().map(|span| &self.text[span.clone()])
    }

    /// The cells with a separator between them, for a message.
    pub fn joined(&self, separator: u8) -> String {
        const ENOUGH_CELLS: usize = 100;
        Vec::from_iter(self.cells().take(ENOUGH_CELLS)).join(&char::from(separator).to_string())
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        (self.text.capacity() + self.spans.capacity() * size_of::<Range<usize>>()) as u64
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
    }

    #[inline]
    pub fn push(&mut self, cell: &str) -> Result<()> {
        let start = self.text.len();
        memory::reserve(&mut self.spans, 1)?;
        memory::append(&mut self.text, cell)?;
        self.spans.push(start..self.text.len());
        Ok(())
    }

    pub fn truncate(&mut self, cells: usize) {
        self.spans.truncate(cells);
    }

    pub fn drop_empty_cells(&mut self) {
        self.spans.retain(|span| !span.is_empty());
    }

    #[inline]
    pub fn drop_empty_cells_at_end(&mut self) {
        while self.spans.pop_if(|span| Range::is_empty(span)).is_some() {}
    }

    /// Replaces each cell by what `end_of` leaves of it.
    #[inline]
    pub fn shorten_cells(&mut self, end_of: impl Fn(&str) -> &str) {
        for span in &mut self.spans {
            span.start = span.end - end_of(&self.text[span.clone()]).len();
        }
    }
}
