//! Files that are no graph files, but that people take for one: what each is, and the way out.

use std::collections::HashSet;

use super::blocks;
use super::fault::as_format;
use super::format::Format;
use crate::message::{Message, message};

/// Where a tar archive's first header says `ustar`.
const TAR_MAGIC: std::ops::Range<usize> = 257..263;
/// In a list of molecules, at least one in so many has a branch, a double bond or an aromatic ring.
const MOLECULES_PER_TELLING: usize = 4;
/// Beside a header, at most one line in so many has no molecule.
const LINES_PER_OTHER: usize = 5;
/// No more of a file's start is looked at.
const SEARCHED_BYTES: usize = 1 << 12;
/// Text has at most one control character in so many bytes.
const BYTES_PER_CONTROL: usize = 50;

const PICKLE: &str = "a Python pickle, which is never loaded, since it can run code; load it in Python, \
    and pass the graph to the package or save it with `networkx.write_graphml`";
const MATLAB: &str = "a MATLAB file; save the matrix with `writematrix`, or in Python with \
    `scipy.io.loadmat` and then `scipy.sparse.save_npz`";
const RDS: &str = "an R object (RDS); in R, `readRDS` it, and save it with `write.csv` or \
    `igraph::write_graph(graph, \"graph.graphml\", \"graphml\")`";
const RDATA: &str = "an R workspace (RData, as RDS but with names); in R, `load` it, and save the graph with \
    `write.csv` or `igraph::write_graph(graph, \"graph.graphml\", \"graphml\")`";
const ARCHIVE: &str = "an archive; take the graph out of it";
const TAR: &str = "a tar archive; take the graph out of it";
const ARROW: &str = "an Arrow or Feather file; save the table as Parquet";
const LFS_POINTER: &str = "a Git LFS pointer, not the file that it stands for; run `git lfs pull`";
const WEB_PAGE: &str =
    "a web page (HTML); download the file itself, which GitHub calls the raw file";
const SMILES: &str = "a list of molecules in SMILES; turn each into its bonds, as with RDKit's \
    `Chem.MolFromSmiles`, and save them as a TU collection or in graph6";
const BINARY: &str =
    "a binary file of a kind that is not read; save the graph as an edge list or as GraphML";
const UTF_16: &str = "UTF-16 text without a byte-order mark; save the file as UTF-8";

/// What a file is, by its first bytes.
const MAGIC: &[(&[u8], &str)] = &[
    (b"MATLAB 5.0 MAT", MATLAB),
    (b"MATLAB 7.3 MAT", MATLAB),
    (b"X\n\0\0\0", RDS),
    (b"RDX2\n", RDATA),
    (b"RDX3\n", RDATA),
    (b"RDA2\n", RDATA),
    (b"RDA3\n", RDATA),
    // Python 2's text protocol, for an object of a class.
    (b"ccopy_reg\n", PICKLE),
    (b"(dp0\n", PICKLE),
    (b"(dp1\n", PICKLE),
    (b"(lp0\n", PICKLE),
    (b"(lp1\n", PICKLE),
    (b"\x89HDF\r\n", "an HDF5 file; read it with h5py, and save the edges with `numpy.save`"),
    (b"\xd0\xcf\x11\xe0", "an old Excel workbook or Office file; save it as .xlsx or as CSV"),
    (b"ARROW1\0", ARROW),
    (b"FEA1\0", ARROW),
    (b"SQLite format 3\0", "an SQLite database; export the edges with `sqlite3 -csv`"),
    ("⛾ gt".as_bytes(), "graph-tool's binary format; in graph-tool, save it as .graphml"),
    (b"7z\xbc\xaf\x27\x1c", ARCHIVE),
    (b"Rar!\x1a\x07", ARCHIVE),
    (b"%PDF-", "a PDF document; the graph may be among its supplementary files"),
    (b"{\\rtf", "a document in RTF; save it as plain text"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"version https://git-lfs.github.com/spec/", LFS_POINTER),
];

/// Why a file that starts so is not read. `start` is unpacked already.
pub fn refusal(start: &[u8], format: Format) -> Option<Message> {
    let start = &start[..start.len().min(SEARCHED_BYTES)];
    if let Some((_, what)) = MAGIC.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Some(message!["this is ", *what]);
    }
    let what = match start {
        // Its protocol's number comes second.
        [0x80, 2..=5, ..] => PICKLE,
        _ if is_tar(start) => TAR,
        _ if is_utf_16(start) => UTF_16,
        _ if is_binary(start) => BINARY,
        _ if is_web_page(start) => WEB_PAGE,
        _ if format == Format::Auto && is_smiles(start) => {
            return Some(message![
                "this is ",
                SMILES,
                "; for an edge list, use ",
                as_format("csv")
            ]);
        }
        _ => return None,
    };
    Some(message!["this is ", what])
}

/// Text could have `ustar` in that place too, but would have no NUL.
fn is_tar(start: &[u8]) -> bool {
    matches!(start.get(TAR_MAGIC), Some(b"ustar\0" | b"ustar ")) && start.contains(&0)
}

/// Each character of ASCII text then has a NUL beside it.
fn is_utf_16(start: &[u8]) -> bool {
    let (characters, _) = start.as_chunks::<2>();
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let has_text_at =
        |half: usize| characters.iter().all(|pair| pair[1 - half] == 0 && is_text(pair[half]));
    characters.len() > 1 && (has_text_at(0) || has_text_at(1))
}

fn is_binary(start: &[u8]) -> bool {
    let controls =
        start.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let may_be_text = !start.contains(&0) && str::from_utf8(start).is_ok();
    !may_be_text && controls.count() > 1 + start.len() / BYTES_PER_CONTROL
}

fn is_web_page(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start.trim_ascii_start()).to_ascii_lowercase();
    let has_prologue = start.starts_with("<?xml") || start.starts_with("<!--");
    let has_graph = start.contains("<graph") || start.contains("<gexf");
    ["<!doctype html", "<html", "<head>", "<body"]
        .iter()
        .any(|tag| start.starts_with(tag) || (has_prologue && !has_graph && start.contains(tag)))
}

/// Whether nearly every line has one molecule of its own. With two, or with the same again and again,
/// the file is an edge list.
fn is_smiles(start: &[u8]) -> bool {
    let mut lines = 0;
    let mut molecules = HashSet::new();
    for line in blocks::lines(start).filter(|line| !line.is_empty()) {
        let cells = line.split(|byte| b" \t,;\"".contains(byte));
        if let [molecule] = Vec::from_iter(cells.filter(|cell| is_molecule(cell)))[..] {
            molecules.insert(molecule);
        }
        lines += 1;
    }
    // Names such as `C1` and `CO` pass for molecules, but have none of these.
    let is_telling = |molecule: &&&[u8]| {
        let is_aromatic = molecule.windows(2).any(|atoms| atoms == b"cc");
        is_aromatic || molecule.contains(&b'(') || molecule.contains(&b'=')
    };
    let other_lines = lines - molecules.len();
    other_lines <= 1 + lines / LINES_PER_OTHER
        && molecules.iter().filter(is_telling).count() > 1 + lines / MOLECULES_PER_TELLING
}

/// Whether it has only SMILES's atoms, bonds and ring numbers, with anything in square brackets.
fn is_molecule(cell: &[u8]) -> bool {
    let is_symbol = |byte: &u8| b"BCNOPSFIlrbcnops0123456789()=#-+/\\.%@:*".contains(byte);
    let mut outside_brackets = cell.split(|byte| b"[]".contains(byte)).step_by(2).flatten();
    cell.first().is_some_and(|first| b"BCNOPSFIcnos[".contains(first))
        && outside_brackets.all(is_symbol)
}
