//! The scene that is running, and its callback's trip to a stack of its own.

use core::{
    mem, ptr,
    sync::atomic::{Ordering, compiler_fence},
};

use super::{Callback, Step, tick};
use crate::{
    Keys,
    runtime::{self, RUNTIME, stack},
    shared::Shared,
};

pub(crate) const STACK_BYTES: usize = 4096 + stack::SLACK_BYTES;

#[repr(C)]
struct Scene {
    /// `enter` expects it first.
    stack_top: Shared<*mut u8>,
    state: Shared<*mut ()>,
    /// How many the callback is to run.
    steps: Shared<u16>,
    has_news: Shared<bool>,
}

#[cfg_attr(target_arch = "m68k", unsafe(link_section = ".data"))]
static SCENE: Scene = Scene {
    stack_top: Shared::new(ptr::null_mut()),
    state: Shared::new(ptr::null_mut()),
    steps: Shared::new(0),
    has_news: Shared::new(false),
};

/// The callback holds a `&mut` to this while it runs.
static mut STEP: Step<()> = Step::IDLE;

/// # Safety
/// The `STACK_BYTES` at the even address `bottom` are the callback's until the tick is the OS's again.
pub(crate) unsafe fn set_stack(bottom: *mut u8) {
    SCENE.stack_top.set(bottom.wrapping_add(STACK_BYTES));
}

/// Starts calling `callback`, a period from now.
///
/// # Safety
/// Until `is_running` is false, `state` is valid and is touched only with the callback deferred.
#[inline(always)]
pub(crate) unsafe fn start<S>(state: *mut S, callback: Callback<S>) {
    // SAFETY: the two differ only in what their pointers point at.
    start_erased(state.cast(), unsafe {
        mem::transmute::<Callback<S>, Callback<()>>(callback)
    });
}

#[inline(never)]
fn start_erased(state: *mut (), callback: Callback<()>) {
    tick::start_clock();
    tick::restart_steps();
    SCENE.state.set(state);
    SCENE.has_news.set(true);
    compiler_fence(Ordering::SeqCst);
    // SAFETY: no scene is running, and this is one instruction.
    unsafe { (&raw mut STEP.callback).write_volatile(Some(callback)) };
}

pub(crate) fn is_running() -> bool {
    // SAFETY: one instruction, and no reference is made.
    unsafe { (&raw const STEP.callback).read_volatile() }.is_some()
}

/// Whether the callback is running or deferred.
pub(super) fn is_busy() -> bool {
    RUNTIME.locks.get() != 0 || RUNTIME.in_callback.get()
}

/// Whether the scene has changed since `clear_news`.
pub(crate) fn has_news() -> bool {
    SCENE.has_news.get()
}

pub(crate) fn clear_news() {
    SCENE.has_news.set(false);
}

/// # Safety
/// Only from the tick, while the scene is not busy. `enter` must follow.
pub(super) unsafe fn prepare_steps(steps: u16, keys: &Keys) {
    RUNTIME.in_callback.set(true);
    SCENE.steps.set(steps);
    // SAFETY: the callback is not running, so nothing borrows its step.
    unsafe { STEP.keys = *keys };
}

/// The tick returns here, in user mode, with the interrupted code's flags and address on the stack.
#[inline(never)]
pub(super) extern "C" fn enter() -> ! {
    // SAFETY: saves the registers that a C function may spoil. The flag falls only once the
    // callback's stack is free again.
    unsafe {
        m68k_asm!(
            ".cfi_undefined 24", // Tells a debugger that the stack ends here.
            "movem.l %d0-%d1/%a0-%a1,-(%sp)",
            "move.l %sp,%a0",
            "move.l {scene}(%pc),%sp",
            "move.l %a0,-(%sp)",
            "jbsr {run_steps}",
            "move.l (%sp),%sp",
            "lea {runtime}+{in_callback}(%pc),%a0",
            "sf (%a0)",
            "movem.l (%sp)+,%d0-%d1/%a0-%a1",
            "rtr",
            scene = sym SCENE,
            runtime = sym RUNTIME,
            in_callback = const runtime::IN_CALLBACK_OFFSET,
            run_steps = sym run_steps,
            options(noreturn),
        )
    }
}

extern "C" fn run_steps() {
    // SAFETY: while the callback runs, the tick leaves the step alone.
    let step = unsafe { (&raw mut STEP).as_mut_unchecked() };
    let bottom = SCENE.stack_top.get().addr() - STACK_BYTES;
    stack::with_limit(bottom + stack::SLACK_BYTES, || {
        for _ in 0..SCENE.steps.get() {
            // SAFETY: `start` was promised that the state is free until `Display::run` sees the
            // scene end, which it cannot do before this returns.
            if step.run(unsafe { &mut *SCENE.state.get() }) {
                SCENE.has_news.set(true);
            }
        }
    });
}
