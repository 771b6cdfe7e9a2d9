//! What the OS would do with the keys, were its handlers running.

use crate::{Key, keys::Tracker};

/// Without a key for this long, the calculator switches off, as it does under the OS.
const IDLE_SECONDS: u16 = 5 * 60;

/// Work that needs the OS, and so waits for the display loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    None,
    PowerOff,
    Darker,
    Lighter,
}

pub(super) struct SystemKeys {
    pub request: Request,
    pub idle_seconds: u16,
}

impl SystemKeys {
    pub const NEW: Self = Self {
        request: Request::None,
        idle_seconds: 0,
    };

    pub fn on_keys_down(&mut self, tracker: &mut Tracker) {
        self.idle_seconds = 0;
        let diamond = tracker.keys.held(Key::Diamond);
        if (diamond || tracker.keys.held(Key::Second)) && tracker.steal(Key::On) {
            self.request = Request::PowerOff;
        } else if diamond && tracker.steal(Key::Plus) {
            self.request = Request::Darker;
        } else if diamond && tracker.steal(Key::Minus) {
            self.request = Request::Lighter;
        }
    }

    pub fn on_second(&mut self) {
        self.idle_seconds = self.idle_seconds.wrapping_add(1);
        if self.idle_seconds == IDLE_SECONDS {
            self.request = Request::PowerOff;
        }
    }
}
