//! What is true of ROM calls on any OS.

use std::sync::LazyLock;

use crate::checks::{Check, Violation};

/// The names of TI's entry points in the order of their numbers, eight to a line.
static NAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("rom_calls.txt").split_whitespace().collect());

pub(super) fn name(number: u32) -> &'static str {
    NAMES.get(number as usize).copied().unwrap_or("?")
}

pub(super) fn number(name: &str) -> u32 {
    let number = NAMES.iter().position(|known| *known == name);
    number.expect("the harness names only ROM calls that exist") as u32
}

/// Refuses the calls that share the heap, the variables or the error frames with whatever an
/// interrupt has interrupted.
pub(super) fn check_in_interrupt(name: &str) -> Result<(), Violation> {
    let unsafe_families = ["Heap", "HLock", "Sym", "DerefSym", "Folder", "EM_", "ER_"];
    if name != "HeapDeref" && unsafe_families.iter().any(|start| name.starts_with(start)) {
        let message = format!("{name} was called from an interrupt");
        return Err(Check::RomCallInHandler.failed(message));
    }
    Ok(())
}
