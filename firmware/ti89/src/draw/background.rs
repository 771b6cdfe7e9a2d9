//! Pictures that wrap round as they scroll.

use core::num::NonZeroU16;

use super::plane::{COLUMNS, Pair, ROW, clip_small};
use super::screen::copy_rows;
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::math::mul_unsigned;
use crate::{Frame, HEIGHT, Point, Size};

/// An opaque picture that repeats without end in both directions. It takes 2 bits a pixel.
///
/// ```no_run
/// use ti89::{Point, draw::Background};
/// static STRIPES: Background = Background::new(16, 2, &[0xff00, 0x0000, 0xff00, 0xf00f]);
/// # fn draw(frame: &mut ti89::Frame, camera: i16) {
/// frame.draw_background(&STRIPES, 0, 100, Point::new(camera, 0));
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Background<'a>(Strips<'a, 2>);

/// A [`Background`] with transparent parts, to draw over another. It takes 3 bits a pixel.
///
/// Layers that scroll at different speeds seem to lie at different depths.
#[derive(Clone, Copy, Debug)]
pub struct Layer<'a>(Strips<'a, 3>);

impl<'a> Background<'a> {
    /// A background from its words: strip by strip of 16 columns, and in each strip row by row,
    /// the light plane's word and then the dark plane's. The high bit is the left pixel.
    ///
    /// # Panics
    /// Unless `width` is a multiple of 16, the size is not empty, and `words` has its length.
    pub const fn new(width: i16, height: i16, words: &'a [u16]) -> Self {
        Self(Strips::new(width, height, words))
    }

    /// The size after which it repeats.
    pub const fn size(&self) -> Size {
        self.0.size()
    }
}

impl<'a> Layer<'a> {
    /// As [`Background::new`], with a third word in each row whose ones are the opaque pixels.
    pub const fn new(width: i16, height: i16, words: &'a [u16]) -> Self {
        Self(Strips::new(width, height, words))
    }

    /// The size after which it repeats.
    pub const fn size(&self) -> Size {
        self.0.size()
    }
}

impl Frame {
    /// Fills `rows` whole rows from row `top`. The background's pixel `scroll` comes at the top
    /// left of that band.
    #[inline(never)]
    pub fn draw_background(&mut self, background: &Background, top: i16, rows: i16, scroll: Point) {
        let (first, rows) = clip_small(top, rows, HEIGHT);
        let row = self.word_at(0, first);
        let drawn = rows.min(background.0.height.get());
        // SAFETY: the band is clipped. Its later rows repeat its first ones.
        unsafe {
            background
                .0
                .draw(row, drawn, scroll, first.wrapping_sub(top as u16));
            let repeats = row.wrapping_add(usize::from(drawn * ROW as u16));
            copy_rows(row, repeats, rows - drawn, ROW_BYTES as i16);
        }
    }

    /// As [`draw_background`](Self::draw_background), leaving what is behind the transparent parts.
    #[inline(never)]
    pub fn draw_layer(&mut self, layer: &Layer, top: i16, rows: i16, scroll: Point) {
        let (first, rows) = clip_small(top, rows, HEIGHT);
        let row = self.word_at(0, first);
        // SAFETY: the band is clipped.
        unsafe {
            layer
                .0
                .draw(row, rows, scroll, first.wrapping_sub(top as u16))
        };
    }
}

/// `value` modulo `period`, which is at most 32,767.
#[inline(never)]
pub(super) fn wrap(value: i16, period: NonZeroU16) -> u16 {
    let rest = (if value < 0 { !value } else { value }) as u16 % period;
    if value < 0 {
        period.get() - 1 - rest
    } else {
        rest
    }
}

/// A picture in strips of 16 columns with `PLANES` words a row. Going down a strip, the inner loop
/// never has to wrap.
#[derive(Clone, Copy, Debug)]
struct Strips<'a, const PLANES: usize> {
    words: &'a [u16],
    count: NonZeroU16,
    height: NonZeroU16,
}

impl<'a, const PLANES: usize> Strips<'a, PLANES> {
    #[inline]
    const fn new(width: i16, height: i16, words: &'a [u16]) -> Self {
        assert!(
            width > 0 && width % 16 == 0,
            "the width must be a positive multiple of 16"
        );
        assert!(height > 0, "the height must be positive");
        let (count, height) = (width as u16 / 16, height as u16);
        assert!(
            words.len() == mul_unsigned(count, height) as usize * PLANES,
            "the number of words does not match the size"
        );
        Self {
            words,
            count: NonZeroU16::new(count).unwrap(),
            height: NonZeroU16::new(height).unwrap(),
        }
    }

    const fn size(&self) -> Size {
        Size::new(self.count.get() as i16 * 16, self.height.get() as i16)
    }

    /// Draws `rows` rows of a band whose first `skipped` were clipped off.
    ///
    /// # Safety
    /// `row` must start a row of a frame that has that many from there on.
    #[inline(always)]
    unsafe fn draw(&self, mut row: *mut u16, mut rows: u16, scroll: Point, skipped: u16) {
        let height = self.height.get();
        let strip_words = usize::from(height) * PLANES;
        let first_strip = mul_unsigned(wrap(scroll.x >> 4, self.count), height) as usize * PLANES;
        let mut y = wrap(scroll.y, self.height).wrapping_add(skipped) % self.height;
        while rows != 0 {
            let run = rows.min(height - y);
            let start = self.words.as_ptr().wrapping_add(usize::from(y) * PLANES);
            let mut strip = start.wrapping_add(first_strip);
            let end = start.wrapping_add(self.words.len());
            for column in 0..usize::from(COLUMNS) {
                let left = strip;
                strip = strip.wrapping_add(strip_words);
                if strip == end {
                    strip = start;
                }
                // SAFETY: both strips and the frame have `run` more rows.
                unsafe { join::<PLANES>(row.add(column), left, strip, run, scroll.x as u16 & 15) };
            }
            row = row.wrapping_add(usize::from(run * ROW as u16));
            (rows, y) = (rows - run, 0);
        }
    }
}

/// Draws a column of words that begins `shift` pixels into one strip and ends in the next.
///
/// # Safety
/// The frame and both strips must have `rows` rows from there on, at least one.
#[inline(always)]
unsafe fn join<const PLANES: usize>(
    word: *mut u16,
    left: *const u16,
    right: *const u16,
    rows: u16,
    shift: u16,
) {
    // SAFETY: promised by the caller. Rust takes 60% longer.
    unsafe {
        m68k_asm!(
            ".macro merge size, into, from",
            "eor.\\size \\from,\\into",
            "and.\\size {kept},\\into",
            "eor.\\size \\from,\\into",
            ".endm",
            ".macro blend place",
            "move.w \\place,{far}",
            "eor.w {near},{far}",
            "and.w {opaque},{far}",
            "eor.w {far},\\place",
            ".endm",
            "1: move.l ({left})+,{near}",
            "move.l ({right})+,{far}",
            ".if {planes} == 3",
            "move.w ({left})+,{opaque}",
            "move.w ({right})+,{spare}",
            "merge w,{opaque},{spare}",
            "beq.s 2f",
            ".endif",
            // With the right strip's planes exchanged, one rotation shifts both planes.
            "swap {far}",
            "merge l,{near},{far}",
            "ror.l {turn},{near}",
            ".if {planes} == 3",
            "not.w {opaque}",
            "bne.s 3f",
            ".endif",
            "move.w {near},({word})",
            "swap {near}",
            "move.w {near},{dark}({word})",
            "2: lea {row}({word}),{word}",
            "dbra {rows},1b",
            ".if {planes} == 3",
            "bra.s 4f",
            // Some pixels are transparent.
            "3: not.w {opaque}",
            "ror.w {turn},{opaque}",
            "blend ({word})",
            "swap {near}",
            "blend {dark}({word})",
            "lea {row}({word}),{word}",
            "dbra {rows},1b",
            "4:",
            ".endif",
            ".purgem merge\n .purgem blend",
            planes = const PLANES,
            dark = const PLANE_BYTES,
            row = const ROW_BYTES,
            word = inout(reg_addr) word => _,
            left = inout(reg_addr) left => _,
            right = inout(reg_addr) right => _,
            rows = inout(reg_data) rows - 1 => _,
            kept = in(reg_data) Pair::twice(0xffff >> shift),
            turn = in(reg_data) 16 - shift,
            near = out(reg_data) _,
            far = out(reg_data) _,
            opaque = out(reg_data) _,
            spare = out(reg_data) _,
            options(nostack),
        );
    }
}
