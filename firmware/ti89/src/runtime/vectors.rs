//! The exception vectors.

use core::{mem::MaybeUninit, ptr};

use super::{copy::copy_longs, interrupts::Handler};
use crate::shared::{Shared, in_place};

/// A vector, by its address.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Vector(i16);

/// Every vector from the first that the engine replaces to the last.
#[repr(transparent)]
pub(super) struct Table([Handler; Vector::LAST.count() as usize]);

in_place! {
    /// The vectors as the program found them.
    pub(super) static OS: Shared<*const Table> = Shared::new(ptr::null());
}

impl Vector {
    /// The first of the CPU's exceptions.
    pub(super) const BUS_ERROR: Self = Self(0x08);
    /// The last of them before line A.
    pub(super) const TRACE: Self = Self(0x24);
    pub(super) const LINE_F: Self = Self(0x2C);
    pub const TICK: Self = Self(0x64);
    pub const KEY: Self = Self(0x68);
    pub const TIMER: Self = Self(0x74);
    pub(super) const ON_KEY: Self = Self(0x78);
    pub(super) const PROTECTED_WRITE: Self = Self(0x7C);

    const FIRST: Self = Self::BUS_ERROR;
    pub(super) const LAST: Self = Self::PROTECTED_WRITE;

    /// Calls `visit` with each vector from the first to this one.
    #[inline(always)]
    pub(super) fn for_each_up_to(self, mut visit: impl FnMut(Self)) {
        let mut vector = Self::FIRST;
        while vector != self.next() {
            visit(vector);
            vector = vector.next();
        }
    }

    fn place(self) -> *mut u32 {
        ptr::with_exposed_provenance_mut(self.0 as usize)
    }

    /// How many vectors there are from the first to this one.
    const fn count(self) -> u16 {
        self.offset() as u16 / 4 + 1
    }

    fn next(self) -> Self {
        Self(self.0.wrapping_add(4))
    }

    /// Bytes from the start of a table.
    pub(super) const fn offset(self) -> usize {
        (self.0 - Self::FIRST.0) as usize
    }

    /// # Safety
    /// `handler` serves this vector, and what it uses lasts for as long as it is installed.
    #[inline(never)]
    pub unsafe fn set_handler(self, handler: Handler) {
        // SAFETY: a vector is one long.
        unsafe { copy_longs((&raw const handler).cast(), self.place(), 1) };
    }

    #[inline(never)]
    pub fn restore(self) {
        // SAFETY: the OS's own handler serves it, and needs nothing of the program's.
        unsafe { self.set_handler(self.os_handler()) }
    }

    #[inline(always)]
    pub fn os_handler(self) -> Handler {
        // SAFETY: the entry point filled the table before any handler or `main` could run.
        unsafe { OS.get().byte_add(self.offset()).cast::<Handler>().read() }
    }
}

/// Copies the installed vectors into `room`.
#[inline(always)]
pub(super) fn save(room: &mut MaybeUninit<Table>) -> &Table {
    // SAFETY: the table mirrors those vectors, and each of them holds a handler.
    unsafe {
        copy_longs(
            Vector::FIRST.place(),
            room.as_mut_ptr().cast(),
            Vector::LAST.count(),
        );
        room.assume_init_ref()
    }
}

/// Installs `table`, as far as `last`.
///
/// # Safety
/// It is the OS's, or was saved while the same handlers could run as now.
#[inline(always)]
pub(super) unsafe fn install(table: *const Table, last: Vector) {
    // SAFETY: the table has a handler for each of them.
    unsafe { copy_longs(table.cast(), Vector::FIRST.place(), last.count()) };
}
