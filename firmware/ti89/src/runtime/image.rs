//! Where the program lies.

/// The address of the image's first byte.
#[inline(always)]
pub(crate) fn start() -> usize {
    let address;
    // SAFETY: it only takes the address of the linker's label.
    unsafe {
        m68k_asm!("lea .Lti89_start,{}", out(reg_addr) address, options(pure, nomem, nostack));
    }
    address
}
