//! Why a calculator could not be set up.

/// A bad file, setting or key script.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file cannot be used.
    #[error(transparent)]
    File(#[from] ti89_file::FileError),
    /// A variable cannot be used.
    #[error(transparent)]
    Variable(#[from] ti89_file::Error),
    /// Anything else.
    #[error("{0}")]
    Invalid(String),
}
