//! The commands that take a newcomer from nothing to a calculator.

mod data;
mod importing;
mod new_project;
mod send;
mod upgrade;
mod workspaces;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::command::{self, Output};

/// A project made by `new`, in a path with a space and an accent.
struct Game(PathBuf);

impl Game {
    fn new(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("mes jeux été")
            .join(name);
        let _ = fs::remove_dir_all(&folder);
        command::run(command::ti89(&["new"]).arg(&folder)).passed();
        Self(folder)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = command::ti89(arguments);
        command
            .current_dir(&self.0)
            .env("CARGO_TARGET_DIR", target_folder());
        command
    }

    fn run(&self, arguments: &[&str]) -> Output {
        command::run(&mut self.command(arguments))
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
}

/// One for all the games, so that the macros' dependencies are compiled once.
fn target_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("games")
}

fn built(name: &str) -> PathBuf {
    target_folder().join(format!("ti89/{name}.89z"))
}
