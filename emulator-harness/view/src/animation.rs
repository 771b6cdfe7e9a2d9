//! The screen as an animated GIF.

use std::io::{self, Write};
use std::ops::Range;

use ti89_core::Picture;

use crate::scale::enlarge;

/// GIF counts in hundredths of a second, so this rate is exact, and every browser honours it.
const FRAME_DELAY: u16 = 4;

/// A GIF being written. It streams, so a long one takes no more memory than a short one.
///
/// ```
/// let dot = |darkness| ti89_core::Picture { width: 1, height: 1, pixels: vec![darkness] };
/// let mut animation = ti89_view::Animation::new(Vec::new(), (1, 1), 4)?;
/// animation.add(dot(0))?;
/// animation.add(dot(255))?;
/// assert!(animation.finish(dot(255))?.starts_with(b"GIF89a"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    scale: usize,
    /// The last picture, and its frame, whose delay grows for as long as nothing changes.
    shown: Option<(Picture, gif::Frame<'static>)>,
}

impl<W: Write> Animation<W> {
    /// The time between two pictures.
    pub const FRAME_SECONDS: f64 = FRAME_DELAY as f64 / 100.0;

    /// Starts a GIF for pictures of this size, which it enlarges `scale` times.
    pub fn new(out: W, (width, height): (usize, usize), scale: usize) -> io::Result<Self> {
        let palette = Vec::from_iter((0..=255).flat_map(|darkness: u8| [!darkness; 3]));
        let (width, height) = ((width * scale) as u16, (height * scale) as u16);
        let encoder = gif::Encoder::new(out, width, height, &palette)
            .and_then(|mut encoder| encoder.set_repeat(gif::Repeat::Infinite).map(|()| encoder))
            .map_err(io::Error::other)?;
        Ok(Self {
            encoder,
            scale,
            shown: None,
        })
    }

    /// Shows `picture` for [`Self::FRAME_SECONDS`].
    pub fn add(&mut self, picture: Picture) -> io::Result<()> {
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

    /// Ends the GIF. `last` is used if there has been no other picture.
    pub fn finish(mut self, last: Picture) -> io::Result<W> {
        if self.shown.is_none() {
            self.add(last)?;
        }
        self.write_shown()?;
        self.encoder.into_inner().map_err(io::Error::other)
    }

    fn write_shown(&mut self) -> io::Result<()> {
        let Some((_, frame)) = self.shown.take() else {
            return Ok(());
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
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
