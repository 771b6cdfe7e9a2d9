//! The ports at 0x600000 and, from HW2 on, at 0x700000.

use ti89_cpu::Memory;

use super::{Board, RAM_END, SCREEN, UNMAPPED};
use crate::{Check, Hardware, Key};

pub(crate) const MEMORY_CONTROL: u32 = 0x60_0001;
pub(crate) const WAIT_STATES: u32 = 0x60_0003;
pub(crate) const SLEEP: u32 = 0x60_0005;
pub(crate) const LINK_CONTROL: u32 = 0x60_000C;
const LINK_STATUS: u32 = 0x60_000D;
const LINK_WIRES: u32 = 0x60_000E;
const LINK_BYTE: u32 = 0x60_000F;
pub(crate) const LCD_ADDRESS: u32 = 0x60_0010;
pub(crate) const LCD_ADDRESS_LOW: u32 = 0x60_0011;
pub(crate) const LCD_WIDTH: u32 = 0x60_0012;
pub(crate) const LCD_HEIGHT: u32 = 0x60_0013;
pub(crate) const TIMER_CONTROL: u32 = 0x60_0015;
pub(crate) const TIMER_COUNT: u32 = 0x60_0017;
const KEY_ROWS: u32 = 0x60_0018;
const KEY_ROWS_LOW: u32 = 0x60_0019;
pub(crate) const ON_KEY: u32 = 0x60_001A;
pub(crate) const KEY_COLUMNS: u32 = 0x60_001B;
pub(crate) const LCD_ROW_PERIOD: u32 = 0x60_001C;
pub(crate) const CONTRAST: u32 = 0x60_001D;
pub(crate) const LCD_CAPTURE: u32 = 0x70_0017;
pub(crate) const LCD_CONTROL: u32 = 0x70_001D;
const CLOCK_CONTROL: u32 = 0x70_001F;

/// In `MEMORY_CONTROL`: writes below 0x120 are refused.
pub(crate) const PROTECT_VECTORS: u8 = 0x04;
const BATTERY_GOOD: u8 = 0x04;
const MIN_ROWS: usize = 16;
/// A blind access or two is harmless. More than this many reads is a wait.
const HW1_FRAME_BIT_READS: u32 = 16;

/// What each port holds while the OS is idle.
pub(super) fn usual_values(hardware: Hardware) -> [(u32, u8); 13] {
    let hw1 = hardware == Hardware::Hw1;
    [
        (MEMORY_CONTROL, PROTECT_VECTORS),
        (WAIT_STATES, 0xFF),
        (LINK_CONTROL, 0x8D),
        (LCD_ADDRESS, 0x09),
        (LCD_ADDRESS_LOW, 0x80),
        (LCD_WIDTH, 0x31),
        (LCD_HEIGHT, 0x80),
        (TIMER_CONTROL, 0x1B),
        (TIMER_COUNT, if hw1 { 0xB2 } else { 0xCC }),
        (LCD_ROW_PERIOD, 0x21),
        (CONTRAST, if hw1 { 0x88 } else { 0x90 }),
        (LCD_CONTROL, 0x06),
        (CLOCK_CONTROL, 0x07),
    ]
}

fn is_write_only(port: u32) -> bool {
    matches!(
        port,
        WAIT_STATES | SLEEP | LCD_ADDRESS..=LCD_HEIGHT | LCD_ROW_PERIOD | CONTRAST
    )
}

fn slot(port: u32) -> usize {
    (port as usize & 0x1F) + if port >= 0x70_0000 { 0x20 } else { 0 }
}

impl Board {
    /// The last value written to a port.
    pub fn port(&self, port: u32) -> u8 {
        self.ports[slot(port)]
    }

    /// The last value that the OS wrote to a port.
    pub fn os_port(&self, port: u32) -> u8 {
        self.os_ports[slot(port)]
    }

    pub fn contrast(&self) -> u8 {
        self.port(CONTRAST) & self.max_contrast()
    }

    pub fn max_contrast(&self) -> u8 {
        if self.is_hw1() { 0x0F } else { 0x1F }
    }

    fn is_hw1(&self) -> bool {
        self.hardware == Hardware::Hw1
    }

    /// The interrupt levels that `CLOCK_CONTROL` keeps from being raised.
    pub(super) fn blocked_levels(&self) -> u8 {
        let blocks = !self.is_hw1() && self.port(CLOCK_CONTROL) & 6 == 4;
        if blocks { 0b10_1110 } else { 0 }
    }

    pub(super) fn read_port(&mut self, now: u64, port: u32) -> u8 {
        match port {
            0x60_0000 => self.port(port) | BATTERY_GOOD,
            _ if is_write_only(port) => {
                self.object(Check::WriteOnlyPort, || format!("read of port {port:#x}"));
                UNMAPPED
            }
            LINK_STATUS => self.link.status(),
            LINK_WIRES => self.port(port) & 3 | (self.port(port) & 3) << 2,
            LINK_BYTE => self.link.read(),
            TIMER_COUNT => self.timers.count,
            KEY_ROWS => (self.keyboard.mask >> 8) as u8,
            KEY_ROWS_LOW => self.keyboard.mask as u8,
            ON_KEY => u8::from(!self.keyboard.down.contains(&Key::On)) << 1,
            KEY_COLUMNS => {
                if self.by_program() {
                    self.violation = self.violation.take().or(self.keyboard.judge_read(now));
                }
                self.keyboard.columns(now)
            }
            LCD_CONTROL if self.is_hw1() => {
                self.frame_bit_reads += u32::from(self.by_program());
                if self.frame_bit_reads > HW1_FRAME_BIT_READS {
                    let message = "the program polls the frame bit of 0x70001d, which HW1 lacks";
                    self.object(Check::WrongHardware, || message.into());
                }
                UNMAPPED
            }
            0x70_0000.. if self.is_hw1() => UNMAPPED,
            LCD_CONTROL => self.port(port) & 0x7F | u8::from(self.lcd.frame_bit()) << 7,
            _ => self.port(port),
        }
    }

    /// Writes a port. The devices must have caught up with `now`.
    pub fn write_port(&mut self, memory: &mut Memory, now: u64, port: u32, value: u8) {
        if self.by_program() && matches!(port, 0x70_0000..=0x70_000F | 0x70_0012..=0x70_0013) {
            return self.object(Check::FlashWrite, || {
                format!("write to locked port {port:#x}")
            });
        }
        if self.by_program() && port == CLOCK_CONTROL {
            return;
        }
        if !self.by_program() {
            // A bit that the OS leaves as the program set it is still the program's doing.
            let kept = (self.port(port) ^ self.os_port(port)) & !(self.port(port) ^ value);
            let kept = if is_write_only(port) || port == TIMER_COUNT {
                0
            } else {
                kept
            };
            self.os_ports[slot(port)] = value ^ kept;
        }
        self.ports[slot(port)] = value;
        let [rows_high, rows_low] = self.keyboard.mask.to_be_bytes();
        let by_program = self.by_program();
        match port {
            SLEEP => self.wake_levels = Some(value << 1 | 0xC0),
            LINK_CONTROL => self.link.control = value,
            LINK_BYTE => self.link.write(value),
            LCD_ADDRESS_LOW => self.set_plane(),
            LCD_WIDTH | LCD_HEIGHT => self.lcd.restart(now),
            TIMER_CONTROL => self.timers.set_control(now, value),
            TIMER_COUNT => (self.timers.reload, self.timers.count) = (value, value),
            KEY_ROWS => {
                (self.keyboard).select(now, u16::from_be_bytes([value, rows_low]), by_program)
            }
            KEY_ROWS_LOW => {
                (self.keyboard).select(now, u16::from_be_bytes([rows_high, value]), by_program);
            }
            ON_KEY => self.acknowledge(6),
            KEY_COLUMNS => self.acknowledge(2),
            LCD_CAPTURE if value & 3 != 0 && !self.is_hw1() => {
                let message = "write to 0x700017, which does not flip pages on a calculator";
                self.object(Check::WrongHardware, || message.into());
            }
            _ => {}
        }
        self.update_lcd_settings();
        self.advance(memory, now);
    }

    /// Writes a port without making the value the one that the OS expects to find there.
    pub fn borrow_port(&mut self, memory: &mut Memory, now: u64, port: u32, value: u8) {
        let expected = self.os_port(port);
        self.write_port(memory, now, port, value);
        self.os_ports[slot(port)] = expected;
        self.update_lcd_settings();
    }

    fn set_plane(&mut self) {
        let word = u16::from_be_bytes([self.port(LCD_ADDRESS), self.port(LCD_ADDRESS_LOW)]);
        let plane = u32::from(word) * 8 % RAM_END;
        if self.is_hw1() {
            self.lcd.settings.plane = plane;
            self.new_plane = self.by_program().then_some(plane);
        } else if plane != SCREEN {
            let hardware = self.hardware;
            self.object(Check::WrongHardware, || {
                format!("the LCD's address was set to {plane:#x}, which {hardware} ignores")
            });
        }
    }

    fn update_lcd_settings(&mut self) {
        let row_period = u32::from(self.port(LCD_ROW_PERIOD) >> 2 & 15);
        // PedroM 0.81 for the TI-92 Plus leaves this bit set on HW1, so an OS's setting is not held
        // against the program.
        let powered_down = self.port(CONTRAST) & !self.os_port(CONTRAST) & 0x10 != 0;
        let powered = match self.is_hw1() {
            true => !powered_down && self.port(TIMER_CONTROL) & 3 == 3,
            false => self.port(LCD_CONTROL) & 0x02 != 0,
        };
        let row_bytes = (64 - usize::from(self.port(LCD_WIDTH) & 0x3F)) * 2;
        let rows = 256 - usize::from(self.port(LCD_HEIGHT));
        let settings = &mut self.lcd.settings;
        settings.on = powered && row_period != 15;
        settings.row_bytes = row_bytes;
        // Frames this short show nothing legible, and scanning them would swamp the harness.
        settings.rows = rows.max(MIN_ROWS);
        // A stopped LCD is scanned at the usual rate, so that its picture fades.
        settings.clocks_per_row = if settings.on {
            (16 - row_period) * 8
        } else {
            64
        };
    }
}
