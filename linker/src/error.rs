//! Why a build can fail.

use std::io;
use std::path::{Path, PathBuf};

use ti89_file::{CLASSIC_SIZE_LIMIT, FORMAT_SIZE_LIMIT, Name, NameError};

use crate::SizeReport;
use crate::image::ImageError;

/// Why a build failed. Each message is complete, and says what to do where that is known.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("cannot {action} {}: {cause}", path.display())]
    File {
        action: &'static str,
        path: PathBuf,
        cause: io::Error,
    },
    #[error("cannot run {program}: {cause}")]
    Spawn { program: String, cause: io::Error },
    #[error("{program} failed:\n{output}")]
    Tool { program: String, output: String },
    #[error("{problem}\nhelp: {fix}")]
    Setup { problem: String, fix: String },
    #[error("{0}")]
    Project(String),
    #[error(
        "the engine in {} is older than this command, and does not fit it\n\
         help: run `cargo ti89 upgrade`, which keeps your edits",
        .0.display()
    )]
    OldEngine(PathBuf),
    #[error(
        "the engine in {} is newer than this command, and does not fit it\n\
         help: install the `cargo ti89` that came with that engine",
        .0.display()
    )]
    NewEngine(PathBuf),
    #[error(
        "the calculator cannot take {text:?} as a {key}: {cause}\n\
         help: add this to {}:\n\n    [package.metadata.ti89]\n    {key} = \"{}\"",
        manifest.display(),
        Name::nearest(text)
    )]
    Name {
        key: &'static str,
        text: String,
        cause: NameError,
        manifest: PathBuf,
    },
    #[error("could not compile {package} for the calculator{}", format!("\n{messages}").trim_end())]
    Compile { package: String, messages: String },
    #[error(
        "cargo stopped before it compiled {package}{}\n\
         help: if a download failed, connect and try again. Only the first build needs the network",
        format!("\n{messages}").trim_end()
    )]
    Dependencies { package: String, messages: String },
    #[error("{0}")]
    Backend(Box<dyn std::error::Error + Send + Sync>),
    #[error(transparent)]
    Image(#[from] ImageError),
    #[error(
        "{name} takes {size} bytes, {} over the limit of {CLASSIC_SIZE_LIMIT}: a TI-89, TI-92 \
         Plus or Voyage 200 on AMS 2.04 to 2.09 will refuse to start it\n\n{}\n\
         help: move large statics to the heap, or try `--opt-level z` and DEFMT_LOG=off\n\
         help: or give up those calculators for the Titanium with this in {}:\n\n    \
         [package.metadata.ti89]\n    titanium-only = true",
        size - CLASSIC_SIZE_LIMIT,
        report.largest(),
        manifest.display()
    )]
    OverClassicLimit {
        name: String,
        size: usize,
        report: SizeReport,
        manifest: PathBuf,
    },
    #[error(
        "{name} takes {size} bytes, {} over the limit of {FORMAT_SIZE_LIMIT} that any \
         calculator can hold in one variable\n\n{}\n\
         help: large buffers belong in the heap",
        size - FORMAT_SIZE_LIMIT,
        report.largest()
    )]
    OverFormatLimit {
        name: String,
        size: usize,
        report: SizeReport,
    },
    #[error(
        "the code and variables of {name} take {size} bytes, {} over the limit of {limit} that \
         the launcher can load\n\n{}\n\
         help: move large buffers to the heap, or try `--opt-level z` and DEFMT_LOG=off",
        size - limit,
        report.largest()
    )]
    OverLauncherLimit {
        name: String,
        size: usize,
        limit: usize,
        report: SizeReport,
    },
}

impl Error {
    /// Where the bytes go, if the program is too large.
    pub fn sizes(&self) -> Option<&SizeReport> {
        match self {
            Self::OverClassicLimit { report, .. }
            | Self::OverFormatLimit { report, .. }
            | Self::OverLauncherLimit { report, .. } => Some(report),
            _ => None,
        }
    }

    /// For `map_err`: says what could not be done to `path`.
    pub(crate) fn file(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File {
            action,
            path: path.to_owned(),
            cause,
        }
    }
}
