//! The inner loop of the TI-89 harness: a 68000 on guarded memory.
//!
//! [`Cpu::run`] executes until something happens that the harness may care about, and decides
//! nothing itself. It is a crate of its own, with no generic function, because the `m68k`
//! interpreter takes long to compile for each bus that it is given.

#![forbid(unsafe_code)]

mod memory;
mod opcodes;
mod processor;

pub use memory::{Devices, Memory, RAM_BYTES, Width};
pub use processor::{AddressError, Cpu, Limits, Registers, SUPERVISOR, Stop};
