//! GCC's output as a list of instructions, and passes that shrink it.

mod peephole;

use super::c::Goal;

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// [`USER_CODE`] for an `asm!`, whose first operand is then its number.
    pub mnemonic: String,
    pub operands: Vec<String>,
    /// The line of the generated C.
    pub line: u32,
}

pub const USER_CODE: &str = "|asm";

/// The names in a piece of assembly.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_.%".contains(c));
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
            "" | "|" | "#APP" | "#NO_APP" | ".type" | ".file" | ".cfi_startproc" | ".cfi_endproc" => {}
            ".size" => routines.extend(current.take()),
            ".loc" => line = rest.split(' ').nth(1).and_then(|n| n.parse().ok()).unwrap_or(0),
            _ if first.starts_with(".cfi") => routine.lines.push(Line::Frame(text.to_owned())),
            _ if let Some(label) = first.strip_suffix(':') => {
                // The others name the function or mark places for GCC's own debug information.
                if label.starts_with(".L") && label[3..].starts_with(|c: char| c.is_ascii_digit()) {
                    routine.lines.push(Line::Label(label.to_owned()));
                }
            }
            _ if first.starts_with('.') => routine.lines.push(Line::Data(text.to_owned())),
            _ => routine.lines.push(Line::Instruction(Instruction {
                mnemonic: first.to_owned(),
                operands: match first {
                    USER_CODE => rest.split([' ', ';']).map(str::to_owned).collect(),
                    _ => operands(rest),
                },
                line,
            })),
        }
    }
    routines
}

fn operands(text: &str) -> Vec<String> {
    let mut depth = 0;
    let pieces = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    pieces.filter(|piece| !piece.is_empty()).map(|piece| relaxed(piece.trim())).collect()
}

/// Given a bare symbol, the assembler uses the PC if it is in reach, and else a relocation.
fn relaxed(operand: &str) -> String {
    let symbol = operand.strip_prefix('(').and_then(|rest| rest.strip_suffix(":w,%pc)"));
    symbol.unwrap_or(operand).to_owned()
}

pub fn optimize(routines: &mut Vec<Routine>, debug: bool) {
    for routine in routines {
        peephole::run(routine, debug);
    }
}
