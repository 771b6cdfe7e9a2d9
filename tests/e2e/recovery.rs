//! The harness checks vectors, ports, registers, screen and heap at every exit, so "exited with no
//! fault" means that all of them were restored.

use std::collections::HashSet;

use ti89_harness::{Config, Hardware, Machine, State};
use ti89_linker::{Request, Target};

use crate::{
    case::Case,
    support::{DEMO, build_with, debug_probe, play, probe, results, run},
};

/// Runs `case` to its end on each hardware version, twice in place.
fn after(case: Case, keys: &str, check: impl Fn(&Machine)) {
    for hardware in Hardware::ALL {
        let config = Config {
            deliver_exceptions: true,
            ..Config::on(hardware)
        };
        let mut machine = probe(case, config);
        for _ in 0..2 {
            play(&mut machine, keys);
            run(&mut machine, 3.0, State::Exited);
            check(&machine);
            // Time for the keys to come up.
            machine.run_for(0.3);
            machine.relaunch().unwrap();
        }
    }
}

#[track_caller]
fn assert_says(machine: &Machine, start: &str) {
    let message = machine.status_message().unwrap_or_default();
    assert!(message.starts_with(start), "{message:?}");
    if let Some((_, place)) = message.split_once(" at ") {
        assert!(u32::from_str_radix(place, 16).unwrap() < machine.image_len());
    }
}

#[test]
fn start_up_and_recovery_fit_in_1100_bytes() {
    let options = Request {
        target: Target::Example("empty".into()),
        ..Request::default()
    };
    let size = build_with("ti89-tests", options).size;
    assert!(size <= 1100, "{size} bytes");
}

#[test]
fn after_a_return() {
    after(Case::Bars, "wait:0.5 esc", |machine| {
        assert_eq!(machine.status_message(), None)
    });
}

#[test]
fn a_dropped_display_gives_everything_back_at_once() {
    for hardware in [Hardware::Hw1, Hardware::Hw2] {
        let mut machine = probe(Case::DroppedDisplay, Config::on(hardware));
        run(&mut machine, 1.0, State::Exited);
        assert_eq!(results(&mut machine), [[1, 1, 1]]);
    }
}

#[test]
fn after_a_panic() {
    for case in [Case::PanicInLoop, Case::PanicInCallback, Case::PanicInCatch] {
        after(case, "wait:0.1", |machine| {
            assert!(machine.panicked());
            assert_says(machine, "Panic at ");
        });
    }
}

#[test]
fn after_a_stack_overflow() {
    for case in [
        Case::CallbackOverflow,
        Case::RunawayCallback,
        Case::RunawayLoop,
        Case::RunawayByPointer,
        Case::RunawayWithArguments,
        Case::RunawayDrop,
        Case::CreepInCallback,
        Case::CreepInLoop,
        Case::HugeLocalInCallback,
        Case::HugeLocalInLoop,
    ] {
        after(case, "wait:0.1", |machine| {
            assert!(machine.panicked());
            assert_says(machine, "Stack overflow at ");
        });
    }
}

#[test]
fn nearly_all_of_each_stack_can_be_used() {
    let mut machine = probe(Case::DeepButSound, Config::default());
    run(&mut machine, 1.0, State::Exited);
    assert_eq!(machine.status_message(), None);
    assert_eq!(results(&mut machine), [36u16, 120].map(u16::to_be_bytes));
}

/// The stand-in's calls need little, so only a measurement shows what TI's would have.
#[test]
fn a_rom_call_has_a_kilobyte_of_stack_however_deep_the_program_is() {
    let mut machine = probe(Case::CreepIntoOs, Config::default());
    let room = machine.sp() - 0x400;
    run(&mut machine, 3.0, State::Exited);
    assert_says(&machine, "Stack overflow at ");
    let left = room - machine.stats().peak_user_stack;
    assert!((1024..1536).contains(&left), "{left} bytes");
}

/// There the key scan and the way out can panic, which at this opt-level gives them stack checks.
#[test]
fn a_debug_build_judges_each_stack_by_its_own_limit() {
    for (case, message) in [
        (Case::HangInCallback, ""),
        (Case::PanicInCallback, "main.rs:"),
        (Case::RunawayCallback, "Stack overflow at "),
    ] {
        let config = Config {
            waive_size_limit: true,
            ..Config::default()
        };
        let mut machine = debug_probe(case, config);
        play(&mut machine, "wait:0.8 esc+on");
        run(&mut machine, 3.0, State::Exited);
        assert_eq!(machine.panicked(), !message.is_empty());
        assert_says(&machine, message);
    }
}

#[test]
fn after_a_cpu_exception() {
    for case in [
        Case::OddAddressInLoop,
        Case::IllegalInCallback,
        Case::LineFCrash,
    ] {
        after(case, "wait:0.1", |machine| {
            assert_says(machine, "Crash at ")
        });
    }
}

#[test]
fn after_an_os_error() {
    after(Case::OsError, "wait:0.1", |machine| {
        assert_says(machine, "OS error 670")
    });
}

#[test]
fn after_the_exit_chord() {
    for case in [
        Case::HangInLoop,
        Case::HangInCallback,
        Case::HangWithoutDisplay,
    ] {
        after(case, "wait:0.8 esc+on", |machine| {
            assert!(machine.stats().seconds > 0.8)
        });
    }
}

#[test]
fn a_second_press_of_the_chord_ends_every_other_hang() {
    for case in [
        Case::HangInCriticalSection,
        Case::HangInWithOs,
        Case::HangInOsCalls,
    ] {
        after(case, "wait:0.8 esc+on wait:0.2 esc+on", |machine| {
            assert!(machine.stats().seconds > 1.2)
        });
    }
}

#[test]
fn the_chord_ends_a_program_that_keeps_switching_off() {
    after(Case::HangSwitchingOff, "wait:1 esc+on", |machine| {
        assert!(machine.stats().seconds > 1.0)
    });
}

#[test]
fn a_message_in_the_heap_is_shown_before_that_is_freed_and_is_no_format() {
    after(Case::ExitWithScore, "wait:0.1", |machine| {
        assert_eq!(machine.status_message(), Some("Score 123, 100%s"))
    });
}

#[test]
fn one_bouncing_press_of_the_chord_does_not_cut_into_a_critical_section() {
    let mut machine = probe(Case::HangInCriticalSection, Config::default());
    play(&mut machine, "wait:0.8 esc+on");
    run(&mut machine, 2.0, State::Running);
}

#[test]
fn the_chord_waits_for_a_rom_call_however_often_it_is_pressed() {
    let mut machine = probe(Case::LongInOs, Config::default());
    play(
        &mut machine,
        "wait:0.5 esc+on wait:0.2 esc+on wait:0.2 esc+on enter",
    );
    run(&mut machine, 4.0, State::Exited);
    assert_eq!(results(&mut machine).len(), 1);
}

#[test]
fn neither_key_of_the_chord_ends_a_program_alone() {
    let mut machine = probe(Case::HangInLoop, Config::default());
    play(&mut machine, "wait:0.8 esc wait:0.2 on");
    run(&mut machine, 2.0, State::Running);
}

#[test]
fn too_little_memory_gives_a_message_and_a_clean_return() {
    for free_memory in [Some(1000), Some(10_000)] {
        let mut machine = probe(
            Case::Bars,
            Config {
                free_memory,
                ..Config::default()
            },
        );
        run(&mut machine, 1.0, State::Exited);
        assert_eq!(machine.status_message(), Some("Not enough memory"));
    }
}

#[test]
fn a_second_run_in_place_has_fresh_statics() {
    for hardware in Hardware::ALL {
        let mut machine = probe(Case::Statics, Config::on(hardware));
        for _ in 0..2 {
            run(&mut machine, 1.0, State::Exited);
            assert_eq!(
                results(&mut machine),
                [0u16.to_be_bytes(), 1234u16.to_be_bytes()]
            );
            machine.relaunch().unwrap();
        }
    }
}

#[test]
fn a_second_run_of_the_demo_in_place_shows_the_same_pictures() {
    for hardware in Hardware::ALL {
        let mut machine = Machine::load(&[&DEMO.file], Config::on(hardware)).unwrap();
        let [first, second] = [(); 2].map(|()| {
            machine.record_frames(true);
            play(&mut machine, "wait:2 esc wait:1 esc");
            run(&mut machine, 1.9, State::Running);
            let frames: HashSet<_> = machine
                .take_frames()
                .into_iter()
                .map(|frame| frame.bits)
                .collect();
            run(&mut machine, 3.0, State::Exited);
            machine.run_for(0.3);
            machine.take_frames();
            machine.relaunch().unwrap();
            frames
        });
        // The two runs meet the LCD at different moments, so a slow model skips different steps.
        let shared = first.intersection(&second).count();
        let least = if hardware == Hardware::Hw1 {
            10
        } else {
            first.len() * 8 / 10
        };
        assert!(
            first.len() > 30 && shared >= least,
            "{shared} of {} on {hardware:?}",
            first.len()
        );
    }
}
