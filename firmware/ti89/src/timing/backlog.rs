//! The steps that have fallen due and not yet run, each with its keys.

use core::{
    ptr,
    sync::atomic::{Ordering, compiler_fence},
};

use super::MAX_BACKLOG;
use crate::{Keys, shared::Shared};

/// The room that a backlog needs. It is the display's, since a static would count in the file.
pub(crate) type Slots = [Keys; MAX_BACKLOG as usize];

/// A queue with one writer, the tick, and one reader: the callback or the program's loop. Each
/// changes only its own count.
pub(crate) struct Backlog {
    slots: Shared<*mut Slots>,
    added: Shared<u16>,
    taken: Shared<u16>,
}

impl Backlog {
    pub const fn new() -> Self {
        Self {
            slots: Shared::new(ptr::null_mut()),
            added: Shared::new(0),
            taken: Shared::new(0),
        }
    }

    /// # Safety
    /// The backlog is empty, and `slots` are its own until it has been cleared after the last `push`.
    pub unsafe fn set_slots(&self, slots: *mut Slots) {
        self.slots.set(slots);
    }

    fn slot(&self, count: u16) -> *mut Keys {
        let index = usize::from(count % MAX_BACKLOG);
        self.slots.get().cast::<Keys>().wrapping_add(index)
    }

    pub fn len(&self) -> u16 {
        self.added.get().wrapping_sub(self.taken.get())
    }

    pub fn clear(&self) {
        self.taken.set(self.added.get());
    }

    /// Adds a step, which takes the presses and releases out of `keys`. A full backlog drops the
    /// step, and leaves them for the next.
    ///
    /// # Safety
    /// It has slots.
    #[inline(always)]
    pub unsafe fn push(&self, keys: &mut Keys) {
        if self.len() < MAX_BACKLOG {
            // SAFETY: the slot is free, so the reader is not looking at it.
            unsafe { self.slot(self.added.get()).write(*keys) };
            keys.forget_changes();
            self.added.update(|count| count.wrapping_add(1));
        }
    }

    /// Takes the oldest step, and puts its keys in `keys`. False if there is none.
    #[inline(never)]
    pub fn pop_into(&self, keys: &mut Keys) -> bool {
        let taken = self.taken.get();
        if taken == self.added.get() {
            return false;
        }
        compiler_fence(Ordering::SeqCst);
        // SAFETY: `push` has filled the slot, and leaves it alone until it is counted as taken.
        unsafe { self.slot(taken).copy_to_nonoverlapping(keys, 1) };
        compiler_fence(Ordering::SeqCst);
        self.taken.set(taken.wrapping_add(1));
        true
    }

    #[inline(always)]
    pub fn pop(&self) -> Option<Keys> {
        let mut keys = Keys::NONE;
        self.pop_into(&mut keys).then_some(keys)
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::VecDeque, iter};

    use super::*;
    use crate::{Key, math::Random};

    fn with_backlog(test: impl FnOnce(&Backlog, &dyn Fn(&mut Keys))) {
        let (backlog, mut slots) = (Backlog::new(), [Keys::NONE; _]);
        // SAFETY: the slots outlast the test.
        unsafe { backlog.set_slots(&raw mut slots) };
        // SAFETY: it has just been given them.
        test(&backlog, &|keys| unsafe { backlog.push(keys) });
    }

    #[test]
    fn steps_come_out_in_order_with_their_own_keys_while_the_counts_wrap() {
        with_backlog(|backlog, push| {
            let (mut random, mut model) = (Random::new(1), VecDeque::new());
            for _ in 0..10_000 {
                for _ in 0..random.below(MAX_BACKLOG + 1 - backlog.len()) {
                    let mut keys = Keys::NONE.with_pressed(Key::DIGITS[random.below(10) as usize]);
                    model.push_back(keys);
                    push(&mut keys);
                    assert!(!keys.any_pressed());
                }
                for _ in 0..random.below(40) {
                    assert_eq!(backlog.pop(), model.pop_front());
                }
            }
        });
    }

    #[test]
    fn a_full_backlog_drops_steps_but_no_press() {
        with_backlog(|backlog, push| {
            let mut keys = Keys::NONE;
            (0..100).for_each(|_| push(&mut keys));
            keys = keys.with_pressed(Key::Enter);
            push(&mut keys);
            let made_up = iter::from_fn(|| backlog.pop()).filter(|keys| *keys == Keys::NONE);
            assert_eq!(made_up.count(), usize::from(MAX_BACKLOG));
            push(&mut keys);
            assert!(backlog.pop().unwrap().pressed(Key::Enter));
        });
    }
}
