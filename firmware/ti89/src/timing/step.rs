//! What the scene callback is handed.

use core::marker::PhantomData;

use super::{Hw1Rate, tick};
use crate::Keys;

/// Tests on a PC run steps too.
const HAS_CLOCK: bool = cfg!(target_arch = "m68k");

/// Moves the scene on by one step.
///
/// Interrupt 1 starts it, in user mode, on a 4 KB stack of its own and with interrupts on. It is
/// never re-entered, and never runs while the loop copies the state.
pub type Callback<S> = fn(&mut S, &mut Step<S>);

/// The keys and the controls of one step.
///
/// ```
/// use ti89::{Key, Step};
///
/// fn play(lives: &mut u8, step: &mut Step<u8>) {
///     if *lives == 0 {
///         step.replace(game_over);
///     }
/// }
///
/// fn game_over(_: &mut u8, step: &mut Step<u8>) {
///     if step.keys.pressed(Key::Enter) {
///         step.quit();
///     }
/// }
/// ```
// `repr(C)`, so that the runtime can hold one for any `S`.
#[repr(C)]
pub struct Step<S> {
    /// What the keys did since the last step.
    pub keys: Keys,
    /// `None` when no scene is running.
    pub(super) callback: Option<Callback<S>>,
    changed: bool,
    main_context: PhantomData<*mut S>,
}

impl<S> Step<S> {
    pub(super) const IDLE: Self = Self {
        keys: Keys::NONE,
        callback: None,
        changed: false,
        main_context: PhantomData,
    };

    /// Runs the callback once, if the scene has not quit, and says whether there is news to draw.
    #[inline(always)]
    pub(super) fn run(&mut self, state: &mut S) -> bool {
        let Some(callback) = self.callback else {
            return false;
        };
        self.changed = true;
        callback(state, self);
        self.keys.forget_changes();
        self.changed
    }

    /// Calls `callback` from the next step on.
    pub fn replace(&mut self, callback: Callback<S>) {
        if self.callback.is_some() {
            self.callback = Some(callback);
        }
    }

    /// Makes this the last step: [`Display::run`](crate::Display::run) returns.
    pub fn quit(&mut self) {
        self.callback = None;
    }

    /// Says that this step changed nothing to be seen, so the loop may go on sleeping.
    pub fn skip_drawing(&mut self) {
        self.changed = false;
    }

    /// Sets the ticks from one step to the next, at 256 a second. 0 and 1 both mean every tick.
    pub fn set_period(&mut self, ticks: u16) {
        if HAS_CLOCK {
            tick::set_period(ticks);
        }
    }

    /// Tells the engine how fast this HW1 ticks. Later hardware ignores it.
    pub fn set_hw1_rate(&mut self, rate: Hw1Rate) {
        if HAS_CLOCK {
            tick::set_hw1_rate(rate);
        }
    }

    /// Counted ticks so far: 256 a second on every model.
    pub fn ticks(&self) -> u32 {
        tick::ticks()
    }

    /// Interrupts so far, counted or not, modulo 65,536.
    pub fn raw_ticks(&self) -> u16 {
        tick::raw_ticks()
    }
}
