//! Gray on HW1, whose LCD reads any plane in RAM. Four ticks last exactly one LCD frame.

use super::{Exchange, UNSEEN, exchange};
use crate::{
    frame::PLANE_BYTES,
    ports::{LCD_ADDRESS, LCD_MEMORY},
    shared::Shared,
};

#[repr(C)]
struct Cycle {
    /// Ticks until the next plane is due. The handler expects it first.
    countdown: Shared<u8>,
    /// The light plane on show, or 0 during the dark plane's two frames.
    light_plane: Shared<usize>,
}

#[cfg_attr(target_arch = "m68k", unsafe(link_section = ".data"))]
static CYCLE: Cycle = Cycle {
    countdown: Shared::new(0),
    light_plane: Shared::new(0),
};

/// Gives the interrupt handler.
pub(super) fn prepare() -> usize {
    CYCLE.countdown.set(1);
    CYCLE.light_plane.set(0);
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
            "subq.b #1,{cycle}",
            "bne.s 1f",
            "movem.l %d0-%d1/%a0-%a1,-(%sp)",
            "jbsr {flip}",
            "movem.l (%sp)+,%d0-%d1/%a0-%a1",
            "1: rte",
            cycle = sym CYCLE,
            flip = sym flip,
            options(noreturn),
        )
    }
}

extern "C" fn flip() {
    let Exchange { next, reading } = exchange();
    let (plane, light_plane, frames) = match CYCLE.light_plane.get() {
        0 => {
            let plane = next.get() & !UNSEEN;
            next.set(plane);
            (plane, plane, 1)
        }
        plane => {
            // Only now is it sure that the LCD has left the picture before.
            reading.set(plane);
            (plane + PLANE_BYTES, 0, 2)
        }
    };
    show(plane);
    CYCLE.light_plane.set(light_plane);
    CYCLE.countdown.set(4 * frames);
}
