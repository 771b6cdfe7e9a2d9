//! Makes the end of a loop one branch.

use super::instruction::Mnemonic::*;
use super::liveness::label_positions;
use super::operand::Operand::Symbol;
use super::routine::Line;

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
            && let Some(&exit) = branch.target().and_then(|exit| labels.get(exit))
            && (exit == index + 1 || test.mnemonic != Cmp && exit > index)
            && !labels.contains_key(&*format!("{label}_body"))
            && edits.iter().all(|(_, each, _)| *each != start)
        {
            let body = format!("{label}_body");
            let again = branch.like(
                JumpIf(condition.opposite()),
                None,
                &[&Symbol(body.clone(), 0)],
            );
            let leave = (exit > index + 1).then(|| branch.like(Jump, None, &[&branch.operands[0]]));
            let end = [test.clone(), again].into_iter().chain(leave);
            edits.push((index, start, end.map(Line::Instruction).collect()));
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
