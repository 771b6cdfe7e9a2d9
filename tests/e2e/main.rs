//! End to end: build a program, boot it, press keys and look.

mod building;
mod drawing;
mod gray;
mod harness;
mod keys;
mod recovery;
mod steps;
mod support;

#[path = "../probe/src/case.rs"]
mod case;
