//! RAM and flash, and the bus that sends every other access to the devices.

use std::sync::Arc;

/// The size of RAM on every model.
pub const RAM_BYTES: usize = 0x4_0000;

/// The size of one access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Width {
    Byte = 1,
    Word = 2,
    Long = 4,
}

/// The memory that the processor reaches without help.
#[derive(Clone)]
pub struct Memory {
    /// The contents of RAM.
    pub ram: [u8; RAM_BYTES],
    /// Flags for each byte of RAM. A write goes to the devices if it meets an active one.
    pub guards: [u8; RAM_BYTES],
    /// The contents of flash.
    pub flash: Arc<Vec<u8>>,
    /// Where flash starts.
    pub flash_base: u32,
    /// Whether reads of flash go to the devices, as they must while the chip shows its status.
    pub flash_busy: bool,
    /// Reads of flash from this address on go to the devices in any case.
    pub watched_from: u32,
    /// The address lines that RAM decodes. It has mirrors if some are missing.
    pub ram_lines: u32,
    /// The same for the processor, which reaches any other mirror through the devices.
    pub plain_lines: u32,
    /// Whether reads of RAM go to the devices.
    pub ram_watched: bool,
}

impl Memory {
    /// Zeroed, unguarded RAM beside the given flash.
    pub fn new(flash: Vec<u8>, flash_base: u32) -> Box<Self> {
        Box::new(Self {
            ram: [0; RAM_BYTES],
            guards: [0; RAM_BYTES],
            flash: Arc::new(flash),
            flash_base,
            flash_busy: false,
            watched_from: u32::MAX,
            ram_lines: u32::MAX,
            plain_lines: u32::MAX,
            ram_watched: false,
        })
    }

    /// The RAM or flash from `address` to its end; empty anywhere else.
    #[inline]
    pub fn tail(&self, address: u32) -> &[u8] {
        let in_flash = || (self.flash).get(address.wrapping_sub(self.flash_base) as usize..);
        let in_ram = self.ram.get((address & self.ram_lines) as usize..);
        in_ram.or_else(in_flash).unwrap_or_default()
    }

    /// The byte at `address`, or 0 outside RAM and flash.
    pub fn byte(&self, address: u32) -> u8 {
        self.tail(address).first().copied().unwrap_or(0)
    }

    /// The word at `address`, or 0 outside RAM and flash.
    #[inline]
    pub fn word(&self, address: u32) -> u16 {
        (self.tail(address).first_chunk()).map_or(0, |bytes| u16::from_be_bytes(*bytes))
    }

    /// The long at `address`, or 0 outside RAM and flash.
    pub fn long(&self, address: u32) -> u32 {
        (self.tail(address).first_chunk()).map_or(0, |bytes| u32::from_be_bytes(*bytes))
    }

    /// Stores as much of `bytes` as falls in RAM, whatever the guards say.
    pub fn store(&mut self, address: u32, bytes: &[u8]) {
        let at = (address & self.ram_lines) as usize;
        let room = self.ram.get_mut(at..).unwrap_or_default();
        let length = room.len().min(bytes.len());
        room[..length].copy_from_slice(&bytes[..length]);
    }
}

/// Whatever is neither plain RAM nor readable flash. Each call ends the current run.
pub trait Devices {
    /// Reads at cycle `now`.
    fn read(&mut self, memory: &mut Memory, now: u64, address: u32, width: Width) -> u32;

    /// Writes at cycle `now`. Returns whether the run should end after this instruction.
    fn write(
        &mut self,
        memory: &mut Memory,
        now: u64,
        address: u32,
        width: Width,
        value: u32,
    ) -> bool;
}

pub(crate) struct Bus<'a> {
    pub memory: &'a mut Memory,
    pub devices: &'a mut dyn Devices,
    pub now: u64,
    /// The active guard flags, repeated in each byte.
    pub guards: u32,
    pub attention: bool,
}

impl Bus<'_> {
    #[inline(always)]
    fn read<const N: usize>(&mut self, address: u32, width: Width) -> [u8; N] {
        let at = (address & self.memory.plain_lines) as usize;
        match self.memory.ram.get(at..at + N) {
            Some(bytes) if !self.memory.ram_watched => bytes.try_into().expect("it has N bytes"),
            _ => self.read_beyond_ram(address, width),
        }
    }

    #[inline(never)]
    fn read_beyond_ram<const N: usize>(&mut self, address: u32, width: Width) -> [u8; N] {
        if !self.memory.flash_busy
            && (self.memory.flash_base..self.memory.watched_from).contains(&address)
            && let Some(bytes) = self.memory.tail(address).first_chunk()
        {
            return *bytes;
        }
        self.attention = true;
        let value = self.devices.read(self.memory, self.now, address, width);
        std::array::from_fn(|i| value.to_be_bytes()[4 - N + i])
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, address: u32, width: Width, value: u32) {
        let at = (address & self.memory.plain_lines) as usize;
        if let Some(guards) = self.memory.guards.get(at..at + N) {
            let mut flags = [0; 4];
            flags[..N].copy_from_slice(guards);
            if u32::from_ne_bytes(flags) & self.guards == 0 {
                self.memory.ram[at..at + N].copy_from_slice(&value.to_be_bytes()[4 - N..]);
                return;
            }
        }
        self.write_to_devices(address, width, value);
    }

    #[inline(never)]
    fn write_to_devices(&mut self, address: u32, width: Width, value: u32) {
        self.attention |= (self.devices).write(self.memory, self.now, address, width, value);
    }
}

impl m68k::AddressBus for Bus<'_> {
    #[inline]
    fn read_byte(&mut self, address: u32) -> u8 {
        u8::from_be_bytes(self.read(address, Width::Byte))
    }

    #[inline]
    fn read_word(&mut self, address: u32) -> u16 {
        u16::from_be_bytes(self.read(address, Width::Word))
    }

    #[inline]
    fn read_long(&mut self, address: u32) -> u32 {
        u32::from_be_bytes(self.read(address, Width::Long))
    }

    #[inline]
    fn write_byte(&mut self, address: u32, value: u8) {
        self.write::<1>(address, Width::Byte, value.into());
    }

    #[inline]
    fn write_word(&mut self, address: u32, value: u16) {
        self.write::<2>(address, Width::Word, value.into());
    }

    #[inline]
    fn write_long(&mut self, address: u32, value: u32) {
        self.write::<4>(address, Width::Long, value);
    }
}
