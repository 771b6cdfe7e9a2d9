//! The pieces that shims are made of. Rust has no way to say the OS's calling convention.

#[cfg(target_arch = "m68k")]
#[collapse_debuginfo(yes)]
macro_rules! m68k_asm {
    ($($arguments:tt)*) => {
        // SAFETY: the operands name every register that the call spoils, the stack pointer comes
        // back as it was, and the function's caller answers for the arguments.
        unsafe { core::arch::asm!($($arguments)*) }
    };
}

#[cfg(not(target_arch = "m68k"))]
#[collapse_debuginfo(yes)]
macro_rules! m68k_asm {
    ($($arguments:tt)*) => {
        panic!("ROM calls need a calculator");
    };
}

/// Loads an entry of the table into a0.
macro_rules! entry {
    ($index:literal) => {
        concat!("move.l 0xC8.w,%a0\nmove.l 4*", $index, "(%a0),%a0")
    };
}

macro_rules! call {
    ($index:literal) => {
        concat!(entry!($index), "\njsr (%a0)")
    };
}

/// Pushes an error frame with `ER_catch`. A throw restores d3-d7 and a2-a7, and goes on at the
/// end of `end_catch`, with its code in d1.
macro_rules! begin_catch {
    () => {
        concat!(
            "lea -60(%sp),%sp\npea (%sp)\n",
            call!(0x154),
            "\nmove.w %d0,%d1\nbne.s 1f"
        )
    };
}

/// Pops the frame with `ER_success`, keeping d0 and clearing d1.
macro_rules! end_catch {
    () => {
        concat!(
            "move.l %d0,-(%sp)\n",
            call!(0x155),
            "\nmove.l (%sp)+,%d0\nmoveq #0,%d1\n1: lea 64(%sp),%sp"
        )
    };
}

/// Pushes the d3 words that end at a2, and keeps the stack pointer in a3.
macro_rules! push_words {
    () => {
        "move.l %sp,%a3\nbra.s 2f\n1: move.w -(%a2),-(%sp)\n2: dbra %d3,1b"
    };
}

macro_rules! pop_words {
    () => {
        "move.l %a3,%sp"
    };
}
