//! The header of a `.npy` file: its magic bytes, a version, a length, and a Python dictionary such as
//! `{'descr': '<i8', 'fortran_order': False, 'shape': (18, 2), }`.

use std::io::Read;

use crate::io::blocks::MAX_LINE;
use crate::io::containers::kind::NPY_MAGIC;
use crate::io::fault::quoted;

/// NumPy itself refuses over 10,000 bytes.
const MAX_DICTIONARY_BYTES: usize = 1 << 16;
const CUT_SHORT: &str = "the file is cut short within its header";
const DAMAGED: &str = "the header of the array is damaged";

#[derive(Clone, Copy, PartialEq)]
pub enum CellKind {
    Bool,
    Signed,
    Unsigned,
    Float,
    /// Padded with NULs.
    Bytes,
    /// UTF-32, padded with NULs.
    Unicode,
}

pub struct Header {
    pub kind: CellKind,
    pub cell_bytes: usize,
    pub is_big_endian: bool,
    /// Whether the first index changes fastest.
    pub is_fortran_order: bool,
    pub shape: Vec<u64>,
    /// Where the cells start in the file.
    pub data_start: u64,
}

impl Header {
    /// The error is a cause, in words.
    pub fn read(mut file: impl Read) -> Result<Header, String> {
        let mut start = [0; NPY_MAGIC.len() + 2];
        file.read_exact(&mut start).map_err(|_| CUT_SHORT)?;
        let length_bytes = match start.strip_prefix(NPY_MAGIC) {
            Some([1, 0]) => size_of::<u16>(),
            Some([2 | 3, 0]) => size_of::<u32>(),
            Some(_) => return Err("the array is in a version of .npy that is not known".into()),
            None => return Err("this is not a NumPy array".into()),
        };
        let mut length = [0; size_of::<u32>()];
        file.read_exact(&mut length[..length_bytes]).map_err(|_| CUT_SHORT)?;
        let length = u32::from_le_bytes(length) as usize;
        if length > MAX_DICTIONARY_BYTES {
            return Err(DAMAGED.into());
        }
        let mut dictionary = vec![0; length];
        file.read_exact(&mut dictionary).map_err(|_| CUT_SHORT)?;
        let data_start = (start.len() + length_bytes + length) as u64;
        Header::parse(&String::from_utf8_lossy(&dictionary), data_start)
    }

    fn parse(dictionary: &str, data_start: u64) -> Result<Header, String> {
        // Writers in other languages differ in their spaces and quotes.
        let dictionary = dictionary.replace(char::is_whitespace, "").replace('"', "'");
        if dictionary.contains("'descr':[") {
            return Err("the array has named fields; save two of them with `numpy.column_stack`, or the table as Parquet".into());
        }
        let cell_type = between(&dictionary, "'descr':'", "'").ok_or(DAMAGED)?;
        let (kind, cell_bytes) = parse_type(cell_type)?;
        let is_fortran_order = dictionary.contains("'fortran_order':True");
        if !is_fortran_order && !dictionary.contains("'fortran_order':False") {
            return Err(DAMAGED.into());
        }
        let lengths = between(&dictionary, "'shape':(", ")").ok_or(DAMAGED)?.split_terminator(',');
        // Python 2 wrote `18L`.
        let shape = lengths.map(|length| length.trim_end_matches('L').parse().map_err(|_| DAMAGED));
        let shape = shape.collect::<Result<_, _>>()?;
        let is_big_endian = cell_type.starts_with('>');
        Ok(Header { kind, cell_bytes, is_big_endian, is_fortran_order, shape, data_start })
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, CellKind::Bytes | CellKind::Unicode)
    }
}

/// The kind and the bytes of a type such as `<i8`.
fn parse_type(cell_type: &str) -> Result<(CellKind, usize), String> {
    let mut characters = cell_type.trim_start_matches(['<', '>', '|', '=']).chars();
    let letter = characters.next();
    match (letter, characters.as_str().parse()) {
        (Some('b'), Ok(1)) => Ok((CellKind::Bool, 1)),
        (Some('i'), Ok(bytes @ (1 | 2 | 4 | 8))) => Ok((CellKind::Signed, bytes)),
        (Some('u'), Ok(bytes @ (1 | 2 | 4 | 8))) => Ok((CellKind::Unsigned, bytes)),
        (Some('f'), Ok(bytes @ (2 | 4 | 8))) => Ok((CellKind::Float, bytes)),
        (Some('S'), Ok(bytes @ 1..=MAX_LINE)) => Ok((CellKind::Bytes, bytes)),
        (Some('U'), Ok(length @ 1..=MAX_LINE)) => Ok((CellKind::Unicode, size_of::<u32>() * length)),
        (Some('O'), _) => Err("the array holds Python objects as a pickle, which is never loaded; save it with `astype(str)` or `astype(int)`, or a sparse matrix with `scipy.sparse.save_npz`".into()),
        _ => Err(format!(
            "an array of type {} is not read; save it as integers, float64 or strings",
            quoted(cell_type)
        )),
    }
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    let (_, rest) = text.split_once(start)?;
    rest.split_once(end).map(|(inside, _)| inside)
}
