//! GCC's output as lists of instructions, and the passes that shrink it.

mod addressing;
mod effects;
mod instruction;
mod liveness;
mod loops;
mod operand;
mod peephole;
mod routine;
mod sharing;
mod stack_checks;
mod step_stack;
#[cfg(test)]
mod tests;

use super::passes::{Pass, Passes};
use effects::Scope;

pub use effects::{Interface, Interfaces, bits_of};
pub use instruction::{Instruction, Mnemonic};
pub use operand::{quoted, words};
pub use routine::{Goal, Line, Routine, parse};
pub use sharing::{Sharing, share};
pub use stack_checks::{STACK_LIMIT, STACK_OVERFLOW, check_stack};
pub use step_stack::depths;

/// Later rounds find almost nothing.
const MAX_ROUNDS: usize = 4;

pub fn optimize(routine: &mut Routine, interfaces: &Interfaces, passes: Passes) {
    let scope = Scope {
        own: interfaces.of(Some(&routine.label)),
        interfaces,
    };
    let (lines, on) = (&mut routine.lines, |pass| passes.has(pass));
    for _ in 0..MAX_ROUNDS {
        let changed = (on(Pass::LoopTests) && loops::test_at_the_end(lines))
            | (on(Pass::Peephole) && peephole::run(lines, scope, on(Pass::Addressing)));
        if !changed {
            break;
        }
    }
}
