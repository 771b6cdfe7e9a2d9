//! A slice of the suite that is quick enough for every commit. `differential programs` and
//! `differential random` run the rest.

mod planted;

use ti89_differential::{Build, Program, Tally, check_demo, quality, random};
use ti89_linker::{OptLevel, Passes};

fn check(name: &str, builds: &[&str]) {
    let programs = Program::all().unwrap();
    let program = programs
        .iter()
        .find(|program| program.name == name)
        .unwrap();
    for build in builds {
        if let Err(error) = program.check(build.parse().unwrap()) {
            panic!("{error:#}");
        }
    }
}

macro_rules! programs {
    ($($name:ident: $($build:literal)+,)*) => {
        $(
            #[test]
            fn $name() {
                check(stringify!($name), &[$($build),+]);
            }
        )*

        #[test]
        fn no_case_is_left_out() {
            for program in Program::all().unwrap() {
                let is_listed = [$(stringify!($name)),*].contains(&program.name.as_str());
                assert!(is_listed || program.package == "crates", "{}", program.name);
            }
        }
    };
}

programs! {
    aggregates: "s" "1",
    alignment: "s" "debug",
    assembly: "3",
    atomics: "s",
    control: "z-checked" "smallest",
    f32: "2",
    f64: "s",
    float_text: "z",
    formatting: "s-checked",
    game: "s" "3",
    guards: "s" "3",
    i128: "z",
    i64: "3-checked",
    int16: "smallest",
    int32: "2-checked",
    int8: "1",
    long_arithmetic: "s",
    loops: "s" "2",
    memory: "3" "s",
    parsing: "1-checked",
    routines: "s",
    slices: "2",
    statics: "s",
    symbols: "s",
    tables: "s" "2",
    u128: "s-checked",
    u64: "s",
    widths: "s",
    checksums: "3",
    containers: "s",
    heap: "s",
}

#[test]
fn generated_programs() {
    let builds = ["smallest", "3-checked", "z", "1"].map(|name| name.parse::<Build>().unwrap());
    for (batch, build) in (0..).zip(builds) {
        let seeds = batch * random::BATCH..(batch + 1) * random::BATCH;
        let Tally { values, coverage } =
            random::check(seeds, build, "test").unwrap_or_else(|error| panic!("{error:#}"));
        assert!(values > 100, "the programs report only {values} values");
        assert!(coverage.share() > 0.5, "{coverage}");
    }
}

#[test]
fn the_demo_runs_alike_before_and_after_the_passes() {
    let coverage = check_demo(Build::Smallest).unwrap_or_else(|error| panic!("{error:#}"));
    assert!(coverage.share() > 0.5, "{coverage}");
}

#[test]
fn a_seed_always_gives_the_same_program() {
    assert_eq!(random::program(7), random::program(7));
    assert_ne!(random::program(7), random::program(8));
}

/// With PC-relative addressing, GCC 12 crashes on one of these.
#[test]
fn a_batch_that_gcc_must_compile_twice() {
    let build = "3".parse().unwrap();
    random::check(1230..1240, build, "twice").unwrap_or_else(|error| panic!("{error:#}"));
}

#[test]
fn a_program_for_which_gcc_puts_a_constant_in_memory() {
    let build = "3-checked".parse().unwrap();
    random::check(31759..31760, build, "constant").unwrap_or_else(|error| panic!("{error:#}"));
}

/// The figures are for `differential quality`. This keeps the two sets of routines in step.
#[test]
fn the_benchmark_routines_agree_in_rust_and_c() {
    quality::compare(OptLevel::Size, Passes::default()).unwrap();
}
