//! The token that owns the machine.

use core::{ffi::CStr, marker::PhantomData};

use crate::{Hardware, Model, runtime};

/// The calculator, as handed to `main`.
///
/// Whatever needs the OS asks for this token. It cannot reach the scene callback, so safe code
/// cannot call the OS from an interrupt:
///
/// ```compile_fail
/// # fn demo(calc: ti89::Calculator) {
/// calc.display().run(&mut &calc, |calc, _| calc.power_off(), |_, _, _| {});
/// # }
/// ```
#[derive(Debug)]
pub struct Calculator(PhantomData<*mut ()>);

impl Calculator {
    /// # Safety
    /// Only for the program's main context, never an interrupt or the scene callback.
    pub(crate) const unsafe fn new() -> Self {
        Self(PhantomData)
    }

    /// The hardware version.
    pub fn hardware(&self) -> Hardware {
        Hardware::detect()
    }

    /// The model.
    pub fn model(&self) -> Model {
        Model::detect()
    }

    /// Ends the program at once, restores the calculator and shows `message` in the status line.
    ///
    /// ```no_run
    /// # fn demo(calc: ti89::Calculator) {
    /// calc.exit(c"Level file missing");
    /// # }
    /// ```
    pub fn exit(&self, message: &'static CStr) -> ! {
        runtime::exit(message.as_ptr())
    }

    /// Runs `calls` with the scene callback and the exit chord held back, as any call to
    /// [`tigcc_sys`] needs. Gray goes on.
    ///
    /// ```no_run
    /// # fn demo(calc: ti89::Calculator) {
    /// // SAFETY: it takes no arguments and changes nothing.
    /// let free = calc.with_os(|| unsafe { ti89::tigcc_sys::HeapAvail() });
    /// # }
    /// ```
    pub fn with_os<T>(&self, calls: impl FnOnce() -> T) -> T {
        runtime::with_os(calls)
    }
}
