//! The functions and statics that the entry point can reach.

use std::collections::HashSet;

use super::assembly::{STACK_LIMIT, STACK_OVERFLOW};
use super::error::{Error, Problem};
use super::ir::{Callee, Definition, Function, Module, Op, Static, SymbolId, Symbols};
use super::{runtime, soft_float};

pub const ENTRY: &str = "__ti89_entry";
pub const ABORT: &str = "__ti89_abort";

pub struct Program<'a> {
    pub module: Module<'a>,
    pub symbols: Symbols,
    /// By symbol. Those without one are runtime routines or labels in `asm!`.
    definitions: Vec<Option<Definition>>,
}

impl<'a> Program<'a> {
    /// `roots` are needed as well as the entry point.
    pub fn gather(
        module: Module<'a>,
        builtins: &Module<'_>,
        roots: &[&str],
    ) -> Result<Self, Error> {
        let mut symbols = Symbols::default();
        symbols.intern(module.resolve(ENTRY));
        if module.defines(module.resolve(STACK_LIMIT)) {
            symbols.intern(module.resolve(STACK_LIMIT));
            symbols.intern(module.resolve(STACK_OVERFLOW));
        }
        for name in module
            .kept()
            .iter()
            .map(String::as_str)
            .chain(roots.iter().copied())
        {
            symbols.intern(module.resolve(name));
        }
        let mut first_users = vec![None; symbols.count()];
        let mut definitions = Vec::new();
        while definitions.len() < symbols.count() {
            let id = SymbolId(definitions.len());
            let name = symbols.name(id).to_owned();
            let in_program = module.defines(&name);
            if !in_program && runtime::provides(&name) {
                definitions.push(None);
                continue;
            }
            let source = if in_program { &module } else { builtins };
            let Some(read) = source.read(source.resolve(&name), &mut symbols) else {
                definitions.push(None);
                continue;
            };
            let mut definition = read.map_err(|problem| problem.in_symbol(&name))?;
            if let Definition::Function(function) = &mut definition {
                soft_float::replace_floats(function, &mut symbols)
                    .map_err(|problem| problem.in_symbol(&name))?;
                add_hidden_references(function, &module, &mut symbols);
                if !in_program {
                    forget_locations(function);
                }
            }
            first_users.resize(symbols.count(), Some(id));
            definitions.push(Some(definition));
        }
        let program = Self {
            module,
            symbols,
            definitions,
        };
        let Some(id) = program.first_undefined() else {
            return Ok(program);
        };
        let name = rustc_demangle::demangle(program.name(id));
        let problem = Problem::Undefined(format!("{name:#}"));
        Err(match first_users[id.0] {
            Some(user) => problem.in_symbol(program.name(user)),
            None => problem.in_program(),
        })
    }

    /// A name that any `asm!` uses may be one of its labels, so the assembler judges those.
    fn first_undefined(&self) -> Option<SymbolId> {
        let instructions = self
            .functions()
            .flat_map(|(_, function)| function.instructions());
        let assembly =
            instructions.filter(|each| matches!(each.op, Op::Call(Callee::Assembly { .. }, _)));
        let labels: HashSet<_> = assembly
            .flat_map(|each| hidden_references(&each.op))
            .collect();
        let provided = |name| runtime::provides(name) || labels.contains(name);
        self.ids()
            .find(|id| self.definition(*id).is_none() && !provided(self.name(*id)))
    }

    /// Whether the program's runtime asks for stack checks.
    pub fn has_stack_limit(&self) -> bool {
        self.find(STACK_LIMIT).is_some()
    }

    /// How assembly refers to a symbol. Local labels stay out of the ELF.
    pub fn assembly_name(&self, id: SymbolId) -> String {
        match self.definition(id) {
            Some(_) => format!(".L__s{}", id.0),
            None => self.name(id).to_owned(),
        }
    }

    pub fn name(&self, id: SymbolId) -> &str {
        self.symbols.name(id)
    }

    /// The symbol that a name such as `__s12` stands for in the generated code.
    pub fn labelled(&self, label: &str) -> Option<SymbolId> {
        let number = label.strip_prefix("__s")?.parse().ok()?;
        (number < self.symbols.count()).then_some(SymbolId(number))
    }

    pub fn name_of_label<'s>(&'s self, label: &'s str) -> &'s str {
        self.labelled(label).map_or(label, |id| self.name(id))
    }

    /// Whether the OS can surely relocate this address. It takes one only from the image's first
    /// 64 KB. The start-up and the entry come before any static, and the format leaves room after.
    pub fn can_relocate(&self, id: SymbolId, offset: i32) -> bool {
        let (before, size) = match self.definition(id) {
            Some(Definition::Static(definition)) => (0x100, definition.bytes.len() as i32),
            _ => (0, 0),
        };
        (-before..=size + 0x10).contains(&offset)
    }

    /// The symbol that the program calls `name`, if it is needed.
    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.symbols.find(self.module.resolve(name))
    }

    pub fn definition(&self, id: SymbolId) -> Option<&Definition> {
        self.definitions[id.0].as_ref()
    }

    pub fn ids(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.definitions.len()).map(SymbolId)
    }

    pub fn functions(&self) -> impl Iterator<Item = (SymbolId, &Function)> {
        self.ids().filter_map(|id| match self.definition(id)? {
            Definition::Function(function) => Some((id, function)),
            Definition::Static(_) => None,
        })
    }

    pub fn statics(&self) -> impl Iterator<Item = (SymbolId, &Static)> {
        self.ids().filter_map(|id| match self.definition(id)? {
            Definition::Static(definition) => Some((id, definition)),
            Definition::Function(_) => None,
        })
    }
}

/// The names that an instruction uses without having them as operands.
pub fn hidden_references(op: &Op) -> Vec<&str> {
    match op {
        Op::Call(Callee::Intrinsic(name), _) if name == "trap" || name == "debugtrap" => {
            vec![ABORT]
        }
        Op::Call(Callee::Assembly { template, .. }, _) => {
            super::assembly::words(template).collect()
        }
        _ => Vec::new(),
    }
}

fn add_hidden_references(function: &Function, module: &Module<'_>, symbols: &mut Symbols) {
    for name in function
        .instructions()
        .flat_map(|each| hidden_references(&each.op))
    {
        if name == ABORT || module.defines(module.resolve(name)) {
            symbols.intern(module.resolve(name));
        }
    }
}

/// Metadata is looked up in the program's module, where the builtins' numbers mean nothing.
fn forget_locations(function: &mut Function) {
    function.location = None;
    for instruction in function.blocks.iter_mut().flatten() {
        instruction.location = None;
    }
}
