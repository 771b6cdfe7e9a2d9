//! Which opcodes need a second look after they have run.

use std::sync::LazyLock;

/// The instruction ends the run.
pub(crate) const NOTABLE: u8 = 0x80;
/// DIVU or DIVS.
pub(crate) const DIVIDES: u8 = 0x01;

/// For each opcode, those two and a bit `n` for each index word `2 * n` bytes after it.
pub(crate) static TRAITS: LazyLock<Box<[u8; 0x1_0000]>> = LazyLock::new(|| {
    let traits: Box<[u8]> = (0..=u16::MAX).map(traits).collect();
    traits.try_into().expect("one entry for each opcode")
});

fn traits(opcode: u16) -> u8 {
    let notable = matches!(
        opcode,
        0x007C | 0x027C | 0x0A7C | 0x46C0
            ..=0x46FF // Writes to SR.
            | 0x4E70 | 0x4E72 | 0x4E73 // RESET, STOP, RTE.
            | 0x0C78 // The channel's CMPI.
    );
    let divides = opcode & 0xF0C0 == 0x80C0;
    index_words(opcode) | if notable { NOTABLE } else { 0 } | if divides { DIVIDES } else { 0 }
}

fn index_words(opcode: u16) -> u8 {
    let (mode, register) = (opcode >> 3 & 7, opcode & 7);
    let indexed = u8::from(mode == 6 || (mode, register) == (7, 3));
    let size = opcode >> 6 & 3;
    let words_before = match opcode >> 12 {
        0 if opcode & 0x0100 != 0 => 0, // Bit number in a register.
        0 if opcode & 0x0F00 != 0x0800 && size == 2 => 2,
        0 => 1,
        group @ 1..=3 => {
            let source_words = match (mode, register) {
                (7, 1) => 2,
                (7, 4) if group == 2 => 2,
                (5.., _) => 1,
                _ => 0,
            };
            return indexed << 1 | u8::from(opcode >> 6 & 7 == 6) << (1 + source_words);
        }
        4 if opcode & 0xFFC0 == 0x4E40 => return 0,
        4 => u8::from(opcode & 0xFB80 == 0x4880), // MOVEM's mask.
        0xE if size == 3 => 0,
        5 | 8 | 9 | 0xB..=0xD => 0,
        _ => return 0,
    };
    indexed << (1 + words_before)
}
