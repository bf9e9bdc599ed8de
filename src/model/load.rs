//! Reading a model from disk, and checking it before any job uses it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::checksum;
use super::device::Device;
use super::engine::Engine;
use super::file::{Model, key};
use super::recipe::is_over_collections;
use super::sessions::Sessions;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::memory;

/// The whole file is read into memory, so a wrong path to a huge file must not be followed to its
/// end. The built-in model has less than a hundredth of this size.
const MAX_MIB: usize = 256;
const MAX_BYTES: usize = MAX_MIB << 20;
/// What is read between two checks for cancelling.
const BYTES_PER_READ: usize = 1 << 18;

impl Model {
    /// Reads the file, and has the runtime check it. Also gives a description for a person.
    pub fn load(job: &Job, path: &Path) -> Result<(Model, String)> {
        job.phase(c"loading the model", 0)?;
        let mut model = read(job, path)?;
        let sessions = Sessions::new(job.context, &model, Device::Cpu)?;
        let recipe = sessions.metadata(key::RECIPE)?;
        let trained_on = sessions.metadata(key::TRAINED_ON)?;
        check_stages(sessions, &recipe)?;
        job.check()?;

        let description = format!("recipe {recipe}, trained on {trained_on}");
        model.recipe = recipe.into();
        Ok((model, description))
    }

    /// Refuses a file that is not as the trainer wrote it. The recipe is not yet known.
    pub fn from_file(path: &Path, bytes: Vec<u8>) -> Result<Model> {
        let name = path.display().to_string();
        let model = Model { bytes: bytes.into(), name: name.into(), recipe: "".into() };
        if model.bytes.len() > MAX_BYTES {
            return Err(model.fault(format_args!("it is over the limit of {MAX_MIB} MiB")));
        }
        if checksum::is_wrong(&model.bytes) {
            return Err(model.fault(format_args!(
                "it is damaged, as its checksum is wrong; if you changed it on purpose, remove the \
                 metadata key `{}`",
                key::CHECKSUM
            )));
        }
        Ok(model)
    }
}

fn read(job: &Job, path: &Path) -> Result<Model> {
    let file = File::open(path).map_err(Error::io(path))?;
    let mut bytes = Vec::new();
    while bytes.len() <= MAX_BYTES {
        job.check()?;
        memory::reserve(&mut bytes, BYTES_PER_READ)?;
        let mut piece = (&file).take(BYTES_PER_READ as u64);
        if piece.read_to_end(&mut bytes).map_err(Error::io(path))? == 0 {
            break;
        }
    }
    bytes.shrink_to_fit();
    Model::from_file(path, bytes)
}

/// The stages of a model over collections are checked later, by `substructure::gsn`.
fn check_stages(sessions: Sessions, recipe: &str) -> Result<()> {
    if !is_over_collections(recipe) {
        let no_nodes = 0;
        Engine::with_sessions(sessions, no_nodes)?;
    }
    Ok(())
}
