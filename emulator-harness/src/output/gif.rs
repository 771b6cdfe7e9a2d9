//! Records the screen in a GIF file, in emulated time.

use std::path::PathBuf;

use ti89_view::Animation;

use super::{OutputError, OutputFile};
use crate::Picture;

/// The emulated time between two pictures.
pub(crate) const FRAME_SECONDS: f64 = Animation::<OutputFile>::FRAME_SECONDS;

pub(crate) struct GifRecorder {
    path: PathBuf,
    animation: Animation<OutputFile>,
}

impl GifRecorder {
    pub(crate) fn new(
        file: OutputFile,
        size: (usize, usize),
        scale: usize,
    ) -> Result<Self, OutputError> {
        let path = file.path().to_owned();
        let animation = Animation::new(file, size, scale);
        let animation = animation.map_err(|cause| OutputError::new(&path, cause))?;
        Ok(Self { path, animation })
    }

    pub(crate) fn add(&mut self, picture: Picture) -> Result<(), OutputError> {
        (self.animation.add(picture)).map_err(|cause| OutputError::new(&self.path, cause))
    }

    pub(crate) fn finish(self, last: Picture) -> Result<(), OutputError> {
        let file = self.animation.finish(last);
        file.map_err(|cause| OutputError::new(&self.path, cause))?
            .commit(|_| Ok(()))
    }
}
