//! No program can panic or hang the harness.

use fastrand::Rng;
use ti89_harness::{Check, Config, Hardware, Machine, Model, State};

use crate::support::{data, pedrom, program};

const SECONDS: f64 = 0.02;

/// Random bytes, after a prologue that may enter supervisor mode and hook every exception with a
/// handler that skips the instruction, so that they run for long.
fn random_code(random: &mut Rng) -> Vec<u16> {
    let mut code = Vec::new();
    if random.bool() {
        // bra over the handler: addq.l #2,2(sp); rte
        code.extend([0x6006, 0x54AF, 0x0002, 0x4E73]);
        // bclr #2,0x600001; lea handler(pc),a0; move.l a0,VECTOR.w
        code.extend([0x08B9, 2, 0x60, 1, 0x41FA, 0xFFF0]);
        code.extend((4..12).flat_map(|vector| [0x21C8, 4 * vector]));
    }
    code.extend(random.bool().then_some(0x4E4C));
    code.extend((0..200).map(|_| random.u16(..)));
    code
}

/// Random ROM calls and port writes, with arguments that are often nearly right.
fn random_calls(random: &mut Rng) -> Vec<u16> {
    let groups = [
        0x51..0x7A,
        0x8F..0xA4,
        0xE2..0xF5,
        0x153..0x163,
        0x189..0x1AA,
        0x26A..0x2AC,
    ];
    let mut code = Vec::new();
    for _ in 0..8 {
        for _ in 0..8 {
            let word = [
                0,
                0,
                random.u16(..8),
                0x4C00 + random.u16(..99),
                0xFFFF,
                random.u16(..),
            ];
            code.extend([0x3F3C, random.choice(word).unwrap()]);
        }
        let group = random.choice(groups.clone()).unwrap();
        code.push(0xF800 + random.u16(group));
        code.extend([0x13FC, random.u16(..256), 0x60, random.u16(6..32)]);
    }
    code
}

fn survive(seed: u64, mut config: Config) {
    let mut random = Rng::with_seed(seed);
    let code = if random.bool() {
        random_code(&mut random)
    } else {
        random_calls(&mut random)
    };
    config.deliver_exceptions = random.bool();
    config.variables = vec![data("main", "level", b"abc")];
    if random.bool() {
        config.allow = Check::ALL.to_vec();
    }
    let variable = program(code.into_iter().flat_map(u16::to_be_bytes).collect());
    let mut machine = Machine::new(&variable, config).unwrap();
    let state = machine.run_for(SECONDS);
    assert!(machine.seconds() < SECONDS + 0.001, "seed {seed}");
    assert_eq!(state == State::Faulted, !machine.faults().is_empty());
    machine.picture();
    machine.variables();
}

fn survive_on_the_stand_in(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let config = Config::on(Hardware::ALL[seed as usize % 4]);
        survive(seed, Config { seed, ..config });
    }
}

#[test]
fn random_programs_end_in_time() {
    survive_on_the_stand_in(0..600);
    for (seed, config) in (0..10).zip(pedrom(Model::Ti89, Hardware::Hw2).iter().cycle()) {
        survive(seed, config.clone());
    }
}

#[test]
#[ignore = "takes minutes"]
fn many_random_programs_end_in_time() {
    survive_on_the_stand_in(600..30_000);
}
