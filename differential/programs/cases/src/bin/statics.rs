//! Statics: those that point at others, mutable ones, and addresses worked out from them.

#![no_std]
#![no_main]

use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

use probe::{Value, each, opaque, out};

probe::cases!(
    rings,
    inner_pointers,
    tables_of_code,
    start_fresh,
    mutable_pointers,
    every_kind_of_constant,
    biased_indexes,
    identity,
    far_apart,
    packed_pointers,
);

struct Node {
    label: &'static str,
    next: &'static Node,
    weights: &'static [i16],
}

static FIRST: Node = Node {
    label: "first",
    next: &SECOND,
    weights: &[1, -2, 3],
};
static SECOND: Node = Node {
    label: "",
    next: &THIRD,
    weights: &[],
};
static THIRD: Node = Node {
    label: "thïrd",
    next: &FIRST,
    weights: WORDS.split_at(3).1,
};
static WORDS: [i16; 6] = [10, 20, 30, 40, 50, -60];

fn rings() {
    let mut node = opaque(&FIRST);
    for _ in 0..5 {
        out((node.label, node.weights));
        node = node.next;
    }
}

fn inner_pointers() {
    static BYTES: [u8; 7] = *b"abcdefg";
    static INNER: (u8, &u8, &i16, &[u8], &&str) =
        (1, &BYTES[3], &WORDS[5], BYTES.split_at(7).1, &THIRD.label);
    out(opaque(&INNER));
    static NESTED: &[&[&str]] = &[&["a", "bc"], &[], &["def"]];
    out(opaque(NESTED));
}

fn tables_of_code() {
    static OPERATIONS: [(char, fn(i32) -> i32); 3] =
        [('n', i32::wrapping_neg), ('s', |n| n >> 4), ('a', i32::abs)];
    static OBJECTS: [&(dyn Value + Sync); 3] = [&7u8, &WORDS, &("pair", 2.5f32)];
    each(&[0, 1, 2], |at: usize| {
        out((OPERATIONS[at].0, OPERATIONS[at].1(-1000), OBJECTS[at]))
    });
}

/// The suite runs each program twice in place, so these show whether start-up resets them.
fn start_fresh() {
    static COUNT: AtomicU16 = AtomicU16::new(41);
    static mut ZEROS: [u32; 30] = [0; 30];
    static mut MIXED: (u8, u64, [u8; 3], f64) = (1, 1 << 40, *b"xyz", -0.5);
    static mut BYTE: u8 = 0x80;
    static mut FLAG: bool = false;
    for _ in 0..2 {
        out(COUNT.fetch_add(1, Relaxed));
        // SAFETY: nothing else uses these statics.
        unsafe {
            let (zeros, mixed) = opaque((&raw mut ZEROS, &raw mut MIXED));
            out((*zeros, *mixed, BYTE, FLAG));
            *zeros = [7; 30];
            *mixed = (2, 3, *b"abc", 4.0);
            BYTE += 1;
            FLAG = true;
        }
    }
}

fn mutable_pointers() {
    static mut CURRENT: &Node = &SECOND;
    static mut SLOTS: [u16; 3] = [5, 6, 7];
    // SAFETY: the offset is inside the array.
    static mut CURSOR: *mut u16 = unsafe { (&raw mut SLOTS).cast::<u16>().add(1) };
    static mut HOOK: Option<fn() -> u8> = Some(|| 1);
    for _ in 0..2 {
        // SAFETY: nothing else uses these statics, and the cursor stops at the array's end.
        unsafe {
            CURRENT = opaque(CURRENT).next;
            *opaque(CURSOR) += 100;
            CURSOR = CURSOR.add(1);
            out((CURRENT.label, SLOTS, opaque(HOOK).map(|hook| hook())));
            HOOK = Some(|| 2);
        }
    }
}

fn every_kind_of_constant() {
    static NUMBERS: (i8, u128, f32, i64, bool, f64, char) =
        (-1, 3 << 100, -0.0, i64::MIN, true, 1e-310, 'é');
    static OPTIONS: [Option<(u8, u32)>; 3] = [None, Some((1, 2)), None];
    static ESCAPES: &str = "\"\\\n\0??/*/%d{}\u{7f}\u{1}1";
    out(opaque((&NUMBERS, &OPTIONS, ESCAPES)));
    each(&[0, 1, 2, 3, 4], |n: u8| {
        out(match n {
            0 => "zero",
            1 => "one",
            2 => "two",
            3 => "three",
            _ => "many",
        });
        out(match n {
            0 => 1.5,
            1 => -2.0,
            2 => 1e300,
            3 => 0.1,
            _ => f64::INFINITY,
        });
    });
}

/// A compiler that folds the bias into the table's address points far outside the image.
fn biased_indexes() {
    static mut COUNTS: [u8; 4] = [1, 2, 3, 4];
    each(&[0x2000, 0x2005], |at: usize| out(WORDS[at - 0x2000]));
    each(&[30_000, 30_005], |at: usize| out(WORDS[at - 30_000]));
    each(&[0x10_0000, 0x10_0005], |at: usize| {
        out(WORDS[at - 0x10_0000])
    });
    each(&[-70_000, -69_995], |at: i32| {
        out(WORDS[(at + 70_000) as usize])
    });
    // SAFETY: nothing else uses the static.
    each(&[50_001, 50_003], |at: usize| unsafe {
        COUNTS[at - 50_000] += 1;
        out(COUNTS);
    });
    let below = opaque(WORDS.as_ptr().wrapping_sub(40_000));
    // SAFETY: the pointer is back inside the array.
    out(unsafe { *below.wrapping_add(40_002) });
}

fn identity() {
    static mut A: u8 = 0;
    static mut B: u8 = 0;
    out((
        opaque(&raw const A) == &raw const B,
        core::ptr::eq(opaque(&THIRD).next, &FIRST),
    ));
    let range = WORDS.as_ptr_range();
    out((
        opaque(range.end).addr() - range.start.addr(),
        range.contains(&opaque(&raw const WORDS[5])),
    ));
}

/// These put code and data beyond the 32 KB that a PC-relative address reaches.
fn far_apart() {
    const fn table(step: u8) -> [u8; 20_000] {
        let (mut table, mut at) = ([0; 20_000], 0);
        while at < table.len() {
            table[at] = ((at >> 3) as u8).wrapping_mul(step) ^ at as u8;
            at += 1;
        }
        table
    }
    static LOW: [u8; 20_000] = table(3);
    static HIGH: [u8; 20_000] = table(5);
    each(&[0, 12_345, 19_999], |at: usize| {
        out((LOW[at], HIGH[at], opaque(&HIGH)[19_999 - at]))
    });
}

/// The OS relocates only at even addresses, so start-up or layout must see to these.
fn packed_pointers() {
    #[repr(C, packed)]
    struct Entry(u8, &'static i16);
    static LONE: Entry = Entry(1, &WORDS[1]);
    let entry = opaque(&LONE);
    out((entry.0, *{ entry.1 }));
}
