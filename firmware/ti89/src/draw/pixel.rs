//! Single pixels.

use super::plane::{DARK, ROW, bit, on_screen, paint};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

/// Where each row starts, in bytes.
static ROW_OFFSETS: [u16; HEIGHT as usize] = {
    let mut offsets = [0; HEIGHT as usize];
    let mut y = 0;
    while y < offsets.len() {
        offsets[y] = (y * ROW_BYTES) as u16;
        y += 1;
    }
    offsets
};

impl Frame {
    /// The shade of a pixel, or `None` off the screen.
    ///
    /// ```
    /// use ti89::{Frame, Point, Shade};
    /// let mut frame = Frame::WHITE;
    /// frame.set_pixel(Point::new(17, 3), Shade::Dark);
    /// assert_eq!(frame.pixel(Point::new(17, 3)), Some(Shade::Dark));
    /// assert_eq!(frame.pixel(Point::new(160, 3)), None);
    /// ```
    pub fn pixel(&self, at: Point) -> Option<Shade> {
        on_screen(at).then(|| {
            let index = usize::from(at.y as u16 * ROW as u16 + at.x as u16 / 16);
            let is_set = |index: usize| u8::from(self.words[index] & bit(at.x as u16) != 0);
            Shade::from_level(is_set(index) | is_set(index + DARK) << 1)
        })
    }

    /// Draws one pixel. For many of one shade, [`set_pixels`](Self::set_pixels) is faster.
    #[inline]
    pub fn set_pixel(&mut self, at: Point, shade: Shade) {
        if on_screen(at) {
            let (byte, bit) = (self.byte_at(at.x >> 3, at.y), 0x80 >> (at.x & 7));
            // SAFETY: the pixel is on screen.
            for_shade!(shade, LEVEL => unsafe { paint::<LEVEL, u8>(byte, bit) });
        }
    }

    /// Draws a pixel at each of `points`: stars, sparks, a plotted curve.
    #[inline]
    pub fn set_pixels(&mut self, points: &[Point], shade: Shade) {
        for_shade!(shade, LEVEL => self.plot::<LEVEL>(points));
    }

    fn plot<const LEVEL: u8>(&mut self, points: &[Point]) {
        // SAFETY: reads the points, of which memory cannot hold 65,536, and changes one bit of each
        // plane for those that are on screen. A loop over `set_pixel` takes a third longer.
        unsafe {
            m68k_asm!(
                "bra.s 2f",
                "1: move.w (%a0)+,%d1",
                "move.w (%a0)+,%d2",
                "cmp.w %d4,%d1",
                "bcc.s 2f",
                "cmp.w %d5,%d2",
                "bcc.s 2f",
                "move.w %d1,%d3",
                "lsr.w #3,%d3",
                "add.w %d2,%d2",
                "add.w 0(%a3,%d2.w),%d3",
                "not.w %d1",
                ".if {level} & 1\n bset %d1,0(%a1,%d3.w)\n .else\n bclr %d1,0(%a1,%d3.w)\n .endif",
                ".if {level} & 2\n bset %d1,0(%a2,%d3.w)\n .else\n bclr %d1,0(%a2,%d3.w)\n .endif",
                "2: dbra %d0,1b",
                level = const LEVEL,
                inout("a0") points.as_ptr() => _,
                in("a1") self.words.as_mut_ptr(),
                in("a2") self.words.as_mut_ptr().byte_add(PLANE_BYTES),
                in("a3") ROW_OFFSETS.as_ptr(),
                inout("d0") points.len() as u16 => _,
                in("d4") WIDTH,
                in("d5") HEIGHT,
                out("d1") _, out("d2") _, out("d3") _,
            );
        }
    }
}
