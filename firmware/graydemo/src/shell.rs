//! What the keys do, and how one scene leads to the next.

use ti89::{Key, Keys, Step, Tone, math::Random, timing::Hw1Rate};

use crate::{
    knobs::{self, Knobs},
    scene::{Counts, Tick},
    scenes::{COUNT, DEFAULT_KNOBS, IDS, Id, PANELS, Stage, timing::TRIM},
};

/// Steps without a key before the menu starts the tour, and for each scene of it: 15 seconds.
const TOUR_STEPS: u16 = 384;
/// Steps before a held key repeats.
const REPEAT_DELAY: u16 = 10;
/// Sixteenths that the fade between scenes moves at a time.
pub(crate) const FADE_SPEED: u8 = 4;

/// What fills the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Page {
    pub scene: Id,
    /// The scene is only the menu's preview.
    pub is_menu: bool,
}

/// The state of the whole demo.
#[derive(Clone, Copy)]
pub struct Demo {
    pub(crate) page: Page,
    /// The page to show once this one has faded out.
    next: Page,
    /// Sixteenths of the way to black.
    pub(crate) fade: u8,
    pub(crate) shows_help: bool,
    pub(crate) shows_fps: bool,
    pub(crate) is_paused: bool,
    /// Counts key presses and changes of page, after which the screen is drawn afresh.
    pub(crate) changes: u8,
    /// The scene has had a step since it came on.
    has_started: bool,
    is_touring: bool,
    /// Steps since the last key press, or since the tour last moved on.
    pub(crate) idle: u16,
    pub(crate) knobs: [Knobs; COUNT],
    pub(crate) stage: Stage,
    random: Random,
}

impl Default for Demo {
    fn default() -> Self {
        let page = Page {
            scene: IDS[0],
            is_menu: false,
        };
        Self {
            page,
            shows_help: false,
            shows_fps: false,
            is_paused: false,
            changes: 0,
            next: page,
            fade: 0,
            has_started: false,
            is_touring: false,
            idle: 0,
            knobs: DEFAULT_KNOBS,
            stage: Stage::default(),
            random: Random::new(1),
        }
    }
}

/// The scene `places` further on, from -1 to 1, going round from the last to the first.
#[inline(never)]
fn after(scene: Id, places: i8) -> Id {
    IDS[usize::from((scene as i8 + COUNT as i8 + places) as u8 % COUNT as u8)]
}

impl Demo {
    /// The scene callback.
    pub fn step(&mut self, step: &mut Step<Self>) {
        let counts = Counts {
            ticks: step.ticks() as u16,
            raw_ticks: step.raw_ticks(),
        };
        let trim = self.trim();
        if !self.advance(&step.keys, counts) {
            step.quit();
        }
        if self.trim() != trim {
            step.set_hw1_rate(self.hw1_rate());
        }
    }

    fn trim(&self) -> i8 {
        self.knobs[Id::Timing as usize][TRIM]
    }

    /// The rate of HW1's ticks, as trimmed.
    #[inline(never)]
    pub fn hw1_rate(&self) -> Hw1Rate {
        Hw1Rate::hz((360 + i16::from(self.trim())) as u16)
    }

    /// Makes one step. False when it is time to quit.
    fn advance(&mut self, keys: &Keys, counts: Counts) -> bool {
        self.idle = self.idle.saturating_add(1);
        let was_in_menu = self.next.is_menu;
        if keys.any_pressed() && !self.obey(keys) {
            return false;
        }
        if self.idle == TOUR_STEPS && (self.next.is_menu || self.is_touring) {
            self.open(after(self.next.scene, self.is_touring.into()));
            self.is_touring = true;
            self.idle = 0;
        }
        self.turn_page();

        // Keys that come during a fade are meant for the scene to come.
        let scene = self.next.scene;
        let values = &mut self.knobs[scene as usize];
        let repeat = self.idle >= REPEAT_DELAY && self.idle.is_multiple_of(2);
        let keys = if was_in_menu { &Keys::NONE } else { keys };
        PANELS[scene as usize].turn(values, keys, repeat);
        // A scene that is fading out stands still, so that it starts no slow work.
        if !self.is_paused && self.fade == 0 {
            let mut tick = Tick {
                knobs: *values,
                counts,
                random: &mut self.random,
            };
            self.stage.step(scene, !self.has_started, &mut tick);
            self.has_started = true;
        }
        true
    }

    /// Acts on the keys that work everywhere, and on the menu's. False when it is time to quit.
    fn obey(&mut self, keys: &Keys) -> bool {
        let count = |key| knobs::count(keys, key, false);
        self.idle = 0;
        self.is_touring = false;
        self.changes = self.changes.wrapping_add(1);
        self.shows_help ^= count(Key::F1) != 0;
        self.shows_fps ^= count(Key::F2) != 0;
        self.is_paused ^= count(Key::F3) != 0;
        let escapes = count(Key::Escape) != 0;
        if !self.next.is_menu {
            self.next.is_menu = escapes;
        } else if escapes {
            return false;
        } else {
            self.next.scene = after(self.next.scene, count(Key::Down) - count(Key::Up));
            self.next.is_menu = count(Key::Enter) == 0;
        }
        for (&scene, &digit) in IDS.iter().zip(&Key::DIGITS[1..]) {
            if count(digit) != 0 {
                self.open(scene);
            }
        }
        true
    }

    fn open(&mut self, scene: Id) {
        self.next = Page {
            scene,
            is_menu: false,
        };
    }

    /// Fades out on the way to the next page. The menu's preview changes at once.
    fn turn_page(&mut self) {
        if self.page != self.next {
            if self.fade < Tone::STEPS && !(self.page.is_menu && self.next.is_menu) {
                self.fade += FADE_SPEED;
                return;
            }
            self.page = self.next;
            self.is_paused = false;
            self.has_started = false;
            self.changes = self.changes.wrapping_add(1);
        }
        self.fade = 0;
    }
}

#[cfg(test)]
mod tests;
