//! Splits each register's life into webs: the writes and reads that must agree on a register.

use super::effects::{Lanes, Scope, is_local, whole};
use super::instruction::{Instruction, Mnemonic::*};
use super::liveness::label_positions;
use super::operand::{Operand, Register, Size};
use super::routine::Line;

/// All but the stack pointer.
pub const REGISTERS: usize = 15;

pub fn registers() -> impl Iterator<Item = Register> + Clone {
    (0..REGISTERS as u8).map(Register)
}

/// The registers that have a lane in the set.
fn registers_in(mut set: Lanes) -> impl Iterator<Item = Register> {
    std::iter::from_fn(move || {
        let first = Register(set.trailing_zeros() as u8 / 3);
        (usize::from(first.0) < REGISTERS).then(|| {
            set &= !whole(first);
            first
        })
    })
}

/// Point `n` is the moment before line `n`.
pub struct Web {
    pub register: Register,
    /// A convention, or an instruction that we cannot change, needs it in that register.
    pub pinned: bool,
    pub points: Vec<usize>,
}

pub struct Webs {
    pub all: Vec<Web>,
    /// The web in each register at each point.
    pub owners: Vec<[Option<usize>; REGISTERS]>,
}

/// If it writes a register without reading it: the first of the operands that stand for that.
pub fn first_result(instruction: &Instruction) -> Option<usize> {
    match instruction.parts() {
        (Move | Moveq | Lea | Clr | Set(_) | St, _, [before @ .., Operand::Register(_)]) => {
            Some(before.len())
        }
        (Sub | Eor, Some(Size::Long), [a, b @ Operand::Register(_)]) if a == b => Some(0),
        _ => None,
    }
}

/// A forest of nodes, one for each register at each point.
struct Sets {
    parents: Vec<usize>,
    /// The registers that take part at each point, and those that are pinned there.
    present: Vec<Lanes>,
    pinned: Vec<Lanes>,
}

impl Sets {
    fn root(&mut self, point: usize, register: Register) -> usize {
        let mut node = point * REGISTERS + usize::from(register.0);
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    fn join(&mut self, a: usize, b: usize, lanes: Lanes) {
        self.present[a] |= lanes;
        self.present[b] |= lanes;
        for register in registers_in(lanes) {
            let (a, b) = (self.root(a, register), self.root(b, register));
            self.parents[a.max(b)] = a.min(b);
        }
    }
}

impl Webs {
    pub fn new(lines: &[Line], live: &[Lanes], scope: Scope<'_>) -> Self {
        let labels = label_positions(lines);
        let mut sets = Sets {
            parents: (0..live.len() * REGISTERS).collect(),
            present: live.to_vec(),
            pinned: vec![0; live.len()],
        };
        sets.pinned[0] = !0;
        for (point, line) in lines.iter().enumerate() {
            let jump = line.instruction().filter(|it| it.is_jump() && is_local(it));
            for &target in line.names().filter_map(|name| labels.get(name)) {
                match jump {
                    Some(_) => sets.join(point, target, live[target]),
                    None => sets.pinned[target] = !0,
                }
            }
            let Some(instruction) = line.instruction() else {
                sets.join(point, point + 1, live[point + 1]);
                continue;
            };
            let effects = scope.effects(instruction);
            sets.present[point] |= effects.reads;
            sets.present[point + 1] |= effects.writes;
            if effects.hidden {
                sets.pinned[point] |= effects.reads;
                sets.pinned[point + 1] |= effects.writes;
            }
            let replaced = match instruction.operands.last().and_then(|it| it.register()) {
                _ if effects.hidden => effects.kills,
                Some(target) if first_result(instruction).is_some() => whole(target),
                _ => 0,
            };
            if !instruction.ends_flow() {
                let through = live[point + 1] & !effects.kills | effects.writes & !replaced;
                sets.join(point, point + 1, through);
            }
        }

        let (mut all, mut owners) = (Vec::<Web>::new(), vec![[None; REGISTERS]; live.len()]);
        for point in 0..live.len() {
            for register in registers_in(sets.present[point]) {
                // A root is the first node of its set.
                let (root, column) = (sets.root(point, register), usize::from(register.0));
                let id = owners[root / REGISTERS][column].unwrap_or_else(|| {
                    all.push(Web {
                        register,
                        pinned: false,
                        points: Vec::new(),
                    });
                    all.len() - 1
                });
                owners[point][column] = Some(id);
                all[id].points.push(point);
                all[id].pinned |= sets.pinned[point] & whole(register) != 0;
            }
        }
        Self { all, owners }
    }
}
