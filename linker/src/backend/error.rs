//! Why a program cannot be translated.

/// A problem, and the Rust function or static in which it lies.
#[derive(Debug, thiserror::Error)]
#[error("cannot translate {place}: {problem}")]
pub struct Error {
    pub place: String,
    pub problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("it uses {0}, which the TI-89 linker does not support")]
    Unsupported(String),
    #[error("it uses the undefined symbol `{0}`")]
    Undefined(String),
    #[error(
        "it takes {0} bytes, and the calculator holds at most {1} in one piece\n\
         help: split it into several statics"
    )]
    TooLarge(usize, usize),
    #[error(
        "as a scene's callback it needs {needed} bytes of stack, {frame} of them in {function}, \
         and it has {available}\n\
         help: a step has no heap, so keep large values in the state and change them in place, as \
         `game.map.fill(0)` does; or run the steps in a plain loop, with `Display::steps`"
    )]
    StepStack {
        needed: u32,
        available: u32,
        frame: u32,
        function: String,
    },
    #[error("it has more data than any calculator can hold")]
    TooMuchData,
    #[error("malformed LLVM IR: {0}")]
    Malformed(String),
}

impl Problem {
    pub fn unsupported(construct: impl Into<String>) -> Self {
        Self::Unsupported(construct.into())
    }

    pub fn malformed(what: &str) -> Self {
        Self::Malformed(what.to_owned())
    }

    pub fn in_symbol(self, name: &str) -> Error {
        Error {
            place: format!("`{:#}`", rustc_demangle::demangle(name)),
            problem: self,
        }
    }

    pub fn in_program(self) -> Error {
        Error {
            place: "the program".to_owned(),
            problem: self,
        }
    }
}
