//! One column of a table's first rows, and how it compares with another.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::header::Header;
use crate::io::fields::{Row, integer_value, is_id, is_integer, is_number};

/// Two columns of ends are equal in at most one row of so many.
const ROWS_PER_LOOP: usize = 100;
/// They share at least one value in so many.
const VALUES_PER_SHARED: usize = 4;
/// Their highest values differ by at most so much of their range, over the root of the number of values.
const RANGE_TOLERANCE: f64 = 2.0;
/// What repeats does so in at least one row of so many.
const ROWS_PER_REPEAT: usize = 5;
/// The years 1995 to 2033, in seconds and in milliseconds since 1970.
const TIMESTAMPS: [RangeInclusive<i64>; 2] =
    [800_000_000..=2_000_000_000, 800_000_000_000..=2_000_000_000_000];

pub struct Column<'a> {
    pub place: usize,
    /// Empty if it has none.
    pub title: &'a str,
    pub cells: Vec<&'a str>,
    pub values: HashSet<&'a str>,
    /// The cells, if all are integers.
    pub ids: Option<Vec<i64>>,
}

impl<'a> Column<'a> {
    pub fn of(rows: &'a [Row], header: &'a Header, place: usize) -> Column<'a> {
        let cells: Vec<&str> = rows.iter().map(|row| row.cell(place)).collect();
        Column {
            place,
            title: header.titles.get(place).map_or("", |title| title),
            values: cells.iter().copied().collect(),
            ids: cells.iter().map(|cell| integer_value(cell)).collect(),
            cells,
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied()
    }

    pub fn shared_values(&self, other: &Column) -> usize {
        self.values.intersection(&other.values).count()
    }

    pub fn equal_rows(&self, other: &Column) -> usize {
        self.rows().zip(other.rows()).filter(|(one, other)| one == other).count()
    }

    /// Whether many rows repeat another in this column and the `other`, which may be the same.
    pub fn repeats_with(&self, other: &Column) -> bool {
        ROWS_PER_REPEAT * (self.cells.len() - self.distinct_pairs(other)) >= self.cells.len()
    }

    /// Whether each value of either column always comes with the same value of the other.
    pub fn is_one_to_one_with(&self, other: &Column) -> bool {
        [self.values.len(), other.values.len()] == [self.distinct_pairs(other); 2]
    }

    fn distinct_pairs(&self, other: &Column) -> usize {
        HashSet::<(&str, &str)>::from_iter(self.rows().zip(other.rows())).len()
    }

    /// Whether the rows of each value come together, as those of a source often do.
    pub fn is_in_runs(&self) -> bool {
        self.cells.chunk_by(|one, next| one == next).count() == self.values.len()
    }

    pub fn is_sorted(&self) -> bool {
        self.ids.as_ref().is_some_and(|ids| ids.is_sorted())
    }

    pub fn counts_up(&self) -> bool {
        self.ids
            .as_ref()
            .is_some_and(|ids| ids.is_sorted_by(|&one, &next| next.checked_sub(one) == Some(1)))
    }

    /// Dates, times of day, timestamps or fractions.
    pub fn has_times(&self) -> bool {
        let is_date = |cell: &str| {
            cell.split(['-', '/', ':', ' ', 'T']).take(3).filter(|part| is_integer(part)).count()
                == 3
        };
        match &self.ids {
            Some(ids) => ids.iter().all(|id| TIMESTAMPS.iter().any(|years| years.contains(id))),
            None => {
                self.rows().all(is_date) || (self.rows().all(is_number) && !self.rows().all(is_id))
            }
        }
    }

    /// Whether nothing speaks against this column as the sources, and that as the `targets`.
    pub fn may_pair_with(&self, targets: &Column) -> bool {
        // A column of weights has few values, and one of times is sorted.
        let has_targets = 2 * targets.values.len() >= self.values.len()
            && !targets.values.contains("")
            && !targets.is_sorted()
            && !targets.has_times();
        has_targets && ROWS_PER_LOOP * self.equal_rows(targets) <= self.cells.len()
    }

    /// Whether both seem to draw on one set of nodes.
    pub fn has_nodes_of(&self, other: &Column) -> bool {
        let values = self.values.len().max(other.values.len());
        let shares_many = VALUES_PER_SHARED * self.shared_values(other) >= values;
        // Small integers, such as weights, share values with any ids, but end elsewhere.
        let (Some([lowest, highest]), Some([_, other_highest])) = (self.range(), other.range())
        else {
            return shares_many;
        };
        let tolerance = RANGE_TOLERANCE / (values as f64).sqrt();
        shares_many
            && (highest - other_highest).abs() <= tolerance * (highest.max(other_highest) - lowest)
    }

    fn range(&self) -> Option<[f64; 2]> {
        let ids = self.ids.as_ref()?;
        Some([*ids.iter().min()? as f64, *ids.iter().max()? as f64])
    }

    /// Whether its integer is the higher one in every row.
    pub fn is_above(&self, other: &Column) -> bool {
        let (Some(ids), Some(others)) = (&self.ids, &other.ids) else { return false };
        ids.iter().zip(others).all(|(id, other)| id > other)
    }

    /// Whether most rows join a node to the next, as in a path or a cycle.
    pub fn makes_path_with(&self, targets: &Column) -> bool {
        let (Some(sources), Some(targets)) = (&self.ids, &targets.ids) else { return false };
        let steps = sources.iter().zip(targets).filter(|&(from, to)| from.abs_diff(*to) == 1);
        2 * steps.count() > sources.len()
    }
}
