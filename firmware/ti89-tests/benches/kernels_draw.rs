//! What each drawing kernel's assembly gains on its plain body, over a whole call.

#![no_std]
#![no_main]

use ti89::heap::{Buffer, OutOfMemory};
use ti89::{Calculator, Frame, Shade};
use ti89_tests::time_both;

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let frame = &mut *Buffer::<Frame>::zeroed(&calc)?;
    time_both("kernel_fill", "plain_fill", &mut || {
        frame.clear(Shade::Dark)
    });
    Ok(())
}
