use ti89_harness::{Config, Hardware, Model, State};

use crate::{
    case::Case,
    support::{play, probe, results, run},
};

fn key_log(config: Config, keys: &str) -> String {
    let mut machine = probe(Case::KeyLog, config);
    play(&mut machine, keys);
    run(&mut machine, 5.0, State::Running);
    String::from_utf8(results(&mut machine).join(&b' ')).unwrap()
}

#[test]
fn a_short_tap_in_a_long_frame_counts_once() {
    let wide = Config {
        model: Model::Voyage200,
        ..Config::default()
    };
    for config in Hardware::ALL.map(Config::on).into_iter().chain([wide]) {
        let keys = "wait:0.5 1:0.02 wait:0.5 2nd+up:1 wait:0.5 enter:0.02 wait:0.5 f5 wait:0.5 on";
        assert_eq!(key_log(config, keys), "+1 -1 +U +S -U -S +E -E +F -F +O -O");
    }
}

#[test]
fn the_enter_that_launched_the_program_does_not_count() {
    // The harness holds it for the first 80 ms.
    assert_eq!(key_log(Config::default(), "wait:0.5 enter"), "+E -E");
}

#[test]
fn a_program_returns_only_when_its_last_key_is_up() {
    let mut machine = probe(Case::Bars, Config::default());
    play(&mut machine, "wait:0.5 esc:1");
    run(&mut machine, 1.45, State::Running);
    run(&mut machine, 0.2, State::Exited);
}

#[test]
fn a_scan_puts_the_rows_back_for_the_reader_that_it_interrupted() {
    let mut machine = probe(Case::KeyRows, Config::default());
    play(&mut machine, "wait:0.3 up:0.5");
    run(&mut machine, 1.0, State::Exited);
    assert_eq!(results(&mut machine), [[1]]);
}

#[test]
fn the_contrast_keys_go_to_the_os_and_not_to_the_game() {
    let mut machine = probe(Case::KeyLog, Config::default());
    let at_launch = machine.contrast();
    play(&mut machine, "wait:0.5 diamond+plus wait:0.5");
    run(&mut machine, 1.5, State::Running);
    assert_ne!(machine.contrast(), at_launch);
    play(&mut machine, "diamond+minus");
    run(&mut machine, 1.0, State::Running);
    assert_eq!(machine.contrast(), at_launch);
    assert!(results(&mut machine).is_empty());
}

#[test]
fn chaining_lets_the_os_see_the_keys() {
    let mut machine = probe(Case::ChainedToOs, Config::default());
    play(&mut machine, "wait:0.5 esc");
    run(&mut machine, 2.0, State::Exited);
    assert_eq!(results(&mut machine), [264u16.to_be_bytes()]);
}

#[test]
fn a_plain_loop_sees_each_of_several_taps_within_one_picture_in_order() {
    for hardware in Hardware::ALL {
        let mut machine = probe(Case::PlainKeyLog, Config::on(hardware));
        play(&mut machine, "wait:0.2 1:0.02 1:0.02 up 1:0.02 enter:1 f5");
        run(&mut machine, 5.0, State::Running);
        let log = results(&mut machine).join(&b' ');
        assert_eq!(log, b"+1 -1 +1 -1 +U -U +1 -1 +E -E +F -F");
    }
}
