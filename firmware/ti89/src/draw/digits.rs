//! Numbers as text, without `core::fmt`.

use core::mem::MaybeUninit;
use core::ops::Deref;

use crate::math::div_rem;

const MOST_DIGITS: u8 = 10;

/// A whole number of up to 32 bits, signed or not, for [`Digits`] and
/// [`draw_number`](crate::Frame::draw_number).
pub trait Integer: Copy {
    /// Its distance from 0.
    fn magnitude(self) -> u32;
    /// Whether it is below 0.
    fn is_negative(self) -> bool;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Integer for $integer {
            #[inline(always)]
            fn magnitude(self) -> u32 {
                self.abs_diff(0) as u32
            }

            #[inline(always)]
            fn is_negative(self) -> bool {
                (self as i64) < 0
            }
        }
    )*};
}

integers!(u8 u16 u32 usize i8 i16 i32 isize);

/// A number in decimal. It dereferences to `str`.
///
/// ```
/// use ti89::Digits;
/// assert_eq!(&*Digits::new(-1250), "-1250");
/// assert_eq!(&*Digits::padded(7, 3), "007");
/// assert_eq!(&*Digits::new(i32::MIN), "-2147483648");
/// assert_eq!(&*Digits::new(u32::MAX), "4294967295");
/// ```
#[derive(Clone, Copy)]
pub struct Digits {
    /// ASCII from `start` on.
    bytes: [MaybeUninit<u8>; MOST_DIGITS as usize + 1],
    start: u8,
}

impl Digits {
    pub(super) const EMPTY: Self = Self {
        bytes: [MaybeUninit::uninit(); _],
        start: MOST_DIGITS + 1,
    };

    /// The digits of `number`, after a minus sign if it is negative.
    #[inline]
    pub fn new(number: impl Integer) -> Self {
        Self::padded(number, 1)
    }

    /// The same, with zeros in front to make at least `digits` digits, or ten if that is fewer.
    #[inline(always)]
    pub fn padded(number: impl Integer, digits: u8) -> Self {
        let mut text = Self::EMPTY;
        text.write(number.magnitude(), number.is_negative(), digits);
        text
    }

    #[inline(never)]
    pub(super) fn write(&mut self, magnitude: u32, is_negative: bool, digits: u8) {
        let (mut high, mut low) = ((magnitude >> 16) as u16, magnitude as u16);
        let (mut start, digits) = (MOST_DIGITS + 1, digits.min(MOST_DIGITS));
        let mut prepend = |byte| {
            start -= 1;
            self.bytes[usize::from(start)].write(byte);
            MOST_DIGITS + 1 - start
        };
        loop {
            // Long division, because a 32-bit quotient would be a library call.
            let mut rest = 0;
            if high != 0 {
                (high, rest) = div_rem(high.into(), 10);
            }
            (low, rest) = div_rem(u32::from(rest) << 16 | u32::from(low), 10);
            if prepend(b'0' + rest as u8) >= digits && high | low == 0 {
                break;
            }
        }
        if is_negative {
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
