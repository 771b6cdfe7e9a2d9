//! OS errors as `Result`s.

use core::num::NonZeroU16;

/// An error that the OS threw, by the number in its manual: 670 is "Memory".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Error(NonZeroU16);

impl Error {
    /// The error's number.
    pub const fn code(self) -> u16 {
        self.0.get()
    }

    #[inline(always)]
    pub(crate) fn check(code: u16) -> Result<(), Self> {
        NonZeroU16::new(code).map_or(Ok(()), |code| Err(Self(code)))
    }
}

/// What `ER_catch` fills in, and puts on top of the OS's list.
#[derive(Debug)]
#[repr(C)]
pub struct ErrorFrame {
    /// Eleven registers, two longs of the OS's, and the address to go on at.
    context: [u32; 14],
    earlier: *mut ErrorFrame,
}

impl ErrorFrame {
    /// Takes this frame off the list, with any later ones that abandoned code has left on top. It
    /// does no harm if a throw has taken it off already.
    ///
    /// # Safety
    ///
    /// As for any ROM call. `ER_catch` filled this frame, and the earlier ones are still live.
    #[inline(always)]
    pub unsafe fn pop_with_later_frames(&mut self) {
        // `ER_success` makes the top frame's link the list. So this one goes on top again, and
        // gets its old link back.
        m68k_asm! {
            "move.l {earlier}({frame}),-(%sp)",
            "move.l {frame},-(%sp)",
            call!(0x154), // `ER_catch`
            "addq.l #4,%sp",
            "move.l (%sp)+,{earlier}({frame})",
            call!(0x155), // `ER_success`
            frame = in(reg_addr) self,
            earlier = const core::mem::offset_of!(Self, earlier),
            out("d0") _,
            out("d1") _,
            out("d2") _,
            out("a0") _,
            out("a1") _,
        }
    }
}

/// Runs `body`, and gives any OS error that it throws. This is `ER_catch` and `ER_success`.
///
/// The calls known to throw do this themselves.
///
/// ```no_run
/// // SAFETY: this is user mode, and the closure owns nothing.
/// let result = unsafe { tigcc_sys::catch(|| tigcc_sys::ER_throwVar(670)) };
/// assert_eq!(result.unwrap_err().code(), 670);
/// ```
///
/// # Safety
///
/// As for any ROM call. A throw leaves `body` at once, so nothing in it may need dropping then.
/// A panic in it leaves the OS a dead error frame, unless the runtime removes it, as `ti89`'s does.
#[inline(always)]
pub unsafe fn catch<F: FnMut()>(mut body: F) -> Result<(), Error> {
    extern "C" fn run<F: FnMut()>(body: &mut F) {
        body();
    }
    let error: u16;
    m68k_asm! {
        begin_catch!(),
        "move.l %a2,-(%sp)",
        "jbsr {run}",
        "addq.l #4,%sp",
        end_catch!(),
        run = sym run::<F>,
        in("a2") &raw mut body,
        out("d0") _,
        out("d1") error,
        out("d2") _,
        out("a0") _,
        out("a1") _,
    }
    Error::check(error)
}

/// Makes the ROM call at `index` with two longs, and gives all of `d0`, or the error that it throws.
/// Several calls that throw can so share the code that catches.
///
/// # Safety
///
/// As for that call, whose arguments are these two, or only the first.
#[inline(always)]
pub unsafe fn call_with_longs(index: u16, first: u32, second: u32) -> Result<u32, Error> {
    let (result, error): (u32, u16);
    m68k_asm! {
        begin_catch!(),
        "movem.l %d4-%d5,-(%sp)",
        "move.l {table}.w,%a0",
        "move.l (%a0,%d3.w),%a0",
        "jsr (%a0)",
        "addq.l #8,%sp",
        end_catch!(),
        table = const crate::TABLE_POINTER,
        in("d3") index.wrapping_mul(4),
        in("d4") first,
        in("d5") second,
        lateout("d0") result,
        lateout("d1") error,
        lateout("d2") _,
        lateout("a0") _,
        lateout("a1") _,
    }
    Error::check(error).map(|()| result)
}
