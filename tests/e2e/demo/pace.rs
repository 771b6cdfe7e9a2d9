//! How soon scenes appear, and how evenly their pictures come, as the LCD shows them.

use ti89_harness::{Config, Hardware, Machine, State};

use super::{SCENES, demo, press};
use crate::support::{play, run};

/// LCD frames in which a picture is shown once.
const CYCLE: usize = 3;

/// The seconds from tapping `scene`'s digit to the last black screen before it.
fn time_to_appear(machine: &mut Machine, scene: u8) -> f64 {
    play(machine, &scene.to_string());
    machine.record_frames(true);
    run(machine, 1.2, State::Running);
    let frames = machine.take_frames();
    machine.record_frames(false);
    let last_black = (frames.windows(CYCLE))
        .rposition(|cycle| {
            cycle
                .iter()
                .flat_map(|frame| &frame.bits)
                .all(|&bits| bits == 0xFF)
        })
        .expect("scenes change behind a black screen");
    (last_black + CYCLE) as f64 / machine.lcd_rate()
}

/// The gray cycles from each new picture to the next.
fn gaps(machine: &mut Machine, seconds: f64) -> Vec<usize> {
    machine.record_frames(true);
    run(machine, seconds, State::Running);
    let frames = machine.take_frames();
    machine.record_frames(false);
    // Wherever a cycle starts, every third frame is the same plane.
    let plane: Vec<_> = frames.iter().step_by(CYCLE).collect();
    let stills = plane.chunk_by(|a, b| a.bits == b.bits);
    stills.map(<[_]>::len).collect()
}

#[test]
fn every_scene_appears_within_a_second_from_every_other_on_the_slowest_machine() {
    let mut machine = demo(Config::on(Hardware::Hw1));
    press(&mut machine, "wait:1 8 wait:1");
    let mut slowest = 0.0_f64;
    for to in SCENES {
        let (mut settled, mut loading) = (0.0, 0.0);
        for from in SCENES.filter(|&from| from != to) {
            press(&mut machine, &format!("{from} wait:1"));
            settled = time_to_appear(&mut machine, to).max(settled);
            // The worst moment is when the other scene has just begun to load.
            press(&mut machine, &format!("{from} wait:0.05"));
            loading = time_to_appear(&mut machine, to).max(loading);
        }
        println!("scene {to}: {settled:.2} s, or {loading:.2} s while another is loading");
        slowest = slowest.max(settled).max(loading);
    }
    assert!(slowest < 1.0, "{slowest} s");
}

#[test]
fn the_torus_has_its_pace_from_its_first_second_on_the_slowest_machine() {
    let mut machine = demo(Config::on(Hardware::Hw1));
    press(&mut machine, "wait:1 4 wait:0.8");
    let gaps = gaps(&mut machine, 2.0);
    assert!(gaps.len() >= 25, "{gaps:?}");
}

#[test]
fn a_fish_being_made_anew_causes_no_hitch() {
    // There are more cycles than steps, so even a scene that costs nothing has gaps of 2.
    for (hardware, keys) in [(Hardware::Hw1, ""), (Hardware::Hw2, "up:2")] {
        let mut machine = demo(Config::on(hardware));
        press(&mut machine, &format!("wait:1 5 wait:1 {keys} wait:1"));
        // A fish crosses the tank in 2 to 14 seconds, so each is made anew several times.
        let gaps = gaps(&mut machine, 60.0);
        assert_eq!(gaps.iter().max(), Some(&2), "{hardware:?}");
    }
}

#[test]
fn the_menu_keeps_up_with_keys_that_pass_over_scenes() {
    let mut machine = demo(Config::on(Hardware::Hw1));
    press(&mut machine, "wait:1 esc wait:1");
    for place in 1..SCENES.count() {
        // A press and the wait after it take 0.2 seconds.
        press(&mut machine, "down");
        let level = machine.picture_over(CYCLE).level(0, 20 + 8 * place);
        assert_eq!(level, 1, "the bar is not on line {place}");
    }
}
