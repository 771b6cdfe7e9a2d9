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
mod saves;
mod sharing;
mod stack_checks;
#[cfg(test)]
mod tests;
mod values;
mod webs;

use super::c::Goal;
use effects::Scope;
use operand::Operand;

pub use effects::{Interface, Interfaces};
pub use instruction::{Instruction, Mnemonic};
pub use sharing::{Sharing, share};
pub use stack_checks::{STACK_LIMIT, STACK_OVERFLOW, check_stack};

/// Later rounds find almost nothing.
const MAX_ROUNDS: usize = 4;

#[derive(Clone)]
pub struct Routine {
    pub label: String,
    pub goal: Goal,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Label(String),
    Instruction(Instruction),
    /// A `.cfi_` directive.
    Frame(String),
    /// Any other directive: part of a jump table.
    Data(String),
}

impl Line {
    fn instruction(&self) -> Option<&Instruction> {
        match self {
            Self::Instruction(instruction) => Some(instruction),
            _ => None,
        }
    }

    fn label(&self) -> Option<&str> {
        match self {
            Self::Label(label) => Some(label),
            _ => None,
        }
    }

    /// The labels and symbols that it mentions.
    fn names(&self) -> impl Iterator<Item = &str> {
        let (operands, data) = match self {
            Self::Instruction(instruction) => (&instruction.operands[..], None),
            Self::Data(text) => (&[][..], Some(text)),
            Self::Label(_) | Self::Frame(_) => (&[][..], None),
        };
        let texts = operands.iter().filter_map(|operand| match operand {
            Operand::Symbol(text, _) | Operand::Other(text) => Some(text),
            _ => None,
        });
        texts.chain(data).flat_map(|text| words(text))
    }
}

/// The names in a piece of assembly.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '.' | '%'));
    words.filter(|word| word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_' || c == '.'))
}

/// Keeps the functions of GCC's output and drops the rest.
pub fn parse(text: &str, goal: Goal) -> Vec<Routine> {
    // Two runs of GCC number their labels alike.
    let text = text.replace(".L", if goal == Goal::Size { ".Lz" } else { ".Lo" });
    let (mut routines, mut current, mut line) = (Vec::new(), None::<Routine>, 0);
    for text in text.lines().map(str::trim) {
        let (first, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
        if let Some(name) = rest.strip_suffix(", @function") {
            current = Some(Routine {
                label: name.replace("__f", "__s"),
                goal,
                lines: Vec::new(),
            });
        }
        let Some(routine) = &mut current else {
            continue;
        };
        match first {
            "" | "|" | "#APP" | "#NO_APP" | ".type" | ".file" | ".cfi_startproc"
            | ".cfi_endproc" => {}
            ".size" => routines.extend(current.take()),
            ".loc" => {
                line = rest
                    .split(' ')
                    .nth(1)
                    .and_then(|n| n.parse().ok())
                    .unwrap_or(0)
            }
            "|asm"
                if let [Ok(number), Ok(outputs), ..] =
                    rest.split(' ').map(str::parse).collect::<Vec<_>>()[..] =>
            {
                routine.lines.push(Line::Instruction(Instruction {
                    mnemonic: Mnemonic::UserCode { number, outputs },
                    size: None,
                    operands: rest.split([' ', ';']).skip(2).map(Operand::parse).collect(),
                    line,
                }));
            }
            _ if first.starts_with(".cfi") => routine.lines.push(Line::Frame(text.to_owned())),
            _ if let Some(label) = first.strip_suffix(':') => {
                // The others name the function or mark places for GCC's own debug information.
                if label.starts_with(".L") && label[3..].starts_with(|c: char| c.is_ascii_digit()) {
                    routine.lines.push(Line::Label(label.to_owned()));
                }
            }
            _ if first.starts_with('.') => routine.lines.push(Line::Data(text.to_owned())),
            _ => routine
                .lines
                .push(Line::Instruction(Instruction::parse(first, rest, line))),
        }
    }
    routines
}

/// With `debug`, every call leaves its frame on the stack.
pub fn optimize(routine: &mut Routine, interfaces: &Interfaces, debug: bool) {
    let scope = Scope {
        own: interfaces.of(Some(&routine.label)),
        interfaces,
    };
    let lines = &mut routine.lines;
    for _ in 0..MAX_ROUNDS {
        let changed = jumps::run(lines, scope)
            | loops::test_at_the_end(lines)
            | recolour::run(lines, scope)
            | peephole::run(lines, scope)
            | values::run(lines, scope);
        if !changed {
            break;
        }
    }
    loops::count_with_dbra(lines, scope);
    saves::trim(lines, scope);
    if !debug {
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
