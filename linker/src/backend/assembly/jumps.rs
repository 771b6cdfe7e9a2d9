//! Straightens the flow of control.

use std::collections::HashMap;

use super::effects::{CONDITIONS, FLAGS, Scope, is_local};
use super::instruction::{Instruction, Mnemonic::*};
use super::liveness::{label_positions, live_before_each};
use super::routine::Line;

/// How often each name is mentioned.
fn references(lines: &[Line]) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for name in lines
        .iter()
        .flat_map(Line::names)
        .filter(|name| name.starts_with(".L"))
    {
        *counts.entry(name.to_owned()).or_default() += 1;
    }
    counts
}

/// Says whether anything changed.
pub fn run(lines: &mut Vec<Line>, scope: Scope<'_>) -> bool {
    tidy(lines) | absorb_side_blocks(lines, scope)
}

/// Drops unused labels, unreachable code, jumps to the next line, and jumps over jumps.
fn tidy(lines: &mut Vec<Line>) -> bool {
    let (counts, old_length) = (references(lines), lines.len());
    let mut reachable = true;
    for line in std::mem::take(lines) {
        match &line {
            Line::Label(label) if !counts.contains_key(label) => continue,
            Line::Label(label) => {
                reachable = true;
                drop_jump_to(label, lines);
            }
            // An `asm!` may hold labels of its own.
            Line::Instruction(instruction)
                if reachable || matches!(instruction.mnemonic, UserCode { .. }) =>
            {
                reachable = !instruction.ends_flow();
            }
            Line::Instruction(_) => continue,
            Line::Frame(_) | Line::Data(_) => {}
        }
        lines.push(line);
    }
    lines.len() != old_length
}

fn drop_jump_to(label: &str, lines: &mut Vec<Line>) {
    let end = lines
        .iter()
        .rposition(|line| line.label().is_none())
        .map_or(0, |last| last + 1);
    match &mut lines[..end] {
        [.., Line::Instruction(jump)]
            if matches!(jump.mnemonic, Jump | JumpIf(_)) && jump.target() == Some(label) => {}
        [.., Line::Instruction(branch), Line::Instruction(jump)]
            if jump.mnemonic == Jump && is_local(jump) =>
        {
            let JumpIf(condition) = branch.mnemonic else {
                return;
            };
            if branch.target() != Some(label) {
                return;
            }
            *branch = branch.like(JumpIf(condition.opposite()), None, &[&jump.operands[0]]);
        }
        _ => return,
    }
    lines.remove(end - 1);
}

/// GCC moves the rarer side of a choice to the end of the function, which costs a jump back and
/// often makes both jumps long. This brings such a block home.
fn absorb_side_blocks(lines: &mut Vec<Line>, scope: Scope<'_>) -> bool {
    let (counts, labels, live) = (
        references(lines),
        label_positions(lines),
        live_before_each(lines, scope),
    );
    // What stands in place of a line, for those that change.
    let mut edits = HashMap::<usize, Vec<Line>>::new();
    for (index, line) in lines.iter().enumerate().skip(1) {
        let Some(branch) = line
            .instruction()
            .filter(|branch| matches!(branch.mnemonic, Jump | JumpIf(_)))
        else {
            continue;
        };
        let sole_target = branch
            .target()
            .filter(|label| counts.get(*label) == Some(&1));
        let Some(&start) = sole_target.and_then(|label| labels.get(label)) else {
            continue;
        };
        let is_isolated = start > 0
            && lines[start - 1]
                .instruction()
                .is_some_and(Instruction::ends_flow);
        let block: Vec<_> = lines[start + 1..]
            .iter()
            .map_while(Line::instruction)
            .collect();
        let Some(length) = block
            .iter()
            .position(|each| each.ends_flow())
            .filter(|_| is_isolated)
        else {
            continue;
        };
        let (body, exit, span) = (&block[..length], block[length], start..=start + 1 + length);
        if span.contains(&index)
            || span
                .clone()
                .chain([index - 1, index])
                .any(|line| edits.contains_key(&line))
        {
            continue;
        }
        let moved = |block: &[&Instruction]| {
            block
                .iter()
                .map(|each| Line::Instruction((*each).clone()))
                .collect::<Vec<_>>()
        };
        let retargeted = |condition| {
            Line::Instruction(branch.like(JumpIf(condition), None, &[&exit.operands[0]]))
        };
        let next_labels = || lines[index + 1..].iter().map_while(Line::label);
        match branch.mnemonic {
            Jump => edits.insert(index, moved(&block[..=length])),
            JumpIf(condition)
                if is_local(exit) && next_labels().any(|label| Some(label) == exit.target()) =>
            {
                edits.insert(
                    index,
                    [vec![retargeted(condition.opposite())], moved(body)].concat(),
                )
            }
            JumpIf(condition)
                if is_local(exit)
                    && let Some(test) = lines[index - 1].instruction()
                    && let Some(&join) = exit.target().and_then(|label| labels.get(label))
                    && live[join] & CONDITIONS == 0
                    && can_precede(body, test, live[index + 1], scope) =>
            {
                edits.insert(index - 1, [moved(body), moved(&[test])].concat());
                edits.insert(index, vec![retargeted(condition)])
            }
            _ => continue,
        };
        edits.extend(span.map(|line| (line, Vec::new())));
    }
    let changed = !edits.is_empty();
    let edited = |(index, line)| edits.remove(&index).unwrap_or_else(|| vec![line]);
    *lines = std::mem::take(lines)
        .into_iter()
        .enumerate()
        .flat_map(edited)
        .collect();
    changed
}

/// Whether a few moves can run before the test that leads to them, whichever way it goes.
fn can_precede(
    body: &[&Instruction],
    test: &Instruction,
    live_otherwise: u64,
    scope: Scope<'_>,
) -> bool {
    let tested = scope.effects(test);
    let harmless = |instruction: &&Instruction| {
        let effects = scope.effects(instruction);
        let disturbed = (tested.reads | tested.writes | live_otherwise) & !CONDITIONS;
        !effects.needed
            && effects.writes & disturbed == 0
            && effects.reads & (tested.writes | FLAGS) == 0
    };
    tested.kills & CONDITIONS == CONDITIONS
        && !tested.hidden
        && tested.reads & FLAGS == 0
        && (matches!(test.mnemonic, Cmp | Tst) || !tested.needed)
        && body.len() <= 2
        && body.iter().all(harmless)
}
