//! The OS's screen as it was at launch. The OS does not redraw it.

use core::ptr;

use super::copy::copy_longs;
use crate::{Calculator, frame::PLANE_BYTES, ports::LCD_MEMORY, shared::Shared};

type Screen = [u16; PLANE_BYTES / 2];

const LONGS: u16 = PLANE_BYTES as u16 / 4;
const LCD: *mut u32 = ptr::with_exposed_provenance_mut(LCD_MEMORY);

static SAVED: Shared<*mut Screen> = Shared::new(ptr::null_mut());

/// False if the heap has no room.
///
/// # Safety
/// From the entry point, before `main`.
#[inline(always)]
pub(super) unsafe fn save() -> bool {
    // SAFETY: the block is as large as the LCD's memory.
    unsafe {
        let block = tigcc_sys::HeapAllocPtr(PLANE_BYTES as u32).cast::<Screen>();
        SAVED.set(block);
        if !block.is_null() {
            copy_longs(LCD, block.cast(), LONGS);
        }
        !block.is_null()
    }
}

/// # Safety
/// Once, after a `save` that succeeded, when `main` is over.
#[inline(always)]
pub(super) unsafe fn restore() {
    // SAFETY: the block is live, and no Rust value lies in the LCD's memory.
    unsafe {
        let block = SAVED.get();
        copy_longs(block.cast(), LCD, LONGS);
        tigcc_sys::HeapFreePtr(block.cast());
    }
}

pub(crate) fn words(_: &Calculator) -> &Screen {
    // SAFETY: nothing writes the block again, and it outlasts `main`. A PC has none.
    unsafe { SAVED.get().as_ref() }.expect("only a calculator has a launch screen")
}
