//! Deciding which rows at the top of an edge list are no edges, and which columns hold the ends.

use super::head::Head;
use super::titles::{self, TitledPair};
use super::{ask, numbered_column, offer_columns};
use crate::io::fault::quoted;
use crate::io::fields::{BLANK, Row, is_id, is_integer, is_number};
use crate::io::{Format, ReadOptions};
use crate::message::Message;

/// How far down a header is looked for.
pub const MAX_HEADER_ROWS: usize = 6;
pub const FIRST_COLUMNS: [usize; 2] = [0, 1];
/// With fewer numbers below it, a word in one of the ends' columns may well be a node.
const MIN_NUMBERS_BELOW_WORD: usize = 5;

#[derive(Default)]
pub struct Header {
    /// The rows at the top that are held back.
    pub rows: usize,
    pub kind: HeaderKind,
    /// Each column's name, if they have any.
    pub titles: Vec<String>,
    /// Those of the source and the target.
    pub columns: [usize; 2],
    /// Whether those are only the first two that could be.
    pub is_by_position: bool,
    /// Cytoscape has both ends in one cell, `a (relation) b`, and the relation in another. Then
    /// `columns` are those two.
    pub has_joined_ends: bool,
}

/// Some rows can be told from edges only once the whole file is known.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum HeaderKind {
    #[default]
    Certain,
    /// Column names, unless so many of the two turn out to be nodes.
    Titles { unless_nodes: usize },
    /// Words, which are column names if all nodes are integers.
    Words,
    /// Two integers, which may be the numbers of nodes and edges.
    Sizes([u64; 2]),
}

impl Header {
    pub fn find(head: &Head, options: &ReadOptions) -> Result<Header, Message> {
        if let Some(wanted) = &options.columns {
            return Header::for_wanted(head, wanted, options.format);
        }
        if let Some(table) = head.dialect.own_table {
            return Ok(Header::titled(head, 1, table.ends()));
        }
        if options.format != Format::Edges
            && let Some(header) = Header::by_known_titles(head, options.format)?
        {
            return Ok(header);
        }
        Ok(Header { is_by_position: true, ..Header::above(head, FIRST_COLUMNS, options.format) })
    }

    /// False where its last row may be a title or an edge.
    pub fn names_all_columns(&self) -> bool {
        !self.is_by_position || (self.kind == HeaderKind::Certain && self.titles.len() > 2)
    }

    /// The last of so many `rows` has the column names. With 0, the comment has.
    fn titled(head: &Head, rows: usize, columns: [usize; 2]) -> Header {
        let titles = rows.checked_sub(1).map_or(&head.comment, |row| &head.rows[row]);
        let titles = titles.cells().map(String::from).collect();
        Header { rows, titles, columns, ..Header::default() }
    }

    /// Makes room for R's row numbers, above which there is no name at all. It fails where the last
    /// column may be the one without a name.
    fn beside_row_numbers(mut self, head: &Head) -> Result<Header, Message> {
        let shifted = self.columns.map(|column| column + 1);
        match has_untitled_row_numbers(head, self.rows) {
            Some(false) => return Ok(self),
            Some(true) => self.titles.insert(0, String::new()),
            None => {
                let cause = "the rows have one field more than the header, so the first may be their number";
                return Err(ask(cause, offer_columns(shifted), offer_columns(self.columns)));
            }
        }
        Ok(Header { columns: shifted, kind: HeaderKind::Certain, ..self })
    }

    fn for_wanted(head: &Head, wanted: &[String; 2], format: Format) -> Result<Header, Message> {
        let find = |titles: &Row, wanted: &str| {
            let alike = || titles.cells().position(|title| title.eq_ignore_ascii_case(wanted));
            titles
                .cells()
                .position(|title| title == wanted)
                .or_else(alike)
                .or(numbered_column(wanted))
        };
        let [source, target] = wanted.each_ref().map(|wanted| wanted.trim());
        let mut candidates = head.rows.iter().zip(1..=MAX_HEADER_ROWS).chain([(&head.comment, 0)]);
        let header = if let (Some(source), Some(target)) =
            (numbered_column(source), numbered_column(target))
        {
            Header::above(head, [source, target], format)
        } else if let Some((rows, columns)) = candidates
            .find_map(|(titles, rows)| Some((rows, [find(titles, source)?, find(titles, target)?])))
        {
            Header::titled(head, rows, columns).beside_row_numbers(head)?
        } else {
            let first = quoted(head.rows.first().map_or(String::new(), |row| row.joined(b',')));
            let wanted = format!("`{source}` and `{target}`");
            return Err(format!(
                "no line at the top has the column names {wanted}; the first is {first}"
            )
            .into());
        };
        if header.columns[0] == header.columns[1] {
            return Err(format!("the source and the target are both the column `{source}`").into());
        }
        Ok(header)
    }

    fn by_known_titles(head: &Head, format: Format) -> Result<Option<Header>, Message> {
        let top = head.rows.iter().take(if head.has_titles { 1 } else { MAX_HEADER_ROWS });
        for (index, row) in top.take_while(|row| !has_ids(row, FIRST_COLUMNS)).enumerate() {
            // Further down, `u v` is more likely an edge than column names below a title.
            let is_plausible = |pair: &TitledPair| {
                !pair.is_vague || index == 0 || head.rows[index - 1].len() != row.len()
            };
            if let Some(pair) = only_pair(row)?.filter(is_plausible) {
                let mut header = Header::titled(head, index + 1, pair.columns);
                if pair.columns == FIRST_COLUMNS {
                    let unless_nodes = if pair.is_vague { 1 } else { 2 };
                    header.kind = HeaderKind::Titles { unless_nodes };
                }
                return header.beside_row_numbers(head).map(Some);
            }
            if let Some(columns) = joined_ends(row, &head.rows[index + 1..]) {
                let header = Header::titled(head, index + 1, columns);
                return Ok(Some(Header { has_joined_ends: true, ..header }));
            }
            let indices = index_columns(row, &head.rows[index + 1..]);
            if indices > 0 || has_untitled_row_numbers(head, index + 1) == Some(true) {
                let header = Header::titled(head, index + 1, [indices, indices + 1]);
                return Header { is_by_position: true, ..header }
                    .beside_row_numbers(head)
                    .map(Some);
            }
        }
        Ok(Header::in_comment(head).filter(|_| format != Format::Header))
    }

    fn in_comment(head: &Head) -> Option<Header> {
        let columns = titles::pairs(&head.comment).first()?.columns;
        let widths = head.rows.iter().map(Row::len);
        let is_table = head.dialect.separator != BLANK
            && head.comment.len() > FIRST_COLUMNS.len()
            && widths.clone().min()? > columns[0].max(columns[1])
            && widths.max()? == head.comment.len();
        (is_table && columns != FIRST_COLUMNS).then(|| Header::titled(head, 0, columns))
    }

    /// The header of a table whose ends are in these columns.
    fn above(head: &Head, columns: [usize; 2], format: Format) -> Header {
        let titled = |rows, kind| Header { kind, ..Header::titled(head, rows, columns) };
        let untitled = |rows, kind| Header { rows, kind, columns, ..Header::default() };
        let rows = &head.rows[..];
        if head.has_titles {
            return titled(1, HeaderKind::Certain);
        } else if format == Format::Edges || rows.is_empty() {
            return untitled(0, HeaderKind::Certain);
        } else if let Some(sizes) = sizes(&rows[0]) {
            return untitled(1, HeaderKind::Sizes(sizes));
        }
        let top = &rows[..rows.len().min(MAX_HEADER_ROWS)];
        let has_known_pair = |row: &Row| titles::pairs(row).iter().any(|pair| !pair.is_vague);
        let is_chosen = columns != FIRST_COLUMNS || has_known_pair(&rows[0]);
        if let Some(last) = top.iter().rposition(has_known_pair).filter(|_| is_chosen) {
            return titled(last + 1, HeaderKind::Certain);
        }
        let words = top.iter().take_while(|row| is_of_words(row, columns)).count();
        if words > 0 && words < rows.len() && rows[words..].iter().all(|row| has_ids(row, columns))
        {
            let is_sure = titles_kind(&rows[words - 1..], columns) == Some(HeaderKind::Certain);
            return titled(words, if is_sure { HeaderKind::Certain } else { HeaderKind::Words });
        }
        // A title, such as `Food web`, has fewer cells than a row.
        let is_title =
            |row: &&Row| row.cell(columns[0].max(columns[1])).is_empty() && !row.cells().any(is_id);
        let skipped = top.iter().take_while(is_title).count();
        match titles_kind(&rows[skipped..], columns) {
            Some(kind) if skipped == 0 => titled(1, kind),
            Some(_) => titled(skipped + 1, HeaderKind::Certain),
            None if format == Format::Header => titled(1, HeaderKind::Certain),
            None => untitled(usize::from(is_chosen && skipped > 0), HeaderKind::Certain),
        }
    }
}

/// Whether the first of these rows seems to name the two first columns, in a format without headers.
pub fn starts_with_titles(rows: &[Row]) -> bool {
    let [first, below @ ..] = rows else { return false };
    let is_node = |title: &str| below.iter().flat_map(Row::cells).any(|cell| cell == title);
    let is_above_ids = is_of_words(first, FIRST_COLUMNS)
        && !below.is_empty()
        && below.iter().all(|row| has_ids(row, FIRST_COLUMNS));
    (is_above_ids || titles_kind(rows, FIRST_COLUMNS).is_some()) && !first.cells().any(is_node)
}

/// How sure it is that the first row has column names, if it seems to.
fn titles_kind(rows: &[Row], columns: [usize; 2]) -> Option<HeaderKind> {
    let (first, below) = rows.split_first()?;
    let ends = columns.map(|column| first.cell(column));
    let is_word_above_numbers = |column: usize| {
        let title = first.cell(column);
        let is_word = title.starts_with(char::is_alphabetic) && !is_number(title) && title != "NA";
        is_word && below.iter().all(|row| is_number(row.cell(column)))
    };
    if below.is_empty() || ends.into_iter().any(is_number) {
        return None;
    }
    let mut others = (0..first.len()).filter(|column| !columns.contains(column));
    if below.len() > 1 && others.any(is_word_above_numbers) {
        return Some(HeaderKind::Certain);
    }
    // Not for nodes such as `page1`, `page2` and `page3`.
    let is_used = |stem: &str| below.iter().flat_map(Row::cells).any(|cell| cell.starts_with(stem));
    let seem_titles = ends.into_iter().all(titles::names_nodes)
        || titles::numbered_stem(ends).is_some_and(|stem| !is_used(stem))
        || (below.len() >= MIN_NUMBERS_BELOW_WORD
            && columns.into_iter().any(is_word_above_numbers));
    seem_titles.then_some(HeaderKind::Titles { unless_nodes: 1 })
}

fn has_ids(row: &Row, columns: [usize; 2]) -> bool {
    columns.iter().all(|&column| is_id(row.cell(column)))
}

/// Whether it could be a title or column names, above edges between integers.
fn is_of_words(row: &Row, columns: [usize; 2]) -> bool {
    let has_integer = columns.iter().any(|&column| is_integer(row.cell(column)));
    let has_later_word = row.cells().skip(FIRST_COLUMNS.len()).any(|cell| !is_number(cell));
    !has_ids(row, columns) && (!has_integer || has_later_word)
}

/// `n m`, which may have a space between them where the edges have something else.
fn sizes(row: &Row) -> Option<[u64; 2]> {
    let text = row.joined(BLANK);
    let [nodes, edges] = Vec::from_iter(text.split_ascii_whitespace())[..] else { return None };
    Some([nodes.parse().ok()?, edges.parse().ok()?])
}

/// Fails where two pairs of columns would do.
fn only_pair(titles: &Row) -> Result<Option<TitledPair>, Message> {
    let found = titles::pairs(titles);
    let Some(&first) = found.first() else { return Ok(None) };
    let is_apart = |pair: &&TitledPair| !pair.columns.iter().any(|one| first.columns.contains(one));
    let Some(other) = found.iter().find(is_apart) else { return Ok(Some(first)) };
    let names = |pair: &TitledPair| pair.columns.map(|at| quoted(titles.cell(at))).join(" and ");
    let cause = format!("the edges may be in {}, rather than in {}", names(&first), names(other));
    Err(ask(cause, offer_columns(first.columns), offer_columns(other.columns)))
}

/// The columns of Cytoscape's `a (relation) b`, and of the relation alone.
fn joined_ends(titles: &Row, below: &[Row]) -> Option<[usize; 2]> {
    [["sharedname", "sharedinteraction"], ["name", "interaction"]].into_iter().find_map(|pair| {
        let [name, relation] =
            pair.map(|wanted| titles.cells().position(|title| titles::is_among(title, wanted)));
        let first = below.first()?;
        split_joined(first.cell(name?), first.cell(relation?)).and(Some([name?, relation?]))
    })
}

/// The two ends in `a (relation) b`.
pub fn split_joined<'a>(name: &'a str, relation: &str) -> Option<[&'a str; 2]> {
    name.split_once(&format!(" ({relation}) ")).map(Into::into)
}

/// How many of the first columns hold the rows' numbers, as pandas and R write them.
fn index_columns(titles: &Row, below: &[Row]) -> usize {
    let is_index = |&column: &usize| {
        titles::names_row_numbers(titles.cell(column))
            && below.iter().all(|row| is_id(row.cell(column)))
    };
    let indices = (0..titles.len()).take_while(is_index).count();
    let ends = [titles.cell(indices), titles.cell(indices + 1)];
    // pandas numbers the columns that have no names.
    let are_titles = ends == ["0", "1"] || !ends.iter().any(|end| end.is_empty() || is_id(end));
    if are_titles { indices } else { 0 }
}

/// Whether each row below so many `header_rows` starts with its number, and has one cell more than
/// the header. `None` if that may be so.
fn has_untitled_row_numbers(head: &Head, header_rows: usize) -> Option<bool> {
    let ([.., titles], rows @ [_, _, ..]) = head.rows.split_at(header_rows) else {
        return Some(false);
    };
    let number =
        |row: &Row| row.cell(0).parse::<u64>().ok().filter(|_| row.len() == titles.len() + 1);
    let numbers: Option<Vec<u64>> = rows.iter().map(number).collect();
    if titles.len() < 2 || !numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b)) {
        return Some(false);
    }
    let has_names = rows.iter().all(|row| !is_number(row.cell(1)) && !is_number(row.cell(2)));
    (head.has_quoted_rows || has_names).then_some(true)
}
