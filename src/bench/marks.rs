//! Runs one benchmark program and averages its marks.

use std::collections::HashMap;

use anyhow::bail;
use ti89_harness::{Config, Message, State};
use ti89_linker::Artifacts;

use crate::calculator;

/// The mean cycles of each name, in the order in which the names first came.
pub fn means(
    built: &Artifacts,
    config: Config,
    seconds: u32,
) -> anyhow::Result<Vec<(String, f64)>> {
    let mut session = calculator::start(built, config)?;
    let state = session.machine.run_for(seconds.into());

    let mut places = HashMap::new();
    let mut sums: Vec<(String, f64, f64)> = Vec::new();
    for message in session.finish() {
        if let Message::Measurement { name, cycles, .. } = message {
            let place = *places.entry(name).or_insert_with_key(|name| {
                sums.push((name.clone(), 0.0, 0.0));
                sums.len() - 1
            });
            sums[place].1 += cycles as f64;
            sums[place].2 += 1.0;
        } else if !matches!(message, Message::Result(_) | Message::Picture { .. }) {
            // Standard output is for the results alone.
            eprint!("{}", message.render(false));
        }
    }

    let machine = &session.machine;
    if state == State::Faulted || machine.panicked() {
        bail!("the program failed");
    }
    if state == State::Running {
        bail!("the program was still running after {seconds} emulated seconds; see --seconds");
    }
    if let Some(message) = machine.status_message() {
        bail!("the program ended with {message:?}");
    }
    Ok(sums
        .into_iter()
        .map(|(name, sum, count)| (name, sum / count))
        .collect())
}
