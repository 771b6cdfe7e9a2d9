use ti89_harness::{Config, EventKind, Hardware, State};
use ti89_linker::{Request, Target};

use crate::{
    case::Case,
    support::{build_with, play, probe, results, run},
};

/// Steps in the 60 seconds that follow the first.
fn steps_in_a_minute(case: Case, config: Config) -> usize {
    let mut machine = probe(case, config);
    run(&mut machine, 60.5, State::Running);
    let minute = (machine.cycles() as f64 / machine.seconds() * 60.0) as u64;
    let events = machine.take_events();
    assert!(
        events
            .iter()
            .all(|event| matches!(event.kind, EventKind::Result(_)))
    );
    events[1..]
        .iter()
        .filter(|event| event.cycle <= events[0].cycle + minute)
        .count()
}

#[test]
fn every_model_makes_the_same_steps_in_a_minute_whatever_the_load() {
    let hw1 = |hw1_rate| Config {
        hw1_rate,
        ..Config::on(Hardware::Hw1)
    };
    for (case, config) in [
        (Case::LightLoad, hw1(330.0)),
        (Case::HeavyLoad, hw1(400.0)),
        (Case::SlowCallback, Config::on(Hardware::Hw1)),
        (Case::LightLoad, Config::on(Hardware::Hw2)),
        (Case::HeavyLoad, Config::on(Hardware::Hw2)),
        (Case::SlowCallback, Config::on(Hardware::Hw2)),
        (Case::PlainLight, hw1(400.0)),
        (Case::PlainLight, Config::on(Hardware::Hw4)),
        (Case::LightLoad, Config::on(Hardware::Hw3)),
        (Case::LightLoad, Config::on(Hardware::Hw4)),
    ] {
        let steps = steps_in_a_minute(case, config.clone());
        // The last one falls on the minute's very end.
        assert!(
            (1535..=1536).contains(&steps),
            "{steps} steps in {case:?} with {config:?}"
        );
    }
}

fn results_of(case: Case) -> Vec<Vec<u8>> {
    let mut machine = probe(case, Config::default());
    run(&mut machine, 3.0, State::Exited);
    assert!(!machine.panicked());
    results(&mut machine)
}

#[test]
fn a_callback_can_replace_itself_and_no_step_follows_quit() {
    assert_eq!(results_of(Case::Replace), [[3, 1]]);
}

#[test]
fn a_critical_section_defers_steps_which_are_then_made_up() {
    let steps = results_of(Case::CriticalSection).concat();
    assert!(matches!(steps[..], [0, 4..=10]), "{steps:?}");
}

#[test]
fn no_depth_of_with_os_lets_a_step_in() {
    assert_eq!(results_of(Case::NestedLocks), [[0], [1]]);
}

#[test]
fn the_callback_cannot_allocate_and_what_it_drops_is_freed_later() {
    assert_eq!(results_of(Case::HeapInCallback), [[0], [1]]);
}

#[test]
fn a_step_that_quits_is_drawn() {
    assert_eq!(results_of(Case::SaveAndQuit), [[0], [7]]);
}

/// Its steps come in batches, one for each picture.
#[test]
fn a_plain_loop_makes_up_the_steps_of_slow_pictures_on_every_model() {
    for hardware in Hardware::ALL {
        let config = Config {
            hw1_rate: 330.0,
            ..Config::on(hardware)
        };
        let mut machine = probe(Case::PlainHeavy, config);
        run(&mut machine, 20.0, State::Running);
        let events = machine.take_events();
        let seconds = |cycles| cycles as f64 / machine.cycles_in(1.0) as f64;
        let due = 25.6 * seconds(events[events.len() - 1].cycle - events[0].cycle) + 1.0;
        assert!(
            (events.len() as f64 - due).abs() <= 1.0,
            "{hardware}: {} of {due}",
            events.len()
        );
        assert!(events.len() > 490, "{hardware}: {}", events.len());
    }
}

#[test]
fn a_menu_is_a_function_that_a_step_calls_and_the_step_can_save() {
    for hardware in [Hardware::Hw1, Hardware::Hw3] {
        let mut machine = probe(Case::PlainMenu, Config::on(hardware));
        play(
            &mut machine,
            "wait:0.3 down enter down down enter enter down enter enter enter esc",
        );
        run(&mut machine, 5.0, State::Exited);
        assert_eq!(results(&mut machine), [[2, 1], [1, 1], [0, 1]]);
        assert!(machine.variable("main\\probed").is_some());
    }
}

#[test]
fn a_plain_loop_sleeps_serves_the_system_keys_and_obeys_the_chord() {
    let mut machine = probe(Case::PlainLight, Config::default());
    let contrast = machine.contrast();
    play(&mut machine, "wait:1 diamond+plus 2nd+on");
    run(&mut machine, 1.0, State::Running);
    assert!(machine.stats().sleep_share() > 0.5);
    run(&mut machine, 1.0, State::Running);
    assert!(!machine.screen_on());
    play(&mut machine, "on wait:0.5 esc+on");
    run(&mut machine, 0.5, State::Running);
    assert!(machine.screen_on() && machine.contrast() != contrast);
    run(&mut machine, 1.0, State::Exited);
}

#[test]
fn a_plain_loop_is_smaller_than_the_callback() {
    let [plain, callback] = ["loop_plain", "loop_callback"].map(|example| {
        let options = Request {
            target: Target::Example(example.into()),
            ..Request::default()
        };
        build_with("ti89-tests", options).size
    });
    assert!(plain + 300 < callback, "{plain} and {callback} bytes");
}
