//! All that a page does to its machines, in a form that can be done again elsewhere.

use serde::{Deserialize, Serialize};
use ti89_core::{Cable, Machine};

use crate::error::Error;

/// One thing done to a page's machines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Action {
    /// Runs them until this many microseconds after the launch.
    RunUntil(u64),
    /// Presses the key of this name on the machine of this number.
    Press(usize, String),
    Release(usize, String),
    /// Plugs the cable in, or pulls it out.
    Plug(bool),
}

/// What a page has done since it last said, and where that left its machines.
#[derive(Debug, Serialize, Deserialize)]
pub struct Journal {
    actions: Vec<Action>,
    /// Each machine's cycle count and program counter.
    positions: Vec<(u64, u32)>,
}

impl Journal {
    pub(crate) fn new<'a>(
        actions: Vec<Action>,
        machines: impl Iterator<Item = &'a Machine>,
    ) -> Self {
        let positions = machines.map(position).collect();
        Self { actions, positions }
    }
}

/// Runs one machine, or two that are joined by a cable.
#[derive(Default)]
pub struct Driver {
    /// The time since the launch.
    pub(crate) microseconds: u64,
    cable: Cable,
}

impl Driver {
    /// Does to these machines what a page did to its own, and fails unless they end up alike.
    pub fn replay(
        &mut self,
        journal: &Journal,
        machines: &mut [&mut Machine],
    ) -> Result<(), Error> {
        (journal.actions.iter()).try_for_each(|action| self.apply(action, machines))?;
        let reached = machines.iter().map(|machine| position(machine));
        match reached.eq(journal.positions.iter().copied()) {
            true => Ok(()),
            false => Err("the run has gone another way here than on the page".into()),
        }
    }

    pub(crate) fn apply(
        &mut self,
        action: &Action,
        machines: &mut [&mut Machine],
    ) -> Result<(), Error> {
        const ABSENT: &str = "there is no such calculator";
        match action {
            Action::RunUntil(end) => self.run_until(*end, machines)?,
            Action::Press(at, key) => machines.get_mut(*at).ok_or(ABSENT)?.press(key.parse()?),
            Action::Release(at, key) => machines.get_mut(*at).ok_or(ABSENT)?.release(key.parse()?),
            Action::Plug(true) => self.cable.restore(),
            Action::Plug(false) => self.cable.cut(),
        }
        Ok(())
    }

    fn run_until(&mut self, end: u64, machines: &mut [&mut Machine]) -> Result<(), Error> {
        let seconds = |microseconds| microseconds as f64 / 1e6;
        let start = std::mem::replace(&mut self.microseconds, end);
        match machines {
            [only] => {
                // A machine stops a little late, which must not add up.
                only.run_for((seconds(end) - only.seconds()).max(0.0));
            }
            [near, far] => {
                (self.cable).run_for([near, far], seconds(end.saturating_sub(start)));
            }
            _ => return Err("a page has one calculator or two".into()),
        }
        Ok(())
    }
}

fn position(machine: &Machine) -> (u64, u32) {
    (machine.cycles(), machine.pc())
}
