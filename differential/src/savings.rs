//! What each of the linker's passes saves, found by building without it.

use anyhow::{Context, Result, ensure};
use ti89_linker::{OptLevel, Pass, Passes};

use crate::calculator::{self, Placement};
use crate::{Build, Program, build_demo, quality};

/// Programs whose time goes to compiled code, and not to runtime routines.
const TIMED: [&str; 3] = ["game", "graphics", "compression"];
const USUAL: Build = Build::Wrapping(OptLevel::Size);

/// Prints a table, a row at a time.
pub fn print() -> Result<()> {
    let mut programs = Program::all()?;
    programs.retain(|program| TIMED.contains(&program.name.as_str()));
    println!("The growth without each pass");
    println!(
        "{:12}{:>12}{:>12}{:>12}",
        "", "demo bytes", "mean cycles", "most cycles"
    );
    let whole = Costs::measure(&programs, Passes::default())?;
    for &pass in Pass::ALL {
        let without = Costs::measure(&programs, Passes::default().without(pass))?;
        // Only a program that needs it has its code shared.
        let index = usize::from(pass == Pass::Sharing);
        let bytes = without.demo_bytes[index] as f64 / whole.demo_bytes[index] as f64;
        let ratios = without.cycles.iter().zip(&whole.cycles);
        let ratios = ratios.map(|(without, whole)| *without as f64 / *whole as f64);
        let mean = ratios
            .clone()
            .product::<f64>()
            .powf(1.0 / whole.cycles.len() as f64);
        let [bytes, mean, most] =
            [bytes, mean, ratios.fold(0.0, f64::max)].map(|ratio| 100.0 * (ratio - 1.0));
        println!("{pass:12}{bytes:11.1}%{mean:11.1}%{most:11.1}%");
    }
    Ok(())
}

struct Costs {
    /// As usual, then with its code shared.
    demo_bytes: [usize; 2],
    /// Of each routine that `quality` times, and of each program.
    cycles: Vec<u64>,
}

impl Costs {
    fn measure(programs: &[Program], passes: Passes) -> Result<Self> {
        let mut cycles = quality::compare(OptLevel::Size, passes)?.rust_cycles();
        for program in programs {
            let file = program.build(USUAL, passes)?.file;
            let run = calculator::run(&file, Placement::all()[0], 1)?.pop();
            let run = run.context("nothing ran")?;
            ensure!(run.trouble.is_none(), "{}: {:?}", program.name, run.trouble);
            cycles.push(run.cycles);
        }
        let demo = |build| build_demo(build, passes).map(|demo| demo.size);
        Ok(Self {
            demo_bytes: [demo(USUAL)?, demo(Build::Smallest)?],
            cycles,
        })
    }
}
