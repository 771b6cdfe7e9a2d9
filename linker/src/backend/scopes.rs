//! DWARF for functions and the calls inlined into them. LLVM inlines before GCC sees the program,
//! so without this a backtrace, a profile or a debugger would know only the outermost function.

use std::collections::HashMap;
use std::fmt::Write;

use super::assembly::quoted;
use super::ir::{Module, SourceLine};

/// The kinds of entry, numbered from 1: tag, whether it has children, then pairs of an attribute
/// and its form, all as DWARF 4 numbers them.
const ABBREVIATIONS: [&str; 5] = [
    // Compile unit: name, language, line table, base address, ranges.
    "0x11,1, 0x03,0x08, 0x13,0x0B, 0x10,0x17, 0x11,0x01, 0x55,0x17",
    // Namespace: name.
    "0x39,1, 0x03,0x08",
    // Function in the abstract: name, symbol, inline.
    "0x2E,0, 0x03,0x08, 0x6E,0x08, 0x20,0x0B",
    // Function's code: origin, first address, end.
    "0x2E,1, 0x31,0x13, 0x11,0x01, 0x12,0x01",
    // Inlined call: origin, ranges, the call's file and line.
    "0x1D,1, 0x31,0x13, 0x55,0x17, 0x58,0x06, 0x59,0x06",
];
const UNIT: u8 = 1;
const NAMESPACE: u8 = 2;
const FUNCTION: u8 = 3;
const CODE: u8 = 4;
const INLINED: u8 = 5;
const LANGUAGE_RUST: u8 = 0x1C;

/// A function, by its number, and the file and line that it was inlined at, if it was.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Call {
    pub function: usize,
    pub site: (usize, u32),
}

struct Scope {
    call: Call,
    /// Pairs of labels: the scope's code lies between each.
    bounds: Vec<usize>,
    children: Vec<usize>,
}

#[derive(Default)]
pub struct Scopes {
    /// Each function's symbol and path.
    functions: Vec<(String, Vec<String>)>,
    function_numbers: HashMap<String, usize>,
    scopes: Vec<Scope>,
    children: HashMap<(usize, Call), usize>,
    routines: Vec<usize>,
    /// The scopes around the next instruction, outermost first.
    open: Vec<usize>,
    routine_start: usize,
    labels: usize,
}

impl Scopes {
    /// The number of the function that holds `line`.
    pub fn function(&mut self, module: &Module<'_>, line: &SourceLine) -> usize {
        let number = self.function_numbers.entry(line.function.clone());
        *number.or_insert_with(|| {
            self.functions
                .push((line.function.clone(), module.function_path(line.subprogram)));
            self.functions.len() - 1
        })
    }

    pub fn begin_routine(&mut self, out: &mut String) {
        self.routine_start = self.label(out);
    }

    pub fn end_routine(&mut self, out: &mut String) {
        let end = self.label(out);
        self.close(0, end);
    }

    /// The code that follows is inside `calls`, of which the first is the routine itself.
    pub fn enter(&mut self, out: &mut String, calls: &[Call]) {
        if self.open.is_empty() {
            let routine = self.add(calls[0]);
            self.routines.push(routine);
            self.scopes[routine].bounds.push(self.routine_start);
            self.open.push(routine);
        }
        let inlined = self.open.iter().zip(calls).skip(1);
        let kept = 1 + inlined
            .take_while(|&(&scope, call)| self.scopes[scope].call == *call)
            .count();
        if kept == self.open.len() && kept == calls.len() {
            return;
        }
        let here = self.label(out);
        self.close(kept, here);
        for &call in &calls[kept..] {
            let parent = self.open[self.open.len() - 1];
            let scope = self
                .children
                .get(&(parent, call))
                .copied()
                .unwrap_or_else(|| {
                    let scope = self.add(call);
                    self.children.insert((parent, call), scope);
                    self.scopes[parent].children.push(scope);
                    scope
                });
            self.scopes[scope].bounds.push(here);
            self.open.push(scope);
        }
    }

    fn add(&mut self, call: Call) -> usize {
        let (bounds, children) = Default::default();
        self.scopes.push(Scope {
            call,
            bounds,
            children,
        });
        self.scopes.len() - 1
    }

    fn close(&mut self, kept: usize, label: usize) {
        for scope in self.open.drain(kept..) {
            self.scopes[scope].bounds.push(label);
        }
    }

    fn label(&mut self, out: &mut String) -> usize {
        self.labels += 1;
        let _ = writeln!(out, ".Lbound{}:", self.labels);
        self.labels
    }

    /// Appends the debug sections. The assembler writes the line table itself.
    pub fn write(&self, out: &mut String) -> std::fmt::Result {
        if self.routines.is_empty() {
            return Ok(());
        }
        writeln!(out, "\t.section .debug_abbrev")?;
        for (number, abbreviation) in (1..).zip(ABBREVIATIONS) {
            writeln!(
                out,
                "\t.byte {number},{},0,0",
                abbreviation.replace(' ', "")
            )?;
        }
        writeln!(out, "\t.byte 0\n\t.section .debug_ranges")?;
        let routines = self
            .routines
            .iter()
            .flat_map(|&routine| &self.scopes[routine].bounds);
        write_ranges(out, routines)?;
        for (number, scope) in self.scopes.iter().enumerate() {
            writeln!(out, ".Lranges{number}:")?;
            write_ranges(out, scope.bounds.iter())?;
        }

        writeln!(
            out,
            "\t.section .debug_info\n.Lunit:\t.long .Lunit_end-.Lunit-4"
        )?;
        writeln!(out, "\t.word 4\n\t.long 0\n\t.byte 4")?;
        writeln!(
            out,
            "\t.byte {UNIT}\n\t.asciz \"program\"\n\t.byte {LANGUAGE_RUST}\n\t.long 0,0,0"
        )?;
        for (number, (symbol, path)) in self.functions.iter().enumerate() {
            let (name, namespaces) = path.split_last().unwrap_or((symbol, &[]));
            for namespace in namespaces {
                writeln!(out, "\t.byte {NAMESPACE}\n\t.asciz {}", quoted(namespace))?;
            }
            writeln!(out, ".Lorigin{number}:\t.byte {FUNCTION}")?;
            writeln!(
                out,
                "\t.asciz {},{}\n\t.byte 1",
                quoted(name),
                quoted(symbol)
            )?;
            out.push_str(&"\t.byte 0\n".repeat(namespaces.len()));
        }
        for &routine in &self.routines {
            self.write_scope(out, routine, true)?;
        }
        writeln!(out, "\t.byte 0\n.Lunit_end:")
    }

    fn write_scope(&self, out: &mut String, number: usize, routine: bool) -> std::fmt::Result {
        let Scope {
            call,
            bounds,
            children,
        } = &self.scopes[number];
        let (kind, attributes) = if routine {
            (CODE, format!(".Lbound{},.Lbound{}", bounds[0], bounds[1]))
        } else {
            (
                INLINED,
                format!(".Lranges{number},{},{}", call.site.0, call.site.1),
            )
        };
        writeln!(
            out,
            "\t.byte {kind}\n\t.long .Lorigin{}-.Lunit,{attributes}",
            call.function
        )?;
        for &child in children {
            self.write_scope(out, child, false)?;
        }
        writeln!(out, "\t.byte 0")
    }
}

fn write_ranges<'a>(out: &mut String, bounds: impl Iterator<Item = &'a usize>) -> std::fmt::Result {
    for label in bounds {
        writeln!(out, "\t.long .Lbound{label}")?;
    }
    writeln!(out, "\t.long 0,0")
}
