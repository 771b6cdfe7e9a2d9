//! Memory from the OS's heap. Whatever is still held when the program ends is given back.
//!
//! Statics count toward the program's 24 KB and the stack is small, so big buffers belong here.
//!
//! ```no_run
//! # fn demo(calc: ti89::Calculator) -> Result<(), ti89::heap::OutOfMemory> {
//! use ti89::heap::Buffer;
//!
//! let mut heights = Buffer::<[u8]>::zeroed_slice(&calc, 4000)?;
//! heights[7] = 12;
//! # Ok(()) }
//! ```

mod allocator;
mod buffer;
mod once;
mod traits;

pub use allocator::Allocator;
pub use buffer::Buffer;
#[doc(no_inline)]
pub use bytemuck::Zeroable;
pub(crate) use once::Once;

/// The heap has no free block that large. No block can exceed 65,500 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub struct OutOfMemory;

impl OutOfMemory {
    /// Ends the program with "Not enough memory" in the status line.
    ///
    /// ```no_run
    /// # fn demo(calc: ti89::Calculator) {
    /// let scores = ti89::heap::Buffer::new(&calc, [0u16; 10]).unwrap_or_else(|error| error.exit());
    /// # }
    /// ```
    pub fn exit(self) -> ! {
        crate::runtime::exit(crate::runtime::NO_MEMORY)
    }
}

impl core::fmt::Display for OutOfMemory {
    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {
        formatter.write_str("not enough memory")
    }
}

impl core::error::Error for OutOfMemory {}
