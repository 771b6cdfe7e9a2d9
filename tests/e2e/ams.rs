//! What TI's OS does and PedroM does not, as the stand-in plays it.

use ti89_file::{Attribute, VariableFile};
use ti89_harness::{Config, Hardware, Machine, State};

use crate::{
    case::Case,
    support::{DEMO, PROBE, play, probe, results, run},
};

#[test]
fn the_batteries_may_be_changed_while_a_game_is_off_or_on() {
    for hardware in Hardware::ALL {
        for keys in [
            "wait:0.5 2nd+on wait:0.5 batteries on",
            "wait:0.5 batteries",
        ] {
            let mut machine = probe(Case::Bars, Config::on(hardware));
            play(&mut machine, keys);
            run(&mut machine, 2.0, State::Running);
            let picture = machine.picture();
            assert_eq!(
                [0, 40, 80, 120].map(|x| picture.get(x, 97)),
                [0, 85, 170, 255]
            );
            assert!(!machine.has_wait_states(), "{keys} on {hardware}");
            play(&mut machine, "esc");
            run(&mut machine, 1.0, State::Exited);
        }
    }
}

#[test]
fn a_rom_call_through_line_f_is_no_crash() {
    let mut machine = probe(Case::LineFCall, Config::default());
    run(&mut machine, 1.0, State::Exited);
    assert_eq!(results(&mut machine), [[1]]);
}

#[test]
fn an_archived_program_is_in_use_for_its_whole_run() {
    let mut program = VariableFile::open(&PROBE.file).unwrap().variables.remove(0);
    program.attribute = Attribute::Archived;
    let config = Config {
        argument: Some(Case::MayOpenDialog as u32),
        ..Config::default()
    };
    run(
        &mut Machine::new(&program, config).unwrap(),
        1.0,
        State::Exited,
    );
}

/// AMS 2 opens six pages, of which the first may hold only the program's first word.
#[test]
fn the_demo_runs_where_the_window_is_shortest() {
    let config = Config {
        load_address: Some(0x1_0FFE),
        ..Config::on(Hardware::Hw2)
    };
    let mut machine = Machine::load(&[&DEMO.file], config).unwrap();
    let scenes: String = (1..=8)
        .map(|scene| format!("{scene} wait:1.5 f1 f1 "))
        .collect();
    play(&mut machine, &format!("wait:1 {scenes} esc wait:1 esc"));
    run(&mut machine, 25.0, State::Exited);
}
