//! The two pairs of planes, and the frame to draw in.
//!
//! HW1's LCD reads the planes themselves, so the pair that is not on show is free for only two LCD
//! frames in three. A picture that took longer would wait out a whole gray cycle. So there pictures
//! are drawn in a work frame, which is always free, and then copied.

use core::{
    ptr,
    sync::atomic::{Ordering, compiler_fence},
};

use super::exchange::EXCHANGE;
use crate::kernels::visible::Rows;
use crate::{
    Frame,
    frame::{PLANE_BYTES, ROW_BYTES},
    hardware::is_wide,
    ports::{self, LCD_MEMORY},
    runtime::blocks,
    shared::Shared,
    timing::{Slots, scene, tick::CLOCK},
};

const PAIR_BYTES: usize = 2 * PLANE_BYTES;
/// HW1's LCD needs it.
const PLANE_ALIGNMENT: usize = 8;
/// The block holds any callback's stack, the backlog's slots, the two pairs and any work frame.
const WORK_FRAME: usize = 2 * PAIR_BYTES;

/// Where the picture starts on a 240x128 screen: at (32, 14).
const WIDE_ORIGIN: u16 = 14 * ROW_BYTES as u16 + 4;

struct Planes {
    block: Shared<*mut u8>,
    /// The pair that is not on show.
    back: Shared<*mut u8>,
    /// Null where pictures are drawn straight into the back pair.
    work: Shared<*mut Frame>,
    origin: Shared<u16>,
}

static PLANES: Planes = Planes {
    block: Shared::new(ptr::null_mut()),
    back: Shared::new(ptr::null_mut()),
    work: Shared::new(ptr::null_mut()),
    origin: Shared::new(0),
};

/// Makes white planes. Gives the picture's offset in each, and room for the backlog.
///
/// # Safety
/// From the main context, while there are no planes.
#[inline(always)]
pub(super) unsafe fn allocate(with_work_frame: bool) -> Option<(u16, *mut Slots)> {
    // The room for aligning the pairs comes before them.
    let before_pairs = scene::stack_bytes() + size_of::<Slots>() + PLANE_ALIGNMENT;
    let bytes = before_pairs + WORK_FRAME + usize::from(with_work_frame) * size_of::<Frame>();
    // SAFETY: this is the main context, and only the new block is written.
    let block = unsafe {
        let block = ptr::NonNull::new(blocks::allocate(bytes))?;
        block.write_bytes(0, bytes);
        block.as_ptr()
    };
    let pairs = block.map_addr(|start| (start + before_pairs) & !(PLANE_ALIGNMENT - 1));
    let origin = if is_wide() { WIDE_ORIGIN } else { 0 };
    PLANES.block.set(block);
    PLANES.back.set(pairs);
    PLANES.work.set(match with_work_frame {
        true => pairs.wrapping_add(WORK_FRAME).cast(),
        false => ptr::null_mut(),
    });
    PLANES.origin.set(origin);
    let front = pairs.wrapping_add(PAIR_BYTES);
    EXCHANGE.next.set(front);
    EXCHANGE.reading.set(front);
    EXCHANGE.is_unseen.set(false);
    Some((origin, pairs.cast::<Slots>().wrapping_sub(1)))
}

/// # Safety
/// From the main context, once, when neither a handler nor a frame uses the planes.
#[inline(always)]
pub(super) unsafe fn free() {
    // SAFETY: `allocate` had the block from there.
    unsafe { blocks::free(PLANES.block.get()) };
}

/// Its lowest address.
pub(super) fn callback_stack() -> *mut u8 {
    PLANES.block.get()
}

/// Wipes what the OS drew from the LCD's memory, of which the driver rewrites only the picture.
#[inline(never)]
pub(super) fn clear_border() {
    // SAFETY: it is mapped on every calculator, and no Rust value lies there.
    unsafe { ptr::with_exposed_provenance_mut::<u8>(LCD_MEMORY).write_bytes(0, PLANE_BYTES) };
}

/// Tells the frames that `next_frame` gives apart.
pub(super) fn frame_index() -> usize {
    usize::from(PLANES.work.get().is_null() && PLANES.back.get().cast_const() > EXCHANGE.next.get())
}

/// Sleeps until the driver has left the back pair. A frame fits in a pair at either origin.
#[inline(never)]
fn wait_for_back() -> *mut Frame {
    let back = PLANES.back.get();
    while EXCHANGE.reading.get() == back {
        ports::sleep();
    }
    compiler_fence(Ordering::SeqCst);
    back.wrapping_add(PLANES.origin.get().into()).cast()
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
///
/// # Safety
/// There are planes, and the frame from `next_frame` is no longer in use.
#[inline(never)]
pub(super) unsafe fn commit() {
    // SAFETY: the drawing code has let go of the work frame, and the driver of the back pair.
    unsafe {
        if let Some(work) = PLANES.work.get().as_ref() {
            (*wait_for_back()).copy_from_ram(work, Rows::ALL);
        }
    }
    compiler_fence(Ordering::SeqCst);
    while EXCHANGE.is_unseen.get() {
        ports::sleep();
    }
    let front = EXCHANGE.next.get();
    EXCHANGE.next.set(PLANES.back.get());
    EXCHANGE.is_unseen.set(true);
    PLANES.back.set(front.cast_mut());
    CLOCK.count_picture();
}
