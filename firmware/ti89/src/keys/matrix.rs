//! Reading the key matrix.

use super::{Key, Rows, qwerty_place};
use crate::{
    hardware::is_wide,
    ports::{KEY_COLUMNS, KEY_ROWS, ON_KEY},
};

/// On the TI-89 the three bits above the rows set the battery check, and must stay 1.
const NARROW_ROWS: u16 = 0x7F;
const WIDE_ROWS: u16 = 0x3FF;
const NO_PLACE: u8 = u8::MAX;

/// The place in [`Rows`] of each key of the TI-92 Plus's and Voyage 200's matrix, from column 0.
#[rustfmt::skip]
const WIDE_LAYOUT: [[u8; 8]; 10] = {
    use Key::*;
    macro_rules! layout {
        ($([$($key:tt)*])*) => { [$([$(layout!($key)),*]),*] };
        (_) => { NO_PLACE };
        ($letter:literal) => { qwerty_place($letter) };
        ($key:ident) => { $key as u8 };
    }
    layout!(
        [Second Diamond Shift Alpha Left Up Right Down]
        [_ Z 's' 'w' Bar Digit1 Digit2 Digit3]
        [_ X 'd' 'e' F3 Digit4 Digit5 Digit6]
        [Store 'c' 'f' 'r' Home Digit7 Digit8 Digit9]
        [' ' 'v' 'g' T F2 LeftParen RightParen Comma]
        [Divide 'b' 'h' Y Catalog _ _ _]
        [Power 'n' 'j' 'u' F1 Exponent Enter 'p']
        [Equals 'm' 'k' 'i' F5 Clear Apps Multiply]
        [Backspace _ 'l' 'o' Plus Mode Escape _]
        [Minus Enter 'a' 'q' F4 Digit0 Period Negate]
    )
};

/// The columns that are down in any of `rows`.
#[inline(never)]
fn read(rows: u16) -> u8 {
    KEY_ROWS.write(!rows & WIDE_ROWS);
    // The lines need 26 microseconds to settle, which is 416 cycles at the fastest model's 16 MHz.
    // SAFETY: it only counts, in a register of its own.
    unsafe {
        m68k_asm!(
            "   moveq #38,{rounds}",
            ".Lsettling:",
            "   dbra {rounds},.Lsettling",
            rounds = out(reg_data) _,
        );
    }
    !KEY_COLUMNS.read()
}

/// Puts the mask back afterwards, settled, for the OS or for a reader that was interrupted.
#[inline(always)]
pub(crate) fn borrowing_mask<T>(reads: impl FnOnce() -> T) -> T {
    let mask = KEY_ROWS.read();
    let value = reads();
    read(!mask);
    value
}

fn on_is_down() -> bool {
    ON_KEY.read() & 2 == 0
}

/// Waits for about 10 ms without a bounce. It counts, because its interrupt masks every timer's.
#[inline(always)]
pub(crate) fn wait_until_on_is_up() {
    const QUIET_READS: u16 = 4000;
    let mut left = QUIET_READS;
    while left != 0 {
        left = if on_is_down() { QUIET_READS } else { left - 1 };
    }
}

/// It leaves another row selected: see [`borrowing_mask`].
pub(crate) fn escape_is_down() -> bool {
    // On the TI-89 it has a row to itself.
    let mut columns = read(1 << 6);
    if is_wide() {
        columns = read(1 << 8) & 0x40;
    }
    columns != 0
}

#[inline(never)]
pub(crate) fn any_is_down() -> bool {
    let rows = if is_wide() { WIDE_ROWS } else { NARROW_ROWS };
    // The OS leaves every row selected, so there is usually nothing to wait for.
    let columns = match KEY_ROWS.read() & rows {
        0 => !KEY_COLUMNS.read(),
        _ => borrowing_mask(|| read(rows)),
    };
    columns != 0 || on_is_down()
}

/// Adds every key that is down to `rows`, in the TI-89's layout.
pub(crate) fn scan(rows: &mut Rows) {
    if on_is_down() {
        rows[Key::On.row()] = Key::On.column_bit();
    }
    borrowing_mask(|| {
        if is_wide() {
            scan_wide(rows);
        } else {
            for (row, columns) in rows[..7].iter_mut().enumerate() {
                *columns |= read(1 << row);
            }
        }
    });
}

fn scan_wide(rows: &mut Rows) {
    for (row, places) in WIDE_LAYOUT.iter().enumerate() {
        let mut columns = read(1 << row);
        for &place in places {
            if columns == 0 {
                break;
            }
            if let (1, Some(row)) = (columns & 1, rows.get_mut(usize::from(place / 8))) {
                *row |= 1 << (place % 8);
            }
            columns >>= 1;
        }
    }
}
