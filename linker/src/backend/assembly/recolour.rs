//! Moves values to registers in which they need fewer instructions.
//!
//! GCC chooses between data and address registers almost blindly, and mends that with moves.

use super::effects::{CONDITIONS, FLAGS, Lanes, SCRATCH, Scope, high_word, whole};
use super::instruction::{Instruction, Mnemonic::*};
use super::liveness::{live_before_each, loop_depths};
use super::operand::Operand::{self, Immediate, Indexed};
use super::operand::{Register, Size::*};
use super::routine::Line;
use super::webs::{Webs, first_result, registers};

struct Colouring<'a> {
    lines: &'a mut [Line],
    scope: Scope<'a>,
    live: Vec<Lanes>,
    depths: Vec<u32>,
    webs: Webs,
    /// The lines that name each web. None for those that are pinned.
    mentions: Vec<Vec<usize>>,
}

/// A web's instructions with another register, and how much cheaper they are.
struct Plan {
    web: usize,
    register: Register,
    edits: Vec<(usize, Instruction)>,
    gain: i64,
}

/// Says whether anything changed.
pub fn run(lines: &mut [Line], scope: Scope<'_>) -> bool {
    let live = live_before_each(lines, scope);
    let webs = Webs::new(lines, &live, scope);
    let mut mentions = vec![Vec::new(); webs.all.len()];
    for (id, web) in webs.all.iter().enumerate().filter(|(_, web)| !web.pinned) {
        let around = web
            .points
            .iter()
            .flat_map(|point| point.saturating_sub(1)..=*point);
        let names = |line: &usize| {
            lines
                .get(*line)
                .and_then(Line::instruction)
                .is_some_and(|it| it.uses(web.register))
        };
        mentions[id] = around.filter(names).collect();
        mentions[id].dedup();
    }
    let depths = loop_depths(lines);
    let mut colouring = Colouring {
        lines,
        scope,
        live,
        depths,
        webs,
        mentions,
    };
    (0..colouring.mentions.len()).fold(false, |changed, web| colouring.improve(web) | changed)
}

impl Colouring<'_> {
    fn improve(&mut self, web: usize) -> bool {
        if self.mentions[web].is_empty() {
            return false;
        }
        let named = self.mentions[web]
            .iter()
            .filter_map(|line| self.lines[*line].instruction());
        let copied = named
            .filter(|it| it.mnemonic == Move)
            .flat_map(|it| &it.operands);
        let mut wanted: Vec<_> = copied.filter_map(Operand::register).collect();
        let is_free = |register: &Register| {
            let mut points = self.webs.all[web].points.iter();
            points.all(|point| self.webs.owners[*point][usize::from(register.0)].is_none())
        };
        // Any free register stands for its kind, and a scratch one comes first.
        for data in [true, false] {
            wanted.extend(registers().filter(|it| it.is_data() == data).find(is_free));
        }
        let candidates = registers().filter(|it| wanted.contains(it)).filter(is_free);
        let best = candidates
            .filter_map(|it| self.plan(web, it))
            .min_by_key(|plan| -plan.gain);
        best.filter(|plan| plan.gain > 0)
            .map(|plan| self.apply(&plan))
            .is_some()
    }

    fn apply(&mut self, plan: &Plan) {
        let web = &mut self.webs.all[plan.web];
        let (from, to) = (web.register, plan.register);
        for &point in &web.points {
            self.webs.owners[point].swap(from.0.into(), to.0.into());
            let lanes = self.live[point] & whole(from);
            self.live[point] ^= lanes | lanes >> (3 * from.0) << (3 * to.0);
        }
        web.register = to;
        for (line, instruction) in &plan.edits {
            self.lines[*line] = Line::Instruction(instruction.clone());
        }
    }

    fn plan(&self, web: usize, to: Register) -> Option<Plan> {
        let from = self.webs.all[web].register;
        let owns = |point: usize| self.webs.owners[point][usize::from(from.0)] == Some(web);
        // A scratch register may spare a save.
        let is_scratch = |register| i64::from(whole(register) & SCRATCH != 0);
        let (mut edits, mut gain) = (Vec::new(), is_scratch(to) - is_scratch(from));
        for &line in &self.mentions[web] {
            let old = self.lines[line].instruction()?;
            let mut new = old.clone();
            for (index, operand) in new.operands.iter_mut().enumerate() {
                let is_result = first_result(old).is_some_and(|first| index >= first);
                if owns(line + usize::from(is_result)) {
                    operand.rename(from, to);
                }
            }
            let live = self.live[line + 1];
            if from.is_data() != to.is_data() && new != *old {
                new = self.across(old, new, live)?;
            }
            gain += self.cost(old, line) - self.cost(&new, line);
            edits.push((line, new));
        }
        Some(Plan {
            web,
            register: to,
            edits,
            gain,
        })
    }

    /// Makes an instruction right for the other kind of register, if that can be done.
    fn across(&self, old: &Instruction, mut new: Instruction, live: Lanes) -> Option<Instruction> {
        let has_base = |operand: &Operand| operand.base().is_none_or(|base| !base.is_data());
        let changed = |index: usize| {
            new.operands[index]
                .register()
                .filter(|_| old.operands[index] != new.operands[index])
        };
        let last = new.operands.len() - 1;
        let (source, target) = (changed(0).filter(|_| last > 0), changed(last));
        let takes_address = match new.parts() {
            (Move, size, _) | (Add | Sub | Cmp, size, [_, Operand::Register(_)]) => {
                size != Some(Byte)
            }
            _ => false,
        };
        if !new.operands.iter().all(has_base) || source.is_some() && !takes_address {
            return None;
        }
        let Some(target) = target.map(Operand::Register) else {
            return Some(new);
        };
        // An address register is written whole, and leaves the flags alone.
        let is_long =
            new.size != Some(Word) || live & high_word(old.operands[last].register()?) == 0;
        new = match (new.parts(), old.size) {
            ((Moveq, _, [value, _]), _) => new.like(Move, Word, &[value, &target]),
            ((Move, _, [Immediate(value @ -128..128), _]), _)
                if target.data_register().is_some() =>
            {
                new.like(Moveq, None, &[&Immediate(*value), &target])
            }
            ((Clr, ..), Some(Word | Long)) if is_long => new.like(Sub, Long, &[&target, &target]),
            ((Cmp, ..), Some(Long)) => return Some(new),
            ((Move | Add | Sub, ..), _) if takes_address && is_long => new,
            _ => return None,
        };
        let flags = self.scope.effects(old).writes | self.scope.effects(&new).writes;
        (flags & FLAGS & live == 0).then_some(new)
    }

    /// Bytes, which in a loop stand for time too.
    fn cost(&self, instruction: &Instruction, line: usize) -> i64 {
        let (bytes, weight) = (
            instruction.length() as i64,
            1 << (2 * self.depths[line].min(3)),
        );
        let delay = match instruction.parts() {
            (Move, _, [a, b])
                if a == b && !a.is_memory() && self.live[line + 1] & CONDITIONS == 0 =>
            {
                return 0;
            }
            (Add | Sub, Some(Word), [_, target]) if target.address_register().is_some() => 2,
            (_, _, [Indexed(..), ..]) => 1,
            _ => 0,
        };
        4 * bytes + (bytes + delay) * weight
    }
}
