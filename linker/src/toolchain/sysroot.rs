//! `core` and `alloc` for the 68000, compiled once for each way of panicking.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Cache, Rust, TARGET, announce, output};
use crate::{Error, files};

/// The last flag makes every object bitcode, so that LLVM's own code generator never runs.
const CRATE_FLAGS: [&str; 3] = [
    "-Zunstable-options",
    "-Ctarget-cpu=M68000",
    "-Clinker-plugin-lto",
];

const LIBRARY_FLAGS: [&str; 8] = [
    "--edition=2024",
    "--crate-type=rlib",
    "--cap-lints=allow",
    "-Zforce-unstable-if-unmarked",
    "-Copt-level=s",
    "-Ccodegen-units=1",
    // Panic messages must not depend on where the sources lie. Debug information still may.
    "--remap-path-scope=macro",
    // Smaller sorting and formatting, and no 4 KB buffer on the stack.
    "--cfg=feature=\"optimize_for_size\"",
];

/// Every crate depends on this one. The real routines are linked from IR, and only if used.
const EMPTY_BUILTINS: &str = "#![feature(compiler_builtins)]\n#![compiler_builtins]\n#![no_std]\n";

const KEEP_IR: &str = include_str!("keep_ir.rs");

/// What a panic does.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Panics {
    /// Traps on the spot, so that no text reaches the image.
    Trap,
    /// Calls the program's panic handler with its text and place.
    Report,
}

impl Panics {
    fn flag(self) -> &'static str {
        match self {
            Self::Trap => "-Cpanic=immediate-abort",
            Self::Report => "-Cpanic=abort",
        }
    }
}

pub struct Sysroot {
    dir: PathBuf,
    panics: Panics,
}

impl Sysroot {
    pub(super) fn get(rust: &Rust, cache: &Cache, panics: Panics) -> Result<Self, Error> {
        let name = entry_name("sysroot", rust, panics.flag());
        let dir = cache.entry(&name, |dir| {
            let what = match panics {
                Panics::Trap => "core and alloc for the 68000 (once)",
                Panics::Report => "core and alloc for the 68000, with panic text (once)",
            };
            announce("Compiling", what);
            let dir = dir.to_owned();
            Self { dir, panics }.compile(rust)
        })?;
        Ok(Self { dir, panics })
    }

    /// The flags of every crate that is compiled against this sysroot.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = CRATE_FLAGS.map(String::from).to_vec();
        flags.push(self.panics.flag().into());
        flags.push(format!("--sysroot={}", self.dir.display()));
        flags.push(format!("-Clinker={}", self.keep_ir().display()));
        // Crates do not load against a sysroot that was made again, and only a changed flag tells
        // cargo to rebuild them.
        let made = self.keep_ir().metadata();
        let (seconds, nanoseconds) = made.as_ref().map(files::time).unwrap_or_default();
        flags.push(format!("--cfg=ti89_sysroot_{seconds}_{nanoseconds}"));
        flags
    }

    fn keep_ir(&self) -> PathBuf {
        self.dir
            .join(format!("keep-ir{}", std::env::consts::EXE_SUFFIX))
    }

    fn compile(&self, rust: &Rust) -> Result<(), Error> {
        let libraries = self.dir.join("lib/rustlib").join(TARGET).join("lib");
        files::create_dir(&libraries)?;
        let source = self.dir.join("keep_ir.rs");
        files::write(&source, KEEP_IR.as_bytes())?;
        let mut rustc = rust.rustc();
        rustc
            .args(["--edition=2024", "-Cstrip=debuginfo"])
            .arg(source);
        output(rustc.arg("-o").arg(self.keep_ir()))?;
        let builtins = self.dir.join("builtins.rs");
        files::write(&builtins, EMPTY_BUILTINS.as_bytes())?;
        for (name, source) in [
            ("core", rust.library.join("core/src/lib.rs")),
            ("compiler_builtins", builtins),
            ("alloc", rust.library.join("alloc/src/lib.rs")),
        ] {
            let mut rustc = self.library_command(rust, name, &source, &libraries);
            output(rustc.arg("-Cdebuginfo=line-tables-only"))?;
        }
        Ok(())
    }

    fn library_command(&self, rust: &Rust, name: &str, source: &Path, out: &Path) -> Command {
        let mut rustc = rust.rustc();
        let remap = format!("--remap-path-prefix={}=library", rust.library.display());
        rustc.args(["--target", TARGET, "--crate-name", name, &remap]);
        rustc.args(self.flags()).args(LIBRARY_FLAGS);
        rustc.arg(source).arg("--out-dir").arg(out);
        rustc
    }
}

pub fn builtins_ir(rust: &Rust, cache: &Cache) -> Result<PathBuf, Error> {
    const FLAGS: [&str; 4] = [
        "--emit=llvm-ir",
        "--cfg=feature=\"compiler-builtins\"",
        "--cfg=feature=\"unstable-intrinsics\"",
        "--cfg=intrinsics_enabled",
    ];
    let dir = cache.entry(&entry_name("builtins", rust, FLAGS), |dir| {
        let sysroot = Sysroot::get(rust, cache, Panics::Trap)?;
        announce("Compiling", "compiler-builtins for the 68000 (once)");
        let source = (rust.library).join("compiler-builtins/compiler-builtins/src/lib.rs");
        let mut rustc = sysroot.library_command(rust, "compiler_builtins", &source, dir);
        output(rustc.args(FLAGS)).map(drop)
    })?;
    Ok(dir.join("compiler_builtins.ll"))
}

/// A name that changes with anything that the entry is made from.
pub fn entry_name(kind: &str, rust: &Rust, flags: impl Hash) -> String {
    let recipe = (CRATE_FLAGS, LIBRARY_FLAGS, EMPTY_BUILTINS, KEEP_IR);
    let hash = files::hash((&rust.version, &rust.library, recipe, flags));
    format!("{kind}-{hash:016x}")
}
