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
