//! A test for each verdict of `cargo ti89 test`.

#![no_std]
#![no_main]

use core::hint::black_box;

use ti89::{Calculator, Key, Point, Rect, Shade, Step, defmt};

#[ti89::test]
fn pass_plainly() {
    defmt::println!("quiet unless asked");
}

#[ti89::test]
#[should_panic(expected = "out of bounds")]
fn pass_by_panicking() {
    black_box([1, 2][black_box(2)]);
}

#[ti89::test(seconds = 12, keys = "wait:11 f1")]
fn pass_by_a_late_key(calc: Calculator) {
    let step = |_: &mut (), step: &mut Step<()>| {
        if step.keys.pressed(Key::F1) {
            step.quit();
        }
    };
    calc.display().run(&mut (), step, |_, _, _| {});
}

#[ti89::test]
#[ignore = "for later"]
fn ignored() {
    panic!();
}

#[ti89::test]
fn fail_an_assertion() {
    defmt::println!("logged before the failure");
    assert_eq!(black_box(1) + 1, 3);
}

#[ti89::test]
#[should_panic]
fn fail_to_panic() {}

#[ti89::test]
#[should_panic(expected = "verdicts")]
fn fail_with_another_message() {
    panic!("something else");
}

#[ti89::test(seconds = 1)]
fn fail_to_end() {
    while black_box(true) {}
}

#[ti89::test]
fn fail_by_leaving(calc: Calculator) {
    calc.exit(c"gone early");
}

#[ti89::test]
#[should_panic]
fn fail_by_a_fault() {
    // SAFETY: none; the harness stops at this.
    unsafe { (0x5B00 as *mut u16).write_volatile(1) };
    panic!();
}

#[ti89::test]
fn picture(calc: Calculator) {
    ti89::test::assert_picture(&calc, "tests/pictures/box.png", |frame| {
        frame.fill_rect(Rect::new(10, 10, 50, 50), Shade::Light);
        if calc.hardware() == ti89::Hardware::Hw1 {
            frame.set_pixel(Point::new(20, 30), Shade::Dark);
        }
    });
}

mod nested {
    #[ti89::test]
    fn overflow() {
        core::hint::black_box(core::hint::black_box(255u8) + 1);
    }
}

#[ti89::test]
#[should_panic]
fn fail_by_running_out_of_stack() {
    black_box(&mut [0u8; 20_000]);
}
