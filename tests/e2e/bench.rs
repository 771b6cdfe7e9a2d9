//! The `bench` command, on the engine's own benchmarks.

use std::collections::BTreeMap;
use std::process::{Command, Output};

fn bench(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-ti89"));
    command
        .args(["bench", "--quiet", "--package", "ti89"])
        .args(arguments);
    command.output().unwrap()
}

#[test]
fn json_has_the_mean_cycles_of_the_filtered_jobs() {
    let output = bench(&["--bench", "shapes", "--json", "pixel"]);
    assert!(output.status.success(), "{output:?}");
    let jobs: BTreeMap<String, u64> = serde_json::from_slice(&output.stdout).unwrap();
    assert!(jobs.keys().eq(["pixel", "pixel-singly"]), "{jobs:?}");
    // A mark covers 256 pixels, and the bus alone needs 24 cycles for one.
    assert!(
        jobs.values().all(|cycles| (24..24 * 256).contains(cycles)),
        "{jobs:?}"
    );
}

#[test]
fn an_unknown_program_is_refused_with_the_choices() {
    let output = bench(&["--bench", "shaeps"]);
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(
        error.contains("no benchmark \"shaeps\"") && error.contains("shapes"),
        "{error}"
    );
}
