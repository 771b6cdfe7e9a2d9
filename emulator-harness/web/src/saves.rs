//! Notices what a program stores, so that the page can keep it.

use std::collections::BTreeMap;

use serde::Serialize;
use ti89_core::{Machine, Model, State};
use ti89_file::{Kind, Variable};

use crate::file::File;

/// The variables of a machine, as they were last seen.
pub(crate) struct SaveWatch(BTreeMap<String, Variable>);

/// What has happened to the variables. Each is named `folder\name`.
#[derive(Debug, Default, PartialEq, Serialize)]
pub(crate) struct Changes {
    written: Vec<File>,
    deleted: Vec<String>,
}

impl SaveWatch {
    pub fn new(machine: &Machine) -> Self {
        let saves = machine.variables().into_iter().filter(can_be_a_save);
        Self(saves.map(|save| (save.path(), save)).collect())
    }

    /// A fault would have cleared a calculator's RAM, so nothing that is left after one counts.
    pub fn changes(&mut self, machine: &Machine) -> Changes {
        if machine.state() == State::Faulted {
            return Changes::default();
        }
        let mut before = std::mem::replace(self, Self::new(machine)).0;
        let written = (self.0.iter())
            .filter(|&(path, now)| before.remove(path).as_ref() != Some(now))
            .map(|(_, now)| stored(now.clone()));
        Changes {
            written: written.collect(),
            deleted: before.into_keys().collect(),
        }
    }
}

/// A program writes to itself as it runs, and the next build must replace it.
pub(crate) fn can_be_a_save(variable: &Variable) -> bool {
    variable.kind != Kind::PROGRAM
}

/// A variable as the browser keeps it: in a file of its own, which is named after it.
pub(crate) fn stored(variable: Variable) -> File {
    File {
        name: variable.path(),
        ..File::of_variables("", Model::Ti89, vec![variable])
    }
}
