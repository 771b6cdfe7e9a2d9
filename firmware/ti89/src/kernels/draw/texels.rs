//! Columns and spans of a texture, at a byte a pixel, and the way from those bytes to the planes.

use super::rows::Row as Words;
use crate::Shade;
use crate::kernels::plane::{BYTE_ORDER, unrolled};
use crate::kernels::use_assembly;

/// A shade's level, or [`CLEAR`].
pub type Texel = i8;
pub const CLEAR: Texel = -1;

/// Copies a texel, unless it may be clear and is.
///
/// # Safety
/// Both places must exist, and the texel must be a level unless `HAS_HOLES`.
#[inline(always)]
unsafe fn put<const HAS_HOLES: bool>(from: *const Texel, to: *mut Shade) {
    // SAFETY: a shade is its level.
    unsafe {
        if !HAS_HOLES || *from >= 0 {
            *to.cast() = *from;
        }
    }
}

/// Fills `count` pixels down rows of `WIDTH`, from the texel at `place`, in 16.16 fixed point, on.
///
/// # Safety
/// Those pixels and texels must exist, and only with `HAS_HOLES` may a texel be clear.
#[inline(always)]
pub unsafe fn column<const WIDTH: usize, const HAS_HOLES: bool>(
    texels: *const Texel,
    mut to: *mut Shade,
    count: u16,
    mut place: u32,
    step: u32,
) {
    /// The assembly's size for each pixel.
    const PIXEL_BYTES: u16 = 10;
    // SAFETY: either way reads those texels and writes those pixels.
    unsafe {
        if use_assembly() && !HAS_HOLES {
            // The first round is entered late, so that the others are whole.
            let skipped = !count % 8 + 1;
            return m68k_asm!(
                "jmp .Leight_pixels(%pc,{entry}.w)",
                ".Leight_pixels:",
                ".irp n,1,2,3,4,5,6,7,8",
                "move.b 0({texels},{whole}.w),\\n*{width}({to})",
                "add.w {fraction_step},{fraction}",
                "addx.w {whole_step},{whole}",
                ".endr",
                "lea 8*{width}({to}),{to}",
                "dbra {rounds},.Leight_pixels",
                width = const WIDTH,
                texels = in(reg_addr) texels,
                to = inout(reg_addr) to.wrapping_offset((-(skipped as i16 + 1) * WIDTH as i16).into()) => _,
                entry = in(reg_addr) skipped * PIXEL_BYTES,
                rounds = inout(reg_data) count / 8 => _,
                whole = inout(reg_data) (place >> 16) as u16 => _,
                fraction = inout(reg_data) place as u16 => _,
                whole_step = in(reg_data) (step >> 16) as u16,
                fraction_step = in(reg_data) step as u16,
                options(nostack),
            );
        }
        for _ in 0..count {
            put::<HAS_HOLES>(texels.offset(((place >> 16) as i16).into()), to);
            (to, place) = (to.wrapping_add(WIDTH), place.wrapping_add(step));
        }
    }
}

/// One coordinate of a walk across a texture, in 16.16 fixed point. Its whole part, under the mask,
/// is part of a texel's index.
#[derive(Clone, Copy)]
pub struct Axis {
    pub place: i32,
    pub step: i32,
    pub mask: i16,
}

impl Axis {
    #[inline(always)]
    fn next(&mut self) -> i16 {
        let index = (self.place >> 16) as i16 & self.mask;
        self.place = self.place.wrapping_add(self.step);
        index
    }
}

/// Fills `pixels` with the texels along a line.
///
/// # Safety
/// There must be a texel for each index under the masks. Only with `HAS_HOLES` may one be clear.
#[inline(always)]
pub unsafe fn span<const HAS_HOLES: bool>(
    texels: *const Texel,
    pixels: &mut [Shade],
    mut across: Axis,
    mut down: Axis,
) {
    let mut fill = |pixel: &mut Shade| {
        // SAFETY: the index is under the masks.
        unsafe { put::<HAS_HOLES>(texels.offset((across.next() | down.next()).into()), pixel) };
    };
    let (fours, rest) = pixels.as_chunks_mut::<4>();
    for four in fours {
        unrolled!(n in [0 1 2 3] { fill(&mut four[n]) });
    }
    rest.iter_mut().for_each(fill);
}

/// The planes' bits for each four shades.
///
/// Read as two words, the first times four plus the second, four shades make a number with two
/// digits of 0 to 15, a byte each. That is their place here, and each further 16 holds another form.
pub struct Table([u8; 15 * 256 + 4 * 16]);

impl Table {
    const DARK: usize = 16;
    const LEFT_HALF: usize = 32;

    /// Fills the table for pixels that are one or two wide.
    #[inline(never)]
    pub fn prepare(&mut self, is_wide: bool) {
        for (high, entries) in (0..).zip(self.0.chunks_mut(256)) {
            for (n, entry) in (0_u8..64).zip(entries) {
                let (low, plane) = (n % 16, n / Self::DARK as u8 % 2);
                let mut bits = 0;
                for level in [high >> 2, low >> 2, high, low] {
                    let bit: u8 = level >> plane & 1;
                    bits = if is_wide {
                        bits << 2 | (3 * bit)
                    } else {
                        bits << 1 | bit
                    };
                }
                *entry = if usize::from(n) < Self::LEFT_HALF {
                    bits
                } else {
                    bits << 4
                };
            }
        }
    }

    /// Turns a row of 80 or 160 shades into a row of each plane.
    #[inline(always)]
    pub fn convert<const WIDTH: usize>(&self, shades: Row<WIDTH>, [light, dark]: [&mut Words; 2]) {
        convert(shades, light, dark, self, self.0[Self::DARK..].as_ptr());
    }
}

/// Given two tables and two rows, the compiler looks up and stores each byte in one instruction.
#[inline(never)]
#[cfg_attr(target_arch = "m68k", optimize(speed))]
fn convert<const WIDTH: usize>(
    shades: Row<WIDTH>,
    light: &mut Words,
    dark: &mut Words,
    table: &Table,
    dark_table: *const u8,
) {
    const { assert!(WIDTH == 80 || WIDTH == 160) };
    let (mut light, mut dark) = (
        light.as_mut_ptr().cast::<u8>(),
        dark.as_mut_ptr().cast::<u8>(),
    );
    let (mut pairs, light_table) = (shades.0.as_ptr().cast::<u16>(), table.0.as_ptr());
    // SAFETY: the shades are aligned, and are enough for 20 bytes. No four of them lead outside the
    // table.
    unsafe {
        let mut place = || {
            let (first, second) = (u16::from_be(*pairs), u16::from_be(*pairs.add(1)));
            pairs = pairs.add(2);
            isize::from((4 * first + second) as i16)
        };
        for _ in 0..2 {
            unrolled!(n in [0 1 2 3 4 5 6 7 8 9] {
                let (left, right) = (place(), (WIDTH == 160).then(&mut place));
                let byte = |table: *const u8| match right {
                    None => *table.offset(left),
                    Some(right) => *table.add(Table::LEFT_HALF).offset(left) | *table.offset(right),
                };
                *light.add(n ^ BYTE_ORDER) = byte(light_table);
                *dark.add(n ^ BYTE_ORDER) = byte(dark_table);
            });
            (light, dark) = (light.add(10), dark.add(10));
        }
    }
}

/// Rows of shades that start at an even address.
#[repr(C, align(2))]
pub struct Pixels<const WIDTH: usize, const HEIGHT: usize>(pub [[Shade; WIDTH]; HEIGHT]);

/// A row of [`Pixels`]. If its width is even, its shades can be read two at a time.
#[derive(Clone, Copy)]
pub struct Row<'a, const WIDTH: usize>(&'a [Shade; WIDTH]);

impl<const WIDTH: usize, const HEIGHT: usize> Pixels<WIDTH, HEIGHT> {
    #[inline(always)]
    pub fn rows_from(&self, first: usize) -> impl Iterator<Item = Row<'_, WIDTH>> {
        self.0[first..].iter().map(Row)
    }
}
