//! The exception vectors.

use core::ptr;

use super::{RUNTIME, unwind};
use crate::ports::MEMORY_CONTROL;

/// Vectors 2 (bus error) to 31 (interrupt 7).
pub(crate) type Table = [usize; 30];

const FIRST: usize = 2;
const INSTALLED: *mut usize = ptr::with_exposed_provenance_mut(4 * FIRST);

const ADDRESS_ERROR: usize = 3;
/// OS errors arrive here, and the entry point catches those through the OS.
const LINE_A: usize = 10;
const LINE_F: usize = 11;
pub(crate) const TICK: usize = 25;
pub(crate) const KEY: usize = 26;
pub(crate) const TIMER: usize = 29;
const ON_KEY: usize = 30;
const PROTECTED_WRITE: usize = 31;

/// Points a vector at `handler`, and gives its old value.
///
/// # Safety
/// `handler` must serve that exception.
#[inline(never)]
pub(crate) unsafe fn replace(vector: usize, handler: usize) -> usize {
    const PROTECT: u8 = 4;
    let control = MEMORY_CONTROL.read();
    MEMORY_CONTROL.write(control & !PROTECT);
    // SAFETY: the protection is off, and one instruction writes the whole vector.
    let old = unsafe {
        let slot = INSTALLED.wrapping_add(vector).wrapping_sub(FIRST);
        let old = slot.read_volatile();
        slot.write_volatile(handler);
        old
    };
    MEMORY_CONTROL.write(control);
    old
}

/// Catches crashes and the exit chord, and keeps the OS's vectors in `table`.
///
/// # Safety
/// `table` must last until the final `swap`.
pub(super) unsafe fn install(table: *mut Table) {
    RUNTIME.other_vectors.set(table);
    for vector in FIRST..=PROTECTED_WRITE {
        let handler: unsafe extern "C" fn() = match vector {
            ..=ADDRESS_ERROR => unwind::ti89_long_exception,
            ON_KEY => unwind::ti89_on_key,
            _ => unwind::ti89_exception,
        };
        const KEPT: u32 = 1 << LINE_A | ((1 << ON_KEY) - (2 << LINE_F));
        // SAFETY: the table is the caller's, and the vectors can always be read.
        unsafe {
            (*table)[vector - FIRST] = if KEPT >> vector & 1 != 0 {
                INSTALLED.wrapping_add(vector - FIRST).read_volatile()
            } else {
                handler as usize
            };
        }
    }
    swap();
}

/// Exchanges the program's vectors with the OS's.
#[inline(never)]
pub(crate) fn swap() {
    let table = RUNTIME.other_vectors.get();
    for vector in FIRST..=PROTECTED_WRITE {
        // SAFETY: each set holds working handlers.
        unsafe {
            let other = &mut (*table)[vector - FIRST];
            *other = replace(vector, *other);
        }
    }
}

/// The OS's handler for a vector.
pub(crate) fn of_os(vector: usize) -> usize {
    // SAFETY: `install` filled the table before `main` began.
    unsafe { (*RUNTIME.other_vectors.get())[vector - FIRST] }
}
