//! `run --link`.

use super::foreign::write_program;
use super::{Desk, Ran};

/// Waits for a key, and sends its code's low byte.
#[rustfmt::skip]
const SEND_KEY: &[u16] = &[
    0x2078, 0x00C8, 0x2068, 4 * 0x51, 0x4E90, // ngetchx
    0x13C0, 0x0060, 0x000F,                   // move.b d0,0x60000F
    0x4E75,
];

/// Waits for a byte, and prints it.
#[rustfmt::skip]
const PRINT_BYTE: &[u16] = &[
    0x4267, 0x42A7, 0x4878, 1, 0x486F, 8,     // A buffer, no timeout, one byte.
    0x2078, 0x00C8, 0x2068, 4 * 0x5B, 0x4E90, // LIO_RecvData
    0x41EF, 12, 0x7001, 0x0C78, 0x8901, 0xFE, // The channel's text.
    0x4FEF, 14, 0x4E75,
];

fn run(desk: &Desk, first: &[u16], second: &[u16], options: &[&str]) -> Ran {
    write_program(desk, "first.89z", first);
    write_program(desk, "second.89z", second);
    let linked = ["--headless", "--link", "--link-file=second.89z"];
    desk.run(&desk.path("first.89z"), &[&linked, options].concat())
}

#[test]
fn each_calculator_has_its_own_keys_and_its_output_is_told_apart() {
    let desk = Desk::new();
    let ran = run(
        &desk,
        SEND_KEY,
        PRINT_BYTE,
        &["--hw=1", "--link-model=titanium", "--keys=wait:0.3 7"],
    );
    assert_eq!(
        (ran.status, &*ran.stdout),
        (Some(0), "[partner] 7\n"),
        "{}",
        ran.stderr
    );
    let ran = run(
        &desk,
        PRINT_BYTE,
        SEND_KEY,
        &["--link-hw=4", "--link-keys=wait:1.5 x"],
    );
    assert_eq!(
        (ran.status, &*ran.stdout),
        (Some(0), "x\n"),
        "{}",
        ran.stderr
    );
    assert!(
        !ran.stderr.contains("stopped after"),
        "it ends when both have"
    );
}

#[test]
fn the_partners_fault_fails_the_run_and_both_screens_are_saved() {
    const ILLEGAL: u16 = 0x4AFC;
    let desk = Desk::new();
    let ran = run(
        &desk,
        PRINT_BYTE,
        &[ILLEGAL],
        &["--screenshot=both.png", "--gif=both.gif", "--scale=1"],
    );
    assert_eq!(ran.status, Some(1));
    assert!(
        ran.stderr
            .contains("error[illegal-instruction]: [partner] "),
        "{}",
        ran.stderr
    );
    let (png, gif) = (
        std::fs::read(desk.path("both.png")).unwrap(),
        std::fs::read(desk.path("both.gif")).unwrap(),
    );
    assert_eq!(png[16..24], [328_u32, 100].map(u32::to_be_bytes).concat());
    assert_eq!(gif[6..10], [328_u16, 100].map(u16::to_le_bytes).concat());
}
