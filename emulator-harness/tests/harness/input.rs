//! The files and the settings that people bring.

use std::path::{Path, PathBuf};

use ti89_file::{Attribute, Family, Name, Variable, VariableFile};
use ti89_harness::{Config, Hardware, Machine, Model};

use crate::support::{data, finish, name, program};

const RTS: [u8; 2] = [0x4E, 0x75];

fn save(folder: &Path, file: &str, family: Family, variables: &[Variable]) -> PathBuf {
    let variables = variables.to_vec();
    let path = folder.join(file);
    std::fs::write(&path, VariableFile { family, variables }.to_bytes()).unwrap();
    path
}

#[test]
fn a_group_and_a_data_file_all_reach_the_calculator() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = program(RTS.to_vec());
    (game.folder, game.name) = (name("games"), Name::from_stored(b"Jeu\xE9"));
    game.attribute = Attribute::Archived;
    let (level, scores) = (data("games", "level", b"abc"), data("main", "scores", b""));
    let paths = [
        save(
            folder.path(),
            "scores.9XY",
            Family::Ti92Plus,
            std::slice::from_ref(&scores),
        ),
        save(
            folder.path(),
            "mon jeu é.v2g",
            Family::Ti92Plus,
            &[level.clone(), game.clone()],
        ),
    ];
    let config = Config {
        model: Model::Voyage200,
        ..Config::default()
    };
    let mut machine = Machine::load(&paths, config).unwrap();
    finish(&mut machine);
    assert_eq!(machine.variables(), [game, level, scores]);
}

#[test]
fn a_wrong_file_is_named_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name, family, variable| save(folder.path(), name, family, &[variable]);
    let cut = file("cut.89z", Family::Ti89, program(RTS.to_vec()));
    std::fs::write(&cut, &std::fs::read(&cut).unwrap()[..90]).unwrap();
    let other = file("other.8xp", Family::Ti89, program(RTS.to_vec()));
    let bytes = std::fs::read(&other).unwrap();
    std::fs::write(&other, [b"**TI83F*", &bytes[8..]].concat()).unwrap();
    for (path, says) in [
        (cut, "cut off"),
        (other, "TI-83"),
        (
            file("data.89y", Family::Ti89, data("main", "level", b"")),
            "not an assembly program",
        ),
        (
            file(
                "kernel.89z",
                Family::Ti89,
                program(b"a\0\0\x0068kP".to_vec()),
            ),
            "kernel-format",
        ),
        (folder.path().join("absent.89z"), "No such file"),
    ] {
        let message = Machine::load(&[&path], Config::default())
            .err()
            .unwrap()
            .to_string();
        assert!(
            message.starts_with(path.to_str().unwrap()) && message.contains(says),
            "{message}"
        );
    }
}

#[test]
fn impossible_settings_are_refused() {
    let refusal = |change: fn(&mut Config)| {
        let mut config = Config::default();
        change(&mut config);
        Machine::new(&program(RTS.to_vec()), config)
            .err()
            .unwrap()
            .to_string()
    };
    assert!(refusal(|c| c.lcd_rate = f64::NAN).contains("LCD's rate"));
    assert!(refusal(|c| c.hw1_rate = 0.0).contains("interrupt rate"));
    assert!(refusal(|c| c.stack_offset = 3).contains("even"));
    assert!(refusal(|c| c.load_address = Some(0x4000)).contains("load address"));
    assert!(
        refusal(|c| (c.model, c.hardware) = (Model::Voyage200, Hardware::Hw1))
            .contains("no Voyage 200")
    );
    let too_much = |c: &mut Config| {
        c.variables = ["aa", "bb", "cc", "dd"]
            .map(|n| data("main", n, &[0; 60_000]))
            .into()
    };
    assert!(refusal(too_much).contains("no room for main\\dd"));
}
