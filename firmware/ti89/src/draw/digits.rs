//! Numbers as text, without `core::fmt`.

use core::mem::MaybeUninit;
use core::ops::Deref;

use crate::math::divu;

const MOST_DIGITS: u8 = 10;

/// A number in decimal. It dereferences to `str`.
///
/// ```
/// use ti89::Digits;
/// assert_eq!(&*Digits::new(-1250), "-1250");
/// assert_eq!(&*Digits::padded(7, 3), "007");
/// assert_eq!(&*Digits::new(i32::MIN), "-2147483648");
/// ```
#[derive(Clone, Copy)]
pub struct Digits {
    /// ASCII from `start` on.
    bytes: [MaybeUninit<u8>; MOST_DIGITS as usize + 1],
    start: u8,
}

impl Digits {
    /// The digits of `number`, after a minus sign if it is negative.
    #[inline]
    pub fn new(number: impl Into<i32>) -> Self {
        Self::padded(number, 1)
    }

    /// The same, with zeros in front to make at least `digits` digits, or ten if that is fewer.
    #[inline(always)]
    pub fn padded(number: impl Into<i32>, digits: u8) -> Self {
        let mut text = Self {
            bytes: [MaybeUninit::uninit(); _],
            start: 0,
        };
        text.write(number.into(), digits.min(MOST_DIGITS));
        text
    }

    #[inline(never)]
    fn write(&mut self, number: i32, digits: u8) {
        let mut rest = number.unsigned_abs();
        let mut start = MOST_DIGITS + 1;
        let mut prepend = |byte| {
            start -= 1;
            // SAFETY: there are at most ten digits and a sign.
            unsafe { self.bytes.get_unchecked_mut(usize::from(start)) }.write(byte);
            MOST_DIGITS + 1 - start
        };
        loop {
            // Long division, because a 32-bit quotient would be a library call.
            // SAFETY: the high halves are 0 and a remainder, which are below ten.
            let (high, low) = unsafe {
                let high = divu(rest >> 16, 10);
                (high, divu(high & !0xffff | rest & 0xffff, 10))
            };
            rest = high << 16 | low & 0xffff;
            if prepend(b'0' + (low >> 16) as u8) >= digits && rest == 0 {
                break;
            }
        }
        if number < 0 {
            prepend(b'-');
        }
        self.start = start;
    }
}

impl Deref for Digits {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        // SAFETY: `write` filled these bytes with ASCII.
        unsafe {
            let written = self.bytes.get_unchecked(usize::from(self.start)..);
            str::from_utf8_unchecked(written.assume_init_ref())
        }
    }
}
