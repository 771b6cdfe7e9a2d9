//! The two pairs of planes, and which of them is free to draw in.

use core::{
    ptr,
    sync::atomic::{Ordering, compiler_fence},
};

use super::{Exchange, UNSEEN, exchange};
use crate::{
    Calculator, Frame,
    frame::{HEIGHT, PLANE_BYTES, ROW_BYTES},
    hardware::is_wide,
    heap::blocks,
    ports::{self, LCD_MEMORY},
    runtime::{RUNTIME, stack},
    shared::Shared,
    timing::interrupt,
};

const PAIR_BYTES: usize = 2 * PLANE_BYTES;
const CALLBACK_STACK_BYTES: usize = 4096 + stack::SLACK_BYTES;
/// HW1's LCD needs it.
const PLANE_ALIGNMENT: usize = 8;
const BLOCK_BYTES: usize = 2 * PAIR_BYTES + CALLBACK_STACK_BYTES;

/// Where the picture starts on a 240x128 screen: at (32, 14).
const WIDE_ORIGIN: u16 = 14 * ROW_BYTES as u16 + 4;

struct Planes {
    block: Shared<*mut u8>,
    origin: Shared<u16>,
    /// The pair to draw in, as bytes into the block.
    back: Shared<u16>,
}

static PLANES: Planes = Planes {
    block: Shared::new(ptr::null_mut()),
    origin: Shared::new(0),
    back: Shared::new(0),
};

/// Makes four white planes, and gives the picture's offset in each.
pub(super) fn allocate() -> Option<u16> {
    // SAFETY: a display is made in the main context.
    let block = unsafe { blocks::allocate_aligned(BLOCK_BYTES, PLANE_ALIGNMENT) };
    if block.is_null() {
        return None;
    }
    // SAFETY: the block is new.
    unsafe { block.write_bytes(0, 2 * PAIR_BYTES) };
    let origin = if is_wide() { WIDE_ORIGIN } else { 0 };
    PLANES.block.set(block);
    PLANES.origin.set(origin);
    PLANES.back.set(0);
    let front = block.expose_provenance() + PAIR_BYTES - LCD_MEMORY;
    exchange().next.set(front);
    exchange().reading.set(front);
    Some(origin)
}

pub(super) fn free() {
    // SAFETY: the display is being dropped, in the main context, and its handlers are gone.
    unsafe { blocks::free_aligned(PLANES.block.get(), PLANE_ALIGNMENT) };
}

pub(super) fn callback_stack() -> (*mut u8, usize) {
    (
        PLANES.block.get().wrapping_add(2 * PAIR_BYTES),
        CALLBACK_STACK_BYTES,
    )
}

/// Wipes what the OS drew from the LCD's memory, of which the driver rewrites only the picture.
#[inline(never)]
pub(crate) fn clear_border() {
    if RUNTIME.shut_down.get().is_some() {
        // SAFETY: no Rust value lives there.
        unsafe { ptr::with_exposed_provenance_mut::<u8>(LCD_MEMORY).write_bytes(0, PLANE_BYTES) };
    }
}

pub(super) fn back_index() -> usize {
    usize::from(PLANES.back.get() != 0)
}

fn back() -> *mut u8 {
    PLANES.block.get().wrapping_add(PLANES.back.get().into())
}

/// Sleeps until the driver has left the back pair.
///
/// # Safety
/// The frame must be let go before `commit`, and only one may be held.
#[inline(never)]
pub(super) unsafe fn wait_for_back<'a>() -> &'a mut Frame {
    let back = back();
    let plane = back.addr() - LCD_MEMORY;
    while exchange().reading.get().wrapping_sub(plane) < PAIR_BYTES {
        ports::sleep();
    }
    compiler_fence(Ordering::SeqCst);
    // SAFETY: a frame fits in a pair at either origin.
    unsafe { &mut *back.add(PLANES.origin.get().into()).cast() }
}

/// Hands the back pair to the driver, once that has taken the picture before.
#[inline(never)]
pub(super) fn commit() {
    let Exchange { next, .. } = exchange();
    compiler_fence(Ordering::SeqCst);
    while next.get() & UNSEEN != 0 {
        ports::sleep();
    }
    next.set((back().addr() - LCD_MEMORY) | UNSEEN);
    PLANES.back.set(PLANES.back.get() ^ PAIR_BYTES as u16);
    interrupt::count_picture();
}

impl Frame {
    /// Copies in the screen as it was when the program started, in black and white. Of a 240x128
    /// screen it takes the top left.
    pub fn copy_launch_screen(&mut self, _: &Calculator) {
        const ROW_WORDS: usize = ROW_BYTES / 2;
        // SAFETY: the entry point saved a whole screen there, which nothing writes again.
        let screen = unsafe { &*RUNTIME.launch_screen.get().cast::<[u16; PLANE_BYTES / 2]>() };
        for row in (0..HEIGHT as usize * ROW_WORDS).step_by(ROW_WORDS) {
            for (index, &word) in (row..).zip(&screen[row..row + 10]) {
                self.words[index] = word;
                self.words[index + PLANE_BYTES / 2] = word;
            }
        }
    }
}
