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

/// The lines of gSpan's format.
#[derive(Clone, Copy, PartialEq)]
enum GSpanLine {
    /// `t # NUMBER`, which no edge list has.
    NumberedStart,
    Start,
    LabelledNode,
    BareNode,
    Edge,
    Other,
}

impl GSpanLine {
    fn of(line: &str) -> GSpanLine {
        let mut words = line.split_ascii_whitespace();
        let letter = words.next().unwrap_or_default();
        let first = words.next().unwrap_or_default();
        match (letter, words.next()) {
            ("t", Some(number)) if first == "#" && is_integer(number) => GSpanLine::NumberedStart,
            ("t", _) if matches!(first, "" | "#") || is_integer(first) => GSpanLine::Start,
            _ if !is_integer(first) => GSpanLine::Other,
            ("v", Some(_)) => GSpanLine::LabelledNode,
            ("v", None) => GSpanLine::BareNode,
            ("e" | "u" | "d", Some(second)) if is_integer(second) => GSpanLine::Edge,
            _ => GSpanLine::Other,
        }
    }
}

/// Perhaps a line `t`, then nodes `v ID LABEL`, and then edges `e ID ID`.
pub fn starts_like_gspan<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    use GSpanLine::{BareNode, Edge, LabelledNode, NumberedStart, Other, Start};

    let lines = lines.filter(|line| !is_comment(line)).take(GSPAN_LINES_SAMPLED);
    let lines: Vec<GSpanLine> = lines.map(GSpanLine::of).collect();
    match lines[..] {
        [NumberedStart, LabelledNode | BareNode, ..] => true,
        [Start, LabelledNode | BareNode, ..] | [LabelledNode, LabelledNode, ..] => {
            let may_have_edges = lines.contains(&Edge) || lines.len() == GSPAN_LINES_SAMPLED;
            may_have_edges && !lines.contains(&Other)
        }
        _ => false,
    }
}
