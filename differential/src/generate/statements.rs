//! Random statements.

use super::Generator;
use super::types::{BYTE, Type};

/// How deep blocks nest.
const MAX_NESTING: u8 = 2;

impl Generator {
    /// A function's statements and its result.
    pub(super) fn body(&mut self) -> String {
        let mut lines = Vec::new();
        // Each function is called by the next, so none is dead.
        lines.extend(
            self.functions
                .last()
                .cloned()
                .and_then(|last| self.let_call(&last)),
        );
        lines.extend(self.several(3..=5, |this| this.statement(MAX_NESTING)));
        // Values that nobody reports would be optimised away.
        for variable in self.scope.clone() {
            if variable.writable && self.chance(60) {
                lines.push(format!("out({});", variable.text));
            }
        }
        lines.push(self.expression(&self.result.clone(), 2));
        lines.join("\n")
    }

    fn block(&mut self, nesting: u8) -> String {
        let lines = self.scoped(|this| {
            let mut lines = this.several(0..=2, |this| this.statement(nesting));
            lines.extend(this.assignment());
            lines
        });
        format!("{{\n{}\n}}", lines.join("\n"))
    }

    fn statement(&mut self, nesting: u8) -> String {
        let statement = match (self.rng.u8(..27), nesting.checked_sub(1)) {
            (0..=1, Some(inner)) => Some(format!("if {} {}", self.condition(), self.block(inner))),
            (2, Some(inner)) => Some(format!(
                "if {} {} else {}",
                self.condition(),
                self.block(inner),
                self.block(0)
            )),
            (3..=6, Some(inner)) => Some(self.bounded_loop(inner)),
            (7, Some(_)) => Some(self.number_match(|this| this.block_of_one()) + ";"),
            (8, Some(_)) => self
                .variant_match(|this| this.block_of_one())
                .map(|text| text + ";"),
            (9..=10, _) => Some(self.jump()),
            (11..=12, _) => self.array_change(),
            (13, _) => (self.rng.choice(self.functions.clone())).and_then(|f| self.let_call(&f)),
            (14, _) => Some(self.expand("out($x);", &Type::Bool, 2)),
            (24..=26, _) => self.array_loop(),
            (15..=19, _) => self.assignment(),
            _ => None,
        };
        statement.unwrap_or_else(|| {
            let ty = self.any_type(2);
            let value = self.expression(&ty, 2);
            format!("let mut {}: {ty} = {value};", self.variable(&ty, true))
        })
    }

    pub(super) fn block_of_one(&mut self) -> String {
        format!("{{ {} }}", self.assignment().unwrap_or_default())
    }

    fn condition(&mut self) -> String {
        self.expression(&Type::Bool, 2)
    }

    fn let_call(&mut self, function: &super::Function) -> Option<String> {
        let call = self.call(function, 1)?;
        Some(format!(
            "let mut {} = {call};",
            self.variable(&function.result, true)
        ))
    }

    fn assignment(&mut self) -> Option<String> {
        let place = self.place(|place| place.writable)?;
        let depth = self.rng.u8(1..=2);
        let (text, value) = (place.text, self.expression(&place.ty, depth));
        Some(match (place.ty, self.rng.u8(..5)) {
            (Type::Int { .. } | Type::Bool, 0) => format!("{text} ^= {value};"),
            (Type::Int { .. }, 1) => format!("{text} = {text}.wrapping_add({value});"),
            (Type::Int { .. }, 2) => format!("{text} = {text}.wrapping_sub({value});"),
            (Type::Float { .. }, 0..=1) => format!("{text} += {value};"),
            _ => format!("{text} = {value};"),
        })
    }

    /// A loop of at most eight turns.
    fn bounded_loop(&mut self, nesting: u8) -> String {
        let (label, ty) = (self.name("'l"), self.integer_type());
        let count = if self.chance(60) {
            format!("({} & 7)", self.expression(&ty, 1))
        } else {
            format!("{}{ty}", self.rng.u8(2..8))
        };
        let condition = self.condition();
        self.loops.push(label.clone());
        let (counter, body) = self.scoped(|this| (this.variable(&ty, false), this.block(nesting)));
        self.loops.pop();
        match self.rng.u8(..6) {
            0 => format!("{label}: for {counter} in (0..{count}).rev() {body}"),
            1 => format!("{label}: for {counter} in 1..={count} {body}"),
            2 => format!("{label}: for {counter} in (0..{count}).step_by(2) {body}"),
            3 => format!(
                "let mut {counter} = {count};\n\
                 {label}: while {counter} != 0 && ({counter} > 2 || {condition}) \
                 {{ {counter} -= 1; {body} }}"
            ),
            _ => format!("{label}: for {counter} in 0..{count} {body}"),
        }
    }

    /// Walks a copy of an array by index, with a counter of any integer type.
    fn array_loop(&mut self) -> Option<String> {
        let array = self.place(|place| place.writable && matches!(place.ty, Type::Array(..)))?;
        let Type::Array(element, length) = &array.ty else {
            return None;
        };
        let (ty, first, second) = (self.integer_type(), self.index(), self.index());
        let range = self.pick(&[
            "0..end",
            "start..end",
            "start..=end",
            "(start..end).rev()",
            "(0..=end).rev()",
            "(start..end).step_by(2)",
            "0..LAST",
            "(1..=LAST).rev()",
        ]);
        let source = self.pick(&[
            "at as usize",
            "(LAST - at) as usize",
            "at as usize / 2",
            "(end as usize).wrapping_sub(at as usize)",
            "at as usize * 3",
            "at as usize + 1",
        ]);
        let (item, value, condition) = self.scoped(|this| {
            this.bring_into_scope("at", &ty, false);
            (
                this.variable(element, false),
                this.expression(element, 1),
                this.condition(),
            )
        });
        let exit = self.pick(&["continue", "break"]);
        let guard = self.pick(&[String::new(), format!("if {condition} {{ {exit} }}")]);
        let text = array.text;
        Some(format!(
            "{{ const LAST: {ty} = {length} - 1; let mut array = {{ {text} }};\n\
             let (start, end) = (({first} % {length}) as {ty}, ({second} % {length}) as {ty});\n\
             for at in {range} {{ let Some(&{item}) = array.get({source}) else {{ {exit} }};\n\
             {guard} array[at as usize] = {value}; }} {text} = array; }}"
        ))
    }

    fn jump(&mut self) -> String {
        let jump = match self.rng.choice(self.loops.clone()) {
            Some(label) if self.chance(85) => {
                format!("{} {label}", self.pick(&["break", "continue"]))
            }
            _ => format!("return {}", self.expression(&self.result.clone(), 1)),
        };
        // Two conditions make it rare, so that the code after it runs too.
        format!(
            "if {} && {} {{ {jump}; }}",
            self.condition(),
            self.expression(&Type::Bool, 1)
        )
    }

    fn array_change(&mut self) -> Option<String> {
        let array = self.place(|place| place.borrowable && matches!(place.ty, Type::Array(..)))?;
        let Type::Array(element, length) = &array.ty else {
            return None;
        };
        let (first, second) = (self.index(), self.index());
        let mut value = self.expression(element, 1);
        let change = match self.rng.u8(..7) {
            0 => "array.swap(first, second)",
            1 => "array[first..].reverse()",
            2 => "array[first..].fill(value)",
            3 => "array.copy_within(first.max(second).., first.min(second))",
            4 => "let end = array.len() - first; array.copy_within(..end, first)",
            _ if **element == BYTE => {
                let (order, integer) = (self.pick(&["be", "le"]), self.integer_type());
                value = format!("{}.to_{order}_bytes()", self.expression(&integer, 1));
                "if let Some(bytes) = array[first..].first_chunk_mut() { *bytes = value }"
            }
            _ => "for item in &mut array[..first] { value = core::mem::replace(item, value) }",
        };
        Some(format!(
            "{{ let (first, second, mut value) = ({first} % {length}, {second} % {length}, {value});\n\
             let array = &mut {}; {change}; }}",
            array.text
        ))
    }
}
