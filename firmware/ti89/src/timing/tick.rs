//! Interrupt 1 after gray has been served: the clock, the keys, and the steps that fall due.

use core::mem;

use super::{Hw1Rate, Request, TICKS_PER_SECOND, clock::Clock, scene, system_keys::SystemKeys};
use crate::{
    Hardware,
    keys::{Tracker, matrix},
    runtime::vectors::Interrupt,
    shared::Shared,
};

/// Longer than a key bounces, and shorter than any tap.
const TICKS_PER_KEY_SAMPLE: u16 = 4;

/// The interrupt has all of this to itself while it runs. Other code reads and writes single
/// fields, through `get!` and `set!`.
#[repr(C)]
struct Timing {
    /// The handler that serves gray. `handler` expects it first.
    gray_handler: usize,
    clock: Clock,
    tracker: Tracker,
    keys_were_down: bool,
    system: SystemKeys,
}

#[cfg_attr(target_arch = "m68k", unsafe(link_section = ".data"))]
static mut TIMING: Timing = Timing {
    gray_handler: 0,
    clock: Clock::NEW,
    tracker: Tracker::NEW,
    keys_were_down: true,
    system: SystemKeys::NEW,
};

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
    // SAFETY: saves the registers that a C function may spoil. `on_tick` asks for the callback only
    // when user mode was interrupted, so the frame can move to the user stack.
    unsafe {
        m68k_asm!(
            ".cfi_undefined 24", // Tells a debugger that the stack ends here.
            // Gray first: a made-up frame brings its `rte` back here.
            "   pea 1f(%pc)",
            "   move.w %sr,-(%sp)",
            "   move.l {timing}(%pc),-(%sp)",
            "   rts",
            "1: movem.l %d0-%d1/%a0-%a1,-(%sp)",
            "   jbsr {on_tick}",
            "   tst.b %d0",
            "   beq.s 2f",
            "   btst #{supervisor}-8,16(%sp)",
            "   bne.s 2f",
            "   jbsr {hand_over_steps}",
            "   tst.b %d0",
            "   beq.s 2f",
            "   move.l %usp,%a0",
            "   move.l 18(%sp),-(%a0)",
            "   move.w 16(%sp),-(%a0)",
            "   move.l %a0,%usp",
            "   lea {enter_scene}(%pc),%a0",
            "   move.l %a0,18(%sp)",
            "2: movem.l (%sp)+,%d0-%d1/%a0-%a1",
            "   rte",
            timing = sym TIMING,
            supervisor = const 13,
            on_tick = sym on_tick,
            hand_over_steps = sym hand_over_steps,
            enter_scene = sym scene::enter,
            options(noreturn),
        )
    }
}

/// # Safety
/// Only for the handler, or while it is not installed, and for one reference at a time.
#[inline(always)]
unsafe fn timing() -> &'static mut Timing {
    // SAFETY: other code makes no reference.
    unsafe { (&raw mut TIMING).as_mut_unchecked() }
}

/// Says whether steps are due.
extern "C" fn on_tick() -> bool {
    // SAFETY: this is the handler.
    let timing = unsafe { timing() };
    if timing.clock.tick() && timing.clock.is_at_multiple_of(TICKS_PER_KEY_SAMPLE) {
        return sample_keys(timing);
    }
    timing.clock.has_steps()
}

/// Says whether the callback is to start.
extern "C" fn hand_over_steps() -> bool {
    // SAFETY: this is the handler.
    let timing = unsafe { timing() };
    if !scene::is_running() {
        timing.clock.restart_steps();
    }
    let steps = timing.clock.take_steps(scene::is_busy());
    if steps != 0 {
        // SAFETY: this is the handler, and the scene is not busy.
        unsafe { scene::prepare_steps(steps, &timing.tracker.keys) };
        timing.tracker.keys.forget_changes();
    }
    steps != 0
}

/// Apart from `on_tick`, and with its result, so that most ticks save no registers.
#[inline(never)]
fn sample_keys(timing: &mut Timing) -> bool {
    if timing.clock.is_at_multiple_of(TICKS_PER_SECOND) {
        timing.system.on_second();
    }
    let any_is_down = matrix::any_is_down();
    if mem::replace(&mut timing.keys_were_down, any_is_down) || any_is_down {
        read_keys(timing);
    }
    timing.clock.has_steps()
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

/// Says where gray is served. The OS must have the tick.
pub(crate) fn set_up(gray_handler: usize) {
    set!(TIMING.gray_handler, gray_handler);
    set_hw1_rate(Hw1Rate::DEFAULT);
    forget_keys();
}

/// Starts the clock and the keys, if they have not started. Until then the interrupt is gray's alone.
pub(crate) fn start_clock() {
    // SAFETY: `handler` is an interrupt handler, and `set_up` has run, as there is a display.
    unsafe { Interrupt::Tick.set_handler(handler as *const () as usize) };
}

/// Has the OS's handler run on each tick too, right after gray.
pub(crate) fn chain_to_os() {
    #[cfg_attr(target_arch = "m68k", unsafe(link_section = ".data"))]
    static HANDLERS: [Shared<usize>; 2] = [Shared::new(0), Shared::new(0)];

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
        HANDLERS[0].set(gray);
        HANDLERS[1].set(Interrupt::Tick.os_handler());
        set!(TIMING.gray_handler, both);
    }
    start_clock();
}

/// Makes the next step fall a whole period from now.
pub(super) fn restart_steps() {
    // Just after a tick, so that the next one cannot fall within the restart.
    crate::ports::sleep();
    // SAFETY: should one fall there all the same, the first step is one tick off.
    unsafe { (&raw mut TIMING.clock).as_mut_unchecked().restart_steps() };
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
    // SAFETY: the handler is not installed.
    let timing = unsafe { timing() };
    timing.tracker = Tracker::NEW;
    timing.system = SystemKeys::NEW;
    timing.keys_were_down = true;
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
