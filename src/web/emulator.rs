//! The emulator's sources, which the command carries to compile them for the browser.

use anyhow::Result;
use ti89_linker::toolchain::compile_wasm;
use toml_edit::DocumentMut;

use crate::firmware::{File, LOCK_FILE, TOOLCHAIN};

const CRATES: &[File] = include!(concat!(env!("OUT_DIR"), "/emulator.rs"));
/// Their manifests inherit from this one.
const ROOT_MANIFEST: &str = include_str!(env!("ROOT_MANIFEST"));

const WORKSPACE: &str = r#"
[workspace]
resolver = "3"
members = ["emulator-harness/web"]

[profile.release]
opt-level = "s"
panic = "abort"
strip = true

[profile.release.package]
m68k.opt-level = 3
ti89-cpu = { opt-level = 3, codegen-units = 1 }
"#;

/// The emulator as WebAssembly. The first call compiles it.
pub fn wasm(offline: bool) -> Result<Vec<u8>> {
    let (root, mut manifest): (DocumentMut, DocumentMut) =
        (ROOT_MANIFEST.parse()?, WORKSPACE.parse()?);
    for table in ["package", "dependencies", "lints"] {
        manifest["workspace"][table] = root["workspace"][table].clone();
    }
    let manifest = manifest.to_string();
    let beside = [
        ("Cargo.toml", manifest.as_bytes()),
        ("Cargo.lock", LOCK_FILE.as_bytes()),
        TOOLCHAIN,
    ];
    let sources = [CRATES, &beside].concat();
    Ok(compile_wasm(&sources, "ti89-web", offline)?)
}
