//! An engine that does not fit the command, and `upgrade`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::Game;

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        match fs::read(&path) {
            Ok(bytes) => drop(found.insert(path, bytes)),
            Err(_) => found.extend(files(&path)),
        }
    }
    found
}

impl Game {
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old));
        self.write(name, self.read(name).replace(old, new));
    }

    /// Makes it as if an older command had copied `text` there.
    fn age(&self, name: &str, text: &str) {
        self.write(&format!("vendor/{name}"), text);
        let line = format!("{:08x} {name}\n", crc32fast::hash(text.as_bytes()));
        self.write(
            "vendor/checksums.txt",
            self.read("vendor/checksums.txt") + &line,
        );
    }
}

#[test]
fn files_and_crates_come_and_go_and_edits_are_never_lost() {
    let game = Game::new("aged");
    let vendor = game.0.join("vendor");
    let mut wanted = files(&vendor);

    game.age("ti89/src/lib.rs", "old\n");
    game.write("vendor/ti89/src/lib.rs", "old\r\n");
    game.age("retired/src/lib.rs", "old");
    fs::remove_dir_all(vendor.join("tigcc-sys")).unwrap();
    game.age("ti89/src/frame.rs", "old");
    game.age("ti89/src/retired.rs", "old");
    for (edited, ends_in) in [
        ("ti89/src/geometry.rs", ""),
        ("ti89/src/mine.rs", ""),
        ("ti89/src/frame.rs", "edited-2"),
        ("ti89/src/retired.rs", "edited-2"),
        ("edited/ti89/src/frame.rs", ""),
    ] {
        game.write(&format!("vendor/{edited}"), edited);
        wanted.insert(vendor.join(ends_in).join(edited), edited.into());
    }

    let before = files(&game.0);
    game.run(&["upgrade", "--dry-run"])
        .passed()
        .says(&["Would change"]);
    assert!(files(&game.0) == before);
    game.run(&["upgrade"]).passed().says(&[
        "your edits to vendor/ti89/src/geometry.rs",
        "is now vendor/edited-2/ti89/src/frame.rs",
    ]);
    assert!(files(&vendor) == wanted && !vendor.join("retired").exists());
    game.run(&["upgrade"]).passed().says(&["up to date"]);
    assert!(files(&vendor) == wanted);
}

#[test]
fn a_copy_without_a_record_is_taken_for_the_first_releases() {
    // That release's file, to the byte.
    const FIRST: &str = "[package]\nname = \"tigcc-sys\"\n\
        description = \"Raw ROM calls of the TI-89's operating system\"\nversion = \"0.1.0\"\n\
        edition = \"2024\"\nrust-version = \"1.95\"\nlicense = \"MIT OR Apache-2.0\"\n\n\
        [lints.rust]\nmissing_docs = \"warn\"\n";
    let game = Game::new("first");
    let new = files(&game.0.join("vendor"));
    fs::remove_file(game.0.join("vendor/checksums.txt")).unwrap();
    game.write("vendor/tigcc-sys/Cargo.toml", FIRST);
    fs::remove_dir_all(game.0.join("vendor/ti89/src")).unwrap();
    game.run(&["upgrade"]).passed();
    assert!(files(&game.0.join("vendor")) == new);
}

#[test]
fn an_engine_that_does_not_fit_gives_one_message() {
    let game = Game::new("misfit");
    game.write("src/main.rs", "#![no_std] not Rust");
    game.edit(
        "vendor/ti89/Cargo.toml",
        "\ninterface = ",
        "\n# interface = ",
    );
    for command in ["build", "run", "clippy"] {
        let refusal = game.run(&[command]).failed();
        refusal.says(&["vendor/ti89 is older", "cargo ti89 upgrade"]);
        assert_eq!(refusal.text.lines().count(), 2);
    }
    game.edit("vendor/ti89/Cargo.toml", "# interface = ", "interface = 99");
    for command in ["build", "upgrade"] {
        game.run(&[command])
            .failed()
            .says(&["vendor/ti89 is newer"]);
    }
}
