//! How the drawing benchmarks time a call, so that their figures compare.

use core::hint::black_box;

use ti89::{Frame, channel::measure};

/// Measures one call. Reading its arguments from memory is counted.
#[inline(never)]
pub fn time<T>(name: &str, frame: &mut Frame, arguments: T, job: impl FnOnce(&mut Frame, &T)) {
    let arguments = black_box(&arguments);
    measure(name, || job(frame, arguments));
}
