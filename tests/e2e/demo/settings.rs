//! The settings' variable, on the stand-in OS and on PedroM.

use ti89_file::{Attribute, Kind, Name, Variable};
use ti89_harness::{Config, Hardware, Machine, Model, State};

use super::{demo, press, quit, with_memory};
use crate::support::{play, run, under_pedrom};

/// 11 pairs, brightness -1, FPS shown and a trim of 1. Variables like it are on calculators, so it
/// must always load.
const VERSION_1: &[u8] = b"\xE6\x0D\x01\x0B\xFF\x01\x01\0GDEM\0\xF8";
/// The same with 12 pairs.
const ONE_MORE_PAIR: &[u8] = b"\xE8\x0D\x01\x0C\xFF\x01\x01\0GDEM\0\xF8";
/// The same bytes as a later version would store them.
const VERSION_2: &[u8] = b"\xF6\x0D\x02\x0B\xFF\x01\x01\0GDEM\0\xF8";

fn variable(body: &[u8], attribute: Attribute) -> Variable {
    let [folder, name] = ["main", "graycfg"].map(|name| Name::new(name).unwrap());
    let mut variable = Variable::new(folder, name, Kind::DATA, body.to_vec()).unwrap();
    variable.attribute = attribute;
    variable
}

fn systems() -> Vec<Config> {
    let mut configs = vec![Config::default()];
    configs.extend(under_pedrom(Model::Ti89, Hardware::Hw2));
    configs
}

fn session(config: &Config, stored: Option<&Variable>, keys: &str) -> Machine {
    let variables = stored.into_iter().cloned().collect();
    let mut machine = demo(Config {
        variables,
        ..config.clone()
    });
    press(&mut machine, &format!("wait:0.5 {keys}"));
    quit(&mut machine);
    machine
}

const ADD_A_PAIR: &str = "5 wait:0.4 up";

#[test]
fn nothing_is_written_unless_a_setting_changed() {
    for config in systems() {
        let machine = session(&config, None, "down f1 f3 5 wait:0.4 plus");
        assert_eq!(machine.variable("graycfg"), None);
    }
}

#[test]
fn all_four_settings_are_saved_as_version_1() {
    for config in systems() {
        let machine = session(&config, None, "f2 5 wait:0.4 up left 8 wait:0.4 right");
        assert_eq!(machine.variable("graycfg").unwrap().body(), VERSION_1);
    }
}

#[test]
fn version_1_is_read_and_updated() {
    for config in systems() {
        for attribute in [Attribute::Plain, Attribute::Archived] {
            let machine = session(&config, Some(&variable(VERSION_1, attribute)), ADD_A_PAIR);
            assert_eq!(
                machine.variable("graycfg"),
                Some(variable(ONE_MORE_PAIR, attribute))
            );
        }
    }
}

#[test]
fn a_variable_that_must_not_change_is_left_alone() {
    let mut damaged = VERSION_1.to_vec();
    damaged[3] ^= 1;
    let cases = [
        variable(VERSION_1, Attribute::Locked),
        variable(VERSION_2, Attribute::Plain),
        variable(&damaged, Attribute::Plain),
        variable(b"homework\0NOTE\0\xF8", Attribute::Plain),
    ];
    for config in systems() {
        for stored in &cases {
            let machine = session(&config, Some(stored), "f2");
            assert_eq!(machine.variable("graycfg").as_ref(), Some(stored));
            if config.os.is_none() {
                assert_eq!(machine.status_message(), Some("Settings not saved"));
            }
        }
    }
}

#[test]
fn a_change_is_saved_at_once_and_outlasts_switching_off_and_the_exit_chord() {
    for config in systems() {
        let mut machine = demo(config);
        press(
            &mut machine,
            "wait:0.5 f2 5 wait:0.4 up left 8 wait:0.4 right",
        );
        press(&mut machine, "2nd+on wait:1");
        assert!(!machine.screen_on());
        assert_eq!(machine.variable("graycfg").unwrap().body(), VERSION_1);
        press(&mut machine, "on wait:1 5 wait:1 up");
        play(&mut machine, "esc+on");
        run(&mut machine, 2.0, State::Exited);
        assert_eq!(machine.variable("graycfg").unwrap().body(), ONE_MORE_PAIR);
    }
}

/// The least free memory in which the demo runs, so that not a word is left while it does.
fn least_memory() -> u32 {
    let sizes: Vec<_> = (10_000..40_000).step_by(2).collect();
    sizes[sizes.partition_point(|&bytes| demo(with_memory(bytes)).run_for(0.2) == State::Exited)]
}

#[test]
fn with_memory_full_a_new_variable_waits_for_the_quit_and_an_old_one_is_updated() {
    let config = with_memory(least_memory());
    let mut machine = demo(config.clone());
    press(
        &mut machine,
        "wait:0.5 f2 5 wait:0.4 up left 8 wait:0.4 right",
    );
    assert_eq!(machine.variable("graycfg"), None);
    quit(&mut machine);
    assert_eq!(machine.variable("graycfg").unwrap().body(), VERSION_1);

    let mut machine = demo(Config {
        variables: vec![variable(VERSION_1, Attribute::Plain)],
        ..config
    });
    press(&mut machine, &format!("wait:0.5 {ADD_A_PAIR}"));
    assert_eq!(machine.variable("graycfg").unwrap().body(), ONE_MORE_PAIR);
    quit(&mut machine);
}
