//! Records the screen as an animated GIF, in emulated time.

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use super::{OutputError, OutputFile, enlarge};
use crate::Picture;

/// GIF counts in hundredths of a second, so this rate is exact, and every browser honours it.
const FRAME_DELAY: u16 = 4;
/// The emulated time between two pictures.
pub(crate) const FRAME_SECONDS: f64 = FRAME_DELAY as f64 / 100.0;

/// Streams to the file, so that a long recording takes no more memory than a short one.
pub(crate) struct GifRecorder {
    path: PathBuf,
    encoder: gif::Encoder<OutputFile>,
    scale: usize,
    /// The last picture, and its frame, whose delay grows for as long as nothing changes.
    shown: Option<(Picture, gif::Frame<'static>)>,
}

impl GifRecorder {
    pub(crate) fn new(
        file: OutputFile,
        (width, height): (usize, usize),
        scale: usize,
    ) -> Result<Self, OutputError> {
        let path = file.path().to_owned();
        let palette = Vec::from_iter((0..=255).flat_map(|darkness: u8| [!darkness; 3]));
        let (width, height) = ((width * scale) as u16, (height * scale) as u16);
        let encoder = gif::Encoder::new(file, width, height, &palette)
            .and_then(|mut encoder| encoder.set_repeat(gif::Repeat::Infinite).map(|()| encoder))
            .map_err(|cause| failure(&path, cause))?;
        Ok(Self {
            path,
            encoder,
            scale,
            shown: None,
        })
    }

    /// Shows `picture` for [`FRAME_SECONDS`].
    pub(crate) fn add(&mut self, picture: Picture) -> Result<(), OutputError> {
        let mut area = (0..picture.width, 0..picture.height);
        if let Some((last, frame)) = &mut self.shown {
            match (
                changed_area(last, &picture),
                frame.delay.checked_add(FRAME_DELAY),
            ) {
                (None, Some(longer)) => {
                    frame.delay = longer;
                    return Ok(());
                }
                (changed, _) => area = changed.unwrap_or(area),
            }
        }
        self.write_shown()?;

        let (columns, rows) = area;
        let lines = picture.pixels.chunks(picture.width);
        let lines = lines.take(rows.end).skip(rows.start);
        let scaled = |length: usize| (length * self.scale) as u16;
        let frame = gif::Frame {
            delay: FRAME_DELAY,
            dispose: gif::DisposalMethod::Keep,
            left: scaled(columns.start),
            top: scaled(rows.start),
            width: scaled(columns.len()),
            height: scaled(rows.len()),
            buffer: enlarge(lines.map(|line| &line[columns.clone()]), self.scale).into(),
            ..gif::Frame::default()
        };
        self.shown = Some((picture, frame));
        Ok(())
    }

    /// Ends the file. `last` is used if the run was too short for any picture.
    pub(crate) fn finish(mut self, last: Picture) -> Result<(), OutputError> {
        if self.shown.is_none() {
            self.add(last)?;
        }
        self.write_shown()?;
        let file = self.encoder.into_inner();
        file.map_err(|cause| failure(&self.path, cause))?
            .commit(|_| Ok(()))
    }

    fn write_shown(&mut self) -> Result<(), OutputError> {
        let Some((_, frame)) = self.shown.take() else {
            return Ok(());
        };
        let written = self.encoder.write_frame(&frame);
        written.map_err(|cause| failure(&self.path, cause))
    }
}

fn failure(path: &std::path::Path, cause: gif::EncodingError) -> OutputError {
    OutputError::new(path, io::Error::other(cause))
}

/// The columns and the rows in which two pictures differ.
fn changed_area(old: &Picture, new: &Picture) -> Option<(Range<usize>, Range<usize>)> {
    let pairs = old.pixels.iter().zip(&new.pixels).enumerate();
    pairs
        .filter(|(_, (old, new))| old != new)
        .map(|(index, _)| (index % new.width, index / new.width))
        .map(|(x, y)| (x..x + 1, y..y + 1))
        .reduce(|(columns, rows), (x, y)| {
            let columns = columns.start.min(x.start)..columns.end.max(x.end);
            (columns, rows.start..y.end)
        })
}
