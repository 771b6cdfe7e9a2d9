//! `send`, with a script in TiLP's place.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use ti89_file::{Family, Name, Program, Variable, VariableFile};

use crate::command::{self, Output};

const MANUAL: &str = "/usr/share/man/man1/tilp.1.gz";

/// A folder with a program for each family and, given its last lines, a `tilp`.
fn desk(tilp: Option<&str>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let program = Program::new(vec![0x4E, 0x75], Vec::new()).unwrap();
    let variable = Variable::from_program(Name::MAIN, Name::new("hi").unwrap(), &program);
    for (name, family) in [("-my game.89Z", Family::Ti89), ("hi.v2z", Family::Ti92Plus)] {
        let file = VariableFile::single(family, variable.clone());
        fs::write(folder.path().join(name), file.to_bytes()).unwrap();
    }
    if let Some(ending) = tilp {
        // Written by another process, so that no thread of this one holds it open when it runs.
        let path = folder.path().join("tilp");
        let script = format!("#!/bin/sh\nprintf '%s\\n' \"$@\" >arguments\n{ending}\n");
        let mut write = Command::new("sh");
        write
            .args(["-c", "printf %s \"$1\" >\"$2\"", "sh", &script])
            .arg(&path);
        assert!(write.status().unwrap().success());
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder
}

fn send(desk: &TempDir, arguments: &[&str]) -> Output {
    let mut send = command::ti89(&["send"]);
    command::run(
        send.args(arguments)
            .current_dir(desk)
            .env("TI89_CACHE_DIR", desk.path())
            .env("PATH", desk.path()),
    )
}

fn arguments(desk: &TempDir) -> Vec<String> {
    let text = fs::read_to_string(desk.path().join("arguments")).unwrap();
    text.lines().map(String::from).collect()
}

#[test]
fn tilp_gets_the_model_the_cable_and_the_file() {
    let desk = desk(Some(""));
    send(&desk, &["--to", "Titanium", "--", "-my game.89Z"])
        .passed()
        .says(&["main\\hi()"]);
    let given = arguments(&desk);
    assert_eq!(given[..2], ["--calc=ti89t", "--cable=DirectLink"]);
    let file = Path::new(given.last().unwrap());
    assert!(file.is_absolute() && file.ends_with("-my game.89Z"));

    send(&desk, &["hi.v2z"]).passed();
    assert_eq!(arguments(&desk)[..2], ["--calc=v200", "--cable=SilverLink"]);
}

#[test]
fn in_a_terminal_a_new_name_is_sent_only_after_a_yes() {
    const SCRIPT: &str = "/usr/bin/script";
    if !Path::new(SCRIPT).exists() || cfg!(not(target_os = "linux")) {
        return command::skip("util-linux's script");
    }
    let desk = desk(Some(""));
    let sends = |typed: &str, arguments: &str| {
        fs::write(desk.path().join("typed"), typed).unwrap();
        let mut terminal = Command::new(SCRIPT);
        let line = format!("\"$TI89\" send {arguments}");
        terminal.args(["--quiet", "--command", &line, "/dev/null"]);
        terminal.env("TI89", env!("CARGO_BIN_EXE_cargo-ti89"));
        terminal.envs([("PATH", desk.path()), ("TI89_CACHE_DIR", desk.path())]);
        terminal.stdin(fs::File::open(desk.path().join("typed")).unwrap());
        let asked = command::run(terminal.current_dir(&desk))
            .text
            .contains("[y/N]");
        (
            asked,
            fs::remove_file(desk.path().join("arguments")).is_ok(),
        )
    };
    assert_eq!(sends("\n", "hi.v2z"), (true, false));
    assert_eq!(sends("Yes\n", "hi.v2z"), (true, true));
    assert_eq!(sends("", "hi.v2z"), (false, true));
    assert_eq!(sends("n\n", "hi.v2z --to ti89"), (true, false));
    assert_eq!(sends("", "hi.v2z --to ti89 --yes"), (false, true));
}

#[test]
fn every_flag_is_in_tilps_manual() {
    if !Path::new(MANUAL).exists() {
        return command::skip("TiLP's manual, from Debian's tilp2");
    }
    let manual = Command::new("gzip").args(["-dc", MANUAL]).output().unwrap();
    let manual = String::from_utf8_lossy(&manual.stdout).replace("\\-", "-");
    let desk = desk(Some(""));
    for [to, cable, file] in [
        ["ti89", "black", "./-my game.89Z"],
        ["titanium", "usb", "./-my game.89Z"],
        ["ti92p", "gray", "hi.v2z"],
        ["v200", "silver", "hi.v2z"],
    ] {
        send(&desk, &["--to", to, "--cable", cable, file]).passed();
        for argument in arguments(&desk).split_last().unwrap().1 {
            let (flag, value) = argument.split_once('=').unwrap_or((argument, ""));
            let entry = manual
                .split(".TP\n")
                .find(|entry| entry.starts_with(&format!("\\fB{flag}")));
            let mut words = entry.expect(flag).split([' ', ',', '\n']);
            assert!(words.any(|word| word == value), "{argument}");
        }
    }
}

#[test]
fn failures_are_explained() {
    send(&desk(None), &["hi.v2z"])
        .failed()
        .says(&["apt install tilp2"]);
    send(&desk(Some("echo no device; exit 255")), &["hi.v2z"])
        .failed()
        .says(&["no device", "cable"]);
    send(
        &desk(Some("echo 'msg_box1: [Error] [refused]'")),
        &["hi.v2z"],
    )
    .failed()
    .says(&["refused"]);
}

#[test]
fn a_wrong_file_never_reaches_tilp() {
    let desk = desk(Some(""));
    fs::write(desk.path().join("cut.89z"), b"**TI89**\x01").unwrap();
    fs::copy(desk.path().join("-my game.89Z"), desk.path().join("bare")).unwrap();
    send(&desk, &["cut.89z"])
        .failed()
        .says(&["cut.89z", "cut off"]);
    send(&desk, &["bare"])
        .failed()
        .says(&["extension such as .89z"]);
    send(&desk, &["hi.v2z", "--cable", "usb"])
        .failed()
        .says(&["only the Titanium"]);
    assert!(!desk.path().join("arguments").exists());
}
