//! The hand-written routines.

/// Names that mark the table of tests.
pub const TESTS_START: &str = "__ti89_tests_start";
pub const TESTS_END: &str = "__ti89_tests_end";

/// Each routine's name and code.
pub fn routines() -> impl Iterator<Item = (&'static str, String)> {
    let pieces = include_str!("routines.s").split("\nroutine ").skip(1);
    pieces.filter_map(|piece| {
        let mut lines = piece.lines();
        let name = lines.next()?;
        let code = lines.filter(|line| !line.starts_with('|'));
        Some((name, code.flat_map(|line| [line, "\n"]).collect()))
    })
}

/// Whether the linker defines this name.
pub fn provides(name: &str) -> bool {
    ["_start", TESTS_START, TESTS_END].contains(&name) || routines().any(|(routine, _)| routine == name)
}
