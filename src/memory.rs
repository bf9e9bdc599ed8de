//! Allocation that fails with an error, where Rust's own would end the host's process.
//! Whatever grows with the input is allocated here.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use crate::error::{Error, Result};
use crate::system;

/// More than all the small allocations that are made between two large ones.
pub const HEADROOM: usize = 1 << 20;
/// The headroom is checked again whenever a thread's allocations here add up to this.
const BYTES_PER_CHECK: usize = 64 << 10;
/// The most that the allocator adds to a small allocation, for its size and its alignment.
const ALLOCATION_OVERHEAD: usize = 32;
/// The size of a huge page. The system may also map this much of a file at once.
pub const HUGE_PAGE: usize = 2 << 20;

pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    let bytes = len.saturating_mul(size_of::<T>());
    let vector = leaving_headroom(bytes, || bytemuck::try_zeroed_vec(len).ok());
    let vector = vector.ok_or_else(|| refused::<T>(len))?;
    prefer_huge_pages(&vector);
    Ok(vector)
}

/// Values that start on a page, and so on a cache line, and take no memory until they are written.
pub struct Pages<T>(Option<MmapMut>, PhantomData<T>);

impl<T: Pod> Pages<T> {
    pub fn zeroed(len: usize) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        if len == 0 {
            return Ok(Pages(None, PhantomData));
        }
        let map = leaving_headroom(bytes, || MmapMut::map_anon(bytes).ok());
        let pages = Pages(Some(map.ok_or_else(|| refused::<T>(len))?), PhantomData);
        prefer_huge_pages(&pages);
        Ok(pages)
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_deref().map_or(&[], bytemuck::cast_slice)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.0.as_deref_mut().map_or(&mut [], bytemuck::cast_slice_mut)
    }
}

#[inline]
pub fn reserve<T>(vector: &mut Vec<T>, more: usize) -> Result<()> {
    if vector.capacity() - vector.len() >= more {
        return Ok(());
    }
    // A vector at least doubles.
    let added_bytes = more.max(vector.capacity()).saturating_mul(size_of::<T>());
    let grown = leaving_headroom(added_bytes, || vector.try_reserve(more).ok());
    grown.ok_or_else(|| refused::<T>(vector.len().saturating_add(more)))
}

#[inline]
pub fn append(text: &mut String, more: &str) -> Result<()> {
    if text.capacity() - text.len() < more.len() {
        reserve_text(text, more.len())?;
    }
    text.push_str(more);
    Ok(())
}

pub fn reserve_text(text: &mut String, more: usize) -> Result<()> {
    let grown = leaving_headroom(more.max(text.capacity()), || text.try_reserve(more).ok());
    grown.ok_or_else(|| refused::<u8>(text.len().saturating_add(more)))
}

/// Fails unless `bytes` more could be had. Small allocations, threads and ONNX Runtime cannot fail
/// cleanly, so room for them is checked ahead.
pub fn check_headroom(bytes: usize) -> Result<()> {
    let has_room = match system::address_space::left() {
        Some(left) => left >= bytes as u64,
        None => can_allocate(bytes),
    };
    if has_room { Ok(()) } else { Err(refused::<u8>(bytes)) }
}

/// Not for a limited address space, where the try would take the other threads' room.
fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    std::hint::black_box(&mut probe).try_reserve_exact(bytes).is_ok()
}

/// Runs `allocate`, which takes about `bytes`, unless that would leave less than the headroom.
fn leaving_headroom<T>(bytes: usize, mut allocate: impl FnMut() -> Option<T>) -> Option<T> {
    if !is_check_due(bytes) {
        return allocate();
    }
    let mut allocated = None;
    let has_headroom = between_checks(bytes, &mut || allocated = allocate());
    allocated.filter(|_| has_headroom)
}

/// Runs `allocate` if there is room for `bytes`, and says whether the headroom is left after it.
fn between_checks(bytes: usize, allocate: &mut dyn FnMut()) -> bool {
    /// What all threads are about to allocate, so that no two count on the same room.
    static PENDING: AtomicUsize = AtomicUsize::new(0);

    let has_room = |bytes: usize| {
        system::address_space::left().map(|left| left >= bytes.saturating_add(HEADROOM) as u64)
    };
    match has_room(bytes) {
        None => {
            allocate();
            can_allocate(HEADROOM)
        }
        Some(false) => false,
        Some(true) => {
            let pending = PENDING.fetch_add(bytes, SeqCst) + bytes;
            if has_room(pending) != Some(false) {
                allocate();
            }
            PENDING.fetch_sub(bytes, SeqCst);
            // The allocator may have taken more than it was asked for.
            has_room(0) != Some(false)
        }
    }
}

fn is_check_due(bytes: usize) -> bool {
    thread_local! {
        static UNCHECKED_BYTES: Cell<usize> = const { Cell::new(0) };
    }
    let unchecked = bytes.saturating_add(UNCHECKED_BYTES.get() + ALLOCATION_OVERHEAD);
    let is_due = unchecked >= BYTES_PER_CHECK;
    UNCHECKED_BYTES.set(if is_due { 0 } else { unchecked });
    is_due
}

pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    reserve(&mut vector, capacity)?;
    Ok(vector)
}

pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut vector = with_capacity(items.len())?;
    vector.extend(items);
    Ok(vector)
}

/// The first `len` values of a scratch vector, which grows with zeros if it must.
pub fn scratch<T: Zeroable + Clone>(vector: &mut Vec<T>, len: usize) -> Result<&mut [T]> {
    if len > vector.len() {
        reserve(vector, len - vector.len())?;
        vector.resize(len, T::zeroed());
    }
    Ok(&mut vector[..len])
}

/// The error for `len` values that the system had no memory for.
pub fn refused<T>(len: usize) -> Error {
    let bytes = readable((len as u64).saturating_mul(size_of::<T>() as u64));
    Error::memory(format!("out of memory: the system refused {bytes}"))
}

/// Such as `1.5 GiB`.
pub fn readable(bytes: u64) -> String {
    bytesize::ByteSize(bytes).to_string()
}

/// As `readable`, but never rounded down: a budget of this size will do.
pub fn at_least(bytes: u64) -> String {
    // The largest of B, KiB, MiB and so on that fits. Each is 2^10 of the last.
    let unit = 1u64 << (bytes.max(1).ilog2() / 10 * 10);
    // `readable` rounds to the nearest tenth of it, so a twentieth more rounds up. Bytes are exact.
    let margin = if unit == 1 { 0 } else { unit.div_ceil(20) };
    readable(bytes.saturating_add(margin))
}

/// Large tables are read at random, and huge pages spare most of their faults and TLB misses.
fn prefer_huge_pages<T>(values: &[T]) {
    let start = (values.as_ptr() as usize).next_multiple_of(HUGE_PAGE);
    let end = (values.as_ptr() as usize + size_of_val(values)) / HUGE_PAGE * HUGE_PAGE;
    if start < end {
        system::memory::prefer_huge_pages(start..end);
    }
}
