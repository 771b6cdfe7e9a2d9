//! The versions of TI's OS that the stand-in can play.

use std::fmt;
use std::str::FromStr;

/// A version of TI's OS, such as `2.09`.
///
/// ```
/// assert_eq!("3.10".parse(), Ok(ti89_core::Ams::V3_10));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ams {
    major: u8,
    minor: u8,
}

impl Ams {
    /// The last for the TI-89 and the TI-92 Plus.
    pub const V2_09: Self = Self { major: 2, minor: 9 };
    /// The last for the Titanium and the Voyage 200.
    pub const V3_10: Self = Self {
        major: 3,
        minor: 10,
    };

    pub(crate) fn is_version_2(self) -> bool {
        self.major == 2
    }

    pub(crate) fn refuses_large_programs(self) -> bool {
        self.is_version_2()
    }

    /// How many pages of RAM it opens for a program to run in.
    pub(crate) fn window_pages(self) -> u32 {
        if self.is_version_2() { 6 } else { 16 }
    }
}

impl fmt::Display for Ams {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:02}", self.major, self.minor)
    }
}

impl FromStr for Ams {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match *text.as_bytes() {
            [
                major @ b'2'..=b'3',
                b'.',
                tens @ b'0'..=b'9',
                units @ b'0'..=b'9',
            ] => Ok(Self {
                major: major - b'0',
                minor: 10 * (tens - b'0') + (units - b'0'),
            }),
            _ => Err("the stand-in plays AMS 2.00 to 3.99, written as in 2.09".into()),
        }
    }
}
