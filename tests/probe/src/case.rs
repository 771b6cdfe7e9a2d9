//! What the probe can be asked to do. The tests compile this file too.

macro_rules! cases {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// Passed as the run's argument. The high word is HW1's rate, or 0 for the default.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Case { $($(#[$doc])* $name,)* }

        impl Case {
            /// In the order of their numbers.
            #[allow(dead_code, reason = "only the probe decodes")]
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

cases! {
    /// Four bars from white to black, until ESC.
    Bars,
    /// Numbered pictures, drawn at an uneven pace.
    Flicker,
    /// Pictures that take about 400,000 cycles each. A result says whether each frame was as last left.
    SlowPictures,
    /// A result for each step, with little drawing.
    LightLoad,
    /// The same, with drawing that takes many steps.
    HeavyLoad,
    /// The same, with a callback that outlasts a tick and sometimes a few steps.
    SlowCallback,
    /// A result for each press and release, with slow steps and slower drawing.
    KeyLog,
    /// Reports its statics, having changed them.
    Statics,
    /// Reports what the heap does in the callback.
    HeapInCallback,
    /// Reports whether a block of 64 KB can be had.
    HugeBlock,
    /// Allocates and frees at an uneven pace, so that ticks fall all through the OS's code.
    Churn,
    /// Reports the steps made within a critical section and after it.
    CriticalSection,
    /// Reports the steps made within 256 calls of `with_os`.
    NestedLocks,
    /// A short scene that shares data with its callback in every way, allocates and saves.
    Sharing,
    /// Reports the key that the OS's handler queued.
    ChainedToOs,
    /// Reports whether a display's end gives back the heap and the vectors, and restarts the
    /// power-down timer.
    DroppedDisplay,
    /// Reports whether scanning the keys leaves the same rows selected.
    KeyRows,
    /// Counts to three with one callback, and quits from another.
    Replace,
    PanicInLoop,
    PanicInCallback,
    OddAddressInLoop,
    IllegalInCallback,
    OsError,
    PanicInCatch,
    /// Recursion that fits each stack, with ticks in the middle of it.
    DeepButSound,
    /// Recursion a little too deep.
    CallbackOverflow,
    /// Recursion with no end, fast enough to cross the planes within a tick.
    RunawayCallback,
    RunawayLoop,
    /// The same, through a function pointer.
    RunawayByPointer,
    /// The same, with 256 bytes of arguments.
    RunawayWithArguments,
    /// Drops a long list of trait objects.
    RunawayDrop,
    /// Slow recursion, with the largest unchecked frames at each level.
    CreepInCallback,
    CreepInLoop,
    /// The same, and then the heap and a variable are used.
    CreepIntoOs,
    HugeLocalInCallback,
    HugeLocalInLoop,
    HangInLoop,
    HangInCallback,
    HangInCriticalSection,
    HangWithoutDisplay,
    HangInWithOs,
    /// Within `with_os`, makes the engine's ROM calls for ever.
    HangInOsCalls,
    HangSwitchingOff,
    /// Waits for a key other than ESC in a ROM call, gives it as a result, and then hangs.
    LongInOs,
    /// Exits with a message from the heap.
    ExitWithScore,
    /// The last step changes the state and quits. A result for each picture.
    SaveAndQuit,
    /// Reports whether a ROM call through line F gives what the usual way does.
    LineFCall,
    LineFCrash,
    /// Makes a ROM call that may open a dialog.
    MayOpenDialog,
    /// Reports the saved byte, saves the next, and reports any error.
    CountRuns,
    /// The same, with the file `pack` open, which it then reports.
    CountRunsWithFile,
    /// Reports each file's path and bytes, and then the bytes of `pack`. It panics with all open.
    ListFiles,
    /// As `LightLoad`, `HeavyLoad` and `KeyLog`, in a plain loop.
    PlainLight,
    PlainHeavy,
    PlainKeyLog,
    /// ENTER opens a menu from within a step, whose choice is saved and reported. ESC quits.
    PlainMenu,
}
