//! From C's pointers to Rust's references, refusing NULL and buffers that overlap.

use std::ffi::{CStr, CString, OsStr, c_char};
use std::mem::MaybeUninit;
use std::ops::{Range, RangeInclusive};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::{Error, ErrorKind, Result};

pub(super) fn bad_argument(cause: String) -> Error {
    Error::new(ErrorKind::Argument, cause)
}

fn null(name: &str) -> Error {
    bad_argument(format!("`{name}` is NULL"))
}

pub(super) fn required<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| null(name))
}

fn checked_length<T>(pointer: *const T, length: u64, name: &str) -> Result<usize> {
    if pointer.is_null() {
        return Err(null(name));
    }
    if !pointer.is_aligned() {
        return Err(bad_argument(format!("`{name}` is not aligned for its type")));
    }
    let length = usize::try_from(length)
        .ok()
        .filter(|&length| length <= isize::MAX as usize / size_of::<T>());
    length.ok_or_else(|| bad_argument(format!("the length of `{name}` is larger than any array")))
}

/// # Safety
/// `pointer` is NULL, or holds `length` values that do not change while the result lives.
pub(super) unsafe fn array<'a, T>(pointer: *const T, length: u64, name: &str) -> Result<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    // SAFETY: not NULL, aligned and not too long, as just checked; the caller vouches for the rest.
    checked_length(pointer, length, name)
        .map(|length| unsafe { std::slice::from_raw_parts(pointer, length) })
}

/// The bytes of one argument that a call reads or writes.
pub(super) struct Extent {
    name: &'static str,
    addresses: Range<usize>,
}

impl Extent {
    pub fn new<T>(pointer: *const T, count: usize, name: &'static str) -> Extent {
        let start = pointer.addr();
        let end = start.saturating_add(count.saturating_mul(size_of::<T>()));
        Extent { name, addresses: start..end }
    }

    pub fn of<T>(values: &[T], name: &'static str) -> Extent {
        Extent::new(values.as_ptr(), values.len(), name)
    }

    fn overlaps(&self, other: &Extent) -> bool {
        let later_start = self.addresses.start.max(other.addresses.start);
        let earlier_end = self.addresses.end.min(other.addresses.end);
        later_start < earlier_end
    }
}

/// The first `needed` places of a buffer, for a call that has no other array or buffer.
///
/// # Safety
/// `pointer` is NULL, or has room for `length` numbers that nothing outside the call uses while the
/// result lives. They may be uninitialised.
pub(super) unsafe fn buffer<'a, T>(
    pointer: *mut T,
    length: u64,
    needed: usize,
    name: &'static str,
) -> Result<&'a mut [MaybeUninit<T>]> {
    // SAFETY: the caller's promise.
    unsafe { buffer_beside(&[], pointer, length, needed, name) }
}

/// As `buffer`, but refuses to overlap `others`: the call's arrays, and its buffers so far.
///
/// # Safety
/// As for `buffer`.
pub(super) unsafe fn buffer_beside<'a, T>(
    others: &[Extent],
    pointer: *mut T,
    length: u64,
    needed: usize,
    name: &'static str,
) -> Result<&'a mut [MaybeUninit<T>]> {
    if needed == 0 {
        return Ok(&mut []);
    }
    checked_length(pointer, needed as u64, name)?;
    if length < needed as u64 {
        return Err(Error::short_buffer(name, length, needed as u64));
    }
    let extent = Extent::new(pointer, needed, name);
    if let Some(other) = others.iter().find(|other| other.overlaps(&extent)) {
        return Err(bad_argument(format!("`{name}` overlaps `{}` in memory", other.name)));
    }
    // SAFETY: not NULL, aligned, long enough and apart from the others, as just checked; the caller
    // vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), needed) })
}

/// # Safety
/// `pointer` is NULL, or a C string that does not change while the result lives.
pub(super) unsafe fn string<'a>(pointer: *const c_char, name: &str) -> Result<&'a CStr> {
    // SAFETY: not NULL; the caller vouches for the rest.
    required((!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }), name)
}

/// # Safety
/// As for `string`.
pub(super) unsafe fn path<'a>(pointer: *const c_char, name: &str) -> Result<&'a Path> {
    // SAFETY: the caller's promise.
    let text = unsafe { string(pointer, name) }?;
    Ok(Path::new(OsStr::from_bytes(text.to_bytes())))
}

/// An empty vector that can take `count` values.
pub(super) fn room_for<T>(count: usize) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    let refused = |_| Error::new(ErrorKind::Memory, format!("out of memory for {count} values"));
    vector.try_reserve_exact(count).map_err(refused)?;
    Ok(vector)
}

/// Writes to an output that the caller may leave NULL.
pub(super) fn give<T>(out: Option<&mut MaybeUninit<T>>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}

/// A number that stands for one of several constants, which are numbered from 0.
pub(super) fn choice<T: Copy>(number: u32, choices: &[(u32, T)], name: &str) -> Result<T> {
    match choices.iter().find(|&&(constant, _)| constant == number) {
        Some(&(_, chosen)) => Ok(chosen),
        None => Err(out_of_range(number, 0..=choices.len() as u32 - 1, name)),
    }
}

pub(super) fn out_of_range(value: u32, range: RangeInclusive<u32>, name: &str) -> Error {
    bad_argument(format!(
        "`{name}` is {value}, but must be from {} to {}",
        range.start(),
        range.end()
    ))
}

/// The cells in `count` rows from row `first` on. A range past the table is refused before any buffer
/// is judged by it.
pub(super) fn cells_in_rows(first: u64, count: u64, rows: usize, columns: usize) -> Result<usize> {
    if first.saturating_add(count) > rows as u64 {
        return Err(bad_argument(format!(
            "{count} rows from row {first} are out of range for a table of {rows}"
        )));
    }
    Ok(count as usize * columns)
}

pub(super) fn c_string(text: impl std::fmt::Display) -> CString {
    CString::new(text.to_string().replace('\0', "\\0")).unwrap_or_default()
}
