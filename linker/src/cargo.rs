//! Runs cargo for the 68000, with a profile of our own so that a project's manifest needs none.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::Message;

use crate::project::{self, Selection};
use crate::toolchain::{Panics, TARGET, Tools};
use crate::{Error, OptLevel, Project, Request, Target};

/// Without `harness = false` in the manifest, cargo asks rustc for libtest's `main`. These give
/// that another runner, which a `no_main` program never calls: any function of a slice will do.
const NO_LIBTEST: [&str; 3] = [
    "-Zpanic-abort-tests",
    "-Zcrate-attr=feature(custom_test_frameworks)",
    "-Zcrate-attr=test_runner(::ti89::channel::result)",
];

/// How the request and the manifest, taken together, want the code compiled.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Profile {
    pub debug: bool,
    pub panics: Panics,
    pub opt_level: OptLevel,
    pub overflow_checks: bool,
}

impl Profile {
    pub fn new(request: &Request, package_level: Option<OptLevel>) -> Self {
        Self {
            debug: request.debug,
            panics: if request.debug || request.panic_text {
                Panics::Report
            } else {
                Panics::Trap
            },
            opt_level: request.opt_level.or(package_level).unwrap_or_default(),
            overflow_checks: request.overflow_checks.unwrap_or(request.debug),
        }
    }

    fn settings(self) -> Vec<String> {
        let mut settings = [
            "lto='fat'",
            "codegen-units=1",
            "incremental=false",
            // Only this level gives statics a line, which defmt's logs need.
            "debug='full'",
            "strip=false",
            // Panic messages must not depend on the project's folder.
            "trim-paths='macro'",
            // Macros and build scripts are then compiled once, whatever the profile.
            "build-override.debug=false",
            "build-override.debug-assertions=false",
            "build-override.overflow-checks=false",
        ]
        .map(String::from)
        .to_vec();
        settings.push(format!("debug-assertions={}", self.debug));
        settings.push(format!("overflow-checks={}", self.overflow_checks));
        settings.push(match self.opt_level {
            OptLevel::Size | OptLevel::MinSize => format!("opt-level='{}'", self.opt_level),
            numeric => format!("opt-level={numeric}"),
        });
        settings
    }
}

fn command(
    verb: &str,
    manifest: &Path,
    project: &Project,
    request: &Request,
    profile: Profile,
    tools: &Tools,
) -> Result<Command, Error> {
    let flags = tools.sysroot(profile.panics)?.flags();

    let mut cargo = project::cargo(Some(manifest));
    cargo.args([verb, "--release", "--target", TARGET, "-Ztrim-paths"]);
    cargo.arg("--target-dir").arg(project.work_dir());
    // A JSON list of strings is TOML too. Cargo joins it to the project's own flags for the target.
    let flags = serde_json::Value::from(flags);
    cargo.args(["--config", &format!("target.{TARGET}.rustflags={flags}")]);
    for setting in profile.settings() {
        cargo.args(["--config", &format!("profile.release.{setting}")]);
    }
    for feature in &request.features {
        cargo.arg(format!("--features={feature}"));
    }
    cargo.args(request.all_features.then_some("--all-features"));
    cargo.args(
        request
            .no_default_features
            .then_some("--no-default-features"),
    );
    cargo.args(request.quiet.then_some("--quiet"));
    // These are meant for the PC, and would replace the flags above.
    cargo
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS");
    cargo.env_remove("CARGO_INCREMENTAL");
    cargo.env("RUSTC_BOOTSTRAP", "1");
    Ok(cargo)
}

/// Compiles a program, and returns the file of its IR after link-time optimisation.
pub(crate) fn compile(
    project: &Project,
    selection: &Selection,
    request: &Request,
    profile: Profile,
    tools: &Tools,
) -> Result<PathBuf, Error> {
    let mut cargo = command(
        "rustc",
        &selection.manifest,
        project,
        request,
        profile,
        tools,
    )?;
    let target = &selection.target;
    cargo
        .arg(format!("--{}", target.kind()))
        .args(target.name());
    for feature in &selection.required_features {
        cargo.arg(format!("--features={feature}"));
    }
    // There is no libtest here, so unit tests are an ordinary program with `cfg(test)` set.
    let (cargo_flags, rustc_flags): (&[&str], &[&str]) = match target {
        Target::LibTests => (
            &["--crate-type=bin"],
            &["--cfg=test", "-Zcrate-attr=no_main"],
        ),
        Target::BinTests(_) => (&[], &["--cfg=test"]),
        Target::Test(_) | Target::Bench(_) => (&[], &NO_LIBTEST),
        _ => (&[], &[]),
    };
    cargo
        .arg("--message-format=json-render-diagnostics")
        .args(cargo_flags);
    cargo.args(["--", "--emit=llvm-ir"]).args(rustc_flags);
    if !request.quiet {
        cargo.stderr(Stdio::inherit());
    } else if std::io::stderr().is_terminal() {
        cargo.env("CARGO_TERM_COLOR", "always");
    }

    let done = cargo.output().map_err(spawn_error)?;
    let kind = match target {
        Target::LibTests => "bin",
        other => other.kind(),
    };
    // Cargo says nothing here until it has all the packages.
    if !done.status.success() && done.stdout.is_empty() {
        return Err(Error::Dependencies {
            package: selection.package.clone(),
            messages: String::from_utf8_lossy(&done.stderr).into(),
        });
    }
    let executable = Message::parse_stream(&done.stdout[..]).find_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact))
            if artifact.manifest_path == selection.manifest
                && artifact.target.is_kind(kind.into()) =>
        {
            artifact.filenames.into_iter().next()
        }
        _ => None,
    });
    match executable {
        _ if !done.status.success() => Err(Error::Compile {
            package: selection.package.clone(),
            messages: String::from_utf8_lossy(&done.stderr).into(),
        }),
        Some(ir) => Ok(ir.into()),
        None => Err(Error::Project(format!(
            "{} is not a program",
            selection.stem
        ))),
    }
}

/// Lints the request's packages as they compile for the calculator, and says whether they pass.
///
/// `targets` are for cargo, such as `--examples`, and `lints` for clippy, such as `-Dwarnings`.
pub fn clippy(request: &Request, targets: &[String], lints: &[String]) -> Result<bool, Error> {
    let project = Project::open(request)?;
    let Some(first) = project.packages().first() else {
        return Err(Error::Project("there is no package to lint".into()));
    };
    let manifest = first.manifest_path.as_std_path();
    let tools = Tools::find(manifest.parent().unwrap_or(manifest))?;
    let profile = Profile::new(request, None);
    let mut cargo = command("clippy", manifest, &project, request, profile, &tools)?;
    for package in project.packages() {
        cargo.args(["--package", &package.name]);
    }
    cargo.args(targets).arg("--").args(lints);
    if !targets.is_empty() {
        cargo.args(NO_LIBTEST).arg("-Aunused_features");
    }
    let status = cargo.status();
    Ok(status.map_err(spawn_error)?.success())
}

fn spawn_error(cause: std::io::Error) -> Error {
    Error::Spawn {
        program: "cargo".into(),
        cause,
    }
}
