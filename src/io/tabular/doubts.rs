//! Whether a table's first two columns are really its edges.
//!
//! The two ends of edges take their values from one set, and are hardly ever equal. A weight or a
//! time does not pair with an end in that way. So where the first columns do not look like ends, and
//! two others do, the user is asked.

use std::collections::HashSet;

use super::column::Column;
use super::head::Head;
use super::header::{FIRST_COLUMNS, Header};
use super::titles::{self, CIRCUMSTANCES, RELATIONS, ROW_IDS};
use super::{ask, offer_columns};
use crate::io::fault::{as_format, quoted};
use crate::io::fields::{Row, is_integer, is_number};
use crate::io::{ReadOptions, two_mode};
use crate::message::Message;

/// Fewer rows say nothing of their columns.
pub const MIN_ROWS: usize = 5;
/// In fewer rows, weights often span the same range as the nodes by chance.
const MIN_ROWS_FOR_RANGES: usize = 40;
/// Even a network of proteins, which has many loops, has at most one in so many rows.
const LEAST_ROWS_PER_LOOP: usize = 10;
/// A column of layers has at most one value for so many nodes.
const NODES_PER_LAYER: usize = 4;
/// Further down, a word in the third column may be a node by chance.
const ROWS_WITH_TELLING_WORDS: usize = 32;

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
    let table = FirstColumns::of(rows, header, head.is_whole);
    let two_kinds = || table.of_two_kinds().filter(|_| !options.two_mode);
    is_wide.then(|| table.about_places()).flatten().or_else(two_kinds)
}

/// For the first rows of a table that is no text and has no header.
pub fn doubt_about_rows(rows: &[Row], is_whole: bool) -> Option<Doubt> {
    let is_wide = rows.iter().any(|row| row.len() > FIRST_COLUMNS.len());
    is_wide.then(|| FirstColumns::of(rows, &Header::default(), is_whole).about_places()).flatten()
}

/// SIF and adjacency lists name several neighbours in a row, or none.
fn about_lists(rows: &[Row], is_whole: bool) -> Option<Message> {
    let widths: HashSet<usize> = rows.iter().map(Row::len).collect();
    let max_width = widths.iter().max().filter(|&&width| width > 2)?;
    let has_lone_nodes = widths.contains(&1);
    let is_sif = |row: &Row| row.len() == 1 || (row.len() > 2 && RELATIONS.contains(&row.cell(1)));
    if rows.iter().all(is_sif) {
        let as_table = (!has_lone_nodes).then(|| offer_columns([0, 2]));
        return Some(ask("this looks like SIF", as_format("sif"), as_table));
    }
    let first: HashSet<&str> = rows.iter().map(|row| row.cell(0).trim_end_matches(':')).collect();
    let mut neighbours = rows.iter().flat_map(|row| row.cells().skip(1));
    let has_own_rows = neighbours.clone().all(|name| first.contains(name));
    let is_ragged =
        widths.len() > 2 && (has_own_rows || has_lone_nodes || neighbours.all(is_integer));
    let has_no_repeat = |row: &Row| HashSet::<&str>::from_iter(row.cells()).len() == row.len();
    let is_regular = is_whole && has_own_rows && *max_width > 3 && rows.iter().all(has_no_repeat);
    let as_table = (widths.len() == 1).then(|| offer_columns([0, 1]));
    (is_ragged || is_regular)
        .then(|| ask("this looks like an adjacency list", as_format("adjlist"), as_table))
}

/// Those after any row numbers.
struct FirstColumns<'a> {
    columns: [Column<'a>; 4],
    is_whole: bool,
}

impl<'a> FirstColumns<'a> {
    fn of(rows: &'a [Row], header: &'a Header, is_whole: bool) -> Self {
        let column = |index| Column::of(rows, header, header.columns[0] + index);
        FirstColumns { columns: std::array::from_fn(column), is_whole }
    }

    /// Whether the ends may be in other columns than the first two.
    fn about_places(&self) -> Option<Doubt> {
        let checks = [
            Self::by_titles,
            Self::by_layers,
            Self::by_labels,
            Self::by_first,
            Self::by_words,
            Self::by_ranges,
        ];
        checks.into_iter().find_map(|check| check(self))
    }

    /// `cause`, and the options that read the `likelier` columns, or the first two.
    fn asking(&self, cause: impl Into<Message>, likelier: [&Column; 2]) -> Message {
        let [first, second, ..] = &self.columns;
        let offer = |ends: [&Column; 2]| offer_columns(ends.map(|end| end.place));
        ask(cause, offer(likelier), offer([first, second]))
    }

    fn by_titles(&self) -> Option<Doubt> {
        let [first, second, third, _] = &self.columns;
        let cause = |which, column: &Column| {
            format!("the {which} column, {}, seems to hold no nodes", quoted(column.title))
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

    /// In a multiplex network, each edge lies within a layer, or joins a node to itself in another.
    fn by_layers(&self) -> Option<Doubt> {
        let [source, layer, target, target_layer] = &self.columns;
        let rows = source.cells.len();
        let fits = |row: usize| {
            layer.cells[row] == target_layer.cells[row] || source.cells[row] == target.cells[row]
        };
        let has_layers = target_layer.ids.is_some() && layer.repeats_with(layer);
        let has_targets = 2 * target.values.len() >= source.values.len();
        let cause = "the columns seem to be a node, its layer, a node and its layer";
        let is_multiplex = rows >= MIN_ROWS && has_layers && has_targets && (0..rows).all(fits);
        is_multiplex.then(|| Doubt::Refusal(self.asking(cause, [source, target])))
    }

    /// A node may be given twice, by its id and by its name.
    fn by_labels(&self) -> Option<Doubt> {
        let [first, second, third, _] = &self.columns;
        let has_labels = first.values.len() >= MIN_ROWS
            && first.repeats_with(second)
            && first.is_one_to_one_with(second)
            && first.shared_values(second) == 0;
        let cause =
            "the second column seems to label the first one's nodes, with the targets in the third";
        (has_labels && third.ids.is_some() && first.may_pair_with(third))
            .then(|| Doubt::Warning(self.asking(cause, [first, third])))
    }

    /// A time, a layer or the row's number may come before the ends.
    fn by_first(&self) -> Option<Doubt> {
        let [first, second, third, _] = &self.columns;
        if first.cells.len() < MIN_ROWS {
            return None;
        }
        let about = |what: &str| {
            self.asking(format!("the first column may hold {what}, not nodes"), [second, third])
        };
        let stands_apart = first.shared_values(second) + first.shared_values(third) == 0;
        let has_times = stands_apart && first.has_times() && !second.has_times();
        if !second.may_pair_with(third) {
            return has_times.then(|| Doubt::Warning(about("times")));
        }
        let share_nodes = second.has_nodes_of(third);
        let have_loops = second.equal_rows(third) > 0;
        let meet_again = second.repeats_with(third);
        // A hub's neighbours differ in every row, and may share values with their weights.
        let has_no_hub = second.ids.is_none() || second.repeats_with(second);
        if has_times || (stands_apart && (share_nodes || meet_again) && has_no_hub) {
            let is_plain =
                share_nodes && !have_loops && (has_times || meet_again || second.ids.is_none());
            let message = about("times or kinds of edge");
            return Some(if is_plain { Doubt::Refusal(message) } else { Doubt::Warning(message) });
        }
        if first.counts_up() {
            // A tree may be listed as each node, its earlier parent and a weight.
            let may_be_tree = self.is_whole && !share_nodes && first.is_above(second);
            let may_be_numbers = !may_be_tree && !first.makes_path_with(second);
            return may_be_numbers.then(|| Doubt::Warning(about("the rows' numbers")));
        }
        // Two signs of three are needed, since an edge list with times has repeats, and some have loops.
        let signs =
            [share_nodes, first.repeats_with(second), first.equal_rows(second) > 0 && !have_loops];
        let has_steps = share_nodes && meet_again && !first.has_nodes_of(second);
        let has_signs = has_steps || signs.into_iter().filter(|&sign| sign).count() >= 2;
        (first.is_sorted() && third.ids.is_some() && has_signs)
            .then(|| Doubt::Warning(about("layers or times")))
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
            let cause = cause + " (names with spaces need quotes), so it may be an edge's end";
            return Some(Doubt::Refusal(self.asking(cause, [likelier, third])));
        }
        let cause = cause + ", so it may be an edge's end";
        (first.shared_values(second) == 0)
            .then(|| Doubt::Warning(self.asking(cause, [likelier, third])))
    }

    /// The second and third columns span the same nodes, and the first does not. It need not be sorted:
    /// pandas keeps the numbers of rows that were shuffled or filtered.
    fn by_ranges(&self) -> Option<Doubt> {
        let [first, second, third, _] = &self.columns;
        let rows = first.cells.len();
        let are_like_ends = rows >= MIN_ROWS_FOR_RANGES
            && second.has_nodes_of(third)
            && LEAST_ROWS_PER_LOOP * second.equal_rows(third) <= rows
            && !third.is_sorted();
        if !are_like_ends || first.ids.is_none() || first.has_nodes_of(second) {
            return None;
        }
        let has_few_values = NODES_PER_LAYER * first.values.len() <= second.values.len();
        let what = if first.values.len() == rows {
            "the rows' numbers"
        } else if has_few_values && !first.is_in_runs() {
            "layers or weights"
        } else {
            return None;
        };
        let cause = format!("the first column may hold {what}, not nodes");
        Some(Doubt::Warning(self.asking(cause, [second, third])))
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
        let as_read = offer_columns([first.place, second.place]);
        Some(Doubt::Warning(ask(cause, two_mode::option(), as_read)))
    }
}
