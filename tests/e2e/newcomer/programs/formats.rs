//! Each kind of value in defmt's manual, from a big-endian CPU. The comments are what must show.

#![no_std]
#![no_main]

use core::hint::black_box as b;
use ti89::{Calculator, defmt, defmt::println};

defmt::bitflags! {
    struct Flags: u16 { const A = 1; const B = 0x100; const C = 0x8000; }
}

#[derive(defmt::Format)]
enum Thing<'a> {
    Pair(i8, Option<u32>),
    Named { inner: &'a [Result<u16, bool>] },
}

#[ti89::main]
fn main(_: Calculator) {
    println!("{=i16} {=u32:x} {=isize}", b(-1234), b(0x1234_5678), b(-70_000));
    // -1234 12345678 -70000
    println!("{=u64:x} {=i128}", b(0x1122_3344_5566_7788), b(-7));
    // 1122334455667788 -7
    println!("{=f32} {=f64} {=char}", b(1.5), b(-2.25e3), b('蛇'));
    // 1.5 -2250.0 蛇
    println!("{=istr} {=[u8]:a}", defmt::intern!("interned"), b(&b"hi\xff"[..]));
    // interned b"hi\xff"
    println!("{0=0..4} {0=4..12:#x} {1=8..24:x}", b(0x8ABC_u16), b(0x1122_3344_u32));
    // 12 0xab 2233
    println!("{}", [Thing::Pair(-1, b(Some(70_000))), Thing::Named { inner: &[Ok(513), Err(true)] }]);
    // [Pair(-1, Some(70000)), Named { inner: [Ok(513), Err(true)] }]
    println!("{} and {}", Flags::A | Flags::C, b(Flags::B));
    // A | C and B
    defmt::assert!(b(false));
}
