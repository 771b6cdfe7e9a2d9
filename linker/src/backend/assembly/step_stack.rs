//! Finds a scene's callback that needs more stack than it will ever have.

use std::collections::HashMap;

use super::instruction::Instruction;
use super::routine::Routine;
use super::stack_checks::frame_bytes;

/// The deepest chain of calls by name from a routine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depth<'a> {
    pub bytes: u32,
    /// The largest frame on the way, and its routine's label.
    pub largest: (u32, &'a str),
}

/// Recursion counts for one round. What it does beyond that is for the checks at run time.
pub fn depths<'a>(routines: &'a [Routine], roots: &[String]) -> Vec<Option<Depth<'a>>> {
    let labels = routines.iter().map(|routine| routine.label.as_str());
    let by_label: HashMap<_, _> = labels.zip(routines).collect();
    let callees = |routine: &'a Routine| {
        let targets = routine.instructions().filter_map(Instruction::target);
        targets.filter_map(|target| by_label.get(target).copied())
    };
    // A routine is `None` while its callees are being measured.
    let mut found: HashMap<&str, Option<Depth>> = HashMap::new();
    let starts = roots.iter().filter_map(|root| by_label.get(root.as_str()));
    let mut pending: Vec<_> = starts.map(|&routine| (routine, false)).collect();
    while let Some((routine, has_callees)) = pending.pop() {
        let label = routine.label.as_str();
        if has_callees {
            let below = callees(routine).filter_map(|callee| *found.get(callee.label.as_str())?);
            let (below, own) = (below.max_by_key(|depth| depth.bytes), frame_bytes(routine));
            let depth = Depth {
                bytes: own.saturating_add(below.map_or(0, |depth| depth.bytes)),
                largest: (own, label).max(below.map_or((0, ""), |depth| depth.largest)),
            };
            found.insert(label, Some(depth));
        } else if !found.contains_key(label) {
            found.insert(label, None);
            pending.push((routine, true));
            pending.extend(callees(routine).map(|callee| (callee, false)));
        }
    }
    Vec::from_iter(roots.iter().map(|root| *found.get(root.as_str())?))
}
