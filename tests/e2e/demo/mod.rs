//! The demo, as its user sees it.

mod pace;
mod pictures;
mod random;
mod session;
mod settings;

use std::ops::RangeInclusive;

use ti89_harness::{Config, Machine, State};

use crate::support::{DEMO, play, run};

/// The digit keys.
const SCENES: RangeInclusive<u8> = 1..=8;

fn demo(config: Config) -> Machine {
    Machine::load(&[&DEMO.file], config).unwrap()
}

fn with_memory(bytes: u32) -> Config {
    Config {
        free_memory: Some(bytes),
        ..Config::default()
    }
}

/// Plays `keys` to their end, and expects the demo to go on.
#[track_caller]
fn press(machine: &mut Machine, keys: &str) {
    let script: ti89_harness::KeyScript = keys.parse().unwrap();
    machine.play(&script).unwrap();
    run(machine, script.seconds(), State::Running);
}

/// Quits from a scene. The harness checks on exit that the calculator is as it was.
#[track_caller]
fn quit(machine: &mut Machine) {
    play(machine, "esc wait:0.2 esc");
    run(machine, 5.0, State::Exited);
}

/// The gray level of each pixel.
fn levels(machine: &Machine) -> Vec<u8> {
    let picture = machine.picture();
    let places = (0..picture.height).flat_map(|y| (0..picture.width).map(move |x| (x, y)));
    places.map(|(x, y)| picture.level(x, y)).collect()
}

fn differences(a: &[u8], b: &[u8]) -> usize {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}
