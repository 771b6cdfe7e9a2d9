//! Gray on HW1, whose LCD reads any plane in RAM. Four ticks last exactly one LCD frame.

use core::ptr;

use super::exchange::EXCHANGE;
use crate::{
    frame::PLANE_BYTES,
    ports::{LCD_ADDRESS, LCD_MEMORY},
    runtime::interrupts::{Handler, interrupt_handler},
    shared::{Shared, in_place},
    timing::tick::GRAY,
};

const TICKS_PER_FRAME: u8 = 4;

#[repr(C)]
struct Cycle {
    /// Ticks until the next plane is due. `alone` expects it first.
    countdown: Shared<u8>,
    /// The light plane on show, or null during the dark plane's two frames.
    light_plane: Shared<*const u8>,
}

in_place! {
    static CYCLE: Cycle = Cycle {
        countdown: Shared::new(0),
        light_plane: Shared::new(ptr::null()),
    };
}

/// Gives the handler for gray alone.
pub(super) fn prepare() -> Handler {
    CYCLE.countdown.set(1);
    CYCLE.light_plane.set(ptr::null());
    GRAY.set(Some(serve));
    alone
}

/// Points the LCD at the OS's screen again. Later hardware ignores it.
pub(super) fn show_os_screen() {
    show(LCD_MEMORY);
}

fn show(plane: usize) {
    LCD_ADDRESS.write((plane / 8) as u16);
}

extern "C" fn serve() {
    match CYCLE.countdown.get() {
        ..=1 => flip(),
        ticks => CYCLE.countdown.set(ticks - 1),
    }
}

/// As `serve`, but five ticks in six save no registers, which halves the cost.
#[inline(never)]
extern "C" fn alone() -> ! {
    interrupt_handler!(flip_handler, serve);
    // SAFETY: it changes no register, and `rte` restores the flags.
    unsafe {
        m68k_asm!(
            "subq.b #1,{countdown}",
            "jeq {flip}",
            "rte",
            countdown = sym CYCLE,
            flip = sym flip_handler,
            options(noreturn),
        )
    }
}

#[inline(always)]
fn flip() {
    let (plane, light_plane, frames) = match CYCLE.light_plane.get() {
        light if !light.is_null() => {
            // Only now is it sure that the LCD has left the picture before.
            EXCHANGE.reading.set(light);
            (light.wrapping_add(PLANE_BYTES), ptr::null(), 2)
        }
        _ => {
            let light = EXCHANGE.take_next();
            (light, light, 1)
        }
    };
    show(plane.expose_provenance());
    CYCLE.light_plane.set(light_plane);
    CYCLE.countdown.set(TICKS_PER_FRAME * frames);
}
