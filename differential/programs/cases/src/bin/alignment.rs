//! Alignment up to 8, though the OS aligns the image and the stack to only 2.

#![no_std]
#![no_main]

use core::sync::atomic::AtomicU32;

use probe::{Aligned, each, opaque, out};

probe::cases!(
    statics,
    constants,
    locals,
    nested_frames,
    arguments_and_results,
    folded_low_bits,
    checked_by_core
);

#[derive(Clone, Copy)]
#[repr(align(4))]
struct Four(u8);
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Eight(u8);

/// Reports how far a value lies from its alignment, in a way that the optimiser cannot assume.
#[inline(never)]
fn misalignment<T>(value: &T) {
    out(opaque(core::ptr::from_ref(value).addr()) % align_of::<T>());
}

fn statics() {
    static BYTE: u8 = 1;
    static DOUBLE: f64 = 2.5;
    static ODD: [u8; 3] = [1, 2, 3];
    static FOUR: Four = Four(4);
    static POINTING: (Eight, &f64, &Four) = (Eight(8), &DOUBLE, &FOUR);
    static COUNTER: AtomicU32 = AtomicU32::new(0);
    static mut WRITTEN: (Eight, &f64) = (Eight(9), &DOUBLE);
    static mut ZEROS: [f64; 3] = [0.0; 3];
    out(opaque((&BYTE, &ODD)));
    misalignment(&DOUBLE);
    misalignment(&FOUR);
    misalignment(&POINTING);
    misalignment(&COUNTER);
    let (eight, double, four) = opaque(&POINTING);
    misalignment(*double);
    misalignment(*four);
    out((eight.0, *double, four.0));
    // SAFETY: nothing else uses these statics.
    let (written, zeros) =
        unsafe { (&mut *opaque(&raw mut WRITTEN), &mut *opaque(&raw mut ZEROS)) };
    misalignment(written);
    misalignment(zeros);
    out((written.0.0, written.1, *zeros));
    *written = (Eight(10), &-1.0);
    *zeros = [1.0; 3];
}

fn constants() {
    misalignment(&1.5f64);
    misalignment(&[1u64, 2]);
    misalignment(&(1u8, 2u128));
    let objects: [&dyn core::any::Any; 2] = [&Eight(1), &Four(2)];
    for object in opaque(objects) {
        out(core::ptr::from_ref(object).addr() % align_of_val(object));
    }
}

#[inline(never)]
fn locals() {
    let values = (
        opaque(1u8),
        opaque(Eight(2)),
        opaque([3u8; 3]),
        opaque(Four(4)),
        opaque(5.0f64),
    );
    let (byte, eight, odd, four, double) = values;
    opaque((&byte, &odd));
    misalignment(&eight);
    misalignment(&four);
    misalignment(&double);
    misalignment(&opaque(6u64));
    misalignment(&opaque(7.0f32));
    misalignment(&opaque(8u128));
    out((byte, eight.0, odd, four.0, double));
}

fn nested_frames() {
    #[inline(never)]
    fn below<const WORDS: usize>(depth: u8) {
        let padding = opaque([0u16; WORDS]);
        locals();
        if depth > 0 {
            below::<WORDS>(depth - 1);
        }
        opaque(&padding);
    }
    for below in [below::<1>, below::<2>, below::<3>, below::<4>] {
        opaque(below)(2);
    }
}

fn arguments_and_results() {
    #[inline(never)]
    fn rust(byte: u8, value: [Eight; 3]) -> [Eight; 3] {
        misalignment(&value);
        let result = [value[2], Eight(byte), value[0]];
        misalignment(&result);
        result
    }
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Doubles([f64; 3]);
    #[inline(never)]
    extern "C" fn c(word: u16, value: Doubles) -> Doubles {
        misalignment(&value);
        Doubles([value.0[2], word.into(), value.0[0]])
    }
    let result = opaque(rust as fn(u8, [Eight; 3]) -> [Eight; 3])(
        7,
        rust(opaque(6), [Eight(1), Eight(2), Eight(3)]),
    );
    misalignment(&result);
    out(result.map(|eight| eight.0));
    let result = opaque(c as extern "C" fn(u16, Doubles) -> Doubles)(
        7,
        c(opaque(6), Doubles([1.0, 2.0, 3.0])),
    );
    misalignment(&result);
    out(result.0);
}

/// LLVM may turn an addition to an aligned address into an OR, and drop masks.
fn folded_low_bits() {
    static TABLE: Aligned<8> = Aligned([10, 11, 12, 13, 14, 15, 16, 17]);
    let local = Aligned::<8>::noise(2);
    each(&[0, 1, 2, 4, 6, 7], |at: usize| {
        for start in [TABLE.0.as_ptr(), local.0.as_ptr()] {
            let byte = start.map_addr(|address| address | at);
            let back = opaque(byte).map_addr(|address| address & !7);
            // SAFETY: both stay inside the eight bytes.
            out(unsafe { (*byte, *back, byte.addr() % 8) });
        }
    });
}

/// With debug assertions, each of these checks its pointer's alignment.
fn checked_by_core() {
    static SOURCE: [f64; 3] = [1.0, 2.0, 3.0];
    let mut copy = [0.0; 3];
    let (from, to) = opaque((SOURCE.as_ptr(), copy.as_mut_ptr()));
    // SAFETY: both point at three doubles.
    unsafe {
        to.copy_from_nonoverlapping(from, 3);
        *to += *from.add(2);
        out(core::slice::from_raw_parts(to, 3));
    }
}
