//! Which parts of the registers are read later.

use std::collections::HashMap;

use super::effects::{Lanes, Scope};
use super::routine::Line;

/// What is live before each line, and last of all nothing, for the end.
pub fn live_before_each(lines: &[Line], scope: Scope<'_>) -> Vec<Lanes> {
    let labels = label_positions(lines);
    let steps: Vec<_> = (lines.iter())
        .map(|line| {
            let instruction = line.instruction()?;
            let target = instruction.target().filter(|_| instruction.is_jump());
            let target = target.and_then(|label| labels.get(label).copied());
            Some((instruction, scope.effects(instruction), target))
        })
        .collect();
    let mut live = vec![0; lines.len() + 1];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (index, step) in steps.iter().enumerate().rev() {
            let mut lanes = live[index + 1];
            if let Some((instruction, effects, target)) = step {
                let next = if instruction.ends_flow() { 0 } else { lanes };
                let after = next | target.map_or(0, |target| live[target]);
                lanes = scope.live_before(instruction, effects, after);
            }
            changed |= lanes & !live[index] != 0;
            live[index] |= lanes;
        }
    }
    live
}

pub fn label_positions(lines: &[Line]) -> HashMap<&str, usize> {
    let labels = lines.iter().enumerate();
    labels
        .filter_map(|(index, line)| Some((line.label()?, index)))
        .collect()
}
