//! Memory, power, and what lies over a scene.

use ti89_harness::{Config, Hardware, State};

use super::{demo, differences, levels, press, quit, with_memory};
use crate::support::run;

#[test]
fn the_largest_scenes_fit_in_100_kb() {
    let mut machine = demo(Config::default());
    press(
        &mut machine,
        "wait:0.3 4 wait:1 5 wait:1 esc wait:0.5 up wait:0.5 enter",
    );
    quit(&mut machine);
    assert!((60_000..=100_000).contains(&machine.stats().peak_heap));
}

#[test]
fn without_room_for_the_display_it_says_so_and_returns() {
    let mut machine = demo(with_memory(10_000));
    run(&mut machine, 2.0, State::Exited);
    assert!(machine.status_message().unwrap().contains("memory"));
}

#[test]
fn a_scene_without_room_says_so_and_the_others_still_play() {
    let mut machine = demo(with_memory(36_000));
    press(&mut machine, "wait:0.3 4 wait:1.5");
    let notice = levels(&machine);
    let ink = notice[160 * 40..160 * 60]
        .iter()
        .filter(|&&level| level == 3);
    assert!((100..400).contains(&ink.count()));
    press(&mut machine, "6 wait:1");
    let first = levels(&machine);
    press(&mut machine, "wait:0.5");
    assert!(differences(&first, &levels(&machine)) > 500);
    quit(&mut machine);
}

#[test]
fn every_scene_survives_running_out_at_any_point_of_loading() {
    for bytes in (25_500..77_000).step_by(5_000) {
        let mut machine = demo(with_memory(bytes));
        press(
            &mut machine,
            "wait:0.3 2 wait:0.4 5 wait:0.7 7 wait:0.8 esc wait:0.5 4",
        );
        quit(&mut machine);
    }
}

#[test]
fn the_scene_carries_on_in_the_same_grays_after_switching_off() {
    for (hardware, off) in [(Hardware::Hw1, "2nd+on"), (Hardware::Hw2, "diamond+on")] {
        let mut machine = demo(Config::on(hardware));
        press(&mut machine, "wait:0.3 7 wait:2 f3 wait:0.7");
        let before = levels(&machine);
        press(&mut machine, &format!("{off} wait:1"));
        assert!(!machine.screen_on());
        press(&mut machine, "on wait:1");
        assert!(machine.screen_on());
        assert_eq!(differences(&before, &levels(&machine)), 0);
        press(&mut machine, "f3 wait:0.5");
        assert!(differences(&before, &levels(&machine)) > 500);
        quit(&mut machine);
    }
}

#[test]
fn five_minutes_without_a_key_switch_off() {
    let mut machine = demo(Config::default());
    press(&mut machine, "wait:0.3 6 wait:295");
    assert!(machine.screen_on());
    press(&mut machine, "wait:10");
    assert!(!machine.screen_on());
    press(&mut machine, "on wait:1");
    assert!(machine.screen_on());
    quit(&mut machine);
}

#[test]
fn overlays_leave_no_trace_on_the_metaballs() {
    let mut machine = demo(Config::default());
    press(&mut machine, "wait:1 f3 wait:0.5");
    let before = levels(&machine);
    press(&mut machine, "f1 f2 wait:0.5");
    assert!(differences(&before, &levels(&machine)) > 1000);
    press(&mut machine, "f1 f2 wait:0.5");
    assert_eq!(differences(&before, &levels(&machine)), 0);
}

#[test]
fn overlays_leave_no_trace_on_the_menu() {
    let mut machine = demo(Config::default());
    press(&mut machine, "wait:1 esc wait:1 f3 wait:0.5");
    let before = levels(&machine);
    press(&mut machine, "f1 wait:0.5");
    assert!(differences(&before, &levels(&machine)) > 1000);
    press(&mut machine, "f1 wait:0.5");
    assert_eq!(differences(&before, &levels(&machine)), 0);
}
