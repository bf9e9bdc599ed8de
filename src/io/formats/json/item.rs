//! The values that are kept of the JSON node or edge that is open, under any of their usual keys.

use crate::io::fault::{Parsed, fault};
use crate::io::fields;
use crate::io::formats::cursor::MAX_TOKEN;
use crate::io::formats::so_far::GraphSoFar;
use crate::io::formats::words::name;
use crate::memory;

/// Ids, labels, and then sources, each with its target. Within each kind, the likeliest is first.
const KEYS: [&str; 16] = [
    "id",
    "@id",
    "key",
    "_id",
    "name",
    "label",
    "n",
    "shared_name",
    "source",
    "target",
    "from",
    "to",
    "s",
    "t",
    "src",
    "dst",
];
const ID_KEYS: std::ops::Range<usize> = 0..4;
const LABEL_KEYS: std::ops::Range<usize> = 4..8;
const END_KEYS: std::ops::Range<usize> = 8..16;

#[derive(Clone, Copy)]
pub enum Scalar<'t> {
    Null,
    Bool(bool),
    Integer(&'t str),
    Float(f64),
    Text(&'t str),
}

/// How directly an item has a key. A user's own attribute, such as `ID`, must not displace `id`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Directness {
    #[default]
    Own,
    InOtherCase,
    /// In an object such as `data`.
    Nested,
    NestedInOtherCase,
}

/// One of the `KEYS`, as an item has it.
#[derive(Clone, Copy, PartialEq)]
pub struct Field {
    key: usize,
    directness: Directness,
}

impl Field {
    pub const ID: Field = Field::own(ID_KEYS.start);
    pub const SOURCE: Field = Field::own(END_KEYS.start);
    pub const TARGET: Field = Field::own(END_KEYS.start + 1);

    const fn own(key: usize) -> Field {
        Field { key, directness: Directness::Own }
    }

    /// `directness` is that of the object which has the key.
    pub fn of(key: &str, directness: Directness) -> Option<Field> {
        let place = KEYS.iter().position(|known| known.eq_ignore_ascii_case(key))?;
        let directness = match directness {
            _ if KEYS[place] == key => directness,
            Directness::Own => Directness::InOtherCase,
            _ => Directness::NestedInOtherCase,
        };
        Some(Field { key: place, directness })
    }

    pub fn is_end(self) -> bool {
        END_KEYS.contains(&self.key)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum ValueKind {
    #[default]
    Missing,
    Integer,
    Text,
    /// It cannot tell one node from another: it is too large a number, or has an object in it.
    Unusable,
}

#[derive(Default)]
pub struct FieldValue {
    kind: ValueKind,
    directness: Directness,
    /// An array is written as Python writes a tuple, which is what NetworkX made it of.
    text: String,
}

impl FieldValue {
    pub fn is_integer(&self) -> bool {
        self.kind == ValueKind::Integer
    }

    /// The value as a node's id.
    pub fn id(&self) -> Parsed<&str> {
        if self.kind == ValueKind::Unusable {
            return fault(
                "an id must be a string, an integer of up to 64 bits, or an array of those",
            );
        }
        name(self.text.as_bytes())
    }

    fn append(&mut self, text: &str) -> Parsed {
        Ok(memory::append(&mut self.text, text)?)
    }

    /// Appends a value, and returns what kind it is.
    fn append_scalar(&mut self, value: Scalar) -> Parsed<ValueKind> {
        let mut digits = ryu::Buffer::new();
        let (kind, text) = match value {
            Scalar::Null => (ValueKind::Missing, "None"),
            Scalar::Bool(value) => (ValueKind::Text, if value { "True" } else { "False" }),
            Scalar::Integer(text) => (ValueKind::Integer, text),
            Scalar::Text(text) => (ValueKind::Text, text),
            Scalar::Float(value) if value.fract() != 0.0 => (ValueKind::Text, digits.format(value)),
            Scalar::Float(value) => match fields::integer_value(digits.format(value)) {
                Some(integer) => {
                    let mut digits = itoa::Buffer::new();
                    return self.append_scalar(Scalar::Integer(digits.format(integer)));
                }
                None => (ValueKind::Unusable, ""),
            },
        };
        self.append(text)?;
        Ok(kind)
    }
}

#[derive(Default)]
pub struct JsonItem {
    /// By their place in `KEYS`.
    values: [FieldValue; KEYS.len()],
    pub has_weight: bool,
}

/// Filling it.
impl JsonItem {
    pub fn clear(&mut self) {
        for value in &mut self.values {
            value.kind = ValueKind::Missing;
        }
        self.has_weight = false;
    }

    /// Whether a value for this field would be better than any that it has.
    pub fn wants(&self, field: Field) -> bool {
        self.value(field.key).is_none_or(|value| field.directness < value.directness)
    }

    fn start(&mut self, field: Field) -> &mut FieldValue {
        let value = &mut self.values[field.key];
        value.text.clear();
        value.directness = field.directness;
        value
    }

    pub fn set(&mut self, field: Field, scalar: Scalar) -> Parsed {
        let value = self.start(field);
        value.kind = value.append_scalar(scalar)?;
        Ok(())
    }

    /// Starts a value that is an array.
    pub fn start_tuple(&mut self, field: Field) -> Parsed {
        let value = self.start(field);
        value.kind = ValueKind::Text;
        value.append("(")
    }

    /// Adds a bracket or a comma to an array's text.
    pub fn punctuate_tuple(&mut self, graph: &GraphSoFar, field: Field, mark: &str) -> Parsed {
        let value = &mut self.values[field.key];
        if value.text.len() > MAX_TOKEN {
            return graph
                .over_limit(format!("an id is longer than the limit of {MAX_TOKEN} bytes"));
        }
        value.append(mark)
    }

    pub fn add_to_tuple(&mut self, field: Field, scalar: Scalar) -> Parsed {
        let value = &mut self.values[field.key];
        let quote = if matches!(scalar, Scalar::Text(_)) { "'" } else { "" };
        value.append(quote)?;
        if value.append_scalar(scalar)? == ValueKind::Unusable {
            value.kind = ValueKind::Unusable;
        }
        value.append(quote)
    }

    pub fn set_unusable(&mut self, field: Field) {
        self.values[field.key].kind = ValueKind::Unusable;
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        self.values.iter().map(|value| value.text.capacity() as u64).sum()
    }
}

/// What it turned out to have.
impl JsonItem {
    fn value(&self, key: usize) -> Option<&FieldValue> {
        Some(&self.values[key]).filter(|value| value.kind != ValueKind::Missing)
    }

    fn best_of(&self, keys: std::ops::Range<usize>) -> Option<&FieldValue> {
        keys.filter_map(|key| self.value(key)).min_by_key(|value| value.directness)
    }

    pub fn id(&self) -> Option<&FieldValue> {
        self.best_of(ID_KEYS)
    }

    pub fn label(&self) -> Option<&str> {
        self.best_of(LABEL_KEYS)?.id().ok()
    }

    /// The source and the target, under keys that belong together.
    pub fn ends(&self) -> Option<[&FieldValue; 2]> {
        let pair = |source: usize| Some([self.value(source)?, self.value(source + 1)?]);
        END_KEYS.step_by(2).filter_map(pair).min_by_key(|[source, _]| source.directness)
    }
}
