//! The harness's speed with every check on, against the bare `m68k` crate on the same code.

#[allow(dead_code, reason = "shared with the tests")]
#[path = "../tests/harness/support.rs"]
mod support;

use std::time::Instant;

use m68k::{CpuCore, LinearMemoryBus};
use ti89_harness::{Config, Hardware, Machine, State};

const SLICE_SECONDS: f64 = 0.05;
const SLICES: usize = 100;
const LOAD_ADDRESS: u32 = 0x1_0000;

/// Endless loops, which work on the memory from `buffer` on.
const JOBS: [(&str, &str); 4] = [
    (
        "sprites and calls",
        "1: lea buffer(%pc),%a1; lea 1b(%pc),%a0; moveq #5,%d1; bsr 2f; bra 1b
        2: move.l %d3,-(%sp); moveq #15,%d3; 3: moveq #0,%d0; move.w (%a0)+,%d0; lsl.l %d1,%d0
        eor.l %d0,(%a1); lea 30(%a1),%a1; dbf %d3,3b; move.l (%sp)+,%d3; rts",
    ),
    (
        "arithmetic and tables",
        "lea buffer(%pc),%a0; 1: addq.w #7,%d1; andi.w #0x3FE,%d1; add.w (%a0,%d1.w),%d0
        eor.w %d1,%d0; move.w %d0,2(%a0,%d1.w); cmp.w %d0,%d1; bra 1b",
    ),
    (
        "copies in memory",
        "1: lea buffer(%pc),%a0; lea 2000(%a0),%a1; move.w #499,%d0
        2: move.l (%a0)+,(%a1)+; dbf %d0,2b; bra 1b",
    ),
    (
        "copies to the screen",
        "1: lea buffer(%pc),%a0; lea 0x4C00.w,%a1; moveq #99,%d0
        2: movem.l (%a0)+,%d1-%d5; movem.l %d1-%d5,(%a1); lea 30(%a1),%a1; dbf %d0,2b; bra 1b",
    ),
];

fn seconds_taken(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The speeds of the bare crate and of the harness, as multiples of an HW2's.
fn compare(source: &str) -> [f64; 2] {
    let variable = support::assemble(&format!("{source}\nbuffer: .space 4096"));
    let mut machine = Machine::new(&variable, Config::default()).unwrap();
    let (mut core, mut bus) = (CpuCore::new(), LinearMemoryBus::new(0x4_0000));
    bus.load(
        0,
        [0x4000, LOAD_ADDRESS].map(u32::to_be_bytes).as_flattened(),
    );
    bus.load(LOAD_ADDRESS, variable.body());
    core.reset(&mut bus);
    let cycles = (SLICE_SECONDS * f64::from(Hardware::Hw2.clock_hz())) as i32;
    // The best of many short, interleaved slices is what a quiet machine would give.
    let mut best = [f64::MAX; 2];
    for _ in 0..SLICES {
        let bare =
            seconds_taken(|| assert!(core.run_for_cycles(&mut bus, cycles).cycles >= cycles));
        let checked = seconds_taken(|| assert_eq!(machine.run_for(SLICE_SECONDS), State::Running));
        best = [best[0].min(bare), best[1].min(checked)];
    }
    best.map(|seconds| SLICE_SECONDS / seconds)
}

fn resident_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    size.unwrap_or("unknown").trim().to_owned()
}

fn main() {
    println!(
        "{:24}{:>8}{:>9}{:>7}",
        "times real time", "m68k", "harness", "ratio"
    );
    for (name, source) in JOBS {
        let [bare, checked] = compare(source);
        println!(
            "{name:24}{bare:8.1}{checked:9.1}{:6.0}%",
            100.0 * checked / bare
        );
    }

    let sleeper = "1: roml HeapAlloc,#100; romw HeapFree,%d0; ticks 256; bra 1b";
    let mut machine = support::start(sleeper, Config::default());
    let mut second = || seconds_taken(|| assert_eq!(machine.run_for(1.0), State::Running));
    let mut best = |seconds| (0..seconds).map(|_| second()).fold(f64::MAX, f64::min);
    best(600);
    let before = resident_memory();
    println!("{:24}{:17.0}", "asleep", 1.0 / best(3600));
    println!(
        "memory before an emulated hour {before}, after it {}",
        resident_memory()
    );
}
