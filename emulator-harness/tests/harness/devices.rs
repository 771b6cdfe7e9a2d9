//! The timers, the keyboard, ON, power and contrast, on each model.

use ti89_harness::{Config, Hardware, Key, KeyScript, Model, State};

use crate::support::{both_oses, finish, results, results_of, start};

/// Reports the key matrix's rows when ON is pressed.
const MATRIX: &str = "mask 6; 1: btst #1,0x60001A; bne 1b; spin 20000
    moveq #-2,%d1; 2: move.w %d1,0x600018; spin 300; moveq #0,%d0; move.b 0x60001B,%d0; not.b %d0
    result %d0; rol.w #1,%d1; btst #10,%d1; bne 2b; 3: bra 3b";

fn matrix(model: Model, keys: &str) -> Vec<u32> {
    let config = Config {
        model,
        ..Config::default()
    };
    let mut machine = start(MATRIX, config);
    machine
        .play(&format!("{keys}+on").parse().unwrap())
        .unwrap();
    assert_eq!(machine.run_for(0.4), State::Running);
    results(&mut machine)
}

#[test]
fn each_model_has_its_own_matrix() {
    assert_eq!(
        matrix(Model::Ti89, "left+esc"),
        [2, 0, 0, 0, 0, 0, 1, 0, 0, 0]
    );
    assert_eq!(
        matrix(Model::Ti92Plus, "left+esc"),
        [0x10, 0, 0, 0, 0, 0, 0, 0, 0x40, 0]
    );
    assert_eq!(
        matrix(Model::Voyage200, "q+f8"),
        [0, 0x10, 0, 0, 0, 0, 0, 0, 0, 8]
    );
}

#[test]
fn three_corners_of_a_rectangle_fake_the_fourth() {
    assert_eq!(matrix(Model::Ti89, "up+left+enter")[..2], [3, 3]);
}

/// Plays `keys` to a program that reports each interrupt of one level, with these rows selected.
fn key_interrupts(vector: u32, acknowledge: u32, rows: u16, keys: &str) -> usize {
    let source = format!(
        "hook 0x64,3f; hook 0x74,3f; ticks 30; move.w #{rows},0x600018; hook {vector},2f
        1: move.b #0x1F,0x600005; bra 1b
        2: move.b %d0,{acknowledge}; result %d0; 3: rte"
    );
    let mut machine = start(&source, Config::default());
    machine.run_for(0.2);
    machine.play(&keys.parse().unwrap()).unwrap();
    assert_eq!(machine.run_for(1.0), State::Running);
    results(&mut machine).len()
}

#[test]
fn keys_bounce_at_the_press_and_at_the_release() {
    assert_eq!(key_interrupts(0x78, 0x60_001A, 0x380, "on:5"), 3);
    assert_eq!(key_interrupts(0x78, 0x60_001A, 0x380, "on"), 5);
    assert_eq!(key_interrupts(0x68, 0x60_001B, 0x380, "up"), 5);
    assert_eq!(
        matrix(Model::Ti89, "up:0.0005 left"),
        matrix(Model::Ti89, "left")
    );
}

#[test]
fn only_the_first_key_of_the_selected_rows_raises_level_2() {
    assert_eq!(key_interrupts(0x68, 0x60_001B, 0x3FE, "esc"), 0);
    let source =
        "ticks 60; hook 0x68,2f; 1: ticks 9; bra 1b; 2: move.b %d0,0x60001B; result %d0; rte";
    let mut machine = start(source, Config::default());
    machine.press(Key::Up);
    machine.play(&"wait:0.5 esc".parse().unwrap()).unwrap();
    assert_eq!(machine.run_for(1.0), State::Running);
    assert!(results(&mut machine).is_empty());
}

#[test]
fn the_titanium_has_no_timer_on_level_3() {
    let source = "hook 0x6C,2f; bset #2,0x600015; 1: ticks 9; bra 1b; 2: result %d0; rte";
    for (hardware, seconds) in [(Hardware::Hw2, 3), (Hardware::Hw3, 0)] {
        let mut machine = start(source, Config::on(hardware));
        assert_eq!(machine.run_for(3.5), State::Running);
        assert_eq!(results(&mut machine).len(), seconds);
    }
}

#[test]
fn a_division_that_overflows_clears_the_carry() {
    for divide in ["divu", "divs"] {
        let source = format!(
            "move.l #0x70000000,%d0; move.w #1,%ccr; {divide}.w #3,%d0; move.w %sr,%d0; andi.w #3,%d0
            result_word; rts"
        );
        assert_eq!(results_of(&source, Config::default()), [2]);
    }
}

#[test]
fn releasing_on_does_not_switch_the_calculator_on() {
    for config in both_oses() {
        let mut machine = start(
            "mask 6; 1: btst #1,0x60001A; bne 1b; rom off; mask 0; rts",
            config,
        );
        machine
            .play(&"wait:0.3 on wait:2 on".parse().unwrap())
            .unwrap();
        assert_eq!(machine.run_for(2.0), State::Running);
        assert!(!machine.screen_on());
        finish(&mut machine);
    }
}

#[test]
fn the_enter_of_the_launch_is_still_down() {
    let read =
        "mask 5; move.w #0xFFFD,0x600018; spin 300; moveq #1,%d1; and.b 0x60001B,%d1; result %d1
        move.w #0x380,0x600018; mask 0";
    for config in both_oses() {
        assert_eq!(
            results_of(&format!("{read}; ticks 30; {read}; rts"), config),
            [0, 1]
        );
    }
}

#[test]
fn interrupts_1_and_5_come_at_their_rates() {
    let source = "hook 0x74,2f; 1: ticks 1000; bra 1b; 2: result %d0; rte";
    for (hardware, hw1_rate, ticks, timers) in [
        (Hardware::Hw1, 330.0, 3300, 167),
        (Hardware::Hw1, 400.0, 4000, 202),
        (Hardware::Hw2, 330.0, 2560, 193),
        (Hardware::Hw4, 330.0, 2560, 193),
    ] {
        let config = Config {
            hw1_rate,
            ..Config::on(hardware)
        };
        let mut machine = start(source, config);
        machine.run_for(10.0);
        let stats = machine.stats();
        assert!(stats.ticks.abs_diff(ticks) <= 1, "{hardware} {stats:?}");
        assert!(
            results(&mut machine).len().abs_diff(timers) <= 1,
            "{hardware}"
        );
        assert!(
            stats
                .lcd_frames
                .abs_diff((10.0 * machine.lcd_rate()) as u64)
                <= 1
        );
        assert!(stats.sleep_share() > 0.95);
    }
}

#[test]
fn the_timer_counts_up_to_zero_and_reloads() {
    let source =
        "1: tst.b 0x600017; bne 1b; moveq #0,%d0; 2: move.b 0x600017,%d0; beq 2b; result %d0; rts";
    assert_eq!(results_of(source, Config::on(Hardware::Hw1)), [0xB2]);
    assert_eq!(results_of(source, Config::on(Hardware::Hw3)), [0xCC]);
}

#[test]
fn programs_can_tell_the_hardware_and_the_model() {
    let source = "move.l 0xC8.w,%d0; andi.l #0xE00000,%d0; result %d0
        move.l %d0,%a0; move.l 0x104(%a0),%a0; result 2(%a0); result 22(%a0); rts";
    for (model, hardware, expected) in [
        (Model::Ti89, Hardware::Hw1, [0x20_0000, 3, 1]),
        (Model::Ti89, Hardware::Hw4, [0x80_0000, 9, 4]),
        (Model::Ti92Plus, Hardware::Hw2, [0x40_0000, 1, 2]),
        (Model::Voyage200, Hardware::Hw2, [0x20_0000, 8, 2]),
    ] {
        let config = Config {
            model,
            ..Config::on(hardware)
        };
        assert_eq!(results_of(source, config), expected);
    }
}

#[test]
fn the_calculator_stays_off_until_on_is_pressed() {
    for config in both_oses().chain([Config::on(Hardware::Hw1)]) {
        for source in [
            "ticks 60; rom off; ticks 60; rts",
            "ticks 60; trap #4; ticks 60; rts",
        ] {
            let mut machine = start(source, config.clone());
            machine
                .play(&"wait:1 enter wait:2 on".parse().unwrap())
                .unwrap();
            assert_eq!(
                machine.run_for(3.0),
                State::Running,
                "{:?}",
                machine.faults()
            );
            assert!(!machine.screen_on());
            assert!(machine.picture().pixels.iter().all(|&pixel| pixel == 0));
            finish(&mut machine);
            assert!(machine.screen_on() && machine.picture().pixels.contains(&255));
        }
    }
}

#[test]
fn contrast_that_the_os_has_set_may_stay() {
    for config in both_oses() {
        let mut machine = start("save; rom OSContrastUp; rom OSContrastUp; leave", config);
        let before = machine.contrast();
        finish(&mut machine);
        assert_eq!(machine.contrast().abs_diff(before), 2);
    }
}

#[test]
fn key_scripts_are_read_as_people_type_them() {
    let parse = |text: &str| text.parse::<KeyScript>();
    assert_eq!(
        parse("2ND+Up:0.5\n\tWAIT:1").unwrap(),
        parse("second+up:.5 wait:1.0").unwrap()
    );
    assert_eq!(parse("+ 2nd++").unwrap(), parse("plus 2nd+plus").unwrap());
    for (text, says) in [
        ("up rigth", "no key is called \"rigth\""),
        ("wait", "how long"),
        ("up:-1", "not a number of seconds"),
        ("up:nan", "not a number of seconds"),
        ("up+", "no key is called \"\""),
    ] {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.contains(says), "{message}");
    }
    let refusal = start("rts", Config::default()).play(&parse("q").unwrap());
    assert!(
        refusal
            .unwrap_err()
            .to_string()
            .contains("TI-89 has no `q` key")
    );
    for key in [Key::Char('+'), Key::Char(' '), Key::F(8), Key::Second] {
        assert_eq!(key.to_string().parse(), Ok(key));
    }
}
