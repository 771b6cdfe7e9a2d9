//! Writes one function: its values, its blocks and the jumps between them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use super::context::{Context, label};
use super::part::{Bounds, Part, c_type, mask, number};
use super::tables::{Piece, Tables};
use crate::backend::assembly::Goal;
use crate::backend::error::Problem;
use crate::backend::ir::{
    BlockId, Function, Instruction, LocalId, MetadataId, Op, Operand, Predicate, Scalar, SymbolId,
    Type, Value,
};
use crate::backend::optimize::{self, Flow, Ranges};
use crate::backend::passes::Pass;
use crate::backend::placement::Place;

pub type Lowered<T = Vec<Part>> = Result<T, Problem>;

/// GCC makes no jump table of fewer cases.
const FEWEST_IN_TABLE: usize = 4;

/// For each edge between blocks, the phis that it sets and their new values.
type Edges<'f> = BTreeMap<(BlockId, BlockId), Vec<(Vec<Part>, &'f Operand)>>;

pub struct Writer<'a> {
    pub(super) context: &'a Context<'a>,
    pub tables: &'a mut Tables,
    pub goal: Goal,
    pub body: String,
    pub locals: Vec<Option<Vec<Part>>>,
    /// Whether the current block is in a loop, where speed is worth a few bytes.
    pub in_loop: bool,
    /// Whether a long must be in a register before it is compared.
    pub without_cmpm: bool,
    /// The bounds that hold in the current block for the locals that its instruction uses.
    bounds: Vec<(LocalId, Bounds)>,
    variable_count: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(context: &'a Context<'a>, tables: &'a mut Tables, goal: Goal) -> Self {
        Self {
            context,
            tables,
            goal,
            body: String::new(),
            locals: Vec::new(),
            in_loop: false,
            without_cmpm: false,
            bounds: Vec::new(),
            variable_count: 0,
        }
    }

    pub fn statement(&mut self, text: impl AsRef<str>) {
        self.body += text.as_ref();
        self.body += "; ";
    }

    pub fn start_line(&mut self, location: Option<MetadataId>) {
        let line = self.tables.line_for(location);
        let _ = write!(self.body, "\n#line {line}\n");
    }

    pub fn fresh_name(&mut self) -> String {
        self.variable_count += 1;
        format!("v{}", self.variable_count)
    }

    pub fn variable(&mut self, scalar: Scalar) -> Part {
        let name = self.fresh_name();
        self.statement(format!("{} {name}", c_type(scalar)));
        Part::new(scalar, name)
    }

    pub fn variables(&mut self, scalars: &[Scalar]) -> Vec<Part> {
        scalars
            .iter()
            .map(|scalar| self.variable(*scalar))
            .collect()
    }

    /// A new variable that holds `expression`, cut to its width.
    pub fn compute(&mut self, scalar: Scalar, expression: impl AsRef<str>) -> Part {
        match scalar.bits() {
            8 | 16 | 32 => self.copy_of(scalar, expression),
            bits => self.copy_of(
                scalar,
                format!("({}) & {}", expression.as_ref(), mask(bits)),
            ),
        }
    }

    /// A new variable that holds a value which is already cut to its width.
    pub fn copy_of(&mut self, scalar: Scalar, expression: impl AsRef<str>) -> Part {
        let (name, ty) = (self.fresh_name(), c_type(scalar));
        self.statement(format!("{ty} {name} = ({ty})({})", expression.as_ref()));
        Part::new(scalar, name)
    }

    /// A new variable that holds a C truth value.
    pub fn flag(&mut self, expression: impl AsRef<str>) -> Part {
        let name = self.fresh_name();
        self.statement(format!("_Bool {name} = {}", expression.as_ref()));
        Part::new(Scalar::Int(1), name)
    }

    pub fn function(mut self, id: SymbolId, original: &Function) -> Lowered<String> {
        let (flow, passes) = (Flow::new(original), self.context.settings.passes);
        let function = &optimize::improve(original, &flow, passes);
        let ranges = Ranges::new(function, &flow);
        self.without_cmpm = self.context.settings.without_cmpm.contains(&id);
        self.locals = vec![None; function.local_count];
        self.start_line(function.location);
        let results = self.enter(id, function);
        self.allocate_frame(original)?;
        let edges = self.declare_phis(function);
        for (index, block) in function.blocks.iter().enumerate() {
            self.statement(format!("b{index}:"));
            self.in_loop = flow.loop_around(index).is_some();
            for instruction in block {
                if !matches!(instruction.op, Op::Phi(_) | Op::Alloca { .. }) {
                    self.start_line(instruction.location.or(function.location));
                    if passes.has(Pass::Ranges) {
                        self.bounds = ranges.around(instruction, index);
                    }
                    self.instruction(instruction, index, &edges, &results)?;
                }
            }
        }
        self.leave(id, &results);
        Ok(self.body)
    }

    fn declare_phis<'f>(&mut self, function: &'f Function) -> Edges<'f> {
        let mut edges = Edges::new();
        for (to, block) in function.blocks.iter().enumerate() {
            for instruction in block {
                let (Op::Phi(inputs), Some(result)) = (&instruction.op, instruction.result) else {
                    continue;
                };
                let parts = self.variables(&instruction.ty.scalars());
                // A switch lists its block once for each case.
                let inputs: BTreeMap<_, _> =
                    inputs.iter().map(|(from, input)| (*from, input)).collect();
                for (from, input) in inputs {
                    edges
                        .entry((from, to))
                        .or_default()
                        .push((parts.clone(), input));
                }
                self.locals[result.0] = Some(parts);
            }
        }
        edges
    }

    fn instruction(
        &mut self,
        instruction: &Instruction,
        block: BlockId,
        edges: &Edges<'_>,
        results: &[Part],
    ) -> Lowered<()> {
        match &instruction.op {
            Op::Jump(to) => self.jump(edges, block, *to)?,
            Op::Branch(condition, yes, no) => {
                let condition = self.scalar(condition)?;
                let _ = write!(self.body, "if ({}) ", condition.test());
                self.jump(edges, block, *yes)?;
                self.jump(edges, block, *no)?;
            }
            Op::Switch(value, default, cases) => {
                self.switch(value, cases, edges, block)?;
                self.jump(edges, block, *default)?;
            }
            Op::Return(value) => {
                let parts = value
                    .as_ref()
                    .map_or(Ok(Vec::new()), |value| self.operand(value))?;
                for (result, part) in results.iter().zip(parts) {
                    self.statement(format!("{result} = {part}"));
                }
                self.statement("goto leave");
            }
            Op::Unreachable => self.statement("__builtin_unreachable()"),
            op => {
                let bounds = instruction.result.and_then(|result| self.bounds_of(result));
                let parts = match self.in_words(instruction, bounds)? {
                    Some(part) => vec![part],
                    None => self.operation(op, &instruction.ty)?,
                };
                if let Some(result) = instruction.result {
                    self.locals[result.0] = Some(parts);
                }
            }
        }
        Ok(())
    }

    /// Sets the phis, all at once, and jumps.
    fn jump(&mut self, edges: &Edges<'_>, from: BlockId, to: BlockId) -> Lowered<()> {
        self.body += "{ ";
        let mut assignments = Vec::new();
        for (phi, input) in edges.get(&(from, to)).into_iter().flatten() {
            for (target, part) in phi.iter().zip(self.operand(input)?) {
                let copy = self.copy_of(part.scalar, &part.text);
                assignments.push(format!("{target} = {copy}"));
            }
        }
        for assignment in assignments {
            self.statement(assignment);
        }
        let _ = write!(self.body, "goto b{to}; }} ");
        Ok(())
    }

    fn switch(
        &mut self,
        value: &Operand,
        cases: &[(i128, BlockId)],
        edges: &Edges<'_>,
        from: BlockId,
    ) -> Lowered<()> {
        let parts = self.operand(value)?;
        let [part] = &parts[..] else {
            for (case, to) in cases {
                let case = self.operand(&Operand::integer(value.ty.clone(), *case))?;
                let matches = self.compare(Predicate::Eq, &parts, &case);
                let _ = write!(self.body, "if ({matches}) ");
                self.jump(edges, from, *to)?;
            }
            return Ok(());
        };
        let mut targets = BTreeMap::<_, String>::new();
        for (case, to) in cases {
            let _ = write!(
                targets.entry(*to).or_default(),
                "case {}u: ",
                *case as u32 & mask(part.bits())
            );
        }
        let mut part = part.clone();
        if self.goal == Goal::Speed && cases.len() >= FEWEST_IN_TABLE {
            // GCC would lift the load of a jump table's entry out of a loop, and beyond its reach.
            part = self.copy_of(part.scalar, &part.text);
            self.statement(format!("PIN({part})"));
        }
        let _ = write!(self.body, "switch ({part}) {{ ");
        for (to, labels) in targets {
            self.body += &labels;
            self.jump(edges, from, to)?;
        }
        self.body += "} ";
        Ok(())
    }

    fn operation(&mut self, op: &Op, ty: &Type) -> Lowered {
        Ok(match op {
            Op::Binary(op, a, b) => {
                let (a, b) = (self.integer(a)?, self.integer(b)?);
                self.binary(*op, &a, &b)
            }
            Op::Compare(predicate, a, b) => {
                let (a, b) = (self.operand(a)?, self.operand(b)?);
                vec![self.compare(*predicate, &a, &b)]
            }
            Op::Cast(op, value) => {
                let value = self.integer(value)?;
                let Some(bits) = ty.bits() else {
                    return Err(Problem::malformed("a cast to an aggregate"));
                };
                let cast = self.cast(*op, &value, bits);
                self.retype(cast, ty)
            }
            Op::Select(condition, yes, no) => {
                let condition = self.scalar(condition)?;
                let (yes, no) = (self.operand(yes)?, self.operand(no)?);
                self.select(&condition, &yes, &no)
            }
            // Bounds hold only for values that are not poison.
            Op::Freeze(value) => {
                let parts = self.operand(value)?.into_iter();
                let frozen = |part: Part| match part.test {
                    Some(test) => self.flag(test),
                    None => self.compute(part.scalar, part.text),
                };
                parts.map(frozen).collect()
            }
            Op::Extract(aggregate, path) => {
                self.operand(aggregate)?[member_parts(&aggregate.ty, path)].to_vec()
            }
            Op::Insert(aggregate, member, path) => {
                let mut parts = self.operand(aggregate)?;
                parts.splice(member_parts(&aggregate.ty, path), self.operand(member)?);
                parts
            }
            Op::Call(callee, arguments) => self.call(callee, arguments, ty)?,
            _ => self.memory_operation(op, ty)?,
        })
    }

    fn bounds_of(&self, local: LocalId) -> Option<Bounds> {
        self.bounds
            .iter()
            .find(|(each, _)| *each == local)
            .map(|(_, bounds)| *bounds)
    }

    pub fn operand(&mut self, operand: &Operand) -> Lowered {
        let ty = &operand.ty;
        let parts = match &operand.value {
            Value::Local(local) => {
                let mut parts = self.locals[local.0].clone().unwrap_or_default();
                if let [part] = &mut parts[..]
                    && let Some(bounds) = self.bounds_of(*local)
                {
                    *part = part.clone().within(bounds);
                }
                parts
            }
            Value::Integer(value) if let Type::Int(bits) | Type::Float(bits) = ty => {
                number(*bits, *value)
            }
            Value::Integer(value) => {
                let constant = |scalar| Part::constant(scalar, *value as u32);
                ty.scalars().into_iter().map(constant).collect()
            }
            Value::Undefined => return self.operand(&Operand::integer(ty.clone(), 0)),
            Value::Address(symbol, offset) => {
                let address = self.address(*symbol, *offset);
                self.retype(vec![address], ty)
            }
            Value::Aggregate(members) => {
                let members = members.iter().map(|member| self.operand(member));
                members.collect::<Lowered<Vec<_>>>()?.concat()
            }
            Value::Bytes(bytes) => bytes
                .iter()
                .flat_map(|byte| number(8, (*byte).into()))
                .collect(),
            Value::Expression(op) => self.operation(op, ty)?,
        };
        if !parts.iter().map(|part| part.scalar).eq(ty.scalars()) {
            return Err(Problem::malformed(
                "a value is undefined or has another type",
            ));
        }
        Ok(parts)
    }

    /// An operand that fits one register.
    pub fn scalar(&mut self, operand: &Operand) -> Lowered<Part> {
        match <[_; 1]>::try_from(self.operand(operand)?) {
            Ok([part]) => Ok(part),
            Err(_) => Err(Problem::unsupported(
                "more than 32 bits where one register is needed",
            )),
        }
    }

    /// The bits of a number or a pointer.
    pub fn integer(&mut self, operand: &Operand) -> Lowered {
        let Some(bits) = operand.ty.bits() else {
            return Err(Problem::malformed("arithmetic on an aggregate"));
        };
        let parts = self.operand(operand)?;
        Ok(self.retype(parts, &Type::Int(bits)))
    }

    /// Turns a pointer into a number, or back.
    pub fn retype(&mut self, parts: Vec<Part>, ty: &Type) -> Vec<Part> {
        let convert = |(part, scalar): (Part, Scalar)| match part.constant {
            _ if part.scalar == scalar => part,
            Some(value) => Part::constant(scalar, value),
            None => self.compute(scalar, &part.text),
        };
        parts.into_iter().zip(ty.scalars()).map(convert).collect()
    }

    pub fn address(&mut self, symbol: SymbolId, offset: i32) -> Part {
        let name = label(symbol);
        let text = match self.context.placement.of(symbol) {
            Some(Place::LogString(index)) => {
                return Part::constant(Scalar::Pointer, index.wrapping_add_signed(offset));
            }
            Some(Place::Aligned(at)) => format!("__ti89_block + {at} + {offset}"),
            Some(Place::Outside { part, offset: at }) => {
                format!("__ti89_bases[{part}] + {at} + {offset}")
            }
            _ if self.context.settings.opaque.contains(&symbol) => {
                let load = [Piece::Text(format!("lea {name},")), Piece::Operand(0)];
                let number = self.tables.add_template(load.into());
                format!("OPAQUE_ADDRESS({number}) + {offset}")
            }
            _ => format!("(ptr){name} + {offset}"),
        };
        self.compute(Scalar::Pointer, text)
    }
}

/// Which of an aggregate's parts belong to a member.
fn member_parts(mut ty: &Type, path: &[u32]) -> Range<usize> {
    let mut start = 0;
    for &index in path {
        let before = ty.members().take(index as usize);
        start += before
            .map(|(member, _)| member.scalars().len())
            .sum::<usize>();
        ty = ty.member(index).expect("the reader checked the path").0;
    }
    start..start + ty.scalars().len()
}
