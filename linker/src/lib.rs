//! Compiles a Rust project into a TI-89 program.
//!
//! Cargo and rustc make one module of optimised LLVM IR, the back end turns that into an ELF
//! through C and GCC, and the ELF's sections and relocations become the `.89z`.
//!
//! ```no_run
//! use ti89_linker::{Request, Target};
//!
//! let artifacts = ti89_linker::build(&Request {
//!     target: Target::Example("sprites".into()),
//!     ..Request::default()
//! })?;
//! println!("{} takes {} bytes", artifacts.file.display(), artifacts.size);
//! # Ok::<(), ti89_linker::Error>(())
//! ```

mod backend;
mod build;
mod cargo;
mod engine;
mod error;
mod files;
mod image;
mod launcher;
mod package;
mod project;
mod request;
mod size;
pub mod toolchain;

pub use backend::{Pass, PassRecord, Passes, RecordedFunction, RegisterUse};
pub use build::build;
pub use cargo::{clippy, update_lock_file};
pub use engine::{ENGINE, check_engine};
pub use error::Error;
pub use files::{read_manifest, write as write_file};
pub use launcher::LAUNCHER_SIZE_LIMIT;
pub use package::DATA_TYPE;
pub use project::{About, Project};
pub use request::{Artifacts, Companion, OptLevel, Request, Target};
pub use size::{Item, SizeReport};
pub use toolchain::cache_dir;
