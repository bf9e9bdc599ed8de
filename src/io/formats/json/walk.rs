//! The walk through a JSON file's values, of which it holds only the current one. A `JsonDocument`
//! says what each is, and what it has no use for is skipped.

use std::cell::RefCell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::document::{Container, JsonDocument, Place};
use super::input::{JsonFile, JsonInput};
use super::item::Scalar;
use crate::io::blocks::Blocks;
use crate::io::fault::{Parsed, cut_short, fault};
use crate::io::fields::NOT_UTF8;
use crate::io::formats::cursor::ByteCursor;
use crate::io::formats::so_far::GraphSoFar;

/// How deep the values that are not skipped may nest. Each level takes some of the host's stack.
const MAX_WALKED_DEPTH: usize = 16;

pub fn walk(blocks: Blocks, graph: &mut GraphSoFar, document: &mut JsonDocument) -> Parsed {
    let file = RefCell::new(JsonFile { cursor: ByteCursor::new(blocks, graph), failure: None });
    let mut parser = serde_json::Deserializer::from_reader(JsonInput::new(&file));
    let mut walk = Walk { file: &file, document, depth: 0 };
    let walked = ValueAt { walk: &mut walk, place: Place::Top }.deserialize(&mut parser);
    let has_more = walked.is_ok() && parser.end().is_err();
    if let Some(failure) = file.borrow_mut().failure.take() {
        return Err(failure);
    }
    match walked {
        Ok(()) if has_more => fault("more follows the end of the JSON, which must be one value"),
        Ok(()) => Ok(()),
        Err(error) if error.is_eof() => cut_short("it ends within a value"),
        Err(error) => {
            file.borrow_mut().cursor.graph.line = error.line() as u64;
            let cause = error.to_string();
            let advice =
                if cause.contains("unicode") { format!("; {NOT_UTF8}") } else { "".into() };
            fault(format!("this is not valid JSON: {cause}{advice}"))
        }
    }
}

struct Walk<'f, 'c, 'a> {
    file: &'f RefCell<JsonFile<'c, 'a>>,
    document: &'f mut JsonDocument,
    /// The arrays and objects that are open.
    depth: usize,
}

impl Walk<'_, '_, '_> {
    /// Tells the document something. A fault is kept, and stops the parser.
    fn tell<T, E: de::Error>(
        &mut self,
        step: impl FnOnce(&mut JsonDocument, &mut GraphSoFar) -> Parsed<T>,
    ) -> Result<T, E> {
        let mut file = self.file.borrow_mut();
        step(self.document, file.cursor.graph).map_err(|fault| {
            file.failure = Some(fault);
            E::custom("stopped")
        })
    }

    fn open<E: de::Error>(&mut self, place: Place, container: Container) -> Result<Place, E> {
        self.depth += 1;
        let is_too_deep = self.depth > MAX_WALKED_DEPTH;
        self.tell(|document, graph| {
            if is_too_deep {
                return graph.over_limit(format!(
                    "the graph's own values nest deeper than the limit of {MAX_WALKED_DEPTH}"
                ));
            }
            document.open(graph, place, container)
        })
    }

    fn close<E: de::Error>(&mut self, place: Place) -> Result<(), E> {
        self.depth -= 1;
        self.tell(|document, graph| document.close(graph, place))
    }
}

/// Reads the value at a place.
struct ValueAt<'w, 'f, 'c, 'a> {
    walk: &'w mut Walk<'f, 'c, 'a>,
    place: Place,
}

impl ValueAt<'_, '_, '_, '_> {
    fn take<E: de::Error>(self, value: Scalar) -> Result<(), E> {
        self.walk.tell(|document, graph| document.take_scalar(graph, self.place, value))
    }
}

impl<'de> DeserializeSeed<'de> for ValueAt<'_, '_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        let ValueAt { walk, place } = self;
        if place == Place::Skipped {
            return parser.deserialize_ignored_any(IgnoredAny).map(drop);
        }
        parser.deserialize_any(ValueAt { walk, place })?;
        walk.tell(|document, graph| document.end_value(graph, place))
    }
}

impl<'de> Visitor<'de> for ValueAt<'_, '_, '_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.take(Scalar::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.take(Scalar::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.take(Scalar::Integer(itoa::Buffer::new().format(value)))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.take(Scalar::Integer(itoa::Buffer::new().format(value)))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.take(Scalar::Float(value))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.take(Scalar::Text(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        let walk = self.walk;
        let array = walk.open(self.place, Container::Array)?;
        let mut index = 0;
        while elements.next_element_seed(ElementOf { walk, array, index })?.is_some() {
            index += 1;
        }
        walk.close(array)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let walk = self.walk;
        let object = walk.open(self.place, Container::Object)?;
        while let Some(place) = members.next_key_seed(KeyOf { walk, object })? {
            members.next_value_seed(ValueAt { walk, place })?;
        }
        walk.close(object)
    }
}

/// Reads an element of an array.
struct ElementOf<'w, 'f, 'c, 'a> {
    walk: &'w mut Walk<'f, 'c, 'a>,
    array: Place,
    index: usize,
}

impl<'de> DeserializeSeed<'de> for ElementOf<'_, '_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        let ElementOf { walk, array, index } = self;
        let place = walk.tell(|document, graph| document.place_of_element(graph, array, index))?;
        ValueAt { walk, place }.deserialize(parser)
    }
}

/// Reads a key of an object, and gives the place of its value.
struct KeyOf<'w, 'f, 'c, 'a> {
    walk: &'w mut Walk<'f, 'c, 'a>,
    object: Place,
}

impl<'de> DeserializeSeed<'de> for KeyOf<'_, '_, '_, '_> {
    type Value = Place;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Place, D::Error> {
        parser.deserialize_str(self)
    }
}

impl Visitor<'_> for KeyOf<'_, '_, '_, '_> {
    type Value = Place;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Place, E> {
        self.walk.tell(|document, _| document.place_of_member(self.object, key))
    }
}
