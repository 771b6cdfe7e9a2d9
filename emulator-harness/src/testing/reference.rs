//! Comparing the screen with a reference picture.

use std::io;
use std::path::{Path, PathBuf};

use crate::Picture;
use crate::output::{OutputError, OutputFile, read_png, save_png, write_rgb_png};

/// Allows for an editor's rounding, and is less than one frame in 24.
const TOLERANCE: u8 = 8;
const DIFFERENCE_SCALE: usize = 3;
/// With this variable set, [`compare`] rewrites the references that differ.
const BLESS: &str = "TI89_BLESS";

/// Why a picture does not match its reference.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)] // The messages say what each field is.
pub enum Mismatch {
    #[error("{} was missing and has been written: look at it, then test again", .0.display())]
    Missing(PathBuf),
    #[error("cannot read {}: {cause}", reference.display())]
    Unreadable {
        reference: PathBuf,
        cause: io::Error,
    },
    #[error("{} is {}x{}, but the screen is {}x{}",
        reference.display(), expected.0, expected.1, found.0, found.1)]
    Size {
        reference: PathBuf,
        expected: (usize, usize),
        found: (usize, usize),
    },
    #[error("{count} pixels differ from {}, the first at {first:?}: {} shows the reference, \
        the screen and the difference", reference.display(), difference.display())]
    Pixels {
        reference: PathBuf,
        difference: PathBuf,
        count: usize,
        first: (usize, usize),
    },
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// Compares a picture with a PNG of the same size.
///
/// A missing reference is written, and still counts as a mismatch. If pixels differ,
/// `NAME.diff.png` beside the reference shows where. With `TI89_BLESS=1` in the environment, the
/// reference is rewritten instead.
pub fn compare(picture: &Picture, reference: impl AsRef<Path>) -> Result<(), Mismatch> {
    let reference = reference.as_ref();
    let difference = reference.with_extension("diff.png");
    match compare_with(picture, reference.to_owned(), difference.clone()) {
        Err(_) if std::env::var(BLESS).is_ok_and(|value| value == "1") => {
            save_png(picture, 1, reference)?;
        }
        outcome => outcome?,
    }
    // Usually there is none to remove.
    let _ = std::fs::remove_file(difference);
    Ok(())
}

fn compare_with(
    picture: &Picture,
    reference: PathBuf,
    difference: PathBuf,
) -> Result<(), Mismatch> {
    let expected = match read_png(&reference) {
        Ok(expected) => expected,
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            save_png(picture, 1, &reference)?;
            return Err(Mismatch::Missing(reference));
        }
        Err(cause) => return Err(Mismatch::Unreadable { reference, cause }),
    };
    let width = picture.width;
    if (expected.width, expected.height) != (width, picture.height) {
        return Err(Mismatch::Size {
            reference,
            expected: (expected.width, expected.height),
            found: (width, picture.height),
        });
    }
    let differs =
        |&index: &usize| expected.pixels[index].abs_diff(picture.pixels[index]) > TOLERANCE;
    let mut wrong = (0..picture.pixels.len()).filter(differs);
    let Some(first) = wrong.next() else {
        return Ok(());
    };

    const DIVIDER: [u8; 3] = [40, 90, 220];
    let mut panels = Vec::new();
    for start in (0..picture.pixels.len()).step_by(width) {
        let row = start..start + width;
        for panel in [&expected, picture] {
            panels.extend(panel.pixels[row.clone()].iter().map(|dark| [!dark; 3]));
            panels.push(DIVIDER);
        }
        panels.extend(row.map(|index| match differs(&index) {
            true => [230, 0, 0],
            false => [!(picture.pixels[index] / 4); 3],
        }));
    }
    OutputFile::create(&difference)?
        .commit(|out| write_rgb_png(&panels, 3 * width + 2, DIFFERENCE_SCALE, out))?;
    Err(Mismatch::Pixels {
        reference,
        difference,
        count: 1 + wrong.count(),
        first: (first % width, first / width),
    })
}
