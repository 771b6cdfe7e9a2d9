//! Runs GCC, the assembler and the linker.

use std::path::Path;
use std::process::Command;

use super::assembly::{self, Goal, Routine};
use super::odd_access;
use crate::toolchain::{Tools, output};
use crate::{Error, files};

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

/// The tools, at work in the folder of one ELF.
#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub tools: &'a Tools,
    pub elf: &'a Path,
}

impl Workshop<'_> {
    /// GCC copies its input's path into its output, so the tools are given only bare names.
    fn command(self, tool: &str) -> Command {
        let mut command = self.tools.command(tool);
        command.current_dir(self.elf.parent().unwrap_or(Path::new(".")));
        command
    }

    fn write(self, name: &str, text: &str) -> Result<(), Error> {
        files::write(&self.elf.with_file_name(name), text.as_bytes())
    }

    pub fn compile(self, source: &str, goal: Goal) -> Result<Vec<Routine>, Error> {
        let (name, flags) = match goal {
            Goal::Size => ("program.size.c", SIZE_FLAGS),
            Goal::Speed => ("program.speed.c", SPEED_FLAGS),
        };
        self.write(name, &format!("{}{source}", odd_access::BAIT))?;
        let run = |addressing, extra: &[String]| {
            let mut gcc = self.command("gcc");
            gcc.args(GCC_FLAGS).args(flags).arg(addressing).args(extra);
            output(gcc.args([name, "-dP", "-o", "-"]))
        };
        let gcc = |extra: &[String]| match run("-mpcrel", extra) {
            // GCC crashes when it must narrow a PC-relative operand, which is rare.
            Err(error) if error.to_string().contains("internal compiler error") => {
                run("-mno-pcrel", extra)
            }
            outcome => outcome,
        };
        let refusal = |problem: String| Error::Backend(problem.into());
        let mut checked = odd_access::check(&gcc(&[])?).map_err(refusal)?;
        if !checked.suspects.is_empty() {
            let remedy = format!("-fdisable-rtl-combine={}", checked.suspects.join(","));
            checked = odd_access::check(&gcc(&[remedy])?).map_err(refusal)?;
        }
        match checked.faulty {
            None => Ok(assembly::parse(&checked.assembly, goal)),
            Some(function) => Err(refusal(format!(
                "GCC puts a word at an odd address in {function} of {}",
                self.elf.with_file_name(name).display()
            ))),
        }
    }

    pub fn assemble(self, unit: &str) -> Result<(), Error> {
        self.write("program.s", unit)?;
        self.write("program.ld", include_str!("runtime/link.ld"))?;
        let mut assembler = self.command("as");
        output(assembler.args(["-m68000", "program.s", "-o", "program.o"]))?;
        let mut ld = self.command("ld");
        ld.args(["--emit-relocs", "--nmagic", "-T", "program.ld", "program.o"]);
        output(ld.arg("-o").args(self.elf.file_name())).map(drop)
    }
}
