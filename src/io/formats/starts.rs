//! How the files of each format start. All text here is in lower case.

use crate::io::blocks;
use crate::io::fields::is_integer;

const XML_STARTS: [&str; 5] = ["<?xml", "<graphml", "<gexf", "<!--", "<!doctype"];
/// The lines that must all be like gSpan's. An edge list may have nodes called `v` and `e`.
const GSPAN_LINES_SAMPLED: usize = 32;

/// The lines that are not blank, trimmed.
pub fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = blocks::lines(text.as_bytes()).map(|line| str::from_utf8(line).unwrap_or_default());
    lines.map(str::trim_ascii).filter(|line| !line.is_empty())
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%'])
}

pub fn is_matrix_market_banner(line: &str) -> bool {
    line.trim_start_matches(['%', ' ']).starts_with("matrixmarket")
}

/// `graph [`, on one line or on two.
pub fn opens_gml_graph(line: &str, next_line: &str) -> bool {
    match line.strip_prefix("graph").map(str::trim_start) {
        Some("") => next_line.starts_with('['),
        Some(rest) => rest.starts_with('['),
        None => false,
    }
}

/// Any comments `c`, and then `p KIND nodes edges`.
pub fn starts_like_dimacs<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    let is_dimacs_comment = |line: &str| line.split_ascii_whitespace().next() == Some("c");
    let Some(line) = lines.find(|line| !is_dimacs_comment(line)) else { return false };
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    let ["p", kind, nodes, edges] = words[..] else { return false };
    let is_count = |word: &str| word.parse::<u64>().is_ok();
    !is_count(kind) && is_count(nodes) && is_count(edges)
}

pub fn opens_xml(line: &str) -> bool {
    XML_STARTS.iter().any(|tag| line.starts_with(tag))
}

/// Whether XML has `<gexf` before any `<graphml`.
pub fn is_gexf(text: &str) -> bool {
    text.split_once("<gexf").is_some_and(|(before, _)| !before.contains("<graphml"))
}

/// `{"key":`, perhaps within an array, or an array of arrays of numbers or strings. The names in an
/// edge list may be like `[0, 1]` or `[[title]]`.
pub fn starts_like_json(text: &str) -> bool {
    let within_array = after(text, "[");
    if let Some(within_row) = within_array.and_then(|text| after(text, "[")) {
        let Some((row, rest)) = within_row.split_once(']') else { return false };
        let has_values = row
            .trim_start()
            .starts_with(|first: char| first.is_ascii_digit() || matches!(first, '"' | '-'));
        return has_values && after(rest, ",").is_some();
    }
    let key = after(within_array.unwrap_or(text), "{").and_then(|text| after(text, "\""));
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| after(rest, ":").is_some())
}

/// What follows any white space and then `start`.
fn after<'t>(text: &'t str, start: &str) -> Option<&'t str> {
    text.trim_start().strip_prefix(start)
}

/// `[strict] graph [NAME] {`, or `digraph`.
pub fn starts_like_dot(text: &str) -> bool {
    let text = without_dot_comments(text);
    let text = after(text, "strict").unwrap_or(text);
    let Some(text) = after(text, "digraph").or(after(text, "graph")) else { return false };
    let text = without_dot_comments(text);
    let after_name = match text.strip_prefix('"') {
        Some(name) => name.split_once('"').unwrap_or_default().1,
        None => text.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_'),
    };
    without_dot_comments(after_name).starts_with('{')
}

/// What follows any comments and white space.
fn without_dot_comments(mut text: &str) -> &str {
    loop {
        if let Some(comment) = after(text, "/*") {
            text = comment.split_once("*/").unwrap_or_default().1;
        } else if let Some(comment) = after(text, "//").or(after(text, "#")) {
            text = comment.split_once(['\n', '\r']).unwrap_or_default().1;
        } else {
            return text.trim_start();
        }
    }
}

/// Perhaps a line `t`, then `v ID LABEL`, and then only lines of those kinds and `e ID ID`.
pub fn starts_like_gspan<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let lines = lines.filter(|line| !is_comment(line)).take(GSPAN_LINES_SAMPLED);
    let kinds: String = lines.map(gspan_kind).collect();
    let has_nodes_first = kinds.starts_with("tv") || kinds.starts_with("vv");
    // In an edge list, a node `v` may have many neighbours.
    let has_more = kinds.contains(['t', 'e']) || kinds.len() == GSPAN_LINES_SAMPLED;
    has_nodes_first && has_more && !kinds.contains('?')
}

/// The line's letter, or `?` if it is none of gSpan's lines.
fn gspan_kind(line: &str) -> char {
    let words: Vec<&str> = line.split_ascii_whitespace().take(3).collect();
    match words[..] {
        ["t"] | ["t", "#", ..] => 't',
        ["t", number, ..] if is_integer(number) => 't',
        ["v", id, _label] if is_integer(id) => 'v',
        ["e" | "u" | "d", source, target] if is_integer(source) && is_integer(target) => 'e',
        _ => '?',
    }
}
