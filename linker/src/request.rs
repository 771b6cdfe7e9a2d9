//! What to build, and how.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use ti89_file::{Model, Name};

use crate::backend::Passes;
use crate::image::Image;
use crate::{Error, SizeReport, files};

/// One program of a cargo package.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// The package's `default-run` binary, or its only one.
    #[default]
    Default,
    /// A binary.
    Bin(String),
    /// An example.
    Example(String),
    /// An integration test.
    Test(String),
    /// A benchmark.
    Bench(String),
    /// The unit tests of the package's library.
    LibTests,
    /// The unit tests of a binary.
    BinTests(String),
}

impl Target {
    /// The target's name, if it has one.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Default | Self::LibTests => None,
            Self::Bin(name)
            | Self::Example(name)
            | Self::Test(name)
            | Self::Bench(name)
            | Self::BinTests(name) => Some(name),
        }
    }

    /// Whether it is a program for people to run, and not for the harness alone.
    pub(crate) fn can_be_sent(&self) -> bool {
        matches!(self, Self::Default | Self::Bin(_) | Self::Example(_))
    }

    /// The cargo option that selects it, without the dashes.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Default | Self::Bin(_) | Self::BinTests(_) => "bin",
            Self::Example(_) => "example",
            Self::Test(_) => "test",
            Self::Bench(_) => "bench",
            Self::LibTests => "lib",
        }
    }
}

/// How hard rustc optimises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum OptLevel {
    /// Level 1.
    One,
    /// Level 2.
    Two,
    /// Level 3.
    Three,
    /// For size.
    #[default]
    Size,
    /// For size at any cost.
    MinSize,
}

impl OptLevel {
    /// Every level.
    pub const ALL: [Self; 5] = [Self::One, Self::Two, Self::Three, Self::Size, Self::MinSize];

    /// The level as cargo spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::One => "1",
            Self::Two => "2",
            Self::Three => "3",
            Self::Size => "s",
            Self::MinSize => "z",
        }
    }
}

impl fmt::Display for OptLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for OptLevel {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        (Self::ALL.into_iter().find(|level| level.as_str() == text))
            .ok_or_else(|| format!("the opt-level must be 1, 2, 3, s or z, not {text:?}"))
    }
}

/// A build of one program. The default is `cargo ti89 build` in the current folder.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The project's `Cargo.toml`; otherwise cargo looks for it from the current folder.
    pub manifest_path: Option<PathBuf>,
    /// The package; otherwise the current one, or the workspace's `default-package`.
    pub package: Option<String>,
    /// The program in that package.
    pub target: Target,
    /// Cargo features to turn on.
    pub features: Vec<String>,
    /// Turns on every feature.
    pub all_features: bool,
    /// Turns off the default features.
    pub no_default_features: bool,
    /// Keeps panic text, debug assertions and overflow checks, and waives the size limit.
    pub debug: bool,
    /// Keeps panic text and calls the panic handler, even without `debug`.
    pub panic_text: bool,
    /// Overrides the package's `opt-level`.
    pub opt_level: Option<OptLevel>,
    /// Overrides the default, which is to check with `debug` or if the release profile says so.
    pub overflow_checks: Option<bool>,
    /// Models to write a file for, besides the TI-89.
    pub models: Vec<Model>,
    /// Accepts any size that the format can hold, for a program that only the harness runs.
    pub waive_size_limit: bool,
    /// Gives up speed for size, as is otherwise done only to meet the limit.
    pub smallest: bool,
    /// Which of the back end's passes run.
    pub passes: Passes,
    /// Moves the read-only statics into data variables, as is otherwise done only to meet the limit.
    pub data_variables: bool,
    /// Overrides cargo's target folder.
    pub target_dir: Option<PathBuf>,
    /// Overrides the folder of the finished files, which is `ti89` in the target folder.
    pub out_dir: Option<PathBuf>,
    /// Fetches nothing: neither crates nor tools.
    pub offline: bool,
    /// More options for cargo, such as `--locked`.
    pub cargo_options: Vec<String>,
    /// Hides cargo's progress, and returns the compiler's messages in the error.
    pub quiet: bool,
}

/// The files of a finished build.
#[derive(Clone, Debug)]
pub struct Artifacts {
    /// The `.89z`, or the `.89g` if the program has companions.
    pub file: PathBuf,
    /// The ELF, with Rust names, files and lines.
    pub elf: PathBuf,
    /// The program's name on the calculator.
    pub name: Name,
    /// Its folder there.
    pub folder: Name,
    /// The variable size in bytes, or the length of the image that the launcher loads.
    pub size: usize,
    /// The variable size of the launcher, if the program needs one.
    pub launcher_size: Option<usize>,
    /// Whether it has no launcher, and code that TI's OS may not let run.
    pub has_code_past_window: bool,
    /// The other variables that it needs.
    pub companions: Vec<Companion>,
    /// Whether the harness should waive the classic calculators' size limit.
    pub size_limit_waived: bool,
    /// Whether the project declares itself `titanium-only`.
    pub titanium_only: bool,
}

/// A variable that is sent with a program.
#[derive(Clone, Debug)]
pub struct Companion {
    /// Its name, in the program's folder.
    pub name: Name,
    /// The variable size in bytes.
    pub size: usize,
    /// The path and the bytes of each static in it, largest first. Those without a name count
    /// together, as `USER::{constants}`.
    pub statics: Vec<(String, usize)>,
}

impl Artifacts {
    /// Where the bytes go.
    pub fn sizes(&self) -> Result<SizeReport, Error> {
        let elf = files::read(&self.elf)?;
        Ok(SizeReport::of(&Image::read(&self.elf, &elf)?))
    }

    /// The file for `model`, which exists if the request named that model.
    pub fn file_for(&self, model: Model) -> PathBuf {
        self.file.with_extension(match self.companions.is_empty() {
            true => model.program_extension(),
            false => model.group_extension(),
        })
    }
}
