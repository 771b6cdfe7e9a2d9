use ti89_harness::{Config, Hardware, LcdFrame, Machine, Model, State};

use crate::{
    case::Case,
    support::{play, probe, results, run},
};

fn frames(machine: &mut Machine, seconds: f64) -> Vec<LcdFrame> {
    run(machine, 0.4, State::Running);
    machine.record_frames(true);
    run(machine, seconds, State::Running);
    machine.take_frames()
}

/// Every hardware version, at the ends and the middle of its clocks' ranges.
fn clocks() -> Vec<Config> {
    let hw1 = [330.0, 366.0, 400.0].map(|hw1_rate| Config {
        hw1_rate,
        ..Config::on(Hardware::Hw1)
    });
    let later = [Hardware::Hw2, Hardware::Hw3, Hardware::Hw4]
        .into_iter()
        .flat_map(|hardware| {
            [75.0, 79.7, 85.3, 90.1, 95.0].map(|lcd_rate| Config {
                lcd_rate,
                ..Config::on(hardware)
            })
        });
    later.chain(hw1).collect()
}

#[test]
fn the_four_levels_are_lit_for_none_a_third_two_thirds_and_all_of_the_frames() {
    for config in clocks() {
        let frames = frames(&mut probe(Case::Bars, config.clone()), 0.5);
        for cycle in frames.windows(3) {
            for (x, y) in (0..160).flat_map(|x| [0, 1, 2, 29, 30, 71, 72, 99].map(|y| (x, y))) {
                let lit = cycle.iter().filter(|frame| frame.get(x, y)).count();
                assert_eq!(lit, x / 40, "({x}, {y}) with {config:?}");
            }
        }
    }
}

#[test]
fn no_frame_mixes_planes_or_pictures_and_none_is_skipped() {
    for config in clocks() {
        let shown: Vec<(bool, usize)> = (frames(&mut probe(Case::Flicker, config.clone()), 3.0)
            .iter())
        .map(|frame| {
            let top = &frame.bits[..20];
            assert!(
                frame.bits.chunks(20).all(|row| row == top),
                "torn with {config:?}"
            );
            assert!(matches!(top[..2], [0xFF, 0] | [0, 0xFF]));
            let lines: Vec<usize> = (16..160).filter(|&x| frame.get(x, 0)).collect();
            assert_eq!(lines.len(), 1, "with {config:?}");
            (frame.get(8, 0), lines[0] - 16)
        })
        .skip_while(|&(dark, _)| dark)
        .collect();
        let mut numbers = Vec::new();
        for cycle in shown.chunks_exact(3) {
            let number = cycle[0].1;
            assert_eq!(
                cycle,
                [(false, number), (true, number), (true, number)],
                "{config:?}"
            );
            numbers.push(number);
        }
        numbers.dedup();
        assert!(
            numbers.len() > 30,
            "{} pictures with {config:?}",
            numbers.len()
        );
        assert!(
            numbers
                .windows(2)
                .all(|pair| pair[1] == (pair[0] + 1) % 144)
        );
    }
}

#[test]
fn slow_pictures_find_their_frame_as_they_left_it_and_never_wait_for_the_lcd() {
    for hardware in [Hardware::Hw1, Hardware::Hw2] {
        let mut machine = probe(Case::SlowPictures, Config::on(hardware));
        run(&mut machine, 3.0, State::Running);
        let kept = results(&mut machine);
        assert!(kept.len() > 20 && kept.iter().all(|kept| kept == &[1]));
        if hardware == Hardware::Hw1 {
            assert!(machine.stats().sleep_share() < 0.05);
        }
    }
}

#[test]
fn a_slow_callback_does_not_disturb_gray() {
    for hardware in Hardware::ALL {
        for cycle in frames(&mut probe(Case::SlowCallback, Config::on(hardware)), 3.0).windows(3) {
            for (x, y) in [(50, 0), (50, 99), (90, 0), (90, 50), (90, 99)] {
                assert_eq!(cycle.iter().filter(|frame| frame.get(x, y)).count(), x / 40);
            }
        }
    }
}

#[test]
fn a_wide_screen_has_the_picture_near_its_centre_in_a_clean_border() {
    for (model, hardware) in [
        (Model::Ti92Plus, Hardware::Hw1),
        (Model::Ti92Plus, Hardware::Hw2),
        (Model::Voyage200, Hardware::Hw2),
    ] {
        let mut machine = probe(
            Case::Bars,
            Config {
                model,
                ..Config::on(hardware)
            },
        );
        let check = |machine: &mut Machine| {
            run(machine, 0.6, State::Running);
            let picture = machine.picture();
            for (x, y) in (0..240).flat_map(|x| (0..128).map(move |y| (x, y))) {
                let inside = (32..192).contains(&x) && (14..114).contains(&y);
                let level = if inside { (x - 32) / 40 } else { 0 };
                assert_eq!(
                    usize::from(picture.get(x, y)),
                    85 * level,
                    "({x}, {y}) on {model:?}"
                );
            }
        };
        check(&mut machine);
        play(&mut machine, "2nd+on");
        run(&mut machine, 0.6, State::Running);
        // As an OS may, while it has the screen.
        machine.write_memory(0x4C00 + 30 * 125, &[0xFF; 30]);
        play(&mut machine, "on");
        check(&mut machine);
        play(&mut machine, "esc");
        run(&mut machine, 1.0, State::Exited);
    }
}

#[test]
fn the_cpu_sleeps_when_there_is_nothing_new() {
    for hardware in Hardware::ALL {
        let mut machine = probe(Case::Bars, Config::on(hardware));
        run(&mut machine, 5.0, State::Running);
        assert!(machine.stats().sleep_share() > 0.85);
    }
}

#[test]
fn gray_comes_back_after_the_calculator_was_off() {
    for hardware in Hardware::ALL {
        for (keys, seconds) in [
            ("wait:0.5 2nd+on", 2.0),
            ("wait:0.5 diamond+on", 2.0),
            ("wait:1", 302.0),
        ] {
            let mut machine = probe(Case::Bars, Config::on(hardware));
            let vectors = |machine: &Machine| machine.read_memory(0, 0x100);
            let at_launch = vectors(&machine);
            play(&mut machine, keys);
            run(&mut machine, seconds, State::Running);
            assert!(!machine.screen_on(), "{keys} on {hardware:?}");
            assert_eq!(vectors(&machine), at_launch);
            play(&mut machine, "on");
            run(&mut machine, 1.0, State::Running);
            let picture = machine.picture();
            assert_eq!(
                [0, 40, 80, 120].map(|x| picture.get(x, 97)),
                [0, 85, 170, 255]
            );
            play(&mut machine, "esc");
            run(&mut machine, 1.0, State::Exited);
        }
    }
}
