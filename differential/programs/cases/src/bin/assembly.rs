//! Inline `asm!`, each block against the Rust that the PC runs in its place.

#![no_std]
#![no_main]
#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

use cases::edges;
use probe::{each, opaque, out, pairs};

probe::cases!(
    register_classes,
    named_registers,
    early_outputs,
    constants_and_symbols,
    memory,
    clobbers,
    labels,
    calls
);

/// Runs `asm!` with these arguments on the calculator, and the block on the PC.
macro_rules! either {
    ($pc:block $($assembly:tt)*) => {
        #[cfg(not(target_arch = "m68k"))]
        $pc;
        // SAFETY: each block names all that it changes.
        #[cfg(target_arch = "m68k")]
        unsafe { core::arch::asm!($($assembly)*) };
    };
}

fn register_classes() {
    pairs(edges!(i16), edges!(i16), |a, b| {
        let (product, sum): (i32, i32);
        let (mut byte, mut word) = (a as u8, a);
        either!({ product = a as i32 * b as i32 }
            "muls.w {b},{a}", a = inout(reg_data) a as i32 => product, b = in(reg_data) b, options(pure, nomem, nostack));
        either!({ byte = byte.rotate_left(3) } "rol.b #3,{0}", inout(reg_data) byte);
        either!({ word = word.wrapping_sub(b) } "sub.w {1},{0}", inout(reg_data) word, in(reg) b);
        either!({ sum = product.wrapping_add(b.into()) }
            "lea 0({base},{index}.w),{sum}", base = in(reg_addr) product, index = in(reg_data) b, sum = lateout(reg_addr) sum);
        out((product, byte, word, sum));
    });
}

fn named_registers() {
    pairs(edges!(u32), &[1, 0x8000_0000], |a, b: u32| {
        let (first, second, third): (u32, u32, u32);
        either!({ (first, second, third) = (b, a, a ^ b) }
            "move.l %d3,%d7", "move.l %a2,%d0", "eor.l %d0,%d7", "exg %d3,%a2",
            inout("d3") a => first, inout("a2") b => second, out("d7") third, out("d0") _);
        // The division calls a routine between the blocks, which must not disturb their operands.
        let fourth: u32;
        either!({ fourth = (a / b).wrapping_add(third % 7) }
            "add.l %d1,%d0", inout("d0") a / b => fourth, in("d1") third % 7);
        out((first, second, third, fourth, a, b));
    });
}

fn early_outputs() {
    each(edges!(u32), |a| {
        let (tripled, mut doubled): (u32, u32);
        either!({ tripled = a.wrapping_mul(3) }
            "moveq #0,{0}", "add.l {1},{0}", "add.l {1},{0}", "add.l {1},{0}", out(reg_data) tripled, in(reg_data) a);
        doubled = a;
        // Both operands hold the same value, and still need a register each.
        either!({ doubled = doubled.wrapping_add(1).wrapping_add(a) }
            "addq.l #1,{0}", "add.l {1},{0}", inout(reg_data) doubled, in(reg_data) a);
        out((tripled, doubled));
    });
}

fn constants_and_symbols() {
    static TABLE: [u16; 3] = [0x1234, 0x5678, 0x9ABC];
    static mut COUNT: u16 = 5;
    let (word, long): (u16, i32);
    either!({ word = TABLE[2] } "move.w {table}+{offset}(%pc),{0}", out(reg_data) word, table = sym TABLE, offset = const 4);
    either!({ long = -70_000 + 0x10 } "move.l #{n}+0x10,{0} | a comment: 100% {{free}} $text", out(reg_data) long, n = const -70_000);
    // SAFETY: nothing else uses the static.
    either!({ unsafe { COUNT += 2 } } "lea {count}(%pc),{0}", "addq.w #2,({0})", out(reg_addr) _, count = sym COUNT);
    // SAFETY: as above.
    out((word, long, unsafe { COUNT }));
}

fn memory() {
    each(&[1, 2, 8], |count: u16| {
        let mut words = [count; 9];
        words[0] = 77;
        either!({ (1..=count as usize).for_each(|at| words[at] += words[at - 1]) }
            "2: move.w ({at})+,{word}", "add.w {word},({at})", "dbra {count},2b",
            at = inout(reg_addr) words.as_mut_ptr() => _, count = inout(reg_data) count - 1 => _, word = out(reg_data) _);
        out(words);
    });
}

fn clobbers() {
    let [a, b, c, d, e, f] = [1u32, 2, 3, 4, 5, 6].map(opaque);
    let less = a < b;
    either!({}
        "moveq #-1,%d0", "moveq #-1,%d1", "moveq #-1,%d2", "moveq #-1,%d3", "moveq #-1,%d4", "moveq #-1,%d5",
        "moveq #-1,%d6", "moveq #0,%d7", "move.l %d0,%a0", "move.l %d0,%a1", "move.l %d0,%a2", "move.l %d0,%a3",
        out("d0") _, out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _, out("d6") _, out("d7") _,
        out("a0") _, out("a1") _, out("a2") _, out("a3") _);
    out((a, b, c, d, e, f, less));
}

fn labels() {
    #[inline(always)]
    fn magnitude(mut n: i16) -> i16 {
        either!({ n = n.wrapping_abs() } "tst.w {0}", "bpl.s 2f", "neg.w {0}", "2:", inout(reg_data) n);
        n
    }
    each(edges!(i16), |n| {
        out((magnitude(n), magnitude(!n), magnitude(n >> 1)))
    });
}

fn calls() {
    extern "C" fn weigh(a: i16, b: u32, c: &u8) -> u32 {
        (a as u32).wrapping_mul(3).wrapping_add(b) ^ *c as u32
    }
    each(edges!(i16), |n| {
        let (byte, result): (u8, u32);
        byte = opaque(0x5A);
        either!({ result = weigh(n, 70_000, &byte) }
            "move.l %a0,-(%sp)", "pea 70000", "move.l %d0,-(%sp)", "jbsr {weigh}", "lea 12(%sp),%sp",
            weigh = sym weigh, inout("d0") n as i32 => result, inout("a0") &raw const byte => _, out("d1") _, out("a1") _);
        out((result, weigh(n, 1, &byte)));
    });
}
