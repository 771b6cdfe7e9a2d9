//! Gray on HW1, whose LCD reads any plane in RAM. Four ticks last exactly one LCD frame.

use super::{Exchange, UNSEEN, exchange};
use crate::{
    frame::PLANE_BYTES,
    ports::{LCD_ADDRESS, LCD_MEMORY},
    shared::Shared,
};

/// Ticks into the gray cycle.
static PHASE: Shared<u8> = Shared::new(0);
static LIGHT_PLANE: Shared<usize> = Shared::new(0);

/// Gives the interrupt handler.
pub(super) fn prepare() -> usize {
    PHASE.set(0);
    handler as *const () as usize
}

/// Points the LCD at the OS's screen again. Later hardware ignores it.
pub(super) fn show_os_screen() {
    show(0);
}

fn show(plane: usize) {
    LCD_ADDRESS.write(((LCD_MEMORY + plane) / 8) as u16);
}

#[inline(never)]
extern "C" fn handler() -> ! {
    // SAFETY: saves the registers that a C function may spoil.
    unsafe {
        m68k_asm!(
            "movem.l %d0-%d1/%a0-%a1,-(%sp)",
            "jbsr {on_tick}",
            "movem.l (%sp)+,%d0-%d1/%a0-%a1",
            "rte",
            on_tick = sym on_tick,
            options(noreturn),
        )
    }
}

extern "C" fn on_tick() {
    let Exchange { next, reading } = exchange();
    let phase = PHASE.get();
    PHASE.set(if phase == 11 { 0 } else { phase + 1 });
    if phase == 0 {
        let plane = next.get() & !UNSEEN;
        next.set(plane);
        LIGHT_PLANE.set(plane);
        show(plane);
    } else if phase == 4 {
        // Only now is it sure that the LCD has left the picture before.
        let plane = LIGHT_PLANE.get();
        reading.set(plane);
        show(plane + PLANE_BYTES);
    }
}
