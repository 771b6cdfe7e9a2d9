//! Four grays, and the loop that draws them.

mod copying;
mod flipping;
mod launch_screen;
mod planes;

use core::marker::PhantomData;

pub(crate) use planes::clear_border;

use crate::{
    Calculator, Frame, Hardware,
    heap::OutOfMemory,
    keys, ports,
    runtime::{self, RUNTIME, vectors::Interrupt},
    shared::Shared,
    timing::{Callback, Hw1Rate, Request, scene, tick},
};

/// What the display loop and a gray driver tell each other. A plane is given by its distance from
/// the LCD's memory, which leaves the top byte free.
#[repr(C)]
struct Exchange {
    /// The light plane of the picture to show next, with `UNSEEN` set until the driver takes it.
    next: Shared<usize>,
    /// The plane that the driver is reading. Any other value when it is done with the picture.
    reading: Shared<usize>,
}

const UNSEEN: usize = 0xFF00_0000;

/// It lies within the copying driver, where that reaches it fastest.
fn exchange() -> &'static Exchange {
    &copying::ti89_gray_exchange
}

/// The gray screen. While it lives, the engine has the interrupts and the keyboard.
///
/// ```no_run
/// use ti89::{Key, Step};
///
/// fn count(steps: &mut u16, step: &mut Step<u16>) {
///     *steps += 1;
///     if step.keys.pressed(Key::Escape) {
///         step.quit();
///     }
/// }
///
/// # fn demo(calc: ti89::Calculator) {
/// calc.display().run(&mut 0, count, |steps, frame, _| { /* draw */ });
/// # }
/// ```
#[derive(Debug)]
pub struct Display(PhantomData<Calculator>);

/// Facts about the picture being drawn.
#[derive(Debug)]
pub struct Picture(PhantomData<Calculator>);

impl Picture {
    /// Pictures drawn in the last whole second.
    pub fn fps(&self) -> u16 {
        tick::fps()
    }

    /// Which frame this is, 0 or 1. It still holds what was last drawn in it.
    ///
    /// The two take turns, except on HW1, where every picture is drawn in frame 0.
    pub fn buffer(&self) -> usize {
        planes::frame_index()
    }
}

impl Calculator {
    /// Starts gray, on a white screen. It takes 20 KB of the heap, or 27 KB on HW1; without them
    /// the program ends with a message in the status line.
    ///
    /// # Panics
    /// If there is a display already.
    pub fn display(&self) -> Display {
        assert!(
            RUNTIME.shut_down.get().is_none(),
            "there is a display already"
        );
        let is_hw1 = Hardware::detect() == Hardware::Hw1;
        let Some(origin) = planes::allocate(is_hw1) else {
            OutOfMemory.exit()
        };
        let gray = match is_hw1 {
            true => flipping::prepare(),
            false => copying::prepare(origin),
        };
        tick::set_up(gray);
        RUNTIME.shut_down.set(Some(shut_down));
        // SAFETY: the stack and the planes last until `drop` has taken the handlers out.
        unsafe {
            scene::set_stack(planes::callback_stack());
            // The OS's handlers scan the keys and draw on the screen.
            let quiet = quiet_handler as *const () as usize;
            Interrupt::Key.set_handler(quiet);
            Interrupt::Timer.set_handler(quiet + ACKNOWLEDGE_BYTES);
            Interrupt::Tick.set_handler(gray);
        }
        clear_border();
        Display(PhantomData)
    }
}

const ACKNOWLEDGE_BYTES: usize = 6;

#[inline(never)]
extern "C" fn quiet_handler() -> ! {
    // SAFETY: acknowledges interrupt 2, and changes no register.
    unsafe { m68k_asm!("move.b %d0,0x60001B", "rte", options(noreturn)) }
}

/// Also runs after an abort, with the callback deferred for good.
extern "C" fn shut_down() {
    keys::wait_for_release();
    // SAFETY: they are the OS's own handlers.
    unsafe {
        Interrupt::Tick.set_handler(Interrupt::Tick.os_handler());
        Interrupt::Key.set_handler(Interrupt::Key.os_handler());
        Interrupt::Timer.set_handler(Interrupt::Timer.os_handler());
    }
    flipping::show_os_screen();
    // SAFETY: the callers hold the lock. Its timer stood still, and may be about to run out.
    unsafe { tigcc_sys::OSTimerRestart(tigcc_sys::APD_TIMER) };
    RUNTIME.shut_down.set(None);
}

impl Drop for Display {
    fn drop(&mut self) {
        runtime::with_os(|| shut_down());
        planes::free();
    }
}

impl Display {
    /// Plays a scene until its callback calls [`quit`](crate::Step::quit).
    ///
    /// `step` changes `state` at a fixed rate, from the interrupt. `draw` gets a copy of the whole
    /// state after each change, as often as it can keep up, and the CPU sleeps in between. The
    /// frame is not cleared: see [`Picture::buffer`].
    ///
    /// Meanwhile the system keys work as under the OS: 2nd+ON, diamond+ON and five minutes without
    /// a key switch off, and diamond with + or - sets the contrast.
    #[inline(always)]
    pub fn run<S: Clone + Send>(
        &mut self,
        state: &mut S,
        step: Callback<S>,
        mut draw: impl FnMut(&S, &mut Frame, &Picture),
    ) {
        let state = &raw mut *state;
        // SAFETY: the state is borrowed until the scene has ended, and read only under the lock.
        // Nothing else leaves this loop but an abort, which stops the callback too.
        unsafe { scene::start(state, step) };
        while wait_for_news() {
            // SAFETY: `self` is borrowed, so this is the only reference to the frame.
            let frame = unsafe { &mut *planes::next_frame() };
            let snapshot = runtime::with_callback_deferred(|| {
                scene::clear_news();
                // SAFETY: as above.
                unsafe { (*state).clone() }
            });
            draw(&snapshot, frame, &Picture(PhantomData));
            planes::commit();
        }
    }

    /// Draws one picture, outside any scene. It stays until the next.
    ///
    /// ```no_run
    /// # fn demo(calc: ti89::Calculator) {
    /// let mut display = calc.display();
    /// display.show(|frame| frame.copy_launch_screen(&calc));
    /// display.sleep(2 * ti89::timing::TICKS_PER_SECOND);
    /// # }
    /// ```
    pub fn show(&mut self, draw: impl FnOnce(&mut Frame)) {
        // SAFETY: `self` is borrowed, so this is the only reference to the frame.
        draw(unsafe { &mut *planes::next_frame() });
        planes::commit();
    }

    /// Sleeps for `ticks`, at 256 a second.
    pub fn sleep(&mut self, ticks: u16) {
        tick::start_clock();
        let start = tick::ticks();
        while tick::ticks().wrapping_sub(start) < u32::from(ticks) {
            ports::sleep();
        }
    }

    /// Sets the ticks from one step to the next, for this scene and later ones. It is 10 at first.
    pub fn set_period(&mut self, ticks: u16) {
        tick::set_period(ticks);
    }

    /// Tells the engine how fast this HW1 ticks. Later hardware ignores it.
    pub fn set_hw1_rate(&mut self, rate: Hw1Rate) {
        tick::set_hw1_rate(rate);
    }

    /// Runs the OS's handler of interrupt 1 too, so that its key queue fills. That handler draws
    /// status indicators over the picture, and is slow.
    pub fn chain_to_os(&mut self) {
        tick::chain_to_os();
    }
}

/// Sleeps until there is something to draw, serving the system keys. False once the scene has quit.
#[inline(never)]
fn wait_for_news() -> bool {
    // SAFETY: only the display loop calls this.
    let calc = unsafe { Calculator::new() };
    while scene::is_running() {
        match tick::take_request() {
            Request::None => {}
            Request::PowerOff => calc.power_off(),
            Request::Darker => calc.contrast_up(),
            Request::Lighter => calc.contrast_down(),
        }
        if scene::has_news() {
            return true;
        }
        ports::sleep();
    }
    core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);
    false
}
