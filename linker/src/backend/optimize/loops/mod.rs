//! Gives a loop a pointer that steps for each array that it indexes, and a counter that runs down.
//!
//! GCC's own pass for this is off. It takes `(a0,d0.l)` to cost no more than `(a0)+`.

mod counters;
mod linear;
mod steppers;

use std::collections::{BTreeMap, HashMap};

use super::flow::{Flow, Loop};
use super::ranges::Ranges;
use super::used_locals;
use crate::backend::ir::{BlockId, Function, Instruction, LocalId, Op, Operand, Type, Value};

const LONG: Type = Type::Int(32);
/// How many instructions one sum may come from, one behind the other.
const DEPTH: u32 = 7;

struct Reducer<'f> {
    function: &'f mut Function,
    flow: &'f Flow,
    /// Of the function as it was. Its locals keep their values.
    ranges: Ranges<'f>,
    /// Each instruction's block and index. New ones go just before the terminator.
    positions: HashMap<LocalId, (BlockId, usize)>,
}

/// `function` starts as a copy of `original`.
pub fn reduce(original: &Function, flow: &Flow, function: &mut Function) {
    if flow.loops.is_empty() {
        return;
    }
    let mut positions = HashMap::new();
    for (block, instructions) in original.blocks.iter().enumerate() {
        let results = instructions.iter().enumerate();
        positions.extend(results.filter_map(|(index, it)| Some((it.result?, (block, index)))));
    }
    let ranges = Ranges::new(original, flow);
    let mut reducer = Reducer {
        function,
        flow,
        ranges,
        positions,
    };
    let mut countable = BTreeMap::new();
    for each in flow.loops.iter().rev() {
        countable.extend(reducer.countable(each).map(|it| (it.exit, it)));
        reducer.step_addresses(each);
    }
    let used = used_locals(reducer.function, |block, op| {
        match (op, countable.get(&block)) {
            (Op::Branch(..), Some(it)) => {
                let terms = it.turns.iter().flat_map(|(_, turns)| turns.terms.keys());
                terms.filter_map(|term| term.local()).collect()
            }
            _ => op.locals().collect(),
        }
    });
    for each in &flow.loops {
        reducer.step_last(each);
    }
    for it in countable.values() {
        if it.stepper.is_pointer() || it.stepper.local().is_some_and(|local| !used[local.0]) {
            reducer.count_down(it);
        }
    }
}

impl Reducer<'_> {
    fn definition(&self, value: &Value) -> Option<(BlockId, &Instruction)> {
        let (block, index) = *self.positions.get(&value.local()?)?;
        Some((block, &self.function.blocks[block][index]))
    }

    fn definition_mut(&mut self, local: LocalId) -> &mut Instruction {
        let (block, index) = self.positions[&local];
        &mut self.function.blocks[block][index]
    }

    fn is_inside(&self, value: &Value, each: &Loop) -> bool {
        self.definition(value)
            .is_some_and(|(block, _)| each.blocks.contains(&block))
    }

    fn append(&mut self, block: BlockId, ty: Type, op: Op) -> Operand {
        let result = self.function.new_local();
        let instructions = &mut self.function.blocks[block];
        let index = instructions.len() - 1;
        let location = instructions[index].location;
        let instruction = Instruction {
            result: Some(result),
            ty: ty.clone(),
            op,
            range: None,
            location,
        };
        instructions.insert(index, instruction);
        self.positions.insert(result, (block, index));
        Operand::local(ty, result)
    }

    fn latches(&self, each: &Loop) -> Vec<BlockId> {
        let goes_round = |block: &BlockId| self.function.successors(*block).contains(&each.header);
        each.blocks.iter().copied().filter(goes_round).collect()
    }
}
