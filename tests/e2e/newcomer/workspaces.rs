//! `new` among other packages, and in or out of a repository.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::command::{self, Output};

fn workspace(settings: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let tool = folder.path().join("tool");
    fs::create_dir_all(tool.join("src")).unwrap();
    fs::write(tool.join("src/main.rs"), "fn main() {}").unwrap();
    fs::write(tool.join("Cargo.toml"), "[package]\nname = 'tool'").unwrap();
    let manifest = format!("# Mine.\n[workspace]\n{settings}\n");
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    folder
}

fn new(folder: &Path, arguments: &[&str]) -> Output {
    command::run(command::ti89(&["new"]).args(arguments).current_dir(folder))
}

/// The packages that cargo finds from `folder`, if the lock file needs no change.
fn members(folder: &Path) -> Vec<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--quiet", "--frozen", "--workspace", "--depth=0"]);
    let tree = command::run(cargo.current_dir(folder)).passed().text;
    Vec::from_iter(
        tree.lines()
            .filter_map(|line| Some(line.split_once(' ')?.0.into())),
    )
}

#[test]
fn games_join_a_workspace_and_share_its_engine() {
    let root_package =
        "[package]\nname = 'root'\nedition = '2021'\n[lib]\npath = 'tool/src/main.rs'";
    for settings in [
        "resolver = '3'\nmembers = ['tool']".to_owned(),
        "resolver = '2'\nmembers = ['./*']".to_owned(),
        format!("members = ['tool']\n{root_package}"),
    ] {
        let root = workspace(&settings);
        let root = root.path();
        new(root, &["asteroids1"]).passed();
        new(&root.join("tool"), &["../asteroids2"])
            .passed()
            .says(&["`asteroi2`"]);
        new(root, &["tool/tool"])
            .failed()
            .says(&["already has a package `tool`"]);
        assert_eq!(members(root)[..2], ["asteroids1", "asteroids2"]);
        assert!(root.join("vendor/ti89").exists() && !root.join("asteroids1/vendor").exists());
        assert!(
            fs::read_to_string(root.join("Cargo.toml"))
                .unwrap()
                .starts_with("# Mine.")
        );
        command::run(command::ti89(&["upgrade"]).current_dir(root))
            .passed()
            .says(&["up to date"]);
    }
}

#[test]
fn games_stay_out_of_a_workspace_that_would_mix_their_features() {
    let root = workspace("members = ['*']");
    for game in ["one", "two"] {
        new(root.path(), &[game]).passed();
        assert_eq!(members(&root.path().join(game)), [game]);
    }
    let mut cargo = Command::new(env!("CARGO"));
    command::run(cargo.args(["tree", "--offline"]).current_dir(&root)).passed();
}

#[test]
fn a_repository_is_started_where_there_is_none() {
    if Command::new("git").arg("--version").output().is_err() {
        return command::skip("git");
    }
    let folder = tempfile::tempdir().unwrap();
    for (arguments, has_own) in [
        (&["one"][..], true),
        (&["one/inner"], false),
        (&["two", "--vcs", "none"], false),
    ] {
        new(folder.path(), arguments).passed();
        assert_eq!(
            folder.path().join(arguments[0]).join(".git").exists(),
            has_own
        );
    }
}
