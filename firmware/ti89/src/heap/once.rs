//! A static whose value is made in the heap.

use core::mem::ManuallyDrop;
use core::ptr::{from_mut, null_mut};
use core::sync::atomic::{AtomicPtr, Ordering};

use super::{Buffer, OutOfMemory};
use crate::Calculator;

/// Holds a value from when it is first asked for until the program ends.
#[derive(Debug)]
pub(crate) struct Once<T>(AtomicPtr<T>);

impl<T: Sync + 'static> Once<T> {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(null_mut()))
    }

    #[inline]
    pub fn get(&self) -> Option<&'static T> {
        // SAFETY: it is null, or a block that is never freed or changed.
        unsafe { self.0.load(Ordering::Acquire).as_ref() }
    }

    /// Only the main context has the token, so on a calculator `make` succeeds at most once.
    #[inline]
    pub fn try_get_or_init(
        &self,
        calc: &Calculator,
        make: impl FnOnce() -> Result<T, OutOfMemory>,
    ) -> Result<&'static T, OutOfMemory> {
        if let Some(value) = self.get() {
            return Ok(value);
        }
        let mut buffer = ManuallyDrop::new(Buffer::new(calc, make()?)?);
        self.0.store(from_mut::<T>(&mut buffer), Ordering::Release);
        self.get().ok_or(OutOfMemory)
    }
}
