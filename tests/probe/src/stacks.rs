//! Ways to use a stack up.

use alloc::boxed::Box;
use core::{hint::black_box, mem::MaybeUninit};

use ti89::{Calculator, heap::Buffer, storage::Variable, tigcc_sys};

use crate::spin;

/// Takes about 100 bytes of stack a level.
pub fn recurse(depth: u16) -> u16 {
    let mut room = MaybeUninit::<[u16; 44]>::uninit();
    black_box(&mut room);
    if depth == 0 {
        spin(3000);
        0
    } else {
        black_box(recurse(depth - 1)) + 1
    }
}

pub fn recurse_by_pointer() -> u16 {
    black_box(recurse_by_pointer as fn() -> u16)() + 1
}

/// Most of each level is the arguments that it pushes.
pub fn recurse_with_arguments() {
    type Wide = (u128, u128);
    #[expect(clippy::too_many_arguments)]
    fn level(a: Wide, b: Wide, c: Wide, d: Wide, e: Wide, f: Wide, g: Wide, h: Wide) {
        black_box(level as fn(_, _, _, _, _, _, _, _))(b, c, d, e, f, g, h, a);
        black_box(());
    }
    let wide = black_box((1, 2));
    level(wide, wide, wide, wide, wide, wide, wide, wide);
}

/// The cycle is all in drop glue and a vtable.
pub fn drop_a_long_list() {
    trait Link {}
    impl Link for () {}
    impl Link for Box<dyn Link> {}
    let mut list: Box<dyn Link> = Box::new(());
    for _ in 0..1500 {
        list = black_box(Box::new(list));
    }
}

#[inline(never)]
pub fn use_stack<const BYTES: usize>() {
    black_box(&mut [0u8; BYTES]);
}

#[inline(never)]
fn below<const BYTES: usize>(job: impl FnOnce()) {
    let mut room = MaybeUninit::<[u8; BYTES]>::uninit();
    black_box(&mut room);
    job();
    black_box(&mut room);
}

/// Goes down in small steps, and at each runs `job` as far past a check as the linker allows.
#[expect(unconditional_recursion, reason = "a stack check ends it")]
fn creep(job: &dyn Fn()) {
    below::<216>(|| black_box(job)());
    creep(job);
    black_box(());
}

pub fn creep_with_no_os() {
    creep(&|| use_stack::<232>());
}

pub fn creep_into_the_os(calc: &Calculator) {
    const SAVE: Variable = Variable::new("probed", "TEST", 1);
    const NAME: &[u8] = b"\0probed\0";
    let job = || {
        // Apart, so that neither needs enough to get a check of its own.
        below::<0>(|| assert!(SAVE.save(calc, &[1]).is_ok()));
        below::<128>(|| {
            drop(black_box(Buffer::new(calc, 0u8)));
            // SAFETY: the name is laid out as the OS wants.
            let _ = calc.with_os(|| unsafe { tigcc_sys::SymDel(NAME[7..].as_ptr().cast()) });
        });
    };
    below::<11_000>(|| creep(&job));
}
