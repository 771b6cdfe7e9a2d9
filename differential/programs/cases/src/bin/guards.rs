//! Operations that would trap or fault, behind the tests that guard them, and given the inputs
//! that those tests are there for.

#![no_std]
#![no_main]
#![allow(clippy::manual_checked_ops, reason = "the guards are the point")]

use probe::{each, opaque, out, pairs};

probe::cases!(divisions, null_pointers, odd_pointers, indexes);

macro_rules! guarded_divisions {
    ($($ty:ty)*) => {$({
        #[inline(never)]
        fn average(total: $ty, count: $ty, fallback: $ty) -> $ty {
            if count == 0 { fallback.wrapping_add(3) } else { total / count }
        }
        #[inline(never)]
        fn rest(total: $ty, count: $ty, fallback: $ty) -> $ty {
            if count > 0 { total % count } else { !fallback }
        }
        #[inline(never)]
        fn checked(total: $ty, count: $ty, fallback: $ty) -> $ty {
            total.checked_div(count).unwrap_or(fallback ^ 5)
        }
        pairs(&[50, <$ty>::MAX], &[0, 1, 7], |total, count| {
            let fallback = opaque(4);
            out(average(total, count, fallback));
            out(rest(total, count, fallback));
            out(checked(total, count, fallback));
        });
    })*};
}

fn divisions() {
    guarded_divisions!(u8 i8 u16 i16 u32 i32 u64 i64);
}

fn null_pointers() {
    #[inline(never)]
    fn field(pair: Option<&[u16; 2]>, fallback: u16) -> u16 {
        pair.map_or(fallback.wrapping_add(3), |pair| pair[1])
    }
    #[inline(never)]
    fn count(total: Option<&mut u16>, by: u16) -> u16 {
        total.map_or(!by, |total| core::mem::replace(total, by))
    }
    each(&[false, true], |present| {
        out(field(opaque(present.then_some(&[5, 6])), opaque(4)));
        out(count(opaque(present.then_some(&mut 9)), opaque(4)));
    });
}

fn odd_pointers() {
    #[inline(never)]
    fn read(pointer: *const u16, valid: bool, fallback: u16) -> u16 {
        // SAFETY: the caller says when the pointer is good.
        if valid {
            unsafe { *pointer }
        } else {
            fallback.wrapping_add(3)
        }
    }
    #[inline(never)]
    fn read_volatile(pointer: *const u16, fallback: u16) -> u16 {
        // SAFETY: an even pointer from the caller is good.
        if pointer.is_aligned() {
            unsafe { pointer.read_volatile() }
        } else {
            !fallback
        }
    }
    let words = [0x1234u16, 0x5678];
    each(&[0, 1, 2], |offset: usize| {
        let pointer = opaque(words.as_ptr().wrapping_byte_add(offset));
        out(read(pointer, opaque(offset != 1), opaque(4)));
        out(read_volatile(pointer, opaque(4)));
    });
}

fn indexes() {
    #[inline(never)]
    fn item(items: &[u16], index: usize, fallback: u16) -> u16 {
        items
            .get(index)
            .map_or(fallback.wrapping_add(3), |item| *item)
    }
    each(&[0, 2, 3, 0x7_0000, 0x38_0000, 0x7FFF_FFFF], |index| {
        out(item(opaque(&[7, 8, 9]), index, opaque(4)));
    });
}
