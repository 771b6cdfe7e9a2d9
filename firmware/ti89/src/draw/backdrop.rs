//! A still picture, of which only what was drawn over is put back.

use core::mem::MaybeUninit;
use core::num::NonZeroU16;
use core::ptr;

use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::heap::{Buffer, OutOfMemory, Zeroable};
use crate::kernels::plane::{COLUMNS, Pair, ROW, unrolled};
use crate::kernels::visible::overlap_by_call;
use crate::sprite::{Sprite, SpriteStore};
use crate::{Calculator, Frame, HEIGHT, Point, Rect, Size, WIDTH};

/// With this many patches, putting back the whole picture is quicker.
const MAX_PATCHES: usize = 26;
/// Rows are put back so many at a time.
const GROUP: u16 = 8;

/// A still picture to draw moving things on. Each picture starts by wiping just the places that
/// were marked the last time in the same frame, so a few sprites cost far less than a whole copy.
///
/// It takes 9.5 KB of the heap.
///
/// ```
/// use ti89::{Frame, Point, Shade, draw::Backdrop, sprite::{Sprite, SpriteStore}};
///
/// fn draw<'a>(room: &mut Backdrop, frame: &mut Frame, sprites: &mut SpriteStore<'a>, hero: &'a Sprite) {
///     room.restore(frame, |frame| frame.clear(Shade::Light));
///     room.draw(frame, sprites, hero, Point::new(70, 40));
/// }
/// ```
pub struct Backdrop {
    kept: Buffer<Kept>,
    /// For the frame that was last restored, and for the other. The display's take turns.
    lists: [List; 2],
    is_painted: bool,
}

#[repr(C)]
struct Kept {
    /// For each two neighbouring words, row by row, their light and dark planes. Each word is thus
    /// there twice, so that the two under any 16 pixels can be read in one run. The spare rows make
    /// finding a column a shift.
    picture: [[[Pair; 2]; 128]; COLUMNS as usize - 1],
    /// Where each frame differs from the picture.
    patches: [[MaybeUninit<Patch>; MAX_PATCHES]; 2],
}

/// Whole groups of rows of two neighbouring words, all on the screen.
#[derive(Clone, Copy)]
#[repr(C)]
struct Patch {
    /// Bytes into the picture, and into a frame.
    from: i16,
    to: i16,
    groups: NonZeroU16,
}

impl Patch {
    /// The patch over a small area that is clear of the right and the bottom.
    #[inline(always)]
    fn over(area: Rect) -> Option<Self> {
        let (x, y, last) = (
            area.x as u16,
            area.y as u16,
            (area.height as u16).wrapping_sub(1),
        );
        let fits = x < WIDTH as u16 - 16 && area.width <= 17 && y < HEIGHT as u16;
        (fits && (last | (GROUP - 1)) < HEIGHT as u16 - y).then(|| Self::new(x, y, last / GROUP))
    }

    /// It starts at the word that holds column `x`.
    #[inline(always)]
    fn new(x: u16, top: u16, more: u16) -> Self {
        let (from, to) = ((x & !15) * 64 + top * 8, 2 * (top * ROW as u16 + x / 16));
        Self {
            from: from as i16,
            to: to as i16,
            groups: NonZeroU16::MIN.saturating_add(more),
        }
    }
}

// SAFETY: it is integers, and room that is written before it is read.
unsafe impl Zeroable for Kept {}

/// One half of [`Kept::patches`], which is filled from its end. If it is full, everything differs.
#[derive(Clone, Copy)]
struct List {
    first: *mut Patch,
    last_made: *mut Patch,
    /// The frame's address.
    frame: usize,
}

impl Backdrop {
    /// Takes the memory. The first [`restore`](Self::restore) paints it.
    #[inline]
    pub fn new(calc: &Calculator) -> Result<Self, OutOfMemory> {
        let mut kept = Buffer::<Kept>::zeroed(calc)?;
        let list = |first| List {
            first,
            last_made: first,
            frame: 0,
        };
        let first = (&raw mut kept.patches).cast::<Patch>();
        Ok(Self {
            lists: [list(first), list(first.wrapping_add(MAX_PATCHES))],
            kept,
            is_painted: false,
        })
    }

    /// Makes `frame` show the still picture, whatever its clip rectangle.
    ///
    /// `paint` must draw all of that. It is called only the first time, and after
    /// [`forget`](Self::forget).
    #[inline]
    pub fn restore(&mut self, frame: &mut Frame, paint: impl FnOnce(&mut Frame)) {
        if !self.is_painted {
            paint(frame);
            self.keep(frame);
        }
        self.wipe(frame);
    }

    /// Draws a sprite from a store, and [marks](Self::mark) its box, in less time than the two calls.
    #[inline(always)]
    pub fn draw<'a>(
        &mut self,
        frame: &mut Frame,
        sprites: &mut SpriteStore<'a>,
        sprite: &'a Sprite,
        at: Point,
    ) {
        match Patch::over(sprite.bounds(at)) {
            Some(patch) if !frame.is_clipped() => {
                self.add(patch);
                // SAFETY: a patch is on the screen, and so is the sprite that it covers.
                unsafe { sprites.draw_fitting(frame, sprite, at) };
            }
            _ => {
                core::hint::cold_path();
                self.draw_any(frame, sprites, sprite, at);
            }
        }
    }

    /// Notes that `area` is drawn over in the frame that was last restored. Whatever is not marked
    /// may stay there.
    #[inline(always)]
    pub fn mark(&mut self, area: Rect) {
        self.mark_box(area.top_left(), area.size());
    }

    /// Has the next [`restore`](Self::restore) start afresh: for a new picture, or after something
    /// such as a menu has had the screen.
    #[inline]
    pub fn forget(&mut self) {
        self.is_painted = false;
    }

    #[inline(never)]
    fn keep(&mut self, frame: &mut Frame) {
        let [light, dark] = frame.planes_mut();
        for (x, column) in self.kept.picture.iter_mut().enumerate() {
            for ((pairs, light), dark) in column.iter_mut().zip(&*light).zip(&*dark) {
                *pairs = [Pair::read(light, x), Pair::read(dark, x)];
            }
        }
        (self.lists[0].frame, self.lists[1].frame, self.is_painted) = (0, 0, true);
    }

    #[inline(always)]
    fn add(&mut self, patch: Patch) {
        let list = &mut self.lists[0];
        if list.last_made != list.first {
            list.last_made = list.last_made.wrapping_sub(1);
            // SAFETY: the list had this place left.
            unsafe { list.last_made.write(patch) };
        }
    }

    #[inline(never)]
    fn draw_any<'a>(
        &mut self,
        frame: &mut Frame,
        sprites: &mut SpriteStore<'a>,
        sprite: &'a Sprite,
        at: Point,
    ) {
        sprites.draw(frame, sprite, at);
        self.mark(sprite.bounds(at));
    }

    #[inline(never)]
    fn mark_box(&mut self, at: Point, size: Size) {
        let (x, width) = overlap_by_call(at.x, size.width, 0, WIDTH);
        let (y, rows) = overlap_by_call(at.y, size.height, 0, HEIGHT);
        let (mut top, bottom) = (y, y + rows);
        while width != 0 && top < bottom {
            // The screen's height is not whole groups, so a tall patch is moved up, or cut in two.
            let last = ((bottom - top - 1) | (GROUP - 1)).min(HEIGHT as u16 / GROUP * GROUP - 1);
            top = top.min(HEIGHT as u16 - 1 - last);
            let mut left = x & !15;
            while left < x + width {
                self.add(Patch::new(left.min(WIDTH as u16 - 32), top, last / GROUP));
                left += 32;
            }
            top += last + 1;
        }
    }

    #[inline(never)]
    fn wipe(&mut self, frame: &mut Frame) {
        let address = ptr::from_mut(frame).addr();
        if self.lists[0].frame != address {
            self.lists.swap(0, 1);
        }
        let List {
            first,
            last_made,
            frame: known,
        } = self.lists[0];
        let end = first.wrapping_add(MAX_PATCHES);
        if known != address || last_made == first {
            (self.lists[0].frame, self.lists[0].last_made) = (address, end);
            self.mark_box(Point::ZERO, Size::SCREEN);
        }
        let (picture, origin) = (self.kept.picture.as_ptr(), frame.word_at(0, 0));
        let mut patch = core::mem::replace(&mut self.lists[0].last_made, end);
        while patch != end {
            // SAFETY: `patch` stays within its list, and lies within the picture and the screen.
            unsafe {
                let mut from = picture
                    .byte_offset((*patch).from.into())
                    .cast::<[Pair; 2]>();
                let mut to = origin.byte_offset((*patch).to.into()).cast::<Pair>();
                for _ in 0..(*patch).groups.get() {
                    unrolled!(row in [0 1 2 3 4 5 6 7] {
                        *to.byte_add(row * ROW_BYTES) = (*from.add(row))[0];
                        *to.byte_add(row * ROW_BYTES + PLANE_BYTES) = (*from.add(row))[1];
                    });
                    from = from.add(GROUP.into());
                    to = to.wrapping_byte_add(usize::from(GROUP) * ROW_BYTES);
                }
                patch = patch.add(1);
            }
        }
    }
}
