//! Each function before and after the assembly passes, for the tests that run both.

use std::collections::BTreeMap;

use object::{Object, ObjectSection};
use serde::{Deserialize, Serialize};

use super::assembly::{
    Instruction, Interface, Interfaces, Line, Mnemonic, Routine, bits_of, quoted,
};

const SECTION: &str = ".ti89.passes";

/// What the assembly passes were given, and what they made of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PassRecord {
    /// Every function that GCC compiled.
    pub functions: Vec<RecordedFunction>,
    /// The assembly that the functions share after the passes, with its labels.
    pub shared: String,
    /// Every other name that they use, and what a call of it does. Each `asm!` is such a call.
    pub symbols: BTreeMap<String, RegisterUse>,
}

/// One function's assembly, without a label at its start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RecordedFunction {
    /// Its Rust path.
    pub name: String,
    /// What its callers rely on.
    pub registers: RegisterUse,
    /// As GCC wrote it.
    pub before: String,
    /// As it is linked, but for its stack check.
    pub after: String,
}

/// A calling convention. Each array has a mask of bits for each of `d0` to `a7`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct RegisterUse {
    /// What the callee reads.
    pub parameters: [u32; 16],
    /// What it returns.
    pub results: [u32; 16],
    /// What it need not keep.
    pub changed: [u32; 16],
    /// Whether it reads its caller's stack.
    pub stack_arguments: bool,
}

impl RegisterUse {
    /// The C convention, which a call through a pointer has.
    pub fn c() -> Self {
        Interface::C.into()
    }

    /// From lists such as `d0.w a0.l`.
    pub fn in_registers(parameters: &str, results: &str, changed: &str) -> Self {
        Interface::in_registers(parameters, results, changed).into()
    }
}

impl From<Interface> for RegisterUse {
    fn from(interface: Interface) -> Self {
        Self {
            parameters: bits_of(interface.parameters),
            results: bits_of(interface.results),
            changed: bits_of(interface.changed),
            stack_arguments: interface.stack_arguments,
        }
    }
}

impl PassRecord {
    /// The record in an ELF that was built with [`Passes::recorded`](crate::Passes::recorded).
    pub fn read(elf: &[u8]) -> Option<Self> {
        let elf = object::File::parse(elf).ok()?;
        serde_json::from_slice(elf.section_by_name(SECTION)?.data().ok()?).ok()
    }

    /// The shared routines are those by which `after` is longer.
    pub(super) fn new(
        before: &[Routine],
        after: &[Routine],
        interfaces: &Interfaces,
        name: impl Fn(&Routine) -> String,
    ) -> Self {
        let mut record = Self::default();
        for (before, after) in before.iter().zip(after) {
            let function = RecordedFunction {
                name: name(before),
                registers: interfaces.of(Some(&before.label)).into(),
                before: record.listing(before, interfaces),
                after: record.listing(after, interfaces),
            };
            record.functions.push(function);
        }
        let shared = &after[before.len()..];
        for routine in shared {
            let listing = record.listing(routine, interfaces);
            record.shared += &format!("{}:\n{listing}", routine.label);
        }
        for routine in shared {
            record.symbols.remove(&routine.label);
        }
        record
    }

    /// The assembly that puts the record in the ELF.
    pub(super) fn section(&self) -> String {
        let json = serde_json::to_string(self).expect("its keys are strings");
        format!(
            "\t.section {SECTION},\"\",@progbits\n\t.ascii {}\n",
            quoted(&json)
        )
    }

    fn listing(&mut self, routine: &Routine, interfaces: &Interfaces) -> String {
        let mut text = String::new();
        for line in &routine.lines {
            match line {
                Line::Frame(_) => continue,
                Line::Instruction(instruction) if let Some(name) = self.user_code(instruction) => {
                    text += &format!("jsr {name}\n");
                    continue;
                }
                Line::Instruction(_) => {
                    // A single letter is the size in `%d0:w`.
                    let is_symbol = |name: &&str| !name.starts_with('.') && name.len() > 1;
                    for name in line.names().filter(is_symbol) {
                        let registers = interfaces.of(Some(name)).into();
                        self.symbols.insert(name.to_owned(), registers);
                    }
                }
                Line::Label(_) | Line::Data(_) => {}
            }
            text += &format!("{line}\n");
        }
        text
    }

    /// The name that stands for an `asm!` with these registers.
    fn user_code(&mut self, instruction: &Instruction) -> Option<String> {
        let Mnemonic::UserCode { number, outputs } = instruction.mnemonic else {
            return None;
        };
        let registers: Vec<_> = (instruction.operands.iter())
            .map(ToString::to_string)
            .collect();
        let (inputs, all) = (registers[outputs..].join(" "), registers.join(" "));
        let [inputs, all] = [inputs, all].map(|list| list.replace('%', ""));
        let name = format!("__asm_{number}_{}", all.replace(' ', ""));
        let registers = RegisterUse::in_registers(&inputs, &all, &all);
        self.symbols.insert(name.clone(), registers);
        Some(name)
    }
}
