//! The pieces that shims are made of. Rust has no way to say the OS's calling convention.

#[cfg(target_arch = "m68k")]
#[collapse_debuginfo(yes)]
macro_rules! m68k_asm {
    ($($arguments:tt)*) => {
        // SAFETY: the operands name every register that the call spoils, the stack pointer comes
        // back as it was, and the function's caller answers for the arguments.
        unsafe { core::arch::asm!($($arguments)* enter = sym crate::assembly::enter) }
    };
}

#[cfg(not(target_arch = "m68k"))]
#[collapse_debuginfo(yes)]
macro_rules! m68k_asm {
    ($($arguments:tt)*) => {
        panic!("ROM calls need a calculator");
    };
}

/// Makes a ROM call. Its index is d2, a signed byte, plus 256 for each addition that is not skipped.
/// So a call takes 6 bytes, where reading the table itself would take 10.
#[cfg(target_arch = "m68k")]
#[inline(never)]
pub(crate) extern "C" fn enter() -> ! {
    // SAFETY: only `call!` comes here, and every ROM call may spoil d2 and a0.
    unsafe {
        core::arch::asm!(
            ".rept 4",
            "addi.w #256,%d2",
            ".endr",
            "lsl.w #2,%d2",
            "move.l {table}.w,%a0",
            "move.l (%a0,%d2.w),%a0",
            "jmp (%a0)",
            table = const crate::TABLE_POINTER,
            options(noreturn),
        )
    }
}

/// Joins instructions into one piece of a template.
macro_rules! lines {
    ($($line:expr),* $(,)?) => { concat!($($line, "\n"),*) };
}

/// Loads an entry of the table into a0.
macro_rules! entry {
    ($index:literal) => {
        lines!(
            "move.l 0xC8.w,%a0", // `TABLE_POINTER`
            concat!("move.l 4*", $index, "(%a0),%a0"),
            "| It is data, so {enter} has no part.",
        )
    };
}

macro_rules! call {
    ($index:literal) => {
        lines!(
            concat!("moveq #(", $index, "+128)%256-128,%d2"),
            concat!("jbsr {enter}+4*(4-(", $index, "+128)/256)"),
        )
    };
}

/// Pushes an error frame with `ER_catch`. A throw restores d3-d7 and a2-a7, and goes on at the
/// end of `end_catch`, with its code in d1.
macro_rules! begin_catch {
    () => {
        lines!(
            "   lea -60(%sp),%sp",
            "   pea (%sp)",
            call!(0x154), // `ER_catch`
            "   move.w %d0,%d1",
            "   bne.s .Lthrown",
        )
    };
}

/// Pops the frame, keeping d0 and clearing d1.
macro_rules! end_catch {
    () => {
        lines!(
            "   move.l %d0,-(%sp)",
            call!(0x155), // `ER_success`
            "   move.l (%sp)+,%d0",
            "   moveq #0,%d1",
            ".Lthrown:",
            "   lea 64(%sp),%sp",
        )
    };
}

/// Pushes a variadic call's words.
///
/// | Register | Holds |
/// |---|---|
/// | a2 | The end of the words that are left |
/// | d3 | How many |
/// | a3 | The stack pointer from before, for `pop_words` |
macro_rules! push_words {
    () => {
        lines!(
            "   move.l %sp,%a3",
            "   bra.s .Lcount", // There may be none.
            ".Lword:",
            "   move.w -(%a2),-(%sp)",
            ".Lcount:",
            "   dbra %d3,.Lword",
        )
    };
}

macro_rules! pop_words {
    () => {
        "move.l %a3,%sp"
    };
}
