//! Interrupt 6: the ON key, and batteries that fail. ON, pressed while ESC is down, is the exit
//! chord.

use super::{
    guard,
    interrupts::{self, interrupt_handler},
    locks,
    vectors::Vector,
};
use crate::{hardware::is_pedrom, keys::matrix, ports::ON_KEY};

/// RAM and its mirrors lie below this, and every model's OS above.
const FIRST_FLASH_ADDRESS: usize = 0x20_0000;

interrupt_handler!(pub(super) on_key, serve);

extern "C" fn serve() {
    let is_chord = matrix::borrowing_mask(|| {
        let is_chord = matrix::escape_is_down();
        pass_to_os();
        is_chord
    });
    if is_chord {
        // Its bounces would pass for a second press, or reach the OS once that has its vectors.
        matrix::wait_until_on_is_up();
        locks::count_chord_press();
        end_main_afterwards();
    }
    ON_KEY.write(0);
}

/// AMS's handler keeps the RAM through a loss of power, and serves the reset keys. PedroM's does
/// neither, and takes ESC with ON for its own abort, which cleans nothing up.
fn pass_to_os() {
    if !is_pedrom() {
        // SAFETY: this is the interrupt that the handler was written for.
        unsafe { interrupts::call_handler(Vector::ON_KEY.os_handler()) };
    }
}

/// Ends the program once every handler under way has finished, unless a section or a ROM call is
/// in the way. The end of a section then sees to it.
fn end_main_afterwards() {
    if locks::chord_may_act() {
        // SAFETY: this is a handler, and outside `main` the chord may not act.
        let frame = unsafe { guard::outermost_frame() };
        if frame.resume.get() < FIRST_FLASH_ADDRESS {
            frame.resume.set(locks::end_main as *const () as usize);
        }
    }
}
