//! The plain C that the metaballs are compared with.

use std::path::Path;

use ti89_file::{Name, Program, Variable};
use ti89_harness::{Config, EventKind, Machine, State};
use ti89_linker::toolchain::Tools;

use crate::support::run;

const SOURCE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/firmware/graydemo/benches/metaballs.c"
);
const FIGURES: &str = include_str!("../../firmware/graydemo/benches/metaballs.json");

fn ball() -> Vec<usize> {
    let square = |i: usize| (2 * i).abs_diff(23).pow(2);
    let depths = (0..576).map(|i| 576_usize.saturating_sub(square(i % 24) + square(i / 24)));
    depths.map(|d| 255 * d * d / (576 * 576)).collect()
}

fn corners() -> [[usize; 2]; 40] {
    let mut seed = 1_u32;
    let mut below = |limit| {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        (seed >> 16) as usize % limit
    };
    std::array::from_fn(|_| [below(137), below(77)])
}

fn exact_planes(balls: usize) -> Vec<u8> {
    let mut field = vec![0; 240 * 100];
    for [x, y] in &corners()[..balls] {
        for (i, value) in ball().into_iter().enumerate() {
            field[(y + i / 24) * 240 + x + i % 24] += value;
        }
    }
    let byte = |sums: &[usize], bit: u8| {
        (sums.iter()).fold(0, |byte, &sum| byte << 1 | (sum.min(255) as u8) >> bit & 1)
    };
    let plane = |bit| field.chunks(8).map(move |sums| byte(sums, bit));
    plane(6).chain(plane(7)).collect()
}

fn compile(tools: &Tools, balls: usize) -> Variable {
    let folder = tempfile::tempdir().unwrap();
    let braces = |list: String| list.replace('[', "{").replace(']', "}");
    let mut gcc = tools.command("gcc");
    gcc.args(["-c", "-m68000", "-O2", "-mpcrel", "-ffreestanding", SOURCE])
        .args(["-fomit-frame-pointer", "-Wall", "-Wextra", "-Werror"])
        .arg(braces(format!("-DBALL={:?}", ball())))
        .arg(braces(format!("-DCORNERS={:?}", corners())))
        .arg(format!("-DBALLS={balls}"));
    let mut ld = tools.command("ld");
    ld.args("-N -Ttext=0 --oformat=binary metaballs.o -o code".split(' '));
    for mut tool in [gcc, ld] {
        let output = tool.current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    let code = std::fs::read(folder.path().join("code")).unwrap();
    let program = Program::new(code, vec![]).unwrap();
    Variable::from_program(Name::MAIN, Name::new("balls").unwrap(), &program)
}

#[test]
fn the_peer_is_exact_and_takes_the_cycles_that_the_benchmark_says() {
    let tools = Tools::find(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap();
    let version = tools.command("gcc").arg("-dumpversion").output().unwrap();
    let figures: serde_json::Value = serde_json::from_str(FIGURES).unwrap();
    let (mut measured, mut stated) = (Vec::new(), Vec::new());
    for balls in [8, 16, 40] {
        let mut machine = Machine::new(&compile(&tools, balls), Config::default()).unwrap();
        run(&mut machine, 2.0, State::Exited);
        let events = machine.take_events().into_iter().map(|event| event.kind);
        let [
            EventKind::Measurement { cycles, .. },
            EventKind::Result(planes),
        ] = &events.collect::<Vec<_>>()[..]
        else {
            panic!("the program did not report its cycles and its picture");
        };
        assert!(*planes == exact_planes(balls), "{balls} balls");
        measured.push(*cycles);
        stated.extend(figures[format!("metaballs{balls}")]["peer"].as_u64());
    }
    println!("cycles for 8, 16 and 40 balls: {measured:?}");
    // The stated figures are GCC 12's.
    if version.stdout.starts_with(b"12") {
        assert_eq!(measured, stated);
    }
}
