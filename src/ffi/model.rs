//! Models and their runtime.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::sync::Arc;

use super::context::{dg_context, job};
use super::pointers::{as_path, c_string, required, string};
use super::status::{dg_error, dg_status, guard};
use crate::model::{Device, GSN_RECIPE, Model, Runtime};
use crate::substructure::gsn::{Outputs, Predictor};

/// An immutable network, as deepgraphlet-train writes it.
pub struct dg_model {
    pub(super) model: Arc<Model>,
    /// Of a model that predicts.
    pub(super) outputs: Option<Outputs>,
    description: CString,
}

/// Reads a model of up to 256 MiB, and has ONNX Runtime check it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_model_load(
    context: Option<&dg_context>,
    path: *const c_char,
    model: Option<&mut MaybeUninit<Box<dg_model>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let (path, out) = (as_path(unsafe { string(path, "path") }?), required(model, "model")?);
        let job = job(context);
        let (model, description) = Model::load(job.context, path)?;
        let predictor =
            (model.recipe() == GSN_RECIPE).then(|| Predictor::new(&job, &model, Device::Cpu));
        let outputs = predictor.transpose()?.map(|predictor| predictor.outputs);
        out.write(Box::new(dg_model {
            model: Arc::new(model),
            outputs,
            description: c_string(description),
        }));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dg_model_free(model: Option<Box<dg_model>>) {
    drop(model);
}

/// The model's recipe and what it was trained on, in words for a person. For NULL, an empty string.
#[unsafe(no_mangle)]
pub extern "C" fn dg_model_description(model: Option<&dg_model>) -> *const c_char {
    model.map_or(c"", |model| &model.description).as_ptr()
}

/// Loads ONNX Runtime, as the first use of a model would, and tells which it is. `path` and `version`
/// may be NULL; their strings are static. From version 1.29 on, the runtime sends telemetry to its
/// makers unless the process has ORT_DISABLE_TELEMETRY=1 in its environment before this.
#[unsafe(no_mangle)]
pub extern "C" fn dg_runtime_load(
    context: Option<&dg_context>,
    path: Option<&mut MaybeUninit<*const c_char>>,
    version: Option<&mut MaybeUninit<*const c_char>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let runtime = Runtime::get(job(context).context)?;
        path.map(|path| path.write(runtime.path.as_ptr()));
        version.map(|version| version.write(runtime.version.as_ptr()));
        Ok(())
    })
}
