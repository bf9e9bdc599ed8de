//! A model file in memory, and the metadata that every such file has.

use std::borrow::Cow;
use std::fmt::Display;

use super::recipe::Recipe;
use crate::error::Error;

/// The version of the model format that is written and read.
pub const FORMAT: u32 = 1;

/// The keys of a model's ONNX metadata.
pub mod key {
    /// The version of the model format.
    pub const FORMAT: &str = "deepgraphlet.format";
    /// The name of its recipe.
    pub const RECIPE: &str = "deepgraphlet.recipe";
    /// The names of its stages in order, separated by commas.
    pub const STAGES: &str = "deepgraphlet.stages";
    /// The names of its training files.
    pub const TRAINED_ON: &str = "deepgraphlet.trained_on";
    /// Of the whole file. A model may lack it.
    pub const CHECKSUM: &str = "deepgraphlet.checksum";
}

/// The bytes of an ONNX file.
#[derive(Clone)]
pub struct Model {
    pub(super) bytes: Cow<'static, [u8]>,
    /// What messages call it.
    pub(super) name: Cow<'static, str>,
    /// From its metadata, so that it is known without starting the runtime.
    pub(super) recipe: Cow<'static, str>,
}

/// The model that an estimate uses unless it is given another.
pub static BUILT_IN: Model = Model {
    bytes: Cow::Borrowed(include_bytes!("../../models/default.onnx")),
    name: Cow::Borrowed("the built-in model"),
    recipe: Cow::Borrowed(Recipe::Vicinity.name()),
};

impl Model {
    /// The name of its recipe, such as `trees-1`.
    pub fn recipe(&self) -> &str {
        &self.recipe
    }

    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The error that blames this model for `cause`.
    pub fn fault(&self, cause: impl Display) -> Error {
        Error::model(format!("{} is not a usable model: {cause}", self.name))
    }
}
