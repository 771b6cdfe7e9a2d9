//! Rewrites of neighbouring instructions.

use super::Routine;

pub fn run(_: &mut Routine, _: bool) {}
