//! Turns LLVM IR into a linked ELF, by way of C and GCC. `docs/toolchain.md` says why.
//!
//! [`ir`] reads the text and [`program`] gathers what the entry point needs. [`optimize`] reworks
//! each function and [`c`] writes it for GCC, whose output [`assembly`] shrinks. [`mod@unit`] joins
//! that with the statics, the start-up code and the runtime routines, to be assembled as one piece.

mod assembly;
mod c;
mod error;
#[cfg(test)]
mod fuzz;
mod ir;
mod odd_access;
mod optimize;
mod placement;
mod program;
mod runtime;
mod scopes;
mod soft_float;
mod source_map;
#[cfg(test)]
mod tests;
mod unit;
mod usage;

use std::path::Path;

use crate::files;
use crate::image::Image;
use crate::toolchain::{Tools, output};
use assembly::{Routine, Sharing};
use c::Goal;
use error::{Error, Problem};
use ir::Module;
use placement::Placement;
use program::Program;

const GCC_FLAGS: &[&str] = &[
    "-S",
    "-m68000",
    "-std=gnu11",
    "-w",
    "-ffreestanding",
    "-nostdinc",
    "-fno-pic",
    "-fomit-frame-pointer",
    "-fno-stack-protector",
    "-g1",
    "-fno-asynchronous-unwind-tables",
    // C's undefined behaviour is not Rust's.
    "-fno-strict-aliasing",
    "-fno-strict-overflow",
    "-fno-delete-null-pointer-checks",
    "-fno-tree-pta",
    // It would take an argument's register to be unset, and use another. See `c::call`.
    "-fno-rename-registers",
    // This GCC ignores -mstrict-align, and these passes would join bytes into odd words.
    "-fno-store-merging",
    "-fno-expensive-optimizations",
    "-fno-tree-vectorize",
    "-fno-tree-loop-distribute-patterns",
    // LLVM has seen to calls and tables, and each function must come out as one piece of code.
    "-fno-inline",
    "-fno-ipa-icf",
    "-fno-partial-inlining",
    "-fno-tree-switch-conversion",
    "-fno-reorder-blocks-and-partition",
    "-fno-function-cse",
    // `optimize` has seen to loops and ranges. These passes would undo that, or add moves.
    "-fno-tree-loop-optimize",
    "-fno-tree-vrp",
    "-fno-tree-pre",
    "-fno-code-hoisting",
    "-fno-tree-tail-merge",
    "-fno-ssa-phiopt",
    "--param=logical-op-non-short-circuit=0",
];
const SIZE_FLAGS: &[&str] = &[
    "-Os",
    "-fno-move-loop-invariants",
    "-fno-guess-branch-probability",
];
const SPEED_FLAGS: &[&str] = &["-O2", "-freorder-blocks-algorithm=simple"];

/// What a link needs to know that the IR does not say.
#[derive(Clone, Copy, Hash)]
pub struct Options {
    /// Every call keeps its frame, so that backtraces are whole.
    pub debug: bool,
    /// A program over this many bytes gives up some speed to fit. 0 asks for the smallest code.
    pub size_limit: usize,
}

/// Links `ir` into `elf` at address 0, keeping the relocations. The C and the assembly are left
/// beside it.
pub fn link(ir: &Path, tools: &Tools, options: Options, elf: &Path) -> Result<(), crate::Error> {
    let (text, builtins) = (read_text(ir)?, read_text(&tools.builtins_ir()?)?);
    let program = load(&text, &builtins)?;
    let placement = Placement::new(&program)?;
    let translation = c::translate(&program, &placement)?;

    let mut routines = Vec::new();
    for (goal, source) in &translation.sources {
        routines.extend(compile(source, *goal, tools, elf)?);
    }
    for routine in &mut routines {
        assembly::optimize(routine, &translation.interfaces, options.debug);
    }
    if program.has_stack_limit() {
        let pointers = program.statics().flat_map(|(_, data)| &data.pointers);
        let in_statics: Vec<_> = pointers.map(|pointer| c::label(pointer.target)).collect();
        assembly::check_stack(&mut routines, &in_statics);
    }
    let attempts = [None, Some(Sharing::OutsideLoops), Some(Sharing::Everywhere)];
    for &sharing in &attempts[if options.size_limit == 0 { 2 } else { 0 }..] {
        let mut routines = routines.clone();
        if let Some(sharing) = sharing {
            assembly::share(&mut routines, &translation.interfaces, sharing);
        }
        assemble(
            &unit::write(&program, &placement, &translation, &routines),
            tools,
            elf,
        )?;
        if Image::read(elf, &files::read(elf)?)?.size() <= options.size_limit {
            break;
        }
    }
    Ok(())
}

fn compile(
    source: &str,
    goal: Goal,
    tools: &Tools,
    elf: &Path,
) -> Result<Vec<Routine>, crate::Error> {
    let (ending, flags) = match goal {
        Goal::Size => ("size.c", SIZE_FLAGS),
        Goal::Speed => ("speed.c", SPEED_FLAGS),
    };
    let path = elf.with_extension(ending);
    files::write(&path, source.as_bytes())?;
    let run = |addressing, extra: &[String]| {
        let mut gcc = tools.command("gcc");
        gcc.args(GCC_FLAGS).args(flags).arg(addressing).args(extra);
        output(gcc.arg(&path).args(["-dP", "-o", "-"]))
    };
    let gcc = |extra: &[String]| match run("-mpcrel", extra) {
        // GCC crashes when it must narrow a PC-relative operand, which is rare.
        Err(error) if error.to_string().contains("internal compiler error") => {
            run("-mno-pcrel", extra)
        }
        outcome => outcome,
    };
    let annotated = gcc(&[])?;
    let checked = odd_access::check(&annotated);
    if checked.suspects.is_empty() {
        return Ok(assembly::parse(&checked.assembly, goal));
    }
    let annotated = gcc(&[format!(
        "-fdisable-rtl-combine={}",
        checked.suspects.join(",")
    )])?;
    let mended = odd_access::check(&annotated);
    if let Some(function) = mended.faulty {
        let problem = format!(
            "GCC puts a word at an odd address in {function} of {}",
            path.display()
        );
        return Err(crate::Error::Backend(problem.into()));
    }
    Ok(assembly::parse(&mended.assembly, goal))
}

fn assemble(unit: &str, tools: &Tools, elf: &Path) -> Result<(), crate::Error> {
    let [source, object, script] = ["s", "o", "ld"].map(|ending| elf.with_extension(ending));
    files::write(&source, unit.as_bytes())?;
    files::write(&script, include_bytes!("runtime/link.ld"))?;
    output(
        tools
            .command("as")
            .arg("-m68000")
            .arg(&source)
            .arg("-o")
            .arg(&object),
    )?;
    let mut ld = tools.command("ld");
    ld.args(["--emit-relocs", "--nmagic", "-T"]).arg(&script);
    output(ld.arg(&object).arg("-o").arg(elf)).map(drop)
}

fn read_text(path: &Path) -> Result<String, crate::Error> {
    Ok(String::from_utf8_lossy(&files::read(path)?).into_owned())
}

fn load<'a>(text: &'a str, builtins: &'a str) -> Result<Program<'a>, Error> {
    let module = Module::index(text, "").map_err(Problem::in_program)?;
    let builtins = Module::index(builtins, ".builtin").map_err(Problem::in_program)?;
    Program::gather(module, &builtins)
}

impl From<Error> for crate::Error {
    fn from(error: Error) -> Self {
        Self::Backend(Box::new(error))
    }
}
