//! Comparing a screen with a reference picture, for tests on the emulator and on the PC.

use std::fmt;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use image::{DynamicImage, GrayImage, ImageError, ImageFormat, ImageReader, Limits, Rgb, RgbImage};

/// Allows for an editor's rounding, and is less than one frame in 24.
const TOLERANCE: u8 = 8;
const DIFFERENCE_SCALE: u32 = 3;
/// No screenshot is wider or taller, at any scale.
const LONGEST_SIDE: u32 = 4096;
/// With this variable set, [`compare`] rewrites the references that differ.
const BLESS: &str = "TI89_BLESS";

/// Why a picture does not match its reference.
#[derive(Debug)]
#[allow(missing_docs)] // The messages say what each field is.
pub enum Mismatch {
    Missing(PathBuf),
    Unreadable {
        reference: PathBuf,
        cause: ImageError,
    },
    Unwritable {
        path: PathBuf,
        cause: ImageError,
    },
    Size {
        reference: PathBuf,
        expected: (u32, u32),
        found: (u32, u32),
    },
    Pixels {
        reference: PathBuf,
        difference: PathBuf,
        count: usize,
        first: (u32, u32),
    },
}

impl fmt::Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing(path) => write!(
                out,
                "{} was missing and has been written: look at it, then test again",
                path.display()
            ),
            Self::Unreadable { reference, cause } => {
                write!(out, "cannot read {}: {cause}", reference.display())
            }
            Self::Unwritable { path, cause } => {
                write!(out, "cannot write {}: {cause}", path.display())
            }
            Self::Size {
                reference,
                expected: (width, height),
                found: (screen_width, screen_height),
            } => write!(
                out,
                "{} is {width}x{height}, but the screen is {screen_width}x{screen_height}",
                reference.display()
            ),
            Self::Pixels {
                reference,
                difference,
                count,
                first,
            } => write!(
                out,
                "{count} pixels differ from {}, the first at {first:?}: {} shows the reference, \
                 the screen and the difference",
                reference.display(),
                difference.display()
            ),
        }
    }
}

impl std::error::Error for Mismatch {}

/// Compares rows of `width` pixels, from 0 for white to 255 for black, with a PNG of that size.
///
/// A missing reference is written, and still counts as a mismatch. If pixels differ,
/// `NAME.diff.png` beside the reference shows where. With `TI89_BLESS=1` in the environment, the
/// reference is rewritten instead.
pub fn compare(darkness: &[u8], width: usize, reference: &Path) -> Result<(), Mismatch> {
    let screen = GrayImage::from_fn(width as u32, (darkness.len() / width) as u32, |x, y| {
        [!darkness[y as usize * width + x as usize]].into()
    });
    let difference = reference.with_extension("diff.png");
    match compare_with(&screen, reference.to_owned(), difference.clone()) {
        Err(_) if std::env::var(BLESS).is_ok_and(|value| value == "1") => {
            save(screen.into(), reference)?;
        }
        outcome => outcome?,
    }
    // Usually there is none to remove.
    let _ = std::fs::remove_file(difference);
    Ok(())
}

fn compare_with(
    screen: &GrayImage,
    reference: PathBuf,
    difference: PathBuf,
) -> Result<(), Mismatch> {
    let expected = match read(&reference) {
        Ok(expected) => expected,
        Err(ImageError::IoError(cause)) if cause.kind() == io::ErrorKind::NotFound => {
            save(screen.clone().into(), &reference)?;
            return Err(Mismatch::Missing(reference));
        }
        Err(cause) => return Err(Mismatch::Unreadable { reference, cause }),
    };
    let (width, height) = screen.dimensions();
    if expected.dimensions() != (width, height) {
        return Err(Mismatch::Size {
            reference,
            expected: expected.dimensions(),
            found: (width, height),
        });
    }
    let differs = |&at: &(u32, u32)| expected[at][0].abs_diff(screen[at][0]) > TOLERANCE;
    let mut wrong = (screen.enumerate_pixels().map(|(x, y, _)| (x, y))).filter(differs);
    let Some(first) = wrong.next() else {
        return Ok(());
    };

    let scale = DIFFERENCE_SCALE;
    let panels = RgbImage::from_fn((3 * width + 2) * scale, height * scale, |x, y| {
        let (panel, at) = (
            x / scale / (width + 1),
            (x / scale % (width + 1), y / scale),
        );
        Rgb(match panel {
            _ if at.0 == width => [40, 90, 220],
            0 => [expected[at][0]; 3],
            1 => [screen[at][0]; 3],
            _ if differs(&at) => [230, 0, 0],
            _ => [!(!screen[at][0] / 4); 3],
        })
    });
    save(panels.into(), &difference)?;
    Err(Mismatch::Pixels {
        reference,
        difference,
        count: 1 + wrong.count(),
        first,
    })
}

/// Reads a PNG of any colour type. What is transparent counts as white.
fn read(path: &Path) -> Result<GrayImage, ImageError> {
    let (mut reader, mut limits) = (ImageReader::open(path)?, Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    reader.set_format(ImageFormat::Png);
    reader.limits(limits);
    let image = reader.decode()?.into_luma_alpha8();
    Ok(GrayImage::from_fn(image.width(), image.height(), |x, y| {
        let [gray, alpha] = image[(x, y)].0;
        [!((u16::from(!gray) * u16::from(alpha) / 255) as u8)].into()
    }))
}

/// Writes the whole file or none of it.
fn save(image: DynamicImage, path: &Path) -> Result<(), Mismatch> {
    let partial = path.with_extension(format!("{}.partial", std::process::id()));
    let write = || {
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png)?;
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(&partial, png.into_inner())?;
        Ok(std::fs::rename(&partial, path)?)
    };
    write().map_err(|cause| {
        let _ = std::fs::remove_file(&partial);
        let path = path.to_owned();
        Mismatch::Unwritable { path, cause }
    })
}
