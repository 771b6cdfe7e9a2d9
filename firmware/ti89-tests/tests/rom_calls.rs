//! Every shape of argument and result, through the shims. It runs on the stand-in OS and on PedroM.

#![no_std]
#![no_main]

use core::ffi::CStr;
use core::hint::black_box;
use core::ptr;

use tigcc_sys::*;

// SAFETY, for the whole file: tests run in user mode with no display, so no callback interrupts a
// call, and each pointer is to a local or a block that is large enough.

const MEMORY_ERROR: u16 = 670;
const NAME: &[u8] = b"\0main\\shims\0";

fn name() -> SYM_STR {
    NAME[NAME.len() - 1..].as_ptr().cast()
}

/// Points the OS's drawing at a blank plane, and lends `body` a way to read its pixels.
fn with_plane(body: impl FnOnce(&dyn Fn(usize, usize) -> bool)) {
    unsafe {
        let plane = HeapAllocPtr(3840);
        assert!(!plane.is_null());
        PortSet(plane, 239, 127);
        ScreenClear();
        body(&|x, y| plane.cast::<u8>().add(30 * y + x / 8).read() & (0x80 >> (x % 8)) != 0);
        PortRestore();
        HeapFreePtr(plane);
    }
}

#[ti89::test]
fn a_long_goes_in_and_a_word_comes_out() {
    unsafe {
        let handle = HeapAlloc(1000);
        assert!((1000..1010).contains(&HeapSize(handle)));
        // The high word must arrive: without it this would ask for 16 bytes.
        assert_eq!(HeapAlloc(0x10_0010), 0);
        HeapFree(handle);
    }
}

#[ti89::test]
fn a_word_and_a_long_go_in() {
    unsafe {
        let handle = HeapAlloc(10);
        assert_eq!(HeapRealloc(handle, 3000), handle);
        assert!((3000..3010).contains(&HeapSize(handle)));
        let mut slot = handle;
        HeapFreeIndir(&mut slot);
        assert_eq!(slot, 0);
    }
}

#[ti89::test]
fn a_long_comes_out() {
    unsafe {
        assert!((0x1_0000..0x4_0000).contains(&HeapAvail()));
        assert!((60_000..=65_520).contains(&HeapMax()));
    }
}

#[ti89::test]
fn pointers_go_in_and_come_out() {
    unsafe {
        let block = HeapAllocPtr(20);
        let handle = block.cast::<HANDLE>().sub(1).read();
        let start = HeapDeref(handle);
        assert_eq!(start.byte_add(2), block);
        assert_eq!(HeapPtrToHandle(start), handle);
        assert_ne!(HeapGetLock(handle), 0);
        HeapFreePtr(block);
    }
}

#[ti89::test]
fn blocks_lock_and_unlock() {
    unsafe {
        let handle = HeapAllocHigh(20);
        assert_eq!(HeapUnlock(handle), handle);
        assert_eq!(HeapGetLock(handle), 0);
        assert_eq!(HeapLock(handle), handle);
        let block = HLock(handle);
        HeapCompress();
        assert_eq!(HeapDeref(handle), block);
        HeapFree(handle);
    }
}

#[ti89::test]
fn a_word_goes_between_a_pointer_and_a_long() {
    let mut bytes = [1u8; 6];
    let middle = bytes[1..].as_mut_ptr().cast();
    assert_eq!(unsafe { memset(middle, 0xA5, 3) }, middle);
    assert_eq!(bytes, [1, 0xA5, 0xA5, 0xA5, 1, 1]);
}

#[ti89::test]
fn two_pointers_and_a_long_keep_their_order() {
    let mut bytes = *b"abcdef";
    let start = bytes.as_mut_ptr().cast::<c_void>();
    unsafe {
        assert_eq!(memcpy(start, c"XY".as_ptr().cast(), 2), start);
        memmove(start.byte_add(1), start, 4);
    }
    assert_eq!(&bytes, b"XXYcdf");
}

#[ti89::test]
fn a_negative_word_comes_out() {
    let (low, high) = (c"apple".as_ptr(), c"apricot".as_ptr());
    unsafe {
        assert!(strcmp(low, high) < 0 && strcmp(high, low) > 0);
        assert!(memcmp(low.cast(), high.cast(), 3) < 0);
        assert_eq!(memcmp(low.cast(), high.cast(), 2), 0);
        assert_eq!(strlen(high), 7);
    }
}

#[ti89::test]
fn a_byte_comes_out() {
    unsafe {
        let original = FontSetSys(F_8x10);
        assert_eq!(FontGetSys(), 2);
        assert_eq!(FontSetSys(original.into()), 2);
        assert_eq!(DrawStrWidth(c"four".as_ptr(), F_6x8), 24);
    }
}

#[ti89::test]
fn five_words_keep_their_order() {
    with_plane(|pixel| {
        unsafe { DrawLine(3, 20, 9, 20, A_NORMAL) };
        assert!((0..12).all(|x| pixel(x, 20) == (3..=9).contains(&x)));
        unsafe { DrawPix(5, 20, A_XOR) };
        assert!(!pixel(5, 20));
    });
}

#[ti89::test]
fn a_byte_goes_in_as_a_word() {
    with_plane(|pixel| {
        unsafe {
            DrawChar(16, 0, b'R', A_NORMAL);
            DrawStr(48, 0, c"R".as_ptr(), A_NORMAL);
        }
        let cell = || (0..8).flat_map(|x| (0..10).map(move |y| (x, y)));
        assert!(cell().any(|(x, y)| pixel(16 + x, y)));
        assert!(cell().all(|(x, y)| pixel(16 + x, y) == pixel(48 + x, y)));
    });
}

#[ti89::test]
fn structures_have_the_layout_of_the_os() {
    let rect = |x0, y0, x1, y1| SCR_RECT { x0, y0, x1, y1 };
    with_plane(|pixel| {
        unsafe { ScrRectFill(&rect(2, 4, 20, 6), &rect(0, 0, 10, 99), A_NORMAL) };
        assert!(pixel(2, 4) && pixel(10, 6));
        assert!(!pixel(1, 4) && !pixel(2, 3) && !pixel(11, 6) && !pixel(10, 7));
    });
    let machine = unsafe { &*FL_getHardwareParmBlock() };
    assert!(matches!(machine.hardwareID, 1 | 3 | 8 | 9));
}

#[ti89::test]
fn the_drawing_state_fits_its_structure() {
    let mut states = [SCR_STATE::default(); 2];
    unsafe {
        let font = FontGetSys();
        SaveScrState(states.as_mut_ptr());
        FontSetSys(if font == 0 { F_8x10 } else { F_4x6 });
        RestoreScrState(&states[0]);
        assert_eq!(FontGetSys(), font);
    }
    assert_eq!(states[1], SCR_STATE::default());
}

#[ti89::test]
fn data_is_found_through_the_table() {
    let screen = unsafe { *ScrRect() };
    assert!(matches!((screen.x0, screen.x1), (0, 159 | 239)));
}

#[ti89::test]
fn any_number_of_words_goes_in() {
    let mut buffer = [0u8; 32];
    let mut print = |format: &CStr, words: &[u16], expected: &CStr| {
        unsafe { sprintf(buffer.as_mut_ptr().cast(), format.as_ptr(), words) };
        assert_eq!(CStr::from_bytes_until_nul(&buffer), Ok(expected));
    };
    print(c"none", &[], c"none");
    print(c"%d %ld %u", &[0xFFFF, 1, 0x86A0, 7], c"-1 100000 7");
}

#[ti89::test]
fn registers_go_in_and_come_out() {
    unsafe {
        assert_eq!(_ds32s32(-1_000_003, 1000), -1000);
        assert_eq!(_ms32s32(-1_000_003, 1000), -3);
        assert_eq!(_du32u32(4_000_000_007, 1000), 4_000_000);
        assert_eq!(_mu32u32(4_000_000_007, 1000), 7);
    }
}

#[ti89::test]
fn values_outlive_the_contrast_calls() {
    let [a, b, c, d, e] = black_box([1u32, 2, 3, 4, 5]).map(|value| black_box(value) << 16);
    unsafe {
        OSContrastUp();
        OSContrastDn();
    }
    assert_eq!([a, b, c, d, e].map(|value| value >> 16), [1, 2, 3, 4, 5]);
}

#[ti89::test]
fn timers_take_a_word_and_a_long() {
    unsafe {
        OSFreeTimer(USER_TIMER);
        assert_ne!(OSRegisterTimer(USER_TIMER, 100_000), 0);
        assert!((99_990..=100_000).contains(&OSTimerCurVal(USER_TIMER)));
        assert_eq!(OSTimerExpired(USER_TIMER), 0);
        OSTimerRestart(USER_TIMER);
        assert_ne!(OSFreeTimer(USER_TIMER), 0);
    }
}

#[ti89::test]
fn the_old_interrupt_mask_comes_out() {
    unsafe {
        let original = OSSetSR(0x0400);
        assert_eq!(OSSetSR(original) & 0x0700, 0x0400);
    }
}

#[ti89::test]
fn a_call_that_can_throw_gives_its_result_or_its_error() {
    unsafe {
        let handle = HeapAllocThrow(black_box(100)).unwrap();
        let refused = HeapAllocThrow(1_000_000);
        assert_eq!(refused.map_err(Error::code), Err(MEMORY_ERROR));
        assert!((100..110).contains(&HeapSize(handle)));
        HeapFree(handle);
    }
}

#[ti89::test]
fn catches_nest() {
    let (mut inner, mut after_throw) = (Ok(()), false);
    let outer = unsafe {
        catch(|| {
            inner = catch(|| ER_throwVar(230));
            assert_eq!(catch(|| {}), Ok(()));
            ER_throwVar(260);
            after_throw = true;
        })
    };
    assert_eq!(inner.map_err(Error::code), Err(230));
    assert_eq!(outer.map_err(Error::code), Err(260));
    assert!(!after_throw);
}

#[ti89::test]
fn a_symbol_goes_in_and_comes_out() {
    unsafe {
        let handle = HeapAlloc(5);
        // An empty string.
        HeapDeref(handle)
            .cast::<[u8; 5]>()
            .write([0, 3, 0, 0, 0x2D]);
        let symbol = SymAdd(name()).unwrap();
        (*DerefSym(symbol)).handle = handle;

        assert_eq!(SymFind(name()), symbol);
        let entry = SymFindPtr(name(), 0);
        let found = entry.read();
        assert_eq!((&found.name[..6], found.handle), (&b"shims\0"[..], handle));
        let mut walk = SymFindFirst(ptr::null(), FO_RECURSE);
        while walk != entry {
            assert!(!walk.is_null());
            walk = SymFindNext();
        }

        (*entry).flags |= SF_LOCKED;
        assert!(!matches!(SymAdd(name()), Ok(1..)));
        (*SymFindPtr(name(), 0)).flags &= !SF_LOCKED;
        assert!(matches!(SymDel(name()), Ok(1..)));
        assert_eq!(SymFind(name()), 0);
    }
}
