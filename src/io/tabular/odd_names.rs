//! Names that are valid, but are more likely a missing value, a slip, or an unknown header.

use crate::error::Result;
use crate::io::collector::EdgeCollector;
use crate::io::fault::{as_format, quoted};
use crate::io::fields;
use crate::io::interner::Interner;
use crate::job::Job;
use crate::message::{Message, message};

/// What programs write for a value that is missing.
const MISSING: [&str; 9] = ["NA", "NaN", "nan", "N/A", "#N/A", "null", "NULL", "None", "-"];
const NO_BREAK_SPACE: char = '\u{a0}';
/// Among fewer edges, one that touches no other is nothing odd.
const MIN_EDGES: usize = 3;

pub fn doubt(job: &Job, graph: &EdgeCollector, may_have_header: bool) -> Result<Option<Message>> {
    let Some(names) = &graph.names else { return Ok(None) };
    if let Some(doubt) = about_spelling(names) {
        return Ok(Some(doubt.into()));
    }
    if !may_have_header || graph.edges.len() < MIN_EDGES || names.iter().all(fields::is_id) {
        return Ok(None);
    }
    let mut first = None;
    let mut mentions = 0;
    graph.edges.scan(job, |edges| {
        let first = first.get_or_insert(edges[0]);
        mentions += edges.as_flattened().iter().filter(|end| first.contains(end)).count();
        Ok(())
    })?;
    Ok(first.filter(|first| mentions == first.len()).map(|first| {
        let ends = first.map(|place| quoted(&names[place as usize])).join(" and ");
        message![ends, " are read as an edge; if they are column names, use ", as_format("header")]
    }))
}

fn about_spelling(names: &Interner) -> Option<String> {
    let mut unbroken =
        names.iter().filter(|name| !name.is_ascii() && name.contains(NO_BREAK_SPACE));
    if let Some(name) = unbroken.find(|name| names.contains(&name.replace(NO_BREAK_SPACE, " "))) {
        return Some(format!("`{name}` is two nodes, one of them with a no-break space"));
    }
    let mut padded = names.iter().filter(|name| name.trim().len() < name.len());
    if let Some(name) = padded.find(|name| names.contains(name.trim())) {
        return Some(format!(
            "`{name}` and `{}` are two nodes, as quotes keep spaces",
            name.trim()
        ));
    }
    if let Some(name) = MISSING.iter().find(|&&name| names.contains(name)) {
        return Some(format!("`{name}` is read as a node, though it may mark a missing value"));
    }
    let mut words = names.iter().filter(|name| !fields::is_id(name));
    let word = quoted(words.next()?);
    let are_few = 2 * (1 + words.count()) < names.len();
    are_few.then(|| format!("most names are integers, but {word} is read as a node too"))
}
