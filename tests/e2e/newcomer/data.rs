//! `data`, which makes variables from files.

use std::fs;

use tempfile::TempDir;
use ti89_file::{Attribute, Family, VariableFile};

use crate::command::{self, Output};

fn desk(files: &[(&str, &[u8])]) -> TempDir {
    let desk = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(desk.path().join(name), bytes).unwrap();
    }
    desk
}

fn data(desk: &TempDir, arguments: &[&str]) -> Output {
    command::run(command::ti89(&["data"]).args(arguments).current_dir(desk))
}

#[test]
fn a_file_becomes_a_variable_byte_for_byte() {
    let (level, largest) = (b"\0#\r\n\0\xF8", [7; 65_509]);
    let desk = desk(&[
        ("Ice Cave.lvl", level),
        ("empty.lvl", b""),
        ("big.lvl", &largest),
    ]);
    let open = |name| VariableFile::open(desk.path().join(name)).unwrap();
    for _ in 0..2 {
        data(&desk, &["Ice Cave.lvl"])
            .passed()
            .says(&["main\\icecave in icecave.89y"]);
    }
    assert_eq!(
        open("icecave.89y").variables[0].data(),
        Some((&b"LVL"[..], &level[..]))
    );

    let options = [
        "--kind=map",
        "--folder=games",
        "--archived",
        "-o",
        "pack.9xg",
    ];
    data(&desk, &[&["empty.lvl", "big.lvl"], &options[..]].concat()).passed();
    let group = open("pack.9xg");
    assert_eq!((group.family, group.variables.len()), (Family::Ti92Plus, 2));
    for (variable, bytes) in group.variables.iter().zip([&[], &largest[..]]) {
        assert!(variable.data() == Some((b"MAP", bytes)));
        assert_eq!(variable.attribute, Attribute::Archived);
        assert!(variable.path().starts_with("games\\"));
    }
}

#[test]
fn a_mistake_is_explained_and_writes_nothing() {
    let files: [(&str, &[u8]); 5] = [
        ("levelpack1.lvl", b"1"),
        ("levelpack2.lvl", b"2"),
        ("huge.lvl", &[0; 65_510]),
        ("README", b""),
        ("a.level", b""),
    ];
    let desk = desk(&files);
    for (arguments, cause) in [
        ("absent.lvl", "absent.lvl: "),
        ("huge.lvl", "huge.lvl: it has over 65509 bytes"),
        ("README", "--kind"),
        ("a.level", "1 to 4 letters"),
        ("README --kind res", "big game"),
        ("README --name sin", "try mysin"),
        ("levelpack1.lvl levelpack2.lvl", "both be `levelpac`"),
        ("levelpack1.lvl -o levelpack1.lvl", "will not be replaced"),
    ] {
        let arguments = Vec::from_iter(arguments.split(' '));
        data(&desk, &arguments).failed().says(&[cause]);
    }
    assert_eq!(desk.path().read_dir().unwrap().count(), files.len());
}

#[test]
fn an_image_becomes_art_that_the_engine_reads() {
    use ti89::sprite::{Packed, SheetBuf};

    let image = include_bytes!("../../../firmware/ti89/examples/art/walk.gif");
    let desk = desk(&[("walk.gif", image), ("notes.png", b"not a picture")]);
    data(&desk, &["--image", "--frame=8x12", "walk.gif"]).passed();
    let file = VariableFile::open(desk.path().join("walk.89y")).unwrap();
    let (kind, bytes) = file.variables[0].data().unwrap();
    let art = Packed::<SheetBuf, _>::from_bytes(bytes).unwrap();
    assert_eq!(
        (kind, art.size(), art.frames()),
        (&b"ART"[..], ti89::Size::new(8, 12), 24)
    );

    data(&desk, &["--image", "--tiles=16", "walk.gif"])
        .failed()
        .says(&["walk.gif", "do not divide"]);
    data(&desk, &["--image", "notes.png"])
        .failed()
        .says(&["notes.png"]);
    assert!(!desk.path().join("notes.89y").exists());
}
