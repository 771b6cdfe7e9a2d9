//! Charges every cycle to an instruction, and to the calls that led there.

use std::collections::HashMap;

use super::{Place, Symbols, image_offset};
use crate::{Context, Machine, Step, StepKind};

/// Deeper calls are charged to the deepest caller, so that runaway recursion takes bounded memory.
const DEEPEST: usize = 256;

/// Whose time it is. The profile keeps these apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Lane {
    Main,
    Callback,
    Interrupt(u8),
}

/// A place in the code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Site {
    /// An offset in the image.
    Image(u32),
    /// A ROM call or other code outside the image, with its name if the OS tells it.
    Os(Option<&'static str>),
}

impl Site {
    fn new(machine: &Machine, address: u32) -> Self {
        image_offset(machine, address)
            .map_or_else(|| Self::Os(machine.os_routine(address)), Self::Image)
    }
}

/// A node of the call tree, by its index.
type NodeId = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Root(Lane),
    Call {
        parent: NodeId,
        from: Site,
        to: Site,
    },
}

/// A call or an interrupt that has not returned.
struct Pending {
    /// The program counter and stack pointer that mean it has.
    resumes: (u32, u32),
    caller: NodeId,
}

/// Cycles spent at one place with one chain of callers.
pub(super) struct Sample {
    pub lane: Lane,
    /// Outermost first, and never empty.
    pub stack: Vec<Place>,
    pub cycles: u64,
}

/// Exact cycle counts. Nothing is sampled: [`record`](Self::record) sees every step.
pub(crate) struct Profile {
    nodes: Vec<Node>,
    node_ids: HashMap<Node, NodeId>,
    /// The lane and the number of entries of each node.
    visits: Vec<(Lane, u64)>,
    cycles: HashMap<(NodeId, Site), u64>,
    pub(super) sleep_cycles: u64,
    current: NodeId,
    pending: Vec<Pending>,
    /// The stack pointer before the next step.
    sp: u32,
    /// Cycles still to pass before counting starts. Calls are followed meanwhile.
    skip: u64,
}

impl Profile {
    pub(crate) fn new(machine: &Machine, skip: u64) -> Self {
        let mut profile = Self {
            nodes: Vec::new(),
            node_ids: HashMap::new(),
            visits: Vec::new(),
            cycles: HashMap::new(),
            sleep_cycles: 0,
            current: 0,
            pending: Vec::new(),
            sp: 0,
            skip,
        };
        profile.launched(machine);
        profile
    }

    /// The program is at its first instruction.
    pub(crate) fn launched(&mut self, machine: &Machine) {
        self.current = self.node(Node::Root(Lane::Main));
        self.pending.clear();
        self.sp = machine.sp();
    }

    pub(crate) fn record(&mut self, machine: &Machine, step: Step) {
        let sp_before = std::mem::replace(&mut self.sp, machine.sp());
        let counting = self.skip == 0;
        self.skip = self.skip.saturating_sub(step.cycles.into());
        let cycles = if counting { step.cycles.into() } else { 0 };
        match step.kind {
            StepKind::Sleep => self.sleep_cycles += cycles,
            StepKind::Interrupt { level } => {
                let root = Node::Root(Lane::Interrupt(level));
                self.enter(root, (step.pc, sp_before), counting);
                self.charge(Site::new(machine, machine.pc()), cycles);
            }
            StepKind::Instruction { .. } | StepKind::Os => {
                let here = Site::new(machine, step.pc);
                self.follow_context(step.context);
                self.charge(here, cycles);
                match step.kind {
                    StepKind::Instruction {
                        opcode: 0x6100..=0x61FF | 0x4E80..=0x4EBF,
                    } => self.call(machine, here, sp_before, counting),
                    _ => self.unwind_to((machine.pc(), self.sp)),
                }
            }
        }
    }

    /// A handler becomes the callback by dropping to user mode, with no call.
    fn follow_context(&mut self, context: Context) {
        match (context, self.visits[self.current].0) {
            (Context::Callback, Lane::Interrupt(_)) => {
                self.current = self.node(Node::Root(Lane::Callback));
            }
            // The interrupted code was abandoned, as after a panic in the callback.
            (Context::Main, Lane::Callback | Lane::Interrupt(_)) => {
                self.current = self.node(Node::Root(Lane::Main));
                self.pending.clear();
            }
            _ => {}
        }
    }

    /// After a `bsr` or `jsr`.
    fn call(&mut self, machine: &Machine, from: Site, sp_before: u32, counting: bool) {
        let pushed = machine.read_memory(self.sp, 4);
        let return_address = pushed.iter().fold(0, |long, &b| long << 8 | u32::from(b));
        let node = Node::Call {
            parent: self.current,
            from,
            to: Site::new(machine, machine.pc()),
        };
        if self.pending.len() < DEEPEST {
            self.enter(node, (return_address, sp_before), counting);
        }
    }

    fn enter(&mut self, node: Node, resumes: (u32, u32), counting: bool) {
        let caller = self.current;
        self.pending.push(Pending { resumes, caller });
        self.current = self.node(node);
        self.visits[self.current].1 += u64::from(counting);
    }

    /// Matching on state rather than on `rts` also follows jumps back and changes of stack.
    fn unwind_to(&mut self, state: (u32, u32)) {
        if let Some(depth) = self.pending.iter().rposition(|p| p.resumes == state) {
            self.current = self.pending[depth].caller;
            self.pending.truncate(depth);
        }
    }

    fn charge(&mut self, site: Site, cycles: u64) {
        if cycles > 0 {
            *self.cycles.entry((self.current, site)).or_default() += cycles;
        }
    }

    fn node(&mut self, node: Node) -> NodeId {
        *self.node_ids.entry(node).or_insert_with(|| {
            let lane = match node {
                Node::Root(lane) => lane,
                Node::Call { parent, .. } => self.visits[parent].0,
            };
            self.nodes.push(node);
            self.visits.push((lane, 0));
            self.nodes.len() - 1
        })
    }

    /// Everything counted, by name.
    pub(super) fn samples<'a>(
        &'a self,
        symbols: Option<&'a Symbols>,
    ) -> impl Iterator<Item = Sample> + 'a {
        let mut known = HashMap::new();
        self.cycles
            .iter()
            .map(move |(&(mut id, mut site), &cycles)| {
                let lane = self.visits[id].0;
                let mut stack = Vec::new();
                loop {
                    let entry = self.entry(id);
                    let places = known.entry((site, entry));
                    stack.extend_from_slice(places.or_insert_with(|| name(symbols, site, entry)));
                    let Node::Call { parent, from, .. } = self.nodes[id] else {
                        break;
                    };
                    (id, site) = (parent, from);
                }
                stack.reverse();
                Sample {
                    lane,
                    stack,
                    cycles,
                }
            })
    }

    /// How often each function was called, in each lane.
    pub(super) fn calls(&self, symbols: Option<&Symbols>) -> HashMap<(Lane, String), u64> {
        let mut calls = HashMap::new();
        for (id, &(lane, count)) in self.visits.iter().enumerate() {
            if let Some(entry) = self.entry(id)
                && let Some(place) = name(symbols, entry, Some(entry)).pop()
            {
                *calls.entry((lane, place.function)).or_default() += count;
            }
        }
        calls
    }

    fn entry(&self, id: NodeId) -> Option<Site> {
        match self.nodes[id] {
            Node::Root(_) => None,
            Node::Call { to, .. } => Some(to),
        }
    }
}

/// The functions at `site`, innermost first. Without symbols, a function is known by the address
/// that it was called at.
fn name(symbols: Option<&Symbols>, site: Site, entry: Option<Site>) -> Vec<Place> {
    if let (Some(symbols), Site::Image(offset)) = (symbols, site)
        && symbols.function(offset).is_some()
    {
        return symbols.places(offset);
    }
    let function = match (site, entry) {
        (Site::Os(Some(routine)), _) | (Site::Os(_), Some(Site::Os(Some(routine)))) => {
            format!("[OS] {routine}")
        }
        (Site::Os(None), _) => "[OS]".to_owned(),
        (Site::Image(_), Some(Site::Image(entry))) => format!("image+{entry:#06X}"),
        (Site::Image(_), _) => "[program]".to_owned(),
    };
    let source = None;
    vec![Place { function, source }]
}
