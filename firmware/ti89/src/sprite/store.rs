//! Sprites that are shifted as they are drawn, and kept.
//!
//! The store's block starts with a hash table of sprites by address. Entries and threads follow in
//! the order that they were needed. Its threads are all edges, which needs no planning and only two
//! kernels.

use core::hint::cold_path;
use core::marker::PhantomData;
use core::ptr;

use super::shifted::{Places, Room, Thread, Writer, shift};
use super::{Cell, Mode, Sprite, strips_for};
use crate::heap::{Buffer, OutOfMemory};
use crate::kernels::plane::Pair;
use crate::kernels::sprite::thread::{self, Kernel, Shape};
use crate::{Calculator, Frame, Point};

/// The most rows in a band. Twice as many would gain 2%, for 400 bytes.
const BAND_ROWS: u16 = 8;
static KERNELS: [Kernel; 2] = [
    Kernel::new::<BAND_ROWS, { Shape::Edge as u8 }, { Mode::Masked as u8 }>(),
    Kernel::new::<BAND_ROWS, { Shape::EdgePair as u8 }, { Mode::Masked as u8 }>(),
];

type Table = [Next; 64];
const TABLE_WORDS: u16 = size_of::<Table>() as u16 / 2;
/// The table, and a spare word at the end.
const LEAST_WORDS: u16 = TABLE_WORDS + 1;

/// The next entry in a chain, or null.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Next(*mut Entry);

#[repr(C, packed(2))]
struct Entry {
    threads: [Thread; 16],
    places: Places,
    /// How many threads are missing.
    missing: u16,
    sprite: *const (),
    next: Next,
}

/// Draws sprites nearly twice as fast as [`Frame::draw_sprite`], with the same pixels.
///
/// A sprite must be shifted to one of 16 alignments to be drawn. The store keeps the shifts that
/// are used, for as long as it has room, and draws the rest in the plain way.
///
/// ```
/// use ti89::{Point, sprite::SpriteStore};
/// # fn demo(calc: ti89::Calculator, frame: &mut ti89::Frame, ship: &ti89::sprite::Sprite) -> Result<(), ti89::heap::OutOfMemory> {
/// let mut sprites = SpriteStore::new(&calc, 40_000)?;
/// sprites.draw(frame, ship, Point::new(70, 80));
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct SpriteStore<'a> {
    words: Buffer<[u16]>,
    room: Room,
    /// Two for each draw that lacks its shift. Making one spends as many as its sprite lacks.
    credit: u16,
    /// It knows sprites by their addresses, so they must neither move nor change.
    sprites: PhantomData<&'a Sprite>,
}

impl<'a> SpriteStore<'a> {
    /// Takes `bytes` of the heap, or at least 258. All shifts of a 16x16 sprite take 3.3 KB.
    #[inline]
    pub fn new(calc: &Calculator, bytes: u16) -> Result<Self, OutOfMemory> {
        let mut words = Buffer::<[u16]>::zeroed_slice(calc, (bytes / 2).max(LEAST_WORDS).into())?;
        Ok(Self {
            room: room_of(&mut words),
            words,
            credit: 0,
            sprites: PhantomData,
        })
    }

    /// Draws a sprite with its top left pixel at `at`, which may be anywhere.
    #[inline(always)]
    pub fn draw(&mut self, frame: &mut Frame, sprite: &'a Sprite, at: Point) {
        if !self.find(sprite).is_some_and(|entry| entry.draw(frame, at)) {
            cold_path();
            self.miss(frame, sprite, at);
        }
    }

    /// Draws one sprite at many places, in less time than a call for each.
    ///
    /// ```
    /// # use ti89::{Frame, Point, sprite::{Sprite, SpriteStore}};
    /// # fn draw<'a>(sprites: &mut SpriteStore<'a>, frame: &mut Frame, shot: &'a Sprite, shots: [Point; 9]) {
    /// sprites.draw_many(frame, shot, shots);
    /// # }
    /// ```
    #[inline(never)]
    pub fn draw_many(
        &mut self,
        frame: &mut Frame,
        sprite: &'a Sprite,
        places: impl IntoIterator<Item = Point>,
    ) {
        let mut places = places.into_iter();
        while let Some(at) = match self.find(sprite) {
            Some(entry) => places.find(|&at| !entry.draw(frame, at)),
            None => places.next(),
        } {
            self.miss(frame, sprite, at);
        }
    }

    /// [`draw`](Self::draw), for a caller that has done the clipping.
    ///
    /// # Safety
    /// All of the sprite must be in the frame's bounds.
    #[inline(always)]
    pub(crate) unsafe fn draw_fitting(&mut self, frame: &mut Frame, sprite: &'a Sprite, at: Point) {
        // SAFETY: it is this sprite's entry, and the sprite fits.
        if !self
            .find(sprite)
            .is_some_and(|entry| unsafe { entry.draw_fitting(frame, at) })
        {
            cold_path();
            self.miss(frame, sprite, at);
        }
    }

    /// Makes all of a sprite's shifts now, as far as there is room, so that the first pictures are
    /// as fast as later ones.
    pub fn prepare(&mut self, sprite: &'a Sprite) {
        (0..16).for_each(|shift| self.add_shift(sprite, shift));
    }

    /// Forgets every sprite, to make room for those of another scene.
    pub fn clear(&mut self) {
        self.words[..TABLE_WORDS.into()].fill(0);
        self.room = room_of(&mut self.words);
    }

    /// The bytes that are still free. At 0, a larger store would be faster.
    #[must_use]
    pub fn free_bytes(&self) -> u16 {
        2 * self.room.words
    }

    /// The start of the chain that a sprite belongs in.
    #[inline(always)]
    fn chain(&mut self, sprite: &Sprite) -> *mut Next {
        let offset =
            ptr::from_ref(sprite).addr() as u16 & (size_of::<Table>() - size_of::<Next>()) as u16;
        self.words
            .as_mut_ptr()
            .wrapping_byte_add(offset.into())
            .cast()
    }

    #[inline(always)]
    fn find(&mut self, sprite: &Sprite) -> Option<&mut Entry> {
        // SAFETY: the table and its chains hold only null and entries in the block, which is borrowed.
        unsafe {
            let mut entry = (*self.chain(sprite)).0.as_mut()?;
            while !ptr::addr_eq(entry.sprite, sprite) {
                cold_path();
                entry = entry.next.0.as_mut()?;
            }
            Some(entry)
        }
    }

    /// Finds or adds a sprite's entry.
    #[inline(never)]
    fn entry(&mut self, sprite: &Sprite) -> Option<&mut Entry> {
        let entry = match self.find(sprite) {
            Some(entry) => ptr::from_mut(entry),
            None => self.add_entry(sprite)?,
        };
        // SAFETY: it is a whole entry in the block, which is borrowed.
        Some(unsafe { &mut *entry })
    }

    #[inline(always)]
    fn add_entry(&mut self, sprite: &Sprite) -> Option<*mut Entry> {
        let entry = self
            .room
            .take(size_of::<Entry>() as u16 / 2)?
            .cast::<Entry>();
        // SAFETY: the chain starts in the table, and the entry's words have just been taken.
        unsafe {
            entry.write(Entry {
                threads: [Thread::NONE; 16],
                places: Places::of(sprite),
                missing: 16,
                sprite: ptr::from_ref(sprite).cast(),
                next: self.chain(sprite).replace(Next(entry)),
            });
        }
        Some(entry)
    }

    /// Draws a sprite that has no thread for that place, and now and then makes one.
    ///
    /// The more of its shifts are missing, the more often it misses, and so the more misses are let
    /// pass. About one draw in eight thus makes a shift, and no picture makes many.
    #[inline(never)]
    fn miss(&mut self, frame: &mut Frame, sprite: &'a Sprite, at: Point) {
        frame.draw_sprite(sprite, at);
        if self.room.words != 0
            && let Some(&mut Entry {
                places, missing, ..
            }) = self.entry(sprite)
            && places.fit(frame.bounds(), at)
        {
            self.credit += 2;
            if let Some(credit) = self.credit.checked_sub(missing) {
                self.credit = credit.min(6);
                self.add_shift(sprite, shift(at));
            }
        }
    }

    /// Makes a shift, unless it is there. The first that does not fit closes the store.
    #[inline(always)]
    fn add_shift(&mut self, sprite: &Sprite, shift: usize) {
        if self
            .entry(sprite)
            .is_none_or(|entry| !entry.threads[shift].is_missing())
        {
            return;
        }
        // SAFETY: the room is the free part of this store's block.
        let (start, mut writer) = (Thread(self.room.next), unsafe { Writer::new(self.room) });
        if write_thread(&mut writer, sprite, shift as u16).is_none() {
            self.room.words = 0;
        } else if let Some(entry) = self.entry(sprite) {
            (entry.threads[shift], entry.missing) = (start, entry.missing - 1);
            self.room = writer.room;
        }
    }
}

/// What follows the table.
#[inline(always)]
fn room_of(words: &mut [u16]) -> Room {
    Room {
        words: words.len() as u16 - LEAST_WORDS,
        next: words.as_mut_ptr().wrapping_add(TABLE_WORDS.into()),
    }
}

impl Entry {
    /// Draws by a thread, and returns whether there is one for that place.
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: Point) -> bool {
        // SAFETY: the sprite fits.
        self.places.fit(frame.bounds(), at) && unsafe { self.draw_fitting(frame, at) }
    }

    /// # Safety
    /// The sprite must fit the screen at `at`.
    #[inline(always)]
    unsafe fn draw_fitting(&self, frame: &mut Frame, at: Point) -> bool {
        let thread = self.threads[shift(at)];
        if !thread.is_missing() {
            // SAFETY: an entry's threads are its sprite's, whole, and last as long as it does.
            unsafe { thread::run(thread.0, frame, at) };
        }
        !thread.is_missing()
    }
}

/// Writes a sprite, moved right by `shift`, as edges two columns at a time.
#[inline(never)]
fn write_thread(writer: &mut Writer, sprite: &Sprite, shift: u16) -> Option<()> {
    let (mut column, mut top) = (0, 0);
    let columns = strips_for(sprite.width + shift as i16);
    while column < columns && !sprite.size().is_empty() {
        let (is_pair, rows) = (
            column + 1 < columns,
            (sprite.height as u16 - top).min(BAND_ROWS),
        );
        let to = writer.band(&KERNELS[usize::from(is_pair)], column, top, rows)?;
        let left = cells(sprite, column.wrapping_sub(1), top);
        let (middle, right) = (cells(sprite, column, top), cells(sprite, column + 1, top));
        // SAFETY: each strip has the band's rows, and the writer has given room for them.
        unsafe { write_rows(left, middle, right, to, shift, rows, is_pair) };
        top += rows;
        if top == sprite.height as u16 {
            (column, top) = (column + 2, 0);
        }
    }
    writer.finish()
}

/// A band's cells in a strip, which are empty if the sprite has no such strip.
#[inline(never)]
fn cells(sprite: &Sprite, strip: u16, top: u16) -> *const Cell {
    static EMPTY: [Cell; BAND_ROWS as usize] = [Cell {
        light: 0,
        dark: 0,
        mask: 0,
    }; _];
    match strip < strips_for(sprite.width) {
        true => sprite.cell(strip, top),
        false => EMPTY.as_ptr(),
    }
}

/// Writes the rows of a band whose first word has the end of `left` and the start of `middle`, and
/// whose second, if it has one, the end of that and the start of `right`.
///
/// # Safety
/// All must have that many rows, and `to` a word more.
#[inline(never)]
unsafe fn write_rows(
    mut left: *const Cell,
    mut middle: *const Cell,
    mut right: *const Cell,
    mut to: *mut u16,
    shift: u16,
    rows: u16,
    is_pair: bool,
) {
    let kept = u16::MAX << (shift % 16);
    for _ in 0..rows {
        let mut write = |plane: fn(&Cell) -> u16, flip: u32| {
            // SAFETY: the loop stays within the rows, each of which stores three words or pairs.
            unsafe {
                let ends = plane(&*left) & !kept | plane(&*right) & kept;
                let pair = u32::from(plane(&*middle)) << 16 | u32::from(ends);
                let pair = pair.rotate_right(shift.into()) ^ flip;
                // A lone word's second half is written over by what follows, or is the block's spare one.
                to.cast::<Pair>().write(Pair::new(pair));
                to = to.byte_offset(if is_pair { 4 } else { 2 });
            }
        };
        write(|cell| cell.mask, u32::MAX);
        write(|cell| cell.light, 0);
        write(|cell| cell.dark, 0);
        (left, middle, right) = (
            left.wrapping_add(1),
            middle.wrapping_add(1),
            right.wrapping_add(1),
        );
    }
}
