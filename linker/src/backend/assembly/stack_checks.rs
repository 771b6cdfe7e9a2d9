//! Makes a stack overflow a clean stop, since the calculator has no guard page.
//!
//! Only a function that is recursive, or needs much room, checks the stack pointer as it starts.
//! Its check also covers the unchecked functions that it calls by name.

use std::collections::{HashMap, HashSet};

use super::instruction::{Instruction, Mnemonic};
use super::operand::{Operand, SP};
use super::routine::{Line, Routine};

/// A variable: the lowest address that the stack in use may reach.
pub const STACK_LIMIT: &str = "__ti89_stack_limit";
/// Called when a check fails. It may return, with every register kept.
pub const STACK_OVERFLOW: &str = "__ti89_stack_overflow";

/// The most that a call may need without a check. One by name and one through a pointer can follow
/// each other, so the stack can pass its limit by twice this.
const UNCHECKED_BYTES: u32 = 256;

/// What a call of a routine can do before the next check.
#[derive(Clone, Copy, Default)]
struct Reach {
    bytes: u32,
    calls_pointer: bool,
}

/// `in_statics` are the labels that statics point at.
pub fn check_stack(routines: &mut [Routine], in_statics: &[String]) {
    let needs = needs(routines, in_statics);
    for (routine, need) in routines.iter_mut().zip(needs) {
        if let Some(bytes) = need {
            routine.lines.splice(..0, check(routine, bytes));
        }
    }
}

/// For each routine that must check, the bytes that its check must cover.
fn needs(routines: &[Routine], in_statics: &[String]) -> Vec<Option<u32>> {
    let labels = routines.iter().map(|routine| routine.label.as_str());
    let numbers: HashMap<_, _> = labels.zip(0..).collect();
    let callees = |routine: usize| {
        let targets = routines[routine]
            .instructions()
            .filter_map(Instruction::target);
        targets.filter_map(|target| numbers.get(target).copied())
    };
    let is_transfer = |line: &&Line| line.instruction().and_then(Instruction::target).is_some();
    let lines = routines.iter().flat_map(|routine| &routine.lines);
    let pointed_at: HashSet<_> = (lines.filter(|line| !is_transfer(line)))
        .flat_map(Line::names)
        .chain(in_statics.iter().map(String::as_str))
        .collect();

    let mut needs = vec![None; routines.len()];
    let mut reaches = vec![Reach::default(); routines.len()];
    let (mut seen, mut finished) = (vec![false; routines.len()], vec![false; routines.len()]);
    let mut closes_cycle = vec![false; routines.len()];
    // Depth first, without recursion, since a chain of calls can be as long as the program.
    let mut path = Vec::new();
    for root in 0..routines.len() {
        if !std::mem::replace(&mut seen[root], true) {
            path.push((root, callees(root)));
        }
        while let Some((number, rest)) = path.last_mut() {
            let number: usize = *number;
            if let Some(callee) = rest.next() {
                if std::mem::replace(&mut seen[callee], true) {
                    closes_cycle[callee] |= !finished[callee];
                } else {
                    path.push((callee, callees(callee)));
                }
                continue;
            }
            let routine = &routines[number];
            let below = || callees(number).map(|callee| reaches[callee]);
            let reach = Reach {
                bytes: frame_bytes(routine) + below().map(|each| each.bytes).max().unwrap_or(0),
                calls_pointer: routine.instructions().any(calls_pointer)
                    || below().any(|each| each.calls_pointer),
            };
            let may_call_itself = closes_cycle[number]
                || (reach.calls_pointer && pointed_at.contains(routine.label.as_str()));
            if may_call_itself || reach.bytes > UNCHECKED_BYTES {
                needs[number] = Some(reach.bytes);
            } else {
                reaches[number] = reach;
            }
            finished[number] = true;
            path.pop();
        }
    }
    needs
}

/// A jump through a table is indexed from the PC, so it is not one.
fn calls_pointer(instruction: &Instruction) -> bool {
    let through_register = matches!(
        instruction.operands[..],
        [Operand::Indirect(..) | Operand::Indexed(..)]
    );
    match &instruction.mnemonic {
        Mnemonic::Call => instruction.target().is_none(),
        Mnemonic::Jump => through_register,
        Mnemonic::Other(name) => name == "jmp" && through_register,
        _ => false,
    }
}

/// With the return address, saved registers and arguments.
pub(super) fn frame_bytes(routine: &Routine) -> u32 {
    let offsets = routine.lines.iter().filter_map(|line| match line {
        Line::Frame(text) => text.strip_prefix(".cfi_def_cfa_offset ")?.parse().ok(),
        _ => None,
    });
    // With a frame pointer, which GCC takes to push a local's address, its notes give no size.
    let has_frame_pointer = routine.instructions().any(Instruction::is_link);
    let growths = routine.instructions().filter(|_| has_frame_pointer);
    let depths = growths.scan(4, |depth: &mut u32, instruction| {
        *depth = depth.saturating_add_signed(stack_growth(instruction));
        Some(*depth)
    });
    offsets.chain(depths).max().unwrap_or(4)
}

/// By how many bytes an instruction deepens the stack. `unlk` counts for nothing, since other
/// paths of the function may follow it.
fn stack_growth(instruction: &Instruction) -> i32 {
    use {Mnemonic::*, Operand::*};
    match instruction.parts() {
        (_, _, [_, Immediate(frame)]) if instruction.is_link() => 4 - frame,
        (Pea, ..) => 4,
        (Movem, _, [Immediate(mask), Decrement(SP)]) => 4 * mask.count_ones() as i32,
        (_, Some(size), [.., Decrement(SP)]) => size.bytes().max(2),
        (Sub, _, [Immediate(bytes), Register(SP)]) => *bytes,
        (Add, _, [Immediate(bytes), Register(SP)])
        | (Lea, _, [Indirect(SP, bytes), Register(SP)]) => -bytes,
        _ => 0,
    }
}

/// The comparison is signed, because a large frame can take the address below zero.
fn check(routine: &Routine, bytes: u32) -> Vec<Line> {
    let line = routine.instructions().next().map_or(0, |first| first.line);
    let enough = format!(".L{}_has_room", routine.label);
    // `Other` keeps later passes from moving what depends on the flags and the return address.
    let instruction = |name: &str, operands: &str| {
        Line::Instruction(Instruction {
            mnemonic: Mnemonic::Other(name.to_owned()),
            size: None,
            operands: vec![Operand::Other(operands.to_owned())],
            line,
        })
    };
    let mut lines = if bytes <= UNCHECKED_BYTES {
        vec![instruction("cmpa.l", &format!("{STACK_LIMIT},%sp"))]
    } else {
        // No stack is as large as the largest displacement.
        let bytes = bytes.min(i16::MAX as u32);
        vec![
            instruction("move.l", "%a0,-(%sp)"),
            instruction("lea", &format!("-{bytes}(%sp),%a0")),
            instruction("cmpa.l", &format!("{STACK_LIMIT},%a0")),
            instruction("movea.l", "(%sp)+,%a0"),
        ]
    };
    lines.extend([
        instruction("jge", &enough),
        instruction("jbsr", STACK_OVERFLOW),
        Line::Label(enough),
    ]);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::assembly::routine::{Goal, parse};

    /// Each routine is its frame's size and its instructions. They are named f0, f1 and so on.
    fn needs_of(routines: &[(u32, &str)], in_statics: &[&str]) -> Vec<Option<u32>> {
        let text: String = (routines.iter().enumerate())
            .map(|(number, (frame, code))| {
                let code = code.replace("; ", "\n");
                format!(
                    ".type f{number}, @function\n.cfi_def_cfa_offset {frame}\n{code}\nrts\n.size\n"
                )
            })
            .collect();
        let in_statics: Vec<_> = in_statics.iter().map(|name| name.to_string()).collect();
        needs(&parse(&text, Goal::Size), &in_statics)
    }

    #[test]
    fn a_chain_is_checked_where_its_frames_add_up() {
        let chain = [
            (100, "jsr f1"),
            (100, "jsr f2; jsr f3"),
            (8, ""),
            (200, "jsr memcpy"),
        ];
        assert_eq!(needs_of(&chain, &[]), [None, Some(300), None, None]);
    }

    #[test]
    fn a_frame_pointer_hides_no_bytes() {
        let call = "pea -8(%a6); jsr (%a0); addq.l #4,%sp";
        let saves = "movem.l #14336,-(%sp)";
        let small = format!("link.w %a6,#-1000; {saves}; {call}; {call}; unlk %a6");
        let large = format!("link.w %a6,#0; add.l #-40000,%sp; {call}; unlk %a6");
        let needs = needs_of(&[(4, &small), (4, &large)], &[]);
        assert_eq!(needs, [Some(8 + 1000 + 12 + 4), Some(8 + 40000 + 4)]);
    }

    #[test]
    fn each_cycle_is_checked_once() {
        let cycles = [
            (8, "jsr f1; jsr f3"),
            (12, "jsr f2"),
            (16, "jra f1"),
            (20, "jsr f3"),
        ];
        assert_eq!(needs_of(&cycles, &[]), [None, Some(28), None, Some(20)]);
    }

    #[test]
    fn a_cycle_through_a_pointer_is_checked_where_the_pointer_leads() {
        let routines = [
            (8, "lea f1,%a0; lea f4,%a1; jsr f2"),
            (12, "jsr f2"),
            (16, "jsr (%a0)"),
            (20, "jmp (%a1)"),
            (24, "jmp (2,%pc,%d0.w)"),
        ];
        let needs = needs_of(&routines, &["f3"]);
        assert_eq!(needs, [None, Some(28), None, Some(20), None]);
    }
}
