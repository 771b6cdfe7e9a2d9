//! What the demo remembers between runs.

use ti89::{
    Calculator,
    storage::{Error, Variable},
};

use crate::{
    Demo,
    knobs::{BRIGHTNESS, PAIRS, TRIM},
};

const VARIABLE: Variable = Variable::new("graycfg", "GDEM", 1);

/// Version 1: the aquarium's pairs and brightness, whether FPS is shown, and HW1's trim.
pub type Stored = [u8; 4];

#[inline(never)]
fn stored(demo: &Demo) -> Stored {
    [
        demo.knobs[PAIRS] as u8,
        demo.knobs[BRIGHTNESS] as u8,
        demo.shows_fps.into(),
        demo.knobs[TRIM] as u8,
    ]
}

/// Applies the saved settings, if there are any. Gives what [`save`] compares with.
pub fn load(calc: &Calculator, demo: &mut Demo) -> Stored {
    let mut bytes = stored(demo);
    // On any error the bytes stay at the defaults. The next step brings knobs into range.
    let _ = VARIABLE.load(calc, &mut bytes);
    demo.knobs[PAIRS] = bytes[0] as i8;
    demo.knobs[BRIGHTNESS] = bytes[1] as i8;
    demo.shows_fps = bytes[2] != 0;
    demo.knobs[TRIM] = bytes[3] as i8;
    bytes
}

/// Saves the settings, unless they are still those that were `loaded`.
pub fn save(calc: &Calculator, demo: &Demo, loaded: Stored) -> Result<(), Error> {
    let bytes = stored(demo);
    if bytes == loaded {
        return Ok(());
    }
    VARIABLE.save(calc, &bytes)
}
