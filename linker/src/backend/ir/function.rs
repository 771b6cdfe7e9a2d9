//! Reads a function and puts its blocks in order.

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::{BlockId, Function, Instruction, Op, Parameter, successors};
use crate::backend::error::Problem;

impl Parser<'_, '_> {
    /// Starts after `define`.
    pub fn function(&mut self) -> Parsed<Function> {
        self.attributes()?;
        let result = self.value_type()?;
        self.advance();
        self.expect(b'(')?;
        let parameters = self.list(b')', Self::parameter)?;
        let trailer = self.trailer()?;
        let blocks = self.body()?;
        Ok(Function {
            parameters,
            result,
            blocks: in_dominance_order(blocks),
            local_count: self.locals.len(),
            optimize_for_size: trailer.optimize_for_size,
            location: trailer.location,
        })
    }

    fn parameter(&mut self) -> Parsed<Parameter> {
        if self.eat_word("...") {
            return Err(Problem::unsupported("a variadic function"));
        }
        let ty = self.value_type()?;
        let attributes = self.attributes()?;
        let Token::Local(name) = self.advance() else {
            return self.expected("a parameter's name");
        };
        Ok(Parameter {
            local: self.local(name),
            ty,
            attributes,
        })
    }

    /// The blocks by number, the entry first.
    fn body(&mut self) -> Parsed<Vec<Vec<Instruction>>> {
        let mut blocks: Vec<Vec<Instruction>> = Vec::new();
        let mut unlabelled_entry = false;
        loop {
            self.skip_line_ends();
            let block = match (self.token, self.peek_second()) {
                (Token::Punctuation(b'}'), _) if !blocks.is_empty() => break,
                (Token::Word(label) | Token::String(label), Token::Punctuation(b':')) => {
                    self.advance();
                    self.advance();
                    self.block(label)
                }
                _ if blocks.is_empty() => {
                    unlabelled_entry = true;
                    self.block("")
                }
                _ => return self.expected("a label"),
            };
            let instructions = self.instructions()?;
            blocks.resize_with(self.blocks.len(), Vec::new);
            blocks[block] = instructions;
        }
        // Phis know an entry without a label by a number that is defined nowhere.
        let mut undefined = (0..blocks.len()).filter(|block| blocks[*block].is_empty());
        let entry_alias = if unlabelled_entry {
            undefined.next()
        } else {
            None
        };
        let jumps_to_alias = |block: &Vec<_>| {
            successors(block)
                .into_iter()
                .any(|to| Some(to) == entry_alias)
        };
        if undefined.next().is_some() || blocks.iter().any(jumps_to_alias) {
            return self.expected("every block to be defined");
        }
        if let Some(alias) = entry_alias {
            renumber(&mut blocks, |block| {
                Some(if block == alias { 0 } else { block })
            });
        }
        Ok(blocks)
    }

    fn instructions(&mut self) -> Parsed<Vec<Instruction>> {
        let mut instructions = Vec::new();
        loop {
            self.skip_line_ends();
            if let Token::Hash(_) = self.token {
                self.skip_line();
                continue;
            }
            let instruction = self.instruction()?;
            let last = instruction.op.is_terminator();
            instructions.push(instruction);
            if last {
                return Ok(instructions);
            }
        }
    }
}

/// Reverse postorder, which drops unreachable blocks and puts each definition before its uses.
fn in_dominance_order(mut blocks: Vec<Vec<Instruction>>) -> Vec<Vec<Instruction>> {
    let mut seen = vec![false; blocks.len()];
    let mut postorder = Vec::new();
    let mut stack = vec![(0, successors(&blocks[0]))];
    seen[0] = true;
    while let Some((block, pending)) = stack.last_mut() {
        match pending.pop() {
            Some(next) if std::mem::replace(&mut seen[next], true) => {}
            Some(next) => stack.push((next, successors(&blocks[next]))),
            None => {
                postorder.push(*block);
                stack.pop();
            }
        }
    }
    let mut numbers = vec![None; blocks.len()];
    let mut ordered = Vec::new();
    for block in postorder.into_iter().rev() {
        numbers[block] = Some(ordered.len());
        ordered.push(std::mem::take(&mut blocks[block]));
    }
    renumber(&mut ordered, |block| numbers[block]);
    ordered
}

/// Phis forget the blocks that have no new number.
fn renumber(blocks: &mut [Vec<Instruction>], number: impl Fn(BlockId) -> Option<BlockId>) {
    let update = |block: &mut BlockId| number(*block).map(|new| *block = new).is_some();
    for instruction in blocks.iter_mut().flatten() {
        match &mut instruction.op {
            Op::Phi(inputs) => inputs.retain_mut(|(block, _)| update(block)),
            Op::Jump(target) => {
                update(target);
            }
            Op::Branch(_, yes, no) => {
                update(yes);
                update(no);
            }
            Op::Switch(_, default, cases) => {
                update(default);
                for (_, target) in cases {
                    update(target);
                }
            }
            _ => {}
        }
    }
}
