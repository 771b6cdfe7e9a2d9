//! Makes the end of a loop cheap: one branch, and `dbra` where that can count.

use super::effects::{FLAGS, Lanes, Scope, is_local, whole};
use super::instruction::{Instruction, Mnemonic::*};
use super::liveness::{label_positions, live_before_each};
use super::operand::Operand::{self, Immediate, Symbol};
use super::operand::{Register, Size::*};
use super::routine::Line;

/// In longer loops, the cycles that `dbra` saves are not worth any bytes.
const SHORT_WORD_LOOP: usize = 16;
const SHORT_LONG_LOOP: usize = 6;
/// Few enough lines for the reach of `dbra`.
const MAX_LOOP: usize = 1000;

/// A jump back to a test repeats the test instead. Says whether anything changed.
pub fn test_at_the_end(lines: &mut Vec<Line>) -> bool {
    let labels = label_positions(lines);
    let mut edits = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if let Some(jump) = line.instruction().filter(|it| it.mnemonic == Jump)
            && let Some(&start) = jump.target().and_then(|label| labels.get(label))
            && let Some(
                [
                    Line::Label(label),
                    Line::Instruction(test),
                    Line::Instruction(branch),
                    ..,
                ],
            ) = lines.get(start..index)
            && let (Tst | Cmp | Sub, JumpIf(condition)) = (&test.mnemonic, &branch.mnemonic)
            && test.length() == 2
            && (branch.target().and_then(|exit| labels.get(exit)))
                .is_some_and(|exit| *exit == index + 1 || test.mnemonic != Cmp && *exit > index)
            && !labels.contains_key(&*format!("{label}_body"))
            && edits.iter().all(|(_, each, _)| *each != start)
        {
            let body = format!("{label}_body");
            let again = branch.like(
                JumpIf(condition.opposite()),
                None,
                &[&Symbol(body.clone(), 0)],
            );
            let end = [
                test.clone(),
                again,
                branch.like(Jump, None, &[&branch.operands[0]]),
            ];
            edits.push((index, start, end.map(Line::Instruction).to_vec()));
            edits.push((
                start + 2,
                start,
                vec![lines[start + 2].clone(), Line::Label(body)],
            ));
        }
    }
    let changed = !edits.is_empty();
    edits.sort_by_key(|(index, ..)| *index);
    for (index, _, replacement) in edits.into_iter().rev() {
        lines.splice(index..=index, replacement);
    }
    changed
}

/// Turns `subq #1` and `jne` into `dbra`, whose counter is one less.
pub fn count_with_dbra(lines: &mut Vec<Line>, scope: Scope<'_>) {
    let mut live = Vec::new();
    for end in (1..lines.len()).rev() {
        let Some([Line::Instruction(step), Line::Instruction(branch)]) = lines.get(end - 1..=end)
        else {
            continue;
        };
        let (Sub, Some(size @ (Word | Long)), [Immediate(1), counter]) = step.parts() else {
            continue;
        };
        let repeats = matches!(branch.mnemonic, JumpIf(condition) if condition.name() == "ne");
        let Some(register) = counter
            .data_register()
            .filter(|_| repeats && is_local(branch))
        else {
            continue;
        };
        if live.len() != lines.len() + 1 {
            live = live_before_each(lines, scope);
        }
        let Some(start) = closed_loop(lines, end, register, &live, scope) else {
            continue;
        };
        let (first, length) = (
            first_count(lines, start, register, &live, scope),
            end - start,
        );
        let is_short = length
            <= if size == Word {
                SHORT_WORD_LOOP
            } else {
                SHORT_LONG_LOOP
            } + 2;
        if first.is_none() && !is_short {
            continue;
        }
        let (step, mut ending) = (
            step.clone(),
            vec![branch.like(Dbra, None, &[counter, &branch.operands[0]])],
        );
        if size == Long && first.is_none() {
            // The high word counts the times that `dbra` runs out.
            let no_borrow = JumpIf(super::instruction::Condition::parse("cc").expect("it exists"));
            let again = branch.like(no_borrow, None, &[&branch.operands[0]]);
            ending.extend([step.like(Clr, Word, &[counter]), step.clone(), again]);
        }
        lines.splice(end - 1..=end, ending.into_iter().map(Line::Instruction));
        match first {
            Some((index, load)) => lines[index] = Line::Instruction(load),
            None => lines.insert(start, Line::Instruction(step)),
        }
        live.clear();
    }
}

/// The label of the loop that ends in this branch, if it is entered only from above and nothing
/// but the last two instructions depends on the counter.
fn closed_loop(
    lines: &[Line],
    end: usize,
    counter: Register,
    live: &[Lanes],
    scope: Scope<'_>,
) -> Option<usize> {
    let labels = label_positions(lines);
    let start = *labels.get(lines[end].instruction()?.target()?)?;
    let inside = start..end;
    if !(2..MAX_LOOP).contains(&inside.len())
        || live[start] & FLAGS != 0
        || live[end + 1] & (whole(counter) | FLAGS) != 0
    {
        return None;
    }
    let is_in_order = |(index, line): (usize, &Line)| {
        let mut targets = line.names().filter_map(|name| labels.get(name));
        if !inside.contains(&index) {
            return index == end || targets.all(|target| !inside.contains(target));
        }
        let touches = |it: &Instruction| {
            let effects = scope.effects(it);
            // An `asm!` may be of any length.
            (effects.reads | effects.writes) & whole(counter) != 0
                || matches!(it.mnemonic, UserCode { .. })
        };
        targets.all(|target| inside.contains(target) || live[*target] & whole(counter) == 0)
            && (index == end - 1 || !line.instruction().is_some_and(touches))
    };
    lines.iter().enumerate().all(is_in_order).then_some(start)
}

/// If the counter starts at a constant: the line that loads it, and a load of one less.
fn first_count(
    lines: &[Line],
    start: usize,
    counter: Register,
    live: &[Lanes],
    scope: Scope<'_>,
) -> Option<(usize, Instruction)> {
    let before = lines[..start].iter().rev().map_while(Line::instruction);
    let (load, index) = before.zip((0..start).rev()).find(|(it, _)| {
        let effects = scope.effects(it);
        it.is_jump() || (effects.reads | effects.writes) & whole(counter) != 0
    })?;
    match load.parts() {
        (Move | Moveq, size, [Immediate(count @ 1..=0x7FFF), Operand::Register(_)])
            if live[index + 1] & FLAGS == 0
                && live[index] & whole(counter) == 0
                && size != Some(Byte) =>
        {
            Some((
                index,
                load.like(
                    load.mnemonic.clone(),
                    size,
                    &[&Immediate(count - 1), &load.operands[1]],
                ),
            ))
        }
        _ => None,
    }
}
