//! What the scene callback is handed.

use core::marker::PhantomData;

use super::{
    Hw1Rate,
    tick::{self, CLOCK},
};
use crate::Keys;

/// Tests on a PC run steps too.
const HAS_CLOCK: bool = cfg!(target_arch = "m68k");

/// Moves the scene on by one step.
///
/// Interrupt 1 starts it, in user mode and with interrupts on, on a stack of its own: 4 KB, or
/// 2 KB and twice the state's size if that is more. It is never re-entered, and never runs while the loop copies the state.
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
    /// The callback's stack. `*game = Game::new()` may hold two copies of the state there.
    const STACK_BYTES: usize = match 2048 + 2 * size_of::<S>() {
        ..4096 => 4096,
        bytes => bytes,
    };

    #[inline(always)]
    pub(super) const fn new(keys: Keys, callback: Option<Callback<S>>) -> Self {
        Self {
            keys,
            callback,
            changed: false,
            main_context: PhantomData,
        }
    }

    /// Tells the linker of a callback. That sizes the stack, and refuses one that cannot fit it.
    #[inline(always)]
    pub(super) fn declare(callback: Callback<S>) {
        #[cfg(target_arch = "m68k")]
        // SAFETY: it is a comment, and the linker makes no code of it.
        unsafe {
            m68k_asm!(
                "| ti89 step {} {} {}",
                in(reg_addr) callback,
                in(reg_data) Self::STACK_BYTES,
                in(reg_data) Self::STACK_BYTES + crate::runtime::stack::SLACK_BYTES,
                options(readonly, nostack, preserves_flags),
            );
        }
    }

    /// Runs the callback once, if the scene has not quit, and says whether there is news to draw.
    #[inline(always)]
    pub(super) fn run(&mut self, state: &mut S) -> bool {
        let Some(callback) = self.callback else {
            return false;
        };
        self.changed = true;
        callback(state, self);
        self.changed
    }

    /// Calls `callback` from the next step on.
    #[inline(always)]
    pub fn replace(&mut self, callback: Callback<S>) {
        Self::declare(callback);
        if self.callback.is_some() {
            self.callback = Some(callback);
        }
    }

    /// Makes this the last step. [`Display::run`](crate::Display::run) draws it, and returns.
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
            CLOCK.period.set(ticks);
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
        CLOCK.ticks.get()
    }

    /// Interrupts so far, counted or not, modulo 65,536.
    pub fn raw_ticks(&self) -> u16 {
        CLOCK.raw_ticks.get()
    }
}
