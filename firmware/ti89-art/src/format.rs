// What the packer and the engine's unpacker must agree on. The engine compiles this file too.

/// An image starts with its width, its height and its number of frames, each high byte first.
pub const HEADER_BYTES: usize = 6;

/// The decoder reads a bit whenever its range is below this.
pub const LEAST_RANGE: u16 = 0x8000;
/// The share of the range that a question's surprising answer has at first.
pub const EVEN_SHARE: u16 = 0x5000;
/// A surprise that has this share of the range becomes the expected answer.
pub const GREATEST_SHARE: u16 = 0x5800;
/// A share changes by itself shifted this far, and a surprise adds a step too.
pub const LEARNING_SHIFT: u16 = 2;
pub const SHARE_STEP: u16 = 0x600;

/// Art in a file of its own starts with this, then the [`checksum`] of the image that follows.
pub const FILE_TAG: [u8; 4] = *b"ART1";

/// The sum of the bytes, and the sum of those sums, which also tells their order.
pub fn checksum(bytes: &[u8]) -> [u8; 4] {
    let (mut sum, mut sums) = (1_u16, 0_u16);
    for &byte in bytes {
        sum = sum.wrapping_add(byte.into());
        sums = sums.wrapping_add(sum);
    }
    ((sums as u32) << 16 | sum as u32).to_be_bytes()
}
