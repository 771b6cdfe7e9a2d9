//! A number that does not fit is an error in a constant, in every build, and costs nothing at run
//! time.

/// The low half of `value`. In a constant, it must be all of it.
#[inline(always)]
pub(crate) const fn narrow(value: i32) -> i16 {
    constant_must_be_in_range(value as i16 as i32 == value);
    value as i16
}

/// Does nothing at run time.
#[cfg(target_arch = "m68k")]
#[inline(always)]
pub(crate) const fn constant_must_be_in_range(is_in_range: bool) {
    const fn while_compiling(is_in_range: bool) {
        assert!(is_in_range, "this constant is out of range");
    }
    #[inline(always)]
    fn while_running(_: bool) {}
    core::intrinsics::const_eval_select((is_in_range,), while_compiling, while_running);
}

/// Does nothing at run time.
#[cfg(not(target_arch = "m68k"))]
pub(crate) const fn constant_must_be_in_range(is_in_range: bool) {
    // Stable Rust cannot ask whether it is compiling. But then, and only then, it panics if asked
    // whether a stray pointer is null.
    let stray = core::ptr::from_ref(&0_u8).wrapping_add(2 * !is_in_range as usize);
    let _ = stray.is_null();
}
