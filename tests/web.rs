//! The web page in Chromium. The tests are in `emulator-harness/web/tests`, and run apart from the
//! end-to-end ones because they read `target/ti89`.

#[allow(dead_code, reason = "shared with the end-to-end tests")]
#[path = "e2e/command.rs"]
mod command;

use std::path::Path;
use std::process::Command;

#[test]
fn the_page_works_in_chromium() {
    let chromium = std::env::var_os("CHROMIUM").unwrap_or("chromium".into());
    let is_missing = |program| Command::new(program).arg("--version").output().is_err();
    if is_missing(chromium) || is_missing("npm".into()) {
        return command::skip("chromium and npm");
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("emulator-harness/web");
    let npm = |verb| {
        let mut npm = Command::new("npm");
        npm.arg(verb).current_dir(&folder);
        command::run(npm.env("CARGO_TI89", env!("CARGO_BIN_EXE_cargo-ti89"))).passed()
    };
    if !folder.join("node_modules").exists() {
        npm("ci");
    }
    npm("test").says(&["fail 0"]);
}
