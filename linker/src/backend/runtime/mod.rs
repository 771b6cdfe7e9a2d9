//! The hand-written routines.

/// Names that mark the table of tests.
pub const TESTS_START: &str = "__ti89_tests_start";
pub const TESTS_END: &str = "__ti89_tests_end";

pub struct Routine {
    pub name: &'static str,
    /// The registers that it reads and those that it changes, unless it has the C convention.
    pub registers: Option<(&'static str, &'static str)>,
    pub code: String,
}

pub fn routines() -> impl Iterator<Item = Routine> {
    let pieces = include_str!("routines.s").split("\nroutine ").skip(1);
    pieces.filter_map(|piece| {
        let mut lines = piece.lines();
        let head = lines.next()?;
        let (name, registers) = head.split_once(": ").unwrap_or((head, ""));
        let code = lines.filter(|line| !line.starts_with('|'));
        Some(Routine {
            name,
            registers: registers.split_once("; "),
            code: code.flat_map(|line| [line, "\n"]).collect(),
        })
    })
}

/// Whether the linker defines this name.
pub fn provides(name: &str) -> bool {
    ["_start", TESTS_START, TESTS_END].contains(&name)
        || routines().any(|routine| routine.name == name)
}
