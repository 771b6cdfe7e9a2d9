//! How the drawing benchmarks time a call, so that their figures compare.

use core::hint::black_box;

use ti89::channel::measure;

/// Measures one call on a frame or a sprite. Reading its arguments from memory is counted.
#[inline(never)]
pub fn time<S: ?Sized, T, R>(
    name: &str,
    subject: &mut S,
    arguments: T,
    job: impl FnOnce(&mut S, &T) -> R,
) -> R {
    let arguments = black_box(&arguments);
    measure(name, || job(subject, arguments))
}
