//! The I/O ports that the engine uses from Rust.

/// A port, or another fixed address that the hardware gives a meaning.
pub(crate) struct Port<T>(*mut T);

impl<T: Copy> Port<T> {
    /// # Safety
    /// Reading and writing `address` must leave Rust's memory alone.
    const unsafe fn at(address: usize) -> Self {
        Self(core::ptr::with_exposed_provenance_mut(address))
    }

    #[inline(always)]
    pub fn read(self) -> T {
        // SAFETY: promised by `at`.
        unsafe { self.0.read_volatile() }
    }

    #[inline(always)]
    pub fn write(self, value: T) {
        // SAFETY: promised by `at`.
        unsafe { self.0.write_volatile(value) }
    }
}

macro_rules! ports {
    ($($(#[$doc:meta])* $name:ident: $width:ty = $address:literal;)*) => {$(
        $(#[$doc])*
        // SAFETY: the address is the hardware's.
        pub(crate) const $name: Port<$width> = unsafe { Port::at($address) };
    )*};
}

ports! {
    /// Bit 2 protects the vectors from writes.
    MEMORY_CONTROL: u8 = 0x60_0001;
    /// A write stops the CPU until an interrupt of a chosen level (bit 0 is level 1).
    SLEEP: u8 = 0x60_0005;
    /// HW1 only, write only: the LCD's address divided by 8, adopted at the next frame.
    LCD_ADDRESS: u16 = 0x60_0010;
    /// A 0 bit selects a row of keys.
    KEY_ROWS: u16 = 0x60_0018;
    /// Bit 1 is 0 while ON is down. A write acknowledges interrupt 6.
    ON_KEY: u8 = 0x60_001A;
    /// A 0 bit is a key that is down in a selected row.
    KEY_COLUMNS: u8 = 0x60_001B;
    /// The address of the OS's table of ROM calls.
    ROM_CALL_TABLE: u32 = 0xC8;
}

/// The OS's screen: 128 rows of 30 bytes.
pub(crate) const LCD_MEMORY: usize = 0x4C00;

/// Stops the CPU until the next interrupt. Key bounce (level 2) does not count.
#[inline(always)]
pub(crate) fn sleep() {
    SLEEP.write(0x1D);
}
