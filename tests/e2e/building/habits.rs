//! What people expect of any cargo command.

use super::*;

const OVERFLOWS: &str = "black_box(black_box(200u8) + black_box(100));
                         for i in 0..8u32 { black_box(i); }";

fn program(project: &Project, arguments: &str) -> VariableFile {
    succeeds(&mut project.build(arguments));
    project.built("game.89z")
}

#[test]
fn the_release_profile_is_honoured() {
    let plain = Project::new("game", "", OVERFLOWS);
    let usual = program(&plain, "");
    for (setting, option) in [
        ("overflow-checks = true", "--overflow-checks"),
        ("opt-level = 3", "--opt-level 3"),
    ] {
        let wanted = program(&plain, option);
        assert_ne!(wanted, usual);
        let profile = format!("[profile.release]\n{setting}");
        let in_manifest = Project::new("game", &format!("opt-level = 's'\n{profile}"), OVERFLOWS);
        assert_eq!(program(&in_manifest, ""), wanted);
        let in_config = Project::new("game", "", OVERFLOWS);
        in_config.write(".cargo/config.toml", &profile);
        assert_eq!(program(&in_config, ""), wanted);
    }

    let for_pc = "[profile.release]\nopt-level = 0";
    let project = Project::new("game", for_pc, OVERFLOWS);
    project.fails(
        &mut project.build(""),
        &["[profile.release]", "1, 2, 3, s or z"],
    );
    let settings = format!("{for_pc}\n[workspace.metadata.ti89]\nopt-level = 's'");
    assert_eq!(
        program(&Project::new("game", &settings, OVERFLOWS), ""),
        usual
    );
}

#[test]
fn cargos_options_reach_cargo() {
    let project = Project::new("game", "", "");
    for option in ["--locked", "--frozen"] {
        project.fails(&mut project.build(option), &["lock file"]);
    }
    project.fails(
        project
            .build("--offline")
            .env("TI89_CACHE_DIR", project.path("cache"))
            .env("PATH", rust_only()),
        &["may not use the network"],
    );
    let said = succeeds(&mut project.build("--release --offline -j 1 --verbose"));
    assert_says(&said, &["--crate-name game"]);
    succeeds(&mut project.build("--frozen"));
}

#[test]
fn rustflags_may_be_a_string_or_a_list() {
    for flags in ["'--cfg cheats'", "['--cfg', 'cheats']"] {
        let project = Project::new("game", "", "const { assert!(cfg!(cheats)) }");
        let config = format!("[target.m68k-unknown-none-elf]\nrustflags = {flags}");
        project.write(".cargo/config.toml", &config);
        succeeds(&mut project.build(""));
    }
}

#[test]
fn a_default_member_for_the_pc_is_passed_over() {
    let project = Project::new("editor", "[workspace]\nmembers = ['game']", "");
    project.write("src/main.rs", "// Not no_std.\nfn main() {}");
    project.write(
        "game/Cargo.toml",
        "[package]\nname = 'game'\nedition = '2024'",
    );
    project.write("game/src/main.rs", &source(""));
    assert_says(&succeeds(&mut project.build("")), &["main\\game"]);
}

#[test]
fn no_two_programs_share_a_name_or_a_file() {
    let project = Project::new("game", "name = 'levelpac'", "");
    for file in ["src/bin/levelpack1", "src/bin/levelpack2", "examples/game"] {
        project.write(&format!("{file}.rs"), &source(&table(100)));
    }
    let main = program(&project, "");
    for (option, said) in [
        ("--bin levelpack1", "ti89/levelpack1.89z as main\\levelpa2"),
        ("--bin levelpack2", "ti89/levelpack2.89z as main\\levelpa3"),
        ("--example game", "ti89/game/example/game.89z as main\\game"),
    ] {
        assert_says(&succeeds(&mut project.build(option)), &[said]);
    }
    assert_eq!(project.built("game.89z"), main);

    let project = Project::new("game", "[workspace]\nmembers = ['other']", "");
    let manifest = "[package]\nname = 'other'\nedition = '2024'\nmetadata.ti89.name = 'Game'";
    project.write("other/Cargo.toml", manifest);
    project.write("other/src/main.rs", &source(""));
    project.fails(&mut project.build(""), &["game and other are both `game`"]);
}

#[test]
fn a_path_is_only_ever_a_path() {
    let body = "let word = black_box(&[1u32; 4]); black_box(word[black_box(1)] / black_box(3));";
    let usual = program(&Project::new("game", "", body), "");
    for folder in [
        "a\n\tillegal\n",
        "a\r.error\r",
        "b\\ \"* ; | #",
        "@c -o \x1b[2J",
    ] {
        let project = Project::named(folder, "game", "", body);
        assert_eq!(program(&project, ""), usual, "{folder:?}");
    }
}
