//! Which calculator to emulate.
#![allow(missing_docs)]

use crate::{Check, Error, Model};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hardware {
    Hw1 = 1,
    #[default]
    Hw2,
    Hw3,
    Hw4,
}

impl Hardware {
    pub const ALL: [Self; 4] = [Self::Hw1, Self::Hw2, Self::Hw3, Self::Hw4];
    pub fn from_version(version: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|h| h.version() == version)
    }
    pub fn version(self) -> u8 {
        self as u8
    }
    /// HW1's LCD takes a tenth of its 10 MHz.
    pub fn clock_hz(self) -> u32 {
        match self {
            Self::Hw1 => 9_000_000,
            Self::Hw2 | Self::Hw3 => 12_000_000,
            Self::Hw4 => 16_000_000,
        }
    }
}

/// A real OS. None can be loaded yet.
#[derive(Clone, Debug)]
pub enum OsImage {}

impl OsImage {
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        Err(Error::Invalid(format!(
            "{}: a real OS cannot be booted yet",
            path.as_ref().display()
        )))
    }
    pub fn model(&self) -> Model {
        match *self {}
    }
    pub fn default_hardware(&self) -> Hardware {
        match *self {}
    }
}

#[derive(Clone, Debug)]
pub struct Config {
    pub hardware: Hardware,
    pub model: Model,
    pub hw1_rate: f64,
    pub lcd_rate: f64,
    pub os: Option<OsImage>,
    pub load_address: Option<u32>,
    pub stack_offset: u32,
    pub free_memory: Option<u32>,
    pub seed: u64,
    pub waive_size_limit: bool,
    pub deliver_exceptions: bool,
    pub argument: Option<u32>,
    pub variables: Vec<ti89_file::Variable>,
    pub allow: Vec<Check>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            hardware: Hardware::Hw2,
            model: Model::Ti89,
            hw1_rate: 360.0,
            lcd_rate: 85.3,
            os: None,
            load_address: None,
            stack_offset: 0,
            free_memory: None,
            seed: 0,
            waive_size_limit: false,
            deliver_exceptions: false,
            argument: None,
            variables: Vec::new(),
            allow: Vec::new(),
        }
    }
}

impl Config {
    pub fn on(hardware: Hardware) -> Self {
        Self {
            hardware,
            ..Self::default()
        }
    }

    pub(crate) fn rom_base(&self) -> u32 {
        match self.model {
            Model::Ti89 if self.hardware >= Hardware::Hw3 => 0x80_0000,
            Model::Ti92Plus => 0x40_0000,
            _ => 0x20_0000,
        }
    }

    pub(crate) fn screen_size(&self) -> (usize, usize) {
        if self.model == Model::Ti89 {
            (160, 100)
        } else {
            (240, 128)
        }
    }
}
