//! Help for tests. Those marked [`macro@crate::test`] run on the calculator, with `cargo ti89 test`.

pub use crate::timing::stepper::Stepper;
use crate::{Calculator, Frame, channel, timing::TICKS_PER_SECOND};

/// Draws a picture, shows it in gray, and fails the test unless the screen equals a PNG.
///
/// `path` starts at the package's folder. If there is no such file, it is written and the test
/// fails, so that someone looks at it. On a mismatch a picture of the difference is written too.
///
/// ```no_run
/// #[ti89::test]
/// fn the_title_shows(calc: ti89::Calculator) {
///     ti89::test::assert_picture(&calc, "tests/title.png", |frame| {
///         frame.copy_launch_screen(&calc);
///     });
/// }
/// ```
///
/// # Panics
/// If there is a display already. Use [`assert_screen`] then.
pub fn assert_picture(calc: &Calculator, path: &str, draw: impl FnOnce(&mut Frame)) {
    let mut display = calc.display();
    display.show(draw);
    display.sleep(TICKS_PER_SECOND / 4);
    assert_screen(path);
}

/// Fails the test unless the screen now equals a PNG, as in [`assert_picture`].
///
/// Gray is an average over time, so the picture should have stood still for a quarter of a second.
/// The test runs on either way.
pub fn assert_screen(path: &str) {
    channel::picture(path);
}

/// What `#[ti89::test]` puts in the section `.ti89_tests`.
#[doc(hidden)]
pub struct Test {
    /// The test's path, then a zero before each `option=value`.
    pub description: &'static str,
    pub run: fn(Calculator),
}

/// Runs the test whose number the harness gives, or else lists them all.
// Weak, since cargo builds a package's binaries too, each with its own, beside a test program.
#[cfg(all(target_arch = "m68k", feature = "test-runner"))]
#[unsafe(export_name = "__ti89_main")]
#[linkage = "weak"]
fn run(calc: Calculator) {
    unsafe extern "Rust" {
        safe static __ti89_tests_start: [Test; 0];
        safe static __ti89_tests_end: [Test; 0];
    }
    // To the compiler these are two empty arrays, from which it must conclude nothing.
    let (start, end) =
        core::hint::black_box((__ti89_tests_start.as_ptr(), __ti89_tests_end.as_ptr()));
    let count = (end.addr() - start.addr()) / size_of::<Test>();
    // SAFETY: the linker script puts the section, which holds only tests, between the two.
    let tests = unsafe { core::slice::from_raw_parts(start, count) };
    match channel::argument() {
        Some(number) => {
            let test = &tests[number as usize];
            channel::measure(test.description, || (test.run)(calc));
        }
        None => (tests.iter()).for_each(|test| channel::result(test.description.as_bytes())),
    }
}
