//! The names that have been sent before. Any other may belong to a variable of the owner's, which
//! the calculator would replace without a question.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ti89_file::VariableFile;

/// The names in a file that have not yet been sent to a model.
pub struct NewNames {
    record: PathBuf,
    known: String,
    names: Vec<String>,
}

impl NewNames {
    pub fn of(file: &VariableFile, model: &str) -> Result<Self> {
        let record = ti89_linker::cache_dir()?.join(format!("sent-to-{model}.txt"));
        let known = fs::read_to_string(&record).unwrap_or_default();
        let mut names = Vec::from_iter(file.variables.iter().map(|variable| variable.path()));
        names.retain(|name| !known.lines().any(|line| line == name));
        Ok(Self {
            record,
            known,
            names,
        })
    }

    /// Asks, if there is something to ask and someone to answer.
    pub fn confirm(&self) -> Result<()> {
        if self.names.is_empty() || !io::stdin().is_terminal() {
            return Ok(());
        }
        eprint!(
            "This is the first time that you send {}. If the calculator has a variable of that \
             name, it will be replaced.\nSend? [y/N] ",
            self.names.join(", ")
        );
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        let agrees = ["y", "yes"].contains(&&*answer.trim().to_lowercase());
        ensure!(agrees, "nothing was sent");
        Ok(())
    }

    /// A failure costs only another question.
    pub fn remember(self) {
        let text = self.known + &self.names.join("\n") + "\n";
        if !self.names.is_empty() {
            let _ = ti89_linker::write_file(&self.record, text.as_bytes());
        }
    }
}
