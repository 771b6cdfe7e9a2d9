//! Messages to the emulator harness. On a calculator each costs 16 cycles and does nothing.
//!
//! ```no_run
//! ti89::channel::text("starting\n");
//! let sum = ti89::channel::measure("sum", || (0..100u16).sum::<u16>());
//! ti89::channel::result(&sum.to_be_bytes());
//! ```

const FIRST_KIND: u16 = 0x8900;
const TEXT: u16 = 1;
pub(crate) const DEFMT: u16 = 2;
pub(crate) const PANIC_TEXT: u16 = 3;
const PANIC: u16 = 4;
const RESULT: u16 = 5;
const START: u16 = 6;
const STOP: u16 = 7;
const ARGUMENT: u16 = 8;
const PICTURE: u16 = 9;

macro_rules! signal {
    ($kind:expr $(, $($operands:tt)*)?) => {
        // SAFETY: reads one word of the vector table.
        unsafe { m68k_asm!("cmpi.w #{kind},0xFE.w", kind = const FIRST_KIND + $kind $(, $($operands)*)?) }
    };
}

/// No slice in the calculator's memory is longer than `d0.w` can say.
#[inline(always)]
pub(crate) fn send<const KIND: u16>(bytes: &[u8]) {
    signal!(KIND, in("a0") bytes.as_ptr(), in("d0") bytes.len());
}

#[inline(always)]
pub(crate) fn panicked(address: usize) {
    signal!(PANIC, in("a0") address);
}

/// Prints `text` on the harness's standard output, as it is.
#[inline(always)]
pub fn text(text: &str) {
    send::<TEXT>(text.as_bytes());
}

/// Hands one record to the test that is running this program.
#[inline(always)]
pub fn result(record: &[u8]) {
    send::<RESULT>(record);
}

/// Runs `job` and has the harness count its cycles under `name`.
#[inline(always)]
pub fn measure<T>(name: &str, job: impl FnOnce() -> T) -> T {
    send::<START>(name.as_bytes());
    let value = job();
    signal!(STOP);
    value
}

/// The number that the harness was given for this run, if any.
#[inline(always)]
pub fn argument() -> Option<u32> {
    let mut value = u32::MAX;
    signal!(ARGUMENT, inout("d0") value);
    (value != u32::MAX).then_some(value)
}

/// Has the harness record the screen, as the eye sees it now, under `name`.
#[inline(always)]
pub fn picture(name: &str) {
    send::<PICTURE>(name.as_bytes());
}
