//! The versions of the hardware, and what sets one calculator apart from another.

use std::fmt;

use ti89_file::Model;

/// A hardware version. HW3 and HW4 are the TI-89 Titanium.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hardware {
    /// The first TI-89 and TI-92 Plus, whose LCD reads RAM directly.
    Hw1 = 1,
    /// The later TI-89 and TI-92 Plus, and the Voyage 200.
    #[default]
    Hw2,
    /// The first Titanium.
    Hw3,
    /// The later, faster Titanium.
    Hw4,
}

impl Hardware {
    /// Every version.
    pub const ALL: [Self; 4] = [Self::Hw1, Self::Hw2, Self::Hw3, Self::Hw4];

    /// The version with this number, 1 to 4.
    pub fn from_version(version: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|hw| hw.version() == version)
    }

    /// The version's number.
    pub fn version(self) -> u8 {
        self as u8
    }

    /// The cycles that the processor gets in a second. HW1's LCD takes a tenth of its 10 MHz.
    pub fn clock_hz(self) -> u32 {
        match self {
            Self::Hw1 => 9_000_000,
            Self::Hw2 | Self::Hw3 => 12_000_000,
            Self::Hw4 => 16_000_000,
        }
    }

    /// Whether this is a TI-89 Titanium.
    pub fn is_titanium(self) -> bool {
        self >= Self::Hw3
    }

    /// Whether `model` was ever built on this version.
    pub fn exists_as(self, model: Model) -> bool {
        match model {
            Model::Ti89 => true,
            Model::Ti92Plus => !self.is_titanium(),
            Model::Voyage200 => self == Self::Hw2,
        }
    }

    pub(crate) fn cycles_in(self, seconds: f64) -> u64 {
        (seconds * f64::from(self.clock_hz())).round() as u64
    }
}

impl fmt::Display for Hardware {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HW{}", self.version())
    }
}

/// The calculator's name, as its case gives it.
pub(crate) fn calculator_name(model: Model, hardware: Hardware) -> &'static str {
    match model {
        Model::Ti89 if hardware.is_titanium() => "TI-89 Titanium",
        Model::Ti89 => "TI-89",
        Model::Ti92Plus => "TI-92 Plus",
        Model::Voyage200 => "Voyage 200",
    }
}

/// One calculator, as it left the factory.
#[derive(Clone, Copy)]
pub(crate) struct Spec {
    pub model: Model,
    pub hardware: Hardware,
    /// The rate of HW1's interrupt 1, in Hz.
    pub hw1_rate: f64,
    /// The frame rate of the LCD on HW2 and later, in Hz.
    pub lcd_rate: f64,
}

impl Spec {
    pub fn flash_base(self) -> u32 {
        match self.model {
            Model::Ti89 if self.hardware.is_titanium() => 0x80_0000,
            Model::Ti92Plus => 0x40_0000,
            _ => 0x20_0000,
        }
    }

    pub fn flash_bytes(self) -> usize {
        let large = self.hardware.is_titanium() || self.model == Model::Voyage200;
        if large { 4 << 20 } else { 2 << 20 }
    }
}
