//! Asks a test program for its tests.

use anyhow::{Result, ensure};
use ti89_harness::{Message, State};

use super::case::Case;
use super::program::Program;

/// Listing takes some thousand cycles, once the program has checked its data.
const LISTING_SECONDS: f64 = 2.0;

/// The tests, by name. With no argument, the program sends a record for each.
pub fn cases(program: &Program) -> Result<Vec<Case>> {
    let mut session = program.session()?;
    let state = session.machine.run_for(LISTING_SECONDS);
    let (mut cases, mut trouble) = (Vec::new(), String::new());
    for message in session.finish() {
        match message {
            Message::Result(record) => cases.push(Case::new(cases.len() as u32, &record)?),
            other => trouble += &other.render(false),
        }
    }
    ensure!(
        state == State::Exited && !session.machine.panicked(),
        "{} did not list its tests\n{trouble}",
        program.source
    );
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(cases)
}
