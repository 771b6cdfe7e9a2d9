//! Variables that an interrupt and the code under it both use.

use core::{
    cell::UnsafeCell,
    marker::PhantomData,
    mem::transmute_copy,
    ptr,
    sync::atomic::{AtomicPtr, Ordering::Relaxed},
};

/// A value that is read and written in one instruction, so no interrupt sees half of it.
#[repr(transparent)]
pub(crate) struct Shared<T>(UnsafeCell<T>);

// SAFETY: there is one CPU, and every access is a single volatile instruction.
unsafe impl<T> Sync for Shared<T> {}

impl<T: Copy> Shared<T> {
    pub const fn new(value: T) -> Self {
        const { assert!(size_of::<T>() <= size_of::<usize>()) };
        Self(UnsafeCell::new(value))
    }

    #[inline(always)]
    pub fn get(&self) -> T {
        // SAFETY: no reference to the contents is ever made.
        unsafe { self.0.get().read_volatile() }
    }

    #[inline(always)]
    pub fn set(&self, value: T) {
        // SAFETY: no reference to the contents is ever made.
        unsafe { self.0.get().write_volatile(value) }
    }

    /// Gives the new value. It is quicker than `get` and `set`, but may take several instructions
    /// or be put off: so it is for an interrupt handler, or needs a fence after it.
    #[inline(always)]
    pub fn update(&self, change: impl FnOnce(T) -> T) -> T {
        // SAFETY: no reference to the contents is ever made.
        unsafe {
            let value = change(self.0.get().read());
            self.0.get().write(value);
            value
        }
    }
}

/// A function that a feature installs. Unlike a [`Shared`] one, the compiler can see when nothing
/// in the program sets it, and then drops it with its callers' tests.
pub(crate) struct Hook<F>(AtomicPtr<()>, PhantomData<F>);

impl<F: Copy> Hook<F> {
    /// `F` is a function pointer.
    pub const fn new() -> Self {
        const { assert!(size_of::<Option<F>>() == size_of::<usize>()) };
        Self(AtomicPtr::new(ptr::null_mut()), PhantomData)
    }

    #[inline(always)]
    pub fn get(&self) -> Option<F> {
        // SAFETY: it is null, which is `None`, or what `set` stored.
        unsafe { transmute_copy(&self.0.load(Relaxed)) }
    }

    #[inline(always)]
    pub fn set(&self, function: Option<F>) {
        // SAFETY: an optional function is a pointer, of the same size.
        self.0.store(unsafe { transmute_copy(&function) }, Relaxed);
    }
}

/// Declares statics that assembly names, or whose address is taken. Naming a section stops LLVM
/// from raising their alignment, which would cost start-up code.
macro_rules! in_place {
    ($item:item) => {
        #[cfg_attr(target_arch = "m68k", unsafe(link_section = ".data"))]
        $item
    };
}
pub(crate) use in_place;
