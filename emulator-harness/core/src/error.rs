//! Why a run could not start.

use crate::keys::Key;

/// Why a run could not start. What a program does wrong is a [`Fault`](crate::Fault) instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A variable file is unreadable, damaged or for another calculator.
    #[error(transparent)]
    File(#[from] ti89_file::FileError),
    /// The variable to run is not a sound program.
    #[error(transparent)]
    Program(#[from] ti89_file::Error),
    /// The settings describe no calculator.
    #[error("{0}")]
    Config(String),
    /// An OS image is unreadable or for another calculator, or the OS does not do its part.
    #[error("{image}: {cause}")]
    Os {
        /// The image's name, such as that of its file.
        image: String,
        /// What is wrong.
        cause: String,
    },
    /// A variable does not fit on the calculator.
    #[error("the calculator has no room for {0}")]
    NoRoom(String),
    /// A word of a key script is mistyped.
    #[error("in the key script, {word:?}: {cause}")]
    KeyScript {
        /// The word.
        word: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A key script names a key of another model.
    #[error("in the key script: the {calculator} has no `{key}` key")]
    NoSuchKey {
        /// The key.
        key: Key,
        /// The calculator's name.
        calculator: &'static str,
    },
    /// A program can be launched again only after it has exited.
    #[error("the program has not exited, so it cannot be launched again")]
    NotExited,
}
