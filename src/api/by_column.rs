//! Putting rows into a column-major table.

/// So many rows of any table stay in the cache while each of their columns is written.
const ROWS_AT_ONCE: usize = 64;

/// Writes the whole rows of `batch`, from `first_row` on, into a `table` of so many `rows`.
pub fn place<T: Copy, Slot>(
    batch: &[T],
    first_row: usize,
    rows: usize,
    table: &mut [Slot],
    wrap: impl Fn(T) -> Slot,
) {
    let columns = table.len() / rows;
    for (block, cells) in batch.chunks(ROWS_AT_ONCE * columns).enumerate() {
        let start = first_row + block * ROWS_AT_ONCE;
        for (column, slots) in table.chunks_exact_mut(rows).enumerate() {
            for (slot, row) in slots[start..].iter_mut().zip(cells.chunks_exact(columns)) {
                *slot = wrap(row[column]);
            }
        }
    }
}
