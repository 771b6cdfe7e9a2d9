//! The smallest program: start-up and crash recovery, and nothing else.

#![no_std]
#![no_main]

#[ti89::main]
fn main(_: ti89::Calculator) {}
