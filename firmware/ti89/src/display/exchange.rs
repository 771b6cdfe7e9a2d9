//! What the display and a gray driver tell each other.

use core::ptr;

use crate::shared::Shared;

/// A picture is given by the address of its light plane, which the dark plane follows.
pub(super) struct Exchange {
    /// The picture to show from the next gray cycle on.
    pub next: Shared<*const u8>,
    /// The picture that the driver is reading, or null.
    pub reading: Shared<*const u8>,
    /// Set by the display after `next`, and cleared by the driver as it takes that.
    pub is_unseen: Shared<bool>,
}

pub(super) static EXCHANGE: Exchange = Exchange {
    next: Shared::new(ptr::null()),
    reading: Shared::new(ptr::null()),
    is_unseen: Shared::new(false),
};

impl Exchange {
    #[inline(always)]
    pub fn take_next(&self) -> *const u8 {
        self.is_unseen.set(false);
        self.next.get()
    }
}
