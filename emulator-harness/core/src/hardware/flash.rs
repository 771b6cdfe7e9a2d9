//! The flash chip's commands, and the parts of flash that no OS image carries.

use std::sync::Arc;

use ti89_cpu::Memory;
use ti89_file::Model;

use super::{Hardware, Spec};

/// Where the hardware parameter block lies in flash.
pub(crate) const PARAMETER_BLOCK: u32 = 0x108;
const SECTOR_BYTES: usize = 0x1_0000;

/// The number by which an OS image and the boot code name a calculator.
pub(crate) fn hardware_id(model: Model, hardware: Hardware) -> u8 {
    match model {
        Model::Ti89 if hardware.is_titanium() => 9,
        Model::Ti89 => 3,
        Model::Ti92Plus => 1,
        Model::Voyage200 => 8,
    }
}

/// Writes the block from which programs learn the hardware version.
pub(crate) fn write_parameter_block(flash: &mut [u8], spec: Spec) {
    let version = u32::from(spec.hardware.version());
    let revision = match spec.flash_bytes() > 2 << 20 {
        true => 2,
        false => version - 1,
    };
    let id = hardware_id(spec.model, spec.hardware).into();
    let mut block = Vec::from((spec.flash_base() + PARAMETER_BLOCK).to_be_bytes());
    block.extend(24u16.to_be_bytes());
    block.extend(
        [id, revision, 1, 1, 1, version]
            .map(u32::to_be_bytes)
            .concat(),
    );
    flash[PARAMETER_BLOCK as usize - 4..][..block.len()].copy_from_slice(&block);
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum FlashChip {
    #[default]
    Reading,
    Programming,
    Erasing,
    Identifying,
    Done,
}

impl FlashChip {
    /// What the chip shows instead of its contents. It finishes every command at once.
    pub fn status(self, memory: &Memory, offset: u32) -> u8 {
        match (self, offset & 3) {
            (Self::Identifying, 1) if memory.flash.len() > 2 << 20 => 0xB0,
            (Self::Identifying, 1) => 0x89,
            (Self::Identifying, 3) => 0xB5,
            (_, 1 | 3) => 0x80,
            _ => 0,
        }
    }

    pub fn write(&mut self, memory: &mut Memory, offset: usize, word: u16) {
        let writable = offset >= SECTOR_BYTES;
        *self = match (*self, word as u8) {
            (Self::Programming, _) if writable => {
                let flash = Arc::make_mut(&mut memory.flash);
                flash[offset & !1] &= (word >> 8) as u8;
                flash[offset | 1] &= word as u8;
                Self::Done
            }
            (Self::Erasing, 0xD0) if writable => {
                let sector = offset / SECTOR_BYTES * SECTOR_BYTES;
                Arc::make_mut(&mut memory.flash)[sector..][..SECTOR_BYTES].fill(0xFF);
                Self::Done
            }
            (Self::Programming | Self::Erasing, _) => Self::Done,
            (_, 0x10 | 0x40) => Self::Programming,
            (_, 0x20) => Self::Erasing,
            (_, 0x90) => Self::Identifying,
            (_, 0xFF) => Self::Reading,
            (unchanged, _) => unchanged,
        };
        memory.flash_busy = *self != Self::Reading;
    }
}
