//! The back end's own passes, each of which can be switched off to find the one at fault.

use std::fmt;
use std::str::FromStr;

macro_rules! passes {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// A step that makes code smaller or faster, and that no program needs to be right.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Pass {
            $($(#[$doc])* $variant,)*
        }

        impl Pass {
            /// Every pass, in the order in which they run.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

passes! {
    /// Gives loops stepping pointers, and counters that run down.
    LoopSteps "loop-steps",
    /// Branches round a sum, in place of adding zero.
    Choices "choices",
    /// Makes `bset`, `bclr` and `bchg`.
    BitUpdates "bit-updates",
    /// Works in words where a long is known to fit one.
    Ranges "ranges",
    /// Repeats a loop's test at its end.
    LoopTests "loop-tests",
    /// Rewrites neighbouring instructions.
    Peephole "peephole",
    /// Folds steps and extensions into addressing modes, as part of the peephole pass.
    Addressing "addressing",
    /// Keeps one copy of instructions that repeat.
    Sharing "sharing",
}

impl fmt::Display for Pass {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Pass {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|pass| pass.name() == name);
        found.copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|pass| pass.name()).collect();
            format!("no pass is called {name:?}: there are {}", names.join(", "))
        })
    }
}

/// Which passes run. By default they all do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Passes {
    skipped: u32,
    pub(crate) record: bool,
}

impl Passes {
    /// The environment variable that lists passes to skip, with commas between them.
    pub const VARIABLE: &str = "TI89_SKIP_PASSES";

    /// The same, but for one pass.
    #[must_use]
    pub fn without(mut self, pass: Pass) -> Self {
        self.skipped |= 1 << pass as u32;
        self
    }

    /// The same, leaving a [`PassRecord`](crate::PassRecord) in the ELF.
    #[must_use]
    pub fn recorded(mut self) -> Self {
        self.record = true;
        self
    }

    pub(crate) fn has(self, pass: Pass) -> bool {
        self.skipped & 1 << pass as u32 == 0
    }

    /// The same, but for those that [`Self::VARIABLE`] lists.
    pub(crate) fn with_environment(self) -> Result<Self, String> {
        let list = std::env::var_os(Self::VARIABLE).unwrap_or_default();
        (self.without_listed(&list.to_string_lossy()))
            .map_err(|problem| format!("{}: {problem}", Self::VARIABLE))
    }

    fn without_listed(self, list: &str) -> Result<Self, String> {
        let mut names = list.split([',', ' ']).filter(|name| !name.is_empty());
        names.try_fold(self, |passes, name| match name {
            "all" => Ok(Pass::ALL.iter().copied().fold(passes, Self::without)),
            _ => Ok(passes.without(name.parse()?)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_skips_just_the_passes_that_it_names() {
        let skipped = |list| {
            let passes = Passes::default().without_listed(list)?;
            Ok::<Vec<_>, String>(Pass::ALL.iter().filter(|it| !passes.has(**it)).collect())
        };
        assert_eq!(skipped("").unwrap(), [&Pass::Ranges; 0]);
        assert_eq!(
            skipped("peephole, ranges").unwrap(),
            [&Pass::Ranges, &Pass::Peephole]
        );
        assert_eq!(skipped("all").unwrap().len(), Pass::ALL.len());
        assert!(skipped("range").unwrap_err().contains("ranges, "));
    }
}
