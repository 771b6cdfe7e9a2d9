//! What the harness refuses.

use std::{fmt, str::FromStr};

use crate::{Error, Snapshot};

macro_rules! checks {
    ($($check:ident $name:literal $why:literal $advice:literal,)*) => {
        /// One kind of mistake.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Check { $(#[doc = $why] $check,)* }

        impl Check {
            /// Every check.
            pub const ALL: &[Self] = &[$(Self::$check),*];
            /// Its name on the command line.
            pub fn name(self) -> &'static str { match self { $(Self::$check => $name,)* } }
            /// Why it hurts on hardware.
            pub fn why(self) -> &'static str { match self { $(Self::$check => $why,)* } }
            /// What to try.
            pub fn advice(self) -> &'static str { match self { $(Self::$check => $advice,)* } }
        }
    };
}

checks! {
    OddAddress "odd-address" "the 68000 reads and writes words only at even addresses, and crashes otherwise" "align the data, or access it by bytes",
    IllegalInstruction "illegal-instruction" "the 68000 has no such instruction, and crashes" "compile for the 68000, and check computed jumps",
    CpuException "cpu-exception" "the OS treats a CPU exception as a crash" "",
    SizeLimit "size-limit" "AMS 2.04 to 2.09 refuse a program of over 24,575 bytes" "shrink it, or run it on a Titanium",
    ExecutionProtection "execution-protection" "HW2 and later freeze on code outside the program" "keep all code in the image",
    WildWrite "wild-write" "it damages the OS or another variable, and the crash comes later" "check pointers, clipping and the depth of the stack",
    Heap "heap" "it corrupts the OS's heap" "free each block once",
    MissingRomCall "missing-rom-call" "the stand-in OS does not have it" "run on a real OS with --os",
    OsError "os-error" "an OS error skips the program's clean-up" "catch it with ER_catch",
    NotRestored "not-restored" "the OS goes on with whatever the program left" "restore it on every way out",
}

impl FromStr for Check {
    type Err = Error;
    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL
            .iter()
            .find(|check| check.name().eq_ignore_ascii_case(name));
        found
            .copied()
            .ok_or_else(|| Error::Invalid(format!("there is no check called {name:?}")))
    }
}

/// A failed check.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Which one.
    pub check: Check,
    /// What happened.
    pub message: String,
    /// When.
    pub cycle: u64,
    /// Where.
    pub snapshot: Snapshot,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {} at {:#08X}",
            self.check.name(),
            self.message,
            self.snapshot.registers.pc
        )
    }
}
