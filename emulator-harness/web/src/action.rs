//! All that a page does to its machines, in a form that can be done again elsewhere.

use serde::{Deserialize, Serialize};
use ti89_core::Machine;

use crate::error::Error;

/// One thing done to a page's machines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Runs them all until this many microseconds after the launch.
    RunUntil(u64),
    /// Presses the key of this name on the machine of this number.
    Press(usize, String),
    /// Releases it.
    Release(usize, String),
}

impl Action {
    /// Does it.
    pub fn apply(&self, machines: &mut [&mut Machine]) -> Result<(), Error> {
        const ABSENT: &str = "there is no such calculator";
        match self {
            Self::RunUntil(microseconds) => {
                for machine in machines {
                    machine.run_for((*microseconds as f64 / 1e6 - machine.seconds()).max(0.0));
                }
            }
            Self::Press(at, key) => machines.get_mut(*at).ok_or(ABSENT)?.press(key.parse()?),
            Self::Release(at, key) => machines.get_mut(*at).ok_or(ABSENT)?.release(key.parse()?),
        }
        Ok(())
    }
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

    /// Does the same to other machines, and fails unless they end up in the same place.
    pub fn replay(&self, machines: &mut [&mut Machine]) -> Result<(), Error> {
        (self.actions.iter()).try_for_each(|action| action.apply(machines))?;
        let reached = machines.iter().map(|machine| position(machine));
        match reached.eq(self.positions.iter().copied()) {
            true => Ok(()),
            false => Err("the run has gone another way here than on the page".into()),
        }
    }
}

fn position(machine: &Machine) -> (u64, u32) {
    (machine.cycles(), machine.pc())
}
