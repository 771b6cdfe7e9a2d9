//! Atomics: what each operation gives, and that no interrupt can split one.

#![no_std]
#![no_main]
#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

use core::sync::atomic::{Ordering::*, *};

use cases::edges;
use probe::{opaque, out, pairs};

probe::cases!(integers, booleans, pointers, against_interrupts);

fn integers() {
    macro_rules! of {
        ($($atomic:ident $int:ident),*) => {$(
            pairs(&edges!($int)[17..], &edges!($int)[17..], |a, b| {
                // The neighbours show an access of the wrong width or at the wrong address.
                let cells = [1, a, 2].map($atomic::new);
                let cell = opaque(&cells[1]);
                let after = |old: $int| out((old, cell.swap(a, SeqCst)));
                after(cell.fetch_add(b, Relaxed));
                after(cell.fetch_sub(b, Acquire));
                after(cell.fetch_and(b, Release));
                after(cell.fetch_nand(b, AcqRel));
                after(cell.fetch_or(b, SeqCst));
                after(cell.fetch_xor(b, SeqCst));
                after(cell.fetch_min(b, SeqCst));
                after(cell.fetch_max(b, SeqCst));
                out(cell.compare_exchange(b, 7, SeqCst, Relaxed));
                out(cell.fetch_update(SeqCst, SeqCst, |n| n.checked_add(b)));
                fence(SeqCst);
                cell.fetch_add(1, Relaxed);
                compiler_fence(SeqCst);
                out(cells.each_ref().map(|cell| cell.load(Acquire)));
            });
        )*};
    }
    of!(AtomicU8 u8, AtomicI8 i8, AtomicU16 u16, AtomicI16 i16, AtomicU32 u32, AtomicI32 i32);
}

fn booleans() {
    pairs(&[false, true], &[false, true], |a, b| {
        let flag = AtomicBool::new(a);
        let flag = opaque(&flag);
        out((
            flag.fetch_xor(b, SeqCst),
            flag.fetch_nand(b, SeqCst),
            flag.fetch_or(a, SeqCst),
            flag.fetch_not(SeqCst),
        ));
        out((
            flag.compare_exchange(a, b, SeqCst, SeqCst),
            flag.fetch_and(b, SeqCst),
            flag.swap(a, SeqCst),
        ));
    });
}

fn pointers() {
    let mut values = [1u16, 2];
    let first = values.as_mut_ptr();
    let pointer = AtomicPtr::new(first);
    let pointer = opaque(&pointer);
    out(pointer.fetch_ptr_add(1, SeqCst) == first);
    out(pointer
        .compare_exchange(first, core::ptr::null_mut(), SeqCst, SeqCst)
        .is_ok());
    // SAFETY: both point into the array.
    out(unsafe { (*pointer.swap(first, SeqCst), *pointer.load(SeqCst)) });
}

/// For each way of adding one, whether any addition was lost. Only the last is not atomic: it shows
/// that the interrupts do land in the middle.
#[cfg(not(target_arch = "m68k"))]
fn against_interrupts() {
    out([false, false, false, false, false, true]);
}

#[cfg(target_arch = "m68k")]
fn against_interrupts() {
    static BYTE: AtomicU8 = AtomicU8::new(0);
    static WORD: AtomicU16 = AtomicU16::new(0);
    static LONG: AtomicU32 = AtomicU32::new(0);
    static UNUSED_RESULT: AtomicU32 = AtomicU32::new(0);
    static EXCHANGED: AtomicU32 = AtomicU32::new(0);
    static SPLIT: AtomicU32 = AtomicU32::new(0);
    static TICKS: AtomicU16 = AtomicU16::new(0);

    fn add_one_to_each() {
        opaque((
            BYTE.fetch_add(1, Relaxed),
            WORD.fetch_sub(!0, Relaxed),
            LONG.fetch_add(1, SeqCst),
        ));
        UNUSED_RESULT.fetch_add(1, Relaxed);
        let _ = EXCHANGED.fetch_update(SeqCst, SeqCst, |n| Some(n + 1));
        SPLIT.store(opaque(SPLIT.load(SeqCst)) + 1, SeqCst);
    }
    extern "C" fn tick() {
        add_one_to_each();
        TICKS.fetch_add(1, SeqCst);
    }
    #[inline(never)]
    extern "C" fn handler() {
        // SAFETY: it keeps the registers that a C function may change.
        unsafe {
            core::arch::asm!(
                "movem.l %d0-%d1/%a0-%a1,-(%sp)",
                "jbsr {tick}",
                "movem.l (%sp)+,%d0-%d1/%a0-%a1",
                "rte",
                tick = sym tick,
                options(noreturn),
            )
        }
    }
    fn replace_vector(handler: usize) -> usize {
        let (protection, vector) = (0x60_0001 as *mut u8, 0x64 as *mut usize);
        // SAFETY: the vectors' write protection is lifted for this one write.
        unsafe {
            let old = vector.read_volatile();
            protection.write_volatile(protection.read_volatile() & !4);
            vector.write_volatile(handler);
            protection.write_volatile(protection.read_volatile() | 4);
            old
        }
    }

    let os_handler = replace_vector(handler as *const () as usize);
    let mut rounds = 0u32;
    while TICKS.load(Relaxed) < 1500 {
        add_one_to_each();
        // An uneven delay moves the interrupt through every instruction of the loop.
        (0..rounds % 4).for_each(|n| _ = opaque(n));
        rounds += 1;
    }
    replace_vector(os_handler);
    let total = rounds + u32::from(TICKS.load(SeqCst));
    out((
        BYTE.load(SeqCst) != total as u8,
        WORD.load(SeqCst) != total as u16,
    ));
    out([&LONG, &UNUSED_RESULT, &EXCHANGED, &SPLIT].map(|count| count.load(SeqCst) != total));
}
