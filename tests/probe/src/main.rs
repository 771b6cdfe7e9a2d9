//! Exercises the runtime, in the way that the run's argument asks.

#![no_std]
#![no_main]
#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

extern crate alloc;

mod case;
mod endings;
mod files;
mod plain;
mod sharing;
mod stacks;

use alloc::vec::Vec;
use core::{
    hint::black_box,
    ptr::with_exposed_provenance,
    sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed},
};

use case::Case;
use stacks::{recurse, use_stack};
use ti89::{
    Calculator, Display, Frame, Key, Keys, Point, Rect, Shade, Step, channel, critical_section,
    heap::Buffer, math::Random, tigcc_sys, timing::Hw1Rate,
};

/// Takes about 40 cycles a round.
#[inline(never)]
fn spin(rounds: u16) {
    for round in 0..rounds {
        black_box(round);
    }
}

fn hang() -> ! {
    loop {
        spin(100);
    }
}

fn bar(frame: &mut Frame, x: i16, width: i16, shade: Shade) {
    frame.fill_rect(Rect::new(x, 0, width, 100), shade);
}

fn bars(frame: &mut Frame) {
    for level in 0..4 {
        bar(frame, 40 * level, 40, Shade::from_level(level as u8));
    }
}

fn until_escape<S>(_: &mut S, step: &mut Step<S>) {
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

/// The first two bytes of each row name the plane, and a black line gives the picture's number.
fn flicker(display: &mut Display) {
    let (mut number, mut random) = (0, Random::new(3));
    display.set_period(1);
    display.run(&mut (), until_escape, |_, frame, _| {
        frame.clear(Shade::White);
        spin(random.below(3) * random.below(7000));
        bar(frame, 0, 8, Shade::Light);
        bar(frame, 8, 8, Shade::Dark);
        bar(frame, 16 + number, 1, Shade::Black);
        number = (number + 1) % 144;
    });
}

fn slow_pictures(display: &mut Display) {
    let (mut number, mut last_in) = (0, [None; 2]);
    display.run(&mut (), until_escape, |_, frame, picture| {
        let shown = (0..16).find(|&x| frame.pixel(Point::new(x, 0)) == Some(Shade::Black));
        channel::result(&[(shown == last_in[picture.buffer()]).into()]);
        number = (number + 1) % 16;
        last_in[picture.buffer()] = Some(number);
        frame.clear(Shade::White);
        bar(frame, number, 1, Shade::Black);
        spin(9_000);
    });
}

#[derive(Clone)]
struct Counter {
    slow: bool,
    /// Equal, except in the middle of a step.
    steps: [u16; 2],
}

fn count_steps(display: &mut Display, drawing: u16, slow: bool) {
    fn count(counter: &mut Counter, _: &mut Step<Counter>) {
        static INSIDE: AtomicBool = AtomicBool::new(false);
        assert!(!INSIDE.load(Relaxed));
        INSIDE.store(true, Relaxed);
        counter.steps[0] += 1;
        channel::result(&counter.steps[0].to_be_bytes());
        if counter.slow {
            spin(if counter.steps[0] % 128 == 64 {
                40_000
            } else {
                2500
            });
        }
        counter.steps[1] += 1;
        INSIDE.store(false, Relaxed);
    }
    display.run(
        &mut Counter {
            slow,
            steps: [0; 2],
        },
        count,
        |counter, frame, _| {
            let first = black_box(counter).steps[0];
            bars(frame);
            spin(drawing);
            assert!(first == black_box(counter).steps[1]);
        },
    );
}

fn log_keys(keys: Keys) {
    const KEYS: [Key; 7] = [
        Key::Enter,
        Key::Up,
        Key::Second,
        Key::Digit1,
        Key::F5,
        Key::Plus,
        Key::On,
    ];
    for (key, letter) in KEYS.into_iter().zip(*b"EUS1FPO") {
        if keys.pressed(key) {
            channel::result(&[b'+', letter]);
        }
        if keys.released(key) {
            channel::result(&[b'-', letter]);
        }
    }
}

fn statics() {
    static ZEROED: AtomicU16 = AtomicU16::new(0);
    static SET: AtomicU16 = AtomicU16::new(1234);
    for variable in [&ZEROED, &SET] {
        channel::result(&black_box(variable).fetch_add(1, Relaxed).to_be_bytes());
    }
}

fn heap_in_callback(calc: &Calculator, display: &mut Display) {
    // SAFETY: it takes no arguments and changes nothing.
    let free = || calc.with_os(|| unsafe { tigcc_sys::HeapAvail() });
    let before = free();
    let mut bytes = Vec::<u8>::with_capacity(5000);
    let misuse = |bytes: &mut Vec<u8>, step: &mut Step<_>| {
        channel::result(&[bytes.try_reserve(6000).is_ok().into()]);
        *bytes = Vec::new();
        step.quit();
    };
    display.run(&mut bytes, misuse, |_, _, _| {});
    drop(black_box(Vec::<u8>::with_capacity(1)));
    channel::result(&[(free() == before).into()]);
}

fn critical(display: &mut Display) {
    static STEPS: AtomicU16 = AtomicU16::new(0);
    let count = |_: &mut (), step: &mut Step<()>| {
        if STEPS.fetch_add(1, Relaxed) == 9 {
            step.quit();
        }
    };
    display.run(&mut (), count, |_, _, _| {
        if STEPS.load(Relaxed) == 0 {
            critical_section::with(|_| {
                critical_section::with(|_| spin(10));
                spin(60_000);
                channel::result(&[STEPS.load(Relaxed) as u8]);
            });
            spin(3000);
            channel::result(&[STEPS.load(Relaxed) as u8]);
        }
    });
}

fn replace(display: &mut Display) {
    fn first(steps: &mut [u8; 2], step: &mut Step<[u8; 2]>) {
        steps[0] += 1;
        if steps[0] == 3 {
            step.replace(second);
        }
    }
    fn second(steps: &mut [u8; 2], step: &mut Step<[u8; 2]>) {
        steps[1] += 1;
        step.quit();
    }
    let mut steps = [0; 2];
    display.run(&mut steps, first, |_, _, _| spin(50_000));
    display.sleep(30);
    channel::result(&steps);
}

fn nest_with_os(calc: &Calculator, depth: u16, innermost: &dyn Fn()) {
    match depth {
        0 => innermost(),
        _ => calc.with_os(|| nest_with_os(calc, depth - 1, innermost)),
    }
}

fn nested_locks(calc: &Calculator, display: &mut Display) {
    static STEPS: AtomicU16 = AtomicU16::new(0);
    let count = |_: &mut (), step: &mut Step<()>| {
        STEPS.store(1, Relaxed);
        step.quit();
    };
    display.set_period(50);
    display.run(&mut (), count, |_, _, _| {
        // This many would bring a count in a byte back to zero.
        nest_with_os(calc, black_box(256), &|| {
            spin(u16::MAX);
            spin(u16::MAX);
            channel::result(&[STEPS.load(Relaxed) as u8]);
        });
    });
}

fn dropped_display(calc: &Calculator) {
    // SAFETY: these only read.
    let observe = || {
        calc.with_os(|| unsafe {
            let vectors = with_exposed_provenance::<[u32; 7]>(0x64).read_volatile();
            let timer = tigcc_sys::OSTimerCurVal(tigcc_sys::APD_TIMER);
            (tigcc_sys::HeapAvail(), vectors, timer)
        })
    };
    spin(u16::MAX);
    let before = observe();
    calc.display().sleep(2);
    let after = observe();
    let verdicts = [after.0 == before.0, after.1 == before.1, after.2 > before.2];
    channel::result(&verdicts.map(u8::from));
}

fn go_deep(display: &mut Display) {
    let deep = |_: &mut (), step: &mut Step<()>| {
        use_stack::<4000>();
        channel::result(&recurse(black_box(36)).to_be_bytes());
        step.quit();
    };
    display.run(&mut (), deep, |_, _, _| {});
    use_stack::<12_000>();
    channel::result(&recurse(black_box(120)).to_be_bytes());
}

/// Goes wrong in the loop or the callback, with gray on and heap blocks held.
fn go_wrong(calc: &Calculator, display: &mut Display, mut case: Case) {
    static WORD: [u16; 1] = [0];
    let _held = black_box((Buffer::<Frame>::zeroed(calc), Vec::<u64>::with_capacity(9)));
    let in_callback = |case: &mut Case, step: &mut Step<Case>| match case {
        _ if step.ticks() < 50 => {}
        Case::PanicInCallback => panic!("in the callback"),
        Case::IllegalInCallback => endings::run_illegal(),
        Case::CallbackOverflow => drop(black_box(recurse(black_box(50)))),
        Case::RunawayCallback => drop(black_box(recurse(black_box(u16::MAX)))),
        Case::RunawayByPointer => drop(black_box(stacks::recurse_by_pointer())),
        Case::RunawayWithArguments => stacks::recurse_with_arguments(),
        Case::CreepInCallback => stacks::creep_with_no_os(),
        Case::HugeLocalInCallback => black_box(use_stack::<40_000> as fn())(),
        Case::HangInCallback => hang(),
        _ => {}
    };
    let mut pictures = 0;
    display.set_period(1);
    display.run(&mut case, in_callback, |case, frame, _| {
        bars(frame);
        pictures += 1;
        match case {
            _ if pictures < 5 => {}
            Case::PanicInLoop => panic!("in the loop"),
            // SAFETY: none. It is meant to crash.
            Case::OddAddressInLoop => unsafe {
                black_box(WORD.as_ptr().byte_add(1)).read_volatile();
            },
            // SAFETY: the entry point catches it.
            Case::OsError => calc.with_os(|| unsafe { tigcc_sys::ER_throwVar(670) }),
            // SAFETY: the closure owns nothing.
            Case::PanicInCatch => drop(calc.with_os(|| unsafe { tigcc_sys::catch(|| panic!()) })),
            Case::RunawayLoop => drop(black_box(recurse(black_box(u16::MAX)))),
            Case::RunawayDrop => stacks::drop_a_long_list(),
            Case::CreepInLoop => stacks::creep_with_no_os(),
            Case::CreepIntoOs => stacks::creep_into_the_os(calc),
            Case::HugeLocalInLoop => use_stack::<15_000>(),
            Case::HangInLoop => hang(),
            Case::HangInWithOs => calc.with_os(hang),
            Case::HangInOsCalls => calc.with_os(|| endings::allocate_for_ever(calc)),
            Case::HangSwitchingOff => loop {
                calc.power_off();
            },
            Case::LineFCrash => endings::run_black_pixels(),
            Case::HangInCriticalSection => critical_section::with(|_| hang()),
            _ => {}
        }
    });
}

#[ti89::main]
fn main(calc: Calculator) {
    let argument = channel::argument().unwrap_or(0);
    let case = Case::ALL[usize::from(argument as u16)];
    match case {
        Case::HangWithoutDisplay => hang(),
        Case::DroppedDisplay => return dropped_display(&calc),
        Case::CountRuns => return files::count_runs(&calc),
        Case::CountRunsWithFile => return files::count_runs_with_file(&calc),
        Case::ListFiles => files::list(&calc),
        Case::LongInOs => endings::wait_in_the_os(&calc),
        Case::ExitWithScore => endings::exit_with_score(&calc),
        Case::LineFCall => return endings::call_through_line_f(&calc),
        // SAFETY: it only looks at the queue.
        Case::MayOpenDialog => return calc.with_os(|| _ = unsafe { tigcc_sys::kbhit() }),
        _ => {}
    }
    let display = &mut calc.display();
    if argument >> 16 != 0 {
        display.set_hw1_rate(Hw1Rate::hz((argument >> 16) as u16));
    }
    match case {
        Case::Bars => {
            let rest = |state: &mut (), step: &mut Step<()>| {
                step.skip_drawing();
                until_escape(state, step);
            };
            display.run(&mut (), rest, |_, frame, _| bars(frame));
        }
        Case::Flicker => flicker(display),
        Case::SlowPictures => slow_pictures(display),
        Case::LightLoad => count_steps(display, 0, false),
        Case::HeavyLoad => count_steps(display, 60_000, false),
        Case::SlowCallback => count_steps(display, 1000, true),
        Case::KeyLog => {
            display.set_period(100);
            display.run(
                &mut (),
                |_, step| log_keys(step.keys),
                |_, _, _| spin(u16::MAX),
            );
        }
        Case::Statics => statics(),
        Case::HeapInCallback => heap_in_callback(&calc, display),
        Case::Churn => (0..20_000).for_each(|round| {
            drop(black_box(Buffer::new(&calc, round)));
            spin(round % 7);
        }),
        Case::CriticalSection => critical(display),
        Case::ChainedToOs => {
            display.chain_to_os();
            display.show(bars);
            display.sleep(256);
            // SAFETY: it only looks at the queue.
            channel::result(&calc.with_os(|| unsafe { tigcc_sys::kbhit() }).to_be_bytes());
        }
        Case::NestedLocks => nested_locks(&calc, display),
        Case::Sharing => sharing::play(&calc, display),
        Case::HugeBlock => {
            let block = black_box(Buffer::<[u8; 0x1_0000]>::zeroed(&calc));
            channel::result(&[block.is_ok().into()]);
        }
        Case::KeyRows => {
            // SAFETY: the port can be read.
            let rows = || unsafe { with_exposed_provenance::<u16>(0x60_0018).read_volatile() };
            let before = rows();
            display.sleep(128);
            channel::result(&[(rows() == before).into()]);
        }
        Case::Replace => replace(display),
        Case::SaveAndQuit => endings::save_and_quit(display),
        Case::PlainLight => plain::count_steps(display, 0),
        Case::PlainHeavy => plain::count_steps(display, 60_000),
        Case::PlainKeyLog => plain::log_keys(display),
        Case::PlainMenu => plain::play(&calc, display),
        Case::DeepButSound => go_deep(display),
        _ => go_wrong(&calc, display, case),
    }
}
