//! An owned block of the heap.

use core::{
    marker::PhantomData,
    ops::{Deref, DerefMut},
    ptr::{self, NonNull},
};

use super::{OutOfMemory, blocks};
use crate::{Calculator, Frame};

/// Types for which all zeros is a value.
///
/// # Safety
/// All zeros must be a valid value of the type.
pub unsafe trait Zeroable {}

macro_rules! zeroable {
    ($($type:ty),*) => {$(
        // SAFETY: made of integers, or an enum whose first variant is 0.
        unsafe impl Zeroable for $type {}
    )*};
}
zeroable!(
    u8,
    i8,
    u16,
    i16,
    u32,
    i32,
    u64,
    i64,
    usize,
    isize,
    bool,
    Frame,
    crate::Shade
);

// SAFETY: an array is only its elements.
unsafe impl<T: Zeroable, const N: usize> Zeroable for [T; N] {}

/// A value in the heap, like a `Box` whose allocation can fail.
///
/// It stays in the main context, but the scene's state may borrow its contents.
#[derive(Debug)]
pub struct Buffer<T: ?Sized>(NonNull<T>, PhantomData<T>);

#[inline(never)]
fn zero(block: *mut u8, size: usize) -> *mut u8 {
    if !block.is_null() {
        // SAFETY: the block has just been allocated with that size.
        unsafe { block.write_bytes(0, size) };
    }
    block
}

fn allocate<T>(_: &Calculator, size: usize) -> *mut u8 {
    // SAFETY: the token shows that this is the main context.
    unsafe { blocks::allocate_aligned(size, align_of::<T>()) }
}

impl<T: ?Sized> Buffer<T> {
    fn owning(contents: *mut T) -> Result<Self, OutOfMemory> {
        let contents = NonNull::new(contents).ok_or(OutOfMemory)?;
        Ok(Self(contents, PhantomData))
    }
}

impl<T> Buffer<T> {
    /// Moves `value` to the heap. It passes through the stack: for big values, use `zeroed`.
    pub fn new(calc: &Calculator, value: T) -> Result<Self, OutOfMemory> {
        let buffer = Self::owning(allocate::<T>(calc, size_of::<T>()).cast())?;
        // SAFETY: the block fits a `T`.
        unsafe { buffer.0.write(value) };
        Ok(buffer)
    }
}

impl<T: Zeroable> Buffer<T> {
    /// A value of all zeros, such as a white [`Frame`].
    ///
    /// ```no_run
    /// # fn demo(calc: ti89::Calculator) {
    /// let backdrop = ti89::heap::Buffer::<ti89::Frame>::zeroed(&calc);
    /// # }
    /// ```
    pub fn zeroed(calc: &Calculator) -> Result<Self, OutOfMemory> {
        let size = size_of::<T>();
        Self::owning(zero(allocate::<T>(calc, size), size).cast())
    }
}

impl<T: Zeroable> Buffer<[T]> {
    /// `length` values of all zeros.
    pub fn zeroed_slice(calc: &Calculator, length: usize) -> Result<Self, OutOfMemory> {
        if length
            > const {
                u16::MAX as usize
                    / if size_of::<T>() == 0 {
                        1
                    } else {
                        size_of::<T>()
                    }
            }
        {
            return Err(OutOfMemory);
        }
        let size = length * size_of::<T>();
        let block = zero(allocate::<T>(calc, size), size);
        Self::owning(ptr::slice_from_raw_parts_mut(block.cast(), length))
    }
}

impl<T: ?Sized> Deref for Buffer<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the block is locked, initialised and ours.
        unsafe { self.0.as_ref() }
    }
}

impl<T: ?Sized> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as in `deref`.
        unsafe { self.0.as_mut() }
    }
}

impl<T: ?Sized> Drop for Buffer<T> {
    fn drop(&mut self) {
        let align = align_of_val::<T>(self);
        // SAFETY: a buffer is not `Send`, so this is the main context.
        unsafe {
            self.0.drop_in_place();
            blocks::free_aligned(self.0.as_ptr().cast(), align);
        }
    }
}
