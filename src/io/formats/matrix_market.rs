//! Matrix Market: a banner, a line of sizes, and the entries of a matrix, which is square unless its
//! rows and columns are two kinds of node.
//!
//! In the coordinate layout a line is `row column [value]`, and every entry is an edge. In the array
//! layout a line is a value, column by column, and every one that is not zero is an edge.

use super::lines::{LeadingProse, LineReader};
use super::so_far::GraphSoFar;
use super::words::{as_count, count, first_word, float, words};
use crate::io::fault::{Parsed, cut_short, fault, quoted};

const SIZES: &str = "the line `rows columns entries`";
/// The words of that line.
const SIZE_WORDS: usize = 3;

#[derive(Default)]
pub struct MatrixMarketReader {
    prose: LeadingProse,
    // These two come from the banner. Without one, it is a general matrix of coordinates.
    is_array: bool,
    symmetry: MatrixSymmetry,
    /// The latest comment of three words at the top. Some files have their sizes there.
    commented_sizes: Vec<u8>,
    sizes: Option<MatrixSizes>,
    entries_read: u64,
    /// In the array layout, where the next value belongs.
    next_row: u64,
    next_column: u64,
    /// In the coordinate layout, the edges whose value is 0.
    zero_edges: u64,
}

#[derive(Clone, Copy)]
struct MatrixSizes {
    rows: u64,
    entries: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum MatrixSymmetry {
    #[default]
    General,
    /// An array lists the diagonal and what lies below it.
    Symmetric,
    /// An array lists what lies below the diagonal.
    SkewSymmetric,
}

impl MatrixSymmetry {
    /// The first row that an array lists of this column.
    fn first_row(self, column: u64) -> u64 {
        match self {
            MatrixSymmetry::General => 0,
            MatrixSymmetry::Symmetric => column,
            MatrixSymmetry::SkewSymmetric => column + 1,
        }
    }

    /// The number of values that an array lists.
    fn array_entries(self, rows: u64, columns: u64) -> u64 {
        match self {
            MatrixSymmetry::General => rows.saturating_mul(columns),
            MatrixSymmetry::Symmetric => rows.saturating_mul(rows.saturating_add(1)) / 2,
            MatrixSymmetry::SkewSymmetric => rows.saturating_mul(rows.saturating_sub(1)) / 2,
        }
    }
}

fn without_percent_signs(mut word: &[u8]) -> &[u8] {
    while let [b'%', rest @ ..] = word {
        word = rest;
    }
    word
}

/// The lines above the entries.
impl MatrixMarketReader {
    /// It may be the banner: `%%MatrixMarket matrix LAYOUT FIELD SYMMETRY`.
    fn take_comment(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let line = line.to_ascii_lowercase();
        let mut words = words(&line).map(without_percent_signs).filter(|word| !word.is_empty());
        if words.clone().next() != Some(b"matrixmarket") {
            if words.count() == SIZE_WORDS {
                self.commented_sizes = line.into_iter().filter(|&byte| byte != b'%').collect();
            }
            return Ok(());
        }
        let object = words.nth(1).unwrap_or_default();
        let layout = words.next().unwrap_or_default();
        let field = words.next().unwrap_or_default();
        let symmetry = words.next().unwrap_or_default();
        if object != b"matrix" || !matches!(layout, b"coordinate" | b"array") {
            let found = quoted(&line);
            return fault(format!(
                "{found} does not announce a `matrix coordinate` or a `matrix array`"
            ));
        }
        self.is_array = layout == b"array";
        self.symmetry = match symmetry {
            b"symmetric" | b"hermitian" => MatrixSymmetry::Symmetric,
            b"skew-symmetric" => MatrixSymmetry::SkewSymmetric,
            _ => MatrixSymmetry::General,
        };
        graph.is_weighted = field != b"pattern";
        Ok(())
    }

    /// `rows columns entries`, or only the first two for an array.
    fn take_sizes(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let mut words = words(line);
        let Some(rows) = words.next().and_then(as_count) else {
            return self.prose.skip(line, SIZES);
        };
        let Some(columns) = words.next().and_then(as_count) else {
            return self.prose.skip(line, SIZES);
        };
        let entries = match words.next() {
            _ if self.is_array => self.symmetry.array_entries(rows, columns),
            None => return self.prose.skip(line, SIZES),
            word => count(word, "the number of entries")?,
        };
        let is_general = self.symmetry == MatrixSymmetry::General;
        if rows != columns && !is_general {
            return fault(format!(
                "the matrix is {rows} by {columns}, but a symmetric one is square"
            ));
        }
        self.sizes = Some(MatrixSizes { rows, entries });
        self.next_row = self.symmetry.first_row(0);
        graph.is_directed = is_general && !graph.is_two_mode;
        graph.number_rows_and_columns(rows, columns, entries)
    }

    /// Takes the sizes from a comment, if `line` is an entry that comes where they should.
    fn recover_commented_sizes(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let starts_with_digit = first_word(line).is_some_and(|word| word[0].is_ascii_digit());
        let is_entry = !self.is_array && starts_with_digit && words(line).count() == 2;
        if is_entry {
            let comment = std::mem::take(&mut self.commented_sizes);
            if words(&comment).filter_map(as_count).count() == SIZE_WORDS {
                self.take_sizes(graph, &comment)?;
            }
        }
        Ok(())
    }
}

/// The entries. A complex one has two numbers for its value.
impl MatrixMarketReader {
    fn take_coordinates(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let mut words = words(line);
        let row = graph.numbered_node(words.next())?;
        let column = graph.numbered_column(words.next())?;
        let has_value = words.clone().next().is_some();
        graph.is_weighted |= has_value;
        let is_loop = row == column && !graph.is_two_mode;
        if has_value && !is_loop && words.all(is_zero) {
            self.zero_edges += 1;
        }
        self.add_entry(graph, row, column)
    }

    fn add_entry(&self, graph: &mut GraphSoFar, row: u32, column: u32) -> Parsed {
        graph.add_edge(row, column)?;
        // The mirror image, which a symmetric matrix leaves out, is between two other nodes then.
        if graph.is_two_mode && self.symmetry != MatrixSymmetry::General && row != column {
            graph.add_edge(column, row)?;
        }
        Ok(())
    }

    fn take_array_value(&mut self, graph: &mut GraphSoFar, line: &[u8], rows: u64) -> Parsed {
        let mut is_edge = false;
        for word in words(line) {
            is_edge |= float(word)? != 0.0;
        }
        if is_edge {
            self.add_entry(graph, self.next_row as u32, self.next_column as u32)?;
        }
        self.next_row += 1;
        if self.next_row >= rows {
            self.next_column += 1;
            self.next_row = self.symmetry.first_row(self.next_column);
        }
        Ok(())
    }
}

fn is_zero(word: &[u8]) -> bool {
    // The first character spares parsing most values.
    matches!(word[0], b'0' | b'-' | b'.') && float(word).is_ok_and(|value| value == 0.0)
}

impl LineReader for MatrixMarketReader {
    fn take(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        if self.sizes.is_none() {
            self.recover_commented_sizes(graph, line)?;
        }
        let has_data = first_word(line).is_some();
        let sizes = match self.sizes {
            Some(sizes) if has_data => sizes,
            Some(_) => return Ok(()),
            None if has_data => return self.take_sizes(graph, line),
            None => return self.take_comment(graph, line),
        };
        self.entries_read += 1;
        if self.entries_read > sizes.entries {
            let entries = sizes.entries;
            return fault(format!(
                "there are more than the {entries} entries that the header declares"
            ));
        }
        if self.is_array {
            self.take_array_value(graph, line, sizes.rows)
        } else {
            self.take_coordinates(graph, line)
        }
    }

    fn finish(self, graph: &mut GraphSoFar) -> Parsed {
        let Some(MatrixSizes { entries, .. }) = self.sizes else {
            return self.prose.header_is_missing(SIZES);
        };
        if self.entries_read < entries {
            return cut_short(format_args!(
                "it has {} of its {entries} entries",
                self.entries_read
            ));
        }
        if self.zero_edges > 0 {
            graph.warn(format!("{} entries of value 0 are edges too", self.zero_edges));
        }
        Ok(())
    }
}
