//! Constructors that take a path instead of bytes. Only the `paths` feature has them.

use std::io::Read;
use std::path::{Path, PathBuf};

use ti89_file::{Model, VariableFile};

use crate::config::Config;
use crate::error::Error;
use crate::hardware::Hardware;
use crate::machine::Machine;
use crate::os_image::{MAX_BYTES, OsImage};

impl Machine {
    /// Reads these files for [`Self::from_files`].
    pub fn load(paths: &[impl AsRef<Path>], config: Config) -> Result<Self, Error> {
        let open = |path: &Path| Ok((path.display().to_string(), VariableFile::open(path)?));
        let files: Result<Vec<_>, Error> = paths.iter().map(|path| open(path.as_ref())).collect();
        Self::from_files(files?, config)
    }
}

impl OsImage {
    /// Reads an image, whatever its extension.
    ///
    /// ```no_run
    /// use ti89_core::{Config, OsImage};
    ///
    /// let os = OsImage::load("pedrom89ti.tib")?;
    /// let config = Config {
    ///     model: os.model(),
    ///     hardware: os.default_hardware(),
    ///     os: Some(os),
    ///     ..Config::default()
    /// };
    /// # Ok::<(), ti89_core::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (image, mut bytes) = (path.as_ref().display().to_string(), Vec::new());
        let file = std::fs::File::open(path);
        match file.and_then(|file| file.take(2 * MAX_BYTES as u64).read_to_end(&mut bytes)) {
            Ok(_) => Self::from_bytes(&image, &bytes),
            Err(error) => Err(Error::Os {
                image,
                cause: error.to_string(),
            }),
        }
    }

    /// Where Debian's `tiemu` package has PedroM's images, from the root.
    pub const PEDROM_FOLDER: &str = "usr/share/tiemu/pedrom";

    /// The name of PedroM's image for this calculator.
    pub fn pedrom_file(model: Model, hardware: Hardware) -> &'static str {
        match model {
            Model::Ti89 if hardware.is_titanium() => "pedrom89ti.tib",
            Model::Ti89 => "pedrom89.tib",
            Model::Ti92Plus => "pedrom9x.tib",
            Model::Voyage200 => "pedromv2.tib",
        }
    }

    /// That image, if the package is installed.
    pub fn find_pedrom(model: Model, hardware: Hardware) -> Option<PathBuf> {
        let path =
            PathBuf::from_iter(["/", Self::PEDROM_FOLDER, Self::pedrom_file(model, hardware)]);
        path.exists().then_some(path)
    }
}
