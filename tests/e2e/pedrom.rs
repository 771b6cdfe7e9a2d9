//! The demo and the runtime under a real OS.

use ti89_harness::{Config, Hardware, Machine, Model, OsImage, State};

use crate::support::{DEMO, play, probe, results, run};
use crate::{case::Case, command};

#[test]
fn the_demo_shows_four_grays_and_leaves_twice_under_pedrom() {
    for hardware in [Hardware::Hw1, Hardware::Hw2, Hardware::Hw3] {
        let Some(pedrom) = OsImage::find_pedrom(Model::Ti89, hardware) else {
            return command::skip("PedroM, from Debian's tiemu");
        };
        let config = Config {
            os: Some(OsImage::load(pedrom).unwrap()),
            ..Config::on(hardware)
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
    let Some(pedrom) = OsImage::find_pedrom(Model::Ti89, Hardware::Hw2) else {
        return command::skip("PedroM, from Debian's tiemu");
    };
    for case in [Case::PanicInCatch, Case::RunawayLoop, Case::RunawayCallback] {
        let config = Config {
            os: Some(OsImage::load(&pedrom).unwrap()),
            ..Config::default()
        };
        let mut machine = probe(case, config);
        for _ in 0..2 {
            run(&mut machine, 3.0, State::Exited);
            assert!(machine.panicked());
            machine.relaunch().unwrap();
        }
    }
}

#[test]
fn the_exit_chord_does_not_reach_pedrom_which_has_the_same_one() {
    let Some(pedrom) = OsImage::find_pedrom(Model::Ti89, Hardware::Hw2) else {
        return command::skip("PedroM, from Debian's tiemu");
    };
    for case in [Case::HangWithoutDisplay, Case::HangInLoop] {
        let config = Config {
            os: Some(OsImage::load(&pedrom).unwrap()),
            ..Config::default()
        };
        let mut machine = probe(case, config);
        play(&mut machine, "wait:0.8 esc+on");
        run(&mut machine, 3.0, State::Exited);
    }
}

#[test]
fn no_block_reaches_64_kb_although_pedrom_would_give_one() {
    let Some(pedrom) = OsImage::find_pedrom(Model::Ti89, Hardware::Hw2) else {
        return command::skip("PedroM, from Debian's tiemu");
    };
    let config = Config {
        os: Some(OsImage::load(pedrom).unwrap()),
        ..Config::default()
    };
    let mut machine = probe(Case::HugeBlock, config);
    run(&mut machine, 1.0, State::Exited);
    assert_eq!(results(&mut machine), [[0]]);
}
