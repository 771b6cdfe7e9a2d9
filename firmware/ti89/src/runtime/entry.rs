//! The entry point, which is also the way out from anywhere: a return, a panic, a CPU exception,
//! an OS error or the exit chord.

#![allow(
    named_asm_labels,
    reason = "the function is never inlined, so there is one copy"
)]

use core::mem::offset_of;

use tigcc_sys::index;

use super::{OUT_OF_MEMORY, RUNTIME, Runtime, abort, stack, vectors};
use crate::{Calculator, frame::PLANE_BYTES, ports::LCD_MEMORY};

unsafe extern "Rust" {
    /// Defined by `#[ti89::main]`.
    safe fn __ti89_main(calc: Calculator);
}

extern "C" fn call_main() {
    // SAFETY: this is the main context.
    __ti89_main(unsafe { Calculator::new() });
}

/// Drops everything on both stacks, restores the calculator and returns to the OS.
#[inline(always)]
pub(super) fn unwind() -> ! {
    // SAFETY: it works from any context once `main` has begun.
    unsafe { m68k_asm!("jra .Lti89_unwind", options(noreturn)) }
}

/// Unwinds once every interrupt handler under way has finished, since the OS's must not be left
/// half done. Only for an interrupt.
#[inline(always)]
pub(super) fn unwind_after_handlers() {
    // SAFETY: the outermost handler's return address is the first long on the supervisor stack.
    unsafe {
        m68k_asm!(
            "pea .Lti89_unwind(%pc)",
            "move.l (%sp)+,-4({0})",
            in(reg_addr) RUNTIME.stacks[1].get(),
        );
    }
}

/// Exchanges the program's vectors with the OS's.
#[inline(always)]
pub(crate) fn swap_vectors() {
    // SAFETY: each set holds working handlers.
    unsafe {
        m68k_asm!("jbsr .Lti89_swap_vectors", out("d0") _, out("d1") _, out("a0") _, out("a1") _);
    }
}

const ERROR_FRAME_BYTES: usize = 60;
/// `locks` is 1, `in_os` is set and `chord_pending` is not.
const LOCKED_IN_OS: u32 = 0x0001_0100;

/// What the linker's start-up code calls, once the statics are fresh.
#[cfg_attr(target_arch = "m68k", unsafe(export_name = "__ti89_entry"))]
#[inline(never)]
extern "C" fn entry() -> ! {
    // SAFETY: the OS called us in user mode. Trap #12 returns in supervisor mode. On the way out
    // the lock is taken before user mode resumes, so no callback starts on a dead stack.
    unsafe {
        m68k_asm!(
            ".cfi_undefined 24", // Tells a debugger that the stack ends here.
            // The stack gets the OS's error frame, and above it the other set of vectors.
            "   movem.l %d2-%d7/%a2-%a6,-(%sp)",
            "   lea -{frame}-4*{vectors}(%sp),%sp",
            "   lea {runtime}(%pc),%a2",
            "   pea {screen}.w",
            "   move.w #4*{HeapAllocPtr},%d0",
            "   jbsr 8f",
            "   addq.l #4,%sp",
            "   lea {out_of_memory}(%pc),%a3",
            "   move.l %a0,{launch_screen}(%a2)",
            "   jeq 6f",
            "   lea {lcd}.w,%a1",
            "   jbsr 7f",

            // Ours are the OS's, but for the exceptions and interrupts 6 and 7. Line A is how the
            // OS throws its errors, so those are caught through the OS.
            "   lea {frame}(%sp),%a3",
            "   move.l %a3,{other_vectors}(%a2)",
            "   move.l %a3,%a0",
            "   lea 4*2.w,%a1",
            "   moveq #{vectors}-1,%d0",
            "   jbsr 71f",
            "   lea 9f(%pc),%a1",
            "   move.l %a1,(%a3)+",
            "   move.l %a1,(%a3)+",
            "   addq.l #2,%a1",
            "   moveq #9-4,%d0",
            "1: move.l %a1,(%a3)+",
            "   dbra %d0,1b",
            "   move.l %a1,4*(11-10)(%a3)",
            "   move.l %a1,-(%a0)",
            "   pea 10f(%pc)",
            "   move.l (%sp)+,-(%a0)",

            "   pea (%sp)",
            "   move.w #4*{ER_catch},%d0",
            "   jbsr 8f",
            "   addq.l #4,%sp",
            "   tst.w %d0",
            "   jeq 1f",
            "   move.l #{in_os},{locks}(%a2)",
            "   move.w %d0,{detail}+2(%a2)",
            "   pea {os_error}(%pc)",
            "   move.l (%sp)+,{message}(%a2)",
            "   jra 2f",
            "1: move.l %sp,%a3",
            "   trap #12",
            "   movem.l %a3/%sp,(%a2)",
            "   move.w %d0,%sr",
            "   move.l #{in_os},{locks}(%a2)",
            "   jbsr .Lti89_swap_vectors",
            "   clr.l {locks}(%a2)",
            "   lea {stack_limit}+2(%pc),%a0",
            "   move.w #{main_limit},(%a0)",
            "   jbsr {main}",

            ".Lti89_unwind:",
            "   trap #12",
            "   lea {runtime}(%pc),%a2",
            "   move.l #{in_os},{locks}(%a2)",
            "   movem.l (%a2),%a3/%sp",
            "   move.l %a3,%usp",
            "   move.w #0,%sr",
            // Dead error frames may lie on top of ours, so a copy of ours is pushed and popped.
            "   lea -{frame}(%sp),%sp",
            "   pea (%sp)",
            "   move.w #4*{ER_catch},%d0",
            "   jbsr 8f",
            "   addq.l #4,%sp",
            "   move.l %sp,%a0",
            "   move.l %a3,%a1",
            "   moveq #{frame}/4-1,%d0",
            "   jbsr 71f",
            "   move.w #4*{ER_success},%d0",
            "   jbsr 8f",
            "   move.l %a3,%sp",

            "2: move.l {shut_down}(%a2),%d0",
            "   jeq 3f",
            "   move.l %d0,%a0",
            "   jsr (%a0)",
            "3: jbsr .Lti89_swap_vectors",
            "   move.l {launch_screen}(%a2),%a1",
            "   move.l %a1,-(%sp)",
            "   lea {lcd}.w,%a0",
            "   jbsr 7f",
            // The screen's block, and then each on the list.
            "   move.l {first_block}(%a2),%a3",
            "4: move.w #4*{HeapFreePtr},%d0",
            "   jbsr 8f",
            "   move.l %a3,(%sp)",
            "   jeq 5f",
            "   move.l (%a3),%a3",
            "   jra 4b",

            // The error frame is free to hold the formatted message.
            "5: move.l {message}(%a2),%a3",
            "   move.l {detail}(%a2),(%sp)",
            "   jeq 51f",
            "   move.l %a3,-(%sp)",
            "   lea 8(%sp),%a3",
            "   move.l %a3,-(%sp)",
            "   move.w #4*{sprintf},%d0",
            "   jbsr 8f",
            "   addq.l #8,%sp",
            "51: addq.l #4,%sp",
            "6: move.l %a3,-(%sp)",
            "   jeq 61f",
            "   move.w #4*{ST_helpMsg},%d0",
            "   jbsr 8f",
            "61: lea 4+{frame}+4*{vectors}(%sp),%sp",
            "   movem.l (%sp)+,%d2-%d7/%a2-%a6",
            "   rts",

            // Copies a screen, or d0+1 longs, from a1 to a0.
            "7: move.w #{screen}/4-1,%d0",
            "71: move.l (%a1)+,(%a0)+",
            "   dbra %d0,71b",
            "   rts",

            // Makes the ROM call whose place in the table is d0.
            "8: move.l 0xC8.w,%a0",
            "   move.l (%a0,%d0.w),%a0",
            "   jmp (%a0)",

            ".Lti89_swap_vectors:",
            "   move.l {runtime}+{other_vectors}(%pc),%a1",
            "   lea 4*2.w,%a0",
            "   moveq #{vectors}-1,%d0",
            "   bclr #2,0x600001",
            "1: move.l (%a0),%d1",
            "   move.l (%a1),(%a0)+",
            "   move.l %d1,(%a1)+",
            "   dbra %d0,1b",
            "   bset #2,0x600001",
            "   rts",

            // Bus and address errors have 8 more bytes before the status register and the PC.
            "9: addq.l #8,%sp",
            "   addq.l #2,%sp",
            "   jbsr {crashed}",

            "10: movem.l %d0-%d1/%a0-%a1,-(%sp)",
            "   jbsr {on_key}",
            "   move.b %d0,0x60001A",
            "   movem.l (%sp)+,%d0-%d1/%a0-%a1",
            "   rte",
            frame = const ERROR_FRAME_BYTES,
            vectors = const vectors::COUNT,
            screen = const PLANE_BYTES,
            lcd = const LCD_MEMORY,
            HeapAllocPtr = const index::HeapAllocPtr,
            HeapFreePtr = const index::HeapFreePtr,
            ER_catch = const index::ER_catch,
            ER_success = const index::ER_success,
            sprintf = const index::sprintf,
            ST_helpMsg = const index::ST_helpMsg,
            runtime = sym RUNTIME,
            message = const offset_of!(Runtime, message),
            detail = const offset_of!(Runtime, detail),
            other_vectors = const offset_of!(Runtime, other_vectors),
            launch_screen = const offset_of!(Runtime, launch_screen),
            shut_down = const offset_of!(Runtime, shut_down),
            first_block = const offset_of!(Runtime, first_block),
            locks = const offset_of!(Runtime, locks),
            in_os = const LOCKED_IN_OS,
            out_of_memory = sym OUT_OF_MEMORY,
            os_error = sym OS_ERROR,
            stack_limit = sym stack::LIMIT,
            main_limit = const stack::MAIN_LIMIT,
            main = sym call_main,
            crashed = sym abort::crashed,
            on_key = sym abort::on_key,
            options(noreturn),
        )
    }
}

static OS_ERROR: [u8; 13] = *b"OS error %ld\0";
