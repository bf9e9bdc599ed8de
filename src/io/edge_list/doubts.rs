//! Whether a table's first two columns are really its edges.
//!
//! The two ends of edges take their values from one set, and are hardly ever equal. A weight or a
//! time does not pair with an end in that way. So where the first columns do not look like ends, and
//! two others do, the user is asked.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::head::Head;
use super::header::Header;
use super::titles::{self, CIRCUMSTANCES, RELATIONS, ROW_IDS};
use super::{offer_columns, offers};
use crate::io::fault::{as_format, quoted};
use crate::io::fields::{Row, integer_value, is_id, is_integer, is_number};
use crate::io::{ReadOptions, two_mode};
use crate::message::{Message, message};

/// Fewer rows say nothing of their columns.
const MIN_ROWS: usize = 5;
/// Two columns of ends are equal in at most one row of so many.
const ROWS_PER_LOOP: usize = 100;
/// They share at least one value in so many.
const VALUES_PER_SHARED: usize = 4;
/// What repeats does so in at least one row of so many.
const ROWS_PER_REPEAT: usize = 5;
/// Further down, a word in the third column may be a node by chance.
const ROWS_WITH_TELLING_WORDS: usize = 32;
/// The years 1995 to 2033, in seconds and in milliseconds since 1970.
const TIMESTAMPS: [RangeInclusive<i64>; 2] =
    [800_000_000..=2_000_000_000, 800_000_000_000..=2_000_000_000_000];

pub enum Doubt {
    /// The first two columns are hardly the edges.
    Refusal(Message),
    /// They may well be.
    Warning(Message),
}

/// For a table whose header chose no columns.
pub fn about_columns(head: &Head, header: &Header, options: &ReadOptions) -> Option<Doubt> {
    let rows = &head.rows[header.rows..];
    if header.titles.is_empty()
        && let Some(refusal) = about_lists(rows, head.is_whole)
    {
        return Some(Doubt::Refusal(refusal));
    }
    let is_wide = rows.iter().any(|row| row.len() > header.columns[1] + 1);
    if header.titles.is_empty() && !is_wide {
        return None;
    }
    let columns = std::array::from_fn(|index| Column::of(rows, header, header.columns[0] + index));
    let table = FirstColumns { columns, is_whole: head.is_whole };
    let misplaced = || table.by_titles().or_else(|| table.by_values()).or_else(|| table.by_words());
    let two_kinds = || table.of_two_kinds().filter(|_| !options.two_mode);
    is_wide.then(misplaced).flatten().or_else(two_kinds)
}

/// SIF and adjacency lists name several neighbours in a row, or none.
fn about_lists(rows: &[Row], is_whole: bool) -> Option<Message> {
    let widths: HashSet<usize> = rows.iter().map(Row::len).collect();
    let max_width = widths.iter().max().filter(|&&width| width > 2)?;
    let has_lone_nodes = widths.contains(&1);
    let is_sif = |row: &Row| row.len() == 1 || (row.len() > 2 && RELATIONS.contains(&row.cell(1)));
    if rows.iter().all(is_sif) {
        let as_table = (!has_lone_nodes).then(|| offer_columns([0, 2]));
        return Some(message![
            "this looks like SIF",
            offers([as_format("sif")].into_iter().chain(as_table))
        ]);
    }
    let first: HashSet<&str> = rows.iter().map(|row| row.cell(0).trim_end_matches(':')).collect();
    let mut neighbours = rows.iter().flat_map(|row| row.cells().skip(1));
    let has_own_rows = neighbours.clone().all(|name| first.contains(name));
    let is_ragged =
        widths.len() > 2 && (has_own_rows || has_lone_nodes || neighbours.all(is_integer));
    let has_no_repeat = |row: &Row| HashSet::<&str>::from_iter(row.cells()).len() == row.len();
    let is_regular = is_whole && has_own_rows && *max_width > 3 && rows.iter().all(has_no_repeat);
    let as_table = (widths.len() == 1).then(|| offer_columns([0, 1]));
    let readings = offers([as_format("adjlist")].into_iter().chain(as_table));
    (is_ragged || is_regular).then(|| message!["this looks like an adjacency list", readings])
}

struct Column<'a> {
    place: usize,
    /// Empty if it has none.
    title: &'a str,
    cells: Vec<&'a str>,
    values: HashSet<&'a str>,
    /// The cells, if all are integers.
    ids: Option<Vec<i64>>,
}

impl<'a> Column<'a> {
    fn of(rows: &'a [Row], header: &'a Header, place: usize) -> Column<'a> {
        let cells: Vec<&str> = rows.iter().map(|row| row.cell(place)).collect();
        Column {
            place,
            title: header.titles.get(place).map_or("", |title| title),
            values: cells.iter().copied().collect(),
            ids: cells.iter().map(|cell| integer_value(cell)).collect(),
            cells,
        }
    }

    fn rows(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied()
    }

    fn shared_values(&self, other: &Column) -> usize {
        self.values.intersection(&other.values).count()
    }

    fn equal_rows(&self, other: &Column) -> usize {
        self.rows().zip(other.rows()).filter(|(one, other)| one == other).count()
    }

    /// Whether so few `distinct` values, or pairs of them, show that many rows repeat another.
    fn repeats(&self, distinct: usize) -> bool {
        ROWS_PER_REPEAT * (self.cells.len() - distinct) >= self.cells.len()
    }

    fn is_sorted(&self) -> bool {
        self.ids.as_ref().is_some_and(|ids| ids.is_sorted())
    }

    fn counts_up(&self) -> bool {
        self.ids.as_ref().is_some_and(|ids| ids.is_sorted_by(|&one, &next| next - 1 == one))
    }

    /// Dates, times of day, timestamps or fractions.
    fn has_times(&self) -> bool {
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
    fn may_pair_with(&self, targets: &Column) -> bool {
        // A column of weights has few values, and one of times is sorted.
        let has_targets = 2 * targets.values.len() >= self.values.len()
            && !targets.values.contains("")
            && !targets.is_sorted()
            && !targets.has_times();
        has_targets && ROWS_PER_LOOP * self.equal_rows(targets) <= self.cells.len()
    }

    fn has_nodes_of(&self, other: &Column) -> bool {
        VALUES_PER_SHARED * self.shared_values(other) >= self.values.len().max(other.values.len())
    }
}

/// Those after any row numbers.
struct FirstColumns<'a> {
    columns: [Column<'a>; 4],
    is_whole: bool,
}

impl FirstColumns<'_> {
    /// `cause`, and the options that read the `likelier` columns, or the first two.
    fn asking(&self, cause: impl Into<Message>, likelier: [&Column; 2]) -> Message {
        let [first, second, ..] = &self.columns;
        let readings =
            [likelier, [first, second]].map(|ends| offer_columns(ends.map(|end| end.place)));
        message![cause, offers(readings)]
    }

    fn by_titles(&self) -> Option<Doubt> {
        let [first, second, third, _] = &self.columns;
        let cause = |which, column: &Column| {
            format!("the {which} column, {}, does not seem to hold nodes", quoted(column.title))
        };
        if titles::is_among(first.title, ROW_IDS) && first.place == 0 {
            return Some(Doubt::Refusal(self.asking(cause("first", first), [second, third])));
        }
        let message = if titles::is_among(first.title, CIRCUMSTANCES) {
            self.asking(cause("first", first), [second, third])
        } else if titles::is_among(second.title, CIRCUMSTANCES) {
            self.asking(cause("second", second), [first, third])
        } else {
            return None;
        };
        Some(Doubt::Warning(message))
    }

    fn by_values(&self) -> Option<Doubt> {
        let [first, second, third, fourth] = &self.columns;
        let rows = first.cells.len();
        if rows < MIN_ROWS {
            return None;
        }
        // Each edge lies within a layer, or joins a node to itself in another.
        let is_multiplex = |row: usize| {
            second.cells[row] == fourth.cells[row] || first.cells[row] == third.cells[row]
        };
        if fourth.ids.is_some()
            && second.repeats(second.values.len())
            && (0..rows).all(is_multiplex)
        {
            let cause = "the columns seem to be a node, its layer, a node and its layer";
            return Some(Doubt::Refusal(self.asking(cause, [first, third])));
        }
        let ask = |what: &str| {
            self.asking(format!("the first column may hold {what}, not nodes"), [second, third])
        };
        let may_pair = second.may_pair_with(third);
        let share_nodes = second.has_nodes_of(third);
        let stands_apart = first.shared_values(second) + first.shared_values(third) == 0;
        // A hub's neighbours differ in every row, and may share values with their weights.
        let has_no_hub = second.ids.is_none() || second.repeats(second.values.len());
        let pairs: HashSet<(&str, &str)> = first.rows().zip(second.rows()).collect();
        if may_pair && share_nodes && stands_apart && has_no_hub {
            let message = ask("times or kinds of edge");
            let has_loops = second.equal_rows(third) > 0;
            Some(if has_loops { Doubt::Warning(message) } else { Doubt::Refusal(message) })
        } else if may_pair
            && first.counts_up()
            && !is_path(first, second)
            && (share_nodes || !self.is_whole)
        {
            Some(Doubt::Warning(ask("the rows' numbers")))
        } else if may_pair && first.is_sorted() && first.repeats(pairs.len()) && third.ids.is_some()
        {
            let has_loops = first.equal_rows(second) > 0;
            (share_nodes || has_loops).then(|| Doubt::Warning(ask("layers or times")))
        } else {
            (first.has_times() && !second.has_times() && stands_apart)
                .then(|| Doubt::Warning(ask("times")))
        }
    }

    /// A node in the third column means triples, an adjacency list, or names with spaces in them.
    fn by_words(&self) -> Option<Doubt> {
        let [first, second, third, _] = &self.columns;
        let is_node = |word: &&str| {
            !word.is_empty()
                && !is_number(word)
                && (first.values.contains(word) || second.values.contains(word))
        };
        let word = third.rows().take(ROWS_WITH_TELLING_WORDS).find(is_node)?;
        let likelier = if first.shared_values(third) > 0 { first } else { second };
        let cause = format!("the third field, {}, is also a node", quoted(word));
        if first.title.is_empty() {
            let cause = cause
                + ", so this may not be an edge list, or its names have spaces and need quotes";
            return Some(Doubt::Refusal(self.asking(cause, [likelier, third])));
        }
        (first.shared_values(second) == 0)
            .then(|| Doubt::Warning(self.asking(cause, [likelier, third])))
    }

    /// Integers under two different names may number two kinds of node, each on its own.
    fn of_two_kinds(&self) -> Option<Doubt> {
        let [first, second, ..] = &self.columns;
        let are_ids = first.ids.is_some() && second.ids.is_some();
        let may_collide = !self.is_whole || first.shared_values(second) > 0;
        let titles = [first.title, second.title];
        if !are_ids || !may_collide || titles.contains(&"") || titles::are_one_kind(titles) {
            return None;
        }
        let cause = format!(
            "{} are read as one kind of node, but may be two",
            titles.map(quoted).join(" and ")
        );
        let readings = offers([two_mode::option(), offer_columns([first.place, second.place])]);
        Some(Doubt::Warning(message![cause, readings]))
    }
}

/// Whether most edges join a node to the next, as in a path or a cycle.
fn is_path(sources: &Column, targets: &Column) -> bool {
    let (Some(sources), Some(targets)) = (&sources.ids, &targets.ids) else { return false };
    let steps =
        sources.iter().zip(targets).filter(|&(source, target)| source.abs_diff(*target) == 1);
    2 * steps.count() > sources.len()
}
