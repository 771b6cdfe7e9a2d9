//! The two pairs of planes, and the frame to draw in.
//!
//! HW1's LCD reads the planes themselves, so the pair that is not on show is free for only two LCD
//! frames in three. A picture that took longer would wait out a whole gray cycle. So there pictures
//! are drawn in a work frame, which is always free, and then copied.

use core::{
    ptr,
    sync::atomic::{Ordering, compiler_fence},
};

use super::{Exchange, UNSEEN, exchange};
use crate::{
    Frame,
    frame::{PLANE_BYTES, ROW_BYTES},
    hardware::is_wide,
    heap::blocks,
    ports::{self, LCD_MEMORY},
    runtime::RUNTIME,
    shared::Shared,
    timing::{scene, tick},
};

const PAIR_BYTES: usize = 2 * PLANE_BYTES;
/// HW1's LCD needs it.
const PLANE_ALIGNMENT: usize = 8;
const _: () = assert!(scene::STACK_BYTES.is_multiple_of(PLANE_ALIGNMENT));

/// Where the picture starts on a 240x128 screen: at (32, 14).
const WIDE_ORIGIN: u16 = 14 * ROW_BYTES as u16 + 4;

struct Planes {
    /// The block holds the callback's stack, then these pairs, then any work frame.
    pairs: Shared<*mut u8>,
    /// Null where pictures are drawn straight into the back pair.
    work: Shared<*mut Frame>,
    origin: Shared<u16>,
    /// The pair that is not on show, as bytes from the first.
    back: Shared<u16>,
}

static PLANES: Planes = Planes {
    pairs: Shared::new(ptr::null_mut()),
    work: Shared::new(ptr::null_mut()),
    origin: Shared::new(0),
    back: Shared::new(0),
};

/// Makes white planes, and gives the picture's offset in each.
pub(super) fn allocate(with_work_frame: bool) -> Option<u16> {
    let pixel_bytes = 2 * PAIR_BYTES + usize::from(with_work_frame) * size_of::<Frame>();
    // SAFETY: a display is made in the main context.
    let block =
        unsafe { blocks::allocate_aligned(scene::STACK_BYTES + pixel_bytes, PLANE_ALIGNMENT) };
    if block.is_null() {
        return None;
    }
    let pairs = block.wrapping_add(scene::STACK_BYTES);
    // SAFETY: the block is new.
    unsafe { pairs.write_bytes(0, pixel_bytes) };
    let origin = if is_wide() { WIDE_ORIGIN } else { 0 };
    PLANES.pairs.set(pairs);
    PLANES.work.set(match with_work_frame {
        true => pairs.wrapping_add(2 * PAIR_BYTES).cast(),
        false => ptr::null_mut(),
    });
    PLANES.origin.set(origin);
    PLANES.back.set(0);
    let front = pairs.expose_provenance() + PAIR_BYTES - LCD_MEMORY;
    exchange().next.set(front);
    exchange().reading.set(front);
    Some(origin)
}

pub(super) fn free() {
    // SAFETY: the display is being dropped, in the main context, and its handlers are gone.
    unsafe { blocks::free_aligned(callback_stack(), PLANE_ALIGNMENT) };
}

/// Its lowest address.
pub(super) fn callback_stack() -> *mut u8 {
    PLANES.pairs.get().wrapping_sub(scene::STACK_BYTES)
}

/// Wipes what the OS drew from the LCD's memory, of which the driver rewrites only the picture.
#[inline(never)]
pub(crate) fn clear_border() {
    if RUNTIME.shut_down.get().is_some() {
        // SAFETY: no Rust value lives there.
        unsafe { ptr::with_exposed_provenance_mut::<u8>(LCD_MEMORY).write_bytes(0, PLANE_BYTES) };
    }
}

/// Tells the frames that `next_frame` gives apart.
pub(super) fn frame_index() -> usize {
    usize::from(PLANES.work.get().is_null() && PLANES.back.get() != 0)
}

/// The back pair, as the driver knows it.
fn back_plane() -> usize {
    PLANES.pairs.get().addr() + usize::from(PLANES.back.get()) - LCD_MEMORY
}

/// Sleeps until the driver has left the back pair. A frame fits in a pair at either origin.
#[inline(never)]
fn wait_for_back() -> *mut Frame {
    let plane = back_plane();
    while exchange().reading.get().wrapping_sub(plane) < PAIR_BYTES {
        ports::sleep();
    }
    compiler_fence(Ordering::SeqCst);
    let offset = PLANES.back.get() + PLANES.origin.get();
    PLANES.pairs.get().wrapping_add(offset.into()).cast()
}

/// The frame for the next picture, as soon as it is free. It may be used until `commit`.
#[inline(never)]
pub(super) fn next_frame() -> *mut Frame {
    let work = PLANES.work.get();
    if work.is_null() {
        wait_for_back()
    } else {
        work
    }
}

/// Hands the picture to the driver, once that has taken the one before.
#[inline(never)]
pub(super) fn commit() {
    // SAFETY: the drawing code has let go of the work frame, and the driver of the back pair.
    unsafe {
        if let Some(work) = PLANES.work.get().as_ref() {
            (*wait_for_back()).copy_from(work);
        }
    }
    let Exchange { next, .. } = exchange();
    compiler_fence(Ordering::SeqCst);
    while next.get() & UNSEEN != 0 {
        ports::sleep();
    }
    next.set(back_plane() | UNSEEN);
    PLANES.back.set(PLANES.back.get() ^ PAIR_BYTES as u16);
    tick::count_picture();
}
