//! The LCD: gray appears only if a program really makes it.

use ti89_harness::{Config, Hardware, Machine, Model, State};

use crate::support::{finish, start};

/// Four stripes of four pixels: white, light, dark and black.
const DARK: &str = "#0x00FF00FF";
const LIGHT: &str = "#0x0F0F0F0F";
const FILL: &str = "fill: move.w #749,%d2; 9: move.l %d0,(%a0)+; dbf %d2,9b; rts";
/// Returns when the scan has just left the TI-89's last row.
const BLANK: &str = "blank: move.b 0x70001D,%d1; 8: move.b 0x70001D,%d2; eor.b %d1,%d2; bpl 8b
    spin 111000; lea 0x4C00.w,%a0; rts";

fn run(source: &str, hardware: Hardware) -> Machine {
    let mut machine = start(&format!("{source}\n{FILL}\n{BLANK}"), Config::on(hardware));
    machine.record_frames(true);
    assert_eq!(
        machine.run_for(1.0),
        State::Running,
        "{:?}",
        machine.faults()
    );
    machine
}

fn assert_four_grays(machine: &mut Machine) {
    let picture = machine.picture();
    for y in 0..100 {
        assert_eq!(
            [0, 4, 8, 12].map(|x| picture.get(144 + x, y)),
            [0, 85, 170, 255]
        );
    }
    assert_eq!(machine.stats().gray_duty, [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0]);
    for frame in &machine.take_frames()[4..] {
        assert!(frame.bits.chunks(2).all(|pair| pair == &frame.bits[..2]));
    }
}

#[test]
fn copying_behind_the_scan_makes_four_grays() {
    let source = format!(
        "mask 5; 1: bsr blank; move.l {DARK},%d0; bsr fill; bsr blank
        bsr blank; move.l {LIGHT},%d0; bsr fill; bra 1b"
    );
    let mut machine = run(&source, Hardware::Hw2);
    assert_four_grays(&mut machine);
    assert_eq!(machine.stats().torn_frames, 0);
}

#[test]
fn flipping_every_fourth_tick_makes_four_grays_on_hw1() {
    let source = format!(
        "roml HeapAllocPtr,#3848; move.l %a0,%d3; addq.l #7,%d3; lsr.l #3,%d3
        move.l %d3,%d0; lsl.l #3,%d0; move.l %d0,%a0; move.l {LIGHT},%d0; bsr fill
        lea 0x4C00.w,%a0; move.l {DARK},%d0; bsr fill
        1: ticks 8; move.w %d3,0x600010; ticks 4; move.w #0x980,0x600010; bra 1b"
    );
    assert_four_grays(&mut run(&source, Hardware::Hw1));
}

#[test]
fn copying_by_the_timer_tears() {
    let source = format!(
        "1: lea 0x4C00.w,%a0; move.l {DARK},%d0; bsr fill; ticks 7
        lea 0x4C00.w,%a0; move.l {LIGHT},%d0; bsr fill; ticks 3; bra 1b"
    );
    let mut machine = run(&source, Hardware::Hw2);
    let frames = machine.take_frames();
    let is_mixed = |bits: &[u8]| bits[..2] != bits[bits.len() - 2..];
    let mixed = frames[2..].iter().filter(|f| is_mixed(&f.bits)).count() as u64;
    assert!(mixed > 20);
    assert!(
        machine.stats().torn_frames.abs_diff(mixed) <= 2,
        "{mixed} {:?}",
        machine.stats()
    );
}

#[test]
fn one_plane_makes_two_shades() {
    let machine = run(
        &format!("lea 0x4C00.w,%a0; move.l {DARK},%d0; bsr fill; 1: ticks 9; bra 1b"),
        Hardware::Hw3,
    );
    assert_eq!(machine.stats().gray_duty, [0.0, 1.0]);
}

#[test]
fn a_contrast_far_from_the_owners_washes_the_picture_out() {
    for (contrast, white, black) in [
        (0x90, 0, 255),
        (0x88, 131, 255),
        (0x80, 255, 255),
        (0x9F, 0, 8),
    ] {
        let source = format!(
            "lea 0x4C00.w,%a0; move.l {DARK},%d0; bsr fill; move.b #{contrast},0x60001D; 1: ticks 9; bra 1b"
        );
        let picture = run(&source, Hardware::Hw2).picture();
        assert_eq!([0, 8].map(|x| picture.get(x, 0)), [white, black]);
    }
}

#[test]
fn a_stopped_lcd_is_blank_and_without_rows_its_frame_bit_stands_still() {
    let wait = "bsr blank; bsr blank; result %d0; 1: ticks 9; bra 1b";
    for (stop, frames_go_on) in [("bclr #0,0x600015", true), ("move.b #0x3C,0x60001C", false)] {
        let mut machine = run(&format!("{stop}; {wait}"), Hardware::Hw2);
        assert!(machine.picture().pixels.iter().all(|&pixel| pixel == 0));
        assert_eq!(!machine.take_events().is_empty(), frames_go_on, "{stop}");
    }
}

#[test]
fn the_large_models_show_all_of_the_plane_and_a_status_line() {
    let config = Config {
        model: Model::Voyage200,
        ..Config::default()
    };
    let mut machine = start("push_text Hello; rom ST_helpMsg,4; rts", config);
    finish(&mut machine);
    machine.run_for(0.1);
    let picture = machine.picture();
    assert_eq!((picture.width, picture.height), (240, 128));
    assert_eq!(machine.status_message(), Some("Hello"));
    let has_ink = |xs: std::ops::Range<usize>| xs.into_iter().any(|x| picture.level(x, 124) == 3);
    assert!(picture.level(239, 121) == 3 && has_ink(0..20) && !has_ink(20..240));
}
