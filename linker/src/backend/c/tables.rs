//! What the C refers to by number: places in the source, and the text of each `asm!`.

use crate::backend::ir::MetadataId;

#[derive(Default)]
pub struct Tables {
    locations: Vec<Option<MetadataId>>,
    /// The text of each `asm!`, which GCC sees as `|asm NUMBER OUTPUTS OPERAND;OPERAND..`.
    pub templates: Vec<Vec<Piece>>,
    pub steps: Steps,
}

/// What the engine's marks say of the scenes' callbacks. All share the largest stack that any asks for.
#[derive(Default)]
pub struct Steps {
    /// The labels of those that are known here.
    pub functions: Vec<String>,
    pub usable_bytes: u32,
    /// With the slack below. 0 if the program has no callback.
    pub stack_bytes: u32,
}

pub enum Piece {
    Text(String),
    /// An index into the operands that GCC prints.
    Operand(usize),
}

/// Line numbers below this are those of hand-written C.
const FIRST_LINE: usize = 1000;

impl Tables {
    pub fn line_for(&mut self, location: Option<MetadataId>) -> usize {
        if self.locations.last() != Some(&location) {
            self.locations.push(location);
        }
        FIRST_LINE + self.locations.len() - 1
    }

    /// Returns its number.
    pub fn add_template(&mut self, pieces: Vec<Piece>) -> usize {
        self.templates.push(pieces);
        self.templates.len() - 1
    }

    pub fn location(&self, line: u32) -> Option<MetadataId> {
        *self
            .locations
            .get((line as usize).checked_sub(FIRST_LINE)?)?
    }
}
