//! The demo and the runtime under a real OS.

use ti89_harness::{Hardware, Machine, Model, State};

use crate::case::Case;
use crate::support::{DEMO, play, probe, results, run, under_pedrom};

#[test]
fn the_demo_shows_four_grays_and_leaves_twice_under_pedrom() {
    for hardware in [Hardware::Hw1, Hardware::Hw2, Hardware::Hw3] {
        let Some(config) = under_pedrom(Model::Ti89, hardware) else {
            return;
        };
        let mut machine = Machine::load(&[&DEMO.file], config).unwrap();
        for _ in 0..2 {
            run(&mut machine, 3.0, State::Running);
            let stats = machine.stats();
            assert_eq!(
                stats.gray_duty,
                [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0],
                "{hardware}"
            );
            play(&mut machine, "esc wait:1 esc");
            run(&mut machine, 3.0, State::Exited);
            machine.relaunch().unwrap();
        }
    }
}

#[test]
fn a_program_that_is_cut_short_leaves_pedrom_as_it_was() {
    let Some(config) = under_pedrom(Model::Ti89, Hardware::Hw2) else {
        return;
    };
    for case in [Case::PanicInCatch, Case::RunawayLoop, Case::RunawayCallback] {
        let mut machine = probe(case, config.clone());
        for _ in 0..2 {
            run(&mut machine, 3.0, State::Exited);
            assert!(machine.panicked());
            machine.relaunch().unwrap();
        }
    }
}

#[test]
fn the_exit_chord_does_not_reach_pedrom_which_has_the_same_one() {
    let Some(config) = under_pedrom(Model::Ti89, Hardware::Hw2) else {
        return;
    };
    for case in [Case::HangWithoutDisplay, Case::HangInLoop] {
        let mut machine = probe(case, config.clone());
        play(&mut machine, "wait:0.8 esc+on");
        run(&mut machine, 3.0, State::Exited);
    }
}

#[test]
fn no_block_reaches_64_kb_although_pedrom_would_give_one() {
    let Some(config) = under_pedrom(Model::Ti89, Hardware::Hw2) else {
        return;
    };
    let mut machine = probe(Case::HugeBlock, config);
    run(&mut machine, 1.0, State::Exited);
    assert_eq!(results(&mut machine), [[0]]);
}

#[test]
fn a_tick_that_returns_into_the_os_is_not_taken_for_a_call() {
    let Some(config) = under_pedrom(Model::Ti89, Hardware::Hw2) else {
        return;
    };
    run(&mut probe(Case::Churn, config), 60.0, State::Exited);
}

#[test]
fn the_exit_chord_does_not_reach_pedrom_while_the_calculator_is_off_either() {
    let Some(config) = under_pedrom(Model::Ti89, Hardware::Hw2) else {
        return;
    };
    for (pause, hold) in [(0.0, 0.1), (0.05, 0.1), (0.1, 0.1), (1.0, 0.1), (1.0, 1.0)] {
        let mut machine = Machine::load(&[&DEMO.file], config.clone()).unwrap();
        play(
            &mut machine,
            &format!("wait:1 2nd+on wait:{pause} esc+on:{hold} wait:1 on wait:1 esc wait:1 esc"),
        );
        run(&mut machine, 9.0, State::Exited);
    }
}

#[test]
fn pedrom_takes_a_message_from_the_heap_and_a_call_through_line_f() {
    let Some(config) = under_pedrom(Model::Ti89, Hardware::Hw2) else {
        return;
    };
    run(
        &mut probe(Case::ExitWithScore, config.clone()),
        1.0,
        State::Exited,
    );
    let mut machine = probe(Case::LineFCall, config);
    run(&mut machine, 1.0, State::Exited);
    assert_eq!(results(&mut machine), [[1]]);
}
