//! The PC's side prints lines of a keyword and text: `case`, `input`, `at` and `value`.

extern crate std;

use core::fmt::Debug;
use std::cell::RefCell;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe, Location};
use std::vec::Vec;

std::thread_local! {
    static LINES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[doc(hidden)]
#[macro_export]
macro_rules! entry {
    ($cases:ident) => {
        #[unsafe(no_mangle)]
        extern "C" fn main() -> i32 {
            $crate::side::main($cases)
        }
    };
}

#[doc(hidden)]
pub fn main(cases: &[crate::Case]) -> i32 {
    panic::set_hook(std::boxed::Box::new(|panic| {
        if let Some(place) = panic.location() {
            line(format_args!("at {}:{}", place.file(), place.line()));
        }
    }));
    crate::run(cases);
    LINES.with_borrow(|lines| std::io::stdout().write_all(lines).is_err().into())
}

fn line(text: core::fmt::Arguments<'_>) {
    LINES.with_borrow_mut(|lines| writeln!(lines, "{text}").expect("a Vec takes any write"));
}

pub(crate) fn begin(case: &str) {
    line(format_args!("case {}", case.replace([' ', '\n'], "")));
}

pub(crate) fn describe(input: &dyn Debug) {
    line(format_args!("input {input:?}"));
}

#[track_caller]
pub(crate) fn locate() {
    let place = Location::caller();
    line(format_args!("at {}:{}", place.file(), place.line()));
}

pub(crate) fn start_count() {}

pub(crate) fn stop_count() {}

pub(crate) fn record(bytes: &[u8]) {
    line(format_args!("value {bytes:02x?}"));
}

pub(crate) fn panics(code: &mut dyn FnMut()) -> bool {
    panic::catch_unwind(AssertUnwindSafe(code)).is_err()
}
