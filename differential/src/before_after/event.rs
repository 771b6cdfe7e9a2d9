//! What can be seen of a function from outside it.

use super::image::Image;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Access(Access),
    /// The registers that the callee reads, and the stack if it reads that.
    Call {
        address: u32,
        registers: Box<[u32; 16]>,
        stack: Vec<(u32, u8)>,
    },
    /// An exception, by its vector.
    Trap(u8),
    /// The results, and the registers that must be kept.
    Return(Box<[u32; 16]>),
}

/// One cycle of the bus, which is at most a word wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub is_write: bool,
    pub address: u32,
    pub bytes: u8,
    pub value: u16,
}

impl Event {
    pub fn told(&self, image: &Image<'_>) -> String {
        match self {
            Self::Access(access) => format!(
                "a {} of {} bytes at {:#x}: {:#x}",
                if access.is_write { "write" } else { "read" },
                access.bytes,
                access.address,
                access.value
            ),
            Self::Call {
                address,
                registers,
                stack,
            } => {
                let name = image.symbol(*address).map_or("a pointer", |(name, _)| name);
                let stack: Vec<_> = stack.iter().map(|(_, byte)| byte).collect();
                format!("a call of {name} at {address:#x} with {registers:x?} and {stack:02x?}")
            }
            Self::Trap(3) => "an address error".into(),
            Self::Trap(5) => "a division by zero".into(),
            Self::Trap(vector) => format!("exception {vector}"),
            Self::Return(registers) => format!("a return with {registers:x?}"),
        }
    }
}
