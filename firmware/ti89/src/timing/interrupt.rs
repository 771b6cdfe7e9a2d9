//! Interrupt 1 after gray has been served: the clock, the keys, and the start of the callback.

use core::{mem, ptr};

use super::{
    Callback, Hw1Rate, Request, Step, TICKS_PER_SECOND, clock::Clock, system_keys::SystemKeys,
};
use crate::{
    Hardware,
    keys::{Tracker, matrix},
    runtime::{self, RUNTIME, stack, vectors::Interrupt},
};

/// Longer than a key bounces, and shorter than any tap.
const TICKS_PER_KEY_SAMPLE: u16 = 4;

/// The interrupt has all of this to itself while it runs. Other code reads and writes single
/// fields, through `get!` and `set!`.
#[repr(C)]
struct Timing {
    /// The handler that serves gray, and the top of the callback's stack. Assembly reads these.
    gray_handler: usize,
    stack_top: *mut u8,
    stack_limit: usize,
    clock: Clock,
    tracker: Tracker,
    keys_were_down: bool,
    system: SystemKeys,
    /// The callback's while it runs, from here down.
    state: *mut (),
    steps: u16,
    has_news: bool,
}

#[cfg_attr(target_arch = "m68k", unsafe(link_section = ".data"))]
static mut TIMING: Timing = Timing {
    gray_handler: 0,
    stack_top: ptr::null_mut(),
    stack_limit: 0,
    clock: Clock::NEW,
    tracker: Tracker::NEW,
    keys_were_down: true,
    system: SystemKeys::NEW,
    state: ptr::null_mut(),
    steps: 0,
    has_news: false,
};

/// Apart from `TIMING`, because the callback holds a `&mut` to it while ticks go on.
static mut STEP: Step<()> = Step::IDLE;

macro_rules! get {
    ($($place:tt)*) => {
        // SAFETY: one instruction, and no reference is made.
        unsafe { (&raw const $($place)*).read_volatile() }
    };
}

macro_rules! set {
    ($place:expr, $value:expr) => {{
        let value = $value;
        // SAFETY: as in `get!`.
        unsafe { (&raw mut $place).write_volatile(value) }
    }};
}

#[inline(never)]
extern "C" fn handler() -> ! {
    // SAFETY: each part saves the registers that a C function may spoil. `on_tick` asks for the
    // callback only when user mode was interrupted, so the frame can move to the user stack.
    unsafe {
        m68k_asm!(
            ".cfi_undefined 24", // Tells a debugger that the stack ends here.
            // Gray first: a made-up frame brings its `rte` back here.
            "   pea 1f(%pc)",
            "   move.w %sr,-(%sp)",
            "   move.l {timing}(%pc),-(%sp)",
            "   rts",
            "1: movem.l %d0-%d1/%a0-%a1,-(%sp)",
            "   move.l 14(%sp),-(%sp)",
            "   jbsr {on_tick}",
            "   addq.l #4,%sp",
            "   tst.w %d0",
            "   beq.s 2f",
            "   move.l %usp,%a0",
            "   move.l 18(%sp),-(%a0)",
            "   move.w 16(%sp),-(%a0)",
            "   move.l %a0,%usp",
            "   lea 3f(%pc),%a0",
            "   move.l %a0,18(%sp)",
            "2: movem.l (%sp)+,%d0-%d1/%a0-%a1",
            "   rte",

            // User mode from here. The flag falls only once the callback's stack is free again.
            "3: movem.l %d0-%d1/%a0-%a1,-(%sp)",
            "   move.l %sp,%a0",
            "   move.l {timing}+4(%pc),%sp",
            "   move.l %a0,-(%sp)",
            "   jbsr {run_steps}",
            "   move.l (%sp),%sp",
            "   lea {runtime}+{in_callback}(%pc),%a0",
            "   sf (%a0)",
            "   movem.l (%sp)+,%d0-%d1/%a0-%a1",
            "   rtr",
            timing = sym TIMING,
            runtime = sym RUNTIME,
            in_callback = const runtime::IN_CALLBACK_OFFSET,
            on_tick = sym on_tick,
            run_steps = sym run_steps,
            options(noreturn),
        )
    }
}

/// The low word of `interrupted` is the status register. Gives the number of steps to run.
extern "C" fn on_tick(interrupted: u32) -> u16 {
    // SAFETY: nothing else runs until this returns, and no other code holds a reference.
    let timing = || unsafe { (&raw mut TIMING).as_mut_unchecked() };
    let clock = &mut timing().clock;
    if clock.tick() && clock.is_at_multiple_of(TICKS_PER_KEY_SAMPLE) {
        sample_keys(timing());
    }
    if timing().clock.has_steps() {
        hand_over_steps(timing(), interrupted as u16)
    } else {
        0
    }
}

/// Apart from `on_tick`, so that most ticks save no registers.
#[inline(never)]
fn hand_over_steps(timing: &mut Timing, status_register: u16) -> u16 {
    const SUPERVISOR: u16 = 0x2000;
    let is_busy = status_register & SUPERVISOR != 0
        || RUNTIME.locks.get() != 0
        || RUNTIME.in_callback.get()
        || !is_running();
    let steps = timing.clock.take_steps(is_busy);
    if steps != 0 {
        RUNTIME.in_callback.set(true);
        timing.steps = steps;
        // SAFETY: the callback is not running, so nothing borrows its step.
        unsafe { STEP.keys = timing.tracker.keys };
        timing.tracker.keys.forget_changes();
    }
    steps
}

#[inline(never)]
fn sample_keys(timing: &mut Timing) {
    if timing.clock.is_at_multiple_of(TICKS_PER_SECOND) {
        timing.system.on_second();
    }
    let any_is_down = matrix::any_is_down();
    if mem::replace(&mut timing.keys_were_down, any_is_down) || any_is_down {
        read_keys(timing);
    }
}

#[inline(never)]
fn read_keys(timing: &mut Timing) {
    let mut rows = [0; 8];
    matrix::scan(&mut rows);
    // A key may have gone down since the quick look.
    timing.keys_were_down |= rows != [0; 8];
    timing.tracker.sample(&rows);
    timing.system.on_keys_down(&mut timing.tracker);
}

/// Runs on the callback's stack.
extern "C" fn run_steps() {
    let step = &raw mut STEP;
    let state = get!(TIMING.state);
    // SAFETY: while the callback runs, the interrupt leaves the step alone.
    let step = unsafe { step.as_mut_unchecked() };
    stack::with_limit(get!(TIMING.stack_limit), || {
        for _ in 0..get!(TIMING.steps) {
            let Some(callback) = step.callback else { break };
            step.changed = true;
            // SAFETY: `start_scene` was promised that the state is free whenever a callback can
            // start.
            callback(unsafe { &mut *state }, step);
            if step.changed {
                set!(TIMING.has_news, true);
            }
            step.keys.forget_changes();
        }
    });
}

/// Says where gray is served and where the callback's stack is.
///
/// # Safety
/// The stack is the callback's until the vector is restored, and `size` is even.
pub(crate) unsafe fn set_up(gray_handler: usize, stack: *mut u8, size: usize) {
    set!(TIMING.gray_handler, gray_handler);
    set!(TIMING.stack_limit, stack.addr() + stack::SLACK_BYTES);
    set!(TIMING.stack_top, stack.wrapping_add(size));
    set_hw1_rate(Hw1Rate::DEFAULT);
}

/// Starts the clock and the keys, if they have not started. Until then the interrupt is gray's alone.
pub(crate) fn start_clock() {
    // SAFETY: `handler` is an interrupt handler, and `set_up` has run, as there is a display.
    unsafe { Interrupt::Tick.set_handler(handler as *const () as usize) };
}

/// Has the OS's handler run on each tick too, right after gray.
pub(crate) fn chain_to_os() {
    #[cfg_attr(target_arch = "m68k", unsafe(link_section = ".data"))]
    static mut HANDLERS: [usize; 2] = [0; 2];

    #[inline(never)]
    extern "C" fn both() -> ! {
        // SAFETY: the made-up frame sends gray's `rte` to the OS's handler, which takes the real one.
        unsafe {
            m68k_asm!(
                "move.l {handlers}+4(%pc),-(%sp)",
                "move.w %sr,-(%sp)",
                "move.l {handlers}(%pc),-(%sp)",
                "rts",
                handlers = sym HANDLERS,
                options(noreturn),
            )
        }
    }

    let (gray, both) = (get!(TIMING.gray_handler), both as *const () as usize);
    if gray != both {
        set!(HANDLERS, [gray, Interrupt::Tick.os_handler()]);
        set!(TIMING.gray_handler, both);
    }
    start_clock();
}

/// Starts calling `callback`, a period from now.
///
/// # Safety
/// Until `is_running` is false, `state` is valid and is touched only with the callback deferred.
#[inline(always)]
pub(crate) unsafe fn start_scene<S>(state: *mut S, callback: Callback<S>) {
    // SAFETY: the two differ only in what their pointers point at.
    start_erased(state.cast(), unsafe {
        mem::transmute::<Callback<S>, Callback<()>>(callback)
    });
}

#[inline(never)]
fn start_erased(state: *mut (), callback: Callback<()>) {
    start_clock();
    // Just after a tick, so that the next one cannot fall within the restart.
    crate::ports::sleep();
    // SAFETY: should one fall there all the same, the first step is one tick off.
    unsafe { (&raw mut TIMING.clock).as_mut_unchecked().restart_steps() };
    set!(TIMING.state, state);
    set!(TIMING.has_news, true);
    core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);
    set!(STEP.callback, Some(callback));
}

pub(crate) fn is_running() -> bool {
    get!(STEP.callback).is_some()
}

/// Whether the scene has changed since `clear_news`.
pub(crate) fn has_news() -> bool {
    get!(TIMING.has_news)
}

pub(crate) fn clear_news() {
    set!(TIMING.has_news, false);
}

pub(crate) fn take_request() -> Request {
    let request = get!(TIMING.system.request);
    if request != Request::None {
        set!(TIMING.system.request, Request::None);
    }
    request
}

/// Keys that are down now do not count until they have been released. The OS must have the tick.
pub(crate) fn forget_keys() {
    // SAFETY: our handler is not installed, so this is the only user.
    unsafe {
        TIMING.tracker = Tracker::NEW;
        TIMING.system = SystemKeys::NEW;
        TIMING.keys_were_down = true;
    }
}

#[inline(never)]
pub(crate) fn set_hw1_rate(rate: Hw1Rate) {
    if Hardware::detect() == Hardware::Hw1 {
        // A tick that sees half of this miscounts once, at worst.
        set!(TIMING.clock.rate, rate);
    }
}

pub(crate) fn set_period(ticks: u16) {
    set!(TIMING.clock.period, ticks);
}

/// Counted ticks since the clock started, from any context.
pub(crate) fn ticks() -> u32 {
    get!(TIMING.clock.ticks)
}

pub(crate) fn raw_ticks() -> u16 {
    get!(TIMING.clock.raw_ticks)
}

pub(crate) fn fps() -> u16 {
    get!(TIMING.clock.fps)
}

pub(crate) fn count_picture() {
    set!(
        TIMING.clock.pictures,
        get!(TIMING.clock.pictures).wrapping_add(1)
    );
}
