//! GCC's output as lists of instructions, and the passes that shrink it.

mod addressing;
mod effects;
mod instruction;
mod jumps;
mod liveness;
mod loops;
mod operand;
mod peephole;
mod recolour;
mod routine;
mod saves;
mod sharing;
mod stack_checks;
#[cfg(test)]
mod tests;
mod values;
mod webs;

use super::passes::{Pass, Passes};
use effects::Scope;

pub use effects::{Interface, Interfaces, bits_of};
pub use instruction::{Instruction, Mnemonic};
pub use operand::{quoted, words};
pub use routine::{Goal, Line, Routine, parse};
pub use sharing::{Sharing, share};
pub use stack_checks::{STACK_LIMIT, STACK_OVERFLOW, check_stack};

/// Later rounds find almost nothing.
const MAX_ROUNDS: usize = 4;

pub fn optimize(routine: &mut Routine, interfaces: &Interfaces, passes: Passes) {
    let scope = Scope {
        own: interfaces.of(Some(&routine.label)),
        interfaces,
    };
    let (lines, on) = (&mut routine.lines, |pass| passes.has(pass));
    for _ in 0..MAX_ROUNDS {
        let changed = (on(Pass::Jumps) && jumps::run(lines, scope))
            | (on(Pass::LoopTests) && loops::test_at_the_end(lines))
            | (on(Pass::Recolour) && recolour::run(lines, scope))
            | (on(Pass::Peephole) && peephole::run(lines, scope, on(Pass::Addressing)))
            | (on(Pass::Values) && values::run(lines, scope));
        if !changed {
            break;
        }
    }
    if on(Pass::Dbra) {
        loops::count_with_dbra(lines, scope);
    }
    if on(Pass::Saves) {
        saves::trim(lines, scope);
    }
    if on(Pass::TailCalls) {
        make_tail_calls(lines);
    }
}

fn make_tail_calls(lines: &mut Vec<Line>) {
    lines.dedup_by(|next, line| match (line, next.instruction()) {
        (Line::Instruction(call), Some(next))
            if call.mnemonic == Mnemonic::Call && next.mnemonic == Mnemonic::Return =>
        {
            call.mnemonic = Mnemonic::Jump;
            true
        }
        _ => false,
    });
}
