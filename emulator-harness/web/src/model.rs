//! A calculator, as the page names it.

use serde::{Deserialize, Serialize};
use ti89_core::{Hardware, Model};

use crate::error::Error;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Model", rename_all = "lowercase")]
pub(crate) enum ModelName {
    Ti89,
    #[serde(rename = "ti92p")]
    Ti92Plus,
    #[serde(rename = "v200")]
    Voyage200,
}

/// A model and its hardware version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Calculator {
    #[serde(with = "ModelName")]
    pub(crate) model: Model,
    hardware: u8,
}

impl Calculator {
    /// That model, built on that hardware.
    pub fn new(model: Model, hardware: Hardware) -> Self {
        let hardware = hardware.version();
        Self { model, hardware }
    }

    pub(crate) fn hardware(self) -> Result<Hardware, Error> {
        Ok(Hardware::from_version(self.hardware).ok_or("there is no such hardware version")?)
    }
}
