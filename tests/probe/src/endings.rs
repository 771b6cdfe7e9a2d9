//! Ways to end, and to fail to.

use alloc::{boxed::Box, ffi::CString};
use core::hint::black_box;

use ti89::{Calculator, Display, Step, channel, heap::Buffer, tigcc_sys};

use crate::hang;

/// `asm!` with no way to say it on a PC, where the probe is only linted.
macro_rules! m68k_asm {
    ($($arguments:tt)*) => {
        #[cfg(target_arch = "m68k")]
        // SAFETY: each use names what it spoils, or is meant to crash.
        unsafe { core::arch::asm!($($arguments)*) }
    };
}

pub fn run_illegal() {
    m68k_asm!("illegal");
}

/// What a wild jump into a picture would meet first.
pub fn run_black_pixels() {
    m68k_asm!(".word {}", const u16::MAX);
}

pub fn call_through_line_f(calc: &Calculator) {
    // SAFETY: it takes no arguments and changes nothing.
    let usual = calc.with_os(|| unsafe { tigcc_sys::HeapAvail() });
    #[allow(unused_mut, unused_assignments, reason = "a PC has no assembly")]
    let mut short = 0u32;
    calc.with_os(|| {
        m68k_asm!(
            ".word {first_call}+{call}",
            first_call = const 0xF800,
            call = const tigcc_sys::index::HeapAvail,
            out("d0") short,
            out("d1") _,
            out("d2") _,
            out("a0") _,
            out("a1") _,
        );
    });
    channel::result(&[(short == usual).into()]);
}

pub fn exit_with_score(calc: &Calculator) -> ! {
    let text = CString::from(black_box(c"Score 123, 100%s"));
    calc.exit(Box::leak(text.into_boxed_c_str()))
}

pub fn allocate_for_ever(calc: &Calculator) -> ! {
    loop {
        drop(black_box(Buffer::new(calc, 0u8)));
    }
}

pub fn wait_in_the_os(calc: &Calculator) -> ! {
    const ESC: i16 = 264;
    calc.with_os(|| {
        // SAFETY: there is no display, so the OS has the keyboard.
        while unsafe { tigcc_sys::ngetchx() } == ESC {}
        channel::result(&[]);
    });
    hang()
}

pub fn save_and_quit(display: &mut Display) {
    let quit = |best: &mut u8, step: &mut Step<u8>| {
        *best = 7;
        step.quit();
    };
    display.run(&mut 0, quit, |&best, _, _| channel::result(&[best]));
}
