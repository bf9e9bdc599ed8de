//! A caller's array, as it is.

use std::ffi::{CStr, c_char, c_void};

use super::pointers::{Extent, array, bad_argument, out_of_range, room_for};
use crate::{Indices, Result};

pub const DG_TYPE_UINT32: u32 = 0;
pub const DG_TYPE_INT32: u32 = 1;
pub const DG_TYPE_UINT64: u32 = 2;
pub const DG_TYPE_INT64: u32 = 3;
/// `const char *`, in UTF-8: the names of nodes. Only calls that say so take it.
pub const DG_TYPE_STRING: u32 = 4;

/// An array of nodes, offsets or names, in whatever form the caller has it. It is passed by value.
///
/// The sources of `int32_t pairs[100][2]`, counted from 1, are `{&pairs[0][0], 100, 2, DG_TYPE_INT32, 1}`.
/// An error names the position of a wrong value, counted from `base`; or of a name, from 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct dg_array {
    /// The first value.
    pub values: *const c_void,
    pub count: u64,
    /// From one value to the next, in values of their type. 0 means 1. What lies between two values
    /// must not change during the call either.
    pub stride: u64,
    /// One of DG_TYPE_*.
    pub value_type: u32,
    /// What stands for the first node, or the first offset: 0 or 1.
    pub base: u32,
}

impl dg_array {
    fn step(&self) -> u64 {
        self.stride.max(1)
    }

    /// The values from its first to its last.
    fn span(&self) -> u64 {
        self.count
            .checked_sub(1)
            .map_or(0, |last| last.saturating_mul(self.step()).saturating_add(1))
    }

    /// # Safety
    /// As for `array`, of its whole span.
    unsafe fn as_slice<'a, T>(&self, name: &str) -> Result<&'a [T]> {
        // SAFETY: the caller's promise.
        unsafe { array(self.values.cast(), self.span(), name) }
    }

    /// # Safety
    /// As for `as_slice`.
    pub(super) unsafe fn indices<'a>(&self, name: &str) -> Result<Indices<'a>> {
        // SAFETY: the caller's promise.
        let all: Indices = unsafe {
            match self.value_type {
                DG_TYPE_UINT32 => self.as_slice::<u32>(name)?.into(),
                DG_TYPE_INT32 => self.as_slice::<i32>(name)?.into(),
                DG_TYPE_UINT64 => self.as_slice::<u64>(name)?.into(),
                DG_TYPE_INT64 => self.as_slice::<i64>(name)?.into(),
                DG_TYPE_STRING => {
                    let advice = "dg_graph_find_all() gives the nodes of names";
                    return Err(bad_argument(format!("`{name}` must hold integers; {advice}")));
                }
                other => {
                    return Err(out_of_range(
                        other,
                        0..=DG_TYPE_STRING,
                        &format!("{name}.value_type"),
                    ));
                }
            }
        };
        let indices = all.every(self.step() as usize);
        match self.base {
            0 => Ok(indices),
            1 => Ok(indices.counted_from_one()),
            other => Err(out_of_range(other, 0..=1, &format!("{name}.base"))),
        }
    }

    /// # Safety
    /// As for `as_slice`, and each value is as `string` takes it.
    pub(super) unsafe fn strings<'a>(&self, name: &str) -> Result<Vec<&'a str>> {
        if self.value_type != DG_TYPE_STRING {
            return Err(bad_argument(format!("`{name}` must be of DG_TYPE_STRING")));
        }
        // SAFETY: the caller's promise.
        let pointers = unsafe { self.as_slice::<*const c_char>(name) }?;
        let mut strings = room_for(self.count as usize)?;
        for (position, &pointer) in pointers.iter().step_by(self.step() as usize).enumerate() {
            let wrong =
                |fault| bad_argument(format!("position {position} of the {name} is {fault}"));
            if pointer.is_null() {
                return Err(wrong("NULL"));
            }
            // SAFETY: not NULL; the caller vouches for the rest.
            let text = unsafe { CStr::from_ptr(pointer) };
            strings.push(text.to_str().map_err(|_| wrong("not UTF-8"))?);
        }
        Ok(strings)
    }

    pub(super) fn extent(&self, name: &'static str) -> Extent {
        let span = self.span() as usize;
        match self.value_type {
            DG_TYPE_UINT32 | DG_TYPE_INT32 => Extent::new(self.values.cast::<u32>(), span, name),
            DG_TYPE_STRING => Extent::new(self.values.cast::<*const c_char>(), span, name),
            _ => Extent::new(self.values.cast::<u64>(), span, name),
        }
    }

    /// Whether it stands for an option's default.
    pub(super) fn is_unset(&self) -> bool {
        self.values.is_null() && self.count == 0
    }
}
