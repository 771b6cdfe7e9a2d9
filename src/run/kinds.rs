//! The kinds of file that a run writes. One never takes the name or the place of another.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use ti89_file::{Kind as VariableKind, Model, VariableFile};

/// Of an existing file, this much is enough to tell its kind.
const MOST_BYTES: u64 = 8 << 20;

#[derive(Clone, Copy)]
pub enum Kind {
    Screenshot,
    Gif,
    Report,
    FlameGraph,
    Save,
}

impl Kind {
    fn extension(self) -> &'static str {
        match self {
            Self::Screenshot => "png",
            Self::Gif => "gif",
            Self::Report => "json",
            Self::FlameGraph => "svg",
            Self::Save => "89g",
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Screenshot => "a PNG",
            Self::Gif => "a GIF",
            Self::Report => "a run's report",
            Self::FlameGraph => "a flame graph",
            Self::Save => "a sound group of variables, or a data variable",
        }
    }

    /// A parser that refuses a name which promises another format than the one written.
    pub fn parser(self) -> impl TypedValueParser<Value = PathBuf> {
        // `/dev/stdout` promises none, and nor does `tmp.k3Zq81xBwe`.
        const LONGEST_EXTENSION: usize = 4;
        PathBufValueParser::new().try_map(move |path| {
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            let is_group_or_data = Model::of_path(&path).is_some()
                && matches!(extension.as_encoded_bytes(), [_, _, b'g' | b'y']);
            let format = self.extension();
            let fits = extension == format
                || !(1..=LONGEST_EXTENSION).contains(&extension.len())
                || matches!(self, Self::Save) && is_group_or_data;
            match fits {
                true => Ok(path),
                false => Err(format!(
                    "this option writes a .{format} file: try {}",
                    path.with_extension(format).display()
                )),
            }
        })
    }

    /// Fails if `path` is a file that must stay as it is.
    pub fn check_replaceable(self, path: &Path) -> Result<()> {
        // Standard output may have been sent to a file.
        let is_stream = path.starts_with("/dev");
        let Some(found) = (path.metadata().ok()).filter(|it| it.is_file() && !is_stream) else {
            return Ok(());
        };
        let name = path.display();
        ensure!(!found.permissions().readonly(), "{name} is read-only");
        let mut bytes = Vec::new();
        (File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)))
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(
            bytes.is_empty() || self.describes(&bytes),
            "{name} is not {}, so it will not be replaced",
            self.description()
        );
        Ok(())
    }

    fn describes(self, bytes: &[u8]) -> bool {
        let has = |text| String::from_utf8_lossy(bytes).contains(text);
        match self {
            Self::Screenshot => bytes.starts_with(b"\x89PNG"),
            Self::Gif => bytes.starts_with(b"GIF8"),
            Self::Report => bytes.starts_with(b"{") && has("\"emulated_seconds\""),
            Self::FlameGraph => has("<svg") && has("68000 cycles"),
            Self::Save => VariableFile::from_bytes(bytes).is_ok_and(
                |file| !matches!(&file.variables[..], [only] if only.kind == VariableKind::PROGRAM),
            ),
        }
    }
}
