//! Exported names that mean something else to C or to the assembler, and linkage attributes.

#![no_std]
#![no_main]

use probe::{each, opaque, out};

probe::cases!(
    awkward_names,
    declared_elsewhere,
    own_sections,
    identical_bodies,
    never_returning
);

macro_rules! exported {
    ($($function:ident = $symbol:literal, $step:literal;)*) => {
        $(
            #[unsafe(export_name = $symbol)]
            #[inline(never)]
            extern "C" fn $function(n: i16) -> i16 {
                opaque(n) + $step
            }
        )*

        fn awkward_names() {
            out([$($function(opaque(1))),*]);
            out(opaque([$($function as extern "C" fn(i16) -> i16),*]).map(|function| function(2)));
        }
    };
}
exported! {
    keyword = "int", 1;
    register = "d0", 2;
    stack_pointer = "sp", 3;
    builtin = "ffs", 4;
    predefined = "linux", 5;
    temporary = "v1", 6;
    punctuated = "two words-é.x", 7;
    numeric = "2nd", 8;
}

fn declared_elsewhere() {
    mod definitions {
        #[unsafe(no_mangle)]
        static LEVELS: [u16; 3] = [4, 5, 6];
        #[unsafe(no_mangle)]
        extern "C" fn level_at(at: u8) -> &'static u16 {
            &LEVELS[usize::from(at)]
        }
    }
    unsafe extern "C" {
        safe static LEVELS: [u16; 3];
        safe fn level_at(at: u8) -> &'static u16;
    }
    each(&[0, 2], |at| {
        out((
            LEVELS[usize::from(at)],
            opaque(level_at as extern "C" fn(u8) -> _)(at),
        ))
    });
}

fn own_sections() {
    #[used]
    static KEPT: [u8; 3] = *b"use";
    #[cfg_attr(target_arch = "m68k", unsafe(link_section = ".data.scores"))]
    static mut SCORES: [u16; 2] = [7, 8];
    #[cfg_attr(target_arch = "m68k", unsafe(link_section = "levels"))]
    static LEVEL: (u8, &str) = (9, "ten");
    #[cfg_attr(target_arch = "m68k", unsafe(link_section = ".text.hot"))]
    #[inline(never)]
    fn hot() -> [u16; 2] {
        // SAFETY: nothing else uses the static.
        unsafe {
            SCORES[opaque(1)] += 1;
            SCORES
        }
    }
    out((hot(), hot(), opaque(&LEVEL)));
}

/// LLVM merges these, and leaves one name as an alias of the other.
fn identical_bodies() {
    #[unsafe(no_mangle)]
    #[inline(never)]
    extern "C" fn first_twin(n: u32) -> u32 {
        n.rotate_left(3) ^ 0x1234
    }
    #[unsafe(no_mangle)]
    #[inline(never)]
    extern "C" fn second_twin(n: u32) -> u32 {
        n.rotate_left(3) ^ 0x1234
    }
    out(opaque([first_twin, second_twin]).map(|twin| twin(0xF000_0001)));
}

fn never_returning() {
    #[inline(never)]
    #[cold]
    fn give_up(a: u8, b: i64) -> ! {
        out((a, b));
        panic!()
    }
    each(&[0, 1, 2], |n: u8| match n {
        0 => give_up(n, -1),
        1 => opaque(give_up as fn(u8, i64) -> !)(n, 1 << 40),
        _ => out(n),
    });
}
