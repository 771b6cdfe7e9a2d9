use ti89_harness::{Config, EventKind, Hardware, State};

use crate::{
    case::Case,
    support::{probe, results, run},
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
    assert_eq!(results_of(Case::NestedLocks), [[0]]);
}

#[test]
fn the_callback_cannot_allocate_and_what_it_drops_is_freed_later() {
    assert_eq!(results_of(Case::HeapInCallback), [[0], [1]]);
}
