//! Contexts.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr::with_exposed_provenance_mut;

use super::defaults::SharedDefault;
use super::message::dg_message;
use super::pointers::{self, required};
use super::status::{dg_error, dg_status, guard};
use crate::{Context, Notice, NoticeKind, Progress};

/// What calls may use: threads and memory; and how they are watched and stopped.
pub struct dg_context(Context);

/// Told, at the start of each phase and about every 20 ms, the phase's name and how many of its
/// units are done; `total` is 0 where it is not known. Returns 0 to go on, or anything else to cancel
/// this call. It runs only on the thread that made the call, and must not throw or jump out.
pub type dg_progress_callback = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        phase: *const c_char,
        done: u64,
        total: u64,
    ) -> i32,
>;

/// How a file was read: its format, its header, its columns.
pub const DG_NOTICE_ASSUMED: u32 = 0;
/// What the result has no place for, such as weights, directions or labels.
pub const DG_NOTICE_DROPPED: u32 = 1;
/// Loops and repeated edges, which a simple graph does not have.
pub const DG_NOTICE_SIMPLIFIED: u32 = 2;
/// An option that was changed from its default, but that the call does not use.
pub const DG_NOTICE_UNUSED_OPTION: u32 = 3;
/// No ONNX Runtime was found, so the sampler ran without the model.
pub const DG_NOTICE_NO_MODEL: u32 = 4;
/// A long run keeps no checkpoint, as the disk has no room for one, or its path is untrusted.
pub const DG_NOTICE_NO_CHECKPOINT: u32 = 5;
/// The run went on from the checkpoint of an earlier one.
pub const DG_NOTICE_RESUMED: u32 = 6;
/// Values that a model never saw in training.
pub const DG_NOTICE_UNSEEN: u32 = 7;
/// A warning: the file may have been read as another graph than was meant.
pub const DG_NOTICE_DOUBTFUL: u32 = 8;
/// A warning: a table is not in the format that its file extension names.
pub const DG_NOTICE_WRONG_EXTENSION: u32 = 9;

/// Told a *note* on what a call assumed, dropped or ignored; or, if `is_warning` is 1, a *warning* that
/// its result may not be what was meant. `kind` is one of DG_NOTICE_*, to which later releases may add.
/// `message` lasts until it returns. It runs only on the thread that made the call, and must not throw
/// or jump out.
pub type dg_notice_callback = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        kind: u32,
        is_warning: u32,
        message: *const dg_message,
    ),
>;

fn notice_constant(kind: NoticeKind) -> u32 {
    match kind {
        NoticeKind::Assumed => DG_NOTICE_ASSUMED,
        NoticeKind::Dropped => DG_NOTICE_DROPPED,
        NoticeKind::Simplified => DG_NOTICE_SIMPLIFIED,
        NoticeKind::UnusedOption => DG_NOTICE_UNUSED_OPTION,
        NoticeKind::NoModel => DG_NOTICE_NO_MODEL,
        NoticeKind::NoCheckpoint => DG_NOTICE_NO_CHECKPOINT,
        NoticeKind::Resumed => DG_NOTICE_RESUMED,
        NoticeKind::Unseen => DG_NOTICE_UNSEEN,
        NoticeKind::Doubtful => DG_NOTICE_DOUBTFUL,
        NoticeKind::WrongExtension => DG_NOTICE_WRONG_EXTENSION,
        // The other kinds come from training, which C does not have.
        _ => u32::MAX,
    }
}

pub(super) fn context_of(context: Option<&dg_context>) -> &Context {
    static DEFAULT: SharedDefault<Context> = SharedDefault::new();
    context.map_or_else(|| DEFAULT.get(), |context| &context.0)
}

#[unsafe(no_mangle)]
pub extern "C" fn dg_context_new(
    context: Option<&mut MaybeUninit<Box<dg_context>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        required(context, "context")?.write(Box::new(dg_context(Context::default())));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dg_context_free(context: Option<Box<dg_context>>) {
    drop(context);
}

/// The threads that work on a call, the caller's among them: up to 1024. The default, 0, is one for
/// each CPU that the process may use.
#[unsafe(no_mangle)]
pub extern "C" fn dg_context_set_threads(
    context: Option<&mut dg_context>,
    threads: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        required(context, "context")?.0.threads(threads as usize)?;
        Ok(())
    })
}

/// The bytes that one call may hold, with its graph and any ONNX Runtime, but without the caller's
/// buffers. A call uses fewer threads to fit, or fails before it starts the work. The default, 0, is
/// the machine's memory, or its container's limit if that is lower.
#[unsafe(no_mangle)]
pub extern "C" fn dg_context_set_memory_budget(
    context: Option<&mut dg_context>,
    bytes: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        required(context, "context")?.0.memory_budget((bytes > 0).then_some(bytes));
        Ok(())
    })
}

/// `callback` may be NULL, for none. `user_data` is only passed on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_context_set_progress(
    context: Option<&mut dg_context>,
    callback: dg_progress_callback,
    user_data: *mut c_void,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    // As a number, since a pointer could not be shared between threads.
    let address = user_data.expose_provenance();
    let relay = callback.map(|callback| {
        Box::new(move |progress: Progress| {
            let user_data = with_exposed_provenance_mut(address);
            // SAFETY: the caller's own function, with its own data, on the thread of its call.
            unsafe {
                callback(user_data, progress.phase.as_ptr(), progress.done, progress.total) == 0
            }
        }) as _
    });
    guard(error, || {
        required(context, "context")?.0.on_progress(relay);
        Ok(())
    })
}

/// Every call under this context gives its notes and warnings to `callback`, which may be NULL, for
/// none. `user_data` is only passed on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_context_set_notices(
    context: Option<&mut dg_context>,
    callback: dg_notice_callback,
    user_data: *mut c_void,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    let address = user_data.expose_provenance();
    let relay = callback.map(|callback| {
        Box::new(move |notice: &Notice| {
            let user_data = with_exposed_provenance_mut(address);
            let kind = notice_constant(notice.kind());
            let message = dg_message::new(notice.message());
            // SAFETY: the caller's own function, with its own data, on the thread of its call.
            unsafe { callback(user_data, kind, notice.is_warning().into(), &message) }
        }) as _
    });
    guard(error, || {
        required(context, "context")?.0.on_notice(relay);
        Ok(())
    })
}

/// The file to load ONNX Runtime from. The default, NULL, takes $ORT_DYLIB_PATH if it is set, and
/// otherwise looks beside this library, then beside the program, then asks the system's loader.
/// A process loads one runtime: naming another afterwards is DG_ERROR_RUNTIME when it is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_context_set_runtime_path(
    context: Option<&mut dg_context>,
    path: *const c_char,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let path = unsafe { pointers::path(path, "path") }.ok();
        required(context, "context")?.0.runtime_path(path.map(Into::into));
        Ok(())
    })
}

/// Unless `untrusted` is 0, the default, paths, files and patterns' names may come from anyone:
///
/// - A path is a regular file or a folder. "-" is a file of that name, and a pipe or a device is
///   DG_ERROR_ARGUMENT. No file beside it is opened, and no link within a folder is followed.
/// - dg_patterns_new() takes only families, and opens no file.
/// - The format of dg_options_set_format() binds, even where the file is a .dgg.
/// - No file is mapped. A .dgg is read into memory, within the budget, and checked exactly.
///
/// It does not confine a path to any folder, and does not make a hostile model safe.
#[unsafe(no_mangle)]
pub extern "C" fn dg_context_set_untrusted(
    context: Option<&mut dg_context>,
    untrusted: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        required(context, "context")?.0.untrusted(untrusted != 0);
        Ok(())
    })
}

/// While `cancelled` is not 0, every call under this context ends with DG_ERROR_CANCELLED.
/// Safe from any thread, and from a signal handler if `error` is NULL and `context` is not.
#[unsafe(no_mangle)]
pub extern "C" fn dg_context_set_cancelled(
    context: Option<&dg_context>,
    cancelled: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        required(context, "context")?.0.set_cancelled(cancelled != 0);
        Ok(())
    })
}
