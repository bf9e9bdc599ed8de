//! What the names of a table's columns say about them.

use crate::io::fields::Row;

/// Names that go together as source and target, without their nouns, and could be two nodes too.
const VAGUE_PAIRS: [[&str; 2]; 3] = [["1", "2"], ["a", "b"], ["u", "v"]];
/// Those that are hardly ever two nodes.
#[rustfmt::skip]
const PAIRS: [[&str; 2]; 11] = [
    ["source", "target"], ["source", "destination"], ["from", "to"], ["src", "dst"], ["src", "dest"],
    ["src", "tgt"], ["start", "end"], ["bait", "prey"], ["tf", "target"], ["regulator", "target"],
    ["ligand", "receptor"],
];
const NOUNS: &str =
    "node vertex uniprot ensembl id name gene protein user interactor symbol official string item";
/// Two roles of one kind of node, in either order. They never choose the columns, as `PAIRS` do.
#[rustfmt::skip]
const ROLES: [[&str; 2]; 25] = [
    ["sender", "receiver"], ["sender", "recipient"], ["follower", "followed"], ["follower", "followee"],
    ["follower", "following"], ["citing", "cited"], ["caller", "callee"], ["parent", "child"],
    ["head", "tail"], ["origin", "dest"], ["origin", "destination"], ["source", "sink"],
    ["winner", "loser"], ["pre", "post"], ["ego", "alter"], ["predator", "prey"],
    ["consumer", "resource"], ["user", "friend"], ["person", "friend"], ["node", "neighbor"],
    ["node", "neighbour"], ["left", "right"], ["first", "second"], ["payer", "payee"],
    ["subject", "object"],
];
/// Other names for a column of nodes.
const KINDS: &str = "actor artist author buyer character comic company country customer disease \
    drug film group hero member movie page paper partner plant player pollinator product seller \
    site species student tag team word";
/// Names for a column that tells one edge from another.
pub const ROW_IDS: &str = "id edgeid edge suid index relation interactionid";
/// Names for a column that says when an edge exists, or of what kind it is.
pub const CIRCUMSTANCES: &str = "t time timestamp date datetime year month week day layer layerid \
    snapshot relation predicate interaction type weight";
/// SIF's usual kinds of relation.
pub const RELATIONS: [&str; 8] =
    ["pp", "pd", "pr", "rc", "cr", "gl", "interacts with", "interacts-with"];

/// Two columns whose names say that they are the source and the target.
#[derive(Clone, Copy)]
pub struct TitledPair {
    pub columns: [usize; 2],
    /// Whether the two names could be nodes as well.
    pub is_vague: bool,
}

/// In lower case, without spaces or punctuation.
fn bare(title: &str) -> String {
    title.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

/// `words` has spaces between them.
pub fn is_among(title: &str, words: &str) -> bool {
    let title = bare(title);
    words.split(' ').any(|word| word == title)
}

/// The likeliest first.
pub fn pairs(titles: &Row) -> Vec<TitledPair> {
    let role = |title: String| match &title[..] {
        // Without a noun, these are nodes.
        "1" | "2" | "a" | "b" => String::new(),
        _ => NOUNS.split(' ').fold(title, |rest, noun| rest.replace(noun, "")),
    };
    let roles: Vec<String> = titles.cells().map(bare).map(role).collect();
    let find = |pair: &[&str; 2]| {
        let [source, target] = pair.map(|wanted| roles.iter().position(|role| role == wanted));
        Some(TitledPair { columns: [source?, target?], is_vague: VAGUE_PAIRS.contains(pair) })
    };
    VAGUE_PAIRS.iter().chain(&PAIRS).filter_map(find).collect()
}

/// Whether it is a usual name for a column of nodes, such as `sender` or `movieId`.
pub fn names_nodes(title: &str) -> bool {
    let title = bare(title);
    let word = ["id", "name"].iter().find_map(|end| title.strip_suffix(end)).unwrap_or(&title);
    let mut known = ROLES.as_flattened().iter().chain(PAIRS.as_flattened());
    is_among(word, KINDS) || is_among(word, NOUNS) || known.any(|&known| known == word)
}

/// What two names such as `Hero 1` and `Hero 2` have in common.
pub fn numbered_stem(titles: [&str; 2]) -> Option<&str> {
    let stem = |[first, second]: [char; 2]| {
        titles[0].strip_suffix(first).filter(|&stem| titles[1].strip_suffix(second) == Some(stem))
    };
    [['1', '2'], ['A', 'B'], ['a', 'b']].into_iter().find_map(stem).filter(|stem| stem.len() > 1)
}

/// Whether two columns of these names hold one kind of node.
pub fn are_one_kind(titles: [&str; 2]) -> bool {
    let [first, second] = titles.map(|title| bare(title).replace(char::is_numeric, ""));
    // As in `i` and `j`, or `node_u` and `node_v`.
    let stem = |title: &str| title[..title.len().saturating_sub(1)].to_owned();
    let has_roles = |[one, other]: &[&str; 2]| {
        (first.contains(one) && second.contains(other))
            || (first.contains(other) && second.contains(one))
    };
    stem(&first) == stem(&second) || PAIRS.iter().chain(&ROLES).any(has_roles)
}

/// Whether pandas or R would give it to the column of the rows' numbers.
pub fn names_row_numbers(title: &str) -> bool {
    title.is_empty() || title.to_lowercase().starts_with("unnamed:") || title.starts_with("...")
}
