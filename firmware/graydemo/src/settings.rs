//! What the demo remembers between runs.

use ti89::{Calculator, storage::Variable};

use crate::{
    Demo,
    scenes::{
        Id,
        aquarium::{BRIGHTNESS, PAIRS},
        timing::TRIM,
    },
};

const VARIABLE: Variable = Variable::new("graycfg", "GDEM", 1);

/// Version 1, from the high byte: the aquarium's pairs and brightness, whether FPS is shown, and
/// HW1's trim.
#[inline(never)]
fn stored(demo: &Demo) -> u32 {
    u32::from_be_bytes([
        demo.knobs[Id::Aquarium as usize][PAIRS] as u8,
        demo.knobs[Id::Aquarium as usize][BRIGHTNESS] as u8,
        demo.shows_fps.into(),
        demo.knobs[Id::Timing as usize][TRIM] as u8,
    ])
}

/// Keeps the calculator's variable up to date, so that no way of ending loses a change.
pub struct Settings {
    /// What a next run would start with.
    saved: u32,
    /// What `keep` last saw. A save that fails is not tried again for each picture.
    seen: u32,
}

impl Settings {
    /// Applies the saved settings, if there are any.
    pub fn load(calc: &Calculator, demo: &mut Demo) -> Self {
        let mut bytes = stored(demo).to_be_bytes();
        // On any error the bytes stay at the defaults. A scene's step brings its knobs into range.
        let _ = VARIABLE.load(calc, &mut bytes);
        demo.knobs[Id::Aquarium as usize][PAIRS] = bytes[0] as i8;
        demo.knobs[Id::Aquarium as usize][BRIGHTNESS] = bytes[1] as i8;
        demo.shows_fps = bytes[2] != 0;
        demo.knobs[Id::Timing as usize][TRIM] = bytes[3] as i8;
        let saved = stored(demo);
        Self { saved, seen: saved }
    }

    /// Saves the settings if they have just changed.
    pub fn keep(&mut self, calc: &Calculator, demo: &Demo) {
        if stored(demo) != self.seen {
            self.finish(calc, demo);
        }
    }

    /// Saves whatever is not saved yet. False if that failed.
    #[inline(never)]
    pub fn finish(&mut self, calc: &Calculator, demo: &Demo) -> bool {
        self.seen = stored(demo);
        let is_saved =
            self.seen == self.saved || VARIABLE.save(calc, &self.seen.to_be_bytes()).is_ok();
        if is_saved {
            self.saved = self.seen;
        }
        is_saved
    }
}
