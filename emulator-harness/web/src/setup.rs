//! All that decides how a calculator starts.

use serde::{Deserialize, Serialize};
use ti89_core::{Config, Machine};
use ti89_file::VariableFile;

use crate::error::Error;
use crate::file::{File, variables_of};
use crate::model::Calculator;

/// The settings of a [`Config`] that the command line chooses and the player cannot. They pass
/// through the page as one text, since JavaScript would round a large seed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Options(String);

impl From<&Config> for Options {
    fn from(config: &Config) -> Self {
        Self(serde_json::to_string(config).expect("the settings are plain values"))
    }
}

/// A calculator, and what is on it.
#[derive(Clone, Debug, Deserialize)]
pub struct Setup {
    calculator: Calculator,
    options: Options,
    os: Option<File>,
    /// The program, then its data.
    files: Vec<File>,
    /// The variables that earlier runs left.
    saves: Vec<File>,
    /// A key script, played from the launch.
    keys: Option<String>,
}

impl Setup {
    /// A machine that is about to run the program's first instruction. `seat` counts from 0.
    pub fn boot(&self, seat: usize) -> Result<Machine, Error> {
        let mut config = Config {
            model: self.calculator.model,
            hardware: self.calculator.hardware()?,
            os: self.os.as_ref().map(File::os).transpose()?,
            ..serde_json::from_str(&self.options.0)?
        };
        // No two calculators have the same junk, nor their timers in step.
        config.seed = config.seed.wrapping_add(seat as u64);
        let read = |file: &File| Ok((file.name.clone(), file.read()?));
        let mut files: Vec<_> = self.files.iter().map(read).collect::<Result<_, Error>>()?;
        let mut saves = VariableFile {
            family: config.model.family(),
            variables: variables_of(&self.saves)?,
        };
        if let Some((_, program)) = files.first() {
            saves.drop_builds_of(program);
        }
        files.push(("the saves".into(), saves));
        let mut machine = Machine::from_files(files, config)?;
        if let Some(keys) = &self.keys {
            machine.play(&keys.parse()?)?;
        }
        Ok(machine)
    }
}
